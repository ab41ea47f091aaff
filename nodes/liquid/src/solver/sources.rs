//! Inflows and drains.
//!
//! An inflow's particles are born on its faces, evenly over its shadow along its velocity and evenly in time. So the flow
//! is exactly that area times the speed, and each starts from where the inflow was at its own moment.

use glam::{DVec2, Vec3, Vec3A};
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Bounds, Progress, Result, memory};
use senrin_space::sites::Site;

use super::BYTES_A_PARTICLE;
use super::{JITTER, PARTICLES_A_CELL, Particle, Span};
use crate::lattice::Lattice;
use crate::layer::Layer;
use crate::setup::{Inflow, Setup};

/// The most cells that an inflow's particles cross in a step.
pub const MOST_CELLS_A_STEP: f32 = 2.0;
/// Steps that fill a square evenly, however many are taken (the R2 sequence).
const STRIDES: DVec2 = DVec2::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);

/// Where a new particle takes its attributes from.
#[derive(Clone, Copy)]
pub struct Origin {
    pub inflow: usize,
    pub site: Site,
}

struct Birth {
    /// Into the frame.
    seconds: f32,
    place: Vec3A,
    velocity: Vec3A,
    origin: Origin,
}

pub struct Pouring<'a> {
    setup: &'a Setup,
    start: f64,
    /// Those that are still to come in this frame, the last first.
    due: Vec<Birth>,
    /// How many particles the frame began with.
    count: usize,
    pub born: Vec<Origin>,
}

/// In cells a second.
pub fn top_speed(setup: &Setup) -> f32 {
    setup.inflows.iter().flatten().map(|inflow| inflow.velocity.length() / setup.tank.cell).fold(0.0, f32::max)
}

/// In cells a second, if an inflow carries the particle there. One with no speed lets its liquid fall out.
#[inline(always)]
pub fn carried_at(setup: &Setup, place: Vec3A) -> Option<Vec3A> {
    let inflow =
        setup.inflows.iter().flatten().find(|inflow| inflow.velocity != Vec3::ZERO && inflow.region.contains(place))?;
    Some(Vec3A::from(inflow.velocity) / setup.tank.cell)
}

fn births(setup: &Setup, span: &Span<'_>, index: usize, inflow: &Inflow, progress: Progress<'_>) -> Result<Vec<Birth>> {
    let (tank, mesh) = (&setup.tank, &inflow.target.geometry);
    let Some(along) = inflow.velocity.try_normalize() else { return Ok(Vec::new()) };
    let before = span.before.inflows.get(index).and_then(Option::as_ref).unwrap_or(inflow);
    let old = Some(&before.target.geometry).filter(|old| old.triangles() == mesh.triangles()).unwrap_or(mesh);
    let (across, up) = along.any_orthonormal_pair();
    let axes = glam::Mat3::from_cols(across, up, along);
    let shadow = Bounds::of(mesh.positions().iter().map(|point| axes.transpose() * *point));
    // No more of it than could be over the tank.
    let corners =
        (0..8).map(|bits: u32| tank.world(tank.size * glam::UVec3::new(bits & 1, bits >> 1 & 1, bits >> 2).as_vec3a()));
    let over_tank = Bounds::of(corners.map(|point| axes.transpose() * point));
    let (low, high) = (shadow.min.max(over_tank.min).truncate(), shadow.max.min(over_tank.max).truncate());
    let side = (high - low).max_element().max(0.0);

    let speed = 0.5 * (before.velocity.length() + inflow.velocity.length());
    let rate = f64::from(PARTICLES_A_CELL * side * side * speed) / f64::from(tank.cell).powi(3);
    let (first, end) = ((rate * span.start).ceil(), (rate * (span.start + f64::from(span.seconds))).ceil());
    let count = memory::ensure((end - first) as u64, 4, "places to pour from")?;
    let birth = |number: usize| {
        let number = first + number as f64;
        let spot = low + ((STRIDES * number + 0.5).fract_gl().as_vec2() * side);
        let from = axes * spot.extend(shadow.min.z - tank.cell);
        let (triangle, weights) = spot.cmplt(high).all().then(|| inflow.target.cast(from, along, f32::MAX))??;
        let (site, seconds) =
            (inflow.target.site(triangle, weights), ((number / rate - span.start) as f32).clamp(0.0, span.seconds));
        let share = seconds / span.seconds;
        let place = tank.local(site.position(old).lerp(site.position(mesh), share));
        let velocity = Vec3A::from(before.velocity.lerp(inflow.velocity, share)) / tank.cell;
        Some(Birth { seconds, place, velocity, origin: Origin { inflow: index, site } })
    };
    let mut births = Vec::new();
    for start in (0..count).step_by(1 << 20) {
        progress.check()?;
        births.par_extend((start..count.min(start + (1 << 20))).into_par_iter().with_min_len(4096).filter_map(birth));
        memory::ensure(births.len() as u64, BYTES_A_PARTICLE, "particles")?;
    }
    Ok(births)
}

