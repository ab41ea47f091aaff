//! The menu that adds a node.

use eframe::egui::{self, Align2, FontId, Key, Modifiers, Pos2, Sense, Ui, vec2};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use senrin_core::{Family, Input, Output, PortType, first_sentence};

use super::model::{Card, Pin, Side, best_fit};
use crate::document::unused_name;
use crate::editor::session::ports::bind;
use crate::editor::session::{Session, is_visible};
use crate::editor::{theme, widgets};
use crate::synonyms;
use crate::{Binding, Edit, GraphOutput, Node, NodeKind, ZoneKind};

const WIDTH: f32 = 290.0;
const LIST_HEIGHT: f32 = 264.0;
/// The point of a new card that lands under the pointer.
pub const GRIP: egui::Vec2 = vec2(40.0, 12.0);

/// The pin that a wire was dragged from.
pub struct LooseEnd {
    pub node: String,
    pub side: Side,
    pub pin: Pin,
    /// On the screen.
    pub at: Pos2,
}

struct Entry {
    node: Node,
    /// If it makes a group of this kind, and so only the name of `node` counts.
    zone: Option<ZoneKind>,
    family: Option<Family>,
    heading: String,
    help: String,
    /// The port that the loose wire would go to.
    port: Option<Pin>,
    /// Its first output, if that is something to look at.
    result: Option<String>,
}

pub struct Search {
    spot: Pos2,
    place: Pos2,
    loose: Option<LooseEnd>,
    entries: Vec<Entry>,
    query: String,
    /// Into `entries`, the best first.
    matches: Vec<usize>,
    cursor: usize,
    is_new: bool,
}

impl Search {
    /// `spot` is on the screen, and `place` is the same point in the graph.
    pub fn new(session: &mut Session, spot: Pos2, place: Pos2, loose: Option<LooseEnd>) -> Self {
        let port = |inputs: &[Input], outputs: &[Output]| {
            let end = loose.as_ref()?;
            let (side, pins): (Side, Vec<Pin>) = match end.side {
                Side::Output => {
                    (Side::Input, inputs.iter().filter(|input| !input.is_retired).map(Pin::of_input).collect())
                }
                Side::Input => (Side::Output, outputs.iter().map(Pin::of_output).collect()),
            };
            best_fit(&pins, side, &end.pin).map(|index| pins[index].clone())
        };
        let result = |outputs: &[Output]| {
            outputs.first().filter(|first| is_visible(first.port_type)).map(|first| first.name.clone())
        };
        let (listed, library) = (session.presets(), session.document().library());
        let nodes = library.node_types().map(|node| Entry {
            node: Node::new(node.name, NodeKind::Node(node.name.to_owned())),
            zone: None,
            family: Some(node.family),
            heading: node.family.title().to_owned(),
            help: node.help.to_owned(),
            port: port(&node.inputs, &node.outputs),
            result: result(&node.outputs),
        });
        let presets = listed.iter().filter(|listed| listed.problem.is_none()).map(|listed| Entry {
            node: listed.node_for(session.graph()),
            zone: None,
            family: None,
            heading: listed.varies().map_or("Presets".to_owned(), |kind| format!("Variation of {}", kind.name())),
            help: listed.help.clone(),
            port: port(&listed.inputs, &listed.outputs),
            result: result(&listed.outputs),
        });
        let zones = ZoneKind::ALL.map(|kind| Entry {
            node: Node::new(kind.name(), NodeKind::Node(kind.name().to_owned())),
            zone: Some(kind),
            family: Some(Family::Flow),
            heading: "Group".to_owned(),
            help: kind.help().to_owned(),
            port: None,
            result: None,
        });
        let mut entries: Vec<Entry> =
            nodes.chain(zones).chain(presets).filter(|entry| loose.is_none() || entry.port.is_some()).collect();
        let is_namesake = |entry: &Entry| {
            entry.port.as_ref().zip(loose.as_ref()).is_some_and(|(port, end)| port.name == end.pin.name)
        };
        entries.sort_by_key(|entry| (!is_namesake(entry), entry.family.is_none(), entry.family));
        Self {
            spot,
            place,
            loose,
            matches: (0..entries.len()).collect(),
            entries,
            query: String::new(),
            cursor: 0,
            is_new: true,
        }
    }

