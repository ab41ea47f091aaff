//! A scattering medium, and what diffusion theory says of it. The symbols are those of Jensen and others (2001).

use std::f32::consts::PI;

use glam::Vec3A;

use super::subsurface::Measured;
use crate::lobe::mean_transmission;

/// White would need a free path of zero to spread light only as far as its radius, so the path is at least this share of it.
const LEAST_FREE_PATH: f32 = 0.05;
const WIDEST_RATIO: f32 = 1e3;

/// For red, green and blue, in scene units. Scattering is isotropic.
#[derive(Clone, Copy)]
pub struct Medium {
    pub extinction: Vec3A,
    pub albedo: Vec3A,
    pub ior: f32,
    /// Of a thick slab, by the dipole.
    pub reflectance: Vec3A,
    pub mean_transmission: f32,
    /// The most extinction that the mesh can resolve.
    densest: f32,
    /// 1 - albedo, which keeps its digits near white.
    absorbed: Vec3A,
    /// The colour that it was solved for, which other colours on the surface are measured against.
    reference: Vec3A,
}

/// The height of the dipole's negative source, in free paths: 1 + 4A/3.
fn source_height(ior: f32) -> f32 {
    let returned = -1.440 / (ior * ior) + 0.710 / ior + 0.668 + 0.0636 * ior;
    1.0 + 4.0 / 3.0 * (1.0 + returned) / (1.0 - returned)
}

fn reflectance(absorbed: f32, ior: f32) -> f32 {
    let q = (3.0 * absorbed).sqrt();
    0.5 * (1.0 - absorbed) * ((-q).exp() + (-q * source_height(ior)).exp())
}

/// The point between 0 and 1 past which `is_past` holds.
fn bisect(is_past: impl Fn(f64) -> bool) -> f32 {
    (1..40).fold(0.0, |low, step| Some(low + 0.5f64.powi(step)).filter(|&middle| !is_past(middle)).unwrap_or(low))
        as f32
}

impl Medium {
    /// With `scale` millimetres in a scene unit.
    pub fn measured((scattering, absorption, ior): Measured, scale: f32) -> Self {
        let (scattering, absorption) = (Vec3A::from(scattering) * scale, Vec3A::from(absorption) * scale);
        Self::of(scattering + absorption, absorption / (scattering + absorption), ior, Vec3A::ONE)
    }

    /// The medium whose thick slab has this colour, and in which light fades by e over `radius` (Jensen and Buhler, 2002).
    pub fn solved(color: Vec3A, radius: Vec3A, ior: f32) -> Self {
        let color = color.clamp(Vec3A::splat(1e-4), Vec3A::ONE);
        let absorbed = color.map(|wanted| bisect(|absorbed| reflectance(absorbed as f32, ior) < wanted));
        let free_path = radius * (3.0 * absorbed).map(f32::sqrt).max(Vec3A::splat(LEAST_FREE_PATH));
        Self::of(free_path.max(Vec3A::splat(1e-20)).recip(), absorbed, ior, color)
    }

    /// With no free path shorter than a mesh's coordinates can resolve, or absurdly shorter than another channel's.
    pub fn resolvable(&self, shortest: f32) -> Self {
        let most = (1.0 / shortest).min(WIDEST_RATIO * self.extinction.min_element());
        Self { extinction: self.extinction.min(Vec3A::splat(most)), densest: 1.0 / shortest, ..*self }
    }

    /// With light spreading `stretch` times as far, and with another index. Its colour stays.
    pub fn varied(&self, stretch: Vec3A, ior: f32) -> Self {
        let extinction = (self.extinction / stretch.max(Vec3A::splat(1e-4))).min(Vec3A::splat(self.densest));
        let mean_transmission = if ior == self.ior { self.mean_transmission } else { mean_transmission(ior) };
        Self { extinction, ior, mean_transmission, ..*self }
    }

    fn of(extinction: Vec3A, absorbed: Vec3A, ior: f32, reference: Vec3A) -> Self {
        Self {
            extinction,
            albedo: 1.0 - absorbed,
            ior,
            reflectance: absorbed.map(|absorbed| reflectance(absorbed, ior)),
            mean_transmission: mean_transmission(ior),
            densest: f32::MAX,
            absorbed,
            reference,
        }
    }

    /// The rate at which light fades deep inside, for each free path, by the exact theory of transport.
    pub fn decay(&self) -> Vec3A {
        self.absorbed.map(|absorbed| bisect(|k| (1.0 - f64::from(absorbed)) * k.atanh() > k))
    }

    pub fn tint(&self, color: Vec3A) -> Vec3A {
        color / self.reference
    }

    pub fn longest_free_path(&self) -> f32 {
        1.0 / self.extinction.min_element()
    }

    /// Sums `term(z, d, q)` over the two sources, in free paths.
    fn over_sources(&self, distance: f32, term: impl Fn(f32, Vec3A, Vec3A) -> Vec3A) -> Vec3A {
        let (across, q) = ((self.extinction * distance).min(Vec3A::splat(1e9)), (3.0 * self.absorbed).map(f32::sqrt));
        [1.0, source_height(self.ior)].map(|z| term(z, (across * across + z * z).map(f32::sqrt), q)).into_iter().sum()
    }

    /// Rd at a distance, for each square of side `unit`.
    pub fn profile(&self, distance: f32, unit: f32) -> Vec3A {
        let sum = self.over_sources(distance, |z, d, q| z * (1.0 + q * d) * (-q * d).exp() / (d * d * d));
        self.albedo / (4.0 * PI) * sum * (self.extinction * unit) * (self.extinction * unit)
    }

    /// The integral of Rd over the plane, outside a circle.
    pub fn reflectance_beyond(&self, distance: f32) -> Vec3A {
        0.5 * self.albedo * self.over_sources(distance, |z, d, q| z * (-q * d).exp() / d)
    }
}
