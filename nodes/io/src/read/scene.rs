//! A model that has been read once, and can be posed at any moment.

use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::SystemTime;

use glam::Vec3;
use senrin_core::{Camera, Column, Domain, Geometry, Progress, Result, bail, memory, names};
use senrin_storage::Stamp;

use super::rig::{Clip, Moments, Rig};
use super::{Mesh, Motion, Reading, Space, bake, source, tidy};

/// Which of the rig's points each follows.
const FOLLOWED: &str = "followed point";
const MOST_KEPT: usize = 16;

/// The most recently used is last.
#[derive(Default)]
struct Kept(Mutex<Vec<Arc<Scene>>>);

impl memory::Reclaim for Kept {
    fn release(&self, _bytes: u64) -> bool {
        self.0.try_lock().is_ok_and(|mut scenes| (!scenes.is_empty()).then(|| scenes.remove(0)).is_some())
    }
}

static KEPT: LazyLock<Arc<Kept>> = LazyLock::new(|| {
    let kept = Arc::new(Kept::default());
    memory::offer(Arc::downgrade(&kept) as _);
    kept
});

pub struct Scene {
    pub warnings: Vec<String>,
    pub space: Space,
    mesh: Mesh,
    /// Of the file first, and then of those that it names.
    stamps: Vec<Stamp>,
}

impl Scene {
    /// Reads the file, unless it has been read and has not changed since.
    pub fn of(path: &Path, progress: Progress<'_>) -> Result<Arc<Self>> {
        let kept = || KEPT.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().iter().find(|scene| scene.path() == path).cloned();
        let (scene, is_settled) = match known.filter(|scene| !scene.stamps.iter().any(Stamp::is_outdated)) {
            Some(scene) => (scene, true),
            None => {
                let started = SystemTime::now();
                let scene = Self::read(path, progress).map_err(|error| error.within(path.display()))?;
                // A file that has only just been written may change again with no change in its stamp.
                let is_settled = scene.stamps.iter().all(|stamp| stamp.was_settled_at(started));
                (Arc::new(scene), is_settled)
            }
        };
        let mut kept = kept();
        kept.retain(|other| other.path() != path);
        kept.extend(is_settled.then(|| scene.clone()));
        if kept.len() > MOST_KEPT {
            kept.remove(0);
        }
        Ok(scene)
    }

    fn read(path: &Path, progress: Progress<'_>) -> Result<Self> {
        let stamps = Vec::from_iter([path.to_owned()].into_iter().chain(source::companions(path)).map(Stamp::of));
        let mut reading = Reading::of(path, progress);
        reading.wants_motion = true;
        let mut mesh = super::parse(&mut reading)?;
        if let Some(Motion::Rig(_)) = mesh.motion {
            let numbers = memory::filled(mesh.geometry.positions().len(), |point| point as i32);
            let rest = mesh.geometry.positions_on(Domain::Point);
            mesh.geometry = mesh.geometry.with_attribute(FOLLOWED, Domain::Point, numbers);
            mesh.geometry = mesh.geometry.with_attribute(names::REST, Domain::Point, rest);
        }
        if !mesh.is_baked {
            mesh.geometry = tidy::unit_normals(bake::sampled_at_points(mesh.geometry, progress)?.0);
        }
        let space = mesh.space.unwrap_or_else(|| source::usual_space(path));
        Ok(Self { warnings: reading.finish(), space, mesh, stamps })
    }

    pub fn path(&self) -> &Path {
        &self.stamps[0].path
    }

    /// As it stands still, in the file's own space.
    pub fn at_rest(&self) -> Geometry {
        self.mesh.geometry.clone().without_attribute(FOLLOWED).without_attribute(names::REST)
    }

    /// USD and Alembic have one animation, with no name.
    pub fn clips(&self) -> &[Clip] {
        if let Some(Motion::Rig(rig)) = &self.mesh.motion { rig.clips() } else { &[] }
    }

    /// The seconds of the first and last keys. `None` if nothing moves.
    pub fn span(&self, clip: Option<usize>) -> Option<[f64; 2]> {
        match self.mesh.motion.as_ref()? {
            Motion::Rig(rig) => Some(rig.span(clip)),
            Motion::Stage(stage) => stage.span,
        }
    }

