use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// Linear RGB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Color(pub Vec3);

impl Color {
    pub const WHITE: Self = Self(Vec3::ONE);
    /// The light of a star that has no `color`.
    #[doc(hidden)]
    pub const STAR: Self = Self::new(1.0, 0.42, 0.12);

    pub const fn new(red: f32, green: f32, blue: f32) -> Self {
        Self(Vec3::new(red, green, blue))
    }

    /// Decodes sRGB values from 0 to 1.
    pub fn from_srgb(encoded: Vec3) -> Self {
        Self(encoded.map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) }))
    }

    /// Encodes as sRGB, clipped to 0 to 1.
    pub fn to_srgb(self) -> Vec3 {
        let clipped = self.0.max(Vec3::ZERO).min(Vec3::ONE);
        clipped.map(|c| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn srgb_matches_the_standard() {
        assert!((Color::from_srgb(Vec3::splat(0.5)).0.x - 0.214_041).abs() < 1e-6);
        assert!((Color(Vec3::splat(0.18)).to_srgb().x - 0.461_356).abs() < 1e-5);
    }
}
