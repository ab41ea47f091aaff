//! Depth of field and blur by `velocity`. What needs other frames is tested on whole graphs.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec3};
use senrin_core::{Camera, Color, Domain, Geometry, Image};

use crate::studio::*;
use crate::support::*;

/// 10 m from the origin, where a pixel is 0.2 m.
fn lens(aperture: f32, focus: f32) -> Camera {
    call!(
        "camera",
        position = -10.0 * Vec3::Y,
        field_of_view = 90,
        width = 100,
        height = 100,
        aperture = aperture,
        focus_distance = focus
    )
}

fn dot() -> Geometry {
    Geometry::from_points(vec![Vec3::ZERO]).with_attribute("color", Domain::Point, vec![Color::WHITE])
}

fn glowing(geometry: &Geometry) -> senrin_core::Value {
    make!("object", geometry = *geometry, material = make!("emissive_material"), radius = 0.5)
}

#[test]
fn out_of_focus_a_point_spreads_over_the_thin_lens_circle_and_keeps_its_light() {
    // The circle is 3 m times |1/4 - 1/10| radians across, and a disc of diameter D has a variance of D² / 16.
    let expected = (3.0 * 0.15 * 50f32).powi(2) / 16.0;
    let traced = |camera| render(&glowing(&dot()), camera, 512);
    let exposed = |camera| -> Image { call!("long_exposure", trails = dot(), camera = camera) };
    for picture in [&traced as &dyn Fn(Camera) -> Image, &exposed] {
        let [sharp, on_target, blurred] = [lens(0.0, 4.0), lens(3.0, 0.0), lens(3.0, 4.0)].map(picture);
        assert!((variance(&blurred) - variance(&sharp)).abs_diff_eq(Vec2::splat(expected), 0.03 * expected));
        assert!(variance(&on_target).abs_diff_eq(variance(&sharp), 0.1));
        assert_within(total_light(&blurred), total_light(&sharp), 0.03);
    }
}

#[test]
fn an_unfocused_star_is_an_even_disc_with_an_edge() {
    let image: Image = call!("long_exposure", trails = dot(), camera = lens(3.0, 4.0));
    let level = total_light(&image).x / (PI * 11.25 * 11.25);
    for (index, pixel) in image.pixels().iter().enumerate() {
        let distance = (Vec2::new((index % 100) as f32, (index / 100) as f32) - 49.5).length();
        if !(9.0..13.5).contains(&distance) {
            assert_near(pixel.x / level, f32::from(distance < 11.25), 0.02);
        }
    }
}

#[test]
fn an_unfocused_trail_shows_no_joints_and_keeps_its_light_as_it_passes_through_the_focus() {
    let picture = |samples, camera| -> Image {
        call!("long_exposure", trails = trail(samples, 1.0, |t| vec3(8.0 * t - 4.0, 0.0, 3.0 * t)), camera = camera)
    };
    let [coarse, fine] = [2, 37].map(|samples| picture(samples, lens(2.0, 4.0)));
    let peak = coarse.pixels().iter().map(|pixel| pixel.x).fold(0.0, f32::max);
    coarse.pixels().iter().zip(fine.pixels()).for_each(|(a, b)| assert_near(a.x / peak, b.x / peak, 0.005));
    let receding = trail(3, 1.0, |t| vec3(2.0 * t - 1.0, 12.0 * t - 5.0, 0.0));
    let [sharp, blurred]: [Image; 2] =
        [0.0, 1.5].map(|aperture| call!("long_exposure", trails = receding, camera = lens(aperture, 10.0)));
    assert_within(total_light(&blurred), total_light(&sharp), 0.01);
}

#[test]
fn velocity_draws_meshes_points_instances_and_stars_out_by_the_shutter() {
    // 8 m in a frame, of which half is 20 pixels. A streak of length L adds L² / 12.
    let moving = |geometry: Geometry| {
        let velocities = vec![192.0 * Vec3::X; geometry.positions().len()];
        geometry.with_attribute("velocity", Domain::Point, velocities)
    };
    let mesh: Geometry = call!("sphere", radius = 0.5);
    let instanced =
        moving(dot()).with_prototypes(vec![mesh.clone()]).with_attribute("instance", Domain::Point, vec![1]);
    let camera = flat_camera(20.0, 100);
    let traced = [moving(mesh), moving(dot()), instanced].map(|geometry| {
        [0.0, 0.5].map(|shutter| {
            call!("render", scene = glowing(&geometry), camera = camera, samples = 256, shutter = shutter)
        })
    });
    let exposed =
        [0.0, 0.5].map(|shutter| call!("long_exposure", trails = moving(dot()), camera = camera, shutter = shutter));
    for [sharp, blurred] in traced.iter().chain([&exposed]) {
        assert!((variance(blurred) - variance(sharp)).abs_diff_eq(Vec2::new(400.0 / 12.0, 0.0), 1.0));
        assert!(centroid(blurred).abs_diff_eq(Vec2::splat(50.0), 0.2));
    }
    for [sharp, _] in &traced {
        assert!(pass(sharp, "motion").pixel(50, 50).truncate().abs_diff_eq(40.0 * Vec3::X, 0.01));
    }
}

#[test]
fn a_subsurface_object_that_slides_along_itself_looks_as_it_does_at_rest() {
    let bar: Geometry = call!("box", size = vec3(20.0, 1.0, 1.0));
    let bar = bar.clone().with_attribute("velocity", Domain::Point, vec![48.0 * Vec3::X; bar.positions().len()]);
    for model in ["dipole", "random_walk", "gather"] {
        let object = make!(
            "object",
            geometry = bar,
            material = make!("subsurface_material", model = model, scale = 3, cache_points = 20_000)
        );
        let scene = make!("distant_light", scene = object, azimuth = 170);
        let [still, sliding] = [0, 1].map(|shutter| {
            mean(&call!(
                "render",
                scene = scene,
                camera = flat_camera(0.9, 16),
                samples = 128,
                shutter = shutter,
                noise_threshold = 0
            ))
        });
        assert_within(sliding, still, 0.04);
    }
}