    pub fn loose_wire(&self) -> Option<([Pos2; 2], PortType)> {
        let end = self.loose.as_ref()?;
        Some((if end.side == Side::Output { [end.at, self.spot] } else { [self.spot, end.at] }, end.pin.port_type))
    }

    /// A name that has the word comes first, then another program's name for a node, scattered letters, and the help.
    fn rank(&mut self) {
        let pattern = |kind| Pattern::new(&self.query, CaseMatching::Ignore, Normalization::Smart, kind);
        let (in_name, in_help, mut matcher) =
            (pattern(AtomKind::Fuzzy), pattern(AtomKind::Substring), Matcher::new(Config::DEFAULT));
        let mut score =
            |pattern: &Pattern, text: &str| pattern.score(Utf32Str::new(text, &mut Vec::new()), &mut matcher);
        let scored = self.entries.iter().enumerate().filter_map(|(index, entry)| {
            let (name, family) = (&entry.node.name, &entry.heading);
            let is_spelled = name.contains(&self.query.trim().to_lowercase().replace(' ', "_"));
            let by_name = score(&in_name, name).map(|score| (if is_spelled { 4 } else { 2 }, score));
            let by_name = by_name.max(synonyms::find(name, &self.query).map(|_| (3, 0)));
            let by_summary = by_name
                .or_else(|| score(&in_help, &format!("{} {family}", first_sentence(&entry.help))).map(|_| (1, 0)));
            let found = by_summary.or_else(|| score(&in_help, &entry.help).map(|_| (0, 0)))?;
            Some((std::cmp::Reverse(found), if self.query.is_empty() { 0 } else { name.len() }, index))
        });
        let mut scored: Vec<_> = scored.collect();
        scored.sort();
        (self.matches, self.cursor) = (scored.into_iter().map(|(.., index)| index).collect(), 0);
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &egui::Context, session: &mut Session) -> bool {
        let pressed = |key| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        let (is_entered, is_escaped) = (pressed(Key::Enter), pressed(Key::Escape));
        let mut is_clicked = false;
        let area = egui::Area::new("search".into()).order(egui::Order::Foreground).fixed_pos(self.spot).fade_in(false);
        let shown = area.show(ctx, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(WIDTH);
                let field =
                    egui::TextEdit::singleline(&mut self.query).hint_text("Search nodes").desired_width(f32::INFINITY);
                // Focus comes first, so that no letter is lost while the menu appears.
                let id = egui::Id::new("search text");
                if !ui.memory(|memory| memory.has_focus(id)) {
                    ui.memory_mut(|memory| memory.request_focus(id));
                }
                let is_changed = ui.add(field.id(id)).changed();
                if is_changed {
                    self.rank();
                }
                self.cursor = self.cursor.saturating_add_signed(step).min(self.matches.len().saturating_sub(1));
                is_clicked = self.list(ui, step != 0 || is_changed || self.is_new);
                ui.separator();
                ui.allocate_ui(vec2(WIDTH, 46.0), |ui| {
                    ui.set_min_height(46.0);
                    let help = self
                        .matches
                        .get(self.cursor)
                        .map_or("No node matches.", |&entry| first_sentence(&self.entries[entry].help));
                    ui.label(widgets::prose(help, 12.0, theme::DIM));
                });
            });
        });
        let pressed_at = ctx.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
        let is_left =
            !std::mem::take(&mut self.is_new) && pressed_at.is_some_and(|at| !shown.response.rect.contains(at));
        let chosen = self.matches.get(self.cursor).filter(|_| is_entered || is_clicked);
        chosen.inspect(|&&entry| self.add(session, &self.entries[entry]));
        chosen.is_none() && !is_escaped && !is_left
    }

    /// Returns whether the entry under the cursor was clicked.
    fn list(&mut self, ui: &mut Ui, follows_cursor: bool) -> bool {
        let mut is_clicked = false;
        let area =
            egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT);
        area.animated(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (place, entry) in self.matches.iter().map(|&entry| &self.entries[entry]).enumerate() {
                let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), Sense::CLICK);
                row.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Add {}", entry.node.name))
                });
                if row.clicked() || (row.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO)) {
                    (self.cursor, is_clicked) = (place, row.clicked());
                }
                if place == self.cursor {
                    ui.painter().rect_filled(rect, 4, theme::RAISED);
                    if follows_cursor {
                        row.scroll_to_me(None);
                    }
                }
                let tint = theme::family_color(entry.family).lerp_to_gamma(egui::Color32::WHITE, 0.15);
                ui.painter().circle_filled(rect.left_center() + vec2(11.0, 0.0), 4.5, tint);
                let font = FontId::proportional;
                ui.painter().text(
                    rect.left_center() + vec2(23.0, 0.0),
                    Align2::LEFT_CENTER,
                    &entry.node.name,
                    font(13.5),
                    theme::TEXT,
                );
                let usual = entry.port.as_ref().map_or(&entry.heading, |port| &port.name);
                let aside = synonyms::find(&entry.node.name, &self.query).unwrap_or(usual);
                ui.painter().text(
                    rect.right_center() - vec2(12.0, 0.0),
                    Align2::RIGHT_CENTER,
                    aside,
                    font(11.5),
                    theme::DIM,
                );
            }
        });
        is_clicked
    }

    /// A graph's only output stays at the end of its chain as the chain grows.
    fn moved_output(&self, session: &Session, entry: &Entry, node: &str) -> Vec<Edit> {
        let (outputs, end) = (&session.graph().outputs, self.loose.as_ref().filter(|end| !end.pin.is_wired));
        let (Some(end), Some(port), Some((name, old)), 1) = (end, &entry.result, outputs.first(), outputs.len()) else {
            return Vec::new();
        };
        if end.side == Side::Input || old.from != Binding::wire(&end.node, &end.pin.name) {
            return Vec::new();
        }
        let output = GraphOutput { from: Binding::wire(node, port), ..old.clone() };
        // A name that the artist chose is kept.
        let renaming = (*name == end.pin.name).then(|| Edit::RenameOutput { from: name.clone(), to: port.clone() });
        [Edit::SetOutput { name: name.clone(), output }].into_iter().chain(renaming).collect()
    }

    fn add(&self, session: &mut Session, entry: &Entry) {
        if let Some(kind) = entry.zone {
            // As any other entry, it is added beside the selection, and not round it.
            session.select_only([]);
            return super::actions::make_zone(session, kind, self.place - GRIP);
        }
        let name = unused_name(&entry.node.name, |name| session.graph().node(name).is_some());
        // The pin lands under the pointer.
        let offset = match self.loose.as_ref().map(|end| end.side) {
            Some(Side::Output) => Card::pin_offset(Side::Input, 0),
            Some(Side::Input) => Card::pin_offset(Side::Output, 0),
            None => GRIP,
        };
        let wire = self.loose.as_ref().zip(entry.port.as_ref()).map(|(end, port)| match end.side {
            Side::Output => bind(&name, &port.name, Some(Binding::wire(&end.node, &end.pin.name))),
            Side::Input => bind(&end.node, &end.pin.name, Some(Binding::wire(&name, &port.name))),
        });
        let wiring = wire.into_iter().chain(self.moved_output(session, entry, &name)).collect();
        super::actions::add(session, Node { name, ..entry.node.clone() }, self.place - offset, wiring);
    }
}
