//! One grid of floats, with its active values zipped.

use std::collections::BTreeSet;
use std::io::{self, Seek, SeekFrom, Write};

use flate2::{Compression, write::ZlibEncoder};
use glam::{DMat4, IVec3};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use senrin_space::voxels::{Class, TILE_SIDES, Voxels, block_of, in_order};

use super::{Level, MAGIC, ONLY_ACTIVE, ZIP, inactive};

const FILE_VERSION: u32 = 224;
/// The major and minor version of the oldest library that writes that.
const LIBRARY_VERSION: [u32; 2] = [4, 0];
/// Leaves are zipped in parallel, this many at a time.
const BATCH: usize = 1024;

pub fn write(voxels: &Voxels, out: &mut (impl Write + Seek)) -> io::Result<()> {
    out.write_all(&MAGIC.to_le_bytes())?;
    out.write_all([FILE_VERSION, LIBRARY_VERSION[0], LIBRARY_VERSION[1]].map(u32::to_le_bytes).as_flattened())?;
    let (has_offsets, file_metadata, grids) = (1, 0u32, 1u32);
    out.write_all(&[has_offsets])?;
    out.write_all(uuid(voxels).as_bytes())?;
    out.write_all([file_metadata, grids].map(u32::to_le_bytes).as_flattened())?;
    // OpenVDB gives a control character in a name a meaning of its own.
    let name = voxels.name.replace(char::is_control, "_");
    [&name, "Tree_float_5_4_3", ""].into_iter().try_for_each(|text| write_counted(text.as_bytes(), out))?;

    let offsets_at = out.stream_position()?;
    out.write_all(&[0; 24])?;
    let start = out.stream_position()?;
    out.write_all(&(ZIP | ONLY_ACTIVE).to_le_bytes())?;
    write_metadata(voxels, &name, out)?;
    write_counted(b"AffineMap", out)?;
    out.write_all(DMat4::from(voxels.world_from_voxel).to_cols_array().map(f64::to_le_bytes).as_flattened())?;
    let leaves = Topology::of(voxels).write(out)?;
    let values_at = out.stream_position()?;
    for batch in leaves.chunks(BATCH) {
        let packed = batch.par_iter().map(|origin| {
            let (leaf, mut bytes) = (&voxels.leaves[origin][..], Vec::new());
            bytes.extend(mask(leaf.iter().map(|value| voxels.is_active(*value))));
            write_values(voxels, leaf, &mut bytes).map(|()| bytes)
        });
        packed.collect::<io::Result<Vec<_>>>()?.iter().try_for_each(|bytes| out.write_all(bytes))?;
    }
    let end = out.stream_position()?;
    out.seek(SeekFrom::Start(offsets_at))?;
    out.write_all([start, values_at, end].map(u64::to_le_bytes).as_flattened())
}

/// Readers tell by it whether a file has changed. It is a hash, so the same volume gives the same bytes.
fn uuid(voxels: &Voxels) -> String {
    let mut hash = blake3::Hasher::new();
    let tiles = Vec::from_iter(voxels.all_tiles());
    hash.update(format!("{} {} {} {tiles:?}", voxels.name, voxels.background, voxels.world_from_voxel).as_bytes());
    for (origin, leaf) in in_order(&voxels.leaves) {
        hash.update(bytemuck::bytes_of(&origin)).update(bytemuck::cast_slice(&leaf[..]));
    }
    let digits = hash.finalize().to_hex();
    [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digits[part]).join("-")
}

fn write_counted(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    out.write_all(&(bytes.len() as u32).to_le_bytes())?;
    out.write_all(bytes)
}

fn bytes_of(voxel: IVec3) -> Vec<u8> {
    voxel.to_array().map(i32::to_le_bytes).concat()
}

/// Blender and Houdini show a grid's box from these, before they load it.
fn write_metadata(voxels: &Voxels, name: &str, out: &mut impl Write) -> io::Result<()> {
    let class = if voxels.class == Class::Fog { "fog volume" } else { "level set" };
    let [low, high] = voxels.extent().unwrap_or([IVec3::MAX, IVec3::MIN]);
    let entries = [
        ("class", "string", class.into()),
        ("file_bbox_max", "vec3i", bytes_of(high)),
        ("file_bbox_min", "vec3i", bytes_of(low)),
        ("file_voxel_count", "int64", voxels.active_count().to_le_bytes().into()),
        ("name", "string", name.into()),
    ];
    out.write_all(&(entries.len() as u32).to_le_bytes())?;
    for (key, type_name, value) in entries {
        [key.as_bytes(), type_name.as_bytes(), &value].into_iter().try_for_each(|bytes| write_counted(bytes, out))?;
    }
    Ok(())
}