impl<'a> Pouring<'a> {
    /// Fills each closed inflow that has just been turned on.
    pub fn new(
        setup: &'a Setup,
        span: &Span<'_>,
        particles: &mut Vec<Particle>,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let mut pouring = Self { setup, start: span.start, due: Vec::new(), count: particles.len(), born: Vec::new() };
        for (index, inflow) in setup.inflows.iter().enumerate().filter_map(|(index, own)| Some((index, own.as_ref()?)))
        {
            pouring.due.extend(births(setup, span, index, inflow, progress)?);
            let was_on = !span.is_first && span.before.inflows.get(index).is_some_and(Option::is_some);
            if !was_on && inflow.velocity != Vec3::ZERO && inflow.has_inside {
                // Where it starts the frame, if it moves.
                let start = span
                    .before
                    .inflows
                    .get(index)
                    .and_then(Option::as_ref)
                    .filter(|old| old.target.geometry.triangles() == inflow.target.geometry.triangles());
                let start = start.unwrap_or(inflow);
                pouring.fill(particles, index, start, 0.0, |place| start.target.contains(setup.tank.world(place)))?;
            }
        }
        pouring.due.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
        Ok(pouring)
    }

    fn add(&mut self, particles: &mut Vec<Particle>, place: Vec3A, velocity: Vec3A, origin: Origin) {
        let index = (self.count + self.born.len()) as u32;
        particles.push(Particle { position: place.into(), velocity: velocity.into(), index });
        self.born.push(origin);
    }

    /// Makes a particle for each spot of a lattice that is inside, and has none.
    fn fill(
        &mut self,
        particles: &mut Vec<Particle>,
        index: usize,
        inflow: &Inflow,
        seconds: f32,
        is_inside: impl Fn(Vec3A) -> bool + Sync,
    ) -> Result<()> {
        let (tank, region) = (&self.setup.tank, &inflow.region);
        let spots = Lattice::new((2.0 * (region.high - region.low)).as_uvec3());
        let mut is_taken = vec![false; spots.len()];
        let places = particles.iter().map(|particle| 2.0 * (Vec3A::from(particle.position) - region.low));
        places
            .filter(|place| (place.cmpge(Vec3A::ZERO) & place.cmplt(spots.cells.as_vec3a())).all())
            .for_each(|place| is_taken[spots.index_at(place)] = true);
        let random = Random::new("inflow", 0).of((self.start + f64::from(seconds)).to_bits() as i64);
        let free = |spot: usize| {
            let (mut random, centre) = (random.of(spot as i64), region.low + 0.5 * (spots.corner(spot) + 0.5));
            let place = centre + 0.5 * JITTER * Vec3A::new(random.signed(), random.signed(), random.signed());
            let is_free = || tank.holds(place) && tank.solids.as_ref().is_none_or(|solids| !solids.contains(place));
            let nearest = || inflow.target.nearest(tank.world(place), f32::MAX, &mut 0);
            let (triangle, weights) =
                (!is_taken[spot] && spots.holds(spot) && is_inside(centre) && is_free()).then(nearest)??;
            Some((place, inflow.target.site(triangle, weights)))
        };
        let free: Vec<_> = (0..spots.len()).into_par_iter().with_min_len(1024).filter_map(free).collect();
        memory::ensure((particles.len() + free.len()) as u64, BYTES_A_PARTICLE, "particles")?;
        for (place, site) in free {
            self.add(particles, place, Vec3A::from(inflow.velocity) / tank.cell, Origin { inflow: index, site });
        }
        Ok(())
    }

    /// Keeps each inflow that has no speed full.
    pub fn refill(&mut self, particles: &mut Vec<Particle>, seconds: f32) -> Result<()> {
        for (index, inflow) in self.setup.inflows.iter().enumerate() {
            if let Some(inflow) = inflow.as_ref().filter(|inflow| inflow.velocity == Vec3::ZERO) {
                self.fill(particles, index, inflow, seconds, |place| inflow.region.contains(place))?;
            }
        }
        Ok(())
    }

    /// Adds those that are born up to so many seconds into the frame, as far as they have come by then.
    pub fn pour(&mut self, particles: &mut Vec<Particle>, seconds: f32, layers: &[Layer]) {
        let tank = &*self.setup.tank;
        while let Some(Birth { seconds: born, place, velocity, origin }) =
            self.due.pop_if(|birth| birth.seconds <= seconds)
        {
            // A little way on, so that an inflow may lie on a wall.
            let from = place + velocity.normalize_or_zero() * 0.05;
            // From a spout that reaches in through a side, it starts at that side.
            let behind = (from.clamp(Vec3A::ZERO, tank.size) - from) / velocity;
            let wait = Vec3A::select(behind.is_finite_mask(), behind, Vec3A::ZERO).max_element().max(0.0);
            let from = from + velocity * wait + velocity.normalize_or_zero() * 0.01;
            let inflow = self.setup.inflows[origin.inflow].as_ref();
            if tank.holds(from) && (wait == 0.0 || inflow.is_some_and(|inflow| inflow.region.contains(from))) {
                let (held, to) = (|place| tank.held(place), tank.held(from + velocity * (seconds - born)));
                self.add(
                    particles,
                    layers.iter().fold(to, |to, layer| layer.solids.slide(from, to, held, |_| ())),
                    velocity,
                    origin,
                );
            }
        }
    }
}

/// Removes the particles that have left by an open side, that are in a drain, or that have just passed through one.
pub fn drain(setup: &Setup, particles: &mut Vec<Particle>, dt: f32) {
    if setup.tank.is_open.iter().any(|sides| sides.any()) {
        particles.retain(|particle| setup.tank.holds(particle.position.into()));
    }
    for drain in &setup.drains {
        particles.retain(|particle| {
            ![0.0, 0.5 * dt].iter().any(|back| drain.contains((particle.position - particle.velocity * back).into()))
        });
    }
}
