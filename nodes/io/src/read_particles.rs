use std::path::Path;
use std::sync::Arc;

use senrin_core::{Context, Family, Geometry, Input, Migration, NodeType, Output, PortRole, Result, Time, Value, bail};
use senrin_storage::sequence;

use crate::held::held;
use crate::read::scene::Scene;
use crate::read::{self, Options, Up};
use crate::{playback, read_scene};

pub fn node() -> NodeType {
    let help = "Reads particles from another program: one Alembic, USD, VTK, VTU, classic BGEO, PLY, XYZ or CSV file, or a numbered sequence. \
        Gaps in a sequence are interpolated.";
    let file_help = "The file, with #### in place of the frame number for a sequence.";
    let up_help = "The axis that points up in the file. `auto` takes what a USD file says, Y for Alembic and BGEO, and Z for the others.";
    NodeType::new("read_particles", Family::File, help, compute)
        .migration(Migration::new(2).in_format(2))
        .input(read::file_port(read::PARTICLE_EXTENSIONS, file_help).bulky())
        .input(Input::choice("up", Up::OPTIONS, up_help))
        .output(
            Output::geometry("Points with Z up, and with `velocity` and `id` if the file has them.")
                .role(PortRole::Liquid),
        )
        .uses_time()
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (path, Time { frame, fps }): (Arc<Path>, _) = (ctx.get("file")?, ctx.time());
    let read = |path: &Path| {
        let (imported, space) = read::import(path, Options::default(), ctx.progress())?;
        imported.warnings.into_iter().for_each(|warning| ctx.warn(warning));
        space.with_up(ctx.choice("up", Up::OPTIONS)?).converted(imported.geometry.without_tables())
    };
    if let Some(file) = sequence::padded_file(&path, frame) {
        return Ok(vec![read(&file)?.into()]);
    }
    let Some(files) = sequence::numbered_files(&path) else {
        if read::is_stage(&path) {
            return Ok(vec![of_stage(ctx, &path)?.into()]);
        }
        return Ok(vec![if path.as_os_str().is_empty() { Geometry::default() } else { read(&path)? }.into()]);
    };
    let (Some(&first), Some(&last)) = (files.keys().next(), files.keys().next_back()) else {
        bail!("{}: no file has this name, with a number in place of the ####", path.display());
    };
    let frame = held(ctx, frame, first, last);
    let around = files.range(..=frame.floor() as i32).next_back().zip(files.range(frame.ceil() as i32..).next());
    let ((&from, before), (&to, after)) = around.expect("the frame is held between the first and the last");
    if from == to {
        return Ok(vec![read(before)?.into()]);
    }
    let gap = f64::from(to) - f64::from(from);
    let share = (frame - f64::from(from)) / gap;
    Ok(vec![read(before)?.between(&read(after)?, share as f32, (gap / fps) as f32)?.into()])
}

/// Alembic and USD have every frame in one file.
fn of_stage(ctx: &Context<'_>, path: &Path) -> Result<Geometry> {
    let (scene, Time { frame, fps }) = (Scene::of(path, ctx.progress())?, ctx.time());
    let span = scene.span(None);
    span.inspect(|[first, last]| _ = held(ctx, frame, (first * fps).round() as i32, (last * fps).round() as i32));
    let moments = playback::around(frame / fps, span.unwrap_or_default(), 1.0, fps);
    let geometry = read_scene::posed(ctx, &scene, "", None, moments)?.without_tables();
    if geometry.triangles().is_empty() && geometry.polylines().is_empty() {
        return Ok(geometry);
    }
    let loose = Vec::from_iter(geometry.loose_points());
    ctx.warn("its meshes and curves are left out; `read_scene` reads those");
    Ok(geometry.picked_points(&loose))
}
