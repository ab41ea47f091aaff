//! Finding a place on a polyline by its distance from the start.

use glam::Vec3;
use senrin_core::{Geometry, Polyline};

use super::length;

pub struct Ruler {
    lines: Vec<Polyline>,
    /// For each point, the distance along its polyline.
    marks: Vec<f64>,
    lengths: Vec<f64>,
}

impl Ruler {
    pub fn new(geometry: &Geometry) -> Self {
        let mut marks = vec![0.0; geometry.positions().len()];
        let mark = |&line: &Polyline| {
            let mut travelled = 0.0;
            for (point, length) in (line.start as usize + 1..).zip(length::of_segments(geometry.positions(), line)) {
                travelled += length;
                if line.points().contains(&point) {
                    marks[point] = travelled;
                }
            }
            travelled
        };
        let lengths = geometry.polylines().iter().map(mark).collect();
        Self { lines: geometry.polylines().to_vec(), marks, lengths }
    }

    pub fn length(&self, line: usize) -> f64 {
        self.lengths[line]
    }

    pub fn marks(&self, line: usize) -> &[f64] {
        &self.marks[self.lines[line].points()]
    }

    /// The two points that the place lies between, with their weights. A closed polyline wraps round.
    pub fn at(&self, line: usize, distance: f64) -> [(u32, f32); 2] {
        let (own, marks, length) = (self.lines[line], self.marks(line), self.lengths[line]);
        let is_loop = own.segment_count() == marks.len() && length > 0.0;
        let distance = if is_loop { distance.rem_euclid(length) } else { distance.clamp(0.0, length) };
        let from = marks.partition_point(|&mark| mark <= distance).saturating_sub(1);
        let (to, end) = marks.get(from + 1).map_or((if is_loop { 0 } else { from }, length), |&mark| (from + 1, mark));
        let share = if end > marks[from] { ((distance - marks[from]) / (end - marks[from])) as f32 } else { 0.0 };
        [(own.start + from as u32, 1.0 - share), (own.start + to as u32, share)]
    }

    /// At each point, halfway between the directions of its segments.
    pub fn tangents(geometry: &Geometry) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; geometry.positions().len()];
        for [a, b] in geometry.polylines().iter().flat_map(Polyline::segments).map(|ends| ends.map(|end| end as usize))
        {
            let direction = (geometry.positions()[b] - geometry.positions()[a]).normalize_or_zero();
            sums[a] += direction;
            sums[b] += direction;
        }
        sums.iter().map(|sum| sum.normalize_or_zero()).collect()
    }
}
