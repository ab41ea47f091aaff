//! How a particle meets solids: what it reads from the cells beside one, and where one stops it.

use glam::Vec3A;

use super::motion::Flow;
use super::pressure::LIQUID;
use super::{MOST_CELLS_A_STEP, Particle};
use crate::cells::{BATCH, CENTRES, Cell, Stencil, Vectors};
use crate::layer::{Layer, Motion};
use crate::solids::{BAND, Contact, Nearest, SKIN};

/// In cells: a little more than the part of a cell that can lie beyond a wall from its centre.
const LIFT: f32 = 0.55;
/// The share of the faces round it that are open to a particle on a wall between two cells.
const WEIGHT_ON_A_WALL: f32 = 0.5;
/// In cells: a moving face this near to a particle could overtake it by a small error in their speeds.
const CLOSE: f32 = 0.5;

/// What a particle reads from the cells.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub flow: Vec3A,
    pub change: Vec3A,
    /// `None` if it flies by itself.
    pub path: Option<Vec3A>,
    pub fill: f32,
}

/// The wall beside a particle.
pub struct Beside {
    pub normal: Vec3A,
    pub distance: f32,
    pub contact: Contact,
}

/// Means over the faces across one axis that a particle reads.
struct OpenFaces {
    /// The share of its own velocity that it gave them.
    weight: f32,
    flow: f32,
    change: f32,
    path: f32,
    /// Over its wall.
    height: f32,
}

