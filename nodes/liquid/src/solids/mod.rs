//! A mesh that liquid cannot pass, in a tank's cells. A wall of any thickness works, since sides are told by
//! crossings of its faces and never by the sign of a coarse grid.

mod block;
mod closed;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use block::{BAND, Block, Contact, SIDE};
pub use closed::in_closed_part;
use glam::{IVec3, UVec3, Vec3, Vec3A};
use rustc_hash::FxHashMap;
use senrin_core::{Domain, Geometry, Progress, Result, memory};
use senrin_space::{Ray, Target};

use crate::lattice::{Lattice, Space, solid};

/// In cells: how near a particle comes to a solid.
pub const SKIN: f32 = 0.1;
/// Keeps the cells' centres off the faces of meshes that are built on round numbers.
const NUDGE: Vec3A = Vec3A::new(1.3e-3, 0.9e-3, 1.7e-3);

/// A mesh in the scene, and what is known of it wherever it goes.
#[derive(Clone, Default)]
pub struct Shape {
    pub mesh: Geometry,
    /// For each triangle: whether its part has an inside.
    pub is_closed: Arc<Vec<bool>>,
}

pub struct Solids {
    target: Target,
    is_closed: Arc<Vec<bool>>,
    /// For each point, in cells a second. Empty if it stands still.
    velocities: Vec<Vec3>,
    bounds: [Vec3A; 2],
    /// Each is measured when liquid first comes near it.
    blocks: Mutex<FxHashMap<IVec3, Arc<OnceLock<Block>>>>,
}

/// A place on the surface.
pub struct Nearest {
    pub place: Vec3A,
    /// Toward the point that was asked about, or the side that a ray came from.
    pub normal: Vec3A,
    pub distance: f32,
    pub velocity: Vec3A,
    /// Whether its part has an inside.
    pub is_closed: bool,
}

impl Shape {
    /// With `is_hollow`, closed parts are only their skins too.
    pub fn new(mesh: Geometry, is_hollow: bool) -> Self {
        let is_closed = if is_hollow { vec![false; mesh.triangles().len()] } else { in_closed_part(&mesh) };
        Self { mesh, is_closed: is_closed.into() }
    }

    /// The points that pass, which must be whole parts, with their triangles. Also gives their old numbers.
    pub fn part(&self, has: impl Fn(u32) -> bool) -> (Self, Vec<u32>) {
        let points = Vec::from_iter((0..self.mesh.positions().len() as u32).filter(|point| has(*point)));
        let mut numbers = vec![0; self.mesh.positions().len()];
        points.iter().zip(0..).for_each(|(old, new)| numbers[*old as usize] = new);
        let own = self.mesh.triangles().iter().zip(self.is_closed.iter()).filter(|(triangle, _)| has(triangle[0]));
        let (triangles, is_closed): (Vec<_>, Vec<_>) =
            own.map(|(own, is_closed)| (own.map(|old| numbers[old as usize]), *is_closed)).unzip();
        let positions = Vec::from_iter(points.iter().map(|point| self.mesh.positions()[*point as usize]));
        (Self { mesh: Geometry::from_points(positions).with_triangles(triangles), is_closed: is_closed.into() }, points)
    }

    pub fn closed_parts(&self) -> Geometry {
        let triangles = self.mesh.triangles().iter().zip(self.is_closed.iter()).filter(|(_, is_closed)| **is_closed);
        Geometry::from_points(self.mesh.positions().to_vec()).with_triangles(triangles.map(|own| *own.0).collect())
    }

    /// Where it is. `None` if it has no faces.
    pub fn solids(&self, space: &Space, progress: Progress<'_>) -> Result<Option<Solids>> {
        let placed = || Solids::new(self, |point| space.local(self.mesh.positions()[point]), Vec::new(), progress);
        (!self.mesh.triangles().is_empty()).then(placed).transpose()
    }
}

impl Solids {
    /// `place` gives each of the shape's points, in cells.
    pub fn new(
        shape: &Shape,
        place: impl Fn(usize) -> Vec3A + Sync,
        velocities: Vec<Vec3>,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let points = memory::filled(shape.mesh.positions().len(), |point| Vec3::from(place(point) + NUDGE));
        let mesh = Geometry::from_points(points).with_triangles(shape.mesh.triangles().to_vec());
        let bounds = mesh.bounds().map_or([Vec3A::ZERO; 2], |bounds| [bounds.min.into(), bounds.max.into()]);
        let target = Target::new(&mesh, Domain::Triangle, progress)?.for_nearest();
        Ok(Self { target, is_closed: shape.is_closed.clone(), velocities, bounds, blocks: Mutex::default() })
    }

    /// Whether any of it may lie in the box.
    #[inline]
    pub fn may_reach(&self, low: Vec3A, high: Vec3A) -> bool {
        (self.bounds[0].cmple(high) & self.bounds[1].cmpge(low)).all()
    }

