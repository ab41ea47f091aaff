use glam::{Vec3, Vec3A};
use senrin_core::{Context, Input, NodeType, PortRole, Result, Value};

use super::{Arrival, Disc, Light, Whereabouts};
use crate::sampler::Sampler;
use senrin_space::{Extent, Ray};

pub fn node() -> NodeType {
    let radius = Input::float("radius", 0.1, "The size of the bulb. A larger one casts softer shadows.")
        .role(PortRole::Size)
        .unit("m");
    let node =
        crate::scene::node("point_light", "A bulb, whose light falls off with the square of the distance.", compute)
            .input(
                Input::position("position", Vec3::new(0.0, 2.0, 1.0), "Where it is.")
                    .range(-1e12, 1e12)
                    .slider(-5.0, 5.0),
            );
    super::with_color(node, "The brightness. At 1, a white surface that faces the light from 1 m away renders as 1.")
        .input(radius.range(0.0, 1e12).slider(0.0, 1.0))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let bulb = Bulb {
        centre: ctx.get::<Vec3>("position")?.into(),
        radius: ctx.get("radius")?,
        at_one_metre: super::irradiance(ctx)?,
    };
    super::added(ctx, bulb.at_one_metre != Vec3A::ZERO, bulb)
}

struct Bulb {
    centre: Vec3A,
    radius: f32,
    at_one_metre: Vec3A,
}

impl Bulb {
    /// With the distance to its near side.
    fn seen_from(&self, point: Vec3A) -> Option<(Disc, f32)> {
        let (axis, distance) = (self.centre - point).normalize_and_length();
        let sine_squared = (self.radius / distance).min(1.0).powi(2);
        let (depth, irradiance) =
            (sine_squared / (1.0 + (1.0 - sine_squared).sqrt()), self.at_one_metre / distance.max(self.radius).powi(2));
        (distance > 0.0).then_some((Disc { axis, depth, irradiance }, (distance - self.radius).max(0.0)))
    }
}

impl Light for Bulb {
    fn sample(&self, from: Vec3A, sampler: &mut Sampler) -> Option<Arrival> {
        self.seen_from(from).map(|(disc, distance)| disc.sample(distance, sampler))
    }

    fn whereabouts(&self) -> Whereabouts {
        Whereabouts::Near(Extent(self.centre - self.radius, self.centre + self.radius), self.at_one_metre.element_sum())
    }

    fn along(&self, ray: &Ray, far: f32) -> Option<(Vec3A, f32)> {
        self.seen_from(ray.origin).filter(|(_, distance)| *distance < far)?.0.along(ray.direction)
    }
}
