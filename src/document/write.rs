//! A [`Graph`] to RON text, laid out for people: one value to a line, and nothing that is a default.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::path::Path;

use indexmap::IndexMap;
use senrin_core::Input;

use super::graph::Filing;
use super::literal::{Quoted, portable};
use super::migrate::PresetMigration;
use super::{Annotation, Binding, Graph, GraphInput, Literal, Node, NodeKind, Problem, Timeline};

impl Graph {
    /// Replaces the file all at once or not at all. Relative paths are rewritten to reach the same
    /// files from the new folder.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Problem> {
        let path = path.as_ref();
        let text = self.seen_from(path).to_string();
        let saved = senrin_storage::write_atomically(path, |file| file.write_all(text.as_bytes()));
        saved.map_err(|error| Problem::in_file("", error))
    }
}

/// The text of the file.
impl Display for Graph {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_more_than_a_group =
            !self.migrations.is_empty() || !self.drafts.is_empty() || self.filing != Filing::default();
        let format = if is_more_than_a_group || self.needs_format_2() { self.format.max(2) } else { self.format };
        writeln!(f, "(\n    format: {format},")?;
        text_field(f, 1, "note", &self.note)?;
        if self.is_variation {
            field(f, 1, "variation", true)?;
        }
        text_field(f, 1, "folder", &self.filing.folder)?;
        for (key, words) in [("tags", &self.filing.tags), ("formerly", &self.filing.formerly)] {
            if !words.is_empty() {
                field(f, 1, key, Literal::List(words.iter().cloned().map(Literal::Text).collect()))?;
            }
        }
        let (Timeline { fps, frames, frame }, usual) = (self.timeline, Timeline::default());
        if fps != usual.fps {
            field(f, 1, "fps", Literal::Number(fps))?;
        }
        if frames != usual.frames {
            field(f, 1, "frames", format_args!("{frames:?}"))?;
        }
        if frame != frames.0 {
            field(f, 1, "frame", frame)?;
        }
        if !self.migrations.is_empty() {
            line(f, 1, "migrations: [")?;
            self.migrations.iter().try_for_each(|migration| write_migration(f, migration))?;
            line(f, 1, "],")?;
        }
        self.write_contents(f, format)?;
        map(f, 1, "changed_presets", &self.drafts, |f, draft| {
            field(f, 2, Quoted(&portable(&draft.file)), draft.graph.to_string().trim_end())
        })?;
        writeln!(f, ")")
    }
}

impl Graph {
    /// So that an earlier release names the real cause when it refuses the file.
    fn needs_format_2(&self) -> bool {
        let has_handles =
            |binding: &Binding| matches!(binding, Binding::Keys(keys) if keys.iter().any(|key| key.handles.is_some()));
        let has_more = |input: &GraphInput| input.keys().is_some() || !input.section.is_empty();
        let needs_it = |node: &Node| {
            matches!(&node.kind, NodeKind::Group(inner) if inner.needs_format_2())
                || node.wires_by_port().values().any(is_list)
                || node.ports.values().any(has_handles)
        };
        self.zone.is_some() || self.inputs.values().any(has_more) || self.nodes().any(needs_it)
    }

    /// What a group has too.
    fn write_contents(&self, f: &mut Formatter<'_>, format: u32) -> fmt::Result {
        if let Some(zone) = self.zone {
            field(f, 1, "zone", Quoted(zone.kind.name()))?;
            zone.viewed.map_or(Ok(()), |viewed| field(f, 1, "viewed_iteration", viewed))?;
        }
        map(f, 1, "inputs", &self.inputs, |f, (name, input)| write_input(f, name, input))?;
        map(f, 1, "outputs", &self.outputs, |f, (name, output)| {
            record(f, name, |f| {
                field(f, 3, "from", &output.from)?;
                text_field(f, 3, "help", &output.help)
            })
        })?;
        map(f, 1, "nodes", self.nodes(), |f, node| write_node(f, node, format))?;
        let positions = self.nodes().filter_map(|node| Some((&node.name, node.position?)));
        map(f, 1, "layout", positions, |f, (name, position)| field(f, 2, Quoted(name), pair(position)))?;
        if !self.annotations.is_empty() {
            line(f, 1, "annotations: [")?;
            for Annotation { is_frame, text, position, size } in &self.annotations {
                let (kind, at, size) = (if *is_frame { "frame" } else { "note" }, pair(*position), pair(*size));
                line(f, 2, format_args!("({kind}: {}, at: {at}, size: {size}),", Quoted(text)))?;
            }
            line(f, 1, "],")?;
        }
        Ok(())
    }
}

fn write_group(f: &mut Formatter<'_>, group: &Graph, format: u32) -> fmt::Result {
    writeln!(f, "(")?;
    text_field(f, 1, "note", &group.note)?;
    group.write_contents(f, format)?;
    write!(f, ")")
}

