//! Lights, the simple materials, the ground, and the passes that describe objects.

use std::f32::consts::PI;

use glam::{Vec3, Vec4, vec3};
use senrin_core::{Camera, Color, Domain, Field, Geometry, Image, Value};

use crate::studio::*;
use crate::support::*;

/// A white wall whose front is the plane y = 0.
fn wall_of(material: Value) -> Value {
    let wall: Geometry = call!("box", size = vec3(50.0, 1.0, 50.0), center = vec3(0.0, 0.5, 0.0));
    make!("object", geometry = wall, material = material)
}

fn wall() -> Value {
    wall_of(make!("plain_material", color = 1, specular = 0))
}

/// Seen from between the wall and anything that lights it.
#[track_caller]
fn assert_lit(scene: Value, expected: f32) {
    let camera = Camera::new(-0.01 * Vec3::Y, Vec3::Y, 1.0, [4, 4]).orthographic(1e-3);
    assert_within(mean(&render(&scene, camera, 512)), Vec3::splat(expected), 0.01);
}

#[test]
fn each_light_gives_what_its_help_says() {
    for size in [0, 5, 50] {
        assert_lit(
            make!("distant_light", scene = wall(), azimuth = 60, elevation = 0, intensity = 3, angle = size),
            1.5,
        );
    }
    for radius in [0.0, 0.1, 1.5] {
        assert_lit(
            make!("point_light", scene = wall(), position = -2.0 * Vec3::Y, intensity = 8, radius = radius),
            2.0,
        );
    }
    for width in [0.01, 2.0, 40.0] {
        assert_lit(make!("area_light", scene = wall(), position = -3.0 * Vec3::Y, width = width, intensity = 2), 2.0);
    }
    assert_lit(make!("area_light", scene = wall(), position = -3.0 * Vec3::Y, target = -9.0 * Vec3::Y), 0.0);
    assert_lit(make!("environment_light", scene = wall(), intensity = 0.7), 0.7);
}

#[test]
fn an_emissive_ball_lights_a_wall_by_the_square_of_the_sine_that_it_fills() {
    let bulb: Geometry = call!("sphere", subdivisions = 5, center = -2.0 * Vec3::Y);
    let scene = make!("object", scene = wall(), geometry = bulb, material = make!("emissive_material", intensity = 6));
    assert_within(mean(&render(&scene, flat_camera(0.5, 2), 4)), Vec3::splat(6.0), 1e-5);
    assert_lit(scene, 1.5);
}

#[test]
fn a_panorama_lights_from_where_it_is_seen() {
    // One bright pixel of 5 degrees a side, just above the horizon and right of the middle.
    let image = Image::from_fn(72, 36, |x, y| if (x, y) == (36, 17) { Vec4::splat(1000.0) } else { Vec4::ZERO });
    let sky = |scene: Value, rotation| {
        make!("environment_light", scene = scene, image = image, rotate = rotation, visible = true)
    };
    let (angle, empty) = (5f32.to_radians(), senrin_core::PortType::Scene.blank());
    assert_lit(sky(wall(), 180), 1000.0 * angle.sin() * (0.5 * angle + 0.25 * (2.0 * angle).sin()) / PI);
    assert_lit(sky(wall(), 0), 0.0);
    let seen = render(&sky(empty, 0), Camera::new(Vec3::ZERO, Vec3::Y, 0.02, [2, 2]), 1);
    assert_eq!(Vec::from_iter(seen.pixels().iter().map(|pixel| pixel.x)), [0.0, 1000.0, 0.0, 0.0]);
}

#[test]
fn a_firework_lights_a_wall_with_the_light_that_it_is_photographed_with() {
    let trails = trail(5, 4.0, |_| -2.0 * Vec3::Y);
    assert_lit(
        make!("firework_light", scene = wall(), trails = trails, brightness = 6, shutter_close = 3),
        6.0 * 3.0 / 4.0 / PI,
    );
}

