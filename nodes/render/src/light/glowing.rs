//! An object with an emissive material, as a light.

use std::sync::Arc;

use glam::Vec3A;

use super::{Arrival, Light};
use crate::material::Shading;
use crate::scene::Object;
use crate::trace::Shape;
use crate::trace::sampler::Sampler;
use senrin_space::{Hit, Ray};

pub struct Glowing {
    object: Arc<Object>,
    shape: Arc<Shape>,
    strength: f32,
}

impl Glowing {
    pub fn of(object: &Arc<Object>, shape: &Arc<Shape>) -> Option<Self> {
        let Shading::Emissive { strength } = object.shading else { return None };
        (shape.area() > 0.0).then(|| Self { object: object.clone(), shape: shape.clone(), strength })
    }

    fn at(&self, hit: &Hit, direction: Vec3A, distance: f32) -> (Vec3A, f32) {
        let density = f64::from(distance).powi(2) / self.shape.area_facing(hit, direction);
        (self.shape.color(&self.object, hit) * self.strength, density as f32)
    }
}

impl Light for Glowing {
    fn sample(&self, from: Vec3A, sampler: &mut Sampler) -> Option<Arrival> {
        let numbers = sampler.draw();
        let hit = self.shape.point_at(numbers.x.into(), numbers.y, numbers.z.into());
        let (direction, distance) = (self.shape.surface(&hit, Vec3A::Z).position - from).normalize_and_length();
        let (radiance, density) = self.at(&hit, direction, distance);
        (density > 0.0).then(|| Arrival { direction, distance, light: radiance / density, density })
    }

    fn along(&self, ray: &Ray, far: f32) -> Option<(Vec3A, f32)> {
        // `far` is often the distance to this very mesh.
        let hit = self.shape.nearest(ray, 0.0, (far * 1.0001).min(f32::MAX))?;
        Some(self.at(&hit, ray.direction, hit.distance))
    }

    fn is_seen(&self) -> bool {
        true
    }
}
