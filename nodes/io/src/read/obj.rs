//! Wavefront OBJ. Parsed here because tobj gives no line numbers, drops points-only files and panics on a short `Kd`.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use senrin_core::{Color, Domain, Error, Geometry, Reference, Result, bail, memory, names};

use super::faces::Faces;
use super::labels::{Names, Slots};
use super::lines::Strands;
use super::rebuild::{Split, with_points_from};
use super::text::{self, Lines, quoted};
use super::{Mesh, NONE, Reading, file, mtl};

/// Statements that do not change the shape or its colour.
const HARMLESS: &[&str] =
    &["s", "p", "mg", "lod", "bevel", "c_interp", "d_interp", "maplib", "usemap", "shadow_obj", "trace_obj"];

/// The values of one kind of statement, such as `v`.
#[derive(Default)]
struct List {
    values: Vec<Vec3>,
    /// The highest index so far, from 1, and its line. It is checked last, as faces may precede their vertices.
    highest: (u32, usize),
}

impl List {
    fn index(&mut self, word: &str, line: usize) -> Result<u32> {
        let Ok(index) = word.parse::<i32>() else { bail!("{} is not an index", quoted(word)) };
        if index > 0 {
            if index as u32 > self.highest.0 {
                self.highest = (index as u32, line);
            }
            return Ok(index as u32 - 1);
        }
        match self.values.len().checked_sub(index.unsigned_abs() as usize) {
            _ if index == 0 => bail!("index 0 is out of range: OBJ counts from 1"),
            Some(index) => Ok(index as u32),
            None => bail!("index {index} is out of range: only {} come before it", self.values.len()),
        }
    }

    fn check(&self, plural: &str) -> Result<()> {
        let ((index, line), count) = (self.highest, self.values.len());
        if index as usize > count {
            bail!("line {line}: index {index} is out of range: the file has {count} {plural}");
        }
        Ok(())
    }
}

#[derive(Default)]
struct Obj {
    positions: List,
    uvs: List,
    normals: List,
    /// As written. Vertices after the last coloured one have no entry.
    colors: Vec<Option<Vec3>>,
    polypaint: Vec<Option<Vec3>>,
    faces: Faces,
    /// The UV and normal of each corner, up to the last that has either.
    corner_details: Vec<[u32; 2]>,
    strands: Strands,
    libraries: Vec<String>,
    materials: FxHashMap<String, u32>,
    /// The first face and the material of each `usemtl`.
    material_changes: Vec<(usize, u32)>,
    objects: Groups,
    groups: Groups,
    unknown: Option<String>,
    origin: DVec3,
}

/// What the `o` or the `g` statements name.
#[derive(Default)]
struct Groups {
    names: Names,
    /// The first face and the number of each.
    changes: Vec<(usize, i32)>,
}

/// For each of `count` faces, the value of the latest change before it.
fn runs<T: Copy>(changes: &[(usize, T)], count: usize, none: T) -> Vec<T> {
    let (mut of_faces, mut current) = (Vec::with_capacity(count), none);
    for &(first_face, value) in changes.iter().chain(&[(count, none)]) {
        of_faces.resize(first_face, current);
        current = value;
    }
    of_faces
}

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    let text = text::decode_keeping_names(bytes);
    let (mut obj, mut lines) = (Obj { origin: reading.origin, ..Obj::default() }, Lines::new(&text));
    let mut step = 0;
    while let Some(statement) = next_statement(&mut lines) {
        reading.tick(step, text.len() - lines.rest.len(), text.len())?;
        step += 1;
        obj.parse(&statement, &lines).map_err(|error| lines.blame(error))?;
    }
    if obj.positions.values.is_empty() {
        bail!("there are no vertices (`v` lines), so this is not an OBJ mesh");
    }
    if let Some(unknown) = obj.unknown.take() {
        reading.warn(unknown);
    }
    obj.into_mesh(reading)
}

pub fn references(path: &Path) -> Result<Vec<Reference>> {
    let bytes = file::read(path)?;
    let text = text::decode_keeping_names(&bytes);
    let (mut lines, mut names) = (Lines::new(&text), BTreeSet::new());
    while let Some(statement) = next_statement(&mut lines) {
        if let ("mtllib", rest) = text::first_word(&statement) {
            names.extend(library_names(rest));
        }
    }
    Ok(names.into_iter().map(|name| Reference { name, references: Some(mtl::references) }).collect())
}

