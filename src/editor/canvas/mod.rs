//! The node graph. It draws from the document and changes it only through edits; the view is its own.

mod actions;
mod breadcrumbs;
mod drag;
mod find;
mod layout;
mod minimap;
mod model;
mod paint;
mod search;
mod tidy;
mod tooltip;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use drag::Drag;
use eframe::egui::emath::TSTransform;
use eframe::egui::{self, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};
use find::Find;
use layout::{Hit, Layout, rect_of};
use model::{Model, Side};
use search::Search;
pub use tidy::placing;

use super::commands::Command;
use super::engine::{Probe, Results};
use super::menu_items::menu_items;
use super::session::{Item, Listed, Request, Session};
use super::widgets;
use crate::ZoneKind;

const ZOOMS: egui::Rangef = egui::Rangef { min: 0.02, max: 2.0 };

#[derive(Default)]
pub struct Canvas {
    model: Option<Arc<Model>>,
    /// The point of the graph in the middle of the panel, and the zoom. `None` keeps everything in view.
    view: Option<(Pos2, f32)>,
    /// The way to the group on show, and the views that were left in other groups.
    path: Vec<String>,
    other_views: HashMap<Vec<String>, Option<(Pos2, f32)>>,
    screen_from_graph: TSTransform,
    panel: Option<Rect>,
    /// The nodes that show all their pins.
    open: HashSet<String>,
    drag: Option<Drag>,
    search: Option<Search>,
    find: Option<Find>,
    /// For the Paste in menus, which cannot read the system's clipboard on every system.
    last_copied: String,
    /// The node under the pointer.
    pub hovered: Option<String>,
}

impl Canvas {
    pub fn is_searching(&self) -> bool {
        self.search.is_some() || self.find.is_some()
    }

    fn model(&mut self, session: &Session) -> Arc<Model> {
        if self.model.take_if(|model| !Arc::ptr_eq(&model.source, &session.snapshot())).is_some() {
            // A drag refers to cards by their places in the model.
            self.drag = None;
            self.view = self.view.or(self.panel.map(|panel| self.view_in(panel)));
        }
        if self.path != session.scope().path() {
            self.other_views.insert(std::mem::replace(&mut self.path, session.scope().path().into()), self.view);
            (self.view, self.open, self.search) = (self.other_views.remove(&self.path).flatten(), HashSet::new(), None);
        }
        self.model.get_or_insert_with(|| Arc::new(Model::of(session))).clone()
    }

    /// In free space near the middle of the view.
    pub fn add_preset(&mut self, listed: &Listed, session: &mut Session) {
        let (model, middle) = (self.model(session), self.panel.map_or(Pos2::ZERO, |panel| self.view_in(panel).0));
        let spots = (0..).map(|row| Rect::from_center_size(middle + vec2(0.0, 30.0 * row as f32), vec2(180.0, 130.0)));
        let mut free = spots.filter(|spot| model.cards.iter().all(|card| !card.rect().intersects(*spot)));
        actions::add(
            session,
            listed.node_for(session.graph()),
            free.next().map_or(middle, |spot| spot.min),
            Vec::new(),
        );
        self.panel.inspect(|&panel| self.reveal_new_node(session, &model, panel));
    }

    pub fn pan_to_selection(&mut self, session: &Session) {
        let selected = bounds(&self.model(session), Some(session)).zip(self.panel);
        if let Some((bounds, _)) =
            selected.filter(|(bounds, panel)| !panel.intersects(self.screen_from_graph * *bounds))
        {
            self.view = Some((bounds.center(), self.screen_from_graph.scaling));
        }
    }

    fn view_in(&self, panel: Rect) -> (Pos2, f32) {
        (self.screen_from_graph.inverse() * panel.center(), self.screen_from_graph.scaling)
    }

    /// Where the pointer is, or else the middle of the panel.
    fn spot(&self, ctx: &egui::Context) -> Pos2 {
        let panel = self.panel.unwrap_or(ctx.content_rect());
        ctx.pointer_latest_pos().filter(|&pointer| panel.contains(pointer)).unwrap_or(panel.center())
    }

