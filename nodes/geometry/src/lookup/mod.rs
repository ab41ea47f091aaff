//! Fields that read a second geometry, or a picture.

mod found;
mod nearest;
mod neighbors;
mod raycast;
mod sample;
mod sample_curve;
mod sample_image;

use senrin_core::{Column, Context, Domain, Field, Geometry, Input, Output, PortType, Result, bail};

use crate::ports;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![
        nearest::node(),
        raycast::node(),
        sample::node(),
        neighbors::node(),
        sample_curve::node(),
        sample_image::node(),
    ]
}

fn value_port() -> Input {
    ports::numeric(
        "value",
        0.0,
        "A field to evaluate on the target, such as one of its attributes. The `value` output gives the result.",
    )
}

fn output(name: &str, port_type: PortType, help: &str) -> Output {
    Output::new(name, port_type, help).follows_inputs()
}

/// The geometry on `target`, which must have elements of this kind.
fn target(ctx: &Context<'_>, domain_of: impl FnOnce(&Geometry) -> Domain) -> Result<(Geometry, Domain)> {
    let Some(target) = ctx.if_wired::<Geometry>("target")? else { bail!("wire the geometry to look at to `target`") };
    let domain = domain_of(&target);
    if target.len(domain) == 0 {
        bail!("the target has no {domain}s");
    }
    Ok((target, domain))
}

/// The field on `value`, for each of the target's elements.
fn measured(ctx: &Context<'_>, target: &Geometry, domain: Domain) -> Result<Column> {
    let values = ctx
        .get::<Field>("value")?
        .evaluate(target, domain, ctx.progress())
        .map_err(|error| error.within("port `value`"))?;
    if let Some(index) = values.first_not_finite() {
        bail!("port `value`: the field is NaN or infinite at the target's {domain} {index}");
    }
    Ok(values)
}
