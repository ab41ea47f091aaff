//! RON text to a [`Graph`].

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ron::value::RawValue;
use senrin_core::{Input, PortType, Result, bail, did_you_mean};
use serde::Deserialize;

use super::drafts::Draft;
use super::graph::{Filing, Origin, check_name};
use super::migrate::{PresetMigration, Vintage};
use super::paths::resolve_links;
use super::read_value::{Entries, binding, bindings, literal, options, parse};
use super::{
    Annotation, Binding, FORMAT, Graph, GraphInput, GraphOutput, Literal, MOST_GROUP_DEPTH, Node, NodeKind, Place,
    Problem, Timeline, Zone, ZoneKind,
};

const MOST_BYTES: u64 = 32 << 20;

impl Graph {
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Problem> {
        let path = path.as_ref();
        let unreadable = |cause: &dyn fmt::Display| Problem::in_file(path.display(), format!("cannot read: {cause}"));
        let about = path.metadata().map_err(|error| unreadable(&error))?;
        if !about.is_file() {
            return Err(unreadable(&"it is not a file"));
        }
        if about.len() > MOST_BYTES {
            return Err(unreadable(&format_args!("a graph may be at most {} MB", MOST_BYTES >> 20)));
        }
        let bytes = std::fs::read(path).map_err(|error| unreadable(&error))?;
        let real_path = path.canonicalize().map_err(|error| unreadable(&error))?;
        read(&encoding_rs::UTF_8.decode(&bytes).0, &path.display().to_string(), Some(real_path))
    }

    /// Relative paths in the text start from the current folder.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        read(text, "", None)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Graph")]
struct VersionOnly {
    format: u32,
}

#[derive(Deserialize)]
#[serde(rename = "Graph", deny_unknown_fields)]
struct GraphText<'a> {
    /// A group has none.
    format: Option<u32>,
    #[serde(default)]
    note: String,
    #[serde(default)]
    variation: bool,
    #[serde(default)]
    folder: String,
    #[serde(default)]
    tags: Vec<String>,
    #[serde(default)]
    formerly: Vec<String>,
    zone: Option<String>,
    viewed_iteration: Option<u32>,
    fps: Option<f64>,
    frames: Option<(i32, i32)>,
    frame: Option<i32>,
    #[serde(default, borrow)]
    migrations: Vec<MigrationText<'a>>,
    #[serde(default, borrow)]
    inputs: Entries<'a, InputText<'a>>,
    #[serde(default, borrow)]
    outputs: Entries<'a, OutputText<'a>>,
    #[serde(default, borrow)]
    nodes: Entries<'a, NodeText<'a>>,
    #[serde(default, borrow)]
    layout: Entries<'a, (f32, f32)>,
    #[serde(default)]
    annotations: Vec<AnnotationText>,
    #[serde(default, borrow)]
    changed_presets: Entries<'a, &'a RawValue>,
}

impl GraphText<'_> {
    /// Fails if it lies in a group, which `prefix` is the way to, and has what only a whole file can.
    fn check_as_group(&self, prefix: &str) -> Result<()> {
        if prefix.is_empty() {
            return Ok(());
        }
        if prefix.matches('/').count() > MOST_GROUP_DEPTH {
            bail!("groups are nested more than {MOST_GROUP_DEPTH} deep");
        }
        let group = prefix.trim_end_matches('/');
        let has_timeline = self.fps.is_some() || self.frames.is_some() || self.frame.is_some();
        if has_timeline || self.format.is_some() || self.variation || !self.migrations.is_empty() {
            bail!("group `{group}` cannot have `format`, `variation`, `migrations` or a timeline");
        }
        let is_filed = !(self.folder.is_empty() && self.tags.is_empty() && self.formerly.is_empty());
        if is_filed || !self.changed_presets.0.is_empty() {
            bail!("group `{group}` cannot have `folder`, `tags`, `formerly` or `changed_presets`");
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(rename = "Migration", deny_unknown_fields)]
struct MigrationText<'a> {
    version: u32,
    format: Option<u32>,
    #[serde(default, borrow)]
    old_values: Entries<'a, &'a RawValue>,
    #[serde(default, borrow)]
    renamed_inputs: Entries<'a, String>,
    #[serde(default, borrow)]
    renamed_outputs: Entries<'a, String>,
}

#[derive(Deserialize)]
#[serde(rename = "Annotation", deny_unknown_fields)]
struct AnnotationText {
    note: Option<String>,
    frame: Option<String>,
    at: [f32; 2],
    size: [f32; 2],
}

