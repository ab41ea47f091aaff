//! Splits items into a tree, from the top down.

use arrayvec::ArrayVec;
use glam::{UVec3, Vec3A};
use rayon::prelude::*;
use senrin_core::{Progress, Result, memory};

use super::{Extent, LANES, LEAF, MOST_UNEVEN_DEPTH, Node, Tree};

const BINS: usize = 16;

type Item = (Extent, u32);

enum Part {
    Leaf([u32; LANES]),
    Branch(Vec<(Extent, Part)>),
}

fn extent_of(items: &[Item]) -> Extent {
    items.iter().fold(Extent::EMPTY, |all, item| all.join(item.0))
}

/// Reorders the items, and returns where the second part starts: by the surface area heuristic, or else in the middle.
fn split(items: &mut [Item], must_be_even: bool) -> usize {
    let middles = items.iter().fold(Extent::EMPTY, |all, item| all.join(Extent(item.0.middle(), item.0.middle())));
    if !must_be_even
        && items.len() > 4 * LANES
        && let Some(second) = split_by_bins(items, middles)
    {
        return second;
    }
    let sort = |items: &mut [Item], axis: usize, half: usize| {
        items
            .select_nth_unstable_by(half, |a, b| a.0.middle()[axis].total_cmp(&b.0.middle()[axis]).then(a.1.cmp(&b.1)));
        extent_of(&items[..half]).half_area() * half.div_ceil(LANES) as f32
            + extent_of(&items[half..]).half_area() * (items.len() - half).div_ceil(LANES) as f32
    };
    // Whole leaves on one side keep their lanes full.
    let half = (items.len() / 2).next_multiple_of(LANES);
    let axis = match must_be_even {
        true => (middles.1 - middles.0).max_position(),
        false => Vec3A::from([0, 1, 2].map(|axis| sort(items, axis, half))).min_position(),
    };
    sort(items, axis, half);
    half
}

/// Tries the planes between bins along each axis. `None` if the items' middles are all in one place.
fn split_by_bins(items: &mut [Item], middles: Extent) -> Option<usize> {
    let scale = BINS as f32 / (middles.1 - middles.0);
    let bins_of = |item: &Item| ((item.0.middle() - middles.0) * scale).as_uvec3().min(UVec3::splat(BINS as u32 - 1));
    let mut bins = [[(Extent::EMPTY, 0usize); BINS]; 3];
    for item in &*items {
        for (bins, bin) in bins.iter_mut().zip(bins_of(item).to_array()) {
            let bin = &mut bins[bin as usize];
            *bin = (bin.0.join(item.0), bin.1 + 1);
        }
    }
    let running = |all: &mut (Extent, usize), bin: &(Extent, usize)| {
        *all = (all.0.join(bin.0), all.1 + bin.1);
        Some((all.1 > 0).then(|| all.0.half_area() * all.1.div_ceil(LANES) as f32))
    };
    let costs = (0..3).flat_map(|axis| {
        let below: ArrayVec<_, BINS> = bins[axis].iter().scan((Extent::EMPTY, 0), running).collect();
        let above: ArrayVec<_, BINS> = bins[axis].iter().rev().scan((Extent::EMPTY, 0), running).collect();
        (1..BINS).filter_map(move |cut| Some((below[cut - 1]? + above[BINS - 1 - cut]?, axis, cut as u32)))
    });
    let (_, axis, cut) = costs.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let mut second = 0;
    for index in 0..items.len() {
        if bins_of(&items[index])[axis] < cut {
            items.swap(index, second);
            second += 1;
        }
    }
    Some(second)
}

fn branch(items: &mut [Item], depth: usize, progress: Progress<'_>) -> Result<Part> {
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
        // Spare lanes repeat an item.
        ..=LANES => Ok((extent_of(part), Part::Leaf(std::array::from_fn(|lane| part[lane.min(part.len() - 1)].1)))),
        _ => Ok((extent_of(part), branch(part, depth + 1, progress)?)),
    };
    let children: Result<_> =
        if is_large { parts.into_par_iter().map(child).collect() } else { parts.into_iter().map(child).collect() };
    children.map(Part::Branch)
}

impl Tree {
    pub fn new(count: usize, extent: impl Fn(usize) -> Extent + Sync, progress: Progress<'_>) -> Result<Self> {
        let mut items: Vec<Item> = memory::filled(count, |item| (extent(item), item as u32));
        let mut tree = Self::default();
        if !items.is_empty() {
            tree.flatten(&branch(&mut items, 0, progress)?);
        }
        Ok(tree)
    }

    fn flatten(&mut self, part: &Part) -> u32 {
        match part {
            Part::Leaf(items) => {
                self.leaves.push(*items);
                LEAF | (self.leaves.len() as u32 - 1)
            }
            Part::Branch(parts) => {
                let children: ArrayVec<_, LANES> =
                    parts.iter().map(|(extent, part)| (*extent, self.flatten(part))).collect();
                self.nodes.push(Node::of(&children));
                self.nodes.len() as u32 - 1
            }
        }
    }
}
