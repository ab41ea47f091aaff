use std::sync::Arc;

use glam::DVec3;
use senrin_core::{
    Context, Curve, Family, Fetch, Geometry, Input, Interpolation, Migration, NodeType, Output, PortRole, Result, Time,
    Value, bail,
};

use super::ports;
use crate::edit::deformation::{Care, Deformation};
use crate::edit::follow;

/// In frames: how far back the edited path is taken, to find its velocity.
const MOMENT: f64 = 0.01;
/// The most that a speed may be, as a multiple of its own and the edit's together.
const MOST_GAIN: f64 = 1.5;

pub fn node() -> NodeType {
    let help = "Fades a deformation in over the frames before a keyframe, moving it along with the liquid. Other \
                frames pass through unchanged.";
    let window = Input::int("window", 50, "How long the fade takes. It starts no earlier than frame 1.").unit("frames");
    let fade = Curve::through(Interpolation::Smooth, &[(0.0, 0.0), (1.0, 1.0)]);
    let carry = "Follow-through: the edit's speed at the keyframe, as a multiple of its average speed. 0 brings it to \
                 rest there, and higher values throw the liquid onward.";
    NodeType::new("blend_edit", Family::Liquid, help, compute)
        .input(Input::geometry("geometry", "What to deform: the particles, or their surface, which is far quicker."))
        .input(
            Input::geometry(
                "particles",
                "The particles whose motion the deformation follows. Wire them in when `geometry` is their surface.",
            )
            .fetch(Fetch::OnRequest),
        )
        .input(ports::deformation().fetch(Fetch::AtFixedFrames))
        .input(ports::key("The frame at which the deformation is fitted, and reaches full strength."))
        .input(window.range(1.0, 1e6).slider(1.0, 100.0).role(PortRole::Window))
        .input(Input::curve(
            "fade",
            fade,
            "The strength of the deformation over time, from the start of the window to the keyframe.",
        ))
        .input(Input::float("carry", 1.3, carry).range(0.0, 10.0).slider(0.0, 3.0))
        .output(
            Output::geometry(
                "The deformed geometry. Its `velocity` includes the edit's motion, and `offset` holds \
                 how far each point moved.",
            )
            .role(PortRole::Edited),
        )
        .migration(Migration::new(2).old_value("carry", 0f32).in_format(2))
        .uses_time()
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (Time { frame, fps }, geometry, fade): (_, Geometry, Arc<Curve>) =
        (ctx.time(), ctx.get("geometry")?, ctx.get("fade")?);
    let key = f64::from(ctx.get::<i32>("keyframe")?);
    if key <= 1.0 {
        bail!("the keyframe is {key}, and an edit needs earlier frames to fade in over; choose one after frame 1");
    }
    let window = f64::from(ctx.get::<i32>("window")?).min(key - 1.0);
    if frame <= key - window || frame > key {
        return Ok(vec![geometry.into()]);
    }
    let deformation = Deformation::of(&ctx.get_at("deformation", key)?)?;
    if deformation.primitives.is_empty() {
        return Ok(vec![geometry.into()]);
    }
    let is_preview = ctx.if_wired::<Geometry>("particles")?.is_some();
    let drift = follow::drift(ctx, if is_preview { "particles" } else { "geometry" }, &deformation, key)?;
    let carry = f64::from(ctx.get::<f32>("carry")?);
    let amount = |frame: f64| {
        let share = 1.0 - (key - frame) / window;
        // The second term is 0 at both ends, and has a slope only at the keyframe.
        (f64::from(fade.sample(share as f32)) + carry * share * share * (share - 1.0)).clamp(-8.0, 8.0)
    };
    let (seconds, amount_before) = (MOMENT / fps, amount(frame - MOMENT));
    let (now, before) = (deformation.shifted(drift.shift), deformation.shifted(drift.shift - drift.velocity * seconds));
    let pace = ((amount(frame) - amount_before) / seconds).abs();
    let velocity = |from: DVec3, own: DVec3, to: DVec3, steps| {
        let velocity = (to - before.carried(from - own * seconds, amount_before, steps)) / seconds;
        // Fast liquid that passes through a tight swirl would be flung off at many times its speed.
        let fastest = MOST_GAIN * (own.length() + f64::from(deformation.longest_move) * pace);
        if deformation.limits_speed { velocity.clamp_length_max(fastest) } else { velocity }
    };
    let care = if is_preview { Care::Preview } else { Care::Particles };
    Ok(vec![now.apply(ctx, &geometry, amount(frame), care, velocity)?.into()])
}
