//! From the cells back to the particles: their new velocities, and the way that each goes.

use glam::{Vec2, Vec3A};
use rayon::prelude::*;

use super::pressure::{LIQUID, SURFACE};
use super::surroundings::{Layer, Motion};
use super::walls::Walls;
use super::{MOST_CELLS_A_STEP, Particle, Span, sources};
use crate::body::Pose;
use crate::cells::{CENTRES, Cell, Stencil};
use crate::setup::Setup;
use crate::solids::{BAND, Contact, Nearest, SKIN};

const BATCH: usize = 128;
/// The speed at which friction has half of its most, as a multiple of the friction.
const GLIDING: f32 = 20.0;

pub struct Flow<'a> {
    pub setup: &'a Setup,
    pub span: &'a Span<'a>,
    pub walls: &'a Walls<'a>,
    pub fill: &'a [f32],
    /// The velocity, and how much it has changed.
    pub faces: [Vec<Vec2>; 3],
    /// The velocity that carries particles, with what evens them out. NaN where it is not known.
    pub paths: [Vec<f32>; 3],
    pub dt: f32,
    /// The share of FLIP in this step.
    pub flip: f32,
    /// The same in spray and at the surface, which tension holds together.
    pub flip_at_edge: f32,
    /// Then even the thinnest part holds together, and follows the cells.
    pub is_viscous: bool,
    pub starts_from_rest: bool,
    /// The solids at the end of the step.
    pub layers: &'a [Layer],
    /// At its start and its end.
    pub poses: [&'a [Pose]; 2],
}

/// What a particle reads from the cells.
#[derive(Clone, Copy, Default)]
struct Reading {
    flow: Vec3A,
    change: Vec3A,
    /// `None` if it flies by itself.
    path: Option<Vec3A>,
    /// The cell that it is in.
    index: usize,
    fill: f32,
    is_near_solid: bool,
}

/// The wall beside a particle.
struct Beside {
    normal: Vec3A,
    distance: f32,
    contact: Contact,
}

