//! `senrin wedge`: a picture for each combination of some values, and a contact sheet of them all.

mod tiles;
mod vary;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use senrin_core::PortType;
use senrin_io::Format;
use tiles::Tiles;
use vary::{Axis, Variant};

use super::job::{self, Farm};
use super::monitor::{Monitor, Reporting};
use super::run::Pace;
use super::settings::Settings;
use super::{Failure, cache, interrupt, say, targets};
use crate::target::{self, picture_size};
use crate::{Document, Evaluator, Export, Library};

/// In pixels: the longer side of a tile, unless a size is asked for.
const TILE_SIDE: u32 = 480;

#[derive(clap::Args)]
#[group(id = "wedge")]
#[command(after_help = "Try: senrin wedge firework --vary stars=200,1000 --vary shape=0..1:4 -o wedge.png")]
pub struct Options {
    /// A graph file, or the name of a built-in graph
    pub(super) graph: PathBuf,
    /// A graph input or NODE.PORT, and its values: 1,2,5 or FROM..TO:STEPS. Put ; between vectors or colours.
    /// With no values, it takes each option, or five steps along the slider. May be repeated, for every combination
    #[arg(long, value_name = "NAME[=VALUES]", required = true)]
    vary: Vec<String>,
    /// The contact sheet: a picture, a sequence with ####, or an animation. Each variant's own picture goes in a folder beside it
    #[arg(short, long, value_name = "[OUTPUT=]FILE")]
    output: String,
    #[command(flatten)]
    pub(super) settings: Settings,
    /// A frame, or a range such as 1-48 [default: the graph's range if FILE has #### or is an animation, else its current frame]
    #[arg(long, value_parser = targets::parse_frames, allow_hyphen_values = true)]
    frames: Option<RangeInclusive<i32>>,
    /// The size of each variant's picture [default: 480 pixels on its longer side]
    #[arg(long, value_name = "WxH", value_parser = targets::parse_size)]
    size: Option<[u32; 2]>,
    /// Pictures in each row [default: one for each value of the last --vary, if there are several]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    columns: Option<u16>,
    /// Print a job for this kind of farm, with a task for each variant, and render nothing
    #[arg(long)]
    format: Option<Farm>,
    /// Render this variant alone, counting from 1, and make no sheet
    #[arg(long, value_name = "N", conflicts_with_all = ["format", "sheet_only"])]
    only: Option<usize>,
    /// Make the sheet from the pictures that are there
    #[arg(long, conflicts_with = "format")]
    sheet_only: bool,
    /// Leave the variants whose pictures are there already, even if the graph or --set has changed since
    #[arg(long)]
    skip_existing: bool,
    #[command(flatten)]
    pub(super) pace: Pace,
    #[command(flatten)]
    pub(super) cache: cache::Folder,
    #[command(flatten)]
    reporting: Reporting,
}

