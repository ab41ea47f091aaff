use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, bail};

use crate::ports;

pub fn node() -> NodeType {
    let help =
        "Finds the minimum, maximum, mean and sum of a field over a geometry. With no elements, every output is zero.";
    let number = |name, help| Output::new(name, PortType::Float, help);
    NodeType::new("statistics", Family::Geometry, help, compute)
        .input(Input::geometry("geometry", "What to measure the field on.").instances_as_points())
        .input(Input::float("value", 0.0, "The field.").field())
        .input(Input::choice("domain", Domain::OPTIONS, "The elements to measure it on."))
        .input(ports::selection("The elements that count."))
        .output(number("min", "The smallest value."))
        .output(number("max", "The largest value."))
        .output(number("mean", "The average."))
        .output(number("sum", "The total."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, domain): (Geometry, Domain) = (ctx.get("geometry")?, ctx.choice("domain", Domain::OPTIONS)?);
    let value = ctx.per_element::<f32>("value", &geometry, domain)?;
    let selection = ctx.per_element::<bool>("selection", &geometry, domain)?;
    let values = || (0..geometry.len(domain)).filter(|&i| selection.get(i)).map(|i| f64::from(value.get(i)));
    let sum = values().fold(0.0, |sum, value| sum + value);
    if !(sum as f32).is_finite() {
        bail!("the sum is too large");
    }
    let figures =
        [values().reduce(f64::min), values().reduce(f64::max), Some(sum / values().count().max(1) as f64), Some(sum)];
    Ok(figures.map(|figure| (figure.unwrap_or(0.0) as f32).into()).into())
}
