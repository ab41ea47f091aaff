//! Finds the samples at which a subsurface model is no noisier than asked, and prints their cost as one line of JSON.

use std::error::Error;
use std::time::Instant;

use clap::Parser;
use senrin::node::Image;
use senrin::{Document, Evaluator, Graph, Library};

const SEEDS: usize = 4;

#[derive(Parser)]
struct Options {
    #[arg(long, default_value = "random_walk")]
    model: String,
    /// The standard deviation between seeds, over all pixels and channels
    #[arg(long, default_value_t = 0.015)]
    noise: f64,
    /// The samples to try first
    #[arg(long, default_value_t = 1.0)]
    samples: f64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The median seconds, and the noise. Nothing is kept from one seed to the next.
fn measure(document: &mut Document) -> Result<(f64, f64), Box<dyn Error>> {
    let (mut seconds, mut images) = (Vec::new(), Vec::new());
    for seed in 0..SEEDS {
        document.set("seed", &seed.to_string())?;
        let (started, evaluator) = (Instant::now(), Evaluator::default());
        images.push(evaluator.evaluate_one(&evaluator.plan(document), "image", 1.0)?.get::<Image>()?);
        seconds.push(started.elapsed().as_secs_f64());
    }
    let variance = |pixel: usize| {
        let colors = || images.iter().map(|image| image.pixels()[pixel].truncate().as_dvec3());
        let mean = colors().sum::<senrin::node::glam::DVec3>() / SEEDS as f64;
        colors().map(|color| color.distance_squared(mean)).sum::<f64>() / (3 * (SEEDS - 1)) as f64
    };
    let count = images[0].pixels().len();
    seconds.sort_by(f64::total_cmp);
    Ok((seconds[SEEDS / 2], ((0..count).map(variance).sum::<f64>() / count as f64).sqrt()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let mut document = Document::new(Graph::parse(include_str!("../graphs/wax_ball.ron"))?, Library::standard());
    document.set("model", &options.model)?;
    let mut samples = options.samples;
    loop {
        document.set("samples", &f64::to_string(&samples))?;
        let (seconds, noise) = measure(&mut document)?;
        if noise <= options.noise {
            println!("{}", serde_json::json!({ "samples": samples as u32, "noise_rmse": noise, "wall_s": seconds }));
            return Ok(());
        }
        samples = (samples * (noise / options.noise).powi(2).min(4.0)).ceil();
    }
}
