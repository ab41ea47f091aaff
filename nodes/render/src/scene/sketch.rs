//! The objects of a scene in about their colours, for a viewport.

use std::sync::Arc;

use glam::Vec3;
use senrin_core::{Color, Domain, Geometry, PerElement, Result, Value, memory, names};

use super::{Object, Scene};

pub fn meshes_of(scene: &Value) -> Result<Geometry> {
    meshes_where(scene, |_| true)
}

/// The same in two parts: what is opaque, and the glass. `None` if there is no glass.
pub fn opaque_and_glass_of(scene: &Value) -> Result<Option<[Geometry; 2]>> {
    if !Scene::of(scene).objects().any(|object| object.is_glass()) {
        return Ok(None);
    }
    Ok(Some([meshes_where(scene, |object| !object.is_glass())?, meshes_where(scene, Object::is_glass)?]))
}

fn meshes_where(scene: &Value, is_wanted: impl Fn(&Object) -> bool) -> Result<Geometry> {
    Geometry::merge(&Vec::from_iter(Scene::of(scene).objects().filter(|object| is_wanted(object)).map(colored)))
}

fn colored(object: &Arc<Object>) -> Geometry {
    let guide = |color: Color| Color(Vec3::from(object.guide(color.0.into())) * 0.8);
    let painted = |geometry: &Geometry, domain, colors: &PerElement<Color>| {
        let colors = memory::filled(geometry.len(domain), |i| guide(colors.get(i)));
        geometry.clone().with_attribute(names::COLOR, domain, colors)
    };
    let prototypes = || object.geometry.prototypes().iter().zip(&object.paints);
    match (&object.instances, &object.tints) {
        (None, _) if object.paints[0].textured.is_some() => object.geometry.clone(),
        (None, _) => painted(&object.geometry, object.paints[0].domain, &object.paints[0].colors),
        (Some(_), tints @ PerElement::Varying(_)) => {
            let shapes = prototypes().map(|(shape, paint)| {
                let colors = paint.colors.clone().into_column(shape.len(paint.domain));
                shape.clone().with_attribute(names::COLOR, paint.domain, colors)
            });
            painted(&object.geometry, Domain::Point, tints).with_prototypes(shapes.collect())
        }
        (Some(_), PerElement::Uniform(_)) => {
            let shapes = prototypes().map(|(shape, paint)| painted(shape, paint.domain, &paint.colors));
            object.geometry.clone().without_attribute(names::COLOR).with_prototypes(shapes.collect())
        }
    }
}
