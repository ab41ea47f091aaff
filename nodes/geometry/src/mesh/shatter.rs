use std::collections::BTreeMap;

use glam::{DVec3, Vec2, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use senrin_core::random::Random;
use senrin_core::{
    Context, Domain, Family, Geometry, Input, NodeType, Output, PerElement, Result, Value, bail, memory, names,
};
use senrin_space::sites::{Faces, Ground, Site};
use senrin_space::{Target, Volume};

use super::cells::{Cell, Corner, Plane};
use crate::finite;
use crate::outline::filled;

const MOST_PIECES: usize = 20_000;

pub fn node() -> NodeType {
    let help = "Breaks a mesh into solid pieces by Voronoi fracture, with one piece around each point. Follow it with \
                `instance_pieces` to move the pieces.";
    let output = "The pieces, with the mesh's attributes but not its `normal`. Each triangle has the number of its `piece`, and whether it is `inside`.";
    NodeType::new("shatter", Family::Mesh, help, compute)
        .input(Input::geometry("geometry", "The mesh. A sheet gives flat shards."))
        .input(Input::geometry(
            "points",
            "The centres of the pieces: put more near an impact for smaller pieces there. With nothing wired, \
             `count` points are scattered.",
        ))
        .input(
            Input::int("count", 40, "How many pieces, where there are no `points`.")
                .range(1.0, MOST_PIECES as f64)
                .slider(2.0, 500.0),
        )
        .input(Input::seed())
        .output(Output::geometry(output))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (mesh, progress): (Geometry, _) = (ctx.get("geometry")?, ctx.progress());
    let Some(bounds) = mesh.bounds().filter(|_| !mesh.triangles().is_empty()) else {
        return if mesh.is_empty() {
            Ok(vec![mesh.into()])
        } else {
            bail!("only a mesh can be broken, and there are no triangles")
        };
    };
    memory::ensure(mesh.triangles().len() as u64, 600 + 36 * mesh.attributes().count(), "triangles")?;
    let volume = Volume::new(&mesh, progress)?;
    let seeds = seeds(ctx, &mesh, volume.as_ref())?;
    let margin = 0.01 * bounds.max.as_dvec3().distance(bounds.min.as_dvec3());
    let breaker = Breaker {
        target: Target::new(&mesh, Domain::Triangle, progress)?.for_nearest(),
        twins: mesh.first_coincident(),
        is_solid: volume.is_some(),
        is_inside_out: mesh.signed_volume(bounds.center()) < 0.0,
    };
    let piece_done = progress.counter(seeds.len());
    let piece = |&seed: &DVec3| {
        let piece =
            breaker.piece(&Cell::of(seed, &seeds, bounds.min.as_dvec3() - margin, bounds.max.as_dvec3() + margin));
        piece_done().map(|()| piece)
    };
    let pieces: Vec<Piece> = seeds.par_iter().map(piece).collect::<Result<_>>()?;
    finite::output(joined(&mesh, pieces.into_iter().filter(|piece| !piece.triangles.is_empty())))
}

fn seeds(ctx: &Context<'_>, mesh: &Geometry, volume: Option<&Volume>) -> Result<Vec<DVec3>> {
    let (random, evenly) = (Random::new("shatter", ctx.get("seed")?), PerElement::Uniform(1.0));
    let faces = Faces::new(mesh, &evenly);
    let draw = |index: usize| {
        let mut random = random.of(index as i64);
        volume
            .and_then(|volume| volume.draw(&mut random))
            .or_else(|| Some(faces.as_ref()?.draw(&mut random).position(mesh)))
    };
    let points = match ctx.if_wired::<Geometry>("points")? {
        Some(points) => points,
        None => Geometry::from_points(Vec::from_iter((0..ctx.get("count")?).filter_map(draw))),
    };
    let distinct = points.first_coincident().into_iter().zip(0..).filter(|(first, own)| first == own);
    let seeds = Vec::from_iter(distinct.map(|(point, _)| points.positions()[point as usize].as_dvec3()));
    match seeds.len() {
        0 => bail!("there are no points to break the mesh round"),
        1..=MOST_PIECES => Ok(seeds),
        count => bail!("{count} pieces are more than the limit of {MOST_PIECES}"),
    }
}

#[derive(Default)]
struct Piece {
    /// Each point, and the place on the mesh whose attributes it takes.
    points: Vec<(Vec3, Site)>,
    /// Each with the triangle whose attributes it takes, and whether it is inside.
    triangles: Vec<([u32; 3], u32, bool)>,
}

impl Piece {
    fn add_point(&mut self, point: DVec3, site: Site) -> u32 {
        self.points.push((point.as_vec3(), site));
        self.points.len() as u32 - 1
    }

    fn add_polygon(&mut self, corners: &[u32], triangle: u32, is_inside: bool) {
        self.triangles
            .extend((2..corners.len()).map(|i| ([corners[0], corners[i - 1], corners[i]], triangle, is_inside)));
    }
}

/// Each cut is made in the whole mesh and then trimmed to the cell, so a flaw in one cannot spread to the next.
struct Breaker {
    target: Target,
    twins: Vec<u32>,
    is_solid: bool,
    is_inside_out: bool,
}

impl Breaker {
    fn piece(&self, cell: &Cell) -> Piece {
        let (mesh, mut piece, mut known) = (&self.target.geometry, Piece::default(), FxHashMap::default());
        let (low, high) = (cell.low.as_vec3(), cell.high.as_vec3());
        for (&points, element) in mesh.triangles().iter().zip(0..) {
            let [a, b, c] = mesh.corners(points);
            if (a.min(b).min(c).cmpgt(high) | a.max(b).max(c).cmplt(low)).any() {
                continue;
            }
            let mut polygon: Vec<Corner> =
                [a, b, c].map(|corner| corner.as_dvec3()).into_iter().zip(DVec3::AXES).collect();
            cell.walls.iter().for_each(|wall| wall.cut(&mut polygon));
            let mut point = |&(place, weights): &Corner| {
                let site = Site { element, points, weights: weights.as_vec3() };
                match DVec3::AXES.iter().position(|axis| *axis == weights) {
                    Some(corner) => *known.entry(points[corner]).or_insert_with(|| piece.add_point(place, site)),
                    None => piece.add_point(place, site),
                }
            };
            let corners = Vec::from_iter(polygon.iter().filter(|_| polygon.len() > 2).map(&mut point));
            piece.add_polygon(&corners, element, false);
        }
        (0..cell.walls.len()).filter(|_| self.is_solid).for_each(|wall| self.add_cut_face(&mut piece, cell, wall));
        piece
    }

    fn add_cut_face(&self, piece: &mut Piece, cell: &Cell, wall: usize) {
        let plane = cell.walls[wall];
        let middle = cell.low.midpoint(cell.high);
        let (origin, across) = (middle - plane.normal * plane.height(middle), plane.normal.any_orthonormal_vector());
        let up = plane.normal.cross(across);
        let flat = |point: DVec3| Vec2::new((point - origin).dot(across) as f32, (point - origin).dot(up) as f32);
        let (points, triangles) = filled(&Vec::from_iter(
            self.section(plane).into_iter().map(|outline| outline.into_iter().map(flat).collect()),
        ));
        let (mut hint, mut known) = (usize::MAX, FxHashMap::default());
        for [a, b, c] in triangles {
            let corners =
                if self.is_inside_out { [a, c, b] } else { [a, b, c] }.map(|corner| points[corner as usize].as_dvec2());
            let mut polygon = Vec::from(corners.map(|own| (origin + own.x * across + own.y * up, DVec3::ZERO)));
            cell.walls
                .iter()
                .enumerate()
                .filter(|other| other.0 != wall)
                .for_each(|(_, other)| other.cut(&mut polygon));
            let mut point = |&(place, _): &Corner| {
                *known.entry(place.as_vec3().to_array().map(f32::to_bits)).or_insert_with(|| {
                    let (item, weights) =
                        self.target.nearest(place.as_vec3(), f32::MAX, &mut hint).unwrap_or((0, Vec3::X));
                    piece.add_point(place, self.target.site(item, weights))
                })
            };
            let corners = Vec::from_iter(polygon.iter().filter(|_| polygon.len() > 2).map(&mut point));
            if let Some(&first) = corners.first() {
                piece.add_polygon(&corners, piece.points[first as usize].1.element, true);
            }
        }
    }

    /// The outlines where a plane cuts the mesh. One that a hole leaves open is closed straight across.
    fn section(&self, plane: Plane) -> Vec<Vec<DVec3>> {
        let mesh = &self.target.geometry;
        let heights = Vec::from_iter(mesh.positions().iter().map(|point| plane.height(point.as_dvec3())));
        // From the edge where a triangle goes up through the plane, to the one where it comes down. Each is (low, high).
        let mut onward = BTreeMap::<[u32; 2], Vec<[u32; 2]>>::new();
        for corners in mesh.triangles() {
            let is_high = corners.map(|corner| heights[corner as usize] > 0.0);
            let crossing = |rises: bool| (0..3).find(|&i| is_high[i] != rises && is_high[(i + 1) % 3] == rises);
            if let (Some(up), Some(down)) = (crossing(true), crossing(false)) {
                let edge = |low: usize, high: usize| [low, high].map(|i| self.twins[corners[i % 3] as usize]);
                onward.entry(edge(up, up + 1)).or_default().push(edge(down + 1, down));
            }
        }
        let place = |[low, high]: [u32; 2]| {
            let [from, to] = [low, high].map(|point| mesh.positions()[point as usize].as_dvec3());
            from.lerp(to, heights[low as usize] / (heights[low as usize] - heights[high as usize]))
        };
        let reached = rustc_hash::FxHashSet::from_iter(onward.values().flatten().copied());
        let mut starts = Vec::from_iter(onward.keys().copied());
        starts.sort_by_key(|edge| reached.contains(edge));
        let follow =
            |start| Vec::from_iter(std::iter::successors(Some(start), |edge| onward.get_mut(edge)?.pop()).map(place));
        starts.into_iter().map(follow).filter(|outline| outline.len() > 2).collect()
    }
}

fn joined(mesh: &Geometry, pieces: impl Iterator<Item = Piece>) -> Geometry {
    let (mut all, mut numbers) = (Piece::default(), Vec::new());
    for (piece, number) in pieces.zip(0i32..) {
        let start = all.points.len() as u32;
        all.triangles.extend(piece.triangles.iter().map(|own| (own.0.map(|corner| corner + start), own.1, own.2)));
        all.points.extend(piece.points);
        numbers.resize(all.triangles.len(), number);
    }
    Geometry::from_points(Vec::from_iter(all.points.iter().map(|own| own.0)))
        .with_triangles(all.triangles.iter().map(|own| own.0).collect())
        .with_blended_attributes_of(mesh, |i| all.points[i].1.blend_of())
        .with_attributes_of(mesh, Domain::Triangle, &Vec::from_iter(all.triangles.iter().map(|own| own.1)))
        .with_attribute("piece", Domain::Triangle, numbers)
        .with_attribute("inside", Domain::Triangle, Vec::from_iter(all.triangles.iter().map(|own| own.2)))
        .without_attribute(names::NORMAL)
}
