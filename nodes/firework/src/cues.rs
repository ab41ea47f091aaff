//! The node that fires a show from a cue sheet. The evaluator wires in a copy of each shell that the sheet names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use glam::{Quat, Vec3};
use senrin_core::random::Random;
use senrin_core::{
    Color, Constants, Context, Dispatch, Family, Fetch, Geometry, Input, NodeType, Output, PortRole, PortType, Result,
    Value, names,
};

use crate::cue_sheet::{Cue, PLACEMENT, SETTINGS, Sheet, number_in};
use crate::offspring::{self, with};
use crate::ports;
use crate::star::{AIM, AT_BURST, CUE_PREFIX};

const MOST_SHELLS: usize = 256;
const MOST_WARNINGS: usize = 20;
const REPORT: &str = "report";

pub fn node() -> NodeType {
    let help = "Fires a show from a cue sheet, where each cue names a shell and the time of its burst. The cues appear \
                on the timeline; drag a shell there to add one.";
    let shells = "Shells of your own, such as a `pattern` with a logo. A cue names one by the name of its node.";
    let amount = |name, default, help| Input::float(name, default, help).range(0.0, 1e6).slider(0.0, 3.0).field();
    with_sheets(NodeType::new("cues", Family::Firework, help, compute))
        .dispatch(Dispatch { names: shells_named, stand_in })
        .input(Input::geometry("shells", shells).many().fetch(Fetch::OnRequest))
        .input(ports::flaws(0.5))
        .input(amount("brightness", 1.0, "Multiplies the light of every shell."))
        .input(amount("flash", 1.0, "The brightness of the flash as each shell breaks."))
        .input(amount("smoke", 1.0, "How much smoke the shells leave."))
        .input(ports::wind())
        .input(ports::shutter())
        .input(Input::seed())
        .output(Output::new("trails", PortType::Geometry, "What this frame shows.").role(PortRole::Trails))
        .output(Output::new("smoke", PortType::Geometry, "The smoke that the shells have left, for a scene's `smoke`."))
        .output(shots_output())
}

fn with_sheets(node: NodeType) -> NodeType {
    let sheet = "Lines of CSV. The first names the columns: `time`, `shell`, and any of `x`, `y`, `angle`, `color`, \
                 `number`, `height`, `radius`, `life` and `brightness`.";
    node.input(Input::text("sheet", "", sheet).role(PortRole::CueSheet)).input(Input::file(
        "file",
        CUE_EXTENSIONS,
        "A CSV file of more cues, which is read again when it changes.",
    ))
}

pub const CUE_EXTENSIONS: &[&str] = &["csv", "tsv", "txt"];

fn shots_output() -> Output {
    Output::new(
        "shots",
        PortType::Geometry,
        "A point for each cue, with its time in `t`. Other columns become attributes that start with \
         `cue_`, such as `cue_height`.",
    )
}

/// With no evaluator, there are no shells.
fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let shots = shots(&Vec::from_iter(&Cues::on_ports(ctx)?.all));
    Ok(vec![Geometry::default().into(), Geometry::default().into(), shots.into()])
}

fn shells_named(constant: Constants<'_>) -> Vec<String> {
    let sheet: Arc<str> = constant("sheet").and_then(|value| value.get().ok()).unwrap_or_default();
    let file: Option<Arc<Path>> = constant("file").and_then(|value| value.get().ok());
    let cues = Cues::read(&sheet, file.as_deref().unwrap_or(Path::new("")));
    BTreeSet::from_iter(cues.all.into_iter().map(|entry| entry.cue.shell)).into_iter().take(MOST_SHELLS).collect()
}

fn stand_in(shells: usize) -> NodeType {
    let node = with_sheets(NodeType::new("cues", Family::Firework, "", sort)).input(Input::text(REPORT, "", ""));
    (0..shells)
        .fold(node.output(shots_output()), |node, i| node.output(Output::new(&i.to_string(), PortType::Geometry, "")))
}

/// All the shots, and then each shell's.
fn sort(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (report, cues): (Arc<str>, _) = (ctx.get(REPORT)?, Cues::on_ports(ctx)?);
    let mut by_shell = BTreeMap::<&str, Vec<&Entry>>::new();
    cues.all.iter().for_each(|entry| by_shell.entry(&entry.cue.shell).or_default().push(entry));
    let (mut outputs, mut troubles) = (vec![shots(&Vec::from_iter(&cues.all)).into()], Vec::new());
    for (shell, cause) in report.lines().filter_map(|line| line.split_once('\t')) {
        let own = by_shell.remove(shell).unwrap_or_default();
        outputs.push(shots(&own).into());
        troubles.extend((!cause.is_empty()).then(|| left_out(&own, cause)));
    }
    let unplanned = format!("a sheet may name {MOST_SHELLS} shells, and cannot come on a wire");
    troubles.extend(by_shell.values().map(|own| left_out(own, &unplanned)));
    warn(ctx, troubles);
    Ok(outputs)
}

