//! Fields and maps on materials' ports, a model's own materials, materials by name, and mattes.

use std::sync::Arc;

use glam::{Vec3, vec3};
use senrin_core::{Camera, Color, Domain, Field, Finish, Geometry, Image, Slot, Texels, Texture, Value};

use crate::studio::*;
use crate::support::*;

fn of_position<T: senrin_core::Element>(function: impl Fn(Vec3) -> T + Send + Sync + 'static) -> Field {
    Field::map(&Field::position(), function).unwrap()
}

fn seen(geometry: &Geometry, material: &Value) -> Image {
    render(&under_white_sky(geometry, material), flat_camera(2.0, 8), 64)
}

#[test]
fn a_field_finer_than_the_mesh_is_seen_unless_it_is_read_at_the_points() {
    let stripe = of_position(|point| f32::from(point.x.abs() < 0.5));
    for (per_pixel, middle) in [(true, 1.0), (false, 0.0)] {
        let image = seen(&card(1.0), &make!("plain_material", color = stripe, per_pixel = per_pixel));
        assert_eq!([0, 3].map(|x| pass(&image, "albedo").pixel(x, 4).x), [0.0, middle]);
    }
}

#[test]
fn each_port_gives_with_a_field_what_it_gives_with_that_value() {
    let model = |name: &str| ("model", Value::from(name));
    let custom = |name: &str| {
        vec![model(name), ("material", "custom".into()), ("color", 0.7.into()), ("cache_points", 20_000.into())]
    };
    let cases: Vec<(&str, Vec<_>, &str, [f32; 2])> = vec![
        ("plain_material", vec![("metal", 1.into())], "roughness", [0.2, 0.7]),
        ("plain_material", vec![], "metal", [0.0, 1.0]),
        ("plain_material", vec![], "specular", [0.0, 9.0]),
        ("plain_material", vec![], "emission", [0.0, 2.0]),
        ("plain_material", vec![], "opacity", [0.3, 1.0]),
        ("emissive_material", vec![], "intensity", [1.0, 3.0]),
        ("glass_material", vec![("color", 0.5.into())], "depth", [0.1, 1.0]),
        ("glass_material", vec![("color", 0.0.into())], "ior", [1.5, 2.5]),
        ("subsurface_material", custom("random_walk"), "radius", [0.03, 0.3]),
        ("subsurface_material", vec![model("random_walk")], "scale", [3.0, 20.0]),
        ("subsurface_material", custom("dipole"), "diffusion", [0.5, 1.0]),
        ("subsurface_material", vec![model("gather")], "extinction", [1.0, 5.0]),
    ];
    let slab: Geometry = call!("box", size = vec3(8.0, 0.2, 4.0));
    for (kind, fixed, port, values) in cases {
        let side = |value: Value, x: f32| {
            let material: senrin_core::Value = node(kind).call(&[&[(port, value)], &fixed[..]].concat()).unwrap();
            let scene = make!(
                "environment_light",
                scene = make!("object", geometry = slab, material = material),
                intensity = 0.1
            );
            let scene = make!(
                "distant_light",
                scene = make!("distant_light", scene = scene, azimuth = 180),
                elevation = 0,
                azimuth = 20,
                intensity = 0.2
            );
            mean(&render(&scene, Camera::new(vec3(x, -5.0, 0.0), Vec3::Y, 1.0, [8, 8]).orthographic(0.1), 256))
        };
        let field = of_position(move |point| values[usize::from(point.x > 0.0)]);
        let expected = [side(values[0].into(), -2.0), side(values[1].into(), 2.0)];
        assert!((expected[0].x / expected[1].x - 1.0).abs() > 0.15, "{port} changes nothing");
        for (x, expected) in [-2.0, 2.0].into_iter().zip(expected) {
            assert_within(side(field.clone().into(), x), expected, 0.05);
        }
    }
}

#[test]
fn a_smaller_radius_keeps_the_dipoles_light_nearer_to_where_it_fell() {
    let slab: Geometry = call!("box", size = vec3(2.0, 1.0, 4.0), center = 0.5 * Vec3::Y);
    let in_shadow = |radius: Value, z: f32| {
        let material =
            make!("subsurface_material", material = "custom", color = 0.7, radius = radius, single_scattering = 0);
        let blind: Geometry = call!("box", size = vec3(2.0, 0.1, 9.0), center = vec3(1.0, -3.0, 0.0));
        let scene = make!("object", scene = make!("object", geometry = slab, material = material), geometry = blind);
        let scene = make!("distant_light", scene = scene, azimuth = 0, elevation = 0, angle = 0);
        let camera = Camera::new(vec3(0.1, -1.0, z), Vec3::Y, 1.0, [4, 4]).orthographic(0.02);
        mean(pass(&call!("render", scene = scene, camera = camera, bounces = 0), "subsurface"))
    };
    let field = of_position(|point| if point.z > 0.0 { 0.2f32 } else { 0.1 });
    assert_within(in_shadow(field.clone().into(), 1.0), in_shadow(0.2.into(), 1.0), 0.05);
    assert_within(in_shadow(field.into(), -1.0), in_shadow(0.1.into(), -1.0), 0.05);
}

