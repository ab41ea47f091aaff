//! A shape where its node puts it, at any moment.

use std::sync::Arc;

use glam::{DAffine3, Vec3};
use rustc_hash::FxHashMap;
use senrin_core::{Domain, Geometry, Result, bail, memory, names};

use super::build::{Built, build};
use super::{Form, Node, Shape, curves};
use crate::read::rig::Moments;
use crate::read::{Reading, labels};

pub struct Object {
    pub name: String,
    node: Arc<Node>,
    shape: Shape,
    /// Kept from the first moment, if only its points will move.
    steady: Option<Steady>,
}

struct Steady {
    built: Built,
    /// For each point, the first that it shares a normal with. Empty unless normals must be made again.
    smooth_with: Vec<u32>,
    /// In the world's scale, so that areas compare between objects.
    rest: Arc<Vec<Vec3>>,
}

impl Object {
    pub fn new(name: String, node: Arc<Node>, shape: Shape) -> Self {
        Self { name, node, shape, steady: None }
    }

    pub fn moves(&self) -> bool {
        self.shape.changes() || self.node.moves()
    }

    /// Does now what need not be done again at each frame.
    pub fn prepare(&mut self, seconds: f64, reading: &mut Reading<'_>) -> Result<()> {
        if !self.shape.is_steady_mesh() {
            return Ok(());
        }
        let built = build(&self.shape, seconds, reading)?;
        let normals = built.geometry.values_on::<Vec3>(names::NORMAL, Domain::Point)?.filter(|_| self.shape.deforms());
        let (mut firsts, mut smooth_with) = (FxHashMap::default(), Vec::new());
        for (normal, point) in normals.iter().flat_map(|all| all.iter()).zip(0u32..) {
            let key = (built.sources[point as usize], (*normal * 1000.0).round().as_ivec3());
            smooth_with.push(*firsts.entry(key).or_insert(point));
        }
        // What grows from nothing has no size at its first moment.
        let world = self.node.worlds(seconds)?.into_iter().find(|world| world.matrix3.determinant() != 0.0);
        let rest = placed(built.geometry.positions(), world.unwrap_or_default()).into();
        self.steady = Some(Steady { built, smooth_with, rest });
        Ok(())
    }

    /// Each copy of it in the world. Those that move have `velocity`, unless the moments are all the same.
    pub fn copies(&self, moments: Moments, reading: &mut Reading<'_>) -> Result<Vec<Geometry>> {
        let Moments { before, now, after, apart } = moments;
        if !self.node.is_visible(now)? {
            return Ok(Vec::new());
        }
        let fresh;
        let (own, sources) = match &self.steady {
            Some(steady) => (self.deformed(steady, now)?, &steady.built.sources),
            None => {
                fresh = build(&self.shape, now, reading)?;
                (fresh.geometry.clone(), &fresh.sources)
            }
        };
        let own = labels::in_part(own, 1).with_part_names(vec![self.name.clone()]);
        let worlds = self.node.worlds(now)?;
        memory::ensure(worlds.len() as u64 * (own.bytes() as u64 / 1000 + 1), 3000, "kilobytes of instances")?;
        let end = |seconds: f64| -> Result<_> {
            let moved = Some(self.node.worlds(seconds)?).filter(|moved| moved.len() == worlds.len());
            Ok((self.points(sources, now, seconds)?, moved.unwrap_or_else(|| worlds.clone())))
        };
        let ends = (self.moves() && before != after)
            .then(|| Ok::<_, senrin_core::Error>([end(before)?, end(after)?]))
            .transpose()?;
        let copy = |(number, world): (usize, &DAffine3)| {
            reading.progress.check()?;
            let mut copy =
                with_scaled_radii(own.transformed(DAffine3::from_translation(-reading.origin) * *world)?, world)?;
            if let Some(ends) = &ends {
                let at = |end: usize, point: usize| ends[end].1[number].transform_point3(ends[end].0[point].as_dvec3());
                let velocities =
                    memory::filled(sources.len(), |point| ((at(1, point) - at(0, point)) / apart).as_vec3());
                if !velocities.iter().all(|velocity| velocity.is_finite()) {
                    bail!("the animation puts a point at NaN or infinity");
                }
                copy = copy.with_attribute(names::VELOCITY, Domain::Point, velocities);
            }
            if let Some(steady) = &self.steady {
                copy =
                    copy.with_attribute(names::REST, Domain::Point, senrin_core::Column::Vector(steady.rest.clone()));
            }
            if let Form::Curves { basis, .. } = self.shape.form { curves::smooth(copy, basis) } else { Ok(copy) }
        };
        worlds.iter().enumerate().map(copy).collect()
    }

    fn points(&self, sources: &[u32], now: f64, seconds: f64) -> Result<Vec<Vec3>> {
        let points = self.shape.points_at(now, seconds)?;
        if sources.iter().any(|&source| source as usize >= points.len()) {
            bail!("it has too few points for its faces");
        }
        Ok(memory::filled(sources.len(), |point| points[sources[point] as usize]))
    }

    /// Normals are made again, and are smooth wherever the file's were at first.
    fn deformed(&self, steady: &Steady, seconds: f64) -> Result<Geometry> {
        let Steady { built, smooth_with, .. } = steady;
        if !self.shape.deforms() {
            return Ok(built.geometry.clone());
        }
        let geometry = built.geometry.clone().with_positions(self.points(&built.sources, seconds, seconds)?);
        if smooth_with.is_empty() {
            return Ok(geometry);
        }
        let mut sums = vec![Vec3::ZERO; smooth_with.len()];
        for &triangle in geometry.triangles() {
            let facing = geometry.area_vector(triangle).normalize_or_zero().as_vec3();
            triangle.iter().for_each(|&corner| sums[smooth_with[corner as usize] as usize] += facing);
        }
        let normals = memory::filled(sums.len(), |point| sums[smooth_with[point] as usize].normalize_or(Vec3::Z));
        Ok(geometry.with_attribute(names::NORMAL, Domain::Point, normals))
    }
}

fn placed(points: &[Vec3], world: DAffine3) -> Vec<Vec3> {
    memory::filled(points.len(), |point| world.transform_point3(points[point].as_dvec3()).as_vec3())
}

pub fn with_scaled_radii(geometry: Geometry, world: &DAffine3) -> Result<Geometry> {
    let scale = world.matrix3.determinant().abs().cbrt() as f32;
    let Some(own) = geometry.attribute(names::RADIUS).filter(|own| scale != 1.0 && own.values.kind().is_scalar())
    else {
        return Ok(geometry);
    };
    let (domain, radii) = (own.domain, own.values.values::<f32>()?);
    Ok(geometry.with_attribute(names::RADIUS, domain, memory::filled(radii.len(), |i| radii[i] * scale)))
}