pub(super) fn wedge(options: &Options, library: &Library) -> Result<(), Failure> {
    let mut document = options.settings.applied_to(library.open(&options.graph)?, library.clone())?;
    options.pace.apply(&mut document)?;
    let (output, sheet) = targets::split(&options.output, &document)?;
    let frames = frames_of_sheet(options, sheet, &document)?;
    let axes = options.vary.iter().map(|request| Axis::parse(request, &document)).collect::<Result<Vec<_>, _>>()?;
    let variants = vary::variants(&axes)?;
    // A value that is out of range is found now, and not an hour in.
    for axis in &axes {
        axis.values.iter().try_for_each(|value| varied(&document, &[(axis.name.clone(), value.clone())]).map(drop))?;
    }
    if let Some(farm) = options.format {
        let arguments = arguments_for_a_farm(options, &axes, &frames);
        return super::print(&job::of_wedge(options, farm, &document, (&output, sheet), arguments, variants.len())?);
    }

    let tiles = Tiles::new(sheet, &variants, frames);
    let is_due = |number: &usize| options.only.is_none_or(|only| only == number + 1) && !options.sheet_only;
    if options.only.is_some() && !(0..variants.len()).any(|number| is_due(&number)) {
        return Err(Failure::Usage(format!("--only takes a number from 1 to {}", variants.len())));
    }
    let due = (0..variants.len()).filter(is_due).filter(|number| !(options.skip_existing && tiles.has(*number)));
    let failed = render(options, &document, &output, &variants, &tiles, &Vec::from_iter(due))?;
    if options.only.is_none() && failed.len() < variants.len() {
        let columns = options.columns.map_or_else(|| usual_columns(&axes, variants.len()), usize::from);
        let longest_side = options.size.map_or(TILE_SIDE, |[width, height]| width.max(height));
        tiles.write_sheet(&variants, &failed, columns, longest_side, document.graph().timeline().fps)?;
        if tiles.are_all_alike() {
            let advice = "check that what you vary reaches this output, or choose another frame with --frames";
            say("warning", format!("every variant gives the same picture; {advice}"));
        }
    }
    if failed.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

/// Fails unless the sheet can be written, and the output drawn on it.
fn frames_of_sheet(options: &Options, sheet: &str, document: &Document) -> Result<RangeInclusive<i32>, Failure> {
    if Format::of(sheet.as_ref())?.holds() != PortType::Image {
        return Err(Failure::Usage(format!("{sheet} cannot hold a picture, as a contact sheet must")));
    }
    let mut copy = varied(document, &[])?;
    let targets =
        targets::settle(std::slice::from_ref(&options.output), options.frames.as_ref(), options.size, &mut copy)?;
    if options.format.is_none() {
        target::check(&targets, &copy, false)?;
    }
    Ok(targets[0].frames.clone())
}

fn varied(document: &Document, settings: &[(String, String)]) -> Result<Document, Failure> {
    let mut varied = document.copy();
    for (name, value) in settings {
        varied.set(name, value).map_err(|problem| Failure::Problem(format!("--vary {name}={value}: {problem}")))?;
    }
    Ok(varied)
}

fn usual_columns(axes: &[Axis], count: usize) -> usize {
    match axes {
        [_, .., last] => last.values.len(),
        _ if count <= 5 => count,
        _ => (count as f64).sqrt().ceil() as usize,
    }
}

/// Returns the variants that failed. The others go on.
fn render(
    options: &Options,
    document: &Document,
    output: &str,
    variants: &[Variant],
    tiles: &Tiles<'_>,
    due: &[usize],
) -> Result<Vec<usize>, Failure> {
    let monitor = Monitor::start((due.len() * tiles.frames.clone().count()) as u64, &options.reporting, &[]);
    // One for all, so that what the varied inputs do not reach is computed once.
    let (evaluator, mut failed) = (Evaluator::default().with_disk_cache(options.cache.path()), Vec::new());
    for &number in due {
        let document = varied(document, &variants[number].settings).inspect_err(|_| monitor.clear())?;
        let mut export = Export::new(output, &tiles.files[number]).frames(tiles.frames.clone());
        if let Some([width, height]) = options.size.or_else(|| usual_size(&document, output)) {
            export = export.size(width, height);
        }
        if let Err(problem) = export.write(&document, &evaluator, &monitor) {
            if interrupt::has_come() {
                monitor.clear();
                return Err(Failure::Interrupted);
            }
            monitor.say("error", format!("with {}: {problem}", variants[number].label.join(", ")));
            failed.push(number);
        }
    }
    monitor.clear();
    Ok(failed)
}

/// `None` for a picture whose size cannot be set.
fn usual_size(document: &Document, output: &str) -> Option<[u32; 2]> {
    let is_picture = document.snapshot().find_output(output).ok()?.0.port_type == PortType::Image;
    Some(target::fitted(if is_picture { picture_size(document)? } else { [4, 3] }, TILE_SIDE))
}

/// The user's text, and then ours, which is safe in any syntax.
fn arguments_for_a_farm(options: &Options, axes: &[Axis], frames: &RangeInclusive<i32>) -> [Vec<String>; 2] {
    let flags = [
        Some(format!("--frames={}-{}", frames.start(), frames.end())),
        options.size.map(|[width, height]| format!("--size={width}x{height}")),
        options.columns.map(|columns| format!("--columns={columns}")),
        options.skip_existing.then(|| "--skip-existing".into()),
    ];
    [axes.iter().map(Axis::spelled).collect(), flags.into_iter().flatten().collect()]
}
