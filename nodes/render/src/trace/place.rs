//! What an object's material is at the place that a ray hits.

use glam::Vec3A;

use super::form::{Form, Hit, Part};
use super::shape::Shape;
use crate::material::{Dial, Medium, Paint, Shading, Site};
use crate::scene::Object;

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub object: &'a Object,
    pub paint: &'a Paint,
    pub form: &'a Form,
    pub hit: Hit,
    pub site: Site,
}

impl<'a> Place<'a> {
    #[inline]
    pub fn new(object: &'a Object, shape: &'a Shape, hit: &Hit) -> Self {
        let (form, point) = shape.form_and_point(hit.copy);
        Self::on(object, shape, form, point, hit)
    }

    /// On a form, as the instance on `point` has it.
    #[inline]
    pub fn on(object: &'a Object, shape: &'a Shape, form: usize, point: usize, hit: &Hit) -> Self {
        let (points, weights) = shape.forms[form].points_of(hit);
        let site = Site { element: hit.element as usize, points, weights, instance: point };
        Self { object, paint: &object.paints[form], form: &shape.forms[form], hit: *hit, site }
    }

    #[inline]
    pub fn vector(&self, dial: Dial) -> Vec3A {
        self.paint.dial(dial, &self.site)
    }

    #[inline]
    pub fn number(&self, dial: Dial) -> f32 {
        self.vector(dial).x
    }

    #[inline]
    pub fn color(&self) -> Vec3A {
        let surface = || {
            let surface = Part::at_rest(self.form).surface(&self.hit, Vec3A::Z);
            [surface.position, surface.normal]
        };
        (self.paint.color(&self.site, surface) * Vec3A::from(self.object.tints.get(self.site.instance).0))
            .max(Vec3A::ZERO)
    }

    /// The share of the light that it stops.
    pub fn opacity(&self) -> f32 {
        let own = self.paint.own_maps.as_ref().map_or(1.0, |own| own.opacity(&self.site));
        if matches!(self.object.shading(), Shading::Plain) { own * self.number(Dial::Opacity) } else { own }
    }

    pub fn emission(&self) -> Vec3A {
        match self.object.shading() {
            Shading::Emissive => self.color() * self.number(Dial::Intensity),
            Shading::Plain => self.vector(Dial::Emission),
            _ => Vec3A::ZERO,
        }
    }

    /// The reflectance that stands for it when it lights another surface.
    #[inline]
    pub fn albedo(&self) -> Vec3A {
        match self.object.shading() {
            Shading::Emissive | Shading::Glass => Vec3A::ZERO,
            Shading::Gather { .. } => (self.color() * self.number(Dial::Kd)).min(Vec3A::ONE),
            _ => self.object.guide(self.color()),
        }
    }

    /// For the dipole and the random walk: the medium under it, and whether that differs from the object's.
    pub fn medium(&self) -> Option<(Medium, bool)> {
        let varied = self.object.varied_medium(self.paint, &self.site).map(|medium| (medium, true));
        varied.or(self.object.medium.map(|(medium, _)| (medium, false)))
    }
}
