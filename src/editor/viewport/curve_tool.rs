//! Draws a `spline` with the pointer, and changes its points.

use eframe::egui::{self, Align2, Color32, Id, PointerButton, Pos2, Rect, Response, Sense, Shape, Ui, Vec2, vec2};
use senrin_core::glam::Vec3;
use senrin_core::{Geometry, Input, Value};

use super::orbit::Projection;
use super::pick;
use crate::document::unused_name;
use crate::editor::session::ports::{Port, bind};
use crate::editor::session::{Item, Request, Session};
use crate::editor::{theme, widgets};
use crate::{Binding, Edit, Literal, Node, NodeKind};

const KIND: &str = "spline";
const PORT: &str = "point";
/// In points of the screen: how near the pointer takes hold, and how far a stroke may stray from its control points.
const REACH: f32 = 9.0;
const TOLERANCE: f32 = 3.0;
const HINT: &str = "Click to add a point, or drag to draw. Drag a point to move it, and Ctrl-click to remove it. \
                    The middle button or Alt orbits, and Escape ends.";

enum Gesture {
    Drawing(Vec<Pos2>),
    /// From this place.
    Moving(Port, Vec3),
    Done,
}

#[derive(Default)]
pub struct CurveTool {
    gesture: Option<Gesture>,
    pub is_on_surface: bool,
}

struct Point {
    port: String,
    binding: Binding,
    /// `None` if it comes on a wire.
    place: Option<Vec3>,
}

fn at(place: Vec3) -> Binding {
    Binding::Value(Literal::from_value(&place.into()).expect("a vector can be written"))
}

/// The selected node and its points, if it is a spline.
fn selected(session: &Session) -> Option<(String, Vec<Point>)> {
    let node = session.graph().node(session.active_node()?).filter(|node| node.kind == NodeKind::Node(KIND.into()))?;
    let checked = session.scope().resolved().node(&node.name)?;
    let inputs =
        checked.definition.as_ref()?.inputs().iter().zip(&checked.sources).filter(|(input, _)| input.takes_many);
    let mut points = Vec::from_iter(inputs.map(|(input, source)| Point {
        port: input.name.clone(),
        binding: node.binding(&input.name).cloned().unwrap_or(at(Vec3::ZERO)),
        place: session.scope().value_of(source, input, session.frame).and_then(|value| value.get().ok()),
    }));
    // The last port is spare, and a spline that has nothing set has no points yet.
    points.pop();
    points.retain(|_| node.bindings().any(|(port, _)| Input::wire_of_name(port).0 == PORT));
    Some((node.name.clone(), points))
}

/// The edits that number the points anew.
fn rewriting(node: &str, old: &[Point], new: Vec<Binding>) -> Vec<Edit> {
    let numbered =
        (1..).zip(new).map(|(number, binding)| bind(node, &Input::name_of_wire(PORT, number), Some(binding)));
    old.iter().map(|point| bind(node, &point.port, None)).chain(numbered).collect()
}

/// The fewest of a stroke's points that keep its shape (Ramer, Douglas and Peucker).
fn simplified(line: &[Pos2]) -> Vec<Pos2> {
    let (mut kept, mut pending) = (vec![0], vec![line.len() - 1]);
    while let Some(&to) = pending.last() {
        let from = kept[kept.len() - 1];
        let strays = (from + 1..to).map(|index| (pick::distance_to([line[from], line[to]], line[index]), index));
        match strays.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|farthest| farthest.0 > TOLERANCE) {
            Some((_, index)) => pending.push(index),
            None => kept.extend(pending.pop()),
        }
    }
    kept.into_iter().map(|index| line[index]).collect()
}

/// Where in the curve the points of a drawn line go, and those points. A click on a span goes into it, and all else at the end.
fn insertion(line: &[Pos2], seen: &[Option<Pos2>]) -> (usize, Vec<Pos2>) {
    let is_click = line.iter().all(|at| at.distance(line[0]) < REACH);
    if !is_click {
        return (seen.len(), simplified(line));
    }
    let is_on_span = |pair: &[Option<Pos2>]| {
        pair[0].zip(pair[1]).is_some_and(|ends| pick::distance_to(ends.into(), line[0]) < REACH)
    };
    (seen.windows(2).position(is_on_span).map_or(seen.len(), |span| span + 1), vec![line[0]])
}

/// The mean of the points on each side of `index`, which a new one lies level with.
fn level_at(index: usize, points: &[Point]) -> Option<Vec3> {
    let neighbours =
        Vec::from_iter(points.iter().skip(index.saturating_sub(1)).take(2).filter_map(|point| point.place));
    (!neighbours.is_empty()).then(|| neighbours.iter().sum::<Vec3>() / neighbours.len() as f32)
}

impl CurveTool {
    /// Whether it has the pointer, so that the view must hold still.
    pub fn is_working(&self) -> bool {
        self.gesture.is_some()
    }

