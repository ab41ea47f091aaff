//! Tries views from all round a mesh, and scores what each shows.
//!
//! People prefer a large silhouette with a long edge, and much of the surface in sight (Secord and others, 2011).

use std::f64::consts::FRAC_PI_2;

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use senrin_core::{Geometry, Progress, Result};

use crate::view_buffer::ViewBuffer;

/// Of each trial picture, in pixels.
const SIDE: usize = 128;
/// In degrees from the front, and how far each is favoured. Models face -Y more often than any other way.
const TURNS: [(f64, f64); 10] = [
    (0.0, 1.08),
    (35.0, 1.0),
    (-35.0, 0.98),
    (55.0, 1.0),
    (-55.0, 0.98),
    (90.0, 1.04),
    (-90.0, 1.02),
    (125.0, 0.9),
    (-125.0, 0.9),
    (180.0, 0.9),
];
/// In degrees above the horizon, and how far each is favoured.
const TILTS: [(f64, f64); 3] = [(0.0, 1.0), (18.0, 0.9), (55.0, 0.55)];
/// A step in depth of this many pixels shows as a line.
const STEP: f32 = 5.0;

/// The way to look, from the turn and the tilt in radians.
pub fn direction(turn: f64, tilt: f64) -> Vec3 {
    DVec3::new(-turn.sin() * tilt.cos(), turn.cos() * tilt.cos(), -tilt.sin()).as_vec3()
}

/// The turn and the tilt, in radians.
pub fn view(mesh: &Geometry, progress: Progress<'_>) -> Result<(f64, f64)> {
    // Seen square on, a crate flattens into a rectangle. A house or a car has slopes too, and is plainest that way.
    let square_favour: f64 = match boxiness(mesh) {
        0.8.. => 0.8,
        0.3.. => 1.05,
        _ => 1.0,
    };
    let views = Vec::from_iter(TILTS.iter().flat_map(|tilt| TURNS.iter().map(move |turn| (turn, tilt))));
    let scored = views.par_iter().map(|&(&(turn, turn_favour), &(tilt, tilt_favour))| {
        let (turn, tilt) = (turn.to_radians(), tilt.to_radians());
        let seen = ViewBuffer::new(mesh, direction(turn, tilt), SIDE, progress)?;
        let square_ways = [tilt == 0.0, (turn / FRAC_PI_2).fract() == 0.0].map(i32::from);
        let favour = turn_favour * tilt_favour * square_favour.powi(square_ways[0] + square_ways[1]);
        Ok((score(&seen) * favour, (turn, tilt)))
    });
    let scored: Vec<(f64, (f64, f64))> = scored.collect::<Result<_>>()?;
    Ok(scored.into_iter().reduce(|best, next| if next.0 > best.0 { next } else { best }).expect("there are views").1)
}

fn score(seen: &ViewBuffer<'_>) -> f64 {
    let (mut area, mut edge, mut inner_lines) = (0.0, 0.0, 0.0);
    for pixel in (SIDE..SIDE * (SIDE - 1)).filter(|&pixel| seen.depth(pixel).is_finite()) {
        let steps =
            [pixel - 1, pixel + 1, pixel - SIDE, pixel + SIDE].map(|other| seen.depth(other) - seen.depth(pixel));
        // Both ways at once is a slanting line, which is longer.
        let length =
            |is_line: fn(f32) -> bool| f64::from(steps.into_iter().filter(|&step| is_line(step)).count() as u8).sqrt();
        area += 1.0;
        edge += length(f32::is_infinite);
        inner_lines += length(|step| step.is_finite() && step > STEP);
    }
    let (area, lines): (f64, f64) =
        (area / (seen.scale * seen.scale), (edge + (0.2 * inner_lines).min(0.3 * edge)) / seen.scale);
    area.powf(0.25) * lines
}

/// The share of the surface that is upright and faces along X or Y, or is level.
fn boxiness(mesh: &Geometry) -> f64 {
    let faces = mesh.triangles().iter().map(|&triangle| mesh.area_vector(triangle));
    faces.filter(|face| face.abs().max_element() > 0.99 * face.length()).map(DVec3::length).sum::<f64>() / mesh.area()
}
