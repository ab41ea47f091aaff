//! Alembic: a mesh, curves, points and a camera, each under a transform of its own. Only the places of the samples stay in memory.

mod archive;
mod camera;
mod ogawa;
mod shapes;

use std::collections::BTreeMap;
use std::fs::File;
use std::io;

use archive::{Declaration, Pod, Track, Written};
use ogawa::Ogawa;
use senrin_core::{Camera, Geometry, names};
use shapes::Layout;

const NO_ORTHOGRAPHIC: &str = "Alembic has no orthographic cameras, so the camera is left out; a .usda file keeps it";
const NO_COLORS_ON_CURVES: &str =
    "Blender reads no colours or velocities from Alembic's curves; for it, write `tubes` or a .usda file";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Object {
    Mesh,
    Curves,
    Points,
    Camera,
}

impl Object {
    fn name_and_schema(self) -> (&'static str, &'static str) {
        match self {
            Self::Mesh => ("mesh", "AbcGeom_PolyMesh_v1"),
            Self::Curves => ("curves", "AbcGeom_Curve_v2"),
            Self::Points => ("points", "AbcGeom_Points_v1"),
            Self::Camera => ("camera", "AbcGeom_Camera_v1"),
        }
    }
}

/// Where among its object's properties one lies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Transform,
    Schema,
    /// Among the attributes that the schema does not know.
    Arbitrary,
    BesideTransform,
}

struct Sample {
    object: Object,
    place: Place,
    declaration: Declaration,
    values: Vec<u8>,
}

fn bytes_of<T: bytemuck::Pod>(values: &[T]) -> Vec<u8> {
    const { assert!(cfg!(target_endian = "little")) };
    bytemuck::cast_slice(values).to_vec()
}

pub struct Writer {
    ogawa: Ogawa,
    first_frame: i32,
    fps: f64,
    count: usize,
    layout: Layout,
    tracks: BTreeMap<(Object, Place, String), Track>,
}

impl Writer {
    pub fn new(file: File, first_frame: i32, fps: f64) -> io::Result<Self> {
        Ok(Self {
            ogawa: Ogawa::new(file)?,
            first_frame,
            fps,
            count: 0,
            layout: Layout::default(),
            tracks: BTreeMap::new(),
        })
    }

    /// Takes the frames in order. Returns what the user should know.
    pub fn push(&mut self, geometry: &Geometry, camera: Option<Camera>) -> io::Result<Vec<&'static str>> {
        let is_orthographic = camera.is_some_and(|camera| camera.view_height().is_some());
        let mut samples = self.layout.samples(geometry).map_err(io::Error::other)?;
        samples.extend(camera.filter(|_| !is_orthographic).iter().flat_map(camera::samples));
        for Sample { object, place, declaration, values } in samples {
            let track = self.tracks.entry((object, place, declaration.name.clone())).or_insert(Track::new(declaration));
            let before = when_absent(track, place).unwrap_or(&values);
            track.fill(self.count, before, &mut self.ogawa)?;
            track.fill(self.count + 1, &values, &mut self.ogawa)?;
        }
        self.count += 1;
        for ((_, place, _), track) in &mut self.tracks {
            match when_absent(track, *place) {
                Some(nothing) => track.fill(self.count, nothing, &mut self.ogawa)?,
                None => track.hold(self.count),
            }
        }
        let has_colored_curves = !geometry.polylines().is_empty() && geometry.attribute(names::COLOR).is_some();
        let warnings = [(is_orthographic, NO_ORTHOGRAPHIC), (has_colored_curves, NO_COLORS_ON_CURVES)];
        Ok(warnings.into_iter().filter(|own| own.0).map(|own| own.1).collect())
    }

    pub fn finish(mut self) -> io::Result<()> {
        let mut present = Vec::from_iter(self.tracks.keys().map(|key| key.0));
        present.dedup();
        let objects = present.into_iter().map(|object| self.write_object(object)).collect::<io::Result<Vec<_>>>()?;
        archive::finish(&objects, self.first_frame, self.count, self.fps, self.ogawa)
    }

    fn write_tracks(&mut self, object: Object, place: Place) -> io::Result<Vec<Written>> {
        let own = self.tracks.iter().filter(|(key, _)| (key.0, key.1) == (object, place));
        own.map(|(_, track)| track.write(&mut self.ogawa)).collect()
    }

    fn write_object(&mut self, object: Object) -> io::Result<Written> {
        let (name, schema) = object.name_and_schema();
        let (mut members, arbitrary) =
            (self.write_tracks(object, Place::Schema)?, self.write_tracks(object, Place::Arbitrary)?);
        if !arbitrary.is_empty() {
            members.push(archive::compound(".arbGeomParams", "", &arbitrary, &mut self.ogawa)?);
        }
        let base = if object == Object::Camera { "" } else { ";schemaBaseType=AbcGeom_GeomBase_v1" };
        let geom = archive::compound(".geom", &format!("schema={schema}{base}"), &members, &mut self.ogawa)?;
        let metadata = format!("schema={schema}{base};schemaObjTitle={schema}:.geom");
        let shape = archive::object(&format!("{name}Shape"), &metadata, &[geom], &[], &mut self.ogawa)?;

        let mut members = self.write_tracks(object, Place::Transform)?;
        if self.tracks.get(&(object, Place::Transform, camera::MATRIX.into())).is_some_and(|own| !own.is_constant()) {
            let mut animated = Track::new(Declaration::array(".animChans", Pod::U32, 1, ""));
            animated.fill(1, &bytes_of(&Vec::from_iter(0..16u32)), &mut self.ogawa)?;
            members.push(animated.write(&mut self.ogawa)?);
        }
        let mut properties = self.write_tracks(object, Place::BesideTransform)?;
        properties.insert(0, archive::compound(".xform", "schema=AbcGeom_Xform_v3", &members, &mut self.ogawa)?);
        let metadata = "schema=AbcGeom_Xform_v3;schemaObjTitle=AbcGeom_Xform_v3:.xform";
        archive::object(name, metadata, &properties, &[shape], &mut self.ogawa)
    }
}

/// At a frame that does not give it a value, a list is empty and an object is hidden. Anything else holds its nearest value.
fn when_absent(track: &Track, place: Place) -> Option<&'static [u8]> {
    if place == Place::BesideTransform { Some(&[shapes::HIDDEN]) } else { track.declaration.is_array.then_some(&[]) }
}
