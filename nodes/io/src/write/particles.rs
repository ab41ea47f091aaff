//! Legacy VTK and classic BGEO, which both hold big-endian words.

use std::io::{self, Write};

use glam::Vec3;
use senrin_core::{Column, Domain, Geometry, Kind, names};

use super::parts::{self, identifier, y_up};

/// What Houdini calls the attributes that it gives a meaning.
const HOUDINI: [(&str, &str); 4] =
    [(names::VELOCITY, "v"), (names::NORMAL, "N"), (names::COLOR, "Cd"), (names::RADIUS, "pscale")];

struct Array {
    name: String,
    kind: Kind,
    words: Vec<u32>,
}

impl Array {
    fn width(&self) -> usize {
        if self.kind.is_scalar() { 1 } else { 3 }
    }

    fn is_whole(&self) -> bool {
        matches!(self.kind, Kind::Bool | Kind::Int)
    }
}

/// Every attribute, on the points. `turn` is for the directions.
fn arrays(geometry: &Geometry, spellings: &[(&str, &str)], turn: fn(Vec3) -> Vec3) -> io::Result<Vec<Array>> {
    let mut taken = Vec::from_iter(spellings.iter().map(|(_, theirs)| theirs.to_string()).chain(["P".into()]));
    let array = |name: &str, column: Column| -> senrin_core::Result<Array> {
        let turn = if [names::VELOCITY, names::NORMAL, names::OFFSET].contains(&name) { turn } else { |vector| vector };
        let words = match column.kind() {
            Kind::Bool | Kind::Int => column.values::<i32>()?.iter().map(|number| *number as u32).collect(),
            Kind::Float => column.values::<f32>()?.iter().map(|number| number.to_bits()).collect(),
            _ => {
                column.values::<Vec3>()?.iter().flat_map(|vector| turn(*vector).to_array().map(f32::to_bits)).collect()
            }
        };
        Ok(Array { name: name.into(), kind: column.kind(), words })
    };
    let columns =
        geometry.attributes().filter_map(|(name, _)| Some((name, geometry.attribute_on(name, Domain::Point)?)));
    columns
        .map(|(name, column)| {
            let spelled = spellings
                .iter()
                .find(|(ours, _)| *ours == name)
                .map_or_else(|| identifier(name, &mut taken), |(_, theirs)| theirs.to_string());
            Ok(Array { name: spelled, ..array(name, column).map_err(io::Error::other)? })
        })
        .collect()
}

fn put(words: impl IntoIterator<Item = u32>, out: &mut impl Write) -> io::Result<()> {
    words.into_iter().try_for_each(|word| out.write_all(&word.to_be_bytes()))
}

pub fn write_vtk(geometry: &Geometry, out: &mut impl Write) -> io::Result<()> {
    const VERTEX: u32 = 1;
    const POLYLINE: u32 = 4;
    const TRIANGLE: u32 = 5;
    let count = geometry.positions().len();
    writeln!(
        out,
        "# vtk DataFile Version 4.2\nWritten by Senrin, with Z up\nBINARY\nDATASET UNSTRUCTURED_GRID\nPOINTS {count} float"
    )?;
    put(geometry.positions().iter().flat_map(|point| point.to_array().map(f32::to_bits)), out)?;

    let (mut cells, mut kinds, (along, lengths)) = (Vec::new(), Vec::new(), parts::curves(geometry));
    let mut add = |kind: u32, points: &[u32]| {
        cells.extend([points.len() as u32].iter().chain(points));
        kinds.push(kind);
    };
    geometry.loose_points().for_each(|point| add(VERTEX, &[point]));
    lengths
        .iter()
        .fold(&along[..], |rest, length| (add(POLYLINE, &rest[..*length as usize]), &rest[*length as usize..]).1);
    geometry.triangles().iter().for_each(|triangle| add(TRIANGLE, triangle));
    writeln!(out, "\nCELLS {} {}", kinds.len(), cells.len())?;
    put(cells, out)?;
    writeln!(out, "\nCELL_TYPES {}", kinds.len())?;
    put(kinds, out)?;

    let arrays = arrays(geometry, &[], |vector| vector)?;
    if !arrays.is_empty() {
        write!(out, "\nPOINT_DATA {count}\nFIELD attributes {}", arrays.len())?;
    }
    for array in arrays {
        writeln!(out, "\n{} {} {count} {}", array.name, array.width(), if array.is_whole() { "int" } else { "float" })?;
        put(array.words, out)?;
    }
    writeln!(out)
}

pub fn write_bgeo(geometry: &Geometry, out: &mut impl Write) -> io::Result<()> {
    let arrays = arrays(geometry, &HOUDINI, y_up)?;
    out.write_all(b"BgeoV")?;
    // The version, then the counts of points, primitives, two kinds of group and four kinds of attribute.
    put([5, geometry.positions().len() as u32, 0, 0, 0, arrays.len() as u32, 0, 0, 0], out)?;
    for array in &arrays {
        out.write_all(
            &[&(array.name.len() as u16).to_be_bytes(), array.name.as_bytes(), &(array.width() as u16).to_be_bytes()]
                .concat(),
        )?;
        let kind = if array.kind == Kind::Vector { 5 } else { u32::from(array.is_whole()) };
        put([kind].into_iter().chain(std::iter::repeat_n(0, array.width())), out)?;
    }
    for (index, position) in geometry.positions().iter().enumerate() {
        put(y_up(*position).extend(1.0).to_array().map(f32::to_bits), out)?;
        put(arrays.iter().flat_map(|array| &array.words[index * array.width()..][..array.width()]).copied(), out)?;
    }
    // An empty block of extras.
    out.write_all(&[0x00, 0xff])
}
