//! Fields of acceleration, for `move_particles` or `liquid_force`.

use glam::Vec3;
use senrin_core::{
    Context, Domain, Family, Field, Geometry, Input, NodeType, Output, PortType, Result, Value, bail, names,
};
use senrin_space::Target;
use senrin_space::noise::Noise;

fn force(name: &'static str, help: &'static str, compute: fn(&Context<'_>) -> Result<Vec<Value>>) -> NodeType {
    NodeType::new(name, Family::Particles, help, compute).output(
        Output::new(
            "force",
            PortType::Vector,
            "An acceleration, for the `forces` of `move_particles` or for a `liquid_force`.",
        )
        .field(),
    )
}

fn strength(name: &str, default: f32, help: &str) -> Input {
    Input::float(name, default, help).unit("m/s²").range(-1e6, 1e6).slider(-50.0, 50.0).field()
}

fn falloff() -> Input {
    let help = "The distance at which the force drops to half strength. At 0, it has full strength everywhere.";
    Input::float("falloff", 0.0, help).unit("m").range(0.0, 1e6).slider(0.0, 20.0)
}

fn fading(distance: f32, falloff: f32) -> f32 {
    if falloff > 0.0 { 1.0 / (1.0 + (distance / falloff).powi(2)) } else { 1.0 }
}

fn center(help: &str) -> Input {
    Input::position("center", Vec3::ZERO, help).slider(-10.0, 10.0).field()
}

pub fn turbulence() -> NodeType {
    force("turbulence_force", "Gusts that swirl and change with time, and never bunch particles up.", gusts)
        .input(strength("strength", 10.0, "The typical acceleration of the gusts."))
        .input(
            Input::float("size", 2.0, "The width of the largest swirls.").unit("m").range(1e-6, 1e6).slider(0.1, 20.0),
        )
        .input(
            Input::float("change", 0.5, "How quickly the pattern changes.")
                .unit("1/s")
                .range(0.0, 1e4)
                .slider(0.0, 5.0),
        )
        .input(Input::int("octaves", 2, "The number of layers, each twice as fine as the last.").range(1.0, 8.0))
        .input(Input::seed())
        .uses_time()
}

fn gusts(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (size, change): (f32, f32) = (ctx.get("size")?, ctx.get("change")?);
    let noise = Noise {
        position: Field::map(&Field::position(), move |place: Vec3| place / size)?,
        phase: Field::constant(change * ctx.time().seconds() as f32),
        seed: ctx.get("seed")?,
        octaves: ctx.get("octaves")?,
        roughness: Field::constant(0.35f32),
    };
    Ok(vec![Field::map2(&noise.curl()?, &ctx.get("strength")?, |gust: Vec3, strength: f32| gust * strength)?.into()])
}

pub fn vortex() -> NodeType {
    force("vortex_force", "Whirls particles round an axis. Give them some drag, or they fly outward.", whirl)
        .input(center("A place on the axis."))
        .input(
            Input::vector(
                "axis",
                Vec3::Z,
                "The direction of the axis. Seen from its tip, particles circle anticlockwise.",
            )
            .slider(-1.0, 1.0),
        )
        .input(strength("swirl", 10.0, "The push round the axis."))
        .input(strength("inward", 15.0, "The pull towards the axis."))
        .input(strength("lift", 0.0, "The push along the axis."))
        .input(falloff())
}

fn whirl(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (axis, falloff) = (ctx.get::<Vec3>("axis")?.normalize_or(Vec3::Z), ctx.get::<f32>("falloff")?);
    let strengths = Field::map3(&ctx.get("swirl")?, &ctx.get("inward")?, &ctx.get("lift")?, Vec3::new)?;
    let push = move |place: Vec3, center: Vec3, strengths: Vec3| {
        let offset = place - center - axis * axis.dot(place - center);
        let outward = offset.normalize_or_zero();
        (axis.cross(outward) * strengths.x - outward * strengths.y + axis * strengths.z)
            * fading(offset.length(), falloff)
    };
    Ok(vec![Field::map3(&Field::position(), &ctx.get("center")?, &strengths, push)?.into()])
}

pub fn attract() -> NodeType {
    force("attract_force", "Pulls particles towards a place, or towards the nearest part of a geometry.", pull)
        .input(Input::geometry("target", "A mesh, polylines or points. With nothing wired, they go to `center`."))
        .input(center(
            "The point that particles are pulled to when no `target` is wired. A field gives each \
             particle its own goal.",
        ))
        .input(strength("strength", 10.0, "How strongly particles are pulled. Below 0, they are pushed away."))
        .input(
            Input::float("softness", 0.25, "The pull eases off within this distance, so that they can settle.")
                .unit("m")
                .range(0.0, 1e6)
                .slider(0.0, 5.0),
        )
        .input(falloff())
}

/// From each element to the nearest place on the target.
fn way_to(target: Target) -> Result<Field> {
    Field::map(&Field::position(), move |place: Vec3| {
        let found = target.nearest(place, f32::MAX, &mut { usize::MAX });
        found.map_or(Vec3::ZERO, |(item, weights)| target.site(item, weights).position(&target.geometry) - place)
    })
}

fn pull(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let offset = match ctx.if_wired::<Geometry>("target")? {
        Some(target) if target.is_empty() => bail!("the target is empty"),
        Some(target) => way_to(Target::new(&target, Target::fullest_domain(&target), ctx.progress())?.for_nearest())?,
        None => Field::map2(&ctx.get("center")?, &Field::position(), |goal: Vec3, place: Vec3| goal - place)?,
    };
    let (softness, falloff): (f32, f32) = (ctx.get("softness")?, ctx.get("falloff")?);
    let pull = move |offset: Vec3, strength: f32| {
        let distance = offset.length();
        offset * (strength * fading(distance, falloff) / distance.max(softness).max(1e-12))
    };
    Ok(vec![Field::map2(&offset, &ctx.get("strength")?, pull)?.into()])
}

pub fn curve() -> NodeType {
    let rate = |name, default, help| Input::float(name, default, help).unit("1/s").range(0.0, 1e3).slider(0.0, 10.0);
    force("curve_force", "Steers particles along the nearest polyline, and back towards it when they stray.", steer)
        .input(Input::geometry(
            "target",
            "The polylines. Particles run from their starts to their ends, and on past them.",
        ))
        .input(
            Input::float(
                "speed",
                5.0,
                "The speed that particles aim for along the polyline. Below 0, they go backwards.",
            )
            .unit("m/s")
            .range(-1e6, 1e6)
            .slider(0.0, 30.0)
            .field(),
        )
        .input(rate(
            "pull",
            2.0,
            "How quickly stray particles return to the polyline, as a speed for each metre that they are away from it.",
        ))
        .input(rate(
            "grip",
            4.0,
            "How quickly particles match the velocity that the polyline asks for. Keep it below the number of substeps \
             per second, or they overshoot. This is the force's strength, so lower it to fade the force out.",
        ).field())
        .input(falloff())
}

fn steer(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let target: Geometry = ctx.get("target")?;
    if target.polylines().is_empty() {
        bail!("the target has no polylines");
    }
    let target = Target::new(&target, Domain::Polyline, ctx.progress())?;
    let (pull, falloff): (f32, f32) = (ctx.get("pull")?, ctx.get("falloff")?);
    let steer = move |place: Vec3, velocity: Vec3, speed: f32| {
        let Some((item, weights)) = target.nearest(place, f32::MAX, &mut { usize::MAX }) else { return Vec3::ZERO };
        let site = target.site(item, weights);
        let ([from, to, _], offset) = (target.geometry.corners(site.points), site.position(&target.geometry) - place);
        let tangent = (to - from).normalize_or_zero();
        let wanted = tangent * speed + (offset - tangent * tangent.dot(offset)) * pull;
        (wanted - velocity) * fading(offset.length(), falloff)
    };
    let velocity = Field::attribute_or(names::VELOCITY, Vec3::ZERO);
    let change = Field::map3(&Field::position(), &velocity, &ctx.get("speed")?, steer)?;
    Ok(vec![Field::map2(&change, &ctx.get("grip")?, |change: Vec3, grip: f32| change * grip)?.into()])
}
