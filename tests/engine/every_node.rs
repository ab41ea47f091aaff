//! What must hold for every registered node.

use senrin::node::glam::Vec3;
use senrin::node::{Color, Curve, Input, Interpolation, NodeType, Output, PortType, Ramp, Value};
use senrin::{Binding, Document, Edit, Evaluator, Graph, Library, Literal, Node, NodeKind};

use crate::support::*;

/// One node named `it`, with a `source` that can be wired to anything.
fn lone(node: &NodeType) -> Document {
    let source = NodeType::new("source", node.family, "", |_| unreachable!());
    let library = Library::standard().with(source.output(Output::new("value", PortType::Any, "")));
    let mut document = Document::new(Graph::default(), library);
    let nodes =
        [("it", node.name), ("source", "source")].map(|(name, kind)| Node::new(name, NodeKind::Node(kind.into())));
    document.apply([Edit::AddNodes(nodes.into())]).unwrap();
    sound(document)
}

fn bind(document: &mut Document, port: &str, binding: Binding) {
    document.apply([Edit::Bind { node: "it".into(), port: port.into(), binding: Some(binding) }]).unwrap();
}

fn constant(value: &Value) -> Binding {
    Binding::Value(Literal::from_value(value).unwrap())
}

/// Something that the port takes, other than its default.
fn another(input: &Input) -> Binding {
    let mut candidates: Vec<Value> = input.options.iter().map(|option| option.as_str().into()).collect();
    candidates.extend([0.5, 2.0, 7.0, 33.0].map(Value::Float));
    candidates.extend([
        Color::new(0.1, 0.2, 0.3).into(),
        "other".into(),
        false.into(),
        in_repository("tests/fixtures/triangle.obj").as_path().into(),
        Curve::through(Interpolation::Step, &[(0.5, 0.5)]).into(),
        Ramp::through(Interpolation::Step, &[(0.5, Vec3::X)]).into(),
    ]);
    let found = candidates.into_iter().filter_map(|value| input.admit(value).ok()).find(|v| *v != input.default);
    found.as_ref().map_or(Binding::wire("source", "value"), constant)
}

#[test]
fn each_node_and_port_has_help_and_a_default_inside_its_limits() {
    for node in Library::standard().node_types() {
        let inputs = node.inputs.iter().map(|input| (&*input.name, &*input.help));
        let outputs = node.outputs.iter().map(|output| (&*output.name, &*output.help));
        for (port, help) in inputs.chain(outputs).chain([("", node.help)]) {
            assert!(help.ends_with('.'), "{} {port}: {help:?}", node.name);
        }
        for input in &node.inputs {
            assert_eq!(input.admit(input.default.clone()).err(), None, "{}.{}", node.name, input.name);
        }
    }
}

#[test]
fn each_input_changes_the_key() {
    let evaluator = Evaluator::default();
    // A cue sheet's inputs are in the keys of the shells that it names.
    for node in Library::standard().node_types().filter(|node| node.dispatch.is_none()) {
        for input in &node.inputs {
            let mut document = lone(node);
            if let Some((port, relevant)) = &input.only_when {
                bind(&mut document, port, constant(&relevant[0]));
            }
            let before = evaluator.plan(&document).key_of("it").unwrap();
            bind(&mut document, &input.name, another(input));
            assert_ne!(evaluator.plan(&document).key_of("it").unwrap(), before, "{}.{}", node.name, input.name);
        }
    }
}

#[test]
fn empty_geometry_does_not_panic_under_any_option() {
    for node in Library::standard().node_types() {
        let options = node.inputs.iter().flat_map(|input| input.options.iter().map(move |option| (input, option)));
        for choice in std::iter::once(None).chain(options.map(Some)) {
            let mut document = lone(node);
            if let Some((input, option)) = choice {
                document.set(&format!("it.{}", input.name), option).unwrap();
            }
            // A node may refuse, but the evaluator reports a panic as a bug.
            let problem = evaluate(&document, &format!("it.{}", node.outputs[0].name), 1.0).err();
            assert!(!problem.as_ref().is_some_and(|problem| problem.cause.contains("a bug in")), "{problem:?}");
        }
    }
}
