//! Decodes the pictures that lie on a surface.

use std::path::Path;
use std::sync::Arc;

use glam::{Vec3, Vec4};
use image::{DynamicImage, ImageDecoder};
use senrin_core::{Color, Result, Texels, Texture, memory};

use super::color_space::ColorSpace;
use super::{Reading, file, picture};

/// A height map's white stands this many texels above its black.
const BUMP_TEXELS: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Content {
    /// It is converted to sRGB, by its tags.
    Color,
    /// Its numbers are kept as they are.
    Data,
}

impl Reading<'_> {
    /// Each file is read once.
    pub fn picture_file(&mut self, path: &Path, content: Content) -> Result<Option<Arc<Texels>>> {
        self.picture_once(path, content, || file::read(path))
    }

    pub fn picture_once(
        &mut self,
        path: &Path,
        content: Content,
        read: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Option<Arc<Texels>>> {
        let key = (path.to_owned(), content);
        if !self.pictures.contains_key(&key) {
            let picture = self.picture(&path.display().to_string(), content, read())?;
            self.pictures.insert(key.clone(), picture);
        }
        Ok(self.pictures[&key].clone())
    }

    /// A picture that cannot be had is a warning. Only cancellation is an error.
    pub fn picture(
        &mut self,
        name: &str,
        content: Content,
        bytes: Result<impl AsRef<[u8]>>,
    ) -> Result<Option<Arc<Texels>>> {
        self.progress.check()?;
        let picture = bytes.and_then(|bytes| self.decode(name, content, bytes.as_ref()));
        Ok(picture.map_err(|error| self.warn(format_args!("texture {name} is left out: {error}"))).ok().map(Arc::new))
    }

    fn decode(&mut self, name: &str, content: Content, bytes: &[u8]) -> Result<Texels> {
        let mut decoder = picture::open(bytes, 4)?;
        let (texels, is_float) = (picture::pixel_count(&decoder), picture::is_float(&decoder));
        memory::ensure(self.texels + texels, 4, "texture pixels")?;
        let tagged =
            (content == Content::Color).then(|| ColorSpace::of(bytes, decoder.icc_profile().ok().flatten(), is_float));
        let ignore = |error| self.warn(format_args!("the colour tags of texture {name} are ignored: {error}"));
        let space = tagged.and_then(|own| own.map_err(ignore).ok()).filter(|space| !space.is_srgb());
        let picture = DynamicImage::from_decoder(decoder).map_err(picture::explain)?;
        self.texels += texels;
        let size = [picture.width(), picture.height()];
        let values = match space {
            None => picture.into_rgba8().as_raw().as_chunks().0.to_vec(),
            Some(space) => {
                memory::ensure(texels, 20, "texture pixels")?;
                let picture = picture.into_rgba32f();
                let encoded: &[[f32; 4]] = picture.as_raw().as_chunks().0;
                memory::filled(encoded.len(), |i| {
                    bytes_of(Color(space.linear(Vec3::from_slice(&encoded[i]))).to_srgb().extend(encoded[i][3]))
                })
            }
        };
        Ok(Texels::new(size, values).expect("an opened picture has pixels"))
    }
}

fn bytes_of(texel: Vec4) -> [u8; 4] {
    texel.to_array().map(|part| (255.0 * part).round() as u8)
}

/// Exporters put both normal maps and height maps in the place for bumps. A grey one is heights, and is converted.
pub fn as_normal_map(texture: Texture) -> Texture {
    let (values, [width, height]) = (texture.picture.values(), texture.picture.size().map(|side| side as usize));
    let blueness: i64 = values.iter().map(|texel| i64::from(texel[2]) - i64::from(texel[0])).sum();
    if blueness > 32 * values.len() as i64 {
        return texture;
    }
    let normals = memory::filled(values.len(), |i| {
        let at = |right: usize, down: usize| {
            f32::from(values[(i / width + down) % height * width + (i + right) % width][1]) / 255.0
        };
        let [right, up] =
            [at(1, 0) - at(width - 1, 0), at(0, height - 1) - at(0, 1)].map(|rise| 0.5 * BUMP_TEXELS * rise);
        bytes_of((0.5 * Vec3::new(-right, -up, 1.0).normalize() + 0.5).extend(1.0))
    });
    Texture { picture: Texels::new(texture.picture.size(), normals).expect("the same size").into(), ..texture }
}

/// A map of opacity, which is in its alpha if it has one, and else in its brightness.
pub fn as_mask(texture: Texture) -> Texture {
    if texture.picture.has_alpha() {
        return texture;
    }
    let values = texture.picture.values().iter().map(|&[r, g, b, _]| [0, 0, 0, r.max(g).max(b)]).collect();
    Texture { picture: Texels::new(texture.picture.size(), values).expect("the same size").into(), ..texture }
}
