//! Which moment of a file's animation a frame shows. `read_scene` and `read_camera` share these ports.

use std::sync::Arc;

use senrin_core::{Context, Input, NodeType, Result, bail, did_you_mean};

use crate::read::rig::{Clip, Moments};

/// In frames, to each side of a moment. Velocities are measured over this.
const REACH: f64 = 0.25;

pub fn with_ports(node: NodeType) -> NodeType {
    let clip =
        "The animation clip to play, by name or by number from 1. Empty plays one clip for each animated object.";
    let start = "The frame at which the clip's first key plays. For USD, Alembic and sequences, the frame at \
                 which their frame 1 plays.";
    node.input(Input::text("clip", "", clip))
        .input(Input::bool("loop", false, "Plays the clip over and over. Off, it holds its first and last poses."))
        .input(Input::float("speed", 1.0, "How fast the clip plays.").range(-1e3, 1e3).slider(0.0, 4.0))
        .input(Input::float("start_frame", 1.0, start).range(-1e6, 1e6).slider(1.0, 250.0))
        .uses_time()
}

/// `None` is what plays when none is named.
pub fn clip(ctx: &Context<'_>, clips: &[Clip]) -> Result<Option<usize>> {
    let name: Arc<str> = ctx.get("clip")?;
    let name = name.trim();
    let numbered = name.parse::<usize>().ok().filter(|number| (1..=clips.len()).contains(number)).map(|n| n - 1);
    match clips.iter().position(|clip| clip.name.to_lowercase() == name.to_lowercase()).or(numbered) {
        _ if name.is_empty() => Ok(None),
        Some(clip) => Ok(Some(clip)),
        None if clips.is_empty() => bail!("port `clip`: the file has no clips to choose from"),
        None => {
            bail!("port `clip`: there is no clip `{name}`{}", did_you_mean(name, clips.iter().map(|clip| &clip.name)))
        }
    }
}

/// For an animation that runs from the first to the last second of `span`.
pub fn moments(ctx: &Context<'_>, span: [f64; 2], has_frame_numbers: bool) -> Result<Moments> {
    let (time, speed, [first, last]) = (ctx.time(), f64::from(ctx.get::<f32>("speed")?), span);
    let start = if has_frame_numbers { 1.0 / time.fps } else { first };
    let now = start + (time.frame - f64::from(ctx.get::<f32>("start_frame")?)) / time.fps * speed;
    let first_frame = (first * time.fps).round();
    if has_frame_numbers && first_frame > 1.0 && now < first - 0.5 / time.fps && !ctx.get::<bool>("loop")? {
        let earlier = 2.0 - first_frame;
        ctx.warn(format!(
            "the file is still until its frame {first_frame}; a `start_frame` of {earlier} plays it from frame 1"
        ));
    }
    // Rounding must not send the first key to the end of the loop.
    let looped = first + (now - first + 1e-9).rem_euclid(last - first);
    Ok(around(if ctx.get("loop")? && last > first { looped } else { now }, span, speed, time.fps))
}

/// The outer two never lie across the end of a loop, where a figure that has walked away jumps back.
pub fn around(seconds: f64, [first, last]: [f64; 2], speed: f64, fps: f64) -> Moments {
    let [before, now, after] = [-REACH, 0.0, REACH].map(|frames| (seconds + frames / fps * speed).max(first).min(last));
    let apart = (after - before) / speed;
    Moments { before, now, after, apart: if apart > 0.0 { apart } else { 1.0 } }
}
