//! What a file holds, for `senrin inspect`.

use std::path::Path;

use senrin_core::{Geometry, Progress, Result};

use crate::read::scene::Scene;

pub struct Contents {
    /// Standing still, in the file's own axes and units.
    pub geometry: Geometry,
    pub warnings: Vec<String>,
    /// The name and the seconds of each.
    pub clips: Vec<(String, f64)>,
    /// The first and the last second of an animation that has no clips.
    pub seconds: Option<[f64; 2]>,
    /// The first and the last number of a sequence.
    pub frames: Option<[i32; 2]>,
    pub cameras: Vec<String>,
}

/// Of a sequence, it describes the first file.
pub fn contents_of(path: &Path) -> Result<Contents> {
    let first_file = crate::read::first_of_sequence(path)?;
    let scene = Scene::of(first_file.as_deref().unwrap_or(path), Progress::default())?;
    let numbers = first_file.map(|_| Vec::from_iter(senrin_storage::sequence::files_by_frame(path).into_keys()));
    Ok(Contents {
        geometry: scene.at_rest(),
        warnings: scene.warnings.clone(),
        clips: scene.clips().iter().map(|clip| (clip.name.clone(), clip.span[1] - clip.span[0])).collect(),
        seconds: scene.span(None).filter(|_| scene.has_frame_numbers()),
        frames: numbers.and_then(|all| Some([*all.first()?, *all.last()?])),
        cameras: scene.camera_names().into_iter().map(str::to_owned).collect(),
    })
}
