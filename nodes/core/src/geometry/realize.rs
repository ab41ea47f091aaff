//! Real copies in place of instances.

use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use super::{Domain, Geometry, Instances, Placement, Polyline, names};
use crate::{Color, Column, Progress, Result, bail, memory};

impl Geometry {
    /// With a real copy in place of each instance. What was no instance comes first, and then the copies of each
    /// prototype. Each copy takes its point's attributes, but keeps its own normals and `uv`, and is tinted by its `color`.
    pub fn realized(self, progress: Progress<'_>) -> Result<Self> {
        let Some(instances) = self.instances() else { return Ok(self) };
        let most_columns = self.prototypes.iter().map(|own| own.attributes().count()).max().unwrap_or(0);
        let width = 12 * (1 + most_columns + self.attributes().count());
        memory::ensure(self.real_len(Domain::Point), width, "points of instances made real")?;
        memory::ensure(self.real_len(Domain::Triangle), 24, "triangles of instances made real")?;
        let (carried, mut parts) = (instances.carried(), vec![instances.rest()]);
        for (prototype, points) in self.prototypes.iter().zip(instances.by_prototype()) {
            progress.check()?;
            if !prototype.is_empty() && !points.is_empty() {
                parts.push(copies(prototype, &points, &instances, &carried)?);
            }
        }
        Self::merge(&parts)
    }
}

fn copies(prototype: &Geometry, points: &[u32], instances: &Instances, carried: &Geometry) -> Result<Geometry> {
    let placements = memory::filled(points.len(), |copy| instances.placement(points[copy] as usize));
    let placed = |values: &[Vec3], place: fn(&Placement, Vec3A) -> Vec3A| {
        memory::filled(points.len() * values.len(), |i| {
            Vec3::from(place(&placements[i / values.len()], values[i % values.len()].into()))
        })
    };
    let (stride, lines, faces) = (prototype.positions().len(), prototype.polylines(), prototype.triangles());
    let positions = placed(prototype.positions(), Placement::point);
    if !positions.par_iter().all(|point| point.is_finite()) {
        bail!("the instances are so large that points land at infinity");
    }
    let polylines = memory::filled(points.len() * lines.len(), |i| {
        let line = lines[i % lines.len()];
        Polyline { start: line.start + (i / lines.len() * stride) as u32, ..line }
    });
    let triangles = memory::filled(points.len() * faces.len(), |i| {
        let (copy, [a, b, c]) = (i / faces.len(), faces[i % faces.len()]);
        if placements[copy].mirrors() { [a, c, b] } else { [a, b, c] }.map(|corner| corner + (copy * stride) as u32)
    });
    let mut copies = Geometry::from_points(positions).with_polylines(polylines).with_triangles(triangles);
    for (name, own) in prototype.attributes().filter(|(name, _)| carried.attribute(name).is_none()) {
        let values = match (name, &own.values) {
            (names::NORMAL, Column::Vector(normals)) => placed(normals, Placement::normal).into(),
            (names::VELOCITY | names::OFFSET, Column::Vector(vectors)) => {
                placed(vectors, |at, own| at.linear() * own).into()
            }
            (_, values) => values.gather(points.len() * values.len(), |i| i % values.len()),
        };
        copies = copies.with_attribute(name, own.domain, values);
    }
    let owners = memory::filled(points.len() * stride, |i| points[i / stride]);
    let copies = copies.with_attributes_of(carried, Domain::Point, &owners);
    let tints = carried.values_on::<Vec3>(names::COLOR, Domain::Point)?;
    let (Some(own), Some(tints)) = (prototype.attribute(names::COLOR), tints) else {
        return Ok(if prototype.tables.is_empty() { copies } else { copies.with_tables_of(prototype) });
    };
    let tinted = |colors: &[Vec3]| {
        let color = |i: usize| Color(colors[i % colors.len()] * tints[points[i / colors.len()] as usize]);
        memory::filled(points.len() * colors.len(), color)
    };
    let mut copies = copies.with_attribute(names::COLOR, own.domain, tinted(&own.values.values()?));
    if prototype.textured().is_some() {
        let own = prototype.values_or_usual(names::TEXTURE_TINT, Domain::Point)?.into_values(stride);
        copies = copies.with_attribute(names::TEXTURE_TINT, Domain::Point, tinted(&own));
    }
    Ok(if prototype.tables.is_empty() { copies } else { copies.with_tables_of(prototype) })
}
