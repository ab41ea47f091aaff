//! The Curves panel: a row for each number that has keys.

mod changes;
mod copying;
mod paint;
mod sheet;

use changes::Stretch;
use copying::Copied;
use eframe::egui::{self, Id, PointerButton, Pos2, Rangef, Rect, Response, Sense, StrokeKind, Ui};
use senrin_core::Interpolation;
use senrin_core::glam::Vec3;
use sheet::{Grip, LABELS, Picked, RowId, Sheet};

use super::commands::Command;
use super::session::Session;
use super::session::keys::Channel;
use super::time_axis::{TimeZoom, is_panning};
use super::{theme, typing, widgets};
use crate::document::Handle;
use crate::{Edit, Key};

#[derive(Default)]
pub struct Curves {
    picked: Picked,
    copied: Copied,
    zoom: TimeZoom,
    scroll: f32,
    /// The row that has the panel to itself.
    alone: Option<RowId>,
    /// As it was last drawn.
    sheet: Option<Sheet>,
    drag: Option<Drag>,
}

/// Each frame of a drag starts again from the keys as they were, so a key that is only passed over survives.
struct Drag {
    /// `None` draws a box.
    grip: Option<Grip>,
    from: Pos2,
    sheet: Sheet,
    picked: Vec<(usize, usize)>,
}

