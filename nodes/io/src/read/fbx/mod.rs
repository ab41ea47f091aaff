//! FBX, text or binary. ufbx parses it, and works out its skins, blend shapes and units.

mod material;
mod object;
mod rig;

use std::path::Path;

use glam::{DAffine3, DVec2, DVec3, Vec3};
use senrin_core::{Error, Geometry, Progress, Reference, Result, memory};
use ufbx::ErrorType;

use super::camera::Lens;
use super::labels::{Names, in_part};
use super::{Mesh, Motion, Reading, Space, file, reference};
use material::Palette;
use object::Object;

/// Far above any rig. Some of what ufbx works out takes time with the square of the depth.
const DEEPEST: u32 = 2000;

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    let scene = load(bytes, true, reading.progress)?;
    let shown = Vec::from_iter(scene.nodes.iter().filter(|node| node.mesh.is_some()));
    let corners =
        shown.iter().flat_map(|node| &node.mesh).map(|mesh| (mesh.num_indices + mesh.num_vertices) as u64).sum();
    memory::ensure(corners, 96, "corners, counting every instance,")?;
    let (mut mesh, mut palette) = (Mesh { space: Some(Space::Y_UP), ..Mesh::default() }, Palette::default());
    let (mut parts, mut objects, mut part_names) = (Vec::new(), Vec::new(), Names::default());
    for node in shown {
        if !node.visible {
            reading.warn(format_args!("`{}` is hidden in the file, and is left out", node.element.name));
            continue;
        }
        let (geometry, object) = Object::read(node, &mut palette, reading)
            .map_err(|error| error.within(format_args!("`{}`", node.element.name)))?;
        parts.push(in_part(geometry, part_names.number(&node.element.name)));
        objects.push(object);
    }
    if !(scene.nurbs_surfaces.is_empty() && scene.nurbs_curves.is_empty() && scene.line_curves.is_empty()) {
        reading.warn("its NURBS and curves are left out");
    }
    if !scene.cache_deformers.is_empty() {
        reading.warn("its geometry caches are not read");
    }
    mesh.geometry = Geometry::merge(&parts)?.with_part_names(part_names.all).with_slots(palette.slots.all);
    mesh.cameras = cameras(&scene).collect();
    let takes = rig::takes(&scene);
    mesh.is_animated = !takes.is_empty() && !mesh.geometry.is_empty();
    if !takes.is_empty() && reading.wants_motion {
        mesh.motion = Some(Motion::Rig(Box::new(rig::Animated::new(scene, objects, takes, reading))));
    }
    Ok(mesh)
}

fn cameras(scene: &ufbx::Scene) -> impl Iterator<Item = (String, Lens)> {
    scene.nodes.iter().filter_map(|node| {
        let camera = node.camera.as_ref()?;
        let is_orthographic = camera.projection_mode == ufbx::ProjectionMode::Orthographic;
        let half = if is_orthographic { camera.orthographic_size } else { camera.field_of_view_tan };
        // In FBX a camera looks along its own X.
        let node_from_camera = DAffine3::from_cols(DVec3::Z, DVec3::Y, DVec3::NEG_X, DVec3::ZERO);
        let mut world_from_camera = affine(&node.node_to_world) * node_from_camera;
        let aim = node.element.connections_dst.iter().find(|link| &*link.dst_prop == "LookAtProperty");
        if let Some(target) = aim.and_then(|link| ufbx::as_node(&link.src)) {
            let (eye, target) = (world_from_camera.translation, affine(&target.node_to_world).translation);
            let back = (eye - target).normalize_or(DVec3::Z);
            let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
            world_from_camera = DAffine3::from_cols(right, back.cross(right), back, eye);
        }
        let metres = if is_orthographic { 0.5 * scene.settings.unit_meters } else { 1.0 };
        let offset = |name| ufbx::find_prop(&camera.element.props, name).is_some_and(|own| own.value_vec4.x != 0.0);
        let is_shifted = offset("FilmOffsetX") || offset("FilmOffsetY");
        let view = 2.0 * metres * DVec2::new(half.x, half.y);
        Some((node.element.name.to_string(), Lens { world_from_camera, view, is_orthographic, is_shifted }))
    })
}

/// In metres, with Y up.
fn load(bytes: &[u8], has_geometry: bool, progress: Progress<'_>) -> Result<ufbx::SceneRoot> {
    let goes_on = |_: &ufbx::Progress| match progress.check() {
        Ok(()) => ufbx::ProgressResult::Continue,
        Err(_) => ufbx::ProgressResult::Cancel,
    };
    let options = ufbx::LoadOpts {
        temp_allocator: allowance(),
        result_allocator: allowance(),
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        evaluate_skinning: has_geometry,
        ignore_geometry: !has_geometry,
        ignore_animation: !has_geometry,
        use_blender_pbr_material: true,
        node_depth_limit: DEEPEST,
        progress_cb: ufbx::ProgressCb::Ref(&goes_on),
        ..Default::default()
    };
    let loaded = ufbx::load_memory(bytes, options);
    progress.check()?;
    loaded.map_err(explain)
}

fn allowance() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: (memory::total() / 4) as usize, ..Default::default() }
}

fn explain(error: ufbx::Error) -> Error {
    Error::new(match error.type_ {
        ErrorType::TruncatedFile => "the file is cut off".into(),
        ErrorType::MemoryLimit | ErrorType::OutOfMemory => "it needs more memory than one node may take here".into(),
        ErrorType::NodeDepthLimit => format!("its objects are nested over {DEEPEST} deep, or in a cycle"),
        ErrorType::UnsupportedVersion => "this version of FBX is not read".into(),
        _ => format!("it cannot be read as FBX: {}", error.description.to_lowercase()),
    })
}

pub fn references(path: &Path) -> Result<Vec<Reference>> {
    let scene = load(&file::read(path)?, false, Progress::default())?;
    let used = scene.materials.iter().flat_map(|own| material::textures_of(own)).flatten();
    Ok(used.filter(|texture| material::embedded(texture).is_none()).map(material::file_name).map(reference).collect())
}

fn vector(own: ufbx::Vec3) -> DVec3 {
    DVec3::new(own.x, own.y, own.z)
}

fn color(own: ufbx::Vec4) -> Vec3 {
    DVec3::new(own.x, own.y, own.z).as_vec3()
}

fn affine(m: &ufbx::Matrix) -> DAffine3 {
    DAffine3::from_cols_array(&[m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23])
}
