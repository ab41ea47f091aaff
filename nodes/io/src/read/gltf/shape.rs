//! A primitive's points, with the morph targets and the joints that move them.

use glam::{Affine3A, Mat3A, Vec3, Vec3A, Vec4};
use rayon::prelude::*;
use senrin_core::{Domain, Geometry, Result, bail, memory, names};

use super::accessor::Accessor;
use super::container::Contents;
use super::schema::Primitive;

#[derive(Default)]
pub struct Shape {
    positions: Vec<Vec3>,
    /// Empty if it has none. So is a target's.
    normals: Vec<Vec3>,
    /// How far each target moves the positions, and the normals.
    targets: Vec<[Vec<Vec3>; 2]>,
    /// Each set gives each point four joints, and their weights.
    influences: Vec<Vec<([u16; 4], Vec4)>>,
}

impl Shape {
    /// `rest` is the primitive as it was read, and `used` the vertex of each of its points.
    pub fn read(primitive: &Primitive, rest: &Geometry, used: &[u32], contents: &Contents<'_>) -> Result<Self> {
        let open = |index: usize, shape: &str| {
            let values = Accessor::open(contents, index, &[shape])?;
            if used.iter().any(|&vertex| vertex as usize >= values.count) {
                bail!("accessor {index} has too few values for its vertices");
            }
            Ok(values)
        };
        let vectors = |index: Option<&usize>| {
            let Some(&index) = index else { return Ok(Vec::new()) };
            open(index, "VEC3").map(|values| memory::filled(used.len(), |point| values.vector(used[point] as usize)))
        };
        let targets =
            primitive.targets.iter().map(|own| Ok([vectors(own.get("POSITION"))?, vectors(own.get("NORMAL"))?]));
        let named = |name: &str, set: usize| primitive.attributes.get(&format!("{name}_{set}")).copied();
        let sets = (0..).map_while(|set| named("JOINTS", set).zip(named("WEIGHTS", set)));
        let influences = sets.map(|(joints, weights)| {
            let (joints, weights) = (open(joints, "VEC4")?, open(weights, "VEC4")?);
            Ok(memory::filled(used.len(), |point| {
                let vertex = used[point] as usize;
                (joints.four(vertex).to_array().map(|joint| joint as u16), weights.four(vertex))
            }))
        });
        Ok(Self {
            positions: rest.positions().to_vec(),
            normals: rest.values_on::<Vec3>(names::NORMAL, Domain::Point)?.map_or(Vec::new(), |own| own.to_vec()),
            targets: targets.collect::<Result<_>>()?,
            influences: influences.collect::<Result<_>>()?,
        })
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn is_skinned(&self) -> bool {
        !self.influences.is_empty()
    }

    /// Fills in its posed points. `joints` place them if it has any, and else `world` does.
    pub fn pose(
        &self,
        weights: &[f32],
        joints: &[Affine3A],
        world: Affine3A,
        positions: &mut [Vec3],
        normals: &mut [Vec3],
    ) {
        let active = Vec::from_iter(self.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0));
        let posed = positions.par_iter_mut().zip(normals).enumerate().with_min_len(4096);
        posed.for_each(|(point, (position, normal))| {
            let at = |values: &[Vec3]| Vec3A::from(values.get(point).copied().unwrap_or_default());
            let own = [at(&self.positions), at(&self.normals)];
            let [place, facing] = active
                .iter()
                .fold(own, |sum, (target, weight)| [0, 1].map(|which| sum[which] + at(&target[which]) * **weight));
            let placement = self.skin_at(point, joints).unwrap_or(world);
            let Mat3A { x_axis: x, y_axis: y, z_axis: z } = placement.matrix3;
            let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
            *position = placement.transform_point3a(place).into();
            *normal = (cofactors * facing * x.dot(cofactors.x_axis).signum()).normalize_or_zero().into();
        });
    }

    /// Weights are made to add up to 1. A joint that the skin lacks has none.
    #[inline]
    fn skin_at(&self, point: usize, joints: &[Affine3A]) -> Option<Affine3A> {
        let (mut linear, mut shift, mut total) = (Mat3A::ZERO, Vec3A::ZERO, 0.0);
        for (indices, weights) in self.influences.iter().map(|set| set[point]) {
            for (index, weight) in indices.into_iter().zip(weights.to_array()).filter(|own| own.1 > 0.0) {
                let Some(joint) = joints.get(usize::from(index)) else { continue };
                (linear, shift, total) =
                    (linear + joint.matrix3 * weight, shift + joint.translation * weight, total + weight);
            }
        }
        (total > 0.0).then(|| Affine3A { matrix3: linear * total.recip(), translation: shift / total })
    }
}
