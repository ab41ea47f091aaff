use std::path::Path;

use senrin_core::glam::Vec3;
use senrin_core::{Color, Input, Interpolation, Result, Spline, Stop, Value, bail};

use super::{Handle, Key, Literal};

/// A port's keyframes, with their types settled.
#[derive(Debug)]
pub(crate) struct Track {
    /// One for each stop of `spline`.
    pub values: Vec<Value>,
    pub spline: Spline<Vec3>,
    /// One for each stop too.
    pub handles: Vec<Option<[Handle; 2]>>,
    /// The port's, which a curve that overshoots stops at.
    pub limits: [f32; 2],
}

impl Track {
    pub fn new(keys: &[Key], port: &Input, folder: &Path) -> Result<Self> {
        if keys.is_empty() {
            bail!("`Keys` needs at least one key, such as Keys([(1, 0), (24, 5)])");
        }
        let mut keys: Vec<&Key> = keys.iter().collect();
        keys.sort_by(|a, b| (a.frame + 0.0).total_cmp(&(b.frame + 0.0)));
        let handles = keys.iter().map(|key| key.handles).collect();
        let limits = [port.min.unwrap_or(f32::MIN.into()) as f32, port.max.unwrap_or(f32::MAX.into()) as f32];
        let (mut values, mut stops) = (Vec::new(), Vec::new());
        for key in keys {
            let at = Literal::Number(key.frame).number()? + 0.0;
            let value = key.value.to_value(port, folder).map_err(|e| e.within(format_args!("key at frame {at}")))?;
            let (components, interpolation) = match value {
                Value::Int(number) => (Vec3::splat(number as f32), key.interpolation),
                Value::Float(number) => (Vec3::splat(number), key.interpolation),
                Value::Vector(components) | Value::Color(Color(components)) => (components, key.interpolation),
                _ => (Vec3::ZERO, Interpolation::Step),
            };
            if values.first().is_some_and(|first: &Value| first.port_type() != value.port_type()) {
                bail!("the key at frame {at} is not of the same type as the first key");
            }
            values.push(value);
            stops.push(Stop { at, value: components, interpolation });
        }
        Ok(Self { values, spline: Spline::new(stops)?, handles, limits })
    }

    pub fn varies(&self) -> bool {
        self.values.iter().any(|value| *value != self.values[0]) || self.handles.iter().any(Option::is_some)
    }

    /// A key's own handles, or else those that its automatic tangent amounts to.
    pub fn handles_of(&self, index: usize) -> [Handle; 2] {
        let stops = self.spline.stops();
        let toward = |other: Option<usize>| Some((stops.get(other?)?.at - stops[index].at) / 3.0);
        let (before, after) = (toward(index.checked_sub(1)), toward(Some(index + 1)));
        let reaches =
            [before.or(after.map(|own| -own)).unwrap_or(-1.0), after.or(before.map(|own| -own)).unwrap_or(1.0)];
        self.handles[index]
            .unwrap_or(reaches.map(|frames| Handle { frames, rise: self.spline.tangents()[index] * frames }))
    }

    /// The value at any frame, as three numbers.
    pub fn components_at(&self, frame: f32) -> Vec3 {
        let (index, stops) = (self.spline.stop_before(frame), self.spline.stops());
        let (from, to) = (&stops[index], stops.get(index + 1).unwrap_or(&stops[index]));
        let has_handles = self.handles.iter().skip(index).take(2).any(Option::is_some);
        if has_handles && from.interpolation == Interpolation::Smooth && from.at < frame && frame < to.at {
            let value = bezier(from, self.handles_of(index)[1], self.handles_of(index + 1)[0], to, frame);
            return value.max(Vec3::splat(self.limits[0])).min(Vec3::splat(self.limits[1]));
        }
        // Rounding must not carry the value past its keys, which may lie on the port's limits.
        self.spline.sample(frame).max(from.value.min(to.value)).min(from.value.max(to.value))
    }

    pub fn at(&self, frame: f64) -> Value {
        let (index, between) = (self.spline.stop_before(frame as f32), self.components_at(frame as f32));
        let from = self.spline.stops()[index].value;
        match &self.values[index] {
            held if between == from => held.clone(),
            Value::Int(_) => (between.x.round() as i32).into(),
            Value::Float(_) => between.x.into(),
            Value::Color(_) => Color(between).into(),
            _ => between.into(),
        }
    }
}

/// A handle that reaches past the other key is shortened, so that the curve never turns back in time.
fn bezier(from: &Stop<Vec3>, leaving: Handle, arriving: Handle, to: &Stop<Vec3>, frame: f32) -> Vec3 {
    let point = |stop: &Stop<Vec3>| stop.value.extend(stop.at - from.at).as_dvec4();
    let offset = |handle: Handle| {
        handle.rise.extend(handle.frames).as_dvec4() * f64::from(((to.at - from.at) / handle.frames.abs()).min(1.0))
    };
    let [a, b, c, d] = [point(from), point(from) + offset(leaving), point(to) + offset(arriving), point(to)];
    let at = |s: f64| a * (1.0 - s).powi(3) + (b * (1.0 - s) + c * s) * 3.0 * s * (1.0 - s) + d * s.powi(3);
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let middle = 0.5 * (low + high);
        if at(middle).w < f64::from(frame - from.at) { low = middle } else { high = middle }
    }
    at(high).truncate().as_vec3()
}
