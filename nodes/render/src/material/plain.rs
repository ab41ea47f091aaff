use senrin_core::{Color, Context, NodeType, Result, Value};

use super::{Coat, Material, Shading};

pub fn node() -> NodeType {
    let help = "An opaque material, such as clay, paint or plastic.";
    let node = Material::node("plain_material", help, compute, Color::new(0.6, 0.58, 0.55), "The diffuse colour.");
    Material::with_texture(node.input(super::roughness(0.45)).input(super::specular()))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let coat = Coat { specular: ctx.get("specular")?, roughness: ctx.get("roughness")?, ior: 1.5 };
    Material::outputs(ctx, Shading::Plain(coat), None)
}
