//! The places of the particles that would fill a shape.

use glam::{Vec2, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use senrin_core::{Bounds, Domain, Geometry, Polyline, Progress, Result, bail};
use senrin_space::Target;

use crate::lattice::{Space, solid};
use crate::simulate::spots_within;
use crate::solids::in_closed_part;
use crate::tank::Tank;

/// In cells: half of the thinnest sheet that holds together, and of the thinnest part that is given no thickness.
const THINNEST: f32 = 1.0;
const USUAL_ROPE: f32 = 2.0;

/// What is puffed up.
enum Sheet {
    Faces(Target),
    /// Closed loops in one plane. Where they overlap there is a hole.
    Loops {
        origin: Vec3,
        axes: glam::Mat3,
        edges: Vec<[Vec2; 2]>,
    },
}

impl Sheet {
    /// The nearest place on it, if `point` lies over it and within `reach`.
    fn foot(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        match self {
            Self::Faces(faces) => nearest(faces, point, reach),
            Self::Loops { origin, axes, edges } => {
                let place = axes.transpose() * (point - origin);
                let crosses = |[a, b]: &&[Vec2; 2]| {
                    (a.y > place.y) != (b.y > place.y) && place.x < a.x + (place.y - a.y) / (b.y - a.y) * (b.x - a.x)
                };
                (place.z.abs() < reach && edges.iter().filter(crosses).count() % 2 == 1)
                    .then(|| point - axes.z_axis * place.z)
            }
        }
    }

    /// With their edges. `None` if they enclose nothing.
    fn of_loops(curves: &Geometry, loops: &[Polyline]) -> Option<(Self, Vec<[Vec3; 2]>)> {
        let ends_of = |line: &Polyline| {
            let points = &curves.positions()[line.points()];
            Vec::from_iter((0..points.len()).map(|index| [points[index], points[(index + 1) % points.len()]]))
        };
        let edges = Vec::from_iter(loops.iter().flat_map(ends_of));
        let origin = Bounds::of(edges.iter().map(|edge| edge[0])).center();
        let areas = Vec::from_iter(edges.iter().map(|[a, b]| (a - origin).cross(b - origin)));
        let largest = *areas.iter().max_by(|a, b| a.length().total_cmp(&b.length()))?;
        let normal = areas.iter().map(|area| area * area.dot(largest).signum()).sum::<Vec3>().try_normalize()?;
        let (across, along) = normal.any_orthonormal_pair();
        let axes = glam::Mat3::from_cols(across, along, normal);
        let flat =
            Vec::from_iter(edges.iter().map(|edge| edge.map(|end| (axes.transpose() * (end - origin)).truncate())));
        let edges = flat.iter().map(|edge| edge.map(|end| origin + axes * end.extend(0.0))).collect();
        Some((Self::Loops { origin, axes, edges: flat }, edges))
    }
}

fn nearest(target: &Target, point: Vec3, reach: f32) -> Option<Vec3> {
    let (item, weights) = target.nearest(point, reach, &mut 0)?;
    Some(target.site(item, weights).position(&target.geometry))
}

/// The edges that only one face has.
fn rim_of(mesh: &Geometry) -> Vec<[Vec3; 2]> {
    let (twins, mut uses) = (mesh.first_coincident(), FxHashMap::<[u32; 2], u32>::default());
    for [a, b, c] in mesh.triangles().iter().map(|triangle| triangle.map(|corner| twins[corner as usize])) {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            *uses.entry([from.min(to), from.max(to)]).or_default() += 1;
        }
    }
    let mut rim = Vec::from_iter(uses.into_iter().filter(|(_, uses)| *uses == 1).map(|(edge, _)| edge));
    rim.sort_unstable();
    rim.into_iter().map(|edge| edge.map(|end| mesh.positions()[end as usize])).collect()
}

/// For the spots that are being filled.
struct Filling<'a> {
    spots: Space,
    is_inside: Vec<bool>,
    /// In metres: half of the thickness that is asked for, the most that it may be otherwise, and a tank's cell.
    half: Option<f32>,
    most_half: f32,
    cell: f32,
    is_emboldened: bool,
    progress: Progress<'a>,
}

