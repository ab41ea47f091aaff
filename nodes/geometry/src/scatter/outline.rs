//! The lines that an artist would draw: a mesh's outline, borders, creases and colour edges.
//!
//! They are found in a picture of the mesh, not along its edges. So hidden lines are left out, and it
//! does not matter how finely the mesh is divided or whether its triangles are joined.

use glam::{DVec2, Vec3};
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Color, Domain, Element, Geometry, PerElement, Progress, Result, names};

use super::clutter;
use crate::view_buffer::ViewBuffer;
use senrin_space::sites::{Ground, Lottery, Site};

/// Of the picture, in pixels.
pub const SIDE: usize = 640;
/// Bends and colour changes are measured over this many pixels each way.
const REACH: usize = 5;
/// Each pair is where a line starts to count, and where it counts as fully as the outer outline.
const STEP_PIXELS: (f32, f32) = (2.0, 10.0);
const BEND_RADIANS: (f32, f32) = (0.33, 0.7);
const COLOR_CHANGE: (f32, f32) = (0.1, 0.35);

pub struct Outline<'a> {
    view: ViewBuffer<'a>,
    /// For each pixel, from 0 to 1, times the density.
    strengths: Vec<f32>,
    lottery: Lottery,
}

#[derive(Clone, Copy)]
struct Seen {
    depth: f32,
    normal: Vec3,
    color: Vec3,
}

impl<'a> Outline<'a> {
    /// `None` if the mesh shows no lines from there.
    pub fn new(
        mesh: &'a Geometry,
        direction: Vec3,
        density: &PerElement<f32>,
        simplicity: f32,
        progress: Progress<'_>,
    ) -> Result<Option<Self>> {
        let view = ViewBuffer::new(mesh, direction, SIDE, progress)?;
        let site = |pixel| view.site(pixel, DVec2::splat(0.5));
        let domain =
            mesh.attribute(names::COLOR).map(|color| color.domain).filter(|&domain| domain == Domain::Triangle);
        let colors = mesh.values_on::<Color>(names::COLOR, domain.unwrap_or(Domain::Point))?;
        let color_at = |site: Site| match (&colors, domain) {
            (None, _) => Color::WHITE,
            (Some(colors), Some(_)) => colors[site.element as usize],
            (Some(colors), None) => Color::blend(site.blend_of().into_iter().map(|(i, w)| (colors[i as usize], w))),
        };
        let textured = mesh.textured();
        let see = |pixel| {
            let site = site(pixel)?;
            let shown = textured.as_ref().and_then(|own| own.color(site.element as usize, site.weights));
            let color = shown.unwrap_or_else(|| color_at(site).0).max(Vec3::ZERO).map(f32::sqrt);
            Some(Seen { depth: view.depth(pixel), normal: view.normal(pixel)?, color })
        };
        let seen: Vec<Option<Seen>> = (0..SIDE * SIDE).into_par_iter().map(see).collect();
        let scan = |axis: usize, pixel_of: fn(usize, usize) -> usize| -> Vec<Vec<f32>> {
            let line = |line| lines_crossed(&(0..SIDE).map(|i| seen[pixel_of(line, i)]).collect::<Vec<_>>(), axis);
            (0..SIDE).into_par_iter().map(line).collect()
        };
        let (rows, columns) = (scan(0, |y, x| y * SIDE + x), scan(1, |x, y| y * SIDE + x));
        let mut lines = Vec::from_iter(
            (0..SIDE * SIDE).map(|pixel| rows[pixel / SIDE][pixel % SIDE].max(columns[pixel % SIDE][pixel / SIDE])),
        );
        if simplicity > 0.0 {
            let depths = Vec::from_iter(seen.iter().map(|seen| seen.map(|own| own.depth)));
            lines = clutter::thinned(&lines, &depths, simplicity);
        }
        let strength = |pixel: usize| {
            let strength = lines[pixel];
            if strength > 0.0 { site(pixel).map_or(0.0, |site| strength * site.value_of(density)) } else { 0.0 }
        };
        let strengths: Vec<f32> = (0..SIDE * SIDE).map(strength).collect();
        let lottery = Lottery::new(strengths.iter().copied().map(f64::from));
        Ok(lottery.map(|lottery| Self { view, strengths, lottery }))
    }
}

