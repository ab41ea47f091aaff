//! Handles that move, rotate and scale the selected node. Its ports say what they are for by their roles.

mod moving;
mod scaling;
mod turning;

use eframe::egui::{self, Align2, Color32, Response, Stroke, Ui, vec2};
use senrin_core::glam::{EulerRot, Mat3, Vec3};
use senrin_core::{Camera, Input, PortRole, Value};

use super::orbit::Projection;
use crate::editor::commands::Command;
use crate::editor::session::Session;
use crate::editor::session::ports::Port;
use crate::editor::{theme, widgets};

const ARM: f32 = 64.0;

#[derive(Clone)]
struct Held {
    port: Port,
    input: Input,
    value: Value,
}

/// The ports of a node that handles can change.
#[derive(Clone)]
struct Thing {
    name: String,
    ports: Vec<Held>,
}

#[derive(Default)]
pub struct Gizmo {
    /// `None` moves.
    pub mode: Option<Command>,
    last_moved: Option<Port>,
    /// The node as it was when a ring or a box was taken hold of, and how far that has gone since.
    drag: Option<(Thing, f32)>,
}

impl Thing {
    fn of(session: &Session, name: &str) -> Option<Self> {
        let (scope, node) = (session.scope(), session.scope().resolved().node(name)?);
        let inputs = node.definition.as_ref()?.inputs();
        let ports = inputs.iter().zip(&node.sources).filter_map(|(input, source)| {
            let is_spare = input.name.contains('#') && session.binding(name, &input.name).is_none();
            let is_idle = is_spare
                || scope.is_ruled_out(input, inputs, &node.sources)
                || session.outer_binding(name, &input.name).is_some();
            let value = scope
                .value_of(source, input, session.frame)
                .filter(|_| !is_idle && (input.is_position || input.role.is_some()))?;
            matches!(value, Value::Float(_) | Value::Vector(_)).then(|| Held {
                port: Port::of(name, &input.name),
                input: input.clone(),
                value,
            })
        });
        Some(Self { name: name.to_owned(), ports: ports.collect() })
    }

    fn port(&self, role: PortRole) -> Option<&Held> {
        self.ports.iter().find(|held| held.input.role == Some(role))
    }

    /// A number is in all three.
    fn value(&self, role: PortRole) -> Option<Vec3> {
        self.port(role).map(Held::parts)
    }

    fn place(&self) -> Option<Vec3> {
        let is_place =
            |input: &Input| input.is_position && !matches!(input.role, Some(PortRole::Aim | PortRole::Pivot));
        let place = self.ports.iter().find(|held| is_place(&held.input))?.parts();
        Some(place + self.value(PortRole::Pivot).unwrap_or_default())
    }

    /// From its place to its aim, or toward a distant light.
    fn facing(&self) -> Option<Vec3> {
        let of_angles = || {
            let (round, up) = (self.value(PortRole::Azimuth)?.x, self.value(PortRole::Elevation).unwrap_or_default().x);
            Some(Mat3::from_rotation_z(round.to_radians()) * Mat3::from_rotation_x(-up.to_radians()) * Vec3::NEG_Y)
        };
        let to_aim = self.value(PortRole::Aim).zip(self.place()).map(|(aim, place)| aim - place);
        to_aim.or_else(of_angles).filter(|facing| facing.try_normalize().is_some())
    }

    /// Its own, in the world.
    fn axes(&self) -> Mat3 {
        match self.value(PortRole::Turn).map(|degrees| degrees.map(f32::to_radians)) {
            Some(turn) => Mat3::from_euler(EulerRot::ZYX, turn.z, turn.y, turn.x),
            None => self.facing().map_or(Mat3::IDENTITY, |facing| Camera::axes(facing.normalize())),
        }
    }

    /// The line to its aim, and its rectangle if it has one.
    fn paint_outline(&self, ui: &Ui, projection: &Projection, center: Vec3) {
        let line = |points: &[Vec3]| {
            let seen = points.iter().map(|point| projection.point(*point)).collect::<Option<Vec<_>>>();
            seen.map(|seen| ui.painter().line(seen, Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.6))))
        };
        let reach =
            if self.port(PortRole::Aim).is_some() { 1.0 } else { 2.0 * ARM * projection.metres_per_point(center) };
        self.facing().map(|facing| line(&[center, center + facing * reach]));
        if let Some((width, height)) = self.value(PortRole::Width).zip(self.value(PortRole::Height)) {
            let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]];
            line(&corners.map(|[x, y]| center + self.axes() * Vec3::new(x * width.x, y * height.x, 0.0)));
        }
    }
}

impl Held {
    fn parts(&self) -> Vec3 {
        self.value.get().unwrap_or_else(|_| Vec3::splat(self.value.get().unwrap_or_default()))
    }

    /// A value of its own type, within its limits.
    fn with(&self, parts: Vec3) -> (Port, Value) {
        let [least, most] = [self.input.min.unwrap_or(f32::MIN.into()), self.input.max.unwrap_or(f32::MAX.into())];
        let parts = parts.map(|part| (part + 0.0).max(least as f32).min(most as f32));
        (self.port.clone(), if let Value::Float(_) = self.value { parts.x.into() } else { parts.into() })
    }
}

/// White under the pointer.
fn lit(handle: &Response, color: Color32) -> Color32 {
    if handle.hovered() || handle.dragged() { Color32::WHITE } else { color }
}

impl Gizmo {
    /// A thing that has no place has its handles at `middle`.
    pub fn show(&mut self, ui: &Ui, session: &mut Session, projection: &Projection, middle: Vec3) {
        let Some(thing) = session.active_node().and_then(|name| Thing::of(session, name)) else { return };
        let center = thing.place().unwrap_or(middle);
        thing.paint_outline(ui, projection, center);
        let Some(mode) = self.mode else { return moving::show(ui, session, &thing, projection, &mut self.last_moved) };

        self.drag.take_if(|_| ui.ctx().dragged_id().is_none());
        let (start, mut progress) = self.drag.clone().unwrap_or((thing.clone(), 0.0));
        let handles = if mode == Command::TurnHandles { turning::show } else { scaling::show };
        match handles(ui, &start, center, projection, &mut progress) {
            Outcome::Changes(values) => {
                let edits = Vec::from_iter(values.iter().filter_map(|(port, value)| session.setting(port, value)));
                session.edit_during(egui::Id::new("handles"), edits);
                self.drag = Some((start, progress));
            }
            Outcome::Unable => {
                let text = format!(
                    "`{}` has nothing to {}. For geometry, add a `transform`.",
                    thing.name,
                    mode.label().to_lowercase()
                );
                widgets::caption(
                    ui.painter(),
                    projection.panel.center_bottom() - vec2(0.0, 34.0),
                    Align2::CENTER_BOTTOM,
                    &text,
                    theme::DIM,
                );
            }
            Outcome::Idle => {}
        }
    }
}

enum Outcome {
    Idle,
    Changes(Vec<(Port, Value)>),
    /// The node has no port for these handles.
    Unable,
}
