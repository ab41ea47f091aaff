//! Makes a function of plain numbers work on fields of numbers, vectors and colours, a component at a time.
//! The result has the widest type among the arguments.

use glam::Vec3;
use senrin_core::{Field, Kind, Result};

pub fn widest(fields: &[Field]) -> Kind {
    fields.iter().map(Field::kind).max().unwrap_or(Kind::Float)
}

macro_rules! lift {
    ($name:ident, $map:ident, $($argument:ident: $number:ty = $index:literal),*) => {
        pub fn $name(
            fields: &[Field],
            function: impl Fn($($number),*) -> f32 + Send + Sync + 'static,
        ) -> Result<Field> {
            let kind = widest(fields);
            if kind.is_scalar() {
                return Field::$map($(&fields[$index],)* function);
            }
            let each = move |$($argument: Vec3),*| {
                Vec3::new(function($($argument.x),*), function($($argument.y),*), function($($argument.z),*))
            };
            Field::$map($(&fields[$index],)* each)?.convert(kind)
        }
    };
}

lift!(unary, map, a: f32 = 0);
lift!(binary, map2, a: f32 = 0, b: f32 = 1);
lift!(ternary, map3, a: f32 = 0, b: f32 = 1, c: f32 = 2);

/// As [`binary`], but two integers give an integer, since large ids do not survive being numbers.
pub fn exact(
    fields: &[Field],
    of_integers: impl Fn(i32, i32) -> i32 + Send + Sync + 'static,
    of_numbers: impl Fn(f32, f32) -> f32 + Send + Sync + 'static,
) -> Result<Field> {
    match widest(fields) {
        Kind::Int => Field::map2(&fields[0], &fields[1], of_integers),
        _ => binary(fields, of_numbers),
    }
}
