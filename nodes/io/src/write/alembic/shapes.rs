//! One frame of geometry as the properties of Alembic's mesh, curves and points.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use senrin_core::{Bounds, Color, Column, Domain, Geometry, Kind, Result, names};

use super::archive::{Declaration, Pod};
use super::{Object, Place, Sample, bytes_of};
use crate::write::parts::{self, finite_or_zero, y_up};

pub const HIDDEN: u8 = 0;
/// -1: as visible as its parent is.
const VISIBLE: u8 = 255;
/// Linear, open, and with no basis.
const PLAIN_CURVES: [u8; 4] = [1, 0, 0, 0];
const COLOR: &str = "Cd";
const BLENDERS_COLOR: &str = "Col";

/// An attribute keeps the name, type and domain that it first had, since Alembic's cannot change with time.
#[derive(Default)]
pub struct Layout {
    known: BTreeMap<(Object, String), (String, Kind, Domain)>,
    taken: BTreeSet<(Object, String)>,
}

/// The part of a geometry that goes into one object.
struct Shape<'a> {
    geometry: &'a Geometry,
    object: Object,
    points: Vec<u32>,
    samples: Vec<Sample>,
}

impl Shape<'_> {
    fn add(&mut self, place: Place, declaration: Declaration, values: Vec<u8>) {
        self.samples.push(Sample { object: self.object, place, declaration, values });
    }

    fn picked(&self, column: &Column) -> Column {
        column.gather(self.points.len(), |i| self.points[i] as usize)
    }

    fn scope(&self, domain: Domain) -> &'static str {
        match (domain, self.object) {
            (Domain::Point, Object::Points) => "var",
            (Domain::Point, _) => "vtx",
            _ => "uni",
        }
    }

    fn add_positions(&mut self) -> Result<()> {
        let positions =
            Vec::from_iter(self.points.iter().map(|point| y_up(self.geometry.positions()[*point as usize])));
        let Bounds { min, max } = Bounds::of(positions.iter().copied());
        let bounds = bytes_of(&[min.as_dvec3(), max.as_dvec3()]);
        self.add(Place::Schema, Declaration::scalar(".selfBnds", Pod::F64, 6, "interpretation=box"), bounds);
        let metadata = format!("geoScope={};interpretation=point", self.scope(Domain::Point));
        self.add(Place::Schema, Declaration::array("P", Pod::F32, 3, &metadata), bytes_of(&positions));
        self.add(Place::BesideTransform, Declaration::scalar("visible", Pod::I8, 1, ""), vec![VISIBLE]);
        self.add(Place::Transform, Declaration::scalar(".inherits", Pod::Bool, 1, ""), vec![1]);
        if self.object == Object::Points {
            let ids = self.geometry.attribute_on(names::ID, Domain::Point).filter(|ids| ids.kind() == Kind::Int);
            let ids = ids.map(|ids| self.picked(&ids).values::<i32>()).transpose()?;
            let id = |i: usize| ids.as_ref().map_or(i as u64, |ids| u64::from(ids[i] as u32));
            let ids = bytes_of(&Vec::from_iter((0..positions.len()).map(id)));
            self.add(Place::Schema, Declaration::array(".pointIds", Pod::U64, 1, "geoScope=var"), ids);
        }
        Ok(())
    }

    /// An attribute, which says what its values belong to.
    fn parameter(&self, name: &str, domain: Domain, pod: Pod, extent: u8, meaning: &str) -> Declaration {
        let meaning = if meaning.is_empty() { String::new() } else { format!("interpretation={meaning};") };
        let (scope, pod_name) = (self.scope(domain), if pod == Pod::I32 { "int32_t" } else { "float32_t" });
        let metadata =
            format!("arrayExtent=1;geoScope={scope};{meaning}isGeomParam=true;podExtent={extent};podName={pod_name}");
        Declaration::array(name, pod, extent, &metadata)
    }

    /// Blender takes a mesh's colours for sRGB from 0 to 1, where other programs take them for linear light. So it gets a
    /// copy of its own, which for a firework has the brightness in it too.
    fn add_colors_for_blender(&mut self) -> Result<()> {
        let light = parts::emission(self.geometry)?.map(Column::from);
        let Some(colors) = light.or_else(|| self.geometry.attribute_on(names::COLOR, Domain::Point)) else {
            return Ok(());
        };
        let mut declaration = self.parameter(BLENDERS_COLOR, Domain::Point, Pod::F32, 3, "rgb");
        declaration.metadata += &format!(";{}=true", crate::read::alembic::COPY_FOR_BLENDER);
        let encoded = vectors(&self.picked(&colors), |color| Color(color.clamp(Vec3::ZERO, Vec3::ONE)).to_srgb())?;
        self.add(Place::Arbitrary, declaration, encoded);
        Ok(())
    }

    /// `name` is Senrin's, and `free_name` is the one for an attribute that the schema does not know.
    fn add_attribute(
        &mut self,
        name: &str,
        free_name: &str,
        kind: Kind,
        domain: Domain,
        column: &Column,
    ) -> Result<()> {
        let (is_mesh, is_on_points) = (self.object == Object::Mesh, domain == Domain::Point);
        let floats = |name, extent, meaning| self.parameter(name, domain, Pod::F32, extent, meaning);
        let (place, declaration, values) = match (name, kind) {
            (names::ID, Kind::Int) if self.object == Object::Points => return Ok(()),
            (names::VELOCITY, Kind::Vector) => {
                let declaration = Declaration::array(".velocities", Pod::F32, 3, "interpretation=vector");
                (Place::Schema, declaration, vectors(column, y_up)?)
            }
            (names::RADIUS, Kind::Float) if !is_mesh => {
                let name = if self.object == Object::Points { ".widths" } else { "width" };
                (Place::Schema, floats(name, 1, ""), numbers(column, 2.0)?)
            }
            // On a curve it would make a ribbon, so there it is only an attribute.
            (names::NORMAL, Kind::Vector) => (
                if is_mesh { Place::Schema } else { Place::Arbitrary },
                floats("N", 3, "normal"),
                vectors(column, y_up)?,
            ),
            (names::UV, Kind::Vector) if is_mesh && is_on_points => {
                (Place::Schema, floats("uv", 2, "vector"), vectors(column, Vec3::truncate)?)
            }
            (names::REST, Kind::Vector) => (Place::Arbitrary, floats(free_name, 3, "point"), vectors(column, y_up)?),
            (names::COLOR, _) => (Place::Arbitrary, floats(COLOR, 3, "rgb"), vectors(column, |color| color)?),
            (_, Kind::Color) => (Place::Arbitrary, floats(free_name, 3, "rgb"), vectors(column, |color| color)?),
            (_, Kind::Vector) => (Place::Arbitrary, floats(free_name, 3, "vector"), vectors(column, |vector| vector)?),
            (_, Kind::Float) => (Place::Arbitrary, floats(free_name, 1, ""), numbers(column, 1.0)?),
            (_, Kind::Bool | Kind::Int) => (
                Place::Arbitrary,
                self.parameter(free_name, domain, Pod::I32, 1, ""),
                bytes_of(&column.values::<i32>()?),
            ),
        };
        self.add(place, declaration, values);
        Ok(())
    }
}

