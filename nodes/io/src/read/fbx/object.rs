//! One node's mesh, as points and triangles in the world.

use glam::{DAffine3, DVec3, Vec3};
use rayon::prelude::*;
use senrin_core::{Color, Domain, Geometry, Result, names};

use super::material::{Paint, Palette};
use super::{affine, color, vector};
use crate::read::faces::Faces;
use crate::read::rebuild::Split;
use crate::read::rig::Pose;
use crate::read::{NONE, Reading, text};

pub struct Object {
    pub node: usize,
    /// For each point, its vertex, and one of its corners or [`NONE`].
    points: Vec<(u32, u32)>,
}

fn slot_of_face(mesh: &ufbx::Mesh, face: usize) -> u32 {
    mesh.face_material.get(face).copied().unwrap_or(0)
}

/// The faces, and for each of their corners its number in the mesh and its material's slot.
fn faces_of(mesh: &ufbx::Mesh) -> (Faces, Vec<(usize, u32)>) {
    let (mut faces, mut corners) = (Faces::default(), Vec::new());
    for (index, face) in mesh.faces.iter().enumerate() {
        let own = (face.index_begin..).take(face.num_indices as usize);
        faces.sizes.push(face.num_indices);
        corners.extend(own.map(|corner| (corner as usize, slot_of_face(mesh, index))));
    }
    faces.corners = corners.iter().map(|&(corner, _)| mesh.vertex_indices[corner]).collect();
    (faces, corners)
}

/// The bits of a corner's normal, UV and colour. Corners that differ in any need points of their own.
fn details_at(mesh: &ufbx::Mesh, corner: usize) -> [[u32; 3]; 3] {
    let normal = mesh.skinned_normal.exists.then(|| vector(mesh.skinned_normal[corner]).as_vec3());
    let uv =
        mesh.vertex_uv.exists.then(|| mesh.vertex_uv[corner]).map(|own| Vec3::new(own.x as f32, own.y as f32, 0.0));
    let painted = mesh.vertex_color.exists.then(|| color(mesh.vertex_color[corner]));
    // Adding 0 turns -0 into 0.
    [normal, uv, painted].map(|own| (own.unwrap_or_default() + 0.0).to_array().map(f32::to_bits))
}

impl Object {
    /// Its geometry, and what poses it again.
    pub fn read(node: &ufbx::Node, palette: &mut Palette, reading: &mut Reading<'_>) -> Result<(Geometry, Self)> {
        let mesh = node.mesh.as_ref().expect("it was chosen for its mesh");
        let paints = node.materials.iter().map(|own| palette.paint(own, reading)).collect::<Result<Vec<_>>>()?;
        let (mut faces, corners) = faces_of(mesh);
        let details = |index: usize| (corners[index].1, details_at(mesh, corners[index].0));
        let split = Split::new(mesh.num_vertices, &mut faces.corners, details, reading.progress)?;
        let mut object = Self {
            node: node.element.typed_id as usize,
            points: split.sources.iter().map(|&own| (own, NONE)).collect(),
        };
        faces
            .corners
            .iter()
            .zip(&corners)
            .for_each(|(&point, corner)| object.points[point as usize].1 = corner.0 as u32);

        let mut pose = Pose { positions: Vec::new(), normals: Vec::new() };
        object.add_to(&mut pose, node, reading.origin);
        pose.positions.iter().try_for_each(|&point| text::finite(point).map(drop))?;
        let mut triangles = faces.triangulate(&pose.positions, reading)?;
        if affine(&node.geometry_to_world).matrix3.determinant() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let mut geometry = Geometry::from_points(pose.positions).with_triangles(triangles);
        let keys = || split.keys.iter().map(|key| key.unwrap_or_default());
        let detail = |bits: [u32; 3]| Vec3::from(bits.map(f32::from_bits));
        if mesh.skinned_normal.exists {
            geometry = geometry.with_attribute(names::NORMAL, Domain::Point, pose.normals);
        }
        if mesh.vertex_uv.exists {
            geometry =
                geometry.with_attribute(names::UV, Domain::Point, Vec::from_iter(keys().map(|key| detail(key.1[1]))));
        }
        // Many exporters fill the vertex colours with white, and mean the material's.
        let is_painted = mesh.vertex_color.values.iter().any(|&own| color(own) != Vec3::ONE);
        if is_painted || !paints.is_empty() {
            let colors = keys().map(|(slot, details)| match is_painted {
                true => Color::from_srgb(detail(details[2])),
                false => paints.get(slot as usize).map_or(Color::WHITE, |paint| Color(paint.color)),
            });
            geometry = geometry.with_attribute(names::COLOR, Domain::Point, Vec::from_iter(colors));
        }
        if !paints.is_empty() {
            let number =
                |own: &Paint| if mesh.vertex_uv.exists { own.slot } else { palette.slots.without_textures(own.slot) };
            let numbers = Vec::from_iter(paints.iter().map(number));
            let of_faces =
                (0..mesh.faces.len()).map(|face| numbers.get(slot_of_face(mesh, face) as usize).copied().unwrap_or(0));
            geometry = geometry.with_attribute(names::MATERIAL, Domain::Triangle, faces.for_triangles(of_faces));
        }
        Ok((geometry, object))
    }

    /// As its blend shapes and then its bones move it, in a scene that is posed but not skinned.
    pub fn add_skinned(&self, pose: &mut Pose, scene: &ufbx::SceneRoot) {
        let mesh = scene.nodes[self.node].mesh.as_ref().expect("it was chosen for its mesh");
        let mut vertices = mesh.vertices.to_vec();
        mesh.blend_deformers.iter().for_each(|shapes| ufbx::add_blend_vertex_offsets(shapes, &mut vertices, 1.0));
        let moved = |&(vertex, corner): &(u32, u32)| {
            let node = &scene.nodes[self.node];
            let mesh = node.mesh.as_ref().expect("it was chosen for its mesh");
            let world =
                affine(&mesh.skin_deformers[0].get_skin_vertex_matrix(vertex as usize, &node.geometry_to_world));
            let normal =
                (corner != NONE && mesh.vertex_normal.exists).then(|| vector(mesh.vertex_normal[corner as usize]));
            let normal = world.matrix3.inverse().transpose() * normal.unwrap_or_default();
            (world.transform_point3(vector(vertices[vertex as usize])).as_vec3(), normal.normalize_or_zero().as_vec3())
        };
        let (positions, normals): (Vec<_>, Vec<_>) = self.points.par_iter().with_min_len(4096).map(moved).unzip();
        pose.positions.extend(positions);
        pose.normals.extend(normals);
    }

    /// `node` is its own, in the scene as it was read or as it is posed.
    pub fn add_to(&self, pose: &mut Pose, node: &ufbx::Node, origin: DVec3) {
        let mesh = node.mesh.as_ref().expect("it was chosen for its mesh");
        let world = if mesh.skinned_is_local { affine(&node.geometry_to_world) } else { DAffine3::IDENTITY };
        let for_normals =
            if mesh.skinned_is_local { affine(&ufbx::matrix_for_normals(&node.geometry_to_world)) } else { world };
        let world = DAffine3::from_translation(-origin) * world;
        for &(vertex, corner) in &self.points {
            pose.positions
                .push(world.transform_point3(vector(mesh.skinned_position.values[vertex as usize])).as_vec3());
            let normal =
                (corner != NONE && mesh.skinned_normal.exists).then(|| vector(mesh.skinned_normal[corner as usize]));
            pose.normals.push(for_normals.transform_vector3(normal.unwrap_or_default()).normalize_or_zero().as_vec3());
        }
    }
}