    /// A first point lies level with `middle`. Returns whether the tool stays in hand.
    pub fn work(
        &mut self,
        ui: &Ui,
        response: &Response,
        session: &mut Session,
        mesh: Option<&Geometry>,
        projection: &Projection,
        middle: Vec3,
    ) -> bool {
        let (is_pressed, is_down, modifiers, is_escaped) = ui.input(|input| {
            let pointer = &input.pointer;
            (
                pointer.button_pressed(PointerButton::Primary),
                pointer.primary_down(),
                input.modifiers,
                input.key_pressed(egui::Key::Escape),
            )
        });
        if is_escaped {
            return self.gesture.take().is_some();
        }
        let (node, points) = selected(session).map_or((None, Vec::new()), |(node, points)| (Some(node), points));
        let seen = Vec::from_iter(points.iter().map(|point| projection.point(point.place?)));
        let pointer = ui.ctx().pointer_latest_pos().unwrap_or_default();
        let near = seen.iter().position(|at| at.is_some_and(|at| at.distance(pointer) < REACH));
        paint(ui, &seen, near, projection.panel);
        let mesh = mesh.filter(|_| self.is_on_surface);
        let place_at = |level: Vec3, at: Pos2| {
            projection.rounded(
                mesh.and_then(|mesh| pick::place(mesh, projection, at)).unwrap_or_else(|| projection.moved(level, at)),
            )
        };
        let mut bindings = Vec::from_iter(points.iter().map(|point| point.binding.clone()));

        if is_pressed && response.hovered() && !modifiers.alt && !modifiers.shift {
            self.gesture = Some(match node.as_ref().zip(near) {
                Some((node, index)) if modifiers.command => {
                    bindings.remove(index);
                    session.edit(rewriting(node, &points, bindings.clone()));
                    Gesture::Done
                }
                Some((node, index)) => {
                    Gesture::Moving(Port::of(node, &points[index].port), points[index].place.unwrap_or(middle))
                }
                None => Gesture::Drawing(vec![pointer]),
            });
        }
        match &mut self.gesture {
            Some(Gesture::Moving(port, from)) if response.drag_delta() != Vec2::ZERO => {
                session.set(port, &Value::from(place_at(*from, pointer)))
            }
            Some(Gesture::Drawing(line)) if is_down => {
                line.extend((line[line.len() - 1].distance(pointer) > 2.0).then_some(pointer));
                ui.painter().add(Shape::line(line.clone(), (2.0, theme::ACCENT)));
            }
            Some(Gesture::Drawing(line)) => {
                let (index, drawn) = insertion(line, &seen);
                let level = level_at(index, &points).unwrap_or(middle);
                bindings.splice(index..index, drawn.into_iter().map(|seen| at(place_at(level, seen))));
                match &node {
                    Some(node) => _ = session.edit(rewriting(node, &points, bindings)),
                    None => add_spline(session, bindings),
                }
            }
            _ => {}
        }
        self.gesture.take_if(|_| !is_down);
        true
    }
}

fn paint(ui: &Ui, seen: &[Option<Pos2>], near: Option<usize>, panel: Rect) {
    for run in seen.split(Option::is_none) {
        ui.painter().line(run.iter().flatten().copied().collect(), (1.0, theme::ACCENT.gamma_multiply(0.35)));
    }
    for (index, at) in seen.iter().enumerate().filter_map(|(index, at)| Some((index, (*at)?))) {
        ui.painter().circle(
            at,
            4.0,
            theme::CHROME,
            (1.5, if near == Some(index) { Color32::WHITE } else { theme::ACCENT }),
        );
        let mark = ui.interact(Rect::from_center_size(at, Vec2::splat(8.0)), Id::new(("point", index)), Sense::hover());
        mark.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("Curve point {}", index + 1))
        });
    }
    let beside_tools = ui.painter().with_clip_rect(panel.shrink2(vec2(90.0, 0.0)));
    widgets::caption(&beside_tools, panel.center_bottom() - vec2(0.0, 34.0), Align2::CENTER_BOTTOM, HINT, theme::DIM);
}

/// Below the other nodes. It shows as a ghost, beside what was on show.
fn add_spline(session: &mut Session, points: Vec<Binding>) {
    let name = unused_name(KIND, |name| session.graph().node(name).is_some());
    let lowest = session.graph().nodes().filter_map(|node| node.position).max_by(|a, b| a[1].total_cmp(&b[1]));
    let position = lowest.map(|[x, y]| [x, y + 160.0]).or(Some([0.0; 2]));
    let node = Node { position, ..Node::new(&name, NodeKind::Node(KIND.into())) };
    let shown = session.shown();
    if !session.edit([Edit::AddNodes(vec![node])].into_iter().chain(rewriting(&name, &[], points))) {
        return;
    }
    // In a graph with no output, the newest node would take the view.
    if let Some((node, output)) = shown.filter(|shown| Some(shown) != session.shown().as_ref()) {
        let index =
            session.snapshot().node(&node).and_then(|own| own.outputs.iter().position(|own| own.name == output));
        session.viewed = index.map(|index| (node, index));
    }
    session.ghosts.insert(format!("{}.geometry", session.scope().full_name(&name)));
    session.select_only([Item::Node(name)]);
    session.requests.push(Request::ShowSelection);
}
