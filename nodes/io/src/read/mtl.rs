//! OBJ material libraries, with their extension for roughness and metal. Every fault in one is only a warning.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{Affine2, Vec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use senrin_core::{Color, Finish, Reference, Result, Slot, Texture, Wrap, bail};

use super::text::{self, Lines, quoted};
use super::texture::{Content, as_mask, as_normal_map};
use super::{Reading, file};

#[derive(Clone, Default)]
pub struct Paint {
    pub color: Option<Color>,
    pub slot: Slot,
}

#[derive(Default)]
struct Material {
    color: Option<Color>,
    map: Option<Map>,
    opacity: Option<Map>,
    /// Without its maps.
    finish: Finish,
    shininess: Option<f32>,
    /// Whether `Ka` is how metallic it is, as Blender writes it.
    is_reflective: bool,
    ambient: Option<Color>,
    roughness_map: Option<Map>,
    metal_map: Option<Map>,
    emission_map: Option<Map>,
    normal_map: Option<Map>,
}

impl Material {
    fn finish(&self, reading: &mut Reading<'_>) -> Result<Finish> {
        let mut data = |map: &Option<Map>| texture(map.as_ref(), Content::Data, reading);
        let (roughness_map, metal_map) =
            (data(&self.roughness_map)?.map(|map| (map, 1)), data(&self.metal_map)?.map(|map| (map, 1)));
        let normal_map =
            data(&self.normal_map)?.map(as_normal_map).zip(self.normal_map.as_ref().map(|map| map.strength));
        let emission_map = texture(self.emission_map.as_ref(), Content::Color, reading)?;
        // The inverse of what Blender writes.
        let from_shininess = self.shininess.map(|own| 1.0 - (own / 1000.0).clamp(0.0, 1.0).sqrt());
        let is_blenders_metal = self.is_reflective && self.shininess.is_some() && self.finish.metal == 0.0;
        let metal = self.ambient.filter(|_| is_blenders_metal).map_or(self.finish.metal, |own| own.0.x);
        let unless_black =
            |emission: Vec3| if emission == Vec3::ZERO && emission_map.is_some() { Vec3::ONE } else { emission };
        let is_emission_lost = self.emission_map.is_some() && emission_map.is_none();
        Ok(Finish {
            roughness: if roughness_map.is_some() { Some(1.0) } else { self.finish.roughness.or(from_shininess) },
            metal: if metal_map.is_some() { 1.0 } else { metal },
            emission: if is_emission_lost { Vec3::ZERO } else { unless_black(self.finish.emission) },
            // Some exporters write 0 for opaque.
            opacity: self.finish.opacity.filter(|own| *own > 0.0 && *own < 1.0).or(self.opacity.as_ref().map(|_| 1.0)),
            glass_ior: None,
            roughness_map,
            metal_map,
            emission_map,
            normal_map,
        })
    }
}

struct Map {
    folder: PathBuf,
    name: String,
    picture_from_uv: Affine2,
    wrap: Wrap,
    strength: f32,
}

/// The paint of each material that an OBJ file uses, by the index that `used` gives its name.
pub fn paints(libraries: &[String], used: &FxHashMap<String, u32>, reading: &mut Reading<'_>) -> Result<Vec<Paint>> {
    let (mut materials, mut seen, mut all_found) = (BTreeMap::new(), FxHashSet::default(), !libraries.is_empty());
    for name in libraries.iter().filter(|&name| seen.insert(name)) {
        reading.progress.check()?;
        let path = reading.locate(reading.folder, name);
        let mut warn = |error| reading.warn(format_args!("material library {}: {error}", path.display()));
        match parse(&path, &mut warn) {
            Ok(found) => materials.extend(found),
            Err(error) => {
                warn(error);
                all_found = false;
            }
        }
    }
    let mut paints = vec![Paint::default(); used.len()];
    for (name, &index) in used.iter().collect::<BTreeMap<_, _>>() {
        paints[index as usize].slot = Slot::named(name);
        let Some(material) = materials.get(name) else {
            // Blender names the lack of a material `(null)`.
            if all_found && !["", "(null)"].contains(&name.as_str()) {
                reading.warn(format_args!("material {} is in no material library", quoted(name)));
            }
            continue;
        };
        let paint = &mut paints[index as usize];
        // Maya writes black for a material whose colour comes from a texture.
        paint.color = material.color.filter(|color| material.map.is_none() || color.0 != Vec3::ZERO);
        paint.slot.color = texture(material.map.as_ref(), Content::Color, reading)?;
        paint.slot.finish = material.finish(reading)?;
        (paint.slot.mask, paint.slot.cutoff) =
            (texture(material.opacity.as_ref(), Content::Color, reading)?.map(as_mask), Slot::FAINTEST);
    }
    Ok(paints)
}