#[derive(Deserialize)]
#[serde(rename = "Input", deny_unknown_fields)]
struct InputText<'a> {
    #[serde(rename = "type")]
    type_name: String,
    #[serde(borrow)]
    default: Option<&'a RawValue>,
    #[serde(default)]
    unit: String,
    min: Option<f64>,
    max: Option<f64>,
    slider: Option<(f64, f64)>,
    #[serde(default)]
    options: Vec<String>,
    #[serde(default)]
    section: String,
    #[serde(default)]
    help: String,
}

#[derive(Deserialize)]
#[serde(rename = "Output", deny_unknown_fields)]
struct OutputText<'a> {
    #[serde(borrow)]
    from: &'a RawValue,
    #[serde(default)]
    help: String,
}

#[derive(Deserialize)]
#[serde(rename = "Node", deny_unknown_fields)]
struct NodeText<'a> {
    kind: Option<String>,
    preset: Option<String>,
    graph: Option<PathBuf>,
    #[serde(borrow)]
    group: Option<Box<GraphText<'a>>>,
    version: Option<u32>,
    #[serde(default)]
    note: String,
    #[serde(default)]
    bypassed: bool,
    #[serde(default, borrow)]
    ports: Entries<'a, &'a RawValue>,
}

pub(super) fn read(text: &str, label: &str, path: Option<PathBuf>) -> Result<Graph, Problem> {
    let text = text.replace("\r\n", "\n");
    if text.trim().is_empty() {
        return Err(Problem::in_file(label, "the file is empty"));
    }
    let parsed = options().from_str::<GraphText<'_>>(&text);
    // A newer format may have fields that this one refuses, and its version is the real cause.
    let format = match &parsed {
        Ok(graph) => graph.format.ok_or_else(|| {
            Problem::in_file(label, format!("it has no `format`; start it with `(format: {FORMAT},`"))
        })?,
        Err(_) => options().from_str::<VersionOnly>(&text).map_or(FORMAT, |header| header.format),
    };
    if !(1..=FORMAT).contains(&format) {
        let advice = if format > FORMAT { "; it was saved by a newer Senrin" } else { "" };
        return Err(Problem::in_file(
            label,
            format!("the file has format {format}, and this Senrin reads formats 1 to {FORMAT}{advice}"),
        ));
    }
    let mut parsed = parsed.map_err(|error| syntax_problem(&text, label, &error))?;
    let drafts = std::mem::take(&mut parsed.changed_presets);
    let line_starts = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut reader = Reader { text: &text, label, format, line_starts, lines: HashMap::new() };
    let mut graph = reader.graph(parsed, "")?;
    graph.origin = Arc::new(Origin { label: label.to_owned(), path, lines: reader.lines.into(), ..Origin::default() });
    for (key, text) in drafts.0 {
        let file: PathBuf = parse(key).map_err(|error| Problem::in_file(label, error.within("`changed_presets`")))?;
        let path = resolve_links(&graph.folder().join(&file));
        let draft = read(text.get_ron(), &path.display().to_string(), Some(path))?;
        graph.drafts.push(Draft { file, graph: Arc::new(draft) });
    }
    Ok(graph)
}

fn syntax_problem(text: &str, label: &str, error: &ron::error::SpannedError) -> Problem {
    let end = error.span.end;
    let at_end = end.line >= text.trim_end().lines().count() && !text.trim_end().ends_with("\n)");
    let is_cut_off = at_end && options().from_str::<&RawValue>(text).is_err();
    // Text pasted from a web page or a word processor has these, and they look right.
    let line = text.lines().nth(end.line.saturating_sub(1)).unwrap_or_default();
    let lookalike = line.chars().nth(end.col.saturating_sub(1)).filter(|c| "\u{a0}“”".contains(*c));
    let cause = match &error.code {
        ron::Error::NoSuchStructField { expected, found, .. } if !is_cut_off => {
            format!("unknown field `{found}`{}", did_you_mean(found, *expected))
        }
        ron::Error::ExceededRecursionLimit => "brackets are nested too deeply".to_owned(),
        ron::Error::ExpectedNamedStructLike("Graph")
        | ron::Error::ExpectedDifferentStructName { expected: "Graph", .. }
            if !text.contains("format:") =>
        {
            format!("this is not a Senrin graph, which starts with `(format: {FORMAT},`")
        }
        ron::Error::Eof | ron::Error::ExpectedStringEnd => "the file is cut off, or a quote is not closed".to_owned(),
        _ if lookalike == Some('\u{a0}') => format!("column {}: a no-break space; type a plain one", end.col),
        _ if lookalike.is_some() => format!("column {}: a curly quote; type a straight one", end.col),
        code if is_cut_off => format!("the file seems to be cut off (column {}: {code})", end.col),
        code => format!("column {}: {code}", end.col),
    };
    Problem { line: Some(end.line as u32), ..Problem::in_file(label, cause) }
}

