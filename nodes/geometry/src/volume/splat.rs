//! Sums soft puffs into sparse voxels. Each goes into the level of a pyramid that matches its size, so a wide puff costs
//! no more than a narrow one.

use glam::{IVec3, Vec3};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use senrin_core::{Progress, Result, bail, memory};
use senrin_space::voxels::{LEAF_LEN, LEAF_SIDE, Leaf, block_of, index_in_leaf, place_in_leaf};

/// A puff goes into the coarsest level where its radius is at least this many voxels.
const LEAST_RADIUS: f32 = 0.85;
/// In voxels. Past this, positions are too coarse to place a puff within one.
const FARTHEST: f32 = 4e6;

type Leaves = FxHashMap<IVec3, Leaf>;

#[derive(Clone, Copy)]
pub struct Puff {
    pub center: Vec3,
    /// A standard deviation.
    pub radius: f32,
    pub amount: f32,
}

/// The amount in each cubic metre. Voxel (0, 0, 0) has its low corner at the origin.
pub fn splatted(puffs: &[Puff], cell: f32, progress: Progress<'_>) -> Result<Leaves> {
    let mut levels: Vec<Vec<Puff>> = Vec::new();
    for puff in puffs {
        let reach = (puff.center.abs().max_element() + 3.0 * puff.radius) / cell;
        if reach >= FARTHEST || !puff.center.is_finite() {
            bail!("a puff reaches over {FARTHEST} voxels from the origin; make `cell` larger");
        }
        let level = (puff.radius / cell / LEAST_RADIUS).log2().max(0.0) as usize;
        levels.resize(levels.len().max(level + 1), Vec::new());
        levels[level].push(in_voxels(puff, cell, level));
    }
    // The widest puffs are refused now, and not after the levels above have been filled.
    let side = puffs.iter().map(|puff| 6.0 * puff.radius / cell).fold(0.0, f32::max);
    ensure_leaves((f64::from(side).powi(3) / LEAF_LEN as f64) as u64)?;

    let mut leaves = Leaves::default();
    for (done, puffs) in levels.iter().rev().enumerate() {
        progress.report(done, levels.len())?;
        leaves = level_of(puffs, &leaves, progress)?;
    }
    Ok(leaves)
}

fn ensure_leaves(count: u64) -> Result<usize> {
    let allowed = memory::ensure(count.saturating_mul(LEAF_LEN as u64), 5, "voxels");
    allowed.map_err(|error| senrin_core::Error::new(format!("{error}; make `cell` larger")))
}

/// In the voxels of its level, and narrower by as much as refining will blur it.
fn in_voxels(puff: &Puff, finest_cell: f32, level: usize) -> Puff {
    let scale = (level as f32).exp2();
    let (cell, blur) = (finest_cell * scale, 0.25 * (1.0 - scale.powi(-2)));
    // A puff of no size still shares itself between voxels, so that it moves smoothly.
    let variance = ((puff.radius / cell).powi(2) - blur).max(0.1);
    Puff { center: puff.center / cell, radius: variance.sqrt(), amount: puff.amount / cell.powi(3) }
}

/// The lowest voxel of each leaf that a box of voxels touches.
fn leaves_between(low: IVec3, high: IVec3) -> impl Iterator<Item = IVec3> {
    let (low, high) = (block_of(low, LEAF_SIDE), block_of(high, LEAF_SIDE));
    let along = move |axis: usize| (low[axis]..=high[axis]).step_by(LEAF_SIDE as usize);
    along(0).flat_map(move |x| along(1).flat_map(move |y| along(2).map(move |z| IVec3::new(x, y, z))))
}

