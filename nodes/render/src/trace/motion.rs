//! How an object moves while the shutter is open.

use glam::{Quat, Vec3, Vec3A};
use senrin_core::{Placement, Progress, Result};
use senrin_space::{Extent, Instant, MovingBoxes, MovingBvh};

use super::form::Kind;
use super::shape::{Shape, invertible, placed_extent};

/// The object's points at even steps from the opening of the shutter to its closing.
pub struct Keys {
    pub positions: Vec<Vec<Vec3>>,
    /// For instances, the rotation and the scale of each point.
    pub turns: Vec<Vec<(Quat, Vec3)>>,
}

pub struct Motion {
    pub keys: Keys,
    pub swept: Swept,
}

pub enum Swept {
    /// It is not blurred, and only gives motion vectors.
    Nothing,
    Triangles(MovingBvh),
    /// Of the tree over segments or instances.
    Boxes(MovingBoxes),
}

impl Motion {
    pub fn new(shape: &Shape, keys: Keys, is_blurred: bool, progress: Progress<'_>) -> Result<Self> {
        let count = keys.positions.len();
        let swept = match (&shape.copies, shape.only_form().map(|form| &form.kind)) {
            _ if !is_blurred => Swept::Nothing,
            (Some(copies), _) => Swept::Boxes(copies.tree.moving(count, |key, copy| {
                let own = &copies.all[copy];
                keys.instance_extent(key, own.point as usize, shape.forms[own.form as usize].extent)
            })),
            (_, Some(Kind::Mesh(mesh))) => {
                Swept::Triangles(MovingBvh::new(&keys.positions, &mesh.triangles, progress)?)
            }
            (_, Some(Kind::Strands(strands))) => Swept::Boxes(strands.tree.moving(count, |key, segment| {
                strands.cone_among(segment as u32, |point| keys.positions[key][point]).extent()
            })),
            (None, None) => Swept::Nothing,
        };
        Ok(Self { keys, swept })
    }

    #[inline]
    pub fn boxes(&self) -> Option<&MovingBoxes> {
        match &self.swept {
            Swept::Nothing => None,
            Swept::Triangles(bvh) => Some(&bvh.boxes),
            Swept::Boxes(boxes) => Some(boxes),
        }
    }

    #[inline]
    pub fn placement(&self, point: u32, instant: Instant) -> Placement {
        let (point, Keys { positions, turns }) = (point as usize, &self.keys);
        invertible(Placement {
            position: instant.mix(|key| positions[key][point]),
            rotation: turns[instant.key][point].0.lerp(turns[instant.key + 1][point].0, instant.share),
            scale: instant.mix(|key| turns[key][point].1),
        })
    }
}

impl Keys {
    fn instance_extent(&self, key: usize, point: usize, own: Extent) -> Extent {
        let (position, (rotation, scale)) = (self.positions[key][point], self.turns[key][point]);
        if self.turns.iter().all(|turns| turns[point].0 == rotation) {
            return placed_extent(own, &invertible(Placement { position, rotation, scale }));
        }
        // One that turns swings out of the boxes at the keys.
        let reach = 1.001 * own.0.abs().max(own.1.abs()).length() * scale.abs().max_element();
        Extent(Vec3A::from(position) - reach, Vec3A::from(position) + reach)
    }
}
