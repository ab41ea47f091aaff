//! The strokes among an edit's controls.

use std::sync::Arc;

use senrin_core::glam::{Vec2, Vec3};
use senrin_core::{Camera, FromValue, NodeRole, PortRole, PortType};

use super::ports::input_of_type;
use super::{LiquidEdit, declaration};
use crate::editor::session::Session;
use crate::editor::session::ports::{Port, input_for};
use crate::{Binding, Node};

/// A stroke's node, as the graph has it now.
#[derive(Clone)]
pub struct DrawnStroke {
    pub node: String,
    /// It holds `points`.
    pub port: Port,
    /// How far right and up each is, for each metre ahead of `eye`.
    pub points: Vec<Vec2>,
    pub is_closed: bool,
    pub closed_port: Port,
    pub eye: Vec3,
    pub direction: Vec3,
}

/// As a stroke's port holds them.
pub fn text_of(points: &[Vec2]) -> String {
    Vec::from_iter(points.iter().map(|point| format!("{:.4},{:.4}", point.x, point.y))).join(" ")
}

fn value_for<T: FromValue>(session: &Session, node: &Node, role: PortRole) -> Option<T> {
    let checked = session.scope().resolved().node(&node.name)?;
    let mut inputs = checked.definition.as_ref()?.inputs().iter().zip(&checked.sources);
    let (input, source) = inputs.find(|(input, _)| input.role == Some(role))?;
    session.scope().value_of(source, input, session.frame)?.get().ok()
}

impl DrawnStroke {
    fn of(session: &Session, node: &Node) -> Option<Self> {
        let declared = declaration(session, node).filter(|own| own.role == Some(NodeRole::Stroke) && !node.bypassed)?;
        let point =
            |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)));
        let text: Arc<str> = value_for(session, node, PortRole::StrokePoints)?;
        Some(Self {
            node: node.name.clone(),
            port: Port::of(&node.name, &input_for(&declared.inputs, PortRole::StrokePoints)?),
            points: text.split_whitespace().map(point).collect::<Option<_>>()?,
            is_closed: value_for(session, node, PortRole::StrokeClosed)?,
            closed_port: Port::of(&node.name, &input_for(&declared.inputs, PortRole::StrokeClosed)?),
            eye: value_for(session, node, PortRole::StrokeEye)?,
            direction: value_for(session, node, PortRole::StrokeDirection)?,
        })
    }

    /// The point that stands for a place in the scene. The third number is how far ahead that is.
    pub fn seen(&self, place: Vec3) -> Vec3 {
        let view = Camera::axes(self.direction).transpose() * (place - self.eye);
        (view.truncate() / view.z.max(1e-6)).extend(view.z)
    }

    /// Where its points lie, at the depths of `line`. That is where the edit last put it, and may be out of date.
    pub fn places(&self, line: &[Vec3]) -> Vec<Vec3> {
        let place = |(index, point): (usize, &Vec2)| {
            let depth = self.seen(line[index * line.len() / self.points.len()]).z;
            self.eye + Camera::axes(self.direction) * point.extend(1.0) * depth
        };
        self.points.iter().enumerate().map(place).collect()
    }
}

impl LiquidEdit {
    /// In the order of its controls.
    pub fn strokes(&self, session: &Session) -> Vec<DrawnStroke> {
        let behind = |node: &str, port: &str| match session.binding(node, port)? {
            Binding::Wire { node, .. } => session.graph().node(node),
            _ => None,
        };
        let before =
            |node: &&Node| behind(&node.name, &input_of_type(&declaration(session, node)?.inputs, PortType::Controls)?);
        let chain = std::iter::successors(behind(&self.name, &self.ports.controls), before);
        let chain = Vec::from_iter(chain.take(session.graph().nodes().count()));
        let strokes = chain.into_iter().rev().filter_map(|node| DrawnStroke::of(session, node));
        strokes.filter(|stroke| !stroke.points.is_empty()).collect()
    }
}
