//! What moves the points of a model. Each format that has animation gives one.

use glam::Vec3;
use senrin_core::Result;

pub struct Clip {
    pub name: String,
    /// The seconds of its first and last keys.
    pub span: [f64; 2],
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
    fn span(&self, clip: Option<usize>) -> [f64; 2] {
        self.clips()[clip.unwrap_or(0)].span
    }

    fn pose(&self, clip: Option<usize>, seconds: f64) -> Result<Pose>;
}
