use std::path::Path;
use std::sync::Arc;

use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, Result, Value, bail, did_you_mean};

use crate::read::scene::Scene;
use crate::read::{self, Up};

pub fn node() -> NodeType {
    let help = "Reads a glTF, GLB or FBX file with its animation, and poses it at the current frame. Other mesh files stand still.";
    let parts = "The objects to keep, by name, with commas between. `*` stands for any letters. Empty keeps all.";
    let clip = "The animation to play, by name or by number from 1. Empty plays the first.";
    NodeType::new("read_scene", Family::File, help, compute)
        .input(read::file_port(read::MESH_EXTENSIONS, "The model."))
        .input(Input::text("parts", "", parts))
        .input(Input::text("clip", "", clip))
        .input(Input::bool("loop", false, "Plays the clip over and over. Off, it holds its first and last poses."))
        .input(Input::float("speed", 1.0, "How fast the clip plays.").range(-1e3, 1e3).slider(0.0, 4.0))
        .input(
            Input::float("start_frame", 1.0, "Where the clip's first key falls.").range(-1e6, 1e6).slider(1.0, 250.0),
        )
        .output(Output::geometry(
            "The model with Z up. Its points have `id` and `part`, and `velocity` if it is animated.",
        ))
        .uses_time()
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let path: Arc<Path> = ctx.get("file")?;
    if path.as_os_str().is_empty() {
        return Ok(vec![Geometry::default().into()]);
    }
    let scene = Scene::of(&path, ctx.progress())?;
    scene.warnings.iter().for_each(|warning| ctx.warn(warning));
    let chosen = scene.chosen(&ctx.get::<Arc<str>>("parts")?).map_err(|error| error.within("port `parts`"))?;
    let clip = clip_named(&scene, ctx.get::<Arc<str>>("clip")?.trim()).map_err(|error| error.within("port `clip`"))?;
    let (moments, apart) = moments(ctx, scene.rig.as_ref().map_or([0.0; 2], |rig| rig.span(clip)))?;
    let posed = scene.posed(chosen, clip, moments, apart).map_err(|error| error.within(path.display()))?;
    Ok(vec![Up::usual_for(&path).turned(posed)?.into()])
}

fn clip_named(scene: &Scene, name: &str) -> Result<Option<usize>> {
    let clips = scene.rig.as_ref().map_or(&[][..], |rig| rig.clips());
    let numbered = name.parse::<usize>().ok().filter(|number| (1..=clips.len()).contains(number)).map(|n| n - 1);
    match clips.iter().position(|clip| clip.name.to_lowercase() == name.to_lowercase()).or(numbered) {
        _ if name.is_empty() => Ok(None),
        Some(clip) => Ok(Some(clip)),
        None if clips.is_empty() => bail!("the file has no animation"),
        None => bail!("there is no clip `{name}`{}", did_you_mean(name, clips.iter().map(|clip| &clip.name))),
    }
}

/// The clip's seconds a little before this frame, at it, and a little after, and the graph's seconds between the outer two.
/// Those never lie across the end of a loop, where a figure that has walked away jumps back.
fn moments(ctx: &Context<'_>, [first, last]: [f64; 2]) -> Result<([f64; 3], f64)> {
    let (time, speed) = (ctx.time(), f64::from(ctx.get::<f32>("speed")?));
    let (played, length) = ((time.frame - f64::from(ctx.get::<f32>("start_frame")?)) / time.fps * speed, last - first);
    let now = first + if ctx.get("loop")? && length > 0.0 { played.rem_euclid(length) } else { played };
    let moments = [-0.25, 0.0, 0.25].map(|frames| (now + frames / time.fps * speed).max(first).min(last));
    let apart = (moments[2] - moments[0]) / speed;
    Ok((moments, if apart > 0.0 { apart } else { 1.0 }))
}
