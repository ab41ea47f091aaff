//! A lattice's place in the scene.

use glam::{Vec3, Vec3A};
use senrin_core::{Bounds, Geometry, Result, bail, memory};

use super::Lattice;

#[derive(Clone, Copy)]
pub struct Space {
    pub lattice: Lattice,
    pub corner: Vec3A,
    /// In metres.
    pub cell: f32,
}

impl Space {
    /// With `margin` cells round the bounds. Its cells lie the same for any bounds, so a moving surface does not flicker.
    pub fn around(bounds: Bounds, cell: f32, margin: f32) -> Result<Self> {
        let (low, high) =
            ((Vec3A::from(bounds.min) / cell - margin).floor(), (Vec3A::from(bounds.max) / cell + margin).ceil());
        Self::new(low * cell, (high - low).max(Vec3A::ONE), cell)
    }

    pub fn new(corner: Vec3A, cells: Vec3A, cell: f32) -> Result<Self> {
        if !cells.cmplt(Vec3A::splat(1e6)).all() {
            bail!("the grid would be over a million cells across; make its cells larger");
        }
        let lattice = Lattice::new(cells.as_uvec3());
        memory::ensure(lattice.len() as u64, 48, "cells")?;
        Ok(Self { lattice, corner, cell })
    }

    #[inline]
    pub fn local(&self, world: Vec3) -> Vec3A {
        (Vec3A::from(world) - self.corner) / self.cell
    }

    #[inline]
    pub fn world(&self, local: Vec3A) -> Vec3 {
        (self.corner + local * self.cell).into()
    }

    /// In cells that are divided `fineness` times.
    pub fn triangles(&self, mesh: &Geometry, fineness: f32) -> Vec<[Vec3A; 3]> {
        let all =
            mesh.triangles().iter().map(|&triangle| mesh.corners(triangle).map(|corner| self.local(corner) * fineness));
        all.filter(|corners| corners.iter().all(|corner| corner.is_finite())).collect()
    }
}
