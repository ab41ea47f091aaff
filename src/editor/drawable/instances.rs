//! Instances go to the graphics card as one mesh for each prototype, and a row of numbers for each place where it stands.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use senrin_core::glam::{Mat3, Vec3};
use senrin_core::{Domain, Geometry, Instances, Result, names};

use super::{Drawable, MOST_BYTES, Paint, false_colors};

/// More would make turning the view slow. The instances that are left over are shown as dots.
const MOST_DRAWN_TRIANGLES: u64 = 20_000_000;
/// Strands are not instanced, so up to this many of their points are made real.
const MOST_REAL_POINTS: u64 = 4_000_000;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Stand {
    axes: Mat3,
    position: Vec3,
    /// Below zero, its negative tints the mesh's own.
    color: Vec3,
}

impl Stand {
    pub const IN_PLACE: Self = Self { axes: Mat3::IDENTITY, position: Vec3::ZERO, color: Vec3::NEG_ONE };
}

pub struct Batch {
    /// Of the triangles, three for each.
    pub corners: Range<u32>,
    pub stands: Range<u32>,
}

impl Drawable {
    pub(super) fn with_instances(geometry: &Geometry, instances: &Instances, paint: Paint<'_>) -> Result<Self> {
        let has_strands = |shape: &Geometry| !shape.polylines().is_empty() || shape.loose_points().next().is_some();
        if instances.prototypes().iter().any(has_strands) && geometry.real_len(Domain::Point) <= MOST_REAL_POINTS {
            return Self::plain(&geometry.clone().realized(Default::default())?, paint);
        }
        let name = if let Paint::Attribute(name) = paint { name } else { names::COLOR };
        let colors = geometry.attribute_on(name, Domain::Point).map(|values| false_colors(&values)).transpose()?;
        let by_prototype = instances.by_prototype();
        let count: usize = by_prototype.iter().map(Vec::len).sum();
        let stride = geometry.real_len(Domain::Triangle).div_ceil(MOST_DRAWN_TRIANGLES).max(1) as usize;
        let stride = stride.max((2 * count * size_of::<Stand>()).div_ceil(MOST_BYTES));
        let stand = |&point: &u32| {
            let (placement, color) = (
                instances.placement(point as usize),
                colors.as_ref().map(|colors| colors.0[point as usize].max(Vec3::ZERO)),
            );
            let shape = instances.prototype_of(point as usize).map(|shape| &instances.prototypes()[shape]);
            let tints = name == names::COLOR && shape.is_some_and(|shape| shape.attribute(name).is_some());
            let color = color.map_or(Vec3::NEG_ONE, |color| if tints { -color.max(Vec3::splat(1e-6)) } else { color });
            Stand { axes: placement.linear().into(), position: placement.position, color }
        };
        let is_light = matches!(paint, Paint::Light(_));
        let mut drawable = Self::plain(&instances.rest(), if let Paint::Speed = paint { Paint::Plain } else { paint })?;
        let mut dots = Vec::new();
        for (shape, points) in instances.prototypes().iter().zip(&by_prototype) {
            let mesh = Self { strands: Vec::new(), ..Self::plain(shape, Paint::Plain)? };
            let is_added = !mesh.triangles.is_empty() && drawable.add(&mesh, points.iter().step_by(stride).map(stand));
            dots.extend(
                points.iter().enumerate().filter(|(place, _)| !is_added || place % stride != 0).map(|(_, point)| point),
            );
        }
        if !dots.is_empty() && !is_light {
            drawable.add(&Self::plain(&instances.carried().picked_points(&dots), Paint::Plain)?, []);
        }
        let legend = colors.and_then(|colors| colors.1).or(drawable.legend);
        Ok(Self {
            bounds: geometry.bounds(),
            legend,
            instance_count: count,
            is_partial: drawable.is_partial || !dots.is_empty(),
            ..drawable
        })
    }
}
