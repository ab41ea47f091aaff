//! Stanford PLY. Parsed here, straight into columns, so that counts are checked before memory is taken.

mod body;
mod header;

use std::path::Path;

use glam::Vec3;
use senrin_core::{Color, Column, Domain, Geometry, Reference, Result, Slot, Texture, bail, memory, names};

use super::faces::Faces;
use super::lines::Strands;
use super::rebuild::{Split, with_points_from};
use super::scalar::Scalar;
use super::text::{quoted, without_byte_order_mark};
use super::{Mesh, Reading, file};
use crate::ply_names;
use body::{CORNER_LISTS, Table, Values};
use header::Header;

const OTHER_COLORS: [[&str; 3]; 2] = [["diffuse_red", "diffuse_green", "diffuse_blue"], ["r", "g", "b"]];
const UVS: [[&str; 2]; 4] = [["s", "t"], ["u", "v"], ["texture_u", "texture_v"], ["texture_s", "texture_t"]];

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    let bytes = without_byte_order_mark(bytes);
    let header = Header::parse(&bytes)?;
    let mut tables = body::read(&header, &bytes[header.bytes..], reading)?;
    let [mut vertices, mut polygons, mut edges] =
        ["vertex", "face", "edge"].map(|name| tables.remove(name).unwrap_or_default());
    for (name, _) in tables.iter().filter(|(_, table)| table.rows > 0) {
        reading.warn(format_args!("element {} is not read", quoted(name)));
    }

    let Some(positions) = vertices.take_vectors(ply_names::POSITION) else {
        bail!("the header has no `vertex` element with `x`, `y` and `z`");
    };
    if header.repeats_uvs {
        vertices.take(ply_names::REPEATED_UV);
    }
    let mut geometry = Geometry::from_points(positions);
    for (name, values) in vertices.into_attributes(&header) {
        geometry = geometry.with_attribute(&name, Domain::Point, values);
    }

    let mut faces = match CORNER_LISTS.iter().find_map(|name| polygons.take_list(name)) {
        Some((sizes, values)) => Faces { corners: values.points, sizes },
        None if polygons.rows == 0 => Faces::default(),
        None => bail!("the `face` element has no list named `{}`", ply_names::CORNERS),
    };
    if let Some((lengths, values)) = polygons.take_list("texcoord") {
        geometry = with_corner_uvs(geometry, &mut faces, &lengths, &values, reading)?;
    }
    let triangles = faces.triangulate(geometry.positions(), reading)?;
    let mut mesh = with_textures(geometry.with_triangles(triangles), &header, &faces, &mut polygons, reading)?;
    let textured = mesh.geometry.clone();
    for (name, values) in polygons.into_attributes(&header) {
        let name = if mesh.geometry.attribute(&name).is_some() { format!("face_{name}") } else { name };
        let values: Column =
            senrin_core::each_column!(values, values => faces.for_triangles(values.iter().copied()).into());
        mesh.geometry = mesh.geometry.with_attribute(&name, Domain::Triangle, values);
    }

    let mut strands = Strands::default();
    match edges.take(ply_names::EDGE_ENDS) {
        Some([from, to]) => from.points.iter().zip(&to.points).for_each(|(&from, &to)| strands.add(&[from, to])),
        None if edges.rows > 0 => reading.warn("edges without `vertex1` and `vertex2` are not read"),
        None => {}
    }
    mesh.geometry = strands.attach(mesh.geometry.with_tables_of(&textured))?;
    Ok(mesh)
}

pub fn references(path: &Path) -> Result<Vec<Reference>> {
    /// Enough for nearly every header. A sequence may have thousands of files.
    const USUAL_BYTES: usize = 4096;
    let header_in = |bytes: usize| Header::parse(&without_byte_order_mark(&file::read_start(path, bytes as u64)?));
    let header = header_in(USUAL_BYTES).or_else(|_| header_in(Header::MOST_BYTES))?;
    Ok(header.textures.into_iter().map(super::reference).collect())
}

/// MeshLab lists the UVs of each face's corners, or none for a face without.
fn with_corner_uvs(
    geometry: Geometry,
    faces: &mut Faces,
    lengths: &[u32],
    values: &Values,
    reading: &Reading<'_>,
) -> Result<Geometry> {
    if lengths.iter().all(|&length| length == 0) {
        return Ok(geometry);
    }
    let (mut uvs, mut start) = (Vec::with_capacity(faces.corners.len()), 0);
    for (&size, &length) in faces.sizes.iter().zip(lengths) {
        let (size, length) = (size as usize, length as usize);
        let uv = |corner: usize| [0, 1].map(|axis| values.float(start + 2 * corner + axis).to_bits());
        uvs.extend((0..size).map(|corner| if length == 2 * size { uv(corner) } else { [0; 2] }));
        start += length;
    }
    let split = Split::new(geometry.positions().len(), &mut faces.corners, |corner| uvs[corner], reading.progress)?;
    let uv = |key: &Option<[u32; 2]>| glam::Vec2::from(key.unwrap_or_default().map(f32::from_bits)).extend(0.0);
    let uvs: Vec<Vec3> = split.keys.iter().map(uv).collect();
    Ok(with_points_from(&geometry, &split.sources, Vec::new()).with_attribute(names::UV, Domain::Point, uvs))
}

