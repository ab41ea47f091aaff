//! Distances along a polyline, in f64 so that long ones keep their short segments.

use glam::Vec3;
use senrin_core::Polyline;

pub fn of_segments(positions: &[Vec3], line: Polyline) -> impl Iterator<Item = f64> {
    line.segments().map(|[a, b]| positions[a as usize].as_dvec3().distance(positions[b as usize].as_dvec3()))
}

pub fn total(positions: &[Vec3], line: Polyline) -> f64 {
    of_segments(positions, line).sum()
}

/// The share of the length that lies before each point, followed by 1 for the end of a closed polyline.
/// A polyline of no length is shared out by index.
pub fn fractions(positions: &[Vec3], line: Polyline) -> impl Iterator<Item = f64> {
    let total = total(positions, line);
    let ends = of_segments(positions, line).zip(1..).scan(0.0, move |travelled, (length, number): (f64, u32)| {
        *travelled += length;
        Some(if total > 0.0 { *travelled / total } else { f64::from(number) / line.segment_count() as f64 })
    });
    std::iter::once(0.0).chain(ends)
}
