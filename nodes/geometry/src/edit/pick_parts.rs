use std::sync::Arc;

use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, PortRole, PortType, Result, Value};

/// Whether what is named is kept.
const ACTIONS: &[(&str, bool)] = &[("keep", true), ("remove", false)];

pub fn node() -> NodeType {
    let help = "Keeps or removes a model's parts and materials, by name. With no names, everything passes.";
    let parts =
        "The objects, with commas between. `*` stands for any letters. In the editor, click them with Pick parts.";
    NodeType::new("pick_parts", Family::Geometry, help, compute)
        .input(Input::geometry(
            "geometry",
            "A model from `read_mesh` or `read_scene`, or points that were scattered on one.",
        ))
        .input(Input::text("parts", "", parts).role(PortRole::KeptParts))
        .input(Input::text(
            "materials",
            "",
            "The names of materials, with commas between and `*` for any letters. If `parts` is also set, an \
             element must match both.",
        ))
        .input(Input::choice("action", ACTIONS, "Whether the named parts and materials are kept or removed."))
        .output(Output::geometry("What is kept."))
        .output(Output::new("removed", PortType::Geometry, "Everything else."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, parts, materials): (Geometry, Arc<str>, Arc<str>) =
        (ctx.get("geometry")?, ctx.get("parts")?, ctx.get("materials")?);
    let named = geometry.named(&parts, &materials)?;
    let mut outputs = vec![geometry.selected(&named).into(), geometry.selected(&named.inverted()).into()];
    let names_some = !(parts.trim().is_empty() && materials.trim().is_empty());
    if !ctx.choice("action", ACTIONS)? && names_some {
        outputs.reverse();
    }
    Ok(outputs)
}
