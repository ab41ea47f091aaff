//! Evaluates one of the `speed_*` graphs again after each change of its knob, as `general_blender.py` does, and prints one line of JSON.

use std::error::Error;
use std::time::Instant;

use clap::Parser;
use senrin::{Document, Evaluator, Graph, Library};

#[derive(Parser)]
struct Options {
    #[arg(value_parser = ["fields", "nearest", "raycast", "loop"], default_value = "fields")]
    workload: String,
    #[arg(long, default_value_t = 5)]
    repeats: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let graph = Graph::load(format!("{}/../graphs/speed_{}.ron", env!("CARGO_MANIFEST_DIR"), options.workload))?;
    let (mut document, evaluator, mut seconds, mut last) =
        (Document::new(graph, Library::standard()), Evaluator::default(), Vec::new(), None);
    for run in 0..=options.repeats {
        let started = Instant::now();
        document.set("knob.value", &(0.01 * (run + 1) as f32).to_string())?;
        let result = Some(evaluator.evaluate_one(&evaluator.plan(&document), "ball", 1.0)?);
        seconds.push(started.elapsed().as_secs_f64());
        if std::mem::replace(&mut last, result) == last {
            return Err("the result did not change with the knob".into());
        }
    }
    let timed = &mut seconds[options.repeats.min(1)..];
    timed.sort_by(f64::total_cmp);
    println!("{}", serde_json::json!({ "wall_s": timed[timed.len() / 2] }));
    Ok(())
}
