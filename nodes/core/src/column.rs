use std::fmt;
use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{DVec3, Vec3};
use rayon::prelude::*;

use crate::sealed::Sealed;
use crate::{Color, Result, bail, memory, vectorized};

/// The types that attributes and fields hold, from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Bool,
    Int,
    Float,
    Vector,
    Color,
}

impl Kind {
    pub fn is_scalar(self) -> bool {
        self <= Self::Float
    }

    /// Everything converts, except three numbers into one.
    pub fn converts_to(self, other: Self) -> bool {
        self.is_scalar() || !other.is_scalar()
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::PortType::from(*self).fmt(f)
    }
}

/// One value for each element of a geometry. Cloning shares the values.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    Bool(Arc<Vec<bool>>),
    Int(Arc<Vec<i32>>),
    Float(Arc<Vec<f32>>),
    Vector(Arc<Vec<Vec3>>),
    Color(Arc<Vec<Color>>),
}

/// Runs code that is generic over [`Element`] on a column's values: `each_column!(column, values => ...)`.
#[macro_export]
macro_rules! each_column {
    ($column:expr, $values:ident => $body:expr) => {
        match $column {
            $crate::Column::Bool($values) => $body,
            $crate::Column::Int($values) => $body,
            $crate::Column::Float($values) => $body,
            $crate::Column::Vector($values) => $body,
            $crate::Column::Color($values) => $body,
        }
    };
}

/// A Rust type that a [`Column`] holds.
pub trait Element: Sealed + Copy + Default + PartialEq + Zeroable + Send + Sync + 'static {
    const KIND: Kind;

    #[doc(hidden)]
    fn wrap(values: Arc<Vec<Self>>) -> Column;

    /// The column's values, if they are of this type.
    #[doc(hidden)]
    fn peek(column: &Column) -> Option<&Arc<Vec<Self>>>;

    /// The weighted sum. Integers and booleans cannot be blended, so the heaviest one stands.
    fn blend(weighted: impl Iterator<Item = (Self, f32)>) -> Self;

    /// As three numbers; a scalar is repeated.
    fn to_vector(self) -> Vec3;

    /// From three numbers; a scalar takes the first. Integers round down, and anything but 0 is true.
    fn from_vector(vector: Vec3) -> Self;
}

fn heaviest<T: Default>(weighted: impl Iterator<Item = (T, f32)>) -> T {
    weighted.reduce(|best, next| if next.1 > best.1 { next } else { best }).unwrap_or_default().0
}

macro_rules! element {
    ($type:ty, $kind:ident, |$weighted:ident| $blend:expr, |$value:ident| $to:expr, |$vector:ident| $from:expr) => {
        impl Sealed for $type {}

        impl Element for $type {
            const KIND: Kind = Kind::$kind;

            fn wrap(values: Arc<Vec<Self>>) -> Column {
                Column::$kind(values)
            }

            fn peek(column: &Column) -> Option<&Arc<Vec<Self>>> {
                match column {
                    Column::$kind(values) => Some(values),
                    _ => None,
                }
            }

            #[inline]
            fn blend($weighted: impl Iterator<Item = (Self, f32)>) -> Self {
                $blend
            }

            #[inline]
            fn to_vector(self) -> Vec3 {
                let $value = self;
                $to
            }

            #[inline]
            fn from_vector($vector: Vec3) -> Self {
                $from
            }
        }
    };
}

element!(bool, Bool, |all| heaviest(all), |b| Vec3::splat(f32::from(b)), |v| v.x != 0.0);
element!(i32, Int, |all| heaviest(all), |i| Vec3::splat(i as f32), |v| v.x.floor() as i32);
element!(f32, Float, |all| all.map(|(x, w)| f64::from(x * w)).sum::<f64>() as f32, |x| Vec3::splat(x), |v| v.x);
element!(Vec3, Vector, |all| all.map(|(v, w)| (v * w).as_dvec3()).sum::<DVec3>().as_vec3(), |v| v, |v| v);
element!(Color, Color, |all| Color(Vec3::blend(all.map(|(c, w)| (c.0, w)))), |c| c.0, |v| Color(v));

impl<T: Element> From<Vec<T>> for Column {
    fn from(values: Vec<T>) -> Self {
        T::wrap(Arc::new(values))
    }
}

impl Column {
    pub fn kind(&self) -> Kind {
        fn kind_of<T: Element>(_: &[T]) -> Kind {
            T::KIND
        }
        each_column!(self, values => kind_of(values))
    }

