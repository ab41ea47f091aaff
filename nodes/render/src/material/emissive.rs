use senrin_core::{Color, Context, Input, NodeType, Result, Value};

use super::{Material, Shading};

pub fn node() -> NodeType {
    let help = "A material that gives light, from both sides, and lights the objects round it.";
    let strength = Input::float("intensity", 1.0, "Multiplies the colour. At 1, white is 1 in the picture.");
    let node = Material::node("emissive_material", help, compute, Color::WHITE, "The colour of the light.");
    Material::with_texture(node.input(strength.range(0.0, 1e9).slider(0.0, 20.0)))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Material::outputs(ctx, Shading::Emissive { strength: ctx.get("intensity")? }, None)
}
