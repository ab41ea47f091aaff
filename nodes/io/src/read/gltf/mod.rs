//! glTF 2.0 and GLB. Read with serde because the gltf crate panics on bad indices and lengths, even while validating.

mod accessor;
mod animation;
mod container;
mod draco;
mod material;
mod meshopt;
mod primitive;
mod rig;
mod scene;
mod schema;
mod shape;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DAffine3, Vec3};
use senrin_core::{Domain, Error, Geometry, Result, memory, names};

use super::camera::Lens;
use super::labels::{Names, in_part};
use super::{Mesh, Motion, Reading, Space, bake, text};
use container::Contents;
pub use container::references;
use material::Palette;
use rig::{Animated, Figure, Skin};
use scene::{Instance, Tree};
use shape::Shape;

/// A primitive in its mesh's own space.
struct Part {
    geometry: Geometry,
    shape: Arc<Shape>,
}

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    let contents = Contents::load(bytes, reading)?;
    let (document, tree) = (&contents.document, Tree::of(&contents.document)?);
    let (instances, is_animated) =
        (tree.instances(&contents)?, document.animations.iter().any(|own| !own.channels.is_empty()));
    let mut copies = BTreeMap::new();
    instances.iter().for_each(|instance| *copies.entry(instance.mesh).or_default() += 1);
    ensure_memory(&copies, &contents)?;

    let mut skins = Vec::from_iter(document.skins.iter().map(|_| None));
    for index in instances.iter().filter_map(|instance| instance.skin) {
        if item(&skins, index, "skin")?.is_none() {
            skins[index] = Some(Skin::read(index, &contents)?);
        }
    }
    let is_bent =
        |own: &&Instance| own.skin.is_some() || tree.rest[own.node].weights.iter().any(|&weight| weight != 0.0);
    let keeps_rig = is_animated && reading.wants_motion;
    let moving = BTreeSet::from_iter(instances.iter().filter(|own| keeps_rig || is_bent(own)).map(|own| own.mesh));
    let (mut palette, mut meshes) = (Palette::default(), BTreeMap::new());
    for (done, &index) in copies.keys().enumerate() {
        reading.progress.report(done, copies.len())?;
        meshes.insert(index, parts_of(index, moving.contains(&index), &contents, &mut palette, reading)?);
    }

    let (mut placed, mut posable, mut part_names) = (Vec::new(), Vec::new(), Names::default());
    let (mut worlds, node_names) = (tree.worlds(&tree.rest), tree.names(document));
    worlds.iter_mut().for_each(|world| world.translation -= reading.origin);
    let joints = Vec::from_iter(skins.iter().map(|skin| skin.as_ref().map_or(Vec::new(), |own| own.joints(&worlds))));
    for instance in &instances {
        let number = part_names.number(node_names[instance.node].unwrap_or(&format!("mesh {}", instance.mesh)));
        for part in &meshes[&instance.mesh] {
            reading.progress.check()?;
            let joints = instance.skin.filter(|_| part.shape.is_skinned()).map_or(&[][..], |skin| &joints[skin]);
            let weights = &tree.rest[instance.node].weights;
            let at_rest = match is_bent(&instance) {
                true => bent(part, weights, joints, instance.world(&worlds)),
                false => part.geometry.transformed(instance.world(&worlds)),
            };
            placed.push(in_part(at_rest.map_err(|error| in_mesh(error, instance.mesh))?, number));
            posable.extend(keeps_rig.then(|| (*instance, part.shape.clone())));
        }
    }
    drop(meshes);
    let cameras = tree.cameras(document);
    let named = |&(node, lens): &(usize, Lens)| {
        (node_names[node].unwrap_or("camera").to_owned(), Lens { world_from_camera: worlds[node], ..lens })
    };
    let mut mesh =
        Mesh { is_animated, space: Some(Space::Y_UP), cameras: cameras.iter().map(named).collect(), ..Mesh::default() };
    if keeps_rig && let Some(rig) = Animated::read(Figure { tree, skins, placed: posable, cameras }, &contents)? {
        mesh.motion = Some(Motion::Rig(Box::new(rig)));
    }
    drop(contents);
    mesh.geometry =
        bake::tinted_by_colors(Geometry::merge(&placed)?.with_part_names(part_names.all).with_slots(palette.slots.all));
    mesh.is_animated &= !mesh.geometry.is_empty();
    Ok(mesh)
}

