use std::sync::Arc;

use glam::Vec3;
use senrin_core::{
    Context, Domain, Family, Fetch, Geometry, Input, NodeType, Opaque, Output, PortRole, PortType, Result, Value, names,
};

use super::ports;
use crate::edit::controls::{self, Control};
use crate::edit::deformation::Deformation;
use crate::edit::{erasing, follow};
use crate::gathering::LETTING_GO;
use crate::setup::Setup;

/// The window, as a multiple of the time that it takes to fall as far as the liquid is moved.
const FALLS_FOR_A_MOVE: f32 = 1.2;
const FALLS_FOR_A_SHAPE: f32 = 1.8;
const FEWEST_FRAMES: i32 = 4;
const FEWEST_FOR_A_SHAPE: i32 = 12;
const MOST_FRAMES: i32 = 50;
/// In gravities: liquid that is pushed harder than this has struck something, or been struck.
const JOLT: f32 = 4.0;

pub fn node() -> NodeType {
    let help = "Finds how long an edit should take to fade in: about as long as gravity would need for the same move.";
    let at_key = |input: Input| input.fetch(Fetch::AtFixedFrames);
    let window =
        Input::int("window", 0, "Sets the length of the fade by hand. 0 takes the length that this node finds.")
            .unit("frames")
            .range(0.0, 1e6);
    let frames = |name, help| Output::new(name, PortType::Int, help);
    NodeType::new("edit_window", Family::Liquid, help, compute)
        .input(at_key(Input::geometry(
            "particles",
            "The unedited liquid. The fade is timed to start after the impact that threw the liquid, and \
             after any earlier edit.",
        )))
        .input(at_key(ports::tank()))
        .input(at_key(ports::controls("The edit's controls.")))
        .input(at_key(ports::deformation()))
        .input(at_key(Input::geometry("shapes", "From a `shape_targets`.")))
        .input(at_key(Input::geometry("erased", "From a `find_erased`.")))
        .input(ports::key("The frame that the edit reshapes."))
        .input(window.slider(0.0, 50.0).role(PortRole::Window))
        .input(ports::hold())
        .input(at_key(
            Input::float("fps", 24.0, "The frame rate. Wire in the `fps` of a `time` node.")
                .range(1e-3, 1e6)
                .slider(12.0, 60.0),
        ))
        .output(frames("window", "The length of the fade in frames, for a `blend_edit`.").role(PortRole::Figure))
        .output(frames(
            "gathering",
            "The `window` for a `gather_liquid`: the length of the fade if the edit has shapes, and otherwise 0.",
        ))
        .output(
            frames("start", "The last frame before the edit starts to change the liquid.").role(PortRole::EditStart),
        )
        .output(
            frames("end", "The last frame on which the edit acts. After it, the liquid moves freely.")
                .role(PortRole::EditEnd),
        )
        .output(Output::new("only_deforms", PortType::Bool, "True if the edit has no shapes and erases nothing."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let key: i32 = ctx.get("keyframe")?;
    let controls = controls::of(&ctx.get_at("controls", key.into())?);
    let has_shapes = controls.iter().any(Control::is_shape);
    let erased: Geometry = ctx.get_at("erased", key.into())?;
    let window = match ctx.get("window")? {
        0 => suited(ctx, key)?,
        given => given,
    };
    let window = window.min(key - 1).max(1);
    let first_gone = erased.values_on::<i32>(erasing::GONE, Domain::Point)?.and_then(|all| all.iter().copied().min());
    let only_erases = controls.iter().all(|control| matches!(control, Control::Erase { .. }));
    let start = match first_gone.map(|frame| frame.max(2) - 1) {
        Some(start) if only_erases => start,
        start => start.unwrap_or(key).min(key - window),
    };
    let (gathering, end) = if has_shapes { (window, key + ctx.get::<i32>("hold")? + LETTING_GO) } else { (0, key) };
    Ok(vec![window.into(), gathering.into(), start.into(), end.into(), (!has_shapes && erased.is_empty()).into()])
}

fn suited(ctx: &Context<'_>, key: i32) -> Result<i32> {
    let frame = f64::from(key);
    let (tank, deformation) = (ctx.get_at::<Opaque>("tank", frame), ctx.get_at::<Opaque>("deformation", frame));
    let [particles, shapes] = ["particles", "shapes"].map(|port| ctx.get_at::<Geometry>(port, frame));
    let (fps, particles, shapes): (f32, _, _) = (ctx.get_at("fps", frame)?, particles?, shapes?);
    let gravity = tank?.content::<Setup>().map_or(9.81, |setup| setup.gravity.length());
    let deformation = deformation?.content::<Deformation>().filter(|own| !own.sources.is_empty());
    let falling = |metres: f32| (2.0 * metres / gravity.max(1e-6)).sqrt() * fps;

    let moved = deformation.as_ref().map_or(0.0, |own| own.longest_move * own.space.cell);
    let mut frames = (FALLS_FOR_A_MOVE * falling(moved)).max(FEWEST_FRAMES as f32);
    let mut held = deformation.map_or(Vec::new(), |own| follow::near(&particles, &own, glam::DVec3::ZERO));
    if let Some(bounds) = shapes.bounds() {
        let gap = |point: &Vec3| point.clamp(bounds.min, bounds.max).distance(*point);
        let (points, size) = (particles.positions(), bounds.size().max_element());
        let nearest = points.iter().map(gap).reduce(f32::min).unwrap_or(0.0);
        frames = frames.max(FALLS_FOR_A_SHAPE * falling(nearest + size)).max(FEWEST_FOR_A_SHAPE as f32);
        held = (0..points.len()).filter(|&index| gap(&points[index]) < nearest + 0.1 * size).collect();
    }
    let most = (frames.round() as i32).min(MOST_FRAMES).min(key - 1);

    let earlier = Vec::from_iter((0..=most).map(|back| ctx.get_at::<Geometry>("particles", f64::from(key - back))));
    let earlier = earlier.into_iter().collect::<Result<Vec<_>>>()?;
    let is_edited = |particles: &Geometry| particles.attribute(names::OFFSET).is_some();
    let since_edit = earlier.windows(2).position(|pair| !is_edited(&pair[0]) && is_edited(&pair[1]));
    // Too short a window would be a jolt itself.
    let fewest = if shapes.is_empty() { FEWEST_FRAMES } else { FEWEST_FOR_A_SHAPE }.max(2 * most / 3);
    let since_jolt = frames_since_jolt(&earlier, &held, JOLT * gravity / fps)?.map(|frames| fewest.max(frames as i32));
    Ok([since_edit.map(|back| back as i32 + 1), since_jolt].into_iter().flatten().fold(most, i32::min))
}

/// How far back the liquid that is held last changed its velocity by `change` in a frame. `earlier` starts at the keyframe.
fn frames_since_jolt(earlier: &[Geometry], held: &[usize], change: f32) -> Result<Option<usize>> {
    let ids = |of: &Geometry| of.values_on::<i32>(names::ID, Domain::Point);
    let Some(key_ids) = earlier.first().map(ids).transpose()?.flatten().filter(|_| !held.is_empty()) else {
        return Ok(None);
    };
    let held = Vec::from_iter(held.iter().map(|&index| key_ids[index]));
    let mean_velocity = |particles: &Geometry| -> Result<Vec3> {
        let velocities: Option<Arc<Vec<Vec3>>> = particles.values_on(names::VELOCITY, Domain::Point)?;
        let Some((ids, velocities)) = ids(particles)?.zip(velocities) else { return Ok(Vec3::NAN) };
        let found = follow::found(&held, &ids);
        Ok(found.iter().map(|pair| velocities[pair.1]).sum::<Vec3>() / found.len() as f32)
    };
    let velocities = earlier.iter().map(mean_velocity).collect::<Result<Vec<_>>>()?;
    // Liquid that has yet to be poured has no velocity.
    let is_jolt =
        |later: Vec3, earlier: Vec3| later.is_finite() && (earlier.is_nan() || later.distance(earlier) > change);
    Ok(velocities.windows(2).position(|pair| is_jolt(pair[0], pair[1])).map(|back| back + 1))
}
