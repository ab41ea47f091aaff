//! Which nodes run, what a watcher sees, and how failures spread.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use senrin::node::glam::Vec3;
use senrin::node::{Family, Geometry, NodeType, Output, PortType, Value};
use senrin::{Document, Edit, Evaluator, Event, Library, Place, Watcher};

use crate::support::*;

fn library() -> Library {
    let source =
        |name, compute| NodeType::new(name, Family::Math, "", compute).output(Output::new("value", PortType::Int, ""));
    Library::standard()
        .with(source("panics", |_| panic!("out of cheese")))
        .with(source("fails", |_| senrin::node::bail!("no luck")))
        .with(source("lies", |_| Ok(vec!["text".into()])))
        .with(source("refines", |ctx| {
            for pass in 1..=2 {
                ctx.preview(|| vec![pass.into()]);
                // Even a node that ignores being cancelled must not have its result kept.
                if ctx.progress().report(pass as usize, 2).is_err() {
                    return Ok(vec![pass.into()]);
                }
            }
            ctx.warn("rough");
            Ok(vec![3.into()])
        }))
}

#[test]
fn a_switch_does_not_compute_its_other_branch() {
    for condition in ["false", "Keys([(1, false), (2, true)])", r#"Wire("flag.value")"#] {
        let nodes = format!(
            r#""flag": (kind: "value", ports: {{"value": false}}),
               "off": (kind: "value", ports: {{"value": 7}}),
               "on": (kind: "value", ports: {{"value": 8}}),
               "pick": (kind: "switch", ports: {{"condition": {condition},
                        "if_false": Wire("off.value"), "if_true": Wire("on.value")}})"#
        );
        let recorder = Recorder::default();
        assert_eq!(recorder.get::<f32>(&document(&nodes), "pick.value", 1.0), 7.0);
        assert!(!recorder.computed().contains(&"on".into()), "{condition}");
    }
}

#[test]
fn a_bypassed_node_passes_its_input_through() {
    let mut document = document(
        r#""point": (kind: "points"),
           "move": (kind: "transform", ports: {"geometry": Wire("point.geometry"), "translate": (1, 2, 3)}),
           "seven": (kind: "value", ports: {"value": 7}),
           "clock": (kind: "time"),
           "add": (kind: "math", bypassed: true, ports: {"a": Wire("seven.value"), "b": 1}),
           "later": (kind: "time_shift", bypassed: true, ports: {"value": Wire("clock.frame"), "offset": 100}),
           "pick": (kind: "switch", bypassed: true, ports: {"condition": true, "if_false": Wire("clock.frame")})"#,
    );
    let values = ["add.value", "later.value", "pick.value"].map(|output| evaluate(&document, output, 5.0).unwrap());
    assert_eq!(values, [7.0, 5.0, 5.0].map(Value::Float));
    assert_eq!(get::<Geometry>(&document, "move.geometry", 1.0).positions(), [Vec3::new(1.0, 2.0, 3.0)]);
    document.apply([Edit::SetBypassed { node: "move".into(), bypassed: true }]).unwrap();
    assert_eq!(get::<Geometry>(&document, "move.geometry", 1.0).positions(), [Vec3::ZERO]);
}

