//! Draws the canvas. Cards are plain shapes, with less in them as they get smaller.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    self, Align2, Color32, CornerRadius, FontId, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, vec2,
};
use senrin_core::PortType;

use super::drag::{Drag, LooseWire};
use super::layout::{Hit, Layout, TITLE_BAR, wire_path};
use super::model::{HEADER, PinId, Side, WIDTH};
use crate::editor::engine::{Activity, Status};
use crate::editor::session::{Item, Session};
use crate::editor::{theme, widgets, wording};
use crate::eval::{CacheReport, CacheState, is_within};

const CARD: Color32 = Color32::from_rgb(0x27, 0x2b, 0x34);
const NOTE: Color32 = Color32::from_rgb(0x3a, 0x36, 0x26);
/// Below this zoom there is no room for any text.
const TEXT_ZOOM: f32 = 0.2;

pub struct Picture<'a> {
    pub painter: &'a Painter,
    pub layout: &'a Layout<'a>,
    pub session: &'a Session,
    pub activity: &'a Activity,
    pub caches: &'a [CacheReport],
    pub hit: Hit,
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.001 => "<1 ms".to_owned(),
        ..1.0 => format!("{:.0} ms", seconds * 1000.0),
        _ => format!("{seconds:.1} s"),
    }
}

/// Tells screen readers what is there. The canvas itself takes the clicks.
fn announce(ui: &Ui, id: impl std::hash::Hash + std::fmt::Debug, rect: Rect, name: impl Fn() -> String) {
    let response = ui.interact(rect, ui.id().with(id), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, name()));
}

