use glam::{Vec2, Vec3, vec3};
use proptest::prelude::*;
use senrin_core::{Camera, Geometry};

use crate::support::*;

/// Where a level pinhole camera sees a point, in half picture heights right of and above the middle.
fn pinhole(point: Vec3, eye: Vec3, direction: Vec3, degrees: f32) -> Vec2 {
    let (forward, ray) = (direction.normalize(), point - eye);
    let up = Vec3::Z.reject_from(forward).normalize();
    assert!(ray.dot(forward) > 0.0, "{point} is behind the camera");
    Vec2::new(ray.dot(forward.cross(up)), ray.dot(up)) / (ray.dot(forward) * (degrees / 2.0).to_radians().tan())
}

fn direction() -> impl Strategy<Value = Vec3> {
    (0f32..6.3, -3f32..3.0).prop_map(|(turn, rise)| vec3(turn.cos(), turn.sin(), rise))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_point_lands_where_a_pinhole_puts_it(
        point in vector(2.0), target in vector(1.0), way in direction(), degrees in 40f32..100.0,
    ) {
        let eye = target - 20.0 * way.normalize();
        let camera: Camera =
            call!("camera", position = eye, target = target, field_of_view = degrees, width = 90, height = 60);
        let image = call!("long_exposure", trails = Geometry::from_points(vec![point]), camera = camera);
        let expected = Vec2::new(45.0, 30.0) + pinhole(point, eye, way, degrees) * Vec2::new(30.0, -30.0);
        assert_near(centroid(&image).distance(expected), 0.0, 0.02);
    }

    #[test]
    fn frame_camera_keeps_every_point_inside_the_margin_and_touches_it_on_opposite_sides(
        points in prop::collection::vec(vector(50.0), 8..30),
        (offset, way) in (vector(200.0), direction()),
        (degrees, margin, width) in (5f32..70.0, 0f32..0.4, 50..200),
    ) {
        let cloud = Geometry::from_points(Vec::from_iter(points.iter().map(|point| point + offset)));
        let camera: Camera =
            call!(
                "frame_camera", geometry = cloud, direction = way, field_of_view = degrees,
                margin = margin, width = width, height = 100,
            );
        prop_assert!(camera.forward().abs_diff_eq(way.normalize(), 1e-5));
        let frame = Vec2::new(width as f32 / 100.0, 1.0) * (1.0 - 2.0 * margin);
        let seen = cloud.positions().iter().map(|&point| pinhole(point, camera.position(), way, degrees) / frame);
        let (low, high) = seen.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        assert_near(high.max(-low).max_element(), 1.0, 1e-3);
        assert_near((high - low).max_element(), 2.0, 2e-3);
    }
}

#[test]
fn frame_camera_stands_back_from_a_point_or_a_line_along_the_view() {
    for points in [vec![Vec3::ONE], vec![Vec3::ONE, vec3(1.0, 9.0, 1.0)]] {
        let camera: Camera = call!("frame_camera", geometry = Geometry::from_points(points.clone()));
        assert!(points.iter().all(|&point| pinhole(point, camera.position(), Vec3::Y, 15.0).length() < 1e-5));
    }
}

#[test]
fn a_camera_on_its_own_target_is_an_error() {
    assert!(error!("camera", position = Vec3::ONE, target = Vec3::ONE).contains("same point"));
}
