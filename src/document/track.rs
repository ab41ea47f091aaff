use std::path::Path;

use senrin_core::glam::Vec3;
use senrin_core::{Color, Input, Interpolation, Result, Spline, Stop, Value, bail};

use super::{Key, Literal};

/// A port's keyframes, with their types settled.
#[derive(Debug)]
pub(crate) struct Track {
    /// One for each stop of `spline`.
    pub values: Vec<Value>,
    pub spline: Spline<Vec3>,
}

impl Track {
    pub fn new(keys: &[Key], port: &Input, folder: &Path) -> Result<Self> {
        if keys.is_empty() {
            bail!("`Keys` needs at least one key, such as Keys([(1, 0), (24, 5)])");
        }
        let mut keys: Vec<&Key> = keys.iter().collect();
        keys.sort_by(|a, b| (a.frame + 0.0).total_cmp(&(b.frame + 0.0)));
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
        Ok(Self { values, spline: Spline::new(stops)? })
    }

    pub fn at(&self, frame: f64) -> Value {
        let (frame, stops) = (frame as f32, self.spline.stops());
        let index = self.spline.stop_before(frame);
        let (from, to) = (stops[index].value, stops.get(index + 1).unwrap_or(&stops[index]).value);
        // Rounding must not carry the value past its keys, which may lie on the port's limits.
        let between = self.spline.sample(frame).max(from.min(to)).min(from.max(to));
        match &self.values[index] {
            held if between == from => held.clone(),
            Value::Int(_) => (between.x.round() as i32).into(),
            Value::Float(_) => between.x.into(),
            Value::Color(_) => Color(between).into(),
            _ => between.into(),
        }
    }
}
