use std::path::Path;
use std::sync::Arc;

use senrin_core::{Context, Family, Fetch, Geometry, Input, Keeping, NodeType, Output, PortRole, Result, Time, Value};
use senrin_storage::frozen::{self, Frozen};

use crate::held::held;

pub fn node() -> NodeType {
    let help = "Caches each frame of any geometry on disk, and interpolates between frames. Freeze it to save those \
                frames to a file of your own, which changes to the graph do not affect.";
    let geometry = Input::geometry("geometry", "What is slow to make, such as a `liquid`.");
    let file_help =
        "A frozen cache file to play instead of `geometry`. When empty, the cache updates as the graph changes.";
    NodeType::new("sim_cache", Family::Liquid, help, compute)
        .input(geometry.instances().fetch(Fetch::OnRequest).only_when("frozen", [Path::new("")]))
        .input(Input::file("frozen", &[frozen::EXTENSION], file_help).bulky().role(PortRole::FrozenFile))
        .output(Output::geometry("The same geometry, at any time."))
        .uses_time()
        .keeping(Keeping::InputFrames)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (Time { frame, fps }, path): (_, Arc<Path>) = (ctx.time(), ctx.get("frozen")?);
    if !path.as_os_str().is_empty() {
        return Ok(vec![thawed(ctx, &path).map_err(|error| error.within(path.display()))?.into()]);
    }
    if frame.fract() == 0.0 {
        return Ok(vec![ctx.get("geometry")?]);
    }
    let [before, after] = [frame.floor(), frame.ceil()].map(|whole| ctx.earlier::<Geometry>("geometry", whole));
    Ok(vec![before?.between(&after?, (frame - frame.floor()) as f32, (1.0 / fps) as f32)?.into()])
}

fn thawed(ctx: &Context<'_>, path: &Path) -> Result<Geometry> {
    let (frozen, Time { frame, fps }) = (Frozen::open(path)?, ctx.time());
    if frozen.fps != fps && frozen.frames.start() != frozen.frames.end() {
        ctx.warn(format!("it was frozen at {} fps, and plays at {fps}", frozen.fps));
    }
    let frame = held(ctx, frame, *frozen.frames.start(), *frozen.frames.end());
    let before = frozen.read(frame.floor() as i32)?;
    if frame.fract() == 0.0 {
        return Ok(before);
    }
    before.between(&frozen.read(frame.ceil() as i32)?, (frame - frame.floor()) as f32, (1.0 / fps) as f32)
}
