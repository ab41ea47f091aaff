//! Keyframes, other frames, and simulations.

use senrin::node::glam::Vec3;
use senrin::node::{Family, Fetch, Input, NodeType, Output, PortType};
use senrin::{Edit, Library};

use crate::support::*;

#[test]
fn a_node_that_does_not_depend_on_time_is_computed_once() {
    let document = document(
        r#""clock": (kind: "time"),
           "still": (kind: "value", ports: {"value": Keys([(1, 5), (9, 5)])}),
           "held": (kind: "hold_frame", ports: {"value": Wire("clock.frame"), "frame": 2}),
           "base": (kind: "math", ports: {"operation": "add", "a": Wire("still.value"), "b": Wire("held.value")}),
           "sum": (kind: "math", ports: {"operation": "add", "a": Wire("base.value"), "b": Wire("clock.frame")})"#,
    );
    let recorder = Recorder::default();
    assert_eq!([1.0, 2.0, 3.0].map(|frame| recorder.get::<f32>(&document, "sum.value", frame)), [8.0, 9.0, 10.0]);
    assert_eq!(recorder.computed(), ["base", "clock", "clock", "clock", "held", "still", "sum", "sum", "sum"]);
}

#[test]
fn frame_1_is_time_0_at_any_frame_rate() {
    let (mut document, recorder) = (document(r#""clock": (kind: "time")"#), Recorder::default());
    assert_eq!([1.0, 13.0].map(|frame| recorder.get::<f32>(&document, "clock.seconds", frame)), [0.0, 0.5]);
    let mut timeline = document.graph().timeline();
    timeline.fps = 6.0;
    document.apply([Edit::SetTimeline(timeline)]).unwrap();
    assert_eq!(recorder.get::<f32>(&document, "clock.seconds", 13.0), 2.0);
}

#[test]
fn keyframes_follow_their_interpolation_and_hold_at_the_ends() {
    // A quarter of the way along, smoothstep is 5/32.
    for (how, at_quarter) in [("step", 10.0), ("linear", 18.0), ("smooth", 15.0)] {
        let keys = format!(r#"Keys([(9, 42), (1, 10, "{how}")])"#);
        let document = document(&format!(r#""v": (kind: "value", ports: {{"value": {keys}}})"#));
        let values = [-5.0, 1.0, 3.0, 9.0, 99.0].map(|frame| get::<f32>(&document, "v.value", frame));
        assert_eq!(values, [10.0, 10.0, at_quarter, 42.0, 42.0], "{how}");
    }
}

#[test]
fn keyed_integers_round_and_vectors_blend_and_choices_hold() {
    let document = document(
        r#""points": (kind: "points", ports: {"count": Keys([(1, 0), (4, 10)])}),
           "count": (kind: "count", ports: {"geometry": Wire("points.geometry")}),
           "vector": (kind: "value", ports: {"value": Keys([(1, (0, 0, 0)), (3, (2, 4, -6))])}),
           "math": (kind: "math", ports: {"operation": Keys([(1, "add"), (3, "multiply")]), "a": 3, "b": 4})"#,
    );
    assert_eq!([2.0, 3.0].map(|frame| get::<i32>(&document, "count.points", frame)), [3, 7]);
    assert_eq!(get::<Vec3>(&document, "vector.value", 1.5), Vec3::new(0.5, 1.0, -1.5));
    assert_eq!([2.9, 3.0].map(|frame| get::<f32>(&document, "math.value", frame)), [7.0, 12.0]);
}

#[test]
fn a_node_reads_its_input_at_other_fractional_frames() {
    let slope = NodeType::new("slope", Family::Flow, "", |ctx| {
        let [before, after] = [-0.25, 0.25].map(|offset| ctx.get_at::<f32>("value", ctx.time().frame + offset));
        Ok(vec![((after? - before?) / 0.5).into()])
    });
    let slope = slope.input(Input::float("value", 0.0, "").fetch(Fetch::OnRequest)).uses_time();
    let document = document_in(
        Library::standard().with(slope.output(Output::new("value", PortType::Float, ""))),
        r#""t": (kind: "time"),
           "square": (kind: "math", ports: {"operation": "multiply", "a": Wire("t.frame"), "b": Wire("t.frame")}),
           "slope": (kind: "slope", ports: {"value": Wire("square.value")})"#,
    );
    let recorder = Recorder::default();
    assert_eq!(recorder.get::<f32>(&document, "slope.value", 3.0), 6.0);
    assert_eq!(recorder.computed(), ["slope", "square", "square", "t", "t"]);
    // Frame 3.25 is needed again.
    assert_eq!(recorder.get::<f32>(&document, "slope.value", 3.5), 7.0);
    assert_eq!(recorder.computed(), ["slope", "square", "t"]);
}

/// Adds up the frame numbers.
fn simulation() -> senrin::Document {
    let total = NodeType::new("total", Family::Flow, "", |ctx| {
        let frame = ctx.time().frame;
        let so_far = if frame > 1.0 { ctx.earlier::<i32>("total", frame - 1.0)? } else { 0 };
        Ok(vec![(so_far + ctx.get::<i32>("step")?).into()])
    });
    let total = total.input(Input::int("step", 0, "")).output(Output::new("total", PortType::Int, "")).uses_time();
    document_in(
        Library::standard().with(total),
        r#""clock": (kind: "time"), "sim": (kind: "total", ports: {"step": Wire("clock.frame")})"#,
    )
}

#[test]
fn a_simulation_runs_10_000_frames_and_steps_on_from_its_last() {
    let (document, recorder) = (simulation(), Recorder::default());
    assert_eq!(recorder.get::<i32>(&document, "sim.total", 10_000.0), 50_005_000);
    assert_eq!(recorder.computed().len(), 20_000);
    assert_eq!(recorder.get::<i32>(&document, "sim.total", 10_002.0), 50_025_003);
    assert_eq!(recorder.computed(), ["clock", "clock", "sim", "sim"]);
}

#[test]
fn a_simulation_computes_each_frame_once_even_with_no_cache() {
    let recorder = Recorder::with_cache_bytes(0);
    assert_eq!(recorder.get::<i32>(&simulation(), "sim.total", 100.0), 5050);
    assert_eq!(recorder.computed().iter().filter(|name| *name == "sim").count(), 100);
}

#[test]
fn gathered_frames_are_the_same_at_every_frame() {
    let document = document(
        r#""clock": (kind: "time"),
        "dot": (kind: "points", ports: {"count": 1, "position": Wire("clock.frame")}),
        "all": (kind: "gather_frames", ports: {"geometry": Wire("dot.geometry"), "first_frame": 2, "last_frame": 8, "count": 3})"#,
    );
    let recorder = Recorder::default();
    let gathered: senrin::node::Geometry = recorder.get(&document, "all.geometry", 1.0);
    assert_eq!(Vec::from_iter(gathered.positions().iter().map(|point| point.x)), [2.0, 5.0, 8.0]);
    recorder.computed();
    recorder.evaluate(&document, "all.geometry", 40.0).unwrap();
    assert_eq!(recorder.computed(), [""; 0]);
}

#[test]
fn handles_make_a_cubic_bezier_which_stops_at_the_limits() {
    let keys = r#"Keys([(0, 1, "smooth", (-1, 0), (8, 6)), (16, 3, "smooth", (-2, -12), (1, 0))])"#;
    let document = document(&format!(
        r#""v": (kind: "value", ports: {{"value": {keys}}}), "ball": (kind: "sphere", ports: {{"radius": {keys}}})"#
    ));
    for s in [0.1f64, 0.25, 0.5, 0.8] {
        let cubic = |[a, b, c, d]: [f64; 4]| {
            a * (1.0 - s).powi(3) + 3.0 * b * s * (1.0 - s).powi(2) + 3.0 * c * s * s * (1.0 - s) + d * s.powi(3)
        };
        let (frame, expected) = (cubic([0.0, 8.0, 14.0, 16.0]), cubic([1.0, 7.0, -9.0, 3.0]) as f32);
        assert!((get::<f32>(&document, "v.value", frame) - expected).abs() < 1e-4, "{s}");
        let ball: senrin::node::Geometry = get(&document, "ball.geometry", frame);
        assert!((ball.positions()[0].length() - expected.max(0.0)).abs() < 1e-4, "{s}");
    }
    assert!(document.graph().to_string().contains(keys));
}

#[test]
fn equal_keys_with_handles_move_and_are_in_the_key() {
    let recorder = Recorder::default();
    let at = |rise: f32, frame| {
        let keys = format!(r#"Keys([(0, 0, "smooth", (-1, 0), (2, {rise})), (6, 0)])"#);
        recorder.get::<f32>(
            &document(&format!(r#""v": (kind: "value", ports: {{"value": {keys}}})"#)),
            "v.value",
            frame,
        )
    };
    assert_eq!([at(8.0, 0.0), at(8.0, 3.0), at(16.0, 3.0)], [0.0, 3.0, 6.0]);
}

#[test]
fn the_keys_of_an_input_are_its_default_until_it_is_set() {
    let inner = r#"inputs: {"x": (type: "number", default: Keys([(1, 0), (11, 5)]))}, outputs: {"y": (from: Wire("v.value"))},
        nodes: {"v": (kind: "value", ports: {"value": Input("x")})}"#;
    let mut whole = sound(senrin::Document::new(
        senrin::Graph::parse(&format!("(format: 1, {inner})")).unwrap(),
        Library::standard(),
    ));
    assert_eq!(get::<f32>(&whole, "y", 5.0), 2.0);
    let saved = whole.graph().to_string();
    assert!(saved.contains("format: 2") && senrin::Graph::parse(&saved).unwrap().to_string() == saved);
    whole.set("x", "9").unwrap();
    assert_eq!(get::<f32>(&whole, "y", 5.0), 9.0);

    let mut grouped = document(&format!(r#""g": (group: ({inner}))"#));
    assert_eq!(get::<f32>(&grouped, "g.y", 5.0), 2.0);
    grouped.ungroup("g").unwrap();
    assert_eq!(get::<f32>(&grouped, "v.value", 5.0), 2.0);
}
