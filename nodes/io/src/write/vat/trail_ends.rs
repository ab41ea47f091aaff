//! A trail has no velocities, since its points stay where they are. But its ends run along it, and must glide
//! between frames.

use glam::Vec3;
use senrin_core::{Domain, Geometry, Result, names};

/// A velocity for each point, which is zero except at the ends that have moved on since the frame before.
/// `None` unless the geometry is trails.
pub fn velocities(trails: &Geometry, before: Option<&Geometry>) -> Result<Option<Vec<Vec3>>> {
    let times = trails.values_on::<f32>(names::TIME, Domain::Point)?;
    let Some(times) = times.filter(|_| !trails.polylines().is_empty()) else { return Ok(None) };
    let mut velocities = vec![Vec3::ZERO; times.len()];
    let Some(before) = before else { return Ok(Some(velocities)) };
    let now = span(&times);
    let earlier = span(&before.values_on(names::TIME, Domain::Point)?.unwrap_or_default());
    let (births, positions) = (trails.values_on::<f32>(names::BIRTH, Domain::Point)?, trails.positions());
    let along = |from: usize| (positions[from + 1] - positions[from]) / (times[from + 1] - times[from]);
    for line in trails.polylines().iter().filter(|line| line.len > 1) {
        let (tail, head) = (line.points().start, line.points().end - 1);
        if now.1 != earlier.1 && times[head] == now.1 {
            velocities[head] = along(head - 1);
        }
        if now != earlier && births.as_ref().is_some_and(|births| times[tail] > births[tail]) {
            velocities[tail] = along(tail);
        }
    }
    Ok(Some(velocities))
}

/// The earliest and the latest.
fn span(times: &[f32]) -> (f32, f32) {
    times.iter().fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), &time| (low.min(time), high.max(time)))
}

#[cfg(test)]
mod tests {
    use senrin_core::Polyline;

    use super::*;

    /// Of a star that is born at time 0, and flies along X at 8 m/s.
    fn trail(times: [f32; 3]) -> Geometry {
        Geometry::from_points(times.map(|time| 8.0 * time * Vec3::X).to_vec())
            .with_polylines(vec![Polyline { start: 0, len: 3, closed: false }])
            .with_attribute(names::TIME, Domain::Point, times.to_vec())
            .with_attribute(names::BIRTH, Domain::Polyline, vec![0f32])
    }

    #[test]
    fn only_the_ends_that_advance_have_the_speed_of_the_star() {
        for (before, now, speeds) in [
            ([0.0, 0.25, 0.5], [0.0, 0.5, 0.75], [0.0, 0.0, 8.0]),
            ([0.25, 0.5, 0.75], [0.5, 0.75, 1.0], [8.0, 0.0, 8.0]),
            ([0.25, 0.5, 1.0], [0.5, 0.75, 1.0], [8.0, 0.0, 0.0]),
            ([0.25, 0.5, 1.0], [0.25, 0.5, 1.0], [0.0; 3]),
        ] {
            let found = velocities(&trail(now), Some(&trail(before))).unwrap().unwrap();
            assert_eq!(found, speeds.map(|speed| speed * Vec3::X), "{now:?}");
        }
    }
}
