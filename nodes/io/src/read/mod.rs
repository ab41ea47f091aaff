//! From a mesh file to geometry: each format's reader, then the steps that they share.

mod bake;
pub mod exr;
mod faces;
mod fbx;
mod gltf;
mod lines;
mod mtl;
mod obj;
mod particles;
pub mod picture;
mod ply;
mod rebuild;
mod refine;
mod rig;
mod scalar;
pub mod scene;
mod stl;
mod text;
mod texture;
mod tidy;

use std::path::{Path, PathBuf};

use glam::{DAffine3, DVec3};
use senrin_core::{Geometry, Input, Progress, Reference, Result};
use senrin_storage::file;
use senrin_storage::references::{all_behind, locate};

use crate::extension;
use texture::Texture;

pub const MESH_EXTENSIONS: &[&str] = &["obj", "ply", "stl", "gltf", "glb", "fbx"];
pub const PARTICLE_EXTENSIONS: &[&str] = &["vtk", "vtu", "vtp", "bgeo", "bhclassic", "gz", "ply", "xyz", "csv"];

/// What a mesh file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub geometry: Geometry,
    /// What was missing or left out. Each names the file.
    pub warnings: Vec<String>,
}

/// Reads a mesh or particle file in its own axes and units, and with its own triangles. FBX is in metres, with Y up.
pub fn read_geometry(path: &Path) -> Result<Imported> {
    import(path, 0, Progress::default())
}

#[derive(Clone, Copy)]
enum Source {
    Obj,
    Ply,
    Stl,
    Gltf,
    Fbx,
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

#[derive(Clone, Copy)]
pub enum Up {
    Y,
    Z,
}

impl Up {
    pub const OPTIONS: &[(&str, Option<Self>)] = &[("auto", None), ("y", Some(Self::Y)), ("z", Some(Self::Z))];

    /// With Z up.
    pub fn turned(self, geometry: Geometry) -> Result<Geometry> {
        match self {
            // Spelled out, since the sine and cosine of a right angle are not exact.
            Self::Y => geometry.transformed(DAffine3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y, DVec3::ZERO)),
            Self::Z => Ok(geometry),
        }
    }

    pub fn usual_for(path: &Path) -> Self {
        if matches!(Source::of(path), Ok(Source::Obj | Source::Gltf | Source::Fbx | Source::Bgeo)) {
            Self::Y
        } else {
            Self::Z
        }
    }
}

/// Stands for an index that the file does not give.
const NONE: u32 = u32::MAX;

/// What a format's reader gives: geometry whose textures are not yet in its colours.
#[derive(Default)]
struct Mesh {
    geometry: Geometry,
    textures: Vec<Texture>,
    /// An index or [`NONE`] for each triangle. May be empty if there are no textures.
    texture_of_triangle: Vec<u32>,
    /// The name of each object, and how many of the points are its own. Empty if the format has none.
    parts: Vec<(String, usize)>,
    is_animated: bool,
    /// Only if it is wanted.
    rig: Option<Box<dyn rig::Rig>>,
}

impl From<Geometry> for Mesh {
    fn from(geometry: Geometry) -> Self {
        Self { geometry, ..Self::default() }
    }
}

/// What a format's reader has besides the bytes.
struct Reading<'a> {
    folder: &'a Path,
    progress: Progress<'a>,
    warnings: Vec<String>,
    /// In all the textures so far, since they are in memory together.
    texels: u64,
    wants_rig: bool,
}

impl<'a> Reading<'a> {
    fn of(path: &'a Path, progress: Progress<'a>) -> Self {
        Self { folder: file::folder_of(path), progress, warnings: Vec::new(), texels: 0, wants_rig: false }
    }

    fn warnings_about(&self, path: &Path) -> Vec<String> {
        self.warnings.iter().map(|warning| format!("{}: {warning}", path.display())).collect()
    }

    fn warn(&mut self, message: impl ToString) {
        const MOST_WARNINGS: usize = 20;
        let message = message.to_string();
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&message) {
            self.warnings.push(message);
        }
    }

    /// The file that another, which lies in `folder`, names.
    fn locate(&mut self, folder: &Path, name: &str) -> PathBuf {
        let (path, warning) = locate(folder, name);
        warning.inspect(|warning| self.warn(warning));
        path
    }

    /// Call it at every step of a long loop; it reports and checks for cancellation now and then.
    #[inline]
    fn tick(&self, step: usize, done: usize, total: usize) -> Result<()> {
        if step.is_multiple_of(1 << 14) { self.progress.report(done, total) } else { Ok(()) }
    }
}

/// Adds up to `extra_triangles` to those that have a texture.
pub fn import(path: &Path, extra_triangles: usize, progress: Progress<'_>) -> Result<Imported> {
    let mut reading = Reading::of(path, progress);
    let geometry = still(path, extra_triangles, &mut reading).map_err(|error| error.within(path.display()))?;
    Ok(Imported { geometry, warnings: reading.warnings_about(path) })
}

fn still(path: &Path, extra_triangles: usize, reading: &mut Reading<'_>) -> Result<Geometry> {
    let mesh = parse(path, reading)?;
    if mesh.is_animated {
        reading.warn("it is read at rest; `read_scene` plays its animation");
    }
    Ok(tidy::unit_normals(bake::textures_into_colors(mesh, extra_triangles, reading.progress)?))
}

fn parse(path: &Path, reading: &mut Reading<'_>) -> Result<Mesh> {
    file::ensure_plain(path)?;
    let read = match Source::of(path)? {
        Source::Obj => obj::read,
        Source::Ply => ply::read,
        Source::Stl => stl::read,
        Source::Gltf => gltf::read,
        Source::Fbx => fbx::read,
        Source::Vtk => particles::vtk::read,
        Source::Vtu => particles::vtu::read,
        Source::Bgeo => particles::bgeo::read,
        Source::Xyz => particles::xyz::read,
        Source::Csv => particles::table::read,
    };
    let mut mesh = read(&file::read(path)?, reading)?;
    mesh.geometry = tidy::finite_attributes(mesh.geometry, reading);
    Ok(mesh)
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
        Source::Stl | Source::Vtk | Source::Vtu | Source::Bgeo | Source::Xyz | Source::Csv => Ok(Vec::new()),
        Source::Gltf => gltf::references(path),
        Source::Fbx => fbx::references(path),
    });
    listed.unwrap_or_default()
}

fn companions(path: &Path) -> Vec<PathBuf> {
    let mut paths = all_behind(path, references);
    paths.sort();
    paths
}

/// To a file that names no others.
fn reference(name: impl Into<String>) -> Reference {
    Reference { name: name.into(), references: None }
}
