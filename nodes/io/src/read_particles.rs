use std::path::Path;
use std::sync::Arc;

use senrin_core::{Context, Family, Geometry, Input, Migration, NodeType, Output, PortRole, Result, Time, Value, bail};
use senrin_storage::sequence;

use crate::held::held;
use crate::read::{self, Up};

pub fn node() -> NodeType {
    let help = "Reads particles from another program: one VTK, VTU, classic BGEO, PLY, XYZ or CSV file, or a numbered sequence. \
        Gaps in a sequence are interpolated.";
    let file_help = "The file, with #### in place of the frame number for a sequence.";
    let up_help = "The axis that points up in the file. `auto` takes Y for BGEO, and Z for the others.";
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
        let imported = read::import(path, 0, ctx.progress())?;
        imported.warnings.into_iter().for_each(|warning| ctx.warn(warning));
        ctx.choice("up", Up::OPTIONS)?.unwrap_or_else(|| Up::usual_for(path)).turned(imported.geometry)
    };
    if let Some(file) = sequence::padded_file(&path, frame) {
        return Ok(vec![read(&file)?.into()]);
    }
    let Some(files) = sequence::numbered_files(&path) else {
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
