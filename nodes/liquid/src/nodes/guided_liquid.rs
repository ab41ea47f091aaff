use glam::Vec3;
use senrin_core::{
    Bounds, Context, Domain, Family, Fetch, Geometry, Input, Migration, NodeType, Opaque, PortRole, PortType, Result,
    Value, bail, memory, names,
};
use senrin_space::Target;

use super::ports;
use crate::carried::OF_SOLVER;
use crate::edit::guide::{self, Gains, Guide};
use crate::grid::Fraction;
use crate::setup::Setup;
use crate::simulate::{self, Extras};
use crate::solver::Steering;
use crate::tank::Tank;

pub fn node() -> NodeType {
    let help = "Simulates a high-resolution liquid that follows a coarse guide and adds its own detail. After the \
                keyframe, it moves freely.";
    let gain = |name, default, help| Input::float(name, default, help).range(0.0, 5.0 * f64::from(default));
    let node = NodeType::new("guided_liquid", Family::Liquid, help, compute)
        .input(Input::geometry("guide", "The coarse particles, edited or not.").fetch(Fetch::OnRequest))
        .input(ports::late(Input::new("guide_tank", PortType::Tank, "The coarse liquid's tank.")))
        .input(ports::late(Input::new("tank", PortType::Tank, "The fine tank, as from a `refine_tank`.")))
        .input(ports::start_frame(
            "The frame at which the fine liquid starts, in the guide's shape. On earlier frames it holds that shape.",
        ))
        .input(ports::key("The last frame that is guided."))
        .input(
            gain(
                "shape",
                500.0,
                "How strongly the fine liquid is pulled to the guide's surface. Raise it to match \
                 the shape more closely.",
            )
            .unit("1/s²"),
        )
        .input(
            gain("motion", 20.0, "How quickly the fine liquid matches the guide's large-scale velocity.").unit("1/s"),
        )
        .input(
            gain("detail", 1.0, "The strength of the small-scale turbulence that is added where the liquid moves.")
                .slider(0.0, 3.0),
        )
        .input(
            Input::geometry(
                "removed",
                "The `removed` output of the guide's `erase_particles`. The fine liquid is erased in the same places.",
            )
            .fetch(Fetch::OnRequest),
        )
        .migration(Migration::new(2).old_value("detail", 0f32).in_format(2));
    simulate::declared(node, PortRole::Guided, "Points with `velocity` and `id`, eight to each fine cell.")
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (frame, start) = (ctx.time().frame, f64::from(ctx.get::<i32>("start_frame")?));
    if frame > start
        && let Some(outputs) = simulate::between_frames(ctx)?
    {
        return Ok(outputs);
    }
    // Its own past comes first, so that waiting frames hold no guides.
    let last: Option<Geometry> = (frame > start).then(|| ctx.earlier("particles", frame - 1.0)).transpose()?;
    let setup = Setup::on_port(ctx)?;
    let Some(coarse) = ctx.get::<Opaque>("guide_tank")?.content::<Setup>() else {
        bail!("wire the guide's `tank` to `guide_tank`")
    };
    let suited = |guide: &Geometry| Setup::clone(&coarse).suited_to(guide, ctx.progress());
    let Some(last) = last else {
        let guide = ctx.get_at("guide", start)?;
        return simulate::unstepped(
            first_particles(ctx, &setup, &suited(&guide)?, &guide)?,
            simulate::first_bodies(&setup)?,
        );
    };
    let is_first = frame - 1.0 == start;
    if frame > f64::from(ctx.get::<i32>("keyframe")?) {
        return simulate::stepped(ctx, &setup, &last, &Extras { is_first, ..Extras::default() });
    }
    let [before, now] = [frame - 1.0, frame].map(|frame| ctx.get_at::<Geometry>("guide", frame));
    let (removed, before, now): (Geometry, _, _) = (ctx.get("removed")?, before?, now?);
    let gains = Gains { shape: ctx.get("shape")?, motion: ctx.get("motion")?, detail: ctx.get("detail")? };
    let coarse = suited(&now)?.tank;
    let guide = Guide::new([&setup.tank, &coarse], [&before, &now], &last, &gains, ctx.time(), ctx.progress())?;
    let steering = guide.as_ref().map(|guide| guide as &dyn Steering);
    let mut outputs = simulate::stepped(ctx, &setup, &last, &Extras { steering, is_first, ..Extras::default() })?;
    outputs[0] = without_removed(ctx, outputs[0].get()?, &removed, &now, &coarse)?.into();
    Ok(outputs)
}

/// Leaves out the particles that have more of the erased liquid round them than of the guide.
fn without_removed(
    ctx: &Context<'_>,
    own: Geometry,
    removed: &Geometry,
    guide: &Geometry,
    coarse: &Tank,
) -> Result<Geometry> {
    let Some(bounds) = removed.bounds() else { return Ok(own) };
    let space = guide::space_round(coarse, bounds)?;
    let [removed, guide] =
        [removed, guide].map(|particles| guide::flow_of(particles, coarse.cell, space, ctx.progress()));
    let (removed, guide) = (removed?, guide?);
    let stays = |index: &u32| {
        let stencil = space.lattice.at_centres(space.local(own.positions()[*index as usize]));
        stencil.sample(&removed).w <= stencil.sample(&guide).w + 1e-4
    };
    Ok(own.picked_points(&Vec::from_iter((0..own.positions().len() as u32).filter(stays))))
}

/// They fill the guide's shape, each with the attributes of the nearest of its particles.
fn first_particles(ctx: &Context<'_>, setup: &Setup, coarse: &Setup, guide: &Geometry) -> Result<Geometry> {
    const SMOOTHING: f32 = 0.7;
    let (tank, coarse) = (&setup.tank, &coarse.tank);
    let grid = Fraction::new(guide, 0.5 * coarse.cell, coarse.space, SMOOTHING, Some(coarse), ctx.progress())?
        .into_grid(Some(coarse.clone()), ctx.progress())?;
    let spots = simulate::spots_within(tank, Bounds::of([tank.corner.into(), tank.world(tank.size)]))?;
    let is_liquid = |index: usize| grid.at(grid.space.local(spots.world(spots.lattice.corner(index) + 0.5))) < 0.0;
    let mut points = Geometry::from_points(simulate::filling(ctx, setup, &spots, is_liquid)?);
    let carried =
        OF_SOLVER.iter().chain(&[names::OFFSET]).fold(guide.as_points(), |all, name| all.without_attribute(name));
    if carried.attributes().next().is_some() {
        let target = Target::new(&carried, Domain::Point, ctx.progress())?;
        let nearest = |i: usize| target.nearest(points.positions()[i], f32::MAX, &mut 0).map_or(0, |found| found.0);
        let sources = memory::filled(points.positions().len(), nearest);
        points = points.with_attributes_of(&carried, Domain::Point, &sources);
    }
    let velocity = |i: usize| grid.velocities.as_ref().map_or(Vec3::ZERO, |all| all.at(points.positions()[i]));
    let velocities = memory::filled(points.positions().len(), velocity);
    simulate::as_particles(points.with_attribute(names::VELOCITY, Domain::Point, velocities), setup)
}
