//! Stars that come from other points, and take their attributes.

use std::sync::Arc;

use glam::Vec3;
use senrin_core::random::Random;
use senrin_core::{Context, Domain, Element, Field, Geometry, PerElement, Progress, Result, bail, memory, names};

use crate::star::{self, ACCELERATION, BIRTH, DRAG, LIFE};

/// About what a star of a shell takes, with the attributes that it inherits.
pub const BYTES_EACH: usize = 200;

#[derive(Clone, Copy)]
pub struct Child {
    pub parent: u32,
    pub id: i32,
    pub position: Vec3,
    pub velocity: Vec3,
    pub birth: f32,
    pub life: f32,
}

/// The air that each parent's children fly through.
pub struct Air {
    pub drag: PerElement<f32>,
    pub gravity: PerElement<Vec3>,
    pub wind: PerElement<Vec3>,
}

impl Air {
    pub fn of(ctx: &Context<'_>, parents: &Geometry) -> Result<Self> {
        Ok(Self {
            drag: ctx.per_element("drag", parents, Domain::Point)?,
            gravity: ctx.per_element("gravity", parents, Domain::Point)?,
            wind: ctx.per_element("wind", parents, Domain::Point)?,
        })
    }

    pub fn acceleration(&self, parent: usize) -> Vec3 {
        self.gravity.get(parent) + self.wind.get(parent) * self.drag.get(parent)
    }
}

/// Stars that are ready to fly.
pub fn stars(parents: &Geometry, children: &[Child], air: &Air, progress: Progress<'_>) -> Result<Geometry> {
    for (child, index) in children.iter().zip(0..) {
        star::check_finite(child.position + child.velocity + child.birth + child.life, index)?;
    }
    let parent = |i: usize| children[i].parent as usize;
    let own = [
        names::STEPPED,
        names::HITS,
        names::HIT_POSITION,
        names::HIT_TIME,
        names::TIME,
        names::NORMAL,
        names::ID,
        names::VELOCITY,
        BIRTH,
        LIFE,
        DRAG,
        ACCELERATION,
    ];
    let stars = Geometry::from_points(memory::filled(children.len(), |i| children[i].position));
    progress.check()?;
    let stars = inheriting(stars, parents, parent, &own);
    progress.check()?;
    let stars = with(stars, names::ID, |i| children[i].id);
    let stars = with(stars, names::VELOCITY, |i| children[i].velocity);
    let stars = with(stars, BIRTH, |i| children[i].birth);
    let stars = with(stars, LIFE, |i| children[i].life);
    let stars = with(stars, DRAG, |i| air.drag.get(parent(i)));
    Ok(with(stars, ACCELERATION, |i| air.acceleration(parent(i))))
}

/// Gives each point the attributes of its `source` among the points of `from`.
pub fn inheriting(
    mut points: Geometry,
    from: &Geometry,
    source: impl Fn(usize) -> usize + Sync,
    left_out: &[&str],
) -> Geometry {
    for (name, attribute) in from.attributes().filter(|(name, _)| !left_out.contains(name)) {
        let values = from.move_between(&attribute.values, attribute.domain, Domain::Point);
        let values = values.gather(points.positions().len(), &source);
        points = points.with_attribute(name, Domain::Point, values);
    }
    points
}

pub fn with<T: Element>(points: Geometry, name: &str, value: impl Fn(usize) -> T + Sync + Send) -> Geometry {
    let values = memory::filled(points.positions().len(), value);
    points.with_attribute(name, Domain::Point, values)
}

/// The `id` of each point, or its index.
pub fn ids(ctx: &Context<'_>, points: &Geometry) -> Result<Arc<Vec<i32>>> {
    Field::id().evaluate(points, Domain::Point, ctx.progress())?.values()
}

pub fn new_id(random: &mut Random) -> i32 {
    (random.bits() >> 33) as i32
}

/// The points on a port, or one at the origin if nothing is wired to it.
pub fn points_or_origin(ctx: &Context<'_>, port: &str) -> Result<Geometry> {
    Ok(ctx.if_wired(port)?.unwrap_or_else(|| Geometry::from_points(vec![Vec3::ZERO])))
}

/// The sum of counts that may each be absurd, if there is room for that many stars.
pub fn room_for(counts: impl Iterator<Item = u64>, what: &str) -> Result<usize> {
    match counts.fold(0, u64::saturating_add) {
        u64::MAX => bail!("there would be too many {what} to count"),
        total => memory::ensure(total, BYTES_EACH, what),
    }
}
