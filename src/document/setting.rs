//! Values as they are typed on a command line.

use senrin_core::{Input, PortType, did_you_mean};

use super::read_value::literal_from_text;
use super::{Binding, Definition, Document, Edit, Literal, Place, Problem};

impl Document {
    /// Sets a graph input, or `NODE.PORT`, from text as it is typed on a command line.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        let name = &*self.in_full(name);
        if name.contains('/') {
            let cause = format!(
                "`{name}` is inside a group or a preset; make the port an input of that group, and set the input"
            );
            return Err(Problem::new(Place::Graph, cause));
        }
        if is_binding(text) {
            return self.set_binding(name, text);
        }
        let typed = |ports: &[Input], port: &str, place: Place| {
            let Some(input) = ports.iter().find(|input| input.name == port) else {
                return Err(no_such_input(name, port, ports));
            };
            self.read_typed(text, input).map_err(|error| Problem::new(place, error))
        };
        let edit = match name.split_once('.') {
            None => {
                let default = Some(typed(self.inputs(), name, Place::Input(name.to_owned()))?);
                let input = super::GraphInput { default, ..self.graph().inputs[name].clone() };
                Edit::SetInput { name: name.to_owned(), input }
            }
            Some((node, port)) => {
                super::edit::find(self.graph(), node)?;
                let literal = typed(self.inputs_of(node), port, Place::port(node, port))?;
                Edit::Bind { node: node.to_owned(), port: port.to_owned(), binding: Some(Binding::Value(literal)) }
            }
        };
        self.apply([edit])
    }

    fn read_typed(&self, text: &str, port: &Input) -> senrin_core::Result<Literal> {
        use PortType::{Color, Float, Int, Numeric, Vector};
        let plain = Literal::from_typed(text, port.port_type)?;
        if !(matches!(plain, Literal::Text(_)) && matches!(port.port_type, Int | Float | Vector | Color | Numeric)) {
            return Ok(plain);
        }
        // A mere word gets the message that says what the port takes.
        let is_word = !text.contains(|letter: char| letter.is_ascii_digit() || letter == '#');
        super::typed::literal(text, port, self.library()).or_else(|error| if is_word { Ok(plain) } else { Err(error) })
    }

    /// Whether [`set`](Self::set) takes this text as a path from the current folder.
    pub(crate) fn sets_a_path(&self, name: &str, text: &str) -> bool {
        let is_as_in_a_file = is_binding(text) || matches!(literal_from_text(text), Some(Literal::File(_)));
        self.type_of_setting(name) == Some(PortType::File) && !text.is_empty() && !is_as_in_a_file
    }

    fn type_of_setting(&self, name: &str) -> Option<PortType> {
        self.setting(name).ok().map(|input| input.port_type)
    }

    /// The declaration of a graph input, or of `NODE.PORT`.
    pub(crate) fn setting(&self, name: &str) -> Result<&Input, Problem> {
        let name = &*self.in_full(name);
        name.split_once('.').map(|(node, _)| super::edit::find(self.graph(), node)).transpose()?;
        let (ports, port) =
            name.split_once('.').map_or((self.inputs(), name), |(node, port)| (self.inputs_of(node), port));
        ports.iter().find(|input| input.name == port).ok_or_else(|| no_such_input(name, port, ports))
    }

    /// For a graph input, keyframes and wires go to the ports that read it.
    fn set_binding(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        let binding = super::read_value::binding_from_text(text).map_err(|error| Problem::new(Place::Graph, error))?;
        let ports = match name.split_once('.') {
            Some((node, port)) => vec![(node.to_owned(), port.to_owned())],
            None if self.graph().inputs.contains_key(name) => self.graph().readers_of_input(name),
            None => return Err(no_such_input(name, name, self.inputs())),
        };
        self.apply(ports.into_iter().map(|(node, port)| Edit::Bind { node, port, binding: Some(binding.clone()) }))
    }

    pub(crate) fn inputs_of(&self, node: &str) -> &[Input] {
        self.resolved.node(node).and_then(|node| node.definition.as_ref()).map_or(&[], Definition::inputs)
    }

    /// A variation's settings are the ports of its one node.
    pub(crate) fn in_full(&self, name: &str) -> String {
        let varied = self.graph().names.keys().next().filter(|_| self.graph().is_variation && !name.contains('.'));
        varied.map_or(name.to_owned(), |node| format!("{node}.{name}"))
    }
}

fn is_binding(text: &str) -> bool {
    ["Keys(", "Wire("].iter().any(|start| text.trim_start().starts_with(start))
}

fn no_such_input(written: &str, port: &str, ports: &[Input]) -> Problem {
    let hint = did_you_mean(port, ports.iter().map(|input| &input.name));
    let cause = match written.split_once('.') {
        Some((node, _)) => format!("`{node}` has no port `{port}`{hint}"),
        None => format!("there is no input `{written}`{hint}"),
    };
    Problem::new(Place::Graph, cause)
}
