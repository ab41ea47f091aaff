//! The base colour, its texture and the opacity of UsdPreviewSurface and MaterialX materials.

use std::path::Path;

use glam::{Affine2, DVec2, DVec3, Vec3};
use openusd::sdf::Value;
use openusd::usd::{Attribute, Prim};
use senrin_core::{Result, Slot, Texture, Wrap};

use super::values::{check_path, constant, explain, fixed, inherited_target, targets, text_of, type_of, word};
use super::{Loader, files};
use crate::read::Reading;
use crate::read::stage::{Coat, Shape, first};
use crate::read::texture::as_mask;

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
    let color = |numbers: Vec<f64>| (numbers.len() >= 3).then(|| DVec3::from(first(&numbers)).as_vec3());
    match source(&surface, &["inputs:diffuseColor", "inputs:base_color"])? {
        Source::Value(value) => coat.color = color(constant(&value)),
        Source::Shader(sampler, _) => {
            coat.slot.color = texture(&sampler, &mut uvs, reading)?;
            let scale = color(fixed(&sampler, "inputs:scale")?).unwrap_or(Vec3::ONE);
            coat.color = coat.slot.color.as_ref().map(|_| scale);
        }
        Source::Nothing => {}
    }
    if let Source::Shader(sampler, output) = source(&surface, &["inputs:opacity"])? {
        let mask = texture(&sampler, &mut uvs, reading)?;
        coat.slot.mask = mask.filter(|mask| output != "a" || mask.picture.has_alpha()).map(as_mask);
        let threshold = fixed(&surface, "inputs:opacityThreshold")?.pop().filter(|threshold| *threshold > 0.0);
        coat.slot.cutoff = threshold.map_or(Slot::FAINTEST, |threshold| threshold as f32);
    }
    Ok((coat, uvs))
}

/// `uvs` gets the name of the primvar that it reads.
fn texture(sampler: &Prim, uvs: &mut String, reading: &mut Reading<'_>) -> Result<Option<Texture>> {
    let Source::Value(Value::AssetPath(asset)) = source(sampler, &["inputs:file"])? else { return Ok(None) };
    if asset.asset_path().contains("<UDIM>") {
        reading.warn(format_args!("texture {} is left out: UDIM tiles are not read", asset.asset_path()));
        return Ok(None);
    }
    let name = asset
        .resolved_path()
        .map_or_else(|| reading.folder.join(asset.asset_path()).display().to_string(), str::to_owned);
    let Some(picture) = reading.picture_once(Path::new(&name), || files::bytes_of(&name))? else { return Ok(None) };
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
