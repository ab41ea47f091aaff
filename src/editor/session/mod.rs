//! The open document, and everything about it that the panels share. It knows no panel.

mod catalog;
mod drafts;
pub mod keys;
mod moving;
pub mod ports;
pub mod scope;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use catalog::Catalog;
pub use catalog::Listed;
use eframe::egui::{self, Id};
use indexmap::IndexSet;
use ports::Port;
use scope::Scope;
use senrin_core::{PortType, Value};

use super::commands::Command;
use super::wording::{name_of, sentence};
use crate::document::{Preset, Resolved, Source};
use crate::{Binding, Document, Edit, Graph, Library, Problem};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Node(String),
    /// By position in the graph's list.
    Annotation(usize),
}

pub struct Notice {
    pub text: String,
    pub severity: Severity,
}

#[derive(Clone, Copy)]
pub enum Severity {
    News,
    Warning,
    Error,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ShowFile {
    Music,
    /// A model or a picture, to make a shell of.
    Shape,
    CuesIn,
    CuesOut,
}

/// What one panel asks of the window.
pub enum Request {
    Run(Command),
    /// With the extensions that the port reads, and whether it plays numbered files.
    ChooseFile(Port, &'static [&'static str], bool),
    SaveImage,
    ShowFile(ShowFile),
    /// Brings nodes that another panel has added into view.
    FrameGraph,
    /// Pans the canvas to the selection, if that is out of view.
    ShowSelection,
    /// A cache on the canvas.
    Freeze(String),
    AddPreset(Arc<Listed>),
    OpenPreset(Preset),
    /// Asks for the file of the preset that these nodes are.
    ChoosePresetFile(Vec<String>),
}

/// Gives the edits that put every node somewhere on the canvas.
pub type Placing = fn(&Arc<Resolved>) -> Vec<Edit>;

pub struct Session {
    placing: Placing,
    document: Document,
    opened: Arc<Resolved>,
    scope: Scope,
    /// For each graph outside the scope, what was sent to the viewport there.
    viewed_outside: Vec<Option<(String, usize)>>,
    catalog: Catalog,
    /// The file that Save writes.
    pub path: Option<PathBuf>,
    /// The text of the graph when it was last opened or saved. `None` if it was recovered.
    saved: Option<String>,
    /// The [`Self::stand_in_output`] that was last saved.
    saved_stand_in: Option<(String, String)>,
    is_unsaved: bool,
    /// Changes whenever a result may have.
    revision: u64,
    /// The drag or the typing whose edits make one step of undo.
    gesture: Option<Id>,
    /// The last is the one that the inspector shows.
    pub selection: IndexSet<Item>,
    /// The node and output that were sent to the viewport.
    pub viewed: Option<(String, usize)>,
    /// The outputs that are shown faintly beside it, as the evaluator names them.
    pub ghosts: IndexSet<String>,
    pub frame: i32,
    pub is_playing: bool,
    /// Asks the inspector to put the cursor in the selection's name.
    pub is_renaming: bool,
    pub notice: Option<Notice>,
    pub requests: Vec<Request>,
}

fn is_of_whole(edit: &Edit) -> bool {
    matches!(edit, Edit::SetTimeline(_))
}

fn next_revision() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

/// Placing them is no step of undo.
pub fn with_every_node_placed(mut document: Document, placing: Placing) -> Document {
    let edits = placing(&document.snapshot());
    if !edits.is_empty() {
        let _they_stay_at_the_origin = document.amend(edits);
    }
    document
}

