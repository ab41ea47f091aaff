//! Makes the graph's camera see what the viewport sees.

use senrin_core::Value;
use senrin_core::glam::Vec3;

use super::orbit::Orbit;
use crate::document::unused_name;
use crate::editor::session::Session;
use crate::editor::session::ports::{Port, rewiring};
use crate::editor::widgets;
use crate::{Binding, Edit, Literal, Node, NodeKind};

const CAMERA: &str = "camera";

/// `current` is the name and kind of the node that makes the camera now. Returns whether it was set.
pub fn from_view(
    session: &mut Session,
    current: Option<&(String, &'static str)>,
    orbit: &Orbit,
    field_of_view: f32,
) -> bool {
    let brief = |vector: Vec3| Value::from(vector.map(|part| widgets::brief(part).parse().unwrap_or(part)));
    let degrees = (field_of_view.to_degrees() * 10.0).round() / 10.0;
    let pose =
        [("position", brief(orbit.position())), ("target", brief(orbit.target)), ("field_of_view", degrees.into())];
    let local = current.and_then(|(name, kind)| Some((session.scope().local_name(name)?, *kind)));
    if current.is_some() && local.is_none() {
        session.complain("The camera is outside this group. Go back out to set it.");
        return false;
    }
    let moved = |name: &str| {
        let edits = pose.iter().filter_map(|(port, value)| session.setting(&Port::of(name, port), value));
        (edits.collect(), format!("Moved `{name}` to the view"))
    };
    let takes = |name: &str, port: &str| {
        let inner = session.scope().resolved().node(name).and_then(|node| node.inner());
        inner.is_some_and(|inner| inner.graph.inputs.contains_key(port))
    };
    let (edits, report) = match local.map(|(name, kind)| (name.split_once('/'), name, kind)) {
        Some((Some((outer, _)), ..)) if pose.iter().all(|(port, _)| takes(outer, port)) => moved(outer),
        Some((Some((outer, _)), ..)) if !takes(outer, "direction") => {
            session.complain(format!("`{outer}` places its own camera. Aim it with its ports, or go inside it."));
            return false;
        }
        Some((Some((outer, _)), ..)) => {
            let report = format!("`{outer}` frames its own picture, so only its direction was set");
            (Vec::from_iter(session.setting(&Port::of(outer, "direction"), &brief(orbit.forward()))), report)
        }
        Some((None, name, CAMERA)) => {
            let (mut edits, report): (Vec<Edit>, _) = moved(name);
            let others = [("roll", Value::from(orbit.roll.to_degrees())), ("lens", "field_of_view".into())];
            let set_before = others.iter().filter(|(port, _)| session.binding(name, port).is_some());
            edits.extend(set_before.filter_map(|(port, value)| session.setting(&Port::of(name, port), value)));
            (edits, report)
        }
        other => new_camera(session, other.map(|(_, name, _)| name), &pose),
    };
    let is_set = session.edit(edits);
    if is_set {
        session.inform(report);
    }
    is_set
}

/// It takes the place of a camera that places itself, with that one's name, picture size and wires.
fn new_camera(session: &Session, old: Option<&str>, pose: &[(&str, Value)]) -> (Vec<Edit>, String) {
    let graph = session.graph();
    let old = old.and_then(|name| graph.node(name));
    let name = old.map_or_else(|| unused_name(CAMERA, |name| graph.node(name).is_some()), |old| old.name.clone());
    let lowest = graph.nodes().filter_map(|node| node.position).max_by(|a, b| a[1].total_cmp(&b[1]));
    let position = old.and_then(|old| old.position).or(lowest.map(|[x, y]| [x, y + 160.0])).or(Some([0.0; 2]));
    let values = pose.iter().filter_map(|(port, value)| Some((*port, Binding::Value(Literal::from_value(value)?))));
    let size = ["width", "height"].into_iter().filter_map(|port| Some((port, old?.binding(port)?.clone())));
    let node = Node { position, ..Node::new(&name, NodeKind::Node(CAMERA.into())) };
    let node = values.chain(size).fold(node, |node, (port, binding)| node.with(port, binding));

    let reads_old = |binding: &Binding| matches!(binding, Binding::Wire { node, .. } if *node == name);
    let readers = rewiring(graph, |binding| reads_old(binding).then(|| Binding::wire(&name, CAMERA)));
    let swap = [Edit::RemoveNodes(old.map(|old| old.name.clone()).into_iter().collect()), Edit::AddNodes(vec![node])];
    let report = if old.is_some() {
        format!("`{name}` now stands at the view, and no longer frames by itself")
    } else {
        format!("Added `{name}`")
    };
    (swap.into_iter().chain(readers).collect(), report)
}
