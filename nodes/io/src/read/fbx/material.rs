//! The base colour and its texture.

use std::sync::Arc;

use glam::{Affine2, Vec3, Vec3Swizzles};
use image::RgbImage;
use rustc_hash::FxHashMap;
use senrin_core::Result;

use crate::read::texture::{Texture, Wrap};
use crate::read::{NONE, Reading};

#[derive(Clone, Copy)]
pub struct Paint {
    /// Linear.
    pub color: Vec3,
    /// An index into [`Palette::textures`], or [`NONE`].
    pub texture: u32,
}

/// Loads each material and picture once.
#[derive(Default)]
pub struct Palette {
    pub textures: Vec<Texture>,
    paints: FxHashMap<u32, Paint>,
    pictures: FxHashMap<u32, Option<Arc<RgbImage>>>,
}

impl Palette {
    pub fn paint(&mut self, material: &ufbx::Material, reading: &mut Reading<'_>) -> Result<Paint> {
        if let Some(&known) = self.paints.get(&material.element.typed_id) {
            return Ok(known);
        }
        let base = &material.pbr.base_color;
        let mut paint =
            Paint { color: if base.has_value { super::color(base.value_vec4) } else { Vec3::ONE }, texture: NONE };
        if let Some(texture) = texture_of(material)
            && let Some(picture) = self.picture(texture, reading)?
        {
            let wrap = [texture.wrap_u, texture.wrap_v]
                .map(|mode| if mode == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
            let given = super::affine(&texture.uv_to_texture);
            let [x, y, shift] = [given.x_axis, given.y_axis, given.translation].map(|own| own.xy().as_vec2());
            paint.texture = self.textures.len() as u32;
            self.textures.push(Texture {
                picture_from_uv: Affine2::from_cols(x, y, shift),
                wrap,
                ..Texture::new(picture)
            });
        }
        self.paints.insert(material.element.typed_id, paint);
        Ok(paint)
    }

    fn picture(&mut self, texture: &ufbx::Texture, reading: &mut Reading<'_>) -> Result<Option<Arc<RgbImage>>> {
        if let Some(known) = self.pictures.get(&texture.file_index).filter(|_| texture.has_file) {
            return Ok(known.clone());
        }
        let picture = match embedded(texture) {
            Some(bytes) => reading.picture(file_name(texture), Ok(bytes))?,
            None => {
                let path = reading.locate(reading.folder, file_name(texture));
                reading.picture_file(&path)?
            }
        };
        self.pictures.insert(texture.file_index, picture.clone());
        Ok(picture)
    }
}

/// Of several layers, the first.
pub fn texture_of(material: &ufbx::Material) -> Option<&ufbx::Texture> {
    material.pbr.base_color.texture.as_ref()?.file_textures.first().map(|own| &**own)
}

pub fn embedded(texture: &ufbx::Texture) -> Option<&[u8]> {
    Some(&texture.content[..]).filter(|bytes| !bytes.is_empty())
}

pub fn file_name(texture: &ufbx::Texture) -> &str {
    if texture.relative_filename.is_empty() { &texture.absolute_filename } else { &texture.relative_filename }
}