impl Curves {
    pub fn run(&mut self, ctx: &egui::Context, command: Command, session: &mut Session) {
        let Some(sheet) = &self.sheet else { return };
        let picked = sheet.picked(&self.picked);
        match command {
            Command::SelectAll => self.picked = sheet.keys().map(|(row, index)| sheet.id_of(row, index)).collect(),
            Command::Delete => change_each(session, sheet, &picked, |_, _| None),
            Command::Copy | Command::Cut | Command::Duplicate if picked.is_empty() => {}
            Command::Copy | Command::Cut => {
                self.copied = Copied::new(sheet, &picked);
                // The window system passes Ctrl+V on only if its clipboard holds some text.
                ctx.copy_text(widgets::counted(picked.len(), "key"));
                if command == Command::Cut {
                    change_each(session, sheet, &picked, |_, _| None);
                }
            }
            Command::Paste => self.picked = self.copied.paste(sheet, session),
            Command::Duplicate => self.picked = Copied::new(sheet, &picked).paste(sheet, session),
            Command::FrameSelection => {
                self.zoom.0 = sheet.frames(&picked).map(|frames| frames.expand(0.1 * frames.span() + 2.0))
            }
            _ => self.zoom.0 = None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        widgets::toolbar(ui, |ui| self.toolbar(ui, session));
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Animation curves"));
        let channels = Vec::from_iter(session.keyed_ports().iter().filter_map(|port| session.channel(port)));
        if channels.is_empty() || response.rect.width() < LABELS + 60.0 || response.rect.height() < 40.0 {
            (self.sheet, self.drag) = (None, None);
            return widgets::placeholder(
                &painter,
                response.rect,
                "Nothing here has keys. Click the diamond beside a port in the Inspector.",
            );
        }
        let sheet = self.lay_out(&response, session, channels);
        let picked = sheet.picked(&self.picked);
        let grips = sheet.grips(&picked);
        paint::rows(ui, &painter, &sheet, session.frame);
        sheet.axis.paint_playhead(&painter, sheet.rect, session.frame);
        let hovered = response.hover_pos().and_then(|pointer| sheet::grip_at(&grips, pointer));
        paint::grips(ui, &painter, &sheet, &grips, &picked, hovered);

        let (pressed_at, extends) = ui.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
        if let Some(from) = pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            let grip = sheet::grip_at(&grips, from);
            if let Some(Grip::Key { row, index }) = grip.filter(|_| !extends)
                && !picked.contains(&(row, index))
            {
                self.picked.clear();
            }
            if let Some(Grip::Key { row, index }) = grip {
                self.picked.insert(sheet.id_of(row, index));
            }
            self.drag = Some(Drag { grip, from, picked: sheet.picked(&self.picked), sheet: sheet.clone() });
        }
        self.follow_drag(&response, &painter, session);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            self.click(&response, &sheet, hovered, pointer, session);
        }
        self.sheet = Some(sheet);
    }

    fn lay_out(&mut self, response: &Response, session: &Session, channels: Vec<Channel>) -> Sheet {
        let (rect, (first, last)) = (response.rect, session.timeline().frames);
        let keyed = sheet::frames_of(&channels).unwrap_or(Rangef::point(first as f32));
        let whole = Rangef::new(keyed.min.min(first as f32), keyed.max.max(last as f32));
        let axis = self.zoom.axis(response, whole, Rangef::new(rect.left() + LABELS + 16.0, rect.right() - 16.0));
        if is_panning(response) {
            self.scroll -= response.drag_delta().y;
        } else if response.hover_pos().is_some_and(|pointer| pointer.x < rect.left() + LABELS) {
            self.scroll -= response.ctx.input(|input| input.smooth_scroll_delta.y);
        }
        let mut sheet = Sheet::new(channels, axis, rect, self.alone.as_ref(), &mut self.scroll);
        // The scales hold still under a drag.
        if let Some(drag) = &self.drag {
            sheet.axis = drag.sheet.axis;
            sheet.rows.iter_mut().zip(&drag.sheet.rows).for_each(|(row, before)| row.values = before.values);
        }
        sheet
    }

    fn click(&mut self, response: &Response, sheet: &Sheet, grip: Option<Grip>, pointer: Pos2, session: &mut Session) {
        let extends = response.ctx.input(|input| input.modifiers.shift);
        let row = sheet.rows.iter().position(|row| row.rect.y_range().contains(pointer.y));
        let frame = sheet.axis.frame_at(pointer.x).round() + 0.0;
        match (grip, row) {
            (Some(Grip::Key { row, index }), _) => {
                let key = sheet.id_of(row, index);
                self.picked.retain(|_| extends);
                let _toggled = self.picked.remove(&key) || self.picked.insert(key);
            }
            (Some(_), _) => {}
            _ if pointer.y < sheet.plot().top() => scrub(session, sheet, pointer),
            (None, Some(row)) if pointer.x < sheet.plot().left() => {
                self.alone = self.alone.is_none().then(|| sheet.rows[row].id.clone());
            }
            (None, Some(row)) if response.double_clicked() => {
                let keys = changes::with_key_at(sheet.channel(row), frame);
                session.edit(keys.and_then(|keys| session.keying(&sheet.channel(row).port, keys)));
                self.picked = [(sheet.rows[row].id.clone(), f64::from(frame).to_bits())].into();
            }
            (None, _) => self.picked.retain(|_| extends),
        }
    }

    fn follow_drag(&mut self, response: &Response, painter: &egui::Painter, session: &mut Session) {
        let (modifiers, is_escaped) =
            response.ctx.input(|input| (input.modifiers, input.key_pressed(egui::Key::Escape)));
        let Some((drag, to)) = self.drag.take().zip(response.interact_pointer_pos()).filter(|_| !is_escaped) else {
            return;
        };
        let Drag { grip, from, sheet, picked } = &drag;
        match *grip {
            None if from.y < sheet.plot().top() => scrub(session, sheet, to),
            None => {
                let area = Rect::from_two_pos(*from, to);
                painter.rect(area, 2, theme::ACCENT.gamma_multiply(0.06), (1.0, theme::ACCENT), StrokeKind::Inside);
                let inside = sheet.keys().filter(|&(row, index)| area.contains(sheet.place(row, index)));
                let kept = picked.iter().copied().filter(|_| modifiers.shift);
                self.picked = inside.chain(kept).map(|(row, index)| sheet.id_of(row, index)).collect();
            }
            Some(_) if response.drag_delta() == egui::Vec2::ZERO && !response.drag_started() => {}
            Some(Grip::Handle { row, index, side }) => {
                let (channel, own) = (sheet.channel(row), &sheet.rows[row]);
                let offset = [
                    sheet.axis.frame_at(to.x) - channel.keys[index].frame as f32,
                    own.value_at(to.y) - sheet.value(row, index),
                ];
                let keys = changes::bent(channel, index, side, own.id.1, offset, modifiers.command);
                session.edit_during(response.id, session.keying(&channel.port, keys));
            }
            Some(grip) => {
                let (time, values) = drag.stretches(grip, to, modifiers.shift);
                self.stretch(response.id, session, sheet, picked, time, &values);
            }
        }
        self.drag = response.dragged().then_some(drag);
    }

    /// `values` has one for each row.
    fn stretch(
        &mut self,
        gesture: Id,
        session: &mut Session,
        sheet: &Sheet,
        picked: &[(usize, usize)],
        time: Stretch,
        values: &[Stretch],
    ) {
        let (mut edits, mut moved) = (Vec::<Edit>::new(), Picked::new());
        for (channel, own) in by_channel(sheet, picked) {
            let indices = indices_of(&own);
            let value = |index: usize, axis: usize| {
                let key = own.iter().find(|key| key.1 == index && sheet.rows[key.0].id.1 == axis);
                key.map_or(Stretch::NONE, |key| values[key.0])
            };
            let (keys, frames) = changes::stretched(channel, &indices, time, value);
            let frame_of = |index| frames[indices.binary_search(index).expect("it is one of them")].to_bits();
            moved.extend(own.iter().map(|(row, index)| (sheet.rows[*row].id.clone(), frame_of(index))));
            edits.extend(session.keying(&channel.port, keys));
        }
        if session.edit_during(gesture, edits) {
            self.picked = moved;
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(sheet) = self.sheet.take() else {
            return drop(ui.weak("The keys of the selected nodes, or all if none is selected"));
        };
        let picked = sheet.picked(&self.picked);
        ui.add_enabled_ui(!picked.is_empty(), |ui| shape_buttons(ui, session, &sheet, &picked));
        ui.separator();
        if let [(row, index)] = picked[..] {
            let (old_frame, old_value) = (sheet.channel(row).keys[index].frame as f32, sheet.value(row, index));
            let (mut frame, mut value, ctx) = (old_frame, old_value, ui.ctx().clone());
            let label = ui.weak("At");
            let at = ui
                .add(typing::number(&ctx, &mut frame).speed(0.2).range(-1e6..=1e6).max_decimals(0))
                .labelled_by(label.id);
            if at.changed() && frame != old_frame {
                self.stretch(
                    at.id,
                    session,
                    &sheet,
                    &picked,
                    Stretch { shift: frame - old_frame, ..Stretch::NONE },
                    &vec![Stretch::NONE; sheet.rows.len()],
                );
            }
            let (channel, label) = (sheet.channel(row), ui.weak("Value"));
            let field = typing::number(&ctx, &mut value)
                .speed(sheet.rows[row].values.span() / 200.0)
                .custom_parser(|text| typing::read(&ctx, text, &channel.input));
            let field = ui
                .add_enabled(changes::axes(channel) > 0, field.custom_formatter(|value, _| (value as f32).to_string()))
                .labelled_by(label.id);
            let mut parts = changes::components(channel, index);
            parts[sheet.rows[row].id.1] = value;
            if let Some(literal) = changes::literal(channel, parts).filter(|_| field.changed() && value != old_value) {
                let mut keys = channel.keys.clone();
                keys[index].value = literal;
                session.edit_during(field.id, session.keying(&channel.port, keys));
            }
        } else {
            let hint = "Double-click adds a key. Shift keeps a drag straight, and Ctrl breaks a tangent. Click a name to enlarge its row.";
            ui.add(egui::Label::new(egui::RichText::new(hint).small().color(theme::DIM)).truncate());
        }
        self.sheet = Some(sheet);
    }
}

