//! Foam, spray and bubbles, which a liquid throws up and carries but does not feel (after Ihmsen and others, "Unified
//! Spray, Foam and Bubbles for Particle-Based Fluids", 2012). In here lengths are in cells.

use glam::{Vec3, Vec3A, Vec4};
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Domain, Geometry, Result, memory, names};

use crate::cells::{CENTRES, Sorted};
use crate::layer::Layer;
use crate::setup::Setup;
use crate::solver::walls::Walls;
use crate::solver::{PARTICLES_A_CELL, tension};

pub const FOAM: i32 = 0;
pub const SPRAY: i32 = 1;
pub const BUBBLE: i32 = 2;
const STEPS: usize = 3;

#[derive(Clone, Copy)]
pub struct Speck {
    pub place: Vec3A,
    pub velocity: Vec3A,
    /// The share of its life that is gone.
    pub age: f32,
    pub id: i32,
    pub state: i32,
}

pub struct Rates {
    pub churning: f32,
    pub crests: f32,
    /// Of the liquid, as a multiple of that of a wave a cell long.
    pub least_speed: f32,
    /// Of foam, in seconds.
    pub life: f32,
}

/// One frame of the liquid, on the cells round it.
pub struct Water<'a> {
    setup: &'a Setup,
    sorted: Sorted<(Vec3A, Vec3A)>,
    /// The velocity times the weight, and the weight.
    flow: Vec<Vec4>,
    /// The normal out of the liquid, and the fill.
    surface: Vec<Vec4>,
    /// How much the velocity differs across a cell, the curvature, and how much room solids leave.
    stirring: Vec<Vec3A>,
}

fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

impl<'a> Water<'a> {
    /// `layers` are the solids.
    pub fn new(setup: &'a Setup, particles: &Geometry, layers: &[Layer]) -> Result<Self> {
        let (tank, points) = (&*setup.tank, particles.positions());
        let velocities = particles.values_on::<Vec3>(names::VELOCITY, Domain::Point)?.unwrap_or_default();
        let velocity = |index: usize| velocities.get(index).map_or(Vec3A::ZERO, |own| Vec3A::from(*own) / tank.cell);
        let in_cells = |index: usize| (tank.local(points[index]), velocity(index));
        let sorted = Sorted::new(tank.lattice, &memory::filled(points.len(), in_cells), |own| own.0, 2)?;
        let (flow, walls, all) =
            (sorted.spread(|own| *own), Walls::new(tank, &sorted.cells, layers), &sorted.cells.all);
        let fill = all.map(|cell| {
            (flow[cell.index()].w / PARTICLES_A_CELL / walls.room(cell.index(), cell.at).max(0.05)).min(1.1)
        });
        let smooth = tension::smoothed(&walls, &fill, 1);
        let bends = tension::shape(&walls, &smooth);
        let mean = |index: usize| (flow[index].w > 1.0).then(|| Vec3A::from_vec4(flow[index]) / flow[index].w);
        let stirring = all.map(|cell| {
            let differences = cell
                .faces()
                .into_iter()
                .filter_map(|(_, _, other)| Some(mean(other)?.distance_squared(mean(cell.index())?)));
            Vec3A::new(
                (0.5 * differences.sum::<f32>()).sqrt(),
                bends[cell.index()].curvature,
                walls.contact(cell.index()).room,
            )
        });
        let surface = all.map(|cell| bends[cell.index()].normal.extend(smooth[cell.index()]));
        drop(walls);
        Ok(Self { setup, sorted, flow, surface, stirring })
    }

    /// The velocity, the normal and fill, and the stirring. `None` far from the liquid.
    fn at(&self, place: Vec3A) -> Option<(Vec3A, Vec4, Vec3A)> {
        let stencil = self.sorted.cells.stencils(&self.sorted.tank, place)?.1[CENTRES];
        let flow = Some(stencil.sample(&self.flow)).filter(|sum| sum.w > 1e-3)?;
        Some((Vec3A::from_vec4(flow) / flow.w, stencil.sample(&self.surface), stencil.sample(&self.stirring)))
    }

    /// Of a wave a cell long, in cells a second.
    fn unit_speed(&self) -> f32 {
        (self.setup.gravity.length().max(self.setup.time_scale.powi(2)) / self.setup.tank.cell).sqrt()
    }

