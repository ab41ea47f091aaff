//! The graph as the canvas lays it out. It is built once for each change, so that a frame only draws.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Color32, Pos2, Rect, Vec2, vec2};
use senrin_core::{Input, Output, PortType, Varies};

use crate::document::{Definition, Resolved, ResolvedNode};
use crate::editor::session::Session;
use crate::editor::session::scope::Scope;
use crate::editor::{theme, wording};
use crate::{Binding, Node, NodeKind, Place};

pub const WIDTH: f32 = 156.0;
pub const HEADER: f32 = 26.0;
pub const ROW: f32 = 19.0;
pub const FOOTER: f32 = 20.0;
/// Between the header and the first row.
const PADDING: f32 = 3.0;

pub const REROUTE: Vec2 = vec2(32.0, 14.0);
pub const REROUTE_KIND: &str = "pass";

/// Being bypassed, it is in no key, so adding one empties no cache.
pub fn is_reroute(node: &Node) -> bool {
    node.bypassed && matches!(&node.kind, NodeKind::Node(kind) if kind == REROUTE_KIND)
}

/// A file may put things absurdly far away, where they could be neither drawn nor found.
pub fn within_reach(numbers: [f32; 2]) -> Pos2 {
    numbers.map(|number| number.clamp(-1e6, 1e6)).into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Input,
    Output,
}

#[derive(Clone, Debug)]
pub struct Pin {
    pub name: String,
    pub port_type: PortType,
    /// For an input, whether it takes a field. For an output, whether it is one.
    pub is_field: bool,
    pub is_wired: bool,
    /// The input of the graph that it reads.
    pub link: Option<String>,
    pub help: String,
}

impl Pin {
    /// Its name, and that of the graph input which it reads if that is another.
    pub fn label(&self) -> Cow<'_, str> {
        match &self.link {
            Some(link) if *link != self.name => format!("{} = {link}", self.name).into(),
            _ if self.name.contains('#') => self.name.replace('#', " ").into(),
            _ => self.name.as_str().into(),
        }
    }

    pub fn of_input(input: &Input) -> Self {
        let Input { name, port_type, takes_field, help, .. } = input.clone();
        Self { name, port_type, is_field: takes_field, is_wired: false, link: None, help }
    }

    pub fn of_output(output: &Output) -> Self {
        let Output { name, port_type, varies, help, .. } = output.clone();
        Self { name, port_type, is_field: varies == Varies::Always, is_wired: false, link: None, help }
    }

    fn unknown(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            port_type: PortType::Any,
            is_field: true,
            is_wired: true,
            link: None,
            help: String::new(),
        }
    }

    pub fn takes(&self, output: &Self) -> bool {
        self.port_type.accepts(output.port_type) && (self.is_field || !output.is_field)
    }
}

