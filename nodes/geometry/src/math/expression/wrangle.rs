//! The `wrangle` node: a formula that sets attributes.

use glam::Vec3;
use senrin_core::{Context, Domain, Family, Field, Geometry, Input, Kind, NodeType, Output, Result, Value};

use super::{check_with, parser, reads_time, scope_of, with_variables};
use crate::edit::overwritten;
use crate::kinds::with_kind;
use crate::{finite, ports};

/// Attributes that Houdini acts on, with their usual types, and what does their job here. They are not refused,
/// since a user may have a `v` of their own, or be exporting to Houdini.
const HOUDINI_ATTRIBUTES: [(&str, Kind, &str); 4] = [
    ("v", Kind::Vector, "`@velocity`"),
    ("w", Kind::Vector, "`v@spin`"),
    ("orient", Kind::Vector, "`v@rotation`"),
    ("pscale", Kind::Float, "`@radius`, or `v@scale` on instances"),
];

pub fn node() -> NodeType {
    let help = "Sets any number of attributes, and moves points, by formulas such as `@heat *= 0.9; @position += normal * @heat;`.";
    let code = "The statements to run, in order, each ending in `;`. They use the same language as `expression`, and \
                can read what earlier ones set.";
    let node = NodeType::new("wrangle", Family::Geometry, help, compute)
        .input(Input::geometry("geometry", "What to change.").instances())
        .input(Input::text("formula", "", code).syntax(|formula| check_with(formula, parser::compile_assignments)))
        .input(ports::domain("Which kind of element it runs on."))
        .input(ports::selection("The elements to change."))
        .uses_time_if(reads_time)
        .output(Output::geometry("The geometry with the attributes."));
    with_variables(node)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, domain): (Geometry, Domain) = (ctx.get("geometry")?, ctx.choice("domain", Domain::OPTIONS)?);
    let assignments =
        parser::compile_assignments(&ctx.get::<std::sync::Arc<str>>("formula")?, scope_of(ctx)?.on(&geometry))
            .map_err(|error| error.within("port `formula`"))?;
    let selection = ctx.per_element::<bool>("selection", &geometry, domain)?;
    let (mut changed, mut is_reshaped) = (geometry.clone(), false);
    for (name, field) in &assignments {
        if name == "position" {
            changed = changed.with_positions(moved(ctx, &geometry, domain, field)?);
            is_reshaped = !assignments.contains_key(senrin_core::names::NORMAL);
            continue;
        }
        if let Some((.., ours)) = HOUDINI_ATTRIBUTES.iter().find(|own| own.0 == name && own.1 == field.kind()) {
            ctx.warn(format!("`@{name}` is stored, but no node acts on it; Houdini's `@{name}` is {ours} here"));
        }
        let values = with_kind!(field.kind(), T => {
            let new = ctx.measure::<T>("formula", field, &geometry, domain).map_err(|error| error.within(format_args!("`@{name}`")))?;
            overwritten(&geometry, name, domain, new, &selection)?
        });
        changed = changed.with_attribute(name, domain, values);
    }
    if is_reshaped { finite::output(changed.with_fresh_normals()) } else { Ok(vec![changed.into()]) }
}

fn moved(ctx: &Context<'_>, geometry: &Geometry, domain: Domain, field: &Field) -> Result<Vec<Vec3>> {
    if domain != Domain::Point {
        senrin_core::bail!("only points have a position to set; set `domain` to `point`");
    }
    let chosen = Field::map3(
        &ctx.get("selection")?,
        field,
        &Field::position(),
        |is_chosen: bool, new: Vec3, old: Vec3| {
            if is_chosen { new } else { old }
        },
    )?;
    let positions = ctx.measure::<Vec3>("formula", &chosen, geometry, domain)?;
    Ok(positions.into_values(geometry.positions().len()).to_vec())
}
