use std::path::Path;
use std::sync::Arc;

use senrin_core::{Context, Family, Input, NodeType, Output, PortType, Result, Value, bail, did_you_mean};
use senrin_space::voxels::{Class, Voxels};

use super::file::{Archive, Entry};
use crate::numbered::{file_of, is_sequence};
use crate::read::{Space, Up};

const KINDS: &[(&str, Option<Class>)] =
    &[("auto", None), ("fog", Some(Class::Fog)), ("level_set", Some(Class::LevelSet))];

pub fn node() -> NodeType {
    let help = "Reads a grid of floats, such as smoke or a level set, from an OpenVDB file or a numbered sequence.";
    let offset =
        "Added to the current frame to choose the file of a sequence. Use 1000 for a sequence that starts at 1001.";
    let up = "The axis that points up in the file, which VDB does not record. `auto` is Z, as in Blender; choose `y` \
              for files from Houdini.";
    let kind = "Whether the values are densities or distances to a surface. `auto` takes what the file says, or fog.";
    NodeType::new("read_volume", Family::File, help, compute)
        .input(
            Input::file("file", &["vdb"], "The file, with #### in place of the frame number for a sequence.").bulky(),
        )
        .input(Input::text(
            "grid",
            "",
            "The name of the grid. Empty takes `density`, or else the first grid of floats.",
        ))
        .input(Input::choice("up", Up::OPTIONS, up))
        .input(Input::choice("kind", KINDS, kind))
        .input(Input::int("frame_offset", 0, offset).range(-1e7, 1e7).slider(-100.0, 1000.0))
        .output(Output::new("volume", PortType::Volume, "A fog or a level set, with Z up."))
        .uses_time_if(|path| is_sequence(path.as_ref()))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (path, name): (Arc<Path>, Arc<str>) = (ctx.get("file")?, ctx.get("grid")?);
    if path.as_os_str().is_empty() {
        return Ok(vec![Voxels::default().into()]);
    }
    let file = match is_sequence(&path) {
        true => file_of(ctx, &path, ctx.time().frame.round() + f64::from(ctx.get::<i32>("frame_offset")?))?,
        false => path.to_path_buf(),
    };
    let read = || {
        let archive = Archive::open(&file)?;
        if archive.has_unlisted_grids {
            ctx.warn(format!("{}: it was saved as a stream, so only its first grid can be read", file.display()));
        }
        // Programs write a file with no grids for a frame with no smoke.
        if archive.grids.is_empty() {
            return Ok(Voxels::default());
        }
        let grid = chosen(&archive.grids, name.trim())?;
        archive.read(grid, ctx.progress()).map_err(|error| error.within(format_args!("grid `{}`", grid.name())))
    };
    let mut voxels = read().map_err(|error| error.within(file.display()))?;
    match ctx.choice("kind", KINDS)? {
        Some(class) => voxels.class = class,
        None if voxels.class == Class::Fog && voxels.background > 0.0 => ctx.warn(format!(
            "grid `{}` is read as a fog, but it is not zero far away; if it holds distances, set `kind` to `level_set`",
            voxels.name
        )),
        None => {}
    }
    let world_from_file = Space::Z_UP.with_up(ctx.choice("up", Up::OPTIONS)?).world_from_file();
    voxels.world_from_voxel = world_from_file * voxels.world_from_voxel;
    Ok(vec![voxels.into()])
}

fn chosen<'a>(grids: &'a [Entry], name: &str) -> Result<&'a Entry> {
    let named = |name: &str| grids.iter().find(|grid| grid.name() == name);
    match named(name).filter(|_| !name.is_empty()) {
        Some(grid) => Ok(grid),
        None if name.is_empty() => {
            Ok(named("density").or(grids.iter().find(|grid| grid.is_readable())).unwrap_or(&grids[0]))
        }
        None => bail!("there is no grid `{name}`{}", did_you_mean(name, grids.iter().map(Entry::name))),
    }
}
