//! Alembic: its hierarchy of transforms, shapes and cameras. It has Y up, and states no unit.

mod archive;
mod ogawa;
mod shapes;

use std::sync::Arc;

use glam::{DAffine3, DMat4, DVec2, DVec3};
use senrin_core::{Result, bail};

use super::camera::Lens;
use super::scalar::Scalar;
use super::stage::{self, DEEPEST, MOST_OBJECTS, Node, Stage, StageCamera, Track, between, first};
use super::text::quoted;
use super::{Mesh, Reading, Space};
use archive::{Archive, Object, Property};

/// In a property's metadata, it marks one that only repeats another, and that our reader leaves out.
pub const COPY_FOR_BLENDER: &str = "senrinCopyForBlender";

pub(super) fn read(reading: &mut Reading<'_>) -> Result<Mesh> {
    let (archive, top) = Archive::open(reading.path)?;
    let mut waiting =
        Vec::from_iter(archive.children(&top)?.into_iter().rev().map(|child| (child, String::new(), None, 1)));
    let (mut loader, mut count) = (Loader { archive, top, stage: Stage::default() }, 0);
    while let Some((object, folder, parent, depth)) = waiting.pop() {
        reading.progress.check()?;
        count += 1;
        if depth > DEEPEST || count + waiting.len() > MOST_OBJECTS {
            bail!("its objects are nested over {DEEPEST} deep, or are more than {MOST_OBJECTS}");
        }
        let path = format!("{folder}/{}", object.name);
        let (node, children) =
            loader.visit(object, &path, parent, reading).map_err(|error| error.within(quoted(&path)))?;
        waiting.extend(children.into_iter().rev().map(|child| (child, path.clone(), Some(node.clone()), depth + 1)));
    }
    Ok(Mesh { space: Some(Space::Y_UP), ..loader.stage.into_mesh(reading)? })
}

struct Loader {
    archive: Archive,
    top: Object,
    stage: Stage,
}

fn named<'a>(properties: &'a [Property], name: &str) -> Option<&'a Property> {
    properties.iter().find(|property| property.name == name)
}

impl Loader {
    fn visit(
        &mut self,
        object: Object,
        path: &str,
        parent: Option<Arc<Node>>,
        reading: &mut Reading<'_>,
    ) -> Result<(Arc<Node>, Vec<Object>)> {
        let object = self.instanced(object)?;
        let (properties, children) = (self.archive.properties_of(&object)?, self.archive.children(&object)?);
        let node = Arc::new(self.node(&properties, parent)?);
        let geom = self.archive.members(named(&properties, ".geom"))?;
        let schema = object.metadata.get("schema");
        match schema.split('_').nth(1).unwrap_or_default() {
            "Camera" => {
                let lens =
                    self.doubles(named(&geom, ".core"))?.map(|core| move |seconds| Ok(lens(&core.blended(seconds)?)));
                let camera =
                    lens.map(|lens| StageCamera { name: path.to_owned(), node: node.clone(), lens: Box::new(lens) });
                self.stage.cameras.extend(camera);
            }
            kind @ ("PolyMesh" | "SubD" | "Points" | "Curve") => {
                if let Some(shape) = self.shape(kind, &geom, &children, reading)? {
                    self.stage.objects.push(stage::Object::new(path.to_owned(), node.clone(), shape));
                }
            }
            "NuPatch" => reading.warn("its NURBS surfaces are left out"),
            _ => {}
        }
        Ok((node, children))
    }

    /// The object that an instance stands for, or else the object itself.
    fn instanced(&self, object: Object) -> Result<Object> {
        let properties =
            if object.metadata.get("isInstance") == "1" { self.archive.properties_of(&object)? } else { Vec::new() };
        let source =
            named(&properties, ".instanceSource").map(|own| self.archive.track(own, |bytes| Ok(bytes.to_vec())));
        let Some(source) = source.transpose()?.flatten() else { return Ok(object) };
        let path = String::from_utf8_lossy(&source.held(0.0)?).into_owned();
        path.split(['/', '\0']).filter(|name| !name.is_empty()).try_fold(self.top.clone(), |parent, name| {
            match self.archive.children(&parent)?.into_iter().find(|child| child.name == name) {
                Some(child) => Ok(child),
                None => bail!("it is an instance of {}, which is not in the file", quoted(&path)),
            }
        })
    }

