use std::sync::Arc;

use senrin_core::{
    Column, Context, Domain, Element, Family, Field, Geometry, Input, NodeType, Output, PerElement, Result, Value,
    bail, memory,
};

use crate::kinds::{self, with_kind};
use crate::ports;

pub fn node() -> NodeType {
    let help = "Stores a field on a geometry under a name. Standard names such as `color`, `radius` and `id` \
                get their standard type; any other takes the type of the value.";
    NodeType::new("set_attribute", Family::Geometry, help, compute)
        .input(Input::geometry("geometry", "What to store it on.").instances())
        .input(Input::text("name", "value", "The attribute's name, without spaces."))
        .input(ports::numeric("value", 0.0, "What to store for each element."))
        .input(ports::domain("Which kind of element holds it."))
        .input(ports::selection(
            "The elements to set. The others keep their value, or in a new attribute get a default: white for `color`, \
             1 for `brightness`, and zero for most others.",
        ))
        .output(Output::geometry("The geometry with the attribute."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, name, value): (Geometry, Arc<str>, Field) =
        (ctx.get("geometry")?, ctx.get("name")?, ctx.get("value")?);
    check_name(&name).map_err(|error| error.within("port `name`"))?;
    let domain = ctx.choice("domain", Domain::OPTIONS)?;
    let selection = ctx.per_element::<bool>("selection", &geometry, domain)?;
    // Values that stay must not be narrowed to the type of those that replace their neighbours.
    let staying = geometry.attribute(&name).filter(|_| !matches!(selection, PerElement::Uniform(true)));
    let widest = staying.map_or(value.kind(), |old| old.values.kind().max(value.kind()));
    let kind = kinds::of_known_attribute(&name).unwrap_or(widest);
    let values = with_kind!(kind, T => {
        overwritten(&geometry, &name, domain, ctx.per_element::<T>("value", &geometry, domain)?, &selection)?
    });
    Ok(vec![geometry.with_attribute(&name, domain, values).into()])
}

fn check_name(name: &str) -> Result<()> {
    if name.is_empty() || name.contains(char::is_whitespace) {
        bail!("an attribute needs a name with no spaces in it");
    }
    if name == "position" {
        bail!("positions are not an attribute; use the `set_position` node");
    }
    Ok(())
}

pub fn overwritten<T: Element>(
    geometry: &Geometry,
    name: &str,
    domain: Domain,
    new: PerElement<T>,
    selection: &PerElement<bool>,
) -> Result<Column> {
    let len = geometry.len(domain);
    if let PerElement::Uniform(true) = selection {
        return Ok(new.into_column(len));
    }
    let old = geometry.values_or_usual::<T>(name, domain)?;
    Ok(match selection {
        PerElement::Uniform(_) => old.into_column(len),
        PerElement::Varying(chosen) => memory::filled(len, |i| if chosen[i] { new.get(i) } else { old.get(i) }).into(),
    })
}