impl Drag {
    /// What happens to time, and to the values of each row.
    fn stretches(&self, grip: Grip, to: Pos2, is_straight: bool) -> (Stretch, Vec<Stretch>) {
        let (sheet, mut by) = (&self.sheet, to - self.from);
        if is_straight {
            by = by * if by.x.abs() > by.y.abs() { egui::Vec2::X } else { egui::Vec2::Y };
        }
        let frames = sheet.axis.frame_at(self.from.x + by.x) - sheet.axis.frame_at(self.from.x);
        let rise = |row: usize| sheet.rows[row].value_at(self.from.y + by.y) - sheet.rows[row].value_at(self.from.y);
        let about_other_end = |span: Option<Rangef>, side: usize, change: f32| {
            let ends = span.map_or([0.0, 1.0], |span| [span.min, span.max]);
            Stretch { pivot: ends[1 - side], factor: 1.0 + change / (ends[side] - ends[1 - side]), shift: 0.0 }
        };
        let mut values = vec![Stretch::NONE; sheet.rows.len()];
        let time = match grip {
            Grip::Edge { side } => {
                let stretch = about_other_end(sheet.frames(&self.picked), side, frames.round());
                Stretch { factor: stretch.factor.max(0.02), ..stretch }
            }
            Grip::Level { row, side } => {
                values[row] = about_other_end(sheet.levels(&self.picked, row), side, rise(row));
                Stretch::NONE
            }
            Grip::Key { .. } | Grip::Handle { .. } => {
                values.iter_mut().enumerate().for_each(|(row, own)| own.shift = rise(row));
                Stretch { shift: frames.round(), ..Stretch::NONE }
            }
        };
        (time, values)
    }
}

