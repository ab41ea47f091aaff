use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, bail, names};

use crate::edit::erasing::GONE;
use crate::edit::follow;

pub fn node() -> NodeType {
    NodeType::new(
        "erase_particles",
        Family::Liquid,
        "Leaves out the particles that have been erased by this frame.",
        compute,
    )
    .input(Input::geometry("particles", "The liquid, with `id`."))
    .input(Input::geometry("erased", "From a `find_erased`."))
    .output(Output::new("particles", PortType::Geometry, "Those that are left."))
    .output(Output::new("removed", PortType::Geometry, "The others."))
    .uses_time()
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (particles, erased, frame): (Geometry, Geometry, _) =
        (ctx.get("particles")?, ctx.get("erased")?, ctx.time().frame);
    if erased.is_empty() || particles.is_empty() {
        return Ok(vec![particles.into(), Geometry::default().into()]);
    }
    let numbers = |of: &Geometry, name| of.values_on::<i32>(name, Domain::Point);
    let (Some(ids), Some(wanted), Some(gone)) =
        (numbers(&particles, names::ID)?, numbers(&erased, names::ID)?, numbers(&erased, GONE)?)
    else {
        bail!("the particles need an `id`, and `erased` must come from a `find_erased`")
    };
    let mut is_gone = vec![false; ids.len()];
    for (own, index) in follow::found(&wanted, &ids) {
        is_gone[index] = frame >= f64::from(gone[own]);
    }
    let (removed, kept): (Vec<u32>, Vec<u32>) = (0..ids.len() as u32).partition(|&index| is_gone[index as usize]);
    let left = if removed.is_empty() { particles.clone() } else { particles.picked_points(&kept) };
    Ok(vec![left.into(), particles.picked_points(&removed).into()])
}
