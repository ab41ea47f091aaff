use glam::Vec3;
use senrin_core::{
    Context, Domain, Family, Fetch, Geometry, Input, NodeType, Opaque, PortRole, PortType, Result, Value, bail, memory,
    names,
};

use super::ports;
use crate::edit::guide::{self, Guide};
use crate::setup::Setup;
use crate::simulate;
use crate::solver::Steering;

pub fn node() -> NodeType {
    let help =
        "Simulates a finer liquid that follows a coarse one up to a keyframe, adds its own detail, and then runs free.";
    let gain = |name, default, help| Input::float(name, default, help).range(0.0, 5.0 * f64::from(default));
    let node = NodeType::new("guided_liquid", Family::Liquid, help, compute)
        .input(Input::geometry("guide", "The coarse particles, edited or not.").fetch(Fetch::OnRequest))
        .input(ports::late(Input::new("guide_tank", PortType::Tank, "The coarse liquid's tank.")))
        .input(ports::late(Input::new("tank", PortType::Tank, "The fine tank, as from a `refine_tank`.")))
        .input(ports::frame("start_frame", 1, "It starts in the guide's shape at this frame, and holds that before."))
        .input(ports::key("The last frame that is guided."))
        .input(gain("shape", 500.0, "How hard it is pulled to the guide's surface.").unit("1/s²"))
        .input(gain("motion", 20.0, "How quickly it takes on the guide's broad motion.").unit("1/s"));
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
    let Some(last) = last else {
        let grid = guide::grid_of(&ctx.get_at("guide", start)?, &coarse.tank, ctx.progress())?;
        let points = simulate::filling(&setup.tank, |spots, index| {
            grid.at(grid.space.local(setup.tank.world(0.5 * (spots.corner(index) + 0.5)))) < 0.0
        })?;
        let velocity = |i: usize| grid.velocities.as_ref().map_or(Vec3::ZERO, |all| all.at(points[i]));
        let (velocities, ids) = (memory::filled(points.len(), velocity), Vec::from_iter(0..points.len() as i32));
        return simulate::unstepped(
            Geometry::from_points(points).with_attribute(names::VELOCITY, Domain::Point, velocities).with_attribute(
                names::ID,
                Domain::Point,
                ids,
            ),
        );
    };
    let guide = || {
        let [before, now] = [frame - 1.0, frame].map(|frame| ctx.get_at::<Geometry>("guide", frame));
        Guide::new(&setup, &coarse.tank, [&before?, &now?], [ctx.get("shape")?, ctx.get("motion")?], ctx.progress())
    };
    let guide = (frame <= f64::from(ctx.get::<i32>("keyframe")?)).then(guide).transpose()?;
    simulate::stepped(ctx, &setup, &last, guide.as_ref().map(|guide| guide as &dyn Steering))
}
