//! The picture of geometry that has no camera of its own: for a picture file, a thumbnail or a contact sheet.

use senrin_core::{Geometry, Image, PortType, names};

use crate::document::unused_name;
use crate::{Binding, Document, Edit, Evaluator, Graph, Library, Literal, Node, NodeKind, Problem, Watcher};

const PRESET: &str = "photograph";

/// Adds a node that draws `output`, and returns the name of its picture. If `is_steady`, one camera and one exposure
/// serve all of the graph's frames.
pub fn add(document: &mut Document, output: &str, is_steady: bool, size: Option<[u32; 2]>) -> Result<String, Problem> {
    let source = match output.split_once('.') {
        Some((node, _)) if node.contains('/') => {
            return Err(Problem::in_file(
                "",
                format!("`{output}` is inside a group, so it cannot be drawn from outside"),
            ));
        }
        Some((node, port)) => Binding::wire(node, port),
        None => document.graph().outputs[output].from.clone(),
    };
    // As a group, so that a preset of the user's with this name does not take its place.
    let graph = document.library().graph(PRESET).expect("a built-in preset")?;
    let name = unused_name("default_picture", |name| document.graph().node(name).is_some());
    let (first, last) = document.graph().timeline().frames;
    let sides = size.into_iter().flat_map(|[width, height]| [("width", width.into()), ("height", height.into())]);
    let numbers = [("first_frame", first.into()), ("last_frame", last.into())].into_iter().chain(sides);
    let values =
        numbers.map(|(port, number)| (port, Literal::Number(number))).chain([("steady", Literal::Bool(is_steady))]);
    let node = Node::new(&name, NodeKind::Group(graph.into())).with("trails", source);
    document.apply([Edit::AddNodes(vec![
        values.fold(node, |node, (port, value)| node.with(port, Binding::Value(value))),
    ])])?;
    Ok(format!("{name}.image"))
}

/// The graph's first output at its current frame. `None` unless that is a firework.
pub fn thumbnail(
    graph: Graph,
    library: &Library,
    size: [u32; 2],
    watcher: &dyn Watcher,
) -> Result<Option<Image>, Problem> {
    let (frame, mut document) = (graph.timeline().frame.into(), Document::new(graph, library.clone()));
    let Some(output) = document.outputs().first().filter(|first| first.port_type == PortType::Geometry).cloned() else {
        return Ok(None);
    };
    let picture = add(&mut document, &output.name, false, Some(size))?;
    let evaluator = Evaluator::default();
    let plan = evaluator.plan(&document);
    let get = |name: &str| evaluator.evaluate(&plan, &[name], frame, watcher).remove(0);
    let trails: Geometry = get(&output.name)?.get().unwrap_or_default();
    if trails.polylines().is_empty() || trails.attribute(names::TIME).is_none() {
        return Ok(None);
    }
    Ok(get(&picture)?.get().ok())
}
