//! Asks for the name and the place of a new preset or variation, and writes it.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Ui};

use crate::document::{Preset, unused_name};
use crate::editor::backup::keep_copy;
use crate::editor::session::ports::bind;
use crate::editor::session::{Item, Session, describe};
use crate::editor::wording::name_of;
use crate::editor::{theme, widgets};
use crate::{Binding, Document, Edit, NodeKind, Problem};

pub struct Saving {
    subject: Subject,
    name: String,
    help: String,
    is_beside: bool,
    wants_cursor: bool,
}

enum Subject {
    /// All that is on the canvas, with its own inputs and outputs.
    Graph,
    /// Nodes that must be grouped first.
    Selection,
    /// A group or a preset.
    Node(String),
    /// A node's values, as a variation.
    Values(String),
}

/// What saving under a name would do.
enum Outlook {
    Refused(String),
    Replaces(PathBuf),
    /// With the preset of that name which it would hide.
    Adds(PathBuf, Option<Preset>),
}

impl Saving {
    pub fn new(session: &mut Session, is_variation: bool) -> Option<Self> {
        let (resolved, count) = (session.snapshot(), session.selected_nodes().count());
        let last = session.selected_nodes().last().and_then(|name| resolved.graph.node(name));
        let inner = last.and_then(|node| resolved.node(&node.name)?.inner()).filter(|_| count == 1);
        let (subject, name, help) = match (last, inner) {
            (Some(node), _) if is_variation => (
                Subject::Values(node.name.clone()),
                format!("my_{}", node.name),
                format!("A variation of `{}`.", node.kind.name()),
            ),
            (Some(node), Some(inner)) => {
                let prefix = if matches!(node.kind, NodeKind::Group(_)) { "" } else { "my_" };
                (Subject::Node(node.name.clone()), format!("{prefix}{}", node.name), inner.graph.note.clone())
            }
            (Some(node), None) => (Subject::Selection, format!("my_{}", node.name), String::new()),
            (None, _) if !is_variation && !resolved.outputs.is_empty() => {
                (Subject::Graph, "my_graph".to_owned(), resolved.graph.note.clone())
            }
            (None, _) => {
                session.complain("Select the nodes to save first.");
                return None;
            }
        };
        Some(Self {
            subject,
            name,
            help,
            is_beside: session.document().library().user_folder().is_none(),
            wants_cursor: true,
        })
    }

