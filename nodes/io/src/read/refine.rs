//! Halves the edges of textured triangles until their points can hold the picture.
//!
//! An edge is halved in every triangle that has it, across seams and materials too. Cracks would
//! otherwise look like an outline to the nodes that search for one.

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use senrin_core::{Column, Domain, Geometry, Progress, Result, memory, names};

use super::bake::textures_of;
use super::rebuild::rebuilt;

/// An edge that spans less than this already shows all that the picture has.
const FINEST_TEXELS: f32 = 0.5;
/// Each pass about halves the longest edge, so this is reached only where f32 has no midpoints left.
const MOST_PASSES: usize = 32;

/// The bits of its ends' positions, in order.
type Edge = [[u32; 3]; 2];

/// Adds at most `budget` triangles, at the longest edges first.
pub fn coarse_triangles(mut mesh: Geometry, mut budget: usize, progress: Progress<'_>) -> Result<Geometry> {
    for _ in 0..MOST_PASSES {
        if budget == 0 {
            break;
        }
        let mut edges = longest_coarse_edges(&mesh)?;
        let wanted = edges.len();
        if wanted == 0 {
            break;
        }
        edges.truncate(budget);
        let (cuts, added) = loop {
            progress.check()?;
            let cuts = sides_among(&mesh, &edges);
            let added = cuts.as_flattened().iter().filter(|&&is_cut| is_cut).count();
            if added <= budget {
                break (cuts, added);
            }
            // Untextured neighbours are cut too, so the list can cost more than its length.
            edges.truncate(edges.len() * budget / added * 15 / 16);
        };
        if added == 0 {
            break;
        }
        let bytes_each = 100 + 24 * mesh.attributes().count();
        memory::ensure((cuts.len() + added) as u64, bytes_each, "textured triangles")?;
        mesh = halve(&mesh, &cuts);
        budget = if edges.len() < wanted { 0 } else { budget - added };
    }
    Ok(mesh)
}

fn sides([a, b, c]: [u32; 3]) -> [[usize; 2]; 3] {
    let (a, b, c) = (a as usize, b as usize, c as usize);
    [[a, b], [b, c], [c, a]]
}

#[inline]
fn length(positions: &[Vec3], [a, b]: [usize; 2]) -> f64 {
    positions[a].as_dvec3().distance(positions[b].as_dvec3())
}

fn edge_at(positions: &[Vec3], ends: [usize; 2]) -> Edge {
    let [a, b] = ends.map(|end| (positions[end] + 0.0).to_array().map(f32::to_bits));
    [a.min(b), a.max(b)]
}

/// The coarse edges that are over half as long as the longest: longest first, once for each textured triangle.
fn longest_coarse_edges(mesh: &Geometry) -> Result<Vec<(f64, [usize; 2])>> {
    let uvs = mesh.values_on::<Vec3>(names::UV, Domain::Point)?.unwrap_or_default();
    let (positions, uvs) = (mesh.positions(), uvs.as_slice());
    let textures = textures_of(mesh);
    let coarse = || {
        let triangles = mesh.triangles().par_iter().zip(&textures);
        let textured = triangles.filter_map(|(&triangle, &texture)| Some((triangle, texture?)));
        textured.flat_map_iter(|(triangle, texture)| {
            let is_coarse = |&[a, b]: &[usize; 2]| texture.texels_between(uvs[a], uvs[b]) > FINEST_TEXELS;
            sides(triangle).into_iter().filter(is_coarse).map(|ends| (length(positions, ends), ends))
        })
    };
    let longest = coarse().map(|(length, _)| length).reduce(|| 0.0, f64::max);
    let mut long: Vec<_> = coarse().filter(|&(length, _)| length > 0.5 * longest).collect();
    long.par_sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    Ok(long)
}

/// For each triangle, which of its sides lie where one of `edges` does. These come longest first.
fn sides_among(geometry: &Geometry, edges: &[(f64, [usize; 2])]) -> Vec<[bool; 3]> {
    let positions = geometry.positions();
    let places: FxHashSet<Edge> = edges.iter().map(|&(_, ends)| edge_at(positions, ends)).collect();
    // Most sides of a dense mesh are too short to be worth a look-up.
    let shortest = edges.last().map_or(f64::INFINITY, |&(length, _)| length);
    let is_among = |ends| length(positions, ends) >= shortest && places.contains(&edge_at(positions, ends));
    geometry.triangles().par_iter().map(|&triangle| sides(triangle).map(is_among)).collect()
}

fn halve(mesh: &Geometry, cuts: &[[bool; 3]]) -> Geometry {
    let count = mesh.positions().len();
    let (mut midpoints, mut ends_of_midpoint) = (FxHashMap::default(), Vec::new());
    let (mut triangles, mut parents) = (Vec::new(), Vec::new());
    for (parent, (&triangle, cuts)) in mesh.triangles().iter().zip(cuts).enumerate() {
        let middles = std::array::from_fn(|side| {
            let (a, b) = (triangle[side], triangle[(side + 1) % 3]);
            cuts[side].then(|| {
                *midpoints.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                    ends_of_midpoint.push([a, b]);
                    (count + ends_of_midpoint.len() - 1) as u32
                })
            })
        });
        divide(triangle, middles, &mut triangles);
        parents.resize(triangles.len(), parent);
    }
    let on_points = |values: &Column| {
        values.blend(count + ends_of_midpoint.len(), |point| {
            let ends = point.checked_sub(count).map_or([point as u32; 2], |new| ends_of_midpoint[new]);
            ends.map(|end| (end, 0.5))
        })
    };
    rebuilt(mesh, triangles, on_points, |values| values.gather(parents.len(), |i| parents[i]))
}

/// `middles[i]` is the midpoint of the side from corner `i`, if that side is cut.
fn divide([a, b, c]: [u32; 3], middles: [Option<u32>; 3], triangles: &mut Vec<[u32; 3]>) {
    match middles {
        [None, None, None] => triangles.push([a, b, c]),
        [Some(ab), None, None] => triangles.extend([[a, ab, c], [ab, b, c]]),
        [Some(ab), Some(bc), None] => triangles.extend([[a, ab, c], [ab, bc, c], [ab, b, bc]]),
        [Some(ab), Some(bc), Some(ca)] => triangles.extend([[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]),
        [ab, bc, ca] => divide([b, c, a], [bc, ca, ab], triangles),
    }
}
