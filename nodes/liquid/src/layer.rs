//! A set of solids at one moment, and how it moves.

use std::sync::Arc;

use glam::Vec3A;

use crate::solids::Solids;
use crate::tank::Tank;

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Still,
    /// As its mesh is animated.
    Given,
    /// It is this one of the floating bodies.
    Free(usize),
}

#[derive(Clone)]
pub struct Layer {
    pub solids: Arc<Solids>,
    pub motion: Motion,
}

impl Layer {
    pub fn moves(&self) -> bool {
        self.motion != Motion::Still
    }

    pub fn body(&self) -> Option<usize> {
        if let Motion::Free(body) = self.motion { Some(body) } else { None }
    }

    /// Where a place would be if it had gone with the nearest face, should there be one within `reach`.
    pub fn swept(&self, place: Vec3A, reach: f32, seconds: f32) -> Vec3A {
        self.solids.nearest(place, reach, &mut 0).map_or(place, |face| place + face.velocity * seconds)
    }

    /// The tank's obstacles where they are, as if they stood still.
    pub fn of_obstacles(tank: &Tank) -> Option<Self> {
        Some(Self { solids: tank.solids.clone()?, motion: Motion::Still })
    }
}
