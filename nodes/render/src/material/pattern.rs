//! The picture on a material's `texture` port, laid on one mesh.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};
use senrin_core::{Bounds, Domain, Geometry, Image, Result, names};

use super::{Material, Site};

pub struct Pattern {
    pub image: Image,
    repeats: f32,
    uv: Option<Arc<Vec<Vec3>>>,
    bounds: Bounds,
}

impl Pattern {
    /// `None` if the material has no texture.
    pub fn new(material: &Material, geometry: &Geometry) -> Result<Option<Self>> {
        let Some(bounds) = geometry.bounds().filter(|_| !material.texture.pixels().is_empty()) else { return Ok(None) };
        let uv = geometry.values_on(names::UV, Domain::Point)?;
        Ok(Some(Self { image: material.texture.clone(), repeats: material.texture_repeats, uv, bounds }))
    }

    /// `surface` gives the position and the normal, in the mesh's own space.
    pub fn at(&self, site: &Site, surface: impl FnOnce() -> [Vec3A; 2]) -> Vec3 {
        if let Some(uv) = &self.uv {
            return self.texel(site.blend(uv).xy());
        }
        let [position, normal] = surface();
        let side = self.bounds.size().max_element().max(f32::MIN_POSITIVE);
        let (place, shares) = ((Vec3::from(position) - self.bounds.center()) / side + 0.5, normal.abs().powf(8.0));
        let views = [place.yz(), place.xz(), place.xy()];
        (0..3).map(|axis| self.texel(views[axis]) * shares[axis]).sum::<Vec3>() / shares.element_sum()
    }

    /// Bilinear, and repeating. What is clear in the texture is white.
    fn texel(&self, uv: Vec2) -> Vec3 {
        let ([width, height], uv) = (self.image.size(), (uv * self.repeats).fract_gl());
        let place = Vec2::new(uv.x + 1.0, 2.0 - uv.y) * Vec2::new(width as f32, height as f32) - 0.5;
        let at = |right, down| self.image.pixel((place.x as usize + right) % width, (place.y as usize + down) % height);
        let row = |down| at(0, down).lerp(at(1, down), place.x.fract());
        let pixel = row(0).lerp(row(1), place.y.fract());
        pixel.truncate() + (1.0 - pixel.w)
    }
}