fn texture(map: Option<&Map>, content: Content, reading: &mut Reading<'_>) -> Result<Option<Texture>> {
    let Some(map) = map else { return Ok(None) };
    let path = reading.locate(&map.folder, &map.name);
    let placed =
        |picture| Texture { picture_from_uv: map.picture_from_uv, wrap: [map.wrap; 2], ..Texture::new(picture) };
    Ok(reading.picture_file(&path, content)?.map(placed))
}

pub fn references(library: &Path) -> Vec<Reference> {
    let of_material =
        |own: Material| [own.map, own.opacity, own.roughness_map, own.metal_map, own.emission_map, own.normal_map];
    let maps =
        parse(library, &mut drop).unwrap_or_default().into_iter().flat_map(|(_, own)| of_material(own)).flatten();
    maps.map(|map| super::reference(map.name)).collect()
}

fn parse(path: &Path, warn: &mut dyn FnMut(senrin_core::Error)) -> Result<Vec<(String, Material)>> {
    let bytes = file::read(path)?;
    let text = text::decode_keeping_names(&bytes);
    let (mut lines, mut materials) = (Lines::new(&text), Vec::<(String, Material)>::new());
    while let Some((keyword, rest)) = lines.next().map(text::first_word) {
        let keyword = keyword.to_ascii_lowercase();
        if keyword == "newmtl" {
            materials.push((rest.to_owned(), Material::default()));
        }
        let Some((_, material)) = materials.last_mut() else { continue };
        let number = || text::first_word(rest).0.parse::<f32>().ok().filter(|own| own.is_finite());
        let named_map = || map(rest, file::folder_of(path));
        match keyword.as_str() {
            "kd" => material.color = color(rest).map_err(|error| warn(lines.blame(error))).ok(),
            "ka" => material.ambient = color(rest).ok(),
            "ke" => material.finish.emission = color(rest).map_or(Vec3::ZERO, |own| own.0),
            "ns" => material.shininess = number(),
            "pr" => material.finish.roughness = number(),
            "pm" => material.finish.metal = number().unwrap_or(0.0),
            "d" => material.finish.opacity = number(),
            "illum" => material.is_reflective = number() == Some(3.0),
            "map_kd" => material.map = named_map(),
            "map_d" => material.opacity = named_map(),
            "map_ke" => material.emission_map = named_map(),
            "map_pr" | "map_ns" => material.roughness_map = named_map(),
            "map_pm" | "map_refl" => material.metal_map = named_map(),
            "norm" | "map_bump" | "bump" => material.normal_map = named_map(),
            _ => {}
        }
    }
    Ok(materials)
}

fn color(rest: &str) -> Result<Color> {
    match text::numbers::<f32, 3>(rest)? {
        ([grey, ..], 1) => Ok(Color(Vec3::splat(grey))),
        (rgb, 3) => Ok(Color(rgb.into())),
        (_, count) => bail!("`Kd` needs 1 or 3 numbers, and has {count}"),
    }
}

/// Options come first, and whatever follows them is the file's name, spaces included.
fn map(mut rest: &str, folder: &Path) -> Option<Map> {
    const ONE_WORD: &[&str] =
        &["-blendu", "-blendv", "-bm", "-boost", "-cc", "-clamp", "-colorspace", "-imfchan", "-texres", "-type"];
    let (mut scale, mut offset, mut wrap, mut strength) = (Vec2::ONE, Vec2::ZERO, Wrap::Repeat, 1.0);
    loop {
        let (option, mut after) = text::first_word(rest);
        if ONE_WORD.contains(&option) {
            let value;
            (value, after) = text::first_word(after);
            if (option, value) == ("-clamp", "on") {
                wrap = Wrap::Clamp;
            } else if option == "-bm" {
                strength = value.parse().ok().filter(|own: &f32| own.is_finite()).unwrap_or(1.0);
            }
        } else if ["-s", "-o", "-t", "-mm"].contains(&option) {
            for axis in 0..3 {
                let (word, remainder) = text::first_word(after);
                let Ok(number) = word.parse() else { break };
                after = remainder;
                match (option, axis) {
                    ("-s", 0 | 1) => scale[axis] = number,
                    ("-o", 0 | 1) => offset[axis] = number,
                    _ => {}
                }
            }
        } else {
            let picture_from_uv = Affine2::from_translation(offset) * Affine2::from_scale(scale);
            return (!rest.is_empty()).then(|| Map {
                folder: folder.into(),
                name: rest.into(),
                picture_from_uv,
                wrap,
                strength,
            });
        }
        rest = after;
    }
}
