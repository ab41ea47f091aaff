//! The box that a liquid moves in, and its obstacles.

use std::ops::Deref;

use glam::{Vec3, Vec3A};
use senrin_core::{Geometry, Progress, Result, bail, memory};

use crate::grid::{Space, redistanced, solid};
use crate::lattice::Lattice;

/// The solver's grids, and a tank that is a third full.
const BYTES_A_CELL: usize = 400;
/// In cells: how near a particle comes to a solid.
const SKIN: f32 = 0.1;
/// In cells: how far from an obstacle its distance is known.
pub const CLEARANCE: f32 = 7.0;

pub struct Tank {
    pub space: Space,
    /// In cells. The last cell along an axis may be only partly inside.
    pub size: Vec3A,
    pub obstacles: Geometry,
    /// To the obstacles, if there are any.
    pub distances: Option<Vec<f32>>,
    /// The share of each face that liquid can pass.
    pub open_faces: [Vec<f32>; 3],
    /// What the density at each cell is when all the free space round it is full.
    pub room: Vec<f32>,
}

impl Deref for Tank {
    type Target = Space;

    fn deref(&self) -> &Space {
        &self.space
    }
}

impl Tank {
    /// `size` is in cells.
    pub fn new(corner: Vec3, size: Vec3A, cell: f32, obstacles: Geometry, progress: Progress<'_>) -> Result<Self> {
        // Particles lie half a cell apart, so the walls go to the half below.
        let size = (2.0 * size + 1e-3).floor() / 2.0;
        if size.min_element() < 1.0 {
            bail!("the tank is less than a cell across; raise `resolution`");
        }
        let lattice = Lattice::new(size.ceil().as_uvec3());
        memory::ensure(lattice.len() as u64, BYTES_A_CELL, "cells")
            .map_err(|error| senrin_core::Error::new(format!("{error}; lower `resolution`")))?;
        let space = Space { lattice, corner: corner.into(), cell };
        let measure =
            || {
                let near = solid::distances(&lattice, &space.triangles(&obstacles, 1.0), progress)?;
                let far = redistanced(&lattice, &near, 0.0, CLEARANCE, progress)?;
                Result::<_>::Ok(lattice.map(|index| {
                    if far[index].abs() < 1.0 || near[index].abs() < 1.0 { near[index] } else { far[index] }
                }))
            };
        let distances = (!obstacles.triangles().is_empty()).then(measure).transpose()?;
        let mut tank = Self { space, size, obstacles, distances, open_faces: Default::default(), room: Vec::new() };
        tank.open_faces = [0, 1, 2].map(|axis| lattice.map(|index| tank.open_share(lattice.corner(index), axis)));
        tank.room = lattice.map(|index| tank.room_at(lattice.corner(index)));
        Ok(tank)
    }

    /// The places of the particles that fill it, half a cell apart.
    pub fn spots(&self) -> Lattice {
        Lattice::new((2.0 * self.size).as_uvec3())
    }

    /// To the obstacles.
    #[inline]
    pub fn distance(&self, point: Vec3A) -> f32 {
        self.distances.as_ref().map_or(CLEARANCE, |distances| self.lattice.at_centres(point).sample(distances))
    }

    /// To the nearest obstacle or wall. Negative in a solid.
    #[inline]
    pub fn clearance(&self, point: Vec3A) -> f32 {
        self.distance(point).min(point.min(self.size - point).min_element())
    }

    fn open_share(&self, corner: Vec3A, axis: usize) -> f32 {
        let mut within = (self.size - corner).clamp(Vec3A::ZERO, Vec3A::ONE);
        within[axis] = f32::from(corner[axis] > 0.0 && corner[axis] < self.size[axis] && corner.min_element() >= 0.0);
        let free = (0.5 + self.distance(corner + 0.5 - 0.5 * Vec3A::AXES[axis])).min(1.0);
        // A sliver would need a huge speed to pass anything.
        if free < 0.1 { 0.0 } else { within.element_product() * free }
    }

    fn room_at(&self, corner: Vec3A) -> f32 {
        if (corner + 1.5).cmple(self.size).all() && self.distance(corner + 0.5) >= solid::BAND {
            return 1.0;
        }
        let spots =
            (0..64).map(|i| corner + Vec3A::new((i % 4) as f32, (i / 4 % 4) as f32, (i / 16) as f32) * 0.5 - 0.25);
        let free = spots
            .filter(|spot| spot.cmpgt(Vec3A::ZERO).all() && spot.cmplt(self.size).all() && self.distance(*spot) > 0.0);
        let weight = |spot: Vec3A| {
            (1.0 - ((spot - 0.5).clamp(Vec3A::ZERO, (self.lattice.cells - 1).as_vec3a()) - corner).abs())
                .max(Vec3A::ZERO)
        };
        free.map(|spot| weight(spot).element_product()).sum::<f32>() / 8.0
    }

    /// Near an obstacle a particle goes in short hops, so that it cannot pass through.
    #[inline(always)]
    pub fn carry(&self, position: &mut Vec3A, velocity: &mut Vec3A, way: Vec3A) {
        if self.distances.is_none() || way.length() + 1.0 < self.distance(*position) {
            *position += way;
            return self.keep_off_walls(position, velocity);
        }
        let hops = (2.0 * way.length()).ceil().clamp(1.0, 32.0);
        for _ in 0..hops as usize {
            *position += way / hops;
            self.keep_inside(position, velocity);
        }
    }

    /// Moves a particle out of the solids, and takes away its speed into them.
    pub fn keep_inside(&self, position: &mut Vec3A, velocity: &mut Vec3A) {
        for _ in 0..4 {
            let depth = SKIN - self.distance(*position);
            if depth <= 0.0 {
                break;
            }
            let slope =
                Vec3A::AXES.map(|axis| self.distance(*position + 0.5 * axis) - self.distance(*position - 0.5 * axis));
            let normal = Vec3A::from(slope).normalize_or(Vec3A::Z);
            (*position, *velocity) = (*position + normal * depth, *velocity - normal * velocity.dot(normal).min(0.0));
        }
        self.keep_off_walls(position, velocity);
    }

    #[inline]
    fn keep_off_walls(&self, position: &mut Vec3A, velocity: &mut Vec3A) {
        let held = position.clamp(Vec3A::splat(SKIN), self.size - SKIN);
        *velocity = Vec3A::select(((*position - held) * *velocity).cmpgt(Vec3A::ZERO), Vec3A::ZERO, *velocity);
        *position = held;
    }
}
