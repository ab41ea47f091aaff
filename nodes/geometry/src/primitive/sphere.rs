use glam::Vec3;
use rustc_hash::FxHashMap;
use senrin_core::{
    Context, Domain, Family, Geometry, Input, NodeType, Output, PortRole, Progress, Result, Value, memory, names,
};

use crate::{finite, ports};

pub fn node() -> NodeType {
    NodeType::new("sphere", Family::Primitive, "A sphere of nearly equal triangles, with smooth normals.", compute)
        .input(ports::distance("radius", 1.0, "The distance from the centre to each point.").role(PortRole::Size))
        .input(
            Input::int("subdivisions", 3, "0 gives 20 triangles, and each step gives four times as many.")
                .slider(0.0, 6.0)
                .range(0.0, 12.0),
        )
        .input(ports::center())
        .output(Output::geometry("A closed mesh with a `normal` attribute."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (radius, center): (f32, Vec3) = (ctx.get("radius")?, ctx.get("center")?);
    let subdivisions: usize = ctx.get("subdivisions")?;
    memory::ensure(20 << (2 * subdivisions), 40, "triangles")?;
    let (mut directions, mut triangles) = icosahedron();
    for _ in 0..subdivisions {
        triangles = subdivide(&mut directions, &triangles, ctx.progress())?;
    }
    let sphere = Geometry::from_points(memory::filled(directions.len(), |i| center + radius * directions[i]));
    finite::output(sphere.with_triangles(triangles).with_attribute(names::NORMAL, Domain::Point, directions))
}

/// Two poles, with a zigzag of ten points between them.
fn icosahedron() -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let (north, south) = (10, 11);
    let zigzag = |i| (2.0 * super::circle::direction(i, 10) + if i % 2 == 0 { Vec3::Z } else { -Vec3::Z }).normalize();
    let faces = |i: u32| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|step| (2 * i + step) % 10);
        [[north, a, c], [a, b, c], [b, d, c], [south, d, b]]
    };
    ((0..10).map(zigzag).chain([Vec3::Z, Vec3::NEG_Z]).collect(), (0..5).flat_map(faces).collect())
}

/// Splits each triangle in four, adding the new points to `directions`.
fn subdivide(directions: &mut Vec<Vec3>, triangles: &[[u32; 3]], progress: Progress<'_>) -> Result<Vec<[u32; 3]>> {
    let mut seen_once = FxHashMap::default();
    let mut midpoint = |a: u32, b: u32| {
        // The neighbour runs along the edge the other way, and nothing needs the entry after it.
        seen_once.remove(&(b, a)).unwrap_or_else(|| {
            let index = directions.len() as u32;
            directions.push((directions[a as usize] + directions[b as usize]).normalize());
            seen_once.insert((a, b), index);
            index
        })
    };
    let mut finer = Vec::with_capacity(4 * triangles.len());
    for batch in triangles.chunks(1 << 14) {
        progress.check()?;
        for &[a, b, c] in batch {
            let (ab, bc, ca) = (midpoint(a, b), midpoint(b, c), midpoint(c, a));
            finer.extend([[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]);
        }
    }
    Ok(finer)
}
