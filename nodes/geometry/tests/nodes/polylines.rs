use std::f64::consts::TAU;

use glam::{Vec3, vec3};
use proptest::prelude::*;
use senrin_core::{Domain, Geometry};

use crate::support::*;

#[test]
fn resampling_spaces_points_evenly_and_interpolates() {
    let line = polyline(along_x(&[0.0, 1.0, 1.0, 4.0, 4.0]), false)
        .with_attribute("t", Domain::Point, vec![0f32, 1.0, 1.0, 7.0, 9.0])
        .with_attribute("id", Domain::Polyline, vec![5]);
    let even: Geometry = call!("resample", geometry = line, count = 5);
    assert_points(even.positions(), &along_x(&[0.0, 1.0, 2.0, 3.0, 4.0]));
    assert_points(&along_x(&attribute(&even, "t")), &along_x(&[0.0, 1.0, 3.0, 5.0, 9.0]));
    assert_eq!(attribute::<i32>(&even, "id"), [5]);
    let count =
        |step: f32| Geometry::positions(&call!("resample", geometry = line, mode = "length", length = step)).len();
    assert_eq!([0.1, 0.01, 1.5, 100.0].map(count), [41, 401, 4, 2]);
}

#[test]
fn resampling_a_loop_includes_its_closing_segment() {
    let square: Geometry = call!("circle", count = 4);
    let finer: Geometry = call!("resample", geometry = square, count = 8);
    assert!(finer.polylines()[0].closed);
    assert_points(&finer.positions()[6..], &[Vec3::NEG_Y, vec3(0.5, -0.5, 0.0)]);
}

#[test]
fn resampling_takes_a_count_for_each_polyline_and_refuses_too_many() {
    let lines = Geometry::merge(&[polyline(vec![Vec3::ONE], false), polyline(along_x(&[0.0, 1e30]), false)]).unwrap();
    let resampled: Geometry = call!("resample", geometry = lines, count = formula("2 + index"));
    assert_eq!(resampled.positions(), [vec![Vec3::ONE; 2], along_x(&[0.0, 0.5e30, 1e30])].concat());
    assert!(error!("resample", geometry = lines, mode = "length").contains("memory"));
}

fn rings(tube: &Geometry) -> Vec<&[Vec3]> {
    tube.positions().chunks(6).collect()
}

#[test]
fn a_straight_tube_is_a_prism_in_any_direction_and_at_any_size() {
    for (end, size) in [(Vec3::X, 1.0), (Vec3::Z, 1e-25), (Vec3::NEG_Z, 1e25), (vec3(0.6, 0.0, -0.8), 1.0f32)] {
        let line = polyline([0.0, 0.0, 1.0, 1.0, 3.0, 3.0].map(|along| along * size * end).into(), false);
        let tube: Geometry = call!("tubes", geometry = line, radius = size, caps = true);
        assert_eq!(euler_characteristic(&tube), 2);
        assert_near(tube.signed_volume(Vec3::ZERO) / f64::from(size).powi(3), 3.0 * polygon_area(6), 1e-4);
    }
}

#[test]
fn a_tube_that_turns_back_keeps_its_thickness_and_its_outside() {
    for closed in [false, true] {
        let line = polyline(along_x(&[0.0, 1.0, 2.0, 1.0]), closed);
        let tube: Geometry = call!("tubes", geometry = line, radius = 1);
        assert_near(tube.area(), if closed { 24.0 } else { 18.0 }, 1e-4);
        for &face in tube.triangles() {
            assert!(tube.area_vector(face).as_vec3().dot(tube.corners(face)[0].with_x(0.0)) > 0.1);
        }
    }
}

#[test]
fn a_loop_with_one_sharp_tip_closes_without_crossing_itself() {
    let outline = [(0.0, 0.0), (10.0, -1.0), (11.0, 0.0), (10.0, 1.0)].map(|(x, y)| vec3(x, y, 0.0));
    for first in 0..4 {
        let points = (0..4).map(|i| outline[(first + i) % 4]).collect();
        let tube: Geometry = call!("tubes", geometry = polyline(points, true), radius = 0.01, sides = 32);
        let perimeter = 2.0 * (101f64.sqrt() + 2f64.sqrt());
        assert_near(tube.area() / (TAU * 0.01 * perimeter), 0.95, 0.05);
    }
}

