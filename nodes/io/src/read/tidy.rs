//! Repairs that let other nodes trust the attributes.

use glam::Vec3;
use senrin_core::{Column, Element, Geometry, each_column, memory, names};

use super::Reading;

/// Scanners write NaN for a normal or a measurement that they could not take, which is no reason to refuse the mesh.
pub fn finite_attributes(geometry: Geometry, reading: &mut Reading<'_>) -> Geometry {
    fn zeroed<T: Element>(values: &[T]) -> Column {
        memory::filled(values.len(), |i| if values[i].to_vector().is_finite() { values[i] } else { T::default() })
            .into()
    }
    let faulty = geometry.attributes().filter(|(_, attribute)| attribute.values.first_not_finite().is_some());
    let mended = faulty.fold(geometry.clone(), |result, (name, attribute)| {
        reading.warn(format_args!("NaN or infinite values of `{name}` were replaced"));
        result.with_attribute(name, attribute.domain, each_column!(&attribute.values, values => zeroed(values)))
    });
    mended.with_tables_of(&geometry)
}

/// Scales normals to unit length, and takes those that are zero from the triangles.
pub fn unit_normals(geometry: Geometry) -> Geometry {
    let Some(attribute) = geometry.attribute(names::NORMAL).cloned() else { return geometry };
    let Column::Vector(stored) = attribute.values else { return geometry };
    if stored.iter().all(|normal| (normal.length_squared() - 1.0).abs() < 1e-6) {
        return geometry;
    }
    let geometry = geometry.without_attribute(names::NORMAL);
    let has_gaps = stored.iter().any(|normal| normal.try_normalize().is_none());
    let computed = has_gaps.then(|| geometry.normals_on(attribute.domain));
    let normal = |i: usize| stored[i].normalize_or(computed.as_ref().map_or(Vec3::ZERO, |computed| computed[i]));
    geometry.with_attribute(names::NORMAL, attribute.domain, memory::filled(stored.len(), normal))
}
