use std::sync::Arc;

use senrin_core::{
    Color, Context, Element, Family, Field, Input, Kind, NodeType, Output, PortType, Ramp, Result, Value,
};

pub fn node() -> NodeType {
    NodeType::new("color_ramp", Family::Math, "Turns a number into a colour along a gradient.", compute)
        .input(
            Input::float(
                "factor",
                0.5,
                "The position on the ramp. Past either end, the result is the colour at that end.",
            )
            .slider(0.0, 1.0)
            .field(),
        )
        .input(Input::new("ramp", PortType::Ramp, "The colours, and where each one sits."))
        .output(Output::new("color", PortType::Color, "The colour at that place.").follows_inputs())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let ramp: Arc<Ramp> = ctx.get("ramp")?;
    let colors = Field::kernel(Kind::Color, vec![ctx.get("factor")?], move |batches, len| {
        bytemuck::cast_vec::<_, Color>(ramp.sample_all(&f32::peek(batches[0]).expect("the port's type")[..len])).into()
    });
    Ok(vec![colors.into()])
}
