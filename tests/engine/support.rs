use std::path::{Path, PathBuf};
use std::sync::Mutex;

use senrin::node::{FromValue, Value};
use senrin::{Document, Evaluator, Event, Graph, Library, Problem, Watcher};

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn write(folder: impl AsRef<Path>, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.as_ref().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, content).unwrap();
    path
}

/// An OBJ file of one right triangle.
pub fn triangle(side: u8) -> String {
    format!("v 0 0 0\nv {side} 0 0\nv 0 {side} 0\nf 1 2 3\n")
}

/// The first line of `nodes` is the first line of the file.
pub fn graph_text(nodes: &str) -> String {
    format!("(format: 1, nodes: {{{nodes}\n}},\n)")
}

/// With one output, which is `NODE.OUTPUT`.
pub fn graph_text_giving(output: &str, nodes: &str) -> String {
    format!("(format: 1, outputs: {{\"out\": (from: Wire(\"{output}\"))}}, nodes: {{{nodes}\n}},\n)")
}

/// A document of these nodes, which must have no problems.
pub fn document(nodes: &str) -> Document {
    document_in(Library::standard(), nodes)
}

pub fn document_in(library: Library, nodes: &str) -> Document {
    sound(Document::new(Graph::parse(&graph_text(nodes)).unwrap(), library))
}

/// The graph in a file, which may have problems.
pub fn open(path: impl AsRef<Path>) -> Document {
    Document::new(Graph::load(path).unwrap(), Library::standard())
}

#[track_caller]
pub fn sound(document: Document) -> Document {
    assert_eq!(document.problems(), []);
    document
}

pub fn evaluate(document: &Document, output: &str, frame: f64) -> Result<Value, Problem> {
    Recorder::default().evaluate(document, output, frame)
}

#[track_caller]
pub fn get<T: FromValue>(document: &Document, output: &str, frame: f64) -> T {
    Recorder::default().get(document, output, frame)
}

#[track_caller]
pub fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "expected {parts:?} in: {message}");
}

/// An evaluator that keeps its cache, and remembers which nodes it computed.
#[derive(Default)]
pub struct Recorder {
    pub evaluator: Evaluator,
    computed: Mutex<Vec<String>>,
    pub warnings: Mutex<String>,
}

impl Recorder {
    pub fn with_cache_bytes(budget: usize) -> Self {
        Self { evaluator: Evaluator::with_cache_bytes(budget), ..Self::default() }
    }

    pub fn with_disk_cache(folder: &Path) -> Self {
        Self { evaluator: Evaluator::default().with_disk_cache(Some(folder.into())), ..Self::default() }
    }

    pub fn evaluate(&self, document: &Document, output: &str, frame: f64) -> Result<Value, Problem> {
        self.evaluator.evaluate(&self.evaluator.plan(document), &[output], frame, self).remove(0)
    }

    #[track_caller]
    pub fn get<T: FromValue>(&self, document: &Document, output: &str, frame: f64) -> T {
        self.evaluate(document, output, frame).unwrap().get().unwrap()
    }

    /// Since the last call, in order of name, with repeats.
    pub fn computed(&self) -> Vec<String> {
        let mut names = std::mem::take(&mut *self.computed.lock().unwrap());
        names.sort();
        names
    }
}

impl Watcher for Recorder {
    fn notice(&self, node: &str, event: Event<'_>) {
        match event {
            Event::Computed { .. } => self.computed.lock().unwrap().push(node.to_owned()),
            Event::Warning(warning) => self.warnings.lock().unwrap().push_str(warning),
            _ => {}
        }
    }
}

/// A node that is a zone of this kind. `inputs` are `name: type` and `outputs` are `name: node.output`, with commas between.
pub fn zone(kind: &str, inputs: &str, outputs: &str, nodes: &str, ports: &str) -> String {
    let entries = |list: &str, entry: fn(&str, &str) -> String| {
        String::from_iter(list.split(", ").filter_map(|pair| pair.split_once(": ")).map(|(name, own)| entry(name, own)))
    };
    let inputs = entries(inputs, |name, own| format!("{name:?}: (type: {own:?}),"));
    let outputs = entries(outputs, |name, from| format!("{name:?}: (from: Wire({from:?})),"));
    format!(
        "(group: (zone: {kind:?}, inputs: {{{inputs}}}, outputs: {{{outputs}}}, nodes: {{{nodes}}}), ports: {{{ports}}})"
    )
}

/// A node of this formula.
pub fn formula(text: &str, ports: &str) -> String {
    format!(r#"(kind: "expression", ports: {{"formula": {text:?}, {ports}}})"#)
}

pub fn on_points<T: senrin::node::Element>(geometry: &senrin::node::Geometry, name: &str) -> Vec<T> {
    geometry.values_on(name, senrin::node::Domain::Point).unwrap().unwrap().to_vec()
}
