//! RON text to a [`Graph`].

use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ron::value::RawValue;
use senrin_core::{Error, PortType, Result, bail, did_you_mean};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::graph::{Origin, check_name};
use super::{
    Annotation, Binding, FORMAT, Graph, GraphInput, GraphOutput, Key, Literal, MOST_GROUP_DEPTH, Node, NodeKind, Place,
    Problem, Timeline,
};

const MOST_BYTES: u64 = 32 << 20;
const MOST_NESTING: usize = 32 + 8 * MOST_GROUP_DEPTH;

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
    fps: Option<f64>,
    frames: Option<(i32, i32)>,
    frame: Option<i32>,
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

#[derive(Deserialize)]
enum Tagged<'a> {
    Wire(String),
    Input(String),
    File(PathBuf),
    Keys(#[serde(borrow)] &'a RawValue),
}

/// A map in the order written. Its keys are slices of the text, which gives their lines, and a
/// repeated key is kept so that it can be reported.
struct Entries<'a, V>(Vec<(&'a RawValue, V)>);

impl<V> Default for Entries<'_, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de: 'a, 'a, V: Deserialize<'de>> Deserialize<'de> for Entries<'a, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder<'a, V>(PhantomData<Entries<'a, V>>);
        impl<'de: 'a, 'a, V: Deserialize<'de>> Visitor<'de> for InOrder<'a, V> {
            type Value = Entries<'a, V>;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a map")
            }
            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
            }
        }
        deserializer.deserialize_map(InOrder(PhantomData))
    }
}

/// The items between round or square brackets.
struct Items<'a>(Vec<&'a RawValue>);

impl<'de> Deserialize<'de> for Items<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Items<'de>;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("values in brackets")
            }
            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Items)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MOST_NESTING)
}

fn parse<'a, T: Deserialize<'a>>(raw: &'a RawValue) -> Result<T> {
    options().from_str(raw.get_ron()).map_err(|error| Error::new(error.code.to_string()))
}

pub(super) fn read(text: &str, label: &str, path: Option<PathBuf>) -> Result<Graph, Problem> {
    let text = text.replace("\r\n", "\n");
    if text.trim().is_empty() {
        return Err(Problem::in_file(label, "the file is empty"));
    }
    let parsed = options().from_str::<GraphText<'_>>(&text);
    // A newer format may have fields that this one refuses, and its version is the real cause.
    let format = match &parsed {
        Ok(graph) => {
            graph.format.ok_or_else(|| Problem::in_file(label, "it has no `format`; start it with `(format: 1,`"))?
        }
        Err(_) => options().from_str::<VersionOnly>(&text).map_or(FORMAT, |header| header.format),
    };
    if format != FORMAT {
        let advice = if format > FORMAT { "; it was saved by a newer Senrin" } else { "" };
        return Err(Problem::in_file(
            label,
            format!("the file has format {format}, and this Senrin reads format {FORMAT}{advice}"),
        ));
    }
    let parsed = parsed.map_err(|error| syntax_problem(&text, label, &error))?;
    let line_starts = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut reader = Reader { text: &text, label, line_starts, lines: HashMap::new() };
    let mut graph = reader.graph(parsed, "")?;
    graph.origin =
        Arc::new(Origin { label: label.to_owned(), path, lines: reader.lines.into(), prefix: String::new() });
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
            "this is not a Senrin graph, which starts with `(format: 1,`".to_owned()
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
    line_starts: Vec<usize>,
    lines: HashMap<Place, u32>,
}

