//! How the place that a point came from depends on each wind and swirl: the exact derivative of the Runge-Kutta steps,
//! taken backward through them.

use glam::{DMat3, DVec3};

use super::deformation::Deformation;
use super::dual::Dual;
use super::ramps::Ramps;

pub const STEPS: usize = 8;

struct Stage {
    place: DVec3,
    /// The transpose of the velocity's Jacobian.
    gradients: DMat3,
    factors: DVec3,
    /// Of each factor, as columns.
    slopes: DMat3,
}

fn in_order(sums: &[[DMat3; 2]]) -> Vec<DVec3> {
    sums.iter().flatten().flat_map(|sum| [0, 1, 2].map(|part| sum.row(part))).collect()
}

impl Deformation {
    /// The derivative of `carried(place, -1, steps)` by the three parts of each primitive's wind and then its swirl.
    pub fn undoing_derivatives(&self, mut place: DVec3, steps: usize) -> Vec<DVec3> {
        let (dt, mut stages) = (-1.0 / steps as f64, Vec::with_capacity(4 * steps));
        let mut flow = |place: DVec3| {
            let ramps = self.ramps::<Dual>(place);
            let ([x, y, z], values) =
                (self.velocity(place, ramps.as_ref()), |parts: [Dual; 3]| DVec3::from(parts.map(|part| part.0)));
            let (factors, slopes) = ramps.map_or((DVec3::ONE, DMat3::ZERO), |Ramps { factors, slopes: [x, y, z] }| {
                (values(factors), DMat3::from_cols(values(x), values(y), values(z)))
            });
            stages.push(Stage { place, gradients: DMat3::from_cols(x.1, y.1, z.1), factors, slopes });
            values([x, y, z])
        };
        for _ in 0..steps {
            let first = flow(place);
            let second = flow(place + 0.5 * dt * first);
            let third = flow(place + 0.5 * dt * second);
            place += dt / 6.0 * (first + 2.0 * (second + third) + flow(place + dt * third));
        }

        // Column i is the gradient of the result's part i by the place, or by a stage's velocity.
        let (mut by_place, mut sums) = (DMat3::IDENTITY, vec![[DMat3::ZERO; 2]; self.primitives.len()]);
        for step in stages.chunks(4).rev() {
            let (at_end, mut from_later) = (by_place, DMat3::ZERO);
            for (stage, (share, lead)) in step.iter().zip([(1.0, 0.5), (2.0, 0.5), (2.0, 1.0), (1.0, 0.0)]).rev() {
                let by_velocity = (at_end * (share / 6.0) + from_later * lead) * dt;
                from_later = stage.gradients * by_velocity;
                by_place += from_later;
                self.add_stage(stage, by_velocity, &mut sums);
            }
        }
        in_order(&sums)
    }

    /// The derivatives of the velocity at a place, in the same order.
    pub fn velocity_derivatives(&self, place: DVec3) -> Vec<DVec3> {
        let (factors, slopes) = self.ramps::<f64>(place).map_or((DVec3::ONE, DMat3::ZERO), |ramps| {
            (ramps.factors.into(), DMat3::from_cols_array_2d(&ramps.slopes))
        });
        let mut sums = vec![[DMat3::ZERO; 2]; self.primitives.len()];
        self.add_stage(&Stage { place, gradients: DMat3::ZERO, factors, slopes }, DMat3::IDENTITY, &mut sums);
        in_order(&sums)
    }

    /// The velocity is linear in the winds and swirls. Against a vector `w`, it is `(factors * (w x gradient) + falloff * c) . p`
    /// for a primitive's own potential `p`, plus what the wind's cross product adds.
    fn add_stage(&self, stage: &Stage, by_velocity: DMat3, sums: &mut [[DMat3; 2]]) {
        let Stage { place, factors, slopes, .. } = *stage;
        let against = [0, 1, 2].map(|part| {
            let w = by_velocity.col(part);
            (
                w,
                DVec3::new(w.cross(slopes.x_axis).x, w.cross(slopes.y_axis).y, w.cross(slopes.z_axis).z),
                w * (factors.element_sum() - factors),
            )
        });
        for (primitive, [of_wind, of_swirl]) in self.primitives.iter().zip(sums) {
            let offset = place - primitive.centre;
            let Some((value, pull)) = self.falloff.at(offset.length_squared(), primitive.radius) else { continue };
            for (part, (w, of_ramps, direct)) in against.into_iter().enumerate() {
                let by_potential = 0.5 * (factors * w.cross(offset) * pull + of_ramps * value);
                *of_wind.col_mut(part) += offset.cross(by_potential) + 0.5 * value * direct;
                *of_swirl.col_mut(part) += by_potential * primitive.radius;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec3, Vec3A, vec3};
    use senrin_core::random::Random;

    use super::super::deformation::{Falloff, Primitive};
    use super::*;
    use crate::tank::Tank;

    #[test]
    fn derivatives_match_finite_differences_and_the_flow_has_no_divergence() {
        let ball = senrin_geometry::nodes().into_iter().find(|node| node.name == "sphere").unwrap();
        let ball = ball.call(&[("radius", 3.0.into()), ("center", vec3(14.0, 8.0, 6.0).into())]).unwrap();
        let tank = std::sync::Arc::new(
            Tank::new(Vec3::ZERO, Vec3A::splat(24.0), 1.0, crate::solids::Shape::new(ball, false), Default::default())
                .unwrap(),
        );
        tank.measure(Default::default()).unwrap();
        let mut random = Random::new("test", 0);
        let mut vector = || DVec3::new(random.unit_f64(), random.unit_f64(), random.unit_f64());
        for falloff in [Falloff::Compact, Falloff::Exponential] {
            let primitives = (0..3).map(|_| Primitive {
                centre: 14.0 * vector(),
                radius: 14.0,
                wind: 6.0 * vector() - 3.0,
                swirl: 2.0 * vector() - 1.0,
            });
            let deformation = Deformation {
                space: tank.space,
                tank: Some(tank.clone()),
                falloff,
                primitives: primitives.collect(),
                sources: Vec::new(),
                longest_move: 0.0,
                limits_speed: false,
            };
            for place in (0..40).map(|_| 16.0 * vector()) {
                let [x, y, z] = deformation.velocity::<Dual>(place, deformation.ramps(place).as_ref());
                assert!((x.1.x + y.1.y + z.1.z).abs() < 1e-10);
                for (index, derivative) in deformation.undoing_derivatives(place, STEPS).into_iter().enumerate() {
                    let nudged = |by: f64| {
                        let mut other = deformation.clone();
                        let Primitive { wind, swirl, .. } = &mut other.primitives[index / 6];
                        [wind, swirl][index / 3 % 2][index % 3] += by;
                        other.carried(place, -1.0, STEPS)
                    };
                    let difference = (nudged(1e-5) - nudged(-1e-5)) / 2e-5;
                    assert!(
                        derivative.distance(difference) < 1e-5 * (1.0 + difference.length()),
                        "{derivative} {difference}"
                    );
                }
            }
        }
    }
}
