//! A model that has been read once, and can be posed at any moment.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use glam::Vec3;
use senrin_core::{Domain, Geometry, Pieces, Progress, Result, Split, bail, did_you_mean, memory, names};
use senrin_storage::Stamp;
use wildmatch::WildMatch;

use super::rig::Rig;
use super::{Reading, bake, tidy};

/// Integer, on points: which of the file's objects they belong to.
const PART: &str = "part";
/// Which of the rig's points each follows.
const FOLLOWED: &str = "followed point";
const MOST_KEPT: usize = 16;

/// The most recently used is last.
static KEPT: Mutex<Vec<Arc<Scene>>> = Mutex::new(Vec::new());

pub struct Scene {
    pub rig: Option<Box<dyn Rig>>,
    pub warnings: Vec<String>,
    whole: Geometry,
    part_names: Vec<String>,
    parts: OnceLock<Result<Vec<Geometry>>>,
    /// Of the file first, and then of those that it names.
    stamps: Vec<Stamp>,
}

impl Scene {
    /// Reads the file, unless it has been read and has not changed since.
    pub fn of(path: &Path, progress: Progress<'_>) -> Result<Arc<Self>> {
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().iter().find(|scene| scene.stamps[0].path == path).cloned();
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
        kept.retain(|other| other.stamps[0].path != path);
        kept.extend(is_settled.then(|| scene.clone()));
        if kept.len() > MOST_KEPT {
            kept.remove(0);
        }
        Ok(scene)
    }

    fn read(path: &Path, progress: Progress<'_>) -> Result<Self> {
        let stamps = Vec::from_iter([path.to_owned()].into_iter().chain(super::companions(path)).map(Stamp::of));
        let mut reading = Reading { wants_rig: true, ..Reading::of(path, progress) };
        let mut mesh = super::parse(path, &mut reading)?;
        let count = mesh.geometry.positions().len();
        if mesh.parts.is_empty() {
            mesh.parts.push((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), count));
        }
        let (rig, parts) = (mesh.rig.take(), std::mem::take(&mut mesh.parts));
        let numbers = parts.iter().zip(0..).flat_map(|(part, number)| std::iter::repeat_n(number, part.1));
        mesh.geometry = mesh.geometry.with_attribute(PART, Domain::Point, Vec::<i32>::from_iter(numbers));
        mesh.geometry = mesh.geometry.with_attribute(FOLLOWED, Domain::Point, memory::filled(count, |i| i as i32));
        let whole = tidy::unit_normals(bake::textures_into_colors(mesh, 0, progress)?);
        let ids = whole.attribute_on(names::ID, Domain::Point);
        let ids = ids.unwrap_or_else(|| memory::filled(whole.positions().len(), |i| i as i32).into());
        Ok(Self {
            rig,
            warnings: reading.warnings_about(path),
            whole: whole.with_attribute(names::ID, Domain::Point, ids),
            part_names: parts.into_iter().map(|part| part.0).collect(),
            parts: OnceLock::new(),
            stamps,
        })
    }

    /// The parts, at rest, whose names match any of `patterns`, which has commas between them. All, if it is empty.
    pub fn chosen(&self, patterns: &str) -> Result<Geometry> {
        let mut is_chosen = vec![false; self.part_names.len()];
        for pattern in patterns.split(',').map(str::trim).filter(|pattern| !pattern.is_empty()) {
            let matcher = WildMatch::new_case_insensitive(pattern);
            let matching = Vec::from_iter((0..is_chosen.len()).filter(|&part| matcher.matches(&self.part_names[part])));
            if matching.is_empty() {
                let distinct = std::collections::BTreeSet::from_iter(&self.part_names);
                bail!("no part is named `{pattern}`{}", did_you_mean(pattern, distinct));
            }
            matching.into_iter().for_each(|part| is_chosen[part] = true);
        }
        if !is_chosen.contains(&true) {
            return Ok(self.whole.clone());
        }
        let apart = || {
            let pieces = Pieces::new(&self.whole, Split::Attribute(PART))?;
            Ok((0..pieces.count()).map(|piece| pieces.get(piece)).collect())
        };
        let mut chosen = Vec::new();
        for part in self.parts.get_or_init(apart).as_ref().map_err(Clone::clone)? {
            let numbers = part.values_on::<i32>(PART, Domain::Point)?.expect("every point has one");
            chosen.extend(is_chosen[numbers[0] as usize].then(|| part.clone()));
        }
        Geometry::merge(&chosen)
    }

    /// `chosen` at the middle one of three moments of a clip. Its velocity is from the outer two, which are `apart` seconds apart.
    pub fn posed(&self, chosen: Geometry, clip: Option<usize>, moments: [f64; 3], apart: f64) -> Result<Geometry> {
        let followed = chosen.values_on::<i32>(FOLLOWED, Domain::Point)?;
        let chosen = chosen.without_attribute(FOLLOWED);
        let (Some(rig), Some(followed)) = (&self.rig, followed) else { return Ok(chosen) };
        let gathered = |values: &[Vec3]| memory::filled(followed.len(), |i| values[followed[i] as usize]);
        let [before, now, after] = moments.map(|seconds| rig.pose(clip, seconds));
        let (before, now, after) = (before?.positions, now?, after?.positions);
        let velocities = memory::filled(before.len(), |i| (after[i] - before[i]) / apart as f32);
        if !now.positions.iter().chain(&velocities).all(|own| own.is_finite()) {
            bail!("the animation puts a point at NaN or infinity");
        }
        let posed = chosen.with_positions(gathered(&now.positions));
        let posed = posed.with_attribute(names::VELOCITY, Domain::Point, gathered(&velocities));
        Ok(match posed.attribute(names::NORMAL) {
            Some(_) => tidy::unit_normals(posed.with_attribute(names::NORMAL, Domain::Point, gathered(&now.normals))),
            None => posed,
        })
    }
}