impl Flow<'_> {
    /// It reads only the samples on its own side. One that is in a solid is first moved out.
    pub(super) fn read_beside_solid(&self, place: &mut Vec3A, own: Vec3A) -> (Reading, Option<Beside>) {
        let unread = Reading { flow: own, ..Reading::default() };
        let Some((cell, stencils)) = self.walls.cells.stencils(&self.walls.tank.lattice, *place) else {
            return (unread, None);
        };
        let Some((fill, beside)) = self.beside(&stencils[CENTRES], *place) else {
            return self.out_of_solid(cell, place, unread);
        };
        let (mut reading, mut path, mut reach) = (Reading { fill, ..unread }, own, Vec3A::ONE);
        let lifted = || self.walls.cells.stencils(&self.walls.tank.lattice, *place + beside.normal * LIFT);
        for (axis, stencil) in stencils[..CENTRES].iter().enumerate() {
            // In the part of a cell that lies beyond a thin wall, no face is open to it, and it would be caught.
            let farther_out =
                || Some(OpenFaces { weight: 0.0, ..self.open_faces(axis, &lifted()?.1[axis], *place, &beside)? });
            if let Some(faces) = self.open_faces(axis, stencil, *place, &beside).or_else(farther_out) {
                // If it gave the faces little, their change is not its own, and would fling it. It takes their velocity.
                let owned = (faces.weight / WEIGHT_ON_A_WALL).min(1.0);
                reading.change[axis] = owned * faces.change + (1.0 - owned) * (faces.flow - own[axis]);
                (reading.flow[axis], path[axis], reach[axis]) = (faces.flow, faces.path, faces.height);
            }
        }
        // Those samples lie farther from the wall than the particle, and the flow into a wall ends at it.
        let reach = (beside.normal * beside.normal).dot(reach).max(SKIN);
        let inward = (reading.flow - self.walls.velocity(&beside.contact, *place, self.poses[1])).dot(beside.normal);
        // So does a shift that evens particles out, or it would pile them on the wall.
        let inward = inward + (path - reading.flow).dot(beside.normal).min(0.0);
        path -= beside.normal * inward * (1.0 - beside.distance / reach).clamp(0.0, 1.0);
        reading.path = (fill > LIQUID || self.is_viscous).then_some(path).filter(|path| !path.is_nan());
        (reading, Some(beside))
    }

    /// `None` if none of those in the stencil is open to a particle at `place`.
    #[inline(always)]
    fn open_faces(&self, axis: usize, stencil: &Stencil, place: Vec3A, beside: &Beside) -> Option<OpenFaces> {
        let mut sums = [0.0; 5];
        for (index, at, weight) in stencil.samples() {
            let is_on_side = at[axis] == 0 || at[axis] == self.walls.tank.lattice.cells[axis] as i32;
            if weight > 0.0 && (self.walls.open[axis][index] > 0.0 || is_on_side) && self.walls.sees(index, at, place) {
                let (face, centre) = (self.faces[axis][index], at.as_vec3a() + 0.5 - 0.5 * Vec3A::AXES[axis]);
                let height = beside.distance + beside.normal.dot(centre - place);
                let terms = [1.0, face.x, face.y, self.paths[axis][index], height];
                sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
            }
        }
        let [_, flow, change, path, height] = sums.map(|sum| sum / sums[0]);
        (sums[0] > 1e-4).then_some(OpenFaces { weight: sums[0], flow, change, path, height })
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

    /// Whether any of a batch comes near a solid on its way.
    #[inline(always)]
    pub(super) fn could_meet_solids(&self, from: &Vectors, to: &Vectors) -> bool {
        if self.layers.is_empty() {
            return false;
        }
        let ends = (0..BATCH).map(|index| [from.get(index), to.get(index)].map(Vec3A::from));
        let (low, high) =
            ends.fold((Vec3A::MAX, Vec3A::MIN), |(low, high), [a, b]| (low.min(a.min(b)), high.max(a.max(b))));
        let comes_near = |layer: &Layer| {
            // One that moves may first carry a particle as far as it goes itself.
            let margin = SKIN + if layer.moves() { MOST_CELLS_A_STEP } else { 0.0 };
            layer.solids.may_reach(low - margin, high + margin)
        };
        self.layers.iter().any(comes_near)
    }

    /// Stops a particle at any face on its way from `from`, and takes away its speed into that. No face is within
    /// `clearance` of `from`.
    #[inline(always)]
    pub(super) fn take_past_solids(&self, particle: &mut Particle, from: Vec3A, contact: &Contact, clearance: f32) {
        if contact.plane.w < BAND
            || from.distance_squared(particle.position.into()) > (BAND - SKIN - 1.4).powi(2)
            || !self.poses[1].is_empty()
        {
            let mut velocity = particle.velocity.into();
            particle.position =
                self.past_solids(from, particle.position.into(), contact, clearance, &mut velocity).into();
            particle.velocity = velocity.into();
        }
    }

    fn past_solids(
        &self,
        from: Vec3A,
        mut to: Vec3A,
        contact: &Contact,
        clearance: f32,
        velocity: &mut Vec3A,
    ) -> Vec3A {
        let (length, tank) = (from.distance(to), self.walls.tank);
        for (index, layer) in self.layers.iter().enumerate() {
            // A solid that moves is met from where it has carried the particle to.
            let is_nearest = contact.layer as usize == index && contact.plane.w < BAND;
            let earlier = &self.walls.layers[index];
            let start = match layer.motion {
                // Where a wall turns, the cell's velocity is not that of the face beside the particle.
                Motion::Given if is_nearest => {
                    let close = (clearance < CLOSE).then(|| earlier.solids.nearest(from, CLOSE, &mut 0)).flatten();
                    from + close.map_or(contact.velocity.into(), |face| face.velocity) * self.dt
                }
                // Between it and a body, the cell knows only of the nearer.
                Motion::Given if contact.plane.w < BAND => earlier.swept(from, BAND, self.dt),
                Motion::Free(body) => self.poses[1][body].world(self.poses[0][body].local(from)),
                _ => from,
            };
            let reach = if layer.moves() { start.distance(to) + if is_nearest { 0.0 } else { 0.5 } } else { length };
            if reach + SKIN < clearance || !layer.solids.may_reach(start.min(to) - SKIN, start.max(to) + SKIN) {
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
