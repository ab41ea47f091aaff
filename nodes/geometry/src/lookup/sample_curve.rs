use std::sync::Arc;

use glam::Vec3;
use senrin_core::{
    Context, Domain, Element, Family, Field, Input, NodeType, Output, PortType, Result, Value, each_column,
};

use crate::polyline::ruler::Ruler;

/// Whether `along` is in metres.
const MEASURES: &[(&str, bool)] = &[("fraction", false), ("distance", true)];

pub fn node() -> NodeType {
    let help = "Reads the position, the tangent or any field at a place along a polyline.";
    let along =
        "How far along the polyline to read. It stops at the ends of an open polyline, and wraps around a closed one.";
    NodeType::new("sample_curve", Family::Lookup, help, compute)
        .input(Input::geometry("target", "The polylines."))
        .input(Input::float("along", 0.5, along).slider(0.0, 1.0).field())
        .input(Input::choice("measure", MEASURES, "Whether `along` runs from 0 to 1, or is in metres."))
        .input(
            Input::int(
                "polyline",
                0,
                "Which polyline to read, counting from 0. Numbers past the last start again at the first.",
            )
            .slider(0.0, 10.0)
            .field(),
        )
        .input(super::value_port())
        .output(Output::new("position", PortType::Vector, "The place."))
        .output(Output::new(
            "tangent",
            PortType::Vector,
            "The way that the polyline runs, of length 1. It turns smoothly through corners.",
        ))
        .output(Output::new("value", PortType::Numeric, "The `value` there."))
        .output(Output::new("length", PortType::Float, "The length of the whole polyline."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (target, _) = super::target(ctx, |_| Domain::Polyline)?;
    let (ruler, count) = (Arc::new(Ruler::new(&target)), target.polylines().len() as i32);
    let line = Field::map(&ctx.get("polyline")?, move |line: i32| line.rem_euclid(count))?;
    let own = ruler.clone();
    let length = Field::map(&line, move |line: i32| own.length(line as usize) as f32)?;
    let place = Place { ruler, line, along: ctx.get("along")?, is_distance: ctx.choice("measure", MEASURES)? };
    let tangent = Field::map(&place.read(Arc::new(Ruler::tangents(&target)))?, Vec3::normalize_or_zero)?;
    let value = each_column!(super::measured(ctx, &target, Domain::Point)?, values => place.read(values))?;
    Ok([place.read(target.positions_on(Domain::Point).values::<Vec3>()?)?, tangent, value, length]
        .map(Value::from)
        .into())
}

struct Place {
    ruler: Arc<Ruler>,
    line: Field,
    along: Field,
    is_distance: bool,
}

impl Place {
    fn read<T: Element>(&self, of_points: Arc<Vec<T>>) -> Result<Field> {
        let (ruler, is_distance) = (self.ruler.clone(), self.is_distance);
        Field::map2(&self.line, &self.along, move |line: i32, along: f32| {
            let distance = f64::from(along) * if is_distance { 1.0 } else { ruler.length(line as usize) };
            T::blend(
                ruler
                    .at(line as usize, distance)
                    .into_iter()
                    .map(|(point, weight)| (of_points[point as usize], weight)),
            )
        })
    }
}
