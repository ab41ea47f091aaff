//! Plain colours and gradients.

use glam::{DVec2, Vec2, Vec3};
use senrin_core::{Color, Domain, Geometry, Slot, Texels, Texture, Wrap, names};
use usvg::tiny_skia_path::Point;
use usvg::{BaseGradient, Paint, SpreadMethod, Transform};

/// Of the texture that stands for a gradient.
const SIDE: u32 = 64;

fn srgb(color: usvg::Color) -> Vec3 {
    Vec3::from([color.red, color.green, color.blue].map(f32::from)) / 255.0
}

/// Linear. `transform` is from the paint's space to the drawing's.
pub fn color_at(paint: &Paint, transform: Transform, place: DVec2) -> Vec3 {
    Color::from_srgb(srgb_at(paint, transform, place)).0
}

fn srgb_at(paint: &Paint, transform: Transform, place: DVec2) -> Vec3 {
    let within = |gradient: &BaseGradient| {
        let mut point = Point::from_xy(place.x as f32, place.y as f32);
        transform.pre_concat(gradient.transform()).invert().unwrap_or_default().map_point(&mut point);
        Vec2::new(point.x, point.y)
    };
    match paint {
        Paint::Color(color) => srgb(*color),
        Paint::LinearGradient(own) => {
            let (from, to) = (Vec2::new(own.x1(), own.y1()), Vec2::new(own.x2(), own.y2()));
            along(own, (within(own) - from).dot(to - from) / from.distance_squared(to))
        }
        Paint::RadialGradient(own) => along(own, within(own).distance(Vec2::new(own.cx(), own.cy())) / own.r().get()),
        Paint::Pattern(_) => Vec3::splat(0.5),
    }
}

fn along(gradient: &BaseGradient, share: f32) -> Vec3 {
    let share = match gradient.spread_method() {
        SpreadMethod::Pad => share,
        SpreadMethod::Repeat => share.rem_euclid(1.0),
        SpreadMethod::Reflect => 1.0 - (share.rem_euclid(2.0) - 1.0).abs(),
    };
    let (stops, at) = (gradient.stops(), |stop: &usvg::Stop| stop.offset().get());
    let next = stops.partition_point(|stop| at(stop) <= share);
    match (next.checked_sub(1).map(|last| &stops[last]), stops.get(next)) {
        (Some(a), Some(b)) => srgb(a.color()).lerp(srgb(b.color()), (share - at(a)) / (at(b) - at(a))),
        (only, other) => only.or(other).map_or(Vec3::ZERO, |stop| srgb(stop.color())),
    }
}

/// A filled shape has points only at its edge, so a gradient becomes a texture. `points` are its own, in the drawing's space.
pub fn with_gradient(shape: Geometry, paint: &Paint, transform: Transform, points: &[DVec2]) -> Geometry {
    let name = match paint {
        Paint::LinearGradient(own) if !shape.triangles().is_empty() => own.id(),
        Paint::RadialGradient(own) if !shape.triangles().is_empty() => own.id(),
        _ => return shape,
    };
    let (low, high) = points.iter().fold((DVec2::MAX, DVec2::MIN), |all, &own| (all.0.min(own), all.1.max(own)));
    let size = (high - low).max(DVec2::splat(1e-9));
    let texel = |index: u32| {
        let share = (glam::uvec2(index % SIDE, index / SIDE).as_dvec2() + 0.5) / f64::from(SIDE);
        srgb_at(paint, transform, low + size * share).extend(1.0).to_array().map(|part| (part * 255.0).round() as u8)
    };
    let picture = Texels::new([SIDE; 2], (0..SIDE * SIDE).map(texel).collect()).expect("a whole square");
    let slot =
        Slot { color: Some(Texture { wrap: [Wrap::Clamp; 2], ..Texture::new(picture.into()) }), ..Slot::named(name) };
    let uv = |point: &DVec2| (DVec2::new(point.x - low.x, high.y - point.y) / size).as_vec2().extend(0.0);
    let numbers = vec![1; shape.triangles().len()];
    shape
        .with_attribute(names::UV, Domain::Point, Vec::from_iter(points.iter().map(uv)))
        .with_attribute(names::MATERIAL, Domain::Triangle, numbers)
        .with_slots(vec![slot])
}
