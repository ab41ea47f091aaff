//! Areas of the page, which can be cut by one another.

use earcut::Earcut;
use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use senrin_core::Result;

use super::outline::Contour;
use crate::read::Reading;

/// In points of the shapes that cut others. It is a few seconds' work.
const MOST_CUTTING: usize = 20_000_000;

/// Shapes that do not overlap. Each is its outline, and then its holes.
#[derive(Clone, Default)]
pub struct Region(Vec<Vec<Vec<[f64; 2]>>>);

impl Region {
    pub fn filling(contours: &[Contour], rule: usvg::FillRule) -> Self {
        let outlines = Vec::from_iter(contours.iter().map(|contour| contour.points.clone()));
        let rule = if rule == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero };
        Self(if outlines.is_empty() { Vec::new() } else { outlines.simplify_shape(rule) })
    }

    /// Its shapes may overlap, so it is only fit to cut with.
    pub fn union<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        Self(all.into_iter().flat_map(|region| region.0.iter().cloned()).collect())
    }

    pub fn within(self, clip: Option<&Self>) -> Self {
        match clip.filter(|_| !self.0.is_empty()) {
            Some(clip) => Self(self.0.overlay(&clip.0, OverlayRule::Intersect, FillRule::NonZero)),
            None => self,
        }
    }

    fn points(&self) -> impl Iterator<Item = DVec2> {
        self.0.iter().flatten().flatten().map(|&point| point.into())
    }

    /// Anticlockwise where Y is up.
    pub fn triangulated(&self) -> (Vec<DVec2>, Vec<[u32; 3]>) {
        let (points, mut triangles) = (Vec::from_iter(self.points()), Vec::new());
        let (mut earcut, mut corners, mut start) = (Earcut::new(), Vec::<u32>::new(), 0);
        for shape in &self.0 {
            let mut ends = Vec::from_iter(shape.iter().scan(0, |end, contour| {
                *end += contour.len() as u32;
                Some(*end)
            }));
            let count = ends.pop().unwrap_or_default();
            earcut.earcut(shape.iter().flatten().copied(), &ends, &mut corners);
            triangles.extend(corners.as_chunks::<3>().0.iter().map(|own| {
                let [a, b, c] = own.map(|corner| start + corner);
                let [p, q, r] = [a, b, c].map(|corner| points[corner as usize]);
                if (q - p).perp_dot(r - p) < 0.0 { [a, c, b] } else { [a, b, c] }
            }));
            start += count;
        }
        (points, triangles)
    }
}

/// Takes from each region what later ones cover, so that the drawing is one flat sheet with one colour at each place.
pub fn cut_away_hidden(regions: &mut [Region], reading: &mut Reading<'_>) -> Result<()> {
    let bounds =
        |region: &Region| region.points().fold((DVec2::MAX, DVec2::MIN), |all, own| (all.0.min(own), all.1.max(own)));
    let (boxes, mut work) = (Vec::from_iter(regions.iter().map(bounds)), 0);
    for index in 0..regions.len() {
        reading.progress.check()?;
        if regions[index].0.is_empty() {
            continue;
        }
        let (low, high) = boxes[index];
        let may_cover = |&other: &usize| boxes[other].0.cmplt(high).all() && boxes[other].1.cmpgt(low).all();
        let above = Region::union((index + 1..regions.len()).filter(may_cover).map(|other| &regions[other]));
        work += above.points().count() + (regions.len() - index) / 256;
        if work > MOST_CUTTING {
            reading.warn("too many of its shapes overlap, so some hidden parts are not cut away");
            break;
        }
        if !above.0.is_empty() {
            regions[index] = Region(regions[index].0.overlay(&above.0, OverlayRule::Difference, FillRule::NonZero));
        }
    }
    Ok(())
}
