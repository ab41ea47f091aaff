//! The attributes that particles carry: from the meshes that they come from, from frame to frame, and into each other.

use glam::Vec3;
use rayon::prelude::*;
use senrin_core::{Column, Domain, Geometry, Progress, Result, memory, names};
use senrin_space::Target;
use senrin_space::sites::{Site, points_at};

use crate::cells::Sorted;
use crate::setup::{FINE_CELL, Setup};
use crate::solver::Origin;
use crate::tank::Tank;

pub const VISCOSITY: &str = "viscosity";
/// These are about a mesh's surface, and say nothing of what fills it.
const OF_SURFACE: [&str; 7] =
    [names::NORMAL, names::UV, names::ID, names::RADIUS, names::PART, names::MATERIAL, names::TEXTURE_TINT];
/// The solver sets these.
pub const OF_SOLVER: [&str; 4] = [names::VELOCITY, names::ID, names::RADIUS, FINE_CELL];

fn at_sites(mesh: &Geometry, sites: &[Site]) -> Geometry {
    // The texture is read by its `uv`.
    let is_needed =
        |name: &&str| mesh.textured().is_some() && [names::UV, names::MATERIAL, names::TEXTURE_TINT].contains(name);
    let lean =
        OF_SURFACE.iter().filter(|name| !is_needed(name)).fold(mesh.clone(), |mesh, name| mesh.without_attribute(name));
    OF_SURFACE
        .iter()
        .fold(points_at(&lean, sites, Domain::Triangle), |points, name| points.without_attribute(name))
        .without_tables()
}

/// Points inside a mesh, with the attributes of the nearest place on it.
pub fn filling(mesh: &Geometry, places: Vec<Vec3>, cell: f32, progress: Progress<'_>) -> Result<Geometry> {
    if places.is_empty() || mesh.attributes().all(|(name, _)| OF_SURFACE.contains(&name)) {
        return Ok(Geometry::from_points(places));
    }
    // A little smaller, so that where two parts touch, each point is nearer to its own.
    let (normals, outward) = (
        mesh.clone().without_attribute(names::NORMAL).normals_on(Domain::Point),
        mesh.signed_volume(Vec3::ZERO).signum() as f32,
    );
    let shrunk =
        memory::filled(normals.len(), |point| mesh.positions()[point] - normals[point] * outward * 0.02 * cell);
    let target = Target::new(&mesh.clone().with_positions(shrunk), Domain::Triangle, progress)?.for_nearest();
    let site = |hint: &mut usize, place: &Vec3| {
        let (triangle, weights) = target.nearest(*place, f32::MAX, hint).unwrap_or((0, Vec3::X));
        target.site(triangle, weights)
    };
    let in_part = |part: &[Vec3]| {
        progress.check().map(|()| Vec::from_iter(part.iter().scan(0, |hint, place| Some(site(hint, place)))))
    };
    let sites = places.par_chunks(4096).map(in_part).collect::<Result<Vec<_>>>()?.concat();
    Ok(at_sites(mesh, &sites).with_positions(places))
}

/// Points at `positions`, with the attributes of the particle that each `source` is: an old one, or past those a new one.
pub fn inherited(
    setup: &Setup,
    last: &Geometry,
    born: &[Origin],
    positions: Vec<Vec3>,
    source: impl Fn(usize) -> usize + Sync,
) -> Result<Geometry> {
    let without_solvers =
        |points: Geometry| OF_SOLVER.iter().fold(points, |points, name| points.without_attribute(name));
    let (count, mut parts) = (last.positions().len(), vec![without_solvers(last.as_points())]);
    let (mut rows, mut next_row) = (vec![0; born.len()], count);
    for (index, inflow) in setup.inflows.iter().enumerate().filter_map(|(index, own)| Some((index, own.as_ref()?))) {
        let own = born.iter().zip(&mut rows).filter(|(origin, _)| origin.inflow == index);
        let sites = Vec::from_iter(own.zip(next_row..).map(|((origin, slot), row)| {
            *slot = row;
            origin.site
        }));
        next_row += sites.len();
        parts.push(without_solvers(at_sites(&inflow.target.geometry, &sites)));
    }
    let next = Geometry::from_points(positions);
    if parts.iter().all(|part| part.attributes().next().is_none()) {
        return Ok(next);
    }
    // Merging gives each the usual value of an attribute that only others have.
    let (all, len) = (Geometry::merge(&parts)?, next.positions().len());
    let row = |index: usize| source(index).checked_sub(count).map_or(source(index), |new| rows[new]);
    Ok(all
        .attributes()
        .fold(next, |next, (name, own)| next.with_attribute(name, Domain::Point, own.values.gather(len, row))))
}

/// Whether an attribute is an amount that can be averaged.
pub fn blends(name: &str, values: &Column) -> bool {
    let is_amount = matches!(values, Column::Float(_) | Column::Vector(_) | Column::Color(_));
    is_amount && ![names::RADIUS, names::NORMAL, names::OFFSET, FINE_CELL].contains(&name)
}

/// A column of the kind of `like`.
pub fn column_like(like: &Column, values: Vec<Vec3>) -> Result<Column> {
    match like {
        Column::Float(_) => Ok(Vec::from_iter(values.iter().map(|value| value.x)).into()),
        _ => Column::from(values).convert(like.kind()),
    }
}

/// Takes each particle's amounts a `share` of the way to the mean of those round it.
pub fn mixed(particles: Geometry, tank: &Tank, share: f32) -> Result<Geometry> {
    let is_mixed = |(name, own): &(&str, &senrin_core::Attribute)| {
        blends(name, &own.values) && ![names::VELOCITY, names::REST].contains(name)
    };
    let amounts = Vec::from_iter(particles.attributes().filter(is_mixed));
    if share == 0.0 || amounts.is_empty() {
        return Ok(particles);
    }
    let place = |index: usize| tank.local(particles.positions()[index]);
    let sorted = Sorted::new(tank.lattice, &Vec::from_iter(0..particles.positions().len()), |index| place(*index), 1)?;
    amounts.into_iter().try_fold(particles.clone(), |mixed, (name, own)| {
        let old = own.values.values::<Vec3>()?;
        let sums = sorted.spread(|&index| (place(index), old[index].into()));
        let new = memory::filled(old.len(), |index| {
            sorted.mean_at(place(index), &sums).map_or(old[index], |mean| old[index].lerp(mean.into(), share))
        });
        Ok(mixed.with_attribute(name, Domain::Point, column_like(&own.values, new)?))
    })
}