impl Session {
    pub fn new(graph: Graph, library: Library, placing: Placing) -> Self {
        let path = graph.path().map(PathBuf::from);
        // A built-in graph opens as the user's own copy, to which they may add their presets.
        let document = with_every_node_placed(Document::new(graph.marked_built_in(false), library), placing);
        Self {
            placing,
            path,
            opened: document.snapshot(),
            scope: Scope::new(document.snapshot(), &[]),
            viewed_outside: Vec::new(),
            catalog: Catalog::default(),
            saved: Some(document.graph().to_string()),
            saved_stand_in: None,
            is_unsaved: false,
            revision: next_revision(),
            gesture: None,
            selection: IndexSet::new(),
            viewed: None,
            ghosts: IndexSet::new(),
            frame: document.graph().timeline().frame,
            is_playing: false,
            is_renaming: false,
            notice: None,
            requests: Vec::new(),
            document,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The graph on the canvas: the document's, or that of the group which has been entered.
    pub fn graph(&self) -> &Graph {
        &self.scope.resolved().graph
    }

    /// Of the graph on the canvas.
    pub fn snapshot(&self) -> Arc<Resolved> {
        self.scope.resolved().clone()
    }

    pub fn timeline(&self) -> crate::Timeline {
        self.document.graph().timeline()
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// The presets that the document can use.
    pub fn presets(&mut self) -> Arc<[Arc<Listed>]> {
        self.catalog.current(&self.document)
    }

    /// Those that have been deleted, and can be restored.
    pub fn deleted_presets(&self) -> &[Preset] {
        &self.catalog.deleted
    }

    /// The known problems of the nodes on the canvas, each with its node.
    pub fn node_problems(&self) -> impl Iterator<Item = (&str, &Problem)> {
        let problems = self.document.problems().iter();
        problems.filter_map(|problem| Some((self.scope.local_name_in(problem)?.split('/').next()?, problem)))
    }

    /// The value that an input of the graph had when the graph was opened.
    pub fn opened_input(&self, name: &str) -> Option<&Value> {
        let opened = self.scope.path().iter().try_fold(&self.opened, |outer, name| outer.node(name)?.inner())?;
        opened.inputs.iter().find(|input| input.name == name).map(|input| &input.default)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    pub fn mark_saved(&mut self, path: PathBuf, stand_in: Option<(String, String)>) {
        self.saved_stand_in = stand_in;
        let has_moved = self.path.as_ref() != Some(&path);
        if has_moved {
            self.document.move_to(&path);
            self.catalog = Catalog::default();
        }
        (self.path, self.saved, self.gesture) = (Some(path), Some(self.document.graph().to_string()), None);
        self.after_change(has_moved);
    }

    pub fn mark_recovered(&mut self, path: Option<PathBuf>) {
        (self.path, self.saved, self.is_unsaved) = (path, None, true);
    }

    pub fn name(&self) -> String {
        name_of(self.path.as_deref())
    }

    /// Without `.ron`.
    pub fn stem(&self) -> String {
        PathBuf::from(self.name()).with_extension("").display().to_string()
    }

    pub fn inform(&mut self, text: impl AsRef<str>) {
        self.notice = Some(Notice { text: sentence(text.as_ref()), severity: Severity::News });
    }

    pub fn warn(&mut self, text: String) {
        self.notice = Some(Notice { text, severity: Severity::Warning });
    }

    pub fn complain(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), severity: Severity::Error });
    }

    /// One step of undo. A refusal is shown, and gives `false`.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) -> bool {
        self.end_gesture();
        self.change(None, edits.into_iter().collect())
    }

    /// Part of the step that `gesture` began, until the pointer or the keyboard lets go.
    pub fn edit_during(&mut self, gesture: Id, edits: impl IntoIterator<Item = Edit>) -> bool {
        self.change(Some(gesture), edits.into_iter().collect())
    }

    /// An edit as `--set` takes it.
    pub fn set_by_name(&mut self, name: &str, text: &str) {
        match self.document.set(name, text) {
            Ok(()) => self.after_change(true),
            Err(problem) => self.complain(describe(&problem)),
        }
    }

    /// The whole graph as an edit would leave it. Nothing is changed.
    pub fn as_if(&self, edit: Edit) -> Option<Arc<Resolved>> {
        let mut copy = self.document.copy();
        copy.apply(self.placed(vec![edit])).ok().map(|_| copy.snapshot())
    }

    /// Embeds the preset that keeps the graph on the canvas from being changed.
    pub fn embed_scope(&mut self) {
        let Some(depth) = self.scope.first_preset() else { return };
        let (outside, inside) = self.scope.path().split_at(depth);
        match self.scope.graph_at(depth).embedding(&inside[0]).map(|edit| edit.within(outside)) {
            Ok(edit) => drop(self.commit(None, vec![edit]) && self.edit((self.placing)(&self.snapshot()))),
            Err(problem) => self.complain(describe(&problem)),
        }
    }

