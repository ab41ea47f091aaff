//! Keeps the floating bodies out of the tank's sides, its obstacles and each other, by impulses.

use glam::{Quat, Vec3A};

use super::{Body, Pose, Push};
use crate::layer::Layer;
use crate::tank::Tank;

const ROUNDS: usize = 24;
const FRICTION: f32 = 0.5;
/// In cells: how far a body keeps from a mesh, so that it never loses track of its side.
const MARGIN: f32 = 0.15;

/// A place where a body is about to touch something.
struct Touch {
    body: usize,
    other: Option<usize>,
    place: Vec3A,
    normal: Vec3A,
    /// The speed at which they may still close.
    allowed: f32,
    /// Of an obstacle.
    velocity: Vec3A,
    /// So far: along the normal, and then across it.
    impulses: [f32; 3],
}

fn touches(bodies: &[Body], poses: &[Pose], tank: &Tank, layers: &[Layer], dt: f32) -> Vec<Touch> {
    let mut touches = Vec::new();
    for (index, (body, pose)) in bodies.iter().zip(poses).enumerate() {
        let reach = body.top_speed(pose) * dt + 1.5;
        for place in body.feelers.iter().map(|feeler| pose.world(*feeler / tank.cell)) {
            let mut add = |other, normal, gap: f32, velocity| {
                // What is already too near is eased apart.
                let allowed = if gap > 0.0 { gap } else { 0.2 * gap.max(-1.0) } / dt;
                touches.push(Touch { body: index, other, place, normal, allowed, velocity, impulses: [0.0; 3] });
            };
            for (axis, normal) in Vec3A::AXES.into_iter().enumerate() {
                let sides =
                    [(normal, place[axis]), (-normal, tank.size[axis] - place[axis])].into_iter().zip(tank.is_open);
                // A body may stand out of the top.
                for ((normal, gap), _) in
                    sides.filter(|((normal, gap), is_open)| *gap < reach && !is_open.test(axis) && normal.z >= 0.0)
                {
                    add(None, normal, gap, Vec3A::ZERO);
                }
            }
            let near =
                |layer: &&Layer| layer.body() != Some(index) && layer.solids.may_reach(place - reach, place + reach);
            for layer in layers.iter().filter(near) {
                if let Some(face) = layer.solids.nearest(place, reach, &mut 0) {
                    let sign = if layer.solids.contains(place) { -1.0 } else { 1.0 };
                    add(layer.body(), face.normal * sign, face.distance * sign - MARGIN, face.velocity);
                }
            }
        }
    }
    touches
}

impl Touch {
    fn settle(&mut self, bodies: &[Body], poses: &mut [Pose]) {
        let (across, up) = self.normal.any_orthonormal_pair();
        for (which, direction) in [self.normal, across, up].into_iter().enumerate() {
            let sides = [Some((self.body, 1.0)), self.other.map(|other| (other, -1.0))].map(|side| {
                side.map(|(body, sign)| {
                    let push = poses[body].push_at(self.place, direction * sign);
                    (body, push, bodies[body].kick(&poses[body], push))
                })
            });
            let sides = sides.iter().flatten();
            let speed = sides.clone().map(|(body, push, _)| push.dot(poses[*body].motion)).sum::<f32>()
                - self.velocity.dot(direction);
            let give: f32 = sides.clone().map(|(_, push, kick)| push.dot(*kick)).sum();
            let (old, grip) = (self.impulses[which], FRICTION * self.impulses[0]);
            self.impulses[which] = match which {
                0 => (old - (speed + self.allowed) / give).max(0.0),
                _ => (old - speed / give).max(-grip).min(grip),
            };
            sides.for_each(|(body, _, kick)| poses[*body].motion += *kick * (self.impulses[which] - old));
            if self.impulses == [0.0; 3] {
                return;
            }
        }
    }
}

/// Moves the bodies through a step. `layers` are the solids at its start.
pub fn advance(bodies: &[Body], poses: &mut [Pose], tank: &Tank, layers: &[Layer], dt: f32) {
    poses.iter_mut().for_each(|pose| pose.motion += pose.support * -dt);
    let (free, mut touches) =
        (Vec::from_iter(poses.iter().map(|pose| pose.motion)), touches(bodies, poses, tank, layers, dt));
    for _ in 0..ROUNDS {
        touches.iter_mut().for_each(|touch| touch.settle(bodies, poses));
    }
    for (pose, free) in poses.iter_mut().zip(free) {
        let mut given = pose.motion;
        given += free * -1.0;
        // Eased in, so that a blow is not taken for a rest.
        let mut support = pose.support * 0.7;
        support += given * (0.3 / dt);
        pose.support = if given.dot(given) == 0.0 { Push::default() } else { support };
        pose.centre += pose.motion.linear * dt;
        pose.rotation = (Quat::from_scaled_axis((pose.motion.angular * dt).into()) * pose.rotation).normalize();
    }
}
