//! The tools that edit a liquid. Each use of one adds a control to the graph.

mod strip;

use eframe::egui::{self, Id, PointerButton, Pos2, Response, Shape};
use senrin_core::{Geometry, NodeRole, PortRole, Value};

use super::orbit::Projection;
use super::pick::{self, Hit};
use crate::editor::commands::Command;
use crate::editor::engine::Scene;
use crate::editor::liquid_edit::{self, LiquidEdit};
use crate::editor::session::ports::Port;
use crate::editor::session::{Item, Request, Session};
use crate::editor::theme;

/// In points: how far apart a stroke is sampled, and how near the liquid one of its ends must be.
const STROKE_STEP: f32 = 4.0;
const STROKE_REACH: f32 = 40.0;

enum Gesture {
    /// The port follows the pointer. It has no node until the pointer has moved.
    Moving {
        held: Hit,
        port: Option<Port>,
    },
    Drawing(Vec<Pos2>),
    /// The press found nothing to hold.
    Missed,
}

#[derive(Default)]
pub struct Tools {
    chosen: Option<Command>,
    gesture: Option<Gesture>,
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

    pub fn work(&mut self, response: &Response, session: &mut Session, scene: Option<&Scene>, projection: &Projection) {
        let (is_pressed, is_down, is_plain, is_escaped) = response.ctx.input(|input| {
            (
                input.pointer.button_pressed(PointerButton::Primary),
                input.pointer.primary_down(),
                input.modifiers.is_none(),
                input.key_pressed(egui::Key::Escape),
            )
        });
        let is_put_down = is_escaped && self.gesture.take().is_none() && response.contains_pointer();
        self.chosen.take_if(|_| is_put_down || liquid_edit::showing_surface(session).is_none());
        let mesh = scene.filter(|scene| scene.edit.is_some()).map(|scene| &scene.geometry);
        let (Some(tool), Some(edit), Some(mesh)) = (self.chosen, self.target(session), mesh) else {
            self.gesture = None;
            return;
        };
        let Some(pointer) = response.ctx.pointer_latest_pos() else { return };
        let painter = response.ctx.layer_painter(response.layer_id).with_clip_rect(projection.panel);
        if self.gesture.is_none()
            && response.hovered()
            && is_plain
            && (is_pressed || !response.is_pointer_button_down_on())
        {
            let hit = (tool != Command::StrokeTool).then(|| pick::surface(mesh, projection, pointer));
            match hit {
                Some(None) if is_pressed => {
                    session.inform(
                        "Press on the liquid's free surface, away from the walls. The middle button or Alt orbits.",
                    );
                    self.gesture = Some(Gesture::Missed);
                }
                Some(None) => {}
                _ if !is_pressed => response.ctx.set_cursor_icon(egui::CursorIcon::Crosshair),
                None => self.gesture = Some(Gesture::Drawing(vec![pointer])),
                Some(Some(held)) => self.gesture = Some(Gesture::Moving { held, port: None }),
            }
        }
        match &mut self.gesture {
            None | Some(Gesture::Missed) => {}
            Some(Gesture::Drawing(line)) => {
                line.extend(
                    (line[line.len() - 1].distance(pointer) > if is_down { STROKE_STEP } else { 0.5 })
                        .then_some(pointer),
                );
                painter.add(Shape::line(line.clone(), (2.5, theme::ACCENT)));
                if !is_down {
                    add_stroke(session, &edit, mesh, projection, line);
                }
            }
            Some(_) if tool == Command::PinTool && is_down => {}
            Some(Gesture::Moving { held, .. }) if tool == Command::PinTool => {
                add(session, &edit, NodeRole::Pin, "pin", &[(PortRole::Held, projection.rounded(held.source).into())]);
            }
            Some(Gesture::Moving { held, port }) => {
                let to = Value::from(projection.rounded(projection.moved(held.place, pointer)));
                match port {
                    Some(port) if response.drag_delta() != egui::Vec2::ZERO => {
                        session.edit_during(Id::new("tool"), session.setting(port, &to));
                    }
                    None if response.dragged() => {
                        let values = [(PortRole::Moved, to), (PortRole::Held, projection.rounded(held.source).into())];
                        let (role, noun) = if tool == Command::DragTool {
                            (NodeRole::Drag, "drag")
                        } else {
                            (NodeRole::Patch, "patch")
                        };
                        *port = add(session, &edit, role, noun, &values);
                    }
                    _ => {}
                }
            }
        }
        self.gesture.take_if(|_| !is_down);
    }
}

/// Returns the new control's port that follows the pointer.
fn add(
    session: &mut Session,
    edit: &LiquidEdit,
    role: NodeRole,
    noun: &str,
    values: &[(PortRole, Value)],
) -> Option<Port> {
    let control = edit.adding(session, role, noun, values)?;
    session.edit_during(Id::new("tool"), control.changes).then(|| show_new(session, &control.name))?;
    control.handle
}

fn add_stroke(session: &mut Session, edit: &LiquidEdit, mesh: &Geometry, projection: &Projection, line: &[Pos2]) {
    let [first, _, .., last] = *line else { return };
    if ![first, last].into_iter().any(|end| pick::is_near(mesh, projection, end, STROKE_REACH)) {
        return session.complain("The stroke misses the liquid. Start or end it on the surface.");
    }
    let points = Vec::from_iter(
        line.iter().map(|at| projection.slopes(*at)).map(|slopes| format!("{:.4},{:.4}", slopes.x, slopes.y)),
    );
    let (eye, direction) = (projection.camera.position(), projection.camera.forward());
    add(
        session,
        edit,
        NodeRole::Stroke,
        "stroke",
        &[
            (PortRole::StrokeUpright, true.into()),
            (PortRole::StrokePoints, points.join(" ").as_str().into()),
            (PortRole::StrokeEye, eye.into()),
            (PortRole::StrokeDirection, direction.into()),
        ],
    );
}
