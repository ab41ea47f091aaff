use senrin_core::{Color, Context, Input, Migration, NodeType, Result, Value};

use super::{Dial, Material, RELIEF, Shading};

pub fn node() -> NodeType {
    let help = "An opaque material, such as clay, paint, plastic or metal.";
    let color = "The diffuse colour, or that of a metal's reflection.";
    let emission = Dial::Emission.input(
        Input::color,
        Color::new(0.0, 0.0, 0.0),
        "The light that the surface emits, added to what it reflects.",
    );
    let node = Material::node("plain_material", help, compute, Color::new(0.6, 0.58, 0.55), color)
        .input(super::roughness(0.45))
        .input(super::specular())
        .input(
            Dial::Metal
                .number(0.0, "How metallic the surface is. At 1 it has only reflections, and no diffuse colour."),
        )
        .input(emission.slider(0.0, 10.0))
        .input(Dial::Opacity.number(1.0, "How opaque the surface is. At 0 it is invisible, and casts no shadow."));
    Material::with_texture(Material::with_relief(node), Migration::new(2))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let dials = [Dial::Roughness, Dial::Specular, Dial::Metal, Dial::Emission, Dial::Opacity];
    Ok(vec![Material::read(ctx, Shading::Plain, &[&dials, RELIEF])?.into_value()])
}
