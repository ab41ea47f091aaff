//! The glass objects that a path is inside. Where they overlap, only the one of highest rank is there (Schmidt and
//! Budge, "Simple Nested Dielectrics in Ray Traced Images", 2002).

use arrayvec::ArrayVec;
use glam::Vec3A;

use super::form::Inside;

/// A path that is inside this many does not see another.
const MOST_NESTED: usize = 5;

#[derive(Clone, Copy)]
pub struct Entered {
    pub body: usize,
    pub inside: Inside,
    /// Its priority, and its thickness negated.
    pub rank: (i32, f32),
    pub ior: f32,
    /// For each metre.
    pub absorption: Vec3A,
}

/// The highest rank comes first.
#[derive(Clone, Default)]
pub struct Media(ArrayVec<Entered, MOST_NESTED>);

impl Media {
    #[inline]
    pub fn ruling(&self) -> Option<&Entered> {
        self.0.first()
    }

    #[inline]
    pub fn ior(&self) -> f32 {
        self.ruling().map_or(1.0, |own| own.ior)
    }

    /// Notes that a face is crossed, if it is of a body that the path is in.
    pub fn cross(&mut self, body: usize, through_front: bool) -> bool {
        let Some(index) = self.0.iter().position(|own| own.body == body) else { return false };
        if self.0[index].inside.leaves(through_front) {
            self.0.remove(index);
        }
        true
    }

    pub fn enter(&mut self, entered: Entered) {
        let place = self.0.partition_point(|own| (own.rank, own.body) > (entered.rank, entered.body));
        _ = self.0.try_insert(place, entered);
    }
}
