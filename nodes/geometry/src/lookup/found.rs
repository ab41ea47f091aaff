//! The place on a target that a search has found, and the fields that follow from it.

use std::sync::Arc;

use glam::Vec3;
use senrin_core::{Context, Domain, Element, Field, Input, PortType, Result, Value, each_column};
use senrin_space::Target;
use senrin_space::sites::Site;

use super::output;

/// A field holds at most three numbers, so a place travels as its item's bits and two of its weights. Several outputs in
/// one formula then share one search.
pub fn packed(found: Option<(u32, Vec3)>) -> Vec3 {
    found.map_or(Vec3::NEG_ONE, |(item, weights)| Vec3::new(f32::from_bits(item), weights.y, weights.z))
}

#[inline]
fn unpacked(target: &Target, place: Vec3) -> Option<Site> {
    place
        .x
        .is_sign_positive()
        .then(|| target.site(place.x.to_bits(), Vec3::new(1.0 - place.y - place.z, place.y, place.z)))
}

pub fn with_ports(node: senrin_core::NodeType) -> senrin_core::NodeType {
    let blend = "Interpolates `value` between the target's points. When off, it is evaluated once for each triangle or \
                 polyline, so borders stay sharp.";
    node.input(super::value_port())
        .input(Input::bool("blend", true, blend))
        .output(output(
            "position",
            PortType::Vector,
            "The place on the target. Where none is found, the position that was given.",
        ))
        .output(output("distance", PortType::Float, "How far away it is. Where none is found, `max_distance`."))
        .output(output(
            "normal",
            PortType::Vector,
            "The way that the target faces there, or the way that a polyline runs.",
        ))
        .output(output(
            "value",
            PortType::Numeric,
            "The `value` input at the place that was found, or zero if none was.",
        ))
        .output(output(
            "index",
            PortType::Int,
            "The index of the triangle, polyline or point that was found, or -1 if none was.",
        ))
        .output(output("found", PortType::Bool, "Whether anything was found within `max_distance`."))
}

/// The outputs of [`with_ports`], for a field of [`packed`] places.
pub fn outputs(ctx: &Context<'_>, target: Target, places: &Field) -> Result<Vec<Value>> {
    let (origin, reach, target): (Field, Field, _) = (ctx.get("position")?, ctx.get("max_distance")?, Arc::new(target));
    let own = target.clone();
    let position = Field::map2(places, &origin, move |place, origin: Vec3| {
        unpacked(&own, place).map_or(origin, |site| site.position(&own.geometry))
    })?;
    let found = Field::map(places, |place: Vec3| place.x.is_sign_positive())?;
    let distance = Field::map4(
        &position,
        &origin,
        &found,
        &reach,
        |there: Vec3, here: Vec3, found: bool, reach: f32| if found { there.distance(here) } else { reach },
    )?;
    let own = target.clone();
    let index = Field::map(places, move |place| unpacked(&own, place).map_or(-1, |site| site.element as i32))?;
    Ok([position, distance, normal(&target, places)?, value(ctx, &target, places)?, index, found]
        .map(Value::from)
        .into())
}

fn normal(target: &Arc<Target>, places: &Field) -> Result<Field> {
    let has_normals =
        target.geometry.attribute(senrin_core::names::NORMAL).is_some() && target.domain != Domain::Polyline;
    let (target, stored) = (target.clone(), has_normals.then(|| target.geometry.normals_on(Domain::Point)));
    Field::map(places, move |place| {
        let Some(site) = unpacked(&target, place) else { return Vec3::ZERO };
        let [a, b, _] = target.geometry.corners(site.points);
        match (&stored, target.domain) {
            (Some(normals), _) => {
                Vec3::blend(site.blend_of().into_iter().map(|(point, weight)| (normals[point as usize], weight)))
            }
            (None, Domain::Polyline) => b - a,
            (None, _) => target.geometry.area_vector(site.points).normalize_or_zero().as_vec3(),
        }
        .normalize_or_zero()
    })
}

fn value(ctx: &Context<'_>, target: &Arc<Target>, places: &Field) -> Result<Field> {
    fn brought<T: Element>(values: Arc<Vec<T>>, blends: bool, target: Arc<Target>, places: &Field) -> Result<Field> {
        Field::map(places, move |place| match unpacked(&target, place) {
            Some(site) if blends => {
                T::blend(site.blend_of().into_iter().map(|(point, weight)| (values[point as usize], weight)))
            }
            Some(site) => values[site.element as usize],
            None => T::zeroed(),
        })
    }
    let blends: bool = ctx.get("blend")?;
    let values = super::measured(ctx, &target.geometry, if blends { Domain::Point } else { target.domain })?;
    each_column!(values, values => brought(values, blends, target.clone(), places))
}
