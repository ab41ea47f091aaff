//! Points as spheres and curves as tubes, made ready for rays. A segment is the hull of the spheres at its two ends.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Vec3, Vec3A};
use senrin_core::{Domain, Geometry, Placement, Progress, Result, names};
use senrin_space::{Extent, Instant, MovingBoxes, Ray, Tree};

use super::form::Hit;
use super::surface::{OFFSET, Surface};
use crate::sampler::around;

/// The overlapping segments that a ray follows on its way out of them.
const MOST_JOINED: usize = 256;

pub struct Strands {
    pub geometry: Geometry,
    /// A point is a segment from itself to itself.
    pub segments: Vec<[u32; 2]>,
    radii: Arc<Vec<f32>>,
    pub tree: Tree,
}

/// The centres and the radii of a segment's ends.
#[derive(Clone, Copy)]
pub struct Cone([Vec3A; 2], [f32; 2]);

impl Cone {
    pub fn extent(&self) -> Extent {
        let Self([a, b], [at_a, at_b]) = *self;
        let rounding = 1e-6 * a.abs().max(b.abs());
        Extent((a - at_a).min(b - at_b) - rounding, (a + at_a).max(b + at_b) + rounding)
    }

    /// Of a sphere, or of a tube's side.
    pub fn area(&self) -> f32 {
        let Self([a, b], [at_a, at_b]) = *self;
        if a == b { 4.0 * PI * at_a * at_a } else { PI * (at_a + at_b) * a.distance(b) }
    }

    /// The axis, its length, and the sine of the angle by which the side leans. `None` if one end holds the other.
    #[inline]
    fn side(&self) -> Option<(Vec3A, f32, f32)> {
        let (axis, length) = (self.0[1] - self.0[0]).normalize_and_length();
        let sine = (self.1[0] - self.1[1]) / length;
        (sine.abs() < 1.0).then_some((axis, length, sine))
    }

    /// Where a ray of unit length enters and leaves it. The first is the greater if it misses.
    #[inline]
    fn span(&self, ray: &Ray) -> [f32; 2] {
        let (Self([a, b], radii), direction) = (*self, ray.direction);
        // Distances are measured from beside it, or they would swamp a small radius.
        let mut start = (a.midpoint(b) - ray.origin).dot(direction);
        let mut span = [f32::INFINITY, f32::NEG_INFINITY];
        let mut include = |distance: f32| span = [span[0].min(distance), span[1].max(distance)];
        for (centre, radius) in [(a, radii[0]), (b, radii[1])].into_iter().take(if a == b { 1 } else { 2 }) {
            let nearest = (centre - ray.origin).dot(direction);
            let squared = radius * radius - (ray.origin - centre + direction * nearest).length_squared();
            if squared > 0.0 {
                [-1.0, 1.0].into_iter().for_each(|sign| include(nearest + sign * squared.sqrt()));
            }
        }
        if let Some((axis, length, sine)) = self.side() {
            let (rise, across) = (direction.dot(axis), |own: Vec3A| own - axis * own.dot(axis));
            let drift = across(direction);
            let closest = -across(ray.origin - a + direction * start).dot(drift) / drift.length_squared().max(1e-12);
            start += closest.clamp(-length, length);
            let origin = ray.origin - a + direction * start;
            let (height, aside, squared_cosine) = (origin.dot(axis), across(origin), 1.0 - sine * sine);
            let (radius, narrowing) = (radii[0] - sine * height, sine * rise);
            let quadratic = squared_cosine * drift.length_squared() - narrowing * narrowing;
            let linear = squared_cosine * aside.dot(drift) + radius * narrowing;
            let root =
                (linear * linear - quadratic * (squared_cosine * aside.length_squared() - radius * radius)).sqrt();
            for distance in [(-linear - root) / quadratic, (-linear + root) / quadratic] {
                if (radii[0] * sine..=length + radii[1] * sine).contains(&(height + rise * distance)) {
                    include(start + distance);
                }
            }
        }
        span
    }

    /// How far along it the sphere lies that a point on its surface is on, and the way out there.
    fn place_of(&self, ray: &Ray, distance: f32) -> (f32, Vec3A) {
        let Self([a, b], radii) = *self;
        let offset = ray.origin - a + ray.direction * distance;
        let share = self.side().map_or(f32::from(radii[1] > radii[0]), |(axis, length, sine)| {
            let aside = offset.reject_from_normalized(axis).length();
            ((offset.dot(axis) - aside * sine / (1.0 - sine * sine).sqrt()) / length).clamp(0.0, 1.0)
        });
        (share, (offset - (b - a) * share).normalize_or(-ray.direction))
    }

    /// Even numbers give evenly spread points on a sphere, or on a tube's side.
    pub fn point_at(&self, element: u32, [along, turns]: [f32; 2]) -> Hit {
        let (share, outward) = match self.side() {
            Some((axis, _, sine)) => (along.clamp(1e-4, 0.9999), around(axis, sine, turns)),
            None => (f32::from(self.1[1] > self.1[0]), around(Vec3A::Z, 2.0 * along - 1.0, turns)),
        };
        Hit { distance: 0.0, element, copy: 0, weights: Vec3A::new(1.0 - share, share, 0.0), outward }
    }

