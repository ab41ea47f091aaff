use std::path::Path;

use senrin_core::{PortType, Result};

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
    Alembic,
    Vdb,
    /// A vertex-animation texture, with a mesh, a shader and a description beside it.
    Vat,
}

impl Format {
    /// Each extension with its format.
    pub const NAMED: &[(&str, Self)] = &[
        ("ply", Self::Ply),
        ("obj", Self::Obj),
        ("abc", Self::Alembic),
        ("usda", Self::Usda),
        ("glb", Self::Glb),
        ("stl", Self::Stl),
        ("vtk", Self::Vtk),
        ("bgeo", Self::Bgeo),
        ("bhclassic", Self::Bgeo),
        ("vdb", Self::Vdb),
        ("vat.png", Self::Vat),
        ("png", Self::Png),
        ("exr", Self::Exr),
        ("jpg", Self::Jpeg),
        ("jpeg", Self::Jpeg),
        ("gif", Self::Gif),
        ("apng", Self::Apng),
        ("mp4", Self::Mp4),
        ("flipbook.png", Self::Flipbook),
        (senrin_storage::frozen::EXTENSION, Self::Simcache),
    ];

    /// Whether one file holds many frames.
    pub fn is_animation(self) -> bool {
        matches!(
            self,
            Self::Gif
                | Self::Apng
                | Self::Mp4
                | Self::Simcache
                | Self::Usda
                | Self::Flipbook
                | Self::Alembic
                | Self::Vat
        )
    }

    pub fn holds_camera(self) -> bool {
        matches!(self, Self::Usda | Self::Glb | Self::Alembic)
    }

    /// What it is for, in a few words.
    pub fn purpose(self) -> &'static str {
        match self {
            Self::Ply => "geometry with every attribute",
            Self::Obj => "a plain mesh or lines",
            Self::Usda => "an animated scene, as USD text",
            Self::Alembic => "an animated cache, for Blender, Houdini or Maya",
            Self::Vdb => "a volume of smoke or distances",
            Self::Vat => "a moving mesh or sparks as a texture, for games",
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
            Self::Ply
            | Self::Obj
            | Self::Simcache
            | Self::Usda
            | Self::Glb
            | Self::Stl
            | Self::Vtk
            | Self::Bgeo
            | Self::Alembic
            | Self::Vat => PortType::Geometry,
            Self::Vdb => PortType::Volume,
            Self::Png | Self::Exr | Self::Jpeg | Self::Gif | Self::Apng | Self::Mp4 | Self::Flipbook => PortType::Image,
        }
    }
}
