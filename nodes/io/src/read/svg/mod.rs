//! SVG, as filled and coloured shapes or as curves. usvg resolves its styles and references.

mod outline;
mod paint;
mod regions;

use glam::{DVec2, Vec3};
use senrin_core::{Color, Domain, Error, Geometry, Polyline, Result, bail, memory, names};
use usvg::{Group, ImageHrefResolver, Node, Transform};

use super::labels::{Names, in_part};
use super::{Mesh, Reading, Space, foreign, text, xml};
use outline::{Contour, flattened};
use regions::Region;

/// CSS has 96 pixels to the inch.
const METRES_A_PIXEL: f64 = 0.0254 / 96.0;
/// How far a straight edge may stray from a curve, as a share of the drawing's size.
const TOLERANCE: f32 = 2e-4;
const MOST_NESTED: usize = 256;
/// Counting what each `use` brings.
const MOST_POINTS: usize = 5_000_000;
/// A shape that is fainter, such as a shadow or a gleam, is left out.
const FAINTEST: f32 = senrin_core::Slot::FAINTEST;

/// One fill or one stroke.
struct Mark<'a> {
    paint: &'a usvg::Paint,
    /// From the paint's space to the drawing's.
    transform: Transform,
    part: i32,
    region: Region,
    curves: Vec<Contour>,
}

/// What a group hands down to what is in it.
#[derive(Clone, Default)]
struct Inherited<'a> {
    transform: Transform,
    opacity: f32,
    name: String,
    clip: Option<&'a Region>,
}

struct Drawing<'a> {
    marks: Vec<Mark<'a>>,
    part_names: Names,
    tolerance: f32,
    points: usize,
}

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    let text = text::decode(bytes);
    if xml::depth(&text) > MOST_NESTED {
        bail!("its tags are nested over {MOST_NESTED} deep");
    }
    let geometry = foreign::guarded("SVG", || {
        let tree = parse(&text, reading)?;
        let size = tree.root().abs_stroke_bounding_box().map_or(1.0, |bounds| bounds.width().max(bounds.height()));
        let tolerance = (TOLERANCE * size).max(1e-6);
        let mut drawing = Drawing { marks: Vec::new(), part_names: Names::default(), tolerance, points: 0 };
        drawing.add_group(tree.root(), &Inherited { opacity: 1.0, ..Inherited::default() }, reading)?;
        drawing.into_geometry(f64::from(tree.size().height()), reading)
    })?;
    if geometry.is_empty() {
        let has_text = text.contains("<text");
        bail!("the drawing has no shapes{}", if has_text { "; convert its text to paths" } else { "" });
    }
    geometry.positions().iter().try_for_each(|&point| text::finite(point).map(drop))?;
    Ok(Mesh { geometry, space: Some(Space { metres: METRES_A_PIXEL, ..Space::Y_UP }), ..Mesh::default() })
}

fn parse(text: &str, reading: &mut Reading<'_>) -> Result<usvg::Tree> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options);
    let document = document.map_err(|error| Error::new(format!("its XML is damaged or cut short: {error}")))?;
    let left_out = [
        ("text", "its text is left out; convert that to paths"),
        ("image", "the pictures in it are left out"),
        ("mask", "its masks are not applied"),
        ("filter", "its filters are not applied"),
        ("pattern", "its patterns are drawn as plain grey"),
    ];
    for (_, warning) in
        left_out.iter().filter(|(tag, _)| document.descendants().any(|own| own.tag_name().name() == *tag))
    {
        reading.warn(warning);
    }
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let tree = usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &usvg::Resolvers { image_href });
    tree.map_err(|error| Error::new(format!("it cannot be read as SVG: {error}")))
}

