//! The `senrin` crate's own API, used as a program written against a release uses it.

use std::sync::Mutex;

use senrin::node::{Context, Family, Geometry, Input, Interpolation, NodeType, Output, PortType, Result, Value};
use senrin::{
    Annotation, Binding, Document, Edit, Evaluator, Event, Graph, GraphInput, GraphOutput, Key, Library, Literal, Node,
    NodeKind, Place, Plan, Problem, Timeline, Watcher,
};

/// Adds `step` in each frame.
fn tally(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let frame = ctx.time().frame;
    let before: f32 = if frame > 1.0 { ctx.earlier("total", frame - 1.0)? } else { 0.0 };
    ctx.warn("counting");
    Ok(vec![(before + ctx.get::<f32>("step")?).into()])
}

fn library() -> Library {
    let node = NodeType::new("tally", Family::Flow, "Counts.", tally)
        .input(Input::float("step", 1.0, ""))
        .output(Output::new("total", PortType::Float, ""))
        .uses_time();
    Library::standard().with(node)
}

fn number(document: &Document, output: &str, frame: f64) -> f32 {
    let evaluator = Evaluator::with_cache_bytes(1 << 20).with_disk_cache(None);
    evaluator.evaluate_one(&evaluator.plan(document), output, frame).unwrap().get().unwrap()
}

fn counting() -> Document {
    let mut document = Document::new(Graph::default(), library());
    let mut input = GraphInput::new(PortType::Float);
    (input.default, input.min, input.help) = (Some(Literal::Number(2.0)), Some(0.0), "How much.".into());
    let node = Node::new("count", NodeKind::Node("tally".into())).with("step", Binding::Input("step".into()));
    let edits = [
        Edit::SetInput { name: "step".into(), input },
        Edit::AddNodes(vec![node]),
        Edit::SetOutput { name: "total".into(), output: GraphOutput::new(Binding::wire("count", "total")) },
    ];
    document.apply(edits).unwrap();
    document
}

#[test]
fn a_graph_is_built_edited_and_undone() {
    let mut document = counting();
    assert_eq!(number(&document, "total", 3.0), 6.0);
    let (mut timeline, mut note) = (Timeline::default(), Annotation::default());
    (timeline.fps, timeline.frames, timeline.frame) = (30.0, (1, Timeline::FARTHEST_FRAME), 2);
    (note.is_frame, note.text, note.position, note.size) = (true, "All".into(), [0.0; 2], [9.0; 2]);
    let keys = [1.0, 3.0].map(|frame| Key::new(frame, Literal::Number(frame), Interpolation::Linear));
    let edits = [
        Edit::RenameNode { from: "count".into(), to: "sum".into() },
        Edit::MoveNode { node: "sum".into(), position: [1.0, 2.0] },
        Edit::SetNote { node: "sum".into(), note: "Mine.".into() },
        Edit::SetBypassed { node: "sum".into(), bypassed: false },
        Edit::SetKind { node: "sum".into(), kind: NodeKind::Node("tally".into()) },
        Edit::RenameInput { from: "step".into(), to: "pace".into() },
        Edit::MoveInput { name: "pace".into(), to: 0 },
        Edit::RenameOutput { from: "total".into(), to: "all".into() },
        Edit::PutOutputFirst("all".into()),
        Edit::SetTimeline(timeline),
        Edit::SetGraphNote("Counts.".into()),
        Edit::SetAnnotations(vec![note.clone()]),
    ];
    document.apply(edits).unwrap();
    let keyed = Edit::Bind { node: "sum".into(), port: "step".into(), binding: Some(Binding::Keys(keys.into())) };
    document.amend([keyed]).unwrap();
    assert_eq!(number(&document, "all", 3.0), 1.0 + 2.0 + 3.0);

    let graph = document.graph();
    assert_eq!((graph.timeline(), graph.note(), graph.annotations()), (timeline, "Counts.", &[note][..]));
    assert_eq!((graph.input("pace").unwrap().min, &*graph.output("all").unwrap().help), (Some(0.0), ""));
    let Node { name, version, note, bypassed, position, .. } = graph.nodes().next().unwrap();
    assert_eq!((&**name, *version, &**note, *bypassed, *position), ("sum", 1, "Mine.", false, Some([1.0, 2.0])));
    assert_eq!(graph.node("sum").unwrap().bindings().count(), 1);
    assert_eq!((&*document.inputs()[0].name, &*document.outputs()[0].name), ("pace", "all"));

    let removals = [Edit::RemoveInput("pace".into()), Edit::RemoveOutput("all".into())];
    document.apply(removals.into_iter().chain([Edit::RemoveNodes(vec!["sum".into()])])).unwrap();
    assert!(document.undo() && document.undo() && document.redo() && document.undo());
    assert_eq!(document.graph(), counting().graph());
}