impl Filling<'_> {
    fn measured<T: Send>(&self, measure: impl Fn(Vec3) -> Option<T> + Sync) -> Result<Vec<(usize, T)>> {
        let spots = (0..self.is_inside.len()).into_par_iter().with_min_len(256);
        let place = |index: usize| self.spots.world(self.spots.lattice.corner(index) + 0.5);
        let all =
            spots.filter(|_| self.progress.check().is_ok()).filter_map(|index| Some((index, measure(place(index))?)));
        let all = all.collect();
        self.progress.check().map(|()| all)
    }

    /// Like a cushion, it keeps the sheet's outline and is round toward it.
    fn add_puffed(&mut self, sheet: &Sheet, rim: Vec<[Vec3; 2]>) -> Result<()> {
        let lines = (0..rim.len() as u32).map(|edge| Polyline { start: 2 * edge, len: 2, closed: false }).collect();
        let rim = Geometry::from_points(rim.into_flattened()).with_polylines(lines);
        let rim = Target::new(&rim, Domain::Polyline, self.progress)?;
        let over = self.measured(|place| {
            let foot = sheet.foot(place, self.most_half)?;
            Some((foot.distance(place), nearest(&rim, foot, f32::MAX).map_or(f32::MAX, |edge| edge.distance(foot))))
        })?;
        let widest = over.iter().map(|(_, (_, inward))| *inward).fold(0.0, f32::max).min(4.0 * self.most_half);
        // A thread much under two cells across would break into drops.
        let lacking = THINNEST * self.cell - widest;
        if lacking > 0.1 * self.cell {
            self.add_round(&rim, lacking.max(0.5 * self.cell))?;
            self.is_emboldened = true;
        }
        let usual = (0.5 * widest).max((1.5 * widest).min(USUAL_ROPE * self.cell));
        let half = self.half.unwrap_or(usual).max(THINNEST * self.cell).min(self.most_half);
        for (index, (height, inward)) in over {
            let outward = (1.0 - inward / widest.min(1.5 * half)).max(0.0);
            self.is_inside[index] |= (height / half).powi(2) + outward * outward < 1.0;
        }
        Ok(())
    }

    fn add_round(&mut self, ropes: &Target, radius: f32) -> Result<()> {
        self.measured(|place| nearest(ropes, place, radius))?.iter().for_each(|own| self.is_inside[own.0] = true);
        Ok(())
    }
}

#[derive(Default)]
pub struct Filled {
    /// Half a cell apart, within the tank, and in its obstacles too.
    pub places: Vec<Vec3>,
    /// Whether parts that were too thin have been widened.
    pub is_emboldened: bool,
}

/// A `thickness` of 0 suits the shape.
pub fn places_in(shape: &Geometry, thickness: f32, tank: &Tank, progress: Progress<'_>) -> Result<Filled> {
    let Some(bounds) = shape.bounds().filter(|_| shape.len(Domain::Triangle) + shape.len(Domain::Polyline) > 0) else {
        bail!("has no faces or curves; wire a mesh, a `text` or a `spline` to `shape`")
    };
    let half = Some(0.5 * thickness).filter(|half| *half > 0.0);
    let most_half = half.unwrap_or(0.15 * bounds.size().max_element()).max(USUAL_ROPE * tank.cell);
    let spots = spots_within(tank, Bounds::of([bounds.min - most_half, bounds.max + most_half]))?;
    senrin_core::memory::ensure(spots.lattice.len() as u64, 40, "places to fill")?;
    let is_closed = in_closed_part(shape);
    let [closed, open] = [true, false].map(|wanted| {
        let faces = shape.triangles().iter().zip(&is_closed).filter(|(_, own)| **own == wanted).map(|(face, _)| *face);
        Geometry::from_points(shape.positions().to_vec()).with_triangles(faces.collect())
    });
    let is_inside = solid::inside(&spots.lattice, &spots.triangles(&closed, 1.0), progress)?;
    let mut filling = Filling { spots, is_inside, half, most_half, cell: tank.cell, is_emboldened: false, progress };
    if !open.triangles().is_empty() {
        filling.add_puffed(&Sheet::Faces(Target::new(&open, Domain::Triangle, progress)?), rim_of(&open))?;
    }
    let is_loop = |line: &Polyline| {
        let points = &shape.positions()[line.points()];
        points.len() > 2 && (line.closed || points.first() == points.last())
    };
    let (loops, ropes): (Vec<Polyline>, Vec<Polyline>) = shape.polylines().iter().copied().partition(is_loop);
    if let Some((sheet, rim)) = Sheet::of_loops(shape, &loops) {
        filling.add_puffed(&sheet, rim)?;
    }
    if !ropes.is_empty() {
        let ropes = Geometry::from_points(shape.positions().to_vec()).with_polylines(ropes);
        let radius = half.unwrap_or(USUAL_ROPE * tank.cell).max(THINNEST * tank.cell);
        filling.add_round(&Target::new(&ropes, Domain::Polyline, progress)?, radius)?;
    }
    let inside = (0..spots.lattice.len()).filter(|&index| filling.is_inside[index] && spots.lattice.holds(index));
    let places = inside.map(|index| spots.world(spots.lattice.corner(index) + 0.5)).collect();
    Ok(Filled { places, is_emboldened: filling.is_emboldened })
}
