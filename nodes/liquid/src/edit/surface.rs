//! Finds places on a liquid's free surface, and the depth of what is drawn over it. Lengths are in cells.

use glam::Vec3A;
use senrin_core::Domain;

use super::controls::Stroke;
use crate::grid::Grid;

/// How far from the surface a control may take hold.
pub const REACH: f32 = 6.0;
/// Liquid that stands this far over its usual level is a feature of it.
const PROMINENT: f32 = 2.0;

/// The free surface of a grid, away from solids.
pub struct Surface<'a> {
    pub grid: &'a Grid,
    /// The liquid with its thin parts, if controls are to suit them.
    pub whole: Option<&'a Grid>,
    /// With their normals.
    points: Vec<(Vec3A, Vec3A)>,
}

impl Grid {
    pub fn is_free(&self, place: Vec3A) -> bool {
        self.tank.as_ref().is_none_or(|tank| tank.clearance(place) > 0.0)
    }

    /// The first multiple of `ray` at which it passes through the surface.
    pub fn hit(&self, from: Vec3A, ray: Vec3A) -> Option<f32> {
        let (low, high) = (-from / ray, (self.space.lattice.cells.as_vec3a() - from) / ray);
        let (start, end, step) =
            (low.min(high).max_element().max(0.0), low.max(high).min_element(), 0.5 / ray.length());
        let depths = (0..1 << 22).map(|count| start + count as f32 * step).take_while(|depth| depth + step < end);
        depths.filter(|depth| self.is_free(from + ray * depth)).find_map(|depth| {
            let (near, far) = (self.at(from + ray * depth), self.at(from + ray * (depth + step)));
            ((near < 0.0) != (far < 0.0)).then(|| depth + step * near / (near - far))
        })
    }

    /// The share of the free space within `radius` that is liquid.
    pub fn share_round(&self, centre: Vec3A, radius: f32) -> f32 {
        let offsets = (0..729).map(|i| Vec3A::new((i % 9) as f32, (i / 9 % 9) as f32, (i / 81) as f32) / 4.0 - 1.0);
        let places = offsets.filter(|offset| offset.length() <= 1.0).map(|offset| centre + radius * offset);
        let (wet, free) = places
            .filter(|place| self.is_free(*place))
            .fold((0.0, 0.0), |(wet, free), place| (wet + f32::from(self.at(place) < 0.0), free + 1.0));
        wet / f32::max(free, 1.0)
    }
}

impl Stroke {
    /// Its eye and its rays. Along a level one's, a single depth is an upright plane.
    fn view(&self, grid: &Grid) -> (Vec3A, Vec<Vec3A>) {
        let rays = Vec::from_iter(self.rays.iter().map(|ray| Vec3A::from(*ray)));
        (grid.space.local(self.eye), upright(&rays).filter(|_| self.is_level).unwrap_or(rays))
    }

    /// Whether one of its ends is drawn on liquid that `whole` has and `opened` lacks.
    pub fn ends_on_thin_liquid(&self, opened: &Grid, whole: &Grid) -> bool {
        let (eye, rays) = self.view(whole);
        let is_thin = |ray: Vec3A| whole.hit(eye, ray).is_some_and(|depth| opened.at(eye + ray * depth) > 1.5);
        is_thin(rays[0]) || is_thin(rays[rays.len() - 1])
    }
}

impl<'a> Surface<'a> {
    pub fn of(grid: &'a Grid, whole: Option<&'a Grid>) -> Self {
        let mesh = Grid { velocities: None, ..grid.clone() }.surface();
        let normals = mesh.normals_on(Domain::Point);
        let all = mesh
            .positions()
            .iter()
            .zip(normals.iter())
            .map(|(point, normal)| (grid.space.local(*point), Vec3A::from(*normal)));
        Self {
            grid,
            whole,
            points: all
                .filter(|(point, _)| grid.tank.as_ref().is_none_or(|tank| tank.clearance(*point) > 0.9))
                .collect(),
        }
    }

    pub fn places(&self) -> impl Iterator<Item = Vec3A> {
        self.points.iter().map(|own| own.0)
    }

    pub fn nearest(&self, place: Vec3A) -> Option<Vec3A> {
        let (point, normal) =
            *self.points.iter().min_by(|a, b| a.0.distance_squared(place).total_cmp(&b.0.distance_squared(place)))?;
        let near = point + (place - point).reject_from_normalized(normal).clamp_length_max(0.75);
        Some(near - normal * self.grid.at(near).clamp(-0.5, 0.5))
    }

