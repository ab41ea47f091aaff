//! The promises that every node keeps.

use glam::{Vec3, Vec4, vec3};
use senrin_core::{Camera, Domain, Family, Field, Geometry, Image, Input, NodeType, Polyline, PortType, Value};

use crate::support::*;

/// The first value is the one that a port has while others vary.
fn extremes(input: &Input) -> Vec<Value> {
    match input.port_type {
        PortType::Geometry => {
            let points = [-10.0 * Vec3::Y, Vec3::ZERO, Vec3::MAX, Vec3::MIN, vec3(1e-44, -9.99999, 0.0)];
            let plain = trail(5, 4.0, |t| Vec3::splat(t - 2.0));
            let timed = |times: [f32; 5]| plain.clone().with_attribute("t", Domain::Point, times.to_vec());
            let loops = [(0, 1), (1, 2)].map(|(start, len)| Polyline { start, len, closed: true });
            let geometries = [
                plain.clone(),
                Geometry::default(),
                trail(5, 4.0, |t| points[t as usize]),
                Geometry::from_points(points.to_vec()).with_polylines(loops.into()),
                timed([f32::MIN, f32::MAX, 0.0, 0.0, 1e-44]),
            ];
            geometries.map(Value::from).into()
        }
        PortType::Camera => {
            let lens = |degrees: f32, size| Camera::new(-10.0 * Vec3::Y, Vec3::Y, degrees.to_radians(), size);
            let far = Camera::new(Vec3::MIN, Vec3::ONE, 1.0, [8, 8]);
            [
                camera(20),
                Camera::new(vec3(0.0, -10.0, 1.0), Vec3::Y, 1.5, [20, 20]),
                lens(0.1, [1, 300]),
                lens(170.0, [300, 1]),
                far,
            ]
            .map(Value::from)
            .into()
        }
        PortType::Image => {
            let levels = [0.0, 1e-44, 1.0, 1e30, -1e30].map(|level| Vec3::splat(level).extend(0.0));
            let sizes = [(20, 20), (7, 5), (0, 0), (0, 3), (1, 1), (1, 40)];
            sizes.map(|(width, height)| Image::from_fn(width, height, |x, y| levels[(x + y) % 5]).into()).into()
        }
        PortType::Choice => input.options.iter().map(|option| option.as_str().into()).collect(),
        PortType::Text => vec![input.default.clone(), "花".into()],
        PortType::Bool => vec![true.into(), false.into()],
        _ => {
            let limits =
                [input.min.unwrap_or(f32::MIN.into()), input.max.unwrap_or(f32::MAX.into()), 0.0, 1e-44, f64::NAN];
            let numbers = limits.map(|limit| Value::Float(limit as f32));
            [input.default.clone(), Field::position().into()].into_iter().chain(numbers).collect()
        }
    }
}

fn is_finite(value: &Value) -> bool {
    match value {
        Value::Image(image) => image.pixels().iter().all(|pixel| pixel.is_finite()),
        Value::Camera(c) => c.position().is_finite() && c.forward().is_normalized() && c.focal_pixels().is_finite(),
        _ => false,
    }
}

#[test]
fn any_two_extreme_inputs_give_a_finite_result_or_an_error() {
    let is_plain = |node: &NodeType| {
        matches!(node.outputs[0].port_type, PortType::Image | PortType::Camera) && node.name != "render"
    };
    for node in senrin_render::nodes().into_iter().filter(is_plain) {
        let usual = Vec::from_iter(node.inputs.iter().map(|input| (&*input.name, extremes(input).swap_remove(0))));
        assert!(is_finite(&node.call(&usual).unwrap()), "{}", node.name);
        let changes = Vec::from_iter(node.inputs.iter().flat_map(|i| extremes(i).into_iter().map(|v| (&*i.name, v))));
        for (i, first) in changes.iter().enumerate() {
            for second in &changes[i..] {
                // The first mention of a port is the one that counts.
                let result = node.call(&[&[first.clone(), second.clone()], &usual[..]].concat());
                assert!(result.as_ref().map_or(true, is_finite), "{} with {first:?} and {second:?}", node.name);
            }
        }
    }
}

#[test]
fn a_picture_too_large_for_memory_is_an_error() {
    assert!(error!("long_exposure", camera = Camera::new(Vec3::ZERO, Vec3::Y, 1.0, [1 << 20; 2])).contains("memory"));
}

#[test]
fn the_picture_has_the_same_bytes_on_any_number_of_threads() {
    // Enough segments for a second batch.
    let tangle = trail(70_000, 50.0, |t| vec3((7.0 * t).sin(), (3.0 * t).cos(), (11.3 * t).sin()));
    let build = || {
        let camera: Camera = call!("frame_camera", geometry = tangle, width = 150, height = 130);
        let light: Image = call!("long_exposure", trails = tangle, camera = camera);
        let exposed: Image = call!("exposure", image = light, automatic = true);
        let glowing: Image = call!("glow", image = exposed);
        let toned: Image = call!("tone_map", image = glowing);
        assert!(total_light(&toned).x > 100.0);
        let bits = |pixel: &Vec4| pixel.to_array().map(f32::to_bits);
        Vec::from_iter(light.pixels().iter().chain(toned.pixels()).map(bits))
    };
    assert!(on_threads(1, build) == on_threads(5, build));
}

#[test]
fn any_extreme_input_to_a_material_or_a_light_renders_finite_pixels() {
    let (ball, view): (Geometry, _) =
        (call!("sphere", subdivisions = 1), Camera::new(vec3(0.0, -4.0, 1.0), vec3(0.0, 4.0, -1.0), 0.7, [5, 5]));
    let lit = |material: Value| make!("distant_light", scene = crate::studio::under_white_sky(&ball, &material));
    for node in
        senrin_render::nodes().into_iter().filter(|node| matches!(node.family, Family::Material | Family::Scene))
    {
        let settings: &[&str] =
            if node.name == "subsurface_material" { &["dipole", "random_walk", "gather"] } else { &[""] };
        let varied = node.inputs.iter().filter(|input| {
            !matches!(input.port_type, PortType::Scene | PortType::Material) && input.name != "cache_points"
        });
        for (change, model) in varied
            .flat_map(|i| extremes(i).into_iter().map(|v| (&*i.name, v)))
            .flat_map(|c| settings.iter().map(move |m| (c.clone(), m)))
        {
            let measured = if change.0 == "scale" { "marble" } else { "custom" };
            let usual = [
                ("scene", lit(make!("plain_material"))),
                ("geometry", ball.clone().into()),
                ("model", (*model).into()),
                ("material", measured.into()),
                ("cache_points", 50.into()),
            ];
            let fits = |(port, value): &(&str, Value)| {
                node.inputs.iter().any(|input| input.name == *port && input.port_type.accepts(value.port_type()))
            };
            let Ok(made) =
                node.call::<Value>(&Vec::from_iter([change.clone()].into_iter().chain(usual.into_iter().filter(fits))))
            else {
                continue;
            };
            let scene = if node.family == Family::Scene {
                made
            } else {
                let Ok(object) = attempt!("object", geometry = ball, material = made) else { continue };
                make!("distant_light", scene = make!("environment_light", scene = object))
            };
            let image = crate::studio::render(&scene, view, 2);
            let images = image.layers().iter().map(|layer| &layer.image).chain([&image]);
            assert!(
                images.flat_map(Image::pixels).all(|pixel| pixel.is_finite()),
                "{} {model} with {change:?}",
                node.name
            );
        }
    }
}