/// The level above at twice the resolution, with these puffs added.
fn level_of(puffs: &[Puff], coarse: &Leaves, progress: Progress<'_>) -> Result<Leaves> {
    let mut touching = FxHashMap::<IVec3, Vec<u32>>::default();
    for (puff, number) in puffs.iter().zip(0..) {
        if number % 65536 == 0 {
            progress.check()?;
            ensure_leaves(touching.len() as u64)?;
        }
        let [low, high] = [-3.0, 3.0].map(|radii| (puff.center + radii * puff.radius).floor().as_ivec3());
        leaves_between(low, high).for_each(|origin| touching.entry(origin).or_default().push(number));
    }
    ensure_leaves(4 * coarse.len() as u64)?;
    let mut origins = FxHashSet::from_iter(touching.keys().copied());
    for (origin, leaf) in coarse {
        let filled = (0..LEAF_LEN).filter(|index| leaf[*index] > 0.0).map(place_in_leaf);
        let (low, high) = filled.fold((IVec3::MAX, IVec3::MIN), |(low, high), own| (low.min(own), high.max(own)));
        origins.extend(leaves_between(2 * (origin + low) - 1, 2 * (origin + high) + 2));
    }
    ensure_leaves(origins.len() as u64)?;

    let fill = |origin: IVec3| {
        progress.check()?;
        let mut leaf = refined(coarse, origin);
        touching.get(&origin).into_iter().flatten().for_each(|own| add(&puffs[*own as usize], origin, &mut leaf));
        leaf.iter_mut().for_each(|value| *value = value.min(f32::MAX));
        Ok(leaf.iter().any(|value| *value > 0.0).then_some((origin, leaf)))
    };
    let filled: Vec<_> = Vec::from_iter(origins).into_par_iter().map(fill).collect::<Result<_>>()?;
    Ok(filled.into_iter().flatten().collect())
}

/// Along each axis, a fine voxel takes three quarters of the coarse one that it is in, and a quarter of the nearest other.
fn refined(coarse: &Leaves, origin: IVec3) -> Leaf {
    const SIDE: usize = 6;
    let mut leaf = Box::new([0.0; LEAF_LEN]);
    let (first, mut around) = ((origin >> 1) - 1, [[[0.0; SIDE]; SIDE]; SIDE]);
    let (last, mut is_empty) = (first + (SIDE as i32 - 1), true);
    for (block, values) in leaves_between(first, last).filter_map(|block| Some((block, coarse.get(&block)?))) {
        let (low, high): (IVec3, IVec3) = (block.max(first), (block + (LEAF_SIDE - 1)).min(last));
        for voxel in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| IVec3::new(x, y, 0))) {
            for voxel in (low.z..=high.z).map(|z| voxel.with_z(z)) {
                let [x, y, z] = IVec3::to_array(&(voxel - first)).map(|part| part as usize);
                around[x][y][z] = values[index_in_leaf(voxel)];
            }
        }
        is_empty = false;
    }
    if is_empty {
        return leaf;
    }
    let blend = |fine: usize, coarse: &dyn Fn(usize) -> f32| {
        0.75 * coarse(1 + fine / 2) + 0.25 * coarse(fine / 2 + 2 * (fine % 2))
    };
    let along_z = around.map(|plane| plane.map(|row| std::array::from_fn::<_, 8, _>(|z| blend(z, &|own| row[own]))));
    for (index, value) in leaf.iter_mut().enumerate() {
        let [x, y, z] = place_in_leaf(index).to_array().map(|part| part as usize);
        *value = blend(x, &|x| blend(y, &|y| along_z[x][y][z]));
    }
    leaf
}

fn add(puff: &Puff, origin: IVec3, leaf: &mut Leaf) {
    let center = puff.center - origin.as_vec3();
    let [along_x, along_y, along_z] = center.to_array().map(|center| shares(center, puff.radius));
    for (plane, x_share) in leaf.as_chunks_mut::<64>().0.iter_mut().zip(along_x).filter(|own| own.1 > 0.0) {
        for (row, y_share) in plane.as_chunks_mut::<8>().0.iter_mut().zip(along_y) {
            let amount = puff.amount * x_share * y_share;
            row.iter_mut().zip(along_z).for_each(|(value, z_share)| *value += amount * z_share);
        }
    }
}

/// How much of a puff lies in each of a leaf's voxels along one axis. The bell is the triweight kernel, which is close to a
/// Gaussian and ends at three standard deviations. Taking differences of its integral keeps the sum exact.
fn shares(center: f32, radius: f32) -> [f32; 8] {
    let below: [f32; 9] = std::array::from_fn(|edge| {
        let u = ((edge as f32 - center) / (3.0 * radius)).clamp(-1.0, 1.0);
        let square = u * u;
        u * (35.0 + square * (-35.0 + square * (21.0 - 5.0 * square))) / 32.0
    });
    std::array::from_fn(|voxel| (below[voxel + 1] - below[voxel]).max(0.0))
}
