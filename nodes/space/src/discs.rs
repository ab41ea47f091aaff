//! A thick disc round each part of a hierarchy over a surface. Seen from afar, a slanting patch fills little of its box,
//! so boxes alone would leave dozens of patches that might be the nearest.

use glam::{Vec3A, Vec4};
use senrin_core::memory;

use crate::bvh::{Bvh, Packet};
use crate::tree::{Extent, LANES, by_axis};

/// For the four parts of one node.
pub struct Discs {
    middles: [Vec4; 3],
    axes: [Vec4; 3],
    radii: Vec4,
    half_heights: Vec4,
}

/// Its middle, axis, radius and half height.
fn disc_round(packets: &[Packet]) -> (Vec3A, Vec3A, f32, f32) {
    let triangles = || {
        packets
            .iter()
            .flat_map(|own| (0..LANES).map(|lane| own.corners.map(|corner| Vec3A::from(corner.map(|axis| axis[lane])))))
    };
    let axis = triangles().map(|[a, b, c]| (b - a).cross(c - a)).sum::<Vec3A>().normalize_or(Vec3A::Z);
    let Extent(low, high) = Extent::of(triangles().flatten());
    let middle = 0.5 * low + 0.5 * high;
    let (mut lowest, mut highest, mut widest) = (f32::MAX, f32::MIN, 0f32);
    for offset in triangles().flatten().map(|corner| corner - middle) {
        let height = offset.dot(axis);
        (lowest, highest, widest) =
            (lowest.min(height), highest.max(height), widest.max((offset - axis * height).length_squared()));
    }
    let rounding = 1e-6 * low.abs().max(high.abs()).max_element();
    (middle + axis * (0.5 * (lowest + highest)), axis, widest.sqrt() + rounding, 0.5 * (highest - lowest) + rounding)
}

impl Discs {
    /// One for each node.
    pub fn of(bvh: &Bvh) -> Vec<Self> {
        let leaves = bvh.tree.leaves_of_parts();
        memory::filled(leaves.len(), |node| {
            let discs = leaves[node].clone().map(|own| disc_round(&bvh.packets[own]));
            Self {
                middles: by_axis(discs.map(|own| own.0)),
                axes: by_axis(discs.map(|own| own.1)),
                radii: discs.map(|own| own.2).into(),
                half_heights: discs.map(|own| own.3).into(),
            }
        })
    }

    /// The squares of the distances to them.
    #[inline(always)]
    pub fn gaps_squared(&self, point: &[Vec4; 3]) -> Vec4 {
        let offset = [point[0] - self.middles[0], point[1] - self.middles[1], point[2] - self.middles[2]];
        let height = offset[0] * self.axes[0] + offset[1] * self.axes[1] + offset[2] * self.axes[2];
        let across = |axis: usize| offset[axis] - self.axes[axis] * height;
        let out = ((across(0) * across(0) + across(1) * across(1) + across(2) * across(2)).sqrt() - self.radii)
            .max(Vec4::ZERO);
        let up = (height.abs() - self.half_heights).max(Vec4::ZERO);
        out * out + up * up
    }
}
