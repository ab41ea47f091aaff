//! The changes that can be made to a graph.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use petgraph::algo::has_path_connecting;
use petgraph::stable_graph::NodeIndex;
use senrin_core::{bail, did_you_mean};

use super::graph::check_name;
use super::migrate::Vintage;
use super::{Annotation, Binding, Graph, GraphInput, GraphOutput, Node, NodeKind, Place, Problem, Timeline, Zone};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Edit {
    /// The nodes may be wired to each other, and to those already there.
    AddNodes(Vec<Node>),
    /// Ports that were wired to them return to their defaults, and outputs that came from them go.
    RemoveNodes(Vec<String>),
    RenameNode {
        from: String,
        to: String,
    },
    MoveNode {
        node: String,
        position: [f32; 2],
    },
    SetNote {
        node: String,
        note: String,
    },
    SetBypassed {
        node: String,
        bypassed: bool,
    },
    /// `None` returns the port to its default.
    Bind {
        node: String,
        port: String,
        binding: Option<Binding>,
    },
    /// Adds or replaces an input of the graph.
    SetInput {
        name: String,
        input: GraphInput,
    },
    /// Ports that read it take its value as their own.
    RemoveInput(String),
    SetOutput {
        name: String,
        output: GraphOutput,
    },
    RemoveOutput(String),
    RenameInput {
        from: String,
        to: String,
    },
    RenameOutput {
        from: String,
        to: String,
    },
    PutOutputFirst(String),
    SetTimeline(Timeline),
    SetGraphNote(String),
    /// Makes the graph feed itself, and adds the settings for that to its inputs. `None` makes it run once.
    SetZone(Option<Zone>),
    /// Replaces them all.
    SetAnnotations(Vec<Annotation>),
    /// Puts an input at this place in the list.
    MoveInput {
        name: String,
        to: usize,
    },
    /// Changes what a node is, and keeps its values and wires.
    SetKind {
        node: String,
        kind: NodeKind,
    },
    /// Replaces the inputs, outputs, nodes and annotations with another graph's, unchecked.
    #[doc(hidden)]
    SetContents(Box<Graph>),
    /// An edit of the graph inside a group. The wires outside follow a renamed input or output.
    InGroup {
        group: String,
        edit: Box<Edit>,
    },
    /// Edits of a preset that the graph uses, as it is now. The result is a draft of its file.
    #[doc(hidden)]
    InPreset {
        preset: Arc<Graph>,
        edits: Vec<Edit>,
    },
    /// An edit of a graph that is a preset itself, whose instances must follow a port that is renamed.
    #[doc(hidden)]
    AsPreset(Box<Edit>),
    /// As `SetKind`, for the same preset in another place. The node keeps its version.
    #[doc(hidden)]
    Relink {
        node: String,
        kind: NodeKind,
    },
}

impl Edit {
    /// Whether the edit is refused if it brings a new problem. Taking things away is always allowed,
    /// and so is adding a node of an unknown kind, which may be pasted from a newer Senrin.
    pub(super) fn must_be_sound(&self) -> bool {
        self.any_inside(|edit| {
            matches!(edit, Self::Bind { binding: Some(_), .. } | Self::SetInput { .. } | Self::SetOutput { .. })
        })
    }

    /// The same edit, of the group that `path` leads to.
    pub(crate) fn within(self, path: &[String]) -> Self {
        path.iter().rev().fold(self, |edit, group| Self::InGroup { group: group.clone(), edit: Box::new(edit) })
    }

    fn any_inside(&self, test: fn(&Self) -> bool) -> bool {
        match self {
            Self::InGroup { edit, .. } | Self::AsPreset(edit) => edit.any_inside(test),
            Self::InPreset { edits, .. } => edits.iter().any(|edit| edit.any_inside(test)),
            _ => test(self),
        }
    }

    pub(crate) fn may_change_results(&self) -> bool {
        self.any_inside(|edit| {
            !matches!(
                edit,
                Self::MoveNode { .. } | Self::SetNote { .. } | Self::SetGraphNote(_) | Self::SetAnnotations(_)
            )
        })
    }