    /// Whether the file's frames have numbers, which the graph's should match.
    pub fn has_frame_numbers(&self) -> bool {
        matches!(self.mesh.motion, Some(Motion::Stage(_)))
    }

    pub fn camera_names(&self) -> Vec<&str> {
        self.mesh.cameras.iter().map(|camera| camera.0.as_str()).collect()
    }

    /// In Senrin's space, and whether its film is off centre.
    pub fn camera(&self, camera: usize, clip: Option<usize>, seconds: f64, size: [usize; 2]) -> Result<(Camera, bool)> {
        let lens = match &self.mesh.motion {
            None => self.mesh.cameras[camera].1,
            Some(Motion::Rig(rig)) => rig.lens(camera, clip, seconds)?,
            Some(Motion::Stage(stage)) => stage.lens(camera, seconds)?,
        };
        Ok((lens.camera(self.space.world_from_file(), size)?, lens.is_shifted))
    }

    /// The parts that are named, in the file's own space, and any new warnings.
    pub fn posed(
        &self,
        parts: &str,
        clip: Option<usize>,
        moments: Moments,
        progress: Progress<'_>,
    ) -> Result<(Geometry, Vec<String>)> {
        super::ensure_shapes(&self.mesh)?;
        let mut reading = Reading::of(self.path(), progress);
        let chosen = || {
            let whole = with_ids(self.mesh.geometry.clone());
            Ok::<_, senrin_core::Error>(if parts.trim().is_empty() {
                whole
            } else {
                whole.selected(&whole.named(parts, "")?)
            })
        };
        let geometry = match &self.mesh.motion {
            None => chosen()?,
            Some(Motion::Rig(rig)) => on_rig(chosen()?, rig.as_ref(), clip, moments)?,
            Some(Motion::Stage(stage)) => with_ids(with_velocities(stage.at(parts, moments, &mut reading)?)),
        };
        Ok((geometry, reading.finish()))
    }
}

/// Particles may come in any order, so they get no ids but the file's own.
fn with_ids(geometry: Geometry) -> Geometry {
    if geometry.attribute(names::ID).is_some() || (geometry.triangles().is_empty() && geometry.polylines().is_empty()) {
        return geometry;
    }
    let ids = memory::filled(geometry.positions().len(), |point| point as i32);
    geometry.with_attribute(names::ID, Domain::Point, ids)
}

/// A graph that reads them must not fail where a pose is held, or for a part that never moves.
fn with_velocities(geometry: Geometry) -> Geometry {
    if geometry.attribute(names::VELOCITY).is_some() {
        return geometry;
    }
    let zeros = vec![Vec3::ZERO; geometry.positions().len()];
    geometry.with_attribute(names::VELOCITY, Domain::Point, zeros)
}

fn on_rig(geometry: Geometry, rig: &dyn Rig, clip: Option<usize>, moments: Moments) -> Result<Geometry> {
    let Some(followed) = geometry.values_on::<i32>(FOLLOWED, Domain::Point)? else { return Ok(geometry) };
    let gathered = |values: &[Vec3]| memory::filled(followed.len(), |i| values[followed[i] as usize]);
    let [before, now, after] = [moments.before, moments.now, moments.after].map(|seconds| rig.pose(clip, seconds));
    let (before, now, after) = (before?.positions, now?, after?.positions);
    let velocities = memory::filled(before.len(), |i| (after[i] - before[i]) / moments.apart as f32);
    if !now.positions.iter().chain(&velocities).all(|own| own.is_finite()) {
        bail!("the animation puts a point at NaN or infinity");
    }
    let posed = geometry.without_attribute(FOLLOWED).with_positions(gathered(&now.positions));
    let posed = posed.with_attribute(names::VELOCITY, Domain::Point, gathered(&velocities));
    Ok(match posed.attribute(names::NORMAL).map(|own| &own.values) {
        Some(Column::Vector(_)) => {
            tidy::unit_normals(posed.with_attribute(names::NORMAL, Domain::Point, gathered(&now.normals)))
        }
        _ => posed,
    })
}
