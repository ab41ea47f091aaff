//! Finds a node of the graph by its name or its kind, inside groups and the user's presets too, or a frame by its title.

use eframe::egui::{self, Key, Modifiers, RichText};

use crate::NodeKind;
use crate::document::Resolved;
use crate::editor::commands::Command;
use crate::editor::session::{Item, Request, Session};
use crate::editor::{theme, widgets};

const MOST_LISTED: usize = 12;

struct Entry {
    /// The groups round it.
    path: Vec<String>,
    name: String,
    kind: String,
    /// For a frame, its place among the annotations of the graph on the canvas.
    frame: Option<usize>,
}

pub struct Find {
    entries: Vec<Entry>,
    query: String,
    cursor: usize,
}

fn list(graph: &Resolved, path: &[String], entries: &mut Vec<Entry>) {
    for node in graph.graph.nodes() {
        entries.push(Entry { path: path.into(), name: node.name.clone(), kind: node.kind.name(), frame: None });
        if let Some(inner) = graph.node(&node.name).and_then(|own| own.inner())
            && (matches!(node.kind, NodeKind::Group(_)) || inner.graph.path().is_some())
        {
            list(inner, &[path, std::slice::from_ref(&node.name)].concat(), entries);
        }
    }
}

impl Find {
    pub fn new(session: &Session) -> Self {
        let mut entries = Vec::new();
        list(&session.document().snapshot(), &[], &mut entries);
        for (index, frame) in session.graph().annotations.iter().enumerate().filter(|(_, own)| own.is_frame) {
            entries.push(Entry {
                path: Vec::new(),
                name: frame.text.clone(),
                kind: "frame".into(),
                frame: Some(index),
            });
        }
        Self { entries, query: String::new(), cursor: 0 }
    }

    /// Names that start with what was typed come first, then other names, and then kinds.
    fn matches(&self) -> Vec<usize> {
        let query = self.query.trim().to_lowercase().replace(' ', "_");
        let rank = |entry: &Entry| match entry.name.to_lowercase().replace(' ', "_") {
            name if name == query => Some(0),
            name if name.starts_with(&query) => Some(1),
            name if name.contains(&query) => Some(2),
            _ => entry.kind.to_lowercase().contains(&query).then_some(3),
        };
        let mut found =
            Vec::from_iter(self.entries.iter().enumerate().filter_map(|(index, own)| Some((rank(own)?, index))));
        found.sort();
        found.into_iter().map(|(_, index)| index).collect()
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &egui::Context, session: &mut Session) -> bool {
        let pressed = |key| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        let (is_entered, mut chosen) = (pressed(Key::Enter), None);
        let is_dismissed = widgets::dialog(ctx, "Find a node", 420.0, |ui| {
            let id = egui::Id::new("find text");
            if !ui.memory(|memory| memory.has_focus(id)) {
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            let field = egui::TextEdit::singleline(&mut self.query).id(id).hint_text("A name or a kind");
            if ui.add(field.desired_width(f32::INFINITY)).changed() {
                self.cursor = 0;
            }
            let matches = self.matches();
            self.cursor = self.cursor.saturating_add_signed(step).min(matches.len().saturating_sub(1));
            chosen = matches.get(self.cursor).copied().filter(|_| is_entered);
            let foot = ui.cursor().top() + MOST_LISTED as f32 * (theme::ROW_HEIGHT + 1.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            let first = (self.cursor + 1).saturating_sub(MOST_LISTED);
            for (place, &index) in matches.iter().enumerate().skip(first).take(MOST_LISTED) {
                let Entry { path, name, kind, .. } = &self.entries[index];
                let title = [path, std::slice::from_ref(name)].concat().join(" › ");
                let row = egui::Button::selectable(place == self.cursor, title)
                    .right_text(RichText::new(kind).color(theme::DIM));
                if ui.add_sized([ui.available_width(), theme::ROW_HEIGHT], row.truncate()).clicked() {
                    chosen = Some(index);
                }
            }
            // The box keeps its size, so that it stays still under the typing.
            ui.add_space((foot - ui.cursor().top()).max(0.0) + 6.0);
            ui.weak(format!("{} found", matches.len()));
        });
        let Some(Entry { path, name, frame, .. }) = chosen.map(|index| &self.entries[index]) else {
            return !is_dismissed;
        };
        if let Some(index) = frame {
            session.select_only([Item::Annotation(*index)]);
            session.requests.push(Request::Run(Command::FrameSelection));
        } else {
            session.go_to(&[path, std::slice::from_ref(name)].concat().join("/"));
        }
        false
    }
}
