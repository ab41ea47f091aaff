//! Random valid graphs of every node, with extreme values. `SOAK=FIRST..END` runs other seeds, with huge counts too.

use std::time::{Duration, Instant};

use senrin::node::glam::Vec3;
use senrin::node::random::Random;
use senrin::node::{Input, NodeType, PortType, Value};
use senrin::{
    Binding, Document, Edit, Evaluator, Event, Export, Graph, Library, Literal, Node, NodeKind, Watcher, ZoneKind,
};

use crate::support::*;

const NUMBERS: [f32; 12] = [0.0, 1.0, -1.0, 0.3, 2.5, 1e-30, 1e-6, 1e6, -1e6, 1e18, f32::MAX, f32::MIN];
/// Slower work is cancelled, and its result is not compared.
const PATIENCE: Duration = Duration::from_millis(500);

struct Deadline(Instant);

impl Watcher for Deadline {
    fn notice(&self, _: &str, _: Event<'_>) {}

    fn is_cancelled(&self) -> bool {
        Instant::now() > self.0
    }
}

struct Maker<'a> {
    kinds: &'a [&'a NodeType],
    random: Random,
    document: Document,
    /// Each output so far.
    wires: Vec<(Binding, PortType)>,
    has_huge_counts: bool,
}

impl Maker<'_> {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.random.bits() as usize % choices.len().max(1)).cloned()
    }

    fn extreme(&mut self, input: &Input) -> Option<Binding> {
        let mut number = || {
            let number = f64::from(self.pick(&NUMBERS).unwrap());
            number.clamp(input.min.unwrap_or(f64::MIN), input.max.unwrap_or(f64::MAX)) as f32
        };
        let value: Value = match input.port_type {
            PortType::Bool => (number() > 0.5).into(),
            PortType::Int => {
                let count = number() as i32;
                if self.has_huge_counts { count } else { count.min(9) }.into()
            }
            PortType::Float | PortType::Numeric => number().into(),
            PortType::Vector | PortType::Color => Vec3::new(number(), number(), number()).into(),
            PortType::Text => {
                self.pick(&["id", "color", "velocity", "normal", "t", "position.x/0", "a*b", "0,0"])?.into()
            }
            PortType::File => in_repository("tests/fixtures/triangle.obj").as_path().into(),
            _ => self.pick(&input.options)?.as_str().into(),
        };
        Some(Binding::Value(Literal::from_value(&input.admit(value).ok()?)?))
    }

    fn wire(&mut self, input: &Input, depth: u32) -> Option<Binding> {
        let fits = |given: PortType| given == input.port_type || input.port_type == PortType::Any;
        let old = Vec::from_iter(self.wires.iter().filter(|wire| fits(wire.1)).map(|wire| wire.0.clone()));
        if depth > 5 || (!old.is_empty() && self.random.unit() < 0.5) {
            return self.pick(&old);
        }
        let is_source = |kind: &NodeType| kind.inputs.iter().all(|own| own.port_type != input.port_type);
        let makers = self.kinds.iter().copied().filter(|kind| kind.outputs.iter().any(|own| fits(own.port_type)));
        let kind = self.pick(&Vec::from_iter(makers.filter(|kind| depth < 2 || is_source(kind))))?;
        let name = self.add(kind, depth + 1);
        Some(Binding::wire(&name, &kind.outputs.iter().find(|own| fits(own.port_type))?.name))
    }

    /// Leaves the port as it is if that would be no valid graph.
    fn bind(&mut self, node: &str, port: &str, binding: Option<Binding>) {
        let edit = Edit::Bind { node: node.into(), port: port.into(), binding };
        if self.document.apply([edit]).is_ok() && !self.document.problems().is_empty() {
            self.document.undo();
        }
    }

    fn add(&mut self, kind: &NodeType, depth: u32) -> String {
        let name = format!("n{}", self.document.graph().nodes().len());
        self.document.apply([Edit::AddNodes(vec![Node::new(&name, NodeKind::Node(kind.name.into()))])]).unwrap();
        for input in &kind.inputs {
            let binding = match self.random.unit() {
                chance
                    if chance < 0.06
                        || Literal::from_value(&input.default).is_none()
                            && input.default.port_type() == input.port_type =>
                {
                    self.wire(input, depth)
                }
                chance if chance < 0.25 => self.extreme(input),
                _ => None,
            };
            let is_large = matches!(input.default, Value::Int(count) if count > 12);
            self.bind(&name, &input.name, binding.or(is_large.then_some(Binding::Value(Literal::Number(8.0)))));
        }
        self.wires.extend(kind.outputs.iter().map(|own| (Binding::wire(&name, &own.name), own.port_type)));
        name
    }
}

/// `None` if it was cancelled. Values that only their own nodes can look into count as equal.
fn outcome(evaluator: &Evaluator, document: &Document, output: &str, frame: f64) -> Option<Result<Value, String>> {
    let deadline = Deadline(Instant::now() + PATIENCE);
    let result = evaluator.evaluate(&evaluator.plan(document), &[output], frame, &deadline).remove(0);
    if deadline.0.elapsed() > 10 * PATIENCE {
        println!("stopped {:?} late:\n{}", deadline.0.elapsed(), document.graph());
    }
    let described = |value| match value {
        Value::Opaque(_) | Value::Field(_) => Value::Bool(true),
        other => other,
    };
    let is_bug = result.as_ref().is_err_and(|problem| problem.cause.contains("a bug in"));
    (is_bug || !deadline.is_cancelled()).then(|| result.map(described).map_err(|problem| problem.to_string()))
}

