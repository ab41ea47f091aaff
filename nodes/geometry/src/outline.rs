//! Triangles that fill closed outlines in a plane.

use glam::Vec2;
use lyon_tessellation::math::point;
use lyon_tessellation::path::{Path, Polygon};
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};

/// The points, and anticlockwise triangles. An outline that runs the other way inside another is a hole. They may cross.
/// It is empty if they cannot be filled.
pub fn filled(outlines: &[Vec<Vec2>]) -> (Vec<Vec2>, Vec<[u32; 3]>) {
    // The tessellator's tolerances suit drawings some hundreds across. A power of two scales without rounding.
    let reach = outlines.iter().flatten().map(|own| own.abs().max_element()).fold(0.0, f32::max);
    let scale = (1024.0 / reach).log2().floor().exp2();
    if !scale.is_normal() || !outlines.iter().flatten().all(|own| own.is_finite()) {
        return Default::default();
    }
    let mut path = Path::builder();
    for outline in outlines.iter().filter(|outline| outline.len() > 2) {
        path.add_polygon(Polygon {
            points: &Vec::from_iter(outline.iter().map(|own| point(own.x * scale, own.y * scale))),
            closed: true,
        });
    }
    let mut mesh: VertexBuffers<Vec2, u32> = VertexBuffers::new();
    let mut output = BuffersBuilder::new(&mut mesh, |vertex: FillVertex<'_>| Vec2::from(vertex.position().to_array()));
    if FillTessellator::new()
        .tessellate_path(&path.build(), &FillOptions::non_zero().with_tolerance(1e-3), &mut output)
        .is_err()
    {
        return Default::default();
    }
    let anticlockwise = |&[a, b, c]: &[u32; 3]| {
        let [p, q, r] = [a, b, c].map(|corner| mesh.vertices[corner as usize].as_dvec2());
        if (q - p).perp_dot(r - p) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    (
        mesh.vertices.iter().map(|own| *own / scale).collect(),
        mesh.indices.as_chunks().0.iter().map(anticlockwise).collect(),
    )
}
