//! Choosing the type of an attribute or a field while a graph runs.

use senrin_core::{Kind, names};

/// The type of an attribute whose meaning is shared between families.
pub fn of_known_attribute(name: &str) -> Option<Kind> {
    Some(match name {
        names::NORMAL | names::VELOCITY | names::OFFSET | names::UV => Kind::Vector,
        names::COLOR => Kind::Color,
        names::ID | names::CLASS => Kind::Int,
        names::RADIUS | names::TIME | names::BRIGHTNESS | names::GAIN => Kind::Float,
        _ => return None,
    })
}

/// Runs generic code for the Rust type of a [`Kind`]: `with_kind!(kind, T => read::<T>())`.
macro_rules! with_kind {
    ($kind:expr, $name:ident => $body:expr) => {
        $crate::kinds::with_kind!($kind, $name => $body;
            Bool bool, Int i32, Float f32, Vector glam::Vec3, Color senrin_core::Color)
    };
    ($kind:expr, $name:ident => $body:expr; $($variant:ident $type:ty),*) => {
        match $kind {
            $(senrin_core::Kind::$variant => {
                type $name = $type;
                $body
            })*
        }
    };
}
pub(crate) use with_kind;
