//! Numbers on a sparse grid, laid out as OpenVDB has them: leaves of 8 voxels a side, and tiles that hold one value.

use std::sync::Arc;

use glam::{DAffine3, DVec3, IVec3, Vec3};
use rustc_hash::FxHashMap;
use senrin_core::{Bounds, Context, Opaque, PortType, Value};

pub const LEAF_SIDE: i32 = 8;
pub const LEAF_LEN: usize = 512;
/// The sides that a tile may have, in voxels.
pub const TILE_SIDES: [i32; 3] = [8, 128, 4096];
/// No voxel lies farther from the origin, so that sums of places cannot overflow.
pub const FARTHEST: i32 = 1 << 29;

/// Z runs fastest, and X slowest.
pub type Leaf = Box<[f32; LEAF_LEN]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    /// Densities, such as the share of light that a metre of smoke stops.
    Fog,
    /// Metres to a surface, negative inside. They are known only near it.
    LevelSet,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Voxels {
    pub name: String,
    pub class: Class,
    /// The value wherever there is no leaf and no tile.
    pub background: f32,
    /// The centre of a voxel is at whole coordinates.
    pub world_from_voxel: DAffine3,
    /// By their lowest voxel.
    pub leaves: FxHashMap<IVec3, Leaf>,
    /// For each of [`TILE_SIDES`], by their lowest voxel.
    pub tiles: [FxHashMap<IVec3, f32>; 3],
}

/// The lowest voxel of the leaf or tile that holds `voxel`.
#[inline]
pub fn block_of(voxel: IVec3, side: i32) -> IVec3 {
    voxel & !(side - 1)
}

/// Where value `index` of a leaf lies within it.
#[inline]
pub fn place_in_leaf(index: usize) -> IVec3 {
    IVec3::new(index as i32 >> 6, index as i32 >> 3, index as i32) & 7
}

#[inline]
pub fn index_in_leaf(voxel: IVec3) -> usize {
    ((voxel.x & 7) << 6 | (voxel.y & 7) << 3 | voxel.z & 7) as usize
}

/// In order of X, then Y, then Z, so that no result depends on a hash.
pub fn in_order<T>(blocks: &FxHashMap<IVec3, T>) -> Vec<(IVec3, &T)> {
    let mut all = Vec::from_iter(blocks.iter().map(|(origin, block)| (*origin, block)));
    all.sort_unstable_by_key(|(origin, _)| origin.to_array());
    all
}

impl Default for Voxels {
    fn default() -> Self {
        Self::empty(Class::Fog, 0.0, Vec3::ZERO, 1.0)
    }
}

impl Voxels {
    /// Voxel (0, 0, 0) is the cube of side `cell` whose low corner is `corner`. It has the name that renderers look for.
    pub fn empty(class: Class, background: f32, corner: Vec3, cell: f32) -> Self {
        let cell = DVec3::splat(cell.into());
        Self {
            name: if class == Class::Fog { "density" } else { "surface" }.into(),
            class,
            background,
            world_from_voxel: DAffine3::from_translation(corner.as_dvec3() + 0.5 * cell) * DAffine3::from_scale(cell),
            leaves: FxHashMap::default(),
            tiles: Default::default(),
        }
    }

    /// Empty, if nothing is wired.
    pub fn of(opaque: &Opaque) -> Arc<Self> {
        opaque.content().unwrap_or_default()
    }

    pub fn on_port(ctx: &Context<'_>, port: &str) -> senrin_core::Result<Arc<Self>> {
        Ok(Self::of(&ctx.get(port)?))
    }

    pub fn get(&self, voxel: IVec3) -> f32 {
        if let Some(leaf) = self.leaves.get(&block_of(voxel, LEAF_SIDE)) {
            return leaf[index_in_leaf(voxel)];
        }
        let mut tiles = self.tiles.iter().zip(TILE_SIDES);
        tiles.find_map(|(tiles, side)| tiles.get(&block_of(voxel, side)).copied()).unwrap_or(self.background)
    }

    /// Blended between the eight voxels round a place, which is given in voxels.
    pub fn blended(&self, place: DVec3) -> f32 {
        if !place.abs().cmplt(DVec3::splat(FARTHEST.into())).all() {
            return self.background;
        }
        let (low, within) = (place.floor().as_ivec3(), (place - place.floor()).as_vec3());
        let corner = |number: i32| {
            let step = IVec3::new(number >> 2, number >> 1, number) & 1;
            let weights = Vec3::select(step.cmpeq(IVec3::ONE), within, 1.0 - within);
            self.get(low + step) * weights.element_product()
        };
        (0..8).map(corner).sum()
    }

    /// Whether a value says anything. A level set's deep inside has only a sign.
    pub fn is_active(&self, value: f32) -> bool {
        match self.class {
            Class::Fog => value != self.background,
            Class::LevelSet => value.abs() < self.background.abs(),
        }
    }

    /// Each tile's lowest voxel, side and value.
    pub fn all_tiles(&self) -> impl Iterator<Item = (IVec3, i32, f32)> {
        let sized = self.tiles.iter().zip(TILE_SIDES);
        sized.flat_map(|(tiles, side)| in_order(tiles).into_iter().map(move |(origin, value)| (origin, side, *value)))
    }

    /// The lowest voxel, side and value of each active voxel and tile, in a fixed order.
    pub fn active(&self) -> impl Iterator<Item = (IVec3, i32, f32)> {
        let voxels = in_order(&self.leaves).into_iter().flat_map(|(origin, leaf)| {
            leaf.iter().enumerate().map(move |(index, value)| (origin + place_in_leaf(index), 1, *value))
        });
        voxels.chain(self.all_tiles()).filter(|(_, _, value)| self.is_active(*value))
    }

    /// With each voxel of a tile counted.
    pub fn active_count(&self) -> u64 {
        self.active().fold(0, |count, (_, side, _)| count.saturating_add((side as u64).pow(3)))
    }

    /// The lowest and the highest active voxel.
    pub fn extent(&self) -> Option<[IVec3; 2]> {
        let boxes = self.active().map(|(origin, side, _)| [origin, origin + (side - 1)]);
        boxes.reduce(|[low, high], [other_low, other_high]| [low.min(other_low), high.max(other_high)])
    }

    /// Round the whole of each active voxel.
    pub fn bounds(&self) -> Option<Bounds> {
        let [low, high] = self.extent()?.map(|voxel| voxel.as_dvec3());
        let corner = |number: i32| {
            let is_high = (IVec3::new(4, 2, 1) & number).cmpne(IVec3::ZERO);
            self.world_from_voxel.transform_point3(DVec3::select(is_high, high + 0.5, low - 0.5)).as_vec3()
        };
        Some(Bounds::of((0..8).map(corner)))
    }

    /// The shortest side of a voxel, in metres.
    pub fn cell(&self) -> f32 {
        let axes = self.world_from_voxel.matrix3;
        axes.x_axis.length().min(axes.y_axis.length()).min(axes.z_axis.length()) as f32
    }
}

impl From<Voxels> for Value {
    fn from(voxels: Voxels) -> Self {
        let tiles: usize = voxels.tiles.iter().map(FxHashMap::len).sum();
        let bytes = voxels.leaves.len() * size_of::<[f32; LEAF_LEN]>() + tiles * size_of::<(IVec3, f32)>();
        Opaque::new(PortType::Volume, voxels, bytes).into()
    }
}
