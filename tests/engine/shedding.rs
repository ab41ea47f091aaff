//! Sparks, from parents that come, go and move.

use senrin::node::Geometry;
use senrin::node::glam::Vec3;
use senrin::{Document, Graph, Library};

use crate::support::*;

fn hanging_sparks(parents: &str, ports: &str) -> String {
    format!(
        r#""sparks": (kind: "sparks", ports: {{"parents": Wire("{parents}"), "speed": 0, "inherit": 0, "gravity": 0, "life_jitter": 0, {ports}}})"#
    )
}

#[test]
fn sparks_outlive_their_shell() {
    let shell = r#""shots": (kind: "shots"), "shell": (preset: "peony", ports: {"shots": Wire("shots.shots")})"#;
    let (document, recorder) = (
        document(&format!("{shell}, {}", hanging_sparks("shell.stars", r#""rate": 2, "life": 20"#))),
        Recorder::default(),
    );
    assert!(recorder.get::<Geometry>(&document, "shell.stars", 400.0).is_empty());
    let [early, late] = [200.0, 400.0].map(|frame| recorder.get::<Geometry>(&document, "sparks.stars", frame));
    assert!(early.positions().len() > 500 && early.positions() == late.positions());
}

#[test]
fn each_spark_of_a_keyed_emitter_leaves_from_where_that_was() {
    let rim = r#""nozzle": (kind: "points", ports: {"position": (1, 0, 0)}),
        "turned": (kind: "transform", ports: {"geometry": Wire("nozzle.geometry"), "rotate": Keys([(1, (0, 0, 0)), (25, (0, 0, 360))])})"#;
    let sparks: Geometry = get(
        &document(&format!("{rim}, {}", hanging_sparks("turned.geometry", r#""rate": 200, "life": 9"#))),
        "sparks.stars",
        25.0,
    );
    assert_eq!(sparks.positions().len(), 200);
    for (point, birth) in sparks.positions().iter().zip(on_points::<f32>(&sparks, "birth")) {
        let (sine, cosine) = (std::f32::consts::TAU * birth).sin_cos();
        // A chord of 15 degrees lies this far inside its arc.
        assert!(point.distance(Vec3::new(cosine, sine, 0.0)) < 1.01 * (1.0 - 7.5f32.to_radians().cos()));
    }
}

#[test]
fn plain_points_stay_where_they_are_and_shed_for_ever() {
    let document = document(&format!(
        r#""point": (kind: "points", ports: {{"position": 3}}), {}"#,
        hanging_sparks("point.geometry", r#""shutter": 0"#)
    ));
    let sparks: Geometry = get(&document, "sparks.stars", 241.0);
    assert!(
        sparks.positions().len().abs_diff(32) <= 1 && sparks.positions().iter().all(|point| *point == Vec3::splat(3.0))
    );
}

#[test]
fn live_trails_follows_plain_points_except_in_a_graph_from_before_it_could() {
    let nodes = r#""point": (kind: "points", ports: {"position": Keys([(1, (0, 0, 0)), (25, (24, 0, 0))])}),
        "streak": (kind: "live_trails", ports: {"stars": Wire("point.geometry"), "shutter": 0.125})"#;
    let ends = |format: &str| {
        let graph = Graph::parse(&graph_text(nodes).replace("format: 1", format)).unwrap();
        let bounds =
            get::<Geometry>(&Document::new(graph, Library::standard()), "streak.trails", 25.0).bounds().unwrap();
        [bounds.min, bounds.max]
    };
    assert_eq!(ends("format: 2"), [21.0 * Vec3::X, 24.0 * Vec3::X]);
    assert!(ends("format: 1")[0].abs_diff_eq(Vec3::new(24.0, 0.0, -0.5 * 9.81), 1e-4));
}
