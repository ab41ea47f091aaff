//! One frame as USD's prims and attributes, with the values as text.

use std::collections::HashMap;
use std::fmt::Write;

use glam::Vec3;
use rayon::prelude::*;
use senrin_core::{Bounds, Camera, Column, Domain, Geometry, Kind, Result, names};

use crate::write::parts::{self, finite_or_zero, identifier};

/// In metres, for points and curves with no `radius`.
const USUAL_WIDTH: f32 = 0.02;
/// In millimetres: the height of a full-frame sensor.
const APERTURE: f32 = 24.0;
pub const EMISSION: &str = "primvars:emission";
pub const COLOR: &str = "primvars:displayColor";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Prim {
    Mesh,
    Curves,
    Points,
    Camera,
    Instances,
    /// The mesh of a prototype.
    Shape(u32),
}

impl Prim {
    /// It is in the hash of a clip's layout.
    pub fn number(self) -> u32 {
        match self {
            Self::Mesh => 0,
            Self::Curves => 1,
            Self::Points => 2,
            Self::Camera => 3,
            Self::Instances => 4,
            Self::Shape(index) => 5 + index,
        }
    }

    /// Whether it has its nearest value at a frame that does not give it one.
    pub fn holds(self) -> bool {
        matches!(self, Self::Camera | Self::Shape(_))
    }

