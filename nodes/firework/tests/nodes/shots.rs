use glam::Vec3;
use senrin_core::Geometry;

use crate::support::*;

#[test]
fn a_chase_runs_along_the_points_in_each_round() {
    let points = Geometry::from_points(vec![Vec3::ZERO, Vec3::X, Vec3::Y]);
    let shots = call!("shots", points = points, start = 2, chase = 0.25, rounds = 2, interval = 3);
    assert_eq!(on_points::<f32>(&shots, "t"), [2.0, 2.25, 2.5, 5.0, 5.25, 5.5]);
    assert_eq!(on_points::<f32>(&shots, "along"), [0.0, 0.5, 1.0, 0.0, 0.5, 1.0]);
    assert_eq!(shots.positions(), points.positions().repeat(2));
    assert_eq!(std::collections::HashSet::<i32>::from_iter(on_points(&shots, "id")).len(), 6);
}

#[test]
fn a_fan_spreads_from_left_to_right() {
    let aims = on_points::<Vec3>(&call!("shots", fan = 3, fan_angle = 60), "aim");
    assert_points(&aims, &[Vec3::new(-0.5, 0.0, 0.866), Vec3::Z, Vec3::new(0.5, 0.0, 0.866)], 1e-4);
}

#[test]
fn no_points_fire_nothing_and_no_wire_fires_one() {
    assert_eq!(call!("shots", points = at_origin(0)).positions(), []);
    assert_eq!(call!("shots").positions(), [Vec3::ZERO]);
}
