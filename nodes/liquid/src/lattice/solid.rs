//! The inside of a mesh, and the distance to it.

use glam::{DVec3, Vec3A};
use rayon::prelude::*;
use senrin_core::{Progress, Result};
use senrin_space::{Extent, clipped};

use super::Lattice;

/// In cells: the farthest distance that is measured.
pub const BAND: f32 = 2.0;
/// Keeps a line off the edges and corners of meshes that are built on round numbers.
const NUDGE: DVec3 = DVec3::new(1.03e-4, 0.71e-4, 1.37e-4);

/// Whether each cell's centre is inside. Lines along the three axes vote, which forgives holes. Crossings are counted
/// with their signs, so parts may overlap and the mesh may be inside out.
pub fn inside(lattice: &Lattice, triangles: &[[Vec3A; 3]], progress: Progress<'_>) -> Result<Vec<bool>> {
    let (mut votes, cells) = (vec![0u8; lattice.len()], lattice.cells.to_array().map(|side| side as usize));
    for along in 0..3 {
        let (first, second) = ((along + 1) % 3, (along + 2) % 3);
        let mut lines: Vec<Vec<(f32, i32)>> = vec![Vec::new(); cells[first] * cells[second]];
        for triangle in triangles {
            progress.check()?;
            let [a, b, c] = triangle.map(|corner| corner.as_dvec3() - 0.5 + NUDGE);
            let span = |axis: usize| {
                a.min(b).min(c)[axis].ceil() as usize..((a.max(b).max(c)[axis].floor() + 1.0) as usize).min(cells[axis])
            };
            // A slanting sliver crosses few of the lines in its box.
            let row = |i: usize| {
                let whole = span(second);
                if whole.len() < 8 {
                    return whole;
                }
                let Extent(low, high) = clipped(*triangle, first, [i as f32 + 0.4, i as f32 + 0.6]);
                whole.start.max((low[second] - 0.6) as usize)..whole.end.min((high[second] + 1.0) as usize)
            };
            for (i, j) in span(first).flat_map(|i| row(i).map(move |j| (i, j))) {
                let edge = |p: DVec3, q: DVec3| {
                    (p[first] - i as f64) * (q[second] - j as f64) - (q[first] - i as f64) * (p[second] - j as f64)
                };
                let weights = DVec3::new(edge(b, c), edge(c, a), edge(a, b));
                if weights.min_element() > 0.0 || weights.max_element() < 0.0 {
                    let depth = weights.dot(DVec3::new(a[along], b[along], c[along])) / weights.element_sum();
                    lines[i * cells[second] + j].push((depth as f32, weights.x.signum() as i32));
                }
            }
        }
        for (line, crossings) in lines.iter_mut().enumerate() {
            crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
            let start = lattice.index(glam::UVec3::ZERO)
                + line / cells[second] * lattice.strides[first]
                + line % cells[second] * lattice.strides[second];
            let mut winding = 0;
            for pair in crossings.windows(2) {
                winding += pair[0].1;
                let between = pair[0].0.ceil() as usize..(pair[1].0.ceil() as usize).min(cells[along]);
                between.filter(|_| winding != 0).for_each(|step| votes[start + step * lattice.strides[along]] += 1);
            }
        }
    }
    Ok(votes.into_iter().map(|votes| votes >= 2).collect())
}

/// At each cell's centre: negative inside, and at most `BAND` either way. A sheet or a thin wall counts as two cells thick.
/// Only the `closed` triangles have an inside.
pub fn distances(
    lattice: &Lattice,
    triangles: &[[Vec3A; 3]],
    closed: &[[Vec3A; 3]],
    progress: Progress<'_>,
) -> Result<Vec<f32>> {
    let (layer, last) = (lattice.strides[2], lattice.cells.as_vec3a());
    let reach =
        |Extent(low, high)| [low - BAND, high + BAND].map(|end| end.clamp(Vec3A::ZERO, last).round().as_uvec3());
    let mut by_layer = vec![Vec::new(); lattice.cells.z as usize];
    for triangle in triangles {
        let [low, high] = reach(Extent::of(*triangle));
        (low.z..high.z).for_each(|k| by_layer[k as usize].push(triangle));
    }
    let mut nearest = vec![BAND; lattice.len()];
    nearest[layer..].par_chunks_mut(layer).zip(by_layer).enumerate().try_for_each(|(k, (nearest, triangles))| {
        for triangle in triangles {
            progress.check()?;
            let [low, high] = reach(clipped(*triangle, 2, [k as f32 + 0.5 - BAND, k as f32 + 0.5 + BAND]));
            let measured = Measured::of(triangle);
            for y in low.y..high.y {
                let mut x = low.x;
                while x < high.x {
                    let cell = glam::uvec3(x, y, k as u32);
                    let distance = measured.distance(cell.as_vec3a() + 0.5);
                    let slot = &mut nearest[lattice.index(cell) % layer];
                    *slot = slot.min(distance);
                    // A step along the row brings the triangle at most a cell nearer.
                    x = x.saturating_add(1).saturating_add((distance - BAND) as u32);
                }
            }
        }
        Result::<()>::Ok(())
    })?;
    let is_inside = inside(lattice, closed, progress)?;
    let is_near_inside = |index: usize| {
        let reach = nearest[index] as usize + 1;
        let (side, row) = (2 * reach + 1, lattice.strides[1]);
        let around = (0..side.pow(3)).filter_map(|i| {
            (index + i % side + i / side % side * row + i / side / side * layer).checked_sub(reach * (1 + row + layer))
        });
        around.filter_map(|other| is_inside.get(other)).any(|is_inside| *is_inside)
    };
    Ok(lattice.map(|index| match nearest[index] {
        distance if is_inside[index] => -distance,
        distance if distance < BAND && !is_near_inside(index) => distance - 1.0,
        distance => distance,
    }))
}

/// A triangle's three edges side by side, by axis.
struct Measured {
    starts: [Vec3A; 3],
    edges: [Vec3A; 3],
    /// In its plane, from each edge toward the inside.
    inward: [Vec3A; 3],
    per_length_squared: Vec3A,
    normal: Vec3A,
}

impl Measured {
    fn of(&[a, b, c]: &[Vec3A; 3]) -> Self {
        let by_axis = |[a, b, c]: [Vec3A; 3]| [0, 1, 2].map(|axis| Vec3A::new(a[axis], b[axis], c[axis]));
        let (normal, edges) = ((b - a).cross(c - a).normalize_or_zero(), [b - a, c - b, a - c]);
        Self {
            starts: by_axis([a, b, c]),
            edges: by_axis(edges),
            inward: by_axis(edges.map(|edge| normal.cross(edge))),
            per_length_squared: Vec3A::from(edges.map(|edge| 1.0 / edge.length_squared().max(1e-20))),
            normal,
        }
    }

    #[inline]
    fn distance(&self, point: Vec3A) -> f32 {
        let dot = |a: &[Vec3A; 3], b: &[Vec3A; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let offsets = [0, 1, 2].map(|axis| point[axis] - self.starts[axis]);
        if dot(&offsets, &self.inward).cmpgt(Vec3A::ZERO).all() {
            return Vec3A::from(offsets.map(|offset| offset.x)).dot(self.normal).abs();
        }
        let along = (dot(&offsets, &self.edges) * self.per_length_squared).clamp(Vec3A::ZERO, Vec3A::ONE);
        let gaps = [0, 1, 2].map(|axis| offsets[axis] - self.edges[axis] * along);
        dot(&gaps, &gaps).min_element().sqrt()
    }
}
