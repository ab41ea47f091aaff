//! Where the rows, the keys and their grips are on the screen.

use std::collections::HashSet;

use eframe::egui::{self, Pos2, Rangef, Rect, pos2, vec2};

use super::changes::{axes, components, has_handle};
use crate::editor::session::keys::Channel;
use crate::editor::session::ports::Port;
use crate::editor::time_axis::TimeAxis;

pub const RULER: f32 = 30.0;
pub const LABELS: f32 = 150.0;
const LOWEST_ROW: f32 = 64.0;
const REACH: f32 = 8.0;

/// A port, and one of the numbers of its value.
pub type RowId = (Port, usize);

/// Each key by its row and the bits of its frame.
pub type Picked = HashSet<(RowId, u64)>;

#[derive(Clone)]
pub struct Row {
    pub id: RowId,
    pub channel: usize,
    pub rect: Rect,
    pub values: Rangef,
}

/// Rows and keys are by their places in the sheet.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Key {
        row: usize,
        index: usize,
    },
    Handle {
        row: usize,
        index: usize,
        side: usize,
    },
    /// The start or the end of the selection, which scales it in time.
    Edge {
        side: usize,
    },
    /// The bottom or the top of the selection in a row, which scales its values.
    Level {
        row: usize,
        side: usize,
    },
}

#[derive(Clone)]
pub struct Sheet {
    pub channels: Vec<Channel>,
    pub rows: Vec<Row>,
    pub axis: TimeAxis,
    pub rect: Rect,
}

impl Row {
    fn heights(&self) -> std::ops::RangeInclusive<f32> {
        let margin = (0.16 * self.rect.height()).max(14.0);
        self.rect.bottom() - margin..=self.rect.top() + margin
    }

    pub fn y_of(&self, value: f32) -> f32 {
        egui::remap(value, self.values, self.heights())
    }

    pub fn value_at(&self, y: f32) -> f32 {
        egui::remap(y, self.heights(), self.values)
    }
}

fn span_of(numbers: impl Iterator<Item = f32>) -> Option<Rangef> {
    numbers.map(Rangef::point).reduce(|all, one| Rangef::new(all.min.min(one.min), all.max.max(one.max)))
}

pub fn frames_of(channels: &[Channel]) -> Option<Rangef> {
    span_of(channels.iter().flat_map(|channel| &channel.keys).map(|key| key.frame as f32))
}

/// What the curve covers, where it overshoots too.
fn values_of(channel: &Channel, axis: usize) -> Rangef {
    let stops = channel.track.spline.stops();
    let bends =
        stops.windows(2).zip(channel.track.handles.windows(2)).filter(|(_, own)| own.iter().any(Option::is_some));
    let between =
        bends.flat_map(|(pair, _)| (1..12).map(|step| egui::lerp(pair[0].at..=pair[1].at, step as f32 / 12.0)));
    let values = stops.iter().map(|stop| stop.value).chain(between.map(|frame| channel.track.components_at(frame)));
    let span = span_of(values.map(|value| value[axis])).unwrap_or(Rangef::point(0.0));
    if span.span() > 0.0 { span } else { span.expand((0.5 * span.min.abs()).max(1.0)) }
}

impl Sheet {
    /// With `alone`, that row has all the height. `scroll` is brought within the rows.
    pub fn new(channels: Vec<Channel>, axis: TimeAxis, rect: Rect, alone: Option<&RowId>, scroll: &mut f32) -> Self {
        let ids = channels
            .iter()
            .enumerate()
            .flat_map(|(index, own)| (0..axes(own).max(1)).map(move |axis| (index, (own.port.clone(), axis))));
        let mut ids = Vec::from_iter(ids);
        if ids.iter().any(|(_, id)| Some(id) == alone) {
            ids.retain(|(_, id)| Some(id) == alone);
        }
        let room = rect.height() - RULER;
        let height = (room / ids.len().max(1) as f32).max(LOWEST_ROW);
        *scroll = scroll.min(height * ids.len() as f32 - room).max(0.0);
        let row = |(place, (channel, id)): (usize, (usize, RowId))| {
            let top = rect.top() + RULER + height * place as f32 - *scroll;
            let rect = Rect::from_x_y_ranges(rect.left() + LABELS..=rect.right(), top..=top + height);
            Row { values: values_of(&channels[channel], id.1), id, channel, rect }
        };
        Self { rows: ids.into_iter().enumerate().map(row).collect(), channels, axis, rect }
    }

