//! Which triangle is nearest at each pixel, for a mesh seen from far away.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use senrin_core::{Camera, Geometry, Progress, Result, Textured};

use senrin_space::sites::Site;

/// Empty pixels round the mesh, so that its outline has a background on every side.
const BORDER: f64 = 8.0;
const NOTHING: u32 = u32::MAX;

pub struct ViewBuffer<'a> {
    mesh: &'a Geometry,
    /// In pixels.
    side: usize,
    /// The pixels that one metre covers.
    pub scale: f64,
    /// Only if they cut holes.
    textured: Option<Textured>,
    /// Each point across, up and away, in pixels.
    points: Vec<DVec3>,
    nearest: Vec<u32>,
    depths: Vec<f32>,
}

impl<'a> ViewBuffer<'a> {
    pub fn new(mesh: &'a Geometry, direction: Vec3, side: usize, progress: Progress<'_>) -> Result<Self> {
        let view_from_world = Camera::axes(direction).transpose().as_dmat3();
        let mut points: Vec<DVec3> = mesh.positions().iter().map(|point| view_from_world * point.as_dvec3()).collect();
        let used = mesh.triangles().iter().flatten().map(|&corner| points[corner as usize]);
        let (min, max) = used.fold((DVec3::MAX, DVec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
        let scale = (side as f64 - 2.0 * BORDER) / (max - min).xy().max_element().max(1e-100);
        points.iter_mut().for_each(|point| *point = (*point - min) * scale + BORDER);

        let mut buffer = Self {
            mesh,
            side,
            scale,
            textured: mesh.textured().filter(Textured::has_holes),
            points,
            nearest: vec![NOTHING; side * side],
            depths: vec![f32::INFINITY; side * side],
        };
        for triangle in 0..mesh.triangles().len() as u32 {
            progress.check()?;
            buffer.draw(triangle);
        }
        Ok(buffer)
    }

    /// Infinite where there is nothing.
    pub fn depth(&self, pixel: usize) -> f32 {
        self.depths[pixel]
    }

    /// The unit normal in view space, on the side that is seen.
    pub fn normal(&self, pixel: usize) -> Option<Vec3> {
        let [a, b, c] = self.corners(self.triangle(pixel)?);
        let normal = (b - a).cross(c - a).normalize_or_zero().as_vec3();
        Some(if normal.z > 0.0 { -normal } else { normal })
    }

    /// The place on the mesh at `offset` within a pixel, where (0.5, 0.5) is its centre.
    pub fn site(&self, pixel: usize, offset: DVec2) -> Option<Site> {
        let element = self.triangle(pixel)?;
        let at = DVec2::new((pixel % self.side) as f64, (pixel / self.side) as f64) + offset;
        let weights = barycentric(self.corners(element), at).max(DVec3::ZERO);
        let points = self.mesh.triangles()[element as usize];
        let weights = (weights / weights.element_sum()).as_vec3();
        // The edge of a hole may run through the pixel, but its centre is solid.
        match self.textured.as_ref().is_some_and(|own| own.is_clear(element as usize, weights))
            && offset != DVec2::splat(0.5)
        {
            true => self.site(pixel, DVec2::splat(0.5)),
            false => Some(Site { element, points, weights }),
        }
    }

    /// Where a site is seen, in pixels.
    pub fn seen_at(&self, site: &Site) -> DVec2 {
        site.blend_of().iter().map(|&(point, weight)| self.points[point as usize].xy() * f64::from(weight)).sum()
    }

    fn triangle(&self, pixel: usize) -> Option<u32> {
        Some(self.nearest[pixel]).filter(|&triangle| triangle != NOTHING)
    }

    fn corners(&self, triangle: u32) -> [DVec3; 3] {
        self.mesh.triangles()[triangle as usize].map(|corner| self.points[corner as usize])
    }

    fn draw(&mut self, triangle: u32) {
        let (corners, side) = (self.corners(triangle), self.side);
        let [a, b, c] = corners;
        let normal = (b - a).cross(c - a);
        if normal.z.abs() < 1e-12 || !normal.is_finite() {
            return;
        }
        let (slope, centres_between) =
            (-normal.xy() / normal.z, |low: f64, high: f64| (low + 0.5) as usize..((high + 0.5) as usize).min(side));
        for y in centres_between(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)) {
            let centre_y = y as f64 + 0.5;
            // Each edge is measured from its lower end, so two triangles that share it leave no gap.
            let edges = [(a, b), (b, c), (c, a)].map(|(p, q)| if p.y < q.y { (p, q) } else { (q, p) });
            let crossed = edges.into_iter().filter(|(p, q)| p.y < centre_y && centre_y <= q.y);
            let crossings = crossed.map(|(p, q)| p.x + (q.x - p.x) * (centre_y - p.y) / (q.y - p.y));
            let (left, right) = crossings.fold((f64::MAX, f64::MIN), |(left, right), x| (left.min(x), right.max(x)));
            for x in centres_between(left, right) {
                let at = DVec2::new(x as f64 + 0.5, centre_y);
                let depth = (a.z + slope.dot(at - a.xy())) as f32;
                let is_clear = |own: &Textured| own.is_clear(triangle as usize, barycentric(corners, at).as_vec3());
                if depth < self.depths[y * side + x] && !self.textured.as_ref().is_some_and(is_clear) {
                    (self.depths[y * side + x], self.nearest[y * side + x]) = (depth, triangle);
                }
            }
        }
    }
}

fn barycentric(corners: [DVec3; 3], at: DVec2) -> DVec3 {
    let [a, b, c] = corners.map(|corner| corner.xy());
    let (area, to_b, to_c) = ((b - a).perp_dot(c - a), (at - a).perp_dot(c - a), (b - a).perp_dot(at - a));
    DVec3::new(area - to_b - to_c, to_b, to_c) / area
}