    fn change(&mut self, gesture: Option<Id>, edits: Vec<Edit>) -> bool {
        if self.scope.is_locked() && !edits.iter().all(is_of_whole) {
            let preset = &self.scope.path()[self.scope.file_depth() - 1];
            self.complain(format!("`{preset}` is built in. Embed it to change it here."));
            return false;
        }
        edits.is_empty() || self.commit(gesture, self.placed(edits))
    }

    /// Edits of the graph on the canvas, as the document takes them.
    fn placed(&self, edits: Vec<Edit>) -> Vec<Edit> {
        let (mut whole, own): (Vec<_>, Vec<_>) = edits.into_iter().partition(is_of_whole);
        let in_file = |edit: Edit| edit.within(&self.scope.path()[self.scope.file_depth()..]);
        match self.scope.preset() {
            _ if own.is_empty() => {}
            Some(preset) => {
                let edits = (self.placing)(&self.snapshot()).into_iter().chain(own).map(in_file).collect();
                whole.push(Edit::InPreset { preset: Arc::new(preset.clone()), edits });
            }
            None => whole.extend(own.into_iter().map(in_file).map(|edit| match edit {
                Edit::RenameInput { .. } | Edit::RenameOutput { .. } if self.is_a_preset() => {
                    Edit::AsPreset(edit.into())
                }
                other => other,
            })),
        }
        whole
    }

    /// Whether the open file lies where presets are found.
    fn is_a_preset(&self) -> bool {
        let (graph, library) = (self.document.graph(), self.document.library());
        let is_own =
            |folder: &PathBuf| folder.canonicalize().ok().as_deref() == graph.path().and_then(|own| own.parent());
        graph.path().is_some() && graph.shelf(library).folders.iter().any(is_own)
    }

    fn commit(&mut self, gesture: Option<Id>, edits: Vec<Edit>) -> bool {
        let changes_results = edits.iter().any(Edit::may_change_results);
        let goes_on = gesture.is_some() && gesture == self.gesture;
        let done = if goes_on { self.document.amend(edits) } else { self.document.apply(edits) };
        if let Err(problem) = done {
            self.complain(sentence(&problem.cause));
            return false;
        }
        self.gesture = gesture;
        self.after_change(changes_results);
        true
    }

    pub fn undo(&mut self) {
        self.step(Document::undo);
    }

    pub fn redo(&mut self) {
        self.step(Document::redo);
    }

    fn step(&mut self, step: fn(&mut Document) -> bool) {
        self.gesture = None;
        let (frames, before) = (self.timeline().frames, self.document.snapshot());
        if step(&mut self.document) {
            self.mention_presets_changed_since(&before.graph);
            if self.timeline().frames != frames {
                self.frame = self.frame.min(self.timeline().frames.1).max(self.timeline().frames.0);
            }
            self.after_change(true);
        }
    }

    /// For when a file or a preset that the graph reads has changed.
    pub fn reload(&mut self) {
        self.catalog = Catalog::default();
        self.check_again();
        self.revision = next_revision();
    }

    pub fn check_again(&mut self) {
        self.document.check_again();
        self.after_change(false);
    }

    /// Call before the panels, so that a new press starts a new step.
    pub fn follow_gesture(&mut self, ctx: &egui::Context) {
        let (is_pressed, is_held) = ctx.input(|input| {
            let pointer = &input.pointer;
            (pointer.any_pressed(), pointer.any_down() || pointer.any_released())
        });
        if is_held && self.gesture.is_some() && ctx.input(|input| input.key_pressed(egui::Key::Escape)) {
            ctx.stop_dragging();
            self.undo();
        }
        if is_pressed || !(is_held || ctx.text_edit_focused()) {
            self.end_gesture();
        }
    }

    fn end_gesture(&mut self) {
        if self.gesture.take().is_some() {
            self.after_change(false);
        }
    }

    fn after_change(&mut self, changes_results: bool) {
        if changes_results {
            self.revision = next_revision();
        }
        self.follow(Scope::new(self.document.snapshot(), self.scope.path()));
        // Writing the graph out costs too much for each frame of a drag.
        self.is_unsaved = self.gesture.is_some() || self.saved.as_ref() != Some(&self.document.graph().to_string());
        let graph = &self.scope.resolved().graph;
        self.selection.retain(|item| match item {
            Item::Node(name) => graph.node(name).is_some(),
            Item::Annotation(index) => *index < graph.annotations.len(),
        });
        self.viewed.take_if(|(node, _)| graph.node(node).is_none());
        self.ghosts.retain(|output| self.scope.graph_at(0).find_output(output).is_ok());
    }

