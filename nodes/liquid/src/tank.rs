//! The box that a liquid moves in, and its obstacles.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use glam::{BVec3A, IVec3, Vec3, Vec3A};
use senrin_core::{Progress, Result, bail, memory};

use crate::lattice::{Lattice, Space, redistanced, solid};
use crate::solids::{SKIN, Shape, Solids};

/// In cells: how far from an obstacle its distance is known.
pub const CLEARANCE: f32 = 7.0;
const MOST_CELLS_ACROSS: f32 = 16384.0;

pub struct Tank {
    pub space: Space,
    /// In cells. The last cell along an axis may be only partly inside.
    pub size: Vec3A,
    /// Whether liquid leaves by each low side, and by each high side.
    pub is_open: [BVec3A; 2],
    pub obstacles: Shape,
    pub solids: Option<Arc<Solids>>,
    /// To the obstacles, at every cell. Only edits need them, and they call [`Self::measure`] first.
    pub distances: OnceLock<Vec<f32>>,
}

impl Deref for Tank {
    type Target = Space;

    fn deref(&self) -> &Space {
        &self.space
    }
}

impl Tank {
    /// `size` is in cells.
    pub fn new(corner: Vec3, size: Vec3A, cell: f32, obstacles: Shape, progress: Progress<'_>) -> Result<Self> {
        // Particles lie half a cell apart, so the walls go to the half below.
        let size = (2.0 * size + 1e-3).floor() / 2.0;
        if size.min_element() < 1.0 {
            bail!("the tank is less than a cell across; raise `resolution`");
        }
        if size.max_element() > MOST_CELLS_ACROSS {
            bail!("the tank would be over {MOST_CELLS_ACROSS} cells across");
        }
        let space = Space { lattice: Lattice::new(size.ceil().as_uvec3()), corner: corner.into(), cell };
        let solids = obstacles.solids(&space, progress)?.map(Arc::new);
        Ok(Self { space, size, is_open: [BVec3A::FALSE; 2], obstacles, solids, distances: OnceLock::new() })
    }

    /// Makes room for a grid of all its cells, and finds its distances.
    pub fn measure(&self, progress: Progress<'_>) -> Result<()> {
        let lattice = self.lattice;
        memory::ensure(lattice.len() as u64, 64, "cells").map_err(|error| error.within("a grid of the whole tank"))?;
        if self.solids.is_some() && self.distances.get().is_none() {
            let closed = self.triangles(&self.obstacles.closed_parts(), 1.0);
            let near = solid::distances(&lattice, &self.triangles(&self.obstacles.mesh, 1.0), &closed, progress)?;
            let far = redistanced(&lattice, &near, 0.0, CLEARANCE, progress)?;
            let is_near = |index: usize| far[index].abs() < 1.0 || near[index].abs() < 1.0;
            // They are not made inside the lock, since that uses rayon.
            let _another_thread_was_first =
                self.distances.set(lattice.map(|index| if is_near(index) { near[index] } else { far[index] }));
        }
        Ok(())
    }

    /// To the obstacles, once they have been measured.
    #[inline]
    pub fn distance(&self, point: Vec3A) -> f32 {
        self.distances.get().map_or(CLEARANCE, |distances| self.lattice.at_centres(point).sample(distances))
    }

    /// To the nearest obstacle or side. Negative in a solid.
    #[inline]
    pub fn clearance(&self, point: Vec3A) -> f32 {
        self.distance(point).min(point.min(self.size - point).min_element())
    }

    pub fn holds(&self, point: Vec3A) -> bool {
        (point.cmpge(Vec3A::ZERO) & point.cmple(self.size)).all()
    }

    /// The share of a cell's length along each axis that is inside.
    #[inline(always)]
    pub fn within(&self, cell: IVec3) -> Vec3A {
        let corner = cell.as_vec3a();
        Vec3A::select(corner.cmplt(Vec3A::ZERO), Vec3A::ZERO, (self.size - corner).clamp(Vec3A::ZERO, Vec3A::ONE))
    }

    /// The share of each of a cell's low faces that the sides leave open.
    #[inline(always)]
    pub fn open_shares(&self, cell: IVec3) -> Vec3A {
        use glam::Vec3Swizzles;
        let (corner, within) = (cell.as_vec3a(), self.within(cell));
        let is_between = corner.cmpgt(Vec3A::ZERO) & corner.cmplt(self.size);
        let is_way_out =
            corner.cmpeq(Vec3A::ZERO) & self.is_open[0] | corner.cmpeq(self.lattice.last + 1.0) & self.is_open[1];
        Vec3A::select(is_between | is_way_out, within.yzx() * within.zxy(), Vec3A::ZERO)
    }

    /// The nearest place that the sides allow.
    #[inline(always)]
    pub fn held(&self, place: Vec3A) -> Vec3A {
        let place = Vec3A::select(self.is_open[0], place, place.max(Vec3A::splat(SKIN)));
        Vec3A::select(self.is_open[1], place, place.min(self.size - SKIN))
    }

    /// Moves a point out of the solids, by their distances.
    pub fn pushed_out(&self, place: Vec3A) -> Vec3A {
        self.held(self.kept_from_obstacles(place, SKIN))
    }

    pub fn kept_from_obstacles(&self, mut place: Vec3A, gap: f32) -> Vec3A {
        for _ in 0..4 {
            let depth = gap - self.distance(place);
            if depth <= 0.0 {
                break;
            }
            let slope = Vec3A::AXES.map(|axis| self.distance(place + 0.5 * axis) - self.distance(place - 0.5 * axis));
            place += Vec3A::from(slope).normalize_or(Vec3A::Z) * depth;
        }
        place
    }
}