impl Reader<'_> {
    /// `prefix` is the way to a group, such as `outer/inner/`.
    fn graph(&mut self, text: GraphText<'_>, prefix: &str) -> Result<Graph, Problem> {
        if prefix.matches('/').count() > MOST_GROUP_DEPTH {
            return Err(Problem::in_file(self.label, format!("groups are nested more than {MOST_GROUP_DEPTH} deep")));
        }
        let usual = Timeline::default();
        let frames = text.frames.unwrap_or(usual.frames);
        let timeline = Timeline { fps: text.fps.unwrap_or(usual.fps), frames, frame: text.frame.unwrap_or(frames.0) };
        timeline.check().map_err(|error| Problem::in_file(self.label, error))?;
        let annotations = text.annotations.into_iter().map(annotation).collect::<Result<_>>();
        let annotations = annotations.map_err(|error| Problem::in_file(self.label, error))?;
        let mut graph =
            Graph { note: text.note, is_variation: text.variation, timeline, annotations, ..Graph::default() };
        for (key, input) in text.inputs.0 {
            let (name, input) = self.entry(key, prefix, Place::Input, |_| graph_input(input))?;
            graph.inputs.insert(name, input);
        }
        for (key, output) in text.outputs.0 {
            let (name, from) = self.entry(key, prefix, Place::Output, |_| binding(output.from))?;
            graph.outputs.insert(name, GraphOutput { from, help: output.help });
        }
        let positions = text.layout.0.into_iter().filter_map(|(key, (x, y))| Some((parse(key).ok()?, [x, y])));
        let positions: HashMap<String, [f32; 2]> = positions.filter(|(_, [x, y])| (x + y).is_finite()).collect();
        let mut nodes = Vec::new();
        for (key, mut text) in text.nodes.0 {
            let (ports, group) = (std::mem::take(&mut text.ports), text.group.take());
            let (name, mut node) = self.entry(key, prefix, Place::Node, |name| node(name, text, group.is_some()))?;
            if let Some(group) = group {
                node.kind = NodeKind::Group(Arc::new(self.graph(*group, &format!("{prefix}{name}/"))?));
            }
            node.position = positions.get(&name).copied();
            for (key, raw) in ports.0 {
                let (port, binding) = self.entry(key, prefix, |port| Place::port(&name, &port), |_| binding(raw))?;
                node.ports.insert(port, binding);
            }
            nodes.push(node);
        }
        graph.insert(nodes);
        Ok(graph)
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
    let InputText { type_name, default, unit, min, max, slider, options, help } = text;
    let Some(&(_, port_type)) = PortType::NAMED.iter().find(|named| named.0 == type_name) else {
        bail!("unknown type `{type_name}`{}", did_you_mean(&type_name, PortType::NAMED.iter().map(|named| named.0)));
    };
    Ok(GraphInput { port_type, default: default.map(literal).transpose()?, unit, min, max, slider, options, help })
}

/// A group is left empty.
fn node(name: &str, text: NodeText<'_>, is_group: bool) -> Result<Node> {
    let kind = match (text.kind, text.preset, text.graph, is_group) {
        (Some(kind), None, None, false) => NodeKind::Node(kind),
        (None, Some(preset), None, false) => NodeKind::Preset(preset),
        (None, None, Some(path), false) => NodeKind::Graph(path),
        (None, None, None, true) => NodeKind::Group(Arc::default()),
        _ => bail!("a node needs exactly one of `kind`, `preset`, `graph` and `group`"),
    };
    Ok(Node { version: text.version.unwrap_or(1), note: text.note, bypassed: text.bypassed, ..Node::new(name, kind) })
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

fn first_word(raw: &RawValue) -> &str {
    raw.trim().get_ron().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("")
}

fn binding(raw: &RawValue) -> Result<Binding> {
    if !matches!(first_word(raw), "Wire" | "Input" | "Keys") {
        return literal(raw).map(Binding::Value);
    }
    Ok(match parse(raw)? {
        Tagged::Wire(source) => match source.split_once('.') {
            Some((node, output)) => Binding::wire(node, output),
            None => bail!("a wire names a node and its output, such as Wire(\"{source}.geometry\")"),
        },
        Tagged::Input(name) => Binding::Input(name),
        Tagged::File(path) => Binding::Value(Literal::File(path)),
        Tagged::Keys(list) => {
            let key = |raw| {
                let stop = literal(raw)?;
                let (frame, value, interpolation) = stop.as_stop()?;
                Ok(Key { frame, value: value.clone(), interpolation })
            };
            Binding::Keys(parse::<Items<'_>>(list)?.0.into_iter().map(key).collect::<Result<_>>()?)
        }
    })
}

fn literal(raw: &RawValue) -> Result<Literal> {
    let (text, word) = (raw.trim().get_ron(), first_word(raw));
    Ok(match word {
        _ if text.starts_with(['(', '[']) => {
            Literal::List(parse::<Items<'_>>(raw)?.0.into_iter().map(literal).collect::<Result<_>>()?)
        }
        _ if text.starts_with('"') || word == "r" => Literal::Text(parse(raw)?),
        "true" | "false" => Literal::Bool(parse(raw)?),
        "File" => match parse(raw)? {
            Tagged::File(path) => Literal::File(path),
            _ => bail!("expected File(\"path\")"),
        },
        "Wire" | "Input" | "Keys" => bail!("`{word}` cannot be used here, only a plain value"),
        _ if word == "NaN" || word == "inf" || !word.starts_with(char::is_alphabetic) => Literal::Number(parse(raw)?),
        _ if text == word => bail!("text needs quotes around it: \"{word}\""),
        _ => bail!("unknown word `{word}`{}", did_you_mean(word, ["Wire", "Input", "Keys", "File"])),
    })
}

pub(super) fn literal_from_text(text: &str) -> Option<Literal> {
    literal(options().from_str(text).ok()?).ok()
}

pub(super) fn binding_from_text(text: &str) -> Result<Binding> {
    binding(options().from_str(text).map_err(|error| Error::new(error.code.to_string()))?)
}
