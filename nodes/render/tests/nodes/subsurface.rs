use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use senrin_core::{Camera, Color, Geometry, Image};

use crate::studio::*;
use crate::support::*;

/// Of unpolarised light, from outside.
fn transmitted(cosine: f32, n: f32) -> f32 {
    let g = (n * n - 1.0 + cosine * cosine).sqrt();
    let ratio = (cosine * (g + cosine) - 1.0) / (cosine * (g - cosine) + 1.0);
    1.0 - 0.5 * ((g - cosine) / (g + cosine)).powi(2) * (1.0 + ratio * ratio)
}

#[test]
fn gather_on_a_sphere_follows_the_formula() {
    let material =
        make!("subsurface_material", model = "gather", kd = 0, ks = 0, extinction = Color::new(0.5, 1.0, 2.0));
    let image = render(&under_white_sky(&ball(), &material), flat_camera(1.3, 8), 16);
    pass(&image, "subsurface")
        .pixels()
        .iter()
        .for_each(|pixel| assert_within(pixel.truncate(), vec3(0.6321, 0.4323, 0.2454), 0.01));
    assert_within(mean(pass(&image, "diffuse")), Vec3::ONE, 1e-5);
}

#[test]
fn gather_takes_a_back_light_through_a_slab_and_opacity_scales_it() {
    let slab: Geometry = call!("box", size = vec3(400.0, 0.5, 400.0));
    for opacity in [1.0, 0.5] {
        let material = make!("subsurface_material", model = "gather", extinction = 2, samples = 256, opacity = opacity);
        let scene = make!(
            "distant_light",
            scene = make!("object", geometry = slab, material = material),
            azimuth = 180,
            elevation = 30,
            angle = 0
        );
        // The mean of exp(-1 / cosine) over a hemisphere is the exponential integral E2(1), which is 0.1485.
        let expected = 0.148_496 * 30f32.to_radians().cos() * opacity;
        assert_within(mean(pass(&render(&scene, flat_camera(0.1, 2), 4), "subsurface")), Vec3::splat(expected), 0.01);
    }
}

#[test]
fn a_random_walk_that_absorbs_nothing_vanishes_under_a_white_sky() {
    let ring: Geometry = call!("torus", radius = 0.6, tube_radius = 0.4);
    for (shape, scale) in [(ball(), 0.05), (ball(), 1.0), (ball(), 8.0), (ring, 0.5)] {
        let material =
            make!("subsurface_material", model = "random_walk", material = "spectralon", scale = scale, roughness = 0);
        let image: Image = call!(
            "render",
            scene = under_white_sky(&shape, &material),
            camera = flat_camera(2.0, 12),
            samples = 64,
            bounces = 8
        );
        assert_within(mean(&image), Vec3::ONE, 0.01);
        image.pixels().iter().for_each(|pixel| assert_within(pixel.truncate(), Vec3::ONE, 0.25));
    }
}

#[test]
fn a_random_walk_reflects_what_chandrasekhar_found_for_a_half_space() {
    // With no boundary, 1 - H(1) sqrt(1 - albedo) comes back. H(1) is from table XI of his Radiative Transfer.
    let slab: Geometry = call!("box", size = Vec3::splat(4.0));
    for (albedo, h) in [(0.5f32, 1.2513), (0.9, 1.8501), (0.975, 2.2710)] {
        // The dipole's reflectance, from which the node solves the albedo. With an index of 1, A is 1.0032.
        let q = (3.0 * (1.0 - albedo)).sqrt();
        let color = 0.5 * albedo * (1.0 + (-4.0 / 3.0 * 1.0032 * q).exp()) * (-q).exp();
        let material = make!(
            "subsurface_material",
            model = "random_walk",
            material = "custom",
            color = color,
            radius = vec3(0.01, 0.02, 0.05),
            ior = 1
        );
        let image = render(&under_white_sky(&slab, &material), flat_camera(0.5, 16), 256);
        assert_within(mean(&image), Vec3::splat(1.0 - h * (1.0 - albedo).sqrt()), 0.015);
    }
}

/// The dipole at a point of the unit sphere, summed directly over the side that a light from +X falls on.
fn uncached_dipole(point: Vec3, scattering: Vec3, absorption: Vec3, n: f32) -> Vec3 {
    let (extinction, returned) = (scattering + absorption, -1.440 / (n * n) + 0.710 / n + 0.668 + 0.0636 * n);
    let (transport, real) = ((3.0 * absorption * extinction).powf(0.5), extinction.recip());
    let mirrored = real * (1.0 + 4.0 / 3.0 * (1.0 + returned) / (1.0 - returned));
    let (first, second) = point.any_orthonormal_pair();
    let ring = |step: usize| {
        // On a sphere, the area within a chord r is that of a flat disc of radius r.
        let r = 2.0 * ((step as f32 + 0.5) / 400.0).powi(2);
        let area = TAU * r * 4.0 * (step as f32 + 0.5) / (400.0 * 400.0);
        let source = |z: Vec3| {
            let d = (z * z + r * r).powf(0.5);
            z * (1.0 + transport * d) * (-transport * d).exp() / (d * d * d)
        };
        let along = 1.0 - 0.5 * r * r;
        let cosines = (0..200).map(|i| (i as f32 * TAU / 200.0).sin_cos()).map(|(sine, cosine)| {
            (point * along + (first * cosine + second * sine) * (1.0 - along * along).sqrt()).x.max(0.0)
        });
        let light = cosines.map(|cosine| cosine * transmitted(cosine, n)).sum::<f32>() / 200.0;
        scattering / extinction / (4.0 * PI) * (source(real) + source(mirrored)) * light * area
    };
    (0..400).map(ring).sum::<Vec3>() * transmitted(-point.y, n)
}

