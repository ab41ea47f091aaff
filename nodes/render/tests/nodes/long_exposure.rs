use glam::{Vec3, Vec4, vec3};
use proptest::prelude::*;
use senrin_core::{Color, Domain, Geometry, Image, Polyline};

use crate::support::*;

/// At 100 pixels, one covers 0.2 m by 0.2 m at the origin.
const PIXEL_AREA: f32 = 0.04;

fn photograph(trails: Geometry) -> Image {
    call!("long_exposure", trails = trails, camera = camera(100))
}

/// `tolerance` is a share of the brightest pixel.
#[track_caller]
fn assert_alike(found: &[Vec4], expected: &[Vec4], tolerance: f32) {
    let peak = expected.iter().map(|pixel| pixel.x).fold(0.0, f32::max);
    let worst = found.iter().zip(expected).map(|(a, b)| (a - b).abs().max_element()).fold(0.0, f32::max);
    assert_near(worst / peak, 0.0, tolerance);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn total_light_is_brightness_times_seconds_over_pixel_area(
        (from, to) in (vector(6.0), vector(6.0)),
        (samples, pixels) in (2u32..200, 40..200),
        (seconds, brightness, radius) in (0.1f32..5.0, 0.1f32..50.0, prop_oneof![Just(0.0), 0f32..0.5]),
    ) {
        let trails = trail(samples, seconds, |t| from.lerp(to, t / seconds).with_y(0.0));
        let (camera, color) = (camera(pixels), Color::new(1.0, 0.5, 0.25));
        let image =
            call!("long_exposure", trails = trails, camera = camera, color = color, brightness = brightness, radius = radius);
        let expected = color.0 * brightness * seconds / (20.0 / pixels as f32).powi(2);
        prop_assert!((total_light(&image) / expected).abs_diff_eq(Vec3::ONE, 0.01));
    }

    #[test]
    fn a_straight_trail_looks_the_same_with_any_samples(from in vector(4.0), to in vector(4.0), samples in 3u32..60) {
        let [coarse, fine] = [2, samples].map(|samples| photograph(trail(samples, 1.0, |t| from.lerp(to, t))));
        assert_alike(fine.pixels(), coarse.pixels(), 0.005);
    }
}

#[test]
fn a_receding_star_dims_by_the_inverse_square() {
    for samples in [2, 5, 100] {
        // The integral of (10 / depth)^2, as the depth goes from 10 to 40 in a second.
        let image = photograph(trail(samples, 1.0, |t| vec3(5.0, 30.0 * t, 2.0)));
        assert_near(total_light(&image).x * PIXEL_AREA, 0.25, 0.002);
    }
}

#[test]
fn adjoining_shutter_intervals_add_up() {
    let spiral = trail(40, 2.0, |t| vec3(3.0 * t * (4.0 * t).cos(), t, 3.0 * t * (4.0 * t).sin()));
    let fading = Vec::from_iter((0..40).map(|i| 40.0 - i as f32));
    let spiral = spiral.with_attribute("brightness", Domain::Point, fading);
    let during = |open: f32, close: f32| -> Image {
        call!("long_exposure", trails = spiral, camera = camera(100), shutter_open = open, shutter_close = close)
    };
    for cut in [0.2, 0.77, 1.5] {
        let (early, late) = (during(0.2, cut), during(cut, 1.9));
        let sum = Vec::from_iter(early.pixels().iter().zip(late.pixels()).map(|(a, b)| a + b));
        assert_alike(&sum, during(0.2, 1.9).pixels(), 0.002);
    }
    assert!(error!("long_exposure", shutter_open = 2, shutter_close = 1).contains("before"));
}

#[test]
fn a_steady_star_leaves_no_beads_at_the_joints() {
    for radius in [0.0, 0.5] {
        let trails = trail(14, 1.0, |t| vec3(16.0 * t - 8.0, 0.0, 0.03));
        let image: Image = call!("long_exposure", trails = trails, camera = camera(100), radius = radius);
        (20..80).for_each(|x| assert_near(image.pixel(x, 49).x / image.pixel(50, 49).x, 1.0, 1e-3));
    }
}

#[test]
fn a_trail_is_faint_where_the_star_is_fast() {
    let image = photograph(trail(200, 4.0, |t| (t * t - 8.0) * Vec3::X));
    for column in [20, 40, 80] {
        let speed = 2.0 * (0.2 * (column as f32 + 0.5) - 2.0).sqrt();
        let light: f32 = (0..100).map(|y| image.pixel(column, y).x).sum();
        assert_near(light * PIXEL_AREA / (0.2 / speed), 1.0, 0.01);
    }
}

#[test]
fn a_loose_point_shines_while_the_shutter_is_open_and_a_polyline_without_times_for_a_second() {
    let points = Geometry::from_points(vec![Vec3::ZERO, Vec3::X, Vec3::Z]);
    let line = |closed| points.clone().with_polylines(vec![Polyline { start: 0, len: 3, closed }]);
    for (trails, seconds) in [(points.clone(), 3.0 * 5.0), (line(false), 1.0), (line(true), 1.0)] {
        let image =
            call!("long_exposure", trails = trails, camera = camera(100), color = Color::WHITE, shutter_close = 5);
        assert_near(total_light(&image).x * PIXEL_AREA / seconds, 1.0, 0.011);
    }
    assert!(error!("long_exposure", trails = points.clone().with_triangles(vec![[0, 1, 2]])).contains("mesh"));
}

#[test]
fn what_is_behind_the_camera_is_clipped() {
    assert_eq!(total_light(&photograph(trail(5, 1.0, |t| vec3(t, -11.0 - t, 0.0)))), Vec3::ZERO);
    // It goes from a depth of 10 to -10, and leaves by the right edge at 2, so the integral of (10 / depth)^2 is 2.
    let passing = photograph(trail(2, 1.0, |t| vec3(2.0, -20.0 * t, 0.0)));
    assert_near(total_light(&passing).x * PIXEL_AREA, 2.0, 0.02);
    assert!((0..100).all(|y| (0..55).all(|x| passing.pixel(x, y) == Vec4::ZERO)));
}
