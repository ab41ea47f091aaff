use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use senrin_core::{Column, Context, Family, Field, Input, Kind, NodeType, Output, PortType, Result, Value};

use crate::ports;

#[derive(Clone, Copy)]
enum Extent {
    Through,
    Before,
    Total,
}

pub fn node() -> NodeType {
    let help = "Adds up a field from element to element, in order. Use it to stack things, or to number or count the members of groups.";
    let output = |name, help| Output::new(name, PortType::Numeric, help).field();
    NodeType::new("running_sum", Family::Field, help, compute)
        .input(ports::numeric("value", 1.0, "What each element adds."))
        .input(Input::int("group", 0, "Elements with the same number here share a sum.").field())
        .output(output("value", "The sum so far, with the element's own value."))
        .output(output("before", "The sum so far, without the element's own value."))
        .output(output("total", "The sum of the whole group."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let arguments: Vec<Field> = vec![ctx.get("value")?, ctx.get("group")?];
    let kind = arguments[0].kind().max(Kind::Int);
    let field = |extent| {
        Field::whole(kind, arguments.clone(), move |given, _, _, _| {
            sums(&given[0], &given[1].values::<i32>()?, extent, kind)
        })
        .into()
    };
    Ok([Extent::Through, Extent::Before, Extent::Total].map(field).into())
}

/// In f64, which holds any integer and keeps a long sum's small parts.
fn sums(values: &Column, groups: &[i32], extent: Extent, kind: Kind) -> Result<Column> {
    let values: Vec<DVec3> = match kind {
        Kind::Int => values.values::<i32>()?.iter().map(|&whole| DVec3::splat(whole.into())).collect(),
        _ => values.values::<Vec3>()?.iter().map(|value| value.as_dvec3()).collect(),
    };
    let mut totals = FxHashMap::<i32, DVec3>::default();
    let mut add = |(value, group): (&DVec3, &i32)| {
        let total = totals.entry(*group).or_default();
        let before = std::mem::replace(total, *total + *value);
        if let Extent::Before = extent { before } else { *total }
    };
    let mut sums = Vec::from_iter(values.iter().zip(groups).map(&mut add));
    if let Extent::Total = extent {
        sums = groups.iter().map(|group| totals[group]).collect();
    }
    Ok(match kind {
        Kind::Int => Vec::from_iter(sums.iter().map(|sum| sum.x as i32)).into(),
        Kind::Float => Vec::from_iter(sums.iter().map(|sum| sum.x as f32)).into(),
        _ => Vec::from_iter(sums.iter().map(|sum| sum.as_vec3())).into(),
    })
}
