use std::collections::BTreeMap;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::names::usual::{USUAL_GRAVITY, USUAL_LIFE, USUAL_SHUTTER};
use super::{Domain, Geometry, Polyline, names};
use crate::{Color, Column, Element, Kind, PerElement, Result, memory};

/// Of the prototypes that start and end alike, so that thousands of them do not take quadratic time.
const MOST_COMPARED: usize = 16;

impl Geometry {
    /// All the parts in one geometry, in order.
    ///
    /// An attribute takes the widest type that the parts give it, and moves to the points if they
    /// disagree about its domain. A part without it gets its own normals and rest positions, white, a brightness and a gain of 1,
    /// a star's usual life, gravity and shutter, or zero.
    pub fn merge(parts: &[Self]) -> Result<Self> {
        let parts: Vec<&Self> = parts.iter().filter(|part| !part.is_empty()).collect();
        if let [only] = parts[..] {
            return Ok(only.clone());
        }
        let (prototypes, mut renumbered) = with_shared_prototypes(&parts);
        let tables = super::tables::shared_by(&mut renumbered);
        let parts = Vec::from_iter(renumbered.iter());
        let mut layout: BTreeMap<&str, (Domain, Kind)> = BTreeMap::new();
        for (name, attribute) in parts.iter().flat_map(|part| part.attributes()) {
            let (domain, kind) = layout.entry(name).or_insert((attribute.domain, attribute.values.kind()));
            *domain = if *domain == attribute.domain { *domain } else { Domain::Point };
            *kind = attribute.values.kind().max(*kind);
        }
        let total = |domain| parts.iter().map(|part| part.len(domain) as u64).sum();
        let width = |on| 12 * (1 + layout.values().filter(|(domain, _)| *domain == on).count());
        let mut positions = Vec::with_capacity(memory::ensure(total(Domain::Point), width(Domain::Point), "points")?);
        let mut triangles =
            Vec::with_capacity(memory::ensure(total(Domain::Triangle), width(Domain::Triangle), "triangles")?);
        let mut polylines = Vec::new();
        for part in &parts {
            let offset = positions.len() as u32;
            positions.extend_from_slice(part.positions());
            polylines.extend(part.polylines().iter().map(|line| Polyline { start: line.start + offset, ..*line }));
            triangles.extend(part.triangles().iter().map(|triangle| triangle.map(|corner| corner + offset)));
        }
        let mut merged = Self::from_points(positions).with_polylines(polylines).with_triangles(triangles);
        for (name, (domain, kind)) in layout {
            let values = match kind {
                Kind::Bool => joined::<bool>(&parts, name, domain),
                Kind::Int => joined::<i32>(&parts, name, domain),
                Kind::Float => joined::<f32>(&parts, name, domain),
                Kind::Vector => joined::<Vec3>(&parts, name, domain),
                Kind::Color => joined::<Color>(&parts, name, domain),
            };
            merged = merged.with_attribute(name, domain, values?);
        }
        Ok(Self { tables, ..merged.with_prototypes(prototypes) })
    }

    /// An attribute's values, or what stands for them where it is missing.
    #[doc(hidden)]
    pub fn values_or_usual<T: Element>(&self, name: &str, domain: Domain) -> Result<PerElement<T>> {
        let uniform = |value| PerElement::Uniform(T::from_vector(value));
        Ok(match (self.values_on::<T>(name, domain)?, name) {
            (Some(values), _) => PerElement::Varying(values),
            (None, names::NORMAL) => PerElement::Varying(Column::Vector(self.normals_on(domain)).values()?),
            (None, names::COLOR | names::TEXTURE_TINT | names::BRIGHTNESS | names::GAIN) => uniform(Vec3::ONE),
            (None, names::REST) => PerElement::Varying(self.positions_on(domain).values()?),
            (None, names::LIFE) => uniform(Vec3::splat(USUAL_LIFE)),
            (None, names::ACCELERATION) => uniform(USUAL_GRAVITY),
            (None, names::SHUTTER) => uniform(Vec3::splat(USUAL_SHUTTER)),
            (None, _) => PerElement::Uniform(T::default()),
        })
    }
}

fn joined<T: Element>(parts: &[&Geometry], name: &str, domain: Domain) -> Result<Column> {
    let mut all = Vec::with_capacity(parts.iter().map(|part| part.len(domain)).sum());
    for part in parts {
        match part.values_or_usual::<T>(name, domain)? {
            PerElement::Varying(values) => all.extend_from_slice(&values),
            PerElement::Uniform(value) => all.resize(all.len() + part.len(domain), value),
        }
    }
    Ok(all.into())
}

/// One list of the prototypes in use, each once, and the parts with their instances numbered by it.
fn with_shared_prototypes(parts: &[&Geometry]) -> (Vec<Geometry>, Vec<Geometry>) {
    let (mut prototypes, mut numbers) = (Vec::<Geometry>::new(), FxHashMap::<_, Vec<usize>>::default());
    if !parts.iter().any(|part| part.has_instances()) {
        return (prototypes, parts.iter().copied().cloned().collect());
    }
    let mut number_of = |prototype: &Geometry| {
        // A simulation's state may have come from disk, so equal shapes count as one too.
        let ends = [prototype.positions.first(), prototype.positions.last()];
        let likeness = (prototype.positions.len(), ends.map(|end| end.map(|point| point.to_array().map(f32::to_bits))));
        let alike = numbers.entry(likeness).or_default();
        let is_same = |other: &Geometry| other.shares_everything_with(prototype) || other == prototype;
        let known = alike.iter().rev().take(MOST_COMPARED).copied().find(|&index| is_same(&prototypes[index]));
        let index = known.unwrap_or_else(|| {
            alike.push(prototypes.len());
            prototypes.push(prototype.clone());
            prototypes.len() - 1
        });
        index as i32 + 1
    };
    let renumbered = parts.iter().map(|&part| {
        let Some(instances) = part.instances() else { return part.clone().without_attribute(names::INSTANCE) };
        let mut known = FxHashMap::default();
        let shapes = (0..part.positions.len()).map(|point| {
            let own = instances.prototype_of(point);
            own.map_or(0, |own| *known.entry(own).or_insert_with(|| number_of(&part.prototypes[own])))
        });
        part.clone().with_attribute(names::INSTANCE, Domain::Point, Vec::from_iter(shapes))
    });
    let renumbered = renumbered.collect();
    (prototypes, renumbered)
}
