//! `--set`.

use super::Failure;
use crate::{Document, Graph, Library};

#[derive(clap::Args)]
pub struct Settings {
    /// Set a graph input or NODE.PORT: 3, 7mm, 2*pi, true, even, 0,0,-9.81, #ff8800 or a path. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse)]
    pub(super) set: Vec<(String, String)>,
}

fn parse(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as stars=500")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

impl Settings {
    pub(super) fn applied_to(&self, graph: Graph, library: Library) -> Result<Document, Failure> {
        let mut document = Document::new(graph, library);
        for (name, value) in &self.set {
            document
                .set(name, value)
                .map_err(|problem| Failure::Problem(format!("--set {name}={value}: {problem}")))?;
        }
        Ok(document)
    }
}