struct Reader<'a> {
    text: &'a str,
    label: &'a str,
    format: u32,
    line_starts: Vec<usize>,
    lines: HashMap<Place, u32>,
}

impl Reader<'_> {
    /// `prefix` is the way to a group, such as `outer/inner/`.
    fn graph(&mut self, text: GraphText<'_>, prefix: &str) -> Result<Graph, Problem> {
        text.check_as_group(prefix).map_err(|error| Problem::in_file(self.label, error))?;
        let filing = Filing { folder: text.folder, tags: text.tags, formerly: text.formerly };
        let usual = Timeline::default();
        let frames = text.frames.unwrap_or(usual.frames);
        let timeline = Timeline { fps: text.fps.unwrap_or(usual.fps), frames, frame: text.frame.unwrap_or(frames.0) };
        timeline.check().map_err(|error| Problem::in_file(self.label, error))?;
        let annotations = text.annotations.into_iter().map(annotation).collect::<Result<_>>();
        let annotations = annotations.map_err(|error| Problem::in_file(self.label, error))?;
        let (format, note, is_variation) = (self.format, text.note, text.variation);
        let mut graph = Graph { format, filing, note, is_variation, timeline, annotations, ..Graph::default() };
        for (key, input) in text.inputs.0 {
            let (name, input) = self.entry(key, prefix, Place::Input, |_| graph_input(input))?;
            graph.inputs.insert(name, input);
        }
        let kind = text.zone.as_deref().map(ZoneKind::named).transpose();
        let kind = kind.map_err(|error| Problem::in_file(self.label, error))?;
        graph.set_zone(kind.map(|kind| Zone { kind, viewed: text.viewed_iteration }));
        for written in text.migrations {
            let place = format!("the migration to version {}", written.version);
            let read = migration(written, &graph).map_err(|error| Problem::in_file(self.label, error.within(place)))?;
            graph.migrations.push(read);
        }
        for (key, output) in text.outputs.0 {
            let (name, from) = self.entry(key, prefix, Place::Output, |_| binding(output.from))?;
            graph.outputs.insert(name, GraphOutput { from, help: output.help });
        }
        let positions = text.layout.0.into_iter().filter_map(|(key, (x, y))| Some((parse(key).ok()?, [x, y])));
        let positions: HashMap<String, [f32; 2]> = positions.filter(|(_, [x, y])| (x + y).is_finite()).collect();
        let mut nodes = Vec::new();
        for (key, text) in text.nodes.0 {
            let node = self.node(key, text, prefix)?;
            nodes.push(Node { position: positions.get(&node.name).copied(), ..node });
        }
        graph.insert(nodes);
        Ok(graph)
    }

    fn node(&mut self, key: &RawValue, mut text: NodeText<'_>, prefix: &str) -> Result<Node, Problem> {
        let (ports, group, format) = (std::mem::take(&mut text.ports), text.group.take(), self.format);
        let (name, mut node) =
            self.entry(key, prefix, Place::Node, |name| node(name, text, group.is_some(), format))?;
        if let Some(group) = group {
            node.kind = NodeKind::Group(Arc::new(self.graph(*group, &format!("{prefix}{name}/"))?));
        }
        for (key, raw) in ports.0 {
            let (port, all) = self.entry(key, prefix, |port| Place::port(&name, &port), |_| bindings(raw))?;
            let line = self.lines[&Place::port(&name, &port).within(prefix)];
            for (binding, number) in all.into_iter().zip(1..) {
                let port = Input::name_of_wire(&port, number);
                let place = Place::port(&name, &port).within(prefix);
                self.lines.insert(place.clone(), line);
                if node.ports.insert(port, binding).is_some() {
                    let cause = "the name is already used".to_owned();
                    return Err(Problem { file: self.label.to_owned(), line: Some(line), place, cause });
                }
            }
        }
        Ok(node)
    }

    /// Reads one entry of a map, remembers its line, and puts that line on any error.
    fn entry<T>(
        &mut self,
        key: &RawValue,
        prefix: &str,
        place: impl FnOnce(String) -> Place,
        value: impl FnOnce(&str) -> Result<T>,
    ) -> Result<(String, T), Problem> {
        let offset = key.trim().get_ron().as_ptr().addr() - self.text.as_ptr().addr();
        let line = self.line_starts.partition_point(|&start| start < offset) as u32 + 1;
        let problem = |place, cause| Problem { file: self.label.to_owned(), line: Some(line), place, cause };
        let unquoted = || format!("the name {} needs quotes around it", key.trim().get_ron());
        let name: String = parse(key).map_err(|_| problem(Place::Graph, unquoted()))?;
        let place = place(name.clone()).within(prefix);
        if let Some(first) = self.lines.insert(place.clone(), line) {
            return Err(problem(place, format!("the name is already used on line {first}")));
        }
        let value = check_name(&name).and_then(|()| value(&name));
        Ok((name, value.map_err(|error| problem(place, error.to_string()))?))
    }
}