    pub fn run(&mut self, ctx: &egui::Context, command: Command, session: &mut Session) {
        let (model, spot) = (self.model(session), self.spot(ctx));
        let place = (self.screen_from_graph.inverse() * spot).round();
        if matches!(command, Command::Copy | Command::Cut | Command::Duplicate) {
            let (cards, annotations) = drag::taken_along(&model, session);
            session.selection.extend(annotations.into_iter().map(Item::Annotation));
            session.selection.extend(cards.into_iter().map(|card| Item::Node(model.cards[card].name.clone())));
        }
        match command {
            Command::Copy | Command::Cut if !session.selection.is_empty() => {
                self.last_copied = actions::excerpt(session).to_string();
                ctx.copy_text(self.last_copied.clone());
                if command == Command::Cut {
                    actions::delete(session);
                }
            }
            Command::Paste if self.last_copied.is_empty() => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Paste => actions::paste(session, &self.last_copied, place),
            Command::Duplicate => actions::duplicate(session, &model),
            Command::Delete => actions::delete(session),
            Command::SelectAll => {
                let annotations = (0..session.graph().annotations.len()).map(Item::Annotation);
                session.select_only(annotations.chain(model.cards.iter().map(|card| Item::Node(card.name.clone()))));
            }
            Command::Find => self.find = Some(Find::new(session)),
            Command::AddNode => self.search = Some(Search::new(session, spot, place, None)),
            Command::AddNote => actions::annotate(session, false, Rect::from_min_size(place, [200.0, 90.0].into())),
            Command::AddFrame => {
                let around = bounds(&model, Some(session)).map(tidy::frame_around);
                actions::annotate(session, true, around.unwrap_or(Rect::from_min_size(place, [400.0, 260.0].into())));
            }
            Command::View => {
                session.active_node().map(str::to_owned).into_iter().for_each(|node| actions::view(session, &node))
            }
            Command::Ghost => actions::toggle_ghosts(session),
            Command::MakeOutput => actions::make_output(session),
            Command::MakeRepeat => actions::make_zone(session, ZoneKind::Repeat, place),
            Command::MakeSimulation => actions::make_zone(session, ZoneKind::Simulation, place),
            Command::MakeForEach => actions::make_zone(session, ZoneKind::ForEach, place),
            Command::Bypass => actions::bypass(session),
            Command::Tidy => {
                session.edit(tidy::edits(&model, session));
                let (tidied, is_part) = (self.model(session), session.selected_nodes().count() > 1);
                self.view = bounds(&tidied, Some(session))
                    .filter(|_| is_part)
                    .zip(self.panel)
                    .map(|(part, panel)| fitting(part, panel));
            }
            Command::FrameSelection => {
                self.view = bounds(&model, Some(session)).zip(self.panel).map(|(r, p)| fitting(r, p))
            }
            Command::FrameAll => self.view = None,
            _ => {}
        }
    }