/// A line, joined with those that a final backslash continues it on.
fn next_statement<'a>(lines: &mut Lines<'a>) -> Option<Cow<'a, str>> {
    let mut statement = Cow::Borrowed(lines.next()?);
    // A comment or a name may end in a Windows folder, or in a Shift JIS character whose last byte is a backslash.
    let continues =
        statement.ends_with('\\') && statement.starts_with(['v', 'f', 'l', 'p']) && !statement.contains('#');
    while continues && statement.ends_with('\\') {
        let joined = statement.to_mut();
        joined.pop();
        joined.push(' ');
        joined.push_str(lines.next().unwrap_or_default());
    }
    Some(statement)
}

/// Spaces may separate several names, or be part of one.
fn library_names(rest: &str) -> Vec<String> {
    if text::words(rest).all(|word| word.to_lowercase().ends_with(".mtl")) {
        text::words(rest).map(str::to_owned).collect()
    } else {
        vec![rest.to_owned()]
    }
}

impl Obj {
    fn parse(&mut self, statement: &str, lines: &Lines<'_>) -> Result<()> {
        let (keyword, rest) = text::first_word(statement);
        match keyword {
            "v" => self.vertex(rest)?,
            "vt" => self.uvs.values.push(text::numbers::<f32, 2>(rest).map(|([u, v], _)| Vec3::new(u, v, 0.0))?),
            "vn" => self.normals.values.push(text::numbers::<f32, 3>(rest)?.0.into()),
            "f" => self.face(rest, lines)?,
            "l" => {
                let point = |word: &str| self.positions.index(word.split('/').next().unwrap_or(word), lines.number);
                self.strands.add(&text::words(rest).map(point).collect::<Result<Vec<_>>>()?);
            }
            "o" | "g" => {
                let own = if keyword == "o" { &mut self.objects } else { &mut self.groups };
                own.changes.push((self.faces.sizes.len(), if rest.is_empty() { 0 } else { own.names.number(rest) }));
            }
            "mtllib" => self.libraries.extend(library_names(rest)),
            "usemtl" => {
                let next = self.materials.len() as u32;
                let material = *self.materials.entry(rest.to_owned()).or_insert(next);
                self.material_changes.push((self.faces.sizes.len(), material));
            }
            // ZBrush writes a mask and a colour for each vertex, as eight hexadecimal digits.
            "#MRGB" => self.polypaint.extend(rest.as_bytes().chunks_exact(8).map(|digits| {
                let [_, rgb @ ..] = u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?.to_be_bytes();
                Some(Vec3::from(rgb.map(f32::from)) / 255.0)
            })),
            _ if keyword.starts_with('#') || HARMLESS.contains(&keyword) || self.unknown.is_some() => {}
            _ => self.unknown = Some(format!("line {}: {} statements are not read", lines.number, quoted(keyword))),
        }
        Ok(())
    }

    fn vertex(&mut self, rest: &str) -> Result<()> {
        let (values, count) = text::numbers::<f64, 6>(rest)?;
        if count == 6 {
            self.colors.resize(self.positions.values.len(), None);
            self.colors.push(Some(DVec3::from_slice(&values[3..]).as_vec3()));
        }
        self.positions.values.push(text::position(&values, count, self.origin)?);
        Ok(())
    }

    fn face(&mut self, rest: &str, lines: &Lines<'_>) -> Result<()> {
        let start = self.faces.corners.len();
        for word in text::words(rest) {
            let mut parts = word.split('/');
            let point = self.positions.index(parts.next().unwrap_or(word), lines.number)?;
            let mut detail = |list: &mut List| match parts.next() {
                None | Some("" | "0") => Ok::<_, Error>(NONE),
                Some(part) => list.index(part, lines.number),
            };
            let details = [detail(&mut self.uvs)?, detail(&mut self.normals)?];
            if details != [NONE; 2] {
                self.corner_details.resize(self.faces.corners.len(), [NONE; 2]);
                self.corner_details.push(details);
            }
            self.faces.corners.push(point);
        }
        let size = self.faces.corners.len() - start;
        if size < 3 && lines.rest.is_empty() {
            bail!("the last face has only {size} corners; the file may be cut off");
        }
        self.faces.sizes.push(size as u32);
        Ok(())
    }

    fn into_mesh(mut self, reading: &mut Reading<'_>) -> Result<Mesh> {
        self.positions.check("vertices")?;
        // Some exporters leave out every `vt` or `vn`, but not the indices that refer to them.
        for (list, plural) in [(&self.uvs, "texture coordinates"), (&self.normals, "normals")] {
            match list.check(plural) {
                Err(error) if list.values.is_empty() => reading.warn(error),
                checked => checked?,
            }
        }
        let colors = self.vertex_colors();
        let mut geometry = Geometry::from_points(std::mem::take(&mut self.positions.values));
        if let Some(colors) = colors {
            geometry = geometry.with_attribute(names::COLOR, Domain::Point, colors);
        }
        geometry = self.with_uvs_and_normals(geometry, reading)?;
        let triangles = self.faces.triangulate(geometry.positions(), reading)?;
        geometry = self.with_parts(self.with_materials(geometry.with_triangles(triangles), reading)?);
        Ok(self.strands.attach(geometry)?.into())
    }

