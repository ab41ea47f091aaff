//! Glass, and what is inside it.

use glam::{Vec3, Vec4, vec3};
use senrin_core::{Camera, Color, Geometry, Image, Value};

use crate::studio::*;

const WINE_ABSORPTION: Vec3 = vec3(0.3, 1.5, 0.9);

fn sphere(radius: f32) -> Geometry {
    call!("sphere", radius = radius, subdivisions = 5)
}

/// A hollow ball whose wall runs from 0.9 to 1.
fn vessel() -> Value {
    let inner = sphere(0.9).without_attribute("normal");
    let hollow = inner.clone().with_triangles(inner.triangles().iter().map(|&[a, b, c]| [a, c, b]).collect());
    make!("object", geometry = Geometry::merge(&[ball(), hollow]).unwrap(), material = make!("glass_material"))
}

fn wine() -> Value {
    make!("glass_material", color = Color((-WINE_ABSORPTION).exp()), ior = 1.34)
}

fn with_wine(radius: f32) -> Value {
    make!("object", scene = vessel(), geometry = sphere(radius), material = wine())
}

/// The upper and the lower half of the middle, under a sky that is bright above and dim below.
fn halves(scene: Value) -> [Vec3; 2] {
    let sky = Image::from_fn(4, 2, |_, y| Vec4::splat([1.5, 0.25][y]));
    let image = render(&make!("environment_light", scene = scene, image = sky), flat_camera(1.2, 16), 256);
    [0, 1].map(|half| mean(&Image::from_fn(16, 8, |x, y| image.pixel(x, 8 * half + y))))
}

/// The figures are from `tests/bench/media_mitsuba.py`.
#[test]
fn wine_ice_bubbles_and_milk_in_a_glass_agree_with_mitsuba() {
    let holding = |ior: f32| {
        make!("object", scene = with_wine(0.95), geometry = sphere(0.5), material = make!("glass_material", ior = ior))
    };
    let milk = make!("subsurface_material", model = "random_walk", material = "wholemilk", scale = 4, roughness = 0);
    let cases = [
        (with_wine(0.95), [[0.2151, 0.0888, 0.1232], [0.8655, 0.129, 0.326]]),
        // Its surface is the wall's own.
        (with_wine(0.9), [[0.2151, 0.0888, 0.1232], [0.8655, 0.129, 0.326]]),
        (holding(1.31), [[0.2539, 0.1246, 0.1685], [1.0477, 0.3241, 0.5756]]),
        (holding(1.0), [[0.9864, 0.3603, 0.5832], [0.315, 0.0884, 0.161]]),
        (
            make!("object", scene = vessel(), geometry = sphere(0.901), material = milk),
            [[1.0343, 1.0294, 0.9701], [0.7031, 0.6887, 0.6328]],
        ),
    ];
    for (scene, expected) in cases {
        halves(scene)
            .into_iter()
            .zip(expected)
            .for_each(|(found, expected)| assert_within(found, expected.into(), 0.03));
    }
}

#[test]
fn overlapping_media_follow_beer_and_the_thinner_or_the_favoured_one_is_there() {
    let slab = |from: f32, to: f32| -> Geometry {
        call!("box", size = vec3(50.0, to - from, 50.0), center = vec3(0.0, 0.5 * (from + to), 0.0))
    };
    let [thin, thick] = [vec3(0.9, 0.5, 0.2), vec3(0.3, 0.6, 0.8)];
    let clear = |color: Vec3| make!("glass_material", color = Color(color), ior = 1);
    for (priority, of_thin) in [(0, 0.5), (1, 0.2)] {
        let scene = make!("object", geometry = slab(0.0, 0.5), material = clear(thin));
        let scene =
            make!("object", scene = scene, geometry = slab(0.2, 2.0), material = clear(thick), priority = priority);
        let seen = mean(&render(&make!("environment_light", scene = scene), flat_camera(1.0, 4), 4));
        assert_within(seen, thin.powf(of_thin) * thick.powf(2.0 - of_thin), 1e-3);
    }
}

