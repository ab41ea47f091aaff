//! What moves the points of a model. Each format that has animation gives one.

use glam::Vec3;
use senrin_core::Result;

use super::camera::Lens;

/// A moment in a file's own seconds, and two close round it, which give velocities.
#[derive(Clone, Copy)]
pub struct Moments {
    pub before: f64,
    pub now: f64,
    pub after: f64,
    /// The graph's seconds between the outer two.
    pub apart: f64,
}

impl Moments {
    pub fn still(seconds: f64) -> Self {
        Self { before: seconds, now: seconds, after: seconds, apart: 1.0 }
    }
}

pub struct Clip {
    pub name: String,
    /// The seconds of its first and last keys.
    pub span: [f64; 2],
}

/// The span that takes in both.
pub fn covering(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// A value for each of the points that the format's reader gave, in the file's axes.
pub struct Pose {
    pub positions: Vec<Vec3>,
    /// Of any length, and zero where the file has none.
    pub normals: Vec<Vec3>,
}

pub trait Rig: Send + Sync {
    /// There is at least one.
    fn clips(&self) -> &[Clip];

    /// Of a clip. `None` is what plays when none is named.
    fn span(&self, clip: Option<usize>) -> [f64; 2];

    fn pose(&self, clip: Option<usize>, seconds: f64) -> Result<Pose>;

    /// By its number among those that the format's reader gave.
    fn lens(&self, camera: usize, clip: Option<usize>, seconds: f64) -> Result<Lens>;
}
