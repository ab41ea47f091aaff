//! Where one port of a material gets its value at a place on a surface.

use std::sync::Arc;

use glam::{Vec3, Vec3A};
use senrin_core::random::Random;
use senrin_core::{Column, Domain, Field, Geometry, Probe, Progress, Result, bail, memory};

/// The places on a mesh that stand for all of a field that is finer than its points.
const TRIAL_PLACES: usize = 1024;

/// A place on a triangle, a segment or a point.
#[derive(Clone, Copy)]
pub struct Site {
    pub element: usize,
    /// In the geometry's order. A segment or a point repeats its last.
    pub points: [u32; 3],
    pub weights: Vec3,
    /// The point that its instance stands on, if it is on one.
    pub instance: usize,
}

impl Site {
    #[inline]
    pub fn blend(&self, values: &[Vec3]) -> Vec3 {
        (0..3).map(|corner| values[self.points[corner] as usize] * self.weights[corner]).sum()
    }
}

/// A number fills all three parts. Each value is finite, and within the port's limits.
#[derive(Clone)]
pub enum Source {
    Uniform(Vec3A),
    Points(Arc<Vec<Vec3>>),
    Triangles(Arc<Vec<Vec3>>),
    Instances(Arc<Vec<Vec3>>),
    /// With the limits, and its values at trial places.
    Pixels(Arc<Probe>, [f32; 2], Arc<Vec<Vec3>>),
}

/// A field's values, or an error that names the port.
pub fn measure(
    field: &Field,
    port: &str,
    geometry: &Geometry,
    domain: Domain,
    progress: Progress<'_>,
) -> Result<Column> {
    let column = field.evaluate(geometry, domain, progress).map_err(|error| in_port(error, port))?;
    if let Some(index) = column.first_not_finite() {
        bail!("the material's `{port}` is NaN or infinite at {domain} {index}");
    }
    Ok(column)
}

fn in_port(error: senrin_core::Error, port: &str) -> senrin_core::Error {
    error.within(format_args!("the material's `{port}`"))
}

fn within(value: Vec3, [min, max]: [f32; 2]) -> Vec3 {
    value.map(|part| if part.is_nan() { 0.0 } else { part }.clamp(min, max))
}

impl Source {
    /// `wrap` says what the values are of.
    pub fn listed(column: &Column, limits: [f32; 2], wrap: fn(Arc<Vec<Vec3>>) -> Self) -> Result<Self> {
        let values = column.values::<Vec3>()?;
        let first = values.first().copied().unwrap_or_default();
        Ok(match values.iter().all(|value| *value == first) {
            true => Self::Uniform(within(first, limits).into()),
            false => wrap(memory::filled(values.len(), |i| within(values[i], limits)).into()),
        })
    }

    /// `None` if the field's values at the points say all that there is to know.
    pub fn per_pixel(
        field: &Field,
        (port, limits): (&str, [f32; 2]),
        geometry: &Geometry,
        progress: Progress<'_>,
    ) -> Result<Option<Self>> {
        let probe = Probe::new(field, geometry, progress).map_err(|error| in_port(error, port))?;
        Ok(probe.map(|probe| {
            let mut random = Random::new("trial places", 0);
            let trials = Vec::from_iter((0..TRIAL_PLACES).map(|trial| {
                let (far, across) = (random.unit().sqrt(), random.unit());
                let weights = Vec3::new(1.0 - far, far * across, far * (1.0 - across));
                within(probe.at(trial * geometry.triangles().len() / TRIAL_PLACES, [weights])[0], limits)
            }));
            Self::Pixels(probe.into(), limits, trials.into())
        }))
    }

    #[inline]
    pub fn at(&self, site: &Site) -> Vec3A {
        match self {
            Self::Uniform(value) => *value,
            _ => self.near(site, [site.weights])[0].into(),
        }
    }

    /// At several places on the site's triangle, or just off it.
    pub fn near<const N: usize>(&self, site: &Site, places: [Vec3; N]) -> [Vec3; N] {
        match self {
            Self::Uniform(value) => [(*value).into(); N],
            Self::Points(values) => places.map(|weights| Site { weights, ..*site }.blend(values)),
            Self::Triangles(values) => [values[site.element]; N],
            Self::Instances(values) => [values[site.instance]; N],
            Self::Pixels(probe, limits, _) => probe.at(site.element, places).map(|value| within(value, *limits)),
        }
    }

    pub fn uniform(&self) -> Option<Vec3A> {
        if let Self::Uniform(value) = self { Some(*value) } else { None }
    }

    /// Enough of its values to judge it by.
    pub fn some_values(&self) -> impl Iterator<Item = Vec3> {
        let listed = match self {
            Self::Uniform(_) => &[][..],
            Self::Points(all) | Self::Triangles(all) | Self::Instances(all) | Self::Pixels(_, _, all) => all,
        };
        self.uniform().map(Vec3::from).into_iter().chain(listed.iter().copied())
    }
}
