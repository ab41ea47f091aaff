//! From geometry and images to files.

mod animation;
mod atomic;
mod exr;
mod glb;
mod jpeg;
mod obj;
mod particles;
mod parts;
mod ply;
mod png;
mod stl;
mod usd;

use std::path::Path;

pub use animation::Animation;
pub use atomic::write_atomically;
use senrin_core::{Camera, Geometry, Image, PortType, Result, Time, Value, bail};
pub use usd::join_clips;

use crate::extension;

/// A kind of file that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Ply,
    Obj,
    Png,
    Exr,
    Jpeg,
    Gif,
    Apng,
    Mp4,
    /// A frozen cache.
    Simcache,
    Usda,
    Glb,
    Stl,
    Vtk,
    Bgeo,
    /// A sheet of frames, with a description beside it.
    Flipbook,
}

impl Format {
    /// Each extension with its format.
    pub const NAMED: &[(&str, Self)] = &[
        ("ply", Self::Ply),
        ("obj", Self::Obj),
        ("usda", Self::Usda),
        ("glb", Self::Glb),
        ("stl", Self::Stl),
        ("vtk", Self::Vtk),
        ("bgeo", Self::Bgeo),
        ("bhclassic", Self::Bgeo),
        ("png", Self::Png),
        ("exr", Self::Exr),
        ("jpg", Self::Jpeg),
        ("jpeg", Self::Jpeg),
        ("gif", Self::Gif),
        ("apng", Self::Apng),
        ("mp4", Self::Mp4),
        ("flipbook.png", Self::Flipbook),
        (crate::cache::frozen::EXTENSION, Self::Simcache),
    ];

    /// Whether one file holds many frames.
    pub fn is_animation(self) -> bool {
        matches!(self, Self::Gif | Self::Apng | Self::Mp4 | Self::Simcache | Self::Usda | Self::Flipbook)
    }

    pub fn holds_camera(self) -> bool {
        matches!(self, Self::Usda | Self::Glb)
    }

    /// What it is for, in a few words.
    pub fn purpose(self) -> &'static str {
        match self {
            Self::Ply => "geometry with every attribute",
            Self::Obj => "a plain mesh or lines",
            Self::Usda => "an animated scene, for Blender or Houdini",
            Self::Glb => "a scene for a game engine or the web",
            Self::Stl => "triangles, for printing",
            Self::Vtk => "particles, for ParaView",
            Self::Bgeo => "particles, for Houdini",
            Self::Simcache => "a frozen cache",
            Self::Png => "a picture",
            Self::Exr => "a linear picture with layers",
            Self::Jpeg => "a small picture",
            Self::Gif => "a loop for the web",
            Self::Apng => "a loop with no loss",
            Self::Mp4 => "a video",
            Self::Flipbook => "a sheet of frames with alpha, for games",
        }
    }

    /// By the extension, in any case.
    pub fn of(path: &Path) -> Result<Self> {
        extension::choose(path, Self::NAMED, "write").map_err(|error| error.within(path.display()))
    }

    /// The type of value that such a file takes.
    pub fn holds(self) -> PortType {
        match self {
            Self::Ply | Self::Obj | Self::Simcache | Self::Usda | Self::Glb | Self::Stl | Self::Vtk | Self::Bgeo => {
                PortType::Geometry
            }
            Self::Png | Self::Exr | Self::Jpeg | Self::Gif | Self::Apng | Self::Mp4 | Self::Flipbook => PortType::Image,
        }
    }
}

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
    let (format, frame) = (Format::of(path)?, time.frame as i32);
    if format.holds() != value.port_type() {
        bail!("{}: this kind of file holds {}, not {}", path.display(), format.holds(), value.port_type());
    }
    if format.is_animation() && format != Format::Usda {
        let mut animation = Animation::create(path, frame..=frame, time.fps)?;
        return animation.push(value).and_then(|()| animation.finish());
    }
    let written = match value {
        Value::Geometry(geometry) => check_geometry(geometry).and_then(|()| {
            atomic::replace(path, progress_cancelled, |out| match format {
                Format::Obj => obj::write(geometry, out),
                Format::Stl => stl::write(geometry, out),
                Format::Glb => glb::write(geometry, camera, out),
                Format::Vtk => particles::write_vtk(geometry, out),
                Format::Bgeo => particles::write_bgeo(geometry, out),
                Format::Usda => {
                    let mut clip = usd::Writer::new(path.with_file_name("."), frame..=frame, time.fps);
                    clip.push(frame, geometry, camera).and_then(|()| clip.finish(true, out))
                }
                _ => ply::write(geometry, out),
            })
        }),
        other => other.get().and_then(|image: Image| {
            check_image(&image)?;
            atomic::replace(path, progress_cancelled, |out| match format {
                Format::Exr => exr::write(&image, out),
                Format::Jpeg => jpeg::write(&image, out),
                _ => png::write(&image, out),
            })
        }),
    };
    written.map_err(|error| error.within(path.display()))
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
