//! Which objects and materials cover each pixel.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec4;
use rustc_hash::FxHashMap;
use senrin_core::{Domain, Geometry, Image, Layer, names};

use super::film::Film;
use crate::cryptomatte::{self, KINDS, RANKS};
use crate::material::Site;
use crate::scene::Object;

/// The id of each element of one geometry.
struct Naming {
    /// Into `ids`, from 1.
    numbers: Option<Arc<Vec<i32>>>,
    /// The first is for what has no name.
    ids: Vec<u32>,
    is_by_point: bool,
}

impl Naming {
    fn named(&self, element: usize) -> Option<u32> {
        self.ids.get(usize::try_from(self.numbers.as_ref()?[element]).ok().filter(|number| *number > 0)?).copied()
    }

    fn at(&self, site: &Site) -> Option<u32> {
        self.named(if self.is_by_point { site.points[0] as usize } else { site.element })
    }
}

struct ObjectLabels {
    /// For each mesh: its parts and its materials.
    meshes: Vec<[Naming; 2]>,
    /// The parts of the points that instances stand on.
    instances: Option<Naming>,
}

#[derive(Default)]
pub struct Labels {
    objects: Vec<ObjectLabels>,
    /// For objects and for materials.
    manifests: [BTreeMap<String, u32>; 2],
}

impl Labels {
    pub fn new<'a>(objects: impl Iterator<Item = &'a Object>) -> Self {
        let (mut labels, mut unnamed, mut counts) = (Self::default(), FxHashMap::default(), FxHashMap::default());
        for object in objects {
            let material = &object.material;
            let number = || *counts.entry(material.shading.name()).and_modify(|count| *count += 1).or_insert(1);
            let material_name = match &*material.name {
                "" if material.is_models_own => material.shading.name().to_owned(),
                "" => format!(
                    "{} {}",
                    material.shading.name(),
                    unnamed.entry(Arc::as_ptr(material)).or_insert_with(number)
                ),
                name => name.to_owned(),
            };
            let of_slots = |labels: &mut Self, mesh: &Geometry| {
                let slots = mesh.slots().iter().filter(|_| material.is_models_own).map(|slot| slot.name.clone());
                labels.naming(1, mesh, names::MATERIAL, material_name.clone(), slots)
            };
            let meshes = object
                .meshes()
                .iter()
                .map(|mesh| [labels.of_parts(object, mesh), of_slots(&mut labels, mesh)])
                .collect();
            let instances = object.instances.as_ref().map(|_| labels.of_parts(object, &object.geometry));
            labels.objects.push(ObjectLabels { meshes, instances });
        }
        labels
    }

    fn of_parts(&mut self, object: &Object, mesh: &Geometry) -> Naming {
        let (whole, prefix) = match &*object.name {
            "" => (format!("object {}", object.identity.0), String::new()),
            name => (name.to_owned(), format!("{name}/")),
        };
        self.naming(0, mesh, names::PART, whole, mesh.part_names().iter().map(|part| format!("{prefix}{part}")))
    }

    fn naming(
        &mut self,
        kind: usize,
        mesh: &Geometry,
        attribute: &str,
        whole: String,
        each: impl Iterator<Item = String>,
    ) -> Naming {
        let id = |name: String| *self.manifests[kind].entry(name).or_insert_with_key(|name| cryptomatte::id(name));
        let (ids, is_by_point) = (Vec::from_iter([whole].into_iter().chain(each).map(id)), mesh.triangles().is_empty());
        let domain = if is_by_point { Domain::Point } else { Domain::Triangle };
        Naming { numbers: (ids.len() > 1).then(|| mesh.values_on(attribute, domain).ok()?).flatten(), ids, is_by_point }
    }

    /// The ids of the object and the material.
    pub fn at(&self, object: usize, (mesh, site): (usize, Site)) -> [u32; 2] {
        let ObjectLabels { meshes, instances } = &self.objects[object];
        let [parts, slots] = &meshes[mesh];
        let part = instances.as_ref().and_then(|own| own.named(site.instance)).or(parts.at(&site));
        [part.unwrap_or(parts.ids[0]), slots.at(&site).unwrap_or(slots.ids[0])]
    }

    /// The picture with Cryptomatte's layers.
    pub fn added_to(&self, mut image: Image, film: &Film) -> Image {
        for (kind, name) in KINDS.into_iter().enumerate() {
            for level in 0..RANKS / 2 {
                let layer = Image::from_fn(image.width(), image.height(), |x, y| {
                    let index = y * image.width() + x;
                    let pair = |rank: usize| {
                        let (id, count) = film.covers[index].0[kind][2 * level + rank];
                        [f32::from_bits(id), count as f32 / film.pixels[index].samples.max(1) as f32]
                    };
                    Vec4::from_slice([pair(0), pair(1)].as_flattened())
                });
                image = image.with_layer(Layer { name: format!("{name}{level:02}"), channels: "RGBA", image: layer });
            }
            image = cryptomatte::with_manifest(image, name, &self.manifests[kind]);
        }
        image
    }
}

/// For objects and for materials: ids with their samples, the commonest first.
#[derive(Clone, Default)]
pub struct Covers([[(u32, u32); RANKS]; 2]);

impl Covers {
    pub fn add(&mut self, ids: [u32; 2]) {
        for (ranks, id) in self.0.iter_mut().zip(ids) {
            let Some(mut rank) = ranks.iter().position(|own| own.0 == id || own.1 == 0) else { continue };
            ranks[rank] = (id, ranks[rank].1 + 1);
            while rank > 0 && ranks[rank].1 > ranks[rank - 1].1 {
                ranks.swap(rank, rank - 1);
                rank -= 1;
            }
        }
    }
}
