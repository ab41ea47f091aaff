//! Where the solids are at each moment of a frame.

use glam::{Vec3, Vec3A};
use rustc_hash::FxHashSet;
use senrin_core::{Domain, Progress, Result, memory, names};

use crate::body::{Body, Pose};
use crate::layer::{Layer, Motion};
use crate::solids::{Shape, Solids};
use crate::tank::Tank;

pub struct Surroundings<'a> {
    /// As it is at the end of the frame.
    tank: &'a Tank,
    /// The parts of its obstacles that stand still, which are measured only once.
    still: Option<Layer>,
    moving: Shape,
    /// For each point of those that move, in cells a second.
    velocities: Vec<Vec3>,
    /// Whether they have changed in a way that gives no velocities.
    pub jumps: bool,
}

impl<'a> Surroundings<'a> {
    pub fn new(before: &Tank, tank: &'a Tank, seconds: f32, progress: Progress<'_>) -> Result<Self> {
        let (old, mesh) = (&before.obstacles.mesh, &tank.obstacles.mesh);
        let is_alike = old.positions().len() == mesh.positions().len() && old.triangles() == mesh.triangles();
        let given = mesh.values_on::<Vec3>(names::VELOCITY, Domain::Point)?;
        let jumps = !is_alike && given.is_none() && !old.is_empty() && !mesh.is_empty();
        let velocities = match given {
            _ if is_alike && old.positions() == mesh.positions() => Vec::new(),
            _ if is_alike => memory::filled(old.positions().len(), |i| {
                (mesh.positions()[i] - old.positions()[i]) / (seconds * tank.cell)
            }),
            Some(given) => memory::filled(given.len(), |i| given[i] / tank.cell),
            None => Vec::new(),
        };
        if velocities.is_empty() {
            return Ok(Self { tank, still: Layer::of_obstacles(tank), moving: Shape::default(), velocities, jumps });
        }
        let parts = mesh.islands(true);
        let moved = FxHashSet::from_iter(
            parts.iter().zip(&velocities).filter(|(_, own)| **own != Vec3::ZERO).map(|own| *own.0),
        );
        let moves = |point: u32| moved.contains(&parts[point as usize]);
        let (moving, points) = tank.obstacles.part(moves);
        let still = tank.obstacles.part(|point| !moves(point)).0.solids(tank, progress)?;
        let still = still.map(|solids| Layer { solids: solids.into(), motion: Motion::Still });
        Ok(Self {
            tank,
            still,
            moving,
            velocities: points.into_iter().map(|point| velocities[point as usize]).collect(),
            jumps,
        })
    }

    /// Of the obstacles.
    pub fn top_speed(&self) -> f32 {
        self.velocities.iter().map(|velocity| velocity.length()).fold(0.0, f32::max)
    }

    /// With `left` seconds of the frame to go. What stands still comes last, and so has the last word.
    pub fn placed(&self, left: f32, bodies: &[Body], poses: &[Pose], progress: Progress<'_>) -> Result<Vec<Layer>> {
        let mut layers = Vec::new();
        for (index, (body, pose)) in bodies.iter().zip(poses).enumerate() {
            layers.push(Layer { solids: body.solids(pose, self.tank, progress)?.into(), motion: Motion::Free(index) });
        }
        if !self.moving.mesh.triangles().is_empty() {
            let place = |point: usize| {
                self.tank.local(self.moving.mesh.positions()[point]) - Vec3A::from(self.velocities[point]) * left
            };
            layers.push(Layer {
                solids: Solids::new(&self.moving, place, self.velocities.clone(), progress)?.into(),
                motion: Motion::Given,
            });
        }
        layers.extend(self.still.clone());
        Ok(layers)
    }
}
