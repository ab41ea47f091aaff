use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, memory, names};

use crate::star::{self, Stars};

/// Whether `time` is a share of the star's life.
const CLOCKS: &[(&str, bool)] = &[("seconds", false), ("age", true)];

pub fn node() -> NodeType {
    let help = "Where the stars are at one moment. Stars that are not burning then are left out.";
    let clock = "`seconds` counts from the start of the shot. `age` runs from 0 at each star's birth to 1 at its end.";
    NodeType::new("stars_at", Family::Firework, help, compute)
        .input(Input::geometry("stars", "Stars from `emit_stars` and `flight`."))
        .input(Input::float("time", 1.0, "The moment. Wire in the `time` node to animate.").slider(0.0, 5.0).field())
        .input(Input::choice("clock", CLOCKS, clock))
        .output(Output::new("points", PortType::Geometry, "Points with the stars' attributes, `velocity` and `t`."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let geometry: Geometry = ctx.get("stars")?;
    let time = ctx.per_element::<f32>("time", &geometry, Domain::Point)?;
    let is_age = ctx.choice("clock", CLOCKS)?;
    crate::followed::warn_if_stepped(ctx, &geometry);
    let stars = Stars::of(&geometry)?;
    let moment = |index: u32| {
        let (star, time) = (stars.get(index), f64::from(time.get(index as usize)));
        let seconds = if is_age { star.birth * (1.0 - time) + star.death * time } else { time };
        // An age is judged as an age: for a star with no life, rounding would decide.
        let (burning, asked) = if is_age { (0.0..=1.0, time) } else { (star.birth..=star.death, seconds) };
        (star.birth <= star.death && burning.contains(&asked)).then_some((star, seconds))
    };
    let chosen: Vec<u32> = (0..geometry.positions().len() as u32).filter(|&index| moment(index).is_some()).collect();
    let states = memory::filled(chosen.len(), |i| {
        let (star, seconds) = moment(chosen[i]).expect("chosen for having one");
        let flown = star.span(seconds - star.birth);
        (star.position_after(flown), star.velocity_after(flown), seconds as f32)
    });
    states.iter().zip(&chosen).try_for_each(|(state, &index)| star::check_finite(state.0 + state.1, index))?;
    let (positions, velocities, times): (Vec<_>, Vec<_>, Vec<_>) = states.into_iter().collect();
    let points = stars.pass_on(&chosen, Geometry::from_points(positions), Domain::Point, &[]);
    let points = points.with_attribute(names::VELOCITY, Domain::Point, velocities);
    Ok(vec![points.with_attribute(names::TIME, Domain::Point, times).into()])
}