impl Picture<'_> {
    /// `waiting` is a wire that waits for the search to give it a node.
    pub fn paint(&self, ui: &Ui, drag: Option<&Drag>, waiting: Option<([Pos2; 2], PortType)>) {
        let layout = self.layout;
        self.background();
        self.annotations(ui);
        let loose = if let Some(Drag::Wire(wire)) = drag { Some(wire) } else { None };
        let split = if let Some(Drag::Move { into: Some(into), .. }) = drag { Some(into.wire) } else { None };
        let mut is_selected = vec![false; layout.cards.len()];
        self.session
            .selected_nodes()
            .filter_map(|name| layout.model.index_of(name))
            .for_each(|card| is_selected[card] = true);
        for wire in layout.model.wires.iter().filter(|wire| loose.is_none_or(|loose| loose.lifted != Some(wire.to))) {
            let color = theme::type_color(layout.model.pin(wire.from).port_type);
            let (color, weight) = match is_selected[wire.from.card] || is_selected[wire.to.card] {
                true => (color, 1.2),
                false => (color.lerp_to_gamma(theme::WELL, 0.45), 1.0),
            };
            self.wire([layout.pin(wire.from), layout.pin(wire.to)], color, weight);
        }
        let shown = self.session.shown().and_then(|(node, _)| layout.model.index_of(&node));
        for &card in &layout.visible {
            self.card(ui, card, is_selected[card], shown == Some(card), loose);
        }
        // Over the card, which may hide all of a short wire.
        split.inspect(|wire| self.wire([layout.pin(wire.from), layout.pin(wire.to)], theme::ACCENT, 2.0));
        loose.inspect(|wire| self.loose_wire(wire));
        waiting.inspect(|(ends, port_type)| self.wire(*ends, theme::type_color(*port_type), 1.2));
        if let Some(Drag::Box { from, to }) = drag {
            let area = layout.screen_from_graph * Rect::from_two_pos(*from, *to);
            self.painter.rect(area, 2, theme::ACCENT.gamma_multiply(0.06), (1.0, theme::ACCENT), StrokeKind::Inside);
        }
    }

    fn background(&self) {
        let (panel, transform) = (self.painter.clip_rect(), self.layout.screen_from_graph);
        self.painter.rect_filled(panel, 0, theme::WELL);
        let step = 32.0 * transform.scaling * (0.8 / transform.scaling).log2().ceil().exp2();
        let marks = |origin: f32, range: egui::Rangef| {
            let first = range.min + (origin - range.min).rem_euclid(step);
            (0..=(range.span() / step) as usize).map(move |index| (first + step * index as f32).round())
        };
        let mut dots = egui::Mesh::default();
        for y in marks(transform.translation.y, panel.y_range()) {
            for x in marks(transform.translation.x, panel.x_range()) {
                dots.add_colored_rect(Rect::from_min_size(Pos2::new(x, y), vec2(1.0, 1.0)), theme::RAISED);
            }
        }
        self.painter.add(dots);
    }

    /// Sizes go in half steps, so that zooming does not fill the font atlas.
    fn font(&self, size: f32) -> FontId {
        FontId::proportional((2.0 * size * self.layout.zoom()).round().max(8.0) / 2.0)
    }

    fn text(&self, at: Pos2, align: Align2, text: &str, size: f32, color: Color32, width: f32) -> Rect {
        let mut job = LayoutJob::simple_singleline(text.to_owned(), self.font(size), color);
        job.wrap = TextWrapping::truncate_at_width((width * self.layout.zoom()).ceil());
        let galley = self.painter.layout_job(job);
        let rect = align.anchor_size(at, galley.size());
        self.painter.galley(rect.min, galley, color);
        rect
    }

    fn annotations(&self, ui: &Ui) {
        let zoom = self.layout.zoom();
        let all = self.session.graph().annotations.iter().zip(&self.layout.annotations).enumerate();
        for (index, (annotation, &rect)) in all.filter(|(_, (_, rect))| rect.intersects(self.painter.clip_rect())) {
            let is_selected = self.session.selection.contains(&Item::Annotation(index));
            let fill = if annotation.is_frame { Color32::from_white_alpha(7) } else { NOTE };
            let outline = if is_selected { theme::ACCENT } else { Color32::from_white_alpha(12) };
            self.painter.rect(rect, 8.0 * zoom, fill, (1.0, outline), StrokeKind::Inside);
            announce(ui, index, rect, || annotation.text.clone());
            if annotation.is_frame {
                self.frame_title(&annotation.text, rect);
            } else if zoom >= TEXT_ZOOM {
                let inside = rect.shrink(9.0 * zoom);
                let galley = self.painter.layout(annotation.text.clone(), self.font(14.0), theme::TEXT, inside.width());
                self.painter.with_clip_rect(inside).galley(inside.min, galley, theme::TEXT);
            }
            if is_selected || self.hit == Hit::Corner(index) {
                for length in [7.0, 12.0] {
                    self.painter
                        .line_segment([rect.max - vec2(length, 3.0), rect.max - vec2(3.0, length)], (1.0, theme::DIM));
                }
            }
        }
    }

    /// It keeps a size that can be read, and stands over its frame when that no longer fits the title bar.
    fn frame_title(&self, title: &str, rect: Rect) {
        let zoom = self.layout.zoom();
        let (size, width) = ((13.0 / zoom).max(17.0), rect.width() / zoom);
        if size <= 24.0 {
            let at = rect.min + vec2(12.0, 0.5 * TITLE_BAR) * zoom;
            self.text(at, Align2::LEFT_CENTER, title, size, theme::DIM, width - 24.0);
        } else if rect.width() > 20.0 {
            self.text(
                rect.min + vec2(2.0, 0.3 * TITLE_BAR * zoom),
                Align2::LEFT_BOTTOM,
                title,
                size,
                theme::TEXT,
                width,
            );
        }
    }

    fn wire(&self, [from, to]: [Pos2; 2], color: Color32, weight: f32) {
        let zoom = self.layout.zoom();
        if Rect::from_two_pos(from, to).expand(80.0 * zoom).intersects(self.painter.clip_rect()) {
            self.painter.line(wire_path(from, to, zoom), Stroke::new((2.0 * zoom).max(1.0) * weight, color));
        }
    }

    fn loose_wire(&self, wire: &LooseWire) {
        let layout = self.layout;
        let shown_target = wire.target.filter(|pin| layout.shown_pins(pin.card, pin.side).any(|shown| shown == *pin));
        let end = shown_target.map_or(layout.screen_from_graph * wire.end, |pin| layout.pin(pin));
        let held = layout.pin(wire.held);
        let fits = wire.target.is_none_or(|pin| self.fits(wire.held, pin));
        let color = if fits { theme::type_color(layout.model.pin(wire.held).port_type) } else { theme::ERROR };
        self.wire(if wire.held.side == Side::Output { [held, end] } else { [end, held] }, color, 1.2);
    }

    fn fits(&self, held: PinId, other: PinId) -> bool {
        let (input, output) = if held.side == Side::Input { (held, other) } else { (other, held) };
        held.side != other.side && self.layout.model.pin(input).takes(self.layout.model.pin(output))
    }

    fn card(&self, ui: &Ui, index: usize, is_selected: bool, is_shown: bool, loose: Option<&LooseWire>) {
        let (layout, painter) = (self.layout, self.painter);
        let (card, rect, zoom) = (&layout.model.cards[index], layout.cards[index], layout.zoom());
        if card.is_reroute {
            return self.reroute(ui, index, is_selected);
        }
        let status = self.activity.of(&self.session.scope().full_name(&card.name));
        let error = card.problem.as_ref().or(status.error.as_ref());
        let radius = if zoom < TEXT_ZOOM { 0 } else { (6.0 * zoom) as u8 };
        self.body(index, radius);
        if layout.is_detailed() {
            self.eye(index, is_shown);
            self.footer(index, &status);
        }
        if let Some(progress) = status.progress {
            let bar =
                Rect::from_min_size(rect.min + vec2(0.0, HEADER * zoom), vec2(rect.width() * progress.max(0.06), 2.5));
            painter.rect_filled(bar, 0, theme::ACCENT);
        }
        let outlines = [(is_selected, theme::ACCENT), (error.is_some(), theme::ERROR), (is_shown, theme::VIEWED)];
        if let Some((_, color)) = outlines.into_iter().find(|outline| outline.0) {
            painter.rect_stroke(rect, radius, (1.5, color), StrokeKind::Outside);
        }
        if self.is_ghost(&card.name) {
            self.dashed_outline(rect.expand(4.0));
        }
        announce(ui, &card.name, rect, || format!("Node {}", card.name));
        if layout.is_detailed() || self.hit.card() == Some(index) {
            for side in [Side::Input, Side::Output] {
                layout.shown_pins(index, side).for_each(|pin| self.pin(ui, pin, loose));
            }
        }
        if layout.is_detailed() {
            self.captions(index, error.map(String::as_str));
        }
    }

    /// A card's plate and name.
    fn body(&self, index: usize, radius: u8) {
        let (layout, painter) = (self.layout, self.painter);
        let (card, rect, zoom) = (&layout.model.cards[index], layout.cards[index], layout.zoom());
        let color = if card.is_bypassed { theme::WIDGET } else { card.color };
        if card.has_inside {
            // The edge of a card behind it says that there is more inside.
            painter.rect_filled(rect.translate(vec2(4.0, 4.0) * zoom), radius, color.gamma_multiply(0.55));
        }
        // The name keeps a size that can be read while the card shrinks.
        let readable = 10.5 / zoom;
        if layout.is_detailed() {
            painter.rect_filled(rect, radius, CARD);
            let header = rect.with_max_y(rect.top() + HEADER * zoom);
            painter.rect_filled(header, CornerRadius { nw: radius, ne: radius, sw: 0, se: 0 }, color);
            let title = if card.is_bypassed { theme::DIM } else { Color32::WHITE };
            let at = header.left_center() + vec2(8.0 * zoom, 0.0);
            self.text(at, Align2::LEFT_CENTER, &card.name, readable.clamp(14.0, 20.0), title, WIDTH - 32.0);
        } else {
            painter.rect_filled(rect, radius, color);
            if zoom >= TEXT_ZOOM {
                let size = readable.min(36.0);
                self.text(rect.center(), Align2::CENTER_CENTER, &card.name, size, Color32::WHITE, WIDTH - 6.0);
            }
        }
    }

    fn dashed_outline(&self, rect: Rect) {
        let path = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        self.painter.extend(egui::Shape::dashed_line(&path, (1.0, theme::VIEWED), 4.0, 4.0));
    }

    /// The graph's outputs above a card, and its error below.
    fn captions(&self, index: usize, error: Option<&str>) {
        let (card, rect, zoom) = (&self.layout.model.cards[index], self.layout.cards[index], self.layout.zoom());
        if !card.feeds_outputs.is_empty() {
            let at = rect.right_top() - vec2(2.0, 3.0) * zoom;
            self.text(at, Align2::RIGHT_BOTTOM, &format!("output: {}", card.feeds_outputs), 12.0, theme::DIM, WIDTH);
        }
        if let Some(error) = error {
            let at = rect.left_bottom() + vec2(2.0, 4.0) * zoom;
            self.text(
                at,
                Align2::LEFT_TOP,
                &wording::sentence(error).replace('`', ""),
                12.0,
                theme::ERROR,
                1.6 * WIDTH,
            );
        }
    }

    fn reroute(&self, ui: &Ui, index: usize, is_selected: bool) {
        let (card, rect) = (&self.layout.model.cards[index], self.layout.cards[index]);
        let color = card.outputs.first().map_or(theme::ERROR, |pin| theme::type_color(pin.port_type));
        self.wire([rect.left_center(), rect.right_center()], color.lerp_to_gamma(theme::WELL, 0.45), 1.0);
        let outline = if is_selected { Stroke::new(2.0, theme::ACCENT) } else { Stroke::NONE };
        self.painter.circle(rect.center(), 0.45 * rect.height(), color, outline);
        announce(ui, &card.name, rect, || format!("Node {}", card.name));
        for pin in [Side::Input, Side::Output].into_iter().flat_map(|side| self.layout.shown_pins(index, side)) {
            if self.hit.card() == Some(index) {
                self.painter.circle_filled(self.layout.pin(pin), 0.25 * rect.height(), color);
            }
            let area = Rect::from_center_size(self.layout.pin(pin), vec2(6.0, 6.0));
            announce(ui, pin, area, || format!("{:?} {}.{}", pin.side, card.name, self.layout.model.pin(pin).name));
        }
    }

    fn eye(&self, card: usize, is_shown: bool) {
        let (center, radius) = (self.layout.eye(card).center(), 5.5 * self.layout.zoom());
        let strength = if is_shown || self.hit == Hit::Eye(card) { 255 } else { 70 };
        self.painter.circle_stroke(center, radius, (1.0, Color32::from_white_alpha(strength)));
        if is_shown {
            self.painter.circle_filled(center, 0.65 * radius, theme::VIEWED);
        }
    }

    fn is_ghost(&self, node: &str) -> bool {
        let mut here = self.session.ghosts.iter().filter_map(|output| self.session.scope().local_name(output));
        here.any(|output| output.split('.').next() == Some(node))
    }

    fn footer(&self, index: usize, status: &Status) {
        let (card, zoom) = (&self.layout.model.cards[index], self.layout.zoom());
        let footer = self.layout.footer(index).shrink2(vec2(9.0 * zoom, 0.0));
        let mut left = footer.left_center();
        if card.inputs.len() > card.always_shown {
            let color = if self.hit == Hit::Footer(index) { Color32::WHITE } else { theme::DIM };
            let down = if self.layout.is_open[index] { -2.0 } else { 2.0 };
            let chevron = [vec2(0.0, -down), vec2(4.0, down), vec2(8.0, -down)].map(|corner| left + corner * zoom);
            self.painter.line(chevron.into(), Stroke::new(1.2, color));
            left.x += 14.0 * zoom;
        }
        let mut frozen = self.caches.iter().filter(|cache| cache.state == CacheState::Frozen);
        let is_frozen = frozen.any(|cache| is_within(&cache.node, &self.session.scope().full_name(&card.name)));
        let (state, color) = match status.seconds {
            _ if card.is_bypassed => ("bypassed".to_owned(), theme::WARNING),
            _ if is_frozen && status.warnings.is_empty() => ("frozen".to_owned(), theme::FROZEN),
            Some(seconds) if !status.warnings.is_empty() => (format!("⚠ {}", duration(seconds)), theme::WARNING),
            seconds => (seconds.map(duration).unwrap_or_default(), theme::DIM),
        };
        let state = self.text(footer.right_center(), Align2::RIGHT_CENTER, &state, 11.0, color, WIDTH);
        if card.kind != card.name {
            self.text(left, Align2::LEFT_CENTER, &card.kind, 11.0, theme::FAINT, (state.left() - left.x) / zoom - 4.0);
        }
    }

    fn pin(&self, ui: &Ui, id: PinId, loose: Option<&LooseWire>) {
        let (layout, zoom) = (self.layout, self.layout.zoom());
        let (card, pin, at) = (&layout.model.cards[id.card], layout.model.pin(id), layout.pin(id));
        let is_refused = loose.is_some_and(|wire| wire.held != id && !self.fits(wire.held, id));
        let is_aimed_at = loose.map_or(self.hit == Hit::Pin(id), |wire| wire.target == Some(id));
        let color = if is_refused { theme::RAISED } else { theme::type_color(pin.port_type) };
        let radius = (4.5 * zoom).max(3.0) * if is_aimed_at { 1.4 } else { 1.0 };
        if pin.is_field && pin.port_type != PortType::Any {
            self.painter.add(widgets::diamond(at, 1.25 * radius, color, Stroke::NONE));
        } else {
            self.painter.circle_filled(at, radius, color);
        }

        if !layout.is_detailed() {
            return;
        }
        if pin.link.is_some() {
            self.painter.line_segment([at - vec2(12.0 * zoom, 0.0), at], (1.5, theme::VIEWED));
        }

        let (align, inward, facing) = match id.side {
            Side::Input => (Align2::LEFT_CENTER, 11.0, &card.outputs[..]),
            Side::Output => {
                (Align2::RIGHT_CENTER, -11.0, &card.inputs[..card.shown(Side::Input, layout.is_open[id.card])])
            }
        };
        // Two labels in one row share it by their lengths.
        let label = pin.label();
        let share =
            label.len() as f32 / (label.len() + facing.get(id.index).map_or(0, |other| other.label().len())) as f32;
        let color = match pin.link {
            _ if is_refused || card.is_bypassed => theme::FAINT,
            Some(_) => theme::VIEWED,
            None => theme::TEXT,
        };
        self.text(at + vec2(inward * zoom, 0.0), align, &label, 12.5, color, (WIDTH - 24.0) * share);
        announce(ui, id, Rect::from_center_size(at, vec2(10.0, 10.0)), || {
            format!("{:?} {}.{}", id.side, card.name, pin.name)
        });
    }
}
