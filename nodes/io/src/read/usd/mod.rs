//! USD: text, binary or packaged. The openusd crate parses the layers and composes them into one hierarchy.

mod binary_check;
mod files;
mod material;
mod shapes;
mod skeleton;
mod solids;
mod text_check;
mod transforms;
mod values;

use std::sync::Arc;

use glam::DVec2;
use openusd::usd::Prim;
use rustc_hash::FxHashMap;
use senrin_core::{Error, Result, bail};

use super::camera::Lens;
use super::stage::{Coat, DEEPEST, MOST_OBJECTS, Node, Object, Stage, StageCamera, first};
use super::text::quoted;
use super::{Mesh, Reading, Space, Up, foreign};
use files::Files;
pub use files::references;
use values::{explain, targets, type_of, word};

/// For a file that states none.
const USUAL_METRES: f64 = 0.01;

pub fn read(reading: &mut Reading<'_>) -> Result<Mesh> {
    let (stage, space) = foreign::guarded("USD", || load(reading))?;
    Ok(Mesh { space: Some(space), ..stage.into_mesh(reading)? })
}

fn load(reading: &mut Reading<'_>) -> Result<(Stage, Space)> {
    let (files, path) = (Files::default(), std::path::absolute(reading.path).map_err(explain)?);
    let root = files::layer_named(&path.to_string_lossy())?;
    let opened = openusd::usd::Stage::builder().resolver(files.clone()).open(&root);
    let usd =
        opened.map_err(|error| files.faults.take().pop().map_or_else(|| why_not(&root, error), |fault| fault.1))?;
    let said = |field: &str| usd.stage_metadata(field).map_err(explain);
    let metres =
        said("metersPerUnit")?.and_then(|own| values::constant(&own).pop()).filter(|own| (1e-12..1e12).contains(own));
    let up = if said("upAxis")?.and_then(values::text_of).as_deref() == Some("Z") { Up::Z } else { Up::Y };
    let codes_a_second =
        Some(usd.time_codes_per_second()).filter(|rate| rate.is_normal() && *rate > 0.0).unwrap_or(24.0);

    let mut loader = Loader { codes_a_second, ..Loader::default() };
    let shapes = loader.walk(usd.prim(openusd::sdf::Path::abs_root()), reading)?;
    for (prim, node) in shapes {
        reading.progress.check()?;
        let object = loader.object(&prim, node, reading).map_err(|error| error.within(quoted(prim.path().as_str())))?;
        loader.stage.objects.extend(object);
    }
    let faults = usd.composition_errors().iter().map(ToString::to_string).collect::<Vec<_>>();
    if let Some(fault) = faults.first().filter(|_| loader.stage.objects.is_empty() && loader.stage.cameras.is_empty()) {
        bail!("it has nothing to show: {fault}");
    }
    faults.into_iter().chain(files.warnings.take()).for_each(|warning| reading.warn(warning));
    Ok((loader.stage, Space { up, metres: metres.unwrap_or(USUAL_METRES) }))
}

/// The parser gives the line of a fault only if it is run by itself.
fn why_not(layer: &str, error: impl std::fmt::Display) -> Error {
    let bytes = files::bytes_of(layer).unwrap_or_default();
    let text = files::with_plain_mark(&super::text::decode(&bytes));
    let mut parser = openusd::usda::parser::Parser::new(&text);
    match text.starts_with("#usda").then(|| parser.parse().err()).flatten().zip(parser.last_error_highlight()) {
        Some((cause, place)) => Error::new(format!("line {}: {cause:#}", place.line)),
        None => explain(error),
    }
}

#[derive(Default)]
struct Loader {
    stage: Stage,
    codes_a_second: f64,
    /// Of each skeleton, by its path.
    skeleton_nodes: FxHashMap<String, Arc<Node>>,
    /// By the material's path, with the name of the texture coordinates that it asks for.
    coats: FxHashMap<String, (Coat, String)>,
}

/// A prim, the node above it, and how deep it lies.
type Waiting = (Prim, Option<Arc<Node>>, usize);