fn vectors<T: bytemuck::Pod>(column: &Column, change: fn(Vec3) -> T) -> Result<Vec<u8>> {
    Ok(bytes_of(&Vec::from_iter(column.values::<Vec3>()?.iter().map(|vector| change(finite_or_zero(*vector))))))
}

fn numbers(column: &Column, factor: f32) -> Result<Vec<u8>> {
    let finite = |number: &f32| Some(number * factor).filter(|own| own.is_finite()).unwrap_or(0.0);
    Ok(bytes_of(&Vec::from_iter(column.values::<f32>()?.iter().map(finite))))
}

impl Layout {
    pub(super) fn samples(&mut self, geometry: &Geometry) -> Result<Vec<Sample>> {
        let ((corners, triangles), (along, lengths)) = (parts::mesh(geometry), parts::curves(geometry));
        let shape = |object, points| Shape { geometry, object, points, samples: Vec::new() };
        let integers = |name| Declaration::array(name, Pod::I32, 1, "");

        let mut mesh = shape(Object::Mesh, corners);
        let clockwise = Vec::from_iter(triangles.iter().map(|&[a, b, c]| [a, c, b]));
        mesh.add(Place::Schema, integers(".faceIndices"), bytes_of(&clockwise));
        mesh.add(Place::Schema, integers(".faceCounts"), bytes_of(&vec![3i32; triangles.len()]));
        let mut curves = shape(Object::Curves, along);
        curves.add(Place::Schema, integers("nVertices"), bytes_of(&lengths));
        curves.add(Place::Schema, Declaration::scalar("curveBasisAndType", Pod::U8, 4, ""), PLAIN_CURVES.into());
        let points = shape(Object::Points, geometry.loose_points().collect());

        let mut samples = Vec::new();
        for mut shape in [mesh, curves, points].into_iter().filter(|shape| !shape.points.is_empty()) {
            shape.add_positions()?;
            self.add_attributes(&mut shape)?;
            if shape.object == Object::Mesh {
                shape.add_colors_for_blender()?;
            }
            samples.append(&mut shape.samples);
        }
        Ok(samples)
    }

    fn add_attributes(&mut self, shape: &mut Shape<'_>) -> Result<()> {
        let (geometry, object) = (shape.geometry, shape.object);
        for (name, attribute) in geometry.attributes() {
            // Blender reads these only from points.
            let needs_points = [names::VELOCITY, names::RADIUS, names::COLOR, names::NORMAL].contains(&name);
            let domain = match (object, attribute.domain) {
                (Object::Mesh, Domain::Triangle) | (Object::Curves, Domain::Polyline) if !needs_points => {
                    attribute.domain
                }
                _ => Domain::Point,
            };
            let first = || (free_name(name, object, &mut self.taken), attribute.values.kind(), domain);
            let (free_name, kind, domain) = self.known.entry((object, name.into())).or_insert_with(first);
            let column = geometry.attribute_on(name, *domain).expect("it is there");
            let column = if *domain == Domain::Point { shape.picked(&column) } else { column };
            let added = shape.add_attribute(name, free_name, *kind, *domain, &column);
            added.map_err(|error| error.within(format_args!("attribute `{name}` changes its type")))?;
        }
        Ok(())
    }
}

/// A name may hold any text but a slash.
fn free_name(name: &str, object: Object, taken: &mut BTreeSet<(Object, String)>) -> String {
    let plain = name.replace(|letter: char| letter == '/' || letter.is_control(), "_");
    let mut names = std::iter::once(plain.clone()).chain((2..).map(|number| format!("{plain}_{number}")));
    names
        .find(|name| !["", COLOR, BLENDERS_COLOR, "N"].contains(&name.as_str()) && taken.insert((object, name.clone())))
        .expect("endless")
}
