use std::path::Path;
use std::sync::Arc;

use glam::Vec3;

use crate::{Camera, Color, Column, Curve, Field, Geometry, Image, Opaque, PortType, Ramp, Result, bail};

/// What travels along a wire. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    Bool(bool),
    Int(i32),
    Float(f32),
    Vector(Vec3),
    Color(Color),
    /// Any of the five above, varying from element to element.
    Field(Field),
    /// Free text, or the chosen option of a choice.
    Text(Arc<str>),
    /// An empty path means no file.
    File(Arc<Path>),
    Curve(Arc<Curve>),
    Ramp(Arc<Ramp>),
    Geometry(Geometry),
    Image(Image),
    Camera(Camera),
    /// A material, a scene, a tank, a grid or the like.
    Opaque(Opaque),
}

impl Value {
    pub fn port_type(&self) -> PortType {
        match self {
            Self::Bool(_) => PortType::Bool,
            Self::Int(_) => PortType::Int,
            Self::Float(_) => PortType::Float,
            Self::Vector(_) => PortType::Vector,
            Self::Color(_) => PortType::Color,
            Self::Field(field) => field.kind().into(),
            Self::Text(_) => PortType::Text,
            Self::File(_) => PortType::File,
            Self::Curve(_) => PortType::Curve,
            Self::Ramp(_) => PortType::Ramp,
            Self::Geometry(_) => PortType::Geometry,
            Self::Image(_) => PortType::Image,
            Self::Camera(_) => PortType::Camera,
            Self::Opaque(opaque) => opaque.port_type(),
        }
    }

    /// The memory that the value keeps alive, counting shared columns in full.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) => text.len(),
                Self::Geometry(geometry) => geometry.bytes(),
                Self::Image(image) => image.bytes(),
                Self::Opaque(opaque) => opaque.bytes(),
                _ => 0,
            }
    }

    /// The value as the Rust type `T`, with no conversion.
    pub fn get<T: FromValue>(&self) -> Result<T> {
        match (T::from_value(self), self) {
            (Some(value), _) => Ok(value),
            (None, Self::Field(_)) => bail!("expected one value, found a field"),
            (None, _) => bail!("a value of type {} is not what was expected", self.port_type()),
        }
    }

    pub(crate) fn first_of(column: &Column) -> Self {
        crate::each_column!(column, values => values[0].into())
    }
}

/// A Rust type that can be read from a [`Value`].
pub trait FromValue: Sized {
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! variants {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }

        impl FromValue for $type {
            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    Value::$variant(value) => Some(value.to_owned()),
                    _ => None,
                }
            }
        }
    )*};
}

variants!(
    Bool(bool),
    Int(i32),
    Float(f32),
    Vector(Vec3),
    Color(Color),
    Text(Arc<str>),
    File(Arc<Path>),
    Curve(Arc<Curve>),
    Ramp(Arc<Ramp>),
    Geometry(Geometry),
    Image(Image),
    Camera(Camera),
    Opaque(Opaque)
);

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&Path> for Value {
    fn from(path: &Path) -> Self {
        Self::File(path.into())
    }
}

impl From<Curve> for Value {
    fn from(curve: Curve) -> Self {
        Self::Curve(Arc::new(curve))
    }
}

impl From<Ramp> for Value {
    fn from(ramp: Ramp) -> Self {
        Self::Ramp(Arc::new(ramp))
    }
}

/// A field that does not vary becomes a plain value, which any port can take.
impl From<Field> for Value {
    fn from(field: Field) -> Self {
        field.as_constant().unwrap_or(Self::Field(field))
    }
}

impl FromValue for Field {
    fn from_value(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Bool(value) => Self::constant(*value),
            Value::Int(value) => Self::constant(*value),
            Value::Float(value) => Self::constant(*value),
            Value::Vector(value) => Self::constant(*value),
            Value::Color(value) => Self::constant(*value),
            Value::Field(field) => field.clone(),
            _ => return None,
        })
    }
}

/// For counts, whose ports have a minimum of 0 or more.
impl FromValue for usize {
    fn from_value(value: &Value) -> Option<Self> {
        i32::from_value(value)?.try_into().ok()
    }
}

impl FromValue for Value {
    fn from_value(value: &Value) -> Option<Self> {
        Some(value.clone())
    }
}
