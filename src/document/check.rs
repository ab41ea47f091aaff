//! Finds every mistake in a graph without evaluating it.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::sync::Arc;

use indexmap::IndexMap;
use petgraph::algo::kosaraju_scc;
use senrin_core::{Input, Output, PortRole, PortType, Result, Value, Varies, bail, did_you_mean};

use super::definitions::Definitions;
use super::resolved::ResolvedNode;
use super::{
    Binding, Definition, Graph, GraphInput, Library, Node, Place, Problem, Resolved, Source, Track, ZoneKind, many,
    migrate,
};

/// Nodes, inputs and outputs, with every graph node expanded.
const MOST_EXPANDED: usize = 250_000;

/// The problems include those of the graphs that this one uses.
pub(super) fn check(graph: Graph, library: &Library) -> (Resolved, Vec<Problem>) {
    let mut definitions = Definitions::new(library, &graph);
    let resolved = resolve(graph, &mut definitions);
    definitions.problems.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    (Resolved { stamps: definitions.stamps, library: Some(library.clone()), ..resolved }, definitions.problems)
}

pub(super) fn resolve(mut graph: Graph, definitions: &mut Definitions<'_>) -> Resolved {
    let mut checker = Checker {
        graph: &graph,
        definitions,
        inputs: Vec::new(),
        input_faults: Vec::new(),
        input_tracks: Vec::new(),
        renamed_outputs: HashMap::new(),
        nodes: Vec::new(),
        migrated: Vec::new(),
        position_of: HashMap::new(),
        expanded_size: graph.inputs.len() + graph.outputs.len(),
        depth: 0,
    };
    graph.inputs.iter().for_each(|(name, input)| checker.add_input(name, input));
    // Strongly connected components, sources first. One of several nodes is a cycle.
    for mut component in kosaraju_scc(&graph.wiring).into_iter().rev() {
        component.sort();
        let members: Vec<&Node> = component.iter().map(|&index| &*graph.wiring[index]).collect();
        let is_cycle = members.len() > 1 || graph.wiring.contains_edge(component[0], component[0]);
        let cycle = is_cycle.then(|| checker.report(Place::Node(members[0].name.clone()), describe_cycle(&members)));
        members.into_iter().for_each(|node| checker.add_node(node, cycle.clone()));
    }
    let (outputs, output_sources) =
        graph.outputs.iter().map(|(name, o)| checker.output(name, &o.from, &o.help)).unzip();
    let has_geometry = checker.inputs.iter().any(|input| input.port_type == PortType::Geometry);
    if graph.zone.is_some_and(|zone| zone.kind == ZoneKind::ForEach) && !has_geometry {
        checker.report(Place::Input("geometry".into()), "a for-each group needs an input of geometry to take apart");
    }
    let Checker { inputs, input_tracks, nodes, migrated, renamed_outputs, expanded_size, depth, .. } = checker;
    let is_migrated = !migrated.is_empty();
    for node in migrated {
        let index = graph.names[&node.name];
        graph.wiring[index] = Arc::new(node);
    }
    if is_migrated {
        // The edges are named for their ports.
        graph.relink();
    }
    for (node, renamed) in &renamed_outputs {
        graph.redirect(node, |output| Some(Binding::wire(node, renamed.get(output)?)));
    }
    Resolved {
        graph,
        inputs,
        input_tracks,
        outputs,
        output_sources,
        nodes,
        expanded_size,
        depth,
        is_migrated,
        stamps: Vec::new(),
        library: None,
    }
}

fn describe_cycle(members: &[&Node]) -> String {
    let names: Vec<String> = members.iter().take(8).map(|node| format!("`{}`", node.name)).collect();
    let more = if members.len() > names.len() { " and more" } else { "" };
    format!("the wires make a cycle through {}{more}", names.join(", "))
}

