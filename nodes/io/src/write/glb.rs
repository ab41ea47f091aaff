//! Binary glTF, with Y up.

use std::collections::BTreeMap;
use std::io::{self, Write};

use glam::{Mat3, Quat, Vec3};
use senrin_core::{Bounds, Camera, Color, Domain, Geometry, Result, names};
use serde_json::{Value, json};

use super::parts::{self, STRENGTH, finite_or_zero, y_up};

const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
/// glTF's emission takes no vertex colours, so a firework gets a material for each of these shades of each channel.
const SHADES: f32 = 5.0;
const POINTS: u32 = 0;
const LINES: u32 = 1;
const TRIANGLES: u32 = 4;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    /// Returns the accessor's index. Scalars are indices, and the rest are floats.
    fn add(&mut self, width: usize, words: impl Iterator<Item = u32>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(words.flat_map(u32::to_le_bytes));
        let (kind, component, target) =
            if width == 1 { ("SCALAR".into(), 5125, 34963) } else { (format!("VEC{width}"), 5126, 34962) };
        let length = self.bytes.len() - start;
        self.accessors.push(json!({"bufferView": self.views.len(), "componentType": component, "count": length / 4 / width, "type": kind}));
        self.views.push(json!({"buffer": 0, "byteOffset": start, "byteLength": length, "target": target}));
        self.accessors.len() - 1
    }

    fn add_vectors(&mut self, vectors: impl Iterator<Item = Vec3>) -> usize {
        self.add(3, vectors.flat_map(|vector| vector.to_array().map(f32::to_bits)))
    }
}

/// The primitives and the materials.
fn mesh(geometry: &Geometry, buffer: &mut Buffer) -> Result<(Vec<Value>, Vec<Value>)> {
    let (emission, vectors) = (parts::emission(geometry)?, |name| geometry.values_on::<Vec3>(name, Domain::Point));
    let segments = Vec::from_iter(geometry.polylines().iter().flat_map(|line| line.segments()).flatten());
    let dots = geometry.polylines().iter().filter(|line| line.len == 1).map(|line| line.start);
    let kinds = [
        (TRIANGLES, 3, geometry.triangles().as_flattened().to_vec()),
        (LINES, 2, segments),
        (POINTS, 1, geometry.loose_points().chain(dots).collect()),
    ];

    let turned = geometry.positions().iter().map(|position| y_up(*position));
    let position = buffer.add_vectors(turned.clone());
    let Bounds { min: low, max: high } = Bounds::of(turned);
    (buffer.accessors[position]["min"], buffer.accessors[position]["max"]) =
        (json!(low.to_array()), json!(high.to_array()));
    let (mut attributes, colors) = (json!({"POSITION": position}), vectors(names::COLOR)?);
    if let Some(colors) = &colors {
        attributes["COLOR_0"] =
            buffer.add_vectors(colors.iter().map(|color| finite_or_zero(*color).clamp(Vec3::ZERO, Vec3::ONE))).into();
    }
    if let Some(normals) = vectors(names::NORMAL)?.filter(|_| !geometry.triangles().is_empty()) {
        attributes["NORMAL"] =
            buffer.add_vectors(normals.iter().map(|normal| y_up(normal.normalize_or(Vec3::Z)))).into();
    }
    if let Some(uvs) = vectors(names::UV)? {
        attributes["TEXCOORD_0"] = buffer
            .add(2, uvs.iter().map(|uv| finite_or_zero(*uv)).flat_map(|uv| [uv.x, 1.0 - uv.y].map(f32::to_bits)))
            .into();
    }

    let (mut primitives, mut materials) = (Vec::new(), Vec::new());
    for (mode, corners, indices) in kinds {
        let mut shades: BTreeMap<[u32; 3], (glam::DVec3, Vec<u32>)> = BTreeMap::new();
        for element in indices.chunks(corners) {
            let light = emission.as_ref().map_or(Vec3::ZERO, |all| all[element[0] as usize].0);
            let (sum, own) = shades
                .entry((Color(light).to_srgb() * SHADES).min(Vec3::splat(SHADES - 1.0)).as_uvec3().into())
                .or_default();
            *sum += light.as_dvec3();
            own.extend(element);
        }
        for (sum, own) in shades.into_values() {
            let (mean, base) = (sum / (own.len() / corners) as f64, if colors.is_some() { 1.0 } else { 0.6 });
            let mut material = json!({"name": "surface", "doubleSided": true,
                "pbrMetallicRoughness": {"baseColorFactor": [base, base, base, 1], "metallicFactor": 0, "roughnessFactor": 0.5}});
            if emission.is_some() {
                (material["name"], material["emissiveFactor"]) = ("stars".into(), json!(mean.to_array()));
                material["extensions"] = json!({EMISSIVE_STRENGTH: {"emissiveStrength": STRENGTH}});
            }
            primitives.push(json!({"attributes": attributes, "mode": mode, "indices": buffer.add(1, own.into_iter()), "material": materials.len()}));
            materials.push(material);
        }
    }
    Ok((primitives, materials))
}

