//! Points as spheres, curves as tubes, and trails in mirrors.

use std::f32::consts::PI;

use glam::{Vec3, vec3};
use proptest::prelude::*;
use senrin_core::{Camera, Color, Domain, Geometry, Image};

use crate::studio::*;
use crate::support::*;

fn covered(geometry: &Geometry, camera: Camera) -> f32 {
    let image = render(&make!("object", geometry = *geometry), camera, 64);
    mean(pass(&image, "alpha")).x * camera.view_height().unwrap().powi(2)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    #[test]
    fn a_tapering_segment_covers_the_hull_of_its_two_discs(
        (from, to) in (vector(1.0), vector(1.0)), (first, last) in (0.05f32..0.6, 0.05f32..0.6), away in 0f32..300.0,
    ) {
        let line = trail(2, 1.0, |t| from.lerp(to, t) + away * Vec3::Y).with_attribute("radius", Domain::Point, vec![first, last]);
        let (length, [small, large]) = ((to - from).with_y(0.0).length(), [first.min(last), first.max(last)]);
        let lean = ((large - small) / length).min(1.0).asin();
        let hull = (small + large) * length * lean.cos() + large * large * (0.5 * PI + lean) + small * small * (0.5 * PI - lean);
        prop_assert!((covered(&line, flat_camera(3.4, 48)) / hull - 1.0).abs() < 0.02);
    }
}

#[test]
fn a_point_is_shaded_as_a_ball_of_any_material_is() {
    let materials = [
        make!("plain_material"),
        make!("glass_material", color = Color::new(0.9, 0.5, 0.2)),
        make!("subsurface_material", model = "random_walk", scale = 2),
        make!("subsurface_material", model = "gather"),
    ];
    for material in materials {
        let [mesh, point] = [ball(), Geometry::from_points(vec![Vec3::ZERO])].map(|geometry| {
            let scene = make!(
                "environment_light",
                scene = make!("object", geometry = geometry, material = material, radius = 1)
            );
            mean(&render(&make!("distant_light", scene = scene, angle = 30), flat_camera(2.0, 16), 128))
        });
        assert_within(point, mesh, 0.02);
    }
}

#[test]
fn the_joints_inside_a_glass_tube_are_not_seen() {
    let glass = make!("glass_material", color = Color::new(0.9, 0.5, 0.2));
    let [whole, jointed] = [2, 41].map(|samples| {
        let line = trail(samples, 1.0, |t| vec3(4.0 * t - 2.0, t, 0.0));
        let object = make!("object", geometry = line, material = glass, radius = 0.5);
        render(&make!("environment_light", scene = object), flat_camera(1.5, 12), 16)
    });
    assert_within(mean(&jointed), mean(&whole), 0.005);
}

#[test]
fn a_glowing_point_or_tube_lights_a_wall_by_what_it_fills_of_the_sky() {
    let wall = make!("object", geometry = card(50.0), material = make!("plain_material", color = 1, specular = 0));
    let line = trail(21, 1.0, |t| vec3(400.0 * t - 200.0, -2.0, 0.0));
    // The square of the sine for a ball, and the sine for an endless cylinder.
    for (geometry, expected) in [(Geometry::from_points(vec![-2.0 * Vec3::Y]), 1.0 / 16.0), (line, 0.25)] {
        let scene =
            make!("object", scene = wall, geometry = geometry, material = make!("emissive_material"), radius = 0.5);
        let camera = Camera::new(-0.01 * Vec3::Y, Vec3::Y, 1.0, [8, 8]).orthographic(1e-3);
        assert_within(mean(&render(&scene, camera, 512)), Vec3::splat(expected), 0.02);
    }
}

#[test]
fn strays_beside_a_mesh_are_drawn_only_if_they_have_a_radius() {
    let stray = Geometry::from_points(vec![2.0 * Vec3::X]);
    let sized = stray.clone().with_attribute("radius", Domain::Point, vec![0.5f32]);
    for (extra, area) in [(stray, 4.0), (sized, 4.0 + 0.25 * PI)] {
        assert_near(covered(&Geometry::merge(&[card(1.0), extra]).unwrap(), flat_camera(6.0, 48)), area, 0.02);
    }
}

#[test]
fn a_mirror_and_a_window_show_a_trail_as_brightly_as_it_is_photographed() {
    let at = |y: f32| trail(30, 1.0, move |t| vec3(2.0 * t - 1.0, y, (5.0 * t).sin()));
    let camera = Camera::new(-5.0 * Vec3::Y, Vec3::Y, 0.3, [64, 64]);
    let photographed: Image = call!("long_exposure", trails = at(8.0), camera = camera);
    let pane: Geometry = call!("box", size = vec3(9.0, 0.01, 9.0));
    let cases = [
        (card(5.0), make!("plain_material", color = 1, metal = 1, roughness = 0), -8.0, 1.0),
        (pane, make!("glass_material"), 8.0, 0.96 / 1.04),
    ];
    for (geometry, material, y, share) in cases {
        let scene =
            make!("firework_light", scene = make!("object", geometry = geometry, material = material), trails = at(y));
        let image = render(&scene, camera, 256);
        assert_within(total_light(&image), share * total_light(&photographed), 0.03);
        assert!(centroid(&image).abs_diff_eq(centroid(&photographed), 0.5));
    }
}
