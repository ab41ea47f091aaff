use senrin_core::{
    Context, Domain, Family, Fetch, Geometry, Input, NodeType, Opaque, Output, PortType, Result, Value, bail, names,
};

use super::ports;
use crate::edit::controls::{self, Control};
use crate::edit::erasing::{self, GONE, Trace};
use crate::setup::Setup;

/// The most frames that a blob is followed back, and how far apart those that are read lie.
const LONGEST_FLIGHT: i32 = 96;
const STRIDE: usize = 2;

pub fn node() -> NodeType {
    let help = "Finds the particles that an edit's erase brushes touch, and traces them back to the frame at which \
                they left the main body of liquid.";
    let at_key = |input: Input| input.fetch(Fetch::AtFixedFrames);
    NodeType::new("find_erased", Family::Liquid, help, compute)
        .input(at_key(Input::geometry("particles", "The liquid, with `id`.")))
        .input(at_key(ports::tank()))
        .input(at_key(ports::controls("The edit's controls. Only erase controls are used.")))
        .input(ports::key("The frame that was brushed."))
        .input(ports::spacing())
        .output(Output::new(
            "erased",
            PortType::Geometry,
            "The erased particles at the keyframe, for an `erase_particles`. Their `gone` attribute is the frame at \
             which each disappears.",
        ))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let key: i32 = ctx.get("keyframe")?;
    let brush = |control| match control {
        Control::Erase { dabs, radius } if !dabs.is_empty() => Some((dabs, radius)),
        _ => None,
    };
    let brushes = Vec::from_iter(controls::of(&ctx.get_at("controls", key.into())?).into_iter().filter_map(brush));
    if brushes.is_empty() {
        return Ok(vec![Geometry::default().into()]);
    }
    let frames = Vec::from_iter(((key - LONGEST_FLIGHT).max(1).min(key)..=key).rev().step_by(STRIDE));
    // A node starts again after each request, so frames are asked for in batches that double.
    let batch = |from: usize| {
        let frames = &frames[from..(2 * from + 8).min(frames.len())];
        let all = Vec::from_iter(frames.iter().map(|frame| Ok((*frame, ctx.get_at("particles", f64::from(*frame))?))));
        all.into_iter().collect::<Result<Vec<(i32, Geometry)>>>()
    };
    let (tank, mut earlier) = (ctx.get_at::<Opaque>("tank", key.into()), batch(0)?);
    let particles = earlier[0].1.clone();
    let setup = Setup::for_particles(ctx, tank?.content(), &particles)?;
    let spacing = ports::spacing_on(ctx, &particles, setup.as_ref().map(|setup| &*setup.tank))?.unwrap_or(1.0);
    let taken = erasing::taken(particles.positions(), &brushes, spacing, ctx.progress())?;
    if taken.is_empty() {
        ctx.warn("the erase brush touches no liquid at the keyframe");
        return Ok(vec![Geometry::default().into()]);
    }
    let erased = particles.picked_points(&taken);
    let Some(ids) = erased.values_on::<i32>(names::ID, Domain::Point)? else {
        bail!("erasing follows particles by their `id`, and these have none")
    };
    let (mut trace, mut seen) = (Trace::new(erased.positions(), ids.to_vec(), spacing), 0);
    loop {
        for (frame, particles) in &earlier {
            ctx.progress().check()?;
            if !trace.is_done() {
                trace.look(*frame, particles, *frame == key - LONGEST_FLIGHT)?;
            }
        }
        seen += earlier.len();
        if trace.is_done() || seen == frames.len() {
            return Ok(vec![erased.with_attribute(GONE, Domain::Point, trace.gone).into()]);
        }
        earlier = batch(seen)?;
    }
}