impl Flow<'_> {
    pub fn carry(&self, particles: &mut [Particle]) {
        particles.par_chunks_mut(BATCH).with_min_len(16).for_each(|particles| {
            senrin_core::vectorized(
                #[inline(always)]
                || {
                    // In short loops the processor works on several particles at once.
                    let mut readings = [Reading::default(); BATCH];
                    for (particle, reading) in particles.iter().zip(&mut readings) {
                        *reading = self.read(particle.position.into());
                    }
                    for (particle, reading) in particles.iter().zip(&mut readings) {
                        reading.path = reading.path.map(
                            #[inline(always)]
                            |flow| self.at_midpoint(particle.position.into(), flow),
                        );
                    }
                    for (particle, reading) in particles.iter_mut().zip(&readings) {
                        if reading.is_near_solid {
                            self.finish_beside_solid(particle);
                        } else {
                            self.finish(particle, reading, None);
                        }
                    }
                },
            )
        });
    }

    #[inline(always)]
    fn read(&self, place: Vec3A) -> Reading {
        let Some((cell, stencils)) = self.walls.cells.stencils(&self.walls.tank.lattice, place) else {
            return Reading::default();
        };
        let (x, y, z) =
            (stencils[0].both(&self.faces[0]), stencils[1].both(&self.faces[1]), stencils[2].both(&self.faces[2]));
        let (flow, index, is_near_solid) = (Vec3A::new(x.x, y.x, z.x), cell.index(), self.walls.is_near(cell, place));
        // Spray flies by itself, since the grid is empty where it is going.
        let follows = (self.fill[index] > LIQUID || self.is_viscous)
            && (flow * self.dt).length_squared() < (1.5 * MOST_CELLS_A_STEP).powi(2);
        Reading {
            flow,
            change: Vec3A::new(x.y, y.y, z.y),
            path: (follows && !is_near_solid).then_some(flow),
            index,
            fill: self.fill[index],
            is_near_solid,
        }
    }

    #[inline(always)]
    fn at_midpoint(&self, place: Vec3A, flow: Vec3A) -> Vec3A {
        let middle = place + 0.5 * self.dt * flow;
        let Some((cell, stencils)) = self.walls.cells.stencils(&self.walls.tank.lattice, middle) else { return flow };
        let path = Vec3A::new(
            stencils[0].number(&self.paths[0]),
            stencils[1].number(&self.paths[1]),
            stencils[2].number(&self.paths[2]),
        );
        if path.is_nan() || self.walls.contact(cell.index()).plane.w < 0.5 { flow } else { path }
    }

    #[inline(never)]
    fn finish_beside_solid(&self, particle: &mut Particle) {
        let mut place = particle.position.into();
        let (reading, beside) = self.read_beside_solid(&mut place, particle.velocity.into());
        particle.position = place.into();
        self.finish(particle, &reading, beside);
    }

    #[inline(always)]
    fn finish(&self, particle: &mut Particle, reading: &Reading, beside: Option<Beside>) {
        let (tank, dt) = (self.walls.tank, self.dt);
        let (place, pushed) = (Vec3A::from(particle.position), Vec3A::from(particle.velocity));
        let flip = if reading.fill > SURFACE { self.flip } else { self.flip_at_edge };
        let mut velocity = reading.flow.lerp(pushed + reading.change, flip);
        let mut way = reading.path.unwrap_or(velocity) * dt;

        // Moving at the step's last velocity is stable, and leads by half a step. Where that is known, it is taken off.
        let pull = self.span.acceleration(particle) * dt;
        let (pushed_back, pulled) = (reading.change.length_squared(), pull.length_squared());
        let freedom =
            if pushed_back < 0.5625 * pulled { (1.5 - 2.0 * (pushed_back / pulled).sqrt()).min(1.0) } else { 0.0 };
        let gained = pull + reading.change;
        way -= 0.5 * dt * gained * if self.starts_from_rest { 1.0 } else { freedom };
        if self.starts_from_rest {
            // From here on the rest keep their velocities half a step behind, as in leapfrog.
            velocity -= 0.5 * (1.0 - freedom) * gained;
        }
        if let Some(carried) = sources::carried_at(self.setup, place) {
            (velocity, way) = (carried, carried * dt);
        }

        let (mut gap, mut ground) = (tank.to_walls(place), Vec3A::ZERO);
        if let Some(beside) = &beside {
            let solid = self.walls.velocity(&beside.contact, place, self.poses[1]);
            (gap, ground) = if beside.distance < gap { (beside.distance, solid) } else { (gap, ground) };
            way += beside.normal * (SKIN - beside.distance - (way - solid * dt).dot(beside.normal)).clamp(0.0, SKIN);
        }
        // Friction levels off with speed, so it calms a pool and hardly slows a flood.
        let drag = self.setup.friction / tank.cell * (1.5 - gap).min(1.0);
        if drag > 0.0 {
            // A film has less liquid to share it.
            let drag = drag / reading.fill.clamp(0.2, 1.0).powi(2);
            let gliding = GLIDING * self.setup.friction / tank.cell;
            velocity =
                ground + (velocity - ground) / (1.0 + drag * dt * gliding / (gliding + (velocity - ground).length()));
        }

        let mut to = tank.held(place + way);
        velocity = Vec3A::select(((place + way - to) * velocity).cmpgt(Vec3A::ZERO), Vec3A::ZERO, velocity);
        if !self.layers.is_empty() {
            let contact = beside.as_ref().map_or(self.walls.contact(reading.index), |beside| &beside.contact);
            to = self.past_solids(place, to, contact, &mut velocity);
        }
        (particle.position, particle.velocity) = (to.into(), velocity.into());
    }

    /// It reads only the samples on its own side. One that is in a solid is first moved out.
    fn read_beside_solid(&self, place: &mut Vec3A, own: Vec3A) -> (Reading, Option<Beside>) {
        let unread = Reading { flow: own, ..Reading::default() };
        let Some((cell, stencils)) = self.walls.cells.stencils(&self.walls.tank.lattice, *place) else {
            return (unread, None);
        };
        let unread = Reading { index: cell.index(), ..unread };
        let Some((fill, beside)) = self.beside(&stencils[CENTRES], *place) else {
            return self.out_of_solid(cell, place, unread);
        };
        let (mut reading, mut path, mut reach) = (Reading { fill, ..unread }, own, Vec3A::ONE);
        for (axis, stencil) in stencils[..CENTRES].iter().enumerate() {
            let mut sums = [0.0; 5];
            for (index, at, weight) in stencil.samples() {
                let is_on_side = at[axis] == 0 || at[axis] == self.walls.tank.lattice.cells[axis] as i32;
                if weight > 0.0
                    && (self.walls.open[axis][index] > 0.0 || is_on_side)
                    && self.walls.sees(index, at, *place)
                {
                    let (face, centre) = (self.faces[axis][index], at.as_vec3a() + 0.5 - 0.5 * Vec3A::AXES[axis]);
                    let height = beside.distance + beside.normal.dot(centre - *place);
                    let terms = [1.0, face.x, face.y, self.paths[axis][index], height];
                    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
                }
            }
            if sums[0] > 1e-4 {
                [reading.flow[axis], reading.change[axis], path[axis], reach[axis]] =
                    [1, 2, 3, 4].map(|term| sums[term] / sums[0]);
            }
        }
        // Those samples lie farther from the wall than the particle, and the flow into a wall ends at it.
        let reach = (beside.normal * beside.normal).dot(reach).max(SKIN);
        let inward = (reading.flow - self.walls.velocity(&beside.contact, *place, self.poses[1])).dot(beside.normal);
        path -= beside.normal * inward * (1.0 - beside.distance / reach).clamp(0.0, 1.0);
        reading.path = (fill > LIQUID || self.is_viscous).then_some(path).filter(|path| !path.is_nan());
        (reading, Some(beside))
    }

    /// The fill at a place, and its wall. `None` if it is on the side of none of the cells round it.
    fn beside(&self, stencil: &Stencil, place: Vec3A) -> Option<(f32, Beside)> {
        let (mut total, mut fill, mut nearest) = (0.0, 0.0, None::<Beside>);
        for (index, at, weight) in stencil.samples() {
            let contact = self.walls.contact(index);
            let distance = contact.height(place - at.as_vec3a() - 0.5);
            if distance > 0.0 && weight > 0.0 {
                (total, fill) = (total + weight, fill + weight * self.fill[index]);
                if nearest.as_ref().is_none_or(|nearest| distance < nearest.distance) {
                    nearest = Some(Beside { normal: contact.normal(), distance, contact: *contact });
                }
            }
        }
        nearest.map(|nearest| (fill / total, nearest))
    }

    fn out_of_solid(&self, cell: Cell<'_>, place: &mut Vec3A, unread: Reading) -> (Reading, Option<Beside>) {
        let contact = *self.walls.contact(cell.index());
        let solids = &self.walls.layers[contact.layer as usize].solids;
        let Some(face) = solids.nearest(*place, f32::MAX, &mut 0) else { return (unread, None) };
        let (mut normal, mut distance) = (face.normal, face.distance);
        if solids.contains(*place) {
            (normal, distance) = (-face.normal, SKIN);
            let (outside, mut others) = (face.place + normal * SKIN, self.walls.layers.iter().zip(0..));
            // It had better stay in a body than come out beyond the wall that the body leans on.
            if others
                .all(|(other, index)| index == contact.layer || other.solids.crossing(*place, outside, SKIN).is_none())
            {
                *place = outside;
            }
        }
        // It is carried by nothing, so it goes with the solid.
        let contact = Contact { velocity: face.velocity.into(), plane: contact.plane.with_w(0.0), ..contact };
        let flow = self.walls.velocity(&contact, *place, self.poses[1]);
        (Reading { flow, change: flow - unread.flow, ..unread }, Some(Beside { normal, distance, contact }))
    }

    /// Where a particle ends, with the speed into any face that it meets taken away.
    #[inline]
    fn past_solids(&self, from: Vec3A, mut to: Vec3A, contact: &Contact, velocity: &mut Vec3A) -> Vec3A {
        let (length, tank) = (from.distance(to), self.walls.tank);
        for (index, layer) in self.layers.iter().enumerate() {
            // A solid that moves is met from where it has carried the particle to.
            let is_nearest = contact.layer as usize == index && contact.plane.w < BAND;
            let start = match layer.motion {
                Motion::Given if is_nearest => from + Vec3A::from(contact.velocity) * self.dt,
                // Between it and a body, the cell knows only of the nearer.
                Motion::Given if contact.plane.w < BAND => layer.swept(from, BAND, self.dt),
                Motion::Free(body) => self.poses[1][body].world(self.poses[0][body].local(from)),
                _ => from,
            };
            let reach = if layer.moves() { start.distance(to) + if is_nearest { 0.0 } else { 0.5 } } else { length };
            if reach + SKIN + 0.9 < contact.plane.w
                || !layer.solids.may_reach(start.min(to) - SKIN, start.max(to) + SKIN)
            {
                continue;
            }
            let touch = |face: &Nearest| {
                let solid = layer.body().map_or(face.velocity, |body| self.poses[1][body].velocity_at(face.place));
                *velocity -= face.normal * (*velocity - solid).dot(face.normal).min(0.0);
            };
            to = tank.held(layer.solids.slide(start, to, |place| tank.held(place), touch));
        }
        to
    }
}