#[test]
fn a_white_furnace_gains_and_loses_nothing_in_glass_or_under_it() {
    let floor: Geometry = call!("box", size = vec3(4.0, 0.1, 4.0), center = vec3(0.0, 1.2, 0.0));
    let (white, milk) = (
        make!("plain_material", color = 1, specular = 0),
        make!("subsurface_material", model = "random_walk", material = "spectralon", scale = 1, roughness = 0),
    );
    let rough =
        |roughness: f32| make!("object", geometry = ball(), material = make!("glass_material", roughness = roughness));
    let scenes = [
        make!("object", scene = vessel(), geometry = sphere(0.95), material = make!("glass_material", ior = 1.33)),
        rough(0.2),
        rough(1.0),
        make!("object", scene = vessel(), geometry = sphere(0.95), material = milk),
        make!("object", scene = vessel(), geometry = floor, material = white),
    ];
    // An even panorama is sampled as a light, and a plain sky is not.
    for (scene, sky) in
        scenes.iter().flat_map(|scene| [0, 8].map(|side| (scene, Image::from_fn(side, side, |_, _| Vec4::ONE))))
    {
        let lit = make!("environment_light", scene = *scene, image = sky, visible = true);
        let image = call!("render", scene = lit, camera = flat_camera(2.0, 12), samples = 128, bounces = 12);
        assert_within(mean(&image), Vec3::ONE, 0.01);
    }
}

#[test]
fn sampling_the_lights_through_rough_glass_adds_no_light_and_loses_none() {
    // Two skies that add up to an even one, in which the glass would vanish.
    let lit = |is_upper: bool| {
        let sky = Image::from_fn(16, 8, |x, y| Vec4::splat(f32::from((y < 2 && x < 4) == is_upper)));
        let frosted = make!("object", geometry = ball(), material = make!("glass_material", roughness = 0.5));
        mean(&render(&make!("environment_light", scene = frosted, image = sky), flat_camera(1.2, 16), 256))
    };
    assert_within(lit(true) + lit(false), Vec3::ONE, 0.01);
}

#[test]
fn coloured_glass_tints_its_shadow_on_a_table_and_on_the_ground() {
    let pane: Geometry = call!("box", size = vec3(4.0, 4.0, 0.5), center = 2.0 * Vec3::Z);
    let color = vec3(0.9, 0.4, 0.1);
    let glass = make!("object", geometry = pane, material = make!("glass_material", color = Color(color), depth = 0.5));
    let sun = make!("distant_light", scene = glass, elevation = 90, angle = 0);
    let (camera, left) = (Camera::new(Vec3::Z, -Vec3::Z, 0.1, [2, 2]), color * 0.96 * 0.96);
    let table: Geometry = call!("grid");
    let on_table =
        make!("object", scene = sun, geometry = table, material = make!("plain_material", color = 1, specular = 0));
    assert_within(mean(&call!("render", scene = on_table, camera = camera, bounces = 0)), left, 1e-3);
    // Over white, the shadow's alpha and its light together give the same.
    let caught = render(&make!("ground", scene = sun, under_objects = false, color = 1), camera, 4).pixel(0, 0);
    assert_within(caught.truncate() + (1.0 - caught.w), left, 1e-3);
}

#[test]
fn wine_in_the_sun_has_no_fireflies_at_the_default_settings() {
    let table: Geometry = call!("grid", size_x = 20, size_y = 20, center = -Vec3::Z);
    let scene = make!("object", scene = with_wine(0.95), geometry = table);
    let scene = make!(
        "distant_light",
        scene = make!("environment_light", scene = scene, intensity = 0.3),
        angle = 1,
        intensity = 2
    );
    let camera = Camera::new(vec3(0.0, -6.0, 3.0), vec3(0.0, 6.0, -3.3), 0.6, [64, 64]);
    let [first, second]: [Image; 2] = [0, 1].map(|seed| call!("render", scene = scene, camera = camera, seed = seed));
    // A highlight is in both pictures, and a firefly in one.
    let specks = first.pixels().iter().zip(second.pixels()).filter(|(a, b)| a.y.max(b.y) > 0.8 + 3.0 * a.y.min(b.y));
    assert!(specks.count() <= 2);
}

#[test]
fn a_lathed_drink_absorbs_only_inside_however_many_sides_it_has() {
    let profile = [vec3(0.0, 0.0, -0.13), vec3(0.32, 0.0, -0.13), vec3(0.37, 0.0, 0.62), vec3(0.0, 0.0, 0.62)];
    let line = senrin_core::Polyline { start: 0, len: 4, closed: false };
    let profile = Geometry::from_points(profile.to_vec()).with_polylines(vec![line]);
    for sides in [24, 25, 64, 96, 97] {
        let drink: Geometry = call!("revolve", geometry = profile, sides = sides);
        let tinted = make!("glass_material", color = Color::new(1.0, 0.5, 0.5), depth = 0.75, ior = 1);
        let image = render(&under_white_sky(&drink, &tinted), flat_camera(0.8, 16), 4);
        // No line through it is longer than `depth`.
        assert!(image.pixels().iter().all(|pixel| pixel.w == 0.0 || pixel.y >= 0.5 * pixel.w), "{sides} sides");
    }
}