    pub fn len(&self) -> usize {
        each_column!(self, values => values.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn bytes(&self) -> usize {
        each_column!(self, values => size_of_val(values.as_slice()))
    }

    /// The values as `T`: shared if they are of that type, else converted.
    pub fn values<T: Element>(&self) -> Result<Arc<Vec<T>>> {
        if let Some(values) = T::peek(self) {
            return Ok(values.clone());
        }
        if !self.kind().converts_to(T::KIND) {
            bail!("a {} cannot be used as one {}", self.kind(), T::KIND);
        }
        let converted = each_column!(self, values => values.iter().map(|v| T::from_vector(v.to_vector())).collect());
        Ok(Arc::new(converted))
    }

    pub fn convert(&self, kind: Kind) -> Result<Self> {
        Ok(match kind {
            Kind::Bool => Self::Bool(self.values()?),
            Kind::Int => Self::Int(self.values()?),
            Kind::Float => Self::Float(self.values()?),
            Kind::Vector => Self::Vector(self.values()?),
            Kind::Color => Self::Color(self.values()?),
        })
    }

    /// A column of `len` values, where value `i` is this column's value `source(i)`.
    pub fn gather(&self, len: usize, source: impl Fn(usize) -> usize + Sync) -> Self {
        each_column!(self, values => memory::filled(len, |i| values[source(i)]).into())
    }

    /// A column of `len` values, where value `i` blends the (index, weight) pairs of `sources(i)`.
    pub fn blend<I>(&self, len: usize, sources: impl Fn(usize) -> I + Sync) -> Self
    where
        I: IntoIterator<Item = (u32, f32)>,
    {
        each_column!(self, values => memory::filled(len, |i| {
            Element::blend(sources(i).into_iter().map(|(index, weight)| (values[index as usize], weight)))
        }).into())
    }

    /// The index of the first value that is NaN or infinite.
    pub fn first_not_finite(&self) -> Option<usize> {
        match self {
            Self::Bool(_) | Self::Int(_) => None,
            Self::Float(values) => first_not_finite(values),
            Self::Vector(values) => first_not_finite(bytemuck::cast_slice(values)).map(|index| index / 3),
            Self::Color(values) => first_not_finite(bytemuck::cast_slice(values)).map(|index| index / 3),
        }
    }
}

fn first_not_finite(numbers: &[f32]) -> Option<usize> {
    // With no early exit, the test of a run is vector instructions.
    let is_sound = |run: &[f32]| {
        vectorized(
            #[inline(always)]
            || run.iter().fold(true, |all, number| all & number.is_finite()),
        )
    };
    let all_are = numbers.par_chunks(1 << 16).all(is_sound);
    if all_are { None } else { numbers.iter().position(|number| !number.is_finite()) }
}

/// What a field port holds for the elements of a geometry. A single value is not spread into a column.
#[derive(Clone, Debug)]
pub enum PerElement<T> {
    Uniform(T),
    Varying(Arc<Vec<T>>),
}

impl<T: Element> PerElement<T> {
    #[inline]
    pub fn get(&self, index: usize) -> T {
        match self {
            Self::Uniform(value) => *value,
            Self::Varying(values) => values[index],
        }
    }

    pub fn into_values(self, len: usize) -> Arc<Vec<T>> {
        match self {
            Self::Uniform(value) => Arc::new(memory::filled(len, |_| value)),
            Self::Varying(values) => values,
        }
    }

    pub fn into_column(self, len: usize) -> Column {
        T::wrap(self.into_values(len))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scalars_widen_but_vectors_do_not_narrow() {
        let numbers = Column::from(vec![-0.5f32, 0.0, 2.7]);
        assert_eq!(*numbers.values::<i32>().unwrap(), [-1, 0, 2]);
        assert_eq!(*numbers.values::<bool>().unwrap(), [true, false, true]);
        assert!(numbers.convert(Kind::Vector).unwrap().values::<f32>().is_err());
    }

    #[test]
    fn ids_are_never_averaged() {
        let weights = |_| [(0, 0.25), (1, 0.75)];
        assert_eq!(Column::from(vec![10, 20]).blend(1, weights), Column::from(vec![20]));
        assert_eq!(Column::from(vec![10f32, 20.0]).blend(1, weights), Column::from(vec![17.5f32]));
    }
}
