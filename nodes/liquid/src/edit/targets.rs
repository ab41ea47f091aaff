//! Attaches controls to a liquid's surface, as points that it must reach. Lengths are in cells.

use std::collections::HashMap;

use glam::{Vec3, Vec3A};
use senrin_core::{Domain, Geometry, Result, bail};

use super::controls::Control;
use crate::grid::Grid;

/// How far from the surface a control may take hold.
const REACH: f32 = 6.0;
/// Of a stroke, a curve or a patch that is given none.
const USUAL_WIDTH: f32 = 8.0;
/// Larger controls are sampled more thinly.
const MOST_POINTS: f32 = 400.0;
const LONGEST_MOVE: f32 = 100.0;

#[derive(Clone)]
pub struct Target {
    pub place: Vec3A,
    /// The point of the surface that goes there or, if it `slides`, just the nearest.
    pub source: Vec3A,
    /// Whether any part of the surface will do.
    pub slides: bool,
    /// The weights of its second differences, for points of the same control.
    pub bend: Vec<(usize, f32)>,
}

/// The free surface of a grid, away from solids.
pub struct Surface<'a> {
    pub grid: &'a Grid,
    /// With their normals.
    points: Vec<(Vec3A, Vec3A)>,
}

/// Why a control gives no targets.
pub enum Miss {
    Liquid,
    Other(senrin_core::Error),
}

impl<'a> Surface<'a> {
    pub fn of(grid: &'a Grid) -> Self {
        let mesh = Grid { velocities: None, ..grid.clone() }.surface();
        let normals = mesh.normals_on(Domain::Point);
        let all = mesh
            .positions()
            .iter()
            .zip(normals.iter())
            .map(|(point, normal)| (grid.space.local(*point), Vec3A::from(*normal)));
        Self {
            grid,
            points: all
                .filter(|(point, _)| grid.tank.as_ref().is_none_or(|tank| tank.clearance(*point) > 0.9))
                .collect(),
        }
    }

    fn is_free(&self, place: Vec3A) -> bool {
        self.grid.tank.as_ref().is_none_or(|tank| tank.clearance(place) > 0.0)
    }

    fn nearest(&self, place: Vec3A) -> Option<Vec3A> {
        let (point, normal) =
            *self.points.iter().min_by(|a, b| a.0.distance_squared(place).total_cmp(&b.0.distance_squared(place)))?;
        let near = point + (place - point).reject_from_normalized(normal).clamp_length_max(0.75);
        Some(near - normal * self.grid.at(near).clamp(-0.5, 0.5))
    }

    /// The first multiple of `ray` at which it passes through the surface.
    fn hit(&self, from: Vec3A, ray: Vec3A) -> Option<f32> {
        let (low, high) = (-from / ray, (self.grid.space.lattice.cells.as_vec3a() - from) / ray);
        let (start, end, step) =
            (low.min(high).max_element().max(0.0), low.max(high).min_element(), 0.5 / ray.length());
        let depths = (0..1 << 22).map(|count| start + count as f32 * step).take_while(|depth| depth + step < end);
        depths.filter(|depth| self.is_free(from + ray * depth)).find_map(|depth| {
            let (near, far) = (self.grid.at(from + ray * depth), self.grid.at(from + ray * (depth + step)));
            ((near < 0.0) != (far < 0.0)).then(|| depth + step * near / (near - far))
        })
    }

