use senrin_core::random::Random;
use senrin_core::{Color, Context, Family, Geometry, Input, NodeType, Output, PortType, Result, Value};

/// The colour of the inner stars, and that of the outline. All are colours that metal salts give.
const PAIRS: [[[f32; 3]; 2]; 8] = [
    [[1.0, 0.05, 0.22], [0.1, 0.35, 1.0]],
    [[1.0, 0.06, 0.03], [1.0, 0.55, 0.1]],
    [[1.0, 0.5, 0.08], [0.12, 1.0, 0.2]],
    [[0.1, 0.25, 1.0], [1.0, 0.6, 0.16]],
    [[0.1, 0.9, 0.3], [0.6, 0.16, 1.0]],
    [[0.5, 0.1, 1.0], [0.08, 0.85, 0.9]],
    [[1.0, 0.6, 0.2], [1.0, 0.08, 0.06]],
    [[0.05, 0.7, 0.9], [1.0, 0.2, 0.5]],
];

pub fn node() -> NodeType {
    let help = "Picks one of eight pairs of star colours that go well together. The choice depends on how many \
                triangles or points the shape has, not on its position or size.";
    NodeType::new("palette", Family::Firework, help, compute)
        .input(Input::geometry("geometry", "The shape to choose for.").instances())
        .input(Input::seed())
        .output(Output::new("color", PortType::Color, "For the inner stars."))
        .output(Output::new("outline_color", PortType::Color, "For the stars on the outline."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let geometry: Geometry = ctx.get("geometry")?;
    // Not by the points of a mesh, which each format splits in its own way.
    let count = if geometry.triangles().is_empty() { geometry.positions().len() } else { geometry.triangles().len() };
    let choice = Random::new("palette", ctx.get("seed")?).of(count as i64).bits() % PAIRS.len() as u64;
    Ok(PAIRS[choice as usize].map(|color| Color(color.into()).into()).into())
}
