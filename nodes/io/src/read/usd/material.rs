//! UsdPreviewSurface and MaterialX materials, and their textures.

use std::path::Path;

use glam::{Affine2, DVec2, DVec3, Vec3};
use openusd::sdf::Value;
use openusd::usd::{Attribute, Prim};
use senrin_core::{Finish, Result, Slot, Texture, Wrap};

use super::values::{check_path, constant, explain, fixed, inherited_target, targets, text_of, type_of, word};
use super::{Loader, files};
use crate::read::Reading;
use crate::read::stage::{Coat, Shape, first};
use crate::read::texture::{Content, as_mask};

const BINDINGS: [&str; 3] = ["material:binding:preview", "material:binding", "material:binding:full"];
/// Through node graphs. More is taken for a cycle.
const MOST_HOPS: usize = 32;

/// Where a shader's input gets its value.
enum Source {
    /// And the name of its output.
    Shader(Prim, String),
    Value(Value),
    Nothing,
}

/// Of the first of these attributes that has one.
fn source(prim: &Prim, names: &[&str]) -> Result<Source> {
    for name in names {
        let mut attribute: Attribute = prim.attribute(*name);
        for _ in 0..MOST_HOPS {
            let Some(next) = attribute.connections().map_err(explain)?.into_iter().next() else { break };
            check_path(&next)?;
            let output = next.as_str().rsplit(':').next().unwrap_or_default().to_owned();
            attribute = prim.stage().attribute(next);
            if type_of(&attribute.prim())? == "Shader" {
                return Ok(Source::Shader(attribute.prim(), output));
            }
        }
        if let Some(value) = attribute.get::<Value>().map_err(explain)? {
            return Ok(Source::Value(value));
        }
    }
    Ok(Source::Nothing)
}

impl Loader {
    /// Gives the name of the texture coordinates that its materials ask for.
    pub(super) fn coat(&mut self, prim: &Prim, shape: &mut Shape, reading: &mut Reading<'_>) -> Result<String> {
        let mut bound = Vec::from_iter(inherited_target(prim, &BINDINGS)?.map(|material| (material, None)));
        for subset in prim.children().map_err(explain)? {
            if type_of(&subset)? == "GeomSubset"
                && let Some(faces) = self.integers(&subset, "indices")?
            {
                let materials = BINDINGS.iter().map(|name| targets(&subset, name)).collect::<Result<Vec<_>>>()?;
                bound.extend(materials.into_iter().flatten().next().map(|material| (material, Some(faces))));
            }
        }
        let mut wanted_uvs = String::new();
        for (material, faces) in bound {
            let path = material.path().to_string();
            if !self.coats.contains_key(&path) {
                self.coats.insert(path.clone(), read(&material, reading)?);
            }
            let (coat, uvs) = &self.coats[&path];
            wanted_uvs = wanted_uvs.max(uvs.clone());
            shape.coats.push(Coat { faces, ..coat.clone() });
        }
        Ok(wanted_uvs)
    }
}

fn read(material: &Prim, reading: &mut Reading<'_>) -> Result<(Coat, String)> {
    let name = material.path().as_str().rsplit('/').next().unwrap_or_default();
    let (mut coat, mut uvs) = (Coat { slot: Slot::named(name), ..Coat::default() }, String::new());
    let Source::Shader(surface, _) = source(material, &["outputs:surface", "outputs:mtlx:surface"])? else {
        return Ok((coat, uvs));
    };
    coat.slot.finish = finish(&surface, &mut uvs, reading)?;
    match source(&surface, &["inputs:diffuseColor", "inputs:base_color"])? {
        Source::Value(value) => coat.color = color(constant(&value)),
        Source::Shader(sampler, _) => {
            coat.slot.color = texture(&sampler, Content::Color, &mut uvs, reading)?;
            let scale = color(fixed(&sampler, "inputs:scale")?).unwrap_or(Vec3::ONE);
            coat.color = coat.slot.color.as_ref().map(|_| scale);
        }
        Source::Nothing => {}
    }
    if let Source::Shader(sampler, output) = source(&surface, &["inputs:opacity"])? {
        let mask = texture(&sampler, Content::Color, &mut uvs, reading)?;
        coat.slot.mask = mask.filter(|mask| output != "a" || mask.picture.has_alpha()).map(as_mask);
        let threshold = fixed(&surface, "inputs:opacityThreshold")?.pop().filter(|threshold| *threshold > 0.0);
        coat.slot.cutoff = threshold.map_or(Slot::FAINTEST, |threshold| threshold as f32);
        coat.slot.finish.opacity = coat.slot.mask.as_ref().filter(|_| threshold.is_none()).map(|_| 1.0);
    }
    Ok((coat, uvs))
}

