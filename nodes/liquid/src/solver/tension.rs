//! Surface tension: the pressure at the free surface rises with its curvature.

use glam::{Mat3A, Vec3A};

use super::pressure::{Pressure, SURFACE};
use super::walls::Walls;

/// In cells: no feature is sharper than this.
const MOST_CURVATURE: f32 = 1.5;

/// Evens out what the particles' places add. Nothing passes a wall, so the surface meets one squarely.
pub fn smoothed(walls: &Walls<'_>, fill: &[f32], rounds: usize) -> Vec<f32> {
    (0..3 * rounds).map(|pass| pass % 3).fold(fill.to_vec(), |old, axis| {
        let open = &walls.open[axis];
        walls.cells.all.map(|cell| {
            let (own, high) = (old[cell.index()], cell.high(axis));
            own + 0.25 * (open[cell.index()] * (old[cell.low(axis)] - own) + open[high] * (old[high] - own))
        })
    })
}

/// The surface that passes through a cell's centre.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Bend {
    /// Out of the liquid.
    pub normal: Vec3A,
    /// The sum of its two, which is positive on a drop.
    pub curvature: f32,
    /// How fast the fill falls there. In the middle of a sheet it does not, and the rest means nothing.
    steepness: f32,
}

/// Only the bending along the surface counts, so a flat sheet has none, however thin it is.
pub fn shape(walls: &Walls<'_>, smooth: &[f32]) -> Vec<Bend> {
    let (all, is_open) = (&walls.cells.all, |axis: usize, face: usize| walls.open[axis][face] > 0.0);
    let falls = all.map(|cell| {
        let sides =
            cell.faces().map(|(axis, face, other)| smooth[if is_open(axis, face) { other } else { cell.index() }]);
        let fall = 0.5 * Vec3A::new(sides[0] - sides[1], sides[2] - sides[3], sides[4] - sides[5]);
        (fall / fall.length().max(1e-4)).extend(fall.length())
    });
    all.map(|cell| {
        let (normal, steepness) = (Vec3A::from_vec4(falls[cell.index()]), falls[cell.index()].w);
        let beside = |(axis, face, other): (usize, usize, usize)| match is_open(axis, face) {
            true => Vec3A::from_vec4(falls[other]),
            false => normal - 2.0 * normal * Vec3A::AXES[axis],
        };
        let sides = cell.faces().map(beside);
        let change = Mat3A::from_cols(sides[1] - sides[0], sides[3] - sides[2], sides[5] - sides[4]) * 0.5;
        let curvature = change.x_axis.x + change.y_axis.y + change.z_axis.z - normal.dot(change * normal);
        Bend { normal, curvature: curvature.clamp(-MOST_CURVATURE, MOST_CURVATURE), steepness }
    })
}

/// `strength` is the pressure for a unit of curvature, over one step. It acts as if the air had that pressure.
pub fn pull(walls: &Walls<'_>, pressure: &Pressure<'_>, strength: f32, velocity: &mut [Vec<f32>; 3]) {
    let (fill, smooth) = (&pressure.fill, smoothed(walls, &pressure.fill, 2));
    let bends = shape(walls, &smooth);
    for (axis, faces) in velocity.iter_mut().enumerate() {
        walls.cells.all.change(faces, |cell, velocity| {
            let (own, before) = (cell.index(), cell.low(axis));
            if pressure.is_liquid(own) != pressure.is_liquid(before) {
                let share = ((fill[own] - SURFACE) / (fill[own] - fill[before])).clamp(0.1, 0.9);
                let weights = [(1.0 - share) * bends[own].steepness.powi(3), share * bends[before].steepness.powi(3)];
                let curvature = (weights[0] * bends[own].curvature + weights[1] * bends[before].curvature)
                    / (weights[0] + weights[1]).max(1e-12);
                let jump = strength * curvature;
                *velocity += pressure.conductance[axis][own] * if pressure.is_liquid(own) { jump } else { -jump };
            } else if !pressure.is_liquid(own) && walls.open[axis][own] > 0.0 {
                // Spray is too thin to have a surface, and is drawn together until it has one.
                *velocity += strength * (smooth[own] - smooth[before]) / (smooth[own] + smooth[before] + 0.05);
            }
        });
    }
}
