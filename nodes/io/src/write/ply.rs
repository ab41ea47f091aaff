//! Binary little-endian PLY.

use std::collections::BTreeSet;
use std::io::{self, Write};

use glam::Vec3;
use rayon::prelude::*;
use senrin_core::{Column, Domain, Element, Geometry, Kind, Polyline, each_column, names};

use super::png;
use crate::ply_names::{self, COLOR, CORNERS, EDGE_ENDS, POSITION, REPEATED_UV, SUFFIXES, VECTORS};

/// Few enough rows to stay in the processor's cache while each column is put into them.
const JOB_BYTES: usize = 1 << 16;
const JOBS_IN_A_BATCH: usize = 16;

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

    write_rows(points, &on_points, 0, |_, _| {}, out)?;
    let corners = |triangle: usize, row: &mut [u8]| {
        row[0] = 3;
        row[1..].copy_from_slice(triangles[triangle].map(u32::to_le_bytes).as_flattened());
    };
    write_rows(triangles.len(), &on_triangles, 1 + size_of::<[u32; 3]>(), corners, out)?;
    for line in geometry.polylines() {
        out.write_all(
            Vec::from_iter(line.segments().map(|ends| ends.map(u32::to_le_bytes))).as_flattened().as_flattened(),
        )?;
    }
    Ok(())
}

/// Each row starts with `lead` bytes that `fill_lead` writes. One batch is encoded while the one before it is written.
fn write_rows(
    count: usize,
    groups: &[Group],
    lead: usize,
    fill_lead: impl Fn(usize, &mut [u8]) + Sync,
    out: &mut impl Write,
) -> io::Result<()> {
    let stride = lead + groups.iter().map(Group::bytes).sum::<usize>();
    let rows_in_a_job = JOB_BYTES.div_ceil(stride);
    let encode = |first: usize, bytes: &mut Vec<u8>| {
        bytes.resize(stride * (count - first).min(JOBS_IN_A_BATCH * rows_in_a_job), 0);
        bytes.par_chunks_mut(stride * rows_in_a_job).enumerate().for_each(|(job, rows)| {
            let (first, mut offset) = (first + job * rows_in_a_job, lead);
            rows.chunks_exact_mut(stride).zip(first..).for_each(|(row, number)| fill_lead(number, &mut row[..lead]));
            for group in groups {
                group.encode(first, rows.chunks_exact_mut(stride).map(|row| &mut row[offset..]));
                offset += group.bytes();
            }
        });
    };
    let (mut ready, mut next) = (Vec::new(), Vec::new());
    for first in (0..count).step_by(JOBS_IN_A_BATCH * rows_in_a_job) {
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| encode(first, &mut next));
            out.write_all(&ready)
        })?;
        std::mem::swap(&mut ready, &mut next);
    }
    out.write_all(&ready)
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

    /// In one row.
    fn bytes(&self) -> usize {
        self.names.len() * if self.as_srgb || self.values.kind() == Kind::Bool { 1 } else { 4 }
    }

    /// Puts its values from `first` on at the start of each of `rows`.
    fn encode<'a>(&self, first: usize, rows: impl Iterator<Item = &'a mut [u8]>) {
        fn put<'a, T: Copy, const N: usize>(
            rows: impl Iterator<Item = &'a mut [u8]>,
            values: &[T],
            bytes: impl Fn(T) -> [u8; N],
        ) {
            rows.zip(values).for_each(|(row, value)| row[..N].copy_from_slice(&bytes(*value)));
        }
        let of_vector = |vector: Vec3| bytemuck::cast::<_, [u8; 12]>(vector.to_array().map(f32::to_le_bytes));
        match &self.values {
            any if self.as_srgb => {
                each_column!(any, all => put(rows, &all[first..], |own| png::srgb_bytes(own.to_vector())))
            }
            Column::Bool(all) => put(rows, &all[first..], |own| [own.into()]),
            Column::Int(all) => put(rows, &all[first..], i32::to_le_bytes),
            Column::Float(all) => put(rows, &all[first..], f32::to_le_bytes),
            Column::Vector(all) => put(rows, &all[first..], of_vector),
            Column::Color(all) => put(rows, &all[first..], |own| of_vector(own.0)),
        }
    }
}