#[test]
fn frames_turn_against_a_helix_at_the_rate_of_its_torsion() {
    let helix: Geometry = call!("points", count = 1001, position = formula("s = index / 200; vec(cos(s), sin(s), s)"));
    let tube: Geometry = call!("tubes", geometry = polyline(helix.positions().into(), false), radius = 1);
    let angle_from_principal_normal = |i: usize| {
        let (center, next) = (helix.positions()[i], helix.positions()[i + 1]);
        let (inward, spoke) = (-center.with_z(0.0), rings(&tube)[i][0] - center);
        inward.cross(spoke).dot((next - center).normalize()).atan2(inward.dot(spoke))
    };
    // The torsion is 1/2, and 400 steps cover a length of 2 sqrt(2).
    let turned = angle_from_principal_normal(100) - angle_from_principal_normal(500);
    assert_near(f64::from(turned).rem_euclid(TAU), 2f64.sqrt(), 1e-2);
}

#[test]
fn a_knot_closes_with_no_seam() {
    let trefoil = formula("s = tau * index / 400; vec(sin(s) + 2*sin(2*s), cos(s) - 2*cos(2*s), -sin(3*s))");
    let knot: Geometry =
        call!("set_position", geometry = Geometry::clone(&call!("circle", count = 400)), position = trefoil);
    let tube: Geometry = call!("tubes", geometry = knot, radius = 0.1, caps = true, smooth = true);
    assert_eq!(euler_characteristic(&tube), 0);
    let normals = attribute::<Vec3>(&tube, "normal");
    let spoke = |i: usize| (rings(&tube)[i % 400][0] - knot.positions()[i % 400]) / 0.1;
    assert!((0..400).all(|i| spoke(i).dot(spoke(i + 1)) > 0.995 && spoke(i).abs_diff_eq(normals[6 * i], 1e-4)));
    assert!(tube.signed_volume(Vec3::ZERO) > 0.0);
}

#[test]
fn tubes_read_the_radius_and_carry_the_named_attributes() {
    let lines = Geometry::merge(&[polyline(vec![Vec3::ONE], false), polyline(along_x(&[0.0, 1.0]), false)]).unwrap();
    let lines = lines
        .with_attribute("id", Domain::Polyline, vec![3, 4])
        .with_attribute("t", Domain::Point, vec![0f32, 1.0, 2.0])
        .with_attribute("radius", Domain::Point, vec![9f32, 2.0, 0.0]);
    let tube: Geometry = call!("tubes", geometry = lines, sides = 3, caps = true);
    assert_near(tube.signed_volume(Vec3::ZERO), 4.0 * polygon_area(3) / 3.0, 1e-5);
    assert_eq!(attribute::<i32>(&tube, "id"), [4; 6]);
    assert_eq!(attribute::<f32>(&tube, "t"), [1.0, 1.0, 1.0, 2.0, 2.0, 2.0]);
    assert!(tube.attribute("radius").is_none());
}

proptest! {
    #![proptest_config(seeded())]

    /// Few places to choose from, so that repeats and reversals are common.
    #[test]
    fn every_ring_is_a_regular_hexagon(steps in prop::collection::vec([-1..2, -1..2, 0..2], 2..40), closed: bool) {
        let points: Vec<Vec3> = steps.iter().map(|&step| glam::IVec3::from(step).as_vec3()).collect();
        let tube: Geometry = call!("tubes", geometry = polyline(points.clone(), closed), radius = 1);
        assert_eq!(rings(&tube).len(), points.len());
        for (ring, center) in rings(&tube).into_iter().zip(points) {
            for side in 0..6 {
                assert_near(ring[side].distance(center), 1.0, 1e-4);
                assert_near(ring[side].distance(ring[(side + 1) % 6]), 1.0, 1e-4);
            }
        }
    }
}