impl Ground for Outline<'_> {
    fn draw(&self, random: &mut Random) -> Site {
        let offset = DVec2::new(random.unit_f64(), random.unit_f64());
        self.view.site(self.lottery.draw(random), offset).expect("only pixels on the mesh have strength")
    }

    /// In the picture, where the spacing is seen: an outline wanders in depth.
    fn place(&self, site: &Site) -> Vec3 {
        self.view.seen_at(site).as_vec2().extend(0.0)
    }

    fn spacing(&self, site: &Site, count: usize) -> f32 {
        let at = self.view.seen_at(site).as_usizevec2().clamp([1, 1].into(), [SIDE - 2, SIDE - 2].into());
        let around = (at.y - 1..=at.y + 1).flat_map(|y| &self.strengths[y * SIDE + at.x - 1..][..3]);
        let strength = around.fold(f32::MIN_POSITIVE, |most, &strength| most.max(strength));
        let along_line = (self.lottery.total() / (count as f64 * f64::from(strength))) as f32;
        // With several sites to a pixel, the line is a band one pixel wide.
        along_line.max(along_line.sqrt())
    }
}

fn ramp(value: f32, (from, to): (f32, f32)) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// How strongly a line passes through each pixel of one row (`axis` 0) or column (`axis` 1).
fn lines_crossed(pixels: &[Option<Seen>], axis: usize) -> Vec<f32> {
    let mut strengths = vec![0.0f32; pixels.len()];
    let mut is_step = vec![false; pixels.len()];
    for i in 0..pixels.len() - 1 {
        let (nearer, strength) = match (pixels[i], pixels[i + 1]) {
            (None, None) => continue,
            (Some(_), None) => (i, 1.0),
            (None, Some(_)) => (i + 1, 1.0),
            (Some(a), Some(b)) => {
                // A step is a change of depth that neither side's slope accounts for.
                let [slope_a, slope_b] = [a, b].map(|side| side.normal[axis] / (-side.normal.z).max(0.02));
                let rise = b.depth - a.depth;
                let unexplained = (rise - slope_a.max(slope_b)).max(slope_a.min(slope_b) - rise);
                (if rise > 0.0 { i } else { i + 1 }, ramp(unexplained, STEP_PIXELS))
            }
        };
        is_step[i] = strength > 0.0;
        strengths[nearer] = strengths[nearer].max(strength);
    }

    let change_at = |i: usize| {
        if i < REACH || i + REACH >= pixels.len() || is_step[i + 1 - REACH..i + REACH].contains(&true) {
            return None;
        }
        let (mut bend, mut color) = (0.0, 0.0);
        for k in 1..=REACH {
            let (a, b) = (pixels[i + 1 - k]?, pixels[i + k]?);
            // A smooth surface seems to bend fast where it turns away, because it is foreshortened.
            let (across, deep) = ((2 * k - 1) as f32, b.depth - a.depth);
            bend += a.normal.distance(b.normal) * (2.0 * across / across.hypot(deep)).min(1.0);
            color += (a.color - b.color).abs().max_element();
        }
        Some((bend / REACH as f32, color / REACH as f32))
    };
    let changes: Vec<(f32, f32)> = (0..pixels.len()).map(|i| change_at(i).unwrap_or_default()).collect();
    for i in 2..pixels.len() - 2 {
        let peak = |of: fn((f32, f32)) -> f32, range: (f32, f32)| {
            let [far_before, before, here, after, far_after] = std::array::from_fn(|k| of(changes[i + k - 2]));
            let is_peak = here > before.max(far_before) && here >= after.max(far_after);
            if is_peak { ramp(here, range) } else { 0.0 }
        };
        strengths[i] = strengths[i].max(peak(|c| c.0, BEND_RADIANS)).max(peak(|c| c.1, COLOR_CHANGE));
    }
    strengths
}
