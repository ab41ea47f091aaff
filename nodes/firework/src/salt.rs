use senrin_core::{Color, Context, Family, Input, NodeType, Output, PortType, Result, Value};

/// Each with the name of its colour. They are picked to look as the flames do to a camera, and are not measured.
pub const SALTS: &[(&str, (&str, Color))] = &[
    ("strontium", ("red", Color::new(1.0, 0.045, 0.06))),
    ("calcium", ("orange", Color::new(1.0, 0.2, 0.03))),
    ("sodium", ("yellow", Color::new(1.0, 0.56, 0.05))),
    ("barium", ("green", Color::new(0.17, 1.0, 0.16))),
    ("copper", ("blue", Color::new(0.09, 0.22, 1.0))),
    ("barium_copper", ("aqua", Color::new(0.1, 0.7, 0.8))),
    ("strontium_copper", ("purple", Color::new(0.55, 0.12, 1.0))),
    ("strontium_magnesium", ("pink", Color::new(1.0, 0.2, 0.34))),
    ("charcoal", ("gold", Color::new(1.0, 0.4, 0.09))),
    ("titanium", ("silver", Color::new(0.85, 0.9, 1.0))),
    ("magnesium", ("white", Color::new(1.0, 0.95, 0.88))),
];

pub fn node() -> NodeType {
    NodeType::new("salt", Family::Firework, "The colour that a real star burns with, for any shell's `color`.", compute)
        .input(Input::choice("salt", SALTS, "The metal in the star. Strontium is red, barium green and copper blue."))
        .output(Output::new("color", PortType::Color, "The colour of the salt's flame."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![ctx.choice("salt", SALTS)?.1.into()])
}
