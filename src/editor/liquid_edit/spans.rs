//! Each edit on the timeline, with handles for its keyframe and its window.

use std::collections::HashMap;

use eframe::egui::{self, Id, Painter, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::LiquidEdit;
use crate::editor::engine::Probe;
use crate::editor::session::Session;
use crate::editor::session::ports::Port;
use crate::editor::theme;
use crate::editor::time_axis::TimeAxis;

/// In points. Handles hang under the playhead's flag, so that it can still be dragged.
const HANDLE: f32 = 12.0;
/// In frames: what is shown for a window that has yet to be found.
const LIKELY_WINDOW: i32 = 10;

#[derive(Default)]
pub struct Spans {
    /// For each edit, as last computed: how far it reaches before its keyframe, and after it.
    reaches: HashMap<String, [i32; 2]>,
}

impl Spans {
    /// The last frame that an edit leaves alone, and the last that it holds.
    fn ends(&mut self, edit: &LiquidEdit, session: &Session, probe: &Probe) -> [i32; 2] {
        let name = session.scope().full_name(&edit.name);
        let number = |output: &Option<String>| probe.number(&format!("{name}.{}", output.as_ref()?));
        let known = number(&edit.ports.start).zip(number(&edit.ports.end));
        let reach = self.reaches.entry(name.clone()).or_insert([LIKELY_WINDOW, 0]);
        if let Some((start, end)) = known.filter(|(start, end)| (*start..=*end).contains(&edit.key)) {
            *reach = [edit.key - start, end - edit.key];
        }
        let window = if edit.window > 0 { edit.window } else { reach[0] };
        [edit.key.saturating_sub(window).max(1), edit.key.saturating_add(reach[1])]
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        session: &mut Session,
        probe: &Probe,
        axis: &TimeAxis,
        ruler: Rect,
    ) {
        let track = ruler.shrink2(vec2(16.0, 0.0)).x_range();
        for edit in super::all(session) {
            let ([start, end], key) = (self.ends(&edit, session, probe), edit.key);
            let [left, middle, right] = [start, key, end].map(|frame| track.clamp(axis.x_of(frame as f32)));
            let (top, bottom) = (ruler.top(), ruler.bottom());
            let wedge = vec![pos2(left, bottom), pos2(middle, top), pos2(right, top), pos2(right, bottom)];
            painter.add(Shape::convex_polygon(wedge, theme::ACCENT.gamma_multiply(0.2), Stroke::NONE));
            painter.vline(middle, ruler.y_range(), Stroke::new(2.0, theme::ACCENT));
            let dragged_to = |handle: &Response| {
                let pointer = handle.interact_pointer_pos().filter(|_| handle.dragged());
                pointer.map(|pointer| axis.frame_at(pointer.x).round() as i32)
            };

            let words = format!("Start of the window of {}", edit.name);
            let window = handle(
                ui,
                painter,
                pos2(left, ruler.center().y),
                Id::new(("edit window", &edit.name)),
                &words,
                edit.window > 0,
            )
            .on_hover_text(format!("{words}. Drag it, or double-click to let the edit choose."));
            let dragged = dragged_to(&window).map(|frame| (key - frame.max(1)).max(1));
            if let Some(frames) = dragged.or(window.double_clicked().then_some(0)).filter(|own| *own != edit.window) {
                session.set(&Port::of(&edit.name, &edit.ports.window), &frames.into());
            }

            let words = format!("{} fades in from frame {start} to its keyframe, {key}", edit.name);
            let keyframe =
                handle(ui, painter, pos2(middle, ruler.center().y), Id::new(("edit", &edit.name)), &words, true)
                    .on_hover_text(format!("{words}. Drag it to another frame."));
            if let Some(frame) = dragged_to(&keyframe).map(|frame| frame.clamp(2, session.timeline().frames.1.max(2))) {
                if frame != key {
                    session.set(&Port::of(&edit.name, &edit.ports.keyframe), &frame.into());
                }
                (session.frame, session.is_playing) = (frame, false);
            } else if keyframe.clicked() {
                (session.frame, session.is_playing) = (key, false);
            }
        }
    }
}

/// It hangs from `top`, and is hollow unless it `is_set`.
fn handle(ui: &Ui, painter: &Painter, top: egui::Pos2, id: Id, words: &str, is_set: bool) -> Response {
    let area = Rect::from_min_size(top - vec2(0.5 * HANDLE, 0.0), vec2(HANDLE, HANDLE));
    let response =
        ui.interact(area, id, Sense::CLICK | Sense::DRAG).on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, words));
    let rim = if response.hovered() { egui::Color32::WHITE } else { theme::ACCENT };
    let corners = vec![top + vec2(-5.0, 1.0), top + vec2(5.0, 1.0), top + vec2(0.0, 9.0)];
    painter.add(Shape::convex_polygon(
        corners,
        if is_set { theme::ACCENT } else { theme::WELL },
        Stroke::new(1.0, rim),
    ));
    response
}
