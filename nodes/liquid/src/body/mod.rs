//! Rigid bodies that the liquid carries. In here lengths are in cells, and a cell of liquid has a mass of 1.

mod contacts;

use std::ops::{AddAssign, Mul};

pub use contacts::advance;
use glam::{DMat3, DVec3, Mat3A, Quat, Vec3, Vec3A};
use senrin_core::{Domain, Geometry, Progress, Result, bail, names};

use crate::solids::{Shape, Solids};
use crate::tank::Tank;

const SPIN: &str = "spin";
/// What its contacts gave in the last step, for each second.
const SUPPORT: [&str; 2] = ["support", "support_spin"];
const MOST_FEELERS: usize = 96;

/// A push and a twist, or a velocity and a spin.
#[derive(Clone, Copy, Default)]
pub struct Push {
    pub linear: Vec3A,
    pub angular: Vec3A,
}

#[derive(Clone)]
pub struct Body {
    /// In metres, round its centre of mass.
    pub shape: Shape,
    /// As it starts, in the scene.
    pub centre: Vec3,
    pub velocity: Vec3,
    /// As a share of the liquid's.
    density: f32,
    volume: f32,
    /// For a mass of 1, in metres.
    inertia: Mat3A,
    /// The points by which it meets other things, in metres.
    feelers: Vec<Vec3A>,
    /// The side of the tank's cells.
    pub cell: f32,
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub centre: Vec3A,
    pub rotation: Quat,
    pub motion: Push,
    support: Push,
}

impl AddAssign for Push {
    fn add_assign(&mut self, other: Self) {
        *self = Self { linear: self.linear + other.linear, angular: self.angular + other.angular };
    }
}

impl Mul<f32> for Push {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

impl Push {
    pub fn dot(self, other: Self) -> f32 {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }
}

impl Pose {
    pub fn velocity_at(&self, place: Vec3A) -> Vec3A {
        self.motion.linear + self.motion.angular.cross(place - self.centre)
    }

    pub fn push_at(&self, place: Vec3A, push: Vec3A) -> Push {
        Push { linear: push, angular: (place - self.centre).cross(push) }
    }

    pub fn world(&self, own: Vec3A) -> Vec3A {
        self.centre + self.rotation * own
    }

    pub fn local(&self, place: Vec3A) -> Vec3A {
        self.rotation.conjugate() * (place - self.centre)
    }
}

/// Each as far from those before it as can be: its corners, and the middles of its edges and faces.
fn feelers_of(mesh: &Geometry) -> Vec<Vec3A> {
    let faces = mesh
        .triangles()
        .iter()
        .step_by(1 + mesh.triangles().len() / 2000)
        .map(|own| mesh.corners(*own).map(Vec3A::from));
    let middles = faces.flat_map(|[a, b, c]| [a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0]);
    let all = mesh.positions().iter().map(|point| Vec3A::from(*point)).chain(middles);
    let (mut all, mut feelers) = (Vec::from_iter(all.map(|point| (point, 1e6 * point.length_squared()))), Vec::new());
    while let Some(&(next, _)) =
        all.iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|far| far.1 > 0.0 && feelers.len() < MOST_FEELERS)
    {
        feelers.push(next);
        all.iter_mut().for_each(|(point, gap)| *gap = gap.min(point.distance_squared(next)));
    }
    feelers
}

impl Body {
    /// `density` is in kg/m³.
    pub fn new(mesh: Geometry, density: f32, velocity: Vec3, cell: f32) -> Result<Self> {
        // Sums over the tetrahedra between each triangle and the middle.
        let middle = mesh.bounds().map_or(DVec3::ZERO, |bounds| bounds.center().as_dvec3());
        let (mut volume, mut moment, mut spread) = (0.0, DVec3::ZERO, DMat3::ZERO);
        let outer = |v: DVec3| DMat3::from_cols(v * v.x, v * v.y, v * v.z);
        for &triangle in mesh.triangles() {
            let [a, b, c] = mesh.corners(triangle).map(|corner| corner.as_dvec3() - middle);
            let own = a.dot(b.cross(c)) / 6.0;
            (volume, moment) = (volume + own, moment + (a + b + c) * own / 4.0);
            spread += (outer(a) + outer(b) + outer(c) + outer(a + b + c)) * (own / 20.0);
        }
        let spread = spread * (1.0 / volume) - outer(moment / volume);
        let inertia = DMat3::IDENTITY * (spread.x_axis.x + spread.y_axis.y + spread.z_axis.z) - spread;
        if !(volume.abs() > 1e-3 * f64::from(cell).powi(3) && inertia.determinant() > 0.0) {
            bail!("a body must enclose some volume; give a sheet thickness with `extrude`");
        }
        let centre = (middle + moment / volume).as_vec3();
        let points = Vec::from_iter(mesh.positions().iter().map(|point| *point - centre));
        let mesh = mesh.with_positions(points).without_attribute(names::VELOCITY);
        let (feelers, inertia) = (feelers_of(&mesh), Mat3A::from(inertia.as_mat3()));
        Ok(Self {
            shape: Shape::new(mesh, false),
            centre,
            velocity,
            density: density / 1000.0,
            volume: volume.abs() as f32,
            inertia,
            feelers,
            cell,
        })
    }

