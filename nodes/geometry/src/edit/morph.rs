use glam::Vec3;
use senrin_core::{
    Column, Context, Domain, Family, Geometry, Input, Kind, NodeType, Output, Result, Value, bail, memory, names,
};

use crate::finite;

pub fn node() -> NodeType {
    let help = "Moves each point towards its partner in other geometries, and blends the attributes that both have. \
        Partners have the same index, so put `match_points` before it unless the shapes are versions of one mesh.";
    let progress = "0 is `geometry`, 1 is the first target, 2 the second, and so on. A field lets points leave at different times.";
    NodeType::new("morph", Family::Geometry, help, compute)
        .input(Input::geometry("geometry", "Where the points start.").instances())
        .input(
            Input::geometry(
                "targets",
                "Where they go, one shape after another. Each has as many points as `geometry`.",
            )
            .instances()
            .many(),
        )
        .input(Input::float("progress", 0.5, progress).min(0.0).slider(0.0, 1.0).field())
        .input(Input::bool("ease", true, "Starts and arrives gently."))
        .output(Output::geometry("The points on their way."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, targets): (Geometry, Vec<Geometry>) = (ctx.get("geometry")?, ctx.get_all("targets")?);
    let count = geometry.positions().len();
    if let Some((other, number)) = targets.iter().zip(1..).find(|(other, _)| other.positions().len() != count) {
        bail!(
            "target {number} has {} points, and the geometry has {count}; put `match_points` before it",
            other.positions().len()
        );
    }
    let (progress, eases) = (ctx.per_element::<f32>("progress", &geometry, Domain::Point)?, ctx.get::<bool>("ease")?);
    let blended = |stages: Vec<Column>| -> Result<Vec<Vec3>> {
        let stages = stages.iter().map(Column::values::<Vec3>).collect::<Result<Vec<_>>>()?;
        Ok(memory::filled(count, |i| {
            let progress = progress.get(i).min(targets.len() as f32);
            let (stage, share) = (progress as usize, progress.fract());
            let share = if eases { share * share * (3.0 - 2.0 * share) } else { share };
            stages[stage][i].lerp(stages[targets.len().min(stage + 1)][i], share)
        }))
    };
    let shapes = || std::iter::once(&geometry).chain(&targets);
    let mut morphed =
        geometry.clone().with_positions(blended(shapes().map(|own| own.positions_on(Domain::Point)).collect())?);
    for (name, own) in
        geometry.attributes().filter(|(_, own)| own.domain == Domain::Point && own.values.kind() >= Kind::Float)
    {
        let kind = own.values.kind();
        let of =
            |shape: &Geometry| shape.attribute_on(name, Domain::Point).and_then(|values| values.convert(kind).ok());
        let values = blended(shapes().map(|shape| of(shape).unwrap_or_else(|| own.values.clone())).collect())?;
        let values = match name {
            _ if kind.is_scalar() => memory::filled(count, |i| values[i].x).into(),
            names::NORMAL => memory::filled(count, |i| values[i].normalize_or_zero()).into(),
            _ => Column::from(values).convert(kind)?,
        };
        morphed = morphed.with_attribute(name, Domain::Point, values);
    }
    finite::output(morphed)
}
