//! Keeps old work as it was approved. A node that was saved before a default changed gets the old value written in.
//!
//! It happens in memory, as a graph is checked. The file changes only when the user saves it.

use indexmap::IndexMap;
use senrin_core::{Migration, Result, bail};

use super::{Binding, Definition, FORMAT, Graph, Literal, Node, NodeKind};

/// What changed in one version of a preset, as [`Migration`] says it for a node type.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PresetMigration {
    pub version: u32,
    /// In files of this format and later, a node that states no version is of this one.
    pub format: Option<u32>,
    /// By the names that the inputs have now.
    pub old_values: IndexMap<String, Literal>,
    /// From the names that they had before this version.
    pub renamed_inputs: IndexMap<String, String>,
    pub renamed_outputs: IndexMap<String, String>,
}

impl PresetMigration {
    #[cfg(feature = "editor")]
    fn reversed(&self) -> Self {
        let back = |names: &IndexMap<String, String>| {
            names.iter().rev().map(|(from, to)| (to.clone(), from.clone())).collect()
        };
        Self {
            renamed_inputs: back(&self.renamed_inputs),
            renamed_outputs: back(&self.renamed_outputs),
            ..Self::default()
        }
    }
}

/// How a node's version is known.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Vintage {
    /// It has just been made, so it takes today's defaults.
    New,
    /// A file of this format stated none.
    Unstated {
        format: u32,
    },
    Stated,
    /// It is up to date, and files of this format and later need not state its version.
    ImpliedSince {
        format: u32,
    },
}

/// It is a note for the writer, and no part of what a node is.
impl PartialEq for Vintage {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Node {
    /// Whether a file of this format must state the version for it to be read back.
    pub(super) fn must_state_version(&self, file_format: u32) -> bool {
        match self.vintage {
            _ if matches!(self.kind, NodeKind::Group(_)) => self.version != 1,
            Vintage::ImpliedSince { format } => file_format < format,
            // Its kind is not known here. Format 1 implies version 1, and what a later one implies cannot be told.
            Vintage::Unstated { format } => format == 1 && file_format > 1,
            Vintage::Stated => self.version != 1 || file_format > 1,
            Vintage::New => self.version != 1,
        }
    }
}

impl Graph {
    /// As a preset.
    pub(crate) fn version(&self) -> u32 {
        self.migrations.iter().map(|migration| migration.version).max().unwrap_or(1)
    }

    /// For a state of a preset that undo can bring back. Other shots may have followed the renames in `saved`, so
    /// those are taken back by further migrations, and not forgotten.
    #[cfg(feature = "editor")]
    pub(super) fn succeed(&mut self, saved: &Self) {
        let is_same = |(a, b): &(&PresetMigration, &PresetMigration)| {
            (a.version, &a.renamed_inputs, &a.renamed_outputs) == (b.version, &b.renamed_inputs, &b.renamed_outputs)
        };
        let shared = self.migrations.iter().zip(&saved.migrations).take_while(is_same).count();
        let (theirs, mut version) = (&saved.migrations[shared..], saved.version());
        if theirs.is_empty() {
            return;
        }
        let own = self.migrations.split_off(shared);
        self.migrations.extend(theirs.iter().map(|it| PresetMigration { old_values: IndexMap::new(), ..it.clone() }));
        for migration in theirs.iter().rev().map(PresetMigration::reversed).chain(own) {
            version += 1;
            self.migrations.push(PresetMigration { version, ..migration });
        }
    }

    /// For a preset that is saved over an earlier one, whose instances still need its migrations.
    pub(crate) fn take_migrations_of(&mut self, earlier: &Self) {
        self.filing.clone_from(&earlier.filing);
        if earlier.version() > self.version() {
            self.format = self.format.max(earlier.format);
            self.migrations.clone_from(&earlier.migrations);
            for migration in &mut self.migrations {
                migration.old_values.retain(|input, _| self.inputs.contains_key(input));
            }
        }
    }
}

fn spelled_out(migration: &Migration) -> Result<PresetMigration> {
    let spelled = |(port, value): &(String, _)| match Literal::from_value(value) {
        Some(literal) => Ok((port.clone(), literal)),
        None => bail!("a bug in its migration: the old value of `{port}` cannot be written in a file"),
    };
    let old_values = migration.old_values.iter().map(spelled).collect::<Result<_>>()?;
    Ok(PresetMigration { version: migration.version, format: migration.format, old_values, ..Default::default() })
}

/// A node as today's definition needs it.
pub(super) struct Migrated {
    pub node: Node,
    /// For the wires from it: each old name of an output, and today's.
    pub outputs: IndexMap<String, String>,
}

impl Migrated {
    fn of(node: Node) -> Self {
        Self { node, outputs: IndexMap::new() }
    }

