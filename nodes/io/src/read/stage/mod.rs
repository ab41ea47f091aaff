//! What USD and Alembic have in common: a hierarchy of objects, whose every number may be sampled in time.
//!
//! Unlike a rig's, a stage's meshes may have other points and faces at each frame.

mod build;
mod curves;
mod node;
mod object;
mod shape;
mod track;

use std::sync::Arc;

use senrin_core::{Geometry, Result, matching_names, names};

use super::camera::Lens;
use super::rig::Moments;
use super::text::quoted;
use super::{Mesh, Motion, Reading};
pub use node::{Node, Timed, between};
pub use object::{Object, with_scaled_radii};
pub use shape::{Basis, Coat, Detail, Form, Numbers, Scope, Shape};
pub use track::{Track, first};

/// Far above any production's hierarchy. Some of the work grows with the square of the depth.
pub const DEEPEST: usize = 200;
/// Counting what each reference and instance brings.
pub const MOST_OBJECTS: usize = 1_000_000;

pub const ONLY_THE_CAGE: &str = "a subdivision surface is read as its cage; `subdivide` smooths it";

pub struct StageCamera {
    pub name: String,
    pub node: Arc<Node>,
    /// Without its place.
    pub lens: Timed<Lens>,
}

#[derive(Default)]
pub struct Stage {
    pub objects: Vec<Object>,
    pub cameras: Vec<StageCamera>,
    /// The seconds of the first and the last sample of anything that changes.
    pub span: Option<[f64; 2]>,
}

impl Stage {
    pub fn cover(&mut self, from: f64, to: f64) {
        self.span = Some(self.span.map_or([from, to], |[first, last]| [first.min(from), last.max(to)]));
    }

    /// As it stands at its start. A cache that starts empty is taken from its middle.
    pub fn into_mesh(mut self, reading: &mut Reading<'_>) -> Result<Mesh> {
        let [first, last] = self.span.unwrap_or_default();
        let plays = reading.wants_motion && self.span.is_some();
        for object in self.objects.iter_mut().filter(|_| plays) {
            object.prepare(first, reading).map_err(|error| error.within(quoted(&object.name)))?;
        }
        let mut geometry = self.at("", Moments::still(first), reading)?;
        if geometry.is_empty() && self.span.is_some() {
            geometry = self.at("", Moments::still(0.5 * (first + last)), reading)?;
        }
        let cameras =
            (0..self.cameras.len()).map(|camera| Ok((self.cameras[camera].name.clone(), self.lens(camera, first)?)));
        Ok(Mesh {
            geometry: geometry.without_attribute(names::REST),
            cameras: cameras.collect::<Result<_>>()?,
            is_baked: true,
            is_animated: self.objects.iter().any(Object::moves),
            motion: plays.then_some(Motion::Stage(self)),
            ..Mesh::default()
        })
    }

    /// The objects that `parts` names, or all.
    pub fn at(&self, parts: &str, moments: Moments, reading: &mut Reading<'_>) -> Result<Geometry> {
        let all_names = Vec::from_iter(self.objects.iter().map(|object| object.name.as_str()));
        let is_chosen = matching_names(parts, &all_names, names::PART)?;
        let mut pieces = Vec::new();
        for (done, object) in self.objects.iter().enumerate().filter(|(index, _)| is_chosen[*index]) {
            reading.progress.report(done, self.objects.len())?;
            pieces.extend(object.copies(moments, reading).map_err(|error| error.within(quoted(&object.name)))?);
        }
        Geometry::merge(&pieces)
    }

    pub fn lens(&self, camera: usize, seconds: f64) -> Result<Lens> {
        let StageCamera { node, lens, .. } = &self.cameras[camera];
        Ok(Lens { world_from_camera: node.worlds(seconds)?.first().copied().unwrap_or_default(), ..lens(seconds)? })
    }
}
