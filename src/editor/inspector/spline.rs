//! The editors of curves and colour ramps. A click adds a stop, and a drag moves one.

use eframe::egui::{self, Key, Pos2, Rangef, Rect, Response, Sense, Stroke, Ui, Vec2, pos2, remap, vec2};
use senrin_core::{Curve, Interpolation, Knot, Ramp, Spline, Stop};

use super::values::swatch;
use crate::editor::typing;
use crate::editor::{theme, widgets};

const HANDLE: f32 = 5.0;
const SAMPLES: usize = 96;

/// From 0 to 1, or wider to take in every number.
fn range_of(numbers: impl Iterator<Item = f32>) -> Rangef {
    numbers.fold(Rangef::new(0.0, 1.0), |range, number| Rangef::new(range.min.min(number), range.max.max(number)))
}

fn rounded(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0
}

struct Editor<T> {
    stops: Vec<Stop<T>>,
    selected: usize,
    area: Response,
    plot: Rect,
    across: Rangef,
}

impl<T: Knot + PartialEq> Editor<T> {
    fn new(ui: &mut Ui, spline: &Spline<T>, height: f32, name: &str) -> Self {
        let (rect, area) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
        area.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, name));
        let stops = spline.stops().to_vec();
        let selected = ui.data(|data| data.get_temp(area.id)).unwrap_or(0usize).min(stops.len() - 1);
        let across = range_of(stops.iter().map(|stop| stop.at));
        Self { stops, selected, area, plot: rect.shrink(HANDLE + 2.0), across }
    }

    fn x_of(&self, at: f32) -> f32 {
        remap(at, self.across, self.plot.x_range())
    }

    fn at_of(&self, x: f32) -> f32 {
        rounded(egui::remap_clamp(x, self.plot.x_range(), self.across))
    }

    fn samples(&self) -> impl Iterator<Item = f32> {
        (0..=SAMPLES).map(|i| egui::lerp(self.across, i as f32 / SAMPLES as f32))
    }

    /// A stop stays between its neighbours, so that it keeps its place in the list.
    fn room(&self) -> Rangef {
        let before = self.selected.checked_sub(1).map_or(self.across.min, |index| self.stops[index].at);
        Rangef::new(before, self.stops.get(self.selected + 1).map_or(self.across.max, |next| next.at))
    }

    /// Selects or adds a stop at a press, and returns where the selected stop is being dragged to.
    fn follow(
        &mut self,
        distance: impl Fn(&Self, &Stop<T>, Pos2) -> f32,
        new_value: impl Fn(f32, Pos2) -> T,
    ) -> Option<Pos2> {
        let pointer = self.area.interact_pointer_pos()?;
        if self.area.ctx.input(|input| input.pointer.primary_pressed()) {
            let near = self.stops.iter().map(|stop| distance(self, stop, pointer)).enumerate();
            match near.filter(|near| near.1 < 2.0 * HANDLE).min_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((index, _)) => self.selected = index,
                None => {
                    let at = self.at_of(pointer.x);
                    self.selected = self.stops.partition_point(|stop| stop.at <= at);
                    let interpolation = self.stops[self.selected.saturating_sub(1)].interpolation;
                    self.stops.insert(self.selected, Stop { at, value: new_value(at, pointer), interpolation });
                }
            }
        }
        self.area.dragged_by(egui::PointerButton::Primary).then(|| {
            self.stops[self.selected].at = self.room().clamp(self.at_of(pointer.x));
            pointer
        })
    }

    /// The selected stop's controls. Returns the spline, if it has changed.
    fn finish(mut self, ui: &mut Ui, old: &Spline<T>, value: impl FnOnce(&mut Ui, &mut T)) -> Option<Spline<T>> {
        ui.horizontal(|ui| {
            let room = self.room();
            let stop = &mut self.stops[self.selected];
            ui.spacing_mut().button_padding.x = 4.0;
            let at = typing::number(ui.ctx(), &mut stop.at).speed(0.005).range(room.min..=room.max);
            ui.add(at.custom_formatter(|at, _| widgets::brief(at as f32)).prefix("at "))
                .on_hover_text("Where the stop is");
            value(ui, &mut stop.value);
            let menu = egui::ComboBox::from_id_salt("interpolation").width(72.0);
            menu.selected_text(widgets::title_of(stop.interpolation.name())).show_ui(ui, |ui| {
                for &how in Interpolation::ALL {
                    ui.selectable_value(&mut stop.interpolation, how, widgets::title_of(how.name()));
                }
            });
            let is_key_down =
                ui.input(|input| [Key::Delete, Key::Backspace, Key::X].into_iter().any(|key| input.key_pressed(key)));
            let is_struck = is_key_down && self.area.hovered() && !ui.ctx().text_edit_focused();
            if self.stops.len() > 1
                && (widgets::icon_button(ui, "×", theme::DIM, "Remove the stop").clicked() || is_struck)
            {
                self.stops.remove(self.selected);
            }
        });
        ui.add_space(4.0);
        ui.data_mut(|data| data.insert_temp(self.area.id, self.selected));
        (self.stops != old.stops()).then(|| Spline::new(self.stops).ok())?
    }

    fn outline(&self, index: usize) -> Stroke {
        if index == self.selected { Stroke::new(2.5, egui::Color32::WHITE) } else { Stroke::new(1.5, theme::FAINT) }
    }
}

