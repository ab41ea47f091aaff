//! A flow along the curl of a potential, which keeps every volume. Lengths are in cells.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use senrin_core::{Context, Domain, Geometry, Opaque, PortType, Result, Value, bail, memory, names};

use super::dual::Real;
use super::ramps::{Ramps, WIDTH};
use crate::lattice::Space;
use crate::tank::Tank;

/// How often the exponential falloff drops to 1/e within its radius.
const DECAYS: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Falloff {
    Compact,
    Exponential,
}

/// How closely points follow the flow.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    Exact,
    /// To far less than their spacing.
    Particles,
    Preview,
}

/// Its potential is `falloff * (wind x offset + radius * swirl) / 2`.
#[derive(Clone, Copy)]
pub struct Primitive {
    pub centre: DVec3,
    pub radius: f64,
    pub wind: DVec3,
    pub swirl: DVec3,
}

#[derive(Clone)]
pub struct Deformation {
    pub space: Space,
    pub tank: Option<Arc<Tank>>,
    pub falloff: Falloff,
    pub primitives: Vec<Primitive>,
    /// The places on the liquid that it takes hold of.
    pub sources: Vec<DVec3>,
    /// The longest way from one of those to its target.
    pub longest_move: f32,
    /// Whether it holds thin liquid, whose speeds it must then keep within reason.
    pub limits_speed: bool,
}

impl From<Deformation> for Value {
    fn from(deformation: Deformation) -> Self {
        let bytes = size_of_val(&deformation.primitives[..]) + size_of_val(&deformation.sources[..]);
        Opaque::new(PortType::Deformation, deformation, bytes).into()
    }
}

impl Falloff {
    /// Its value at a squared distance, and what the offset is multiplied by to give its gradient. `None` out of reach.
    #[inline(always)]
    pub fn at<T: Real>(self, square: T, radius: f64) -> Option<(T, T)> {
        if self == Self::Compact {
            let (scale, left) = (1.0 / (radius * radius), 1.0 - square.value() / (radius * radius));
            let cube = left * left * left;
            return (left > 0.0).then(|| {
                (
                    square.through(cube * left, -4.0 * scale * cube),
                    square.through(-8.0 * scale * cube, 24.0 * scale * scale * left * left),
                )
            });
        }
        // Softened, since a point at the centre would make the swirl jump.
        let (rate, soft) = (DECAYS / radius, (square.value() + 1.0).sqrt());
        let value = (rate * (1.0 - soft)).exp();
        let pull = -rate * value / soft;
        Some((square.through(value, 0.5 * pull), square.through(pull, -0.5 * pull * (rate + 1.0 / soft) / soft)))
    }
}

impl Deformation {
    pub fn of(value: &Opaque) -> Result<Arc<Self>> {
        let Some(deformation) = value.content() else { bail!("wire a `fit_deformation` to `deformation`") };
        Ok(deformation)
    }

    pub fn local(&self, world: Vec3) -> DVec3 {
        (world.as_dvec3() - self.space.corner.as_dvec3()) / f64::from(self.space.cell)
    }

    pub fn world(&self, local: DVec3) -> Vec3 {
        (self.space.corner.as_dvec3() + local * f64::from(self.space.cell)).as_vec3()
    }

    pub fn shifted(&self, shift: DVec3) -> Self {
        let primitives = self.primitives.iter().map(|own| Primitive { centre: own.centre + shift, ..*own }).collect();
        Self { primitives, ..self.clone() }
    }

    #[inline]
    pub fn ramps<T: Real>(&self, place: DVec3) -> Option<Ramps<T>> {
        Ramps::at(self.tank.as_ref()?, place)
    }

    #[inline]
    pub fn velocity<T: Real>(&self, place: DVec3, ramps: Option<&Ramps<T>>) -> [T; 3] {
        const TURNS: [(usize, usize, usize); 3] = [(0, 1, 2), (1, 2, 0), (2, 0, 1)];
        // The potential's parts, and the slope of each along the next axis and the one after.
        let [mut potential, mut next, mut after] = [[T::constant(0.0); 3]; 3];
        for &Primitive { centre, radius, wind, swirl } in &self.primitives {
            let offset = place - centre;
            let Some((value, pull)) = self.falloff.at(T::new(offset.length_squared(), 2.0 * offset), radius) else {
                continue;
            };
            let (own, wind) = (0.5 * (wind.cross(offset) + radius * swirl), 0.5 * wind);
            for (part, a, b) in TURNS {
                let own = T::new(own[part], DVec3::AXES[part].cross(wind));
                let pulled = own * pull;
                next[part] = next[part] + pulled * T::new(offset[a], DVec3::AXES[a]) - value * wind[b];
                after[part] = after[part] + pulled * T::new(offset[b], DVec3::AXES[b]) + value * wind[a];
                potential[part] = potential[part] + own * value;
            }
        }
        if let Some(Ramps { factors, slopes }) = ramps {
            for (part, a, b) in TURNS {
                next[part] = next[part] * factors[part] + potential[part] * slopes[part][a];
                after[part] = after[part] * factors[part] + potential[part] * slopes[part][b];
            }
        }
        [after[2] - next[1], after[0] - next[2], after[1] - next[0]]
    }

    #[inline]
    fn flow(&self, place: DVec3) -> DVec3 {
        self.velocity::<f64>(place, self.ramps(place).as_ref()).into()
    }

