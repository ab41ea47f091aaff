//! Signed distances to a surface, at the centres of a box of cells.

mod fraction;
pub mod net;

use std::sync::Arc;

pub use fraction::Fraction;
use glam::{UVec3, Vec3, Vec3A, Vec4};
use senrin_core::{Context, Domain, Geometry, Opaque, PortType, Progress, Result, Value, bail, memory, names};

use crate::lattice::{Lattice, Space, redistanced};
use crate::tank::Tank;

/// In cells: how far from its surface a new grid measures.
pub const BAND: f32 = 4.0;

/// Sums of weighted velocities, each with its weight.
pub struct Velocities(pub Space, pub Vec<Vec4>);

impl Velocities {
    pub fn at(&self, world: Vec3) -> Vec3 {
        let sum = self.0.lattice.at_centres(self.0.local(world)).sample(&self.1);
        sum.truncate() / sum.w.max(1e-9)
    }
}

#[derive(Clone)]
pub struct Grid {
    pub space: Space,
    /// In cells, and negative inside. The spare cells close the surface at the sides.
    pub distances: Arc<Vec<f32>>,
    /// Distances are right up to this far inside. Deeper cells only have the right sign.
    pub depth: f32,
    pub velocities: Option<Arc<Velocities>>,
    /// With a tank it has the tank's cells, and the distances are to the free surface alone.
    pub tank: Option<Arc<Tank>>,
}

impl From<Grid> for Value {
    fn from(grid: Grid) -> Self {
        let bytes =
            size_of_val(&grid.distances[..]) + grid.velocities.as_ref().map_or(0, |all| size_of_val(&all.1[..]));
        Opaque::new(PortType::Grid, grid, bytes).into()
    }
}

impl Grid {
    pub fn new(space: Space, distances: Vec<f32>, depth: f32) -> Self {
        Self { space, distances: closed(&space.lattice, distances).into(), depth, velocities: None, tank: None }
    }

    pub fn empty() -> Self {
        let space = Space { lattice: Lattice::new(UVec3::ONE), corner: Vec3A::ZERO, cell: 1.0 };
        Self::new(space, vec![BAND; space.lattice.len()], BAND)
    }

    pub fn on_port(ctx: &Context<'_>, port: &str) -> Result<Arc<Self>> {
        let Some(grid) = ctx.get::<Opaque>(port)?.content() else {
            bail!("wire a grid to `{port}`, from a `particle_distance` or a `mesh_distance`")
        };
        Ok(grid)
    }

    pub fn with_distances(&self, distances: Vec<f32>, depth: f32) -> Self {
        Self { distances: closed(&self.space.lattice, distances).into(), depth, ..self.clone() }
    }

    /// At a place in its cells. Outside its box, the nearest cell's value holds.
    #[inline]
    pub fn at(&self, place: Vec3A) -> f32 {
        self.space.lattice.at_centres(place).sample(&self.distances)
    }

    /// With distances that are right up to `band` cells on both sides.
    pub fn widened(&self, band: f32, progress: Progress<'_>) -> Result<Self> {
        Ok(self.with_distances(redistanced(&self.space.lattice, &self.distances, 0.0, band, progress)?, band))
    }

    /// With the surface moved `cells` inward, and measured up to `band` from there.
    pub fn eroded(&self, cells: f32, band: f32, progress: Progress<'_>) -> Result<Self> {
        let deep = if self.depth < cells + 1.0 { &self.widened(cells + 1.0, progress)? } else { self };
        Ok(self.with_distances(redistanced(&self.space.lattice, &deep.distances, -cells, band, progress)?, band))
    }

    /// With `margin` more cells on each side, unless a tank's walls are there.
    pub fn padded(&self, margin: f32) -> Result<Self> {
        if self.tank.is_some() {
            return Ok(self.clone());
        }
        let Space { lattice: old, corner, cell } = self.space;
        let space = Space::new(corner - margin * cell, old.cells.as_vec3a() + 2.0 * margin, cell)?;
        let value = |index: usize| {
            let place = space.lattice.corner(index) - margin + 0.5;
            old.with_spares(place).sample(&self.distances)
        };
        Ok(Self { space, distances: closed(&space.lattice, space.lattice.map(value)).into(), ..self.clone() })
    }

    /// A closed mesh with smooth normals.
    pub fn surface(&self) -> Geometry {
        let (places, triangles) = net::surface_net(&self.space.lattice, &self.distances);
        let value = |place: Vec3A| self.space.lattice.with_spares(place).sample(&self.distances);
        let normal = |i: usize| {
            Vec3::from(Vec3A::AXES.map(|axis| value(places[i] + 0.5 * axis) - value(places[i] - 0.5 * axis)))
        };
        let mesh = Geometry::from_points(memory::filled(places.len(), |i| self.space.world(places[i])))
            .with_triangles(triangles)
            .with_attribute(
                names::NORMAL,
                Domain::Point,
                memory::filled(places.len(), |i| normal(i).normalize_or(Vec3::Z)),
            );
        let Some(velocities) = &self.velocities else { return mesh };
        let velocities = memory::filled(places.len(), |i| velocities.at(mesh.positions()[i]));
        mesh.with_attribute(names::VELOCITY, Domain::Point, velocities)
    }
}

/// Makes each spare cell as far outside as its neighbour is inside, which puts the surface on the box's side.
pub fn closed(lattice: &Lattice, mut values: Vec<f32>) -> Vec<f32> {
    for (stride, cells) in lattice.strides.into_iter().zip(lattice.cells.to_array().map(|cells| cells as usize)) {
        for block in values.chunks_mut(stride * (cells + 2)) {
            for i in 0..stride {
                block[i] = block[i + stride].abs();
                block[i + (cells + 1) * stride] = block[i + cells * stride].abs();
            }
        }
    }
    values
}
