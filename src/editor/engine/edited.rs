//! What the viewport adds to the surface of a liquid edit: its tank, how far the edit reaches, and a ghost of the original.

use senrin_core::glam::Vec3;
use senrin_core::{Color, Domain, Geometry, Result, memory, names};

use super::worker::Job;
use crate::editor::liquid_edit::FREE_SURFACE;

const WATER: Vec3 = Vec3::new(0.03, 0.2, 0.5);
const REACHED: Vec3 = Vec3::new(0.13, 0.14, 0.55);
const MOVED: Vec3 = Vec3::new(0.9, 0.28, 0.04);
const SOLID: Vec3 = Vec3::splat(0.35);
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
}

#[derive(Default)]
pub struct Marks {
    pub ghost: Vec<[Vec3; 2]>,
    pub targets: Vec<Vec3>,
}

/// Each point's move, and the length of the longest. `None` if nothing moved.
fn offsets(surface: &Geometry) -> Option<(std::sync::Arc<Vec<Vec3>>, f32)> {
    let offsets = surface.values_on::<Vec3>(names::OFFSET, Domain::Point).ok()??;
    let longest = offsets.iter().map(|offset| offset.length()).fold(0.0, f32::max);
    (longest > 0.0).then_some((offsets, longest))
}

pub(super) fn painted(job: &Job<'_>, options: &EditOptions, surface: &Geometry) -> Result<Geometry> {
    let colored = |geometry: Geometry, color: &(dyn Fn(usize) -> Vec3 + Sync)| {
        let colors = memory::filled(geometry.positions().len(), |i| Color(color(i)));
        geometry.with_attribute(names::COLOR, Domain::Point, colors)
    };
    let moves = offsets(surface);
    let tint = |i: usize| match &moves {
        Some((offsets, longest)) if offsets[i] != Vec3::ZERO => REACHED.lerp(MOVED, offsets[i].length() / longest),
        _ => WATER,
    };
    let tank =
        options.tank.as_ref().and_then(|tank| senrin_liquid::outline_of(&job.evaluate_one(job.plan.feed(tank)).ok()?));
    Geometry::merge(&[colored(surface.clone(), &tint), colored(tank.transpose()?.unwrap_or_default(), &|_| SOLID)])
}

pub(super) fn marks(job: &Job<'_>, options: &EditOptions, surface: &Geometry) -> Marks {
    let targets = options
        .targets
        .as_ref()
        .and_then(|targets| job.evaluate_one(job.plan.feed(targets)).ok()?.get::<Geometry>().ok());
    Marks { ghost: ghost(surface), targets: targets.map_or(Vec::new(), |targets| targets.positions().to_vec()) }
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
    let (low, high) =
        faces.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), face| (low.min(face[0]), high.max(face[0])));
    // A power of two, so that the lines hold still during a drag.
    let apart = ((high - low).max_element() / GHOST_LINES).log2().round().exp2();
    let section = |&[a, b, c]: &[Vec3; 3], axis: usize| {
        let level = (a.max(b).max(c)[axis] / apart).floor() * apart;
        let crossing =
            [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from[axis] < level) != (to[axis] < level));
        let mut ends = crossing.map(|(from, to)| from.lerp(to, (level - from[axis]) / (to[axis] - from[axis])));
        Some([ends.next()?, ends.next()?])
    };
    faces.iter().flat_map(|face| [0, 1].map(|axis| section(face, axis))).flatten().collect()
}
