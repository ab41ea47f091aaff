//! What travels on a tank's wire: everything about a simulation but the liquid that it starts with.

use std::sync::Arc;

use glam::{Vec3, Vec3A};
use senrin_core::{Context, Domain, Field, Geometry, Opaque, PortType, Progress, Result, Value, bail};
use senrin_space::Target;

use crate::body::Body;
use crate::gathering::Gathering;
use crate::lattice::{Space, solid};
use crate::solids::in_closed_part;
use crate::tank::Tank;

/// On the particles of a refined tank: the side of its cells, in metres.
pub const FINE_CELL: &str = "fine_cell";

#[derive(Clone)]
pub struct Setup {
    pub tank: Arc<Tank>,
    /// The liquid's seconds in one of the timeline's. All else here is in the timeline's, but for viscosities and forces.
    pub time_scale: f32,
    pub gravity: Vec3,
    /// The share of FLIP.
    pub flip: f32,
    /// The drag of solids for each unit of speed and area, in m/s.
    pub friction: f32,
    /// In N/m, for a density of 1000 kg/m³.
    pub tension: f32,
    /// In m²/s, for particles that have none of their own.
    pub viscosity: f32,
    /// How quickly the particles' attributes blend, in 1/s.
    pub mixing: f32,
    pub forces: Vec<Field>,
    /// One that is off keeps its place, so that each is known from frame to frame.
    pub inflows: Vec<Option<Inflow>>,
    pub bodies: Vec<Body>,
    pub drains: Vec<Region>,
    pub gatherings: Vec<Gathering>,
    pub is_refined: bool,
}

#[derive(Clone)]
pub struct Inflow {
    pub region: Region,
    pub velocity: Vec3,
    /// Its mesh, in the scene.
    pub target: Target,
    pub has_inside: bool,
}

impl Inflow {
    /// `None` if no part of it is in the tank.
    pub fn new(tank: &Tank, mesh: Geometry, velocity: Vec3, progress: Progress<'_>) -> Result<Option<Self>> {
        let Some(region) = Region::new(tank, mesh, progress)? else { return Ok(None) };
        let (target, has_inside) =
            (Target::new(&region.mesh, Domain::Triangle, progress)?, in_closed_part(&region.mesh).contains(&true));
        Ok(Some(Self { region, velocity, target, has_inside }))
    }
}

/// The inside of a mesh, in a tank's cells.
#[derive(Clone)]
pub struct Region {
    pub mesh: Geometry,
    pub low: Vec3A,
    pub high: Vec3A,
    space: Space,
    distances: Arc<Vec<f32>>,
}

impl Region {
    /// `None` if no part of it is in the tank.
    pub fn new(tank: &Tank, mesh: Geometry, progress: Progress<'_>) -> Result<Option<Self>> {
        let Some(bounds) = mesh.bounds() else { return Ok(None) };
        let (low, high) = (
            (tank.local(bounds.min) - 2.0).floor().max(Vec3A::ZERO),
            (tank.local(bounds.max) + 2.0).ceil().min(tank.size.ceil()),
        );
        if !low.cmplt(high).all() {
            return Ok(None);
        }
        let space = Space::new(tank.world(low).into(), high - low, tank.cell)?;
        let triangles = space.triangles(&mesh, 1.0);
        let distances = Arc::new(solid::distances(&space.lattice, &triangles, &triangles, progress)?);
        Ok(distances.iter().any(|distance| *distance < 0.0).then(|| Self {
            mesh,
            low,
            high,
            space,
            distances: distances.clone(),
        }))
    }

    #[inline]
    pub fn contains(&self, place: Vec3A) -> bool {
        (place.cmpge(self.low) & place.cmplt(self.high)).all()
            && self.space.lattice.at_centres(place - self.low).sample(&self.distances) < 0.0
    }
}

impl Setup {
    pub fn if_wired(ctx: &Context<'_>) -> Result<Option<Arc<Self>>> {
        Ok(ctx.get::<Opaque>("tank")?.content())
    }

    pub fn on_port(ctx: &Context<'_>) -> Result<Self> {
        let Some(setup) = Self::if_wired(ctx)? else { bail!("it has no tank; add a `tank` node, and wire that in") };
        Ok(Self::clone(&setup))
    }

    pub fn at_frame(ctx: &Context<'_>, frame: f64) -> Result<Option<Arc<Self>>> {
        Ok(ctx.get_at::<Opaque>("tank", frame)?.content())
    }

    /// With `fineness` cells along each of its own.
    pub fn refined(self, fineness: f32, progress: Progress<'_>) -> Result<Self> {
        let old = &self.tank;
        let tank =
            Tank::new(old.corner.into(), old.size * fineness, old.cell / fineness, old.obstacles.clone(), progress)?;
        let tank = Tank { is_open: old.is_open, ..tank };
        let inflow = |old: &Option<Inflow>| {
            old.as_ref().map_or(Ok(None), |old| Inflow::new(&tank, old.region.mesh.clone(), old.velocity, progress))
        };
        let drain = |region: &Region| Region::new(&tank, region.mesh.clone(), progress).transpose();
        let inflows = self.inflows.iter().map(inflow).collect::<Result<_>>()?;
        let drains = self.drains.iter().filter_map(drain).collect::<Result<_>>()?;
        let mut setup = Self { tank: tank.into(), inflows, drains, is_refined: true, ..self };
        setup.bodies.iter_mut().for_each(|body| body.cell = setup.tank.cell);
        Ok(setup)
    }

    /// Refined as the tank of these particles was, so that a guided liquid needs no tank wired beside it.
    pub fn suited_to(self, particles: &Geometry, progress: Progress<'_>) -> Result<Self> {
        let cell = particles.values_on::<f32>(FINE_CELL, Domain::Point)?.and_then(|all| all.first().copied());
        match cell.map(|cell| self.tank.cell / cell).filter(|fineness| (1.01..300.0).contains(fineness)) {
            Some(fineness) => self.refined(fineness, progress),
            None => Ok(self),
        }
    }

    /// [`Self::suited_to`], for a tank that need not be wired.
    pub fn for_particles(ctx: &Context<'_>, given: Option<Arc<Self>>, particles: &Geometry) -> Result<Option<Self>> {
        given.map(|setup| Self::clone(&setup).suited_to(particles, ctx.progress())).transpose()
    }
}

impl From<Setup> for Value {
    fn from(setup: Setup) -> Self {
        let bytes = 200 * setup.tank.obstacles.mesh.triangles().len();
        Opaque::new(PortType::Tank, setup, bytes).into()
    }
}
