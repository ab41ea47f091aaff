//! The selection's ports, drawn from their declarations. With nothing selected, the graph's own.

mod formula;
mod graph_page;
mod input_menu;
mod messages;
mod node_page;
mod number;
mod port_buttons;
mod spline;
mod values;

use eframe::egui::{self, Id, Response, RichText, Ui, vec2};
use senrin_core::{Input, PortType};

use super::commands::Command;
use super::engine::{Probe, Results};
use super::session::{Item, Request, Session};
use super::{theme, widgets};
use crate::port_text::{default_of, input_type, limits_of};
use crate::{Binding, Edit, Graph};

/// A wide panel sets its rows in columns of at least this width.
const COLUMN_WIDTH: f32 = 370.0;
const LABEL_WIDTH: f32 = 112.0;

#[derive(Default)]
pub struct Inspector {
    page: Option<Item>,
    /// The frames that the page must still stay for. A field keeps what was typed only if it is there to lose
    /// the keyboard, and the click that takes the keyboard may also select something else.
    staying: u8,
    messages_height: f32,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, results: &Results, figures: &Probe) {
        if self.staying == 0 {
            self.page = session.selection.last().cloned();
        }
        let page = &self.page;
        let height = ui.available_height();
        let status = match page {
            Some(Item::Node(name)) => results.activity.of(&session.scope().full_name(name)),
            _ => Default::default(),
        };
        let attributes = results.scene.iter().flat_map(|scene| scene.geometry.attributes()).map(|own| own.0.to_owned());
        formula::Hints { attributes: attributes.collect(), error: status.error.clone() }.offer(ui);
        let rows = egui::ScrollArea::vertical().id_salt(page).max_height((height - self.messages_height).max(0.0));
        rows.auto_shrink(false).show(ui, |ui| {
            egui::Frame::new().inner_margin(egui::Margin::symmetric(14, 10)).show(ui, |ui| {
                ui.push_id(page, |ui| match page {
                    Some(Item::Node(name)) => node_page::show(ui, session, name, &results.caches, figures),
                    Some(Item::Annotation(index)) => annotation_page(ui, session, *index),
                    None => graph_page::show(ui, session),
                });
            });
        });
        let messages_height = match page {
            Some(Item::Node(name)) => messages::show(ui, session, name, &status, 0.35 * height),
            _ => 0.0,
        };
        if (std::mem::replace(&mut self.messages_height, messages_height) - messages_height).abs() > 0.5 {
            ui.ctx().request_repaint();
        }
        let is_outdated = self.page.as_ref() != session.selection.last();
        self.staying = if ui.ctx().text_edit_focused() && !is_outdated { 2 } else { self.staying.saturating_sub(1) };
        if is_outdated || self.staying == 1 {
            ui.ctx().request_repaint();
        }
    }
}

fn annotation_page(ui: &mut Ui, session: &mut Session, index: usize) {
    let mut annotations = session.graph().annotations.clone();
    let Some(annotation) = annotations.get_mut(index) else { return };
    let label = ui.heading(if annotation.is_frame { "Frame" } else { "Note" });
    let field = if annotation.is_frame { egui::TextEdit::singleline } else { egui::TextEdit::multiline };
    let mut shown = field(&mut annotation.text).desired_width(f32::INFINITY).show(ui);
    let response = shown.response.response.clone().labelled_by(label.id);
    if std::mem::take(&mut session.is_renaming) {
        widgets::select_all(&mut shown, ui);
    }
    if response.changed() {
        session.edit_during(response.id, [Edit::SetAnnotations(annotations)]);
    }
}

/// A name that changes only when the typing ends. Returns the new name then.
fn name_field(ui: &mut Ui, name: &str, font: egui::TextStyle, width: f32, takes_cursor: bool) -> Option<String> {
    settled_text(ui, name, font, width, takes_cursor).1
}

fn settled_text(
    ui: &mut Ui,
    name: &str,
    font: egui::TextStyle,
    width: f32,
    takes_cursor: bool,
) -> (Response, Option<String>) {
    let id = ui.id().with(("name", name));
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| name.to_owned());
    let mut field = egui::TextEdit::singleline(&mut text).id(id).font(font).desired_width(width).show(ui);
    if takes_cursor {
        widgets::select_all(&mut field, ui);
    }
    let response = field.response.response;
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return (response, None);
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let is_kept = response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    (response, Some(text.trim().to_owned()).filter(|new| is_kept && new != name))
}

