//! Smoke that is lit by trails. Each puff is a soft spot, and all are summed in the picture's plane, so the time grows
//! with their number and not with their size.

mod lights;

use glam::{Vec3, Vec4};
use lights::Lights;
use senrin_core::{
    Camera, Color, Context, Family, Geometry, Image, Input, NodeType, Output, PortType, Result, Value, memory,
};

use crate::long_exposure::{solids, stars};
use crate::puffs::{Puffs, Pyramid};

pub fn node() -> NodeType {
    let help = "Renders smoke that is lit by trails and by the sky, and emits no light itself. Add the result to a \
                `long_exposure` with the same `smoke` wired in, so that the smoke also dims the trails behind it.";
    let gain = "How brightly the trails light the smoke. 1 is physically correct, but real photographs overexpose the \
                stars far more, so raise it to match them.";
    let sky = Input::color("sky", Color(Vec3::ZERO), "The ambient light on the smoke, from all directions.");
    let node = NodeType::new("render_smoke", Family::Render, help, compute)
        .input(Input::geometry("smoke", "Points or polylines with `smoke` and `radius`, as `drift_smoke` gives."))
        .input(Input::geometry("trails", "The trails that light the smoke."))
        .input(Input::new("camera", PortType::Camera, "The view, and the size of the picture."))
        .input(Input::new(
            "depth",
            PortType::Image,
            "The `depth` of a `render`, whose objects hide the smoke behind them.",
        ))
        .input(
            Input::color(
                "albedo",
                Color::new(0.9, 0.9, 0.9),
                "The smoke's colour: the fraction of light that it scatters instead of absorbing.",
            )
            .range(0.0, 1.0),
        )
        .input(Input::float("firelight", 1.0, gain).range(0.0, 1e12).slider(0.0, 10.0))
        .input(sky.range(0.0, 1e6).slider(0.0, 0.1));
    stars::with_shutter_and_light(node).output(Output::image(
        "The smoke in linear light, with its opacity as alpha. It has no pixels if there is no smoke.",
    ))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (smoke, camera): (Geometry, Camera) = (ctx.get("smoke")?, ctx.get("camera")?);
    if smoke.is_empty() {
        return Ok(vec![Image::default().into()]);
    }
    let ([width, height], solids) = (camera.size(), solids(ctx, &camera)?);
    memory::ensure(width as u64 * height as u64, 64, "pixels")?;
    let (Color(albedo), Color(sky), firelight) = (ctx.get("albedo")?, ctx.get("sky")?, ctx.get::<f32>("firelight")?);
    let (lights, puffs) = (Lights::of(ctx)?, Puffs::seen(&smoke, &camera)?);
    let lit = memory::filled(smoke.positions().len(), |i| {
        let light = sky + firelight * lights.mean_radiance(smoke.positions()[i], puffs.radius(i));
        (albedo * light).min(Vec3::splat(1e12)).extend(1.0)
    });
    let summed = |value: &dyn Fn(usize) -> Vec4| -> Result<Image> {
        let mut pyramid = Pyramid::new([width, height]);
        puffs.for_each(ctx.progress(), |piece| {
            pyramid.add(
                piece.place,
                piece.sigma,
                value(piece.ends[0]).lerp(value(piece.ends[1]), piece.along) * piece.cover,
            );
        })?;
        Ok(pyramid.into_image())
    };
    let sums = summed(&|i| lit[i])?;
    let depths = (!solids.pixels().is_empty()).then(|| summed(&|i| Vec4::splat(puffs.depth(i)))).transpose()?;
    let pixel = |i: usize| {
        let (sum, thickness) = (sums.pixels()[i], sums.pixels()[i].w);
        let in_front = depths.as_ref().map(|depths| (solids.pixels()[i], depths.pixels()[i].x));
        let hidden = in_front.filter(|(solid, depth)| solid.x * thickness < *depth).map_or(0.0, |(solid, _)| solid.w);
        sum * (scattered_share(thickness) * (1.0 - hidden.clamp(0.0, 1.0)))
    };
    Ok(vec![Image::new(width, height, memory::filled(width * height, pixel)).into()])
}

/// Beer's law, over the optical thickness. Most of a picture is thin, and needs no exponential.
#[inline]
fn scattered_share(thickness: f32) -> f32 {
    if thickness < 0.1 { 1.0 - thickness * (0.5 - thickness / 6.0) } else { (1.0 - (-thickness).exp()) / thickness }
}
