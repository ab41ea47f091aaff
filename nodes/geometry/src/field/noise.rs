use glam::Vec3;
use senrin_core::{Context, Family, Field, Input, NodeType, Output, PortType, Result, Value};
use senrin_space::noise::Noise;

use crate::ports;

pub fn node() -> NodeType {
    with_noise_ports(
        NodeType::new("noise", Family::Field, "Smooth random variation through space: layered Perlin noise.", compute),
        3,
    )
    .output(ports::value(PortType::Float, "A number from 0 to 1, around 0.5."))
    .output(Output::new("vector", PortType::Vector, "Three numbers from -1 to 1, for offsets.").follows_inputs())
}

pub fn curl() -> NodeType {
    let help = "Swirling, divergence-free noise, like the flow of smoke. Points that follow it neither \
                bunch up nor spread out.";
    with_noise_ports(
        NodeType::new("curl_noise", Family::Field, help, |ctx| Ok(vec![noise_on_ports(ctx)?.curl()?.into()])),
        2,
    )
    .output(Output::new("vector", PortType::Vector, "The flow. Its length is about 1.").follows_inputs())
}

fn with_noise_ports(node: NodeType, octaves: i32) -> NodeType {
    node.input(Input::reading("position", Field::position(), "Where to sample it.").unit("m"))
        .input(
            Input::vector("scale", Vec3::ONE, "Higher gives smaller features.").unit("1/m").slider(0.0, 10.0).field(),
        )
        .input(Input::int("octaves", octaves, "The number of layers, each twice as fine as the last.").range(1.0, 16.0))
        .input(
            Input::float(
                "roughness",
                0.5,
                "The strength of each octave relative to the one before. Raise it for more fine detail.",
            )
            .range(0.0, 1.0)
            .field(),
        )
        .input(Input::float("phase", 0.0, "Changes the pattern smoothly. Wire time to it.").slider(0.0, 10.0).field())
        .input(Input::seed().field())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let noise = noise_on_ports(ctx)?;
    Ok(vec![noise.number()?.into(), noise.vector()?.into()])
}

fn noise_on_ports(ctx: &Context<'_>) -> Result<Noise> {
    Ok(Noise {
        position: Field::map2(&ctx.get("position")?, &ctx.get("scale")?, |at: Vec3, scale: Vec3| at * scale)?,
        phase: ctx.get("phase")?,
        seed: ctx.get("seed")?,
        octaves: ctx.get("octaves")?,
        roughness: ctx.get("roughness")?,
    })
}
