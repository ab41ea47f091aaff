//! Properties of saving and of undo, over random graphs and edits.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use proptest::{num, option};
use senrin::node::{Interpolation, PortType};
use senrin::{
    Binding, Document, Edit, Graph, GraphInput, GraphOutput, Key, Library, Literal, Node, NodeKind, Timeline,
};

fn one_of(texts: &'static [&str]) -> impl Strategy<Value = String> {
    select(texts).prop_map(String::from)
}

fn text() -> impl Strategy<Value = String> {
    let awkward = one_of(&["", "\"", "\\", "a\r\nb\n", "// /*", "it's", "花火 🎆", "نار", "\u{feff}\u{2028}", "\n)"]);
    prop_oneof![awkward, vec(any::<char>(), 0..8).prop_map(String::from_iter)]
}

/// Mostly from a small pool, so that wires and edits find their nodes.
fn name() -> impl Strategy<Value = String> {
    let any_script = text().prop_map(|text| text.replace(|c: char| "./=".contains(c) || c.is_control(), "_") + "é");
    prop_oneof![5 => one_of(&["a", "b", "value", "星"]), 1 => any_script]
}

fn number() -> impl Strategy<Value = f64> {
    prop_oneof![3 => (-50..50).prop_map(|n| f64::from(n) / 10.0), 1 => num::f64::NORMAL | num::f64::INFINITE]
}

fn literal() -> impl Strategy<Value = Literal> {
    let leaf = prop_oneof![
        4 => number().prop_map(Literal::Number),
        1 => any::<bool>().prop_map(Literal::Bool),
        1 => text().prop_map(Literal::Text),
        1 => one_of(&["", "a.obj", "../my meshes/茶壶.stl"]).prop_map(|path| Literal::File(path.into())),
    ];
    leaf.prop_recursive(2, 12, 6, |inner| vec(inner, 0..6).prop_map(Literal::List))
}

fn wire() -> impl Strategy<Value = Binding> {
    name().prop_map(|node| Binding::wire(&node, "value"))
}

fn binding() -> impl Strategy<Value = Binding> {
    let key = (number(), literal(), select(Interpolation::ALL));
    let keys = vec(key.prop_map(|(frame, value, interpolation)| Key::new(frame, value, interpolation)), 0..6);
    prop_oneof![
        literal().prop_map(Binding::Value),
        wire(),
        name().prop_map(Binding::Input),
        keys.prop_map(Binding::Keys)
    ]
}

fn node() -> impl Strategy<Value = Node> {
    let kind = prop_oneof![
        5 => one_of(&["math", "value"]).prop_map(NodeKind::Node),
        1 => text().prop_map(NodeKind::Node),
        1 => text().prop_map(NodeKind::Preset),
        1 => Just(NodeKind::Graph("parts/absent.ron".into())),
    ];
    let looks = (text(), any::<bool>(), option::of([-1e6f32..1e6, -1f32..1.0]), select(&[1, 1, 1, 7]));
    (name(), kind, looks, vec((name(), binding()), 0..4)).prop_map(|(name, kind, looks, ports)| {
        let mut node = Node::new(&name, kind);
        (node.note, node.bypassed, node.position, node.version) = looks;
        ports.into_iter().fold(node, |node, (port, binding)| node.with(&port, binding))
    })
}

fn edit() -> impl Strategy<Value = Edit> {
    let input = (name(), option::of(number()), option::of(-9.0..0.0), text(), text()).prop_map(|parts| {
        let (name, default, min, unit, help) = parts;
        let mut input = GraphInput::new(PortType::Float);
        (input.default, input.min, input.unit, input.help) = (default.map(Literal::Number), min, unit, help);
        Edit::SetInput { name, input }
    });
    let timeline = (0.1..120.0, -9..9, 0..99).prop_map(|(fps, first, frame)| {
        let mut timeline = Timeline::default();
        (timeline.fps, timeline.frames, timeline.frame) = (fps, (first, 48), frame);
        Edit::SetTimeline(timeline)
    });
    let bind = (name(), name(), option::of(binding()));
    prop_oneof![
        4 => node().prop_map(|node| Edit::AddNodes(vec![node])),
        4 => bind.prop_map(|(node, port, binding)| Edit::Bind { node, port, binding }),
        1 => name().prop_map(|name| Edit::RemoveNodes(vec![name])),
        1 => (name(), name()).prop_map(|(from, to)| Edit::RenameNode { from, to }),
        1 => (name(), any::<[f32; 2]>()).prop_map(|(node, position)| Edit::MoveNode { node, position }),
        1 => (name(), text()).prop_map(|(node, note)| Edit::SetNote { node, note }),
        1 => (name(), any::<bool>()).prop_map(|(node, bypassed)| Edit::SetBypassed { node, bypassed }),
        1 => input,
        1 => name().prop_map(Edit::RemoveInput),
        1 => (name(), wire()).prop_map(|(name, from)| Edit::SetOutput { name, output: GraphOutput::new(from) }),
        1 => name().prop_map(Edit::RemoveOutput),
        1 => timeline,
    ]
}

fn graph() -> impl Strategy<Value = Graph> {
    vec(edit(), 5..40).prop_map(|edits| {
        let mut document = Document::new(Graph::default(), Library::standard());
        edits.into_iter().for_each(|edit| drop(document.apply([edit])));
        document.graph().clone()
    })
}

fn seeded() -> Config {
    Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn random_graphs_survive_save_and_load(graph in graph()) {
        let text = graph.to_string();
        let loaded = Graph::parse(&text).unwrap();
        prop_assert_eq!(loaded.nodes().collect::<Vec<_>>(), graph.nodes().collect::<Vec<_>>());
        prop_assert_eq!(loaded.timeline(), graph.timeline());
        prop_assert_eq!(loaded.to_string(), text);
    }

    #[test]
    fn undo_and_redo_retrace_any_edits(graph in graph(), steps in vec(vec(edit(), 1..3), 1..25)) {
        let mut document = Document::new(graph, Library::standard());
        let mut texts = vec![document.graph().to_string()];
        for edits in steps {
            match document.apply(edits) {
                Ok(()) => texts.push(document.graph().to_string()),
                Err(_) => prop_assert_eq!(&document.graph().to_string(), &texts[texts.len() - 1]),
            }
        }
        for text in texts.iter().rev().skip(1) {
            prop_assert!(document.undo());
            prop_assert_eq!(&document.graph().to_string(), text);
        }
        prop_assert!(!document.undo());
        for text in &texts[1..] {
            prop_assert!(document.redo());
            prop_assert_eq!(&document.graph().to_string(), text);
        }
    }

    #[test]
    fn each_node_of_a_random_graph_evaluates_or_says_why_not(graph in graph()) {
        let document = Document::new(graph, Library::standard());
        for node in document.graph().nodes() {
            let problem = crate::support::evaluate(&document, &format!("{}.value", node.name), 2.5).err();
            prop_assert!(!problem.as_ref().is_some_and(|problem| problem.cause.contains("a bug in")), "{:?}", problem);
        }
    }
}
