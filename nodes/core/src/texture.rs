//! Pictures that colour a surface, or cut holes in it.

use std::fmt;
use std::sync::{Arc, LazyLock};

use glam::{Affine2, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::Color;

/// Rows from the top, of sRGB colours with alpha, or of data.
#[derive(PartialEq, Eq)]
pub struct Texels {
    size: [u32; 2],
    values: Vec<[u8; 4]>,
}

impl Texels {
    /// `None` unless there is a value for each texel, and at least one.
    pub fn new(size: [u32; 2], values: Vec<[u8; 4]>) -> Option<Self> {
        let is_whole = !values.is_empty() && values.len() as u64 == u64::from(size[0]) * u64::from(size[1]);
        is_whole.then_some(Self { size, values })
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn values(&self) -> &[[u8; 4]] {
        &self.values
    }

    pub fn has_alpha(&self) -> bool {
        self.values.iter().any(|texel| texel[3] < u8::MAX)
    }
}

impl fmt::Debug for Texels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {} texels", self.size[0], self.size[1])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

impl Wrap {
    pub const ALL: [Self; 3] = [Self::Repeat, Self::Clamp, Self::Mirror];

    /// Into 0 to 1. Both ends stay, so that the far edge of a picture does not show its near one.
    fn apply(self, coordinate: f32) -> f32 {
        match self {
            Self::Repeat if !(0.0..=1.0).contains(&coordinate) => coordinate.rem_euclid(1.0),
            Self::Repeat | Self::Clamp => coordinate.clamp(0.0, 1.0),
            Self::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub picture: Arc<Texels>,
    /// Into the unit square, from the bottom left.
    pub picture_from_uv: Affine2,
    pub wrap: [Wrap; 2],
    /// Whether each texel is a sharp square, as in pixel art and palettes.
    pub is_blocky: bool,
}

impl Texture {
    pub fn new(picture: Arc<Texels>) -> Self {
        Self { picture, picture_from_uv: Affine2::IDENTITY, wrap: [Wrap::Repeat; 2], is_blocky: false }
    }

    fn size(&self) -> Vec2 {
        glam::UVec2::from(self.picture.size).as_vec2()
    }

    pub fn texels_between(&self, from_uv: Vec3, to_uv: Vec3) -> f32 {
        (self.picture_from_uv.transform_vector2((to_uv - from_uv).xy()) * self.size()).length()
    }

    /// The linear colour and the alpha, interpolated between the four nearest texels.
    pub fn sample(&self, uv: Vec3) -> Vec4 {
        static LINEAR: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|byte| Color::from_srgb(Vec3::splat(byte as f32 / 255.0)).0.x));
        self.interpolate(uv, |byte| LINEAR[usize::from(byte)])
    }

    /// The same for a picture of numbers, which are not sRGB.
    pub fn sample_data(&self, uv: Vec3) -> Vec4 {
        self.interpolate(uv, |byte| f32::from(byte) / 255.0)
    }

    #[inline]
    fn interpolate(&self, uv: Vec3, decode: impl Fn(u8) -> f32) -> Vec4 {
        let place = Some(self.picture_from_uv.transform_point2(uv.xy())).filter(|p| p.is_finite()).unwrap_or_default();
        let from_top_left = Vec2::new(self.wrap[0].apply(place.x), 1.0 - self.wrap[1].apply(place.y));
        let place = (from_top_left * self.size() - 0.5).max(Vec2::ZERO);
        let place = if self.is_blocky { place.round() } else { place };
        let [width, height] = self.picture.size;
        let texel = |right: u32, down: u32| {
            let x = (place.x as u32).saturating_add(right).min(width - 1);
            let y = (place.y as u32).saturating_add(down).min(height - 1);
            let [rgb @ .., alpha] = self.picture.values[y as usize * width as usize + x as usize];
            Vec3::from(rgb.map(&decode)).extend(f32::from(alpha) / 255.0)
        };
        let row = |down| texel(0, down).lerp(texel(1, down), place.x.fract());
        row(0).lerp(row(1), place.y.fract())
    }
}

/// One of a model's materials. Its plain colour is in the geometry's `color`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slot {
    pub name: String,
    pub color: Option<Texture>,
    /// The surface is not there where the alpha of this is below `cutoff`.
    pub mask: Option<Texture>,
    pub cutoff: f32,
    pub finish: Finish,
}

impl Slot {
    /// Of a surface that is blended with what lies behind it, this much is too faint to count.
    pub const FAINTEST: f32 = 0.25;

    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The same material, for faces that have no texture coordinates.
    pub fn without_textures(&self) -> Self {
        let Finish { roughness, metal, emission, opacity, glass_ior, .. } = self.finish;
        let emission = if self.finish.emission_map.is_some() { Vec3::ZERO } else { emission };
        let finish = Finish { roughness, metal, emission, opacity, glass_ior, ..Finish::default() };
        Self { finish, ..Self::named(&self.name) }
    }
}

/// What a model's material says of its surface, besides the colour. Each map multiplies its number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finish {
    pub roughness: Option<f32>,
    pub metal: f32,
    /// Linear.
    pub emission: Vec3,
    /// Set if the surface is blended with what lies behind it. The slot's `mask` multiplies it, and its `cutoff` is not used.
    pub opacity: Option<f32>,
    /// Set if light is refracted through it.
    pub glass_ior: Option<f32>,
    /// With the channel that holds it.
    pub roughness_map: Option<(Texture, usize)>,
    pub metal_map: Option<(Texture, usize)>,
    pub emission_map: Option<Texture>,
    /// In tangent space with green up, and what its slopes are multiplied by.
    pub normal_map: Option<(Texture, f32)>,
}
