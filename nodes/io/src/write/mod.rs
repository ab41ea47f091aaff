//! From geometry and images to files.

mod alembic;
mod animation;
mod exr;
mod format;
mod glb;
mod jpeg;
mod obj;
mod particles;
mod parts;
mod ply;
mod png;
mod stl;
mod usd;
mod vat;

use std::path::{Path, PathBuf};

pub use animation::Animation;
pub use format::Format;
use senrin_core::{Camera, Geometry, Image, Result, Time, Value, bail, memory};
use senrin_space::voxels::Voxels;
use senrin_storage::atomic;
pub use usd::join_clips;

/// Writes `value` in the format that the extension names, making any missing folders.
///
/// If it fails, or `progress_cancelled` returns true, whatever was at `path` is left as it was.
pub fn write(path: &Path, value: &Value, progress_cancelled: &(dyn Fn() -> bool + Sync)) -> Result<()> {
    write_frame(path, value, Time::default(), None, progress_cancelled)
}

/// As [`write()`], with a time and a camera for the formats that hold them.
pub fn write_frame(
    path: &Path,
    value: &Value,
    time: Time,
    camera: Option<Camera>,
    progress_cancelled: &(dyn Fn() -> bool + Sync),
) -> Result<()> {
    write_with_warning(path, value, time, camera, progress_cancelled).map(drop)
}

/// As [`write_frame`], and returns what the file leaves out, or other programs will miss in it.
pub fn write_with_warning(
    path: &Path,
    value: &Value,
    time: Time,
    camera: Option<Camera>,
    progress_cancelled: &(dyn Fn() -> bool + Sync),
) -> Result<Option<String>> {
    let (format, frame) = (Format::of(path)?, time.frame as i32);
    if format.holds() != value.port_type() {
        bail!("{}: this kind of file holds {}, not {}", path.display(), format.holds(), value.port_type());
    }
    if format.is_animation() && format != Format::Usda {
        let mut animation = Animation::create(path, frame..=frame, time.fps)?;
        animation.push_through(value, camera)?;
        if progress_cancelled() {
            bail!("{}: cancelled", path.display());
        }
        let warning = animation.warning().map(String::from);
        return animation.finish().map(|()| warning);
    }
    let warning = losses(format, value);
    let real = real_copies(format, value).map_err(|error| error.within(path.display()))?;
    let value = real.as_ref().unwrap_or(value);
    let write = || match value {
        Value::Geometry(geometry) => check_geometry(geometry).and_then(|()| {
            atomic::replace(path, progress_cancelled, |out| match format {
                Format::Obj => obj::write(geometry, out),
                Format::Stl => stl::write(geometry, out),
                Format::Glb => glb::write(geometry, camera, out),
                Format::Vtk => particles::write_vtk(geometry, out),
                Format::Bgeo => particles::write_bgeo(geometry, out),
                Format::Usda => {
                    let mut clip = usd::Writer::new(std::env::temp_dir(), frame..=frame, time.fps);
                    clip.push(frame, geometry, camera).and_then(|()| clip.finish(true, out))
                }
                _ => ply::write(geometry, out),
            })
        }),
        Value::Opaque(volume) => {
            atomic::replace(path, progress_cancelled, |out| crate::vdb::write(&Voxels::of(volume), out))
        }
        other => other.get().and_then(|image: Image| {
            check_image(&image)?;
            atomic::replace(path, progress_cancelled, |out| match format {
                Format::Exr => exr::write(&image, out),
                Format::Jpeg => jpeg::write(&image, out),
                _ => png::write(&image, out),
            })
        }),
    };
    make_room(format, value).and_then(|()| memory::guarded(write)).map_err(|error| error.within(path.display()))?;
    Ok(warning)
}

/// For a format that has no instances.
fn real_copies(format: Format, value: &Value) -> Result<Option<Value>> {
    let Value::Geometry(geometry) = value else { return Ok(None) };
    if !geometry.has_instances() || matches!(format, Format::Usda | Format::Simcache) {
        return Ok(None);
    }
    let real = memory::guarded(|| geometry.clone().realized(Default::default()));
    real.map(|real| Some(real.into()))
        .map_err(|error| senrin_core::Error::new(format!("{error}; a .usda file keeps instances as they are")))
}

/// The other files that are written with this one.
pub fn files_beside(path: &Path) -> Vec<PathBuf> {
    let extensions: &[&str] = match Format::of(path) {
        Ok(Format::Flipbook) => &["json"],
        Ok(Format::Vat) => &vat::EXTENSIONS_BESIDE,
        _ => &[],
    };
    extensions.iter().map(|extension| path.with_extension(extension)).collect()
}

/// What other programs will miss in such a file.
fn losses(format: Format, value: &Value) -> Option<String> {
    let Value::Geometry(geometry) = value else { return None };
    if matches!(format, Format::Bgeo | Format::Vtk) && geometry.has_instances() {
        let warning = "each instance is written as all the points of its shape; for one point each, remove the attribute \
                       `instance` with `remove_attribute`";
        return Some(warning.into());
    }
    let name = ply::name_in_the_way(geometry).filter(|_| format == Format::Ply)?;
    Some(format!("Blender will not see the UVs, since it needs the name `{name}`, which an attribute has; remove that"))
}

/// Fails unless there is memory for what a writer builds beside the value.
fn make_room(format: Format, value: &Value) -> Result<()> {
    let copies = match format {
        // Text takes about three times the bytes of its numbers, and is built before it is written.
        Format::Usda => 6.0,
        Format::Glb | Format::Gif | Format::Alembic | Format::Vat => 2.5,
        // These are written as they are read.
        Format::Ply | Format::Obj | Format::Stl | Format::Vdb => 0.25,
        _ => 1.0,
    };
    memory::make_room((copies * value.bytes() as f64) as u64)
}

fn check_geometry(geometry: &Geometry) -> Result<()> {
    match geometry.positions().iter().position(|position| !position.is_finite()) {
        Some(point) => bail!("the position of point {point} is NaN or infinite"),
        None => Ok(()),
    }
}

fn check_image(image: &Image) -> Result<()> {
    if image.pixels().is_empty() {
        bail!("the image is empty ({} by {} pixels)", image.width(), image.height());
    }
    Ok(())
}
