//! What the thing under the pointer is, and what it carries.

use eframe::egui::{Color32, Response};

use super::layout::{Hit, Layout};
use super::model::{Model, PinId, Side};
use crate::editor::commands::Command;
use crate::editor::engine::{Activity, Probe};
use crate::editor::session::Session;
use crate::editor::{theme, widgets, wording};

type Line = (String, Color32);

pub fn show(response: &Response, layout: &Layout<'_>, hit: Hit, session: &Session, activity: &Activity, probe: &Probe) {
    let model = layout.model;
    let carried = |pin: PinId| {
        let (node, output) = model.names(pin);
        let value = probe.describe(&format!("{}.{output}", session.scope().full_name(node)));
        (value.unwrap_or_default(), theme::VIEWED)
    };
    let mut lines: Vec<Line> = match hit {
        // A new node's pin lands under the pointer, and its help would cover the node.
        Hit::Pin(id) if id.side == Side::Input && model.pin(id).is_wired => return,
        Hit::Pin(id) => {
            let value = (id.side == Side::Output).then(|| carried(id));
            [heading(model, id)].into_iter().chain(value).chain([(model.pin(id).help.clone(), theme::TEXT)]).collect()
        }
        Hit::Eye(_) => vec![(Command::View.label().to_owned(), theme::TEXT)],
        Hit::Footer(_) => vec![("Show or hide the other pins".to_owned(), theme::TEXT)],
        Hit::Card(card) => {
            let card = &model.cards[card];
            let status = activity.of(&session.scope().full_name(&card.name));
            let error =
                card.problem.iter().chain(&status.error).take(1).map(|error| (wording::sentence(error), theme::ERROR));
            let warnings = status.warnings.iter().map(|warning| (wording::sentence(warning), theme::WARNING));
            error.chain(warnings).chain([(card.note.clone(), theme::TEXT)]).collect()
        }
        Hit::Nothing => {
            let Some(wire) = response.hover_pos().and_then(|pointer| layout.wire_at(pointer)) else { return };
            let (title, color) = heading(model, wire.from);
            vec![(format!("{} › {title}", model.names(wire.from).0), color), carried(wire.from)]
        }
        Hit::Annotation(_) | Hit::Corner(_) => return,
    };
    lines.retain(|(text, _)| !text.is_empty());
    if !lines.is_empty() {
        response.clone().on_hover_ui_at_pointer(|ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            lines.into_iter().for_each(|(text, color)| drop(widgets::say(ui, color, &text)));
        });
    }
}

fn heading(model: &Model, id: PinId) -> Line {
    let pin = model.pin(id);
    let field = match (pin.is_field, id.side) {
        (false, _) => "",
        (true, Side::Input) => " or field",
        (true, Side::Output) => " field",
    };
    (format!("{}: {}{field}", pin.name, pin.port_type), theme::type_color(pin.port_type))
}
