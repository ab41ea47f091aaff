use senrin_core::{Color, Context, Migration, NodeType, Result, Value};

use super::{Dial, Material, RELIEF, Shading};

pub fn node() -> NodeType {
    let help = "Glass, a clear liquid, ice or a bubble, which reflects and refracts. One may overlap another, or lie inside it.";
    let depth = Dial::Depth
        .number(
            1.0,
            "The absorption distance: white light has turned to `color` after this far inside. \
             Lower it for a deeper tint.",
        )
        .unit("m");
    let node = Material::node("glass_material", help, compute, Color::WHITE, "The colour of what is seen through it.");
    let node = node.input(depth.slider(0.01, 5.0)).input(super::ior(1.5)).input(super::roughness(0.0));
    Material::with_texture(Material::with_relief(node), Migration::new(2))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![Material::read(ctx, Shading::Glass, &[&[Dial::Depth, Dial::Ior, Dial::Roughness], RELIEF])?.into_value()])
}
