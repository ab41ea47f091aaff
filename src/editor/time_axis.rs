//! Frames along a panel, which the wheel zooms and a drag pans.

use eframe::egui::{self, Align2, FontId, Painter, PointerButton, Rangef, Rect, Response, Stroke, pos2, vec2};

use super::{theme, widgets};

const FEWEST_FRAMES: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct TimeAxis {
    pub frames: Rangef,
    /// On the screen.
    pub track: Rangef,
}

/// The frames on show. `None` is all.
#[derive(Default)]
pub struct TimeZoom(pub Option<Rangef>);

pub fn is_panning(response: &Response) -> bool {
    response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary)
}

impl TimeZoom {
    /// Follows the pointer, and stays within `whole`.
    pub fn axis(&mut self, response: &Response, whole: Rangef, track: Rangef) -> TimeAxis {
        let whole = Rangef::new(whole.min, whole.max.max(whole.min + 1.0));
        let old = TimeAxis { frames: self.0.unwrap_or(whole), track };
        let pointer = response.hover_pos().filter(|pointer| pointer.x >= track.min - 16.0);
        let (fixed, zoom) = pointer.map_or((track.center(), 1.0), |pointer| (pointer.x, widgets::zoom_over(response)));
        let sideways = pointer.map_or(0.0, |_| response.ctx.input(|input| input.smooth_scroll_delta.x));
        let pan = sideways + if is_panning(response) { response.drag_delta().x } else { 0.0 };
        let span = (old.frames.span() / zoom).max(FEWEST_FRAMES).min(whole.span());
        let first = old.frame_at(fixed) - span * (fixed + pan - track.min) / track.span();
        let first = first.min(whole.max - span).max(whole.min);
        self.0 = (span < whole.span()).then_some(Rangef::new(first, first + span));
        TimeAxis { frames: self.0.unwrap_or(whole), track }
    }
}

impl TimeAxis {
    pub fn x_of(&self, frame: f32) -> f32 {
        egui::remap(frame, self.frames, self.track)
    }

    pub fn frame_at(&self, x: f32) -> f32 {
        egui::remap(x, self.track, self.frames)
    }

    /// Round frames that are far enough apart to be numbered.
    pub fn ticks(&self) -> impl Iterator<Item = i32> + use<> {
        let mut steps = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i32.pow(power)));
        let step = steps.find(|&step| step as f32 * self.track.span() / self.frames.span() > 56.0).unwrap_or(i32::MAX);
        let [first, last] = [(self.frames.min / step as f32).ceil(), (self.frames.max / step as f32).floor()];
        (first as i32..=last as i32).take(1000).map(move |count| count.saturating_mul(step))
    }

    /// Numbers along the top of `rect`, with lines under them.
    pub fn paint_ticks(&self, painter: &Painter, rect: Rect, now: i32) {
        for frame in self.ticks() {
            let x = self.x_of(frame as f32);
            painter.vline(x, rect.top() + 18.0..=rect.bottom(), Stroke::new(1.0, theme::WIDGET));
            if (x - self.x_of(now as f32)).abs() >= 24.0 {
                painter.text(
                    pos2(x, rect.top() + 9.0),
                    Align2::CENTER_CENTER,
                    frame,
                    FontId::proportional(11.0),
                    theme::DIM,
                );
            }
        }
    }

    /// It waits at the edge, dimmed, while the frame is out of view.
    pub fn paint_playhead(&self, painter: &Painter, rect: Rect, now: i32) {
        let x = self.track.clamp(self.x_of(now as f32));
        let color = if self.frames.contains(now as f32) { theme::VIEWED } else { theme::FAINT };
        painter.vline(x, rect.y_range(), Stroke::new(1.5, color));
        let number = painter.layout_no_wrap(now.to_string(), FontId::proportional(11.5), theme::CHROME);
        let flag = Rect::from_center_size(pos2(x, rect.top() + 8.0), vec2(number.size().x + 12.0, 16.0));
        painter.rect_filled(flag, 4, color);
        painter.galley(flag.center() - number.size() / 2.0, number, theme::CHROME);
    }
}
