//! Times one liquid workload through the evaluator, and prints its cost as one line of JSON.

use std::error::Error;
use std::time::Instant;

use clap::{Parser, ValueEnum};
use senrin::node::glam::{Vec3, uvec3, vec3};
use senrin::node::random::Random;
use senrin::node::{Context, Family, Geometry, Input, NodeType, Output, Value};
use senrin::{Document, Evaluator, Graph, Library};

const REPEATS: usize = 5;

#[derive(Clone, Copy, ValueEnum)]
enum Workload {
    Surface,
    Opening,
}

#[derive(Parser)]
struct Options {
    workload: Workload,
    /// Particles or cells along a side
    #[arg(long, default_value_t = 84)]
    size: u32,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn spots(side: u32) -> impl Iterator<Item = Vec3> {
    (0..side.pow(3)).map(move |i| uvec3(i % side, i / side % side, i / side / side).as_vec3() + 0.5)
}

fn block_and_ball(ctx: &Context<'_>) -> senrin::node::Result<Vec<Value>> {
    let (side, mut random) = (ctx.get::<i32>("size")? as f32, Random::new("bench", 0));
    let inside = spots(side as u32)
        .map(|spot| spot / side)
        .filter(|spot| spot.z < 0.4 || spot.distance(vec3(0.5, 0.5, 0.7)) < 0.2);
    let jittered = inside.map(|spot| spot + 0.25 / side * vec3(random.signed(), random.signed(), random.signed()));
    Ok(vec![Geometry::from_points(Vec::from_iter(jittered)).into()])
}

/// With specks in two corners, which stretch the grid to the whole cube.
fn pool_and_droplets(ctx: &Context<'_>) -> senrin::node::Result<Vec<Value>> {
    let (side, library) = (ctx.get::<i32>("size")? as f32, Library::standard());
    let make = |kind: &str, inputs: &[(&str, Value)]| {
        library.node_types().find(|node| node.name == kind).expect("built in").call::<Geometry>(inputs)
    };
    let ball = |center: Vec3, radius: f32, rounds: i32| {
        make("sphere", &[("center", center.into()), ("radius", radius.into()), ("subdivisions", rounds.into())])
    };
    let droplets = spots(side as u32 / 16).filter(|spot| spot.z > 5.0 * side / 128.0);
    let droplets =
        droplets.map(|spot| ball(16.0 * spot, if spot.floor().element_sum() % 4.0 == 0.0 { 4.5 } else { 2.0 }, 3));
    let pool =
        make("box", &[("center", (side * vec3(0.5, 0.5, 0.2)).into()), ("size", (side * vec3(0.9, 0.9, 0.3)).into())]);
    let specks = Ok(Geometry::from_points(vec![Vec3::splat(5.0), Vec3::splat(side - 5.0)]));
    let parts = droplets.chain([pool, ball(side * vec3(0.5, 0.5, 0.4), 0.15 * side, 5), specks]);
    Ok(vec![Geometry::merge(&parts.collect::<Result<Vec<_>, _>>()?)?.into()])
}

/// The median seconds of evaluating `output` again after `change`.
fn seconds_after(
    document: &mut Document,
    evaluator: &Evaluator,
    output: &str,
    frame: f64,
    change: impl Fn(f32) -> (&'static str, String),
) -> Result<f64, Box<dyn Error>> {
    let mut seconds = Vec::new();
    for round in 0..=REPEATS {
        let ((port, value), started) = (change(round as f32), Instant::now());
        document.set(port, &value)?;
        evaluator.evaluate_one(&evaluator.plan(document), output, frame)?;
        seconds.extend((round > 0).then(|| started.elapsed().as_secs_f64()));
    }
    seconds.sort_by(f64::total_cmp);
    Ok(seconds[REPEATS / 2])
}

fn main() -> Result<(), Box<dyn Error>> {
    let (Options { workload, size, .. }, evaluator) = (Options::parse(), Evaluator::default());
    let graph = |source, nodes: &str| -> Result<Document, Box<dyn Error>> {
        let source = NodeType::new("source", Family::Primitive, "", source)
            .input(Input::int("size", size as i32, ""))
            .output(Output::geometry(""));
        let text = format!(r#"(format: 1, nodes: {{"source": (kind: "source"), {nodes}}})"#);
        Ok(Document::new(Graph::parse(&text)?, Library::standard().with(source)))
    };
    let (mut document, output, port, value) = match workload {
        Workload::Surface => {
            let spacing = 1.0 / size as f32;
            let nodes = format!(
                r#""mesh": (kind: "liquid_surface", ports: {{"particles": Wire("source.geometry"), "spacing": {spacing}, "detail": 2}})"#
            );
            (graph(block_and_ball, &nodes)?, "mesh.geometry", "mesh.level", 0.5)
        }
        Workload::Opening => {
            let nodes = r#""grid": (kind: "mesh_distance", ports: {"geometry": Wire("source.geometry"), "cell": 1}),
                "open": (kind: "opening", ports: {"grid": Wire("grid.grid")}),
                "mesh": (kind: "grid_surface", ports: {"grid": Wire("open.grid")})"#;
            (graph(pool_and_droplets, nodes)?, "open.grid", "open.radius", 3.0)
        }
    };
    let seconds =
        seconds_after(&mut document, &evaluator, output, 1.0, |round| (port, (value - 1e-5 * round).to_string()))?;
    let mesh: Geometry = evaluator.evaluate_one(&evaluator.plan(&document), "mesh.geometry", 1.0)?.get()?;
    println!(
        "{}",
        serde_json::json!({ "wall_s": seconds, "triangles": mesh.triangles().len(), "volume": mesh.signed_volume(Vec3::ZERO) })
    );
    Ok(())
}
