//! The tools that edit a liquid. Each use of one adds a control to the graph.

mod brush;
mod drawing;
mod handles;
mod strip;

use brush::{Brush, Brushing};
use drawing::Drawing;
use eframe::egui::{self, Id, PointerButton, Pos2, Response, Ui};
use handles::{Reshaping, ShownStroke};
use senrin_core::{Geometry, NodeRole, PortRole, Value};

use super::orbit::Projection;
use super::pick::{self, Hit};
use crate::editor::commands::Command;
use crate::editor::engine::Scene;
use crate::editor::liquid_edit::{self, LiquidEdit};
use crate::editor::session::ports::Port;
use crate::editor::session::{Item, Request, Session};

enum Gesture {
    /// The port follows the pointer. It has no node until the pointer has moved.
    Moving {
        held: Hit,
        port: Option<Port>,
    },
    Drawing(Drawing),
    Reshaping(Box<Reshaping>),
    Brushing(Brushing),
    /// The press found nothing to hold.
    Missed,
}

#[derive(Default)]
pub struct Tools {
    chosen: Option<Command>,
    /// With the surface as it was at the press.
    gesture: Option<(Gesture, Geometry)>,
    brush: Brush,
}

/// What a gesture works with.
struct Hand<'a> {
    session: &'a mut Session,
    edit: &'a LiquidEdit,
    mesh: &'a Geometry,
    projection: &'a Projection,
    painter: &'a egui::Painter,
    pointer: Pos2,
    is_down: bool,
}

fn new_edit(session: &mut Session) -> Option<LiquidEdit> {
    if session.frame <= 1 {
        session.complain("An edit fades in over the frames before it. Go to a later frame first.");
        return None;
    }
    liquid_edit::insert(session).inspect(|edit| show_new(session, &edit.name))
}

fn show_new(session: &mut Session, node: &str) {
    session.select_only([Item::Node(node.into())]);
    session.requests.push(Request::FrameGraph);
}

impl Tools {
    /// Taking up a tool shows the surface of an edit, and adds an edit if there is none.
    pub fn toggle(&mut self, tool: Command, session: &mut Session) {
        if self.chosen.take() == Some(tool) {
            return;
        }
        let mut edits = liquid_edit::all(session);
        let here = edits.iter().rfind(|edit| edit.key == session.frame).cloned();
        if let Some(edit) = here.or(liquid_edit::showing_surface(session)).or(edits.pop()).or_else(|| new_edit(session))
        {
            session.edit(edit.matching_surface(session));
            edit.view_surface(session);
            (self.chosen, session.is_playing) = (Some(tool), false);
        }
    }

    /// The edit that the chosen tool would change at this frame.
    fn target(&self, session: &Session) -> Option<LiquidEdit> {
        self.chosen?;
        liquid_edit::showing_surface(session)
            .filter(|edit| edit.key == session.frame || !edit.has_controls(session) && session.frame > 1)
    }

