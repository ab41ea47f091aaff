//! Changing a geometry's points and triangles while its attributes follow.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::Vec3;
use rustc_hash::FxHashMap;
use senrin_core::{Column, Domain, Geometry, Progress, Result, memory};

/// The geometry with new triangles, and each column passed through the function for its domain.
/// Polylines stay as they are, so their points must too.
pub fn rebuilt(
    geometry: &Geometry,
    triangles: Vec<[u32; 3]>,
    on_points: impl Fn(&Column) -> Column,
    on_triangles: impl Fn(&Column) -> Column,
) -> Geometry {
    let positions = on_points(&geometry.positions_on(Domain::Point)).values().expect("positions stay vectors");
    let bare = Geometry::from_points(positions).with_polylines(geometry.polylines().to_vec()).with_triangles(triangles);
    let result = geometry.attributes().fold(bare, |result, (name, attribute)| {
        let values = match attribute.domain {
            Domain::Point => on_points(&attribute.values),
            Domain::Polyline => attribute.values.clone(),
            Domain::Triangle => on_triangles(&attribute.values),
        };
        result.with_attribute(name, attribute.domain, values)
    });
    result.with_tables_of(geometry)
}

/// The geometry whose point `i` is a copy of point `sources[i]`, with the same triangles renumbered.
pub fn with_points_from(geometry: &Geometry, sources: &[u32], triangles: Vec<[u32; 3]>) -> Geometry {
    rebuilt(geometry, triangles, |values| values.gather(sources.len(), |i| sources[i] as usize), Column::clone)
}

/// Attributes belong to points, so a point whose corners disagree, as on a UV seam, becomes several.
pub struct Split<K> {
    /// The point that each was copied from. The originals come first, in their places.
    pub sources: Vec<u32>,
    /// What each point's corners have in common, if it has any.
    pub keys: Vec<Option<K>>,
}

impl<K: Copy + Eq + Hash> Split<K> {
    /// Renumbers `corners` so that those of one point all have the same key.
    pub fn new(count: usize, corners: &mut [u32], key_of: impl Fn(usize) -> K, progress: Progress<'_>) -> Result<Self> {
        /// The table of copies, and a point's usual attributes.
        const BYTES_PER_POINT: usize = 100;
        let mut split = Self { sources: (0..count as u32).collect(), keys: vec![None; count] };
        let mut copies = FxHashMap::default();
        for (index, point) in corners.iter_mut().enumerate() {
            if index.is_multiple_of(1 << 16) {
                progress.check()?;
                memory::ensure(split.sources.len() as u64, BYTES_PER_POINT, "points")?;
            }
            let key = key_of(index);
            if *split.keys[*point as usize].get_or_insert(key) != key {
                *point = *copies.entry((*point, key)).or_insert_with(|| {
                    split.sources.push(*point);
                    split.keys.push(Some(key));
                    split.sources.len() as u32 - 1
                });
            }
        }
        Ok(split)
    }
}

/// A corner, which is the same as any other with the same values.
#[derive(Clone, Copy)]
struct Corner<'a>(u32, &'a [Arc<Vec<Vec3>>]);

impl Corner<'_> {
    fn bits(&self) -> impl Iterator<Item = [u32; 3]> {
        self.1.iter().map(|column| (column[self.0 as usize] + 0.0).to_array().map(f32::to_bits))
    }
}

impl PartialEq for Corner<'_> {
    fn eq(&self, other: &Self) -> bool {
        // A NaN must equal itself, or its point would be copied for each corner.
        let is_same = |a: Vec3, b: Vec3| a == b || a.to_array().map(f32::to_bits) == b.to_array().map(f32::to_bits);
        self.1.iter().all(|column| is_same(column[self.0 as usize], column[other.0 as usize]))
    }
}

impl Eq for Corner<'_> {}

impl Hash for Corner<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().for_each(|bits| bits.hash(state));
    }
}

impl Split<u32> {
    /// By columns that have a value for each corner. A point's key is one of its corners.
    pub fn by_values(
        count: usize,
        corners: &mut [u32],
        columns: &[Arc<Vec<Vec3>>],
        progress: Progress<'_>,
    ) -> Result<Self> {
        let Split { sources, keys } = Split::new(count, corners, |corner| Corner(corner as u32, columns), progress)?;
        Ok(Self { sources, keys: keys.into_iter().map(|key| key.map(|corner| corner.0)).collect() })
    }
}
