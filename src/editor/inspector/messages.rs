//! A node's errors and warnings. They stand at the foot of the panel, so that no row moves as they come and go.

use eframe::egui::{self, Ui};
use senrin_core::Value;

use crate::document::Source;
use crate::editor::engine::Status;
use crate::editor::session::ports::bind;
use crate::editor::session::{Session, describe};
use crate::editor::{theme, widgets, wording};
use crate::{Place, Problem};

/// Returns the height that they took.
pub fn show(ui: &mut Ui, session: &mut Session, name: &str, status: &Status, most_height: f32) -> f32 {
    let problems: Vec<_> = session.node_problems().filter(|(node, _)| *node == name).map(|(_, p)| p.clone()).collect();
    let error = status.error.clone().or_else(|| formula_mistake(ui, session, name));
    let early = session.snapshot().early_starts(name, session.timeline().frames.0);
    let warnings = Vec::from_iter(early.into_iter().map(|own| own.cause).chain(status.warnings.iter().cloned()));
    if problems.is_empty() && error.is_none() && warnings.is_empty() && status.stopped_by.is_none() {
        return 0.0;
    }
    let frame = egui::Frame::new().fill(theme::WELL).inner_margin(egui::Margin::symmetric(14, 6));
    let area =
        egui::ScrollArea::vertical().id_salt("messages").max_height(most_height).min_scrolled_height(most_height);
    let shown = frame.show(ui, |ui| {
        area.auto_shrink([false, true]).show(ui, |ui| {
            for own in &problems {
                ui.horizontal_wrapped(|ui| problem(ui, session, name, own));
            }
            if let Some(cause) = &status.stopped_by {
                let text =
                    widgets::prose(&format!("Stopped by a mistake in `{cause}`"), theme::TEXT_SIZE, theme::ERROR);
                if ui.add(egui::Button::new(text)).clicked() {
                    session.go_to(cause);
                }
            }
            let errors = error.iter().filter(|_| problems.is_empty()).map(|error| (theme::ERROR, error));
            for (color, message) in errors.chain(warnings.iter().map(|warning| (theme::WARNING, warning))) {
                widgets::say(ui, color, &wording::sentence(message));
            }
        })
    });
    shown.response.rect.height() + ui.spacing().item_spacing.y
}

/// For a node that has not run.
fn formula_mistake(ui: &Ui, session: &Session, name: &str) -> Option<String> {
    let node = session.scope().resolved().node(name)?;
    node.definition.as_ref()?.inputs().iter().zip(&node.sources).find_map(|(input, source)| match source {
        Source::Value(Value::Text(text)) => super::formula::mistake(ui, input, text),
        _ => None,
    })
}

fn problem(ui: &mut Ui, session: &mut Session, name: &str, problem: &Problem) {
    let is_own = session.scope().local_name_in(problem) == Some(name);
    match &problem.place {
        Place::Port { port, .. } if is_own => {
            widgets::say(ui, theme::ERROR, &format!("Port `{port}`: {}", problem.cause));
            if ui.small_button("Reset").clicked() {
                session.edit([bind(name, port, None)]);
            }
        }
        Place::Node(_) if is_own => drop(widgets::say(ui, theme::ERROR, &wording::sentence(&problem.cause))),
        _ => drop(widgets::say(ui, theme::ERROR, &describe(problem))),
    }
}
