//! What can be changed about an input of the graph, apart from its value.

use eframe::egui::{self, Id, Ui};
use senrin_core::{Input, PortType};

use super::name_field;
use crate::editor::session::ports::Port;
use crate::editor::session::{Item, Session};
use crate::editor::typing;
use crate::{Edit, GraphInput};

const FIELD_WIDTH: f32 = 220.0;
const ID: &str = "input menu";

/// It is tied to no row, so that it stays open and in place while its input is renamed or moved.
#[derive(Clone)]
struct Open {
    input: String,
    under: egui::Rect,
}

pub fn open(ui: &Ui, input: &str, under: egui::Rect) {
    ui.data_mut(|data| data.insert_temp(Id::new(ID), Open { input: input.to_owned(), under }));
}

pub fn show(ui: &Ui, session: &mut Session) {
    let (id, resolved) = (Id::new(ID), session.snapshot());
    let Some(mut open) = ui.data(|data| data.get_temp::<Open>(id)) else { return };
    let input = resolved.inputs.iter().find(|input| input.name == open.input);
    let mut is_open = input.is_some();
    let popup = egui::Popup::new(id, ui.ctx().clone(), open.under, ui.layer_id()).kind(egui::PopupKind::Menu);
    let popup =
        popup.layout(egui::Layout::top_down_justified(egui::Align::Min)).style(egui::containers::menu::menu_style);
    let popup = popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).open_bool(&mut is_open);
    popup.show(|ui| input.inspect(|input| contents(ui, session, input, &mut open.input)));
    ui.data_mut(|data| if is_open { _ = data.insert_temp(id, open) } else { data.remove::<Open>(id) });
}

fn contents(ui: &mut Ui, session: &mut Session, input: &Input, new_name: &mut String) {
    let name = &input.name;
    let Some((place, _, before)) = session.graph().inputs.get_full(name) else { return };
    let (before, count) = (before.clone(), session.graph().inputs.len());
    let mut edited = before.clone();
    ui.set_width(FIELD_WIDTH + 70.0);
    egui::Grid::new("declaration").num_columns(2).spacing([10.0, 4.0]).show(ui, |ui| {
        ui.weak("Name");
        if let Some(to) = name_field(ui, name, egui::TextStyle::Body, FIELD_WIDTH, false)
            && session.edit([Edit::RenameInput { from: name.clone(), to: to.clone() }])
        {
            *new_name = to;
        }
        ui.end_row();
        declaration(ui, &mut edited);
        ui.weak("Order");
        ui.horizontal(|ui| {
            for (text, to) in
                [("Move up", place.checked_sub(1)), ("Move down", Some(place + 1).filter(|&to| to < count))]
            {
                if ui.add_enabled(to.is_some(), egui::Button::new(text).frame(true)).clicked() {
                    session.edit(to.map(|to| Edit::MoveInput { name: name.clone(), to }));
                }
            }
        });
    });
    if edited != before {
        session.edit_during(Id::new(("declaration", name)), [Edit::SetInput { name: new_name.clone(), input: edited }]);
    }
    ui.separator();
    for (node, port) in session.graph().readers_of_input(name).into_iter().take(8) {
        let button = ui.button(format!("Go to {node} › {port}"));
        if button.clicked() {
            session.select_only([Item::Node(node)]);
            ui.close();
        }
    }
    let opened = session.opened_input(name).filter(|opened| **opened != input.default).cloned();
    if ui.add_enabled(opened.is_some(), egui::Button::new("Reset to its value when opened")).clicked() {
        session.edit(opened.and_then(|value| session.setting(&Port::OfGraph(name.clone()), &value)));
        ui.close();
    }
    let own = Port::OfGraph(name.clone());
    if ui.add_enabled(session.keys_of(&own).is_some(), egui::Button::new("Remove all keys")).clicked() {
        session.edit(session.keying(&own, Vec::new()));
        ui.close();
    }
    if ui.button("Remove input").on_hover_text("The ports that read it keep its value.").clicked() {
        session.edit([Edit::RemoveInput(name.clone())]);
    }
}

fn declaration(ui: &mut Ui, input: &mut GraphInput) {
    let label = ui.weak("Section").on_hover_text("Inputs with the same one stand together, under that heading.");
    let (field, typed) = ui
        .push_id("section", |ui| super::settled_text(ui, &input.section, egui::TextStyle::Body, FIELD_WIDTH, false))
        .inner;
    field.labelled_by(label.id);
    typed.into_iter().for_each(|typed| input.section = typed);
    ui.end_row();
    let label = ui.weak("Help");
    ui.add(egui::TextEdit::multiline(&mut input.help).desired_rows(2).desired_width(FIELD_WIDTH)).labelled_by(label.id);
    ui.end_row();
    if !input.port_type.is_numeric() || input.port_type == PortType::Bool {
        return;
    }
    let label = ui.weak("Unit");
    ui.add(egui::TextEdit::singleline(&mut input.unit).desired_width(FIELD_WIDTH)).labelled_by(label.id);
    ui.end_row();
    ui.weak("Slider").on_hover_text("The range of the bar. A value can be typed or dragged past it.");
    let mut ends = [input.slider.map(|slider| slider.0), input.slider.map(|slider| slider.1)];
    if range(ui, "Slider", &mut ends) {
        let is_cleared = input.slider.is_some() && ends.contains(&None);
        let from = ends[0].unwrap_or(ends[1].map_or(0.0, |to| (to - 1.0).min(0.0)));
        input.slider = (!is_cleared).then(|| (from, ends[1].unwrap_or(from + 1.0)));
    }
    ui.weak("Limits").on_hover_text("A value outside them is refused.");
    let mut ends = [input.min, input.max];
    if range(ui, "Limit", &mut ends) {
        [input.min, input.max] = ends;
        let limited = |end: f64| end.max(ends[0].unwrap_or(end)).min(ends[1].unwrap_or(f64::MAX));
        input.slider = input.slider.map(|(from, to)| (limited(from), limited(to))).filter(|(from, to)| from < to);
    }
}

/// Two numbers, either of which may be left empty. Returns whether one changed.
fn range(ui: &mut Ui, name: &str, ends: &mut [Option<f64>; 2]) -> bool {
    let before = *ends;
    ui.horizontal(|ui| {
        for (end, word) in ends.iter_mut().zip(["from", "to"]) {
            let label = ui.weak(word);
            label.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, format!("{name} {word}")));
            let text = end.map(|end| end.to_string()).unwrap_or_default();
            let (field, typed) =
                ui.push_id((name, word), |ui| super::settled_text(ui, &text, egui::TextStyle::Body, 70.0, false)).inner;
            field.labelled_by(label.id);
            match typed {
                Some(typed) if typed.is_empty() => *end = None,
                Some(typed) => *end = typing::read_plain(ui.ctx(), &typed).or(*end),
                None => {}
            }
        }
    });
    ui.end_row();
    *ends != before
}
