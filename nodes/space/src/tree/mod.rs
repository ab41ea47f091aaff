//! A bounding volume hierarchy over anything that has a box, searched four boxes at a time.
//!
//! It is Senrin's own because a walk inside a mesh needs every test to be watertight, boxes included, and because a
//! build must stop when it is cancelled.

mod build;

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec3A, Vec3Swizzles, Vec4};

pub(crate) const LANES: usize = 4;
/// Below this depth every split halves the count, which bounds the stack.
const MOST_UNEVEN_DEPTH: usize = 12;
const STACK: usize = 3 * (MOST_UNEVEN_DEPTH + 17) + 1;
pub(crate) const LEAF: u32 = 1 << 31;
/// The index of no node.
const START: u32 = LEAF - 1;
/// Covers the rounding in a box test (Ize, "Robust BVH Ray Traversal", 2013).
const SLACK: f32 = 1.0 + 8.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3A,
    /// Distances are in lengths of this.
    pub direction: Vec3A,
}

impl Ray {
    #[inline]
    pub fn at(&self, distance: f32) -> Vec3A {
        self.origin + self.direction * distance
    }
}

pub struct Node {
    /// The low and the high sides, by axis.
    pub(crate) sides: [[Vec4; 3]; 2],
    pub(crate) children: [u32; LANES],
}

impl Node {
    /// The box and the child of each lane that is in use.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (Extent, u32)> {
        let side = |side: usize, lane: usize| Vec3A::from(self.sides[side].map(|axis| axis[lane]));
        let lanes = (0..LANES).map(move |lane| (Extent(side(0, lane), side(1, lane)), self.children[lane]));
        lanes.filter(|(extent, _)| extent.0.x <= extent.1.x)
    }

    pub(crate) fn of(parts: &[(Extent, u32)]) -> Self {
        let parts: [_; LANES] = std::array::from_fn(|lane| parts.get(lane).copied().unwrap_or((Extent::EMPTY, 0)));
        Self {
            sides: [by_axis(parts.map(|part| part.0.0)), by_axis(parts.map(|part| part.0.1))],
            children: parts.map(|part| part.1),
        }
    }
}

pub(crate) fn by_axis(lanes: [Vec3A; LANES]) -> [Vec4; 3] {
    [0, 1, 2].map(|axis| Vec4::from(lanes.map(|lane| lane[axis])))
}

#[derive(Default)]
pub struct Tree {
    /// The last is the root.
    pub(crate) nodes: Vec<Node>,
    /// The items of each leaf. Spare lanes repeat the last.
    pub leaves: Vec<[u32; LANES]>,
}

/// The lowest and the highest corner of a box.
#[derive(Clone, Copy)]
pub struct Extent(pub Vec3A, pub Vec3A);

impl Extent {
    pub const EMPTY: Self = Self(Vec3A::INFINITY, Vec3A::NEG_INFINITY);

    pub fn of(points: impl IntoIterator<Item = Vec3A>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.join(Self(point, point)))
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    pub fn middle(self) -> Vec3A {
        0.5 * self.0 + 0.5 * self.1
    }

