//! A bounding volume hierarchy, four boxes or four triangles at a time.
//!
//! It is Senrin's own because a walk inside a mesh needs every test to be watertight, boxes included, and because a
//! build must stop when it is cancelled.

use arrayvec::ArrayVec;
use glam::{Vec3, Vec3A, Vec3Swizzles, Vec4};
use rayon::prelude::*;
use senrin_core::{Progress, Result, memory};

const LANES: usize = 4;
const BINS: usize = 16;
/// Below this depth every split halves the count, which bounds the stack.
const MOST_UNEVEN_DEPTH: usize = 12;
const STACK: usize = 3 * (MOST_UNEVEN_DEPTH + 17) + 1;
const LEAF: u32 = 1 << 31;
/// The index of no node.
const START: u32 = LEAF - 1;
/// Covers the rounding in a box test (Ize, "Robust BVH Ray Traversal", 2013).
const SLACK: f32 = 1.0 + 8.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3A,
    /// Of unit length.
    pub direction: Vec3A,
}

impl Ray {
    #[inline]
    pub fn at(&self, distance: f32) -> Vec3A {
        self.origin + self.direction * distance
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    pub triangle: u32,
    /// Of the three corners.
    pub weights: Vec3A,
}

pub struct Node {
    /// The low and the high sides, by axis.
    sides: [[Vec4; 3]; 2],
    children: [u32; LANES],
}

impl Node {
    fn of(parts: &[(Extent, u32)]) -> Self {
        let parts: [_; LANES] = std::array::from_fn(|lane| parts.get(lane).copied().unwrap_or((Extent::EMPTY, 0)));
        Self {
            sides: [by_axis(parts.map(|part| part.0.0)), by_axis(parts.map(|part| part.0.1))],
            children: parts.map(|part| part.1),
        }
    }
}

fn by_axis(lanes: [Vec3A; LANES]) -> [Vec4; 3] {
    [0, 1, 2].map(|axis| Vec4::from(lanes.map(|lane| lane[axis])))
}

struct Packet {
    /// By corner, then by axis.
    corners: [[Vec4; 3]; 3],
    triangles: [u32; LANES],
}

#[derive(Default)]
pub struct Bvh {
    /// The last is the root.
    nodes: Vec<Node>,
    packets: Vec<Packet>,
    /// The triangles, with neighbours close together.
    pub order: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Extent(Vec3A, Vec3A);

impl Extent {
    const EMPTY: Self = Self(Vec3A::INFINITY, Vec3A::NEG_INFINITY);

    fn join(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn middle(self) -> Vec3A {
        0.5 * self.0 + 0.5 * self.1
    }

    fn half_area(self) -> f32 {
        let size = (self.1 - self.0).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

type Item = (Extent, u32);

enum Tree {
    Leaf([u32; LANES]),
    Branch(Vec<(Extent, Tree)>),
}

fn extent_of(items: &[Item]) -> Extent {
    items.iter().fold(Extent::EMPTY, |all, item| all.join(item.0))
}

/// Reorders the items, and returns where the second part starts: by the surface area heuristic, or else in the middle.
fn split(items: &mut [Item], must_be_even: bool) -> usize {
    let middles = items.iter().fold(Extent::EMPTY, |all, item| all.join(Extent(item.0.middle(), item.0.middle())));
    let axis = (middles.1 - middles.0).max_position();
    let scale = BINS as f32 / (middles.1[axis] - middles.0[axis]);
    let bin_of = |item: &Item| (((item.0.middle()[axis] - middles.0[axis]) * scale) as usize).min(BINS - 1);
    if !must_be_even && items.len() > 4 * LANES {
        let mut bins = [(Extent::EMPTY, 0usize); BINS];
        for item in &*items {
            let bin = &mut bins[bin_of(item)];
            *bin = (bin.0.join(item.0), bin.1 + 1);
        }
        let cost = |bins: &[(Extent, usize)]| {
            let (extent, count) = bins.iter().fold((Extent::EMPTY, 0), |all, bin| (all.0.join(bin.0), all.1 + bin.1));
            (count > 0).then(|| extent.half_area() * count.div_ceil(LANES) as f32)
        };
        let costs = (1..BINS).filter_map(|cut| Some((cost(&bins[..cut])? + cost(&bins[cut..])?, cut)));
        if let Some((_, cut)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
            let mut second = 0;
            for index in 0..items.len() {
                if bin_of(&items[index]) < cut {
                    items.swap(index, second);
                    second += 1;
                }
            }
            return second;
        }
    }
    let half = (items.len() / 2).next_multiple_of(LANES);
    items.select_nth_unstable_by(half, |a, b| a.0.middle()[axis].total_cmp(&b.0.middle()[axis]));
    half
}

fn branch(items: &mut [Item], depth: usize, progress: Progress<'_>) -> Result<Tree> {
    let is_large = items.len() > 4096;
    if is_large {
        progress.check()?;
    }
    let mut parts = vec![items];
    while parts.len() < LANES
        && let Some(largest) =
            (0..parts.len()).max_by_key(|&part| parts[part].len()).filter(|&part| parts[part].len() > LANES)
    {
        let part = parts.remove(largest);
        let second = split(part, depth >= MOST_UNEVEN_DEPTH);
        let (first, second) = part.split_at_mut(second);
        parts.splice(largest..largest, [first, second]);
    }
    let child = |part: &mut [Item]| match part.len() {
        // Spare lanes repeat a triangle.
        ..=LANES => Ok((extent_of(part), Tree::Leaf(std::array::from_fn(|lane| part[lane.min(part.len() - 1)].1)))),
        _ => Ok((extent_of(part), branch(part, depth + 1, progress)?)),
    };
    let children: Result<_> =
        if is_large { parts.into_par_iter().map(child).collect() } else { parts.into_iter().map(child).collect() };
    children.map(Tree::Branch)
}

impl Bvh {
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]], progress: Progress<'_>) -> Result<Self> {
        let corners = |triangle: usize| triangles[triangle].map(|corner| Vec3A::from(positions[corner as usize]));
        let mut items: Vec<Item> = memory::filled(triangles.len(), |triangle| {
            let [a, b, c] = corners(triangle);
            (Extent(a.min(b).min(c), a.max(b).max(c)), triangle as u32)
        });
        let mut bvh = Self::default();
        if !items.is_empty() {
            bvh.flatten(&branch(&mut items, 0, progress)?, &corners);
            bvh.order = items.iter().map(|item| item.1).collect();
        }
        Ok(bvh)
    }

