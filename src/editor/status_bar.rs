//! The line at the foot of the window, and the notices that pass over it.

use eframe::egui::{self, Align2, Ui};

use super::engine::Engine;
use super::export::Export;
use super::session::scope::full_node_of;
use super::session::{Notice, Session, Severity, describe};
use super::{theme, widgets};

const HINT: &str = "Tab adds a node   ·   P shows presets   ·   Double-click a node to view it   ·   Drop a mesh on the window   ·   F1 is help";

#[derive(Default)]
pub struct StatusBar {
    /// With the time at which it goes.
    notice: Option<(Notice, f64)>,
}

impl StatusBar {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, engine: &Engine, export: &mut Export, timeline: f32) {
        ui.horizontal(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                export.progress(ui);
                if let Some((node, frame, goal)) = &engine.results.simulating {
                    ui.weak(format!("Simulating {node}: frame {frame} of {goal}"));
                } else if let Some(node) = engine.slow_node() {
                    ui.weak(format!("Computing {node}…"));
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| problems(ui, session, engine));
            });
        });
        self.notice(ui.ctx(), session, timeline);
    }

    /// It stands clear of the timeline, which is so many points high.
    fn notice(&mut self, ctx: &egui::Context, session: &mut Session, timeline: f32) {
        let now = ctx.input(|input| input.time);
        if let Some(notice) = session.notice.take() {
            let seconds = if matches!(notice.severity, Severity::News) { 3.0 } else { 8.0 };
            self.notice = Some((notice, now + seconds));
        }
        self.notice.take_if(|(_, end)| *end <= now);
        let Some((notice, end)) = &self.notice else { return };
        ctx.request_repaint_after_secs((end - now) as f32);
        let color = match notice.severity {
            Severity::News => theme::TEXT,
            Severity::Warning => theme::WARNING,
            Severity::Error => theme::ERROR,
        };
        let area = egui::Area::new("notice".into()).order(egui::Order::Tooltip).interactable(false);
        area.anchor(Align2::CENTER_BOTTOM, [0.0, -42.0 - timeline]).show(ctx, |ui| {
            let frame = egui::Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(14, 9));
            frame.stroke((1.0, color.gamma_multiply(0.5))).show(ui, |ui| {
                ui.set_max_width(640.0);
                widgets::say(ui, color, &notice.text);
            });
        });
    }
}

fn problems(ui: &mut Ui, session: &mut Session, engine: &Engine) {
    let known = session.document().problems();
    let Some(first) = engine.results.problem().or(known.first()).cloned() else {
        ui.add(egui::Label::new(egui::RichText::new(HINT).small().color(theme::DIM)).truncate());
        return;
    };
    let more = if known.len() > 1 { format!("{}. ", widgets::counted(known.len(), "problem")) } else { String::new() };
    let text = widgets::prose(&format!("⚠ {more}{}", describe(&first)), theme::TEXT_SIZE, theme::ERROR);
    let label = ui.add(egui::Label::new(text).truncate().sense(egui::Sense::click()));
    if full_node_of(&first).is_some() && label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        session.go_to_problem(&first);
    }
}