    pub fn is_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    /// Whether a tool has the pointer, so that the view must hold still.
    pub fn is_working(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn is_drawing(&self) -> bool {
        matches!(self.gesture, Some((Gesture::Drawing(_), _)))
    }

    pub fn work(
        &mut self,
        ui: &Ui,
        response: &Response,
        session: &mut Session,
        scene: Option<&Scene>,
        projection: &Projection,
    ) {
        let (is_pressed, is_down, is_plain, is_escaped) = ui.input(|input| {
            (
                input.pointer.button_pressed(PointerButton::Primary),
                input.pointer.primary_down(),
                input.modifiers.is_none(),
                input.key_pressed(egui::Key::Escape),
            )
        });
        let is_put_down = is_escaped && self.gesture.take().is_none() && response.contains_pointer();
        self.chosen.take_if(|_| is_put_down || liquid_edit::showing_surface(session).is_none());
        let (Some(tool), Some(edit)) = (self.chosen, self.target(session)) else {
            self.gesture = None;
            return;
        };
        let pointer = ui.ctx().pointer_latest_pos().unwrap_or_default();
        let painter = &ui.painter().with_clip_rect(projection.panel);
        if let Some((scene, marks)) = scene.and_then(|scene| Some((scene, scene.edit.as_ref()?))) {
            let draws = [Command::StrokeTool, Command::ShapeTool].contains(&tool);
            let strokes = if draws { ShownStroke::all(session, &edit, marks, projection) } else { Vec::new() };
            strokes.iter().for_each(|stroke| stroke.paint(ui, painter, pointer));
            let is_free = response.hovered() && is_plain && (is_pressed || !response.is_pointer_button_down_on());
            if self.gesture.is_none() && is_free {
                let gesture = self.offered(tool, &strokes, &scene.geometry, projection, pointer);
                match gesture {
                    Gesture::Missed if is_pressed => session.inform(
                        "Press on the liquid's free surface, away from the walls. The middle button or Alt orbits.",
                    ),
                    Gesture::Missed => {}
                    Gesture::Reshaping(_) => ui.ctx().set_cursor_icon(egui::CursorIcon::Grab),
                    _ => ui.ctx().set_cursor_icon(egui::CursorIcon::Crosshair),
                }
                self.gesture = is_pressed.then(|| (gesture, scene.geometry.clone()));
            }
        }
        if tool == Command::EraseTool && response.contains_pointer() {
            self.brush.show(ui, painter, pointer);
        }
        let Some((gesture, mesh)) = &mut self.gesture else { return };
        let mut hand = Hand { session, edit: &edit, mesh, projection, painter, pointer, is_down };
        match gesture {
            Gesture::Missed => {}
            Gesture::Drawing(drawing) => drawing.follow(&mut hand),
            Gesture::Reshaping(reshaping) => reshaping.follow(&mut hand),
            Gesture::Brushing(brushing) => brushing.follow(&mut hand),
            Gesture::Moving { held, port } => hand.follow_move(tool, response, *held, port),
        }
        self.gesture.take_if(|_| !is_down);
    }

    /// What a press would start.
    fn offered(
        &self,
        tool: Command,
        strokes: &[ShownStroke],
        mesh: &Geometry,
        projection: &Projection,
        pointer: Pos2,
    ) -> Gesture {
        match tool {
            Command::StrokeTool | Command::ShapeTool => match strokes.iter().find_map(|own| own.reshaping(pointer)) {
                Some(reshaping) => Gesture::Reshaping(reshaping.into()),
                None => Gesture::Drawing(Drawing::new(pointer, tool == Command::ShapeTool)),
            },
            Command::EraseTool => Gesture::Brushing(Brushing::new(self.brush)),
            _ => pick::surface(mesh, projection, pointer)
                .map_or(Gesture::Missed, |held| Gesture::Moving { held, port: None }),
        }
    }
}

impl Hand<'_> {
    /// Returns the new control's port that follows the pointer.
    fn add(&mut self, role: NodeRole, noun: &str, values: &[(PortRole, Value)]) -> Option<Port> {
        let control = self.edit.adding(self.session, role, noun, values)?;
        self.session.edit_during(Id::new("tool"), control.changes).then(|| show_new(self.session, &control.name))?;
        control.handle
    }

    fn set(&mut self, port: &Port, value: impl Into<Value>) {
        self.session.edit_during(Id::new("tool"), self.session.setting(port, &value.into()));
    }

    fn follow_move(&mut self, tool: Command, response: &Response, held: Hit, port: &mut Option<Port>) {
        let from = (PortRole::Held, self.projection.rounded(held.source).into());
        let to = self.projection.rounded(self.projection.moved(held.place, self.pointer));
        match port {
            _ if tool == Command::PinTool && self.is_down => {}
            _ if tool == Command::PinTool => _ = self.add(NodeRole::Pin, "pin", &[from]),
            Some(port) if response.drag_delta() != egui::Vec2::ZERO => self.set(port, to),
            None if response.dragged() => {
                let (role, noun) =
                    if tool == Command::DragTool { (NodeRole::Drag, "drag") } else { (NodeRole::Patch, "patch") };
                *port = self.add(role, noun, &[(PortRole::Moved, to.into()), from]);
            }
            _ => {}
        }
    }
}
