use std::collections::BTreeMap;

use glam::Vec3;

use super::{Domain, Geometry, Polyline, names};
use crate::{Color, Column, Element, Kind, Result, memory};

impl Geometry {
    /// All the parts in one geometry, in order.
    ///
    /// An attribute takes the widest type that the parts give it, and moves to the points if they
    /// disagree about its domain. A part without it gets its own normals, white, a brightness of 1, or zero.
    pub fn merge(parts: &[Self]) -> Result<Self> {
        let parts: Vec<&Self> = parts.iter().filter(|part| !part.is_empty()).collect();
        if let [only] = parts[..] {
            return Ok(only.clone());
        }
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
        Ok(merged)
    }
}

fn joined<T: Element>(parts: &[&Geometry], name: &str, domain: Domain) -> Result<Column> {
    let absent = if [names::COLOR, names::BRIGHTNESS].contains(&name) { Vec3::ONE } else { Vec3::ZERO };
    let mut all = Vec::with_capacity(parts.iter().map(|part| part.len(domain)).sum());
    for part in parts {
        match part.values_on::<T>(name, domain)? {
            Some(values) => all.extend_from_slice(&values),
            None if name == names::NORMAL => all.extend(part.normals_on(domain).iter().copied().map(T::from_vector)),
            None => all.resize(all.len() + part.len(domain), T::from_vector(absent)),
        }
    }
    Ok(all.into())
}
