use glam::Vec3;
use senrin_core::{Color, Domain};

use crate::support::*;

pub const TWO_SOLIDS: &str = "solid 月\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 2 3 0\n\
    endloop\nendfacet\nendsolid 月\nSOLID\nFACET\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 2 3 0\nVERTEX -0 3E0 0\n\
    ENDLOOP\nENDFACET\nENDSOLID\n";

pub fn binary(header: &[u8], spare: [u16; 2]) -> Vec<u8> {
    let mut bytes = header.to_vec();
    bytes.resize(80, b' ');
    bytes.extend(2u32.to_le_bytes());
    for (corners, spare) in [[2.0, 0.0, 0.0, 2.0, 3.0, 0.0], [2.0, 3.0, 0.0, 0.0, 3.0, 0.0]].iter().zip(spare) {
        bytes.extend([floats(&[0.0; 6]), floats(corners), spare.to_le_bytes().into()].concat());
    }
    bytes
}

#[test]
fn every_solid_is_read_and_corners_are_welded() {
    let square = read("a.stl", TWO_SOLIDS);
    assert_eq!((square.positions().len(), area_vector(&square).z, attribute_names(&square).len()), (4, 6.0, 0));
    assert_eq!(read("a.STL", binary(b"solid, but binary", [0; 2])), square);
}

#[test]
fn both_kinds_of_facet_colour_are_read() {
    let colors = |bytes| stored::<Color>(&read("a.stl", bytes), "color", Domain::Triangle);
    assert_eq!(colors(binary(b"", [0x801f, 0])), [Color(Vec3::Z), Color::WHITE]);
    assert_eq!(colors(binary(b"COLOR=\x00\xff\x00\xff", [0x001f, 0x8000])), [Color(Vec3::X), Color(Vec3::Y)]);
}

#[test]
fn faults_name_their_place() {
    assert_refused("a.stl", TWO_SOLIDS.replace("ENDSOLID", ""), "cut off");
    assert_refused("a.stl", TWO_SOLIDS.replace("vertex 2 0 0\n", ""), "line 6: a facet needs 3 vertices");
    assert_refused("a.stl", TWO_SOLIDS.replace("2 0 0", "NaN 0 0"), "line 5: the position");
    assert_refused("a.stl", "solid\nendsolid", "no facets");
    let mut bytes = binary(b"solid", [0; 2]);
    assert_refused("a.stl", &bytes[..150], "promises 2 triangles, and it holds 1");
    bytes[146..150].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused("a.stl", &bytes, "triangle 2: the position");
    bytes[80..84].fill(0xff);
    assert_refused("a.stl", &bytes, "promises 4294967295 triangles");
}
