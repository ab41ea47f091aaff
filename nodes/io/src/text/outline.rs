//! One glyph as triangles.

use glam::Vec2;
use lyon_tessellation::math::point;
use lyon_tessellation::path::Path;
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};
use senrin_core::{Error, Result, bail};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, GlyphId, MetadataProvider};

/// How far a straight edge may stray from the curve, in ems.
const TOLERANCE: f32 = 0.002;
/// No glyph reaches further from its origin, in ems. A damaged one would take endless edges.
const FARTHEST: f32 = 100.0;

/// The points in ems, and anticlockwise triangles.
pub fn filled(font: &FontRef<'_>, glyph: GlyphId, em: f32) -> Result<(Vec<Vec2>, Vec<[u32; 3]>)> {
    let damaged = |cause: &dyn std::fmt::Display| Error::new(format!("the font is damaged: {cause}"));
    let Some(outline) = font.outline_glyphs().get(glyph) else { bail!("the font has no outlines for its letters") };
    let mut elements: Vec<PathElement> = Vec::new();
    outline.draw((Size::unscaled(), LocationRef::default()), &mut elements).map_err(|error| damaged(&error))?;

    let at = |x: f32, y: f32| point((x / em).clamp(-FARTHEST, FARTHEST), (y / em).clamp(-FARTHEST, FARTHEST));
    let mut path = Path::svg_builder();
    for element in elements {
        match element {
            PathElement::MoveTo { x, y } => _ = path.move_to(at(x, y)),
            PathElement::LineTo { x, y } => _ = path.line_to(at(x, y)),
            PathElement::QuadTo { cx0, cy0, x, y } => _ = path.quadratic_bezier_to(at(cx0, cy0), at(x, y)),
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                _ = path.cubic_bezier_to(at(cx0, cy0), at(cx1, cy1), at(x, y));
            }
            PathElement::Close => path.close(),
        }
    }
    let mut mesh: VertexBuffers<Vec2, u32> = VertexBuffers::new();
    let mut output = BuffersBuilder::new(&mut mesh, |vertex: FillVertex<'_>| Vec2::from(vertex.position().to_array()));
    let options = FillOptions::non_zero().with_tolerance(TOLERANCE);
    FillTessellator::new().tessellate_path(&path.build(), &options, &mut output).map_err(|error| damaged(&error))?;
    let anticlockwise = |&[a, b, c]: &[u32; 3]| {
        let [p, q, r] = [a, b, c].map(|corner| mesh.vertices[corner as usize]);
        if (q - p).perp_dot(r - p) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    let triangles = mesh.indices.as_chunks().0.iter().map(anticlockwise).collect();
    Ok((mesh.vertices, triangles))
}