    pub fn paste(&self, ctx: &egui::Context, text: &str, session: &mut Session) {
        actions::paste(session, text, (self.screen_from_graph.inverse() * self.spot(ctx)).round());
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, results: &Results, probe: &Probe) {
        let (activity, caches) = (&*results.activity, &results.caches[..]);
        breadcrumbs::show(ui, session);
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Canvas"));
        let model = self.model(session);
        self.navigate(&response, &model);
        let layout = self.layout(&model, session, &response);
        let hit = response.hover_pos().map_or(Hit::Nothing, |pointer| layout.hit(pointer));
        self.hovered = match hit {
            Hit::Card(card) => Some(model.cards[card].name.clone()),
            _ => None,
        };

        let picture = paint::Picture { painter: &painter, layout: &layout, session, activity, caches, hit };
        picture.paint(ui, self.drag.as_ref(), self.search.as_ref().and_then(Search::loose_wire));
        if model.cards.is_empty() && session.graph().annotations.is_empty() && self.search.is_none() {
            widgets::placeholder(&painter, response.rect, "Press Tab or right-click to add a node.");
        }
        if self.drag.is_none() {
            tooltip::show(&response, &layout, hit, session, activity, probe);
        }
        let seen = self.screen_from_graph.inverse() * response.rect;
        if let Some(whole) = self.view.and_then(|_| bounds(&model, None))
            && let Some(center) = minimap::show(ui, &painter, &model, whole, seen)
        {
            self.view = Some((center, self.screen_from_graph.scaling));
            ui.ctx().request_repaint();
        }

        if let Some((listed, pointer)) =
            response.dnd_release_payload::<Arc<Listed>>().zip(ui.ctx().pointer_latest_pos())
        {
            let place = self.screen_from_graph.inverse() * pointer - search::GRIP;
            actions::add(session, listed.node_for(session.graph()), place, Vec::new());
        }
        self.follow_drag(&response, &layout, session);
        self.follow_clicks(&response, &model, session, hit);
        if let Some(pointer) = response.hover_pos().filter(|_| response.double_clicked() && hit == Hit::Nothing)
            && let Some(wire) = layout.wire_at(pointer)
        {
            actions::reroute(session, &model, wire, self.screen_from_graph.inverse() * pointer);
        }
        if self.search.as_mut().is_some_and(|search| !search.show(ui.ctx(), session)) {
            self.search = None;
            self.reveal_new_node(session, &model, response.rect);
            ui.ctx().request_repaint();
        }
        self.find.take_if(|find| !find.show(ui.ctx(), session));
    }

    fn reveal_new_node(&mut self, session: &Session, before: &Model, panel: Rect) {
        let model = self.model(session);
        if let Some(card) = model.cards.get(before.cards.len()) {
            let (rect, (center, zoom)) = ((self.screen_from_graph * card.rect()).expand(48.0), self.view_in(panel));
            let overhang = (rect.max - panel.max).max(Vec2::ZERO);
            self.view = Some((center + (overhang + (rect.shrink(40.0).min - panel.min).min(Vec2::ZERO)) / zoom, zoom));
        }
    }

    fn navigate(&mut self, response: &Response, model: &Model) {
        let panel = *self.panel.insert(response.rect);
        let everything = || bounds(model, None).map_or((Pos2::ZERO, 1.0), |bounds| fitting(bounds, panel));
        let (mut center, mut zoom) = self.view.unwrap_or_else(everything);
        let pan = self.drag.as_mut().map_or(Vec2::ZERO, |drag| drag.pan(response));
        let magnified = if self.search.is_some() { 1.0 } else { widgets::zoom_over(response) };
        if pan != Vec2::ZERO || magnified != 1.0 {
            let fixed = response.hover_pos().map_or(Vec2::ZERO, |pointer| pointer - panel.center());
            let new_zoom = ZOOMS.clamp(zoom * magnified);
            (center, zoom) = (center + fixed / zoom - (fixed + pan) / new_zoom, new_zoom);
            self.view = Some((center, zoom));
        }
        self.screen_from_graph = TSTransform::new(panel.center().to_vec2() - center.to_vec2() * zoom, zoom);
    }

