//! What a model's own materials say of its surface.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};
use senrin_core::{Domain, Finish, Geometry, Result, Slot, Texture, names};

use super::{Dial, Material, Shading, Site};

pub struct OwnMaps {
    geometry: Geometry,
    numbers: Arc<Vec<i32>>,
    uvs: Option<Arc<Vec<Vec3>>>,
    /// Whether it gives the roughness, metal, emission and index, and not only the normals and the holes.
    is_whole: bool,
    pub has_holes: bool,
    pub glows: bool,
}

impl OwnMaps {
    /// `None` if the geometry is no model, or its materials have only colours.
    pub fn new(material: &Material, geometry: &Geometry) -> Result<Option<Self>> {
        let says_more = |slot: &Slot| slot.mask.is_some() || slot.finish != Finish::default();
        if geometry.triangles().is_empty() || !geometry.slots().iter().any(says_more) {
            return Ok(None);
        }
        let Some(numbers) = geometry.values_on::<i32>(names::MATERIAL, Domain::Triangle)? else { return Ok(None) };
        let mut is_used = vec![false; geometry.slots().len()];
        for number in numbers.iter() {
            is_used.get_mut((*number as usize).wrapping_sub(1)).into_iter().for_each(|is_used| *is_used = true);
        }
        let used = || geometry.slots().iter().zip(&is_used).filter(|own| *own.1).map(|own| own.0);
        let has_holes = used().any(|slot| slot.mask.is_some() || slot.finish.opacity.is_some_and(|own| own < 1.0));
        Ok(Some(Self {
            geometry: geometry.clone(),
            uvs: geometry.values_on(names::UV, Domain::Point)?,
            is_whole: material.is_models_own,
            // Files often stand in for glass with a faint surface.
            has_holes: has_holes && !matches!(material.shading, Shading::Glass),
            glows: material.is_models_own && used().any(|slot| slot.finish.emission.max_element() > 0.0),
            numbers,
        }))
    }

    fn slot(&self, site: &Site) -> Option<&Slot> {
        self.geometry.slots().get((self.numbers[site.element] as usize).wrapping_sub(1))
    }

    fn uv(&self, site: &Site) -> Option<Vec3> {
        Some(site.blend(self.uvs.as_ref()?))
    }

    /// `None` where the material's own port counts.
    pub fn dial(&self, dial: Dial, site: &Site) -> Option<Vec3A> {
        let finish = &self.slot(site).filter(|_| self.is_whole)?.finish;
        let mapped = |number: f32, map: &Option<(Texture, usize)>| {
            let share = map.as_ref().and_then(|(map, channel)| Some(map.sample_data(self.uv(site)?)[*channel]));
            Vec3A::splat((number * share.unwrap_or(1.0)).clamp(0.0, 1.0))
        };
        match dial {
            Dial::Roughness => Some(mapped(finish.roughness?, &finish.roughness_map)),
            Dial::Metal => Some(mapped(finish.metal, &finish.metal_map)),
            Dial::Ior => Some(Vec3A::splat(finish.glass_ior?.clamp(1.0, 3.0))),
            Dial::Emission => {
                let map = finish.emission_map.as_ref().and_then(|map| Some(map.sample(self.uv(site)?).truncate()));
                Some(Vec3A::from(finish.emission * map.unwrap_or(Vec3::ONE)).clamp(Vec3A::ZERO, Vec3A::splat(1e9)))
            }
            _ => None,
        }
    }

    pub fn opacity(&self, site: &Site) -> f32 {
        let Some(slot) = self.slot(site).filter(|_| self.has_holes) else { return 1.0 };
        let alpha = slot.mask.as_ref().and_then(|mask| Some(mask.sample_data(self.uv(site)?).w));
        match slot.finish.opacity {
            Some(opacity) => (opacity * alpha.unwrap_or(1.0)).clamp(0.0, 1.0),
            None => f32::from(alpha.is_none_or(|alpha| alpha >= slot.cutoff)),
        }
    }

    /// The normal in tangent space, and where the triangle's corners are in the map.
    pub fn normal(&self, site: &Site) -> Option<(Vec3, [Vec2; 3])> {
        let ((map, strength), uvs) = (self.slot(site)?.finish.normal_map.as_ref()?, self.uvs.as_ref()?);
        let normal = (2.0 * map.sample_data(site.blend(uvs)).truncate() - 1.0) * Vec3::new(*strength, *strength, 1.0);
        Some((normal, site.points.map(|point| map.picture_from_uv.transform_point2(uvs[point as usize].xy()))))
    }
}