    fn node(&mut self, properties: &[Property], parent: Option<Arc<Node>>) -> Result<Node> {
        let xform = self.archive.members(named(properties, ".xform"))?;
        let held = |track: Option<Track<i32>>| track.map(|track| track.held(0.0)).transpose();
        let operations = held(self.integers(named(&xform, ".ops"))?)?.unwrap_or_default();
        let inherits = held(self.integers(named(&xform, ".inherits"))?)?.is_none_or(|own| own.first() != Some(&0));
        let values = self.doubles(named(&xform, ".vals"))?.unwrap_or_else(|| Track::constant(Vec::new()));
        let (is_animated, visibility) = (!values.is_constant(), self.integers(named(properties, "visible"))?);
        let local = move |seconds: f64| {
            let (before, after, share) = values.around(seconds)?;
            Ok(vec![between(transform(&operations, &before), transform(&operations, &after), share)])
        };
        Ok(Node { parent, local: Box::new(local), inherits, visibility, is_animated })
    }

    /// `usual` is the type that needs no converting. `None` if there is no such property, or it holds no numbers.
    fn numbers<T: bytemuck::Pod + Send + Sync>(
        &mut self,
        property: Option<&Property>,
        usual: Scalar,
        convert: fn(f64) -> T,
    ) -> Result<Option<Track<T>>> {
        let Some((property, samples)) = property.and_then(|own| Some((own, own.samples.as_ref()?))) else {
            return Ok(None);
        };
        let Some(scalar) = samples.scalar else { return Ok(None) };
        let track =
            self.archive.track(property, move |bytes| match scalar == usual && cfg!(target_endian = "little") {
                true => Ok(bytemuck::pod_collect_to_vec(&bytes[..bytes.len() - bytes.len() % size_of::<T>()])),
                false => Ok(scalar.numbers(bytes, false)?.into_iter().map(convert).collect()),
            })?;
        samples.span().inspect(|&[from, to]| self.stage.cover(from, to));
        Ok(track)
    }

    fn integers(&mut self, property: Option<&Property>) -> Result<Option<Track<i32>>> {
        // Ids past 31 bits wrap round, and so stay apart.
        self.numbers(property, Scalar::I32, |number| number as i64 as i32)
    }

    fn floats(&mut self, property: Option<&Property>) -> Result<Option<Track<f32>>> {
        self.numbers(property, Scalar::F32, |number| number as f32)
    }

    fn doubles(&mut self, property: Option<&Property>) -> Result<Option<Track<f64>>> {
        self.numbers(property, Scalar::F64, |number| number)
    }
}

/// A stack of operations, which each take their numbers from `values` in turn. The last is applied first.
fn transform(operations: &[i32], mut values: &[f64]) -> DAffine3 {
    let mut result = DAffine3::IDENTITY;
    for operation in operations.iter().map(|code| code >> 4) {
        let count = [3, 3, 4, 16, 1, 1, 1].get(operation as usize).copied().unwrap_or(0);
        let Some(own) = values.split_off(..count).filter(|own| !own.is_empty()) else { break };
        let turn =
            |axis: DVec3, degrees: f64| DAffine3::from_axis_angle(axis.normalize_or(DVec3::X), degrees.to_radians());
        result *= match operation {
            0 => DAffine3::from_scale(first(own).into()),
            1 => DAffine3::from_translation(first(own).into()),
            2 => turn(first(own).into(), own[3]),
            3 => DAffine3::from_mat4(DMat4::from_cols_array(&first(own))),
            about => turn(DVec3::AXES[about as usize - 4], own[0]),
        };
    }
    result
}

/// The focal length is in millimetres, and the film in centimetres.
fn lens(core: &[f64]) -> Lens {
    let [focal_length, width, shift_x, height, shift_y, squeeze] = first(core);
    let view = 10.0 * DVec2::new(width * squeeze, height) / focal_length;
    Lens { view, is_shifted: shift_x != 0.0 || shift_y != 0.0, ..Lens::default() }
}
