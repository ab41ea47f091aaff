//! Repeat and for-each groups.

use std::sync::atomic::{AtomicUsize, Ordering};

use senrin::node::Geometry;
use senrin::node::glam::Vec3;
use senrin::node::random::Random;
use senrin::{Document, Edit, Evaluator, Event, Graph, Library, Watcher, Zone, ZoneKind};

use crate::command_line::Folder;
use crate::support::*;

/// `x` starts at 1, and becomes `text` of itself as `a`, the iteration as `b`, and `k` as `c`.
fn counting(text: &str, ports: &str) -> String {
    let next = formula(text, r#""a": Input("x"), "b": Wire("i.index"), "c": Input("k")"#);
    zone(
        "repeat",
        "x: number, k: number",
        "x: next.value",
        &format!(r#""i": (kind: "iteration"), "next": {next}"#),
        &format!(r#""x": 1, {ports}"#),
    )
}

#[test]
fn a_loop_equals_its_body_unrolled() {
    let kinds = [
        r#"(kind: "transform", ports: {"geometry": FROM, "rotate": (10, 20, 30), "translate": Keys([(1, (0, 0, 0)), (9, (1, 0, 0))])})"#,
        r#"(kind: "set_position", ports: {"geometry": FROM, "offset": Wire("noise.vector")})"#,
        r#"(kind: "merge", ports: {"parts": [FROM, Wire("speck.geometry")]})"#,
        r#"(kind: "smooth", ports: {"geometry": FROM, "iterations": 1})"#,
        r#"(kind: "time_shift", ports: {"value": FROM, "offset": -1})"#,
    ];
    let shared = r#""noise": (kind: "noise"), "speck": (kind: "box"),"#;
    for seed in 0..24 {
        let mut random = Random::new("bodies", seed);
        let (body, count) = ([0; 3].map(|_| kinds[random.bits() as usize % kinds.len()]), random.bits() % 5);
        let chain = |mut from: String, first: u64| {
            let mut nodes = String::new();
            for (kind, number) in body.iter().zip(first..) {
                nodes += &format!(r#""n{number}": {},"#, kind.replace("FROM", &from));
                from =
                    format!(r#"Wire("n{number}.{}")"#, if kind.contains("time_shift") { "value" } else { "geometry" });
            }
            (nodes, from)
        };
        let (mut unrolled, mut last) = (String::new(), r#"Wire("ball.geometry")"#.to_owned());
        for lap in 0..count {
            let nodes;
            (nodes, last) = chain(last, 3 * lap);
            unrolled += &nodes;
        }
        let (nodes, end) = chain(r#"Input("g")"#.into(), 0);
        let inside = format!(r#"{shared} {nodes} "end": (kind: "pass", ports: {{"value": {end}}})"#);
        let looped = zone(
            "repeat",
            "g: geometry",
            "g: end.value",
            &inside,
            &format!(r#""g": Wire("ball.geometry"), "iterations": {count}"#),
        );
        let document = document(&format!(
            r#"{shared} "ball": (kind: "sphere", ports: {{"subdivisions": 0}}), {unrolled} "flat": (kind: "pass", ports: {{"value": {last}}}), "loop": {looped}"#
        ));
        assert!(
            get::<Geometry>(&document, "loop.g", 8.0) == get::<Geometry>(&document, "flat.value", 8.0),
            "seed {seed}"
        );
    }
}

#[test]
fn nested_loops_each_have_their_own_iteration() {
    // The sum of i * j over j < i < 6.
    let inner = counting("a + b * c", r#""k": Wire("i.index"), "iterations": Wire("i.index")"#)
        .replace(r#""x": 1"#, r#""x": Input("sum")"#);
    let outer = zone(
        "repeat",
        "sum: number",
        "sum: inner.x",
        &format!(r#""i": (kind: "iteration"), "inner": {inner}"#),
        r#""iterations": 6"#,
    );
    let expected: i32 = (0..6).flat_map(|i| (0..i).map(move |j| i * j)).sum();
    assert_eq!(get::<f32>(&document(&format!(r#""outer": {outer}"#)), "outer.sum", 1.0), expected as f32);
}

#[test]
fn loops_that_start_alike_but_differ_inside_share_no_results() {
    let document = document(&format!(r#""a": {}, "b": {}"#, counting("2 * a", ""), counting("3 * a", "")));
    let recorder = Recorder::default();
    let values =
        ["a.x", "b.x", "a/next.value", "b/next.value"].map(|output| recorder.get::<f32>(&document, output, 1.0));
    assert_eq!(values, [1024.0, 59049.0, 1024.0, 59049.0]);
}

#[test]
fn a_node_inside_is_seen_at_the_viewed_iteration_and_the_result_stays() {
    let (mut document, recorder) = (document(&format!(r#""loop": {}"#, counting("2 * a", ""))), Recorder::default());
    for (viewed, expected) in [(Some(0), 2.0), (Some(4), 32.0), (Some(99), 1024.0), (None, 1024.0)] {
        let mut zone = Zone::new(ZoneKind::Repeat);
        zone.viewed = viewed;
        document.apply([Edit::InGroup { group: "loop".into(), edit: Edit::SetZone(Some(zone)).into() }]).unwrap();
        let both =
            recorder.evaluator.evaluate(&recorder.evaluator.plan(&document), &["loop/next.value", "loop.x"], 1.0, &());
        assert_eq!(both, [Ok(f32::into(expected)), Ok(1024f32.into())]);
        assert_eq!(Graph::parse(&document.graph().to_string()).unwrap(), *document.graph());
    }
}

#[test]
fn what_does_not_read_the_state_is_computed_once_and_iterations_are_not_cached() {
    let nodes =
        r#""ball": (kind: "sphere"), "all": (kind: "merge", ports: {"parts": [Input("g"), Wire("ball.geometry")]})"#;
    let (document, recorder) = (
        document(&format!(r#""loop": {}"#, zone("repeat", "g: geometry", "g: all.geometry", nodes, ""))),
        Recorder::default(),
    );
    let result: Geometry = recorder.get(&document, "loop.g", 1.0);
    let computed = recorder.computed();
    assert_eq!(["loop/ball", "loop/all"].map(|name| computed.iter().filter(|own| *own == name).count()), [1, 10]);
    assert!(recorder.evaluator.cached_bytes() < 2 * result.bytes());
}

#[test]
fn stop_ends_a_loop_early() {
    let nodes = format!(
        r#""next": {}, "big": {}"#,
        formula("2 * a", r#""a": Input("x")"#),
        formula("a > 100", r#""a": Wire("next.value")"#)
    );
    let document = document(&format!(
        r#""loop": {}"#,
        zone("repeat", "x: number", "x: next.value, stop: big.value", &nodes, r#""x": 1, "iterations": 1000"#)
    ));
    assert_eq!(["loop.x", "loop/next.value"].map(|output| get::<f32>(&document, output, 1.0)), [128.0; 2]);
}

#[test]
fn for_each_takes_islands_points_or_an_attribute() {
    let nodes = format!(
        r#""fit": (kind: "fit", ports: {{"geometry": Input("g"), "radius": 2}}), "count": {}"#,
        formula("a + 1", r#""a": Input("pieces")"#)
    );
    let each = zone(
        "for_each",
        "g: geometry, pieces: integer",
        "g: fit.geometry, pieces: count.value",
        &nodes,
        r#""g": Wire("tagged.geometry")"#,
    );
    let mut document = document(&format!(
        r#""box": (kind: "box"), "row": (kind: "line", ports: {{"count": 4, "end": (9, 0, 0)}}), "half": {},
        "boxes": (kind: "copy_to_points", ports: {{"geometry": Wire("box.geometry"), "points": Wire("row.geometry")}}),
        "tagged": (kind: "set_attribute", ports: {{"geometry": Wire("boxes.geometry"), "name": "piece", "domain": "triangle", "value": Wire("half.value")}}),
        "each": {each}"#,
        formula("position.x > 4", "")
    ));
    document.set("each.split", "island").unwrap();
    let centred: Geometry = get(&document, "each.g", 1.0);
    assert!(
        centred.triangles().len() == 48 && centred.positions().iter().all(|point| (point.length() - 2.0).abs() < 1e-5)
    );
    for (split, pieces) in [("auto", 2), ("island", 4), ("attribute", 2), ("point", 32)] {
        document.set("each.split", split).unwrap();
        assert_eq!(get::<i32>(&document, "each.pieces", 1.0), pieces);
    }
    assert_eq!(get::<Geometry>(&document, "each.g", 1.0).positions(), [Vec3::ZERO; 32]);
}

#[test]
fn errors_name_the_node_and_the_iteration() {
    let overflowing = document(&format!(r#""loop": {}"#, counting("a * 1e10", "")));
    assert_says(
        evaluate(&overflowing, "loop.x", 1.0).unwrap_err(),
        &["`loop`", "output `x`", "not a finite", "iteration 3"],
    );
    let turning = document(&format!(r#""loop": {}"#, counting("vec(a, 0, 0)", "")));
    assert_says(
        evaluate(&turning, "loop.x", 1.0).unwrap_err(),
        &["output `x`", "expected number, found vector", "iteration 0"],
    );
    let text = graph_text(&format!(
        r#""loop": {}"#,
        zone("repeat", "x: number", "x: ball.geometry", r#""ball": (kind: "sphere")"#, "")
    ));
    assert_says(
        &Document::new(Graph::parse(&text).unwrap(), Library::standard()).problems()[0],
        &["loop/x", "gives geometry", "takes number"],
    );
}

#[test]
fn a_loop_that_grows_without_bound_is_refused() {
    let nodes = r#""twice": (kind: "merge", ports: {"parts": [Input("g"), Input("g")]})"#;
    let growing =
        zone("repeat", "g: geometry", "g: twice.geometry", nodes, r#""g": Wire("ball.geometry"), "iterations": 100"#);
    let folder = Folder::new();
    write(
        folder.0.path(),
        "grow.ron",
        graph_text_giving("grow.g", &format!(r#""ball": (kind: "sphere"), "grow": {growing}"#)),
    );
    let done = folder.command("run grow.ron -o a.ply").env("SENRIN_MEMORY_GB", "0.3").output().unwrap();
    assert_eq!(done.status.code(), Some(1));
    assert_says(String::from_utf8_lossy(&done.stderr), &["`grow/twice`", "memory", "in iteration"]);
}

/// Cancels once this many nodes have been computed.
struct Meter {
    computed: AtomicUsize,
    limit: usize,
}

impl Watcher for Meter {
    fn notice(&self, _: &str, event: Event<'_>) {
        self.computed.fetch_add(usize::from(matches!(event, Event::Computed { .. })), Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.computed.load(Ordering::Relaxed) >= self.limit
    }
}

#[test]
fn a_loop_is_cancelled_at_once() {
    let (document, evaluator) =
        (document(&format!(r#""loop": {}"#, counting("a", r#""iterations": 10000000"#))), Evaluator::default());
    let meter = Meter { computed: 0.into(), limit: 50 };
    assert_says(
        evaluator.evaluate(&evaluator.plan(&document), &["loop.x"], 1.0, &meter).remove(0).unwrap_err(),
        &["cancelled"],
    );
    assert!(meter.computed.into_inner() <= 52);
}

/// The state is 24 kB, so keeping every iteration's would take 240 MB.
#[test]
#[cfg(target_os = "linux")]
fn ten_thousand_iterations_take_no_more_memory_than_a_hundred() {
    let nodes = r#""moved": (kind: "transform", ports: {"geometry": Input("g"), "translate": (1, 0, 0)})"#;
    let walking = zone("repeat", "g: geometry", "g: moved.geometry", nodes, r#""g": Wire("row.geometry")"#);
    let folder = Folder::new();
    write(
        folder.0.path(),
        "walk.ron",
        graph_text_giving("walk.g", &format!(r#""row": (kind: "line", ports: {{"count": 2000}}), "walk": {walking}"#)),
    );
    let peak_kilobytes = |iterations: u32| {
        let mut process = folder
            .command(&format!(
                "run walk.ron --set walk.iterations={iterations} --frames 1-400 -o {iterations}.simcache"
            ))
            .spawn()
            .unwrap();
        let (status, mut peak) = (format!("/proc/{}/status", process.id()), 0u64);
        while process.try_wait().unwrap().is_none() {
            let text = std::fs::read_to_string(&status).unwrap_or_default();
            let heap =
                text.lines().find_map(|line| line.strip_prefix("RssAnon:")?.trim().strip_suffix(" kB")?.parse().ok());
            peak = peak.max(heap.unwrap_or(0));
        }
        assert!(process.wait().unwrap().success());
        peak
    };
    let (few, many) = (peak_kilobytes(100), peak_kilobytes(10_000));
    // 2 MB is 200 bytes for each further iteration.
    assert!(few > 0 && many < few + 2000, "{few} kB and {many} kB");
}

#[test]
fn a_zone_is_made_of_nodes_saved_as_a_preset_and_never_ungrouped() {
    let mut document = document(
        r#""ball": (kind: "points"), "up": (kind: "transform", ports: {"geometry": Wire("ball.geometry"), "translate": (0, 0, 1)}),
        "after": (kind: "bounds", ports: {"geometry": Wire("up.geometry")})"#,
    );
    document.make_zone(ZoneKind::Repeat, &["up"], "climb").unwrap();
    assert_eq!(
        (get::<Vec3>(&sound(Document::new(document.graph().clone(), Library::standard())), "after.max", 1.0)).z,
        10.0
    );
    assert!(document.graph().to_string().contains("format: 2"));
    assert_says(document.ungroup("climb").unwrap_err(), &["many times"]);

    let folder = tempfile::tempdir().unwrap();
    let senrin::NodeKind::Group(inner) = &document.graph().node("climb").unwrap().kind else { panic!("it is a group") };
    inner.save(folder.path().join("climb.ron")).unwrap();
    let nodes = r#""ball": (kind: "points"), "it": (preset: "climb", ports: {"geometry": Wire("ball.geometry"), "iterations": 3})"#;
    let user = document_in(Library::standard().with_preset_folder(folder.path()), nodes);
    assert_eq!(get::<Geometry>(&user, "it.geometry", 1.0).positions(), [3.0 * Vec3::Z]);
}

#[test]
fn the_fixture_of_zones_and_lists_of_wires_opens_whole() {
    let file = in_repository("tests/fixtures/format_2_zones.ron");
    let document = sound(open(&file));
    assert_eq!(document.graph().to_string(), std::fs::read_to_string(file).unwrap().replace("\r\n", "\n"));
    assert_eq!([1.0, 3.0].map(|frame| get::<i32>(&document, "points", frame)), [0, 2 * 2 * 3 * 2]);
}

#[test]
fn a_loop_in_which_nothing_builds_up_says_why() {
    for (output, read, cause) in
        [("y", r#""a": Input("x")"#, "no output has the name"), ("x", "", "reads the state `x`")]
    {
        let inside = format!(r#""next": {}"#, formula("a + 1", read));
        let group = zone("repeat", "x: number", &format!("{output}: next.value"), &inside, "");
        let recorder = Recorder::default();
        assert_eq!(recorder.get::<f32>(&document(&format!(r#""loop": {group}"#)), &format!("loop.{output}"), 1.0), 1.0);
        assert_says(recorder.warnings.lock().unwrap(), &[cause]);
    }
}
