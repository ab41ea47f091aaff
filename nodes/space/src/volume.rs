//! The inside of a mesh, which may be inside out, overlap itself, or have small holes.

use glam::{Vec3, Vec3A};
use senrin_core::random::Random;
use senrin_core::{Domain, Geometry, Progress, Result};

use crate::sites::{Lottery, Site};
use crate::{Ray, Target};

const MOST_CROSSINGS: usize = 256;
const TRIAL_COLUMNS: i64 = 4096;
const MOST_TRIES: usize = 100_000;
/// Along no axis, since meshes are.
const PROBES: [Vec3A; 3] =
    [Vec3A::new(0.48, 0.6, 0.64), Vec3A::new(-0.8, 0.36, -0.48), Vec3A::new(0.36, -0.928, -0.096)];

/// Draws places evenly from the columns that stand on the mesh's faces, so its parts may be thin and far apart.
pub struct Volume {
    target: Target,
    /// By each triangle's area seen from above.
    floors: Lottery,
    tallest: f32,
}

impl Target {
    /// The vote of three rays, each of which counts the faces that it enters and leaves.
    pub fn contains(&self, point: Vec3) -> bool {
        let winds = |direction: &&Vec3A| {
            let (ray, mut near) = (Ray { origin: point.into(), direction: **direction }, 0.0);
            let crossings = std::iter::from_fn(|| {
                let hit = self.bvh().nearest(&ray, near, f32::MAX)?;
                near = hit.distance * (1.0 + 1e-6);
                let facing = self.geometry.area_vector(self.geometry.triangles()[hit.triangle as usize]);
                Some(if facing.dot(direction.as_dvec3()) > 0.0 { 1 } else { -1 })
            });
            crossings.take(MOST_CROSSINGS).sum::<i32>() != 0
        };
        PROBES.iter().filter(winds).count() >= 2
    }
}

impl Volume {
    /// `None` if the mesh encloses nothing.
    pub fn new(mesh: &Geometry, progress: Progress<'_>) -> Result<Option<Self>> {
        let Some(floors) = Lottery::new(mesh.triangles().iter().map(|&triangle| mesh.area_vector(triangle).z.abs()))
        else {
            return Ok(None);
        };
        let volume = Self { target: Target::new(mesh, Domain::Triangle, progress)?, floors, tallest: 0.0 };
        let random = Random::new("columns", 0);
        let columns = (0..TRIAL_COLUMNS).filter_map(|trial| volume.column(&mut random.of(trial)));
        let inner = columns.filter(|&(foot, height)| volume.target.contains(foot + 0.5 * height * Vec3::Z));
        let tallest = inner.map(|column| column.1).reduce(f32::max);
        Ok(tallest.map(|tallest| Self { tallest, ..volume }))
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    /// A place on a face, and how far above it the next face is.
    fn column(&self, random: &mut Random) -> Option<(Vec3, f32)> {
        let (mesh, element) = (&self.target.geometry, self.floors.draw(random));
        let (far, across) = (random.unit().sqrt(), random.unit());
        let weights = Vec3::new(1.0 - far, far * across, far * (1.0 - across));
        let points = mesh.triangles()[element];
        let foot = Site { element: element as u32, points, weights }.position(mesh);
        let clearance = 4e-6 * mesh.corners(points).iter().map(|corner| corner.abs().max_element()).fold(0.0, f32::max);
        let ray = Ray { origin: foot.into(), direction: Vec3A::Z };
        let mut hit = self.target.bvh().nearest(&ray, clearance, f32::MAX)?;
        // Rounding may put the foot of a steep face well under it.
        if hit.triangle == element as u32 {
            hit = self.target.bvh().nearest(&ray, hit.distance * (1.0 + 1e-6), f32::MAX)?;
        }
        Some((foot, hit.distance))
    }

    /// `None` only if nearly nothing is inside.
    pub fn draw(&self, random: &mut Random) -> Option<Vec3> {
        (0..MOST_TRIES).find_map(|_| {
            let (foot, height) = self.column(random)?;
            let rise = random.unit() * self.tallest.max(height);
            Some(foot + rise * Vec3::Z).filter(|&place| rise < height && self.target.contains(place))
        })
    }
}