    /// The change in its motion that a push makes.
    pub fn kick(&self, pose: &Pose, push: Push) -> Push {
        let (mass, turn) = (self.density * self.volume / self.cell.powi(3), Mat3A::from_quat(pose.rotation));
        let twist = (self.inertia * (1.0 / self.cell.powi(2))).inverse() * (turn.transpose() * push.angular);
        Push { linear: push.linear / mass, angular: turn * twist / mass }
    }

    fn radius(&self) -> f32 {
        self.feelers.first().map_or(0.0, |farthest| farthest.length() / self.cell)
    }

    pub fn top_speed(&self, pose: &Pose) -> f32 {
        pose.motion.linear.length() + pose.motion.angular.length() * self.radius()
    }

    pub fn solids(&self, pose: &Pose, tank: &Tank, progress: Progress<'_>) -> Result<Solids> {
        let place = |point: usize| pose.world(Vec3A::from(self.shape.mesh.positions()[point]) / tank.cell);
        Solids::new(&self.shape, place, Vec::new(), progress)
    }

    pub fn first_pose(&self, tank: &Tank) -> Pose {
        let motion = Push { linear: Vec3A::from(self.velocity) / tank.cell, ..Push::default() };
        Pose { centre: tank.local(self.centre), rotation: Quat::IDENTITY, motion, support: Push::default() }
    }
}

/// What held each up in the last step is taken to go on, so that the liquid does not feel it fall into the floor.
pub fn fall(poses: &mut [Pose], gravity: Vec3, dt: f32) {
    for pose in poses {
        pose.motion += pose.support * dt;
        pose.motion.linear += Vec3A::from(gravity) * dt;
    }
}

/// Instances of their meshes, with all that a simulation needs to go on.
pub fn as_geometry(bodies: &[Body], poses: &[Pose], tank: &Tank) -> Geometry {
    if poses.is_empty() {
        return Geometry::default();
    }
    let column = |part: &dyn Fn(&Pose) -> Vec3A| Vec::from_iter(poses.iter().map(|pose| Vec3::from(part(pose))));
    Geometry::from_points(column(&|pose| tank.world(pose.centre).into()))
        .with_attribute(names::INSTANCE, Domain::Point, Vec::from_iter(1..=poses.len() as i32))
        .with_attribute(names::ROTATION, Domain::Point, column(&|pose| pose.rotation.to_scaled_axis().into()))
        .with_attribute(names::VELOCITY, Domain::Point, column(&|pose| pose.motion.linear * tank.cell))
        .with_attribute(SPIN, Domain::Point, column(&|pose| pose.motion.angular))
        .with_attribute(SUPPORT[0], Domain::Point, column(&|pose| pose.support.linear * tank.cell))
        .with_attribute(SUPPORT[1], Domain::Point, column(&|pose| pose.support.angular))
        .with_prototypes(bodies.iter().map(|body| body.shape.mesh.clone()).collect())
}

/// The reverse. A body that is not there yet is as it starts.
pub fn poses_of(state: &Geometry, bodies: &[Body], tank: &Tank) -> Result<Vec<Pose>> {
    let mut columns = Vec::new();
    for name in [names::ROTATION, names::VELOCITY, SPIN, SUPPORT[0], SUPPORT[1]] {
        columns.push(state.values_on::<Vec3>(name, Domain::Point)?.unwrap_or_default());
    }
    let pose = |(index, body): (usize, &Body)| {
        let Some(centre) = state.positions().get(index) else { return body.first_pose(tank) };
        let [rotation, velocity, spin, support, support_spin] =
            [0, 1, 2, 3, 4].map(|own| columns[own].get(index).map_or(Vec3A::ZERO, |own| (*own).into()));
        Pose {
            centre: tank.local(*centre),
            rotation: Quat::from_scaled_axis(rotation.into()),
            motion: Push { linear: velocity / tank.cell, angular: spin },
            support: Push { linear: support / tank.cell, angular: support_spin },
        }
    };
    Ok(bodies.iter().enumerate().map(pose).collect())
}