    /// The block that starts at a cell, whose numbers are multiples of [`SIDE`].
    pub fn block(&self, corner: IVec3) -> Option<Arc<OnceLock<Block>>> {
        let (low, high) = (corner.as_vec3a() - BAND, (corner + SIDE).as_vec3a() + BAND);
        self.may_reach(low, high).then(|| {
            let slot = self.blocks.lock().unwrap_or_else(PoisonError::into_inner).entry(corner).or_default().clone();
            // It uses no rayon, so a thread that waits here is never waited for.
            slot.get_or_init(|| Block::new(self, corner));
            slot
        })
    }

    fn at_site(&self, triangle: u32, weights: Vec3, toward: impl FnOnce(Vec3A) -> Vec3A) -> Nearest {
        let site = self.target.site(triangle, weights);
        let [a, b, c] = self.target.geometry.corners(site.points).map(Vec3A::from);
        let (place, facing) =
            (a * weights.x + b * weights.y + c * weights.z, (b - a).cross(c - a).normalize_or(Vec3A::Z));
        let away = toward(place);
        let speeds = site
            .blend_of()
            .map(|(point, share)| self.velocities.get(point as usize).map_or(Vec3::ZERO, |own| *own * share));
        let normal = facing * facing.dot(away).signum();
        Nearest {
            place,
            normal,
            distance: away.length(),
            velocity: speeds.into_iter().sum::<Vec3>().into(),
            is_closed: self.is_closed[triangle as usize],
        }
    }

    pub fn nearest(&self, point: Vec3A, reach: f32, hint: &mut usize) -> Option<Nearest> {
        let (triangle, weights) = self.target.nearest(point.into(), reach, hint)?;
        let nearest = self.at_site(triangle, weights, |place| point - place);
        // So near, the way to the point is mostly rounding.
        let normal = if nearest.distance > 0.02 { (point - nearest.place) / nearest.distance } else { nearest.normal };
        Some(Nearest { normal, ..nearest })
    }

    /// The first face on the way from one place to `beyond` past another.
    #[inline]
    pub fn crossing(&self, from: Vec3A, to: Vec3A, beyond: f32) -> Option<Nearest> {
        let (direction, length) = (to - from).normalize_and_length();
        let hit = self
            .target
            .bvh()
            .nearest(&Ray { origin: from, direction }, 0.0, length + beyond)
            .filter(|_| length > 0.0)?;
        Some(Nearest { distance: hit.distance, ..self.at_site(hit.triangle, hit.weights.into(), |_| -direction) })
    }

    /// Where a particle ends that sets out from one place for another, sliding along what it meets. `touch` is told of
    /// each face, and `held` brings a place into the tank.
    #[inline]
    pub fn slide(
        &self,
        mut from: Vec3A,
        mut to: Vec3A,
        held: impl Fn(Vec3A) -> Vec3A,
        mut touch: impl FnMut(&Nearest),
    ) -> Vec3A {
        for _ in 0..3 {
            let is_too_near = |face: &Nearest| (to - face.place).dot(face.normal) < 0.5 * SKIN;
            let Some(face) = self.crossing(from, to, SKIN).filter(is_too_near) else { return to };
            touch(&face);
            let height = (from - face.place).dot(face.normal);
            from = from.lerp(face.place, (1.0 - SKIN / height.max(1e-9)).max(0.0));
            to = held(to + face.normal * (SKIN - (to - face.place).dot(face.normal)));
        }
        from
    }

    /// For each centre of a cube of cells that starts at `corner`: whether it is in a closed part.
    fn inside(&self, corner: Vec3A, side: u32) -> (Lattice, Vec<bool>) {
        let (lattice, middle, tree) =
            (Lattice::new(UVec3::splat(side)), corner + 0.5 * side as f32, &self.target.bvh().tree);
        let mut near = Vec::new();
        for axis in Vec3A::AXES {
            let [from, to] = [self.bounds[0] - 1.0, self.bounds[1] + 1.0].map(|end| middle + axis * (end - middle));
            tree.beside(from, to, 0.5 * side as f32 - 0.49, |leaf| near.extend(tree.items_of(leaf)));
        }
        near.retain(|triangle| self.is_closed[*triangle as usize]);
        near.sort_unstable();
        near.dedup();
        let mesh = &self.target.geometry;
        let corners =
            |triangle: u32| mesh.corners(mesh.triangles()[triangle as usize]).map(|point| Vec3A::from(point) - corner);
        let triangles = Vec::from_iter(near.into_iter().map(corners));
        (lattice, solid::inside(&lattice, &triangles, Progress::default()).expect("nothing cancels it"))
    }

    pub fn contains(&self, point: Vec3A) -> bool {
        self.may_reach(point, point) && {
            let (lattice, is_inside) = self.inside(point - 0.5, 1);
            is_inside[lattice.index(UVec3::ZERO)]
        }
    }
}
