//! Triangles made ready for rays and for nearest points, four at a time.

use glam::{Vec3, Vec3A, Vec4};
use senrin_core::{Progress, Result, memory};

use crate::slivers;
use crate::tree::{Extent, LANES, Node, Ray, Tree, by_axis};

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    pub triangle: u32,
    /// Of the three corners.
    pub weights: Vec3A,
}

pub(crate) struct Packet {
    /// By corner, then by axis.
    pub corners: [[Vec4; 3]; 3],
    pub triangles: [u32; LANES],
}

impl Packet {
    pub(crate) fn of(triangles: [u32; LANES], corners: impl Fn(usize) -> [Vec3A; 3]) -> Self {
        let lanes = triangles.map(|triangle| corners(triangle as usize));
        Self { corners: [0, 1, 2].map(|corner| by_axis(lanes.map(|lane| lane[corner]))), triangles }
    }
}

/// A sliver may be in several leaves. A segment or a point is a triangle that repeats a corner.
#[derive(Default)]
pub struct Bvh {
    pub tree: Tree,
    /// One for each leaf.
    pub(crate) packets: Vec<Packet>,
}

impl Bvh {
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]], progress: Progress<'_>) -> Result<Self> {
        let corners = |triangle: usize| triangles[triangle].map(|corner| Vec3A::from(positions[corner as usize]));
        let tree = match slivers::pieces(triangles.len(), corners) {
            None => Tree::new(triangles.len(), |triangle| Extent::of(corners(triangle)), progress)?,
            Some(pieces) => {
                let mut tree = Tree::new(pieces.len(), |piece| pieces[piece].0, progress)?;
                for leaf in &mut tree.leaves {
                    *leaf = leaf.map(|piece| pieces[piece as usize].1);
                    leaf.sort_unstable();
                }
                tree
            }
        };
        let packets = memory::filled(tree.leaves.len(), |leaf| Packet::of(tree.leaves[leaf], corners));
        Ok(Self { tree, packets })
    }

    /// The triangles, with neighbours close together.
    pub fn order(&self) -> Vec<u32> {
        let mut is_listed = vec![false; LANES * self.packets.len()];
        let all = (0..self.packets.len()).flat_map(|leaf| self.tree.items_of(leaf));
        all.filter(|&triangle| !std::mem::replace(&mut is_listed[triangle as usize], true)).collect()
    }

    /// The nearest hit past `near` and short of `far`.
    #[inline]
    pub fn nearest(&self, ray: &Ray, near: f32, far: f32) -> Option<Hit> {
        self.nearest_under(self.tree.root()?, ray, near, far)
    }

    /// The same, but inlined, so that it takes its caller's vector instructions.
    #[inline(always)]
    pub(crate) fn nearest_inlined(&self, ray: &Ray, near: f32, far: f32) -> Option<Hit> {
        self.search::<false>(self.tree.root()?, ray, near, far)
    }

    /// The same, for a ray that stays in the box that `start` is the [`shortcut`](Self::shortcut) to.
    #[inline]
    pub fn nearest_under(&self, start: &Node, ray: &Ray, near: f32, far: f32) -> Option<Hit> {
        self.search::<false>(start, ray, near, far)
    }

    pub fn shortcut(&self, low: Vec3A, high: Vec3A) -> Node {
        self.tree.shortcut(low, high)
    }

    #[inline]
    pub fn blocks(&self, ray: &Ray, far: f32) -> bool {
        self.any(ray, 0.0, far).is_some()
    }

    /// Whichever hit is found first.
    #[inline]
    pub fn any(&self, ray: &Ray, near: f32, far: f32) -> Option<Hit> {
        self.search::<true>(self.tree.root()?, ray, near, far)
    }

    #[inline(always)]
    fn search<const ANY_WILL_DO: bool>(&self, start: &Node, ray: &Ray, near: f32, far: f32) -> Option<Hit> {
        let (mut best, mut shear) = (None, None);
        self.tree.along(
            start,
            ray,
            near,
            far,
            #[inline(always)]
            |leaf, far| {
                let Some(hit) = shear.get_or_insert_with(|| Shear::of(ray)).hit(&self.packets[leaf], near, far) else {
                    return Some(far);
                };
                best = Some(hit);
                (!ANY_WILL_DO).then_some(hit.distance)
            },
        );
        best
    }
}

/// A space in which the ray runs along the third axis, so that two triangles agree exactly about their shared edge
/// (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013).
pub(crate) struct Shear {
    axes: [usize; 3],
    origin: [f32; 3],
    slopes: [f32; 3],
}

impl Shear {
    #[inline]
    pub(crate) fn of(ray: &Ray) -> Self {
        let (along, direction, origin) =
            (ray.direction.abs().max_position(), ray.direction.to_array(), ray.origin.to_array());
        let (axes, scale) = ([(along + 1) % 3, (along + 2) % 3, along], 1.0 / direction[along]);
        Self {
            axes,
            origin: axes.map(|axis| origin[axis]),
            slopes: [direction[axes[0]] * scale, direction[axes[1]] * scale, scale],
        }
    }

