use senrin_core::{Context, Family, Fetch, Geometry, Input, NodeType, Output, Result, Value};

pub fn node() -> NodeType {
    let help = "Merges copies of an animated geometry from several frames. Frame the result with a camera to get one \
                fixed view of the whole motion.";
    let frame = |name, default, help| Input::float(name, default, help).range(-1e6, 1e6).slider(1.0, 250.0);
    NodeType::new("gather_frames", Family::Flow, help, compute)
        .input(Input::geometry("geometry", "What to gather.").fetch(Fetch::AtFixedFrames).instances())
        .input(frame("first_frame", 1.0, "The first frame."))
        .input(frame("last_frame", 48.0, "The last frame."))
        .input(Input::int("count", 12, "How many frames, evenly spaced.").range(1.0, 1000.0).slider(2.0, 50.0))
        .output(Output::geometry("The geometry of those frames, in order."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (first, last, count): (f32, f32, i32) = (ctx.get("first_frame")?, ctx.get("last_frame")?, ctx.get("count")?);
    let frame =
        |step: i32| f64::from(first) + f64::from(last - first) * f64::from(step) / f64::from((count - 1).max(1));
    // Every frame is asked for before the first that is missing returns.
    let parts: Vec<Result<Geometry>> = (0..count).map(|step| ctx.get_at("geometry", frame(step))).collect();
    Ok(vec![Geometry::merge(&parts.into_iter().collect::<Result<Vec<_>>>()?)?.into()])
}
