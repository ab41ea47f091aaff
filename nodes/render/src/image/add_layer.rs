use std::sync::Arc;

use senrin_core::{Context, Family, Image, Input, Layer, NodeType, Output, PortRole, PortType, Result, Value, bail};

pub fn node() -> NodeType {
    let help = "Adds a layer (AOV) to a picture, for its EXR file. Add layers last, since nodes that \
                change a picture drop them.";
    NodeType::new("add_layer", Family::Image, help, compute)
        .input(super::input("The main picture, with any layers that it has."))
        .input(Input::new("layer", PortType::Image, "A picture of the same size."))
        .input(Input::text("name", "layer", "The layer's name. An existing layer with the same name is replaced."))
        .output(Output::image("The picture with the layer.").role(PortRole::Layers))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, name): (Image, Arc<str>) = (ctx.get("image")?, ctx.get("name")?);
    if !(1..=200).contains(&name.len()) || !name.chars().all(|letter| letter.is_ascii_graphic() || letter == ' ') {
        bail!(
            "a layer's name must have from 1 to 200 ASCII letters, digits or signs, which is what every EXR reader takes"
        );
    }
    let layer =
        super::alongside(ctx, "layer", &image)?.map(|image| Layer { name: name.to_string(), channels: "RGBA", image });
    Ok(vec![layer.into_iter().fold(image, Image::with_layer).into()])
}