    pub fn select_only(&mut self, items: impl IntoIterator<Item = Item>) {
        self.selection = items.into_iter().collect();
    }

    pub fn selected_nodes(&self) -> impl Iterator<Item = &String> {
        self.selection.iter().filter_map(|item| if let Item::Node(name) = item { Some(name) } else { None })
    }

    /// The node that the inspector shows.
    pub fn active_node(&self) -> Option<&str> {
        if let Some(Item::Node(name)) = self.selection.last() { Some(name) } else { None }
    }

    /// The node and output on show, if that is a node on the canvas.
    pub fn shown(&self) -> Option<(String, String)> {
        let (node, output) = self.shown_anywhere()?;
        Some((self.scope.local_name(&node)?.to_owned(), output))
    }

    /// The full name of the node on show, and its output: the innermost that was chosen, or else the usual one.
    pub fn shown_anywhere(&self) -> Option<(String, String)> {
        let chosen = |depth: usize| {
            let (node, index) = self.viewed_outside.get(depth).unwrap_or(&self.viewed).as_ref()?;
            let output = self.scope.graph_at(depth).node(node)?.outputs.get(*index)?;
            Some(([&self.scope.path()[..depth], std::slice::from_ref(node)].concat().join("/"), output.name.clone()))
        };
        (0..=self.scope.path().len()).rev().find_map(chosen).or_else(|| usual_output(&self.document.snapshot()))
    }

    /// Whether the viewport was sent to another output than it would show by itself.
    pub fn is_viewing_elsewhere(&self) -> bool {
        self.viewed.is_some() && self.shown_anywhere() != usual_output(&self.document.snapshot())
    }

    /// The node and output that a graph with no outputs is saved with, so that `senrin run` writes what the window shows.
    pub fn stand_in_output(&self) -> Option<(String, String)> {
        let resolved = self.document.snapshot();
        let exists = |(node, _): &(String, String)| resolved.node(node).is_some();
        // A missing preset cuts the chain short, which was no choice of the user's.
        let is_cut = resolved.nodes.iter().any(|node| node.definition.is_none());
        // Nor is a look at some other node.
        let stays = is_cut || self.is_viewing_elsewhere();
        let choices = [self.saved_stand_in.clone().filter(|_| stays), self.shown_anywhere(), usual_output(&resolved)];
        choices.into_iter().flatten().find(exists).filter(|_| resolved.graph.outputs.is_empty())
    }

    /// As the evaluator names it.
    pub fn shown_output(&self) -> Option<String> {
        self.shown_anywhere().map(|(node, output)| format!("{node}.{output}"))
    }
}

/// The node and port of the graph's first output, else the end of the longest chain that makes something to look at.
fn usual_output(resolved: &Resolved) -> Option<(String, String)> {
    if let Some(Binding::Wire { node, output }) = resolved.graph.outputs.first().map(|(_, first)| &first.from) {
        return Some((node.clone(), output.clone()));
    }
    let mut depths: Vec<usize> = Vec::new();
    for node in &resolved.nodes {
        let depth_of = |source: &Source| if let Source::Wire { node, .. } = source { depths.get(*node) } else { None };
        depths.push(node.sources.iter().filter_map(depth_of).max().map_or(0, |depth| depth + 1));
    }
    let ends = resolved.nodes.iter().zip(depths).filter_map(|(node, depth)| Some((node, node.outputs.first()?, depth)));
    let visible = ends.filter(|(_, output, _)| is_visible(output.port_type));
    let (node, output, _) = visible.max_by_key(|(node, _, depth)| (*depth, resolved.graph.order_of(&node.name)))?;
    Some((node.name.clone(), output.name.clone()))
}

/// Whether values of this type are things to look at, which files can hold.
pub fn is_visible(port_type: PortType) -> bool {
    matches!(port_type, PortType::Geometry | PortType::Image)
}

/// A problem without its file and line, which edits have outdated.
pub fn describe(problem: &Problem) -> String {
    sentence(&Problem::new(problem.place.clone(), &problem.cause).to_string())
}
