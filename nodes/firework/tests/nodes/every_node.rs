//! The promises that every node keeps.

use glam::Vec3;
use senrin_core::{Domain, Field, Geometry, Input, PortType, Time, Value};

use crate::support::*;

fn extremes(input: &Input) -> Vec<Value> {
    match input.port_type {
        PortType::Choice => input.options.iter().map(|option| option.as_str().into()).collect(),
        PortType::Bool => vec![true.into()],
        PortType::Int => [i32::MIN, 2, i32::MAX].map(Value::Int).into(),
        numeric if numeric.is_numeric() => {
            let limits = [input.min.unwrap_or(f32::MIN.into()), input.max.unwrap_or(f32::MAX.into()), 0.0, 1e-44];
            limits.map(|limit| Value::Float(limit as f32)).into_iter().chain([Field::position().into()]).collect()
        }
        _ => vec![],
    }
}

#[test]
fn any_two_extreme_inputs_give_a_finite_result_or_an_error() {
    let vast = vec![Vec3::MAX, Vec3::MIN, Vec3::splat(1e-44)];
    let mut geometries = vec![at_origin(0), at_origin(1), Geometry::from_points(vast.clone())];
    geometries.push(call!("trails", stars = clocks(&[0.0], 2.0), samples = 3, velocity = true));
    for name in ["velocity", "acceleration", "normal", "drag", "birth", "life", "t"] {
        geometries.push(at_origin(3).with_attribute(name, Domain::Point, vast.clone()));
    }
    for node in senrin_firework::nodes().into_iter().filter(|node| node.outputs[0].port_type == PortType::Geometry) {
        let changes = Vec::from_iter(node.inputs.iter().flat_map(|i| extremes(i).into_iter().map(|v| (&*i.name, v))));
        for (i, first) in changes.iter().enumerate() {
            for (second, geometry) in changes[i..].iter().flat_map(|c| geometries.iter().map(move |g| (c, g))) {
                let inputs = [(&*node.inputs[0].name, geometry.clone().into()), first.clone(), second.clone()];
                let Ok(result) =
                    node.call_at(&inputs, Time { frame: 1.1, fps: 1.0 }).and_then(|all| all[0].get::<Geometry>())
                else {
                    continue;
                };
                let is_finite = result.positions().iter().all(|point| point.is_finite())
                    && result.attributes().all(|(_, attribute)| attribute.values.first_not_finite().is_none());
                assert!(is_finite, "{} with {inputs:?}", node.name);
            }
        }
    }
}

#[test]
fn results_do_not_depend_on_the_thread_count() {
    let build = || {
        let points = Geometry::from_points(Vec::from_iter((0..100).map(|i| Vec3::new(i as f32, 9.0, 20.0))));
        let trails = call!("trails", stars = call!("emit_stars", points = points), samples = 100, velocity = true);
        let sparks = call!("flight", stars = call!("emit_stars", points = trails, life_jitter = 0.5));
        call!("burn", trails = call!("trails", stars = sparks, samples = 8))
    };
    let [one, five] = [1, 5].map(|threads| on_threads(threads, build));
    assert!(one == five && one.positions().len() == 80_000);
}