    fn layout<'a>(&self, model: &'a Model, session: &Session, response: &Response) -> Layout<'a> {
        let mut is_open = vec![false; model.cards.len()];
        let peeked = self.drag.as_ref().and_then(Drag::peeked);
        self.open.iter().filter_map(|name| model.index_of(name)).chain(peeked).for_each(|card| is_open[card] = true);
        let cards = model
            .cards
            .iter()
            .zip(&is_open)
            .map(|(card, &is_open)| Rect::from_min_size(card.position, card.size(is_open)));
        let (mut cards, mut annotations): (Vec<_>, Vec<_>) =
            (cards.collect(), session.graph().annotations.iter().map(rect_of).collect());
        self.drag.as_ref().inspect(|drag| drag.displace(&mut cards, &mut annotations));
        cards.iter_mut().chain(&mut annotations).for_each(|rect| *rect = self.screen_from_graph * *rect);

        let mut is_selected = vec![false; cards.len()];
        session.selected_nodes().filter_map(|name| model.index_of(name)).for_each(|card| is_selected[card] = true);
        let mut visible: Vec<usize> =
            (0..cards.len()).filter(|&card| cards[card].expand(20.0).intersects(response.rect)).collect();
        visible.sort_by_key(|&card| (peeked == Some(card), is_selected[card], is_open[card]));
        Layout { model, screen_from_graph: self.screen_from_graph, cards, annotations, is_open, visible }
    }

    fn follow_clicks(&mut self, response: &Response, model: &Model, session: &mut Session, hit: Hit) {
        let name = |card: usize| model.cards[card].name.clone();
        let item = match hit {
            Hit::Annotation(index) | Hit::Corner(index) => Some(Item::Annotation(index)),
            other => other.card().map(|card| Item::Node(name(card))),
        };
        let extends = response.ctx.input(|input| input.modifiers.shift || input.modifiers.command);
        // Two quick clicks on different things are two clicks.
        let is_double =
            response.double_clicked() && !extends && item.is_some() && session.selection.last() == item.as_ref();
        match (hit, item.clone()) {
            _ if !response.clicked() => {}
            (Hit::Eye(card), _) => actions::toggle_view(session, &name(card)),
            (Hit::Footer(card), _) => drop(self.open.remove(&name(card)) || self.open.insert(name(card))),
            (Hit::Pin(pin), _) if is_double && pin.side == Side::Output => {
                session.viewed = Some((name(pin.card), pin.index))
            }
            (Hit::Card(card), _) if is_double && model.cards[card].has_inside => session.enter(&name(card)),
            (_, Some(Item::Node(node))) if is_double => actions::view(session, &node),
            (_, Some(Item::Annotation(_))) if is_double => session.requests.push(Request::Run(Command::Rename)),
            (_, Some(item)) if extends => drop(session.selection.shift_remove(&item) || session.selection.insert(item)),
            (_, None) if extends => {}
            (_, item) => session.select_only(item),
        }
        if response.secondary_clicked() {
            match &item {
                None => self.run(&response.ctx, Command::AddNode, session),
                Some(item) if !session.selection.contains(item) => session.select_only([item.clone()]),
                Some(item) => drop(session.selection.shift_remove(item) && session.selection.insert(item.clone())),
            }
        }
        if self.search.is_none() {
            use Command::*;
            response.context_menu(|ui| {
                let (of_node, of_selection) =
                    ([View, Ghost, MakeOutput, Bypass, Rename], [Copy, Duplicate, AddFrame, Delete]);
                menu_items(
                    ui,
                    session,
                    &[
                        &of_node,
                        &[Group, Ungroup, Enter, Embed, Replace, SavePreset, SaveVariation],
                        &[MakeRepeat, MakeSimulation, MakeForEach],
                        &of_selection,
                    ],
                );
            });
        }
    }
}

/// Of the selection, or of everything.
fn bounds(model: &Model, selection: Option<&Session>) -> Option<Rect> {
    let counts = |item: Item| selection.is_none_or(|session| session.selection.contains(&item));
    let cards = model.cards.iter().filter(|card| selection.is_none() || counts(Item::Node(card.name.clone())));
    let annotations =
        model.source.graph.annotations.iter().enumerate().filter(|(index, _)| counts(Item::Annotation(*index)));
    cards.map(|card| card.rect()).chain(annotations.map(|(_, annotation)| rect_of(annotation))).reduce(Rect::union)
}

fn fitting(bounds: Rect, panel: Rect) -> (Pos2, f32) {
    (bounds.center(), ((panel.size() - Vec2::splat(24.0)) / bounds.size()).min_elem().clamp(ZOOMS.min, 1.0))
}
