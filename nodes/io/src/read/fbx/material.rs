//! The base colour, its texture, and the map of opacity.

use std::sync::Arc;

use glam::{Affine2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use senrin_core::{Result, Slot, Texels, Texture, Wrap};

use crate::read::Reading;
use crate::read::labels::Slots;
use crate::read::texture::as_mask;

#[derive(Clone, Copy)]
pub struct Paint {
    /// Linear.
    pub color: Vec3,
    /// Its number in [`Palette::slots`].
    pub slot: i32,
}

/// Loads each material and picture once.
#[derive(Default)]
pub struct Palette {
    pub slots: Slots,
    paints: FxHashMap<u32, Paint>,
    pictures: FxHashMap<u32, Option<Arc<Texels>>>,
}

impl Palette {
    pub fn paint(&mut self, material: &ufbx::Material, reading: &mut Reading<'_>) -> Result<Paint> {
        if let Some(&known) = self.paints.get(&material.element.typed_id) {
            return Ok(known);
        }
        let [color, mask] = textures_of(material).map(|texture| self.texture(texture, reading));
        let (color, mask) = (color?, mask?);
        // Blender names the colour's own picture here, whether or not that has an alpha.
        let is_apart = |mask: &Texture| color.as_ref().is_none_or(|own| !Arc::ptr_eq(&own.picture, &mask.picture));
        let mask = mask.filter(|mask| is_apart(mask) || mask.picture.has_alpha()).map(as_mask);
        let slot =
            self.slots.add(Slot { name: material.element.name.to_string(), color, mask, cutoff: Slot::FAINTEST });
        let base = &material.pbr.base_color;
        let paint = Paint { color: if base.has_value { super::color(base.value_vec4) } else { Vec3::ONE }, slot };
        self.paints.insert(material.element.typed_id, paint);
        Ok(paint)
    }

    fn texture(&mut self, texture: Option<&ufbx::Texture>, reading: &mut Reading<'_>) -> Result<Option<Texture>> {
        let Some(texture) = texture else { return Ok(None) };
        let wrap = [texture.wrap_u, texture.wrap_v]
            .map(|mode| if mode == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
        let given = super::affine(&texture.uv_to_texture);
        let [x, y, shift] = [given.x_axis, given.y_axis, given.translation].map(|own| own.xy().as_vec2());
        let placed =
            |picture| Texture { picture_from_uv: Affine2::from_cols(x, y, shift), wrap, ..Texture::new(picture) };
        Ok(self.picture(texture, reading)?.map(placed))
    }

    fn picture(&mut self, texture: &ufbx::Texture, reading: &mut Reading<'_>) -> Result<Option<Arc<Texels>>> {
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

/// Of the colour and of the opacity. Of several layers, the first.
pub fn textures_of(material: &ufbx::Material) -> [Option<&ufbx::Texture>; 2] {
    fn first(map: &ufbx::MaterialMap) -> Option<&ufbx::Texture> {
        map.texture.as_ref()?.file_textures.first().map(|own| &**own)
    }
    let opacity = [&material.pbr.opacity, &material.fbx.transparency_color, &material.fbx.transparency_factor];
    [first(&material.pbr.base_color), opacity.into_iter().find_map(first)]
}

pub fn embedded(texture: &ufbx::Texture) -> Option<&[u8]> {
    Some(&texture.content[..]).filter(|bytes| !bytes.is_empty())
}

pub fn file_name(texture: &ufbx::Texture) -> &str {
    if texture.relative_filename.is_empty() { &texture.absolute_filename } else { &texture.relative_filename }
}
