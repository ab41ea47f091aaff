//! Sines and exponentials with no branches and no calls, so that a loop over them becomes vector instructions.
//! They sum Taylor series in f64, far enough to be right to the last bit of an f32 or the one before it.

use std::f64::consts::{FRAC_1_PI, LN_2, LOG2_E, PI};

/// Adding this rounds to a whole number, and leaves it in the low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// `1 + x / d[0] * (1 + x / d[1] * (...))`
#[inline(always)]
fn series<const TERMS: usize>(x: f64, divisors: [f64; TERMS]) -> f64 {
    let mut sum = 1.0;
    for term in (0..TERMS).rev() {
        sum = 1.0 + x * (1.0 / divisors[term]) * sum;
    }
    sum
}

/// The sine of `angle` plus `lead` half turns.
#[inline(always)]
fn shifted_sine(angle: f32, lead: f64) -> f32 {
    let rounded = f64::from(angle) * FRAC_1_PI + lead + ROUNDER;
    // Past 2^51 the neighbours of an f32 are millions of turns apart, and any value from -1 to 1 is as good.
    let rest = (f64::from(angle) - (rounded - ROUNDER - lead) * PI).clamp(-0.51 * PI, 0.51 * PI);
    let sine = rest * series(-rest * rest, [6.0, 20.0, 42.0, 72.0, 110.0, 156.0, 210.0]);
    f64::from_bits(sine.to_bits() ^ (rounded.to_bits() << 63)) as f32
}

#[inline(always)]
pub fn sin(angle: f32) -> f32 {
    shifted_sine(angle, 0.0)
}

#[inline(always)]
pub fn cos(angle: f32) -> f32 {
    shifted_sine(angle, 0.5)
}

#[inline(always)]
pub fn exp(power: f32) -> f32 {
    // An f32 overflows or vanishes well inside these.
    let power = f64::from(power).clamp(-200.0, 200.0);
    let rounded = power * LOG2_E + ROUNDER;
    let doublings = f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52);
    (series(power - (rounded - ROUNDER) * LN_2, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]) * doublings) as f32
}

#[cfg(test)]
mod tests {
    use senrin_core::random::Random;

    use super::*;

    #[test]
    fn they_agree_with_the_standard_library_to_one_rounding() {
        let mut random = Random::new("test", 0);
        for reach in [1e-20, 1.0, 80.0, 1e6].repeat(20_000) {
            let x = reach * random.signed();
            let is_near = |own: f32, exact: f64| {
                (f64::from(own) - exact).abs()
                    <= f64::from(f32::EPSILON) * exact.abs() + 1e-9 * f64::from(x.abs()).min(1.0)
            };
            assert!(is_near(sin(x), f64::from(x).sin()) && is_near(cos(x), f64::from(x).cos()), "{x}");
            assert!(reach > 80.0 || (f64::from(exp(x)) / f64::from(x).exp() - 1.0).abs() <= f32::EPSILON.into(), "{x}");
        }
    }

    #[test]
    fn extremes_are_as_usual() {
        assert_eq!(
            [sin(0.0), cos(0.0), exp(0.0), exp(1e30), exp(f32::NEG_INFINITY)],
            [0.0, 1.0, 1.0, f32::INFINITY, 0.0]
        );
        assert!([sin(f32::NAN), cos(f32::INFINITY), exp(f32::NAN)].iter().all(|value| value.is_nan()));
        assert!([1e15, -3e20, f32::MAX].into_iter().all(|vast| sin(vast).abs() <= 1.0 && cos(vast).abs() <= 1.0));
    }
}
