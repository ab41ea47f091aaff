use std::sync::Arc;

use senrin_core::{Context, Family, Field, Input, Kind, NodeType, Output, PortType, Result, Value};

use crate::kinds::{self, with_kind};

const TYPES: &[(&str, Option<Kind>)] = &[
    ("auto", None),
    ("number", Some(Kind::Float)),
    ("integer", Some(Kind::Int)),
    ("boolean", Some(Kind::Bool)),
    ("vector", Some(Kind::Vector)),
    ("color", Some(Kind::Color)),
];

pub fn node() -> NodeType {
    NodeType::new("get_attribute", Family::Field, "Reads a named attribute as a field.", compute)
        .input(Input::text("name", "value", "The attribute's name."))
        .input(Input::choice("type", TYPES, "`auto` knows the standard names, and reads any other as a number."))
        .input(Input::bool("optional", false, "Gives the fallback, not an error, if the geometry lacks it."))
        .input(
            Input::new("fallback", PortType::Numeric, "The value where the attribute is missing.")
                .only_when("optional", [true]),
        )
        .output(Output::new("value", PortType::Numeric, "The attribute's value for each element.").field())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let name: Arc<str> = ctx.get("name")?;
    let kind = ctx.choice("type", TYPES)?.or(kinds::of_known_attribute(&name)).unwrap_or(Kind::Float);
    if !ctx.get::<bool>("optional")? {
        return Ok(vec![Field::attribute(&name, kind).into()]);
    }
    let fallback = ctx.get::<Field>("fallback")?.convert(kind).map_err(|error| error.within("port `fallback`"))?;
    let fallback = Value::from(fallback);
    Ok(vec![with_kind!(kind, T => Field::attribute_or(&name, fallback.get::<T>()?)).into()])
}