/// Among `pins`, which are on `side`, the one that suits a wire from `other` best: a free one, of the same type.
pub fn best_fit(pins: &[Pin], side: Side, other: &Pin) -> Option<usize> {
    let fits = |pin: &Pin| if side == Side::Input { pin.takes(other) } else { other.takes(pin) };
    let is_like = |pin: &Pin| pin.port_type == other.port_type || pin.port_type == PortType::Numeric;
    let fitting = pins.iter().enumerate().filter(|(_, pin)| fits(pin));
    fitting.min_by_key(|(_, pin)| (side == Side::Input && pin.is_wired, !is_like(pin))).map(|(index, _)| index)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PinId {
    pub card: usize,
    pub side: Side,
    pub index: usize,
}

pub struct Card {
    pub name: String,
    pub kind: String,
    pub color: Color32,
    pub position: Pos2,
    /// Those that are always on show come first, so that opening a card moves none of them.
    pub inputs: Vec<Pin>,
    pub always_shown: usize,
    pub outputs: Vec<Pin>,
    /// The names of the graph's outputs that come from it.
    pub feeds_outputs: String,
    pub is_bypassed: bool,
    /// Whether it is only a point that a wire is led through.
    pub is_reroute: bool,
    /// Whether it is a group or a preset.
    pub has_inside: bool,
    pub note: String,
    pub problem: Option<String>,
}

impl Card {
    fn new(scope: &Scope, node: &Node, checked: &ResolvedNode) -> Self {
        let declared = checked.definition.as_ref().map_or(&[][..], Definition::inputs);
        let is_wired = |port: &str| matches!(node.binding(port), Some(Binding::Wire { .. }));
        let is_relevant =
            |input: &&Input| is_wired(&input.name) || !scope.is_ruled_out(input, declared, &checked.sources);
        let link =
            |port: &str| if let Some(Binding::Input(name)) = node.binding(port) { Some(name.clone()) } else { None };
        let pin =
            |input: &Input| Pin { is_wired: is_wired(&input.name), link: link(&input.name), ..Pin::of_input(input) };
        let undeclared =
            node.ports.keys().filter(|port| is_wired(port) && declared.iter().all(|input| input.name != **port));
        let wireable = declared
            .iter()
            .filter(|input| {
                input.port_type != PortType::File && (!input.is_retired || node.binding(&input.name).is_some())
            })
            .filter(is_relevant);
        let awaits_wires =
            |port: &str| declared.iter().any(|input| input.name == port && input.takes_many && !input.is_position);
        let mut operands = 0;
        let (mut inputs, others): (Vec<Pin>, Vec<Pin>) =
            wireable.map(pin).chain(undeclared.map(|port| Pin::unknown(port))).partition(|pin| {
                operands += usize::from(pin.port_type == PortType::Numeric);
                let needs_wire = matches!(
                    pin.port_type,
                    PortType::Geometry
                        | PortType::Image
                        | PortType::Camera
                        | PortType::Material
                        | PortType::Scene
                        | PortType::Tank
                        | PortType::Any
                );
                pin.is_wired
                    || needs_wire
                    || awaits_wires(&pin.name)
                    || (pin.port_type == PortType::Numeric && operands <= 2)
            });
        let always_shown = inputs.len();
        inputs.extend(others);
        Self {
            name: node.name.clone(),
            kind: node.kind.name(),
            color: theme::family_color(checked.definition.as_ref().and_then(Definition::family)),
            position: within_reach(node.position.unwrap_or_default()),
            inputs,
            always_shown,
            outputs: checked.outputs.iter().map(Pin::of_output).collect(),
            feeds_outputs: String::new(),
            is_bypassed: node.bypassed,
            is_reroute: is_reroute(node),
            has_inside: checked.inner().is_some(),
            note: node.note.clone(),
            problem: None,
        }
    }

    pub fn pins(&self, side: Side) -> &[Pin] {
        if side == Side::Input { &self.inputs } else { &self.outputs }
    }

    pub fn shown(&self, side: Side, is_open: bool) -> usize {
        if side == Side::Input && !is_open { self.always_shown } else { self.pins(side).len() }
    }

    pub fn size(&self, is_open: bool) -> Vec2 {
        if self.is_reroute {
            return REROUTE;
        }
        let rows = self.shown(Side::Input, is_open).max(self.outputs.len());
        vec2(WIDTH, HEADER + PADDING + ROW * rows as f32 + FOOTER)
    }

    pub fn rect(&self) -> Rect {
        Rect::from_min_size(self.position, self.size(false))
    }

    /// From the card's corner.
    pub fn place_of(&self, side: Side, index: usize) -> Vec2 {
        match side {
            _ if !self.is_reroute => Self::pin_offset(side, index),
            Side::Input => REROUTE * vec2(0.0, 0.5),
            Side::Output => REROUTE * vec2(1.0, 0.5),
        }
    }

    /// The same for any card that is no reroute.
    pub fn pin_offset(side: Side, index: usize) -> Vec2 {
        vec2(if side == Side::Input { 0.0 } else { WIDTH }, HEADER + PADDING + ROW * (index as f32 + 0.5))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wire {
    pub from: PinId,
    pub to: PinId,
}

pub struct Model {
    pub source: Arc<Resolved>,
    /// In the order of the file.
    pub cards: Vec<Card>,
    pub wires: Vec<Wire>,
}

impl Model {
    /// With the problems marked, and with a place for each node of a preset that has no layout.
    pub fn of(session: &Session) -> Self {
        let mut model = Self::within(session.scope());
        for (card, rect) in super::tidy::places(&model) {
            model.cards[card].position = rect.min;
        }
        for (node, problem) in session.node_problems() {
            if let Some(card) = model.index_of(node) {
                model.cards[card].problem.get_or_insert_with(|| match &problem.place {
                    Place::Port { port, .. } => format!("Port `{port}`: {}", problem.cause),
                    _ => wording::sentence(&problem.cause),
                });
            }
        }
        model
    }

    pub fn new(whole: Arc<Resolved>) -> Self {
        Self::within(&Scope::new(whole, &[]))
    }

    fn within(scope: &Scope) -> Self {
        let source = scope.resolved().clone();
        let graph = &source.graph;
        let checked: HashMap<&str, &ResolvedNode> =
            source.nodes.iter().map(|node| (node.name.as_str(), node)).collect();
        let mut cards: Vec<Card> =
            graph.nodes().map(|node| Card::new(scope, node, checked[node.name.as_str()])).collect();
        let mut wires = Vec::new();
        for (card, node) in graph.nodes().enumerate() {
            for index in 0..cards[card].always_shown {
                let Some(Binding::Wire { node, output }) = node.binding(&cards[card].inputs[index].name) else {
                    continue;
                };
                let Some(from) = graph.order_of(node) else { continue };
                let outputs = &mut cards[from].outputs;
                let known = outputs.iter().position(|pin| pin.name == *output);
                let pin = known.unwrap_or(outputs.len());
                outputs.extend(known.is_none().then(|| Pin::unknown(output)));
                outputs[pin].is_wired = true;
                wires.push(Wire {
                    from: PinId { card: from, side: Side::Output, index: pin },
                    to: PinId { card, side: Side::Input, index },
                });
            }
        }
        for (name, output) in &graph.outputs {
            if let Binding::Wire { node, .. } = &output.from
                && let Some(card) = graph.order_of(node)
            {
                let names = &mut cards[card].feeds_outputs;
                *names = if names.is_empty() { name.clone() } else { format!("{names}, {name}") };
            }
        }
        Self { source, cards, wires }
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.source.graph.order_of(name)
    }

    pub fn pin(&self, id: PinId) -> &Pin {
        &self.cards[id.card].pins(id.side)[id.index]
    }

    /// The node and the port.
    pub fn names(&self, id: PinId) -> (&str, &str) {
        (&self.cards[id.card].name, &self.pin(id).name)
    }
}
