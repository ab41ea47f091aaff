//! What a node sees: values, geometry, fields, its declaration and its context.
//!
//! Units are metres and seconds, Z is up, and colour is linear. Frame 1 is time 0.

mod camera;
mod color;
mod column;
mod context;
mod declare;
mod direct;
mod error;
mod field;
mod geometry;
mod image;
mod lookup;
pub mod memory;
mod opaque;
pub mod random;
mod simd;
mod spline;
mod texture;
mod value;

pub use camera::Camera;
pub use color::Color;
pub use column::{Column, Element, Kind, PerElement};
pub use context::{Context, Host, Progress, Time};
#[doc(hidden)]
pub use declare::{Constants, Dispatch, ListReferences, NodeRole, PortRole, Reference, ZoneUse};
pub use declare::{Family, Fetch, Input, Keeping, Migration, NodeType, Output, PortType, Varies, first_sentence};
pub use error::{Error, Result, did_you_mean};
pub use field::Field;
#[doc(hidden)]
pub use field::Probe;
pub use geometry::{Attribute, Bounds, Domain, Geometry, Polyline, names};
#[doc(hidden)]
pub use geometry::{Instances, Pieces, Placement, Selection, ShapeId, Split, Textured, matching_names};
pub use glam;
pub use image::{Image, Layer};
#[doc(hidden)]
pub use lookup::Lookup;
pub use opaque::Opaque;
#[doc(hidden)]
pub use simd::vectorized;
pub use spline::{Curve, Interpolation, Knot, Ramp, Spline, Stop};
#[doc(hidden)]
pub use texture::{Finish, Slot, Texels, Texture, Wrap};
pub use value::{FromValue, Value};

mod sealed {
    /// No other crate can implement a trait that needs this, so such a trait may gain methods.
    pub trait Sealed {}
}
