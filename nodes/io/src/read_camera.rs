use std::path::Path;
use std::sync::Arc;

use senrin_core::{Context, Family, Input, NodeType, Output, PortType, Result, Value, bail, matching_names};

use crate::read::scene::Scene;
use crate::{playback, read};

pub fn node() -> NodeType {
    let help = "Reads a camera, with its motion and its lens, from a glTF, GLB, FBX, USD or Alembic file.";
    let pixels =
        |name, default, help| Input::int(name, default, help).unit("px").range(1.0, 32768.0).slider(64.0, 4096.0);
    let node = NodeType::new("read_camera", Family::File, help, compute)
        .input(read::file_port(read::CAMERA_EXTENSIONS, "The scene that has the camera.").bulky())
        .input(Input::text("name", "", "Which camera, if the file has several. Empty takes the first."))
        .input(pixels(
            "width",
            1920,
            "The width of the picture, which covers the full width of the camera's film back.",
        ))
        .input(pixels("height", 1080, "The height of the picture."));
    playback::with_ports(node).output(Output::new(
        "camera",
        PortType::Camera,
        "The camera, with the size of its picture.",
    ))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (path, name): (Arc<Path>, Arc<str>) = (ctx.get("file")?, ctx.get("name")?);
    if path.as_os_str().is_empty() {
        bail!("choose a `file` that has a camera");
    }
    let scene = Scene::of(&path, ctx.progress())?;
    let names = scene.camera_names();
    if names.is_empty() {
        bail!("{}: the file has no camera; export glTF, FBX, USD or Alembic with cameras turned on", path.display());
    }
    let chosen = matching_names(&name, &names, "camera")?.iter().position(|&is_chosen| is_chosen).unwrap_or(0);
    if names.len() > 1 && name.trim().is_empty() {
        ctx.warn(format!("the file has {} cameras, and this is `{}`; `name` picks another", names.len(), names[0]));
    }
    let clip = playback::clip(ctx, scene.clips())?;
    let moments = playback::moments(ctx, scene.span(clip).unwrap_or_default(), scene.has_frame_numbers())?;
    let found = scene.camera(chosen, clip, moments.now, [ctx.get("width")?, ctx.get("height")?]);
    let (camera, is_shifted) = found.map_err(|error| error.within(path.display()))?;
    if is_shifted {
        ctx.warn("the camera's lens shift is not applied");
    }
    Ok(vec![camera.into()])
}
