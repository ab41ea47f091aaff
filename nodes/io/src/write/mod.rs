//! From geometry and images to files.

mod animation;
mod atomic;
mod exr;
mod jpeg;
mod obj;
mod ply;
mod png;

use std::path::Path;

pub use animation::Animation;
pub use atomic::write_atomically;
use senrin_core::{Geometry, Image, PortType, Result, Value, bail};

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
}

impl Format {
    /// Each extension with its format.
    pub const NAMED: &[(&str, Self)] = &[
        ("ply", Self::Ply),
        ("obj", Self::Obj),
        ("png", Self::Png),
        ("exr", Self::Exr),
        ("jpg", Self::Jpeg),
        ("jpeg", Self::Jpeg),
        ("gif", Self::Gif),
        ("apng", Self::Apng),
        ("mp4", Self::Mp4),
        (crate::cache::frozen::EXTENSION, Self::Simcache),
    ];

    /// Whether one file holds many frames.
    pub fn is_animation(self) -> bool {
        matches!(self, Self::Gif | Self::Apng | Self::Mp4 | Self::Simcache)
    }

    /// By the extension, in any case.
    pub fn of(path: &Path) -> Result<Self> {
        extension::choose(path, Self::NAMED, "write").map_err(|error| error.within(path.display()))
    }

    /// The type of value that such a file takes.
    pub fn holds(self) -> PortType {
        match self {
            Self::Ply | Self::Obj | Self::Simcache => PortType::Geometry,
            Self::Png | Self::Exr | Self::Jpeg | Self::Gif | Self::Apng | Self::Mp4 => PortType::Image,
        }
    }
}

/// Writes `value` in the format that the extension names, making any missing folders.
///
/// If it fails, or `progress_cancelled` returns true, whatever was at `path` is left as it was.
pub fn write(path: &Path, value: &Value, progress_cancelled: &(dyn Fn() -> bool + Sync)) -> Result<()> {
    let format = Format::of(path)?;
    let save =
        |fill: &dyn Fn(&mut atomic::Output<'_>) -> std::io::Result<()>| atomic::replace(path, progress_cancelled, fill);
    let written = match (format, value) {
        (Format::Ply, Value::Geometry(geometry)) => {
            check_geometry(geometry).and_then(|()| save(&|out| ply::write(geometry, out)))
        }
        (Format::Obj, Value::Geometry(geometry)) => {
            check_geometry(geometry).and_then(|()| save(&|out| obj::write(geometry, out)))
        }
        (Format::Png, Value::Image(image)) => check_image(image).and_then(|()| save(&|out| png::write(image, out))),
        (Format::Exr, Value::Image(image)) => check_image(image).and_then(|()| save(&|out| exr::write(image, out))),
        (Format::Jpeg, Value::Image(image)) => check_image(image).and_then(|()| save(&|out| jpeg::write(image, out))),
        _ if format.is_animation() && format.holds() == value.port_type() => {
            let mut animation = Animation::create(path, 1..=1, senrin_core::Time::default().fps)?;
            return animation.push(value).and_then(|()| animation.finish());
        }
        _ => bail!("{}: this kind of file holds {}, not {}", path.display(), format.holds(), value.port_type()),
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
