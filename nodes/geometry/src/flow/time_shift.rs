use glam::Vec3;
use senrin_core::{
    Context, Domain, Family, Fetch, Geometry, Input, Kind, NodeType, PortType, Result, Value, memory, names,
};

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
            "The input at the other frame, with its `velocity` scaled to the new pace. At a speed of 1, simulated particles \
             keep their ages.",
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
    let Value::Geometry(geometry) = &value else { return Ok(vec![value]) };
    let pace = || -> Result<f32> {
        let [before, after] = [frame - 0.5, frame + 0.5].map(read);
        Ok((after? - before?) as f32)
    };
    // At another pace a particle's `birth` would differ at each frame, and trails know it by that.
    if geometry.attribute(names::STEPPED).is_some() && pace()? == 1.0 {
        let delay = (frame - read(frame)?) / ctx.time().fps;
        return Ok(vec![with_clocks_delayed(geometry, delay as f32)?.into()]);
    }
    // The velocity of a star is the one that it is launched with, and its flight is worked out from that.
    let is_launched = [names::TIME, names::LIFE, names::BIRTH].iter().any(|name| geometry.attribute(name).is_some());
    let Some(own) = geometry.attribute(names::VELOCITY).filter(|own| own.values.kind() == Kind::Vector && !is_launched)
    else {
        return Ok(vec![value]);
    };
    let (pace, velocities) = (pace()?, own.values.values::<Vec3>()?);
    if pace == 1.0 {
        return Ok(vec![value]);
    }
    let scaled = memory::filled(velocities.len(), |i| velocities[i] * pace);
    Ok(vec![geometry.clone().with_attribute(names::VELOCITY, own.domain, scaled).into()])
}

/// So that simulated particles keep their ages, and are not taken for unborn or dead.
fn with_clocks_delayed(geometry: &Geometry, seconds: f32) -> Result<Geometry> {
    let is_stepped = geometry.values_on::<bool>(names::STEPPED, Domain::Point)?.unwrap_or_default();
    let mut delayed = geometry.clone();
    for name in [names::TIME, names::BIRTH, names::HIT_TIME] {
        if let Some(times) = geometry.values_on::<f32>(name, Domain::Point)? {
            let times = memory::filled(times.len(), |i| if is_stepped[i] { times[i] + seconds } else { times[i] });
            delayed = delayed.with_attribute(name, Domain::Point, times);
        }
    }
    Ok(delayed)
}
