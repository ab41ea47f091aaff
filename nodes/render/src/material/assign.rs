use std::sync::Arc;

use senrin_core::{
    Context, Domain, Family, Field, Geometry, Input, NodeType, Opaque, Output, PortType, Progress, Result, Selection,
    Value,
};

use super::Material;

const MOST_ASSIGNMENTS: usize = 1024;

pub fn node() -> NodeType {
    let help = "Assigns a material to part of a model, chosen by part name, material slot or a field. Chain one for \
                each material, and wire the last to `object` or `studio`.";
    let base = "The material for everything that is not chosen, or the previous `assign_material` in a chain. With \
                nothing wired, the model's own materials are used.";
    let names = |name, what| {
        let help = format!("The names of {what}, with commas between. `*` matches any text, and empty means all.");
        Input::text(name, "", &help)
    };
    NodeType::new("assign_material", Family::Material, help, compute)
        .input(Input::new("base", PortType::Material, base))
        .input(Input::new("material", PortType::Material, "The material for the chosen parts, slots and faces."))
        .input(names("parts", "the model's parts"))
        .input(names("slots", "the model's own materials"))
        .input(
            Input::bool("selection", true, "Which faces get the material, among those that `parts` and `slots` match.")
                .field(),
        )
        .output(Output::new("material", PortType::Material, "For the `material` of an `object`, or another `base`."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (base, material): (Opaque, Opaque) = (ctx.get("base")?, ctx.get("material")?);
    let mut base = Material::clone(&Material::of(&base));
    if base.assigned.len() >= MOST_ASSIGNMENTS {
        senrin_core::bail!("one object can have at most {MOST_ASSIGNMENTS} assigned materials; split it into several");
    }
    base.assigned.push(Assignment {
        material: Material::of(&material),
        parts: ctx.get("parts")?,
        slots: ctx.get("slots")?,
        selection: ctx.get("selection")?,
    });
    Ok(vec![base.into_value()])
}

#[derive(Clone)]
pub struct Assignment {
    pub material: Arc<Material>,
    parts: Arc<str>,
    slots: Arc<str>,
    selection: Field,
}

impl Assignment {
    pub fn chosen(&self, geometry: &Geometry, progress: Progress<'_>) -> Result<Selection> {
        let named = geometry.named(&self.parts, &self.slots).map_err(|error| error.within("`assign_material`"))?;
        let on = |domain: Domain| self.selection.evaluate(geometry, domain, progress)?.values::<bool>();
        let (points, lines, triangles) = (on(Domain::Point)?, on(Domain::Polyline)?, on(Domain::Triangle)?);
        Ok(Selection::of(geometry, |domain, element| {
            let selected = match domain {
                Domain::Point => &points,
                Domain::Polyline => &lines,
                Domain::Triangle => &triangles,
            };
            selected[element] && named.has(domain, element)
        }))
    }
}
