//! What a file holds, for `senrin inspect`.

use std::path::Path;

use senrin_core::{Bounds, Geometry, Progress, Result};
use senrin_space::voxels::Class;

use crate::read::scene::Scene;
use crate::vdb::Archive;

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

/// One grid of a VDB file.
pub struct GridContents {
    pub name: String,
    /// `fog` or `level set`, or else the type of values that cannot be read.
    pub kind: String,
    pub voxels: u64,
    pub cell: f32,
    pub bounds: Option<Bounds>,
    /// The least and the greatest value.
    pub range: Option<[f32; 2]>,
}

/// Of a sequence, it describes the first file.
pub fn grids_of(path: &Path) -> Result<Vec<GridContents>> {
    let file = senrin_storage::sequence::files_of(path).remove(0);
    let archive = Archive::open(&file).map_err(|error| error.within(file.display()))?;
    let mut grids = Vec::new();
    for grid in &archive.grids {
        let read = grid.is_readable().then(|| archive.read(grid, Progress::default())).transpose();
        let voxels = read.map_err(|error| error.within(file.display()))?.unwrap_or_default();
        let values = voxels.active().map(|(_, _, value)| [value; 2]);
        grids.push(GridContents {
            name: grid.name().into(),
            kind: match voxels.class {
                _ if !grid.is_readable() => grid.value_type(),
                Class::Fog => "fog",
                Class::LevelSet => "level set",
            }
            .into(),
            voxels: voxels.active_count(),
            cell: voxels.cell(),
            bounds: voxels.bounds(),
            range: values.reduce(|[least, most], [value, _]| [least.min(value), most.max(value)]),
        });
    }
    Ok(grids)
}