fn parts_of(
    index: usize,
    may_move: bool,
    contents: &Contents<'_>,
    palette: &mut Palette,
    reading: &mut Reading<'_>,
) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for primitive in &contents.document.meshes[index].primitives {
        reading.progress.check()?;
        let paint = palette.paint(primitive.material, contents, reading)?;
        if paint.is_clear {
            reading.warn("what has a wholly transparent material is left out");
            continue;
        }
        let (mut geometry, shape) =
            primitive::read(primitive, paint, may_move, contents).map_err(|error| in_mesh(error, index))?;
        let has_uvs = geometry.attribute(names::UV).is_some();
        let slot = if has_uvs { paint.slot } else { palette.slots.without_textures(paint.slot) };
        if slot > 0 {
            let numbers = vec![slot; geometry.triangles().len()];
            geometry = geometry.with_attribute(names::MATERIAL, Domain::Triangle, numbers);
        }
        parts.push(Part { geometry, shape: shape.into() });
    }
    Ok(parts)
}

/// In the world, with its morph targets and its skin. A skin's joints place it, and its node does not.
fn bent(part: &Part, weights: &[f32], joints: &[glam::Affine3A], world: DAffine3) -> Result<Geometry> {
    let [mut positions, mut normals] = [(); 2].map(|()| memory::zeroed::<Vec3>(part.shape.len()));
    part.shape.pose(weights, joints, rig::single(world), &mut positions, &mut normals);
    positions.iter().try_for_each(|&point| text::finite(point).map(drop))?;
    let mut geometry = part.geometry.clone().with_positions(positions);
    if joints.first().map_or(world.matrix3.determinant() < 0.0, |joint| joint.matrix3.determinant() < 0.0) {
        let turned = Vec::from_iter(geometry.triangles().iter().map(|&[a, b, c]| [a, c, b]));
        geometry = super::rebuild::rebuilt(&geometry, turned, Clone::clone, Clone::clone);
    }
    let has_normals = geometry.attribute(names::NORMAL).is_some();
    Ok(if has_normals { geometry.with_attribute(names::NORMAL, Domain::Point, normals) } else { geometry })
}

/// Counts every copy of every mesh before any is read: a small file can place a large mesh very often.
fn ensure_memory(copies: &BTreeMap<usize, u64>, contents: &Contents<'_>) -> Result<()> {
    let (mut totals, mut moved) = ([0u64; 3], 0u64);
    for (&index, &copies) in copies {
        for primitive in &item(&contents.document.meshes, index, "mesh")?.primitives {
            let [points, triangles] = primitive::size(primitive, contents).map_err(|error| in_mesh(error, index))?;
            moved = moved.saturating_add(points * (primitive.targets.len() + primitive.attributes.len()) as u64);
            for (total, count) in totals.iter_mut().zip([points, triangles, 1]) {
                *total = total.saturating_add(count.saturating_mul(copies));
            }
        }
    }
    // Placed copies and the merged geometry are in memory together.
    memory::ensure(totals[0], 96, "points, counting every instance,")?;
    memory::ensure(totals[1], 48, "triangles, counting every instance,")?;
    memory::ensure(moved, 24, "points, counting every morph target,")?;
    memory::ensure(totals[2], 1024, "instances of primitives").map(drop)
}

fn in_mesh(error: Error, index: usize) -> Error {
    error.within(format_args!("mesh {index}"))
}

fn item<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| Error::new(format!("{what} {index} is out of range: the file has {}", list.len())))
}
