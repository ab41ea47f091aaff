//! Attaches controls to a liquid's surface, as points that it must reach. Lengths are in cells.

use std::collections::{HashMap, HashSet};

use glam::Vec3A;
use senrin_core::{Geometry, Result, bail};

use super::controls::Move;
use super::surface::{REACH, Surface, lengths_along};
use crate::tank::Tank;

/// Of a stroke, a curve or a patch that is given none.
const USUAL_WIDTH: f32 = 8.0;
const WIDTH_FOR_SPAN: f32 = 0.6;
/// Larger controls are sampled more thinly.
const MOST_POINTS: f32 = 400.0;
const LONGEST_MOVE: f32 = 100.0;
/// How near a solid a target slides, since the flow toward one fades out there.
const SLIDING_GAP: f32 = 1.0;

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

/// Why a control gives no targets.
pub enum Miss {
    Liquid,
    Other(senrin_core::Error),
}

impl Surface<'_> {
    pub fn targets(&self, control: &Move, warn: &dyn Fn(&str)) -> Result<Vec<Target>, Miss> {
        let (space, or_usual) =
            (self.grid.space, |metres: f32| if metres > 0.0 { metres / self.grid.space.cell } else { USUAL_WIDTH });
        let pair = |place, source| Target { place, source, slides: false, bend: Vec::new() };
        let targets = match control {
            Move::Drag { from, to } => {
                let source = self.held(space.local(*from)).ok_or(Miss::Liquid)?;
                vec![pair(self.slid(source, space.local(*to)), source)]
            }
            Move::Pin(place) => vec![pair(space.local(*place), space.local(*place))],
            Move::Stroke(stroke) => {
                let (eye, points) = (space.local(stroke.eye), self.line_of(stroke).ok_or(Miss::Liquid)?);
                let flat = if stroke.is_level { Vec3A::new(1.0, 1.0, 0.0) } else { Vec3A::ONE };
                // A wave is nearly as wide as it is long.
                let span = points[0].distance(points[points.len() - 1]);
                let width = match self.whole {
                    Some(_) if stroke.width == 0.0 => USUAL_WIDTH.max(WIDTH_FOR_SPAN * span),
                    _ => or_usual(stroke.width),
                };
                self.ribbon(&points, width, |point| ((point - eye) * flat).normalize_or(Vec3A::Y), warn)?
            }
            Move::Curve { points, across, width } => {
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
            Move::Patch { mesh, position, size } => {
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
                    let hits =
                        [normal?, -normal?].into_iter().filter_map(|ray| Some((self.grid.hit(place, ray)?, ray)));
                    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(depth, ray)| place + ray * depth)
                };
                let free = Vec::from_iter(places.iter().copied().filter(|place| self.grid.is_free(*place)));
                let target = |&place: &Vec3A| {
                    let source = below(place).or_else(|| self.nearest(place)).ok_or(Miss::Liquid)?;
                    Ok(pair(self.slid(source, place), source))
                };
                if free.is_empty() { &places } else { &free }.iter().map(target).collect::<Result<_, _>>()?
            }
        };
        self.check(&targets).map_err(Miss::Other)?;
        Ok(targets)
    }

    /// How far a point gets on its way to a place in a solid, by sliding along that.
    fn slid(&self, from: Vec3A, to: Vec3A) -> Vec3A {
        let Some(tank) = self.grid.tank.as_ref().filter(|tank| tank.clearance(to) < 0.25) else { return to };
        let gap = SLIDING_GAP.min(tank.size.min_element() / 2.0);
        let steps = (2.0 * from.distance(to)).ceil().clamp(1.0, 4.0 * LONGEST_MOVE);
        let step = ((to - from) / steps).clamp_length_max(0.5);
        (0..steps as u32).fold(from, |place, _| {
            tank.kept_from_obstacles(place + step, gap).max(Vec3A::splat(gap)).min(tank.size - gap)
        })
    }

    fn check(&self, targets: &[Target]) -> Result<()> {
        if targets.is_empty() || targets.iter().any(|target| !self.grid.is_free(target.place)) {
            bail!("has its target inside a solid, or outside the tank");
        }
        if !targets.iter().all(|target| target.place.distance(target.source) <= LONGEST_MOVE) {
            bail!("would move the liquid over {LONGEST_MOVE} cells");
        }
        Ok(())
    }

    /// The two edges of a ribbon. They may stop at a solid, so that no strip along that is left free.
    fn sides(&self, centre: Vec3A, across: Vec3A, width: f32) -> [Vec3A; 2] {
        let tank = self.grid.tank.as_ref().filter(|tank| self.whole.is_some() && tank.clearance(centre) > SLIDING_GAP);
        [-across, across].map(|way| {
            let is_blocked = |tank: &Tank, along: f32| tank.clearance(centre + way * (along + 0.25)) < SLIDING_GAP;
            let steps = (0..).map(|step| 0.25 * step as f32).take_while(|along| *along < 0.5 * width);
            centre
                + way
                    * tank.and_then(|tank| steps.clone().find(|along| is_blocked(tank, *along))).unwrap_or(0.5 * width)
        })
    }

    /// Points along a line and across it. Those in solids are left out.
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
        // The flow is smooth over a dozen cells. With rows farther apart than this, the fit would furrow between them.
        let [along, aside] = if self.whole.is_some() { [2.0, 3.0] } else { [1.0, 2.0] };
        let thinning = ((length / along + 1.0) * (width / aside + 1.0) / MOST_POINTS).sqrt().max(1.0);
        let [columns, rows] =
            [length / along, width / aside].map(|count| (count / thinning).round().min(MOST_POINTS) as i32);
        // With a row along its middle, it is fitted alike on both sides.
        let rows = if self.whole.is_some() { rows + rows % 2 } else { rows };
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
        if centres.iter().any(|centre| !self.grid.is_free(*centre)) {
            warn("runs partly inside a solid, and that part is left out");
        }
        let spots = (0..=columns).flat_map(|column| (0..=rows).map(move |row| (column, row)));
        let sides = Vec::from_iter(centres.iter().map(|centre| self.sides(*centre, across(*centre), width)));
        let place = |(column, row): (i32, i32)| {
            let [near, far] = sides[column as usize];
            near.lerp(far, if rows == 0 { 0.5 } else { row as f32 / rows as f32 })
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
    let (spacing, mut taken) = ((2.0 * area / MOST_POINTS).sqrt().max(1.0), HashSet::new());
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
