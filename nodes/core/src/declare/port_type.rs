use std::fmt;
use std::path::Path;

use glam::Vec3;

use crate::{Camera, Color, Curve, Geometry, Image, Interpolation, Kind, Opaque, Ramp, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PortType {
    Bool,
    Int,
    Float,
    Vector,
    Color,
    /// Any of the five above, left as it comes.
    Numeric,
    Text,
    /// Text from a fixed list.
    Choice,
    File,
    Curve,
    Ramp,
    Geometry,
    Image,
    Camera,
    Material,
    /// Objects and lights.
    Scene,
    /// The space that a liquid moves in.
    Tank,
    /// Signed distances to a surface.
    Grid,
    /// Drags, strokes, patches and pins.
    Controls,
    /// A warp of space that keeps volumes.
    Deformation,
    /// Anything but a file. An output of this type has the type that the node's `Any` inputs are given.
    Any,
    Sound,
    /// Sparse voxels: fog, or a level set.
    Volume,
}

impl PortType {
    /// Each type with its name in graph files and help.
    #[doc(hidden)]
    pub const NAMED: &[(&str, Self)] = &[
        ("boolean", Self::Bool),
        ("integer", Self::Int),
        ("number", Self::Float),
        ("vector", Self::Vector),
        ("color", Self::Color),
        ("numeric", Self::Numeric),
        ("text", Self::Text),
        ("choice", Self::Choice),
        ("file", Self::File),
        ("curve", Self::Curve),
        ("ramp", Self::Ramp),
        ("geometry", Self::Geometry),
        ("image", Self::Image),
        ("camera", Self::Camera),
        ("material", Self::Material),
        ("scene", Self::Scene),
        ("tank", Self::Tank),
        ("grid", Self::Grid),
        ("controls", Self::Controls),
        ("deformation", Self::Deformation),
        ("sound", Self::Sound),
        ("volume", Self::Volume),
        ("any", Self::Any),
    ];

    pub fn kind(self) -> Option<Kind> {
        Some(match self {
            Self::Bool => Kind::Bool,
            Self::Int => Kind::Int,
            Self::Float => Kind::Float,
            Self::Vector => Kind::Vector,
            Self::Color => Kind::Color,
            _ => return None,
        })
    }

    pub fn is_numeric(self) -> bool {
        self == Self::Numeric || self.kind().is_some()
    }

    /// Whether an input of this type can be wired to an output of type `from`.
    pub fn accepts(self, from: Self) -> bool {
        if let (Some(to), Some(from)) = (self.kind(), from.kind()) {
            return from.converts_to(to);
        }
        match (self, from) {
            // A file's content is in the cache key, so its path must be known before anything runs.
            (Self::File, _) | (_, Self::File) => self == from,
            (Self::Any, _) | (_, Self::Any) | (Self::Text | Self::Choice, Self::Text | Self::Choice) => true,
            _ => self == from || (self.is_numeric() && from.is_numeric()),
        }
    }

    /// The value of a port that declares no default.
    #[doc(hidden)]
    pub fn blank(self) -> Value {
        match self {
            Self::Bool => false.into(),
            Self::Int => 0.into(),
            Self::Float | Self::Numeric | Self::Any => 0f32.into(),
            Self::Vector => Vec3::ZERO.into(),
            Self::Color => Color::WHITE.into(),
            Self::Text | Self::Choice => "".into(),
            Self::Material
            | Self::Scene
            | Self::Tank
            | Self::Grid
            | Self::Controls
            | Self::Deformation
            | Self::Sound
            | Self::Volume => Opaque::blank(self).into(),
            Self::File => Path::new("").into(),
            Self::Curve => Curve::through(Interpolation::Linear, &[(0.0, 0.0), (1.0, 1.0)]).into(),
            Self::Ramp => Ramp::through(Interpolation::Linear, &[(0.0, Vec3::ZERO), (1.0, Vec3::ONE)]).into(),
            Self::Geometry => Geometry::default().into(),
            Self::Image => Image::default().into(),
            Self::Camera => Camera::default().into(),
        }
    }
}

impl From<Kind> for PortType {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Bool => Self::Bool,
            Kind::Int => Self::Int,
            Kind::Float => Self::Float,
            Kind::Vector => Self::Vector,
            Kind::Color => Self::Color,
        }
    }
}

impl fmt::Display for PortType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMED.iter().find(|named| named.1 == *self).map_or("", |named| named.0))
    }
}