    /// Where a ray hits the surface or, failing that, passes near it.
    fn depth(&self, eye: Vec3A, ray: Vec3A) -> Option<f32> {
        self.grid.hit(eye, ray).or_else(|| {
            let passes = self.points.iter().map(|(point, _)| {
                let depth = ((*point - eye).dot(ray) / ray.length_squared()).max(0.0);
                (point.distance(eye + ray * depth), depth)
            });
            passes.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(gap, _)| *gap < REACH).map(|(_, depth)| depth)
        })
    }

    /// The point that a drag from `place` takes hold of.
    pub fn held(&self, place: Vec3A) -> Option<Vec3A> {
        // Spray is too thin for a grid's surface, but shows in the weights of its velocities.
        let is_wet = |whole: &Grid| {
            let sums = whole.velocities.as_ref();
            whole.at(place) < 1.0 || sums.is_some_and(|sums| sums.0.lattice.at_centres(place).sample(&sums.1).w > 0.003)
        };
        if self.grid.at(place) > 1.0 && self.whole.is_some_and(is_wet) {
            return Some(place);
        }
        self.nearest(place).filter(|source| source.distance(place) < REACH)
    }

    /// The height that half of it lies under.
    pub fn level(&self) -> Option<f32> {
        let mut heights = Vec::from_iter(self.points.iter().filter(|own| own.1.z > 0.7).map(|own| own.0.z));
        heights.sort_by(f32::total_cmp);
        heights.get(heights.len() / 2).copied()
    }

    /// The middle of what stands out from the part that passes a test, or else of all of that part.
    pub fn middle(&self, passes: impl Fn(Vec3A) -> bool) -> Option<Vec3A> {
        let level = self.level()?;
        let weighted = self
            .points
            .iter()
            .filter(|own| passes(own.0))
            .map(|(point, _)| point.as_dvec3().extend(1.0) * f64::from((point.z - level - PROMINENT).max(0.01)));
        weighted.reduce(|sum, own| sum + own).map(|sum| (sum.truncate() / sum.w).as_vec3a())
    }

    /// Where a stroke lies, between the depths of its two ends.
    pub fn line_of(&self, stroke: &Stroke) -> Option<Vec<Vec3A>> {
        let (eye, rays) = stroke.view(self.grid);
        let [first, last] = [rays[0], rays[rays.len() - 1]].map(|ray| self.depth(eye, ray));
        let (mut first, mut last) = first.or(last).zip(last.or(first))?;
        let lengths = lengths_along(&rays);
        let length = lengths[lengths.len() - 1].max(1e-9);
        // An end in the air is seen against liquid that is far behind it.
        if self.whole.is_some() && (first - last).abs() > 0.5 * length * first.min(last) {
            (first, last) = (first.min(last), first.min(last));
        }
        let depth = |along: &f32| first + (last - first) * along / length;
        Some(rays.iter().zip(&lengths).map(|(ray, along)| eye + *ray * depth(along)).collect())
    }

    /// Where a closed stroke lies: over the liquid that stands out under it, but no farther back than its foot is drawn.
    pub fn outline_of(&self, stroke: &Stroke) -> Option<Vec<Vec3A>> {
        let (eye, rays) = stroke.view(self.grid);
        let first = rays[0];
        // Each ray is a unit long in this direction.
        let spread = rays.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first));
        let ahead = spread.max_by(|a, b| a.length().total_cmp(&b.length()))?;
        let ahead = Some(ahead / ahead.dot(first)).filter(|ahead| ahead.is_finite())?;
        let right = ahead.cross(Vec3A::Z).normalize_or(Vec3A::X);
        let sides = rays.iter().map(|ray| ray.dot(right));
        let between = sides.clone().fold(f32::MAX, f32::min)..=sides.fold(f32::MIN, f32::max);
        let is_under = |point: Vec3A| between.contains(&((point - eye).dot(right) / (point - eye).dot(ahead)));
        let over = (self.middle(is_under).or_else(|| self.middle(|_| true))? - eye).dot(ahead);
        let foot = rays.iter().min_by(|a, b| a.z.total_cmp(&b.z)).and_then(|ray| self.grid.hit(eye, *ray));
        let level = self.level()?;
        let is_sunk = |ray: &Vec3A| (eye + ray * over).z < level;
        let depth = foot.filter(|_| rays.iter().any(is_sunk)).map_or(over, |foot| foot.min(over));
        (depth > 0.0).then(|| rays.iter().map(|ray| eye + ray * depth).collect())
    }
}

/// The rays, each a unit long in their level direction, so that one depth is an upright plane. `None` if they are too steep.
fn upright(rays: &[Vec3A]) -> Option<Vec<Vec3A>> {
    let ahead = (rays[0] + rays[rays.len() - 1]).with_z(0.0).try_normalize()?;
    rays.iter().map(|ray| (ray.dot(ahead) > 0.5).then(|| *ray / ray.dot(ahead))).collect()
}

pub fn lengths_along(line: &[Vec3A]) -> Vec<f32> {
    line.iter()
        .scan((0.0, line[0]), |(length, last), point| {
            (*length, *last) = (*length + last.distance(*point), *point);
            Some(*length)
        })
        .collect()
}
