//! Instances: points that each stand for a turned and scaled copy of a prototype.

use std::sync::Arc;

use glam::{DMat3, IVec3, Mat3A, Quat, Vec3, Vec3A};
use rayon::prelude::*;

use super::{Domain, Geometry, names};
use crate::{Element, PerElement, Result, memory};

/// Up to this many points in all, bounds are measured on every point of every instance.
const MOST_MEASURED: usize = 20_000_000;

/// Where a copy stands.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Placement {
    #[inline]
    pub fn linear(&self) -> Mat3A {
        let turn = Mat3A::from_quat(self.rotation);
        Mat3A::from_cols(turn.x_axis * self.scale.x, turn.y_axis * self.scale.y, turn.z_axis * self.scale.z)
    }

    #[inline]
    pub fn point(&self, own: Vec3A) -> Vec3A {
        Vec3A::from(self.position) + self.rotation * (own * Vec3A::from(self.scale))
    }

    /// Divides by the scale, in a form that a scale of zero survives.
    #[inline]
    pub fn normal(&self, own: Vec3A) -> Vec3A {
        let s = self.scale / self.scale.abs().max_element();
        let cofactors = Vec3A::new(s.y * s.z, s.z * s.x, s.x * s.y) * if self.mirrors() { -1.0 } else { 1.0 };
        (self.rotation * (own * cofactors)).normalize_or_zero()
    }

    #[inline]
    pub fn mirrors(&self) -> bool {
        self.scale.is_negative_bitmask().count_ones() % 2 == 1
    }
}

/// A geometry's instances, ready to be read.
#[derive(Clone)]
pub struct Instances {
    geometry: Geometry,
    shapes: Arc<Vec<i32>>,
    rotations: PerElement<Vec3>,
    scales: PerElement<Vec3>,
}

impl Instances {
    /// Of the points, whether or not a shape stands on them.
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    pub fn prototypes(&self) -> &[Geometry] {
        &self.geometry.prototypes
    }

    /// The position in [`Self::prototypes`] of what stands on a point, if anything does.
    #[inline]
    pub fn prototype_of(&self, point: usize) -> Option<usize> {
        usize::try_from(self.shapes[point]).ok()?.checked_sub(1).filter(|&index| index < self.prototypes().len())
    }

    #[inline]
    pub fn placement(&self, point: usize) -> Placement {
        let rotation = Quat::from_scaled_axis(self.rotations.get(point));
        let rotation = if rotation.is_finite() { rotation } else { Quat::IDENTITY };
        Placement { position: self.geometry.positions[point], rotation, scale: self.scales.get(point) }
    }

    /// For each prototype, the points that it stands on.
    pub fn by_prototype(&self) -> Vec<Vec<u32>> {
        let mut points = vec![Vec::new(); self.prototypes().len()];
        for point in 0..self.shapes.len() {
            self.prototype_of(point).into_iter().for_each(|prototype| points[prototype].push(point as u32));
        }
        points
    }

    /// For each prototype, a few of its outermost points.
    pub fn outlines(&self) -> Vec<Vec<Vec3>> {
        self.prototypes().par_iter().map(|prototype| outermost(&prototype.positions)).collect()
    }

    /// Each attribute of the points that their copies take in place of their own. Only `color` tints theirs instead.
    pub fn carried(&self) -> Geometry {
        let own = [names::INSTANCE, names::ROTATION, names::SCALE, names::NORMAL, names::UV];
        let points = self.geometry.as_points().with_prototypes(Vec::new());
        let are_models = self.prototypes().iter().any(|prototype| !prototype.tables.is_empty());
        own.into_iter().fold(if are_models { points.without_tables() } else { points }, Geometry::without_attribute)
    }

    /// The points that shapes stand on, and nothing else.
    pub fn alone(&self) -> Geometry {
        let points = (0..self.len() as u32).filter(|&point| self.prototype_of(point as usize).is_some());
        if points.clone().count() == self.len() {
            self.geometry.as_points()
        } else {
            self.geometry.picked_points(&Vec::from_iter(points))
        }
    }

    /// Everything in the geometry that is no instance.
    pub fn rest(&self) -> Geometry {
        let rest = self.geometry.without_loose_points(|point| self.prototype_of(point).is_some());
        [names::INSTANCE, names::ROTATION, names::SCALE]
            .into_iter()
            .fold(rest.with_prototypes(Vec::new()), Geometry::without_attribute)
    }
}

impl Geometry {
    /// Whether some points stand for copies of other geometry. [`Self::realized`] makes those copies.
    pub fn has_instances(&self) -> bool {
        !self.prototypes.is_empty() && !self.is_empty() && self.attribute(names::INSTANCE).is_some()
    }

    /// With plain points where the instances stood.
    #[doc(hidden)]
    pub fn without_shapes(self) -> Self {
        if self.prototypes.is_empty() {
            self
        } else {
            self.with_prototypes(Vec::new()).without_attribute(names::INSTANCE)
        }
    }

    #[doc(hidden)]
    pub fn prototypes(&self) -> &[Self] {
        &self.prototypes
    }

