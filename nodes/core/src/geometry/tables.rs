//! The names and the textures that the `part` and `material` attributes stand for.

use std::sync::Arc;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::{Domain, Geometry, names};
use crate::{Column, Slot, memory};

/// Of the materials that share a name, so that thousands of them do not take quadratic time.
const MOST_COMPARED: usize = 16;

/// The attributes count from 1. Any other number stands for nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tables {
    parts: Arc<Vec<String>>,
    slots: Arc<Vec<Slot>>,
}

impl Tables {
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty() && self.slots.is_empty()
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        (self.is_empty() && other.is_empty())
            || (Arc::ptr_eq(&self.parts, &other.parts) && Arc::ptr_eq(&self.slots, &other.slots))
    }

    /// A surface that is given a new colour no longer shows its textures. It keeps its holes.
    pub fn paint_over(&mut self) {
        if self.slots.iter().any(|slot| slot.color.is_some()) {
            self.slots = Arc::new(self.slots.iter().map(|slot| Slot { color: None, ..slot.clone() }).collect());
        }
    }
}

#[doc(hidden)]
impl Geometry {
    pub fn part_names(&self) -> &[String] {
        &self.tables.parts
    }

    pub fn slots(&self) -> &[Slot] {
        &self.tables.slots
    }

    pub fn with_part_names(mut self, names: Vec<String>) -> Self {
        self.tables.parts = Arc::new(names);
        self
    }

    pub fn with_slots(mut self, slots: Vec<Slot>) -> Self {
        self.tables.slots = Arc::new(slots);
        self
    }

    /// Call it last, since a new `color` paints over the textures.
    pub fn with_tables_of(mut self, old: &Self) -> Self {
        self.tables = old.tables.clone();
        self
    }

    /// For points and curves, which have no use for textures.
    pub fn with_names_of(mut self, old: &Self) -> Self {
        self.tables.parts = old.tables.parts.clone();
        self.with_slots(old.slots().iter().map(|slot| Slot::named(&slot.name)).collect())
    }

    /// Without the tables, or the attributes that need them. Attributes that are only called the same stay.
    pub fn without_tables(mut self) -> Self {
        if !self.tables.parts.is_empty() {
            self.attributes.remove(names::PART);
        }
        if !self.tables.slots.is_empty() {
            self.attributes.remove(names::MATERIAL);
            self.attributes.remove(names::TEXTURE_TINT);
        }
        Self { tables: Tables::default(), ..self }
    }

    /// `None` if no triangle shows a texture or has holes.
    pub fn textured(&self) -> Option<Textured> {
        if self.triangles.is_empty() || self.slots().iter().all(|slot| slot.color.is_none() && slot.mask.is_none()) {
            return None;
        }
        Some(Textured {
            slots: self.tables.slots.clone(),
            numbers: self.values_on(names::MATERIAL, Domain::Triangle).ok()??,
            triangles: self.triangles.clone(),
            uvs: self.values_on(names::UV, Domain::Point).ok()??,
            tints: self.values_on(names::TEXTURE_TINT, Domain::Point).ok()?,
        })
    }
}

/// A mesh's textures, ready to be read at any place. A place is a triangle, and the weights of its corners.
pub struct Textured {
    slots: Arc<Vec<Slot>>,
    numbers: Arc<Vec<i32>>,
    triangles: Arc<Vec<[u32; 3]>>,
    uvs: Arc<Vec<Vec3>>,
    tints: Option<Arc<Vec<Vec3>>>,
}

impl Textured {
    pub fn slot(&self, triangle: usize) -> Option<&Slot> {
        self.slots.get(usize::try_from(self.numbers[triangle]).ok()?.checked_sub(1)?)
    }

    pub fn has_holes(&self) -> bool {
        self.slots.iter().any(|slot| slot.mask.is_some())
    }

    /// `None` where there is no texture.
    pub fn color(&self, triangle: usize, weights: Vec3) -> Option<Vec3> {
        let shown = self.slot(triangle)?.color.as_ref()?.sample(self.blend(&self.uvs, triangle, weights)).truncate();
        Some(self.tints.as_ref().map_or(shown, |tints| shown * self.blend(tints, triangle, weights)))
    }

    pub fn is_clear(&self, triangle: usize, weights: Vec3) -> bool {
        let Some(Slot { mask: Some(mask), cutoff, .. }) = self.slot(triangle) else { return false };
        mask.sample(self.blend(&self.uvs, triangle, weights)).w < *cutoff
    }

    fn blend(&self, values: &[Vec3], triangle: usize, weights: Vec3) -> Vec3 {
        (0..3).map(|corner| values[self.triangles[triangle][corner] as usize] * weights[corner]).sum()
    }
}

/// One pair of tables for geometries that are to be merged, which are renumbered to suit.
pub(super) fn shared_by(geometries: &mut [Geometry]) -> Tables {
    let first = geometries.iter().map(|own| &own.tables).find(|tables| !tables.is_empty()).cloned().unwrap_or_default();
    if geometries.iter().all(|own| own.tables.is_empty() || own.tables.is_shared_with(&first)) {
        return first;
    }
    Tables {
        parts: joined(geometries, names::PART, |tables| &tables.parts, String::as_str),
        slots: joined(geometries, names::MATERIAL, |tables| &tables.slots, |slot| &slot.name),
    }
}

fn joined<T: Clone + PartialEq>(
    geometries: &mut [Geometry],
    attribute: &str,
    table_of: fn(&Tables) -> &Arc<Vec<T>>,
    name_of: fn(&T) -> &str,
) -> Arc<Vec<T>> {
    let (mut entries, mut namesakes) = (Vec::<T>::new(), FxHashMap::<String, Vec<usize>>::default());
    let mut number_of = |entry: &T| {
        let alike = namesakes.entry(name_of(entry).to_owned()).or_default();
        let known = alike.iter().rev().take(MOST_COMPARED).copied().find(|&index| entries[index] == *entry);
        let index = known.unwrap_or_else(|| {
            alike.push(entries.len());
            entries.push(entry.clone());
            entries.len() - 1
        });
        index as i32 + 1
    };
    // The pieces of one model share its table, which is looked through only once.
    let mut seen = FxHashMap::default();
    for geometry in geometries {
        let (table, Some(own)) = (table_of(&geometry.tables), geometry.attribute(attribute)) else { continue };
        let (Column::Int(old), false) = (&own.values, table.is_empty()) else { continue };
        let numbers: &Vec<i32> =
            seen.entry(Arc::as_ptr(table)).or_insert_with(|| table.iter().map(&mut number_of).collect());
        let new = memory::filled(old.len(), |i| numbers.get((old[i] as usize).wrapping_sub(1)).copied().unwrap_or(0));
        *geometry = geometry.clone().with_attribute(attribute, own.domain, new);
    }
    Arc::new(entries)
}
