//! glTF 2.0 and GLB. Read with serde because the gltf crate panics on bad indices and lengths, even while validating.

mod accessor;
mod container;
mod material;
mod primitive;
mod scene;
mod schema;

use std::collections::BTreeMap;

use senrin_core::{Error, Geometry, Result, bail, memory, names};

use super::{Mesh, NONE, Reading};
use container::Contents;
pub use container::references;
use material::Palette;
use scene::Instance;

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    let contents = Contents::load(bytes, reading)?;
    let instances = scene::instances(&contents.document)?;
    let mut copies = BTreeMap::new();
    instances.iter().for_each(|instance| *copies.entry(instance.mesh).or_default() += 1);
    ensure_memory(&copies, &contents)?;
    if contents.document.extensions_used.iter().any(|name| name == "EXT_mesh_gpu_instancing") {
        reading.warn("the copies that `EXT_mesh_gpu_instancing` makes are left out");
    }

    let (mut palette, mut meshes) = (Palette::default(), BTreeMap::<usize, Vec<(Geometry, u32)>>::new());
    for (done, &index) in copies.keys().enumerate() {
        let parts = meshes.entry(index).or_default();
        for primitive in &contents.document.meshes[index].primitives {
            reading.progress.report(done, copies.len())?;
            let paint = palette.paint(primitive.material, &contents, reading)?;
            let part = primitive::read(primitive, paint, &contents).map_err(|error| in_mesh(error, index))?;
            let texture = if part.attribute(names::UV).is_some() { paint.texture } else { NONE };
            parts.push((part, texture));
        }
    }
    drop(contents);

    let (mut placed, mut texture_of_triangle) = (Vec::new(), Vec::new());
    for Instance { mesh, world_from_mesh } in instances {
        for (part, texture) in &meshes[&mesh] {
            reading.progress.check()?;
            placed.push(part.transformed(world_from_mesh).map_err(|error| in_mesh(error, mesh))?);
            texture_of_triangle.resize(texture_of_triangle.len() + part.triangles().len(), *texture);
        }
    }
    drop(meshes);
    let geometry = Geometry::merge(&placed)?;
    if geometry.is_empty() {
        bail!("the scene has no meshes");
    }
    Ok(Mesh { geometry, textures: palette.textures, texture_of_triangle })
}

/// Counts every copy of every mesh before any is read: a small file can place a large mesh very often.
fn ensure_memory(copies: &BTreeMap<usize, u64>, contents: &Contents<'_>) -> Result<()> {
    let mut totals = [0u64; 3];
    for (&index, &copies) in copies {
        for primitive in &item(&contents.document.meshes, index, "mesh")?.primitives {
            let [points, triangles] = primitive::size(primitive, contents).map_err(|error| in_mesh(error, index))?;
            for (total, count) in totals.iter_mut().zip([points, triangles, 1]) {
                *total = total.saturating_add(count.saturating_mul(copies));
            }
        }
    }
    // Placed copies and the merged geometry are in memory together.
    memory::ensure(totals[0], 96, "points, counting every instance,")?;
    memory::ensure(totals[1], 48, "triangles, counting every instance,")?;
    memory::ensure(totals[2], 1024, "instances of primitives").map(drop)
}

fn in_mesh(error: Error, index: usize) -> Error {
    error.within(format_args!("mesh {index}"))
}

fn item<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| Error::new(format!("{what} {index} is out of range: the file has {}", list.len())))
}
