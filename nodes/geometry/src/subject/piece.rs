//! A mesh taken apart into the things that might be set aside.

use glam::{DMat3, DVec3, Vec3};
use senrin_core::{Bounds, Geometry};

pub struct Piece {
    pub triangles: Vec<u32>,
    pub bounds: Bounds,
    pub area: f64,
    /// The sum of each face's area times its normal's outer product: how much of the surface faces each way.
    pub facing: DMat3,
    /// Whether it has a point at each corner of its bounds, as a rectangle or a box has.
    pub fills_corners: bool,
    /// Whether its points all lie on its bounds, or on the ball that fills them, as those of a room or a dome do.
    pub is_simple: bool,
}

impl Piece {
    pub fn size(&self) -> f32 {
        self.bounds.size().length()
    }
}

/// The triangles that are `among` these, by their numbers.
pub fn pieces(mesh: &Geometry, among: impl Iterator<Item = u32>, numbers: &[i32]) -> Vec<Piece> {
    let mut sorted = Vec::from_iter(among);
    sorted.sort_by_key(|&triangle| numbers[triangle as usize]);
    let piece = |triangles: &[u32]| {
        let faces = || triangles.iter().map(|&triangle| mesh.triangles()[triangle as usize]);
        let outer = |face: DVec3| {
            DMat3::from_cols(face * face.x, face * face.y, face * face.z) * face.length().max(1e-300).recip()
        };
        let points = || faces().flat_map(|face| mesh.corners(face));
        let bounds = Bounds::of(points());
        let (half, slack) = (0.5 * bounds.size(), Vec3::splat(1e-3 * bounds.size().length()));
        let on_bounds = |point: Vec3| (point - bounds.center()).abs().cmpge(half - slack);
        let corners = points()
            .filter(|&point| on_bounds(point).all())
            .map(|point| 1u8 << point.cmpgt(bounds.center() + slack).bitmask());
        let on_ball = |center: Vec3| points().all(|point| (point.distance(center) / half.x - 1.0).abs() < 0.05);
        Piece {
            triangles: triangles.to_vec(),
            bounds,
            fills_corners: corners.fold(0, |all, own| all | own).count_ones() >= 4,
            is_simple: points().all(|point| on_bounds(point).any())
                || on_ball(bounds.center())
                || on_ball(bounds.center().with_z(bounds.min.z)),
            area: faces().map(|face| mesh.area_vector(face).length()).sum(),
            facing: faces().map(|face| outer(mesh.area_vector(face))).sum(),
        }
    };
    sorted.chunk_by(|&a, &b| numbers[a as usize] == numbers[b as usize]).map(piece).collect()
}

pub fn around<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Option<Bounds> {
    pieces.into_iter().map(|piece| piece.bounds).reduce(|a, b| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) })
}

/// Zero if they touch.
pub fn gap(a: &Bounds, b: &Bounds) -> f32 {
    (a.min - b.max).max(b.min - a.max).max(Vec3::ZERO).length()
}
