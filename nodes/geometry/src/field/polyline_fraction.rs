use senrin_core::{
    Context, Domain, Family, Field, Geometry, Input, Kind, NodeType, Output, PortType, Result, Value, memory,
};

use crate::polyline::length;

#[derive(Clone, Copy)]
enum Mode {
    Index,
    Length,
}

const MODES: &[(&str, Mode)] = &[("index", Mode::Index), ("length", Mode::Length)];

pub fn node() -> NodeType {
    let help = "How far along its polyline each point is, from 0 to 1. A closed polyline would reach 1 back at \
                its first point. Loose points give 0.";
    NodeType::new("polyline_fraction", Family::Field, help, compute)
        .input(Input::choice("mode", MODES, "Whether to count the points passed or measure the distance travelled."))
        .output(Output::new("value", PortType::Float, "0 at the start, 1 at the end.").field())
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let mode = ctx.choice("mode", MODES)?;
    let field = Field::source("polyline fraction", Kind::Float, move |geometry, domain| {
        Ok(geometry.move_between(&fractions(geometry, mode).into(), Domain::Point, domain))
    });
    Ok(vec![field.into()])
}

fn fractions(geometry: &Geometry, mode: Mode) -> Vec<f32> {
    let mut fractions = memory::zeroed(geometry.positions().len());
    for &line in geometry.polylines() {
        let (points, segments) = (fractions[line.points()].iter_mut(), line.segment_count().max(1) as f32);
        match mode {
            Mode::Index => points.enumerate().for_each(|(i, out)| *out = i as f32 / segments),
            Mode::Length => points.zip(length::fractions(geometry.positions(), line)).for_each(|(o, f)| *o = f as f32),
        }
    }
    fractions
}
