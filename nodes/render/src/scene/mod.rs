//! Objects and lights. Each node passes on the scene that it is given, with one thing added.

pub mod ground;
mod memo;
pub mod object;

use std::sync::Arc;

use glam::{Vec3, Vec3A};
use memo::Memo;
use senrin_core::{
    Color, Context, Domain, Family, Geometry, Input, Instances, NodeType, Opaque, Output, PerElement, PortType, Result,
    Value, memory, names,
};

use crate::light::Light;
use crate::material::{Paint, Shading};
use crate::render::Film;
use crate::trace::{Lit, Shape};

/// What a triangle takes once it is ready for rays.
const BYTES_A_TRIANGLE: usize = 160;
const BYTES_A_CACHE_POINT: usize = 96;

#[derive(Default)]
pub struct Scene {
    pub objects: Vec<Arc<Object>>,
    pub lights: Vec<Arc<dyn Light>>,
    ground: Option<Ground>,
    pub lit: Memo<Lit>,
    /// The last render that was cancelled.
    pub unfinished: Memo<Film>,
}

pub struct Object {
    pub geometry: Geometry,
    /// Set if the geometry is instances.
    pub instances: Option<Instances>,
    /// For the mesh, or for each prototype.
    pub paints: Vec<Paint>,
    /// For each instance, what multiplies its prototype's paint.
    pub tints: PerElement<Color>,
    pub shading: Shading,
    pub smooth_angle: f32,
    pub shape: Memo<Shape>,
}

#[derive(Clone, Copy)]
pub struct Ground {
    pub height: f32,
    pub color: Vec3A,
    /// Whether `height` counts from the objects' lowest point.
    is_under_objects: bool,
}

impl Object {
    pub fn is_glass(&self) -> bool {
        matches!(self.shading, Shading::Glass(_))
    }

    fn bytes(&self) -> usize {
        let points = if let Shading::Dipole { dipole, .. } = self.shading { dipole.cache_points as usize } else { 0 };
        self.geometry.bytes() + BYTES_A_TRIANGLE * elements_to_trace(&self.geometry) + BYTES_A_CACHE_POINT * points
    }
}

/// An instance takes about what a triangle does.
fn elements_to_trace(geometry: &Geometry) -> usize {
    let of_instances =
        || geometry.positions().len() + geometry.prototypes().iter().map(|own| own.triangles().len()).sum::<usize>();
    if geometry.has_instances() { of_instances() } else { geometry.triangles().len() }
}

impl Scene {
    /// Empty unless the value is a scene.
    pub fn of(value: &Value) -> Arc<Self> {
        value.get::<Opaque>().ok().and_then(|scene| scene.content()).unwrap_or_default()
    }

    pub fn placed_ground(&self) -> Option<Ground> {
        let ground = self.ground?;
        let lowest = self.objects.iter().filter_map(|object| Some(object.geometry.bounds()?.min.z)).reduce(f32::min);
        Some(Ground { height: ground.height + lowest.filter(|_| ground.is_under_objects).unwrap_or(0.0), ..ground })
    }
}

/// A node that adds something to a scene.
pub fn node(name: &'static str, help: &'static str, compute: fn(&Context<'_>) -> Result<Vec<Value>>) -> NodeType {
    NodeType::new(name, Family::Scene, help, compute)
        .input(Input::new("scene", PortType::Scene, "The objects and lights so far, if there are any."))
        .output(Output::new("scene", PortType::Scene, "For another object or light, or for `render`."))
}

/// The outputs of such a node.
pub fn extended(ctx: &Context<'_>, change: impl FnOnce(&mut Scene)) -> Result<Vec<Value>> {
    let before = Scene::of(&ctx.get("scene")?);
    let mut scene = Scene {
        objects: before.objects.clone(),
        lights: before.lights.clone(),
        ground: before.ground,
        ..Scene::default()
    };
    change(&mut scene);
    let bytes =
        scene.objects.iter().map(|object| object.bytes()).chain(scene.lights.iter().map(|light| light.bytes())).sum();
    Ok(vec![Opaque::new(PortType::Scene, scene, bytes).into()])
}

/// The objects of a scene in about their colours, for a viewport.
pub fn meshes_of(scene: &Value) -> Result<Geometry> {
    meshes_where(scene, |_| true)
}

/// The same in two parts: what is opaque, and the glass. `None` if there is no glass.
pub fn opaque_and_glass_of(scene: &Value) -> Result<Option<[Geometry; 2]>> {
    if !Scene::of(scene).objects.iter().any(|object| object.is_glass()) {
        return Ok(None);
    }
    Ok(Some([meshes_where(scene, |object| !object.is_glass())?, meshes_where(scene, Object::is_glass)?]))
}

fn meshes_where(scene: &Value, is_wanted: impl Fn(&Object) -> bool) -> Result<Geometry> {
    let colored = |object: &Arc<Object>| {
        let guide = |color: Color| Color(Vec3::from(object.shading.guide(color.0.into())) * 0.8);
        let painted = |geometry: &Geometry, domain, colors: &PerElement<Color>| {
            geometry.clone().with_attribute(
                names::COLOR,
                domain,
                memory::filled(geometry.len(domain), |i| guide(colors.get(i))),
            )
        };
        match (&object.instances, &object.tints) {
            (None, _) if object.paints[0].textured.is_some() => object.geometry.clone(),
            (None, _) => painted(&object.geometry, object.paints[0].domain, &object.paints[0].colors),
            (Some(instances), tints @ PerElement::Varying(_)) => {
                let shapes = instances.prototypes().iter().zip(&object.paints).map(|(shape, paint)| {
                    let colors = paint.colors.clone().into_column(shape.len(paint.domain));
                    shape.clone().with_attribute(names::COLOR, paint.domain, colors)
                });
                painted(&object.geometry, Domain::Point, tints).with_prototypes(shapes.collect())
            }
            (Some(instances), PerElement::Uniform(_)) => {
                let shapes = instances
                    .prototypes()
                    .iter()
                    .zip(&object.paints)
                    .map(|(shape, paint)| painted(shape, paint.domain, &paint.colors));
                object.geometry.clone().without_attribute(names::COLOR).with_prototypes(shapes.collect())
            }
        }
    };
    Geometry::merge(&Vec::from_iter(Scene::of(scene).objects.iter().filter(|object| is_wanted(object)).map(colored)))
}
