use senrin_core::{Color, Context, Input, NodeRole, NodeType, Result, Value};

use super::{Added, Ground};

pub fn node() -> NodeType {
    let help =
        "An infinite floor that acts as a shadow catcher. The camera sees only the shadows, as black with an alpha.";
    let color = Input::color(
        "color",
        Color::new(0.3, 0.3, 0.3),
        "The floor's colour, which tints the light that it bounces onto objects.",
    );
    super::node("ground", help, compute)
        .role(NodeRole::Scenery)
        .input(Input::bool("under_objects", true, "Whether `height` counts from the lowest point of the objects."))
        .input(Input::float("height", 0.0, "Where the floor is.").unit("m").range(-1e12, 1e12).slider(-2.0, 2.0))
        .input(color.range(0.0, 1.0))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let color = ctx.get::<Color>("color")?.0.into();
    let ground = Ground { height: ctx.get("height")?, color, is_under_objects: ctx.get("under_objects")? };
    super::extended(ctx, Some(Added::Ground(ground)))
}