    /// Panics if one of them has instances.
    #[doc(hidden)]
    pub fn with_prototypes(mut self, prototypes: Vec<Self>) -> Self {
        assert!(!prototypes.iter().any(Self::has_instances), "a prototype has instances");
        self.prototypes =
            Arc::new(prototypes.into_iter().map(|own| Self { prototypes: Arc::default(), ..own }).collect());
        self
    }

    /// `None` if there are none. A colour or a vector in place of `instance` names no prototype.
    #[doc(hidden)]
    pub fn instances(&self) -> Option<Instances> {
        fn or<T: Element>(values: Result<Option<Arc<Vec<T>>>>, absent: T) -> PerElement<T> {
            values.ok().flatten().map_or(PerElement::Uniform(absent), PerElement::Varying)
        }
        let shapes = self.has_instances().then(|| self.values_on(names::INSTANCE, Domain::Point))?.ok()??;
        let rotations = or(self.values_on(names::ROTATION, Domain::Point), Vec3::ZERO);
        let scales = or(self.values_on(names::SCALE, Domain::Point), Vec3::ONE);
        Some(Instances { geometry: self.clone(), shapes, rotations, scales })
    }

    /// How many elements there would be with every instance made real.
    #[doc(hidden)]
    pub fn real_len(&self, domain: Domain) -> u64 {
        let Some(instances) = self.instances() else { return self.len(domain) as u64 };
        let prototypes = (0..self.positions.len()).filter_map(|point| instances.prototype_of(point));
        let (copies, elements) =
            prototypes.fold((0, 0), |sum, own| (sum.0 + 1, sum.1 + self.prototypes[own].len(domain) as u64));
        self.len(domain) as u64 + elements - if domain == Domain::Point { copies } else { 0 }
    }

    /// Folds over the points that bound it, those of its instances too, without making them real. Of very many
    /// instances, only the outermost points of each are taken.
    #[doc(hidden)]
    pub fn reduce_outline<T: Send>(
        &self,
        measure: impl Fn(Vec3) -> T + Sync,
        join: impl Fn(T, T) -> T + Sync,
    ) -> Option<T> {
        let Some(instances) = self.instances() else {
            let runs = self.positions.par_chunks(1 << 14);
            return runs.filter_map(|run| run.iter().map(|&point| measure(point)).reduce(&join)).reduce_with(&join);
        };
        let is_vast = self.real_len(Domain::Point) > MOST_MEASURED as u64;
        let outline = |own: &Self| if is_vast { outermost(&own.positions).into() } else { own.positions.clone() };
        let outlines: Vec<Arc<Vec<Vec3>>> = self.prototypes.par_iter().map(outline).collect();
        let of_point = |point: usize| {
            let Some(prototype) = instances.prototype_of(point) else { return Some(measure(self.positions[point])) };
            let placement = instances.placement(point);
            let (linear, position) = (placement.linear(), placement.position);
            outlines[prototype].iter().map(|&own| measure(position + linear * own)).reduce(&join)
        };
        (0..self.positions.len()).into_par_iter().filter_map(of_point).reduce_with(&join)
    }

    /// Turns and scales the instances where they stand. `None` if that would shear one, which its rotation and scale cannot say.
    pub(super) fn with_turned_instances(self, linear: DMat3) -> Option<Self> {
        let Some(instances) = self.instances() else { return Some(self) };
        let turned = memory::filled(self.positions.len(), |point| {
            let Placement { rotation, scale, .. } = instances.placement(point);
            let axes = linear * DMat3::from_quat(rotation.as_dquat());
            let mut stretch = glam::dvec3(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
            stretch.x *= linear.determinant().signum();
            let turn = axes * DMat3::from_diagonal(stretch.recip());
            let is_square = (turn.transpose() * turn).abs_diff_eq(DMat3::IDENTITY, 1e-4);
            match instances.prototype_of(point) {
                Some(_) => is_square
                    .then(|| (glam::DQuat::from_mat3(&turn).to_scaled_axis().as_vec3(), scale * stretch.as_vec3())),
                None => Some((instances.rotations.get(point), scale)),
            }
        });
        let (rotations, scales): (Vec<Vec3>, Vec<Vec3>) = turned.into_iter().collect::<Option<_>>()?;
        Some(self.with_attribute(names::ROTATION, Domain::Point, rotations).with_attribute(
            names::SCALE,
            Domain::Point,
            scales,
        ))
    }
}

/// The farthest point in each of 26 directions.
fn outermost(points: &[Vec3]) -> Vec<Vec3> {
    let directions =
        (0..27).map(|i| (IVec3::new(i % 3, i / 3 % 3, i / 9) - 1).as_vec3()).filter(|way| *way != Vec3::ZERO);
    let farthest = |way: Vec3| (0..points.len()).max_by(|&a, &b| points[a].dot(way).total_cmp(&points[b].dot(way)));
    std::collections::BTreeSet::from_iter(directions.filter_map(farthest))
        .into_iter()
        .map(|index| points[index])
        .collect()
}
