//! `senrin job`: a run, as commands for a farm. Whatever the user wrote is a parameter, and never part of a command's text.

mod openjd;
mod slurm;

use std::path::{Path, PathBuf};

use super::settings::Settings;
use super::{Failure, cache, run, targets, wedge};
use crate::document::without_dots;
use crate::target::{self, Refusal, is_sequence};
use crate::{Document, Evaluator, Library};

/// Open Job Description lists at most 1,024 values, and Slurm's arrays are usually capped at 1,001.
pub const MOST_TASKS: usize = 1000;
const USUAL_CHUNK: usize = 10;
/// How far past its own frame a picture reads: `denoise` takes the next, and motion blur goes on from that.
const NEARBY_FRAMES: i32 = 2;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Farm {
    /// An Open Job Description template
    Openjd,
    /// A shell script that submits to Slurm
    Slurm,
}

#[derive(clap::Args)]
#[group(id = "job")]
#[command(mut_arg("progress", |own| own.hide(true).conflicts_with("format")), mut_arg("cache", |own| own.help("A folder that every machine shares [default: senrin_cache]")))]
pub struct Options {
    #[command(flatten)]
    run: run::Options,
    /// The kind of farm
    #[arg(long)]
    format: Farm,
    /// The frames in each task [default: 10, or as many as keep to 1,000 tasks]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    chunk: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Text,
    InputFolder,
    OutputFolder,
    Cache,
}

struct Parameter {
    name: String,
    role: Role,
    /// A path is absolute.
    value: String,
    help: &'static str,
}

/// Of an argument.
#[derive(Clone)]
enum Piece {
    /// Ours, and safe in any syntax.
    Fixed(String),
    Parameter(String),
    /// The task's frames, or its variant.
    Task,
}

type Argument = Vec<Piece>;

#[derive(Default)]
struct Job {
    name: String,
    /// The first is the program.
    parameters: Vec<Parameter>,
    bake: Option<Vec<Argument>>,
    render: Vec<Argument>,
    /// It waits for every task of the render.
    sheet: Option<Vec<Argument>>,
    /// For each task, as `--frames` or `--only` takes it.
    chunks: Vec<String>,
    threads: Option<u16>,
}

fn fixed(text: impl Into<String>) -> Piece {
    Piece::Fixed(text.into())
}

impl Job {
    /// With the arguments that each of its steps has.
    fn begin(
        name: &Path,
        settings: &Settings,
        pace: &run::Pace,
        cache: &cache::Folder,
        format: Farm,
        document: &Document,
    ) -> Result<(Self, Vec<Argument>), Failure> {
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        let plain = stem.chars().take(60).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' });
        let mut job =
            Self { name: format!("senrin-{}", String::from_iter(plain)), threads: pace.threads, ..Self::default() };
        job.parameter(
            "Program",
            Role::Text,
            std::env::current_exe().unwrap_or_else(|_| "senrin".into()),
            "Senrin, on the farm's machines.",
        )?;
        let graph = match document.graph().path() {
            Some(file) => vec![
                job.parameter(
                    "GraphFolder",
                    Role::InputFolder,
                    file.with_file_name(""),
                    "The graph's folder, with its presets and files.",
                )?,
                fixed("/"),
                job.parameter("Graph", Role::Text, file.file_name().unwrap_or_default(), "The graph file.")?,
            ],
            None => vec![job.parameter("Graph", Role::Text, name, "A built-in graph.")?],
        };
        let cache = job.parameter(
            "Cache",
            Role::Cache,
            cache.cache.as_deref().unwrap_or("senrin_cache".as_ref()),
            "Every task must see this folder.",
        )?;
        let style = match format {
            Farm::Openjd => "openjd",
            Farm::Slurm => "lines",
        };
        let mut shared = vec![graph, vec![fixed("--cache="), cache], vec![fixed(format!("--progress={style}"))]];
        let pace = [
            pace.fps.map(|fps| format!("--fps={fps}")),
            // A Slurm task uses the cores that it is given, which the script's arguments may change.
            pace.threads.filter(|_| matches!(format, Farm::Openjd)).map(|threads| format!("--threads={threads}")),
        ];
        shared.extend(pace.into_iter().flatten().map(|option| vec![fixed(option)]));
        for ((port, value), number) in settings.set.iter().zip(1..) {
            shared.push(match document.sets_a_path(port, value) {
                true => job.assignment("--set=", &format!("Set{number}"), port, Role::InputFolder, value.as_ref())?,
                false => vec![
                    fixed("--set="),
                    job.parameter(format!("Set{number}"), Role::Text, format!("{port}={value}"), "NAME=VALUE.")?,
                ],
            });
        }
        Ok((job, shared))
    }

    fn text(&self, format: Farm) -> Result<String, Failure> {
        match format {
            Farm::Openjd => openjd::template(self),
            Farm::Slurm => slurm::script(self),
        }
    }

    fn parameter(
        &mut self,
        name: impl Into<String>,
        role: Role,
        value: impl AsRef<Path>,
        help: &'static str,
    ) -> Result<Piece, Failure> {
        let value = if role == Role::Text {
            Ok(value.as_ref().into())
        } else {
            std::path::absolute(Path::new(".").join(value))
        };
        let value: PathBuf =
            value.map_err(|error| Failure::Problem(format!("cannot find the current folder: {error}")))?;
        let value = if role == Role::Text { value } else { without_dots(&value) };
        let Some(value) = value.to_str().map(String::from) else {
            return Err(Failure::Problem(format!("{}: a job can hold only paths that are Unicode", value.display())));
        };
        Ok(Piece::Parameter(self.parameters.push_mut(Parameter { name: name.into(), role, value, help }).name.clone()))
    }

