//! One budget for everything: a job finishes, or is refused in words.

use senrin::node::{Domain, Geometry};

use crate::command_line::Folder;
use crate::support::*;

/// `count` lots of 48 MB of points, each different, that are all needed at once.
fn gathered(count: usize) -> String {
    graph_text_giving(
        "count.points",
        &format!(
            r#""dots": (kind: "points", ports: {{"count": 4000000}}), "time": (kind: "time"),
        "move": (kind: "transform", ports: {{"geometry": Wire("dots.geometry"), "translate": Wire("time.frame")}}),
        "all": (kind: "gather_frames", ports: {{"geometry": Wire("move.geometry"), "count": {count}}}),
        "count": (kind: "count", ports: {{"geometry": Wire("all.geometry")}})"#
        ),
    )
}

fn run_within(folder: &Folder, gigabytes: &str, arguments: &str) -> (Option<i32>, String) {
    let done = folder.command(arguments).env("SENRIN_MEMORY_GB", gigabytes).output().unwrap();
    (done.status.code(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn results_that_each_fit_are_refused_together_and_by_name() {
    let folder = Folder::new();
    write(&folder.0, "few.ron", gathered(2));
    write(&folder.0, "many.ron", gathered(40));
    assert_eq!(run_within(&folder, "0.5", "run few.ron").0, Some(0));
    let (status, said) = run_within(&folder, "0.5", "run many.ron");
    assert_eq!(status, Some(1));
    assert_says(said, &["node `move`", "out of memory", "of the 500 MB"]);
    assert_says(run_within(&folder, "lots", "run few.ron").1, &["`lots`, not a number"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_address_space_ends_in_a_message_and_no_abort() {
    let folder = Folder::new();
    write(&folder.0, "many.ron", gathered(40));
    let mut capped = std::process::Command::new("sh");
    capped.args(["-c", r#"ulimit -v 900000; exec "$0" run many.ron --threads 2"#, env!("CARGO_BIN_EXE_senrin")]);
    let done = capped.current_dir(&folder.0).output().unwrap();
    assert_eq!(done.status.code(), Some(1));
    assert_says(String::from_utf8_lossy(&done.stderr), &["out of memory"]);
}

#[test]
fn an_export_that_cannot_fit_is_refused_and_leaves_nothing() {
    let folder = Folder::new();
    write(&folder.0, "g.ron", gathered(2));
    for file in ["a.usda", "a.##.usda", "a.glb"] {
        let (status, said) = run_within(&folder, "0.34", &format!("run g.ron --frames 1 -o all.geometry={file}"));
        assert_eq!(status, Some(1), "{file}");
        assert_says(said, &["a.", "out of memory"]);
    }
    assert_eq!(folder.written(), ["g.ron"]);
}

#[test]
fn the_cache_gives_way_to_the_work() {
    // The cache may hold a quarter of the limit, and has filled it by the time the merge needs the rest.
    let link = |index: usize| {
        let source = if index == 0 { "dots".to_owned() } else { format!("m{}", index - 1) };
        format!(r#""m{index}": (kind: "transform", ports: {{"geometry": Wire("{source}.geometry"), "translate": 1}}),"#)
    };
    let nodes = format!(
        r#""dots": (kind: "points", ports: {{"count": 4000000}}), {}
        "twice": (kind: "merge", ports: {{"a": Wire("m4.geometry"), "b": Wire("m4.geometry")}}),
        "big": (kind: "merge", ports: {{"a": Wire("twice.geometry"), "b": Wire("twice.geometry"), "c": Wire("twice.geometry")}}),
        "last": (kind: "transform", ports: {{"geometry": Wire("big.geometry"), "translate": 1}})"#,
        String::from_iter((0..5).map(link))
    );
    let folder = Folder::new();
    write(&folder.0, "g.ron", graph_text_giving("last.geometry", &nodes));
    let (status, said) = run_within(&folder, "0.72", "run g.ron");
    assert_eq!(status, Some(0), "{said}");
}

fn chain(length: usize, first: &str, link: impl Fn(usize) -> String) -> senrin::Document {
    document(&format!(
        r#""n0": ({first}), {}"#,
        String::from_iter((1..=length).map(|index| format!(r#""n{index}": ({}),"#, link(index))))
    ))
}

#[test]
fn a_chain_of_merges_keeps_a_few_of_its_links_and_an_edit_starts_from_one() {
    let merge =
        |index| format!(r#"kind: "merge", ports: {{"a": Wire("n{}.geometry"), "b": Wire("n0.geometry")}}"#, index - 1);
    let (mut document, recorder) = (chain(400, r#"kind: "sphere""#, merge), Recorder::default());
    let whole: Geometry = recorder.get(&document, "n400.geometry", 1.0);
    // All of the links together are 200 times the whole. Eight checkpoints and both ends are under 8 times.
    assert!(recorder.evaluator.cached_bytes() < 8 * whole.bytes());
    recorder.computed();
    document.set("n390.c", r#"Wire("n0.geometry")"#).unwrap();
    recorder.get::<Geometry>(&document, "n400.geometry", 1.0);
    assert!(recorder.computed().len() <= 11 + 400 / 8);
}

#[test]
fn a_chain_of_attributes_gives_them_all_and_counts_their_bytes() {
    let set = |index| {
        format!(
            r#"kind: "set_attribute", ports: {{"geometry": Wire("n{}.geometry"), "name": "a{}", "value": {index}.5}}"#,
            index - 1,
            index % 2000
        )
    };
    let points: Geometry = get(&chain(3000, r#"kind: "points", ports: {"count": 10}"#, set), "n3000.geometry", 1.0);
    assert_eq!(points.bytes(), 10 * (12 + 4 * points.attributes().count()));
    assert_eq!(points.values_on::<f32>("a1", Domain::Point).unwrap().unwrap()[0], 2001.5);
}
