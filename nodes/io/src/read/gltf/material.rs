//! Materials and their textures.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};
use rustc_hash::FxHashMap;
use senrin_core::{Error, Finish, Result, Slot, Texels, Texture, Wrap};

use super::container::{Contents, fetch};
use super::item;
use super::schema::{Material, TextureUse};
use crate::read::Reading;
use crate::read::labels::Slots;
use crate::read::texture::Content;

const NEAREST: u32 = 9728;

#[derive(Clone, Copy)]
pub struct Paint {
    /// Linear.
    pub factor: Option<Vec3>,
    /// Its number in [`Palette::slots`], or 0.
    pub slot: i32,
    pub uv_set: usize,
    /// Wholly transparent, whatever its texture.
    pub is_clear: bool,
}

/// Loads each material and image once, when a primitive first uses it.
#[derive(Default)]
pub struct Palette {
    pub slots: Slots,
    paints: FxHashMap<usize, Paint>,
    pictures: FxHashMap<usize, Option<Arc<Texels>>>,
}

impl Palette {
    pub fn paint(
        &mut self,
        material: Option<usize>,
        contents: &Contents<'_>,
        reading: &mut Reading<'_>,
    ) -> Result<Paint> {
        let mut paint = Paint { factor: None, slot: 0, uv_set: 0, is_clear: false };
        let Some(index) = material else { return Ok(paint) };
        if let Some(&known) = self.paints.get(&index) {
            return Ok(known);
        }
        let material = item(&contents.document.materials, index, "material")?;
        let base = material.extensions.specular_glossiness.as_ref().unwrap_or(&material.pbr_metallic_roughness);
        paint.factor = base.factor.map(|rgba| Vec3::from_slice(&rgba));
        let alpha = base.factor.map_or(1.0, |rgba| rgba[3]);
        let cutoff = match material.alpha_mode.as_str() {
            "BLEND" => Slot::FAINTEST,
            "MASK" => material.alpha_cutoff.unwrap_or(0.5) / alpha,
            _ => 0.0,
        };
        paint.is_clear = cutoff > 1.0 || (cutoff != 0.0 && alpha <= 0.0);
        let mut slot = Slot::named(material.name.clone().unwrap_or_else(|| format!("material {index}")));
        let maps = [&base.texture, &material.normal_texture, &base.metal_and_roughness, &material.emissive_texture];
        paint.uv_set = maps.into_iter().flatten().next().map_or(0, uv_set);
        slot.finish = self.finish(material, paint.uv_set, contents, reading)?;
        slot.finish.opacity = (material.alpha_mode == "BLEND").then_some(alpha);
        if let Some(used) = &base.texture {
            slot.color = self.texture(used, contents, reading)?;
            slot.mask = slot.color.clone().filter(|texture| cutoff > 0.0 && texture.picture.has_alpha());
            slot.cutoff = cutoff;
        }
        paint.slot = self.slots.add(slot);
        self.paints.insert(index, paint);
        Ok(paint)
    }

    fn finish(
        &mut self,
        material: &Material,
        wanted_uvs: usize,
        contents: &Contents<'_>,
        reading: &mut Reading<'_>,
    ) -> Result<Finish> {
        let (base, extensions) = (&material.pbr_metallic_roughness, &material.extensions);
        let mut map = |used: &Option<TextureUse>| match used {
            Some(used) if uv_set(used) == wanted_uvs => self.texture(used, contents, reading),
            Some(used) => {
                reading.warn(format_args!("texture {} is left out: it needs a second set of UVs", used.index));
                Ok(None)
            }
            None => Ok(None),
        };
        let (shared, emission_map) = (map(&base.metal_and_roughness)?, map(&material.emissive_texture)?);
        let strength = material.normal_texture.as_ref().map(|used| used.scale.unwrap_or(1.0));
        let is_emission_lost = material.emissive_texture.is_some() && emission_map.is_none();
        let emission = Vec3::from(material.emissive_factor) * extensions.emissive_strength.value.unwrap_or(1.0);
        // A lost map would leave all of it metal.
        let is_metal_lost = base.metal_and_roughness.is_some() && shared.is_none();
        let (roughness, metal) = match &extensions.specular_glossiness {
            Some(own) => ((1.0 - own.glossiness.unwrap_or(1.0)).max(0.3), 0.0),
            None if extensions.unlit.is_some() || is_metal_lost => (base.roughness.unwrap_or(1.0), 0.0),
            None => (base.roughness.unwrap_or(1.0), base.metal.unwrap_or(1.0)),
        };
        Ok(Finish {
            roughness: Some(roughness),
            metal,
            emission: if is_emission_lost { Vec3::ZERO } else { emission },
            opacity: None,
            glass_ior: extensions
                .transmission
                .value
                .filter(|own| *own > 0.5)
                .map(|_| extensions.ior.value.unwrap_or(1.5)),
            roughness_map: shared.clone().map(|map| (map, 1)),
            metal_map: shared.map(|map| (map, 2)),
            emission_map,
            normal_map: map(&material.normal_texture)?.zip(strength),
        })
    }

    fn texture(
        &mut self,
        used: &TextureUse,
        contents: &Contents<'_>,
        reading: &mut Reading<'_>,
    ) -> Result<Option<Texture>> {
        let texture = item(&contents.document.textures, used.index, "texture")?;
        let Some(source) = texture.source.or(texture.extensions.webp.as_ref().and_then(|webp| webp.source)) else {
            reading.warn(format_args!("texture {} is left out: it has no PNG, JPEG or WebP picture", used.index));
            return Ok(None);
        };
        if let Entry::Vacant(slot) = self.pictures.entry(source) {
            let image = item(&contents.document.images, source, "image")?;
            let bytes = match (&image.uri, image.buffer_view) {
                (Some(uri), _) => fetch(uri, reading.folder).map(Cow::Owned),
                (None, Some(view)) => contents.view(view).map(|(bytes, _)| Cow::Borrowed(bytes)),
                (None, None) => Err(Error::new("its image has no data")),
            };
            // glTF says that a picture's own colour tags must be ignored.
            slot.insert(reading.picture(&used.index.to_string(), Content::Data, bytes)?);
        }
        let sampler = texture.sampler.map(|index| item(&contents.document.samplers, index, "sampler")).transpose()?;
        let wrap = sampler.map_or([0; 2], |sampler| [sampler.wrap_s, sampler.wrap_t]).map(|code| match code {
            33071 => Wrap::Clamp,
            33648 => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        // The transform is defined on glTF's own coordinates, which run down from the top.
        let flip = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);
        let given = &used.extensions.transform;
        let scale = given.scale.map_or(Vec2::ONE, Vec2::from);
        let picture_from_uv =
            flip * Affine2::from_scale_angle_translation(scale, -given.rotation, given.offset.into()) * flip;
        let is_blocky = sampler.is_some_and(|sampler| sampler.mag_filter == NEAREST);
        Ok(self.pictures[&source].clone().map(|picture| Texture { picture, picture_from_uv, wrap, is_blocky }))
    }
}

fn uv_set(used: &TextureUse) -> usize {
    used.extensions.transform.tex_coord.unwrap_or(used.tex_coord)
}
