//! Hierarchies over things that move in straight lines from one key to the next, for rays that each have their own time.

use glam::{Vec3, Vec3A, Vec4};
use rayon::prelude::*;
use senrin_core::{Progress, Result, memory};

use crate::bvh::{Hit, Packet, Shear};
use crate::tree::{Extent, LEAF, Node, Ray, Tree};

/// A time between two keys.
#[derive(Clone, Copy, Debug)]
pub struct Instant {
    /// The earlier one.
    pub key: usize,
    /// Of the way to the next.
    pub share: f32,
}

impl Instant {
    /// `time` runs from 0 at the first of at least two keys to 1 at the last.
    pub fn new(time: f32, keys: usize) -> Self {
        let place = time * (keys - 1) as f32;
        let key = (place as usize).min(keys - 2);
        // An empty box is infinite, and must not be multiplied by zero.
        Self { key, share: (place - key as f32).clamp(1e-6, 1.0 - 1e-6) }
    }

    /// Rounding keeps the order of its inputs, so a point that is inside a box at both keys stays inside.
    #[inline(always)]
    pub fn mix<T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>(self, at_key: impl Fn(usize) -> T) -> T {
        at_key(self.key) * (1.0 - self.share) + at_key(self.key + 1) * self.share
    }
}

/// The boxes of a tree's nodes at each key.
pub struct MovingBoxes(Vec<Vec<Node>>);

impl Tree {
    /// `extent` gives an item's box at a key.
    pub fn moving(&self, keys: usize, extent: impl Fn(usize, usize) -> Extent + Sync) -> MovingBoxes {
        let at_key = |key: usize| {
            let (mut nodes, mut wholes) = (Vec::with_capacity(self.nodes.len()), Vec::<Extent>::new());
            for node in &self.nodes {
                let refitted = |child: u32| match child & LEAF {
                    0 => wholes[child as usize],
                    _ => {
                        let items = self.items_of((child ^ LEAF) as usize);
                        items.map(|item| extent(key, item as usize)).fold(Extent::EMPTY, Extent::join)
                    }
                };
                let parts = Vec::from_iter(node.parts().map(|(_, child)| (refitted(child), child)));
                wholes.push(parts.iter().map(|part| part.0).fold(Extent::EMPTY, Extent::join));
                nodes.push(Node::of(&parts));
            }
            nodes
        };
        MovingBoxes((0..keys).into_par_iter().map(at_key).collect())
    }

    /// [`Self::along`] from the root, with the boxes where they are at an instant if they move.
    #[inline(always)]
    pub fn along_at(
        &self,
        moved: Option<(&MovingBoxes, Instant)>,
        ray: &Ray,
        [near, far]: [f32; 2],
        visit: impl FnMut(usize, f32) -> Option<f32>,
    ) {
        let Some(root) = self.root() else { return };
        let sides = |index: usize, node: &Node, side: usize, axis: usize| match moved {
            Some((boxes, instant)) => instant.mix(|key| boxes.0[key][index].sides[side][axis]),
            None => node.sides[side][axis],
        };
        self.along_with((self.nodes.len() as u32 - 1, root), sides, ray, [near, far], visit);
    }
}

impl MovingBoxes {
    /// All that is in the tree at any time.
    pub fn extent(&self) -> Extent {
        let roots = self.0.iter().filter_map(|nodes| nodes.last());
        roots.flat_map(Node::parts).map(|part| part.0).fold(Extent::EMPTY, Extent::join)
    }
}

/// Triangles whose corners move.
pub struct MovingBvh {
    tree: Tree,
    pub boxes: MovingBoxes,
    /// By key, then by leaf.
    packets: Vec<Vec<Packet>>,
}

impl MovingBvh {
    /// `keys` has the points at each key.
    pub fn new(keys: &[Vec<Vec3>], triangles: &[[u32; 3]], progress: Progress<'_>) -> Result<Self> {
        let corners = |key: usize, triangle: usize| triangles[triangle].map(|own| Vec3A::from(keys[key][own as usize]));
        let tree = Tree::new(triangles.len(), |triangle| Extent::of(corners(keys.len() / 2, triangle)), progress)?;
        let boxes = tree.moving(keys.len(), |key, triangle| Extent::of(corners(key, triangle)));
        let packets = |key: usize| {
            memory::filled(tree.leaves.len(), |leaf| Packet::of(tree.leaves[leaf], |triangle| corners(key, triangle)))
        };
        Ok(Self { packets: (0..keys.len()).map(packets).collect(), boxes, tree })
    }

    /// The nearest hit past `near` and short of `far`, or with `any_will_do` the first that is found.
    pub fn search(&self, instant: Instant, ray: &Ray, [near, far]: [f32; 2], any_will_do: bool) -> Option<Hit> {
        let (mut best, shear) = (None, Shear::of(ray));
        self.tree.along_at(Some((&self.boxes, instant)), ray, [near, far], |leaf, far| {
            let lanes = |corner: usize, axis: usize| -> Vec4 {
                instant.mix(|key| self.packets[key][leaf].corners[corner][axis])
            };
            let corners = [0, 1, 2].map(|corner| [0, 1, 2].map(|axis| lanes(corner, axis)));
            let Some(hit) = shear.hit(&Packet { corners, triangles: self.tree.leaves[leaf] }, near, far) else {
                return Some(far);
            };
            best = Some(hit);
            (!any_will_do).then_some(hit.distance)
        });
        best
    }
}
