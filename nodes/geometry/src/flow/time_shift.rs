use glam::Vec3;
use senrin_core::{Context, Family, Fetch, Geometry, Input, Kind, NodeType, PortType, Result, Value, memory, names};

use crate::ports;

pub fn node() -> NodeType {
    let help = "Plays its input earlier, later, faster or slower. The speed changes about frame 1, and `offset` is \
                added afterwards: the frame read is 1 + (frame - 1) * speed + offset.";
    NodeType::new("time_shift", Family::Flow, help, compute)
        .input(Input::new("value", PortType::Any, "What to retime.").fetch(Fetch::OnRequest))
        .input(
            Input::float("offset", 0.0, "How far ahead to read. A negative offset delays the input.")
                .unit("frames")
                .slider(-100.0, 100.0),
        )
        .input(Input::float("speed", 1.0, "2 plays twice as fast, and -1 plays backwards.").slider(-4.0, 4.0))
        .output(ports::value(
            PortType::Any,
            "The input at the other frame, with its `velocity` scaled to the new pace.",
        ))
        .uses_time()
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let read = |frame: f64| -> Result<f64> {
        let [offset, speed] = ["offset", "speed"].map(|port| ctx.get_at::<f32>(port, frame));
        Ok(1.0 + (frame - 1.0) * f64::from(speed?) + f64::from(offset?))
    };
    let frame = ctx.time().frame;
    let value: Value = ctx.get_at("value", read(frame)?)?;
    // The velocity of a star is the one that it is launched with, and its flight is worked out from that.
    let is_launched = |geometry: &Geometry| {
        [names::TIME, names::LIFE, names::BIRTH].iter().any(|name| geometry.attribute(name).is_some())
    };
    let Value::Geometry(geometry) = &value else { return Ok(vec![value]) };
    let Some(own) =
        geometry.attribute(names::VELOCITY).filter(|own| own.values.kind() == Kind::Vector && !is_launched(geometry))
    else {
        return Ok(vec![value]);
    };
    let [before, after] = [frame - 0.5, frame + 0.5].map(read);
    let (pace, velocities) = ((after? - before?) as f32, own.values.values::<Vec3>()?);
    if pace == 1.0 {
        return Ok(vec![value]);
    }
    let scaled = memory::filled(velocities.len(), |i| velocities[i] * pace);
    Ok(vec![geometry.clone().with_attribute(names::VELOCITY, own.domain, scaled).into()])
}
