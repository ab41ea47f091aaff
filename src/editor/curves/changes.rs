//! What moving, scaling and bending does to a channel's keys.

use senrin_core::glam::Vec3;
use senrin_core::{Color, Interpolation, Value};

use crate::document::Handle;
use crate::editor::session::keys::Channel;
use crate::{Key, Literal};

/// Scales about a pivot, and then shifts.
#[derive(Clone, Copy, PartialEq)]
pub struct Stretch {
    pub pivot: f32,
    pub factor: f32,
    pub shift: f32,
}

impl Stretch {
    pub const NONE: Self = Self { pivot: 0.0, factor: 1.0, shift: 0.0 };

    fn of(self, number: f32) -> f32 {
        self.pivot + (number - self.pivot) * self.factor + self.shift
    }
}

/// How many numbers its value has. A switch or a choice has none.
pub fn axes(channel: &Channel) -> usize {
    match channel.track.values[0] {
        Value::Vector(_) | Value::Color(_) => 3,
        Value::Float(_) | Value::Int(_) => 1,
        _ => 0,
    }
}

pub fn components(channel: &Channel, index: usize) -> Vec3 {
    channel.track.spline.stops()[index].value
}

/// Within the port's limits. `None` if its values are no numbers.
pub fn literal(channel: &Channel, components: Vec3) -> Option<Literal> {
    let parts = components.max(Vec3::splat(channel.track.limits[0])).min(Vec3::splat(channel.track.limits[1]));
    Literal::from_value(&match channel.track.values[0] {
        Value::Int(_) => (parts.x.round() as i32).into(),
        Value::Float(_) => parts.x.into(),
        Value::Vector(_) => parts.into(),
        Value::Color(_) => Color(parts).into(),
        _ => return None,
    })
}

/// Without the digits that no one meant.
pub fn tidy(number: f32) -> f32 {
    crate::editor::widgets::brief(number).parse().unwrap_or(number)
}

/// The keys, with those at `indices` moved, and the new frame of each of those. `value` says what happens to an axis
/// of a key. A key that is landed on gives way.
pub fn stretched(
    channel: &Channel,
    indices: &[usize],
    time: Stretch,
    value: impl Fn(usize, usize) -> Stretch,
) -> (Vec<Key>, Vec<f64>) {
    let in_steps = |per_frame: f64| {
        let frame = |index: &usize| channel.keys[*index].frame;
        let moved = |frame: f64| (f64::from(time.of(frame as f32)) * per_frame).round() / per_frame + 0.0;
        Vec::from_iter(indices.iter().map(frame).map(|frame| if time == Stretch::NONE { frame } else { moved(frame) }))
    };
    // Whole frames, unless two keys would then share one.
    let frames = Some(in_steps(1.0))
        .filter(|all| all.windows(2).all(|pair| pair[0] != pair[1]))
        .unwrap_or_else(|| in_steps(1000.0));
    let moved = indices.iter().zip(&frames).map(|(&index, &frame)| {
        let (old, parts) = (&channel.keys[index], components(channel, index));
        let stretches: [Stretch; 3] = std::array::from_fn(|axis| value(index, axis.min(axes(channel).max(1) - 1)));
        let part = |axis: usize| {
            if stretches[axis] == Stretch::NONE { parts[axis] } else { tidy(stretches[axis].of(parts[axis])) }
        };
        let changed = Some(Vec3::from_array(std::array::from_fn(part))).filter(|new| *new != parts);
        let factors = Vec3::from_array(stretches.map(|own| own.factor));
        let scaled = |handle: Handle| Handle {
            frames: tidy(handle.frames * time.factor),
            rise: (handle.rise * factors).map(tidy),
        };
        let value = changed.and_then(|new| literal(channel, new)).unwrap_or(old.value.clone());
        Key { frame, value, handles: old.handles.map(|both| both.map(scaled)), ..old.clone() }
    });
    let stays = |(index, key): &(usize, &Key)| indices.binary_search(index).is_err() && !frames.contains(&key.frame);
    let keys = channel.keys.iter().enumerate().filter(stays).map(|(_, key)| key.clone()).chain(moved).collect();
    (keys, frames)
}

/// Puts one axis of a handle at `frames` and `rise` from its key. The other axes keep their slopes, and unless the
/// handle `is_broken` off, the opposite one stays in line.
pub fn bent(
    channel: &Channel,
    index: usize,
    side: usize,
    axis: usize,
    [frames, rise]: [f32; 2],
    is_broken: bool,
) -> Vec<Key> {
    const SHORTEST: f32 = 0.05;
    let mut handles = channel.track.handles_of(index);
    let frames = if side == 0 { frames.min(-SHORTEST) } else { frames.max(SHORTEST) };
    let with_slope = |old: Handle, reach: f32| {
        let mut new = if old.frames == 0.0 { Vec3::ZERO } else { old.rise * reach / old.frames };
        new[axis] = rise * reach / frames;
        Handle { frames: tidy(reach), rise: if axes(channel) == 1 { Vec3::splat(new.x) } else { new }.map(tidy) }
    };
    handles[side] = with_slope(handles[side], frames);
    if !is_broken {
        handles[1 - side] = with_slope(handles[1 - side], handles[1 - side].frames);
    }
    let mut keys = channel.keys.clone();
    keys[index].handles = Some(handles);
    keys
}

/// With a key on the curve at `frame`.
pub fn with_key_at(channel: &Channel, frame: f32) -> Option<Vec<Key>> {
    let before = &channel.keys[channel.track.spline.stop_before(frame)];
    let value = literal(channel, channel.track.components_at(frame).map(tidy)).unwrap_or(before.value.clone());
    let is_free = channel.keys.iter().all(|key| key.frame != f64::from(frame));
    is_free.then(|| channel.keys.iter().cloned().chain([Key::new(frame.into(), value, before.interpolation)]).collect())
}

/// Whether a key's handle on that side shapes the curve.
pub fn has_handle(channel: &Channel, index: usize, side: usize) -> bool {
    let stretch = (index + side).checked_sub(1).filter(|first| first + 1 < channel.keys.len());
    axes(channel) > 0 && stretch.is_some_and(|first| channel.keys[first].interpolation == Interpolation::Smooth)
}
