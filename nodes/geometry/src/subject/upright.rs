//! Finds a model that lies on its face or its back because its file had another axis up.
//!
//! That mistake leaves its base facing +Y or -Y. So a model is stood up if it has a base there, and none below.

use glam::{DAffine3, DVec3, Vec3};
use senrin_core::{Bounds, Geometry};

/// In heights: how near the end of a model a point must be to touch a table, for a base that is modelled flat, for one that
/// is scanned, and for feet that are only roughly level.
const EXACT: f32 = 0.001;
const SCANNED: f32 = 0.01;
const ROUGH: f32 = 0.02;

/// The turn that stands it up, if it needs one.
pub fn turn_for(mesh: &Geometry) -> Option<DAffine3> {
    let bounds = mesh.bounds().filter(|_| !mesh.triangles().is_empty())?;
    let size = bounds.size();
    // A relief lies on its flat back, and is not tall that way. Something as thin as a rifle stands on nothing.
    let could_stand = size.y > 0.4 * size.max_element() && size.min_element() > 0.1 * size.max_element();
    if !could_stand || support(mesh, &bounds, Vec3::NEG_Z, ROUGH) > 0.04 {
        return None;
    }
    let is_base = |down| support(mesh, &bounds, down, EXACT) > 0.08 || support(mesh, &bounds, down, SCANNED) > 0.25;
    let [behind, in_front] = [Vec3::Y, Vec3::NEG_Y].map(is_base);
    // With one at each end it is a wheel or a log.
    if behind == in_front {
        return None;
    }
    let sign = if behind { -1.0 } else { 1.0 };
    Some(DAffine3::from_cols(DVec3::X, DVec3::Z * sign, DVec3::NEG_Y * sign, DVec3::ZERO))
}

/// The share of its width times its depth that its feet span, if it were put down on that side. Zero if it would topple.
fn support(mesh: &Geometry, bounds: &Bounds, down: Vec3, touching: f32) -> f32 {
    let axis = down.abs().max_position();
    let lowest = bounds.min.dot(down).max(bounds.max.dot(down));
    let corners = mesh.triangles().iter().flat_map(|&triangle| mesh.corners(triangle));
    let feet = Vec::from_iter(corners.filter(|point| lowest - point.dot(down) <= touching * bounds.size()[axis]));
    if feet.is_empty() {
        return 0.0;
    }
    let feet = Bounds::of(feet);
    let share = |across: usize| {
        let is_under_middle = (feet.min[across]..=feet.max[across]).contains(&bounds.center()[across]);
        if is_under_middle && bounds.size()[across] > 0.0 { feet.size()[across] / bounds.size()[across] } else { 0.0 }
    };
    share((axis + 1) % 3) * share((axis + 2) % 3)
}