fn write_migration(f: &mut Formatter<'_>, migration: &PresetMigration) -> fmt::Result {
    let renamed = |names: &IndexMap<String, String>| {
        Vec::from_iter(names.iter().map(|(from, to)| format!("{}: {}", Quoted(from), Quoted(to))))
    };
    let values =
        Vec::from_iter(migration.old_values.iter().map(|(input, value)| format!("{}: {value}", Quoted(input))));
    let maps = [
        ("old_values", values),
        ("renamed_inputs", renamed(&migration.renamed_inputs)),
        ("renamed_outputs", renamed(&migration.renamed_outputs)),
    ];
    let mut fields = vec![format!("version: {}", migration.version)];
    fields.extend(migration.format.map(|format| format!("format: {format}")));
    fields
        .extend(maps.iter().filter(|own| !own.1.is_empty()).map(|(key, all)| format!("{key}: {{{}}}", all.join(", "))));
    line(f, 2, format_args!("({}),", fields.join(", ")))
}

fn pair(numbers: [f32; 2]) -> Literal {
    Literal::List(numbers.map(Literal::from_f32).into())
}

fn write_input(f: &mut Formatter<'_>, name: &str, input: &GraphInput) -> fmt::Result {
    let text = |text: &String| Literal::Text(text.clone());
    let settings = [
        ("type", Some(Literal::Text(input.port_type.to_string()))),
        ("section", (!input.section.is_empty()).then(|| text(&input.section))),
        ("default", input.default.clone()),
        ("options", (!input.options.is_empty()).then(|| Literal::List(input.options.iter().map(text).collect()))),
        ("unit", (!input.unit.is_empty()).then(|| text(&input.unit))),
        ("min", input.min.map(Literal::Number)),
        ("max", input.max.map(Literal::Number)),
        ("slider", input.slider.map(|(from, to)| Literal::List(vec![Literal::Number(from), Literal::Number(to)]))),
    ];
    let settings: Vec<String> = settings.into_iter().filter_map(|(key, v)| Some(format!("{key}: {}", v?))).collect();
    record(f, name, |f| {
        line(f, 3, format_args!("{},", settings.join(", ")))?;
        input.keys().map_or(Ok(()), |keys| field(f, 3, "default", format_args!("{:#}", Binding::Keys(keys.into()))))?;
        text_field(f, 3, "help", &input.help)
    })
}

fn write_node(f: &mut Formatter<'_>, node: &Node, format: u32) -> fmt::Result {
    record(f, &node.name, |f| {
        match &node.kind {
            NodeKind::Node(kind) => field(f, 3, "kind", Quoted(kind)),
            NodeKind::Preset(name) => field(f, 3, "preset", Quoted(name)),
            NodeKind::Graph(path) => field(f, 3, "graph", Quoted(&portable(path))),
            NodeKind::Group(group) => field(f, 3, "group", fmt::from_fn(|f| write_group(f, group, format))),
        }?;
        if node.must_state_version(format) {
            field(f, 3, "version", node.version)?;
        }
        text_field(f, 3, "note", &node.note)?;
        if node.bypassed {
            field(f, 3, "bypassed", true)?;
        }
        map(f, 3, "ports", node.wires_by_port(), |f, (port, wires)| write_port(f, port, &wires))
    })
}

/// Whether a port's wires are several, with no gap in their numbers.
fn is_list(wires: &BTreeMap<u32, &Binding>) -> bool {
    wires.len() > 1
        && wires.keys().copied().eq(1..=wires.len() as u32)
        && wires.values().any(|binding| matches!(binding, Binding::Wire { .. } | Binding::Input(_)))
}

fn write_port(f: &mut Formatter<'_>, port: &str, wires: &BTreeMap<u32, &Binding>) -> fmt::Result {
    if is_list(wires) {
        line(f, 4, format_args!("{}: [", Quoted(port)))?;
        wires.values().try_for_each(|binding| line(f, 5, format_args!("{binding},")))?;
        return line(f, 4, "],");
    }
    let write =
        |(&number, binding)| field(f, 4, Quoted(&Input::name_of_wire(port, number)), format_args!("{binding:#}"));
    wires.iter().try_for_each(write)
}

fn line(f: &mut Formatter<'_>, depth: usize, text: impl Display) -> fmt::Result {
    text.to_string().lines().try_for_each(|part| writeln!(f, "{:indent$}{part}", "", indent = 4 * depth))
}

fn field(f: &mut Formatter<'_>, depth: usize, key: impl Display, value: impl Display) -> fmt::Result {
    line(f, depth, format_args!("{key}: {value},"))
}

fn text_field(f: &mut Formatter<'_>, depth: usize, key: &str, text: &str) -> fmt::Result {
    if text.is_empty() { Ok(()) } else { field(f, depth, key, Quoted(text)) }
}

fn record(f: &mut Formatter<'_>, name: &str, fields: impl FnOnce(&mut Formatter<'_>) -> fmt::Result) -> fmt::Result {
    line(f, 2, format_args!("{}: (", Quoted(name)))?;
    fields(f)?;
    line(f, 2, "),")
}

fn map<T>(
    f: &mut Formatter<'_>,
    depth: usize,
    key: &str,
    entries: impl IntoIterator<Item = T>,
    write_entry: impl Fn(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    let mut entries = entries.into_iter().peekable();
    if entries.peek().is_none() {
        return Ok(());
    }
    line(f, depth, format_args!("{key}: {{"))?;
    entries.try_for_each(|entry| write_entry(f, entry))?;
    line(f, depth, "},")
}
