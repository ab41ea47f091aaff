//! Where a hierarchy of transforms puts things.

use std::sync::Arc;

use glam::DAffine3;
use senrin_core::{Result, memory};

use super::Track;

pub type Timed<T> = Box<dyn Fn(f64) -> Result<T> + Send + Sync>;

pub struct Node {
    pub parent: Option<Arc<Node>>,
    /// One transform, or one for each copy that an instancer makes.
    pub local: Timed<Vec<DAffine3>>,
    /// Whether the parent's transform applies.
    pub inherits: bool,
    /// It is hidden while this is 0.
    pub visibility: Option<Track<i32>>,
    pub is_animated: bool,
}

impl Node {
    /// Itself, and then each above it.
    fn line(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |node| node.parent.as_deref())
    }

    pub fn moves(&self) -> bool {
        self.line().any(|node| node.is_animated || node.visibility.as_ref().is_some_and(|track| !track.is_constant()))
    }

    pub fn is_visible(&self, seconds: f64) -> Result<bool> {
        for track in self.line().filter_map(|node| node.visibility.as_ref()) {
            if track.held(seconds)?.first() == Some(&0) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The way from its space to the world's, for each copy of it.
    pub fn worlds(&self, seconds: f64) -> Result<Vec<DAffine3>> {
        let mut worlds = vec![DAffine3::IDENTITY];
        for node in self.line() {
            let outer = (node.local)(seconds)?;
            memory::ensure(outer.len() as u64 * worlds.len() as u64, 1024, "instances")?;
            worlds = outer.iter().flat_map(|&outer| worlds.iter().map(move |&inner| outer * inner)).collect();
            if !node.inherits {
                break;
            }
        }
        Ok(worlds)
    }
}

/// Turns the shortest way. Only a sheared transform is mixed number by number, which would shrink a turning wheel.
pub fn between(from: DAffine3, to: DAffine3, share: f64) -> DAffine3 {
    let apart = |own: DAffine3| {
        let (scale, turn, shift) = (own.matrix3.determinant() != 0.0).then(|| own.to_scale_rotation_translation())?;
        let again = DAffine3::from_scale_rotation_translation(scale, turn.normalize(), shift);
        again.abs_diff_eq(own, 1e-4 * scale.abs().max_element()).then_some((scale, turn.normalize(), shift))
    };
    match apart(from).zip(apart(to)) {
        _ if share == 0.0 => from,
        Some((a, b)) => {
            DAffine3::from_scale_rotation_translation(a.0.lerp(b.0, share), a.1.slerp(b.1, share), a.2.lerp(b.2, share))
        }
        None => DAffine3::from_mat3_translation(
            from.matrix3 * (1.0 - share) + to.matrix3 * share,
            from.translation.lerp(to.translation, share),
        ),
    }
}
