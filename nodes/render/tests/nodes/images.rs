use glam::{Vec3, Vec4, vec3, vec4};
use proptest::prelude::*;
use senrin_core::{Color, Image};

use crate::support::*;

fn spot(width: usize, height: usize, at: [usize; 2]) -> Image {
    Image::from_fn(width, height, |x, y| if [x, y] == at { vec4(8.0, 4.0, 2.0, 0.0) } else { Vec4::ZERO })
}

fn row(lights: impl IntoIterator<Item = Vec3>) -> Image {
    let pixels = Vec::from_iter(lights.into_iter().map(|light| light.extend(0.5)));
    Image::new(pixels.len(), 1, pixels)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn glow_conserves_light_up_to_the_edges_of_a_picture_that_halves_evenly(
        (width, height) in (4..8, 4..8).prop_map(|(across, down)| (1usize << across, 1usize << down)),
        (x, y) in (0usize..128, 0usize..128),
        (amount, size, haze) in (0f32..1.0, 0.004f32..1.0, 0f32..1.0),
    ) {
        let image = spot(width, height, [x.min(width - 1), y.min(height - 1)]);
        let glowing: Image = call!("glow", image = image, amount = amount, size = size, haze = haze);
        prop_assert!(glowing.pixels().iter().all(|pixel| pixel.min_element() >= 0.0));
        prop_assert!(total_light(&glowing).abs_diff_eq(vec3(8.0, 4.0, 2.0), 1e-3), "{}", total_light(&glowing));
    }

    #[test]
    fn tone_map_rises_from_black_and_stays_within_one(
        hue in vector(1.0), contrast in 0.25f32..4.0, whiten in 0f32..1.0,
    ) {
        let lights = (-320..256).map(|half_stops| hue.abs() * (half_stops as f32 / 2.0).exp2());
        let toned: Image = call!("tone_map", image = row(lights), contrast = contrast, whiten = whiten);
        prop_assert_eq!(toned.pixel(0, 0), vec4(0.0, 0.0, 0.0, 0.5));
        for pair in toned.pixels().windows(2) {
            prop_assert!(pair[1].cmpge(pair[0] - 1e-6).all() && pair[1].cmple(Vec4::ONE).all(), "{pair:?}");
        }
    }
}

#[test]
fn glow_spreads_light_round_its_source_and_leaves_an_even_picture_alone() {
    let glowing: Image = call!("glow", image = spot(256, 256, [120, 131]), amount = 0.5, size = 0.1);
    assert!((4.0..6.0).contains(&glowing.pixel(120, 131).x) && glowing.pixel(140, 131).x > 0.0);
    assert_near(centroid(&glowing).distance([120.5, 131.5].into()), 0.0, 0.02);
    let even: Image = call!("glow", image = Image::from_fn(37, 51, |_, _| Vec4::ONE), size = 1);
    assert!(even.pixels().iter().all(|pixel| pixel.abs_diff_eq(Vec4::ONE, 1e-5)));
}

#[test]
fn glow_keeps_its_light_within_a_few_percent_anywhere_in_a_picture_of_any_size() {
    for (width, height) in [(400, 300), (257, 129), (333, 271)] {
        for place in [[0, 0], [width / 2, height / 2], [width - 1, height - 1], [width - 20, height - 9]] {
            let glowing = call!("glow", image = spot(width, height, place), amount = 1, size = 0.15);
            assert_near(total_light(&glowing).x, 8.0, 0.25);
        }
    }
}

#[test]
fn each_stop_doubles_the_light_and_leaves_alpha() {
    for (stops, gain) in [(0, 1.0), (3, 8.0), (-2, 0.25)] {
        let image: Image = call!("exposure", image = row([vec3(1.0, 2.0, 3.0)]), stops = stops);
        assert_eq!(image, row([gain * vec3(1.0, 2.0, 3.0)]));
    }
}

#[test]
fn automatic_exposure_brings_the_median_of_the_light_to_one() {
    // The light sums to 20, and its halfway mark falls in the pixel of 5.
    for scale in [1e-6, 1.0, 3e7] {
        let image = row([0.0, 0.0, 0.0, 1.0, 2.0, 4.0, 5.0, 8.0].map(|level| Vec3::splat(level * scale)));
        let exposed: Image = call!("exposure", image = image, automatic = true);
        assert_near(exposed.pixel(6, 0).x, 1.0, 0.01);
    }
}

#[test]
fn tone_map_keeps_the_hue_of_dim_light_and_burns_bright_light_to_white() {
    let hue = vec3(1.0, 0.25, 0.0);
    let toned: Image = call!("tone_map", image = row([0.01 * hue, 1e3 * hue]));
    let [dim, bright] = [0, 1].map(|x| toned.pixel(x, 0).truncate());
    assert!((dim / dim.x).abs_diff_eq(hue, 0.005) && bright.abs_diff_eq(Vec3::ONE, 0.005));
}

#[test]
fn the_sky_shows_through_as_far_as_the_picture_is_clear() {
    let image = Image::from_fn(2, 200, |x, _| vec4(3.0, 0.0, 0.0, x as f32));
    let night: Image = call!("sky", image = image, top = Color(Vec3::Y), bottom = Color(Vec3::Z));
    assert!(night.pixel(0, 0).abs_diff_eq(vec4(3.0, 1.0, 0.0, 1.0), 0.01));
    assert!(night.pixel(0, 199).abs_diff_eq(vec4(3.0, 0.0, 1.0, 1.0), 0.01));
    assert_eq!(night.pixel(1, 100), vec4(3.0, 0.0, 0.0, 1.0));
}

#[test]
fn automatic_exposure_is_not_set_by_one_hot_dot() {
    let image = row((0..200).map(|x| Vec3::splat(if x == 0 { 1e6 } else { 4.0 })));
    let exposed: Image = call!("exposure", image = image, automatic = true);
    assert_near(exposed.pixel(1, 0).x, 1.0, 0.01);
}