    fn is_mesh(self) -> bool {
        matches!(self, Self::Mesh | Self::Shape(_))
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Declaration {
    pub prim: Prim,
    pub name: String,
    pub type_name: &'static str,
    pub interpolation: Option<&'static str>,
}

pub type Sample = (Declaration, String);

/// An attribute keeps the name, type and domain that it first had, since USD's cannot change with time.
#[derive(Default)]
pub struct Layout {
    known: HashMap<(Prim, String), (String, Kind, Domain)>,
    taken: HashMap<Prim, Vec<String>>,
}

fn list<T: Sync>(values: &[T], write: impl Fn(&mut String, &T) -> std::fmt::Result + Sync) -> String {
    let pieces: Vec<String> = values
        .par_chunks(4096)
        .map(|chunk| {
            let mut text = String::new();
            chunk
                .iter()
                .for_each(|value| write(&mut text, value).map(|()| text.push(',')).expect("text takes anything"));
            text
        })
        .collect();
    format!("[{}]", pieces.concat().trim_end_matches(','))
}

fn numbers<T: Sync + std::fmt::Display>(values: &[T]) -> String {
    list(values, |text, value| write!(text, "{value}"))
}

fn vectors(values: &[Vec3], width: usize) -> String {
    list(values, |text, vector| match finite_or_zero(*vector).to_array() {
        [x, y, _] if width == 2 => write!(text, "({x},{y})"),
        [x, y, z] => write!(text, "({x},{y},{z})"),
    })
}

fn sample(prim: Prim, type_name: &'static str, name: &str, text: String) -> Sample {
    (Declaration { prim, name: name.into(), type_name, interpolation: None }, text)
}

fn varying(interpolation: &'static str, (declaration, text): Sample) -> Sample {
    (Declaration { interpolation: Some(interpolation), ..declaration }, text)
}

impl Layout {
    pub fn samples(&mut self, geometry: &Geometry) -> Result<Vec<Sample>> {
        let Some(instances) = geometry.instances() else { return self.plain_samples(geometry, Prim::Mesh) };
        let is_mesh = |shape: &Geometry| {
            !shape.is_empty() && shape.polylines().is_empty() && shape.loose_points().next().is_none()
        };
        let has_colors = |point: usize| {
            instances
                .prototype_of(point)
                .is_some_and(|own| instances.prototypes()[own].attribute(names::COLOR).is_some())
        };
        // USD cannot say that one colour tints another.
        let is_tinted = geometry
            .values_on::<Vec3>(names::COLOR, Domain::Point)?
            .is_some_and(|tints| tints.iter().enumerate().any(|(point, tint)| *tint != Vec3::ONE && has_colors(point)));
        if is_tinted || !instances.prototypes().iter().all(is_mesh) {
            return self.plain_samples(&geometry.clone().realized(Default::default())?, Prim::Mesh);
        }
        let mut all = self.plain_samples(&instances.rest(), Prim::Mesh)?;
        let Some(instances) = instances.alone().instances() else { return Ok(all) };
        let (carried, count) = (instances.carried(), instances.len());
        for (shape, index) in instances.prototypes().iter().zip(0..) {
            // A prototype's own values would hide those of each instance.
            let hidden = carried.attributes().map(|own| own.0).filter(|name| *name != names::COLOR);
            let bare = hidden.fold(shape.clone(), Geometry::without_attribute);
            all.extend(self.plain_samples(&bare, Prim::Shape(index))?);
        }
        let placements = Vec::from_iter((0..count).map(|point| instances.placement(point)));
        let shapes = Vec::from_iter((0..count).filter_map(|point| instances.prototype_of(point)));
        let turns = list(&placements, |text, own| {
            write!(text, "({},{},{},{})", own.rotation.w, own.rotation.x, own.rotation.y, own.rotation.z)
        });
        let bounds = instances.alone().bounds().map_or([Vec3::ZERO; 2], |own| [own.min, own.max]);
        all.extend([
            sample(Prim::Instances, "float3[]", "extent", vectors(&bounds, 3)),
            sample(Prim::Instances, "int[]", "protoIndices", numbers(&shapes)),
            sample(Prim::Instances, "point3f[]", "positions", vectors(carried.positions(), 3)),
            sample(Prim::Instances, "quath[]", "orientations", turns),
            sample(
                Prim::Instances,
                "float3[]",
                "scales",
                vectors(&Vec::from_iter(placements.iter().map(|own| own.scale)), 3),
            ),
        ]);
        self.add_attributes(&carried, Prim::Instances, &Vec::from_iter(0..count as u32), &mut all)?;
        Ok(all)
    }

    /// `mesh` is the prim that the triangles go to.
    fn plain_samples(&mut self, geometry: &Geometry, mesh: Prim) -> Result<Vec<Sample>> {
        let ((corners, triangles), (along, lengths)) = (parts::mesh(geometry), parts::curves(geometry));
        let mut all = Vec::new();
        if !triangles.is_empty() {
            all.push(sample(mesh, "int[]", "faceVertexCounts", numbers(&vec![3; triangles.len()])));
            all.push(sample(mesh, "int[]", "faceVertexIndices", numbers(triangles.as_flattened())));
        }
        if !lengths.is_empty() {
            all.push(sample(Prim::Curves, "int[]", "curveVertexCounts", numbers(&lengths)));
        }
        let emission = parts::emission(geometry)?
            .map(|all| Column::from(Vec::from_iter(all.iter().map(|light| light.0 * parts::STRENGTH))));
        for (prim, points) in
            [(mesh, corners), (Prim::Curves, along), (Prim::Points, geometry.loose_points().collect())]
        {
            if !points.is_empty() {
                self.add_prim(geometry, emission.as_ref(), prim, &points, &mut all)?;
            }
        }
        Ok(all)
    }

    fn add_prim(
        &mut self,
        geometry: &Geometry,
        emission: Option<&Column>,
        prim: Prim,
        points: &[u32],
        all: &mut Vec<Sample>,
    ) -> Result<()> {
        let own = |column: &Column| column.gather(points.len(), |i| points[i] as usize);
        let positions = own(&geometry.positions_on(Domain::Point)).values::<Vec3>()?;
        let radii = geometry.attribute_on(names::RADIUS, Domain::Point).filter(|radii| radii.kind().is_scalar());
        let radii = radii.map(|radii| own(&radii).values::<f32>()).transpose()?;
        let width = |i: usize| {
            radii
                .as_ref()
                .map(|all| 2.0 * all[i])
                .filter(|width| width.is_normal() && *width > 0.0)
                .unwrap_or(USUAL_WIDTH)
        };
        let widths = Vec::from_iter((0..points.len()).map(width).filter(|_| !prim.is_mesh()));
        let margin = 0.5 * widths.iter().copied().fold(0.0, f32::max);
        let Bounds { min: low, max: high } = Bounds::of(positions.iter().copied());
        all.push(sample(prim, "float3[]", "extent", vectors(&[low - margin, high + margin], 3)));
        all.push(sample(prim, "point3f[]", "points", vectors(&positions, 3)));
        all.extend((!prim.is_mesh()).then(|| varying("vertex", sample(prim, "float[]", "widths", numbers(&widths)))));
        if let Some(emission) = emission {
            all.push(varying("vertex", sample(prim, "color3f[]", EMISSION, vectors(&own(emission).values()?, 3))));
        }

        self.add_attributes(geometry, prim, points, all)
    }

    fn add_attributes(&mut self, geometry: &Geometry, prim: Prim, points: &[u32], all: &mut Vec<Sample>) -> Result<()> {
        let own = |column: &Column| column.gather(points.len(), |i| points[i] as usize);
        let faces =
            if prim.is_mesh() { Some(Domain::Triangle) } else { (prim == Prim::Curves).then_some(Domain::Polyline) };
        for (name, attribute) in geometry.attributes().filter(|(name, _)| *name != names::RADIUS) {
            let (primvar, kind, domain) = self.known.entry((prim, name.into())).or_insert_with(|| {
                let taken = self.taken.entry(prim).or_insert_with(|| {
                    ["displayColor", "st", "emission", "normals", "widths"].map(String::from).into()
                });
                let is_on_faces = faces == Some(attribute.domain) && name != names::VELOCITY;
                (
                    format!("primvars:{}", identifier(name, taken)),
                    attribute.values.kind(),
                    if is_on_faces { attribute.domain } else { Domain::Point },
                )
            });
            let column = geometry.attribute_on(name, *domain).expect("it is there");
            let column = if *domain == Domain::Point { own(&column) } else { column };
            let (type_name, name, width) = match (name, *kind) {
                (names::VELOCITY, Kind::Vector) => ("vector3f[]", "velocities", 3),
                (names::ID, Kind::Int) if matches!(prim, Prim::Points | Prim::Instances) => ("int64[]", "ids", 1),
                // On a curve it would make a ribbon.
                (names::NORMAL, Kind::Vector) if prim.is_mesh() => ("normal3f[]", "normals", 3),
                (names::UV, Kind::Vector) => ("texCoord2f[]", "primvars:st", 2),
                (names::COLOR, _) => ("color3f[]", COLOR, 3),
                (_, Kind::Bool | Kind::Int) => ("int[]", &**primvar, 1),
                (_, Kind::Float) => ("float[]", &**primvar, 1),
                (_, Kind::Vector) => ("float3[]", &**primvar, 3),
                (_, Kind::Color) => ("color3f[]", &**primvar, 3),
            };
            let text = match type_name {
                "int[]" | "int64[]" => numbers(&column.values::<i32>()?),
                "float[]" => numbers(&Vec::from_iter(
                    column.values::<f32>()?.iter().map(|value| if value.is_finite() { *value } else { 0.0 }),
                )),
                _ => vectors(&column.values()?, width),
            };
            let own = sample(prim, type_name, name, text);
            all.push(if ["velocities", "ids"].contains(&name) {
                own
            } else {
                varying(if *domain == Domain::Point { "vertex" } else { "uniform" }, own)
            });
        }
        Ok(())
    }
}

/// USD measures a lens in tenths of the scene's unit.
pub fn of_camera(camera: &Camera) -> Vec<Sample> {
    let (axes, aspect) = (camera.world_from_view(), camera.size()[0] as f32 / camera.size()[1] as f32);
    let rows =
        [axes.x_axis.extend(0.0), axes.y_axis.extend(0.0), (-axes.z_axis).extend(0.0), camera.position().extend(1.0)];
    let height = camera.view_height().map_or(APERTURE / 100.0, |height| 10.0 * height);
    let attributes = [
        (
            "matrix4d",
            "xformOp:transform",
            format!("({})", rows.map(|row| format!("({},{},{},{})", row.x, row.y, row.z, row.w)).join(",")),
        ),
        (
            "token",
            "projection",
            if camera.view_height().is_some() { "\"orthographic\"" } else { "\"perspective\"" }.into(),
        ),
        ("float", "focalLength", (0.5 * APERTURE / 100.0 / (0.5 * camera.field_of_view()).tan()).to_string()),
        ("float", "horizontalAperture", (height * aspect).to_string()),
        ("float", "verticalAperture", height.to_string()),
    ];
    attributes.map(|(type_name, name, text)| sample(Prim::Camera, type_name, name, text)).into()
}
