use glam::Vec3A;
use senrin_core::{Context, Geometry, Input, NodeType, PerElement, Result, Value, memory};

use super::{Arrival, Light};
use crate::long_exposure::stars::{self, Stars};
use crate::trace::sampler::{Chooser, Sampler};
use senrin_space::Ray;

pub fn node() -> NodeType {
    let help =
        "Lights a scene with a firework. At an `intensity` of 1, it gives the light that `long_exposure` photographs.";
    let intensity = Input::float("intensity", 1.0, "Multiplies the light.").range(0.0, 1e12).slider(0.0, 1000.0);
    let node = crate::scene::node("firework_light", help, compute)
        .input(Input::geometry("trails", "Polylines with a time `t` on each point."));
    stars::with_shutter_and_light(node.input(intensity))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (trails, intensity, [open, close]): (Geometry, f32, _) =
        (ctx.get("trails")?, ctx.get("intensity")?, stars::shutter(ctx)?);
    memory::ensure(trails.positions().len() as u64, 96, "trail points")?;
    let all = Stars::new(ctx, &trails, PerElement::Uniform(0.0))?;
    let flown =
        stars::segments(&trails).filter_map(|[from, to]| all.while_open(from as usize, to as usize, open, close));
    let points = flown.map(|(from, to)| {
        let middle = from.toward(&to, 0.5);
        (Vec3A::from(middle.position), Vec3A::from(middle.light) * (to.time - from.time) * intensity)
    });
    let points: Vec<_> = points
        .filter(|(place, light)| place.is_finite() && (f32::MIN_POSITIVE..1e30).contains(&light.element_sum()))
        .collect();
    let chooser = Chooser::new(points.iter().map(|point| point.1.element_sum()));
    super::added(ctx, !points.is_empty(), Firework { points, chooser })
}

/// Each piece of trail is a point, with its place and its radiant intensity.
struct Firework {
    points: Vec<(Vec3A, Vec3A)>,
    chooser: Chooser,
}

impl Light for Firework {
    fn sample(&self, from: Vec3A, sampler: &mut Sampler) -> Option<Arrival> {
        let (place, intensity) = self.points[self.chooser.choose(sampler.draw().x).0];
        let (direction, distance) = (place - from).normalize_and_length();
        let light = intensity / intensity.element_sum() * (self.chooser.total / f64::from(distance).powi(2)) as f32;
        (distance > 0.0).then_some(Arrival { direction, distance, light, density: f32::INFINITY })
    }

    fn along(&self, _: &Ray, _: f32) -> Option<(Vec3A, f32)> {
        None
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.points[..])
    }
}
