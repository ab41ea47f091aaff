//! The one document that an editor, a script and the command line all change in the same way.

use std::collections::HashSet;
use std::sync::Arc;

use senrin_core::{Input, Output};

use super::check::check;
use super::{Binding, Edit, Graph, Library, MOST_GROUP_DEPTH, NodeKind, Place, Problem, Resolved};

/// A graph with its problems and its undo history. Edits are checked, and a refused one changes nothing.
#[derive(Debug)]
pub struct Document {
    library: Library,
    pub(super) resolved: Arc<Resolved>,
    problems: Vec<Problem>,
    earlier: Vec<Graph>,
    undone: Vec<Graph>,
}

impl Document {
    /// Takes any graph, however wrong, so that it can be mended and saved.
    pub fn new(graph: Graph, library: Library) -> Self {
        let (resolved, problems) = check(graph, &library);
        Self { library, resolved: Arc::new(resolved), problems, earlier: Vec::new(), undone: Vec::new() }
    }

    /// With nothing to undo, and checked afresh.
    pub(crate) fn copy(&self) -> Self {
        Self::new(self.graph().clone(), self.library.clone())
    }

    pub fn graph(&self) -> &Graph {
        &self.resolved.graph
    }

    /// Everything that can be found without evaluating, in this graph and those that it uses.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn inputs(&self) -> &[Input] {
        &self.resolved.inputs
    }

    pub fn outputs(&self) -> &[Output] {
        &self.resolved.outputs
    }

    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// For when the files that the graph names may have changed.
    pub(crate) fn check_again(&mut self) {
        self.replace(self.graph().clone());
    }

    /// The graph as it is now, which later edits do not touch.
    pub(crate) fn snapshot(&self) -> Arc<Resolved> {
        self.resolved.clone()
    }

    /// Makes all the edits as one step of undo, or none of them.
    pub fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<(), Problem> {
        let before = self.graph().clone();
        self.amend(edits)?;
        self.earlier.push(before);
        Ok(())
    }

    /// As [`Self::apply`], but as part of the last step, the way that a drag goes on.
    pub fn amend(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<(), Problem> {
        let mut graph = self.graph().clone();
        let mut must_be_sound = false;
        // A mistake that was there before the edit does not block it, unless the edit writes over it.
        let mut excused: HashSet<(&str, Place)> = self.problems.iter().map(|p| (&*p.file, p.place.clone())).collect();
        for edit in edits {
            let edit = self.tidied(edit, &graph);
            must_be_sound |= edit.must_be_sound();
            if let Some(place) = place_written_by(&edit) {
                excused.remove(&(self.graph().origin.label.as_str(), place));
            }
            edit.apply(&mut graph)?;
        }
        if graph.group_depth() > MOST_GROUP_DEPTH {
            return Err(Problem::new(Place::Graph, format!("groups may be nested at most {MOST_GROUP_DEPTH} deep")));
        }
        let (resolved, problems) = check(graph, &self.library);
        let is_new = |problem: &&Problem| !excused.contains(&(&*problem.file, problem.place.clone()));
        if must_be_sound && let Some(new) = problems.iter().find(is_new) {
            return Err(Problem::new(new.place.clone(), &new.cause));
        }
        (self.resolved, self.problems) = (Arc::new(resolved), problems);
        self.undone.clear();
        Ok(())
    }

    /// Collapses nodes into a group of that name, which gives the same results.
    pub fn group(&mut self, nodes: &[&str], name: &str) -> Result<(), Problem> {
        self.apply([self.resolved.grouping(nodes, &[], name)?])
    }

    /// Puts the nodes of a group or a preset in its place.
    pub fn ungroup(&mut self, node: &str) -> Result<(), Problem> {
        self.apply([self.resolved.ungrouping(node)?])
    }

    /// Turns a preset, and those that it uses, into groups, so that no other file can change it.
    pub fn embed(&mut self, node: &str) -> Result<(), Problem> {
        self.apply([self.resolved.embedding(node)?])
    }

    /// For when the graph has been saved as `file`. Its paths and presets start from there, in every step of undo too.
    pub(crate) fn move_to(&mut self, file: &std::path::Path) {
        self.earlier.iter_mut().chain(&mut self.undone).for_each(|graph| *graph = graph.moved_to(file));
        self.replace(self.graph().moved_to(file));
    }

    /// For when the draft of `file` has been saved over `earlier`, which undo now brings back as a draft.
    #[cfg(feature = "editor")]
    pub(crate) fn settle_draft(&mut self, file: &std::path::Path, earlier: Option<&Graph>) {
        let Some(saved) = self.graph().draft_of(file).cloned() else { return };
        for graph in self.earlier.iter_mut().chain(&mut self.undone) {
            if let Some(mut draft) = graph.draft_of(file).or(earlier).cloned() {
                draft.succeed(&saved);
                let _it_has_a_file = graph.set_draft(draft);
            }
        }
        let mut graph = self.graph().clone();
        graph.drop_draft(file);
        self.replace(graph);
    }

    /// For when a preset's file has been replaced, moved or removed. In every step, its draft becomes what `now` gives.
    #[cfg(feature = "editor")]
    pub(crate) fn move_drafts(&mut self, file: &std::path::Path, now: impl Fn(&Graph) -> Option<Graph>) {
        let mut present = self.graph().clone();
        for graph in self.earlier.iter_mut().chain(&mut self.undone).chain([&mut present]) {
            let moved = graph.draft_of(file).and_then(&now);
            graph.drop_draft(file);
            let _it_has_a_file = moved.map(|draft| graph.set_draft(draft));
        }
        self.replace(present);
    }

    /// Returns whether there was a step to undo.
    pub fn undo(&mut self) -> bool {
        let replaced = self.earlier.pop().map(|graph| self.replace(graph));
        replaced.map(|graph| self.undone.push(graph)).is_some()
    }

    /// Returns whether there was a step to redo.
    pub fn redo(&mut self) -> bool {
        let replaced = self.undone.pop().map(|graph| self.replace(graph));
        replaced.map(|graph| self.earlier.push(graph)).is_some()
    }

    /// A declared default is not stored. An override of a graph's default is, since that may change.
    fn tidied(&self, mut edit: Edit, graph: &Graph) -> Edit {
        if let Edit::InGroup { group, edit: inside } = &mut edit
            && let Some(NodeKind::Group(inner)) = graph.node(group).map(|node| &node.kind)
        {
            **inside = self.tidied(Edit::clone(inside), inner);
        }
        if let Edit::InPreset { preset, edits } = &mut edit {
            *edits = edits.drain(..).map(|inside| self.tidied(inside, preset)).collect();
        }
        if let Edit::Bind { node, port, binding } = &mut edit
            && let Some(Binding::Value(literal)) = binding
            && let Some(NodeKind::Node(kind)) = graph.node(node).map(|node| &node.kind)
            && let Some(declared) = self.library.node_type(kind)
            && let Some(input) = declared.inputs.iter().find(|input| input.name == *port)
            && literal.to_value(input, graph.folder()).as_ref() == Ok(&input.default)
        {
            *binding = None;
        }
        edit
    }

    fn replace(&mut self, graph: Graph) -> Graph {
        let before = self.graph().clone();
        let (resolved, problems) = check(graph, &self.library);
        (self.resolved, self.problems) = (Arc::new(resolved), problems);
        before
    }
}

fn place_written_by(edit: &Edit) -> Option<Place> {
    match edit {
        Edit::Bind { node, port, .. } => Some(Place::port(node, port)),
        Edit::SetInput { name, .. } => Some(Place::Input(name.clone())),
        Edit::SetOutput { name, .. } => Some(Place::Output(name.clone())),
        Edit::InGroup { group, edit } => Some(place_written_by(edit)?.within(&format!("{group}/"))),
        _ => None,
    }
}
