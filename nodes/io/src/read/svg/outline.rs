//! Paths as straight edges.

use lyon_tessellation::geom::{CubicBezierSegment, QuadraticBezierSegment, point};
use usvg::Transform;
use usvg::tiny_skia_path::{Path, PathSegment, Point};

/// A path in more dashes than this is drawn unbroken.
const MOST_DASHES: f32 = 10_000.0;

pub struct Contour {
    pub points: Vec<[f64; 2]>,
    pub is_closed: bool,
}

/// The edges stray at most `tolerance` from the curves, in the drawing's space.
pub fn flattened(path: &Path, transform: Transform, tolerance: f32) -> Vec<Contour> {
    let Some(path) = path.clone().transform(transform) else { return Vec::new() };
    // A clipping path may be far larger than the drawing, and would take endless edges.
    let tolerance = f64::from(tolerance.max(1e-6 * path.bounds().width().max(path.bounds().height())));
    let at = |own: Point| point(f64::from(own.x), f64::from(own.y));
    let mut contours = Vec::<Contour>::new();
    for segment in path.segments() {
        if let PathSegment::MoveTo(start) = segment {
            contours.push(Contour { points: vec![at(start).to_array()], is_closed: false });
        }
        let Some(Contour { points, is_closed }) = contours.last_mut() else { continue };
        let from = points[points.len() - 1].into();
        match segment {
            PathSegment::MoveTo(_) => {}
            PathSegment::LineTo(to) => points.push(at(to).to_array()),
            PathSegment::QuadTo(control, to) => QuadraticBezierSegment { from, ctrl: at(control), to: at(to) }
                .for_each_flattened(tolerance, &mut |edge| points.push(edge.to.to_array())),
            PathSegment::CubicTo(first, second, to) => {
                CubicBezierSegment { from, ctrl1: at(first), ctrl2: at(second), to: at(to) }
                    .for_each_flattened(tolerance, &mut |edge| points.push(edge.to.to_array()))
            }
            PathSegment::Close => {
                points.truncate(points.len() - usize::from(points.len() > 1 && points[0] == from.to_array()));
                *is_closed = true;
            }
        }
    }
    contours
        .retain(|contour| contour.points.len() > 1 && contour.points.as_flattened().iter().all(|own| own.is_finite()));
    contours
}

/// The outline of the band that a stroke covers, in the path's own space.
pub fn stroked(path: &Path, stroke: &usvg::Stroke, transform: Transform, tolerance: f32) -> Option<Path> {
    let (style, (scale_x, scale_y)) = (stroke.to_tiny_skia(), transform.get_scale());
    let fineness = (0.25 * scale_x.max(scale_y) / tolerance).clamp(1e-3, 1e4);
    let length: f32 = path.points().windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let period: f32 = stroke.dasharray().map_or(0.0, |all| all.iter().sum::<f32>() / all.len() as f32);
    let dashed =
        style.dash.as_ref().filter(|_| length < MOST_DASHES * period).and_then(|dash| path.dash(dash, fineness));
    dashed.as_ref().unwrap_or(path).stroke(&style, fineness)
}
