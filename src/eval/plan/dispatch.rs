//! Plans a node that hands its points to presets by name. [`Dispatch`] has the rules.

use std::sync::Arc;

use senrin_core::{Dispatch, Error, Family, Geometry, Input, NodeType, Output, Result, Value, bail};

use super::Feed;
use super::planner::Planner;
use crate::document::{Resolved, ResolvedNode, Source};

pub(super) const GATHERING_KIND: &str = "gathered presets";
const WIRES: &str = ".wires";

/// The node that is being planned.
pub(super) struct Dispatcher<'a> {
    pub name: &'a str,
    pub node: &'a ResolvedNode,
    pub declared: &'a NodeType,
    pub feeds: &'a [Feed],
    pub home: &'a Arc<Resolved>,
    /// For the other nodes of `home`.
    pub feed_of: &'a dyn Fn(&Source) -> Feed,
}

impl Dispatcher<'_> {
    fn feed(&self, port: &str) -> Option<&Feed> {
        Some(&self.feeds[self.declared.inputs.iter().position(|input| input.name == port)?])
    }

    fn wired_node(&self, key: &str) -> Option<&ResolvedNode> {
        let wires = self.declared.inputs.iter().zip(&self.node.sources).filter(|(input, _)| input.takes_many);
        let mut nodes = wires.filter_map(|(_, source)| match source {
            Source::Wire { node, .. } => Some(&self.home.nodes[*node]),
            _ => None,
        });
        nodes.find(|node| Dispatch::key(&node.name) == key)
    }
}

/// A graph that takes points, with each of its inputs that is set.
struct Receiver {
    graph: Arc<Resolved>,
    set: Vec<Option<Feed>>,
}

impl Receiver {
    fn of_node(node: &ResolvedNode, home: &Resolved, feed_of: &dyn Fn(&Source) -> Feed) -> Result<Self> {
        if let Some(fault) = &node.fault {
            return Err(Error::new(fault.cause.clone()));
        }
        let (Some(graph), Some(written)) = (node.inner(), home.graph.node(&node.name)) else {
            bail!("`{}` is not a preset or a group", node.name)
        };
        let set = |(input, source): (&Input, _)| written.binding(&input.name).map(|_| feed_of(source));
        Ok(Self { graph: graph.clone(), set: graph.inputs.iter().zip(&node.sources).map(set).collect() })
    }
}

impl Planner<'_> {
    /// Returns the feeds of the node's outputs.
    pub(super) fn dispatch(&mut self, dispatch: Dispatch, from: &Dispatcher<'_>) -> Vec<Feed> {
        let constant = |port: &str| if let Feed::Value(value) = from.feed(port)? { Some(value.clone()) } else { None };
        let keys = (dispatch.names)(&constant);
        let mut stand_in = (dispatch.stand_in)(keys.len());
        stand_in.is_built_in = from.declared.is_built_in;
        let points = stand_in.outputs[0].name.clone();
        let receivers = Vec::from_iter(keys.iter().map(|key| self.receiver(key, &points, from)));

        let cause = |found: &Result<Receiver>| found.as_ref().err().map(|error| error.to_string().replace('\n', " "));
        let lines =
            keys.iter().zip(&receivers).map(|(key, found)| format!("{key}\t{}\n", cause(found).unwrap_or_default()));
        let report = Feed::Value(Value::from(String::from_iter(lines).as_str()));
        let feeds = stand_in.inputs.iter().map(|input| from.feed(&input.name).unwrap_or(&report).clone()).collect();
        let index = self.add_step(from.name.to_owned(), &Arc::new(stand_in), feeds, from.home);

        let was_dispatching = std::mem::replace(&mut self.is_dispatching, true);
        let mut given = Vec::new();
        for (number, (key, found)) in keys.iter().zip(receivers).enumerate() {
            let Ok(receiver) = found else { continue };
            let name = format!("{}/{key}", from.name);
            let outputs = self.hand_over(&name, &receiver, (&points, Feed::Step { index, output: number + 1 }), from);
            given.extend(receiver.graph.outputs.iter().map(|output| output.name.clone()).zip(outputs));
        }
        self.is_dispatching = was_dispatching;

        let gathered = |output: &Output| match output.name == points {
            true => Feed::Step { index, output: 0 },
            false => {
                let feeds = Vec::from_iter(given.iter().filter(|own| own.0 == output.name).map(|own| own.1.clone()));
                self.gathered(output, index, feeds, from)
            }
        };
        from.declared.outputs.iter().map(gathered).collect()
    }

    fn receiver(&mut self, key: &str, points: &str, from: &Dispatcher<'_>) -> Result<Receiver> {
        let receiver = match from.wired_node(key) {
            _ if self.is_dispatching => bail!("a preset that is named in this way cannot name others"),
            Some(node) if node.bypassed => bail!("`{}` is bypassed", node.name),
            Some(node) => Receiver::of_node(node, from.home, from.feed_of)?,
            None => {
                let (_, graph) = self.finder.preset(key, &from.home.graph)?;
                match graph.nodes.first().filter(|_| graph.graph.is_variation) {
                    Some(only) => Receiver::of_node(only, &graph, &|source| Feed::of_constant(source))?,
                    None => Receiver { set: vec![None; graph.inputs.len()], graph },
                }
            }
        };
        if receiver.graph.inputs.iter().all(|input| input.name != points) {
            bail!("`{key}` has no input `{points}`");
        }
        Ok(receiver)
    }

    fn hand_over(&mut self, name: &str, to: &Receiver, points: (&str, Feed), from: &Dispatcher<'_>) -> Vec<Feed> {
        let mut feeds = Vec::new();
        for ((input, track), set) in to.graph.inputs.iter().zip(&to.graph.input_tracks).zip(&to.set) {
            let shared = from.feed(&input.name).filter(|_| input.port_type.is_numeric());
            let usual = || track.clone().map_or(Feed::Value(input.default.clone()), Feed::Keys);
            let feed = (input.name == points.0).then_some(&points.1).or(set.as_ref()).or(shared);
            feeds.push(self.admitted(name, input, feed.cloned().unwrap_or_else(usual), from.home));
        }
        self.expand_node(&to.graph, name, &format!("{name}/"), &feeds, from.home)
    }

    /// It reads the stand-in too, so that what is wrong is said even if no preset can be used.
    fn gathered(&mut self, output: &Output, stand_in: usize, mut feeds: Vec<Feed>, from: &Dispatcher<'_>) -> Feed {
        feeds.push(Feed::Value(Geometry::default().into()));
        let mut node = NodeType::new(GATHERING_KIND, Family::Flow, "", |ctx| {
            Ok(vec![Geometry::merge(&ctx.get_all::<Geometry>(WIRES)?)?.into()])
        });
        let wire = |number| Input::geometry(&Input::name_of_wire(WIRES, number), "").instances().many();
        (node.inputs, node.is_built_in) = ((1..=feeds.len() as u32).map(wire).collect(), true);
        node.inputs.insert(0, Input::geometry(".all", "").instances());
        feeds.insert(0, Feed::Step { index: stand_in, output: 0 });
        let index = self.add_step(
            format!("{}/.{}", from.name, output.name),
            &Arc::new(node.output(output.clone())),
            feeds,
            from.home,
        );
        Feed::Step { index, output: 0 }
    }
}
