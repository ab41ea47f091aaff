use glam::{Mat3A, Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4Swizzles};
use senrin_core::{Camera, Context, Input, NodeType, PortRole, Result, Value, bail};

use super::{Arrival, Light, Whereabouts};
use crate::sampler::Sampler;
use senrin_space::{Extent, Ray};

pub fn node() -> NodeType {
    let place = |name, default, help| Input::position(name, default, help).range(-1e12, 1e12).slider(-5.0, 5.0);
    let side = |name, help| Input::float(name, 2.0, help).unit("m").range(1e-9, 1e12).slider(0.1, 10.0);
    let node = crate::scene::node("area_light", "A soft box: a rectangle that shines from one side.", compute)
        .input(place("position", Vec3::new(-3.0, -3.0, 3.0), "Where its middle is."))
        .input(place("target", Vec3::ZERO, "The point that it faces.").role(PortRole::Aim));
    super::with_color(
        node,
        "The brightness at `target`, whatever its distance. At 1, a white surface there that faces \
         the light renders as 1.",
    )
    .input(
        side("width", "The width of the rectangle, along its horizontal edge. A larger light casts softer shadows.")
            .role(PortRole::Width),
    )
    .input(side("height", "The height of the rectangle. A larger light casts softer shadows.").role(PortRole::Height))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (centre, target): (Vec3, Vec3) = (ctx.get("position")?, ctx.get("target")?);
    if centre == target {
        bail!("`position` and `target` are the same point, so the light faces nowhere");
    }
    let half = 0.5 * Vec2::new(ctx.get("width")?, ctx.get("height")?);
    // The share of the target's sky that the rectangle fills, by the form factor of its four quarters.
    let slopes = half.as_dvec2() / centre.as_dvec3().distance(target.as_dvec3());
    let term = |a: f64, b: f64| a / a.hypot(1.0) * (b / a.hypot(1.0)).atan();
    let share = (term(slopes.x, slopes.y) + term(slopes.y, slopes.x)) * std::f64::consts::FRAC_2_PI;
    let radiance = super::color(ctx)? / share as f32;
    let panel = Panel { centre: centre.into(), axes: Camera::axes(target - centre).into(), half, radiance };
    super::added(ctx, radiance.max_element() > 0.0, panel)
}

struct Panel {
    centre: Vec3A,
    /// Right, up, and the way that it shines.
    axes: Mat3A,
    half: Vec2,
    radiance: Vec3A,
}

impl Panel {
    fn density(&self, direction: Vec3A, distance: f32) -> Option<f32> {
        let (cosine, apparent) = (-direction.dot(self.axes.z_axis), 2.0 * self.half / distance);
        (cosine > 0.0).then(|| 1.0 / (apparent.x * apparent.y * cosine))
    }
}

impl Light for Panel {
    fn sample(&self, from: Vec3A, sampler: &mut Sampler) -> Option<Arrival> {
        let within = Vec3A::from(((2.0 * sampler.draw().xy() - 1.0) * self.half).extend(0.0));
        let (direction, distance) = (self.centre + self.axes * within - from).normalize_and_length();
        self.density(direction, distance).map(|density| Arrival {
            direction,
            distance,
            light: self.radiance / density,
            density,
        })
    }

    fn whereabouts(&self) -> Whereabouts {
        let reach = self.axes.abs() * Vec3A::from(self.half.extend(0.0));
        let strength = self.radiance.element_sum() * 4.0 * self.half.element_product();
        Whereabouts::Near(Extent(self.centre - reach, self.centre + reach), strength)
    }

    fn along(&self, ray: &Ray, far: f32) -> Option<(Vec3A, f32)> {
        let distance = (self.centre - ray.origin).dot(self.axes.z_axis) / ray.direction.dot(self.axes.z_axis);
        let within = (self.axes.transpose() * (ray.at(distance) - self.centre)).xy().abs();
        let is_hit = distance > 0.0 && distance < far && within.cmple(self.half).all();
        Some((self.radiance, self.density(ray.direction, distance).filter(|_| is_hit)?))
    }
}
