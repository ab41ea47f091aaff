//! Marks what a reader gives with its parts and materials.

use rustc_hash::FxHashMap;
use senrin_core::{Domain, Geometry, Slot, names};

/// All of it is in the part of this number. Only a mesh can have that on its triangles.
pub fn in_part(geometry: Geometry, number: i32) -> Geometry {
    let domain = if geometry.triangles().is_empty() { Domain::Point } else { Domain::Triangle };
    let numbers = vec![number; geometry.len(domain)];
    geometry.with_attribute(names::PART, domain, numbers)
}

/// Numbers names from 1, as they come.
#[derive(Default)]
pub struct Names {
    pub all: Vec<String>,
    numbers: FxHashMap<String, i32>,
}

impl Names {
    pub fn number(&mut self, name: &str) -> i32 {
        *self.numbers.entry(name.to_owned()).or_insert_with(|| {
            self.all.push(name.to_owned());
            self.all.len() as i32
        })
    }
}

/// A file's materials, numbered from 1.
#[derive(Default)]
pub struct Slots {
    pub all: Vec<Slot>,
    untextured: FxHashMap<i32, i32>,
}

impl Slots {
    pub fn add(&mut self, slot: Slot) -> i32 {
        self.all.push(slot);
        self.all.len() as i32
    }

    /// The same material, for faces that have no texture coordinates.
    pub fn without_textures(&mut self, number: i32) -> i32 {
        let slot = self.all.get((number as usize).wrapping_sub(1));
        let plain = slot.map(|slot| Slot { cutoff: slot.cutoff, ..slot.without_textures() });
        let Some(plain) = plain.filter(|plain| Some(plain) != slot) else { return number };
        *self.untextured.entry(number).or_insert_with(|| {
            self.all.push(plain);
            self.all.len() as i32
        })
    }
}
