//! Finds the settings at which a render is no noisier than asked, and prints their cost as one line of JSON.

use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use senrin::node::Image;
use senrin::{Document, Evaluator, Graph, Library};

const SEEDS: usize = 4;
/// With `--adaptive`, a pixel may take this many times the samples that all would need.
const HEADROOM: f64 = 4.0;

#[derive(Parser)]
struct Options {
    /// It has the output `image`, and a `render` node called `render`
    graph: PathBuf,
    /// NAME=VALUE, as for `senrin run`
    #[arg(long)]
    set: Vec<String>,
    /// Lets pixels stop early, and finds the threshold for that
    #[arg(long)]
    adaptive: bool,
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
        document.set("render.seed", &seed.to_string())?;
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
    let mut document = Document::new(Graph::load(&options.graph)?, Library::standard());
    for setting in &options.set {
        let (name, value) = setting.split_once('=').ok_or("--set takes NAME=VALUE")?;
        document.set(name, value)?;
    }
    let (mut samples, mut threshold) = (options.samples, 0.0);
    if options.adaptive {
        (samples, threshold) = (HEADROOM * samples, 4.0 * options.noise);
    }
    loop {
        document.set("render.samples", &samples.to_string())?;
        document.set("render.noise_threshold", &threshold.to_string())?;
        let (seconds, noise) = measure(&mut document)?;
        if noise <= options.noise {
            let samples = samples as u32;
            let report = serde_json::json!({ "samples": samples, "threshold": threshold, "noise_rmse": noise, "wall_s": seconds });
            println!("{report}");
            return Ok(());
        }
        match options.adaptive && threshold > 0.1 * options.noise {
            true => threshold *= 0.98 * options.noise / noise,
            false => samples = (samples * (noise / options.noise).powf(1.7).min(8.0)).ceil(),
        }
    }
}