#[test]
fn a_bump_and_a_normal_map_tilt_the_normal_by_their_slope() {
    let expected = vec3(-0.3, -1.0, 0.4).normalize();
    let ramp = of_position(|point| 0.3 * point.x - 0.4 * point.z);
    let encoded = Color(0.5 * vec3(expected.x, expected.z, -expected.y) + 0.5);
    for material in
        [make!("plain_material", bump = ramp, bump_height = 1), make!("glass_material", normal_map = encoded)]
    {
        assert!(pass(&seen(&card(1.0), &material), "normal").pixel(2, 5).truncate().abs_diff_eq(expected, 1e-3));
    }
}

#[test]
fn a_white_metal_vanishes_under_a_white_sky_and_a_coloured_one_has_its_colour() {
    assert_within(
        mean(&seen(&ball(), &make!("plain_material", color = 1, metal = 1, roughness = 0))),
        Vec3::ONE,
        0.002,
    );
    let gold = vec3(1.0, 0.77, 0.34);
    assert_within(
        mean(&seen(&card(1.0), &make!("plain_material", color = Color(gold), metal = 1, roughness = 0))),
        gold,
        1e-3,
    );
}

/// Left and right.
fn halves(left: [u8; 4], right: [u8; 4]) -> Texture {
    Texture { is_blocky: true, ..Texture::new(Arc::new(Texels::new([2, 1], vec![left, right]).unwrap())) }
}

fn model(slot: Slot) -> Geometry {
    card(1.0).with_attribute("material", Domain::Triangle, vec![1, 1]).with_slots(vec![slot])
}

#[test]
fn a_model_shows_its_own_maps_unless_they_are_turned_off() {
    let with = |finish| Slot { finish, ..Slot::named("paint") };
    let sides = |slot: Slot, name: &str, own_maps: bool| {
        let scene = make!("environment_light", scene = make!("object", geometry = model(slot), own_maps = own_maps));
        let image = render(&scene, flat_camera(2.0, 8), 64);
        [1, 6].map(|x| pass(&image, name).pixel(x, 4).truncate())
    };
    let map = || halves([0, 0, 0, 0], [255; 4]);
    let metal = Finish { roughness: Some(0.0), metal: 1.0, metal_map: Some((map(), 2)), ..Finish::default() };
    let [plastic, steel] = sides(with(metal), "specular", true);
    assert!(plastic.abs_diff_eq(Vec3::splat(0.04), 1e-3) && steel.abs_diff_eq(vec3(0.6, 0.58, 0.55), 1e-3));

    // Polished, so that it has no noise under an even sky.
    let paint = || Finish { roughness: Some(0.0), ..Finish::default() };
    let lamp = || with(Finish { emission: Vec3::splat(5.0), emission_map: Some(map()), ..paint() });
    let [dark, lit] = sides(lamp(), "diffuse", true);
    assert_within(lit - dark, Vec3::splat(5.0), 1e-3);
    assert_eq!(sides(lamp(), "diffuse", false), sides(with(paint()), "diffuse", false));

    let tilted =
        Finish { normal_map: Some((halves([128, 128, 255, 255], [128, 218, 218, 255]), 1.0)), ..Finish::default() };
    let [flat, upward] = sides(with(tilted), "normal", true);
    assert!(flat.abs_diff_eq(-Vec3::Y, 0.01) && upward.abs_diff_eq(vec3(0.0, -1.0, 1.0).normalize(), 0.01));

    let cut = Slot { mask: Some(map()), cutoff: 0.5, ..Slot::named("leaf") };
    assert_eq!(sides(cut.clone(), "alpha", true), [Vec3::ZERO, Vec3::ONE]);
    assert_eq!(sides(cut, "alpha", false), [Vec3::ONE; 2]);
    assert_near(sides(with(Finish { opacity: Some(0.25), ..Finish::default() }), "alpha", true)[0].x, 0.25, 0.02);
}

