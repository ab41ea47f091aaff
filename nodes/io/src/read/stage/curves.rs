//! Cubic curves as polylines.

use glam::Vec3;
use senrin_core::{Domain, Geometry, Polyline, Result, memory};

use super::shape::Basis;

/// The straight pieces that stand for each span of a curve.
const STEPS: usize = 8;

/// The curves that a geometry's polylines are the control points of. Open ones reach their ends.
pub fn smooth(controls: Geometry, basis: Basis) -> Result<Geometry> {
    if basis == Basis::Linear {
        return Ok(controls);
    }
    memory::ensure((controls.positions().len() * STEPS) as u64, 64 + 12 * controls.attributes().count(), "points")?;
    let (mut lines, mut blends) = (Vec::new(), Vec::new());
    for line in controls.polylines() {
        let start = blends.len() as u32;
        let stride = if basis == Basis::Bezier { 3 } else { 1 };
        let spans = line.segment_count() / stride;
        for span in 0..spans {
            blends.extend((0..STEPS).map(|step| blend(line, basis, span * stride, step as f32 / STEPS as f32)));
        }
        if !line.closed || spans == 0 {
            let last = line.start + line.len - 1;
            blends.push([(last, 1.0), (last, 0.0), (last, 0.0), (last, 0.0)]);
        }
        lines.push(Polyline { start, len: blends.len() as u32 - start, closed: line.closed });
    }
    let place =
        |i: usize| blends[i].iter().map(|&(point, weight)| controls.positions()[point as usize] * weight).sum::<Vec3>();
    let all_lines = Vec::from_iter(0..lines.len() as u32);
    Ok(Geometry::from_points(memory::filled(blends.len(), place))
        .with_polylines(lines)
        .with_blended_attributes_of(&controls, |i| blends[i])
        .with_attributes_of(&controls, Domain::Polyline, &all_lines))
}

/// The control points and their weights, `t` of the way along the span that starts at control point `first`.
fn blend(line: &Polyline, basis: Basis, first: usize, t: f32) -> [(u32, f32); 4] {
    let s = 1.0 - t;
    let mut weights = match basis {
        Basis::Bezier => [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t],
        Basis::BSpline => {
            [s * s * s, 4.0 - 3.0 * t * t * (1.0 + s), 4.0 - 3.0 * s * s * (1.0 + t), t * t * t].map(|w| w / 6.0)
        }
        _ => [-t * s * s, 2.0 - t * t * (2.0 + 3.0 * s), 2.0 - s * s * (2.0 + 3.0 * t), -s * t * t].map(|w| w / 2.0),
    };
    let (from, len) = (first as i64 - i64::from(basis != Basis::Bezier), i64::from(line.len));
    // Past each end stands the mirror image of the point before that end.
    for (outside, end, inside, is_past) in [(0, 1, 2, from < 0), (3, 2, 1, from + 3 >= len)] {
        if is_past && !line.closed {
            let weight = std::mem::take(&mut weights[outside]);
            weights[end] += 2.0 * weight;
            weights[inside] -= weight;
        }
    }
    std::array::from_fn(|i| (line.start + (from + i as i64).rem_euclid(len) as u32, weights[i]))
}
