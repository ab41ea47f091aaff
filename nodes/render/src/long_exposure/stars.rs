//! The light that trails give while a shutter is open.

use glam::Vec3;
use senrin_core::{Color, Context, Domain, Field, Geometry, Input, NodeType, PerElement, Result, bail, memory, names};

use super::streak::Moment;

pub fn with_shutter_and_light(node: NodeType) -> NodeType {
    let moment = |name, default, help| Input::float(name, default, help).unit("s").range(-1e6, 1e6).slider(0.0, 10.0);
    let brightness = Field::attribute_or(names::BRIGHTNESS, 1f32);
    node.input(moment("shutter_open", 0.0, "When the shutter opens."))
        .input(moment("shutter_close", 60.0, "When the shutter closes."))
        .input(
            Input::reading("color", Field::attribute_or(names::COLOR, Color::STAR), "The colour of the light.")
                .range(0.0, 1e6)
                .slider(0.0, 1.0),
        )
        .input(
            Input::reading("brightness", brightness, "The light that a star gives each second.")
                .range(0.0, 1e12)
                .slider(0.0, 10.0),
        )
}

/// When it opens and closes.
pub fn shutter(ctx: &Context<'_>) -> Result<[f32; 2]> {
    let (open, close): (f32, f32) = (ctx.get("shutter_open")?, ctx.get("shutter_close")?);
    if close < open {
        bail!("`shutter_close` ({close} s) is before `shutter_open` ({open} s)");
    }
    Ok([open, close])
}

/// A loose point is a segment from itself to itself.
pub fn segments(trails: &Geometry) -> impl Iterator<Item = [u32; 2]> {
    trails.polylines().iter().flat_map(|line| line.segments()).chain(trails.loose_points().map(|p| [p, p]))
}

fn times_along(trails: &Geometry) -> Result<std::sync::Arc<Vec<f32>>> {
    Ok(trails.values_on(names::TIME, Domain::Point)?.unwrap_or_else(|| {
        let mut times = vec![0.0; trails.positions().len()];
        for line in trails.polylines() {
            let interval = 1.0 / line.segment_count().max(1) as f32;
            times[line.points()].iter_mut().enumerate().for_each(|(i, time)| *time = i as f32 * interval);
        }
        times.into()
    }))
}

pub struct Stars<'a> {
    positions: &'a [Vec3],
    pub times: std::sync::Arc<Vec<f32>>,
    color: PerElement<Color>,
    brightness: PerElement<f32>,
    radius: PerElement<f32>,
}

impl<'a> Stars<'a> {
    pub fn new(ctx: &Context<'_>, trails: &'a Geometry, radius: PerElement<f32>) -> Result<Self> {
        Ok(Self {
            positions: trails.positions(),
            times: times_along(trails)?,
            color: ctx.per_element("color", trails, Domain::Point)?,
            brightness: ctx.per_element("brightness", trails, Domain::Point)?,
            radius,
        })
    }

    /// Multiplies the light of each point by a share that depends on its place.
    pub fn dim(&mut self, left_of: impl Fn(Vec3) -> f32 + Sync + Send) {
        let dimmed = memory::filled(self.positions.len(), |i| self.brightness.get(i) * left_of(self.positions[i]));
        self.brightness = PerElement::Varying(dimmed.into());
    }

    fn moment(&self, point: usize, time: f32) -> Moment {
        let light = self.color.get(point).0 * self.brightness.get(point);
        Moment { position: self.positions[point], time, light, radius: self.radius.get(point) }
    }

    /// The ends of the part of a segment that is flown while the shutter is open.
    #[inline]
    pub fn while_open(&self, from: usize, to: usize, open: f32, close: f32) -> Option<(Moment, Moment)> {
        let (leaves, arrives) = match to.cmp(&from) {
            std::cmp::Ordering::Equal => (open, close),
            std::cmp::Ordering::Greater => (self.times[from], self.times[to]),
            // The segment that closes a loop takes as long as the one before it.
            std::cmp::Ordering::Less => (self.times[from], 2.0 * self.times[from] - self.times[from - 1]),
        };
        let (first, last) = (leaves.min(arrives).max(open), leaves.max(arrives).min(close));
        if (first, last) == (leaves, arrives) && first < last {
            return Some((self.moment(from, leaves), self.moment(to, arrives)));
        }
        let at = |time: f32| {
            self.moment(from, leaves).toward(&self.moment(to, arrives), (time - leaves) / (arrives - leaves))
        };
        (first < last).then(|| (at(first), at(last)))
    }
}