#[test]
fn the_cached_dipole_is_within_two_percent_of_the_uncached() {
    let (scattering, absorption) = (vec3(1.09, 1.59, 1.79), vec3(0.013, 0.070, 0.145));
    let material = make!("subsurface_material", material = "skin2", scale = 15, single_scattering = 0);
    let scene = make!(
        "distant_light",
        scene = make!("object", geometry = ball(), material = material),
        azimuth = 90,
        elevation = 0,
        angle = 0
    );
    for x in [0.1, 0.25, 0.5, 0.8] {
        let camera = Camera::new(vec3(x, -5.0, 0.0), Vec3::Y, 1.0, [4, 4]).orthographic(0.02);
        let expected = uncached_dipole(vec3(x, -(1.0 - x * x).sqrt(), 0.0), scattering * 15.0, absorption * 15.0, 1.3);
        assert_within(mean(pass(&render(&scene, camera, 4), "subsurface")), expected, 0.02);
    }
}

#[test]
fn a_sparse_cache_is_as_bright_as_a_dense_one_and_not_blotchy() {
    let lit = |points: i32, scale: i32| {
        let material = make!(
            "subsurface_material",
            material = "potato",
            scale = scale,
            single_scattering = 0,
            cache_points = points
        );
        pass(&render(&under_white_sky(&ball(), &material), flat_camera(0.5, 10), 64), "subsurface").clone()
    };
    let dense = mean(&lit(30_000, 20));
    for (points, scale) in [(1, 20), (50, 20), (2000, 20), (2000, 5000)] {
        lit(points, scale).pixels().iter().for_each(|pixel| assert_within(pixel.truncate(), dense, 0.03));
    }
}

#[test]
fn single_scattering_is_the_random_walk_stopped_after_one_event() {
    for (name, scale) in [("skin1", 300), ("marble", 100)] {
        let single = make!("subsurface_material", material = name, scale = scale, diffusion = 0);
        let walked =
            make!("subsurface_material", model = "random_walk", material = name, scale = scale, most_events = 1);
        let [single, walked] = [single, walked].map(|material| {
            mean(pass(&render(&under_white_sky(&ball(), &material), flat_camera(1.0, 32), 256), "subsurface"))
        });
        assert_within(single, walked, 0.03);
    }
}

#[test]
fn a_custom_material_has_the_colour_asked_for() {
    let color = vec3(0.8, 0.45, 0.1);
    let material = make!(
        "subsurface_material",
        material = "custom",
        color = Color(color),
        radius = 0.01,
        ior = 1,
        single_scattering = 0
    );
    assert_within(mean(&render(&under_white_sky(&ball(), &material), flat_camera(0.5, 4), 16)), color, 0.01);
}

fn busy_scene(model: &str) -> senrin_core::Value {
    let beside = |x: f32| -> Geometry { call!("sphere", radius = 0.45, center = vec3(x, -1.2, -0.5)) };
    let scene = under_white_sky(&ball(), &make!("subsurface_material", model = model, scale = 4, cache_points = 6000));
    let materials = [("glass_material", -0.9), ("emissive_material", 0.0), ("plain_material", 0.9)];
    let scene = materials
        .into_iter()
        .fold(scene, |scene, (kind, x)| make!("object", scene = scene, geometry = beside(x), material = make!(kind)));
    make!("ground", scene = make!("area_light", scene = make!("point_light", scene = scene)))
}

#[test]
fn the_passes_add_up_to_the_picture_and_threads_change_nothing() {
    for model in ["gather", "dipole", "random_walk"] {
        let camera = Camera::new(vec3(0.0, -6.0, 1.0), vec3(0.0, 6.0, -1.2), 0.5, [24, 24]);
        let [image, again] = [1, 3].map(|threads| on_threads(threads, || render(&busy_scene(model), camera, 5)));
        assert!(image == again, "{model}");
        let parts = ["diffuse", "specular", "subsurface"].map(|name| pass(&image, name));
        assert!(parts.iter().all(|part| mean(part).min_element() > 1e-3), "{model}");
        for (index, pixel) in image.pixels().iter().enumerate() {
            assert_within(parts.iter().map(|part| part.pixels()[index].truncate()).sum(), pixel.truncate(), 1e-5);
        }
    }
}
