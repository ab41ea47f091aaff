//! Bump and normal maps, which tilt the normal that a place is shaded with.

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::place::Place;
use super::surface::Surface;
use super::world::Tracer;
use crate::material::Dial;

/// In pixels: how far apart a bump's height is measured. Finer bumps are evened out.
const STEP: f32 = 0.5;

impl Tracer<'_> {
    #[inline]
    pub(super) fn in_relief(&self, place: &Place<'_>, body: usize, surface: Surface) -> Surface {
        let paint = place.paint;
        if paint.own_maps.is_none() && paint.uvs.is_none() && !paint.has_bump() {
            return surface;
        }
        let Some(corners) = self.posed(body).part(place.hit.copy).corners(&place.hit) else { return surface };
        // Relief stands out of a solid's outside, and a sheet's front.
        let sign = if surface.is_front == (place.form.faces_out || !place.form.is_closed) { 1.0 } else { -1.0 };
        let mut normal = surface.normal * sign;
        if let Some((mapped, uvs)) = normal_map(place) {
            normal = from_tangent_space(mapped, normal, corners, uvs).unwrap_or(normal);
        }
        if paint.has_bump() {
            let (eye, [at_eye, for_each_metre]) = self.eye;
            let pixel = at_eye + for_each_metre * eye.distance(surface.position);
            let slope = slope(place, corners, (STEP * pixel).max(8.0 * surface.offset));
            normal = (normal - slope * place.number(Dial::BumpHeight)).normalize_or(normal);
        }
        Surface { normal: normal * sign, ..surface }
    }
}

/// The material's, or else the model's own: the normal in tangent space, and where the corners are in the map.
fn normal_map(place: &Place<'_>) -> Option<(Vec3, [Vec2; 3])> {
    match &place.paint.uvs {
        Some(uvs) => Some((
            2.0 * Vec3::from(place.vector(Dial::NormalMap)) - 1.0,
            place.site.points.map(|point| uvs[point as usize].xy()),
        )),
        None => place.paint.own_maps.as_ref()?.normal(&place.site),
    }
}

fn from_tangent_space(mapped: Vec3, normal: Vec3A, [a, b, c]: [Vec3A; 3], uvs: [Vec2; 3]) -> Option<Vec3A> {
    let (first, second) = (uvs[1] - uvs[0], uvs[2] - uvs[0]);
    let sign = first.perp_dot(second).signum();
    let (along_u, along_v) = ((b - a) * second.y - (c - a) * first.y, (c - a) * first.x - (b - a) * second.x);
    let tangent = (along_u * sign).reject_from_normalized(normal).try_normalize()?;
    let bitangent = normal.cross(tangent) * (normal.cross(tangent).dot(along_v) * sign).signum();
    (tangent * mapped.x + bitangent * mapped.y + normal * mapped.z.max(1e-3)).try_normalize()
}

/// The gradient of the bump along the triangle.
fn slope(place: &Place<'_>, [a, b, c]: [Vec3A; 3], step: f32) -> Vec3A {
    let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
    let axes = <[Vec3A; 2]>::from(normal.any_orthonormal_pair());
    let [along, across] = axes.map(|axis| {
        let [second, third] = [axis.cross(c - a), (b - a).cross(axis)].map(|area| area.dot(normal) * step / twice_area);
        place.site.weights + Vec3::new(-second - third, second, third)
    });
    let heights =
        place.paint.source(Dial::Bump).near(&place.site, [place.site.weights, along, across]).map(|own| own.x);
    let slope = (axes[0] * (heights[1] - heights[0]) + axes[1] * (heights[2] - heights[0])) / step;
    if slope.is_finite() { slope } else { Vec3A::ZERO }
}
