use senrin_core::names::usual::FOREVER;
use senrin_core::{Context, Family, Field, NodeType, Output, PortType, Result, Value, names};

use crate::star::{BIRTH, LIFE, USUAL_LIFE};

pub fn node() -> NodeType {
    NodeType::new(
        "age",
        Family::Firework,
        "How far through its life a star or a particle is, at each point of its trail.",
        compute,
    )
    .output(Output::new("age", PortType::Float, "From 0 at its birth to 1 at its end.").field())
    .output(Output::new("seconds", PortType::Float, "The seconds since its birth.").field())
}

fn compute(_: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![age()?.into(), seconds()?.into()])
}

fn seconds() -> Result<Field> {
    let (now, birth) = (Field::attribute_or(names::TIME, 0f32), Field::attribute_or(BIRTH, 0f32));
    Field::map2(&now, &birth, |now: f32, birth: f32| now - birth)
}

pub fn age() -> Result<Field> {
    let share = |seconds: f32, life: f32| match life {
        // What never dies burns steadily.
        FOREVER.. => 0.5,
        _ if life > 0.0 => (seconds / life).clamp(0.0, 1.0),
        _ => 1.0,
    };
    Field::map2(&seconds()?, &Field::attribute_or(LIFE, USUAL_LIFE), share)
}