fn mask(bits: impl Iterator<Item = bool>) -> Vec<u8> {
    let byte = |bits: &[bool]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | u8::from(*bit));
    Vec::from_iter(bits).chunks(8).map(byte).collect()
}

fn write_values(voxels: &Voxels, values: &[f32], out: &mut impl Write) -> io::Result<()> {
    let mut unstored = values.iter().filter(|value| !voxels.is_active(**value));
    let code = if unstored.clone().all(|value| *value == voxels.background) {
        inactive::BACKGROUND
    } else if unstored.all(|value| value.abs() == voxels.background) {
        inactive::EITHER_SIGN
    } else {
        inactive::ALL_STORED
    };
    out.write_all(&[code])?;
    if code == inactive::EITHER_SIGN {
        out.write_all(&mask(values.iter().map(|value| *value == voxels.background)))?;
    }
    let stored = values.iter().filter(|value| code == inactive::ALL_STORED || voxels.is_active(**value));
    let plain = Vec::from_iter(stored.flat_map(|value| value.to_le_bytes()));
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&plain)?;
    let zipped = encoder.finish()?;
    // A length under zero says that the bytes are plain.
    let (length, bytes) =
        if zipped.len() < plain.len() { (zipped.len() as i64, zipped) } else { (-(plain.len() as i64), plain) };
    out.write_all(&length.to_le_bytes())?;
    out.write_all(&bytes)
}

struct Topology<'a> {
    voxels: &'a Voxels,
    /// The lowest voxel of each branch, for each level.
    branches: [FxHashSet<IVec3>; 2],
}

impl<'a> Topology<'a> {
    fn of(voxels: &'a Voxels) -> Self {
        let in_lower = voxels.leaves.keys().chain(voxels.tiles[0].keys());
        let lower = FxHashSet::from_iter(in_lower.map(|origin| block_of(*origin, TILE_SIDES[1])));
        let upper = lower.iter().chain(voxels.tiles[1].keys()).map(|origin| block_of(*origin, TILE_SIDES[2])).collect();
        Self { voxels, branches: [lower, upper] }
    }

    /// Returns the leaves, in the order that their values must follow.
    fn write(&self, out: &mut impl Write) -> io::Result<Vec<IVec3>> {
        let (tiles, buffers) = (in_order(&self.voxels.tiles[2]), 1);
        let counts = [buffers, self.voxels.background.to_bits(), tiles.len() as u32, self.branches[1].len() as u32];
        out.write_all(counts.map(u32::to_le_bytes).as_flattened())?;
        for (origin, value) in tiles {
            out.write_all(
                &[&bytes_of(origin)[..], &value.to_le_bytes(), &[self.voxels.is_active(*value).into()]].concat(),
            )?;
        }
        let mut leaves = Vec::new();
        for origin in BTreeSet::from_iter(self.branches[1].iter().map(IVec3::to_array)) {
            out.write_all(&bytes_of(origin.into()))?;
            self.write_branch(Level::TOP, origin.into(), &mut leaves, out)?;
        }
        Ok(leaves)
    }

    fn write_branch(
        &self,
        level: Level,
        origin: IVec3,
        leaves: &mut Vec<IVec3>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let voxels = self.voxels;
        let is_child = |slot: &IVec3| match level.below() {
            Some(below) => self.branches[below.0].contains(slot),
            None => voxels.leaves.contains_key(slot),
        };
        let tile = |slot: IVec3| voxels.tiles[level.0].get(&slot).copied().unwrap_or(voxels.background);
        let values = Vec::from_iter(level.slots(origin).map(tile));
        out.write_all(&mask(level.slots(origin).map(|slot| is_child(&slot))))?;
        out.write_all(&mask(values.iter().map(|value| voxels.is_active(*value))))?;
        write_values(voxels, &values, out)?;
        for child in level.slots(origin).filter(is_child) {
            match level.below() {
                Some(below) => self.write_branch(below, child, leaves, out)?,
                None => {
                    out.write_all(&mask(voxels.leaves[&child].iter().map(|value| voxels.is_active(*value))))?;
                    leaves.push(child);
                }
            }
        }
        Ok(())
    }
}