struct Checker<'a, 'b> {
    graph: &'a Graph,
    definitions: &'a mut Definitions<'b>,
    inputs: Vec<Input>,
    input_faults: Vec<Option<Arc<Problem>>>,
    input_tracks: Vec<Option<Arc<Track>>>,
    /// By node: each old name of an output, and today's.
    renamed_outputs: HashMap<String, IndexMap<String, String>>,
    nodes: Vec<ResolvedNode>,
    /// The nodes that were not up to date, as they are now.
    migrated: Vec<Node>,
    position_of: HashMap<&'a str, usize>,
    expanded_size: usize,
    depth: usize,
}

impl<'a> Checker<'a, '_> {
    fn report(&mut self, place: Place, cause: impl Display) -> Arc<Problem> {
        let problem = self.graph.problem(place, cause);
        self.definitions.problems.push(problem.clone());
        Arc::new(problem)
    }

    fn add_input(&mut self, name: &str, written: &GraphInput) {
        let mut input = Input::new(name, written.port_type, &written.help).unit(&written.unit);
        (input.min, input.max) = (written.min, written.max);
        input.slider = written.slider.or(written.min.zip(written.max));
        input.options.clone_from(&written.options);
        // Until a port that reads it proves otherwise.
        input.takes_field |= written.port_type.is_numeric();
        if let Some(zone) = self.graph.zone().filter(|zone| zone.kind.has_setting(name)) {
            input.takes_field = false;
            input.role = zone.kind.role_of_setting(name);
        }
        let track = written.keys().map(|keys| Track::new(keys, &input, self.graph.folder()).map(Arc::new));
        self.input_tracks.push(track.clone().and_then(Result::ok));
        let default = self.default_of(&input, written, track);
        let fault = default.map(|value| input.default = value).err();
        let fault = fault.map(|error| self.report(Place::Input(name.to_owned()), error));
        self.look_for_file(&input.default, || Place::Input(name.to_owned()));
        for migration in &self.graph.migrations {
            if let Some(Err(error)) =
                migration.old_values.get(name).map(|old| old.to_value(&input, self.graph.folder()))
            {
                let cause =
                    error.within(format_args!("its old value in the migration to version {}", migration.version));
                self.report(Place::Input(name.to_owned()), cause);
            }
        }
        self.inputs.push(input);
        self.input_faults.push(fault);
    }

    fn default_of(&self, input: &Input, written: &GraphInput, track: Option<Result<Arc<Track>>>) -> Result<Value> {
        let (min, max) = (written.min.unwrap_or(f64::MIN), written.max.unwrap_or(f64::MAX));
        if !(min.is_finite() && max.is_finite() && min <= max) {
            bail!("`min` and `max` must be finite and in order");
        }
        match (&written.default, written.options.first()) {
            _ if track.is_some() && written.port_type == PortType::File => bail!("a file input cannot have keys"),
            _ if let Some(track) = track => Ok(track?.values[0].clone()),
            (Some(literal), _) => literal.to_value(input, self.graph.folder()),
            (None, Some(first)) => input.admit(first.as_str().into()),
            (None, None) if written.port_type == PortType::Choice => bail!("a choice needs `options`"),
            (None, None) => input.admit(input.default.clone()).map_err(|error| error.within("it needs a `default`")),
        }
    }

    /// A missing file is no fault of the node's until the node runs: it may be behind a switch.
    fn look_for_file(&mut self, value: &Value, place: impl FnOnce() -> Place) {
        if let Value::File(path) = value
            && !path.as_os_str().is_empty()
            && senrin_storage::sequence::numbered_files(path).is_none_or(|files| files.is_empty())
            && let Err(error) = path.metadata()
        {
            let cause = match path.file_name().unwrap_or_default().to_string_lossy() {
                name if name.contains('#') => "no file has this name, with a number in place of the ####".to_owned(),
                name if name.contains("$F") || name.contains("%0") => "write a frame number as ####".to_owned(),
                _ => error.to_string(),
            };
            self.report(place(), format_args!("cannot read {}: {cause}", path.display()));
        }
    }

    fn add_node(&mut self, written: &'a Node, mut fault: Option<Arc<Problem>>) {
        let mut migrated = None;
        let found = self.definitions.of(written, self.graph).and_then(|definition| {
            if let Some(migrate::Migrated { node, outputs }) = migrate::up_to_date(written, &definition)? {
                self.renamed_outputs.extend((!outputs.is_empty()).then(|| (node.name.clone(), outputs)));
                migrated = Some(node);
            }
            self.make_room_for(many::widened(definition, written)?)
        });
        let node = migrated.as_ref().unwrap_or(written);
        let definition = found.map_err(|error| self.report(Place::Node(node.name.clone()), error));
        let (mut sources, mut outputs) = (Vec::new(), Vec::new());
        match &definition {
            Err(problem) => fault = Some(problem.clone()),
            Ok(definition) => {
                self.look_for_newer_preset(node, definition);
                self.look_at_preset_file(node, definition);
                let declared = || definition.inputs().iter().map(|input| input.name.as_str());
                let known = HashSet::<&str>::from_iter(declared());
                for port in node.ports.keys().filter(|port| !known.contains(port.as_str())) {
                    let (place, hint) = (Place::port(&node.name, port), did_you_mean(port, declared()));
                    match definition {
                        _ if let (first, 2..) = Input::wire_of_name(port)
                            && known.contains(first) =>
                        {
                            let cause = format!(
                                "`{first}` takes one wire; join geometry with `merge`, or fields with `expression`"
                            );
                            fault = fault.or(Some(self.report(place, cause)));
                        }
                        Definition::Node(_) => {
                            fault = fault.or(Some(self.report(place, format!("there is no such port{hint}"))));
                        }
                        // A preset may lose an input at any time, and a finished shot should still render.
                        Definition::Graph(inner) => {
                            let file = inner.graph.path().filter(|_| !matches!(node.kind, super::NodeKind::Group(_)));
                            let within = file.map(|file| format!(" in {}", file.display())).unwrap_or_default();
                            self.report(
                                place,
                                format!("there is no such port{within}, so its value is kept unused{hint}"),
                            );
                        }
                    }
                }
                let keys = |index: usize| match definition {
                    Definition::Graph(inner) => inner.input_tracks[index].clone(),
                    Definition::Node(_) => None,
                };
                sources =
                    (0..).zip(definition.inputs()).map(|(index, input)| self.port(node, input, keys(index))).collect();
                outputs = self.narrowed_outputs(node, definition, &sources);
            }
        }
        self.position_of.insert(&written.name, self.nodes.len());
        let (name, definition) = (node.name.clone(), definition.ok());
        self.nodes.push(ResolvedNode { name, definition, fault, bypassed: node.bypassed, sources, outputs });
        self.migrated.extend(migrated);
    }

    /// It still runs, as a shot that is a little off is of more use than none.
    fn look_for_newer_preset(&mut self, node: &Node, definition: &Definition) {
        if let Definition::Graph(inner) = definition
            && !matches!(node.kind, super::NodeKind::Group(_))
            && node.version > inner.graph.version()
        {
            let (wanted, name, found) = (node.version, node.kind.name(), inner.graph.version());
            let holder = inner.graph.path().map_or("this Senrin".into(), |file| file.display().to_string());
            let cause = format!(
                "it was made with version {wanted} of `{name}`, and {holder} has version {found}, so it may look different"
            );
            self.report(Place::Node(node.name.clone()), cause);
        }
    }

    /// These too still run.
    fn look_at_preset_file(&mut self, node: &Node, definition: &Definition) {
        let Definition::Graph(inner) = definition else { return };
        let Some(file) = inner.graph.path().filter(|_| !matches!(node.kind, super::NodeKind::Group(_))) else { return };
        let (name, place) = (node.kind.name(), || Place::Node(node.name.clone()));
        if super::Preset::is_deleted(file) {
            self.report(
                place(),
                format!("`{name}` was deleted, so {} stands in; restore, replace or embed it", file.display()),
            );
        }
        if !inner.graph.drafts.is_empty() {
            self.report(
                place(),
                format!("`{name}` has changes to other presets, which count only once it is opened and saved"),
            );
        }
    }

    fn make_room_for(&mut self, definition: Definition) -> Result<Definition> {
        let (size, depth) = match &definition {
            Definition::Node(_) => (1, 0),
            Definition::Graph(inner) => (inner.expanded_size + 1, inner.depth + 1),
        };
        if self.expanded_size + size > MOST_EXPANDED {
            bail!("with every graph node expanded there would be over {MOST_EXPANDED} nodes");
        }
        self.expanded_size += size;
        self.depth = self.depth.max(depth);
        Ok(definition)
    }

    /// `keys` stand for the port's default.
    fn port(&mut self, node: &Node, input: &Input, keys: Option<Arc<Track>>) -> Source {
        let Some(binding) = node.ports.get(&input.name) else {
            return keys.map_or_else(|| Source::Value(input.default.clone()), Source::Keys);
        };
        let place = || Place::port(&node.name, &input.name);
        let source = self.source(binding, input).unwrap_or_else(|error| Source::Fault(self.report(place(), error)));
        if let Source::Value(value) = &source {
            self.look_for_file(value, place);
        }
        source
    }

    fn source(&mut self, binding: &Binding, input: &Input) -> Result<Source> {
        let source = match binding {
            Binding::Value(literal) => return literal.to_value(input, self.graph.folder()).map(Source::Value),
            Binding::Keys(keys) => return Ok(Source::Keys(Arc::new(Track::new(keys, input, self.graph.folder())?))),
            Binding::Wire { node, output } => self.wire(node, output)?,
            Binding::Input(name) => self.graph_input(name)?,
        };
        let Some((given, is_field)) = self.type_of(&source) else { return Ok(source) };
        let giver = || {
            if let Binding::Wire { node, output } = binding {
                format!("`{node}.{output}`")
            } else {
                binding.to_string()
            }
        };
        if !input.port_type.accepts(given) {
            let advice = match (input.port_type, given) {
                (PortType::Scene, PortType::Geometry | PortType::Material) => "; put an `object` between them",
                (PortType::Image, PortType::Scene) => "; put a `render` between them",
                _ => "",
            };
            bail!("the port takes {}, but {} gives {given}{advice}", input.port_type, giver());
        }
        if is_field && !input.takes_field {
            bail!(
                "the port takes one value, but {} is a field that varies by element; `statistics` sums one up",
                giver()
            );
        }
        if let Source::Input(index) = source {
            let own = &mut self.inputs[index];
            own.takes_field &= input.takes_field;
            own.extensions = input.extensions;
            own.is_bulky |= input.is_bulky;
            own.role = own.role.or(input.role);
            own.is_position |= input.is_position && own.port_type == PortType::Vector;
            own.references = own.references.or(input.references);
            own.companions = own.companions.or(input.companions);
            let keyed = self.input_tracks[index].iter().flat_map(|track| &track.values);
            for value in keyed.chain([&self.inputs[index].default]) {
                input.admit(value.clone()).map_err(|error| error.within(binding))?;
            }
        }
        Ok(source)
    }

    fn wire(&self, name: &str, output: &str) -> Result<Source> {
        if !self.graph.names.contains_key(name) {
            // Suggestions cost a pass over every name, so a file that is all mistakes gets only a few.
            let names = self.graph.names.keys().take_while(|_| self.definitions.problems.len() < 100);
            let in_group = !self.graph.origin.prefix.is_empty();
            let advice = if in_group { " in this group (one outside comes in by an `Input`)" } else { "" };
            bail!("there is no node `{name}`{advice}{}", did_you_mean(name, names));
        }
        let Some(&position) = self.position_of.get(name) else {
            // Only a node in the same cycle is still unchecked, and the cycle is reported already.
            return Ok(Source::Fault(Arc::new(self.graph.problem(Place::Node(name.into()), "it is part of a cycle"))));
        };
        let node = &self.nodes[position];
        let output =
            self.renamed_outputs.get(name).and_then(|renamed| renamed.get(output)).map_or(output, String::as_str);
        match (node.outputs.iter().position(|declared| declared.name == output), &node.fault) {
            (Some(output), _) => Ok(Source::Wire { node: position, output }),
            (None, Some(fault)) if node.definition.is_none() => Ok(Source::Fault(fault.clone())),
            (None, _) => {
                bail!("`{name}` has no output `{output}`{}", did_you_mean(output, node.outputs.iter().map(|o| &o.name)))
            }
        }
    }

    fn graph_input(&self, name: &str) -> Result<Source> {
        let Some(index) = self.graph.inputs.get_index_of(name) else {
            bail!("the graph has no input `{name}`{}", did_you_mean(name, self.graph.inputs.keys()));
        };
        Ok(self.input_faults[index].clone().map_or(Source::Input(index), Source::Fault))
    }

    /// The type, and whether it is sure to be a field.
    fn type_of(&self, source: &Source) -> Option<(PortType, bool)> {
        Some(match source {
            Source::Value(value) => (value.port_type(), matches!(value, Value::Field(_))),
            Source::Keys(track) => (track.values[0].port_type(), false),
            Source::Wire { node, output } => {
                let output = &self.nodes[*node].outputs[*output];
                (output.port_type, output.varies == Varies::Always)
            }
            Source::Input(index) => (self.inputs[*index].port_type, false),
            Source::Fault(_) => return None,
        })
    }

    fn role_of(&self, source: &Source) -> Option<PortRole> {
        if let Source::Wire { node, output } = source { self.nodes[*node].outputs[*output].role } else { None }
    }

    /// Settles which outputs are fields, and the type of an `Any` output where the wires agree on it.
    fn narrowed_outputs(&self, node: &Node, definition: &Definition, sources: &[Source]) -> Vec<Output> {
        let given = || definition.inputs().iter().zip(sources).filter_map(|(i, s)| Some((i, self.type_of(s)?)));
        let any_field = given().any(|(input, (_, is_field))| is_field && input.only_when.is_none());
        let open =
            given().filter(|(input, _)| input.port_type == PortType::Any && node.ports.contains_key(&input.name));
        let agreed = open.map(|(_, (port_type, _))| port_type).reduce(|a, b| match (a, b) {
            _ if a == b => a,
            _ if a.is_numeric() && b.is_numeric() => PortType::Numeric,
            _ => PortType::Any,
        });
        let mut outputs = definition.outputs().to_vec();
        for output in &mut outputs {
            if output.varies == Varies::WithInputs && any_field {
                output.varies = Varies::Always;
            }
            if output.port_type == PortType::Any && matches!(definition, Definition::Node(_)) {
                output.port_type = agreed.unwrap_or(PortType::Any);
                let mut passed =
                    definition.inputs().iter().zip(sources).filter(|(input, _)| input.port_type == PortType::Any);
                output.role = passed.find_map(|(_, source)| self.role_of(source));
            }
        }
        outputs
    }

    fn output(&mut self, name: &str, from: &Binding, help: &str) -> (Output, Source) {
        let source = match from {
            Binding::Wire { node, output } => self.wire(node, output),
            Binding::Input(name) => self.graph_input(name),
            _ => Err(senrin_core::Error::new("`from` must be Wire(\"node.output\") or Input(\"name\")")),
        };
        let source = source.unwrap_or_else(|error| Source::Fault(self.report(Place::Output(name.to_owned()), error)));
        let (port_type, is_field) = self.type_of(&source).unwrap_or((PortType::Any, false));
        let mut output = Output::new(name, port_type, help);
        output.role = self.role_of(&source);
        output = if is_field { output.field() } else { output };
        match self.graph.zone.map(|zone| zone.kind.settle(&mut output, &self.inputs)) {
            Some(Err(error)) => (output, Source::Fault(self.report(Place::Output(name.to_owned()), error))),
            _ => (output, source),
        }
    }
}