#[test]
fn a_graph_is_grouped_saved_used_as_a_preset_and_packed() {
    let (folder, mut document) = (tempfile::tempdir().unwrap(), counting());
    document.group(&["count"], "inside").unwrap();
    assert!(
        matches!(&document.graph().node("inside").unwrap().kind, NodeKind::Group(inner) if inner.nodes().len() == 1)
    );
    let edit = Box::new(Edit::SetNote { node: "count".into(), note: "Deep.".into() });
    document.apply([Edit::InGroup { group: "inside".into(), edit }]).unwrap();
    document.ungroup("inside").unwrap();
    let file = folder.path().join("mine/counter.ron");
    document.graph().save(&file).unwrap();
    assert_eq!(Graph::load(&file).unwrap(), Graph::parse(&document.graph().to_string()).unwrap());

    let shelved = library().with_preset_folder(folder.path().join("mine")).with_user_folder(folder.path());
    let mut user = Document::new(Graph::default(), shelved);
    let by_name = Node::new("a", NodeKind::Preset("counter".into()));
    user.apply([Edit::AddNodes(vec![by_name, Node::new("b", NodeKind::Graph(file))])]).unwrap();
    user.set("a.step", "5").unwrap();
    assert_eq!(user.graph().node("a").unwrap().binding("step"), Some(&Binding::Value(Literal::Number(5.0))));
    user.embed("b").unwrap();
    let packed = user.pack(&folder.path().join("pack"), "shot").unwrap();
    let packed = Document::new(Graph::load(packed).unwrap(), library());
    assert_eq!(["a.total", "b.total"].map(|output| number(&packed, output, 2.0)), [10.0, 4.0]);
}

#[test]
fn problems_say_where_they_are() {
    let graph = Graph::parse("(format: 1, nodes: {\n\"ball\": (kind: \"sphere\", ports: {\"radius\": \"big\"})})");
    let document = Document::new(graph.unwrap(), Library::default().with_usual_folders());
    let Problem { file, line, place, cause, .. } = &document.problems()[0];
    assert_eq!((&**file, *line, place), ("", Some(2), &Place::Node("ball".into())));
    let error: &dyn std::error::Error = &document.problems()[0];
    assert!(error.to_string().ends_with(cause));
    let document = Document::new(document.graph().clone(), library());
    assert_eq!(document.problems()[0].place, Place::Port { node: "ball".into(), port: "radius".into() });
}

#[test]
fn the_library_lists_what_is_built_in() {
    let library = library();
    assert!(library.node_types().any(|node| node.name == "sphere"));
    assert!(library.presets().any(|name| name == "peony") && library.examples().any(|name| name == "firework"));
    let figurine = Document::new(library.graph("presets/figurine").unwrap().unwrap(), library.clone());
    let evaluator = Evaluator::default();
    let mesh: Geometry = evaluator.evaluate_one(&evaluator.plan(&figurine), "geometry", 1.0).unwrap().get().unwrap();
    assert!(mesh.area() > 0.0);
    assert_eq!(Literal::from_value(&true.into()), Some(Literal::Bool(true)));
}

#[derive(Default)]
struct Log(Mutex<Vec<String>>);

impl Watcher for Log {
    fn notice(&self, node: &str, event: Event<'_>) {
        let word = match event {
            Event::Cached => "cached",
            Event::Started => "started",
            Event::Warning(warning) => warning,
            Event::Computed { seconds, .. } | Event::Paused { seconds, .. } if seconds >= 0.0 => "ran",
            Event::Baked { frame: _, goal: _, outputs: _, .. } | Event::Progress(_) | Event::Preview(_) => "busy",
            Event::Failed(problem) => &problem.cause,
            _ => return,
        };
        self.0.lock().unwrap().push(format!("{node} {word}"));
    }

    fn is_cancelled(&self) -> bool {
        false
    }

    fn wants_previews(&self) -> bool {
        true
    }
}

#[test]
fn an_evaluation_is_watched() {
    let (evaluator, log) = (Evaluator::default(), Log::default());
    let plan: Plan = evaluator.plan(&counting());
    assert_eq!(Vec::from_iter(plan.nodes()), [("count", "tally")]);
    for watcher in [&log as &dyn Watcher, &(), &log] {
        assert_eq!(evaluator.evaluate(&plan, &["total"], 1.0, watcher), [Ok(Value::Float(2.0))]);
    }
    let expected = ["count started", "count counting", "count ran", "count counting", "count cached"];
    assert_eq!(*log.0.lock().unwrap(), expected);
}
