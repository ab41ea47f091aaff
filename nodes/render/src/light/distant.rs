use glam::Vec3A;
use senrin_core::{Context, Input, NodeType, PortRole, Result, Value};

use super::{Arrival, Disc, Light, Whereabouts};
use crate::sampler::Sampler;
use senrin_space::{Extent, Ray};

pub fn node() -> NodeType {
    let angle = |name, default, help| Input::float(name, default, help).unit("°");
    let azimuth =
        "The direction that the light comes from: 0 is in front, at -Y, 90 is on the right, and 180 is behind.";
    let node = crate::scene::node(
        "distant_light",
        "A light as far away as the sun, for a key light or a back light.",
        compute,
    )
    .input(angle("azimuth", -45.0, azimuth).role(PortRole::Azimuth).slider(-180.0, 180.0))
    .input(
        angle("elevation", 35.0, "The light's angle above the horizon.").role(PortRole::Elevation).range(-90.0, 90.0),
    );
    super::with_color(node, "The brightness. At 1, a white surface that faces the light renders as 1.").input(
        angle("angle", 5.0, "The light's angular diameter. Raise it for softer shadows.")
            .range(0.0, 180.0)
            .slider(0.0, 60.0),
    )
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (axis, irradiance) = (super::toward(ctx.get("azimuth")?, ctx.get("elevation")?), super::irradiance(ctx)?);
    let depth = 2.0 * (0.25 * ctx.get::<f32>("angle")?).to_radians().sin().powi(2);
    super::added(ctx, irradiance != Vec3A::ZERO, Distant(Disc { axis, depth, irradiance }))
}

struct Distant(Disc);

impl Light for Distant {
    fn sample(&self, _: Vec3A, sampler: &mut Sampler) -> Option<Arrival> {
        Some(self.0.sample(f32::MAX, sampler))
    }

    fn whereabouts(&self) -> Whereabouts {
        let Disc { axis, depth, irradiance } = self.0;
        let reach = (2.0 * depth).sqrt() + 1e-6;
        Whereabouts::Distant(Extent(axis - reach, axis + reach), irradiance.element_sum())
    }

    fn along(&self, ray: &Ray, far: f32) -> Option<(Vec3A, f32)> {
        self.0.along(ray.direction).filter(|_| far == f32::INFINITY)
    }
}
