//! `senrin sheet`: the thumbnails of presets, side by side with their names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use senrin_core::PortType;
use senrin_io::Format;

use super::contact::ContactSheet;
use super::{Failure, interrupt};
use crate::document::Shelf;
use crate::eval::lock;
use crate::{Document, Event, Library, Watcher, default_picture, target};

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
    let graphs = Vec::from_iter(names.iter().map(|name| library.open(name)));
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

    let (pictures, labels): (Vec<_>, Vec<_>) =
        tiles.into_iter().map(|(picture, name)| (Some(picture), vec![name])).unzip();
    let sheet = ContactSheet::new(&labels, [options.tile.into(); 2], options.columns.into())?.picture(&pictures);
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
