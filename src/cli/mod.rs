//! The command line.

mod allocator;
mod cache;
mod contact;
mod describe;
mod inspect;
mod interrupt;
mod job;
mod monitor;
mod reference;
mod run;
mod settings;
mod sheet;
mod stubs;
mod targets;
mod wedge;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub use allocator::Allocator;
use clap::{CommandFactory, Parser, Subcommand};
use senrin_core::did_you_mean;

use crate::lookup::{as_bare_name, by_name, graph_names};
use crate::target::Refusal;
use crate::{Document, Library, Problem};

/// Node-graph effects for technical artists.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = "Try: senrin run firework -o firework.png")]
struct Arguments {
    /// A graph file, or the name of a built-in graph, to open in the editor
    graph: Option<PathBuf>,
    #[command(flatten)]
    settings: settings::Settings,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Evaluate a graph and write its outputs
    Run(run::Options),
    /// Report every problem in graphs, without evaluating them
    Check {
        /// Graph files, or the names of built-in graphs
        #[arg(required = true, value_name = "GRAPH")]
        graphs: Vec<PathBuf>,
    },
    /// Show the inputs, outputs, defaults and help of a graph or a node
    Describe {
        /// A graph file, or the name of a built-in graph or a node
        #[arg(value_name = "GRAPH|NODE")]
        subject: PathBuf,
    },
    /// List the nodes, presets and examples
    Nodes {
        /// List the presets beside this graph too
        #[arg(conflicts_with = "markdown")]
        graph: Option<PathBuf>,
        /// Print the whole reference of what is built in, as Markdown
        #[arg(long)]
        markdown: bool,
        /// Print type stubs for the Python package, with your own presets too
        #[arg(long, conflicts_with = "markdown")]
        python: bool,
    },
    /// Gather a graph with its presets and files into a folder that runs anywhere
    Pack {
        /// A graph file, or the name of a built-in graph or a preset
        graph: PathBuf,
        /// A new or empty folder
        folder: PathBuf,
        #[command(flatten)]
        settings: settings::Settings,
    },
    /// Draw a contact sheet of presets
    Sheet(sheet::Options),
    /// Render a graph over ranges of its inputs, and make a labelled contact sheet
    Wedge(wedge::Options),
    /// Show, bake or clear the frames of simulations that are kept on disk
    Cache {
        #[command(subcommand)]
        action: cache::Action,
        #[command(flatten)]
        folder: cache::Folder,
    },
    /// Print a job for a render farm, which bakes the simulations once and then renders frames in parallel
    Job(job::Options),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Show what a mesh, particle or VDB file holds, in its own axes and units
    Inspect {
        /// A model, a particle file or a volume, in any format that Senrin reads
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

/// Why a command did not succeed.
enum Failure {
    /// With a graph or a file.
    Problem(String),
    /// Problems that have been printed already.
    Reported,
    Usage(String),
    Interrupted,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem.to_string())
    }
}

impl From<senrin_core::Error> for Failure {
    fn from(error: senrin_core::Error) -> Self {
        Self::Problem(error.to_string())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Clash(message) => Self::Usage(message),
            Refusal::Input(message) | Refusal::Unwritable(message) => Self::Problem(message),
        }
    }
}

pub fn main() -> ExitCode {
    command_line(Library::standard().with_usual_folders())
}

