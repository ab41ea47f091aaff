//! Draws the rows of the Curves panel.

use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2};

use super::changes::axes;
use super::sheet::{Grip, Sheet};
use crate::editor::{theme, widgets};

pub fn rows(ui: &Ui, painter: &Painter, sheet: &Sheet, now: i32) {
    let (plot, below_ruler) = (sheet.plot(), sheet.rect.with_min_y(sheet.plot().top()));
    painter.rect_filled(sheet.rect.with_min_x(plot.left()), 0, theme::WELL);
    sheet.axis.paint_ticks(painter, sheet.rect, now);
    let painter = painter.with_clip_rect(below_ruler);
    for (index, row) in sheet.rows.iter().enumerate().filter(|(_, row)| row.rect.intersects(plot)) {
        let (channel, axis) = (sheet.channel(index), row.id.1);
        let color = if axes(channel) == 3 { theme::AXES[axis] } else { theme::TEXT };
        painter.hline(sheet.rect.x_range(), row.rect.top(), (1.0, theme::RAISED));
        let label = Rect::from_x_y_ranges(sheet.rect.left() + 10.0..=plot.left() - 6.0, row.rect.y_range());
        let mut title =
            egui::text::LayoutJob::simple(sheet.title(index), FontId::proportional(12.5), color, label.width());
        (title.wrap.max_rows, title.wrap.break_anywhere) = (2, true);
        painter.galley(label.min + vec2(0.0, 6.0), painter.layout_job(title), color);
        announce(ui, ("row", index), label.intersect(below_ruler), || format!("Channel {}", sheet.title(index)));

        let small = FontId::proportional(10.5);
        let value = match crate::Literal::from_value(&channel.track.at(now.into())) {
            Some(word) if axes(channel) == 0 => word.to_string(),
            _ => format!("{} {}", widgets::brief(channel.track.components_at(now as f32)[axis]), channel.input.unit),
        };
        painter.text(label.left_bottom() - vec2(0.0, 6.0), Align2::LEFT_BOTTOM, value, small.clone(), theme::DIM);
        for level in [row.values.min, row.values.max].into_iter().filter(|_| axes(channel) > 0) {
            painter.hline(plot.x_range(), row.y_of(level), (1.0, theme::PANEL));
            let at = pos2(plot.right() - 3.0, row.y_of(level) - 3.0);
            painter.text(at, Align2::RIGHT_BOTTOM, widgets::brief(level), small.clone(), theme::FAINT);
        }
        let across = (0..=plot.width() as usize / 2).map(|step| plot.left() + 2.0 * step as f32);
        let curve = across.map(|x| pos2(x, row.y_of(channel.track.components_at(sheet.axis.frame_at(x))[axis])));
        painter.with_clip_rect(row.rect).line(curve.collect(), Stroke::new(1.5, color));
    }
    if let Some(all) =
        sheet.rows.iter().map(|row| row.rect).reduce(Rect::union).filter(|all| all.height() > plot.height() + 1.0)
    {
        let [top, bottom] = [plot.top(), plot.bottom()].map(|y| egui::remap(y, all.y_range(), plot.y_range()));
        painter.vline(sheet.rect.left() + 3.0, top..=bottom, (3.0, theme::FAINT));
    }
}

pub fn grips(
    ui: &Ui,
    painter: &Painter,
    sheet: &Sheet,
    grips: &[(Grip, Pos2)],
    picked: &[(usize, usize)],
    hovered: Option<Grip>,
) {
    if let Some(frames) = sheet.frames(picked).filter(|frames| frames.span() > 0.0) {
        let span =
            sheet.plot().x_range().intersection((sheet.axis.x_of(frames.min)..=sheet.axis.x_of(frames.max)).into());
        painter.hline(span, sheet.plot().top() - 6.0, (2.0, theme::ACCENT.gamma_multiply(0.5)));
    }
    for (number, &(grip, place)) in grips.iter().enumerate() {
        let color = if hovered == Some(grip) { Color32::WHITE } else { theme::ACCENT };
        match grip {
            Grip::Key { row, index } => {
                let fill = if picked.binary_search(&(row, index)).is_ok() || hovered == Some(grip) {
                    color
                } else {
                    theme::WELL
                };
                painter.add(widgets::diamond(place, 5.0, fill, Stroke::new(1.2, color)));
            }
            Grip::Handle { row, index, .. } => {
                painter.with_clip_rect(sheet.plot()).line_segment([sheet.place(row, index), place], (1.0, theme::DIM));
                painter.circle(place, 3.5, theme::WELL, (1.2, color));
            }
            Grip::Edge { .. } => _ = painter.rect_filled(Rect::from_center_size(place, vec2(6.0, 11.0)), 1, color),
            Grip::Level { .. } => _ = painter.rect_filled(Rect::from_center_size(place, vec2(16.0, 4.0)), 1, color),
        }
        announce(ui, number, Rect::from_center_size(place, Vec2::splat(8.0)), || name_of(sheet, grip));
    }
}

fn name_of(sheet: &Sheet, grip: Grip) -> String {
    let key = |row, index: usize| format!("{} at {}", sheet.title(row), sheet.channel(row).keys[index].frame);
    match grip {
        Grip::Key { row, index } => format!("Key of {}", key(row, index)),
        Grip::Handle { row, index, side } => format!("Handle {} {}", ["before", "after"][side], key(row, index)),
        Grip::Edge { side } => format!("{} of the selected keys", ["Start", "End"][side]),
        Grip::Level { row, side } => {
            format!("{} of the selected keys in {}", ["Bottom", "Top"][side], sheet.title(row))
        }
    }
}

/// Tells screen readers what is there. The panel itself takes the clicks.
fn announce(ui: &Ui, id: impl std::hash::Hash + std::fmt::Debug, rect: Rect, name: impl Fn() -> String) {
    let response = ui.interact(rect, ui.id().with(id), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, name()));
}