fn left_out(entries: &[&Entry], cause: &str) -> String {
    let first = entries.iter().min_by_key(|entry| entry.line);
    let place = first.map(|entry| format!("{}: row {}", entry.source, entry.line)).unwrap_or_default();
    match entries.len() {
        0 | 1 => format!("{place}: {cause}"),
        count => format!("{place}, and {} more: {cause}", count - 1),
    }
}

fn warn(ctx: &Context<'_>, troubles: Vec<String>) {
    troubles.iter().take(MOST_WARNINGS).for_each(|trouble| ctx.warn(format!("not fired: {trouble}")));
    if troubles.len() > MOST_WARNINGS {
        ctx.warn(format!("and {} more are not fired", troubles.len() - MOST_WARNINGS));
    }
}

struct Entry {
    cue: Cue,
    /// The other columns that hold a number.
    extras: Vec<(String, f32)>,
    source: Arc<str>,
    line: usize,
}

#[derive(Default)]
struct Cues {
    /// In an order that the rows' own does not change.
    all: Vec<Entry>,
    troubles: Vec<String>,
}

impl Cues {
    fn on_ports(ctx: &Context<'_>) -> Result<Self> {
        let mut cues = Self::read(&ctx.get::<Arc<str>>("sheet")?, &ctx.get::<Arc<Path>>("file")?);
        warn(ctx, std::mem::take(&mut cues.troubles));
        Ok(cues)
    }

    fn read(sheet: &str, file: &Path) -> Self {
        let mut cues = Self::default();
        cues.add("the sheet", Sheet::parse(sheet).map_err(|error| error.within("the sheet")));
        if !file.as_os_str().is_empty() {
            cues.add(&file.display().to_string(), Sheet::read(file));
        }
        cues.all.sort_by_cached_key(|entry| (id_of(&entry.cue), format!("{:?}", entry.cue)));
        cues.all.sort_by(|a, b| a.cue.time.total_cmp(&b.cue.time));
        cues
    }

    fn add(&mut self, source: &str, sheet: Result<Sheet>) {
        let Ok(sheet) = sheet.map_err(|error| self.troubles.push(error.to_string())) else { return };
        let is_known = |column: &str| PLACEMENT.contains(&column) || SETTINGS.iter().any(|own| own.0 == column);
        let others =
            Vec::from_iter(sheet.columns.iter().filter(|column| !column.is_empty() && !is_known(column)).take(32));
        let source = Arc::<str>::from(source);
        for row in &sheet.rows {
            let extra = |column: &&String| {
                let number = number_in(sheet.cell(row, column)).filter(|own| own.abs() < 1e30)?;
                Some((column.to_string(), number as f32))
            };
            let extras = others.iter().filter_map(extra).collect();
            match sheet.cue(row) {
                Ok(cue) => self.all.push(Entry { cue, extras, source: source.clone(), line: row.line }),
                Err(error) => self.troubles.push(error.within(&source).to_string()),
            }
        }
    }
}

/// By its shell, time and place, so that a cue looks the same whatever others there are.
fn id_of(cue: &Cue) -> i32 {
    let parts = [cue.time as f32, cue.place.x, cue.place.y, cue.angle];
    let mut random =
        parts.iter().fold(Random::new(&cue.shell, 0), |random, part| random.of((part + 0.0).to_bits().into()));
    offspring::new_id(&mut random)
}

fn shots(entries: &[&Entry]) -> Geometry {
    let cue = |i: usize| &entries[i].cue;
    let mut shots = Geometry::from_points(Vec::from_iter(entries.iter().map(|entry| entry.cue.place)));
    shots = with(with(shots, names::TIME, |i| cue(i).time as f32), names::ID, |i| id_of(cue(i)));
    shots = with(with(shots, AIM, |i| Quat::from_rotation_y(cue(i).angle.to_radians()) * Vec3::Z), AT_BURST, |_| true);
    shots = with(shots, &format!("{CUE_PREFIX}color"), |i| cue(i).color.unwrap_or(Color(Vec3::ZERO)));
    for (index, (column, _)) in SETTINGS.into_iter().enumerate() {
        shots = with(shots, &format!("{CUE_PREFIX}{column}"), |i| cue(i).settings[index]);
    }
    for column in BTreeSet::from_iter(entries.iter().flat_map(|entry| &entry.extras).map(|extra| &extra.0)) {
        let value = |i: usize| entries[i].extras.iter().find(|extra| extra.0 == *column).map_or(0.0, |extra| extra.1);
        shots = with(shots, &format!("{CUE_PREFIX}{column}"), value);
    }
    shots
}
