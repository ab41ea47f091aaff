//! The nearest triangle to a point, and the nearest place on it.

use glam::{DVec3, Vec3, Vec3A, Vec3Swizzles, Vec4};

use crate::bvh::{Bvh, Packet};
use crate::discs::Discs;

/// Four vectors, by axis.
type Lanes = [Vec4; 3];

#[inline(always)]
fn minus(a: &Lanes, b: &Lanes) -> Lanes {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
fn dot(a: &Lanes, b: &Lanes) -> Vec4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn cross(a: &Lanes, b: &Lanes) -> Lanes {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

impl Packet {
    /// To the nearest edge, or to the plane if the point is over the triangle.
    #[inline(always)]
    fn distances_squared(&self, point: &Lanes) -> Vec4 {
        let [a, b, c] = &self.corners;
        let (edges, offsets) =
            ([minus(b, a), minus(c, b), minus(a, c)], [minus(point, a), minus(point, b), minus(point, c)]);
        let normal = cross(&edges[0], &edges[1]);
        let (mut to_edges, mut least_side) = (Vec4::INFINITY, Vec4::INFINITY);
        for (edge, offset) in edges.iter().zip(&offsets) {
            let along =
                (dot(edge, offset) / dot(edge, edge).max(Vec4::splat(f32::MIN_POSITIVE))).clamp(Vec4::ZERO, Vec4::ONE);
            let gap = minus(offset, &[edge[0] * along, edge[1] * along, edge[2] * along]);
            to_edges = to_edges.min(dot(&gap, &gap));
            least_side = least_side.min(dot(&cross(edge, offset), &normal));
        }
        let (height, area) = (dot(&offsets[0], &normal), dot(&normal, &normal));
        let is_over = least_side.cmpgt(Vec4::ZERO) & area.cmpgt(Vec4::splat(f32::MIN_POSITIVE));
        Vec4::select(is_over, (height * height / area).min(to_edges), to_edges)
    }
}

impl Bvh {
    /// The nearest triangle within `reach`. `hint` is a leaf to try first, and becomes that of the answer, so a run of
    /// points that lie close together is quick.
    #[inline]
    pub(crate) fn closest(&self, discs: &[Discs], point: Vec3A, reach: f32, hint: &mut usize) -> Option<u32> {
        let (lanes, mut best, first) = ([point.xxxx(), point.yyyy(), point.zzzz()], None, *hint);
        let mut try_leaf = |leaf: usize, reach_squared: f32| {
            let distances = self.packets[leaf].distances_squared(&lanes);
            let least = distances.min_element();
            if least < reach_squared {
                (best, *hint) = (Some(self.packets[leaf].triangles[distances.min_position()]), leaf);
                return least;
            }
            reach_squared
        };
        let reach_squared = if first < self.packets.len() { try_leaf(first, reach * reach) } else { reach * reach };
        self.tree.around(
            point,
            #[inline(always)]
            |node, gaps| discs.get(node).map_or(gaps, |discs| discs.gaps_squared(&lanes).max(gaps)),
            reach_squared,
            |leaf, reach_squared| if leaf == first { reach_squared } else { try_leaf(leaf, reach_squared) },
        );
        best
    }

    /// For a hierarchy of points: fills `found` with up to `most` within `reach`, as (squared distance, point), nearest first.
    pub fn points_near(
        &self,
        point: Vec3A,
        reach: f32,
        most: usize,
        left_out: Option<u32>,
        found: &mut Vec<(f32, u32)>,
    ) {
        found.clear();
        let lanes = [point.xxxx(), point.yyyy(), point.zzzz()];
        self.tree.around(
            point,
            |_, gaps| gaps,
            reach * reach,
            |leaf, mut reach_squared| {
                let offsets = minus(&self.packets[leaf].corners[0], &lanes);
                for (other, distance) in self.tree.items_of(leaf).zip(dot(&offsets, &offsets).to_array()) {
                    if distance <= reach_squared && Some(other) != left_out {
                        found.insert(found.partition_point(|&known| known < (distance, other)), (distance, other));
                        found.truncate(most);
                        reach_squared =
                            found.last().filter(|_| found.len() == most).map_or(reach_squared, |last| last.0);
                    }
                }
                // Of thousands of points in one place, any will do.
                if found.len() == most && reach_squared == 0.0 { -1.0 } else { reach_squared }
            },
        );
    }
}

/// The weights of a triangle's corners at its nearest place to a point.
pub(crate) fn nearest_weights(corners: [Vec3; 3], point: Vec3) -> Vec3 {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3() - point.as_dvec3());
    let normal = (b - a).cross(c - a);
    let areas = DVec3::new(b.cross(c).dot(normal), c.cross(a).dot(normal), a.cross(b).dot(normal));
    if areas.min_element() > 0.0 {
        return (areas / areas.element_sum()).as_vec3();
    }
    let on_edge = |first: usize| {
        let (from, edge) = ([a, b, c][first], [b - a, c - b, a - c][first]);
        let along = (-from.dot(edge) / edge.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        ((from + edge * along).length_squared(), DVec3::AXES[first].lerp(DVec3::AXES[(first + 1) % 3], along))
    };
    let nearer = |best: (f64, DVec3), next: (f64, DVec3)| if next.0 < best.0 { next } else { best };
    nearer(nearer(on_edge(0), on_edge(1)), on_edge(2)).1.as_vec3()
}
