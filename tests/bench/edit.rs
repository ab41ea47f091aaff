//! Times liquid edits against simulating again, and measures how closely a guided liquid follows. Prints two tables.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use senrin::node::Geometry;
use senrin::node::glam::Vec3;
use senrin::{Document, Evaluator, Graph, Library};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const REPEATS: usize = 9;
const KEY: f64 = 51.0;

fn open(name: &str) -> Result<Document> {
    Ok(Document::new(
        Graph::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("../graphs").join(name))?,
        Library::standard(),
    ))
}

/// A crest of about 6 cells in the middle of the tank, as it is drawn from the front and above.
fn stroke(round: usize) -> String {
    let point = |v: f32| (2.4 * v - 1.2, (0.6 + 0.005 * round as f32) * (std::f32::consts::PI * v).sin().powi(2) - 3.0);
    Vec::from_iter((0..=40).map(|step| point(step as f32 / 40.0)).map(|(x, z)| format!("{},{}", x / 12.0, z / 12.0)))
        .join(" ")
}

fn speed() -> Result<()> {
    let (mut document, evaluator) = (open("timed_edit.ron")?, Evaluator::default());
    let mut seconds = |port: &str, value: String, output: &str| -> Result<f64> {
        let started = Instant::now();
        document.set(port, &value)?;
        evaluator.evaluate_one(&evaluator.plan(&document), output, KEY)?;
        Ok(started.elapsed().as_secs_f64())
    };
    let simulating = seconds("water.start_frame", "1".into(), "water.particles")?;
    println!("| after | time | times as fast |\n|---|---|---|\n| simulating the 50 frames | {simulating:.2} s | |");
    let drag: fn(usize) -> String = |round| format!("3.2,3.2,{}", 2.6 + 0.005 * round as f32);
    for (name, port, output, value) in [
        ("a moved drag", "drag.to", "dragged.surface", drag),
        ("a new stroke", "stroke.points", "drawn.surface", stroke),
    ] {
        let mut times =
            (0..=REPEATS).map(|round| seconds(port, value(round), output)).collect::<Result<Vec<_>>>()?.split_off(1);
        times.sort_by(f64::total_cmp);
        println!("| {name} | {:.0} ms | {:.0} |", 1000.0 * times[REPEATS / 2], simulating / times[REPEATS / 2]);
    }
    example_stroke()
}

/// The stroke of the `liquid_edit` example, which spans its tank and curls over.
fn example_stroke() -> Result<()> {
    let (mut document, evaluator) = (open("../../graphs/liquid_edit.ron")?, Evaluator::default());
    let mut seconds = |round: usize| -> Result<f64> {
        let started = Instant::now();
        document.set("stroke.eye", &format!("1.6,-4.4,{}", 2.1 + 0.002 * round as f32))?;
        evaluator.evaluate_one(&evaluator.plan(&document), "edit.surface", 50.0)?;
        Ok(started.elapsed().as_secs_f64())
    };
    let mut times = (0..=REPEATS).map(&mut seconds).collect::<Result<Vec<_>>>()?.split_off(1);
    times.sort_by(f64::total_cmp);
    println!("| the example's stroke | {:.0} ms | |", 1000.0 * times[REPEATS / 2]);
    Ok(())
}

/// Guiding the example up to its keyframe, once its edit has been played, beside simulating it as finely with no guide.
fn cost_of_guiding() -> Result<()> {
    let (mut document, evaluator) = (open("../../graphs/liquid_edit.ron")?, Evaluator::default());
    let seconds = |document: &Document, output: &str| -> Result<f64> {
        let started = Instant::now();
        evaluator.evaluate_one(&evaluator.plan(document), output, 50.0)?;
        Ok(started.elapsed().as_secs_f64())
    };
    for frame in 1..=50 {
        evaluator.evaluate_one(&evaluator.plan(&document), "edit.particles", frame.into())?;
    }
    let guided = seconds(&document, "edit.guided")?;
    document.set("resolution", "128")?;
    let free = seconds(&document, "water.particles")?;
    println!("\nGuided, 50 frames take {guided:.1} s. Free, they take {free:.1} s: {:.2} times.", guided / free);
    Ok(())
}

fn guiding() -> Result<()> {
    println!("\n| coarse cell | RMS gap | worst gap | change of volume |\n|---|---|---|---|");
    for cell in ["0.01", "0.05", "0.2"] {
        let (mut document, evaluator) = (open("guided_crest.ron")?, Evaluator::default());
        document.set("cell", cell)?;
        let plan = evaluator.plan(&document);
        let gap = |output| -> Result<f32> { Ok(evaluator.evaluate_one(&plan, output, KEY)?.get::<f32>()?.sqrt()) };
        let volume = |frame| -> Result<f64> {
            Ok(evaluator.evaluate_one(&plan, "surface", frame)?.get::<Geometry>()?.signed_volume(Vec3::ZERO))
        };
        let change = 100.0 * (volume(KEY)? / volume(1.0)? - 1.0);
        println!("| {cell} m | {:.2} | {:.2} | {change:+.2}% |", gap("mean_square")?, gap("worst_square")?);
    }
    Ok(())
}

fn main() -> Result<()> {
    let wants = |part: &str| std::env::args().skip(1).all(|given| given.starts_with('-') || given == part);
    wants("speed").then(speed).transpose()?;
    wants("cost").then(cost_of_guiding).transpose()?;
    wants("guided").then(guiding).transpose()?;
    Ok(())
}
