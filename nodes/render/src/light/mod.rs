//! The lights. An `intensity` of 1 makes a white matte surface that faces the light 1 in the picture.

pub mod area;
pub mod distant;
pub mod environment;
pub mod point;
pub mod stars;

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Vec2, Vec3A};
use senrin_core::{Color, Context, Input, NodeType, Result, Value};

use crate::sampler::{Sampler, around_with_sine};
use crate::scene::{self, Added};
use senrin_space::{Extent, Ray};

/// A way to a light.
pub struct Arrival {
    pub direction: Vec3A,
    pub distance: f32,
    /// The radiance over the density.
    pub light: Vec3A,
    /// For each steradian. Infinite for a light with no size.
    pub density: f32,
}

/// Where a light is and how strong, for picking among many.
pub enum Whereabouts {
    Everywhere,
    /// The directions to it, and its irradiance.
    Distant(Extent, f32),
    /// Its box, and its irradiance at one metre.
    Near(Extent, f32),
}

pub trait Light: Send + Sync {
    fn sample(&self, from: Vec3A, sampler: &mut Sampler) -> Option<Arrival>;

    /// The radiance that a ray meets before `far`, and the density with which `sample` picks that way.
    fn along(&self, ray: &Ray, far: f32) -> Option<(Vec3A, f32)>;

    fn whereabouts(&self) -> Whereabouts;

    /// Whether mirrors and glass show it by [`Self::glow_along`], since no ray could hit what `sample` picks.
    fn has_glow(&self) -> bool {
        false
    }

    fn glow_along(&self, _ray: &Ray, _far: f32) -> Vec3A {
        Vec3A::ZERO
    }

    /// Whether the camera sees it.
    fn is_seen(&self) -> bool {
        false
    }

    fn is_sky(&self) -> bool {
        false
    }

    fn is_backdrop(&self) -> bool {
        self.is_sky() && self.is_seen()
    }

    /// Whether it is alike in all directions, so that a surface does best to choose them itself.
    fn is_even(&self) -> bool {
        false
    }

    /// A sky's mean radiance.
    fn ambient(&self) -> Vec3A {
        Vec3A::ZERO
    }

    fn bytes(&self) -> usize {
        0
    }
}

/// A round light, as it looks from one point.
struct Disc {
    axis: Vec3A,
    /// 1 less the cosine of the angle from its centre to its rim.
    depth: f32,
    irradiance: Vec3A,
}

impl Disc {
    /// Smaller than this, a ray could not tell whether it hits.
    const LEAST_DEPTH: f32 = 1e-7;

    fn density(&self) -> f32 {
        if self.depth < Self::LEAST_DEPTH { f32::INFINITY } else { 1.0 / (TAU * self.depth) }
    }

    /// The rim is seen at a slant, which the radiance makes up for.
    fn light(&self) -> Vec3A {
        self.irradiance / (1.0 - 0.5 * self.depth)
    }

    fn sample(&self, distance: f32, sampler: &mut Sampler) -> Arrival {
        let direction = if self.depth < Self::LEAST_DEPTH {
            self.axis
        } else {
            let numbers = sampler.draw();
            let drop = numbers.x * self.depth;
            around_with_sine(self.axis, 1.0 - drop, (drop * (2.0 - drop)).sqrt(), numbers.y)
        };
        Arrival { direction, distance, light: self.light(), density: self.density() }
    }

    fn along(&self, direction: Vec3A) -> Option<(Vec3A, f32)> {
        let is_within = self.depth >= Self::LEAST_DEPTH && 0.5 * direction.distance_squared(self.axis) < self.depth;
        is_within.then(|| (self.light() * self.density(), self.density()))
    }
}

/// Toward a place in the sky. Azimuth 0 is -Y, where the usual camera stands, and 90 is +X.
fn toward(azimuth: f32, elevation: f32) -> Vec3A {
    let [round, up] = [azimuth, elevation].map(|degrees| Vec2::from_angle(degrees.to_radians()));
    Vec3A::new(round.y * up.x, -round.x * up.x, up.y)
}

fn with_color(node: NodeType, intensity_help: &str) -> NodeType {
    node.input(Input::color("color", Color::WHITE, "The colour of the light.").range(0.0, 1e6).slider(0.0, 1.0))
        .input(Input::float("intensity", 1.0, intensity_help).range(0.0, 1e18).slider(0.0, 10.0))
}

fn color(ctx: &Context<'_>) -> Result<Vec3A> {
    Ok(Vec3A::from(ctx.get::<Color>("color")?.0) * ctx.get::<f32>("intensity")?)
}

fn irradiance(ctx: &Context<'_>) -> Result<Vec3A> {
    Ok(color(ctx)? * PI)
}

/// The node's outputs. A light that is off is left out, and costs nothing.
fn added(ctx: &Context<'_>, is_on: bool, light: impl Light + 'static) -> Result<Vec<Value>> {
    scene::extended(ctx, is_on.then(|| Added::Light(Arc::new(light))))
}
