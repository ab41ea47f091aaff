//! The diffuse colours and textures of OBJ material libraries. Every fault in one is only a warning.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{Affine2, Vec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use senrin_core::{Color, Reference, Result, Slot, Texture, Wrap, bail};

use super::text::{self, Lines, quoted};
use super::texture::as_mask;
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
}

struct Map {
    folder: PathBuf,
    name: String,
    picture_from_uv: Affine2,
    wrap: Wrap,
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
        paint.slot.color = texture(material.map.as_ref(), reading)?;
        (paint.slot.mask, paint.slot.cutoff) =
            (texture(material.opacity.as_ref(), reading)?.map(as_mask), Slot::FAINTEST);
    }
    Ok(paints)
}

fn texture(map: Option<&Map>, reading: &mut Reading<'_>) -> Result<Option<Texture>> {
    let Some(map) = map else { return Ok(None) };
    let path = reading.locate(&map.folder, &map.name);
    let placed =
        |picture| Texture { picture_from_uv: map.picture_from_uv, wrap: [map.wrap; 2], ..Texture::new(picture) };
    Ok(reading.picture_file(&path)?.map(placed))
}

pub fn references(library: &Path) -> Vec<Reference> {
    let maps =
        parse(library, &mut drop).unwrap_or_default().into_iter().flat_map(|(_, own)| [own.map, own.opacity]).flatten();
    maps.map(|map| super::reference(map.name)).collect()
}

fn parse(path: &Path, warn: &mut dyn FnMut(senrin_core::Error)) -> Result<Vec<(String, Material)>> {
    let bytes = file::read(path)?;
    let text = text::decode_keeping_names(&bytes);
    let (mut lines, mut materials) = (Lines::new(&text), Vec::<(String, Material)>::new());
    while let Some((keyword, rest)) = lines.next().map(text::first_word) {
        match (keyword.to_ascii_lowercase().as_str(), materials.last_mut()) {
            ("newmtl", _) => materials.push((rest.to_owned(), Material::default())),
            ("kd", Some((_, material))) => material.color = color(rest).map_err(|error| warn(lines.blame(error))).ok(),
            ("map_kd", Some((_, material))) => material.map = map(rest, file::folder_of(path)),
            ("map_d", Some((_, material))) => material.opacity = map(rest, file::folder_of(path)),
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
    let (mut scale, mut offset, mut wrap) = (Vec2::ONE, Vec2::ZERO, Wrap::Repeat);
    loop {
        let (option, mut after) = text::first_word(rest);
        if ONE_WORD.contains(&option) {
            let value;
            (value, after) = text::first_word(after);
            if (option, value) == ("-clamp", "on") {
                wrap = Wrap::Clamp;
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
            return (!rest.is_empty()).then(|| Map { folder: folder.into(), name: rest.into(), picture_from_uv, wrap });
        }
        rest = after;
    }
}
