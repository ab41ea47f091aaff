//! The one way in which a new geometry takes over the attributes, the instances and the tables of the one that it was made from.

use glam::Vec3;

use super::{Domain, Geometry, names};
use crate::{Column, memory};

#[doc(hidden)]
impl Geometry {
    /// Element `i` of `domain` takes the attributes of `old`'s element `sources[i]`.
    pub fn with_attributes_of(self, old: &Self, domain: Domain, sources: &[u32]) -> Self {
        let is_unchanged = sources.iter().copied().eq(0..old.len(domain) as u32);
        self.deriving(old, domain, |values| match is_unchanged {
            true => values.clone(),
            false => values.gather(sources.len(), |i| sources[i] as usize),
        })
    }

    /// Point `i` blends the attributes of the (point, weight) pairs of `sources(i)`.
    pub fn with_blended_attributes_of<I>(self, old: &Self, sources: impl Fn(usize) -> I + Sync) -> Self
    where
        I: IntoIterator<Item = (u32, f32)>,
    {
        let len = self.positions.len();
        let blended = self.deriving(old, Domain::Point, |values| values.blend(len, &sources));
        match blended.attribute(names::NORMAL).map(|own| (own.domain, &own.values)) {
            Some((Domain::Point, Column::Vector(normals))) => {
                let units = memory::filled(len, |i| normals[i].normalize_or_zero());
                blended.with_attribute(names::NORMAL, Domain::Point, units)
            }
            _ => blended,
        }
    }

    fn deriving(mut self, old: &Self, domain: Domain, change: impl Fn(&Column) -> Column) -> Self {
        if domain == Domain::Point {
            self.prototypes = old.prototypes.clone();
        }
        let own = old.attributes().filter(|(_, attribute)| attribute.domain == domain);
        let new = own.fold(self, |new, (name, attribute)| new.with_attribute(name, domain, change(&attribute.values)));
        if old.tables.is_empty() { new } else { new.with_tables_of(old) }
    }

    /// The points alone, with every attribute moved to them.
    pub fn as_points(&self) -> Self {
        let points = Self { positions: self.positions.clone(), prototypes: self.prototypes.clone(), ..Self::default() };
        let points = self.attributes().fold(points, |points, (name, own)| {
            points.with_attribute(name, Domain::Point, self.move_between(&own.values, own.domain, Domain::Point))
        });
        points.with_names_of(self)
    }

    /// Some of the points, loose, with every attribute.
    pub fn picked_points(&self, chosen: &[u32]) -> Self {
        let positions = memory::filled(chosen.len(), |i| self.positions[chosen[i] as usize]);
        Self::from_points(positions).with_attributes_of(&self.as_points(), Domain::Point, chosen)
    }

    /// With a stored `normal` made again, smooth, to suit a new shape. Loose points keep theirs.
    pub fn with_fresh_normals(self) -> Self {
        let Some(stale) = self.attribute(names::NORMAL).filter(|_| !self.triangles.is_empty()).cloned() else {
            return self;
        };
        let Column::Vector(old) = stale.values else { return self };
        let bare = self.without_attribute(names::NORMAL);
        let fresh = bare.normals_on(stale.domain);
        let normals = memory::filled(old.len(), |i| if fresh[i] == Vec3::ZERO { old[i] } else { fresh[i] });
        bare.with_attribute(names::NORMAL, stale.domain, normals)
    }
}
