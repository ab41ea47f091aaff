//! Changes to the files of presets. None of them costs a graph its instances: see `Preset::last_seen`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::document::{Filing, Preset};
use crate::editor::backup::{keep_comments, keep_copy};
use crate::editor::session::Session;
use crate::editor::wording::name_of;
use crate::{Graph, Problem};

fn failure(file: &Path) -> impl Fn(std::io::Error) -> Problem {
    move |error| Problem::in_file(file.display(), error)
}

/// The file with its links resolved, unless something open stands in the way of changing it.
fn free(session: &Session, file: &Path) -> Result<PathBuf, Problem> {
    let real = file.canonicalize().map_err(failure(file))?;
    let open = session.document().graph();
    if open.draft_of(&real).is_some() {
        return Err(Problem::in_file(name_of(Some(file)), "save your changes to it first"));
    }
    if open.path() == Some(&real) {
        return Err(Problem::in_file(name_of(Some(file)), "it is the open graph; open another first"));
    }
    Ok(real)
}

/// `filing` has the new folder and tags.
pub fn refile(session: &mut Session, preset: &Preset, name: &str, mut filing: Filing) -> Result<(), Problem> {
    let Some(file) = &preset.file else { return Ok(()) };
    let (real, mut graph) = (free(session, file)?, Graph::load(file)?);
    filing.formerly = graph.filing.formerly.iter().chain([&preset.name]).filter(|old| *old != name).cloned().collect();
    graph.filing = filing;
    keep_comments(file, &graph)?;
    graph.save(file)?;
    let to = if name == preset.name { file.clone() } else { file.with_file_name(format!("{name}.ron")) };
    fs::rename(file, &to).map_err(failure(file))?;
    session.follow_preset(&real, &to, &graph.filing);
    Ok(())
}

pub fn delete(session: &mut Session, file: &Path) -> Result<(), Problem> {
    let real = free(session, file)?;
    let to = Preset::deleted_folder(file.parent().unwrap_or(file)).join(file.file_name().unwrap_or_default());
    fs::read(&to).ok().map(|earlier| keep_copy(&to, &earlier)).transpose()?;
    move_graph(file, &to, Graph::clone)?;
    session.forget_draft(&real);
    Ok(())
}

pub fn restore(session: &mut Session, file: &Path) -> Result<(), Problem> {
    let real = free(session, file)?;
    let to = file.parent().unwrap_or(file).with_file_name(file.file_name().unwrap_or_default());
    if to.exists() {
        return Err(Problem::in_file(to.display(), "another preset has this name now"));
    }
    move_graph(file, &to, |graph| graph.belonging_to(Some(&to)))?;
    session.forget_draft(&real);
    Ok(())
}

/// Its paths are rewritten to reach the same files. One that cannot be read moves as it is.
fn move_graph(from: &Path, to: &Path, moved: impl Fn(&Graph) -> Graph) -> Result<(), Problem> {
    fs::create_dir_all(to.parent().unwrap_or(to)).map_err(failure(to))?;
    let Ok(graph) = Graph::load(from) else { return fs::rename(from, to).map_err(failure(from)) };
    keep_comments(from, &graph)?;
    moved(&graph).save(to)?;
    fs::remove_file(from).map_err(failure(from))
}
