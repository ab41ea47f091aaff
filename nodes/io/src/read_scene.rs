use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use senrin_core::{Context, Domain, Family, Geometry, NodeType, Output, Result, Value, memory, names};
use senrin_storage::sequence;

use crate::playback;
use crate::read::rig::Moments;
use crate::read::scene::Scene;
use crate::read::{self, Up};

pub fn node() -> NodeType {
    let help = "Reads a model with its animation, and poses it at the current frame: \
                a glTF, GLB, FBX, USD or Alembic file, or a numbered sequence of any meshes.";
    let file = "The model, with #### in place of the frame number for a sequence.";
    let node = NodeType::new("read_scene", Family::File, help, compute)
        .input(read::file_port(read::MESH_EXTENSIONS, file).bulky())
        .input(crate::model_ports::parts())
        .input(crate::model_ports::up());
    let output = "The model in metres, with Z up. If it moves, its points have `velocity` and `rest_position`.";
    playback::with_ports(node).output(Output::geometry(output))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let path: Arc<Path> = ctx.get("file")?;
    if path.as_os_str().is_empty() {
        return Ok(vec![Geometry::default().into()]);
    }
    if read::first_of_sequence(&path)?.is_some() {
        playback::clip(ctx, &[])?;
        return Ok(vec![of_sequence(ctx, &sequence::files_by_frame(&path))?.into()]);
    }
    let scene = Scene::of(&path, ctx.progress())?;
    let clip = playback::clip(ctx, scene.clips())?;
    let moments = playback::moments(ctx, scene.span(clip).unwrap_or_default(), scene.has_frame_numbers())?;
    Ok(vec![posed(ctx, &scene, &ctx.get::<Arc<str>>("parts")?, clip, moments)?.into()])
}

/// In Senrin's space, by the node's `up` port.
pub fn posed(ctx: &Context<'_>, scene: &Scene, parts: &str, clip: Option<usize>, moments: Moments) -> Result<Geometry> {
    let up = ctx.choice("up", Up::OPTIONS)?;
    let (geometry, warnings) =
        scene.posed(parts, clip, moments, ctx.progress()).map_err(|error| error.within(scene.path().display()))?;
    scene.warnings.iter().chain(&warnings).for_each(|warning| ctx.warn(warning));
    scene.space.with_up(up).converted(geometry)
}

/// Files whose triangles are the same are blended, and give velocities.
fn of_sequence(ctx: &Context<'_>, files: &BTreeMap<i32, PathBuf>) -> Result<Geometry> {
    let (numbers, fps, parts) = (Vec::from_iter(files.keys().copied()), ctx.time().fps, ctx.get::<Arc<str>>("parts")?);
    let (first, last) = (f64::from(numbers[0]), f64::from(numbers[numbers.len() - 1]));
    // In a loop the last file has its frame too, before the first comes again.
    let end = if ctx.get("loop")? { last + 1.0 } else { last };
    let moments = playback::moments(ctx, [first / fps, end / fps], true)?;
    let frame = ((moments.now * fps * 1e6).round() / 1e6).min(last);
    let read = |index: usize| {
        let scene = Scene::of(&files[&numbers[index]], ctx.progress())?;
        posed(ctx, &scene, &parts, None, Moments::still(scene.span(None).unwrap_or_default()[0]))
    };
    if numbers.len() == 1 {
        return read(0);
    }
    let next = numbers.partition_point(|&number| f64::from(number) <= frame).clamp(1, numbers.len() - 1);
    let (from, to, gap) = (read(next - 1)?, read(next)?, f64::from(numbers[next]) - f64::from(numbers[next - 1]));
    let geometry = from.between(&to, ((frame - f64::from(numbers[next - 1])) / gap) as f32, (gap / fps) as f32)?;
    let is_same_mesh = |a: &Geometry, b: &Geometry| {
        !a.triangles().is_empty() && a.triangles() == b.triangles() && a.positions().len() == b.positions().len()
    };
    if !is_same_mesh(&from, &to) {
        return if from.triangles().is_empty() {
            Ok(geometry)
        } else {
            Ok(if frame < f64::from(numbers[next]) { from } else { to })
        };
    }
    let files_a_second = ((moments.after - moments.before) / moments.apart * fps / gap) as f32;
    let velocities =
        memory::filled(from.positions().len(), |i| (to.positions()[i] - from.positions()[i]) * files_a_second);
    let (geometry, rest) = (geometry.with_attribute(names::VELOCITY, Domain::Point, velocities), read(0)?);
    Ok(match is_same_mesh(&geometry, &rest) {
        true => geometry.with_attribute(names::REST, Domain::Point, rest.positions_on(Domain::Point)),
        false => geometry,
    })
}
