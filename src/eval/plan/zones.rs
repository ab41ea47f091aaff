//! A zone becomes a step at its start, which stands for its state, the steps of its body, and a step at its end.
//!
//! The start does not read the end, so the plan has no cycle. The body's keys are made from the start's, and mixed with the
//! end's afterwards, since the state of every iteration but the first comes from the whole body.

use std::sync::Arc;

use senrin_core::{Family, Fetch, Input, Keeping, NodeType, Output, PortType, ZoneUse, bail};

use super::Feed;
use super::planner::Planner;
use crate::Place;
use crate::document::zone::STOP;
use crate::document::{Resolved, Zone, ZoneKind};
use crate::eval::key::KeyWriter;
use crate::eval::request::{Iteration, MOST_ZONE_DEPTH};

pub(super) const START_KIND: &str = "zone start";

#[derive(Debug)]
pub(in crate::eval) struct ZonePlan {
    pub kind: ZoneKind,
    pub depth: usize,
    /// Its inputs are the state and the settings. Its outputs are the same, and then the iteration and their count.
    pub start: usize,
    /// Its inputs are those of the start, and then the body's outputs.
    pub end: usize,
    /// For each output, the input of the start that it goes on to.
    pub feedback: Vec<Option<usize>>,
    /// The input of the start that a for-each group takes apart.
    pub divided: Option<usize>,
    /// The output that ends the loop early.
    pub stop: Option<usize>,
    /// Why nothing builds up, if its wiring says so.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Enclosing {
    pub zone: Zone,
    pub start: usize,
    /// The start's output that gives the iteration. The next gives their count.
    pub iteration_output: usize,
}

impl Enclosing {
    pub fn viewed_at(&self, frame: f64) -> Iteration {
        match self.zone.kind {
            ZoneKind::Simulation => Iteration { frame: frame.ceil() as i32, index: u32::MAX },
            _ => Iteration { frame: 0, index: self.zone.viewed.unwrap_or(u32::MAX) },
        }
    }
}

impl Planner<'_> {
    /// Adds the steps of a graph that is used as the node `name` in `home`. Returns the feeds of its outputs.
    pub fn expand_node(
        &mut self,
        graph: &Arc<Resolved>,
        name: &str,
        prefix: &str,
        inputs: &[Feed],
        home: &Arc<Resolved>,
    ) -> Vec<Feed> {
        let Some(zone) = graph.graph.zone() else { return self.expand(graph, prefix, inputs) };
        let (kind, depth) = (zone.kind, self.enclosing.len());
        if depth == MOST_ZONE_DEPTH {
            let cause = format!("repeat, simulation and for-each groups may be nested at most {MOST_ZONE_DEPTH} deep");
            let problem = crate::Problem { place: Place::Node(name.into()), ..home.graph.problem(Place::Graph, cause) };
            return vec![Feed::Fault(Arc::new(problem)); graph.outputs.len()];
        }
        let fed = Vec::from_iter(graph.outputs.iter().map(|output| kind.input_fed_by(&output.name, &graph.inputs)));
        let divided = graph
            .inputs
            .iter()
            .position(|input| input.port_type == PortType::Geometry)
            .filter(|_| kind == ZoneKind::ForEach);
        let changes = |input: usize| fed.contains(&Some(input)) || divided == Some(input);
        let is_setting = |input: usize| kind.has_setting(&graph.inputs[input].name);
        let own = Vec::from_iter((0..inputs.len()).filter(|&input| changes(input) || is_setting(input)));
        let own_place = |input: usize| own.iter().position(|&other| other == input);
        let own_feeds = Vec::from_iter(own.iter().map(|&input| inputs[input].clone()));

        let outside = self.enclosing.clone();
        let enclosing = Enclosing { zone, start: self.steps.len(), iteration_output: own.len() };
        self.enclosing = outside.iter().copied().chain([enclosing]).collect();
        let start_node = start_node(kind, depth, own.iter().map(|&input| &graph.inputs[input]));
        let start = self.add_step(name.to_owned(), &Arc::new(start_node.clone()), own_feeds.clone(), home);
        self.steps[start].levels |= 1 << depth;
        let body_input = |input: usize| match own_place(input).filter(|_| changes(input)) {
            Some(output) => Feed::Step { index: start, output },
            None => inputs[input].clone(),
        };
        let body_outputs = self.expand(graph, prefix, &Vec::from_iter((0..inputs.len()).map(body_input)));
        self.enclosing = outside;
        let is_read = |input: usize| {
            let mut feeds = self.steps[start..].iter().flat_map(|step| &step.feeds).chain(&body_outputs);
            feeds.any(|feed| matches!(feed, Feed::Step { index, output } if (*index, Some(*output)) == (start, own_place(input))))
        };
        let warnings = idle_state(kind, graph, &fed, is_read);
        let end_node = Arc::new(end_node(kind, &start_node, graph));
        let rules = Vec::from_iter(end_node.inputs.last().map(|input| Feed::Value(input.default.clone())));
        let end = self.add_step(name.to_owned(), &end_node, [own_feeds, body_outputs, rules].concat(), home);

        let feedback = Vec::from_iter(fed.iter().map(|input| input.and_then(own_place)));
        let stop = graph.outputs.iter().position(|output| output.name == STOP).filter(|_| kind != ZoneKind::Simulation);
        self.close(ZonePlan {
            kind,
            depth,
            start,
            end,
            feedback,
            divided: divided.and_then(own_place),
            stop,
            warnings,
        });
        (0..graph.outputs.len()).map(|output| Feed::Step { index: end, output }).collect()
    }

    /// Makes whatever depends on the zone's state depend on all that the zone does.
    fn close(&mut self, zone: ZonePlan) {
        let own_level = 1 << zone.depth;
        let end = &mut self.steps[zone.end];
        end.levels &= !own_level;
        end.zone = Some(self.zones.len());
        // A simulation's state belongs to its step, whichever frame a node inside asks at.
        let (key, levels, follows_time) =
            (end.key, end.levels, end.depends_on_time && zone.kind != ZoneKind::Simulation);
        for step in self.steps[zone.start..zone.end].iter_mut().filter(|step| step.levels & own_level != 0) {
            step.key = KeyWriter::default().part(step.key).part(key).finish();
            step.levels |= levels;
            step.depends_on_time |= follows_time;
            // A folder of frames has no room for iterations, so a simulation that depends on them stays in memory.
            step.store = None;
        }
        self.steps[zone.start].zone = Some(self.zones.len());
        self.zones.push(zone);
    }

    /// What a node reads from the zone round it.
    pub fn zone_feeds(&self, zone_use: Option<ZoneUse>) -> Vec<Feed> {
        let feed = |zone: &Enclosing, offset| Feed::Step { index: zone.start, output: zone.iteration_output + offset };
        let mut zones = self.enclosing.iter().rev();
        let feeds = match zone_use {
            Some(ZoneUse::Iteration) => zones.next().map(|zone| vec![feed(zone, 0), feed(zone, 1)]),
            Some(_) => zones.find(|own| own.zone.kind == ZoneKind::Simulation).map(|zone| vec![feed(zone, 1)]),
            None => None,
        };
        feeds.unwrap_or_default()
    }
}