/// `n0` is the given node, and each of the others adds 1.
fn chain(first: &str, last: &str) -> Document {
    let link = |i| format!(r#""n{i}": (kind: "math", ports: {{"a": Wire("n{}.value"), "b": 1}}),"#, i - 1);
    // Backwards, so that the order of the file is no help.
    let links: Vec<String> = (1..=10_000).rev().map(link).collect();
    document(&format!("{}\n\"n0\": {first}, {last}", links.join("\n")))
}

#[test]
fn a_chain_of_10_000_nodes_evaluates() {
    assert_eq!(get::<f32>(&chain(r#"(kind: "value")"#, ""), "n10000.value", 1.0), 10_000.0);
}

#[test]
fn a_chain_of_10_000_fields_evaluates() {
    let document = chain(
        r#"(kind: "expression", ports: {"formula": "index"})"#,
        r#""points": (kind: "points", ports: {"count": 2, "position": Wire("n10000.value")})"#,
    );
    assert_eq!(get::<Geometry>(&document, "points.geometry", 1.0).positions(), [10_000.0, 10_001.0].map(Vec3::splat));
}

#[test]
fn a_failure_or_panic_is_that_nodes_error_and_spares_other_branches() {
    for (kind, cause) in [("fails", "no luck"), ("panics", "out of cheese"), ("lies", "not those that it declares")] {
        let nodes = format!(
            r#""bad": (kind: "{kind}"),
               "after": (kind: "value", ports: {{"value": Wire("bad.value")}}),
               "apart": (kind: "value", ports: {{"value": 4}})"#
        );
        let evaluator = Evaluator::default();
        let plan = evaluator.plan(&document_in(library(), &nodes));
        let results = evaluator.evaluate(&plan, &["after.value", "apart.value"], 1.0, &());
        let problem = results[0].clone().unwrap_err();
        assert_eq!((&problem.place, problem.line), (&Place::Node("bad".into()), Some(1)));
        assert_says(problem, &[cause]);
        assert_eq!(results[1], Ok(Value::Float(4.0)));
    }
}

#[derive(Default)]
struct Diary {
    entries: Mutex<Vec<String>>,
    cancels_at_preview: bool,
    is_cancelled: AtomicBool,
}

impl Watcher for Diary {
    fn wants_previews(&self) -> bool {
        true
    }

    fn notice(&self, node: &str, event: Event<'_>) {
        let entry = match event {
            Event::Preview(values) => {
                self.is_cancelled.store(self.cancels_at_preview, Ordering::Relaxed);
                format!("value={:?}", values[0])
            }
            Event::Computed { .. } => "Computed".into(),
            Event::Paused { .. } => "Paused".into(),
            other => format!("{other:?}"),
        };
        self.entries.lock().unwrap().push(format!("{node}:{entry}"));
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

#[test]
fn a_watcher_sees_previews_progress_and_warnings_even_from_the_cache() {
    let evaluator = Evaluator::default();
    let plan = evaluator.plan(&document_in(library(), r#""r": (kind: "refines")"#));
    let watch = || {
        let diary = Diary::default();
        assert_eq!(evaluator.evaluate(&plan, &["r.value"], 1.0, &diary), [Ok(Value::Int(3))]);
        diary.entries.into_inner().unwrap().join(" ")
    };
    let passes = "r:value=Int(1) r:Progress(0.5) r:value=Int(2) r:Progress(1.0)";
    assert_eq!(watch(), format!(r#"r:Started {passes} r:Warning("rough") r:Computed"#));
    assert_eq!(watch(), r#"r:Warning("rough") r:Cached"#);
}

#[test]
fn cancelling_stops_the_work_and_caches_nothing_unfinished() {
    let nodes = r#""r": (kind: "refines"), "after": (kind: "value", ports: {"value": Wire("r.value")})"#;
    let evaluator = Evaluator::default();
    let plan = evaluator.plan(&document_in(library(), nodes));
    let diary = Diary { cancels_at_preview: true, ..Diary::default() };
    assert_says(evaluator.evaluate(&plan, &["after.value"], 1.0, &diary).remove(0).unwrap_err(), &["cancelled"]);
    assert_eq!(diary.entries.into_inner().unwrap().join(" "), "r:Started r:value=Int(1) r:Progress(0.5) r:Paused");
    assert_eq!(evaluator.evaluate_one(&plan, "after.value", 1.0), Ok(Value::Int(3)));
}

#[test]
fn pictures_are_the_same_for_any_thread_count_and_order_of_frames() {
    let mut document = open(in_repository("graphs/firework_animated.ron"));
    for (name, value) in [("stars", "300"), ("width", "160"), ("height", "120")] {
        document.set(name, value).unwrap();
    }
    let render = |threads, frames: [f64; 3]| {
        let (pool, recorder) = (rayon::ThreadPoolBuilder::new().num_threads(threads).build(), Recorder::default());
        pool.unwrap().install(|| frames.map(|frame| recorder.evaluate(&document, "image", frame).unwrap()))
    };
    let ([a, b, c], shuffled) = (render(1, [6.0, 12.0, 18.0]), render(5, [18.0, 6.0, 12.0]));
    assert!(a != b && b != c, "the firework moves");
    assert!([c, a, b] == shuffled);
}

/// Notes a render's progress, and may cancel it halfway.
#[derive(Default)]
struct Impatient {
    stops: bool,
    progress: Mutex<Vec<f32>>,
}

impl Watcher for Impatient {
    fn notice(&self, node: &str, event: Event<'_>) {
        if let ("render", Event::Progress(fraction)) = (node, event) {
            self.progress.lock().unwrap().push(fraction);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.stops && self.progress.lock().unwrap().iter().any(|fraction| *fraction >= 0.5)
    }
}

#[test]
fn a_render_that_a_later_nodes_change_cancelled_goes_on_to_the_same_picture() {
    let mut document = open(in_repository("graphs/subsurface.ron"));
    for (name, value) in [("width", "40"), ("height", "30"), ("samples", "32"), ("subsurface.cache_points", "2000")] {
        document.set(name, value).unwrap();
    }
    let evaluator = Evaluator::default();
    let stopping = Impatient { stops: true, ..Impatient::default() };
    assert!(evaluator.evaluate(&evaluator.plan(&document), &["image"], 1.0, &stopping)[0].is_err());
    document.set("glow", "2").unwrap();
    let watching = Impatient::default();
    let resumed = evaluator.evaluate(&evaluator.plan(&document), &["image"], 1.0, &watching).remove(0);
    assert!(resumed == evaluate(&document, "image", 1.0));
    assert!(watching.progress.into_inner().unwrap().iter().all(|fraction| *fraction >= 0.5));
}
