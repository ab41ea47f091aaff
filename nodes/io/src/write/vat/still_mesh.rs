//! The triangles that the shader moves. Each vertex has its number in its UV.

use glam::Vec3;
use senrin_core::{Bounds, Domain, Geometry, memory, names};

/// Engines may keep UVs as half floats, which hold whole numbers up to this.
const ROW: usize = 2048;
pub const MOST_VERTICES: usize = ROW * ROW;

/// Specks along the diagonal of the bounds, so that an engine culls it rightly and it costs little with no shader.
/// The bounds have Y up, and the mesh has Z up, as the writer of GLB files expects.
pub fn of(vertices: usize, bounds: Bounds) -> Geometry {
    let count = (vertices / 3).max(2);
    let speck = (0.001 * bounds.size().max_element()).max(1e-3);
    let position = |vertex: usize| {
        let corner =
            bounds.min.lerp(bounds.max, (vertex / 3) as f32 / (count - 1) as f32) + speck * Vec3::AXES[vertex % 3];
        Vec3::new(corner.x, -corner.z, corner.y)
    };
    // That writer turns V over.
    let uv = |vertex: usize| Vec3::new((vertex % ROW) as f32, 1.0 - (vertex / ROW) as f32, 0.0);
    Geometry::from_points(memory::filled(3 * count, position))
        .with_triangles(memory::filled(count, |triangle| [0, 1, 2].map(|corner| 3 * triangle as u32 + corner)))
        .with_attribute(names::UV, Domain::Point, memory::filled(3 * count, uv))
}
