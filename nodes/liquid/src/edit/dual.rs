//! Numbers that carry their gradient in space, so that one formula gives a velocity and its exact derivatives.

use std::ops::{Add, Mul, Sub};

use glam::DVec3;

pub trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Add<f64, Output = Self> + Mul<f64, Output = Self>
{
    fn new(value: f64, gradient: DVec3) -> Self;
    fn value(self) -> f64;
    /// A function of this number, given its value and slope here.
    fn through(self, value: f64, slope: f64) -> Self;

    #[inline(always)]
    fn constant(value: f64) -> Self {
        Self::new(value, DVec3::ZERO)
    }
}

impl Real for f64 {
    #[inline(always)]
    fn new(value: f64, _: DVec3) -> Self {
        value
    }

    #[inline(always)]
    fn value(self) -> f64 {
        self
    }

    #[inline(always)]
    fn through(self, value: f64, _: f64) -> Self {
        value
    }
}

#[derive(Clone, Copy)]
pub struct Dual(pub f64, pub DVec3);

impl Real for Dual {
    #[inline(always)]
    fn new(value: f64, gradient: DVec3) -> Self {
        Self(value, gradient)
    }

    #[inline(always)]
    fn value(self) -> f64 {
        self.0
    }

    #[inline(always)]
    fn through(self, value: f64, slope: f64) -> Self {
        Self(value, self.1 * slope)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident ($a:ident, $b:ident: $other:ty) => $result:expr;)*) => {$(
        impl $name<$other> for Dual {
            type Output = Self;

            #[inline(always)]
            #[allow(clippy::suspicious_arithmetic_impl, reason = "the product rule")]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $result
            }
        }
    )*};
}

operators! {
    Add add (a, b: Dual) => Dual(a.0 + b.0, a.1 + b.1);
    Sub sub (a, b: Dual) => Dual(a.0 - b.0, a.1 - b.1);
    Mul mul (a, b: Dual) => Dual(a.0 * b.0, a.1 * b.0 + b.1 * a.0);
    Add add (a, b: f64) => Dual(a.0 + b, a.1);
    Mul mul (a, b: f64) => Dual(a.0 * b, a.1 * b);
}
