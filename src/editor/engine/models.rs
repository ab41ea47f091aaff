//! How an imported model's textures and parts are shown. The viewport draws only the colours of points and faces.

use senrin_core::glam::Vec3;
use senrin_core::random::Random;
use senrin_core::{Color, Domain, Geometry, Progress, matching_names, memory, names};

/// The most triangles to add, to a model that stands still and to one that is posed anew at each frame.
const STILL_DETAIL: usize = 200_000;
const MOVING_DETAIL: usize = 15_000;
const PICKED: Vec3 = Vec3::new(1.0, 0.42, 0.05);

pub fn showing_textures(model: &Geometry) -> Geometry {
    if model.slots().iter().all(|slot| slot.color.is_none()) || model.has_instances() {
        return model.clone();
    }
    let most = if model.attribute(names::VELOCITY).is_some() { MOVING_DETAIL } else { STILL_DETAIL };
    let extra = most.saturating_sub(model.triangles().len());
    let finer =
        (extra > 0).then(|| senrin_io::with_texture_detail(model.clone(), extra, Progress::default()).ok()).flatten();
    finer.unwrap_or_else(|| model.clone())
}

/// Each of the other parts has its own shade of grey.
pub fn with_parts_marked(model: &Geometry, picked: &str) -> Geometry {
    let Ok(Some(parts)) = model.values_on::<i32>(names::PART, Domain::Triangle) else { return model.clone() };
    let all = Vec::from_iter(model.part_names().iter().map(String::as_str));
    let is_picked =
        matching_names(picked, &all, names::PART).ok().filter(|_| !picked.trim().is_empty()).unwrap_or_default();
    let shades = Random::new("parts", 0);
    let color = |triangle: usize| match is_picked.get((parts[triangle] as usize).wrapping_sub(1)) {
        Some(true) => Color(PICKED),
        _ => Color(Vec3::new(0.9, 0.95, 1.05) * (0.15 + 0.45 * shades.of(parts[triangle].into()).unit())),
    };
    model.clone().with_attribute(names::COLOR, Domain::Triangle, memory::filled(parts.len(), color))
}
