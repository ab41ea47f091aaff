//! What the viewport draws see-through: glass, and the ghosts of other nodes.

use std::sync::Arc;

use senrin_core::glam::Vec3;
use senrin_core::{Color, Domain, Geometry, Result, Value, memory, names};

use super::worker::Job;
use crate::editor::drawable::{Drawable, Paint};

const GHOST: Vec3 = Vec3::new(0.25, 0.5, 0.9);

#[derive(Clone, Default)]
pub struct Veil {
    pub drawables: Vec<Arc<Drawable>>,
    pub(super) glass: Geometry,
    ghosts: Vec<[u8; 32]>,
}

/// A geometry itself, or what there is to see of a tank or a scene.
pub(super) fn shape_of(value: &Value) -> Result<Geometry> {
    value.get().or_else(|_| senrin_liquid::outline_of(value).unwrap_or_else(|| senrin_render::meshes_of(value)))
}

/// All that is opaque, and the glass. `None` if there is no glass.
pub(super) fn split(sources: &[Value]) -> Result<Option<[Geometry; 2]>> {
    // A scene is the last of them.
    let Some((last, others)) = sources.split_last() else { return Ok(None) };
    let Some([opaque, glass]) = senrin_render::opaque_and_glass_of(last)? else { return Ok(None) };
    let parts = others.iter().map(shape_of).chain([Ok(opaque)]).collect::<Result<Vec<_>>>()?;
    Ok(Some([Geometry::merge(&parts)?, glass]))
}

impl Veil {
    /// A ghost that fails is left out. Its node shows why.
    pub(super) fn new(job: &Job<'_>, glass: Geometry, outputs: &[String], last: Option<&Self>) -> Result<Self> {
        let feeds = Vec::from_iter(outputs.iter().map(|output| job.plan.feed(output)));
        let ghosts = Vec::from_iter(feeds.iter().map(|feed| job.plan.identity(feed, job.frame)));
        let values = if feeds.is_empty() { Vec::new() } else { job.evaluate(feeds) };
        let is_same_glass =
            |last: &Self| glass.is_empty() && last.glass.is_empty() || last.glass.shares_everything_with(&glass);
        if let Some(last) = last.filter(|last| last.ghosts == ghosts && is_same_glass(last)) {
            return Ok(last.clone());
        }
        let faint = |shape: Geometry| {
            let colors = memory::filled(shape.len(Domain::Point), |_| Color(GHOST));
            shape.with_attribute(names::COLOR, Domain::Point, colors)
        };
        let shapes = values.iter().flatten().map(|value| shape_of(value).map(faint));
        let all = shapes.chain((!glass.is_empty()).then(|| Ok(glass.clone())));
        let drawables = all.map(|shape| Drawable::new(&shape?, Paint::Plain).map(Arc::new)).collect::<Result<_>>()?;
        Ok(Self { drawables, glass, ghosts })
    }
}