    fn outlook(&self, document: &Document) -> Outlook {
        let (name, graph) = (self.name.trim(), document.graph());
        let own = document.library().user_folder().map(Path::to_owned);
        let Some(folder) = (if self.is_beside { graph.preset_folder() } else { own }) else {
            return Outlook::Refused("Save the graph first, so that it has a folder.".to_owned());
        };
        if let Some(fault) = super::fault_in_name(name) {
            return Outlook::Refused(fault);
        }
        // In the user's folder it would change every graph that has the built-in one, the examples too.
        if document.library().node_type(name).is_some() || (!self.is_beside && document.library().graph(name).is_some())
        {
            return Outlook::Refused(format!("`{name}` is built in. Choose another name."));
        }
        let shelf = graph.shelf(document.library());
        let rank = |folder: Option<&Path>| {
            shelf.folders.iter().position(|other| Some(&**other) == folder).unwrap_or(usize::MAX)
        };
        let nearest = shelf.named(name).next().cloned();
        let order = nearest
            .as_ref()
            .map(|preset| rank(preset.file.as_deref().and_then(Path::parent)).cmp(&rank(Some(&folder))));
        let file = folder.join(format!("{name}.ron"));
        match (order, nearest.as_ref().and_then(|preset| preset.file.as_ref())) {
            (Some(std::cmp::Ordering::Less), Some(nearer)) => {
                Outlook::Refused(format!("{} would hide it.", nearer.display()))
            }
            (_, Some(old)) if Some(&**old) == graph.path() => {
                Outlook::Refused("That is this graph's own file.".to_owned())
            }
            // The graphs that use a preset would lose their ports to a variation.
            (Some(_), _)
                if matches!(self.subject, Subject::Values(_))
                    && !nearest.as_ref().is_some_and(|old| is_variation(old, document)) =>
            {
                Outlook::Refused("A preset has this name.".to_owned())
            }
            (Some(std::cmp::Ordering::Equal), Some(old)) => Outlook::Replaces(old.clone()),
            // On a system that ignores case, the name may be another file's.
            _ if file.exists() => Outlook::Replaces(file),
            _ => Outlook::Adds(file, nearest),
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &egui::Context, session: &mut Session) -> bool {
        let title = match self.subject {
            Subject::Graph => "Save the whole graph as a preset",
            Subject::Values(_) => "Save values as a variation",
            Subject::Selection | Subject::Node(_) => "Save as preset",
        };
        let (mut chosen, mut cancels) = (None, false);
        cancels |= widgets::dialog(ctx, title, 470.0, |ui| {
            egui::Grid::new("choices").num_columns(2).spacing([14.0, 8.0]).show(ui, |ui| self.rows(ui));
            let outlook = self.outlook(session.document());
            let (color, text) = match &outlook {
                Outlook::Refused(reason) => (theme::ERROR, reason.clone()),
                Outlook::Replaces(file) => (theme::WARNING, format!("{} exists already.", file.display())),
                Outlook::Adds(_, Some(hidden)) => (
                    theme::WARNING,
                    format!("It takes the place of the other `{}` in the graphs that see it.", hidden.name),
                ),
                Outlook::Adds(file, None) => (theme::DIM, format!("Writes {}", file.display())),
            };
            widgets::say(ui, color, &text);
            widgets::button_row(ui, |ui| {
                let (verb, file) = match &outlook {
                    Outlook::Refused(_) => ("Save", None),
                    Outlook::Replaces(file) => ("Replace", Some(file)),
                    Outlook::Adds(file, _) => ("Save", Some(file)),
                };
                // Enter alone never replaces or hides anything.
                let is_entered = matches!(outlook, Outlook::Adds(_, None)) && widgets::is_entered(ui);
                let button = ui.add_enabled_ui(file.is_some(), |ui| widgets::main_button(ui, verb)).inner;
                chosen = file.filter(|_| button.clicked() || is_entered).cloned();
                cancels = ui.button("Cancel").clicked();
            });
        });
        let Some(file) = chosen else { return !cancels };
        self.write(&file, session)
            .map_err(|problem| session.complain(format!("Not saved. {}", describe(&problem))))
            .is_err()
    }

    fn rows(&mut self, ui: &mut Ui) {
        let label = ui.weak("Name");
        let mut field = egui::TextEdit::singleline(&mut self.name).desired_width(380.0).show(ui);
        field.response.response.clone().labelled_by(label.id);
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_cursor) {
            widgets::select_all(&mut field, ui);
        }
        ui.end_row();
        let label = ui.weak("Description");
        ui.add(egui::TextEdit::singleline(&mut self.help).desired_width(380.0)).labelled_by(label.id);
        ui.end_row();
        ui.weak("Keep it");
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.is_beside, false, "With your presets");
            ui.add_space(8.0);
            ui.radio_value(&mut self.is_beside, true, "Beside this graph");
        });
    }

    /// The nodes of a preset give way to an instance of it, as one step of undo.
    fn write(&self, file: &Path, session: &mut Session) -> Result<(), Problem> {
        let (name, mut resolved) = (self.name.trim(), session.snapshot());
        let free_name = unused_name(name, |name| resolved.graph.node(name).is_some());
        let (timeline, mut edits) = (session.document().graph().at_frame(session.frame).timeline(), Vec::new());
        let (mut graph, instance) = match &self.subject {
            Subject::Graph => (resolved.as_preset(timeline)?, None),
            Subject::Values(node) => (resolved.variation_of(node, timeline)?, None),
            Subject::Node(node) => (resolved.preset_of(node, timeline)?, Some(node)),
            Subject::Selection => {
                edits.push(super::grouping(session, &free_name)?);
                let mut grouped = Document::new(resolved.graph.clone(), session.document().library().clone());
                grouped.apply(edits.clone())?;
                resolved = grouped.snapshot();
                (resolved.preset_of(&free_name, timeline)?, Some(&free_name))
            }
        };
        graph.note = self.help.trim().to_owned();
        let real_file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        if let Some(earlier) =
            session.document().graph().draft_of(&real_file).cloned().or(crate::Graph::load(file).ok())
        {
            graph.take_migrations_of(&earlier);
        }
        // Undo cannot bring a file back.
        let old = std::fs::read(file).ok().map(|old| keep_copy(file, &old)).transpose()?;
        graph.save_as_preset(file)?;
        session.forget_draft(&real_file);
        if let Some(node) = instance.and_then(|node| resolved.graph.node(node)).filter(|_| !session.scope().is_locked())
        {
            let is_default_now = |(port, binding): &(&String, &Binding)| {
                matches!(binding, Binding::Value(_)) && graph.inputs.contains_key(*port)
            };
            edits.extend(node.ports.iter().filter(is_default_now).map(|(port, _)| bind(&node.name, port, None)));
            edits.push(Edit::SetKind { node: node.name.clone(), kind: NodeKind::Preset(name.to_owned()) });
            let is_unnamed =
                node.name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_') == "group";
            let to = if is_unnamed && node.name != name { free_name.clone() } else { node.name.clone() };
            edits.push(Edit::RenameNode { from: node.name.clone(), to: to.clone() });
            session.edit(edits);
            session.select_only([Item::Node(to)]);
        }
        let aside = old.map(|old| format!(". The old one is kept as {}", name_of(Some(&old))));
        session.inform(format!("Saved {}{}", file.display(), aside.unwrap_or_default()));
        Ok(())
    }
}

fn is_variation(preset: &Preset, document: &Document) -> bool {
    preset.load(document.library()).is_ok_and(|graph| graph.is_variation)
}
