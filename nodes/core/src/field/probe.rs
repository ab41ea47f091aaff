//! A field that is worked out at any place on a mesh's triangles, as a material needs for each ray.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::{Field, Operation, Term, program};
use crate::{Color, Column, Domain, Element, Geometry, Progress, Result, Textured, each_column, names};

/// What the formula starts from is measured on the mesh and blended across each triangle. The rest is computed in place.
pub struct Probe {
    geometry: Geometry,
    steps: Vec<Step>,
}

enum Step {
    /// Repeated for each of the most places that are asked for at once.
    Constant(Column),
    Points(Column),
    Triangles(Column),
    /// The `color` attribute of a model, with its colours at the points for where it has no texture.
    Texture(Textured, Arc<Vec<Vec3>>),
    /// With the steps that it reads.
    Map(Field, Vec<usize>),
}

impl Probe {
    pub const MOST_PLACES: usize = 3;

    /// `None` if the field's values at the points say all that there is to know.
    pub fn new(field: &Field, geometry: &Geometry, progress: Progress<'_>) -> Result<Option<Self>> {
        let is_map = |term: &Term| matches!(term.operation, Operation::Map(_));
        if !is_map(&field.0) || geometry.triangles().is_empty() {
            return Ok(None);
        }
        let terms = program::in_order(&field.0, is_map);
        let fields = terms.iter().flat_map(|term| &term.arguments).chain([field]);
        let fields = FxHashMap::from_iter(fields.map(|own| (Arc::as_ptr(&own.0), own)));
        let (mut steps, mut step_of) = (Vec::new(), FxHashMap::default());
        for term in terms {
            let own = fields[&std::ptr::from_ref(term)];
            step_of.insert(Arc::as_ptr(&own.0), steps.len());
            steps.push(if is_map(term) {
                Step::Map(own.clone(), term.arguments.iter().map(|other| step_of[&Arc::as_ptr(&other.0)]).collect())
            } else {
                Step::reading(own, geometry, progress)?
            });
        }
        let varies = steps.iter().any(|step| !matches!(step, Step::Constant(_) | Step::Map(..)));
        Ok(varies.then(|| Self { geometry: geometry.clone(), steps }))
    }

    /// The field at each place, given as the weights of a triangle's corners. A number fills all three parts.
    pub fn at<const N: usize>(&self, triangle: usize, places: [Vec3; N]) -> [Vec3; N] {
        const { assert!(N <= Self::MOST_PLACES) };
        let corners = self.geometry.triangles()[triangle];
        let mut values: Vec<Cow<'_, Column>> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            let batch = match step {
                Step::Constant(column) => {
                    values.push(Cow::Borrowed(column));
                    continue;
                }
                Step::Points(column) => {
                    each_column!(column, all => Vec::from(places.map(|weights| blend(all, corners, weights))).into())
                }
                Step::Triangles(column) => each_column!(column, all => vec![all[triangle]; N].into()),
                Step::Texture(textured, plain) => {
                    let color = |weights| textured.color(triangle, weights).unwrap_or(blend(plain, corners, weights));
                    Vec::from(places.map(color).map(Color)).into()
                }
                Step::Map(field, arguments) => {
                    let Operation::Map(kernel) = &field.0.operation else { unreachable!("it was made of a map") };
                    kernel(&Vec::from_iter(arguments.iter().map(|&step| &*values[step])), N)
                }
            };
            values.push(Cow::Owned(batch));
        }
        each_column!(&*values[values.len() - 1], all => std::array::from_fn(|place| all[place].to_vector()))
    }
}

impl Step {
    fn reading(field: &Field, geometry: &Geometry, progress: Progress<'_>) -> Result<Self> {
        let repeated = |column: &Column| Self::Constant(column.gather(Probe::MOST_PLACES, |_| 0));
        if let Some(constant) = field.constant_column() {
            return Ok(repeated(constant));
        }
        if let Operation::Attribute { name, .. } = &field.0.operation {
            let textured = (name == names::COLOR && field.kind() == Color::KIND).then(|| geometry.textured());
            if let Some(textured) = textured.flatten() {
                return Ok(Self::Texture(textured, field.evaluate(geometry, Domain::Point, progress)?.values()?));
            }
            if geometry.attribute(name).is_some_and(|own| own.domain == Domain::Triangle) {
                return Ok(Self::Triangles(field.evaluate(geometry, Domain::Triangle, progress)?));
            }
        }
        let column = field.evaluate(geometry, Domain::Point, progress)?;
        let is_uniform = each_column!(&column, all => all.iter().all(|value| *value == all[0]));
        Ok(if is_uniform { repeated(&column) } else { Self::Points(column) })
    }
}

fn blend<T: Element>(values: &[T], corners: [u32; 3], weights: Vec3) -> T {
    T::blend((0..3).map(|corner| (values[corners[corner] as usize], weights[corner])))
}
