use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use senrin_core::{
    Context, Domain, Family, Geometry, Input, NodeType, Output, PerElement, Progress, Result, Value, memory, names,
};

use crate::polyline::end_to_end;
use crate::ports;

pub fn node() -> NodeType {
    let help = "Fuses points that are close together: each merges into the first point within `distance`, which keeps \
                its position and attributes. Collapsed triangles are removed, and colours that differ across a seam \
                move to the faces. On a polyline, a point merges only with the one before it.";
    NodeType::new("weld", Family::Mesh, help, compute)
        .input(Input::geometry("geometry", "What to weld.").instances())
        .input(ports::distance("distance", 1e-4, "How close points must be.").slider(0.0, 0.1))
        .input(ports::selection("The points that may be joined."))
        .output(Output::geometry("The geometry with fewer points."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, distance): (Geometry, f32) = (ctx.get("geometry")?, ctx.get("distance")?);
    let selection = ctx.per_element::<bool>("selection", &geometry, Domain::Point)?;
    memory::ensure(geometry.positions().len() as u64, 80, "points")?;
    let joins = joins(&geometry, distance, &selection, ctx.progress())?;
    let geometry = with_seams_kept(geometry, &joins)?;
    let stays = |point: &u32| joins[*point as usize] == *point;
    let on_lines = geometry.polylines().iter().flat_map(|line| line.start..line.start + line.len);
    let mut kept = Vec::from_iter(on_lines.filter(stays));
    let mut new_point = vec![u32::MAX; joins.len()];
    kept.iter().zip(0..).for_each(|(&old, new)| new_point[old as usize] = new);
    for old in (0..joins.len() as u32).filter(stays) {
        if new_point[old as usize] == u32::MAX {
            new_point[old as usize] = kept.len() as u32;
            kept.push(old);
        }
    }
    let lines = end_to_end(
        geometry
            .polylines()
            .iter()
            .map(|line| ((line.start..line.start + line.len).filter(stays).count(), line.closed)),
    );
    let mut seen = FxHashSet::default();
    let welded =
        geometry.triangles().iter().map(|triangle| triangle.map(|corner| new_point[joins[corner as usize] as usize]));
    let is_new = |([a, b, c], _): &([u32; 3], u32)| {
        a != b && b != c && c != a && seen.insert([[*a, *b, *c], [*b, *c, *a], [*c, *a, *b]].into_iter().min())
    };
    let (triangles, faces): (Vec<_>, Vec<u32>) = welded.zip(0..).filter(is_new).unzip();
    let all_lines = Vec::from_iter(0..lines.len() as u32);
    let welded = Geometry::from_points(memory::filled(kept.len(), |i| geometry.positions()[kept[i] as usize]))
        .with_polylines(lines)
        .with_triangles(triangles)
        .with_attributes_of(&geometry, Domain::Point, &kept)
        .with_attributes_of(&geometry, Domain::Polyline, &all_lines)
        .with_attributes_of(&geometry, Domain::Triangle, &faces);
    Ok(vec![welded.into()])
}

/// One point cannot hold both sides of a seam. So the faces take the colours, and the normals go, to be worked out from the faces.
fn with_seams_kept(mut mesh: Geometry, joins: &[u32]) -> Result<Geometry> {
    if !mesh.polylines().is_empty() || mesh.loose_points().next().is_some() {
        return Ok(mesh);
    }
    let has_seams = |mesh: &Geometry, name| -> Result<bool> {
        let on_points = mesh.attribute(name).filter(|own| own.domain == Domain::Point);
        let Some(values) = on_points.map(|own| own.values.values::<Vec3>()).transpose()? else { return Ok(false) };
        Ok(joins.iter().zip(values.iter()).any(|(&other, own)| !own.abs_diff_eq(values[other as usize], 0.02)))
    };
    if has_seams(&mesh, names::COLOR)?
        && let Some(colors) = mesh.attribute_on(names::COLOR, Domain::Triangle)
    {
        mesh = mesh.with_attribute(names::COLOR, Domain::Triangle, colors);
    }
    Ok(if has_seams(&mesh, names::NORMAL)? { mesh.without_attribute(names::NORMAL) } else { mesh })
}

/// For each point, the one that it joins, which may be itself. Those that stay are a distance apart, so a cell holds few.
fn joins(geometry: &Geometry, distance: f32, selection: &PerElement<bool>, progress: Progress<'_>) -> Result<Vec<u32>> {
    let points = geometry.positions();
    let is_near = |a: usize, b: usize| points[a].distance(points[b]) <= distance;
    let (mut joins, mut is_free) =
        (Vec::from_iter(0..points.len() as u32), memory::filled(points.len(), |point| selection.get(point)));
    for line in geometry.polylines() {
        for point in line.points().skip(1) {
            let before = joins[point - 1] as usize;
            if is_free[point] && is_free[before] && is_near(point, before) {
                joins[point] = before as u32;
            }
        }
        is_free[line.points()].fill(false);
    }
    let reach = points.iter().map(|point| point.abs().max_element()).fold(0.0, f32::max);
    let side = 2.0 * f64::from(distance.max(reach * 1e-9).max(f32::MIN_POSITIVE));
    let mut cells = FxHashMap::<_, Vec<u32>>::default();
    for point in (0..points.len()).filter(|&point| is_free[point]) {
        if point % 4096 == 0 {
            progress.report(point, points.len())?;
        }
        let at = points[point].as_dvec3() / side;
        let (cell, toward) = (at.floor().as_i64vec3(), (at - at.floor() - 0.5).signum().as_i64vec3());
        let around = (0..8).filter_map(|i| cells.get(&(cell + toward * glam::I64Vec3::new(i & 1, i >> 1 & 1, i >> 2))));
        match around.flatten().copied().filter(|&other| is_near(point, other as usize)).min() {
            Some(other) => joins[point] = other,
            None => cells.entry(cell).or_default().push(point as u32),
        }
    }
    Ok(joins)
}
