//! Pictures that colour a surface.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use glam::{Affine2, Vec2, Vec3, Vec3Swizzles};
use image::{DynamicImage, RgbImage};
use senrin_core::{Color, Result, memory};

use super::{Reading, file, picture};

#[derive(Clone, Copy)]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

impl Wrap {
    /// Into 0 to 1. Both ends stay, so that the far edge of a picture does not show its near one.
    fn apply(self, coordinate: f32) -> f32 {
        match self {
            Self::Repeat if !(0.0..=1.0).contains(&coordinate) => coordinate.rem_euclid(1.0),
            Self::Repeat | Self::Clamp => coordinate.clamp(0.0, 1.0),
            Self::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
        }
    }
}

#[derive(Clone)]
pub struct Texture {
    /// sRGB.
    pub picture: Arc<RgbImage>,
    /// Into the unit square, from the bottom left.
    pub picture_from_uv: Affine2,
    pub wrap: [Wrap; 2],
    /// Whether it multiplies the colour under it, as in glTF, or replaces it.
    pub tints: bool,
    /// Whether each texel is a sharp square, as in pixel art and palettes.
    pub is_blocky: bool,
}

impl Texture {
    pub fn new(picture: Arc<RgbImage>) -> Self {
        Self { picture, picture_from_uv: Affine2::IDENTITY, wrap: [Wrap::Repeat; 2], tints: false, is_blocky: false }
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.picture.width() as f32, self.picture.height() as f32)
    }

    pub fn texels_between(&self, from_uv: Vec3, to_uv: Vec3) -> f32 {
        (self.picture_from_uv.transform_vector2((to_uv - from_uv).xy()) * self.size()).length()
    }

    /// The linear colour, interpolated between the four nearest texels.
    pub fn sample(&self, uv: Vec3) -> Vec3 {
        static LINEAR: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|byte| Color::from_srgb(Vec3::splat(byte as f32 / 255.0)).0.x));
        let place = Some(self.picture_from_uv.transform_point2(uv.xy())).filter(|p| p.is_finite()).unwrap_or_default();
        let from_top_left = Vec2::new(self.wrap[0].apply(place.x), 1.0 - self.wrap[1].apply(place.y));
        let place = (from_top_left * self.size() - 0.5).max(Vec2::ZERO);
        let place = if self.is_blocky { place.round() } else { place };
        let texel = |right: u32, down: u32| {
            let x = (place.x as u32).saturating_add(right).min(self.picture.width() - 1);
            let y = (place.y as u32).saturating_add(down).min(self.picture.height() - 1);
            Vec3::from(self.picture.get_pixel(x, y).0.map(|byte| LINEAR[usize::from(byte)]))
        };
        let row = |down| texel(0, down).lerp(texel(1, down), place.x.fract());
        row(0).lerp(row(1), place.y.fract())
    }
}

impl Reading<'_> {
    pub fn picture_file(&mut self, path: &Path) -> Result<Option<Arc<RgbImage>>> {
        self.picture(&path.display().to_string(), file::read(path))
    }

    /// A picture that cannot be had is a warning. Only cancellation is an error.
    pub fn picture(&mut self, name: &str, bytes: Result<impl AsRef<[u8]>>) -> Result<Option<Arc<RgbImage>>> {
        self.progress.check()?;
        let picture = bytes.and_then(|bytes| decode(bytes.as_ref(), &mut self.texels));
        Ok(picture.map_err(|error| self.warn(format_args!("texture {name} is left out: {error}"))).ok().map(Arc::new))
    }
}

fn decode(bytes: &[u8], texels_so_far: &mut u64) -> Result<RgbImage> {
    let decoder = picture::open(bytes, 3)?;
    let texels = picture::pixel_count(&decoder);
    memory::ensure(*texels_so_far + texels, 3, "texture pixels")?;
    let picture = DynamicImage::from_decoder(decoder).map_err(picture::explain)?.into_rgb8();
    *texels_so_far += texels;
    Ok(picture)
}
