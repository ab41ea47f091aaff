use std::sync::Arc;

use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, Result, Value};

use crate::name_list::NameList;

pub fn node() -> NodeType {
    NodeType::new("remove_attribute", Family::Geometry, "Removes attributes from a geometry.", compute)
        .input(Input::geometry("geometry", "What to remove them from.").instances())
        .input(Input::text("name", "", "One name, or several with spaces between. A final `*` matches any ending."))
        .output(Output::geometry("The geometry without them."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, names): (Geometry, Arc<str>) = (ctx.get("geometry")?, ctx.get("name")?);
    let names = NameList(&names);
    names.warn_of_missing(ctx, &geometry, &NameList(""));
    let unwanted = geometry.attributes().map(|attribute| attribute.0).filter(|name| names.contains(name));
    Ok(vec![unwanted.fold(geometry.clone(), Geometry::without_attribute).into()])
}
