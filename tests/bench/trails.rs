//! Re-evaluates firework trails after a change, as `firework_blender.py` does, and prints one line of JSON.

use std::error::Error;
use std::time::Instant;

use clap::Parser;
use senrin::node::Geometry;
use senrin::{Document, Evaluator, Graph, Library};

const DRAG: f32 = 1.5;
const LIFE: f32 = 2.0;

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 10_000)]
    stars: usize,
    #[arg(long)]
    tubes: bool,
    #[arg(long, default_value_t = 9)]
    repeats: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let mut document = Document::new(Graph::parse(include_str!("../graphs/trails.ron"))?, Library::standard());
    document.set("scatter.count", &options.stars.to_string())?;
    let evaluator = Evaluator::default();
    let (mut seconds, mut vertices) = (Vec::new(), 0);
    for run in 0..=options.repeats {
        let speed = 61.0 + run as f32;
        let started = Instant::now();
        document.set("emit.speed", &(0.9 * speed).to_string())?;
        // A change of speed alone would leave the scatter cached, and Blender scatters again.
        document.set("scatter.seed", &run.to_string())?;
        let output = if options.tubes { "tubes" } else { "lines" };
        let geometry: Geometry = evaluator.evaluate_one(&evaluator.plan(&document), output, 1.0)?.get()?;
        seconds.push(started.elapsed().as_secs_f64());

        let widest = geometry.positions().iter().map(|point| point.truncate().length()).fold(0.0, f32::max);
        let expected = 1.0 + speed * (1.0 - (-DRAG * LIFE).exp()) / DRAG;
        if options.stars >= 10_000 && (widest / expected - 1.0).abs() > 0.006 {
            return Err(format!("stale or wrong geometry: reach {widest}, expected {expected}").into());
        }
        vertices = geometry.positions().len();
    }
    let timed = &mut seconds[options.repeats.min(1)..];
    timed.sort_by(f64::total_cmp);
    println!("{}", serde_json::json!({ "vertices": vertices, "wall_s": timed[timed.len() / 2] }));
    Ok(())
}