    #[inline(always)]
    pub(crate) fn hit(&self, packet: &Packet, near: f32, far: f32) -> Option<Hit> {
        let sheared = |corner: &[Vec4; 3]| {
            let along = corner[self.axes[2]] - self.origin[2];
            let across = |i: usize| corner[self.axes[i]] - self.origin[i] - along * self.slopes[i];
            [across(0), across(1), along]
        };
        let (a, b, c) = (sheared(&packet.corners[0]), sheared(&packet.corners[1]), sheared(&packet.corners[2]));
        let edge = |from: &[Vec4; 3], to: &[Vec4; 3]| to[0] * from[1] - to[1] * from[0];
        let (u, v, w) = (edge(&b, &c), edge(&c, &a), edge(&a, &b));
        let is_inside = u.min(v).min(w).cmpge(Vec4::ZERO) | u.max(v).max(w).cmple(Vec4::ZERO);
        if !is_inside.any() {
            return None;
        }
        let scale = (u + v + w).recip();
        let distance = (u * scale * a[2] + v * scale * b[2] + w * scale * c[2]) * self.slopes[2];
        let counts = is_inside & distance.cmpgt(Vec4::splat(near)) & distance.cmplt(Vec4::splat(far));
        counts.any().then(|| {
            let lane = Vec4::select(counts, distance, Vec4::INFINITY).min_position();
            let weights = Vec3A::new(u[lane], v[lane], w[lane]) * scale[lane];
            Hit { distance: distance[lane], triangle: packet.triangles[lane], weights }
        })
    }
}

#[cfg(test)]
mod tests {
    use senrin_core::random::Random;

    use super::*;

    fn in_cube(random: &mut Random) -> Vec3 {
        Vec3::new(random.signed(), random.signed(), random.signed())
    }

    fn toward(origin: Vec3, target: Vec3) -> Ray {
        Ray { origin: origin.into(), direction: (target - origin).normalize().into() }
    }

    #[test]
    fn the_nearest_hit_is_that_of_cramers_rule_on_every_triangle() {
        let mut random = Random::new("test", 1);
        let mut positions = Vec::new();
        for centre in Vec::from_iter((0..900).map(|_| in_cube(&mut random))) {
            positions.extend([0; 3].map(|_| centre + 0.2 * in_cube(&mut random)));
        }
        let triangles = Vec::from_iter((0..900).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]));
        let bvh = Bvh::new(&positions, &triangles, Progress::default()).unwrap();
        for _ in 0..500 {
            let ray = toward(2.0 * in_cube(&mut random), in_cube(&mut random));
            let solved = positions.as_chunks().0.iter().zip(0..).filter_map(|(corners, index)| {
                let [a, b, c] = corners.map(|corner: Vec3| corner.as_dvec3());
                let found = glam::DMat3::from_cols(b - a, c - a, -ray.direction.as_dvec3()).inverse()
                    * (ray.origin.as_dvec3() - a);
                (found.min_element() > 0.0 && found.x + found.y < 1.0).then_some((found.z, index))
            });
            let expected = solved.min_by(|a, b| a.0.total_cmp(&b.0)).map(|hit| hit.1);
            assert_eq!(bvh.nearest(&ray, 0.0, f32::MAX).map(|hit| hit.triangle), expected);
            assert_eq!(bvh.blocks(&ray, f32::MAX), expected.is_some());

            let short = toward(in_cube(&mut random), in_cube(&mut random));
            let start = bvh.shortcut(short.origin - 0.15, short.origin + 0.15);
            let [whole, part] = [bvh.nearest(&short, 0.0, 0.15), bvh.nearest_under(&start, &short, 0.0, 0.15)];
            assert_eq!(whole.map(|hit| hit.triangle), part.map(|hit| hit.triangle));
        }
    }

    #[test]
    fn slivers_are_cut_into_pieces_and_still_found_wherever_they_are() {
        let mut random = Random::new("test", 5);
        let mut positions = Vec::new();
        for _ in 0..300 {
            let (from, to) = (in_cube(&mut random), in_cube(&mut random));
            positions.extend([from, to, to + 0.003 * in_cube(&mut random)]);
        }
        let triangles = Vec::from_iter((0..300).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]));
        let bvh = Bvh::new(&positions, &triangles, Progress::default()).unwrap();
        assert!(bvh.packets.len() > 600);
        assert_eq!(std::collections::BTreeSet::from_iter(bvh.order()).len(), bvh.order().len());
        for ([a, b, c], _) in positions.as_chunks().0.iter().cycle().zip(0..20_000) {
            let target = a.lerp(b.midpoint(*c), 0.2 + 0.79 * random.unit());
            let origin = target + 0.01 * (*b - *a).cross(*c - *a).normalize();
            assert!(bvh.blocks(&toward(origin, target), 0.0101), "{target}");
        }
    }

    #[test]
    fn no_ray_leaks_through_an_edge_or_a_corner() {
        let (mut random, sides) = (Random::new("test", 2), 97);
        let rim = (0..sides)
            .map(|i| i as f32 * std::f32::consts::TAU / sides as f32)
            .map(|a| Vec3::new(a.cos(), a.sin(), 0.0));
        let positions = Vec::from_iter(rim.chain([Vec3::Z, -Vec3::Z]).map(|point| point + 3.3));
        let triangles = Vec::from_iter((0..2 * sides).map(|i| [i % sides, (i + 1) % sides, sides + i / sides]));
        let bvh = Bvh::new(&positions, &triangles, Progress::default()).unwrap();
        for (step, triangle) in triangles.iter().cycle().take(100_000).enumerate() {
            let [from, to] = [step % 3, (step + 1) % 3].map(|corner| positions[triangle[corner] as usize]);
            let target = from.lerp(to, random.signed().max(0.0));
            assert!(bvh.blocks(&toward(0.2 * in_cube(&mut random) + 3.3, target), f32::MAX), "{target}");
        }
    }
}
