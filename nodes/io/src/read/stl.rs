//! STL. Parsed here because stl_io stops at the first solid and drops colours.
//!
//! Facet normals are skipped: they repeat the winding at best, and are often zero or stale.

use glam::Vec3;
use rustc_hash::FxHashMap;
use senrin_core::{Color, Domain, Geometry, Result, bail, memory, names};

use super::faces::Faces;
use super::text::{self, Lines, quoted};
use super::{Mesh, Reading};

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;

/// Each facet spells out its corners. This makes those at the same place one point.
#[derive(Default)]
struct Welder {
    positions: Vec<Vec3>,
    known: FxHashMap<(u32, u32, u32), u32>,
}

impl Welder {
    fn point(&mut self, position: Vec3) -> u32 {
        let Vec3 { x, y, z } = position + 0.0;
        *self.known.entry((x.to_bits(), y.to_bits(), z.to_bits())).or_insert_with(|| {
            self.positions.push(position);
            self.positions.len() as u32 - 1
        })
    }
}

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    let count = bytes.get(80..).and_then(<[u8]>::first_chunk).map(|count| u64::from(u32::from_le_bytes(*count)));
    // Binary files may start with `solid` too, but their count has a zero byte or fits their length.
    let fits = count.is_some_and(|count| HEADER_BYTES as u64 + count * FACET_BYTES as u64 == bytes.len() as u64);
    let is_binary = fits || text::decode(&bytes[..bytes.len().min(HEADER_BYTES + FACET_BYTES)]).contains('\0');
    let geometry = match count {
        _ if !is_binary => read_text(&text::decode(bytes), reading)?,
        Some(count) => read_binary(bytes, count, reading)?,
        None => bail!("the file is cut off inside its header"),
    };
    if geometry.triangles().is_empty() {
        bail!("there are no facets");
    }
    Ok(geometry.into())
}

fn read_binary(bytes: &[u8], count: u64, reading: &mut Reading<'_>) -> Result<Geometry> {
    let (header, body) = bytes.split_at(HEADER_BYTES);
    let facets = body.as_chunks::<FACET_BYTES>().0;
    let present = facets.len() as u64;
    if count > present {
        bail!("the file is cut off: its header promises {count} triangles, and it holds {present}");
    }
    if count < present {
        reading.warn(format_args!("the data after the header's {count} triangles is left out"));
    }
    let facets = &facets[..memory::ensure(count, 2 * FACET_BYTES, "triangles")?];
    let (mut welder, mut triangles) = (Welder::default(), Vec::with_capacity(facets.len()));
    for (index, facet) in facets.iter().enumerate() {
        reading.tick(index, index, facets.len())?;
        let numbers = facet.as_chunks().0;
        let mut corner = |first: usize| {
            let position = Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(numbers[first + axis])));
            let position = text::finite(position).map_err(|error| error.within(format_args!("triangle {}", index + 1)));
            position.map(|position| welder.point(position))
        };
        triangles.push([corner(3)?, corner(6)?, corner(9)?]);
    }
    let geometry = Geometry::from_points(welder.positions).with_triangles(triangles);
    Ok(match facet_colors(header, facets) {
        Some(colors) => geometry.with_attribute(names::COLOR, Domain::Triangle, colors),
        None => geometry,
    })
}

/// The two spare bytes hold five bits a channel. Magics, which puts `COLOR=` in the header, and
/// VisCAM disagree about both the order and the flag.
fn facet_colors(header: &[u8], facets: &[[u8; FACET_BYTES]]) -> Option<Vec<Color>> {
    let overall = header.windows(9).find_map(|window| window.strip_prefix(b"COLOR="));
    let overall = overall.map(|rgb| Vec3::from([rgb[0], rgb[1], rgb[2]].map(f32::from)) / 255.0);
    let spare = |facet: &[u8; FACET_BYTES]| u16::from_le_bytes([facet[48], facet[49]]);
    // Writers that know nothing of colour leave zeros, which Magics would take for black.
    let any_are_set = facets.iter().any(|facet| spare(facet) != 0);
    let own = |facet| {
        let (bits, shifts) = (spare(facet), if overall.is_some() { [0, 5, 10] } else { [10, 5, 0] });
        let is_valid = any_are_set && (bits >> 15 == 0) == overall.is_some();
        is_valid.then(|| Vec3::from(shifts.map(|shift| f32::from((bits >> shift) & 31))) / 31.0)
    };
    let color = |i: usize| own(&facets[i]).or(overall).map_or(Color::WHITE, Color::from_srgb);
    (overall.is_some() || facets.iter().any(|facet| own(facet).is_some())).then(|| memory::filled(facets.len(), color))
}

fn read_text(text: &str, reading: &mut Reading<'_>) -> Result<Geometry> {
    let (mut lines, mut welder, mut faces) = (Lines::new(text), Welder::default(), Faces::default());
    let (mut size, mut has_ended, mut step) = (0, false, 0);
    while let Some((keyword, rest)) = lines.next().map(text::first_word) {
        reading.tick(step, text.len() - lines.rest.len(), text.len())?;
        step += 1;
        let is = |names: &[&str]| names.iter().any(|name| keyword.eq_ignore_ascii_case(name));
        if keyword.starts_with('#') {
            continue;
        }
        has_ended = is(&["endsolid", "end"]);
        if is(&["vertex"]) {
            let position = text::numbers::<f64, 3>(rest)
                .and_then(|(values, count)| text::position(&values, count, reading.origin));
            faces.corners.push(welder.point(position.map_err(|error| lines.blame(error))?));
            size += 1;
        } else if !has_ended && !is(&["facet", "outer", "endloop", "endfacet", "solid", "color"]) {
            bail!("line {}: {} is not an STL keyword", lines.number, quoted(keyword));
        } else if size >= 3 {
            faces.sizes.push(std::mem::take(&mut size));
        } else if size > 0 {
            bail!("line {}: a facet needs 3 vertices, and this has {size}", lines.number);
        }
    }
    if !has_ended {
        bail!("line {}: the file is cut off before `endsolid`", lines.number);
    }
    let triangles = faces.triangulate(&welder.positions, reading)?;
    Ok(Geometry::from_points(welder.positions).with_triangles(triangles))
}
