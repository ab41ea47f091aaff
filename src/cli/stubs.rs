//! Type stubs for the Python package, from the declarations. A preset's names and help are a user's text, so each is
//! either a plain identifier or inside a string.

use senrin_core::{Input, Output, PortType, first_sentence};

use crate::document::Shelf;
use crate::port_text::default_of;
use crate::{Document, Library};

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except finally for \
    from global if import in is lambda nonlocal not or pass raise return try while with yield";
/// What every node has already, so that an output of such a name is reached only as `node["name"]`.
const TAKEN_ON_A_NODE: [&str; 7] = ["graph", "name", "inputs", "outputs", "set", "key", "get"];

const START: &str = r#"# Made from the declarations by `senrin nodes --python`.

from typing import Any, Literal

from .geometry import Geometry
from .graph import Graph
from .image import Image
from .ports import File, Node, Output, Port, Stops, Vector

class Adder:
    def __init__(self, graph: Graph) -> None: ...
    def __call__(self, kind: File, name: str | None = None, /, **ports: Any) -> Node: ...
    def __getattr__(self, kind: str) -> Any: ...
"#;

pub fn python(library: &Library, shelf: &Shelf) -> String {
    let mut entries =
        Vec::from_iter(library.node_types().map(|node| entry(node.name, node.help, &node.inputs, &node.outputs)));
    for preset in shelf.visible().filter(|preset| library.node_type(&preset.name).is_none()) {
        let Ok(document) = preset.load(library).map(|graph| Document::new(graph, library.clone())) else { continue };
        entries.push(entry(&preset.name, document.graph().note(), document.inputs(), document.outputs()));
    }
    let (methods, classes): (String, String) = entries.into_iter().flatten().unzip();
    format!("{START}{methods}{classes}")
}

/// The method that adds such a node, and the class of the node. `None` if Python cannot spell its name.
fn entry(kind: &str, help: &str, inputs: &[Input], outputs: &[Output]) -> Option<(String, String)> {
    let name = identifier(kind)?;
    let (mut parameters, mut help) = (String::new(), format!("{help}\n"));
    for (input, port) in
        inputs.iter().filter(|own| !own.is_retired).filter_map(|own| Some((own, identifier(&own.name)?)))
    {
        parameters += &format!(", {port}: {} = ...", input_type(input));
        let default =
            default_of(input).filter(|text| text.len() < 40).map(|text| format!(" ({text})")).unwrap_or_default();
        help += &format!("\n{port}{default}: {}", first_sentence(&input.help));
    }
    let parameters = if parameters.is_empty() { parameters } else { format!(", *{parameters}") };
    let method = format!(
        "    def {name}(_self, _name: str | None = None, /{parameters}) -> _{name}:\n        {}\n",
        quoted(help.trim_end())
    );
    let named = outputs.iter().filter_map(|output| Some((identifier(&output.name)?, output)));
    let named = named.filter(|(name, _)| !TAKEN_ON_A_NODE.contains(&name.as_str()));
    let members = named.map(|(name, output)| format!("\n    {name}: Output[{}]", output_type(output.port_type)));
    Some((
        method,
        format!("\nclass _{name}(Node):{}\n", members.reduce(|all, next| all + &next).unwrap_or(" ...".into())),
    ))
}

/// A keyword gets `_` after it.
fn identifier(name: &str) -> Option<String> {
    let is_plain = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    is_plain.then(|| if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("{name}_") } else { name.into() })
}

/// Python reads a JSON string as the same text.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn input_type(input: &Input) -> String {
    let one = match input.port_type {
        PortType::Bool => "Port[bool]".into(),
        PortType::Int => "Port[int]".into(),
        PortType::Float => "Port[float]".into(),
        PortType::Vector | PortType::Color | PortType::Numeric => "Port[Vector]".into(),
        PortType::Text => "Port[str]".into(),
        PortType::Choice => {
            format!("Port[Literal[{}]]", Vec::from_iter(input.options.iter().map(|own| quoted(own))).join(", "))
        }
        PortType::File => "Port[File | Geometry | Image]".into(),
        PortType::Curve | PortType::Ramp => "Port[Stops]".into(),
        PortType::Geometry => "Port[Geometry]".into(),
        PortType::Image => "Port[Image]".into(),
        PortType::Any => "Any".into(),
        _ => String::from("Port[None]"),
    };
    if input.takes_many { format!("{one} | list[Any]") } else { one }
}

fn output_type(port_type: PortType) -> &'static str {
    match port_type {
        PortType::Bool => "bool",
        PortType::Int => "int",
        PortType::Float => "float",
        PortType::Vector | PortType::Color => "tuple[float, float, float]",
        PortType::Text | PortType::Choice => "str",
        PortType::Geometry => "Geometry",
        PortType::Image => "Image",
        _ => "Any",
    }
}