    pub(super) fn apply(self, graph: &mut Graph) -> Result<(), Problem> {
        match self {
            Self::RemoveInput(name) if !graph.inputs.contains_key(&name) => {
                return Err(Problem::new(Place::Graph, format!("there is no input `{name}`")));
            }
            Self::RemoveOutput(name) | Self::PutOutputFirst(name) if !graph.outputs.contains_key(&name) => {
                return Err(Problem::new(Place::Graph, format!("there is no output `{name}`")));
            }
            Self::AddNodes(nodes) => add_nodes(graph, nodes)?,
            Self::RemoveNodes(names) => remove_nodes(graph, &names)?,
            Self::RenameNode { from, to } => rename(graph, &from, to)?,
            Self::MoveNode { node, position } => {
                check_position(&node, Some(position))?;
                graph.node_mut(find(graph, &node)?).position = Some(position);
            }
            Self::SetNote { node, note } => graph.node_mut(find(graph, &node)?).note = note,
            Self::SetBypassed { node, bypassed } => graph.node_mut(find(graph, &node)?).bypassed = bypassed,
            Self::Bind { node, port, binding } => bind(graph, &node, &port, binding)?,
            Self::SetInput { name, mut input } => {
                check_name(&name).map_err(|error| Problem::new(Place::Input(name.clone()), error))?;
                input.keys.retain(|_| input.default.is_none());
                graph.inputs.insert(name, input);
            }
            Self::RemoveInput(name) => remove_input(graph, name),
            Self::SetOutput { name, output } => {
                check_name(&name).map_err(|error| Problem::new(Place::Output(name.clone()), error))?;
                graph.outputs.insert(name, output);
            }
            Self::RemoveOutput(name) => drop(graph.outputs.shift_remove(&name)),
            Self::RenameInput { from, to } => rename_input(graph, from, to)?,
            Self::RenameOutput { from, to } => {
                rename_key(&mut graph.outputs, &from, &to).map_err(|error| Problem::new(Place::Output(from), error))?;
            }
            Self::PutOutputFirst(name) => graph.outputs.sort_by_key(|other, _| *other != name),
            Self::SetZone(zone) => graph.set_zone(zone),
            Self::SetGraphNote(note) => graph.note = note,
            Self::SetAnnotations(annotations) => {
                annotations
                    .iter()
                    .try_for_each(Annotation::check)
                    .map_err(|error| Problem::new(Place::Graph, error))?;
                graph.annotations = annotations;
            }
            Self::MoveInput { name, to } => {
                let unknown = || Problem::new(Place::Input(name.clone()), "there is none of this name");
                let from = graph.inputs.get_index_of(&name).ok_or_else(unknown)?;
                graph.inputs.move_index(from, to.min(graph.inputs.len() - 1));
            }
            Self::SetKind { node, kind } => {
                let node = graph.node_mut(find(graph, &node)?);
                if node.kind != kind {
                    // Its version was that of another kind.
                    (node.kind, node.version, node.vintage) = (kind, 1, Vintage::New);
                }
            }
            Self::SetContents(contents) => set_contents(graph, *contents),
            Self::InGroup { group, edit } => edit_group(graph, &group, *edit)?,
            Self::InPreset { preset, edits } => {
                let mut draft = Arc::unwrap_or_clone(preset);
                edits.into_iter().try_for_each(|edit| draft.edit_as_preset(edit))?;
                graph.set_draft(draft)?;
            }
            Self::AsPreset(edit) => graph.edit_as_preset(*edit)?,
            Self::Relink { node, kind } => graph.node_mut(find(graph, &node)?).kind = kind,
            Self::SetTimeline(timeline) => {
                timeline.check().map_err(|error| Problem::new(Place::Graph, error))?;
                graph.timeline = timeline;
            }
        }
        Ok(())
    }
}

pub(super) fn find(graph: &Graph, name: &str) -> Result<NodeIndex, Problem> {
    let unknown = || format!("there is no node `{name}`{}", did_you_mean(name, graph.names.keys()));
    graph.names.get(name).copied().ok_or_else(|| Problem::new(Place::Graph, unknown()))
}

fn edit_group(graph: &mut Graph, group: &str, edit: Edit) -> Result<(), Problem> {
    let index = find(graph, group)?;
    let Node { kind: NodeKind::Group(inner), ports, .. } = graph.node_mut(index) else {
        return Err(Problem::new(Place::Node(group.to_owned()), "only a group can be changed inside; embed it first"));
    };
    let inner = Arc::make_mut(inner);
    if let Edit::RemoveInput(name) = &edit
        && let (Some(input), Some(Binding::Value(value))) = (inner.inputs.get_mut(name), ports.get(name))
    {
        input.default = Some(value.clone());
    }
    if let Edit::RemoveInput(name) = &edit
        && let Some(keys @ Binding::Keys(_)) = ports.get(name)
    {
        for (node, port) in inner.readers_of_input(name) {
            inner.bind(inner.names[&node], &port, Some(keys.clone()));
        }
    }
    edit.clone().apply(inner)?;
    match edit {
        Edit::RemoveInput(name) => graph.bind(index, &name, None),
        Edit::RenameInput { from, to } if let Some(binding) = ports.get(&from).cloned() => {
            graph.bind(index, &from, None);
            graph.bind(index, &to, Some(binding));
        }
        Edit::RenameOutput { from, to } => {
            graph.redirect(group, |output| (output == from).then(|| Binding::wire(group, &to)));
        }
        _ => {}
    }
    Ok(())
}

fn check_new_name(name: &str, is_taken: bool) -> Result<(), Problem> {
    let place = || Place::Node(name.to_owned());
    check_name(name).map_err(|error| Problem::new(place(), error))?;
    if is_taken { Err(Problem::new(place(), "another node has this name")) } else { Ok(()) }
}