#[test]
fn nothing_panics_and_a_warm_cache_changes_no_result() {
    let soak = crate::soak::seeds();
    let library = Library::standard();
    let kinds = Vec::from_iter(library.node_types());
    let seeds = soak.clone().unwrap_or(0..2 * kinds.len() as i32);
    let (mut faults, mut values) = (Vec::new(), 0);
    for seed in seeds.clone() {
        let (random, document) = (Random::new("extremes", seed), Document::new(Graph::default(), library.clone()));
        let mut maker = Maker { kinds: &kinds, random, document, wires: Vec::new(), has_huge_counts: soak.is_some() };
        let (kind, warm) = (kinds[seed as usize % kinds.len()], Evaluator::default());
        let output = format!("{}.{}", maker.add(kind, 0), kind.outputs[0].name);
        let frames = [(); 2].map(|()| maker.pick(&[1.0, 2.0, 2.5, 4.0, 8.0, -3.0]).unwrap());
        let first = outcome(&warm, &maker.document, &output, frames[0]);

        let nodes = Vec::from_iter(maker.document.graph().nodes().cloned());
        let changed = maker.pick(&nodes).unwrap();
        let inputs = &kinds.iter().find(|kind| changed.kind == NodeKind::Node(kind.name.into())).unwrap().inputs;
        if let Some((input, value)) = maker.pick(inputs).and_then(|input| Some((input.clone(), maker.extreme(&input)?)))
        {
            maker.bind(&changed.name, &input.name, Some(value));
        }
        let [again, cold] = [&warm, &Evaluator::default()].map(|own| outcome(own, &maker.document, &output, frames[1]));
        let mut errors = [&first, &again].into_iter().flatten().filter_map(|result| result.as_ref().err());
        // NaN equals only in print.
        let differs = again.is_some() && cold.is_some() && again != cold && format!("{again:?}") != format!("{cold:?}");
        if let Some(fault) =
            errors.find(|error| error.contains("a bug in")).cloned().or(differs.then(|| "the cache changed it".into()))
        {
            println!("seed {seed}, frames {frames:?}: {fault}\n{}", maker.document.graph());
            faults.push(format!("seed {seed}: {fault}"));
        }
        values += usize::from(matches!(cold, Some(Ok(_))));
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(values > seeds.len() / 3, "only {values} graphs gave a value");
}

#[test]
fn nothing_panics_in_a_zone_or_on_its_way_to_a_file_and_back() {
    let (soak, library, folder) = (crate::soak::seeds(), Library::standard(), tempfile::tempdir().unwrap());
    let kinds = Vec::from_iter(library.node_types());
    let subjects = Vec::from_iter(kinds.iter().filter(|kind| kind.outputs[0].port_type == PortType::Geometry));
    let formats = ["abc", "vdb", "vat.png", "usda", "glb", "ply", "obj", "stl", "vtk", "bgeo", "simcache"];
    let (seeds, mut zoned, mut written) = (soak.clone().unwrap_or(0..2 * subjects.len() as i32), 0, 0);
    for seed in seeds.clone() {
        let (random, document) = (Random::new("zones", seed), Document::new(Graph::default(), library.clone()));
        let mut maker = Maker { kinds: &kinds, random, document, wires: Vec::new(), has_huge_counts: soak.is_some() };
        let kind = subjects[seed as usize % subjects.len()];
        let node = maker.add(kind, 0);
        let output = senrin::GraphOutput::new(Binding::wire(&node, &kind.outputs[0].name));
        maker.document.apply([Edit::SetOutput { name: "out".into(), output }]).unwrap();
        let zone = maker.pick(&[ZoneKind::Repeat, ZoneKind::Simulation, ZoneKind::ForEach]).unwrap();
        zoned += usize::from(maker.document.make_zone(zone, &[&node], "zone").is_ok());

        let file = folder.path().join(format!("a.{}", maker.pick(&formats).unwrap()));
        println!("seed {seed}, to {file:?}");
        let export = Export::new("out", file.to_str().unwrap()).frames(3..=3);
        match export.write(&maker.document, &Evaluator::default(), &Deadline(Instant::now() + PATIENCE)) {
            Err(problem) => assert!(!problem.cause.contains("a bug in"), "{problem}\n{}", maker.document.graph()),
            Ok(()) => {
                // A reader may refuse what is empty or vast, but must never find our own file damaged.
                let read = match file.extension().unwrap().to_str() {
                    Some("vdb") => senrin_io::grids_of(&file).map(drop),
                    _ => senrin_io::read_geometry(&file).map(drop),
                };
                assert!(!read.as_ref().is_err_and(|error| error.to_string().contains("damaged")), "{read:?}");
                written += 1;
            }
        }
    }
    assert!(zoned.min(written) > seeds.len() / 4, "only {zoned} had a zone, and {written} were written");
}
