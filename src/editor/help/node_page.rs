//! All that is declared about one kind of node, and the examples that use it.

use eframe::egui::{self, RichText, Ui};

use super::{Choice, Gallery};
use crate::document::Definition;
use crate::editor::session::Session;
use crate::editor::{theme, widgets};
use crate::{Graph, Library, Node, NodeKind, port_text};

const WIDTH: f32 = 810.0;
const MOST_EXAMPLES: usize = 4;

pub struct NodePage {
    title: String,
    definition: Definition,
    /// Each graph's name, and the node in it that is of this kind or has one inside.
    examples: Vec<(String, Option<String>)>,
}

impl NodePage {
    /// `None` for a node of an unknown kind.
    pub fn of(session: &Session, node: &str) -> Option<Self> {
        let (kind, definition) =
            (&session.graph().node(node)?.kind, session.snapshot().node(node)?.definition.clone()?);
        Some(Self { title: kind.name(), definition, examples: examples_of(kind, session.document().library()) })
    }

    /// Returns whether it stays open.
    pub fn show(
        &self,
        ctx: &egui::Context,
        gallery: &mut Gallery,
        library: &Library,
        choice: &mut Option<Choice>,
    ) -> bool {
        let (room, mut is_done) = (ctx.content_rect().size(), false);
        let is_dismissed = widgets::dialog(ctx, &self.title, WIDTH.min(room.x - 80.0), |ui| {
            widgets::say(ui, theme::TEXT, self.definition.help());
            let height = (room.y - 440.0).max(120.0);
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| self.ports(ui));
            if !self.examples.is_empty() {
                ui.colored_label(theme::ACCENT, "Open an example that uses it");
                let all = self.examples.iter().cloned().map(|(graph, node)| Choice { graph, node });
                *choice = gallery.cards(ui, library, all);
            }
            widgets::button_row(ui, |ui| is_done = ui.button("Close").clicked());
        });
        !(is_done || is_dismissed)
    }

    fn ports(&self, ui: &mut Ui) {
        let is_listed = |input: &&senrin_core::Input| !input.is_retired && !input.name.contains('#');
        let inputs = self.definition.inputs().iter().filter(is_listed).map(|input| {
            let facts = [Some(port_text::input_type(input)), port_text::default_of(input).filter(|own| own.len() < 24)];
            (&input.name, input.port_type, Vec::from_iter(facts.into_iter().flatten()).join(", "), &input.help)
        });
        let outputs = self
            .definition
            .outputs()
            .iter()
            .map(|own| (&own.name, own.port_type, port_text::output_type(own), &own.help));
        for (heading, rows) in [("Inputs", Vec::from_iter(inputs)), ("Outputs", outputs.collect())] {
            (!rows.is_empty()).then(|| ui.colored_label(theme::ACCENT, heading));
            for (name, port_type, facts, help) in rows {
                ui.horizontal_top(|ui| {
                    cell(ui, 130.0, RichText::new(name).color(theme::type_color(port_type)));
                    cell(ui, 180.0, RichText::new(facts).weak());
                    ui.add(egui::Label::new(widgets::prose(help, theme::TEXT_SIZE, theme::TEXT)).wrap());
                });
            }
        }
    }
}

fn cell(ui: &mut Ui, width: f32, text: RichText) {
    ui.vertical(|ui| {
        ui.set_width(width);
        ui.label(text);
    });
}

/// Those that have it in plain sight come first, and of those the smallest. A preset that no example uses shows itself.
fn examples_of(kind: &NodeKind, library: &Library) -> Vec<(String, Option<String>)> {
    let names = library.examples().map(String::from).chain(library.presets().map(|name| format!("presets/{name}")));
    let mut found = Vec::from_iter(names.filter_map(|name| {
        let graph = library.graph(&name)?.ok()?;
        let depths = graph.nodes().filter_map(|node| Some((depth_of(kind, node, library)?, &node.name)));
        let (depth, node) = depths.min_by_key(|(depth, _)| *depth)?;
        Some(((depth, name.starts_with("presets/"), graph.nodes().len()), (name, Some(node.clone()))))
    }));
    found.sort();
    match kind {
        NodeKind::Preset(name) if found.is_empty() && library.presets().any(|own| own == name) => {
            vec![(format!("presets/{name}"), None)]
        }
        _ => found.into_iter().take(MOST_EXAMPLES).map(|(_, example)| example).collect(),
    }
}

/// How many groups and presets deep in `node` one of this kind lies.
fn depth_of(kind: &NodeKind, node: &Node, library: &Library) -> Option<usize> {
    let inside =
        |graph: &Graph| graph.nodes().filter_map(|node| depth_of(kind, node, library)).min().map(|depth| depth + 1);
    match (&node.kind, kind) {
        // Groups are alike if they are zones of one kind.
        (NodeKind::Group(_), NodeKind::Group(_)) if node.kind.name() == kind.name() => Some(0),
        (NodeKind::Group(group), _) => inside(group),
        (own, _) if own == kind => Some(0),
        (NodeKind::Preset(name), _) => inside(&library.graph(&format!("presets/{name}"))?.ok()?),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_node_and_preset_has_an_example() {
        let library = Library::standard();
        let nodes = library.node_types().map(|node| NodeKind::Node(node.name.into()));
        let kinds = nodes.chain(library.presets().map(|name| NodeKind::Preset(name.into())));
        let without =
            Vec::from_iter(kinds.filter(|kind| examples_of(kind, &library).is_empty()).map(|kind| kind.name()));
        assert_eq!(without, [""; 0], "use each of these in one of the graphs in `graphs`");
    }
}