impl Loader {
    /// Takes the cameras, and lists the shapes. Those are read afterwards, since a skeleton may come after its mesh.
    fn walk(&mut self, root: Prim, reading: &mut Reading<'_>) -> Result<Vec<(Prim, Arc<Node>)>> {
        let (mut waiting, mut shapes, mut count) = (shown_children(&root, None, 1)?, Vec::new(), 0);
        while let Some((prim, parent, depth)) = waiting.pop() {
            reading.progress.check()?;
            count += 1;
            if depth > DEEPEST || count + waiting.len() > MOST_OBJECTS {
                bail!("its objects are nested over {DEEPEST} deep, or are more than {MOST_OBJECTS}");
            }
            let mut visit = || {
                let kind = type_of(&prim)?;
                if ["Material", "Shader", "GeomSubset"].contains(&&*kind)
                    || ["guide", "proxy"].contains(&&*word(&prim, "purpose")?)
                {
                    return Ok(Vec::new());
                }
                let node = Arc::new(self.node(&prim, parent.clone())?);
                match kind.as_str() {
                    "PointInstancer" => return self.prototypes(&prim, &node, depth),
                    "Camera" => self.camera(&prim, node.clone())?,
                    "Skeleton" => drop(self.skeleton_nodes.insert(prim.path().to_string(), node.clone())),
                    "Mesh" | "Points" | "BasisCurves" | "NurbsCurves" => shapes.push((prim.clone(), node.clone())),
                    _ if solids::KINDS.contains(&&*kind) => shapes.push((prim.clone(), node.clone())),
                    "NurbsPatch" | "HermiteCurves" | "TetMesh" | "Volume" => {
                        reading.warn(format_args!("each {kind} is left out"))
                    }
                    _ => {}
                }
                shown_children(&prim, Some(node), depth + 1)
            };
            waiting.extend(visit().map_err(|error| error.within(quoted(prim.path().as_str())))?);
        }
        Ok(shapes)
    }

    /// Each under a node that has a transform for each of its instances.
    fn prototypes(&mut self, instancer: &Prim, node: &Arc<Node>, depth: usize) -> Result<Vec<Waiting>> {
        let instances = Arc::new(self.instances(instancer)?);
        let under_copies = |(number, prototype): (usize, Prim)| {
            let (instances, is_animated) = (instances.clone(), instances.is_animated());
            let local = Box::new(move |seconds| instances.of(number as i32, seconds));
            let copies = Node { parent: Some(node.clone()), local, inherits: true, visibility: None, is_animated };
            (prototype, Some(Arc::new(copies)), depth + 1)
        };
        Ok(targets(instancer, "prototypes")?.into_iter().enumerate().rev().map(under_copies).collect())
    }

    fn object(&mut self, prim: &Prim, node: Arc<Node>, reading: &mut Reading<'_>) -> Result<Option<Object>> {
        let Some(mut shape) = self.shape(prim, reading)? else { return Ok(None) };
        let skeleton = self.bind_to_skeleton(prim, &mut shape, &node, reading)?;
        Ok(Some(Object::new(prim.path().to_string(), skeleton.unwrap_or(node), shape)))
    }

    /// The film and the focal length are in tenths of the scene's unit.
    fn camera(&mut self, prim: &Prim, node: Arc<Node>) -> Result<()> {
        let is_orthographic = word(prim, "projection")? == "orthographic";
        let usual = [("focalLength", 50.0), ("horizontalAperture", 20.955), ("verticalAperture", 15.2908)];
        let shifts = [("horizontalApertureOffset", 0.0), ("verticalApertureOffset", 0.0)];
        let tracks = usual.into_iter().chain(shifts).map(|(name, usual)| self.doubles(prim, name, &[usual]));
        let tracks = tracks.collect::<Result<Vec<_>>>()?;
        let lens = move |seconds: f64| {
            let now =
                tracks.iter().map(|track| Ok(first::<1>(&track.blended(seconds)?)[0])).collect::<Result<Vec<_>>>()?;
            let [focal_length, width, height, shift_x, shift_y] = first(&now);
            let view = DVec2::new(width, height) / if is_orthographic { 10.0 } else { focal_length };
            Ok(Lens { view, is_orthographic, is_shifted: shift_x != 0.0 || shift_y != 0.0, ..Lens::default() })
        };
        self.stage.cameras.push(StageCamera { name: prim.path().to_string(), node, lens: Box::new(lens) });
        Ok(())
    }
}

/// The last comes first. Classes, overrides and inactive prims are not part of the scene.
fn shown_children(prim: &Prim, node: Option<Arc<Node>>, depth: usize) -> Result<Vec<Waiting>> {
    let mut shown = Vec::new();
    for child in prim.children().map_err(explain)?.into_iter().rev() {
        values::check_path(child.path())?;
        let is_defined = child.specifier().map_err(explain)? == Some(openusd::sdf::Specifier::Def);
        if is_defined && child.is_active().map_err(explain)? {
            shown.push((child, node.clone(), depth));
        }
    }
    Ok(shown)
}
