//! Choosing a model's parts by clicking them. Nothing is changed until the choice is accepted.

use eframe::egui::{self, Align2, Key, Painter, Response, Ui, vec2};
use senrin_core::{Domain, Geometry, PortRole, Value, matching_names, names};

use super::orbit::Projection;
use super::pick;
use crate::Edit;
use crate::editor::engine::Scene;
use crate::editor::session::Session;
use crate::editor::session::ports::Port;
use crate::editor::{theme, widgets};

#[derive(Default)]
pub struct PartPicker {
    picking: Option<Picking>,
}

struct Picking {
    port: Port,
    /// As the evaluator names it.
    output: String,
    /// As the port takes them.
    patterns: String,
    /// Any other edit ends the picking.
    revision: u64,
}

/// For the selected node if it picks parts, and else for the first in the graph that does.
fn start(session: &Session) -> Option<Picking> {
    let resolved = session.snapshot();
    let selected = session.active_node().and_then(|name| resolved.node(name));
    selected.into_iter().chain(&resolved.nodes).find_map(|node| {
        let mut inputs = node.definition.iter().flat_map(|definition| definition.inputs()).zip(&node.sources);
        let (input, source) = inputs.find(|(input, _)| input.role == Some(PortRole::KeptParts))?;
        let Value::Text(patterns) = session.scope().value_of(source, input, session.frame)? else { return None };
        let output = node.outputs.iter().find(|output| output.port_type == senrin_core::PortType::Geometry)?;
        Some(Picking {
            port: Port::of(&node.name, &input.name),
            output: format!("{}.{}", session.scope().full_name(&node.name), output.name),
            patterns: patterns.to_string(),
            revision: session.revision(),
        })
    })
}

impl PartPicker {
    /// While picking: the output to show, and the edit that would make it show every part.
    pub fn preview(&self, session: &Session) -> Option<(String, Edit)> {
        let picking = self.picking.as_ref()?;
        Some((picking.output.clone(), session.setting(&picking.port, &"".into())?))
    }

    pub fn picked(&self) -> Option<String> {
        self.picking.as_ref().map(|picking| picking.patterns.clone())
    }

    /// It is there only for a graph that has a model.
    pub fn button(&mut self, ui: &mut Ui, session: &mut Session) {
        self.picking.take_if(|picking| picking.revision != session.revision());
        let Some(new) = start(session) else { return };
        ui.separator();
        let button = ui.selectable_label(self.picking.is_some(), "Pick parts");
        if button.on_hover_text("Choose a model's parts by clicking them").clicked() && !self.accept(session) {
            self.picking = Some(new);
        }
    }

    fn accept(&mut self, session: &mut Session) -> bool {
        let Some(picking) = self.picking.take() else { return false };
        session.edit(session.setting(&picking.port, &picking.patterns.as_str().into()));
        true
    }

    pub fn work(
        &mut self,
        response: &Response,
        painter: &Painter,
        session: &mut Session,
        scene: Option<&Scene>,
        projection: &Projection,
    ) {
        let Some(picking) = &mut self.picking else { return };
        let mut hint = "Click parts to pick them. Enter accepts, and Escape leaves them as they were.".to_owned();
        if let Some(model) = scene.filter(|scene| scene.output == picking.output).map(|scene| &scene.geometry) {
            let under = response
                .hover_pos()
                .filter(|_| !response.dragged())
                .and_then(|pointer| part_at(model, projection, pointer));
            match under {
                _ if model.part_names().is_empty() => "This model has no named parts.".clone_into(&mut hint),
                Some((part, _)) if response.clicked() => picking.patterns = toggled(&picking.patterns, model, part),
                Some((part, pointer)) => {
                    widgets::caption(
                        painter,
                        pointer + vec2(16.0, 16.0),
                        Align2::LEFT_TOP,
                        &model.part_names()[part],
                        theme::TEXT,
                    );
                }
                None => {}
            }
        }
        widgets::caption(
            painter,
            response.rect.center_top() + vec2(0.0, 10.0),
            Align2::CENTER_TOP,
            &hint,
            theme::ACCENT,
        );
        let is_pressed =
            |key| !response.ctx.egui_wants_keyboard_input() && response.ctx.input(|input| input.key_pressed(key));
        if is_pressed(Key::Enter) {
            self.accept(session);
        } else if is_pressed(Key::Escape) {
            self.picking = None;
        }
    }
}

/// Its place in the model's list of names.
fn part_at(model: &Geometry, projection: &Projection, pointer: egui::Pos2) -> Option<(usize, egui::Pos2)> {
    let (attribute, triangle) = (model.attribute(names::PART)?, pick::triangle(model, projection, pointer)?);
    let element = if attribute.domain == Domain::Triangle { triangle } else { model.triangles()[triangle][0] as usize };
    let part = (*attribute.values.values::<i32>().ok()?.get(element)? as usize).wrapping_sub(1);
    (part < model.part_names().len()).then_some((part, pointer))
}

/// The parts that were picked, each by its own name, with one more or one less.
fn toggled(patterns: &str, model: &Geometry, part: usize) -> String {
    let all = Vec::from_iter(model.part_names().iter().map(String::as_str));
    let before = matching_names(patterns, &all, names::PART).ok().filter(|_| !patterns.trim().is_empty());
    let is_picked = |&index: &usize| before.as_ref().is_some_and(|before| before[index]) != (index == part);
    // A comma would end the name, and `?` stands for any one letter.
    Vec::from_iter((0..all.len()).filter(is_picked).map(|index| all[index].replace(',', "?"))).join(", ")
}
