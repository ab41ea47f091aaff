//! `senrin sheet`: the thumbnails of presets, side by side with their names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use senrin_core::glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use senrin_core::{Geometry, Image, PortType, memory};
use senrin_io::Format;

use super::{Failure, interrupt};
use crate::document::Shelf;
use crate::eval::lock;
use crate::{Document, Event, Library, Watcher, default_picture, target};

/// As shares of a picture's side.
const LABEL_HEIGHT: f32 = 0.12;
const TYPE_SIZE: f32 = 0.068;
const PAPER: Vec4 = Vec4::new(0.0015, 0.002, 0.004, 1.0);
const INK: Vec4 = Vec4::new(0.75, 0.77, 0.82, 1.0);

#[derive(clap::Args)]
pub struct Options {
    /// Graph files or the names of presets [default: every preset that makes a firework]
    #[arg(value_name = "GRAPH")]
    graphs: Vec<PathBuf>,
    /// The picture to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Pictures in each row
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    columns: u16,
    /// The side of each picture, in pixels
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u16).range(32..=4096))]
    tile: u16,
}

pub(super) fn sheet(options: &Options, library: &Library) -> Result<(), Failure> {
    if Format::of(&options.output)?.holds() != PortType::Image {
        return Err(Failure::Usage(format!("{} cannot hold a picture", options.output.display())));
    }
    let is_all = options.graphs.is_empty();
    let all = || Shelf::new(library, None).visible().map(|preset| preset.name.clone().into()).collect();
    let names: Vec<PathBuf> = if is_all { all() } else { options.graphs.clone() };
    let graphs = Vec::from_iter(names.iter().map(|name| super::open(name, library)));
    let documents = graphs.iter().flatten().map(|graph| Document::new(graph.clone(), library.clone()));
    target::check_file(&options.output, documents)?;

    interrupt::stop_the_work();
    let mut tiles = Vec::new();
    for (name, graph) in names.iter().zip(graphs) {
        let watcher = Warnings { graph: name, said: Mutex::default() };
        match graph.and_then(|graph| default_picture::thumbnail(graph, library, options.tile.into(), is_all, &watcher))
        {
            _ if interrupt::has_come() => return Err(Failure::Interrupted),
            Ok(Some(picture)) => {
                tiles.push((picture, name.file_stem().unwrap_or_default().to_string_lossy().into_owned()))
            }
            Ok(None) if is_all => {}
            Ok(None) => {
                return Err(Failure::Problem(format!(
                    "{}: its first output is neither a material nor geometry with something in it",
                    name.display()
                )));
            }
            Err(problem) if is_all => super::say("warning", problem),
            Err(problem) => return Err(problem.into()),
        }
    }

    let (side, columns) = (usize::from(options.tile), usize::from(options.columns).min(tiles.len()).max(1));
    let row_height = side + (LABEL_HEIGHT * side as f32) as usize;
    let (width, height) = (columns * side, tiles.len().div_ceil(columns) * row_height);
    memory::ensure(width as u64 * height as u64, 32, "pixels")?;
    let labels: Vec<Vec<f32>> = tiles.iter().map(|(_, name)| label(name, library, side, row_height - side)).collect();
    let sheet = Image::from_fn(width, height, |x, y| {
        let (tile, x, y) = (y / row_height * columns + x / side, x % side, y % row_height);
        match tiles.get(tile) {
            Some((picture, _)) if y < side => picture.pixel(x, y),
            Some(_) => PAPER.lerp(INK, labels[tile][(y - side) * side + x]),
            None => PAPER,
        }
    });
    let written = senrin_io::write(&options.output, &sheet.into(), &interrupt::has_come);
    written.map_err(|error| if interrupt::has_come() { Failure::Interrupted } else { error.into() })
}

/// Says each warning of one graph once.
struct Warnings<'a> {
    graph: &'a Path,
    said: Mutex<HashSet<String>>,
}

impl Watcher for Warnings<'_> {
    fn notice(&self, node: &str, event: Event<'_>) {
        if let Event::Warning(warning) = event
            && lock(&self.said).insert(warning.to_owned())
        {
            super::say("warning", format_args!("{}: node `{node}`: {warning}", self.graph.display()));
        }
    }

    fn is_cancelled(&self) -> bool {
        interrupt::has_come()
    }
}

/// How much of each pixel the letters cover.
fn label(name: &str, library: &Library, width: usize, height: usize) -> Vec<f32> {
    const SAMPLES: usize = 4;
    let text = library.node_type("text").expect("a built-in node");
    let size = TYPE_SIZE * (width * SAMPLES) as f32;
    let set = |name: &str| text.call::<Geometry>(&[("text", name.into()), ("size", size.into())]);
    let letters =
        set(name).inspect_err(|_| super::say("warning", format!("the font cannot write `{name}`"))).unwrap_or_default();
    let extent = Vec2::new(width as f32, height as f32) * SAMPLES as f32;
    let place = |point: Vec3| point.xz() * Vec2::new(1.0, -1.0) + extent * Vec2::new(0.5, 0.66);
    let mut cover = vec![0.0; width * height];
    for &triangle in letters.triangles() {
        let [a, b, c] = letters.corners(triangle).map(place);
        let [low, high] = [a.min(b).min(c), a.max(b).max(c).ceil()].map(|corner| corner.min(extent).as_usizevec2());
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let sample = Vec2::new(x as f32, y as f32) + 0.5;
            if [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).perp_dot(sample - from) < 0.0) {
                cover[y / SAMPLES * width + x / SAMPLES] += 1.0 / (SAMPLES * SAMPLES) as f32;
            }
        }
    }
    cover
}