fn scrub(session: &mut Session, sheet: &Sheet, pointer: Pos2) {
    (session.frame, session.is_playing) =
        (sheet.axis.frames.clamp(sheet.axis.frame_at(pointer.x)).round() as i32, false);
}

fn by_channel<'a>(sheet: &'a Sheet, picked: &[(usize, usize)]) -> Vec<(&'a Channel, Vec<(usize, usize)>)> {
    let runs = picked.chunk_by(|a, b| sheet.rows[a.0].channel == sheet.rows[b.0].channel);
    runs.map(|own| (sheet.channel(own[0].0), own.to_vec())).collect()
}

/// In order, and each once: the axes of a vector share their keys.
fn indices_of(picked: &[(usize, usize)]) -> Vec<usize> {
    std::collections::BTreeSet::from_iter(picked.iter().map(|key| key.1)).into_iter().collect()
}

/// Changes each picked key, or removes it.
fn change_each(
    session: &mut Session,
    sheet: &Sheet,
    picked: &[(usize, usize)],
    change: impl Fn(&Channel, usize) -> Option<Key>,
) {
    let edits = by_channel(sheet, picked).into_iter().filter_map(|(channel, own)| {
        let indices = indices_of(&own);
        let key =
            |index| if indices.contains(&index) { change(channel, index) } else { Some(channel.keys[index].clone()) };
        session.keying(&channel.port, (0..channel.keys.len()).filter_map(key).collect())
    });
    session.edit(Vec::from_iter(edits));
}

fn shape_buttons(ui: &mut Ui, session: &mut Session, sheet: &Sheet, picked: &[(usize, usize)]) {
    for &interpolation in Interpolation::ALL {
        let is_so = !picked.is_empty()
            && picked.iter().all(|key| sheet.channel(key.0).keys[key.1].interpolation == interpolation);
        if ui
            .selectable_label(is_so, widgets::title_of(interpolation.name()))
            .on_hover_text("The way to the next key")
            .clicked()
        {
            change_each(session, sheet, picked, |channel, index| {
                Some(Key { interpolation, ..channel.keys[index].clone() })
            });
        }
    }
    ui.separator();
    if ui
        .selectable_label(false, "Automatic")
        .on_hover_text("Tangents that follow the keys round them, and never overshoot")
        .clicked()
    {
        change_each(session, sheet, picked, |channel, index| {
            Some(Key { handles: None, ..channel.keys[index].clone() })
        });
    }
    if ui.selectable_label(false, "Flat").on_hover_text("Level tangents").clicked() {
        change_each(session, sheet, picked, |channel, index| {
            let level = |handle: Handle| Handle { frames: changes::tidy(handle.frames), rise: Vec3::ZERO };
            Some(Key { handles: Some(channel.track.handles_of(index).map(level)), ..channel.keys[index].clone() })
        });
    }
}