    /// Where a ray hits the surface or, failing that, passes near it.
    fn depth(&self, eye: Vec3A, ray: Vec3A) -> Option<f32> {
        self.hit(eye, ray).or_else(|| {
            let passes = self.points.iter().map(|(point, _)| {
                let depth = ((*point - eye).dot(ray) / ray.length_squared()).max(0.0);
                (point.distance(eye + ray * depth), depth)
            });
            passes.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(gap, _)| *gap < REACH).map(|(_, depth)| depth)
        })
    }

    pub fn targets(&self, control: &Control, warn: &dyn Fn(&str)) -> Result<Vec<Target>, Miss> {
        let (space, or_usual) =
            (self.grid.space, |metres: f32| if metres > 0.0 { metres / self.grid.space.cell } else { USUAL_WIDTH });
        let held = |place: Vec3| {
            self.nearest(space.local(place))
                .filter(|source| source.distance(space.local(place)) < REACH)
                .ok_or(Miss::Liquid)
        };
        let pair = |place, source| Target { place, source, slides: false, bend: Vec::new() };
        let targets = match control {
            Control::Drag { from, to } => vec![pair(space.local(*to), held(*from)?)],
            Control::Pin(place) => vec![pair(space.local(*place), space.local(*place))],
            Control::Stroke { eye, rays, width, is_level } => {
                let (eye, rays) = (space.local(*eye), Vec::from_iter(rays.iter().map(|ray| Vec3A::from(*ray))));
                let rays = upright(&rays).filter(|_| *is_level).unwrap_or(rays);
                let [first, last] = [rays[0], rays[rays.len() - 1]].map(|ray| self.depth(eye, ray));
                let (first, last) = first.or(last).zip(last.or(first)).ok_or(Miss::Liquid)?;
                let lengths = lengths_along(&rays);
                let depth = |length: &f32| first + (last - first) * length / lengths[lengths.len() - 1].max(1e-9);
                let points = Vec::from_iter(rays.iter().zip(&lengths).map(|(ray, length)| eye + *ray * depth(length)));
                let flat = if *is_level { Vec3A::new(1.0, 1.0, 0.0) } else { Vec3A::ONE };
                self.ribbon(&points, or_usual(*width), |point| ((point - eye) * flat).normalize_or(Vec3A::Y), warn)?
            }
            Control::Curve { points, across, width } => {
                let points = Vec::from_iter(points.iter().map(|point| space.local(*point)));
                let farthest = points
                    .iter()
                    .map(|point| (*point - points[0]).cross(Vec3A::Z))
                    .max_by(|a, b| a.length().total_cmp(&b.length()));
                let across = Vec3A::from(*across)
                    .try_normalize()
                    .or(farthest.and_then(Vec3A::try_normalize))
                    .unwrap_or(Vec3A::Y);
                self.ribbon(&points, or_usual(*width), |_| across, warn)?
            }
            Control::Patch { mesh, position, size } => {
                let (places, normal) = match space.triangles(mesh, 1.0) {
                    faces if faces.is_empty() => {
                        (samples(&square(space.local(*position), or_usual(*size))), Some(Vec3A::Z))
                    }
                    faces => (
                        samples(&Vec::from_iter(
                            faces.iter().map(|face| face.map(|corner| corner + Vec3A::from(*position) / space.cell)),
                        )),
                        facing(mesh),
                    ),
                };
                let below = |place: Vec3A| {
                    let hits = [normal?, -normal?].into_iter().filter_map(|ray| Some((self.hit(place, ray)?, ray)));
                    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(depth, ray)| place + ray * depth)
                };
                let free = Vec::from_iter(places.iter().copied().filter(|place| self.is_free(*place)));
                let free = if free.is_empty() { &places } else { &free };
                free.iter()
                    .map(|&place| Ok(pair(place, below(place).or_else(|| self.nearest(place)).ok_or(Miss::Liquid)?)))
                    .collect::<Result<_, _>>()?
            }
        };
        self.check(&targets).map_err(Miss::Other)?;
        Ok(targets)
    }

    fn check(&self, targets: &[Target]) -> Result<()> {
        if targets.is_empty() || targets.iter().any(|target| !self.is_free(target.place)) {
            bail!("has its target inside a solid, or outside the tank");
        }
        if !targets.iter().all(|target| target.place.distance(target.source) <= LONGEST_MOVE) {
            bail!("would move the liquid over {LONGEST_MOVE} cells");
        }
        Ok(())
    }

    /// A cell apart along a line, and two across it. Points in solids are left out.
    fn ribbon(
        &self,
        line: &[Vec3A],
        width: f32,
        across: impl Fn(Vec3A) -> Vec3A,
        warn: &dyn Fn(&str),
    ) -> Result<Vec<Target>, Miss> {
        let lengths = lengths_along(line);
        let length = lengths[lengths.len() - 1];
        if !length.is_finite() {
            return Err(Miss::Liquid);
        }
        let thinning = ((length + 1.0) * (0.5 * width + 1.0) / MOST_POINTS).sqrt().max(1.0);
        let (columns, rows) = (
            (length / thinning).round().min(MOST_POINTS) as i32,
            (0.5 * width / thinning).round().min(MOST_POINTS) as i32,
        );
        let (along, aside) = (length / columns.max(1) as f32, width / rows.max(1) as f32);
        let centres = Vec::from_iter((0..=columns).map(|column| {
            let next = lengths.partition_point(|length| *length < column as f32 * along).min(line.len() - 1);
            let before = next.saturating_sub(1);
            line[before].lerp(
                line[next],
                ((column as f32 * along - lengths[before]) / (lengths[next] - lengths[before]).max(1e-9)).min(1.0),
            )
        }));
        let is_near = |point: &Vec3A| self.nearest(*point).is_some_and(|near| near.distance(*point) < 2.0 * REACH);
        if !centres.iter().any(is_near) {
            return Err(Miss::Liquid);
        }
        if centres.iter().any(|centre| !self.is_free(*centre)) {
            warn("runs partly inside a solid, and that part is left out");
        }
        let spots = (0..=columns).flat_map(|column| (0..=rows).map(move |row| (column, row)));
        let place = |(column, row): (i32, i32)| {
            centres[column as usize] + across(centres[column as usize]) * (row as f32 - 0.5 * rows as f32) * aside
        };
        // Nothing can move toward a solid from right beside it.
        let spots = Vec::from_iter(
            spots.filter(|spot| self.grid.tank.as_ref().is_none_or(|tank| tank.clearance(place(*spot)) > 0.5)),
        );
        let indices: HashMap<(i32, i32), usize> = spots.iter().copied().zip(0..).collect();
        let target = |&(column, row): &(i32, i32)| {
            let second_difference = |(columns, rows, spacing): (i32, i32, f32)| {
                let [before, own, after] =
                    [-1, 0, 1].map(|side| indices.get(&(column + side * columns, row + side * rows)).copied());
                Some(
                    [(before?, 1.0), (own?, -2.0), (after?, 1.0)]
                        .map(|(index, weight)| (index, weight / (spacing * spacing))),
                )
            };
            let bend = [(1, 0, along), (0, 1, aside)].into_iter().filter_map(second_difference).flatten().collect();
            Ok(Target {
                place: place((column, row)),
                source: self.nearest(place((column, row))).ok_or(Miss::Liquid)?,
                slides: true,
                bend,
            })
        };
        spots.iter().map(target).collect()
    }
}