#[test]
fn what_is_partly_there_casts_that_much_shadow() {
    let veil: Geometry = call!("grid", center = 2.0 * Vec3::Z);
    let scene = make!("object", geometry = veil, material = make!("plain_material", opacity = 0.3));
    let scene = make!(
        "ground",
        scene = make!("distant_light", scene = scene, elevation = 90, angle = 0),
        under_objects = false
    );
    assert_near(
        pass(&render(&scene, Camera::new(Vec3::Z, -Vec3::Z, 0.1, [2, 2]), 4), "shadow").pixel(0, 0).x,
        0.3,
        1e-4,
    );
}

/// The lower right triangle is the lid, of steel. The upper left is the jar, of clay.
fn two_parts() -> Geometry {
    card(1.0)
        .with_attribute("part", Domain::Triangle, vec![1, 2])
        .with_attribute("material", Domain::Triangle, vec![1, 2])
        .with_part_names(vec!["lid".into(), "jar".into()])
        .with_slots(vec![Slot::named("steel"), Slot::named("clay")])
}

#[test]
fn materials_are_assigned_by_part_by_slot_or_by_field_and_the_last_wins() {
    let paint = |color: Vec3| make!("plain_material", color = Color(color));
    let corners = |material: Value| {
        let image = seen(&two_parts(), &material);
        [(7, 7), (0, 0)].map(|(x, y)| pass(&image, "albedo").pixel(x, y).truncate())
    };
    let red_lid = make!("assign_material", base = paint(Vec3::Z), material = paint(Vec3::X), parts = "L*");
    assert_eq!(corners(red_lid.clone()), [Vec3::X, Vec3::Z]);
    assert_eq!(
        corners(make!("assign_material", base = red_lid, material = paint(Vec3::Y), slots = "clay")),
        [Vec3::X, Vec3::Y]
    );
    let right = of_position(|point| point.x > 0.0);
    assert_eq!(
        corners(make!("assign_material", base = red_lid, material = paint(Vec3::Y), selection = right)),
        [Vec3::Y, Vec3::Z]
    );
    let message = error!("object", geometry = two_parts(), material = make!("assign_material", slots = "stel"));
    assert!(message.contains("`stel`") && message.contains("steel"), "{message}");
}

#[test]
fn mattes_are_picked_by_name_and_add_up_to_the_alpha() {
    let dot = Geometry::from_points(vec![vec3(1.5, 0.0, 0.0)]);
    let scene = make!("object", geometry = two_parts(), name = "pot");
    let scene =
        make!("object", scene = scene, geometry = dot, radius = 0.4, material = make!("glass_material", name = "琥珀"));
    let image: Image = call!("render", scene = scene, camera = flat_camera(4.0, 32), samples = 64, mattes = true);
    let matte = |of: &str, names: &str| -> Image { call!("matte", image = image, of = of, names = names) };
    let bead = 0.16 * std::f32::consts::PI;
    for (of, names, area) in [
        ("object", "lid", 2.0),
        ("object", "pot", 4.0),
        ("object", "object 2", bead),
        ("material", "clay, 琥珀", 2.0 + bead),
    ] {
        assert_near(16.0 * mean(&matte(of, names)).x, area, 0.01);
    }
    let all = matte("material", "");
    all.pixels().iter().zip(pass(&image, "alpha").pixels()).for_each(|(a, b)| assert!(a.abs_diff_eq(*b, 1e-5)));
    assert!(error!("matte", image = image, names = "jug").contains("pot/jar"));
}

#[test]
fn aces_2_gives_what_opencolorio_does() {
    // From its own library, with the ACES 2.0 CG config: linear Rec. 709 to the SDR view on an sRGB display.
    let pairs: [([f32; 3], [f32; 3]); 4] = [
        ([0.18, 0.18, 0.18], [0.3492, 0.3492, 0.3492]),
        ([1.0, 1.0, 1.0], [0.7067, 0.7067, 0.7067]),
        ([2.0, 0.3, 0.05], [0.969, 0.4819, 0.2793]),
        ([0.02, 0.1, 0.6], [0.0854, 0.2499, 0.6084]),
    ];
    for (light, encoded) in pairs {
        let shown: Image =
            call!("tone_map", image = Image::from_fn(1, 1, |_, _| Vec3::from(light).extend(1.0)), view = "aces_2");
        assert!(Color(shown.pixel(0, 0).truncate()).to_srgb().abs_diff_eq(encoded.into(), 1e-3), "{light:?}");
    }
}
