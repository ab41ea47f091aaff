use glam::Vec3;
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, Result, Value, bail, memory, names};
use senrin_space::Volume;

pub fn node() -> NodeType {
    NodeType::new("points_in_volume", Family::Geometry, "Scatters points at random inside a mesh.", compute)
        .input(Input::geometry("geometry", "The mesh. It may overlap itself, be inside out, or have small holes."))
        .input(
            Input::int(
                "count",
                500,
                "How many points to scatter. Raising it adds points without moving the existing ones.",
            )
            .min(0.0)
            .slider(1.0, 5000.0),
        )
        .input(
            Input::float(
                "density",
                1.0,
                "The chance that each point is kept. A field is evaluated at the scattered points.",
            )
            .range(0.0, 1.0)
            .field(),
        )
        .input(Input::seed())
        .output(Output::geometry("Points with `id`."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (mesh, seed, progress): (Geometry, i32, _) = (ctx.get("geometry")?, ctx.get("seed")?, ctx.progress());
    if mesh.is_empty() {
        return Ok(vec![mesh.into()]);
    }
    let count = memory::ensure(ctx.get::<usize>("count")? as u64, 48, "points")?;
    let Some(volume) = Volume::new(&mesh, progress)? else { bail!("the mesh encloses no space") };
    let random = Random::new("volume", seed);
    let draw = |id: usize| progress.check().map(|()| volume.draw(&mut random.of(id as i64)));
    let places: Vec<Option<Vec3>> = (0..count).into_par_iter().map(draw).collect::<Result<_>>()?;
    let (ids, places): (Vec<i32>, Vec<Vec3>) = (0..).zip(places).filter_map(|(id, place)| Some((id, place?))).unzip();
    let points = Geometry::from_points(places).with_attribute(names::ID, Domain::Point, ids.clone());
    let (density, chance) = (ctx.per_element::<f32>("density", &points, Domain::Point)?, Random::new("density", seed));
    let kept = (0..ids.len() as u32).filter(|&i| chance.of(ids[i as usize].into()).unit() < density.get(i as usize));
    Ok(vec![points.picked_points(&Vec::from_iter(kept)).into()])
}
