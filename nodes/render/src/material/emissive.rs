use senrin_core::{Color, Context, Migration, NodeType, Result, Value};

use super::{Dial, Material, Shading};

pub fn node() -> NodeType {
    let help = "A material that gives light, from both sides, and lights the objects round it.";
    let strength = Dial::Intensity.number(1.0, "Multiplies the colour. At 1, white is 1 in the picture.");
    let node = Material::node("emissive_material", help, compute, Color::WHITE, "The colour of the light.");
    Material::with_texture(node.input(strength.slider(0.0, 20.0)), Migration::new(2))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![Material::read(ctx, Shading::Emissive, &[&[Dial::Intensity]])?.into_value()])
}