    fn rename_ports(&mut self, migration: &PresetMigration) {
        for (from, to) in &migration.renamed_inputs {
            let _unless_both_are_set =
                self.node.ports.get_index_of(from).map(|index| self.node.ports.replace_index(index, to.clone()));
        }
        for (from, to) in &migration.renamed_outputs {
            self.outputs.values_mut().filter(|now| *now == from).for_each(|now| now.clone_from(to));
            self.outputs.entry(from.clone()).or_insert_with(|| to.clone());
        }
    }
}

/// `None` if the node is up to date already.
pub(super) fn up_to_date(node: &Node, definition: &Definition) -> Result<Option<Migrated>> {
    let mut migrated = with_latest_version(node, definition)?;
    if let Definition::Graph(inner) = definition
        && let Some(kind) = under_new_name(&node.kind, &inner.graph)
    {
        migrated.get_or_insert_with(|| Migrated::of(node.clone())).node.kind = kind;
    }
    Ok(migrated)
}

/// For a preset that was found by a name which it no longer has.
fn under_new_name(kind: &NodeKind, preset: &Graph) -> Option<NodeKind> {
    let file = preset.path().filter(|_| !preset.filing.formerly.is_empty())?;
    let is_former = |name: &std::ffi::OsStr| preset.filing.formerly.iter().any(|own| name == own.as_str());
    match kind {
        NodeKind::Preset(name) if is_former(name.as_ref()) => {
            Some(NodeKind::Preset(file.file_stem()?.to_str()?.to_owned()))
        }
        NodeKind::Graph(path) if is_former(path.file_stem()?) => {
            Some(NodeKind::Graph(path.with_file_name(file.file_name()?)))
        }
        _ => None,
    }
}

fn with_latest_version(node: &Node, definition: &Definition) -> Result<Option<Migrated>> {
    let (current, mut migrations) = match (definition, &node.kind) {
        (Definition::Graph(inner), NodeKind::Group(group)) => {
            let group = || Graph { origin: group.origin.clone(), ..inner.graph.clone() };
            return Ok(inner
                .is_migrated
                .then(|| Migrated::of(Node { kind: NodeKind::Group(group().into()), ..node.clone() })));
        }
        (Definition::Graph(inner), _) => (inner.graph.version(), inner.graph.migrations.clone()),
        (Definition::Node(declared), _) => {
            (declared.version, declared.migrations.iter().map(spelled_out).collect::<Result<_>>()?)
        }
    };
    migrations.sort_by_key(|migration| migration.version);
    let implied_in = |format: u32| {
        let begun = migrations.iter().rfind(|migration| migration.format.is_some_and(|first| first <= format));
        begun.map_or(1, |migration| migration.version)
    };
    let saved = match node.vintage {
        Vintage::ImpliedSince { format } if node.version == current && implied_in(format) == current => {
            return Ok(None);
        }
        Vintage::Unstated { format: FORMAT } if current == 1 => return Ok(None),
        Vintage::Unstated { format } if node.version == 1 => implied_in(format),
        Vintage::New if node.version == 1 => current,
        _ => node.version,
    };

    let mut migrated = Migrated::of(node.clone());
    migrations.iter().filter(|own| own.version > saved).for_each(|own| migrated.rename_ports(own));
    let node = &mut migrated.node;
    // The oldest value wins, since it is the one that the node was saved with.
    for (port, value) in migrations.iter().filter(|own| own.version > saved).flat_map(|own| &own.old_values) {
        node.ports.entry(port.clone()).or_insert_with(|| Binding::Value(value.clone()));
    }
    node.version = saved.max(current);
    let since = (1..=FORMAT).rev().take_while(|&format| implied_in(format) == node.version).last();
    node.vintage = since.map_or(Vintage::Stated, |format| Vintage::ImpliedSince { format });
    Ok(Some(migrated))
}
