//! From a mesh file to geometry: each format's reader, then the steps that they share.

pub mod alembic;
mod bake;
mod camera;
pub mod color_space;
pub mod exr;
mod faces;
mod fbx;
pub mod foreign;
mod gltf;
mod labels;
mod lines;
pub mod movie;
mod mtl;
mod obj;
mod particles;
pub mod picture;
mod ply;
mod reading;
mod rebuild;
mod refine;
pub mod rig;
mod scalar;
pub mod scene;
mod source;
mod space;
mod stage;
mod stl;
mod svg;
mod text;
mod texture;
mod tidy;
mod usd;
mod xml;

use std::path::Path;

use glam::DVec3;
use senrin_core::{Geometry, Progress, Reference, Result, bail};
use senrin_storage::{file, sequence};

pub use bake::with_texture_detail;
use reading::Reading;
pub use source::{CAMERA_EXTENSIONS, MESH_EXTENSIONS, PARTICLE_EXTENSIONS, file_port, is_stage};
pub use space::{Space, Up};

/// What a mesh file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub geometry: Geometry,
    /// What was missing or left out. Each names the file.
    pub warnings: Vec<String>,
}

/// Reads a mesh or particle file in its own axes and units, and with its own triangles. FBX is in metres, with Y up.
pub fn read_geometry(path: &Path) -> Result<Imported> {
    let (Imported { geometry, warnings }, _) = import(path, Options::default(), Progress::default())?;
    Ok(Imported { geometry: geometry.without_tables(), warnings })
}

/// Stands for an index that the file does not give.
const NONE: u32 = u32::MAX;

/// What a format's reader gives.
#[derive(Default)]
struct Mesh {
    /// With the names of its parts, and its materials.
    geometry: Geometry,
    /// Whether its textures are in its colours yet.
    is_baked: bool,
    /// If the file states it.
    space: Option<Space>,
    cameras: Vec<(String, camera::Lens)>,
    is_animated: bool,
    /// Only if it is wanted.
    motion: Option<Motion>,
}

enum Motion {
    Rig(Box<dyn rig::Rig>),
    Stage(stage::Stage),
}

impl From<Geometry> for Mesh {
    fn from(geometry: Geometry) -> Self {
        Self { geometry, ..Self::default() }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// To add to those that have a texture.
    pub extra_triangles: usize,
    /// Whether a model at map coordinates is brought near the origin.
    pub recenters: bool,
    /// Whether a drawing gives its curves in place of its filled shapes.
    pub wants_curves: bool,
}

/// A model that stands still, in its own space. A sequence gives its first file.
pub fn import(path: &Path, options: Options, progress: Progress<'_>) -> Result<(Imported, Space)> {
    let first_file = first_of_sequence(path)?;
    let path = first_file.as_deref().unwrap_or(path);
    let mut reading = Reading::of(path, progress);
    reading.wants_curves = options.wants_curves;
    let mut still = || {
        let mesh = if options.recenters { parse_near_origin(&mut reading) } else { parse(&mut reading) }?;
        ensure_shapes(&mesh)?;
        if mesh.is_animated || first_file.is_some() {
            reading.warn("it is read standing still; `read_scene` plays its animation");
        }
        let geometry = match mesh.is_baked && options.extra_triangles == 0 {
            true => mesh.geometry,
            false => with_texture_detail(mesh.geometry, options.extra_triangles, progress)?,
        };
        Ok((tidy::unit_normals(geometry), mesh.space))
    };
    let (geometry, space) = still().map_err(|error: senrin_core::Error| error.within(path.display()))?;
    Ok((Imported { geometry, warnings: reading.finish() }, space.unwrap_or_else(|| source::usual_space(path))))
}

/// `None` if the path is that of one file.
pub fn first_of_sequence(path: &Path) -> Result<Option<std::path::PathBuf>> {
    match sequence::numbered_files(path).filter(|_| !path.is_file()).map(|files| files.into_values().next()) {
        Some(None) => bail!("{}: no file has this name, with a number in place of the ####", path.display()),
        found => Ok(found.flatten()),
    }
}

/// A scene that has only cameras, lights or empty groups is no model. A cache of particles may well be empty.
fn ensure_shapes(mesh: &Mesh) -> Result<()> {
    if mesh.geometry.is_empty() && mesh.space.is_some() && !mesh.is_animated {
        bail!("the scene has no meshes that can be seen");
    }
    Ok(())
}

fn parse(reading: &mut Reading<'_>) -> Result<Mesh> {
    file::ensure_plain(reading.path)?;
    let mut mesh = source::read(reading)?;
    mesh.geometry = tidy::finite_attributes(mesh.geometry, reading);
    Ok(mesh)
}

/// Positions are 32-bit. Where that would spoil the shape, the file is read again, and measured from a round place nearby.
fn parse_near_origin(reading: &mut Reading<'_>) -> Result<Mesh> {
    /// In sizes of the model. From there on, positions are coarser than a 10,000th of it.
    const TOO_FAR: f64 = 1000.0;
    let mesh = parse(reading)?;
    let Some(bounds) = mesh.geometry.bounds().filter(|_| mesh.motion.is_none()) else { return Ok(mesh) };
    let (center, size) = (bounds.center().as_dvec3(), f64::from(bounds.size().max_element()));
    let distance = center.abs().max_element();
    if distance < TOO_FAR * size.max(1.0) {
        return Ok(mesh);
    }
    let step = 10f64.powf((10.0 * size.max(1.0)).log10().ceil());
    reading.origin = (center / step).round() * step + 0.0;
    let moved = parse(reading)?;
    // A format that stores 32 bits has no more to give, and takes no notice.
    if moved.geometry.bounds().is_some_and(|bounds| f64::from(bounds.center().length()) < 0.5 * distance) {
        let DVec3 { x, y, z } = reading.origin;
        reading.warn(format_args!(
            "it lies too far out to keep its shape, so ({x}, {y}, {z}) in the file is now the origin"
        ));
    }
    Ok(moved)
}

/// To a file that names no others.
fn reference(name: impl Into<String>) -> Reference {
    Reference { name: name.into(), references: None }
}