    /// Under the ruler, and beside the labels.
    pub fn plot(&self) -> Rect {
        Rect::from_min_max(self.rect.min + vec2(LABELS, RULER), self.rect.max)
    }

    pub fn channel(&self, row: usize) -> &Channel {
        &self.channels[self.rows[row].channel]
    }

    pub fn title(&self, row: usize) -> String {
        let ((port, axis), channel) = (&self.rows[row].id, self.channel(row));
        let letters = if let senrin_core::Value::Color(_) = channel.track.values[0] {
            [".r", ".g", ".b"]
        } else {
            [".x", ".y", ".z"]
        };
        let letter = if axes(channel) == 3 { letters[*axis] } else { "" };
        match port {
            Port::OfNode { node, port } => format!("{node}.{port}{letter}"),
            Port::OfGraph(name) => format!("{name}{letter}"),
        }
    }

    pub fn value(&self, row: usize, index: usize) -> f32 {
        components(self.channel(row), index)[self.rows[row].id.1]
    }

    pub fn id_of(&self, row: usize, index: usize) -> (RowId, u64) {
        (self.rows[row].id.clone(), self.channel(row).keys[index].frame.to_bits())
    }

    /// Each as its row and its place in the channel.
    pub fn keys(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows.len()).flat_map(|row| (0..self.channel(row).keys.len()).map(move |index| (row, index)))
    }

    pub fn picked(&self, picked: &Picked) -> Vec<(usize, usize)> {
        self.keys().filter(|&(row, index)| !picked.is_empty() && picked.contains(&self.id_of(row, index))).collect()
    }

    pub fn frames(&self, keys: &[(usize, usize)]) -> Option<Rangef> {
        span_of(keys.iter().map(|&(row, index)| self.channel(row).keys[index].frame as f32))
    }

    pub fn levels(&self, keys: &[(usize, usize)], row: usize) -> Option<Rangef> {
        span_of(keys.iter().filter(|key| key.0 == row).map(|key| self.value(row, key.1)))
    }

    pub fn place(&self, row: usize, index: usize) -> Pos2 {
        pos2(self.axis.x_of(self.channel(row).keys[index].frame as f32), self.rows[row].y_of(self.value(row, index)))
    }

    pub fn handle_place(&self, row: usize, index: usize, side: usize) -> Pos2 {
        let (channel, own) = (self.channel(row), &self.rows[row]);
        let handle = channel.track.handles_of(index)[side];
        let frame = channel.keys[index].frame as f32 + handle.frames;
        pos2(self.axis.x_of(frame), own.y_of(self.value(row, index) + handle.rise[own.id.1]))
    }

    /// Those in view, from the back to the front.
    pub fn grips(&self, picked: &[(usize, usize)]) -> Vec<(Grip, Pos2)> {
        let mut grips = Vec::new();
        for row in 0..self.rows.len() {
            let own = Vec::from_iter(picked.iter().copied().filter(|key| key.0 == row));
            if let Some((levels, frames)) =
                self.levels(&own, row).filter(|levels| levels.span() > 0.0).zip(self.frames(&own))
            {
                let x = self.axis.track.clamp(self.axis.x_of(frames.center()));
                let heights = [self.rows[row].y_of(levels.min) + 9.0, self.rows[row].y_of(levels.max) - 9.0];
                grips.extend([0, 1].map(|side| (Grip::Level { row, side }, pos2(x, heights[side]))));
            }
            for (index, side) in own.iter().flat_map(|key| [(key.1, 0), (key.1, 1)]) {
                let place = || (Grip::Handle { row, index, side }, self.handle_place(row, index, side));
                grips.extend(has_handle(self.channel(row), index, side).then(place));
            }
        }
        grips.extend(self.keys().map(|(row, index)| (Grip::Key { row, index }, self.place(row, index))));
        grips.retain(|(_, place)| self.plot().contains(*place));
        if let Some(frames) = self.frames(picked).filter(|frames| frames.span() > 0.0) {
            let places = [frames.min, frames.max].map(|frame| pos2(self.axis.x_of(frame), self.plot().top() - 6.0));
            let edges = [0, 1].map(|side| (Grip::Edge { side }, places[side]));
            grips.extend(edges.into_iter().filter(|edge| self.plot().x_range().contains(edge.1.x)));
        }
        grips
    }
}

pub fn grip_at(grips: &[(Grip, Pos2)], pointer: Pos2) -> Option<Grip> {
    let near = grips.iter().rev().map(|(grip, place)| (place.distance(pointer), *grip)).filter(|near| near.0 < REACH);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|near| near.1)
}
