use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use senrin::node::{Output, PortType, Value, did_you_mean, memory};
use senrin::{Binding, Edit, Evaluator, Export, Graph, GraphInput, GraphOutput, Literal, Node, Problem, scripting};

use crate::geometry::Geometry;
use crate::image::Image;
use crate::work::{self, lock};
use crate::{bindings, raised};

type Given<'py> = (String, Bound<'py, PyAny>);

/// The lock is held only for edits and snapshots, and never while Python code runs, so any thread may use it.
#[pyclass(frozen)]
pub struct Document {
    document: Mutex<senrin::Document>,
    evaluator: Evaluator,
}

fn described(output: &Output) -> (String, String) {
    (output.name.clone(), output.port_type.to_string())
}

impl Document {
    fn of(document: senrin::Document) -> Self {
        Self {
            document: Mutex::new(document),
            evaluator: Evaluator::default().with_disk_cache(scripting::usual_cache_folder()),
        }
    }

    fn with_early_starts(&self, warnings: Vec<String>) -> Vec<String> {
        [scripting::early_start_warnings(&lock(&self.document)), warnings].concat()
    }

    /// All or none. A script has no undo, so none is kept.
    fn edit(&self, edits: impl FnOnce(&senrin::Document) -> Result<Vec<Edit>, Problem>) -> PyResult<()> {
        let mut document = lock(&self.document);
        edits(&document).and_then(|edits| document.amend(edits)).map_err(raised)
    }
}

#[pymethods]
impl Document {
    /// With no name, it is empty.
    #[new]
    fn new(name: Option<PathBuf>) -> PyResult<Self> {
        let library = crate::library();
        let graph = name.map_or(Ok(Graph::default()), |name| library.open(name)).map_err(raised)?;
        Ok(Self::of(senrin::Document::new(graph, library)))
    }

    fn copy(&self) -> Self {
        Self::of(scripting::copy(&lock(&self.document)))
    }

    fn text(&self) -> String {
        lock(&self.document).graph().to_string()
    }

    fn save(&self, file: PathBuf) -> PyResult<()> {
        scripting::save(&mut lock(&self.document), &file).map_err(raised)
    }

    /// A file's path as the graph holds it.
    fn relative(&self, file: PathBuf) -> PathBuf {
        scripting::relative(&lock(&self.document), &file)
    }

    fn problems(&self) -> Vec<String> {
        lock(&self.document).problems().iter().map(Problem::to_string).collect()
    }

    fn note(&self) -> String {
        lock(&self.document).graph().note().into()
    }

    fn set_note(&self, note: String) -> PyResult<()> {
        self.edit(|_| Ok(vec![Edit::SetGraphNote(note)]))
    }

    fn timeline(&self) -> (f64, (i32, i32), i32) {
        let timeline = lock(&self.document).graph().timeline();
        (timeline.fps, timeline.frames, timeline.frame)
    }

    fn set_timeline(&self, fps: f64, frames: (i32, i32), frame: i32) -> PyResult<()> {
        self.edit(|_| Ok(vec![Edit::SetTimeline(scripting::timeline(fps, frames, frame))]))
    }

    fn nodes(&self) -> Vec<String> {
        lock(&self.document).graph().nodes().map(|node| node.name.clone()).collect()
    }

