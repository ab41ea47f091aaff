use rayon::prelude::*;
use senrin_core::{Context, Domain, Family, Field, Geometry, Input, NodeType, Output, Polyline, Result, Value, memory};

use crate::ports;

pub fn node() -> NodeType {
    NodeType::new(
        "sort",
        Family::Geometry,
        "Puts elements in the order of a field. Those that tie keep their order.",
        compute,
    )
    .input(Input::geometry("geometry", "What to sort.").instances())
    .input(ports::numeric("key", 0.0, "The number to sort by, lowest first.").default(Field::index()))
    .input(ports::domain("Which kind of element to sort. The points of a polyline are sorted within it."))
    .input(Input::bool("reverse", false, "Puts the highest first."))
    .output(Output::geometry("The same geometry, in a new order."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, domain): (Geometry, Domain) = (ctx.get("geometry")?, ctx.choice("domain", Domain::OPTIONS)?);
    let sign = if ctx.get("reverse")? { -1.0 } else { 1.0 };
    // An id has more digits than a number holds.
    let keys = if ctx.get::<Field>("key")?.kind() == senrin_core::Kind::Int {
        let keys = ctx.per_element::<i32>("key", &geometry, domain)?;
        memory::filled(geometry.len(domain), |i| sign * f64::from(keys.get(i)) + 0.0)
    } else {
        let keys = ctx.per_element::<f32>("key", &geometry, domain)?;
        memory::filled(geometry.len(domain), |i| sign * f64::from(keys.get(i)) + 0.0)
    };
    let sort = |elements: &mut [u32]| elements.par_sort_by(|&a, &b| keys[a as usize].total_cmp(&keys[b as usize]));
    let [mut points, mut lines, mut faces] =
        [Domain::Point, Domain::Polyline, Domain::Triangle].map(|own| Vec::from_iter(0..geometry.len(own) as u32));
    let mut polylines = geometry.polylines().to_vec();
    match domain {
        Domain::Triangle => sort(&mut faces),
        Domain::Polyline => {
            sort(&mut lines);
            (points, polylines) = laid_out(&geometry, &lines);
        }
        Domain::Point => {
            (points, polylines) = laid_out(&geometry, &lines);
            polylines.iter().for_each(|line| sort(&mut points[line.points()]));
            sort(&mut points[polylines.last().map_or(0, |line| line.points().end)..]);
        }
    }
    let mut new_point = vec![0; points.len()];
    points.iter().zip(0..).for_each(|(&old, new)| new_point[old as usize] = new);
    let sorted = Geometry::from_points(memory::filled(points.len(), |i| geometry.positions()[points[i] as usize]))
        .with_polylines(polylines)
        .with_triangles(memory::filled(faces.len(), |i| {
            geometry.triangles()[faces[i] as usize].map(|corner| new_point[corner as usize])
        }))
        .with_attributes_of(&geometry, Domain::Point, &points)
        .with_attributes_of(&geometry, Domain::Polyline, &lines)
        .with_attributes_of(&geometry, Domain::Triangle, &faces);
    Ok(vec![sorted.into()])
}

/// The old index of each point, with the polylines first in this order, and those polylines.
fn laid_out(geometry: &Geometry, order: &[u32]) -> (Vec<u32>, Vec<Polyline>) {
    let (mut points, mut polylines, mut is_placed) = (Vec::new(), Vec::new(), vec![false; geometry.positions().len()]);
    for line in order.iter().map(|&line| geometry.polylines()[line as usize]) {
        polylines.push(Polyline { start: points.len() as u32, ..line });
        points.extend(line.start..line.start + line.len);
        is_placed[line.points()].fill(true);
    }
    points.extend((0..is_placed.len() as u32).filter(|&point| !is_placed[point as usize]));
    (points, polylines)
}