fn graph_input(text: InputText<'_>) -> Result<GraphInput> {
    let InputText { type_name, default, unit, min, max, slider, options, section, help } = text;
    let Some(&(_, port_type)) = PortType::NAMED.iter().find(|named| named.0 == type_name) else {
        bail!("unknown type `{type_name}`{}", did_you_mean(&type_name, PortType::NAMED.iter().map(|named| named.0)));
    };
    let (default, keys) = match default.map(binding).transpose()? {
        None => (None, Vec::new()),
        Some(Binding::Value(value)) => (Some(value), Vec::new()),
        Some(Binding::Keys(keys)) if !keys.is_empty() => (None, keys),
        Some(other) => bail!("`{other}` cannot be used here, only a plain value or some keys"),
    };
    Ok(GraphInput { port_type, default, unit, min, max, slider, options, help, keys, section })
}

/// `preset` has its inputs and its earlier migrations.
fn migration(text: MigrationText<'_>, preset: &Graph) -> Result<PresetMigration> {
    const MOST_MIGRATIONS: usize = 1000;
    if preset.format < 2 {
        bail!("`migrations` needs `format: 2`");
    }
    if text.version <= preset.version() {
        bail!("the versions must rise, from 2 on");
    }
    if text.format.is_some_and(|format| format < 2) {
        bail!("its `format` must be 2 or more, since every node of a format 1 file is of version 1");
    }
    if preset.migrations.len() == MOST_MIGRATIONS {
        bail!("a preset has at most {MOST_MIGRATIONS} migrations");
    }
    let old_value = |(key, raw)| {
        let (name, value): (String, _) = (parse(key)?, literal(raw)?);
        if !preset.inputs.contains_key(&name) {
            bail!("there is no input `{name}`{}", did_you_mean(&name, preset.inputs.keys()));
        }
        if preset.inputs[&name].port_type == PortType::File && value != Literal::File(PathBuf::new()) {
            bail!("the old value of `{name}` cannot name a file, since graphs in other folders would not find it");
        }
        Ok((name, value))
    };
    let old_values = text.old_values.0.into_iter().map(old_value).collect::<Result<_>>()?;
    let renamed = |written: Entries<'_, String>| {
        written
            .0
            .into_iter()
            .map(|(from, to)| check_name(&to).and(parse(from)).map(|from| (from, to)))
            .collect::<Result<_>>()
    };
    let (renamed_inputs, renamed_outputs) = (renamed(text.renamed_inputs)?, renamed(text.renamed_outputs)?);
    Ok(PresetMigration { version: text.version, format: text.format, old_values, renamed_inputs, renamed_outputs })
}

/// A group is left empty.
fn node(name: &str, text: NodeText<'_>, is_group: bool, format: u32) -> Result<Node> {
    let kind = match (text.kind, text.preset, text.graph, is_group) {
        (Some(kind), None, None, false) => NodeKind::Node(kind),
        (None, Some(preset), None, false) => NodeKind::Preset(preset),
        (None, None, Some(path), false) => NodeKind::Graph(path),
        (None, None, None, true) => NodeKind::Group(Arc::default()),
        _ => bail!("a node needs exactly one of `kind`, `preset`, `graph` and `group`"),
    };
    let (version, vintage) =
        text.version.map_or((1, Vintage::Unstated { format }), |version| (version, Vintage::Stated));
    Ok(Node { version, vintage, note: text.note, bypassed: text.bypassed, ..Node::new(name, kind) })
}

fn annotation(written: AnnotationText) -> Result<Annotation> {
    let (is_frame, text) = match (written.note, written.frame) {
        (Some(text), None) => (false, text),
        (None, Some(text)) => (true, text),
        _ => bail!("an annotation needs exactly one of `note` and `frame`"),
    };
    let annotation = Annotation { is_frame, text, position: written.at, size: written.size };
    annotation.check().map(|()| annotation)
}
