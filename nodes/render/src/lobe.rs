//! How a surface weighs the light from each direction.

use std::f32::consts::{FRAC_1_PI, PI};

use glam::{Mat3A, Vec2, Vec3A};

use crate::sampler::around;

pub trait Lobe {
    /// The share of the radiance from a direction, cosine included, and the density with which it is picked.
    fn weigh(&self, direction: Vec3A) -> (f32, f32);
}

pub trait Sampled: Lobe {
    fn sample(&self, numbers: Vec2) -> Vec3A;
}

/// The share that a smooth boundary reflects. `ratio` is the index beyond it over the index before it.
#[inline]
pub fn fresnel(cosine: f32, ratio: f32) -> f32 {
    let Some(beyond) = refracted_cosine(cosine, ratio) else { return 1.0 };
    let square = |a: f32, b: f32| ((a - b) / (a + b).max(1e-9)).powi(2);
    0.5 * (square(cosine, ratio * beyond) + square(ratio * cosine, beyond))
}

/// `None` past the critical angle.
#[inline]
pub fn refracted_cosine(cosine: f32, ratio: f32) -> Option<f32> {
    Some(1.0 - (1.0 - cosine * cosine) / (ratio * ratio)).filter(|square| *square > 0.0).map(f32::sqrt)
}

/// `normal` faces the ray.
#[inline]
pub fn refracted(direction: Vec3A, normal: Vec3A, ratio: f32) -> Vec3A {
    direction.refract(normal, 1.0 / ratio).normalize_or(direction)
}

/// The share of an even sky's light that gets into a medium.
pub fn mean_transmission(ior: f32) -> f32 {
    (0..128).map(|step| 1.0 - fresnel(((step as f32 + 0.5) / 128.0).sqrt(), ior)).sum::<f32>() / 128.0
}

/// Lambert's law, less what the boundary of a medium turns away.
pub struct Diffuse {
    pub normal: Vec3A,
    /// 1 turns nothing away.
    pub ior: f32,
}

impl Diffuse {
    pub fn lambert(normal: Vec3A) -> Self {
        Self { normal, ior: 1.0 }
    }
}

impl Lobe for Diffuse {
    #[inline]
    fn weigh(&self, direction: Vec3A) -> (f32, f32) {
        let cosine = direction.dot(self.normal).max(0.0);
        let reflected = if self.ior == 1.0 || cosine == 0.0 { 0.0 } else { fresnel(cosine, self.ior) };
        (cosine * FRAC_1_PI * (1.0 - reflected), cosine * FRAC_1_PI)
    }
}

impl Sampled for Diffuse {
    #[inline]
    fn sample(&self, numbers: Vec2) -> Vec3A {
        around(self.normal, (1.0 - numbers.x).sqrt(), numbers.y)
    }
}

/// Reflection in the GGX microfacets that the viewer sees. Its total is 1, so Fresnel's share can be split off exactly.
pub struct Glossy {
    world_from_local: Mat3A,
    viewer: Vec3A,
    alpha: f32,
}

impl Glossy {
    pub fn new(normal: Vec3A, viewer: Vec3A, roughness: f32) -> Self {
        let (first, second) = normal.any_orthonormal_pair();
        Self {
            world_from_local: Mat3A::from_cols(first, second, normal),
            viewer,
            alpha: (roughness * roughness).max(0.002),
        }
    }

    /// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023.
    pub fn facet(&self, numbers: Vec2) -> Vec3A {
        let stretch = Vec3A::new(self.alpha, self.alpha, 1.0);
        let viewer = (self.world_from_local.transpose() * self.viewer * stretch).normalize();
        let on_cap = around(Vec3A::Z, (1.0 - numbers.x) * (1.0 + viewer.z) - viewer.z, numbers.y);
        self.world_from_local * ((on_cap + viewer) * stretch).normalize_or(Vec3A::Z)
    }

    /// The density of the directions that `facet` reflects the viewer into, at the one that a facet gives.
    fn reflected_density(&self, facet: Vec3A) -> f32 {
        let (normal, squared) = (self.world_from_local.z_axis, self.alpha * self.alpha);
        let (spread, seen) =
            (facet.cross(normal).length_squared() + squared * facet.dot(normal).powi(2), self.viewer.dot(normal));
        squared / (2.0 * PI * spread * spread * (seen + (squared + (1.0 - squared) * seen * seen).sqrt()))
    }
}

impl Lobe for Glossy {
    fn weigh(&self, direction: Vec3A) -> (f32, f32) {
        let normal = self.world_from_local.z_axis;
        let density = self.reflected_density((direction + self.viewer).normalize_or(normal));
        (if direction.dot(normal) > 0.0 { density } else { 0.0 }, density)
    }
}

impl Sampled for Glossy {
    fn sample(&self, numbers: Vec2) -> Vec3A {
        (-self.viewer).reflect(self.facet(numbers))
    }
}

/// A matte surface under a rough coat, sampled as one so that the two share their rays.
pub struct Coated {
    pub matte: Diffuse,
    pub coat: Glossy,
    /// The share of the samples that the coat gets, above 0 and below 1.
    pub coat_chance: f32,
}

impl Coated {
    /// The weights of the matte and of the coat, over that of the whole.
    #[inline]
    pub fn parts(&self, direction: Vec3A) -> [f32; 2] {
        let weights = [self.matte.weigh(direction).0, self.coat.weigh(direction).0];
        weights.map(|own| own / (weights[0] + weights[1]).max(1e-20))
    }
}

impl Lobe for Coated {
    #[inline]
    fn weigh(&self, direction: Vec3A) -> (f32, f32) {
        let (matte, coat) = (self.matte.weigh(direction), self.coat.weigh(direction));
        (matte.0 + coat.0, matte.1 + self.coat_chance * (coat.1 - matte.1))
    }
}

impl Sampled for Coated {
    #[inline]
    fn sample(&self, numbers: Vec2) -> Vec3A {
        if numbers.x < self.coat_chance {
            self.coat.sample(numbers.with_x(numbers.x / self.coat_chance))
        } else {
            self.matte.sample(numbers.with_x((numbers.x - self.coat_chance) / (1.0 - self.coat_chance)))
        }
    }
}

/// The light that rough glass reflects, or else that which it lets through (Walter and others, 2007).
pub struct Frosted {
    pub facets: Glossy,
    pub ratio: f32,
    pub passes: bool,
}

impl Lobe for Frosted {
    fn weigh(&self, direction: Vec3A) -> (f32, f32) {
        let (normal, viewer, ratio) = (self.facets.world_from_local.z_axis, self.facets.viewer, self.ratio);
        let facet = (viewer + direction * if self.passes { ratio } else { 1.0 }).normalize_or(normal);
        let facet = facet * facet.dot(normal).signum();
        let (toward, onward) = (facet.dot(viewer), facet.dot(direction));
        if toward <= 0.0 || (direction.dot(normal) < 0.0) != self.passes || (onward < 0.0) != self.passes {
            return (0.0, 0.0);
        }
        let share = match self.passes {
            true => {
                (1.0 - fresnel(toward, ratio)) * 4.0 * toward * ratio * ratio * -onward
                    / (toward + ratio * onward).powi(2)
            }
            false => fresnel(toward, ratio),
        };
        let density = share * self.facets.reflected_density(facet);
        (density, density)
    }
}