/// `fed` is the input that each output goes on to.
fn idle_state(kind: ZoneKind, graph: &Resolved, fed: &[Option<usize>], is_read: impl Fn(usize) -> bool) -> Vec<String> {
    let has_state = fed.iter().any(Option::is_some) || graph.outputs.iter().any(|output| output.name == STOP);
    if !has_state && kind != ZoneKind::ForEach {
        return vec![
            "no output has the name of an input, so nothing builds up; give the state one name on both sides".into(),
        ];
    }
    let unread = fed.iter().flatten().filter(|&&input| !is_read(input)).map(|&input| &graph.inputs[input].name);
    unread.map(|name| format!("nothing inside reads the state `{name}`, so it starts afresh each time")).collect()
}

/// The scheduler runs these steps itself.
fn declared(name: &'static str) -> NodeType {
    let mut node = NodeType::new(name, Family::Flow, "", |_| bail!("a zone cannot run by itself"));
    node.is_built_in = true;
    node
}

fn start_node<'a>(kind: ZoneKind, depth: usize, inputs: impl Iterator<Item = &'a Input> + Clone) -> NodeType {
    let fetch = if kind == ZoneKind::Simulation { Fetch::AtFixedFrames } else { Fetch::OnRequest };
    let mut node = declared(START_KIND);
    node.inputs.extend(inputs.clone().map(|input| input.clone().fetch(fetch)));
    node.outputs.extend(inputs.map(|input| Output::new(&input.name, input.port_type, "")));
    node.outputs.extend([".iteration", ".count"].map(|name| Output::new(name, PortType::Int, "")));
    // A version is in the key, and two zones that start alike at different depths are not the same.
    node.version(depth as u32)
}

fn end_node(kind: ZoneKind, start: &NodeType, graph: &Resolved) -> NodeType {
    let mut node = declared(kind.name());
    node.inputs.clone_from(&start.inputs);
    node.inputs
        .extend(graph.outputs.iter().map(|output| Input::new(".body", output.port_type, "").fetch(Fetch::OnRequest)));
    node.outputs.clone_from(&graph.outputs);
    // The last input puts in the key which output goes on to which input, and the limits that the state must keep.
    let rules = |input: &Input| (input.name.clone(), input.port_type, input.min, input.max, input.takes_field);
    let outputs = Vec::from_iter(graph.outputs.iter().map(|output| &output.name));
    let node = node.input(Input::text(
        ".rules",
        &format!("{:?}", (Vec::from_iter(start.inputs.iter().map(rules)), outputs)),
        "",
    ));
    if kind == ZoneKind::Simulation { node.uses_time().keeping(Keeping::OwnFrames) } else { node }
}
