//! Geometry at a moment between two frames.

use glam::{Quat, Vec3};
use rustc_hash::FxHashMap;

use super::{Domain, Geometry, names};
use crate::{Column, Result, memory};

impl Geometry {
    /// What it is `share` of the way to `next`, which comes `seconds` later.
    ///
    /// The elements are those of the nearer frame. A point that both have, by its `id` or because their shapes are the
    /// same, moves in a straight line and blends its attributes. Any other follows its `velocity`.
    pub fn between(&self, next: &Self, share: f32, seconds: f32) -> Result<Self> {
        let (near, far, share, seconds) =
            if share <= 0.5 { (self, next, share, seconds) } else { (next, self, 1.0 - share, -seconds) };
        if share == 0.0 {
            return Ok(near.clone());
        }
        let (partners, velocities) = (near.partners_in(far)?, near.values_on::<Vec3>(names::VELOCITY, Domain::Point)?);
        let mut blended = near.clone().with_positions(memory::filled(partners.len(), |i| match partners[i] {
            Some(other) => near.positions[i].lerp(far.positions[other as usize], share),
            None => near.positions[i] + velocities.as_ref().map_or(Vec3::ZERO, |all| all[i] * share * seconds),
        }));
        for (name, own) in near.attributes().filter(|(_, own)| own.domain == Domain::Point) {
            let Some(other) = far.attribute(name).filter(|other| other.domain == Domain::Point) else { continue };
            let is_an_event = [names::HIT_POSITION, names::HIT_TIME].contains(&name);
            if matches!(own.values, Column::Bool(_) | Column::Int(_))
                || is_an_event
                || own.values.kind() != other.values.kind()
            {
                continue;
            }
            let (from, to) = (own.values.values::<Vec3>()?, other.values.values::<Vec3>()?);
            let mixed = memory::filled(from.len(), |i| {
                let value = partners[i].map_or(from[i], |other| from[i].lerp(to[other as usize], share));
                if name == names::ROTATION && near.has_instances() {
                    let [own, other] =
                        [from[i], partners[i].map_or(from[i], |other| to[other as usize])].map(Quat::from_scaled_axis);
                    return own.lerp(other, share).to_scaled_axis();
                }
                if name == names::NORMAL { value.normalize_or(from[i]) } else { value }
            });
            let values = match own.values {
                Column::Float(_) => memory::filled(mixed.len(), |i| mixed[i].x).into(),
                _ => Column::from(mixed).convert(own.values.kind())?,
            };
            blended = blended.with_attribute(name, Domain::Point, values);
        }
        Ok(blended.with_tables_of(near))
    }

    /// For each point, the same point in another frame of the geometry.
    #[doc(hidden)]
    pub fn partners_in(&self, other: &Self) -> Result<Vec<Option<u32>>> {
        let count = self.positions.len();
        let ids = |geometry: &Self| geometry.values_on::<i32>(names::ID, Domain::Point);
        let is_paired = match (ids(self)?, ids(other)?) {
            (Some(own), Some(others)) if own != others => {
                // The points of a trail share one id, which then pairs nothing.
                let mut places = FxHashMap::with_capacity_and_hasher(others.len(), Default::default());
                for (&id, index) in others.iter().zip(0u32..) {
                    places.entry(id).and_modify(|place| *place = None).or_insert(Some(index));
                }
                return Ok(memory::filled(count, |i| places.get(&own[i]).copied().flatten()));
            }
            // Solvers shuffle their particles, so their order says nothing.
            (None, _) if self.attribute(names::VELOCITY).is_some() && self.loose_points().count() == count => false,
            _ => {
                count == other.positions.len()
                    && (&self.triangles, &self.polylines) == (&other.triangles, &other.polylines)
            }
        };
        Ok(memory::filled(count, |i| is_paired.then_some(i as u32)))
    }
}