/// Is the `senrin` program, with the nodes and presets of `library`. It reads the process's arguments, and with no command
/// among them it opens the editor, if the feature `editor` is on. Call it once, from `main`.
pub fn command_line(library: Library) -> ExitCode {
    let Arguments { graph, settings, command } = Arguments::parse();
    allocator::set_up(command.is_none());
    senrin_core::memory::chosen_gigabytes().err().inspect(|cause| say("warning", cause));
    let done = match command {
        None => edit(graph.as_deref(), &settings, &library),
        Some(Command::Run(options)) => run::run(&options, library),
        Some(Command::Check { graphs }) => check(&graphs, &library),
        Some(Command::Describe { subject }) => describe::describe(&subject, library).and_then(|text| print(&text)),
        Some(Command::Nodes { markdown: true, .. }) => print(&reference::markdown(&library)),
        Some(Command::Nodes { graph, python, .. }) => list_nodes(graph.as_deref(), python, &library),
        Some(Command::Pack { graph, folder, settings }) => pack(&graph, &folder, &settings, library),
        Some(Command::Cache { action, folder }) => cache::run(&action, &folder, library),
        Some(Command::Job(options)) => job::job(&options, library).and_then(|text| print(&text)),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "senrin", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
        Some(Command::Sheet(options)) => sheet::sheet(&options, &library),
        Some(Command::Wedge(options)) => wedge::wedge(&options, &library),
        Some(Command::Inspect { file, json }) => inspect::inspect(&file, json).and_then(|text| print(&text)),
    };
    let (status, message) = match done {
        Ok(()) => (0, None),
        Err(Failure::Problem(message)) => (1, Some(message)),
        Err(Failure::Reported) => (1, None),
        Err(Failure::Usage(message)) => (2, Some(message)),
        Err(Failure::Interrupted) => (interrupt::EXIT_STATUS, Some("interrupted".to_owned())),
    };
    message.inspect(|message| say("error", message));
    ExitCode::from(status)
}

fn edit(name: Option<&Path>, settings: &settings::Settings, library: &Library) -> Result<(), Failure> {
    let graph = name.map(|name| library.open(name)).transpose().map_err(|problem| {
        let commands = Arguments::command();
        let word = name.and_then(as_bare_name).unwrap_or_default();
        match did_you_mean(word, commands.get_subcommands().map(clap::Command::get_name)) {
            hint if hint.ends_with('?') => Failure::Usage(format!("there is no command `{word}`{hint}")),
            _ => problem.into(),
        }
    })?;
    if !settings.set.is_empty() {
        let Some(graph) = &graph else { return Err(Failure::Usage("name the graph that --set is for".to_owned())) };
        settings.applied_to(graph.clone(), library.clone())?;
    }
    interrupt::end_the_program();
    #[cfg(feature = "editor")]
    return crate::editor::open(graph, &settings.set, library.clone()).map_err(Failure::Problem);
    #[cfg(not(feature = "editor"))]
    Err(Failure::Usage(format!(
        "this build has no editor; {}",
        if graph.is_some() { "use `senrin run`" } else { "see `senrin --help`" }
    )))
}

fn check(graphs: &[PathBuf], library: &Library) -> Result<(), Failure> {
    let mut result = Ok(());
    for name in graphs {
        let problems = match library.open(name) {
            Ok(graph) => {
                let document = Document::new(graph, library.clone());
                warn_of_early_starts(&document);
                [document.problems(), &document.snapshot().syntax_problems()].concat()
            }
            Err(problem) => vec![problem],
        };
        problems.iter().for_each(|problem| say("error", problem));
        if problems.is_empty() {
            print(&format!("{}: no problems\n", name.display()))?;
        } else {
            result = Err(Failure::Reported);
        }
    }
    result
}

fn warn_of_early_starts(document: &Document) {
    document.snapshot().all_early_starts().iter().for_each(|problem| say("warning", problem));
}

fn list_nodes(graph: Option<&Path>, as_stubs: bool, library: &Library) -> Result<(), Failure> {
    let graph = graph.map(|name| library.open(name)).transpose()?.unwrap_or_default();
    let shelf = graph.shelf(library);
    print(&if as_stubs { stubs::python(library, &shelf) } else { reference::list(library, &shelf) })
}

fn pack(name: &Path, folder: &Path, settings: &settings::Settings, library: Library) -> Result<(), Failure> {
    let document = settings.applied_to(library.open(name)?, library)?;
    interrupt::stop_the_work();
    let packed =
        document.pack_until(folder, &name.file_stem().unwrap_or_default().to_string_lossy(), &interrupt::has_come);
    let (file, warnings) =
        packed.map_err(|problem| if interrupt::has_come() { Failure::Interrupted } else { problem.into() })?;
    warnings.iter().for_each(|warning| say("warning", warning));
    document.problems().iter().for_each(|problem| say("warning", problem));
    print(&format!("{}\n", file.display()))
}

/// A reader that has gone, as `head` does, is no failure.
fn print(text: &str) -> Result<(), Failure> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::Problem(format!("cannot print: {error}"))),
        _ => Ok(()),
    }
}

fn say(label: &str, message: impl std::fmt::Display) {
    let _nowhere_to_report = writeln!(std::io::stderr(), "{label}: {message}");
}
