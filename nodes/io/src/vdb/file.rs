//! The list of grids in a file, and what stands before each one's tree.

use std::path::Path;

use glam::{DAffine3, DMat4, DVec3};
use senrin_core::{Progress, Result, bail};
use senrin_space::voxels::{Class, Voxels};
use senrin_storage::file;

use super::MAGIC;
use super::tree::Reader;
use super::values::{Bytes, Packing, Width, damaged};

const VERSIONS: std::ops::RangeInclusive<u32> = 222..=225;
/// Parts a name from the number that tells grids of that name apart.
const NUMBER_MARK: char = '\x1e';

pub struct Archive {
    bytes: Vec<u8>,
    pub grids: Vec<Entry>,
    /// A file that was written as a stream does not say where its later grids start.
    pub has_unlisted_grids: bool,
}

pub struct Entry {
    unique_name: String,
    tree_type: String,
    /// The grid whose tree it shares, if any.
    parent: String,
    start: usize,
}

impl Entry {
    pub fn name(&self) -> &str {
        self.unique_name.split(NUMBER_MARK).next().unwrap_or_default()
    }

    /// Such as `float` or `vec3s`.
    pub fn value_type(&self) -> &str {
        self.tree_type.split('_').nth(1).unwrap_or_default()
    }

    pub fn is_readable(&self) -> bool {
        self.width().is_some()
    }

    fn width(&self) -> Option<Width> {
        match self.tree_type.trim_end_matches("_HalfFloat") {
            "Tree_half_5_4_3" => Some(Width::Half),
            "Tree_float_5_4_3" => Some(Width::Single),
            "Tree_double_5_4_3" => Some(Width::Double),
            _ => None,
        }
    }
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = file::read(path)?;
        let mut rest = Bytes(&bytes);
        if rest.i64().ok() != Some(MAGIC) {
            let hint = if bytes.starts_with(b"NanoVDB") { "; convert NanoVDB with `nanovdb_convert`" } else { "" };
            bail!("this is not an OpenVDB file{hint}");
        }
        let version = rest.u32()?;
        if !VERSIONS.contains(&version) {
            bail!(
                "it is of version {version} of the format, and only {} to {} are read",
                VERSIONS.start(),
                VERSIONS.end()
            );
        }
        let (_library, [has_offsets], _uuid) = (rest.take(8)?, rest.array()?, rest.take(36)?);
        class_in_metadata(&mut rest)?;
        let (count, mut grids) = (rest.u32()?, Vec::new());
        for _ in 0..if has_offsets == 0 { count.min(1) } else { count } {
            let (unique_name, tree_type, parent) = (rest.text()?, rest.text()?, rest.text()?);
            let (_start, _values, end) = (rest.i64()?, rest.i64()?, rest.i64()?);
            let start = bytes.len() - rest.0.len();
            grids.push(Entry { unique_name, tree_type, parent, start });
            if has_offsets != 0 {
                rest.take((end as usize).checked_sub(start).ok_or_else(|| damaged("a grid ends before it starts"))?)?;
            }
        }
        Ok(Self { has_unlisted_grids: grids.len() < count as usize, bytes, grids })
    }

    /// In the file's own axes.
    pub fn read(&self, grid: &Entry, progress: Progress<'_>) -> Result<Voxels> {
        let (mut voxels, mut reader) = self.begin(grid, progress)?;
        if !grid.parent.is_empty() {
            let parent = self.grids.iter().find(|other| other.unique_name == grid.parent && other.parent.is_empty());
            reader = self
                .begin(parent.ok_or_else(|| damaged("a grid shares the voxels of one that is missing"))?, progress)?
                .1;
        }
        reader.read(&mut voxels).map(|()| voxels)
    }

    /// An empty volume, and a reader that has come to its tree.
    fn begin<'b>(&self, grid: &Entry, progress: Progress<'b>) -> Result<(Voxels, Reader<'_, 'b>)> {
        let Some(width) = grid.width() else {
            bail!("it holds {}, and only grids of floats are read", grid.value_type())
        };
        let mut rest = Bytes(&self.bytes[grid.start..]);
        let packing = Packing { compression: rest.u32()?, width, is_halved: grid.tree_type.ends_with("_HalfFloat") };
        let (class, world_from_voxel) = (class_in_metadata(&mut rest)?, transform(&mut rest)?);
        Ok((
            Voxels { name: grid.name().into(), class, world_from_voxel, ..Voxels::default() },
            Reader { rest, packing, progress },
        ))
    }
}

/// Passes over the rest of the metadata.
fn class_in_metadata(rest: &mut Bytes<'_>) -> Result<Class> {
    let mut class = Class::Fog;
    for _ in 0..rest.u32()? {
        if let (b"class", _, b"level set") = (rest.counted()?, rest.counted()?, rest.counted()?) {
            class = Class::LevelSet;
        }
    }
    Ok(class)
}

fn transform(rest: &mut Bytes<'_>) -> Result<DAffine3> {
    let kind = rest.text()?;
    let mut numbers = |count: usize| -> Result<Vec<f64>> {
        Ok(rest.take(8 * count)?.as_chunks().0.iter().map(|bytes| f64::from_le_bytes(*bytes)).collect())
    };
    // Four vectors that are worked out from a scale follow it.
    let map = match kind.as_str() {
        "AffineMap" | "UnitaryMap" => DAffine3::from_mat4(DMat4::from_cols_slice(&numbers(16)?)),
        "TranslationMap" => DAffine3::from_translation(DVec3::from_slice(&numbers(3)?)),
        "ScaleMap" | "UniformScaleMap" => DAffine3::from_scale(DVec3::from_slice(&numbers(15)?)),
        "ScaleTranslateMap" | "UniformScaleTranslateMap" => {
            DAffine3::from_translation(DVec3::from_slice(&numbers(3)?))
                * DAffine3::from_scale(DVec3::from_slice(&numbers(15)?))
        }
        "NonlinearFrustumMap" => bail!("its voxels follow a camera's frustum; resample it to a box"),
        _ => return Err(damaged("its transform is of no known kind")),
    };
    let is_in_range = map.to_cols_array().iter().all(|number| number.abs() < 1e12);
    if !is_in_range || map.matrix3.determinant().abs() < 1e-36 {
        bail!("its voxels have no size, or a place that is out of range");
    }
    Ok(map)
}