    fn flatten(&mut self, tree: &Tree, corners_of: &impl Fn(usize) -> [Vec3A; 3]) -> u32 {
        match tree {
            Tree::Leaf(triangles) => {
                let lanes = triangles.map(|triangle| corners_of(triangle as usize));
                let corners = [0, 1, 2].map(|corner| by_axis(lanes.map(|lane| lane[corner])));
                self.packets.push(Packet { corners, triangles: *triangles });
                LEAF | (self.packets.len() as u32 - 1)
            }
            Tree::Branch(parts) => {
                let children =
                    Vec::from_iter(parts.iter().map(|(extent, part)| (*extent, self.flatten(part, corners_of))));
                self.nodes.push(Node::of(&children));
                self.nodes.len() as u32 - 1
            }
        }
    }

    /// The nearest hit past `near` and short of `far`.
    #[inline]
    pub fn nearest(&self, ray: &Ray, near: f32, far: f32) -> Option<Hit> {
        self.nearest_under(self.nodes.last()?, ray, near, far)
    }

    /// The same, for a ray that stays in the box that `start` is the [`shortcut`](Self::shortcut) to.
    #[inline]
    pub fn nearest_under(&self, start: &Node, ray: &Ray, near: f32, far: f32) -> Option<Hit> {
        self.search::<false>(start, ray, near, far)
    }

    /// A node to search from in place of the root: the deepest four that hold everything in a box.
    pub fn shortcut(&self, low: Vec3A, high: Vec3A) -> Node {
        let touching = |node: &Node| {
            let side = |side: usize, lane: usize| Vec3A::from(node.sides[side].map(|axis| axis[lane]));
            let lanes = (0..LANES).map(|lane| (Extent(side(0, lane), side(1, lane)), node.children[lane]));
            Vec::from_iter(lanes.filter(|(extent, _)| (extent.0.cmple(high) & extent.1.cmpge(low)).all()))
        };
        let mut parts = self.nodes.last().map(touching).unwrap_or_default();
        while let Some((index, inner)) = (0..parts.len())
            .filter(|&index| parts[index].1 & LEAF == 0)
            .map(|index| (index, touching(&self.nodes[parts[index].1 as usize])))
            .filter(|(_, inner)| parts.len() + inner.len() <= LANES + 1)
            .min_by_key(|(_, inner)| inner.len())
        {
            parts.splice(index..=index, inner);
        }
        Node::of(&parts)
    }

    #[inline]
    pub fn blocks(&self, ray: &Ray, far: f32) -> bool {
        self.nodes.last().is_some_and(|root| self.search::<true>(root, ray, 0.0, far).is_some())
    }

    fn search<const ANY_WILL_DO: bool>(&self, start: &Node, ray: &Ray, near: f32, mut far: f32) -> Option<Hit> {
        let mut next = START;
        let is_level = ray.direction.abs().cmplt(Vec3A::splat(1e-20));
        let inverse = Vec3A::select(is_level, Vec3A::splat(1e-20), ray.direction).recip();
        let first_side = inverse.to_array().map(|part| usize::from(part < 0.0));
        let spread = |v: Vec3A| [v.xxxx(), v.yyyy(), v.zzzz()];
        let (origin, inverse) = (spread(ray.origin), spread(inverse));
        let (mut waiting, mut best, mut shear) = (ArrayVec::<(u32, f32), STACK>::new(), None, None);
        loop {
            if next & LEAF == 0 {
                let node = self.nodes.get(next as usize).unwrap_or(start);
                let reach = |side: usize, axis: usize| (node.sides[side & 1][axis] - origin[axis]) * inverse[axis];
                let enters = (0..3).fold(Vec4::splat(near), |most, axis| most.max(reach(first_side[axis], axis)));
                let leaves = (0..3).fold(Vec4::splat(far), |least, axis| least.min(reach(first_side[axis] ^ 1, axis)));
                let mut lanes = enters.cmple(leaves * SLACK).bitmask();
                if lanes != 0 {
                    let take = |lanes: &mut u32| {
                        let lane = lanes.trailing_zeros() as usize % LANES;
                        *lanes &= *lanes - 1;
                        (node.children[lane], enters.to_array()[lane])
                    };
                    let mut nearest = take(&mut lanes);
                    while lanes != 0 {
                        let other = take(&mut lanes);
                        let farther;
                        (nearest, farther) = if other.1 < nearest.1 { (other, nearest) } else { (nearest, other) };
                        waiting.push(farther);
                    }
                    next = nearest.0;
                    continue;
                }
            } else if let Some(hit) =
                shear.get_or_insert_with(|| Shear::of(ray)).hit(&self.packets[(next ^ LEAF) as usize], near, far)
            {
                (best, far) = (Some(hit), hit.distance);
                if ANY_WILL_DO {
                    return best;
                }
            }
            loop {
                let Some((node, enters)) = waiting.pop() else { return best };
                if enters <= far * SLACK {
                    next = node;
                    break;
                }
            }
        }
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