    /// `PREFIX=FOLDER/FILE`. A farm remaps the folder, and what has a frame number stays with the file.
    fn assignment(
        &mut self,
        option: &str,
        name: &str,
        prefix: &str,
        role: Role,
        file: &Path,
    ) -> Result<Argument, Failure> {
        let folder =
            file.ancestors().skip(1).find(|folder| !is_sequence(&folder.to_string_lossy())).unwrap_or(Path::new(""));
        Ok(vec![
            fixed(option),
            self.parameter(format!("{name}Name"), Role::Text, prefix, "The output, input or port.")?,
            fixed("="),
            self.parameter(format!("{name}Folder"), role, folder, "The folder of its file.")?,
            fixed("/"),
            self.parameter(
                format!("{name}File"),
                Role::Text,
                file.strip_prefix(folder).unwrap_or(file),
                "Its file, with #### for the frame.",
            )?,
        ])
    }
}

pub(super) fn job(Options { run, format, chunk }: &Options, library: Library) -> Result<String, Failure> {
    if run.outputs.is_empty() {
        return Err(Failure::Usage("name what the job writes, such as -o frames/shot.####.png".into()));
    }
    let mut document = run.settings.applied_to(library.open(&run.graph)?, library)?;
    let targets = targets::settle(&run.outputs, run.frames.as_ref(), run.size, &mut document)?;
    if let Some(problem) = document.problems().first() {
        return Err(problem.clone().into());
    }
    super::warn_of_early_starts(&document);
    match target::check(&targets, &document, run.skip_existing) {
        // The farm's machines may have other rights and mounts than this one.
        Err(Refusal::Unwritable(cause)) => super::say("warning", format_args!("on this machine, {cause}")),
        checked => checked?,
    }

    let (mut job, shared) = Job::begin(&run.graph, &run.settings, &run.pace, &run.cache, *format, &document)?;
    let (mut render, mut bake) = (vec![vec![fixed("run")]], vec![vec![fixed("cache")], vec![fixed("bake")]]);
    let mut outputs = Vec::new();
    for (request, number) in run.outputs.iter().zip(1..) {
        let (output, file) = targets::split(request, &document)?;
        let argument =
            job.assignment("--output=", &format!("Output{number}"), &output, Role::OutputFolder, file.as_ref())?;
        bake.push(vec![fixed("--for="), argument[1].clone()]);
        render.push(argument);
        outputs.push(output);
    }
    let flags = [
        run.size.map(|[width, height]| format!("--size={width}x{height}")),
        run.json.then(|| "--json".into()),
        run.skip_existing.then(|| "--skip-existing".into()),
    ];
    render.extend(flags.into_iter().flatten().map(|option| vec![fixed(option)]));

    let (first, last) = (*targets[0].frames.start(), *targets[0].frames.end());
    let count = targets[0].frames.clone().count();
    let is_divisible = targets.iter().all(|target| target.file.as_deref().is_some_and(is_sequence));
    let chunk = chunk.map_or(USUAL_CHUNK.max(count.div_ceil(MOST_TASKS)), |chunk| chunk as usize);
    let chunk = if is_divisible { chunk.min(count) } else { count };
    if count.div_ceil(chunk) > MOST_TASKS {
        return Err(Failure::Usage(format!(
            "a job has at most {MOST_TASKS} tasks; use --chunk {} or more",
            count.div_ceil(MOST_TASKS)
        )));
    }
    job.chunks =
        (first..=last).step_by(chunk).map(|start| format!("{start}-{}", last.min(start + chunk as i32 - 1))).collect();
    if is_divisible || run.frames.is_some() {
        render.push(vec![fixed("--frames="), Piece::Task]);
    }
    let plan = Evaluator::default().plan(&document);
    if !is_divisible {
        super::say("note", "only files with #### are split over tasks, so this job has one");
    } else if !plan.keepers(&Vec::from_iter(outputs.iter().map(String::as_str))).is_empty() {
        // A default picture frames its camera on the graph's whole range.
        let is_drawn = targets.iter().any(|target| target.added_node.is_some());
        let (start, end) = if is_drawn { document.graph().timeline().frames } else { (first, last) };
        let beyond = if plan.reads_nearby_frames() { NEARBY_FRAMES } else { 0 };
        bake.push(vec![fixed(format!("--frames={}-{}", start.min(first), end.max(last + beyond)))]);
        job.bake = Some([bake, shared.clone()].concat());
    }
    job.render = [render, shared].concat();
    job.text(*format)
}

/// A task for each variant, and then one for the sheet. `axes` are the user's text, and `flags` are ours.
pub(super) fn of_wedge(
    options: &wedge::Options,
    format: Farm,
    document: &Document,
    (output, sheet): (&str, &str),
    [axes, flags]: [Vec<String>; 2],
    variants: usize,
) -> Result<String, Failure> {
    if let Some(problem) = document.problems().first() {
        return Err(problem.clone().into());
    }
    let (mut job, shared) =
        Job::begin(&options.graph, &options.settings, &options.pace, &options.cache, format, document)?;
    let mut command =
        vec![vec![fixed("wedge")], job.assignment("--output=", "Sheet", output, Role::OutputFolder, sheet.as_ref())?];
    for (axis, number) in axes.iter().zip(1..) {
        command.push(vec![fixed("--vary="), job.parameter(format!("Vary{number}"), Role::Text, axis, "NAME=VALUES.")?]);
    }
    command.extend(flags.into_iter().map(|flag| vec![fixed(flag)]).chain(shared));
    job.chunks = (1..=variants).map(|number| number.to_string()).collect();
    job.render = [command.clone(), vec![vec![fixed("--only="), Piece::Task]]].concat();
    job.sheet = Some([command, vec![vec![fixed("--sheet-only")]]].concat());
    job.text(format)
}
