//! Picks one of many lights, each about as often as it matters to a point, in the logarithm of their number.

use glam::{Vec3A, Vec3Swizzles, Vec4};
use senrin_core::{Progress, Result};

use crate::tree::{Extent, LEAF, Node, Tree};

pub struct WeightedTree {
    pub tree: Tree,
    /// For each node, the weight under each of its parts.
    weights: Vec<Vec4>,
    /// For each leaf, its items as the parts of a node, and their weights.
    leaves: Vec<(Node, Vec4)>,
}

impl WeightedTree {
    /// Each item has a box and a weight.
    pub fn new(items: &[(Extent, f32)], progress: Progress<'_>) -> Result<Self> {
        let tree = Tree::new(items.len(), |item| items[item].0, progress)?;
        let heaviest = items.iter().map(|item| item.1).fold(f32::MIN_POSITIVE, f32::max);
        let leaves = Vec::from_iter((0..tree.leaves.len()).map(|leaf| {
            let parts = Vec::from_iter(tree.items_of(leaf).map(|item| (items[item as usize].0, item)));
            (Node::of(&parts), lanes(parts.iter().map(|part| items[part.1 as usize].1 / heaviest)))
        }));
        let mut weights = Vec::<Vec4>::with_capacity(tree.nodes.len());
        for node in &tree.nodes {
            let under = |child: u32| match child & LEAF {
                0 => weights[child as usize],
                _ => leaves[(child ^ LEAF) as usize].1,
            };
            weights.push(lanes(node.parts().map(|(_, child)| under(child).element_sum())));
        }
        Ok(Self { tree, weights, leaves })
    }

    /// An item and the chance that it had, by its weight over the square of its distance. What lies wholly behind
    /// `normal` is never picked, unless that is zero. `number` is from 0 to 1.
    pub fn choose(&self, point: Vec3A, normal: Vec3A, number: f32) -> Option<(u32, f32)> {
        let (mut next, mut number, mut chance) = (self.tree.nodes.len().checked_sub(1)? as u32, f64::from(number), 1.0);
        loop {
            let (node, weights) = match next & LEAF {
                0 => (&self.tree.nodes[next as usize], self.weights[next as usize]),
                _ => (&self.leaves[(next ^ LEAF) as usize].0, self.leaves[(next ^ LEAF) as usize].1),
            };
            let shares = importances(node, weights, point, normal);
            let shares = Some(shares / shares.element_sum()).filter(|shares| shares.is_finite())?;
            let mut lane = 0;
            while lane < 3 && (number >= f64::from(shares[lane]) || shares[lane] == 0.0) {
                (number, lane) = (number - f64::from(shares[lane]), lane + 1);
            }
            let share = Some(shares[lane]).filter(|share| *share > 0.0)?;
            (number, chance) = (number / f64::from(share), chance * share);
            if next & LEAF != 0 {
                return Some((node.children[lane], chance));
            }
            next = node.children[lane];
        }
    }
}

fn lanes(mut values: impl Iterator<Item = f32>) -> Vec4 {
    Vec4::from_array(std::array::from_fn(|_| values.next().unwrap_or(0.0)))
}

#[inline]
fn importances(node: &Node, weights: Vec4, point: Vec3A, normal: Vec3A) -> Vec4 {
    let [point, normal] = [point, normal].map(|own| [own.xxxx(), own.yyyy(), own.zzzz()]);
    let (mut distances, mut sizes, mut heights) = (Vec4::ZERO, Vec4::ZERO, Vec4::ZERO);
    for axis in 0..3 {
        let [low, high] = node.sides.each_ref().map(|side| side[axis]);
        let (away, half) = (0.5 * (low + high) - point[axis], 0.5 * (high - low));
        (distances, sizes) = (distances + away * away, sizes + half * half);
        heights += away * normal[axis] + half * normal[axis].abs();
    }
    let counts = weights.cmpgt(Vec4::ZERO) & heights.cmpge(Vec4::ZERO);
    Vec4::select(counts, weights / distances.max(sizes).max(Vec4::splat(1e-30)), Vec4::ZERO)
}

#[cfg(test)]
mod tests {
    use senrin_core::random::Random;

    use super::*;

    #[test]
    fn each_item_in_front_is_picked_as_often_as_its_stated_chance() {
        const DRAWS: usize = 200_000;
        let mut random = Random::new("test", 4);
        let mut item = || {
            let place = Vec3A::new(random.signed(), random.signed(), random.signed());
            (Extent(place, place), 0.5 + random.unit())
        };
        let items = Vec::from_iter((0..101).map(|_| item()));
        let (tree, mut sums) = (WeightedTree::new(&items, Progress::default()).unwrap(), [0f32; 101]);
        for draw in 0..DRAWS {
            if let Some((item, chance)) = tree.choose(Vec3A::ZERO, Vec3A::Z, (draw as f32 + 0.5) / DRAWS as f32) {
                sums[item as usize] += 1.0 / (chance * DRAWS as f32);
            }
        }
        for ((extent, _), sum) in items.iter().zip(sums) {
            assert!((sum - f32::from(extent.0.z > 0.0)).abs() < 0.02, "{sum} for {}", extent.0);
        }
    }
}
