//! Which reader a file goes to, and which other files it names.

use std::path::{Path, PathBuf};

use senrin_core::{Input, Reference, Result};
use senrin_storage::file;
use senrin_storage::references::all_behind;

use super::{Mesh, Reading, Space, alembic, fbx, gltf, obj, particles, ply, stl, svg, usd};
use crate::extension;

pub const MESH_EXTENSIONS: &[&str] =
    &["obj", "ply", "stl", "gltf", "glb", "fbx", "usd", "usda", "usdc", "usdz", "abc", "svg"];
pub const PARTICLE_EXTENSIONS: &[&str] =
    &["vtk", "vtu", "vtp", "bgeo", "bhclassic", "gz", "ply", "xyz", "csv", "abc", "usd", "usda", "usdc", "usdz"];
pub const CAMERA_EXTENSIONS: &[&str] = &["gltf", "glb", "fbx", "usd", "usda", "usdc", "usdz", "abc"];

#[derive(Clone, Copy)]
enum Source {
    Obj,
    Ply,
    Stl,
    Gltf,
    Fbx,
    Usd,
    Alembic,
    Svg,
    Vtk,
    Vtu,
    Bgeo,
    Xyz,
    Csv,
}

impl Source {
    fn of(path: &Path) -> Result<Self> {
        let options = [
            ("obj", Self::Obj),
            ("ply", Self::Ply),
            ("stl", Self::Stl),
            ("gltf", Self::Gltf),
            ("glb", Self::Gltf),
            ("fbx", Self::Fbx),
            ("usd", Self::Usd),
            ("usda", Self::Usd),
            ("usdc", Self::Usd),
            ("usdz", Self::Usd),
            ("abc", Self::Alembic),
            ("svg", Self::Svg),
            ("vtk", Self::Vtk),
            ("vtu", Self::Vtu),
            ("vtp", Self::Vtu),
            ("bgeo", Self::Bgeo),
            ("bhclassic", Self::Bgeo),
            ("gz", Self::Bgeo),
            ("xyz", Self::Xyz),
            ("csv", Self::Csv),
        ];
        extension::choose(path, &options, "read")
    }
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<Mesh> {
    let read = match Source::of(reading.path)? {
        // These two open what they need, when they need it.
        Source::Usd => return usd::read(reading),
        Source::Alembic => return alembic::read(reading),
        Source::Obj => obj::read,
        Source::Ply => ply::read,
        Source::Stl => stl::read,
        Source::Gltf => gltf::read,
        Source::Fbx => fbx::read,
        Source::Svg => svg::read,
        Source::Vtk => particles::vtk::read,
        Source::Vtu => particles::vtu::read,
        Source::Bgeo => particles::bgeo::read,
        Source::Xyz => particles::xyz::read,
        Source::Csv => particles::table::read,
    };
    read(&file::read(reading.path)?, reading)
}

/// For a file that does not state its own.
pub fn usual_space(path: &Path) -> Space {
    if matches!(Source::of(path), Ok(Source::Obj | Source::Bgeo)) { Space::Y_UP } else { Space::Z_UP }
}

/// Whether one file of this kind may hold every frame of a simulation.
pub fn is_stage(path: &Path) -> bool {
    matches!(Source::of(path), Ok(Source::Usd | Source::Alembic))
}

/// The `file` port of a node that imports, which knows what other files each depends on.
pub fn file_port(extensions: &'static [&'static str], help: &str) -> Input {
    Input::file("file", extensions, help).references(references).companions(companions)
}

/// The files that a mesh file names. A fault in it is for its reader to report.
fn references(path: &Path) -> Vec<Reference> {
    let listed = Source::of(path).and_then(|source| match source {
        Source::Obj => obj::references(path),
        Source::Ply => ply::references(path),
        Source::Gltf => gltf::references(path),
        Source::Fbx => fbx::references(path),
        Source::Usd => Ok(usd::references(path)),
        _ => Ok(Vec::new()),
    });
    listed.unwrap_or_default()
}

pub fn companions(path: &Path) -> Vec<PathBuf> {
    let mut paths = all_behind(path, references);
    paths.sort();
    paths
}
