use std::sync::Arc;

use glam::{FloatExt, Vec3};
use senrin_core::{
    Bounds, Context, Domain, Family, Field, Geometry, Input, NodeType, Output, PortType, Result, Value, bail, memory,
    names,
};
use senrin_space::voxels::{Class, Voxels};

use super::splat::{Puff, splatted};

/// Along each side of a cube as roomy as the bounds, when no cell is given.
const USUAL_VOXELS: f32 = 256.0;
/// The most puffs along one segment. A longer one gets wider puffs.
const MOST_PIECES: f32 = 32.0;
/// In radii: puffs this close together make a smooth line.
const SPACING: f32 = 1.5;

pub fn node() -> NodeType {
    let help = "Turns smoke, or any points and polylines, into a fog volume. Each point becomes a soft puff, and the \
                total amount is conserved.";
    let cell = "The voxel size. 0 takes a power of two that fits up to about 16 million voxels in the bounding box, so \
                it may change between frames.";
    let amount = "How much fog each point adds, spread over its puff. The density is the amount per cubic metre.";
    let radius =
        "The size of each puff, as the standard deviation of a Gaussian. The puff ends at three times this radius.";
    NodeType::new("fog_volume", Family::Volume, help, compute)
        .input(Input::geometry("geometry", "Points or polylines, such as those from `drift_smoke`."))
        .input(Input::float("cell", 0.0, cell).unit("m").range(0.0, 1e6).slider(0.0, 2.0))
        .input(Input::reading("amount", Field::attribute_or(names::SMOKE, 1f32), amount).range(0.0, 1e15))
        .input(Input::reading("radius", Field::attribute_or(names::RADIUS, 0f32), radius).unit("m").range(0.0, 1e9))
        .input(Input::text("name", "density", "The grid's name in a VDB file. Renderers look for `density`."))
        .output(Output::new("volume", PortType::Volume, "The densities."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, name): (Geometry, Arc<str>) = (ctx.get("geometry")?, ctx.get("name")?);
    let amounts = ctx.per_element::<f32>("amount", &geometry, Domain::Point)?;
    let radii = ctx.per_element::<f32>("radius", &geometry, Domain::Point)?;
    let puff = |i: usize| Puff { center: geometry.positions()[i], radius: radii.get(i), amount: amounts.get(i) };
    let points = memory::filled(geometry.positions().len(), puff);
    let Some(cell) = Some(ctx.get::<f32>("cell")?).filter(|cell| *cell > 0.0).or_else(|| usual_cell(&points)) else {
        return Ok(vec![Voxels { name: name.to_string(), ..Voxels::default() }.into()]);
    };
    if !cell.powi(3).is_normal() {
        bail!("voxels of {cell} m are too small or too large; set `cell`");
    }
    let leaves = splatted(&along_polylines(&geometry, points, cell)?, cell, ctx.progress())?;
    Ok(vec![Voxels { name: name.to_string(), leaves, ..Voxels::empty(Class::Fog, 0.0, Vec3::ZERO, cell) }.into()])
}

/// `None` if there is no smoke.
fn usual_cell(puffs: &[Puff]) -> Option<f32> {
    let present = puffs.iter().filter(|puff| puff.amount > 0.0);
    let narrowest = present.clone().map(|puff| puff.radius).reduce(f32::min)?;
    let size =
        Bounds::of(present.flat_map(|puff| [puff.center - 3.0 * puff.radius, puff.center + 3.0 * puff.radius])).size();
    // A flat box counts as having some thickness, and wide puffs gain nothing from fine voxels.
    let side = size.max(Vec3::splat(size.max_element() / 8.0)).map(f32::cbrt).element_product();
    let cell = (side / USUAL_VOXELS).max(narrowest / 4.0);
    Some(if cell > 0.0 { cell.log2().round().exp2() } else { 1.0 })
}

/// The amount of a polyline's point is spread along the segment that starts there.
fn along_polylines(geometry: &Geometry, mut puffs: Vec<Puff>, cell: f32) -> Result<Vec<Puff>> {
    let ends = |segment: [u32; 2]| segment.map(|point| puffs[point as usize]);
    let count = |[from, to]: [Puff; 2]| {
        let spacing = (SPACING * from.radius.min(to.radius)).max(cell);
        (1.0 + from.center.distance(to.center) / spacing).min(MOST_PIECES) as u32
    };
    let segments = || geometry.polylines().iter().flat_map(|line| line.segments());
    let total = segments().map(|segment| u64::from(count(ends(segment)))).sum();
    let mut pieces = Vec::with_capacity(memory::ensure(total, 4 * size_of::<Puff>(), "puffs")?);
    for [from, to] in segments().map(ends) {
        let (count, least_radius) = (count([from, to]), from.center.distance(to.center) / (SPACING * MOST_PIECES));
        pieces.extend((0..count).map(|piece| (piece as f32 + 0.5) / count as f32).map(|along| Puff {
            center: from.center.lerp(to.center, along),
            radius: from.radius.lerp(to.radius, along).max(least_radius),
            amount: from.amount / count as f32,
        }));
    }
    segments().for_each(|[from, _]| puffs[from as usize].amount = 0.0);
    puffs.append(&mut pieces);
    puffs.retain(|puff| puff.amount > 0.0);
    Ok(puffs)
}