    pub(crate) fn half_area(self) -> f32 {
        let size = (self.1 - self.0).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

impl Tree {
    #[inline]
    pub fn root(&self) -> Option<&Node> {
        self.nodes.last()
    }

    /// For each node, the run of leaves under each of its parts.
    pub(crate) fn leaves_of_parts(&self) -> Vec<[Range<usize>; LANES]> {
        let mut runs: Vec<[Range<usize>; LANES]> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let run = |lane: usize| match node.children[lane] {
                _ if node.sides[0][0][lane] > node.sides[1][0][lane] => 0..0,
                leaf if leaf & LEAF != 0 => (leaf ^ LEAF) as usize..(leaf ^ LEAF) as usize + 1,
                inner => {
                    runs[inner as usize][0].start..runs[inner as usize].iter().map(|own| own.end).fold(0, usize::max)
                }
            };
            runs.push(std::array::from_fn(run));
        }
        runs
    }

    /// Each item of a leaf once.
    #[inline]
    pub fn items_of(&self, leaf: usize) -> impl Iterator<Item = u32> + use<> {
        let items = self.leaves[leaf];
        (0..LANES).take_while(move |&lane| lane == 0 || items[lane] != items[lane - 1]).map(move |lane| items[lane])
    }

    /// A node to search from in place of the root: the deepest four that hold everything in a box.
    pub fn shortcut(&self, low: Vec3A, high: Vec3A) -> Node {
        let touching = |node: &Node| {
            Vec::from_iter(node.parts().filter(|(extent, _)| (extent.0.cmple(high) & extent.1.cmpge(low)).all()))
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

    /// Visits the leaves that a ray passes through, the nearest first. `visit` is given a leaf and how far the search
    /// reaches. It returns how far it need reach now, or `None` to stop.
    #[inline(always)]
    pub fn along(&self, start: &Node, ray: &Ray, near: f32, far: f32, visit: impl FnMut(usize, f32) -> Option<f32>) {
        self.along_with(
            (START, start),
            #[inline(always)]
            |_, node, side, axis| node.sides[side][axis],
            ray,
            [near, far],
            visit,
        );
    }

    /// The same from any node and its number. `sides` gives a node's low or high sides along an axis.
    #[inline(always)]
    pub(crate) fn along_with(
        &self,
        (mut next, start): (u32, &Node),
        sides: impl Fn(usize, &Node, usize, usize) -> Vec4,
        ray: &Ray,
        [near, mut far]: [f32; 2],
        mut visit: impl FnMut(usize, f32) -> Option<f32>,
    ) {
        let is_level = ray.direction.abs().cmplt(Vec3A::splat(1e-20));
        let inverse = Vec3A::select(is_level, Vec3A::splat(1e-20), ray.direction).recip();
        let first_side = inverse.to_array().map(|part| usize::from(part < 0.0));
        let spread = |v: Vec3A| [v.xxxx(), v.yyyy(), v.zzzz()];
        let (origin, inverse) = (spread(ray.origin), spread(inverse));
        let mut waiting = ArrayVec::<(u32, f32), STACK>::new();
        loop {
            if next & LEAF == 0 {
                let node = self.nodes.get(next as usize).unwrap_or(start);
                let reach = |side: usize, axis: usize| {
                    (sides(next as usize, node, side & 1, axis) - origin[axis]) * inverse[axis]
                };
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
            } else {
                let Some(reach) = visit((next ^ LEAF) as usize, far) else { return };
                far = reach;
            }
            loop {
                let Some((node, enters)) = waiting.pop() else { return };
                if enters <= far * SLACK {
                    next = node;
                    break;
                }
            }
        }
    }

    /// Visits, in no order, the leaves whose boxes come within `thickness` of a segment along each axis.
    #[inline]
    pub fn beside(&self, from: Vec3A, to: Vec3A, thickness: f32, mut visit: impl FnMut(usize)) {
        let spread = |v: Vec3A| [v.xxxx(), v.yyyy(), v.zzzz()];
        let inverse =
            Vec3A::select((to - from).abs().cmplt(Vec3A::splat(1e-20)), Vec3A::splat(1e-20), to - from).recip();
        let first_side = inverse.to_array().map(|part| usize::from(part < 0.0));
        let (origins, inverse) = ([spread(from + thickness), spread(from - thickness)], spread(inverse));
        let mut waiting = ArrayVec::<u32, { STACK + 1 }>::new();
        waiting.extend(self.nodes.len().checked_sub(1).map(|root| root as u32));
        while let Some(next) = waiting.pop() {
            if next & LEAF != 0 {
                visit((next ^ LEAF) as usize);
                continue;
            }
            let node = &self.nodes[next as usize];
            let reach =
                |side: usize, axis: usize| (node.sides[side & 1][axis] - origins[side & 1][axis]) * inverse[axis];
            let enters = (0..3).fold(Vec4::ZERO, |most, axis| most.max(reach(first_side[axis], axis)));
            let leaves = (0..3).fold(Vec4::ONE, |least, axis| least.min(reach(first_side[axis] ^ 1, axis)));
            let mut lanes = enters.cmple(leaves * SLACK).bitmask() & node.sides[0][0].cmple(node.sides[1][0]).bitmask();
            while lanes != 0 {
                waiting.push(node.children[lanes.trailing_zeros() as usize % LANES]);
                lanes &= lanes - 1;
            }
        }
    }

    /// Visits the leaves round a point, the nearest first. `visit` is given a leaf and the square of how far the search
    /// reaches, and returns what that is now. `tighter` is given a node's number and the squared gaps to its boxes, and may
    /// raise those that it knows to be greater.
    #[inline(always)]
    pub(crate) fn around(
        &self,
        point: Vec3A,
        tighter: impl Fn(usize, Vec4) -> Vec4,
        mut reach_squared: f32,
        mut visit: impl FnMut(usize, f32) -> f32,
    ) {
        let point = [point.xxxx(), point.yyyy(), point.zzzz()];
        let mut waiting = ArrayVec::<(u32, f32), { STACK + 1 }>::new();
        waiting.extend(self.nodes.len().checked_sub(1).map(|root| (root as u32, 0.0)));
        while let Some((next, gap_squared)) = waiting.pop() {
            if gap_squared > reach_squared {
                continue;
            }
            if next & LEAF != 0 {
                reach_squared = visit((next ^ LEAF) as usize, reach_squared);
                continue;
            }
            let node = &self.nodes[next as usize];
            let gap = |axis: usize| {
                (node.sides[0][axis] - point[axis]).max(point[axis] - node.sides[1][axis]).max(Vec4::ZERO)
            };
            let gaps = tighter(next as usize, gap(0) * gap(0) + gap(1) * gap(1) + gap(2) * gap(2));
            let (mut lanes, first) = (gaps.cmple(Vec4::splat(reach_squared.min(f32::MAX))).bitmask(), waiting.len());
            lanes &= node.sides[0][0].cmple(node.sides[1][0]).bitmask();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                lanes &= lanes - 1;
                waiting.push((node.children[lane], gaps.to_array()[lane]));
                let last = waiting.len() - 1;
                if last > first && waiting[last].1 > waiting[last - 1].1 {
                    waiting.swap(last, last - 1);
                }
            }
        }
    }
}
