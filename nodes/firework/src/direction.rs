//! The ways that stars are sent.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

/// A direction within `spread` degrees of Z. Equal steps of `down` and `round`, from 0 to 1, cover equal areas.
pub fn in_cone(spread: f32, down: f32, round: f32) -> Vec3 {
    let drop = 2.0 * (0.5 * spread.to_radians()).sin().powi(2) * down;
    let (sin, cos) = (TAU * round).sin_cos();
    let across = (drop * (2.0 - drop)).max(0.0).sqrt();
    Vec3::new(across * cos, across * sin, 1.0 - drop)
}

/// Turns Z to `axis`. Without a direction it does not turn.
pub fn toward(axis: Vec3) -> Quat {
    Quat::from_rotation_arc(Vec3::Z, axis.normalize_or(Vec3::Z))
}
