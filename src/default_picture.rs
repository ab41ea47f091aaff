//! The picture of geometry or a material that has no camera of its own: for a picture file, a thumbnail or a contact sheet.

use senrin_core::{Geometry, Image, PortType};

use crate::document::unused_name;
use crate::{Binding, Document, Edit, Evaluator, Graph, Library, Literal, Node, NodeKind, Problem, Watcher};

pub fn can_draw(port_type: PortType) -> bool {
    matches!(port_type, PortType::Geometry | PortType::Material)
}

/// With its presets as groups, so that none of the user's can take their place.
fn drawing(is_material: bool) -> Result<Graph, Problem> {
    let mut document = Document::new(Graph::parse(include_str!("default_picture.ron"))?, Library::standard());
    if is_material {
        let readers = document.graph().readers_of_input("geometry").into_iter();
        let wires =
            readers.map(|(node, port)| Edit::Bind { node, port, binding: Some(Binding::wire("model", "geometry")) });
        document.apply(
            [Edit::AddNodes(vec![Node::new("model", NodeKind::Preset("figurine".into()))])].into_iter().chain(wires),
        )?;
        document.embed("model")?;
        // Mostly from behind, which shows how translucent it is.
        document.set("studio.key_light", "0.6")?;
        document.set("studio.back_light", "6")?;
    }
    ["studio", "photograph"].into_iter().try_for_each(|preset| document.embed(preset))?;
    Ok(document.graph().clone())
}

/// Adds a node that draws `output`, and returns its name. If `is_steady`, one camera and one exposure
/// serve all of the graph's frames.
pub fn add(document: &mut Document, output: &str, is_steady: bool, size: Option<[u32; 2]>) -> Result<String, Problem> {
    let is_material = document.snapshot().find_output(output)?.0.port_type == PortType::Material;
    let source = wire_to(document, output)?;
    let name = unused_name("default_picture", |name| document.graph().node(name).is_some());
    let (first, last) = document.graph().timeline().frames;
    let sides = size.into_iter().flat_map(|[width, height]| [("width", width.into()), ("height", height.into())]);
    let numbers = [("first_frame", first.into()), ("last_frame", last.into())].into_iter().chain(sides);
    let values =
        numbers.map(|(port, number)| (port, Literal::Number(number))).chain([("steady", Literal::Bool(is_steady))]);
    let node = Node::new(&name, NodeKind::Group(drawing(is_material)?.into()))
        .with(if is_material { "material" } else { "geometry" }, source);
    document.apply([Edit::AddNodes(vec![
        values.fold(node, |node, (port, value)| node.with(port, Binding::Value(value))),
    ])])?;
    Ok(name)
}

/// What a node that is added to the graph must be given, to read one of its outputs or `NODE.OUTPUT`.
pub fn wire_to(document: &Document, output: &str) -> Result<Binding, Problem> {
    match output.split_once('.') {
        Some((node, _)) if node.contains('/') => Err(Problem::in_file(
            "",
            format!("`{output}` is inside a group, so it cannot be drawn or converted from outside"),
        )),
        Some((node, port)) => Ok(Binding::wire(node, port)),
        None => Ok(document.graph().outputs[output].from.clone()),
    }
}

/// The picture of the node that was added.
pub fn output_of(added: &str) -> String {
    format!("{added}.image")
}

/// The graph's first output at its current frame. `None` if that is nothing to draw, or is not the firework asked for.
pub fn thumbnail(
    graph: Graph,
    library: &Library,
    side: u32,
    only_fireworks: bool,
    watcher: &dyn Watcher,
) -> Result<Option<Image>, Problem> {
    let (frame, mut document) = (graph.timeline().frame.into(), Document::new(graph, library.clone()));
    let Some(output) = document.outputs().first().filter(|first| can_draw(first.port_type)).cloned() else {
        return Ok(None);
    };
    let picture = output_of(&add(&mut document, &output.name, false, Some([side; 2]))?);
    let evaluator = Evaluator::default();
    let plan = evaluator.plan(&document);
    let get = |name: &str| evaluator.evaluate(&plan, &[name], frame, watcher).remove(0);
    let is_wanted = get(&output.name)?.get::<Geometry>().map_or(!only_fireworks, |geometry| {
        plan.is_trails(&plan.feed(&output.name), &geometry) || !(only_fireworks || geometry.is_empty())
    });
    if is_wanted { Ok(get(&picture)?.get().ok()) } else { Ok(None) }
}