    /// Where a place goes in `time`, by fourth-order Runge-Kutta. A negative time undoes it.
    pub fn carried(&self, mut place: DVec3, time: f64, steps: usize) -> DVec3 {
        let dt = time / steps as f64;
        for _ in 0..steps {
            let first = self.flow(place);
            let second = self.flow(place + 0.5 * dt * first);
            let third = self.flow(place + 0.5 * dt * second);
            place += dt / 6.0 * (first + 2.0 * (second + third) + self.flow(place + dt * third));
        }
        place
    }

    /// The steps that carry a place well. `None` if it stays.
    pub fn steps_for(&self, place: DVec3, time: f64) -> Option<usize> {
        self.primitives.iter().find(|own| self.falloff.at(place.distance_squared(own.centre), own.radius).is_some())?;
        let way = self.flow(place).length() * time.abs();
        let is_near_obstacle =
            self.tank.as_ref().is_some_and(|tank| f64::from(tank.distance(place.as_vec3a())) < (WIDTH + way).min(6.5));
        let steps =
            [(0.05, 2), (0.3, 4), (1.5, 8)].into_iter().find(|(most, _)| way < *most).map_or(16, |(_, steps)| steps);
        Some((steps << usize::from(is_near_obstacle)) * time.abs().ceil() as usize).filter(|_| way > 0.0)
    }

    /// Moves the points for `time`, and adds to their `offset`. `velocity` gives a moved point's from its place and old
    /// velocity, where it goes and in how many steps, all in cells.
    pub fn apply(
        &self,
        ctx: &Context<'_>,
        geometry: &Geometry,
        time: f64,
        care: Care,
        velocity: impl Fn(DVec3, DVec3, DVec3, usize) -> DVec3 + Sync,
    ) -> Result<Geometry> {
        const BATCH: usize = 2048;
        let (old, cell) = (geometry.positions(), f64::from(self.space.cell));
        let (mut positions, old_velocities) =
            (old.to_vec(), geometry.values_on::<Vec3>(names::VELOCITY, Domain::Point)?);
        let mut velocities = old_velocities.as_ref().map_or_else(|| memory::zeroed(old.len()), |all| all.to_vec());
        let done = ctx.progress().counter(old.len().div_ceil(BATCH));
        let batches =
            positions.par_chunks_mut(BATCH).zip(velocities.par_chunks_mut(BATCH)).map(|(positions, velocities)| {
                let mut escaped = 0;
                for (position, own) in positions.iter_mut().zip(velocities) {
                    let from = self.local(*position);
                    let Some(steps) = self.steps_for(from, time) else { continue };
                    let steps = steps.div_ceil(match care {
                        Care::Exact => 1,
                        Care::Particles => 2,
                        Care::Preview => 4,
                    });
                    let mut to = self.carried(from, time, steps);
                    if old_velocities.is_some() {
                        *own = (velocity(from, own.as_dvec3() / cell, to, steps) * cell).as_vec3();
                    }
                    let is_free = |tank: &Tank, place: DVec3| tank.clearance(place.as_vec3a()) > 0.0;
                    if let Some(tank) =
                        self.tank.as_ref().filter(|tank| !is_free(tank, to) && tank.clearance(from.as_vec3a()) > 0.01)
                    {
                        let mut place = to.as_vec3a();
                        place = tank.pushed_out(place);
                        (to, escaped) = (place.as_dvec3(), escaped + 1);
                    }
                    *position = self.world(to);
                }
                done().map(|()| escaped)
            });
        let escaped: usize = batches.sum::<Result<_>>()?;
        // A few always do beside a sharp edge, and do not show.
        if escaped > 20.max(old.len() / 1000) {
            ctx.warn(format!("{escaped} points ended in a solid, and were pushed out"));
        }
        if positions.iter().chain(&velocities).any(|vector| !vector.is_finite()) {
            bail!("the deformation overflowed");
        }
        let earlier = geometry.values_on::<Vec3>(names::OFFSET, Domain::Point)?;
        let offsets =
            memory::filled(old.len(), |i| positions[i] - old[i] + earlier.as_ref().map_or(Vec3::ZERO, |all| all[i]));
        let mut moved =
            geometry.clone().with_positions(positions).with_attribute(names::OFFSET, Domain::Point, offsets);
        if old_velocities.is_some() {
            moved = moved.with_attribute(names::VELOCITY, Domain::Point, velocities);
        }
        Ok(with_normals_turned(geometry, moved, care == Care::Preview))
    }
}

/// Turns each stored normal as its faces have turned.
fn with_normals_turned(old: &Geometry, moved: Geometry, is_quick: bool) -> Geometry {
    let Some(domain) = old.attribute(names::NORMAL).map(|own| own.domain).filter(|_| !old.triangles().is_empty())
    else {
        return moved;
    };
    let of_faces = |geometry: &Geometry| match is_quick && domain == Domain::Point {
        true => Arc::new(area_normals(geometry)),
        false => geometry.clone().without_attribute(names::NORMAL).normals_on(domain),
    };
    let (before, after) = rayon::join(|| of_faces(old), || of_faces(&moved));
    let stored = old.normals_on(domain);
    let turned = memory::filled(stored.len(), |i| match (before[i].try_normalize(), after[i].try_normalize()) {
        (Some(from), Some(to)) if from != to => glam::Quat::from_rotation_arc(from, to) * stored[i],
        _ => stored[i],
    });
    moved.with_attribute(names::NORMAL, domain, turned)
}

/// At each point, and of any length. They take no care of seams or of uneven triangles, which a liquid's surface lacks.
fn area_normals(mesh: &Geometry) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; mesh.positions().len()];
    for &triangle in mesh.triangles() {
        let [a, b, c] = mesh.corners(triangle);
        let area = (b - a).cross(c - a);
        triangle.into_iter().for_each(|corner| sums[corner as usize] += area);
    }
    sums
}