impl<'a> Drawing<'a> {
    fn add_group(&mut self, group: &'a Group, outer: &Inherited<'_>, reading: &Reading<'_>) -> Result<()> {
        let transform = outer.transform.pre_concat(group.transform());
        let own_clip = group
            .clip_path()
            .map(|clip| self.covered_by(clip.root(), transform.pre_concat(clip.transform())))
            .transpose()?;
        let own_clip = own_clip.map(|own| own.within(outer.clip));
        let inner = Inherited {
            transform,
            opacity: outer.opacity * group.opacity().get(),
            name: below(&outer.name, group.id()),
            clip: own_clip.as_ref().or(outer.clip),
        };
        for node in group.children() {
            reading.progress.check()?;
            match node {
                Node::Group(group) => self.add_group(group, &inner, reading)?,
                Node::Path(path) if path.is_visible() => self.add_path(path, &inner, reading.wants_curves)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// What the shapes of a clipping path cover together.
    fn covered_by(&mut self, group: &Group, outer: Transform) -> Result<Region> {
        let (transform, mut all) = (outer.pre_concat(group.transform()), Vec::new());
        for node in group.children() {
            match node {
                Node::Group(group) => all.push(self.covered_by(group, transform)?),
                Node::Path(path) => {
                    let rule = path.fill().map(|fill| fill.rule()).unwrap_or_default();
                    all.push(Region::filling(&self.contours(path.data(), transform)?, rule));
                }
                _ => {}
            }
        }
        Ok(Region::union(&all))
    }

    fn contours(&mut self, path: &usvg::tiny_skia_path::Path, transform: Transform) -> Result<Vec<Contour>> {
        let contours = flattened(path, transform, self.tolerance);
        self.points += contours.iter().map(|contour| contour.points.len()).sum::<usize>();
        if self.points > MOST_POINTS {
            bail!("its curves need more than the limit of {MOST_POINTS} points");
        }
        Ok(contours)
    }

    fn add_path(&mut self, path: &'a usvg::Path, outer: &Inherited<'_>, wants_curves: bool) -> Result<()> {
        let fill = path.fill().filter(|fill| fill.opacity().get() * outer.opacity >= FAINTEST);
        let stroke = path.stroke().filter(|stroke| stroke.opacity().get() * outer.opacity >= FAINTEST);
        let name = below(&outer.name, path.id());
        let name = if name.is_empty() { format!("shape_{}", self.part_names.all.len() + 1) } else { name };
        let (part, transform) = (self.part_names.number(&name), outer.transform);
        let mark =
            |paint, region: Region, curves| Mark { paint, transform, part, region: region.within(outer.clip), curves };
        let (curves, first) = (self.contours(path.data(), transform)?, self.marks.len());
        if wants_curves {
            let paint = stroke.map(|own| own.paint()).or(fill.map(|own| own.paint()));
            self.marks.extend(paint.map(|paint| mark(paint, Region::default(), curves)));
            return Ok(());
        }
        self.marks.extend(fill.map(|fill| mark(fill.paint(), Region::filling(&curves, fill.rule()), Vec::new())));
        if let Some((stroke, band)) =
            stroke.and_then(|own| Some((own, outline::stroked(path.data(), own, transform, self.tolerance)?)))
        {
            let region = Region::filling(&self.contours(&band, transform)?, usvg::FillRule::NonZero);
            self.marks.push(mark(stroke.paint(), region, Vec::new()));
        }
        if path.paint_order() == usvg::PaintOrder::StrokeAndFill {
            self.marks[first..].reverse();
        }
        Ok(())
    }

    /// In pixels from the bottom left of the page, with Y up. It faces +Z.
    fn into_geometry(mut self, page_height: f64, reading: &mut Reading<'_>) -> Result<Geometry> {
        let mut regions = Vec::from_iter(self.marks.iter_mut().map(|mark| std::mem::take(&mut mark.region)));
        regions::cut_away_hidden(&mut regions, reading)?;
        let mut pieces = Vec::new();
        for (mark, region) in self.marks.iter().zip(regions) {
            reading.progress.check()?;
            let (mut points, triangles) = region.triangulated();
            let mut lines = Vec::new();
            for contour in &mark.curves {
                lines.push(Polyline {
                    start: points.len() as u32,
                    len: contour.points.len() as u32,
                    closed: contour.is_closed,
                });
                points.extend(contour.points.iter().copied().map(DVec2::from));
            }
            memory::ensure(points.len() as u64, 100, "points")?;
            let place = |point: &DVec2| Vec3::new(point.x as f32, (page_height - point.y) as f32, 0.0);
            let shape = Geometry::from_points(Vec::from_iter(points.iter().map(place))).with_polylines(lines);
            // Turning Y over turns the triangles over too.
            let shape = shape.with_triangles(triangles.into_iter().map(|[a, b, c]| [a, c, b]).collect());
            let colors =
                Vec::from_iter(points.iter().map(|&point| Color(paint::color_at(mark.paint, mark.transform, point))));
            let shape = paint::with_gradient(
                shape.with_attribute(names::COLOR, Domain::Point, colors),
                mark.paint,
                mark.transform,
                &points,
            );
            pieces.push(in_part(shape, mark.part));
        }
        Ok(Geometry::merge(&pieces)?.with_part_names(self.part_names.all))
    }
}

fn below(path: &str, id: &str) -> String {
    if path.is_empty() || id.is_empty() { format!("{path}{id}") } else { format!("{path}/{id}") }
}
