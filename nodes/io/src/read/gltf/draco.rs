//! Primitives that Draco has packed become plain ones, with accessors of their own.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use rayon::prelude::*;
use senrin_core::{Error, Progress, Result, bail, memory};

use super::accessor::{FLOAT, UNSIGNED_INT, full_scale, width_of};
use super::container::Contents;
use super::schema::{Draco, Primitive};
use super::{in_mesh, item};

/// Draco may give more points than the accessors count, where it has to split some.
const SLACK: u64 = 4;

struct Array {
    /// `None` for the indices.
    attribute: Option<String>,
    shape: String,
    count: usize,
    bytes: Vec<u8>,
}

pub fn unpack(contents: &mut Contents<'_>, progress: Progress<'_>) -> Result<()> {
    let mut packed = Vec::new();
    for (mesh, own) in contents.document.meshes.iter().enumerate() {
        for (index, primitive) in own.primitives.iter().enumerate() {
            let Some(draco) = &primitive.extensions.draco else { continue };
            packed.push((
                [mesh, index],
                primitive,
                draco,
                counts(primitive, contents).map_err(|error| in_mesh(error, mesh))?,
            ));
        }
    }
    memory::ensure(packed.iter().map(|own| own.3[0] + own.3[1]).sum(), 100, "compressed points and triangles")?;
    let decoded = packed.into_par_iter().map(|(place, primitive, draco, counts)| {
        progress.check()?;
        Ok((place, decode(primitive, draco, counts, contents).map_err(|error| in_mesh(error, place[0]))?))
    });
    for ([mesh, index], arrays) in decoded.collect::<Result<Vec<_>>>()? {
        for Array { attribute, shape, count, bytes } in arrays {
            let component = if attribute.is_some() { FLOAT } else { UNSIGNED_INT };
            let accessor = contents.add_accessor(shape, component, count as u32, bytes);
            let primitive = &mut contents.document.meshes[mesh].primitives[index];
            match attribute {
                Some(name) => drop(primitive.attributes.insert(name, accessor)),
                // Draco gives a strip as triangles too.
                None => (primitive.indices, primitive.mode) = (Some(accessor), None),
            }
        }
    }
    Ok(())
}

/// The points and the triangles that the document promises.
fn counts(primitive: &Primitive, contents: &Contents<'_>) -> Result<[u64; 2]> {
    let count = |index: usize| item(&contents.document.accessors, index, "accessor").map(|own| u64::from(own.count));
    let points = primitive.attributes.get("POSITION").map_or(Ok(0), |&index| count(index))?;
    Ok([points, primitive.indices.map_or(Ok(points), count)? / 3])
}

fn decode(
    primitive: &Primitive,
    draco: &Draco,
    [points, triangles]: [u64; 2],
    contents: &Contents<'_>,
) -> Result<Vec<Array>> {
    let most = SLACK * (points + triangles + 1);
    let limits = DecodeLimits::default().with_max_points(most).with_max_faces(most).with_max_decoded_bytes(256 * most);
    let (mut stream, mut mesh) =
        (DecoderBuffer::new(contents.view(draco.buffer_view)?.0).with_limits(limits), Mesh::new());
    let decoded = MeshDecoder::new().decode(&mut stream, &mut mesh);
    decoded.map_err(|error| Error::new(format!("its Draco data cannot be read: {error}")))?;
    let corners = Vec::from_iter(mesh.faces().as_flattened().iter().flat_map(|corner| corner.0.to_le_bytes()));
    let mut arrays =
        vec![Array { attribute: None, shape: "SCALAR".into(), count: 3 * mesh.num_faces(), bytes: corners }];
    for (name, &id) in &draco.attributes {
        let Some(&accessor) = primitive.attributes.get(name) else { continue };
        let Some(values) = mesh.attribute_by_unique_id(id) else { bail!("its Draco data has no attribute {id}") };
        let (accessor, count) = (item(&contents.document.accessors, accessor, "accessor")?, mesh.num_points());
        let is_scaled = accessor.normalized && values.data_type() != draco_core::DataType::Float32;
        let scale = if is_scaled { full_scale(accessor.component_type)? as f32 } else { 1.0 };
        let values = values.read_f32s(count, width_of(&accessor.shape).min(4));
        let bytes = values.iter().flat_map(|value| (value / scale).to_le_bytes()).collect();
        arrays.push(Array { attribute: Some(name.clone()), shape: accessor.shape.clone(), count, bytes });
    }
    Ok(arrays)
}
