//! Asks for a preset's name, folder and tags.

use std::sync::Arc;

use eframe::egui;

use super::{Listed, library_files};
use crate::Document;
use crate::document::Filing;
use crate::editor::session::Session;
use crate::editor::{theme, widgets};

pub struct Details {
    listed: Arc<Listed>,
    name: String,
    folder: String,
    /// With commas between.
    tags: String,
    wants_cursor: bool,
}

impl Details {
    pub fn new(listed: Arc<Listed>) -> Self {
        let (name, filing) = (listed.preset.name.clone(), &listed.graph.filing);
        Self { name, folder: filing.folder.clone(), tags: filing.tags.join(", "), listed, wants_cursor: true }
    }

    fn refusal(&self, document: &Document) -> Option<String> {
        let (old, name) = (&self.listed.preset, self.name.trim());
        let file = old.file.as_ref().and_then(|file| file.canonicalize().ok());
        if file.is_some_and(|file| document.graph().draft_of(&file).is_some()) {
            return Some("Save your changes to this preset first.".into());
        }
        if name == old.name {
            return None;
        }
        let (library, shelf) = (document.library(), document.graph().shelf(document.library()));
        let is_built_in = library.node_type(name).is_some() || library.graph(name).is_some();
        let has_file = old.file.as_ref().is_some_and(|file| file.with_file_name(format!("{name}.ron")).exists());
        if is_built_in || has_file || shelf.named(name).next().is_some() {
            Some(format!("The name `{name}` is taken."))
        } else if shelf.named(&old.name).count() > 1 {
            Some(format!("It hides another `{}`, which its instances would turn into.", old.name))
        } else {
            super::fault_in_name(name)
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &egui::Context, session: &mut Session) -> bool {
        let (mut applies, mut cancels) = (false, false);
        cancels |= widgets::dialog(ctx, "Name, folder and tags", 440.0, |ui| {
            egui::Grid::new("details").num_columns(2).spacing([14.0, 8.0]).show(ui, |ui| {
                let rows = [
                    ("Name", &mut self.name, ""),
                    ("Folder", &mut self.folder, "None"),
                    ("Tags", &mut self.tags, "With commas between"),
                ];
                for (title, text, hint) in rows {
                    let label = ui.weak(title);
                    let mut field = egui::TextEdit::singleline(text).hint_text(hint).desired_width(380.0).show(ui);
                    field.response.response.clone().labelled_by(label.id);
                    if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_cursor) {
                        widgets::select_all(&mut field, ui);
                    }
                    ui.end_row();
                }
            });
            let refusal = self.refusal(session.document());
            match &refusal {
                Some(reason) => widgets::say(ui, theme::ERROR, reason),
                None => widgets::say(ui, theme::DIM, "Graphs that use it follow a new name, whenever they are opened."),
            };
            widgets::button_row(ui, |ui| {
                let button = ui.add_enabled_ui(refusal.is_none(), |ui| widgets::main_button(ui, "Apply")).inner;
                applies = refusal.is_none() && (button.clicked() || widgets::is_entered(ui));
                cancels = ui.button("Cancel").clicked();
            });
        });
        if !applies {
            return !cancels;
        }
        let tags = self.tags.split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(String::from).collect();
        let filing = Filing { folder: self.folder.trim().to_owned(), tags, ..Filing::default() };
        let refiled = library_files::refile(session, &self.listed.preset, self.name.trim(), filing);
        refiled.map_err(|problem| session.complain(problem)).is_err()
    }
}
