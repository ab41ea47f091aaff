//! What the nodes inside a repeat, simulation or for-each group can ask of it.

use senrin_core::{Context, Family, Input, NodeType, Output, PortType, Result, Value, ZoneUse};

use crate::ports;

pub fn iteration() -> NodeType {
    let help =
        "The current iteration of the innermost repeat or for-each group. In a simulation group, it is the substep.";
    NodeType::new("iteration", Family::Flow, help, count_iterations)
        .output(Output::new("index", PortType::Int, "The iteration's number, counting from 0."))
        .output(Output::new("count", PortType::Int, "The total number of iterations."))
        .output(Output::new("fraction", PortType::Float, "0 in the first iteration, rising to 1 in the last."))
        .zone_use(ZoneUse::Iteration)
}

fn count_iterations(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (index, count) = ctx.iteration()?.unwrap_or_else(|| {
        ctx.warn("it is in no repeat, simulation or for-each group, so it gives 0");
        (0, 1)
    });
    Ok(vec![index.into(), count.into(), (index as f32 / (count - 1).max(1) as f32).into()])
}

pub fn time_step() -> NodeType {
    let help =
        "The length of one substep of the innermost simulation group: a frame divided by the number of substeps.";
    let seconds =
        |ctx: &Context<'_>| Ok(vec![Value::Float((ctx.step_frames()?.unwrap_or(1.0) / ctx.time().fps) as f32)]);
    NodeType::new("time_step", Family::Flow, help, seconds)
        .output(Output::new(
            "seconds",
            PortType::Float,
            "The length of the substep: multiply a velocity by it to get the distance moved. Outside a \
             simulation, it is a whole frame.",
        ))
        .uses_time()
        .zone_use(ZoneUse::Step)
}

pub fn pass() -> NodeType {
    let help = "Passes on its input unchanged, like a null or a reroute. Use it to name a wire, or to give a group's \
                input or output a pin to wire to.";
    NodeType::new("pass", Family::Flow, help, |ctx| Ok(vec![ctx.get("value")?]))
        .input(Input::new("value", PortType::Any, "Anything."))
        .output(ports::value(PortType::Any, "The same."))
}
