//! Meshes as they really come.

use glam::{DAffine3, DVec3, Vec3, vec3};
use senrin_core::{Camera, Geometry, Image};

use crate::studio::*;
use crate::support::*;

const MODELS: [&str; 3] = ["dipole", "random_walk", "gather"];

fn coarse_ball() -> Geometry {
    call!("sphere", subdivisions = 3)
}

/// Lit from the front and from behind, with everything `size` times as large.
fn picture(geometry: &Geometry, model: &str, size: f32, radius: f32) -> Image {
    let geometry = geometry.transformed(DAffine3::from_scale(DVec3::splat(size.into()))).unwrap();
    let material = make!(
        "subsurface_material",
        model = model,
        material = "custom",
        color = 0.7,
        radius = radius * size,
        extinction = 2.0 / size,
        roughness = 0.5,
        cache_points = 8000,
    );
    let scene =
        make!("environment_light", scene = make!("object", geometry = geometry, material = material), intensity = 0.5);
    let camera = Camera::new(vec3(0.0, -5.0, 0.0) * size, Vec3::Y, 0.45, [16, 16]);
    // A sheet is dimmer at its rim, where walks pass round it, and noise must not be taken for a speck.
    let samples = if geometry.triangles().len() < 10 { 1024 } else { 64 };
    render(&make!("distant_light", scene = scene, azimuth = 150, intensity = 2, angle = 30), camera, samples)
}

/// No covered pixel is NaN or far darker than the sky alone would make it.
#[track_caller]
fn assert_no_specks(image: &Image, case: &str) {
    for pixel in image.pixels() {
        assert!(pixel.is_finite() && (pixel.w < 0.2 || pixel.x > 0.15 * pixel.w), "{case}: {pixel}");
    }
}

#[test]
fn inside_out_and_partly_turned_meshes_look_like_sound_ones() {
    for model in MODELS {
        let expected = mean(&picture(&coarse_ball(), model, 1.0, 0.3));
        for every in [1, 3] {
            let turn = |(i, &[a, b, c]): (usize, &[u32; 3])| if i % every == 0 { [a, c, b] } else { [a, b, c] };
            let turned = coarse_ball().with_triangles(coarse_ball().triangles().iter().enumerate().map(turn).collect());
            assert_within(mean(&picture(&turned, model, 1.0, 0.3)), expected, 0.02);
        }
    }
}

#[test]
fn very_large_and_very_small_scenes_look_alike() {
    for model in MODELS {
        let expected = mean(&picture(&coarse_ball(), model, 1.0, 0.3));
        [1e-7, 1e-3, 1e4, 1e8]
            .into_iter()
            .for_each(|size| assert_within(mean(&picture(&coarse_ball(), model, size, 0.3)), expected, 0.02));
    }
}

#[test]
fn a_part_that_is_buried_in_another_changes_nothing() {
    let inner: Geometry = call!("sphere", radius = 0.9, center = vec3(0.0, -0.07, 0.0));
    for model in MODELS {
        let both = Geometry::merge(&[coarse_ball(), inner.clone()]).unwrap();
        assert_within(mean(&picture(&both, model, 1.0, 0.3)), mean(&picture(&coarse_ball(), model, 1.0, 0.3)), 0.02);
    }
}

#[test]
fn open_meshes_sheets_and_a_zero_radius_have_no_black_specks() {
    let whole = coarse_ball();
    let half = whole
        .clone()
        .with_triangles(whole.triangles().iter().copied().filter(|&t| whole.corners(t)[0].y < 0.0).collect());
    let corners = vec![vec3(-1.0, 0.0, -1.0), vec3(1.0, 0.0, -1.0), Vec3::Z, Vec3::Z];
    let sheet = Geometry::from_points(corners).with_triangles(vec![[0, 1, 2], [2, 3, 0], [1, 1, 1]]);
    for model in MODELS {
        for (name, geometry, radius) in
            [("half", &half, 0.3), ("sheet", &sheet, 0.3), ("zero", &whole, 0.0), ("clear", &whole, 1e6)]
        {
            let image = picture(geometry, model, 1.0, radius);
            assert_no_specks(&image, &format!("{model} {name}"));
        }
    }
}

#[test]
fn a_coarse_mesh_without_normals_is_shaded_as_the_curve_it_stands_for() {
    let coarse: Geometry = call!("sphere", subdivisions = 2);
    let material = make!("plain_material", color = 1, specular = 0);
    let object = make!("object", geometry = coarse.without_attribute("normal"), material = material);
    let image = render(
        &make!("distant_light", scene = object, azimuth = 90, elevation = 0, angle = 0),
        flat_camera(1.2, 24),
        8,
    );
    // Lambert's law gives x, right up to the shadow's edge.
    for (index, pixel) in image.pixels().iter().enumerate() {
        assert_near(pixel.x, (((index % 24) as f32 + 0.5) / 20.0 - 0.6).max(0.0), 0.035);
    }
}

#[test]
fn the_inside_that_shows_through_a_gap_is_not_black() {
    let whole = coarse_ball();
    let kept = whole.triangles().iter().copied().filter(|&triangle| whole.corners(triangle)[0].y > -0.98).collect();
    for model in MODELS {
        assert_no_specks(&picture(&whole.clone().with_triangles(Vec::clone(&kept)), model, 1.0, 0.02), model);
    }
}
