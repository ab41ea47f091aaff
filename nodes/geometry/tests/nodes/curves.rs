//! Drawing, joining and trimming curves, and the surfaces that they sweep out.

use glam::{Vec3, vec3};
use senrin_core::{Field, Geometry};

use crate::support::*;

#[test]
fn a_spline_passes_through_its_points_with_no_corners() {
    let controls = cloud(6, 3);
    let curve: Geometry = call!("spline", geometry = controls, steps = 400, closed = true);
    assert_points(&Vec::from_iter(curve.positions().iter().step_by(400).copied()), controls.positions());
    let at = |i: usize| curve.positions()[i % 2400];
    assert!((400..=2400).step_by(400).all(|i| (at(i) - at(i - 1)).angle_between(at(i + 1) - at(i)) < 0.1));
    let straight: Geometry = call!("spline", geometry = Geometry::from_points(along_x(&[0.0, 1.0, 2.0])), steps = 2);
    assert_points(straight.positions(), &along_x(&[0.0, 0.5, 1.0, 1.5, 2.0]));
}

#[test]
fn points_are_joined_by_group_and_in_order() {
    let points = Geometry::from_points(along_x(&[0.0, 1.0, 2.0, 3.0, 4.0]));
    let joined: Geometry =
        call!("join_points", points = points, group = formula("index % 2"), order = formula("-position.x"));
    assert_points(joined.positions(), &along_x(&[4.0, 2.0, 0.0, 3.0, 1.0]));
    assert_eq!(Vec::from_iter(joined.polylines().iter().map(|line| line.len)), [3, 2]);
}

#[test]
fn a_trim_keeps_the_corners_between_its_ends_and_wraps_round_a_loop() {
    let square = vec![Vec3::ZERO, Vec3::X, vec3(1.0, 1.0, 0.0), Vec3::Y];
    let trimmed = |closed, start: f32, end: f32| -> Geometry {
        call!("trim", geometry = polyline(square.clone(), closed), start = start, end = end, measure = "distance")
    };
    assert_points(trimmed(false, 0.5, 9.0).positions(), &[0.5 * Vec3::X, square[1], square[2], square[3]]);
    assert_points(trimmed(true, 3.5, 4.25).positions(), &[0.5 * Vec3::Y, Vec3::ZERO, 0.25 * Vec3::X]);
    assert!(trimmed(false, 2.0, 2.0).is_empty());
}

#[test]
fn a_sweep_is_closed_upright_and_has_the_volume_of_a_prism() {
    let ell = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 3), (0, 3)].map(|(x, y)| vec3(x as f32, y as f32, 0.0));
    let prism: Geometry =
        call!("sweep", geometry = polyline(along_x(&[0.0, 1.0, 5.0]), false), profile = polyline(ell.into(), true));
    assert_near(prism.signed_volume(Vec3::ONE), 4.0 * 5.0, 1e-4);
    assert_near(prism.bounds().unwrap().max.z, 3.0, 1e-5);
    assert_eq!(euler_characteristic(&call!("weld", geometry = prism)), 2);
}

#[test]
fn a_revolved_square_has_the_volume_that_pappus_gives() {
    let square =
        polyline(vec![vec3(3.0, 0.0, 0.0), vec3(3.0, 0.0, 1.0), vec3(2.0, 0.0, 1.0), vec3(2.0, 0.0, 0.0)], true);
    let ring: Geometry = call!("revolve", geometry = square, sides = 40);
    assert_near(ring.signed_volume(Vec3::ZERO), polygon_area(40) * (9.0 - 4.0), 1e-4);
    assert_eq!(euler_characteristic(&ring), 0);
}

#[test]
fn sorting_reorders_elements_and_changes_no_shape() {
    let ball: Geometry = call!("sphere", subdivisions = 1);
    let sorted: Geometry = call!("sort", geometry = ball, key = formula("position.z"));
    assert!(sorted.positions().is_sorted_by(|a, b| a.z <= b.z) && sorted.area() == ball.area());
    assert_points(&attribute(&sorted, "normal"), sorted.positions());
    let lines =
        Geometry::merge(&[polyline(along_x(&[0.0, 1.0]), false), polyline(along_x(&[2.0, 3.0, 4.0]), true)]).unwrap();
    let swapped: Geometry = call!("sort", geometry = lines, key = Field::index(), domain = "polyline", reverse = true);
    assert_points(swapped.positions(), &along_x(&[2.0, 3.0, 4.0, 0.0, 1.0]));
    assert!(swapped.polylines()[0].closed);
}

#[test]
fn a_polyline_starts_from_the_point_that_is_its_parent() {
    let points = Geometry::from_points(along_x(&[0.0, 1.0, 2.0, 3.0, 4.0]));
    let tree: Geometry =
        call!("join_points", points = points, group = formula("index > 2"), parent = formula("index > 2 ? 1 : -1"));
    assert_eq!(tree.positions(), along_x(&[0.0, 1.0, 2.0, 1.0, 3.0, 4.0]));
    assert_eq!(Vec::from_iter(tree.polylines().iter().map(|line| line.len)), [3, 3]);
}
