//! The spelling of PLY properties, on which the reader and the writer must agree.

use senrin_core::names;

pub const POSITION: [&str; 3] = ["x", "y", "z"];
pub const COLOR: [&str; 3] = ["red", "green", "blue"];
pub const VECTORS: [(&str, [&str; 3]); 2] =
    [(names::NORMAL, ["nx", "ny", "nz"]), (names::VELOCITY, ["vx", "vy", "vz"])];
/// What follows the name of any other vector.
pub const SUFFIXES: [&str; 3] = ["_x", "_y", "_z"];
pub const CORNERS: &str = "vertex_indices";
pub const EDGE_ENDS: [&str; 2] = ["vertex1", "vertex2"];
/// In a file with this comment, `s` and `t` or `r`, `g` and `b` are attributes that happen to have those names.
pub const SIGNATURE: &str = "Written by Senrin";

/// Blender sees UVs only under these names, so they are written twice, and a comment says so.
pub const REPEATED_UV: [&str; 2] = ["s", "t"];
pub const REPEATS_UVS: &str = "s and t repeat uv_x and uv_y";