pub fn write(geometry: &Geometry, camera: Option<Camera>, out: &mut impl Write) -> io::Result<()> {
    let (mut buffer, mut nodes) = (Buffer::default(), vec![json!({"name": "geometry"})]);
    let mut file = json!({"asset": {"version": "2.0", "generator": "Senrin"}, "scene": 0});
    if !geometry.is_empty() {
        let (primitives, materials) = mesh(geometry, &mut buffer).map_err(io::Error::other)?;
        if materials.iter().any(|material| material.get("extensions").is_some()) {
            file["extensionsUsed"] = json!([EMISSIVE_STRENGTH]);
        }
        (file["meshes"], file["materials"], nodes[0]["mesh"]) =
            (json!([{"primitives": primitives}]), materials.into(), 0.into());
        (file["accessors"], file["bufferViews"]) = (buffer.accessors.into(), buffer.views.into());
        file["buffers"] = json!([{"byteLength": buffer.bytes.len()}]);
    }
    if let Some(camera) = camera {
        let (axes, aspect) = (camera.world_from_view(), camera.size()[0] as f32 / camera.size()[1] as f32);
        let turn =
            Quat::from_mat3(&Mat3::from_cols(y_up(axes.x_axis), y_up(axes.y_axis), y_up(-axes.z_axis))).normalize();
        nodes.push(json!({"name": "camera", "camera": 0, "translation": y_up(camera.position()).to_array(), "rotation": turn.to_array()}));
        file["cameras"] = json!([match camera.view_height() {
            None =>
                json!({"type": "perspective", "perspective": {"yfov": camera.field_of_view(), "aspectRatio": aspect, "znear": 0.1, "zfar": 1e5}}),
            Some(height) =>
                json!({"type": "orthographic", "orthographic": {"xmag": 0.5 * height * aspect, "ymag": 0.5 * height, "znear": 0, "zfar": 1e5}}),
        }]);
    }
    (file["scenes"], file["nodes"]) = (json!([{"nodes": Vec::from_iter(0..nodes.len())}]), nodes.into());

    let mut text = file.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunks = [(b"JSON", &text), (b"BIN\0", &buffer.bytes)].into_iter().filter(|(_, bytes)| !bytes.is_empty());
    let total = u32::try_from(12 + chunks.clone().map(|(_, bytes)| 8 + bytes.len()).sum::<usize>());
    let total = total.map_err(|_| io::Error::other("a GLB file holds at most 4 GB"))?;
    out.write_all([*b"glTF", 2u32.to_le_bytes(), total.to_le_bytes()].as_flattened())?;
    for (kind, bytes) in chunks {
        out.write_all([(bytes.len() as u32).to_le_bytes(), *kind].as_flattened())?;
        out.write_all(bytes)?;
    }
    Ok(())
}
