//! Lit points in clusters, so that a distant cluster counts as one (Jensen and Buhler, 2002).

use glam::Vec3A;
use rayon::prelude::*;

/// A cluster is opened within this many of its radii.
const OPENING: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Point {
    pub position: Vec3A,
    pub light: Vec3A,
}

struct Cluster {
    centre: Vec3A,
    /// The mean place of the light.
    bright_centre: Vec3A,
    light: Vec3A,
    count: f32,
    radius: f32,
    /// How many clusters lie in it, itself included. They follow it.
    size: u32,
}

pub struct Tree(Vec<Cluster>);

fn halves(points: &mut [Point]) -> [&mut [Point]; 2] {
    let (low, high) =
        points.iter().fold((Vec3A::MAX, Vec3A::MIN), |(low, high), p| (low.min(p.position), high.max(p.position)));
    let (axis, middle) = ((high - low).max_position(), points.len() / 2);
    points.select_nth_unstable_by(middle, |a, b| a.position[axis].total_cmp(&b.position[axis]));
    points.split_at_mut(middle).into()
}

fn build(points: &mut [Point], clusters: &mut Vec<Cluster>) {
    let sum =
        |term: fn(&Point) -> Vec3A| points.iter().map(|point| term(point).as_dvec3()).sum::<glam::DVec3>().as_vec3a();
    let (count, light, own) = (points.len() as f32, sum(|point| point.light), clusters.len());
    let centre = sum(|point| point.position) / count;
    let bright_centre =
        Some(sum(|point| point.position * point.light.element_sum()) / light.element_sum()).filter(|c| c.is_finite());
    let radius = points.iter().map(|point| point.position.distance_squared(centre)).fold(0.0, f32::max).sqrt();
    clusters.push(Cluster { centre, bright_centre: bright_centre.unwrap_or(centre), light, count, radius, size: 1 });
    match points.len() {
        1 => {}
        2..=5 => points.chunks_mut(1).for_each(|point| build(point, clusters)),
        ..4096 => halves(points).into_iter().flat_map(halves).for_each(|quarter| build(quarter, clusters)),
        _ => {
            let quarters = halves(points).into_par_iter().flat_map(halves).map(|quarter| Tree::new(quarter).0);
            clusters.extend(quarters.collect::<Vec<_>>().into_iter().flatten());
        }
    }
    clusters[own].size = (clusters.len() - own) as u32;
}

impl Tree {
    pub fn new(points: &mut [Point]) -> Self {
        let mut clusters = Vec::new();
        if !points.is_empty() {
            build(points, &mut clusters);
        }
        Self(clusters)
    }

    /// The sums of `weight` and of `weight` times light, over the points within `reach`. `weight` takes a squared distance.
    #[inline]
    pub fn sums(&self, place: Vec3A, reach: f32, weight: impl Fn(f32) -> Vec3A) -> [Vec3A; 2] {
        let (mut weights, mut light, mut next) = (Vec3A::ZERO, Vec3A::ZERO, 0);
        while let Some(cluster) = self.0.get(next) {
            let squared = cluster.centre.distance_squared(place);
            if squared < (reach + cluster.radius).powi(2) {
                if squared < (OPENING * cluster.radius).powi(2) {
                    next += 1;
                    continue;
                }
                weights += weight(squared) * cluster.count;
                light += weight(cluster.bright_centre.distance_squared(place)) * cluster.light;
            }
            next += cluster.size as usize;
        }
        [weights, light]
    }
}
