//! Triangles made ready for rays and for nearest points, four at a time.

use glam::{Vec3, Vec3A, Vec4};
use senrin_core::{Progress, Result, memory};

use crate::tree::{Extent, LANES, Node, Ray, Tree, by_axis};

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    pub triangle: u32,
    /// Of the three corners.
    pub weights: Vec3A,
    /// For a caller that has many copies of one mesh to fill in.
    pub copy: u32,
}

pub(crate) struct Packet {
    /// By corner, then by axis.
    pub corners: [[Vec4; 3]; 3],
    pub triangles: [u32; LANES],
}

/// A segment or a point is a triangle that repeats a corner.
#[derive(Default)]
pub struct Bvh {
    pub tree: Tree,
    /// One for each leaf.
    pub(crate) packets: Vec<Packet>,
}

impl Bvh {
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]], progress: Progress<'_>) -> Result<Self> {
        let corners = |triangle: usize| triangles[triangle].map(|corner| Vec3A::from(positions[corner as usize]));
        let tree = Tree::new(triangles.len(), |triangle| Extent::of(corners(triangle)), progress)?;
        let packets = memory::filled(tree.leaves.len(), |leaf| {
            let lanes = tree.leaves[leaf].map(|triangle| corners(triangle as usize));
            Packet {
                corners: [0, 1, 2].map(|corner| by_axis(lanes.map(|lane| lane[corner]))),
                triangles: tree.leaves[leaf],
            }
        });
        Ok(Self { tree, packets })
    }

    /// The triangles, with neighbours close together.
    pub fn order(&self) -> Vec<u32> {
        (0..self.packets.len()).flat_map(|leaf| self.tree.items_of(leaf)).collect()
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
        self.tree.root().is_some_and(|root| self.search::<true>(root, ray, 0.0, far).is_some())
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
struct Shear {
    axes: [usize; 3],
    origin: [f32; 3],
    slopes: [f32; 3],
}

impl Shear {
    #[inline]
    fn of(ray: &Ray) -> Self {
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
    fn hit(&self, packet: &Packet, near: f32, far: f32) -> Option<Hit> {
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
            Hit { distance: distance[lane], triangle: packet.triangles[lane], weights, copy: 0 }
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