fn color(numbers: Vec<f64>) -> Option<Vec3> {
    (numbers.len() >= 3).then(|| DVec3::from(first(&numbers)).as_vec3()).filter(|own| own.is_finite())
}

fn finish(surface: &Prim, uvs: &mut String, reading: &mut Reading<'_>) -> Result<Finish> {
    let mut number = |names: &[&str]| {
        Ok::<_, senrin_core::Error>(match source(surface, names)? {
            Source::Value(value) => (constant(&value).pop().map(|own| own as f32).filter(|own| own.is_finite()), None),
            Source::Shader(sampler, output) => {
                let channel = ["r", "g", "b", "a"].iter().position(|own| *own == output).unwrap_or(0);
                let map = texture(&sampler, Content::Data, uvs, reading)?;
                let scale = fixed(&sampler, "inputs:scale")?.get(channel).map_or(1.0, |own| *own as f32);
                (map.as_ref().map(|_| scale).filter(|own| own.is_finite()), map.map(|map| (map, channel)))
            }
            Source::Nothing => (None, None),
        })
    };
    let (roughness, roughness_map) = number(&["inputs:roughness", "inputs:specular_roughness"])?;
    let (metal, metal_map) = number(&["inputs:metallic", "inputs:metalness", "inputs:base_metalness"])?;
    let mut finish = Finish { roughness, roughness_map, metal: metal.unwrap_or(0.0), metal_map, ..Finish::default() };
    match source(surface, &["inputs:emissiveColor"])? {
        Source::Value(value) => finish.emission = color(constant(&value)).unwrap_or_default(),
        Source::Shader(sampler, _) => {
            finish.emission_map = texture(&sampler, Content::Color, uvs, reading)?;
            let scale = color(fixed(&sampler, "inputs:scale")?).unwrap_or(Vec3::ONE);
            finish.emission = if finish.emission_map.is_some() { scale } else { Vec3::ZERO };
        }
        Source::Nothing => {}
    }
    if let Source::Shader(sampler, _) = source(surface, &["inputs:normal"])? {
        finish.normal_map = texture(&sampler, Content::Data, uvs, reading)?.map(|map| (map, 1.0));
    }
    if let Source::Value(value) = source(surface, &["inputs:opacity"])? {
        // A clear UsdPreviewSurface still reflects, so it never vanishes.
        finish.opacity = constant(&value).pop().filter(|own| *own < 1.0).map(|own| (own as f32).max(0.1));
    }
    Ok(finish)
}

/// `uvs` gets the name of the primvar that it reads.
fn texture(sampler: &Prim, content: Content, uvs: &mut String, reading: &mut Reading<'_>) -> Result<Option<Texture>> {
    let Source::Value(Value::AssetPath(asset)) = source(sampler, &["inputs:file"])? else { return Ok(None) };
    if asset.asset_path().contains("<UDIM>") {
        reading.warn(format_args!("texture {} is left out: UDIM tiles are not read", asset.asset_path()));
        return Ok(None);
    }
    let name = asset
        .resolved_path()
        .map_or_else(|| reading.folder.join(asset.asset_path()).display().to_string(), str::to_owned);
    let Some(picture) = reading.picture_once(Path::new(&name), content, || files::bytes_of(&name))? else {
        return Ok(None);
    };
    let mut texture = Texture::new(picture);
    for (wrap, input) in texture.wrap.iter_mut().zip(["inputs:wrapS", "inputs:wrapT"]) {
        *wrap = match &*word(sampler, input)? {
            "clamp" | "black" => Wrap::Clamp,
            "mirror" => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
    }
    let mut coordinates = source(sampler, &["inputs:st"])?;
    if let Source::Shader(mapping, _) = &coordinates
        && word(mapping, "info:id")? == "UsdTransform2d"
    {
        let pair = |name, usual| {
            fixed(mapping, name).map(|own| if own.is_empty() { usual } else { DVec2::from(first(&own)) }.as_vec2())
        };
        let (scale, shift) = (pair("inputs:scale", DVec2::ONE)?, pair("inputs:translation", DVec2::ZERO)?);
        let angle = pair("inputs:rotation", DVec2::ZERO)?.x.to_radians();
        texture.picture_from_uv = Affine2::from_scale_angle_translation(scale, angle, shift);
        coordinates = source(mapping, &["inputs:in"])?;
    }
    if let Source::Shader(reader, _) = coordinates
        && let Source::Value(name) = source(&reader, &["inputs:varname"])?
    {
        *uvs = text_of(name).unwrap_or_default();
    }
    Ok(Some(texture))
}