fn check_position(node: &str, position: Option<[f32; 2]>) -> Result<(), Problem> {
    match position {
        Some([x, y]) if !(x + y).is_finite() => {
            Err(Problem::new(Place::Node(node.into()), "its position is not finite"))
        }
        _ => Ok(()),
    }
}

fn bind(graph: &mut Graph, node: &str, port: &str, binding: Option<Binding>) -> Result<(), Problem> {
    let index = find(graph, node)?;
    check_name(port).map_err(|error| Problem::new(Place::port(node, port), error))?;
    if let Some(Binding::Wire { node: source, .. }) = &binding
        && has_path_connecting(&graph.wiring, index, find(graph, source)?, None)
    {
        let cause = format!("the wire would make a cycle, since `{source}` already depends on `{node}`");
        return Err(Problem::new(Place::port(node, port), cause));
    }
    graph.bind(index, port, binding);
    Ok(())
}

/// What belongs to the file stays as it is.
fn set_contents(graph: &mut Graph, contents: Graph) {
    let Graph { format, migrations, filing, drafts, note, is_variation, timeline, origin, .. } = std::mem::take(graph);
    *graph = Graph { format, migrations, filing, drafts, note, is_variation, timeline, origin, ..contents };
}

fn add_nodes(graph: &mut Graph, nodes: Vec<Node>) -> Result<(), Problem> {
    let mut new_names = HashSet::new();
    for node in &nodes {
        check_new_name(&node.name, graph.names.contains_key(&node.name) || !new_names.insert(&node.name))?;
        check_position(&node.name, node.position)?;
        for port in node.ports.keys() {
            check_name(port).map_err(|error| Problem::new(Place::port(&node.name, port), error))?;
        }
    }
    graph.insert(nodes);
    Ok(())
}

pub(super) fn remove_nodes(graph: &mut Graph, names: &[String]) -> Result<(), Problem> {
    for index in names.iter().map(|name| find(graph, name)).collect::<Result<HashSet<_>, _>>()? {
        graph.readers(index).into_iter().for_each(|(reader, port)| graph.bind(reader, &port, None));
        graph.wiring.remove_node(index);
    }
    let removed: HashSet<&String> = names.iter().collect();
    graph.names.retain(|name, _| !removed.contains(name));
    graph.outputs.retain(|_, output| !matches!(&output.from, Binding::Wire { node, .. } if removed.contains(node)));
    Ok(())
}

fn rename(graph: &mut Graph, from: &str, to: String) -> Result<(), Problem> {
    let index = find(graph, from)?;
    check_new_name(&to, to != from && graph.names.contains_key(&to))?;
    let follow = |binding: &mut Binding| match binding {
        Binding::Wire { node, .. } if node == from => node.clone_from(&to),
        _ => {}
    };
    graph.readers(index).into_iter().for_each(|(reader, port)| follow(&mut graph.node_mut(reader).ports[&port]));
    graph.outputs.values_mut().for_each(|output| follow(&mut output.from));
    graph.node_mut(index).name.clone_from(&to);
    if let Some((position, ..)) = graph.names.shift_remove_full(from) {
        graph.names.shift_insert(position, to, index);
    }
    graph.relink();
    Ok(())
}

/// The entry keeps its place.
fn rename_key<T>(map: &mut IndexMap<String, T>, from: &str, to: &str) -> senrin_core::Result<()> {
    check_name(to)?;
    let Some(index) = map.get_index_of(from) else { bail!("there is none of this name") };
    map.replace_index(index, to.to_owned()).map(drop).or_else(|_| bail!("the name `{to}` is taken"))
}

fn rename_input(graph: &mut Graph, from: String, to: String) -> Result<(), Problem> {
    rename_key(&mut graph.inputs, &from, &to).map_err(|error| Problem::new(Place::Input(from.clone()), error))?;
    for migration in &mut graph.migrations {
        let _if_it_has_one = rename_key(&mut migration.old_values, &from, &to);
    }
    for (node, port) in graph.readers_of_input(&from) {
        graph.bind(graph.names[&node], &port, Some(Binding::Input(to.clone())));
    }
    let reading = Binding::Input(from);
    graph
        .outputs
        .values_mut()
        .filter(|output| output.from == reading)
        .for_each(|output| output.from = Binding::Input(to.clone()));
    Ok(())
}

fn remove_input(graph: &mut Graph, name: String) {
    let value = graph.inputs.shift_remove(&name).and_then(|input| input.usual_binding());
    graph.migrations.iter_mut().for_each(|migration| drop(migration.old_values.shift_remove(&name)));
    for (node, port) in graph.readers_of_input(&name) {
        graph.bind(graph.names[&node], &port, value.clone());
    }
    let reading = Binding::Input(name);
    graph.outputs.retain(|_, output| output.from != reading);
}
