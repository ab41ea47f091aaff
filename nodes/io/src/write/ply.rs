//! Binary little-endian PLY.

use std::collections::BTreeSet;
use std::io::{self, Write};

use glam::Vec3;
use senrin_core::{Color, Column, Domain, Element, Geometry, Kind, Polyline, each_column, names};

use crate::ply_names::{self, COLOR, CORNERS, EDGE_ENDS, POSITION, REPEATED_UV, SUFFIXES, VECTORS};

/// An attribute, as one property or as three.
struct Group {
    names: Vec<String>,
    values: Column,
    as_srgb: bool,
}

pub fn write(geometry: &Geometry, out: &mut impl Write) -> io::Result<()> {
    let position = Group::new(&POSITION, geometry.positions_on(Domain::Point));
    let mut on_points: Vec<Group> = [position].into_iter().chain(groups(geometry, Domain::Point)).collect();
    let repeated_uvs = repeated_uvs(geometry).filter(|_| name_in_the_way(geometry).is_none());
    let on_triangles = groups(geometry, Domain::Triangle);
    let (points, triangles) = (geometry.positions().len(), geometry.triangles());
    let edges: usize = geometry.polylines().iter().map(Polyline::segment_count).sum();

    writeln!(out, "ply\nformat binary_little_endian 1.0\ncomment {}", ply_names::SIGNATURE)?;
    if let Some(groups) = repeated_uvs {
        writeln!(out, "comment {}", ply_names::REPEATS_UVS)?;
        on_points.extend(groups);
    }
    writeln!(out, "element vertex {points}")?;
    on_points.iter().try_for_each(|group| group.declare(out))?;
    if !triangles.is_empty() {
        writeln!(out, "element face {}\nproperty list uchar int {CORNERS}", triangles.len())?;
        on_triangles.iter().try_for_each(|group| group.declare(out))?;
    }
    if !geometry.polylines().is_empty() {
        writeln!(out, "element edge {edges}\nproperty int {}\nproperty int {}", EDGE_ENDS[0], EDGE_ENDS[1])?;
    }
    writeln!(out, "end_header")?;

    for point in 0..points {
        on_points.iter().try_for_each(|group| group.write(point, out))?;
    }
    for (triangle, corners) in triangles.iter().enumerate() {
        out.write_all(&[3])?;
        out.write_all(corners.map(u32::to_le_bytes).as_flattened())?;
        on_triangles.iter().try_for_each(|group| group.write(triangle, out))?;
    }
    let mut segments = geometry.polylines().iter().flat_map(Polyline::segments);
    segments.try_for_each(|ends| out.write_all(ends.map(u32::to_le_bytes).as_flattened()))
}

fn has_uvs(geometry: &Geometry) -> bool {
    geometry.attribute(names::UV).is_some_and(|own| own.domain != Domain::Triangle && !own.values.kind().is_scalar())
}

fn repeated_uvs(geometry: &Geometry) -> Option<[Group; 2]> {
    let uvs = has_uvs(geometry).then(|| geometry.values_on::<Vec3>(names::UV, Domain::Point))?.ok()??;
    Some([0, 1].map(|axis| Group::new(&[REPEATED_UV[axis]], Vec::from_iter(uvs.iter().map(|uv| uv[axis])).into())))
}

/// An attribute that has one of the names that the UVs would be repeated under.
pub fn name_in_the_way(geometry: &Geometry) -> Option<&'static str> {
    let is_taken = |name: &&str| geometry.attribute(name).is_some_and(|own| own.domain != Domain::Triangle);
    REPEATED_UV.into_iter().find(is_taken).filter(|_| has_uvs(geometry))
}

/// The attributes of one element, with those that other programs know first. Polylines give theirs to their points.
fn groups(geometry: &Geometry, domain: Domain) -> Vec<Group> {
    let mut rest: Vec<(&str, Column)> = geometry
        .attributes()
        .filter(|(_, attribute)| (attribute.domain == Domain::Triangle) == (domain == Domain::Triangle))
        .map(|(name, attribute)| (name, geometry.move_between(&attribute.values, attribute.domain, domain)))
        .collect();
    let mut groups = Vec::new();
    for (known, axes) in VECTORS.into_iter().chain([(names::COLOR, COLOR)]) {
        let as_srgb = known == names::COLOR;
        let found = rest.extract_if(.., |(name, values)| *name == known && (as_srgb || !values.kind().is_scalar()));
        groups.extend(found.map(|(_, values)| Group { as_srgb, ..Group::new(&axes, values) }));
    }
    let reserved = [POSITION, COLOR, VECTORS[0].1, VECTORS[1].1].into_iter().flatten().chain([CORNERS]);
    let mut taken: BTreeSet<String> = reserved.map(str::to_owned).collect();
    // A name that needs no repair must not lose its place to one that does.
    rest.sort_by_key(|(name, _)| one_word(name) != *name);
    for (name, values) in rest {
        let suffixes = if values.kind().is_scalar() { &[""][..] } else { &SUFFIXES };
        groups.push(Group { names: claim(&one_word(name), suffixes, &mut taken), values, as_srgb: false });
    }
    groups
}

/// The header is ASCII and split at spaces, and many readers find its end by searching for `end_header`.
fn one_word(name: &str) -> String {
    let word: String = name.chars().map(|c| if c.is_ascii_graphic() { c } else { '_' }).collect();
    if word.is_empty() { "_".into() } else { word.replace("end_header", "end-header") }
}

/// The stem with each suffix, numbered if that is what it takes to make them all new.
fn claim(stem: &str, suffixes: &[&str], taken: &mut BTreeSet<String>) -> Vec<String> {
    let stems = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
    let mut choices =
        stems.map(|stem| (suffixes.iter().map(|suffix| format!("{stem}{suffix}")).collect::<Vec<_>>(), stem));
    let is_free = |(names, stem): &(Vec<String>, String)| names.iter().chain([stem]).all(|name| !taken.contains(name));
    let (names, stem) = choices.find(is_free).expect("the numbers do not run out");
    taken.extend(names.iter().cloned().chain([stem]));
    names
}

impl Group {
    fn new(names: &[&str], values: Column) -> Self {
        Self { names: names.iter().map(|&name| name.to_owned()).collect(), values, as_srgb: false }
    }

    fn declare(&self, out: &mut impl Write) -> io::Result<()> {
        let scalar = match self.values.kind() {
            _ if self.as_srgb => "uchar",
            Kind::Bool => "uchar",
            Kind::Int => "int",
            Kind::Float | Kind::Vector | Kind::Color => "float",
        };
        self.names.iter().try_for_each(|name| writeln!(out, "property {scalar} {name}"))
    }

    #[inline]
    fn write(&self, row: usize, out: &mut impl Write) -> io::Result<()> {
        let vector = || each_column!(&self.values, values => values[row].to_vector());
        match &self.values {
            _ if self.as_srgb => {
                out.write_all(&Color(vector()).to_srgb().to_array().map(|c| (c * 255.0).round() as u8))
            }
            Column::Bool(values) => out.write_all(&[values[row].into()]),
            Column::Int(values) => out.write_all(&values[row].to_le_bytes()),
            Column::Float(values) => out.write_all(&values[row].to_le_bytes()),
            Column::Vector(_) | Column::Color(_) => {
                out.write_all(vector().to_array().map(f32::to_le_bytes).as_flattened())
            }
        }
    }
}
