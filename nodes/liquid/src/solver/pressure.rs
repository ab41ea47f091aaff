//! Makes the velocities on the faces keep the liquid's volume.

use std::sync::Arc;

use glam::{IVec3, Vec3A};
use senrin_core::{Progress, Result};

use super::multigrid::System;
use super::walls::Walls;
use crate::body::{Body, Pose, Push};
use crate::cells::{Cell, Cells};

/// The fill at which a cell counts as liquid. The surface lies at a half, but a thin sheet must still push back.
pub const LIQUID: f32 = 0.3;
pub const SURFACE: f32 = 0.5;
/// A surface nearer than this to a cell's centre would make the equations stiff.
const NEAREST_SURFACE: f32 = 0.1;
/// Keeps the equations of a sealed, full tank from being singular.
const LEAK: f32 = 1e-6;
/// The same for liquid that a moving solid traps.
const LEAK_BY_MOTION: f32 = 1e-4;

pub struct Pressure<'a> {
    walls: &'a Walls<'a>,
    pub fill: Vec<f32>,
    system: System,
    /// What turns a difference across each face into a gradient. Zero where there is no liquid or no way through.
    pub conductance: [Vec<f32>; 3],
}

/// A cell of liquid that touches a floating body, and what a unit of pressure there does to that.
struct Touch {
    cell: usize,
    body: usize,
    push: Push,
}

/// A value for each face, from the greater fill beside it, the lesser, and its open share.
fn on_faces(walls: &Walls<'_>, fill: &[f32], value: impl Fn(f32, f32, f32) -> f32 + Sync) -> [Vec<f32>; 3] {
    [0, 1, 2].map(|axis| {
        let mut values = senrin_core::memory::zeroed(walls.cells.len());
        walls.cells.all.update(
            &mut values,
            #[inline(always)]
            |run, out| {
                let sides = run.of(fill, IVec3::ZERO).iter().zip(run.of(fill, -IVec3::AXES[axis]));
                for ((out, open), (own, before)) in
                    out.iter_mut().zip(run.of(&walls.open[axis], IVec3::ZERO)).zip(sides)
                {
                    *out = value(own.max(*before), own.min(*before), *open);
                }
                0.0
            },
        );
        values
    })
}

impl<'a> Pressure<'a> {
    pub fn new(cells: &Arc<Cells>, walls: &'a Walls<'a>, fill: Vec<f32>) -> Self {
        let (all, open) = (&cells.all, &walls.open);
        let conductance = on_faces(walls, &fill, |more, less, open| {
            // The pressure falls to zero where the surface is, part of the way across (Gibou and others, 2002).
            let share = if less > LIQUID { 1.0 } else { ((more - SURFACE) / (more - less)).max(NEAREST_SURFACE) };
            if more > LIQUID && open > 0.0 { 1.0 / share } else { 0.0 }
        });
        let links = on_faces(walls, &fill, |_, less, open| if less > LIQUID { open } else { 0.0 });
        let has_motion = walls.has_motion();
        let diagonal = all.map(|cell| {
            if fill[cell.index()] <= LIQUID {
                return 0.0;
            }
            let leak = if has_motion && walls.contact(cell.index()).room < 1.0 { LEAK_BY_MOTION } else { LEAK };
            cell.faces().iter().map(|&(axis, face, _)| open[axis][face] * conductance[axis][face]).sum::<f32>()
                * (1.0 + leak)
        });
        Self { walls, fill, system: System::new(cells.clone(), links, diagonal), conductance }
    }

    #[inline(always)]
    pub fn is_liquid(&self, index: usize) -> bool {
        self.fill[index] > LIQUID
    }

    /// Whether it has liquid or a solid on every side.
    #[inline(always)]
    fn is_deep(&self, cell: Cell<'_>) -> bool {
        cell.faces().iter().all(|&(axis, face, other)| self.walls.open[axis][face] == 0.0 || self.fill[other] > SURFACE)
    }

    fn touches(&self, poses: &[Pose]) -> Vec<Touch> {
        let (walls, mut touches) = (self.walls, Vec::<Touch>::new());
        let wet = walls.cells.all.cells().take_while(|_| !poses.is_empty() && !walls.contacts.is_empty());
        for cell in wet.filter(|cell| walls.contact(cell.index()).plane.w < 1.5 && self.system.is_unknown(cell.index()))
        {
            for (axis, side) in (0..6).map(|face| (face / 2, face % 2)) {
                let (share, contact) = walls.cover(cell, axis, side == 1);
                let Some(body) = walls.layers[contact.layer as usize].body().filter(|_| share > 0.0) else { continue };
                let place = cell.face_centre(axis) + Vec3A::AXES[axis] * side as f32;
                let push = poses[body].push_at(place, Vec3A::AXES[axis] * share * (2.0 * side as f32 - 1.0));
                match touches.last_mut().filter(|last| (last.cell, last.body) == (cell.index(), body)) {
                    Some(last) => last.push += push,
                    None => touches.push(Touch { cell: cell.index(), body, push }),
                }
            }
        }
        touches
    }