fn with_textures(
    geometry: Geometry,
    header: &Header,
    faces: &Faces,
    polygons: &mut Table,
    reading: &mut Reading<'_>,
) -> Result<Mesh> {
    let mut slots = Vec::new();
    for name in &header.textures {
        let path = reading.locate(reading.folder, name);
        slots.push(Slot {
            color: reading.picture_file(&path, super::texture::Content::Color)?.map(Texture::new),
            ..Slot::named(name)
        });
    }
    if slots.iter().all(|slot| slot.color.is_none()) {
        return Ok(geometry.into());
    }
    let numbers = polygons.take(["texnumber"]);
    let number = |face: usize| numbers.as_ref().map_or(0, |[numbers]| numbers.float(face) as i32).saturating_add(1);
    let numbers = faces.for_triangles((0..polygons.rows).map(number));
    Ok(geometry.with_attribute(names::MATERIAL, Domain::Triangle, numbers).with_slots(slots).into())
}

impl Table {
    /// Removes these columns, if all of them are there and none is a list.
    fn take<const N: usize>(&mut self, names: [&str; N]) -> Option<[Values; N]> {
        let is_there = |name: &&str| self.columns.get(*name).is_some_and(|values| values.lengths.is_none());
        names.iter().all(is_there).then(|| names.map(|name| self.columns.remove(name).expect("just found")))
    }

    fn take_list(&mut self, name: &str) -> Option<(Vec<u32>, Values)> {
        let lengths = self.columns.get_mut(name)?.lengths.take()?;
        Some((lengths, self.columns.remove(name)?))
    }

    fn take_vectors<const N: usize>(&mut self, names: [&str; N]) -> Option<Vec<Vec3>> {
        let axes = self.take(names)?;
        let vector = |row| std::array::from_fn(|axis| axes.get(axis).map_or(0.0, |values| values.float(row))).into();
        Some(memory::filled(self.rows, vector))
    }

    fn take_colors(&mut self, names: [&str; 3]) -> Option<Vec<Color>> {
        let scalar = self.columns.get(names[0])?.scalar;
        let written = self.take_vectors(names)?;
        // Some programs keep the range of a byte in a wider type.
        let brightest = written.iter().fold(0.0, |most, color| color.max_element().max(most));
        let white = match scalar {
            Scalar::U16 if brightest > 255.0 => 65535.0,
            Scalar::F32 | Scalar::F64 if brightest <= 1.0 || written.iter().any(|&color| color != color.round()) => 1.0,
            _ => 255.0,
        };
        Some(memory::filled(written.len(), |row| Color::from_srgb(written[row] / white)))
    }

    /// A Gaussian splat's colour from all sides is the first term of its spherical harmonics. The columns stay as attributes.
    fn splat_colors(&self) -> Option<Vec<Color>> {
        const FIRST_HARMONIC: f32 = 0.282_094_8;
        let column = |name| self.columns.get(name).filter(|values| values.lengths.is_none());
        let terms = [column("f_dc_0")?, column("f_dc_1")?, column("f_dc_2")?];
        let shown = |row| 0.5 + FIRST_HARMONIC * Vec3::from(terms.map(|values| values.float(row)));
        Some(memory::filled(self.rows, |row| Color::from_srgb(shown(row).clamp(Vec3::ZERO, Vec3::ONE))))
    }

    /// Every column but the lists. Those with a meaning come last, so they win if names clash.
    fn into_attributes(mut self, header: &Header) -> Vec<(String, Column)> {
        let mut known: Vec<(&str, Option<Column>)> = Vec::new();
        known.extend(ply_names::VECTORS.map(|(name, axes)| (name, self.take_vectors(axes).map(Column::from))));
        let mut colors = self.take_colors(ply_names::COLOR);
        if !header.is_senrins {
            colors = colors.or_else(|| OTHER_COLORS.into_iter().find_map(|names| self.take_colors(names)));
            colors = colors.or_else(|| self.splat_colors());
            known.push((names::UV, UVS.into_iter().find_map(|names| self.take_vectors(names)).map(Column::from)));
        }
        known.push((names::COLOR, colors.map(Column::from)));

        let stem = |name: &String| name.strip_suffix(ply_names::SUFFIXES[0]).map(str::to_owned);
        let mut attributes = Vec::new();
        for stem in self.columns.keys().filter_map(stem).collect::<Vec<_>>() {
            if !stem.is_empty() && !self.columns.contains_key(&stem) {
                let axes = ply_names::SUFFIXES.map(|suffix| format!("{stem}{suffix}"));
                attributes.extend(self.take_vectors(axes.each_ref().map(String::as_str)).map(|v| (stem, v.into())));
            }
        }
        for (name, values) in self.columns.into_iter().filter(|(_, values)| values.lengths.is_none()) {
            attributes
                .push((name, if values.scalar.is_float() { values.floats.into() } else { values.integers.into() }));
        }
        attributes.extend(known.into_iter().filter_map(|(name, values)| Some((name.to_owned(), values?))));
        attributes
    }
}