/// Returns the text, if it was changed.
fn note_field(ui: &mut Ui, note: &str) -> Option<(Id, String)> {
    let mut text = note.to_owned();
    let field = egui::TextEdit::multiline(&mut text)
        .hint_text(RichText::new("Add a note").color(theme::FAINT))
        .text_color(theme::DIM)
        .desired_rows(1);
    let response = ui.add(field.background_color(theme::WELL).desired_width(f32::INFINITY));
    response.changed().then_some((response.id, text))
}

/// Shows, in place of a group's input, what its node gives it. Returns whether it gives anything.
fn set_outside(ui: &mut Ui, session: &mut Session, input: &str) -> bool {
    let text = match session.scope().outer_node().and_then(|node| node.binding(input)) {
        None => return false,
        Some(Binding::Wire { node, output }) => format!("{node} › {output}"),
        Some(Binding::Input(name)) => name.clone(),
        Some(Binding::Keys(_)) => "keyed".to_owned(),
        Some(value) => value.to_string(),
    };
    let button = egui::Button::new(RichText::new(format!("Outside: {text}")).color(theme::VIEWED)).fill(theme::WELL);
    let response = ui.add_sized([ui.available_width(), theme::ROW_HEIGHT], button.truncate());
    if response.on_hover_text("The group's node sets this. Click to go there.").clicked() {
        session.requests.push(Request::Run(Command::Leave));
    }
    true
}

/// The rows of each section under its heading, after those that have none. `graph` is the one whose inputs they are.
fn in_sections<T: Copy>(
    ui: &mut Ui,
    graph: Option<&Graph>,
    rows: &[(&Input, T)],
    mut row: impl FnMut(&mut Ui, &Input, &T),
) {
    let mut sections = indexmap::IndexMap::<&str, Vec<_>>::from([("", Vec::new())]);
    for own in rows {
        let section = graph.and_then(|graph| graph.inputs.get(&own.0.name)).map_or("", |input| &input.section);
        sections.entry(section).or_default().push(*own);
    }
    for (section, rows) in sections.iter().filter(|(_, rows)| !rows.is_empty()) {
        if section.is_empty() {
            in_columns(ui, rows, &mut row);
        } else {
            let header = egui::CollapsingHeader::new(RichText::new(*section).color(theme::ACCENT)).default_open(true);
            header.show_unindented(ui, |ui| in_columns(ui, rows, &mut row));
        }
    }
}

/// Sets the rows in as many columns as fit, of about even height.
fn in_columns<T>(ui: &mut Ui, rows: &[(&Input, T)], mut row: impl FnMut(&mut Ui, &Input, &T)) {
    let height = |input: &Input| match input.port_type {
        PortType::Curve => 5,
        PortType::Ramp => 3,
        _ => 1,
    };
    let count = ((ui.available_width() / COLUMN_WIDTH) as usize).max(1);
    let total: usize = rows.iter().map(|(input, _)| height(input)).sum();
    let spacing = ui.spacing().item_spacing;
    ui.spacing_mut().item_spacing.x = 18.0;
    ui.columns(count, |columns| {
        let mut above = 0;
        for (input, extra) in rows {
            let ui = &mut columns[(above * count / total.max(8)).min(count - 1)];
            ui.spacing_mut().item_spacing = spacing;
            ui.push_id(&input.name, |ui| ui.horizontal_top(|ui| row(ui, input, extra)));
            above += height(input);
        }
    });
    ui.spacing_mut().item_spacing = spacing;
}

/// A port's name, with its help on hover. It is brighter when the port has been changed.
fn port_label(ui: &mut Ui, input: &Input, is_changed: bool) -> Response {
    let text = RichText::new(widgets::title_of(&input.name.replace('#', " "))).color(if is_changed {
        theme::TEXT
    } else {
        theme::DIM
    });
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let label = ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, theme::ROW_HEIGHT), layout, |ui| {
        ui.set_min_size(vec2(LABEL_WIDTH, theme::ROW_HEIGHT));
        ui.add(egui::Label::new(text).truncate().sense(egui::Sense::CLICK))
    });
    label.inner.on_hover_ui(|ui| help(ui, input))
}

fn help(ui: &mut Ui, input: &Input) {
    if !input.help.is_empty() {
        widgets::say(ui, theme::TEXT, &input.help);
    }
    let default = default_of(input).map(|default| format!("default {default}"));
    let facts: Vec<String> = [Some(input_type(input)), limits_of(input), default].into_iter().flatten().collect();
    ui.label(RichText::new(format!("{}: {}", input.name, facts.join("  ·  "))).small().color(theme::DIM));
}
