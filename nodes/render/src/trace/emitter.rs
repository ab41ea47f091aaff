//! An object that gives light, as a light. Its places are picked as often as they shine.

use glam::{Vec2, Vec3A, Vec4Swizzles};
use senrin_core::{Progress, Result, memory};

use super::form::{Form, Hit, Part};
use super::place::Place;
use super::shape::{Posed, Shape};
use crate::light::Arrival;
use crate::sampler::{Chooser, Sampler};
use crate::scene::Object;

/// Where an element's light is measured. A ray that lands on a glint between them still finds it.
const TRIALS: [Vec2; 3] = [Vec2::new(0.1, 0.5), Vec2::new(0.7, 0.2), Vec2::new(0.7, 0.8)];

pub struct Emitter {
    /// For each form.
    elements: Vec<Chooser>,
    /// An object without instances has one.
    copies: Chooser,
}

impl Emitter {
    /// `None` if it gives no light.
    pub fn new(object: &Object, shape: &Shape, progress: Progress<'_>) -> Result<Option<Self>> {
        if !object.paints.iter().any(|paint| paint.glows(object.shading())) {
            return Ok(None);
        }
        let brightness = |form: usize, point: usize, element: u32| -> f32 {
            let at = |numbers| Place::on(object, shape, form, point, &shape.forms[form].point_on(element, numbers));
            TRIALS.iter().map(|&numbers| at(numbers).emission().element_sum()).sum::<f32>().min(1e30) / 3.0
        };
        let Some(copies) = &shape.copies else {
            let power = |element: usize| shape.forms[0].area_of(element as u32) * brightness(0, 0, element as u32);
            let elements = Chooser::new(memory::filled(shape.forms[0].elements() as usize, power));
            progress.check()?;
            let copies = Chooser::new([elements.total as f32]);
            return Ok(Self { elements: vec![elements], copies }.if_lit());
        };
        // Instances differ, so a prototype is picked over by area, and each instance is judged by one element.
        let by_area = |form: &Form| Chooser::new((0..form.elements()).map(|element| form.area_of(element)));
        let elements = Vec::from_iter(shape.forms.iter().map(by_area));
        let copies = Chooser::new(memory::filled(copies.all.len(), |copy| {
            let (form, point) = shape.form_and_point(copy as u32);
            let area = elements[form].total as f32 * shape.at_rest().part(copy as u32).scale().powi(2);
            area * brightness(form, point, elements[form].choose(0.5).0 as u32)
        }));
        progress.check()?;
        Ok(Self { elements, copies }.if_lit())
    }

    fn if_lit(self) -> Option<Self> {
        (self.copies.total > 0.0 && self.copies.total.is_finite()).then_some(self)
    }

    /// Its irradiance at one metre, about.
    pub fn strength(&self) -> f32 {
        0.25 * self.copies.total as f32
    }

    pub(super) fn sample(
        &self,
        object: &Object,
        posed: Posed<'_>,
        from: Vec3A,
        sampler: &mut Sampler,
    ) -> Option<Arrival> {
        let numbers = sampler.draw();
        let copy = self.copies.choose(numbers.w).0 as u32;
        let (part, form) = (posed.part(copy), posed.shape.form_and_point(copy).0);
        let element = self.elements[form].choose(numbers.x).0 as u32;
        let hit = Hit { copy, ..part.form.point_on(element, numbers.yz()) };
        let (direction, distance) = (part.surface(&hit, Vec3A::Z).position - from).normalize_and_length();
        let density = self.density(&part, form, &Hit { distance, ..hit }, direction);
        let place = Place::new(object, posed.shape, &hit);
        let light = || place.emission() * place.opacity() / density;
        (density > 0.0 && density.is_finite()).then(|| Arrival { direction, distance, light: light(), density })
    }

    /// For each steradian, with which [`Self::sample`] picks a ray's hit.
    pub fn density(&self, part: &Part<'_>, form: usize, hit: &Hit, direction: Vec3A) -> f32 {
        let Some(area) = part.area_at(hit) else { return 0.0 };
        let chance = self.copies.chance(hit.copy as usize) * self.elements[form].chance(hit.element as usize);
        let facing = part.surface(hit, -direction).flat_normal.dot(direction).abs();
        (f64::from(chance) * f64::from(hit.distance).powi(2) / (area * f64::from(facing)).max(f64::MIN_POSITIVE)) as f32
    }
}