    /// Blender names its objects with `o`, and Maya and Max with `g`.
    fn with_parts(&self, geometry: Geometry) -> Geometry {
        let are_objects = self.objects.names.all.len() >= self.groups.names.all.len().min(2);
        let Groups { names: part_names, changes } = if are_objects { &self.objects } else { &self.groups };
        if part_names.all.is_empty() || geometry.triangles().is_empty() {
            return geometry;
        }
        let numbers = self.faces.for_triangles(runs(changes, self.faces.sizes.len(), 0));
        geometry.with_attribute(names::PART, Domain::Triangle, numbers).with_part_names(part_names.all.clone())
    }

    fn vertex_colors(&self) -> Option<Vec<Color>> {
        let written = [&self.colors, &self.polypaint].into_iter().find(|colors| !colors.is_empty())?;
        let all = || written.iter().flatten();
        let are_bytes = all().any(|color| color.max_element() > 1.0) && all().all(|&color| color == color.round());
        let decode = |color: Vec3| Color::from_srgb(if are_bytes { color / 255.0 } else { color });
        Some(memory::filled(self.positions.values.len(), |i| {
            written.get(i).copied().flatten().map_or(Color::WHITE, decode)
        }))
    }

    fn with_uvs_and_normals(&mut self, mut geometry: Geometry, reading: &Reading<'_>) -> Result<Geometry> {
        let (count, lists) = (geometry.positions().len(), [(names::UV, &self.uvs), (names::NORMAL, &self.normals)]);
        if self.faces.corners.is_empty() {
            // With no faces to pair them up, as in a point cloud, they go with the vertices in order.
            let paired = lists.into_iter().filter(|(_, list)| list.values.len() == count);
            return Ok(
                paired.fold(geometry, |all, (name, list)| all.with_attribute(name, Domain::Point, list.values.clone()))
            );
        }
        if self.corner_details.is_empty() {
            return Ok(geometry);
        }
        let details = |corner: usize| self.corner_details.get(corner).copied().unwrap_or([NONE; 2]);
        let split = Split::new(count, &mut self.faces.corners, details, reading.progress)?;
        geometry = with_points_from(&geometry, &split.sources, Vec::new());
        for (slot, (name, list)) in lists.into_iter().enumerate() {
            let value = |point: usize| list.values.get(split.keys[point]?[slot] as usize).copied();
            if (0..split.keys.len()).any(|point| value(point).is_some()) {
                let values = memory::filled(split.keys.len(), |point| value(point).unwrap_or_default());
                geometry = geometry.with_attribute(name, Domain::Point, values);
            }
        }
        Ok(geometry)
    }

    fn with_materials(&self, mut geometry: Geometry, reading: &mut Reading<'_>) -> Result<Geometry> {
        let paints = mtl::paints(&self.libraries, &self.materials, reading)?;
        if paints.is_empty() {
            return Ok(geometry);
        }
        let of_faces = runs(&self.material_changes, self.faces.sizes.len(), NONE);
        let color_of = |&material: &u32| paints.get(material as usize)?.color;
        if geometry.attribute(names::COLOR).is_none() && of_faces.iter().any(|face| color_of(face).is_some()) {
            let colors = self.faces.for_triangles(of_faces.iter().map(|face| color_of(face).unwrap_or(Color::WHITE)));
            geometry = geometry.with_attribute(names::COLOR, Domain::Triangle, colors);
        }
        let (mut slots, mut first_corner) = (Slots::default(), 0);
        slots.all.extend(paints.into_iter().map(|paint| paint.slot));
        let numbers = of_faces.iter().zip(&self.faces.sizes).map(|(&material, &size)| {
            let has_uvs = self.corner_details.get(first_corner).is_some_and(|[uv, _]| *uv != NONE);
            first_corner += size as usize;
            let number = material.wrapping_add(1) as i32;
            if has_uvs { number } else { slots.without_textures(number) }
        });
        let numbers = self.faces.for_triangles(numbers);
        Ok(geometry.with_attribute(names::MATERIAL, Domain::Triangle, numbers).with_slots(slots.all))
    }
}
