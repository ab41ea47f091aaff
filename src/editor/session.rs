//! The open document, and everything about it that the panels share.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use eframe::egui::{self, Id};
use indexmap::IndexSet;
use senrin_core::{PortType, Value};

use super::commands::Command;
use super::ports::Port;
use super::widgets::sentence;
use crate::document::{Resolved, Source};
use crate::{Binding, Document, Edit, Graph, Library, Place, Problem};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Node(String),
    /// By position in the graph's list.
    Annotation(usize),
}

pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// What one panel asks of the window.
pub enum Request {
    Run(Command),
    ChooseFile(Port),
    SaveImage,
}

pub struct Session {
    document: Document,
    opened: Arc<Resolved>,
    /// The file that Save writes.
    pub path: Option<PathBuf>,
    /// The text of the graph when it was last opened or saved. `None` if it was recovered.
    saved: Option<String>,
    is_unsaved: bool,
    /// Changes whenever a result may have.
    revision: u64,
    /// The drag or the typing whose edits make one step of undo.
    gesture: Option<Id>,
    /// The last is the one that the inspector shows.
    pub selection: IndexSet<Item>,
    /// The node and output that were sent to the viewport.
    pub viewed: Option<(String, usize)>,
    pub frame: i32,
    pub is_playing: bool,
    /// Asks the inspector to put the cursor in the selection's name.
    pub is_renaming: bool,
    pub notice: Option<Notice>,
    pub requests: Vec<Request>,
}

fn next_revision() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

impl Session {
    pub fn new(graph: Graph, library: Library) -> Self {
        let path = graph.path().map(PathBuf::from);
        let document = super::canvas::with_every_node_placed(Document::new(graph, library));
        Self {
            path,
            opened: document.snapshot(),
            saved: Some(document.graph().to_string()),
            is_unsaved: false,
            revision: next_revision(),
            gesture: None,
            selection: IndexSet::new(),
            viewed: None,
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

    pub fn graph(&self) -> &Graph {
        self.document.graph()
    }

    pub fn snapshot(&self) -> Arc<Resolved> {
        self.document.snapshot()
    }

    /// The value that an input of the graph had when the graph was opened.
    pub fn opened_input(&self, name: &str) -> Option<&Value> {
        self.opened.inputs.iter().find(|input| input.name == name).map(|input| &input.default)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    pub fn mark_saved(&mut self, path: PathBuf) {
        (self.path, self.saved, self.is_unsaved) = (Some(path), Some(self.graph().to_string()), false);
    }

    pub fn mark_recovered(&mut self, path: Option<PathBuf>) {
        (self.path, self.saved, self.is_unsaved) = (path, None, true);
    }

    pub fn name(&self) -> String {
        super::files::name_of(self.path.as_deref())
    }

    pub fn inform(&mut self, text: impl AsRef<str>) {
        self.notice = Some(Notice { text: sentence(text.as_ref()), is_error: false });
    }

    pub fn complain(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), is_error: true });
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

    fn change(&mut self, gesture: Option<Id>, edits: Vec<Edit>) -> bool {
        if edits.is_empty() {
            return true;
        }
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
        if step(&mut self.document) {
            self.after_change(true);
        }
    }

    /// For when a file that the graph reads has changed.
    pub fn outdate_results(&mut self) {
        self.revision = next_revision();
    }

    pub fn check_again(&mut self) {
        self.document.check_again();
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
        let graph = self.document.graph();
        // Writing the graph out costs too much for each frame of a drag.
        self.is_unsaved = self.gesture.is_some() || self.saved.as_ref() != Some(&graph.to_string());
        self.selection.retain(|item| match item {
            Item::Node(name) => graph.node(name).is_some(),
            Item::Annotation(index) => *index < graph.annotations.len(),
        });
        self.viewed.take_if(|(node, _)| graph.node(node).is_none());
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

    /// The node and output on show: the one chosen, else the graph's first output, else the end of the
    /// longest chain that makes something to look at.
    pub fn shown(&self) -> Option<(String, String)> {
        let resolved = self.snapshot();
        let output =
            |name: &str, index: usize| Some((name.to_owned(), resolved.node(name)?.outputs.get(index)?.name.clone()));
        let first_output = || match &self.graph().outputs.first()?.1.from {
            Binding::Wire { node, output } => Some((node.clone(), output.clone())),
            _ => None,
        };
        let last_in_chain = || {
            let mut depths: Vec<usize> = Vec::new();
            for node in &resolved.nodes {
                let upstream = node
                    .sources
                    .iter()
                    .filter_map(|source| if let Source::Wire { node, .. } = source { depths.get(*node) } else { None });
                depths.push(upstream.max().map_or(0, |depth| depth + 1));
            }

            let visible = resolved
                .nodes
                .iter()
                .zip(depths)
                .filter(|(node, _)| node.outputs.first().is_some_and(|first| is_visible(first.port_type)));
            output(&visible.max_by_key(|(node, depth)| (*depth, self.graph().order_of(&node.name)))?.0.name, 0)
        };
        self.viewed.as_ref().and_then(|(node, index)| output(node, *index)).or_else(first_output).or_else(last_in_chain)
    }
}

/// Whether values of this type are things to look at, which files can hold.
pub fn is_visible(port_type: PortType) -> bool {
    matches!(port_type, PortType::Geometry | PortType::Image)
}

/// The node on the canvas that a problem belongs to.
pub fn node_of(problem: &Problem) -> Option<&str> {
    match &problem.place {
        Place::Node(node) | Place::Port { node, .. } => node.split('/').next(),
        _ => None,
    }
}

/// A problem without its file and line, which edits have outdated.
pub fn describe(problem: &Problem) -> String {
    sentence(&Problem::new(problem.place.clone(), &problem.cause).to_string())
}
