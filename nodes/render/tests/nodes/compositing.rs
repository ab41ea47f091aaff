use glam::{Vec3, Vec4, vec3, vec4};
use senrin_core::random::Random;
use senrin_core::{Color, Image};

use crate::support::*;

fn dot(pixel: Vec4) -> Image {
    Image::from_fn(1, 1, |_, _| pixel)
}

#[test]
fn two_pictures_combine_as_porter_and_duff_say() {
    let (a, b) = (dot(vec4(0.25, 0.5, 0.0, 0.5)), dot(vec4(0.5, 0.25, 1.0, 1.0)));
    let results: [Image; 5] = [
        call!("image_add", image = a, other = b, amount = 2),
        call!("image_multiply", image = a, other = b),
        call!("image_mix", image = a, other = b, amount = 0.25),
        call!("over", image = a, background = b),
        call!("image_add", other = b),
    ];
    let expected = [
        vec4(1.25, 1.0, 2.0, 1.0),
        vec4(0.125, 0.125, 0.0, 0.5),
        vec4(0.3125, 0.4375, 0.25, 0.625),
        vec4(0.5, 0.625, 0.5, 1.0),
        b.pixel(0, 0),
    ];
    assert_eq!(results.map(|image| image.pixel(0, 0)), expected);
    assert!(error!("over", image = a, background = Image::from_fn(2, 3, |_, _| Vec4::ONE)).contains("2 by 3 pixels"));
}

#[test]
fn a_grade_treats_an_edge_like_the_middle() {
    for alpha in [1.0, 0.25] {
        let image = dot(vec4(0.125, 0.0, 0.5, 1.0) * alpha);
        let graded: Image = call!("grade", image = image, gain = 2, lift = Color::new(0.0, 0.04, 0.3), gamma = 2);
        assert!(graded.pixel(0, 0).abs_diff_eq(vec4(0.5, 0.2, 1.0, 1.0) * alpha, 1e-6));
    }
    let grey: Image = call!("grade", image = dot(Vec4::Y), saturation = 0);
    assert_eq!(grey.pixel(0, 0).truncate(), Vec3::splat(0.7152));
}

#[test]
fn a_blur_keeps_the_light_and_has_the_deviation_asked_for() {
    let spot = Image::from_fn(81, 61, |x, y| Vec4::splat(f32::from((x, y) == (40, 30))));
    for radius in [0.3, 1.0, 2.5, 7.0] {
        let blurred: Image = call!("blur", image = spot, radius = radius);
        let variance: f32 =
            blurred.pixels().iter().enumerate().map(|(i, pixel)| pixel.x * ((i / 81) as f32 - 30.0).powi(2)).sum();
        assert_near(total_light(&blurred).x, 1.0, 1e-4);
        assert_near(variance.sqrt(), radius, 1e-3);
    }
}

#[test]
fn denoising_cuts_the_error_and_keeps_creases_and_texture() {
    let normal = Image::from_fn(64, 64, |x, _| if x < 32 { Vec3::X } else { Vec3::Z }.extend(1.0));
    let albedo =
        Image::from_fn(64, 64, |x, y| Vec3::splat(if (x / 4 + y / 4) % 2 == 0 { 0.8 } else { 0.6 }).extend(1.0));
    let clean = Image::from_fn(64, 64, |x, y| {
        (albedo.pixel(x, y) * (if x < 32 { 0.5 } else { 0.65 } + y as f32 / 200.0)).with_w(1.0)
    });
    let noisy = Image::from_fn(64, 64, |x, y| {
        let mut random = Random::new("test", 0).of((y * 64 + x) as i64);
        clean.pixel(x, y) * (1.0 + 0.3 * vec3(random.signed(), random.signed(), random.signed())).extend(1.0)
    });
    let error = |image: &Image| {
        image.pixels().iter().zip(clean.pixels()).map(|(a, b)| a.distance_squared(*b)).sum::<f32>().sqrt()
    };
    let [from_noisy, from_clean]: [Image; 2] =
        [&noisy, &clean].map(|image| call!("denoise", image = *image, normal = normal, albedo = albedo));
    assert!(error(&from_noisy) < 0.2 * error(&noisy), "{} of {}", error(&from_noisy), error(&noisy));
    assert!(error(&from_clean) < 0.01 * error(&noisy));
}

#[test]
fn denoising_takes_a_firefly_out() {
    let image = Image::from_fn(40, 40, |x, y| Vec3::splat(if (x, y) == (20, 20) { 500.0 } else { 0.1 }).extend(1.0));
    let denoised: Image = call!("denoise", image = image);
    assert!(denoised.pixels().iter().all(|pixel| (0.0999..0.2).contains(&pixel.x)));
}

#[test]
fn denoising_by_measured_noise_cuts_the_error_and_leaves_no_halo_round_a_highlight() {
    let is_highlight = |x: usize, y: usize| (21..28).contains(&x) && (30..35).contains(&y);
    let clean = Image::from_fn(61, 67, |x, y| Vec3::splat(if is_highlight(x, y) { 400.0 } else { 0.2 }).extend(1.0));
    let noisy = Image::from_fn(61, 67, |x, y| {
        let mut random = Random::new("test", 0).of((y * 61 + x) as i64);
        clean.pixel(x, y) * (1.0 + 0.3 * vec3(random.signed(), random.signed(), random.signed())).extend(1.0)
    });
    // Even noise from -a to a has a deviation of a over the root of 3.
    let noise = Image::from_fn(61, 67, |x, y| (clean.pixel(x, y) * 0.3 / 3f32.sqrt()).with_w(1.0));
    let denoised: Image = call!("denoise", image = noisy, noise = noise);
    let errors = |image: &Image| {
        Vec::from_iter(image.pixels().iter().zip(clean.pixels()).map(|(own, right)| (own.x / right.x - 1.0).abs()))
    };
    let (before, after) = (errors(&noisy), errors(&denoised));
    assert!(after.iter().sum::<f32>() < 0.25 * before.iter().sum::<f32>());
    assert!(after.iter().all(|error| *error <= 0.5), "{:?}", after.iter().copied().reduce(f32::max));
}

#[test]
fn a_denoised_render_keeps_its_passes_and_mattes() {
    use crate::studio::{ball, flat_camera, under_white_sky};
    let scene = under_white_sky(&ball(), &make!("plain_material"));
    let noisy: Image = call!("render", scene = scene, camera = flat_camera(2.5, 8), samples = 4, mattes = true);
    let denoised: Image = call!("denoise", image = noisy);
    assert!(!noisy.notes().is_empty());
    assert_eq!((denoised.layers(), denoised.notes()), (noisy.layers(), noisy.notes()));
}
