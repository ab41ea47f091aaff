//! Keeps old work as it was approved. A node that was saved before a default changed gets the old value written in.
//!
//! It happens in memory, as a graph is checked. The file changes only when the user saves it.

use indexmap::IndexMap;
use senrin_core::{Migration, Result, bail};

use super::{Binding, Definition, FORMAT, Graph, Literal, Node, NodeKind};

/// What changed in one version of a preset, as [`Migration`] says it for a node type.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PresetMigration {
    pub version: u32,
    /// In files of this format and later, a node that states no version is of this one.
    pub format: Option<u32>,
    pub old_values: IndexMap<String, Literal>,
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

    /// For a preset that is saved over an earlier one, whose instances still need its migrations.
    pub(crate) fn take_migrations_of(&mut self, earlier: &Self) {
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
    Ok(PresetMigration { version: migration.version, format: migration.format, old_values })
}

/// The node as today's definition needs it, or `None` if it is that already.
pub(super) fn up_to_date(node: &Node, definition: &Definition) -> Result<Option<Node>> {
    let (current, mut migrations) = match (definition, &node.kind) {
        (Definition::Graph(inner), NodeKind::Group(group)) => {
            let group = || Graph { origin: group.origin.clone(), ..inner.graph.clone() };
            return Ok(inner.is_migrated.then(|| Node { kind: NodeKind::Group(group().into()), ..node.clone() }));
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

    let mut node = node.clone();
    // The oldest value wins, since it is the one that the node was saved with.
    for (port, value) in migrations.iter().filter(|own| own.version > saved).flat_map(|own| &own.old_values) {
        node.ports.entry(port.clone()).or_insert_with(|| Binding::Value(value.clone()));
    }
    node.version = saved.max(current);
    let since = (1..=FORMAT).rev().take_while(|&format| implied_in(format) == node.version).last();
    node.vintage = since.map_or(Vintage::Stated, |format| Vintage::ImpliedSince { format });
    Ok(Some(node))
}
