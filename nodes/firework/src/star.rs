//! A star is a point whose attributes say how it flies.

use std::sync::Arc;

use glam::{Vec3, Vec3A};
pub use senrin_core::names::usual::{USUAL_GRAVITY, USUAL_LIFE, USUAL_SHUTTER};
pub use senrin_core::names::{ACCELERATION, AT_BURST, BIRTH, GAIN, LIFE, SHUTTER};
use senrin_core::{Domain, Element, Geometry, PerElement, Result, bail, names};

use senrin_space::flight::{Flown, Span};

/// 1/s.
pub const DRAG: &str = "drag";
/// The direction in which a shot is fired, of unit length.
pub const AIM: &str = "aim";
/// Starts the name of an attribute that a cue gives its shot, such as `cue_number`.
pub const CUE_PREFIX: &str = "cue_";
/// From 0 for a perfect shell to 1 for a ragged one.
pub const FLAWS: &str = "flaws";
/// The velocity of the air round a shell, m/s.
pub const WIND: &str = "wind";
/// Metres from a shell's burst to where its stars go out.
pub const SHELL_RADIUS: &str = "shell_radius";
/// Seconds that a shell's stars burn.
pub const SHELL_LIFE: &str = "shell_life";

pub struct Star {
    position: Vec3A,
    velocity: Vec3A,
    acceleration: Vec3A,
    pub drag: f64,
    pub birth: f64,
    pub death: f64,
}

impl Star {
    pub fn span(&self, seconds: f64) -> Span {
        Span::new(self.drag, seconds)
    }

    #[inline]
    pub fn position_after(&self, span: impl Into<Flown>) -> Vec3 {
        let span = span.into();
        (self.position + (self.velocity * span.reach + self.acceleration * span.fall)).into()
    }

    #[inline]
    pub fn velocity_after(&self, span: impl Into<Flown>) -> Vec3 {
        let span = span.into();
        (self.velocity * span.decay + self.acceleration * span.reach).into()
    }
}

/// Any points are stars: those that lack an attribute start at rest at time 0, and fall without drag.
pub struct Stars<'a> {
    geometry: &'a Geometry,
    velocity: PerElement<Vec3>,
    acceleration: PerElement<Vec3>,
    drag: PerElement<f32>,
    birth: PerElement<f32>,
    life: PerElement<f32>,
}

impl<'a> Stars<'a> {
    pub fn of(geometry: &'a Geometry) -> Result<Self> {
        Ok(Self {
            geometry,
            velocity: read(geometry, names::VELOCITY, Domain::Point, Vec3::ZERO)?,
            acceleration: read(geometry, ACCELERATION, Domain::Point, USUAL_GRAVITY)?,
            drag: read(geometry, DRAG, Domain::Point, 0.0)?,
            birth: read(geometry, BIRTH, Domain::Point, 0.0)?,
            life: read(geometry, LIFE, Domain::Point, USUAL_LIFE)?,
        })
    }

    #[inline]
    pub fn get(&self, index: u32) -> Star {
        let index = index as usize;
        let birth = f64::from(self.birth.get(index));
        Star {
            position: self.geometry.positions()[index].into(),
            velocity: self.velocity.get(index).into(),
            acceleration: self.acceleration.get(index).into(),
            drag: f64::from(self.drag.get(index).max(0.0)),
            birth,
            death: birth + f64::from(self.life.get(index)),
        }
    }

    pub fn those(&self, wanted: impl Fn(&Star) -> bool) -> Vec<u32> {
        (0..self.geometry.positions().len() as u32).filter(|&index| wanted(&self.get(index))).collect()
    }

    /// Gives each element of `domain` the attributes of its star in `chosen`, apart from those `left_out`.
    pub fn pass_on(&self, chosen: &[u32], mut onto: Geometry, domain: Domain, left_out: &[&str]) -> Geometry {
        let is_everyone = chosen.len() == self.geometry.positions().len();
        for (name, attribute) in self.geometry.attributes().filter(|(name, _)| !left_out.contains(name)) {
            let all = self.geometry.move_between(&attribute.values, attribute.domain, Domain::Point);
            let values = if is_everyone { all } else { all.gather(chosen.len(), |i| chosen[i] as usize) };
            onto = onto.with_attribute(name, domain, values);
        }
        if onto.attribute(names::ID).is_some() {
            return onto;
        }
        onto.with_attribute(names::ID, domain, chosen.iter().map(|&index| index as i32).collect::<Vec<_>>())
    }
}

pub fn read<T: Element>(geometry: &Geometry, name: &str, domain: Domain, absent: T) -> Result<PerElement<T>> {
    let values: Option<Arc<Vec<T>>> = geometry.values_on(name, domain)?;
    Ok(values.map_or(PerElement::Uniform(absent), PerElement::Varying))
}

pub fn check_finite(reached: Vec3, star: u32) -> Result<()> {
    if !reached.is_finite() {
        bail!("star {star} flies off to infinity");
    }
    Ok(())
}
