//! Flight under gravity and linear drag: dv/dt = a - r v, where a = gravity + r * wind. And the ways that things are sent.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

/// What a span of time does to a star with drag r:
/// p = p0 + v0 * reach + a * fall, and v = v0 * decay + a * reach.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// exp(-r t)
    pub decay: f64,
    /// (1 - exp(-r t)) / r, which is t without drag.
    pub reach: f64,
    /// (t - reach) / r, which is t^2 / 2 without drag.
    pub fall: f64,
}

impl Span {
    pub fn new(drag: f64, seconds: f64) -> Self {
        let x = drag * seconds;
        // (exp(-x) - 1 + x) / x^2, by its series where the subtraction would cancel.
        let (reach, fall) = if x < 1e-3 {
            let curve = 1.0 / 2.0 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0));
            (seconds * (1.0 - x * curve), seconds * seconds * curve)
        } else {
            let reach = -(-x).exp_m1() / drag;
            (reach, (seconds - reach) / drag)
        };
        Self { decay: 1.0 - drag * reach, reach, fall }
    }

    /// This span followed by another. It is exact, and spares a trail an exponential for each point.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self {
            decay: self.decay * next.decay,
            reach: next.reach + next.decay * self.reach,
            fall: self.fall + self.reach * next.reach + next.fall,
        }
    }
}

/// A [`Span`] in the precision of positions.
#[derive(Clone, Copy)]
pub struct Flown {
    pub decay: f32,
    pub reach: f32,
    pub fall: f32,
}

impl From<Span> for Flown {
    #[inline]
    fn from(span: Span) -> Self {
        Self { decay: span.decay as f32, reach: span.reach as f32, fall: span.fall as f32 }
    }
}

/// The upward speed that just reaches `height` against `drag`, which is above 0, and the seconds that the climb takes.
pub fn climb(height: f64, drag: f64, gravity: f64) -> (f64, f64) {
    // With x = drag * speed / gravity, the height is (x - ln(1 + x)) * gravity / drag^2. That is convex in x, and the
    // first guess is too high, so Newton's method closes in from above.
    let wanted = height * drag * drag / gravity;
    let step = |x: f64| if x > 1e-6 { x - (x - x.ln_1p() - wanted) * (1.0 + x) / x } else { x };
    let x = (0..5).fold(wanted + (2.0 * wanted).sqrt(), |x, _| step(x));
    (x * gravity / drag, x.ln_1p() / drag)
}

/// A direction within `spread` degrees of Z. Equal steps of `down` and `round`, from 0 to 1, cover equal areas.
pub fn in_cone(spread: f32, down: f32, round: f32) -> Vec3 {
    let drop = 2.0 * (0.5 * spread.to_radians()).sin().powi(2) * down;
    let (sin, cos) = (TAU * round).sin_cos();
    let across = (drop * (2.0 - drop)).max(0.0).sqrt();
    Vec3::new(across * cos, across * sin, 1.0 - drop)
}

/// Turns Z to `axis`. Without a direction it does not turn.
pub fn toward(axis: Vec3) -> Quat {
    Quat::from_rotation_arc(Vec3::Z, axis.normalize_or(Vec3::Z))
}

#[cfg(test)]
mod tests {
    use super::Span;

    #[test]
    fn without_drag_it_is_a_parabola() {
        let span = Span::new(0.0, 3.0);
        assert_eq!((span.decay, span.reach, span.fall), (1.0, 3.0, 4.5));
    }

    #[test]
    fn many_short_spans_make_one_long_one() {
        for drag in [0.0, 1e-9, 1e-3, 0.02, 1.5, 400.0] {
            let (step, whole) = (Span::new(drag, 0.003), Span::new(drag, 3.0));
            let joined = (1..1000).fold(step, |span, _| span.then(step));
            assert!((joined.reach / whole.reach - 1.0).abs() < 1e-9, "{drag}");
            assert!((joined.fall / whole.fall - 1.0).abs() < 1e-9, "{drag}");
        }
    }
}