    /// The area round a hit that [`Self::point_at`] spreads its points over. `None` on a tube's end, where it puts none.
    pub fn area_at(&self, hit: &Hit) -> Option<f32> {
        let radius = self.1[0] * hit.weights.x + self.1[1] * hit.weights.y;
        match self.side() {
            Some((_, length, sine)) => {
                (hit.weights.x * hit.weights.y > 0.0).then_some(2.0 * PI * radius * length * (1.0 - sine * sine))
            }
            None => Some(4.0 * PI * radius * radius),
        }
    }

    pub fn surface(&self, hit: &Hit, side: Vec3A, placement: Option<&Placement>) -> Surface {
        let (Self([a, b], radii), weights) = (*self, hit.weights);
        let radius = radii[0] * weights.x + radii[1] * weights.y;
        let (own, place) =
            (a + (b - a) * weights.y + hit.outward * radius, |own| placement.map_or(own, |at| at.point(own)));
        let (position, outward) = (place(own), placement.map_or(hit.outward, |at| at.normal(hit.outward)));
        let is_front = outward.dot(side) >= 0.0;
        let normal = if is_front { outward } else { -outward };
        let size = position.abs().max(place(a).abs()).max(place(b).abs()).max_element();
        let offset = OFFSET * size + 1e-4 * position.distance(place(own - hit.outward * radius));
        Surface { position, flat_normal: normal, normal, lifted: position + normal * offset, offset, is_front }
    }
}

/// Where the points are at each key, and the tree's boxes then.
pub type Moved<'a> = (&'a [Vec<Vec3>], Option<&'a MovingBoxes>, Instant);

impl Strands {
    /// What has no `radius` is left out.
    pub fn new(geometry: &Geometry, progress: Progress<'_>) -> Result<Self> {
        let radii =
            geometry.values_or_usual::<f32>(names::RADIUS, Domain::Point)?.into_values(geometry.positions().len());
        let lone = geometry.polylines().iter().filter(|line| line.len == 1).map(|line| line.start);
        let points = geometry.loose_points().chain(lone).map(|point| [point; 2]);
        let all = geometry.polylines().iter().flat_map(|line| line.segments()).chain(points);
        let segments = Vec::from_iter(all.filter(|ends| ends.iter().any(|&end| radii[end as usize] > 0.0)));
        let mut strands = Self { geometry: geometry.clone(), segments, radii, tree: Tree::default() };
        strands.tree = Tree::new(strands.segments.len(), |own| strands.cone(own as u32, None).extent(), progress)?;
        Ok(strands)
    }

    pub fn cone_among(&self, segment: u32, position: impl Fn(usize) -> Vec3) -> Cone {
        let ends = self.segments[segment as usize].map(|end| end as usize);
        Cone(ends.map(|end| position(end).into()), ends.map(|end| self.radii[end]))
    }

    #[inline]
    pub fn cone(&self, segment: u32, moved: Option<Moved<'_>>) -> Cone {
        match moved {
            Some((keys, _, instant)) => self.cone_among(segment, |point| instant.mix(|key| keys[key][point])),
            None => self.cone_among(segment, |point| self.geometry.positions()[point]),
        }
    }

    pub fn mean_radius(&self) -> f32 {
        self.radii.iter().sum::<f32>() / self.radii.len().max(1) as f32
    }

    /// The nearest place past `near` where a ray enters or leaves the whole, so the joints inside a tube are not seen.
    pub fn search(&self, moved: Option<Moved<'_>>, ray: &Ray, [near, far]: [f32; 2], any_will_do: bool) -> Option<Hit> {
        let (direction, length) = ray.direction.normalize_and_length();
        let (ray, mut near, far) = (Ray { direction, ..*ray }, near * length, (far * length).min(f32::MAX));
        let (boxes, mut found) = (moved.and_then(|(_, boxes, instant)| Some((boxes?, instant))), None);
        for _ in 0..MOST_JOINED {
            let (mut entry, mut exit) = (None, None::<(f32, u32)>);
            let reach = if found.is_some() { near } else { far };
            self.tree.along_at(boxes, &ray, [near, reach], |leaf, mut reach| {
                for segment in self.tree.items_of(leaf) {
                    let [enters, leaves] = self.cone(segment, moved).span(&ray);
                    if enters <= near && leaves > exit.map_or(near, |exit| exit.0) {
                        (exit, reach) = (Some((leaves, segment)), near);
                    } else if enters > near && enters < reach {
                        (entry, reach) = (Some((enters, segment)), enters);
                    }
                }
                (!any_will_do || entry.is_none()).then_some(reach)
            });
            let Some(exit) = exit else {
                found = found.or(entry);
                break;
            };
            if exit.0 >= far {
                return None;
            }
            (found, near) = (Some(exit), exit.0);
        }
        let (distance, element) = found?;
        let (share, outward) = self.cone(element, moved).place_of(&ray, distance);
        Some(Hit {
            distance: distance / length,
            element,
            copy: 0,
            weights: Vec3A::new(1.0 - share, share, 0.0),
            outward,
        })
    }
}