/// The rays, each a unit long in their level direction, so that one depth is an upright plane. `None` if they are too steep.
fn upright(rays: &[Vec3A]) -> Option<Vec<Vec3A>> {
    let ahead = (rays[0] + rays[rays.len() - 1]).with_z(0.0).try_normalize()?;
    rays.iter().map(|ray| (ray.dot(ahead) > 0.5).then(|| *ray / ray.dot(ahead))).collect()
}

fn lengths_along(line: &[Vec3A]) -> Vec<f32> {
    line.iter()
        .scan((0.0, line[0]), |(length, last), point| {
            (*length, *last) = (*length + last.distance(*point), *point);
            Some(*length)
        })
        .collect()
}

fn square(centre: Vec3A, side: f32) -> [[Vec3A; 3]; 2] {
    let [a, b, c, d] =
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, y)| centre + side * Vec3A::new(x, y, 0.0));
    [[a, b, c], [c, d, a]]
}

/// `None` for a mesh that faces every way, as a closed one does.
fn facing(mesh: &Geometry) -> Option<Vec3A> {
    let sum: glam::DVec3 = mesh.triangles().iter().map(|&triangle| mesh.area_vector(triangle)).sum();
    (sum.length() > 0.3 * mesh.area()).then(|| sum.normalize().as_vec3a())
}

/// Points on the faces, about a cell apart.
fn samples(faces: &[[Vec3A; 3]]) -> Vec<Vec3A> {
    let area: f32 = faces.iter().map(|[a, b, c]| 0.5 * (*b - *a).cross(*c - *a).length()).sum();
    let (spacing, mut taken) = ((2.0 * area / MOST_POINTS).sqrt().max(1.0), std::collections::HashSet::new());
    let mut points = Vec::from_iter(
        faces
            .iter()
            .flat_map(|&[a, b, c]| {
                let cuts = (a.distance(b).max(b.distance(c)) / spacing - 1e-3).ceil().clamp(1.0, 64.0) as u32;
                (0..=cuts).flat_map(move |i| {
                    (0..=i).map(move |j| a + ((b - a) * i as f32 + (c - b) * j as f32) / cuts as f32)
                })
            })
            .filter(|point| taken.insert((*point / spacing + 0.01).floor().as_ivec3())),
    );
    let (every, mut count) = (points.len().div_ceil(MOST_POINTS as usize), 0);
    points.retain(|_| (count % every == 0, count += 1).0);
    points
}