    /// Of a node, or else of the graph.
    fn inputs<'py>(&self, py: Python<'py>, node: Option<&str>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let document = lock(&self.document);
        let inputs =
            node.map_or(Ok(document.inputs().into()), |node| scripting::ports_of(&document, node).map(|own| own.0));
        drop(document);
        inputs.map_err(raised)?.iter().map(|input| bindings::of_input(py, input)).collect()
    }

    /// The name and the type of each.
    fn outputs(&self, node: Option<&str>) -> PyResult<Vec<(String, String)>> {
        let document = lock(&self.document);
        let outputs =
            node.map_or(Ok(document.outputs().into()), |node| scripting::ports_of(&document, node).map(|own| own.1));
        Ok(outputs.map_err(raised)?.iter().map(described).collect())
    }

    /// The full name of a graph input or `NODE.PORT`, and its declaration.
    fn setting<'py>(&self, py: Python<'py>, name: &str) -> PyResult<(String, Bound<'py, PyDict>)> {
        let document = lock(&self.document);
        let (full_name, input) = (scripting::in_full(&document, name), scripting::setting(&document, name).cloned());
        drop(document);
        Ok((full_name, bindings::of_input(py, &input.map_err(raised)?)?))
    }

    fn readers(&self, input: &str) -> Vec<String> {
        scripting::readers_of(&lock(&self.document), input)
    }

    fn binding(&self, py: Python<'_>, name: &str) -> PyResult<Option<Py<PyAny>>> {
        let binding = scripting::binding(&lock(&self.document), name).map_err(raised)?;
        binding.map(|binding| bindings::of_binding(py, &binding)).transpose()
    }

    fn bind(&self, changes: Vec<(String, Option<Given<'_>>)>) -> PyResult<()> {
        let read = |(name, given): (String, Option<Given<'_>>)| Ok((name, given.map(bindings::binding).transpose()?));
        let changes = changes.into_iter().map(read).collect::<PyResult<Vec<_>>>()?;
        self.edit(|document| {
            changes.into_iter().map(|(name, binding)| scripting::bind(document, &name, binding)).collect()
        })
    }

    /// As `--set` reads it.
    fn set_typed(&self, name: &str, text: &str) -> PyResult<()> {
        lock(&self.document).set(name, text).map_err(raised)
    }

    /// Returns the node's name. `name` must be free if `is_exact`, and otherwise gets a number if it is not.
    fn add(&self, kind: &str, name: &str, is_exact: bool) -> PyResult<String> {
        let mut name = name.to_owned();
        self.edit(|document| {
            if !is_exact {
                name = scripting::free_name(document, &name);
            }
            Ok(vec![Edit::AddNodes(vec![Node::new(&name, scripting::kind(document, kind)?)])])
        })?;
        Ok(name)
    }

    fn remove(&self, nodes: Vec<String>) -> PyResult<()> {
        self.edit(|_| Ok(vec![Edit::RemoveNodes(nodes)]))
    }

    fn bypass(&self, node: String, bypassed: bool) -> PyResult<()> {
        self.edit(|_| Ok(vec![Edit::SetBypassed { node, bypassed }]))
    }

    /// `fields` are those of `senrin.Input`.
    fn add_input(&self, fields: &Bound<'_, PyAny>) -> PyResult<()> {
        let (name, type_name): (String, String) =
            (fields.getattr("name")?.extract()?, fields.getattr("type")?.extract()?);
        let Some((_, port_type)) = PortType::NAMED.iter().find(|named| named.0 == type_name) else {
            let hint = did_you_mean(&type_name, PortType::NAMED.iter().map(|named| named.0));
            return Err(raised(scripting::problem(format!("input `{name}`: there is no type `{type_name}`{hint}"))));
        };
        let (mut input, default) = (GraphInput::new(*port_type), fields.getattr("default")?);
        input.default = (!default.is_none()).then(|| bindings::literal(&default, 0)).transpose()?;
        (input.help, input.unit) = (fields.getattr("help")?.extract()?, fields.getattr("unit")?.extract()?);
        (input.min, input.max) = (fields.getattr("min")?.extract()?, fields.getattr("max")?.extract()?);
        (input.slider, input.options) = (fields.getattr("slider")?.extract()?, fields.getattr("options")?.extract()?);
        self.edit(|_| Ok(vec![Edit::SetInput { name, input }]))
    }

    fn add_output(&self, name: String, node: String, output: String, help: String) -> PyResult<()> {
        let mut output = GraphOutput::new(Binding::Wire { node, output });
        output.help = help;
        self.edit(|_| Ok(vec![Edit::SetOutput { name, output }]))
    }

    /// Returns the value and the warnings.
    fn evaluate(
        &self,
        py: Python<'_>,
        output: &str,
        frame: f64,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<(Py<PyAny>, Vec<String>)> {
        let (value, warnings) = work::run(py, progress, |watcher| {
            let plan = {
                let mut document = lock(&self.document);
                scripting::refresh(&mut document);
                self.evaluator.plan(&document)
            };
            match self.evaluator.evaluate(&plan, &[output], frame, watcher).remove(0)? {
                Value::Geometry(geometry) => memory::guarded(|| geometry.realized(Default::default()))
                    .map(Value::from)
                    .map_err(scripting::problem),
                other => Ok(other),
            }
        })?;
        Ok((of_value(py, output, value)?, self.with_early_starts(warnings)))
    }

    /// Returns the warnings.
    fn write(
        &self,
        py: Python<'_>,
        output: &str,
        file: &str,
        frames: Option<(i32, i32)>,
        size: Option<(u32, u32)>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Vec<String>> {
        let export =
            frames.into_iter().fold(Export::new(output, file), |export, (first, last)| export.frames(first..=last));
        let export = size.into_iter().fold(export, |export, (width, height)| export.size(width, height));
        let document = scripting::copy(&lock(&self.document));
        let (_, warnings) = work::run(py, progress, |watcher| export.write(&document, &self.evaluator, watcher))?;
        Ok(self.with_early_starts(warnings))
    }
}

fn of_value(py: Python<'_>, output: &str, value: Value) -> PyResult<Py<PyAny>> {
    let refusal =
        |advice: &str| raised(scripting::problem(format!("`{output}` gives a {}, which {advice}", value.port_type())));
    match &value {
        Value::Geometry(geometry) => Geometry(geometry.clone()).into_py_any(py),
        Value::Image(image) => Image(image.clone()).into_py_any(py),
        Value::Int(number) => number.into_py_any(py),
        Value::Camera(camera) => {
            let (axes, fields) = (camera.world_from_view(), PyDict::new(py));
            fields.set_item("position", <(f32, f32, f32)>::from(camera.position()))?;
            fields.set_item("forward", <(f32, f32, f32)>::from(axes.z_axis))?;
            fields.set_item("up", <(f32, f32, f32)>::from(axes.y_axis))?;
            fields.set_item("field_of_view", camera.field_of_view().to_degrees())?;
            fields.set_item("size", <(usize, usize)>::from(camera.size()))?;
            fields.into_py_any(py)
        }
        Value::Field(_) => Err(refusal("varies from point to point; store it on a geometry with `set_attribute`")),
        _ if matches!(value.port_type(), PortType::Volume | PortType::Grid) => Err(refusal(
            "is no array; write it to a .vdb file, or read it with `volume_points`, `sample_volume` or `sample_distance`",
        )),
        _ => Literal::from_value(&value)
            .map_or_else(|| Err(refusal("only other nodes can read")), |own| bindings::of_literal(py, &own)),
    }
}