    /// Those that are born in `seconds`. They have no ids yet.
    pub fn births(&self, rates: &Rates, seconds: f32, random: &Random, layers: &[Layer]) -> Vec<Speck> {
        let unit = self.unit_speed();
        let from_particle = |(index, &(place, velocity)): (usize, &(Vec3A, Vec3A))| {
            let found = self.at(place).filter(|(_, surface, _)| surface.w < 0.9);
            let expected = found.map_or(0.0, |(flow, surface, stirring)| {
                let churning = ramp(
                    (stirring.x + velocity.distance(flow)) / unit,
                    0.5 * rates.least_speed,
                    2.5 * rates.least_speed,
                );
                let rising = velocity.dot(Vec3A::from_vec4(surface)).max(0.0) / unit;
                let crest = ramp(stirring.y.max(0.0) * rising, 0.15 * rates.least_speed, rates.least_speed);
                let speed = ramp(velocity.length() / unit, 0.5 * rates.least_speed, 2.0 * rates.least_speed);
                // What is already spray has nothing left to throw.
                (rates.churning * churning + rates.crests * crest)
                    * speed
                    * ramp(surface.w, 0.1, 0.3)
                    * 3.0
                    * unit
                    * seconds
            });
            let mut random = random.of(index as i64);
            (0..(expected + random.unit()).min(64.0) as usize)
                .map(move |_| {
                    let mut scattered = || Vec3A::new(random.signed(), random.signed(), random.signed());
                    let (offset, kick) = (0.4 * scattered(), 0.25 * unit * scattered());
                    Speck {
                        place: place + offset - velocity * seconds * random.unit(),
                        velocity: velocity + kick,
                        age: 0.0,
                        id: 0,
                        state: FOAM,
                    }
                })
                .filter(move |speck| {
                    layers.iter().all(|layer| layer.solids.crossing(place, speck.place, 0.0).is_none())
                })
        };
        self.sorted.items.par_iter().enumerate().with_min_len(4096).flat_map_iter(from_particle).collect()
    }

    /// `None` once it has burst, left the tank, or met a solid.
    pub fn carried(&self, mut speck: Speck, rates: &Rates, seconds: f32, layers: &[Layer]) -> Option<Speck> {
        let (tank, dt) = (&*self.setup.tank, seconds / STEPS as f32);
        let gravity = Vec3A::from(self.setup.gravity) / tank.cell;
        let own = Random::new("whitewater", 0).of(speck.id.into()).unit();
        for _ in 0..STEPS {
            let mut way;
            match self.at(speck.place).filter(|(_, surface, _)| surface.w > 0.12) {
                None => {
                    (speck.state, speck.velocity) = (SPRAY, (speck.velocity + gravity * dt) / (1.0 + 0.4 * dt));
                    way = speck.velocity * dt;
                }
                Some((_, _, stirring)) if stirring.z < 0.1 => return None,
                Some((flow, surface, _)) if surface.w > 0.85 => {
                    let rising = -gravity.normalize_or_zero() * self.unit_speed() * (0.3 + 0.5 * own);
                    (speck.state, speck.velocity) = (BUBBLE, speck.velocity.lerp(flow + rising, 0.4));
                    way = speck.velocity * dt;
                }
                Some((flow, surface, _)) => {
                    let normal = Vec3A::from_vec4(surface);
                    // Spray that is on its way out is not caught again.
                    let leaves = (speck.velocity - flow).dot(normal) > 0.2 * self.unit_speed() && surface.w < 0.5;
                    (speck.state, speck.velocity) =
                        if leaves { (SPRAY, speck.velocity + gravity * dt) } else { (FOAM, flow) };
                    way = speck.velocity * dt;
                    if !leaves {
                        way += normal * (surface.w - 0.47).clamp(-0.3, 0.3) * 1.5;
                    }
                }
            }
            let to = tank.held(speck.place + way);
            let is_in_air = speck.state == SPRAY;
            let meets = |layer: &Layer| layer.solids.crossing(speck.place, to, 0.0).is_some();
            if !tank.holds(to) || is_in_air && to != speck.place + way || layers.iter().any(meets) {
                return None;
            }
            speck.place = to;
            // Most foam bursts early, and some lingers.
            speck.age += dt / (rates.life * (0.25 + 2.25 * own * own)) * if speck.state == FOAM { 1.0 } else { 0.25 };
        }
        (speck.age < 1.0).then_some(speck)
    }
}
