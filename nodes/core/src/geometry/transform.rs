use std::sync::Arc;

use glam::{DAffine3, DMat3, Vec3};

use super::{Attribute, Geometry, names};
use crate::{Column, Progress, Result, bail, memory};

impl Geometry {
    /// Moves the points, and turns normals, velocities and offsets with them. A mirror image keeps its outside.
    /// Instances are made real only if they would be sheared.
    pub fn transformed(&self, new_from_old: DAffine3) -> Result<Self> {
        let Some(mut moved) = self.clone().with_turned_instances(new_from_old.matrix3) else {
            return self.clone().realized(Progress::default())?.transformed(new_from_old);
        };
        let position = |i: usize| new_from_old.transform_point3(self.positions[i].as_dvec3()).as_vec3();
        moved.positions = Arc::new(memory::filled(self.positions.len(), position));
        if !moved.positions.iter().all(|point| point.is_finite()) {
            bail!("the transform sends points to infinity");
        }
        let linear = new_from_old.matrix3;
        let mirrors = linear.determinant() < 0.0;
        // The cofactors turn normals as the inverse transpose does, and exist for a flattening too.
        let (x, y, z) = (linear.x_axis, linear.y_axis, linear.z_axis);
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * if mirrors { -1.0 } else { 1.0 };
        moved.turn(names::NORMAL, |normal| (cofactors * normal.as_dvec3()).normalize_or_zero().as_vec3());
        for name in [names::VELOCITY, names::OFFSET] {
            moved.turn(name, |vector| (linear * vector.as_dvec3()).as_vec3());
        }
        if mirrors {
            moved.triangles = Arc::new(self.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect());
        }
        Ok(moved)
    }

    fn turn(&mut self, name: &str, turned: impl Fn(Vec3) -> Vec3 + Sync) {
        if let Some(Attribute { domain, values: Column::Vector(values) }) = self.attribute(name) {
            let values = memory::filled(values.len(), |i| turned(values[i])).into();
            self.attributes.insert(name, Attribute { domain: *domain, values });
        }
    }
}
