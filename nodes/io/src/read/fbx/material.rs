//! Materials and their textures.

use std::sync::Arc;

use glam::{Affine2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use senrin_core::{Finish, Result, Slot, Texels, Texture, Wrap};

use crate::read::Reading;
use crate::read::labels::Slots;
use crate::read::texture::{Content, as_mask, as_normal_map};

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
    pictures: FxHashMap<(u32, Content), Option<Arc<Texels>>>,
}

impl Palette {
    pub fn paint(&mut self, material: &ufbx::Material, reading: &mut Reading<'_>) -> Result<Paint> {
        if let Some(&known) = self.paints.get(&material.element.typed_id) {
            return Ok(known);
        }
        let [color, mask, ..] = textures_of(material);
        let [color, mask] = [color, mask].map(|texture| self.texture(texture, Content::Color, reading));
        let (color, mask) = (color?, mask?);
        // Blender names the colour's own picture here, whether or not that has an alpha.
        let is_apart = |mask: &Texture| color.as_ref().is_none_or(|own| !Arc::ptr_eq(&own.picture, &mask.picture));
        let mask = mask.filter(|mask| is_apart(mask) || mask.picture.has_alpha()).map(as_mask);
        let finish =
            Finish { opacity: opacity(material).or(mask.as_ref().map(|_| 1.0)), ..self.finish(material, reading)? };
        let name = material.element.name.to_string();
        let slot = self.slots.add(Slot { name, color, mask, cutoff: Slot::FAINTEST, finish });
        let base = &material.pbr.base_color;
        let paint = Paint { color: if base.has_value { super::color(base.value_vec4) } else { Vec3::ONE }, slot };
        self.paints.insert(material.element.typed_id, paint);
        Ok(paint)
    }

    fn finish(&mut self, material: &ufbx::Material, reading: &mut Reading<'_>) -> Result<Finish> {
        let (pbr, [_, _, emission, data @ ..]) = (&material.pbr, textures_of(material));
        let emission_map = self.texture(emission, Content::Color, reading)?;
        let [roughness_map, metal_map, normal_map] = data.map(|texture| self.texture(texture, Content::Data, reading));
        let (roughness_map, metal_map) = (roughness_map?.map(|map| (map, 1)), metal_map?.map(|map| (map, 1)));
        let color = match (emission, &emission_map) {
            (None, _) if pbr.emission_color.has_value => super::color(pbr.emission_color.value_vec4),
            (_, map) => Vec3::splat(f32::from(map.is_some())),
        };
        Ok(Finish {
            roughness: if roughness_map.is_some() { Some(1.0) } else { number(&pbr.roughness) },
            metal: if metal_map.is_some() { 1.0 } else { number(&pbr.metalness).unwrap_or(0.0) },
            emission: Some(color * number(&pbr.emission_factor).unwrap_or(1.0))
                .filter(|own| own.is_finite())
                .unwrap_or_default(),
            opacity: None,
            glass_ior: None,
            roughness_map,
            metal_map,
            emission_map,
            normal_map: normal_map?.map(|map| (as_normal_map(map), 1.0)),
        })
    }

    fn texture(
        &mut self,
        texture: Option<&ufbx::Texture>,
        content: Content,
        reading: &mut Reading<'_>,
    ) -> Result<Option<Texture>> {
        let Some(texture) = texture else { return Ok(None) };
        let wrap = [texture.wrap_u, texture.wrap_v]
            .map(|mode| if mode == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
        let given = super::affine(&texture.uv_to_texture);
        let [x, y, shift] = [given.x_axis, given.y_axis, given.translation].map(|own| own.xy().as_vec2());
        let placed =
            |picture| Texture { picture_from_uv: Affine2::from_cols(x, y, shift), wrap, ..Texture::new(picture) };
        Ok(self.picture(texture, content, reading)?.map(placed))
    }

    fn picture(
        &mut self,
        texture: &ufbx::Texture,
        content: Content,
        reading: &mut Reading<'_>,
    ) -> Result<Option<Arc<Texels>>> {
        if let Some(known) = self.pictures.get(&(texture.file_index, content)).filter(|_| texture.has_file) {
            return Ok(known.clone());
        }
        let picture = match embedded(texture) {
            Some(bytes) => reading.picture(file_name(texture), content, Ok(bytes))?,
            None => {
                let path = reading.locate(reading.folder, file_name(texture));
                reading.picture_file(&path, content)?
            }
        };
        self.pictures.insert((texture.file_index, content), picture.clone());
        Ok(picture)
    }
}

fn number(map: &ufbx::MaterialMap) -> Option<f32> {
    Some(map.value_vec4.x as f32).filter(|own| map.has_value && own.is_finite())
}

/// Exporters disagree about what a transparency of 1 means, so a surface never vanishes.
fn opacity(material: &ufbx::Material) -> Option<f32> {
    number(&material.pbr.opacity).filter(|own| *own > 0.0 && *own < 1.0)
}

/// Of the colour, opacity, emission, roughness, metal and normals. Of several layers, the first.
pub fn textures_of(material: &ufbx::Material) -> [Option<&ufbx::Texture>; 6] {
    fn first(map: &ufbx::MaterialMap) -> Option<&ufbx::Texture> {
        map.texture.as_ref()?.file_textures.first().map(|own| &**own)
    }
    let opacity = [&material.pbr.opacity, &material.fbx.transparency_color, &material.fbx.transparency_factor];
    let pbr = &material.pbr;
    [
        first(&pbr.base_color),
        opacity.into_iter().find_map(first),
        first(&pbr.emission_color).or(first(&pbr.emission_factor)),
        first(&pbr.roughness),
        first(&pbr.metalness),
        first(&pbr.normal_map).or(first(&material.fbx.bump)),
    ]
}

pub fn embedded(texture: &ufbx::Texture) -> Option<&[u8]> {
    Some(&texture.content[..]).filter(|bytes| !bytes.is_empty())
}

pub fn file_name(texture: &ufbx::Texture) -> &str {
    if texture.relative_filename.is_empty() { &texture.absolute_filename } else { &texture.relative_filename }
}
