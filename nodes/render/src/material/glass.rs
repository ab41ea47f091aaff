use senrin_core::{Color, Context, Input, NodeType, Result, Value};

use super::{Glass, Material, Shading};

pub fn node() -> NodeType {
    let help = "Glass or water, which reflects and refracts. Its shadow is tinted, and has no caustics.";
    let depth = Input::float("depth", 1.0, "How far white light travels inside before it has the colour.").unit("m");
    let node = Material::node("glass_material", help, compute, Color::WHITE, "The colour of what is seen through it.");
    let node = node.input(depth.range(1e-9, 1e9).slider(0.01, 5.0)).input(super::ior(1.5)).input(super::roughness(0.0));
    Material::with_texture(node)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let glass = Glass { ior: ctx.get("ior")?, roughness: ctx.get("roughness")?, depth: ctx.get("depth")? };
    Material::outputs(ctx, Shading::Glass(glass), None)
}
