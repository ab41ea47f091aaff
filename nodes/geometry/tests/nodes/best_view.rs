use glam::{Quat, Vec3, vec3};
use senrin_core::Geometry;

use crate::support::*;

fn view_of(geometry: Geometry) -> Vec3 {
    call!("best_view", geometry = geometry, method = "broadside")
}

#[test]
fn a_long_mesh_is_seen_broadside_from_nearer_the_front() {
    let plank: Geometry = call!("box", size = vec3(5.0, 1.0, 2.0), center = vec3(9.0, -4.0, 3.0));
    for (turn, seen) in [(0.0, 0.0), (30.0, 30.0), (-60.0, -60.0), (150.0, -30.0), (90.0, 90.0), (-90.0, 90.0)] {
        let turned: Geometry = call!("transform", geometry = plank, rotate = turn * Vec3::Z);
        let corners = Geometry::from_points(turned.positions().to_vec());
        let expected = Quat::from_rotation_z(f32::to_radians(seen)) * Vec3::Y;
        assert_points(&[view_of(turned), view_of(corners)], &[expected; 2]);
    }
}

#[test]
fn a_flat_mesh_is_seen_from_above_and_a_round_one_from_the_front() {
    assert!(view_of(call!("grid")).abs_diff_eq(Vec3::NEG_Z, 0.002));
    assert_points(&[call!("sphere"), call!("cylinder"), Geometry::default()].map(view_of), &[Vec3::Y; 3]);
}

#[test]
fn a_cube_shows_three_faces() {
    assert!(view_of(call!("box")).abs().min_element() > 0.3);
}

#[test]
fn a_finely_divided_detail_does_not_sway_it() {
    let detail = call!("grid", size_x = 0.01, size_y = 3, columns = 40, rows = 40);
    let mesh = Geometry::merge(&[call!("box", size = vec3(5.0, 1.0, 2.0)), detail]).unwrap();
    assert_points(&[view_of(mesh)], &[Vec3::Y]);
}

#[test]
fn turn_walks_right_and_tilt_looks_down() {
    let views = [call!("best_view", turn = 90), call!("best_view", tilt = 30)];
    assert_points(&views, &[Vec3::NEG_X, vec3(0.0, 0.75f32.sqrt(), -0.5)]);
}