    /// Takes the divergence out. The bodies' velocities are solved for with the liquid's, so a light one is stable
    /// (Batty, Bertails and Bridson, "A Fast Variational Framework for Accurate Solid-Fluid Coupling", 2007).
    pub fn project(
        &self,
        velocity: &mut [Vec<f32>; 3],
        bodies: &[Body],
        poses: &mut [Pose],
        progress: Progress<'_>,
    ) -> Result<()> {
        let (walls, has_motion) = (self.walls, self.walls.has_motion());
        let inflow = walls.cells.all.map(|cell| {
            if !self.system.is_unknown(cell.index()) {
                return 0.0;
            }
            let flux = |axis: usize, face: usize| walls.open[axis][face] * velocity[axis][face];
            let mut inflow = (0..3).map(|axis| flux(axis, cell.index()) - flux(axis, cell.high(axis))).sum::<f32>();
            if has_motion && walls.contact(cell.index()).plane.w < 1.5 {
                for (axis, side) in (0..6).map(|face| (face / 2, face % 2)) {
                    let (share, contact) = walls.cover(cell, axis, side == 1);
                    let place = cell.face_centre(axis) + Vec3A::AXES[axis] * side as f32;
                    inflow += share * walls.velocity(contact, place, poses)[axis] * (1.0 - 2.0 * side as f32);
                }
            }
            inflow
        });
        let touches = self.touches(poses);
        let kicks = |pressure: &[f32]| {
            let mut pushes = vec![Push::default(); poses.len()];
            touches.iter().for_each(|touch| pushes[touch.body] += touch.push * pressure[touch.cell]);
            Vec::from_iter(pushes.into_iter().enumerate().map(|(body, push)| bodies[body].kick(&poses[body], push)))
        };
        let give = |pressure: &[f32], product: &mut [f32]| {
            let kicks = kicks(pressure);
            touches.iter().for_each(|touch| product[touch.cell] += touch.push.dot(kicks[touch.body]));
        };
        let (pressure, _) = self.system.solve(inflow, 1e-3, give, progress)?;
        let kicks = kicks(&pressure);
        poses.iter_mut().zip(kicks).for_each(|(pose, kick)| pose.motion += kick);
        self.subtract_gradient(&pressure, velocity);
        Ok(())
    }

    /// The move that brings the particles back to eight a cell. It changes no velocity, so it adds no energy
    /// (Kugelstadt and others, "Implicit Density Projection for Volume Conserving Liquids", 2019).
    pub fn evening_out(&self, progress: Progress<'_>) -> Result<[Vec<f32>; 3]> {
        let walls = self.walls;
        let excess = walls.cells.all.map(|cell| {
            if !self.system.is_unknown(cell.index()) {
                return 0.0;
            }
            // A cell by the surface is meant to be partly empty.
            (self.fill[cell.index()] - 1.0).clamp(if self.is_deep(cell) { -0.25 } else { 0.0 }, 0.5)
                * walls.room(cell.index(), cell.at)
        });
        let mut shift = [(); 3].map(|()| senrin_core::memory::zeroed(walls.cells.len()));
        self.subtract_gradient(&self.system.solve(excess, 0.05, |_, _| (), progress)?.0, &mut shift);
        Ok(shift)
    }

    /// The room that the liquid takes, as a share of what it should.
    pub fn volume_share(&self) -> f32 {
        /// A thin liquid says too little, so it is judged as if it had this many sound cells more.
        const BENEFIT: f64 = 300.0;
        let (walls, mut taken, mut due) = (self.walls, BENEFIT, BENEFIT);
        for cell in walls.cells.all.cells().filter(|cell| self.is_liquid(cell.index())) {
            let (fill, room) = (self.fill[cell.index()], walls.room(cell.index(), cell.at));
            taken += f64::from(room * if fill > 1.0 || self.is_deep(cell) { 1.0 } else { fill });
            due += f64::from(room * fill);
        }
        (taken / due) as f32
    }

    fn subtract_gradient(&self, pressure: &[f32], faces: &mut [Vec<f32>; 3]) {
        for (axis, faces) in faces.iter_mut().enumerate() {
            self.walls.cells.all.update(
                faces,
                #[inline(always)]
                |run, out| {
                    let sides = run.of(pressure, IVec3::ZERO).iter().zip(run.of(pressure, -IVec3::AXES[axis]));
                    for ((out, conductance), (own, before)) in
                        out.iter_mut().zip(run.of(&self.conductance[axis], IVec3::ZERO)).zip(sides)
                    {
                        *out -= conductance * (own - before);
                    }
                    0.0
                },
            );
        }
    }
}
