use glam::{DQuat, DVec3, Vec3};
use senrin_core::{Context, Family, Field, Input, NodeType, Output, PortType, Result, Value};

const AXES: &[(&str, DVec3)] = &[("z", DVec3::Z), ("x", DVec3::X), ("y", DVec3::Y)];

pub fn node() -> NodeType {
    let help = "Makes a rotation that points one axis along a direction. A rotation is a vector: the axis to turn \
                about, times the angle in radians.";
    let up = "The up vector, which sets the roll about `direction`; zero adds no roll. The local Z axis (Y, when \
              `axis` is `z`) points as close to it as possible.";
    NodeType::new("align_rotation", Family::Field, help, compute)
        .input(Input::reading(
            "direction",
            Field::normal(),
            "Where the axis is to point. Zero leaves the rotation alone.",
        ))
        .input(Input::choice("axis", AXES, "The local axis to point along `direction`."))
        .input(Input::vector("up", Vec3::ZERO, up).slider(-1.0, 1.0).field())
        .input(Input::vector("rotation", Vec3::ZERO, "The rotation to start from.").slider(-3.2, 3.2).field())
        .input(Input::float("amount", 1.0, "How much of the turn to make.").range(0.0, 1.0).field())
        .output(
            Output::new("rotation", PortType::Vector, "For `instance`, or the formula `turn(vector, rotation)`.")
                .follows_inputs(),
        )
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let axis = ctx.choice("axis", AXES)?;
    let aligned = move |direction: Vec3, up: Vec3, rotation: Vec3, amount: f32| {
        let start = DQuat::from_scaled_axis(rotation.as_dvec3());
        let Some(direction) = direction.as_dvec3().try_normalize().filter(|_| start.is_finite()) else {
            return rotation;
        };
        let pointing = DQuat::from_rotation_arc(start * axis, direction) * start;
        let (top, up) = (pointing * if axis == DVec3::Z { DVec3::Y } else { DVec3::Z }, up.as_dvec3());
        // Adding zero turns -0 into 0, which would otherwise roll half a turn for no `up`.
        let roll = top.cross(up).dot(direction).atan2(top.dot(up) + 0.0);
        let rolled = DQuat::from_axis_angle(direction, roll) * pointing;
        start.slerp(rolled, amount.clamp(0.0, 1.0).into()).to_scaled_axis().as_vec3()
    };
    Ok(vec![
        Field::map4(&ctx.get("direction")?, &ctx.get("up")?, &ctx.get("rotation")?, &ctx.get("amount")?, aligned)?
            .into(),
    ])
}