#[test]
fn objects_hide_only_the_trails_behind_them() {
    for camera in [flat_camera(4.0, 80), Camera::new(-60.0 * Vec3::Y, Vec3::Y, 4.0 / 60.0, [80, 80])] {
        let image = render(&make!("object", geometry = ball()), camera, 16);
        let share_seen = |y: f32| {
            let trails = trail(2, 1.0, |t| vec3(3.0 * t - 1.5, y, 0.0));
            let [open, hidden]: [Image; 2] = [Image::default(), pass(&image, "depth").clone()]
                .map(|depth| call!("long_exposure", trails = trails, camera = camera, depth = depth));
            total_light(&hidden).x / total_light(&open).x
        };
        assert_near(share_seen(-1.1), 1.0, 1e-5);
        assert_near(share_seen(1.1), 1.0 / 3.0, 0.02);
    }
}

#[test]
fn glass_keeps_the_light_and_follows_fresnel_and_beer() {
    let clear = render(&under_white_sky(&ball(), &make!("glass_material")), flat_camera(2.2, 12), 8);
    clear.pixels().iter().for_each(|pixel| assert_within(pixel.truncate(), Vec3::ONE, 1e-4));
    // Each face of a pane reflects 4%, and it is two depths thick.
    let pane = wall_of(make!("glass_material", color = Color::new(1.0, 0.5, 0.1), depth = 0.5));
    let seen = mean(&render(&make!("environment_light", scene = pane), flat_camera(1.0, 8), 256));
    assert_within(seen, vec3(1.0, 0.25, 0.01).map(|left| 0.04 + 0.96 * 0.96 * left / (1.0 - 0.04 * left)), 0.02);
}

#[test]
fn the_ground_catches_the_share_of_the_sky_that_a_ball_hides() {
    let scene = make!("ground", scene = make!("environment_light", scene = make!("object", geometry = ball())));
    for away in [1.2f32, 2.0] {
        let image = render(&scene, Camera::new(vec3(away, 0.0, 5.0), -Vec3::Z, 1.0, [4, 4]).orthographic(1e-3), 1024);
        // The form factor of a sphere that stands on the plane.
        let expected = (1.0 + away * away).powf(-1.5);
        assert_near(mean(pass(&image, "shadow")).x, expected, 0.003);
        assert!(mean(&image) == Vec3::ZERO && mean(pass(&image, "alpha")) == Vec3::ZERO);
        assert_eq!(image.pixel(0, 0).w, pass(&image, "shadow").pixel(0, 0).x);
    }
}

#[test]
fn alpha_depth_and_normal_describe_a_ball() {
    let image = render(&make!("object", geometry = ball()), flat_camera(2.0, 20), 64);
    assert_near(mean(pass(&image, "alpha")).x, PI / 4.0, 0.002);
    let (x, z) = (0.45f32, 0.35f32);
    let point = vec3(x, -(1.0 - x * x - z * z).sqrt(), z);
    assert_near(pass(&image, "depth").pixel(14, 6).x, 10.0 + point.y, 0.003);
    assert!(pass(&image, "normal").pixel(14, 6).truncate().abs_diff_eq(point, 0.003));
}

#[test]
fn colours_come_from_fields_and_from_textures_with_or_without_uv() {
    let corners = vec![vec3(-1.0, 0.0, -1.0), vec3(1.0, 0.0, -1.0), vec3(1.0, 0.0, 1.0), vec3(-1.0, 0.0, 1.0)];
    let uv = Vec::from_iter(corners.iter().map(|corner| 0.5 * vec3(1.0 - corner.x, 1.0 + corner.z, 0.0)));
    let square = Geometry::from_points(corners).with_triangles(vec![[0, 1, 2], [0, 2, 3]]);
    let top_left = |geometry: &Geometry, material: Value| {
        let image = render(&make!("object", geometry = *geometry, material = material), flat_camera(2.0, 4), 64);
        pass(&image, "albedo").pixel(0, 0).truncate()
    };
    let height = Field::map(&Field::position(), |point: Vec3| 0.5 + 0.5 * point.z).unwrap();
    assert_within(top_left(&square, make!("plain_material", color = height)), Vec3::splat(0.875), 0.005);
    let texture = Image::from_fn(64, 64, |x, y| vec3(f32::from(x < 32), f32::from(y < 32), 0.0).extend(1.0));
    let textured = || make!("plain_material", color = 1, texture = texture);
    assert!(top_left(&square, textured()).abs_diff_eq(vec3(1.0, 1.0, 0.0), 0.02));
    assert!(top_left(&square.clone().with_attribute("uv", Domain::Point, uv), textured()).abs_diff_eq(Vec3::Y, 0.02));
}
