//! The promises that every node keeps.

use std::collections::BTreeSet;

use glam::{Vec3, vec3};
use senrin_core::{Domain, Family, Geometry, Input, NodeType, PortType, Progress, Time, Value};

use crate::support::*;

#[test]
fn declarations_are_complete() {
    let nodes = senrin_geometry::nodes();
    assert_eq!(nodes.iter().map(|node| node.name).collect::<BTreeSet<_>>().len(), nodes.len());
    for node in &nodes {
        let ports =
            node.inputs.iter().map(|i| (&*i.name, &*i.help)).chain(node.outputs.iter().map(|o| (&*o.name, &*o.help)));
        for (name, help) in ports.chain([(node.name, node.help)]) {
            assert!(help.ends_with('.') && name.chars().all(|c| c.is_ascii_lowercase() || c == '_'), "{name}");
        }
        for (port, values) in node.inputs.iter().filter_map(|input| input.only_when.as_ref()) {
            let mode = node.inputs.iter().find(|input| input.name == *port).unwrap();
            assert!(values.iter().all(|value| mode.admit(value.clone()).is_ok()), "{}", node.name);
        }
        match node.call_at(&[], Time::default()) {
            Ok(outputs) => assert_eq!(outputs.len(), node.outputs.len(), "{}", node.name),
            Err(error) => assert!(node.family == Family::Lookup && error.to_string().contains("wire"), "{}", node.name),
        }
    }
}

fn awkward_geometries() -> Vec<Geometry> {
    let mixed = Geometry::merge(&[call!("sphere", subdivisions = 0), call!("circle", count = 3), call!("points")]);
    let vast = polyline(vec![Vec3::MAX, Vec3::MIN, vec3(1e-44, 0.0, 0.0), Vec3::ZERO], true);
    let collapsed = polyline(vec![Vec3::ONE; 3], true).with_triangles(vec![[0, 1, 2], [0, 0, 0]]);
    let short = Geometry::merge(&[polyline(vec![Vec3::X], true), polyline(along_x(&[0.0, 1.0]), true)]);
    vec![Geometry::default(), mixed.unwrap(), vast, collapsed, short.unwrap()]
}

fn extremes(input: &Input) -> Vec<Value> {
    match input.port_type {
        PortType::Choice => input.options.iter().map(|option| option.as_str().into()).collect(),
        PortType::Bool => vec![true.into(), false.into()],
        // The largest counts are legal wherever they fit in memory, and slow, so they have their own tests.
        PortType::Int if input.min.is_some() => [0, 1, 2, 3].map(Value::Int).into(),
        PortType::Int => [i32::MIN, -1, i32::MAX].map(Value::Int).into(),
        numeric if numeric.is_numeric() => {
            let fields = ["exp(1000 * index)", "int(-3e9) + index", "1e38 * position"].map(|text| formula(text).into());
            [0.0, 1e-44, f32::MAX, f32::MIN].map(Value::Float).into_iter().chain(fields).collect()
        }
        _ => vec![input.default.clone()],
    }
}

fn assert_sound(node: &NodeType, geometry: &Geometry, changes: [(&str, Value); 2]) {
    let geometry_ports = node.inputs.iter().filter(|input| input.port_type == PortType::Geometry);
    let mut inputs: Vec<_> = geometry_ports.map(|input| (&*input.name, geometry.clone().into())).collect();
    inputs.extend(changes);
    for (value, output) in node.call_at(&inputs, Time::default()).unwrap_or_default().iter().zip(&node.outputs) {
        assert!(output.port_type.accepts(value.port_type()), "{}", node.name);
        match value {
            Value::Geometry(result) => {
                assert!(result.positions().iter().all(|point| point.is_finite()), "{} with {inputs:?}", node.name);
            }
            Value::Field(field) => {
                let values = field.evaluate(geometry, Domain::Point, Progress::default());
                assert!(values.map_or(true, |values| values.len() == geometry.len(Domain::Point)), "{}", node.name);
            }
            _ => {
                assert!(output.port_type.kind().is_none_or(|_| output.port_type == value.port_type()), "{}", node.name)
            }
        }
    }
}

#[test]
fn any_two_extreme_inputs_give_a_sound_result_or_an_error() {
    let geometries = awkward_geometries();
    for node in senrin_geometry::nodes() {
        let changes: Vec<(&str, Value)> = node
            .inputs
            .iter()
            .flat_map(|input| extremes(input).into_iter().map(|value| (&*input.name, value)))
            .collect();
        for (i, first) in changes.iter().enumerate() {
            for (second, geometry) in changes[i..].iter().flat_map(|second| geometries.iter().map(move |g| (second, g)))
            {
                assert_sound(&node, geometry, [first.clone(), second.clone()]);
            }
        }
    }
}

#[test]
fn results_do_not_depend_on_the_thread_count() {
    let build = || -> Geometry {
        let points: Geometry = call!("points", count = 700, position = formula("random_vector(id)"));
        let ring: Geometry = call!("circle", count = 9);
        let rings: Geometry =
            call!("copy_to_points", geometry = ring, points = points, rotate = formula("360 * position"));
        let rings: Geometry = call!("resample", geometry = rings, count = 20);
        let bent: Geometry = call!("set_position", geometry = rings, offset = formula("noise_vector(position)"));
        let cut: Geometry = call!("delete", geometry = bent, selection = formula("random(index) < 0.05"));
        call!("tubes", geometry = cut, smooth = true)
    };
    let [one, five] = [1, 5].map(|threads| crate::support::on_threads(threads, build));
    assert!(one == five && one.positions().len() > 50_000);
}
