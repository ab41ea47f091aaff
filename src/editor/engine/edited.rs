//! What the viewport adds to a liquid: its tank and, for an edit, how far that reaches and a ghost of the original.

use std::sync::Arc;

use senrin_core::glam::Vec3;
use senrin_core::names::class::FREE_SURFACE;
use senrin_core::{Bounds, Color, Domain, Family, Geometry, PortType, memory, names};

use super::worker::Job;
use crate::eval::{Feed, Step};

const WATER: Vec3 = Vec3::new(0.03, 0.2, 0.5);
const REACHED: Vec3 = Vec3::new(0.13, 0.14, 0.55);
const MOVED: Vec3 = Vec3::new(0.9, 0.28, 0.04);
/// The lines of the ghost along its longer side.
const GHOST_LINES: f32 = 10.0;
/// The ghost leaves out what moved less than this share of the farthest move.
const GHOST_SHARE: f32 = 0.2;

/// Outputs, as the evaluator names them.
#[derive(Clone, Debug, PartialEq)]
pub struct EditOptions {
    pub tank: Option<String>,
    /// Only at the keyframe.
    pub targets: Option<String>,
    pub strokes: Option<String>,
}

#[derive(Default)]
pub struct Marks {
    pub ghost: Arc<[[Vec3; 2]]>,
    pub targets: Vec<Vec3>,
    /// Where each stroke lies.
    pub strokes: Vec<Vec<Vec3>>,
}

/// Each point's move, and the length of the longest. `None` if nothing moved.
fn offsets(surface: &Geometry) -> Option<(Arc<Vec<Vec3>>, f32)> {
    let offsets = surface.values_on::<Vec3>(names::OFFSET, Domain::Point).ok()??;
    let longest = offsets.iter().map(|offset| offset.length()).fold(0.0, f32::max);
    (longest > 0.0).then_some((offsets, longest))
}

pub(super) fn painted(surface: &Geometry) -> Geometry {
    let moves = offsets(surface);
    let colors = memory::filled(surface.positions().len(), |i| match &moves {
        Some((offsets, longest)) if offsets[i] != Vec3::ZERO => {
            Color(REACHED.lerp(MOVED, offsets[i].length() / longest))
        }
        _ => Color(WATER),
    });
    surface.clone().with_attribute(names::COLOR, Domain::Point, colors)
}

/// The edges and meshes of the tank that an output's liquid is in.
pub(super) fn tank(job: &Job<'_>, output: &Feed, edit: Option<&EditOptions>) -> Option<Geometry> {
    let before = |step: &&Step| job.plan.source_of(step.feeds_of(PortType::Geometry).next()?);
    let mut steps =
        std::iter::successors(job.plan.source_of(output), before).take_while(|step| step.node.family == Family::Liquid);
    let of_edit = edit.and_then(|edit| Some(job.plan.feed(edit.tank.as_ref()?)));
    // A guided liquid has the tank of its guide, and then its own.
    let feed = of_edit.or_else(|| steps.find_map(|step| step.feeds_of(PortType::Tank).last().cloned()))?;
    senrin_liquid::outline_of(&job.evaluate_one(feed).ok()?)?.ok()
}

/// `last` are the marks of the same surface, if it has had any.
pub(super) fn marks(job: &Job<'_>, options: &EditOptions, surface: &Geometry, last: Option<&Marks>) -> Marks {
    let [targets, strokes] = [&options.targets, &options.strokes].map(|output| {
        let value = output.as_ref().and_then(|output| job.evaluate_one(job.plan.feed(output)).ok());
        value.and_then(|value| value.get::<Geometry>().ok()).unwrap_or_default()
    });
    let strokes = strokes.polylines().iter().map(|line| strokes.positions()[line.points()].to_vec()).collect();
    let ghost = last.map_or_else(|| ghost(surface).into(), |last| last.ghost.clone());
    Marks { ghost, targets: targets.positions().to_vec(), strokes }
}

/// Upright sections through the unedited free surface, where it has moved.
fn ghost(surface: &Geometry) -> Vec<[Vec3; 2]> {
    let Some((offsets, longest)) = offsets(surface) else { return Vec::new() };
    let classes = surface.values_on::<i32>(names::CLASS, Domain::Point).ok().flatten();
    let is_shown = |point: usize| {
        offsets[point].length() > GHOST_SHARE * longest && classes.as_ref().is_none_or(|all| all[point] >= FREE_SURFACE)
    };
    let moved = surface.triangles().iter().filter(|face| is_shown(face[0] as usize));
    let faces = Vec::from_iter(
        moved.map(|face| face.map(|corner| surface.positions()[corner as usize] - offsets[corner as usize])),
    );
    let size = Bounds::of(faces.iter().map(|face| face[0])).size();
    // A power of two, so that the lines hold still during a drag.
    let apart = (size.max_element() / GHOST_LINES).log2().round().exp2();
    let section = |&[a, b, c]: &[Vec3; 3], axis: usize| {
        let level = (a.max(b).max(c)[axis] / apart).floor() * apart;
        let crossing =
            [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from[axis] < level) != (to[axis] < level));
        let mut ends = crossing.map(|(from, to)| from.lerp(to, (level - from[axis]) / (to[axis] - from[axis])));
        Some([ends.next()?, ends.next()?])
    };
    faces.iter().flat_map(|face| [0, 1].map(|axis| section(face, axis))).flatten().collect()
}