pub fn curve(ui: &mut Ui, curve: &Curve) -> Option<Curve> {
    let shown = ui.vertical(|ui| {
        let mut editor = Editor::new(ui, curve, 84.0, "Curve");
        let (plot, up) = (editor.plot, range_of(curve.stops().iter().map(|stop| stop.value)));
        let heights = plot.bottom()..=plot.top();
        let place = |editor: &Editor<f32>, at, value| pos2(editor.x_of(at), remap(value, up, heights.clone()));
        let value_at = |pointer: Pos2| rounded(egui::remap_clamp(pointer.y, heights.clone(), up));
        let distance =
            |editor: &Editor<f32>, stop: &Stop<f32>, pointer| place(editor, stop.at, stop.value).distance(pointer);
        if let Some(pointer) = editor.follow(distance, |_, pointer| value_at(pointer)) {
            editor.stops[editor.selected].value = value_at(pointer);
        }

        let painter = ui.painter_at(editor.area.rect);
        painter.rect_filled(editor.area.rect, 4, theme::WELL);
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            painter.vline(egui::lerp(plot.x_range(), share), plot.y_range(), (1.0, theme::PANEL));
            painter.hline(plot.x_range(), egui::lerp(plot.y_range(), share), (1.0, theme::PANEL));
        }
        painter.line(
            editor.samples().map(|at| place(&editor, at, curve.sample(at))).collect(),
            Stroke::new(1.5, theme::VIEWED),
        );
        for (index, stop) in editor.stops.iter().enumerate() {
            painter.circle(place(&editor, stop.at, stop.value), HANDLE - 1.0, theme::WELL, editor.outline(index));
        }
        editor.finish(ui, curve, |ui, value| {
            let field = typing::number(ui.ctx(), value).speed(0.005).range(-1e6..=1e6).clamp_existing_to_range(false);
            ui.add(field.custom_formatter(|value, _| widgets::brief(value as f32))).on_hover_text("Its value");
        })
    });
    shown.inner
}

pub fn ramp(ui: &mut Ui, ramp: &Ramp) -> Option<Ramp> {
    let shown = ui.vertical(|ui| {
        let mut editor = Editor::new(ui, ramp, 34.0, "Ramp");
        editor.follow(|editor, stop, pointer| (editor.x_of(stop.at) - pointer.x).abs(), |at, _| ramp.sample(at));

        let bottom = editor.plot.bottom();
        widgets::gradient(ui.painter(), editor.plot.with_min_y(editor.area.rect.top()), ramp, editor.across);
        for (index, stop) in editor.stops.iter().enumerate() {
            let handle = Rect::from_center_size(pos2(editor.x_of(stop.at), bottom), Vec2::splat(2.0 * HANDLE));
            ui.painter().rect(
                handle,
                2,
                widgets::on_screen(stop.value),
                editor.outline(index),
                egui::StrokeKind::Outside,
            );
        }
        editor.finish(ui, ramp, |ui, color| *color = swatch(ui, *color).unwrap_or(*color))
    });
    shown.inner
}
