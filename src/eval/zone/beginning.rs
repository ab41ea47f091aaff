//! What a zone starts from: its inputs, or for a simulation its own last frame.

use std::sync::Arc;

use senrin_core::{Geometry, Pieces, PortType, Split, Value};

use super::{Driver, Halt, Lap, Next};
use crate::Timeline;
use crate::document::ZoneKind;
use crate::document::zone::{
    FIELD_IN_A_SIMULATION, ITERATIONS, MOST_ITERATIONS, MOST_SUBSTEPS, SPLIT, SPLIT_ATTRIBUTE, START_FRAME, SUBSTEPS,
};
use crate::eval::cache::Computed;
use crate::eval::plan::Feed;

impl Driver<'_> {
    pub(super) fn begin(&self) -> Result<Next, Halt> {
        let frame = self.request.frame;
        match self.zone.kind {
            ZoneKind::Simulation => self.begin_frame(),
            ZoneKind::Repeat => {
                let state = self.inputs_at(frame)?;
                let count = self.whole_setting(ITERATIONS, frame, [0.0, MOST_ITERATIONS])?;
                self.first(Lap::new(self, state, count as u32, 0, None))
            }
            ZoneKind::ForEach => {
                let state = self.inputs_at(frame)?;
                let text =
                    |name| self.setting(name, frame)?.get::<Arc<str>>().map_err(|error| self.fail(error.within(name)));
                let whole: Geometry = self.zone.divided.and_then(|input| state[input].get().ok()).unwrap_or_default();
                let pieces = Pieces::new(&whole, Split::named(&text(SPLIT)?, &text(SPLIT_ATTRIBUTE)?, &whole))
                    .map_err(|error| self.fail(error))?;
                self.first(Lap::new(self, state, pieces.count() as u32, 0, Some(pieces)))
            }
        }
    }

    fn begin_frame(&self) -> Result<Next, Halt> {
        let is_end = self.wanted_iteration().is_none();
        let frame = if is_end { self.request.frame } else { self.request.iterations[self.zone.depth].frame.into() };
        let farthest = f64::from(Timeline::FARTHEST_FRAME);
        let first = self.whole_setting(START_FRAME, 1.0, [-farthest, farthest])?;
        if frame <= first {
            let state = self.inputs_at(first)?;
            if state.iter().any(|value| matches!(value, Value::Field(_))) {
                return Err(self.fail(FIELD_IN_A_SIMULATION));
            }
            return self.first(Lap::new(self, state, 0, frame as i32, None));
        }
        if frame > farthest {
            return Err(
                self.fail(format_args!("a simulation ends at frame {farthest}, and frame {frame} was asked for"))
            );
        }
        if frame.fract() != 0.0 {
            return self.between_frames(frame);
        }
        let substeps = self.whole_setting(SUBSTEPS, frame, [1.0, MOST_SUBSTEPS])?;
        let mut state = Vec::from_iter(self.start().node.inputs.iter().map(|input| input.default.clone()));
        for (value, input) in self.own_outputs_at(&[frame - 1.0])?.into_iter().zip(&self.zone.feedback) {
            input.iter().for_each(|&input| state[input] = value.clone());
        }
        self.first(Lap::new(self, state, substeps as u32, frame as i32, None))
    }

    /// Geometry and numbers are blended. Anything else is that of the nearer frame.
    fn between_frames(&self, frame: f64) -> Result<Next, Halt> {
        let both = self.own_outputs_at(&[frame.floor(), frame.ceil()])?;
        let ((before, after), share) = (both.split_at(both.len() / 2), (frame - frame.floor()) as f32);
        let blend = |pair: (&Value, &Value)| {
            Ok(match pair {
                (Value::Geometry(a), Value::Geometry(b)) => a.between(b, share, (1.0 / self.plan.fps) as f32)?.into(),
                (Value::Float(a), Value::Float(b)) => (a * (1.0 - share) + b * share).into(),
                (Value::Vector(a), Value::Vector(b)) => a.lerp(*b, share).into(),
                (Value::Color(a), Value::Color(b)) => senrin_core::Color(a.0.lerp(b.0, share)).into(),
                (a, b) => if share <= 0.5 { a } else { b }.clone(),
            })
        };
        let outputs = before.iter().zip(after).map(blend).collect::<senrin_core::Result<_>>();
        Ok(Next::Finish(Computed { outputs: outputs.map_err(|error| self.fail(error))?, ..Computed::default() }))
    }

    fn own_outputs_at(&self, frames: &[f64]) -> Result<Vec<Value>, Halt> {
        let feeds =
            Vec::from_iter((0..self.zone.feedback.len()).map(|output| Feed::Step { index: self.zone.end, output }));
        self.read(frames.iter().flat_map(|&frame| feeds.iter().map(move |feed| (feed, frame))), &self.request)
    }

    fn inputs_at(&self, frame: f64) -> Result<Vec<Value>, Halt> {
        let values = self.read(self.start().feeds.iter().map(|feed| (feed, frame)), &self.request)?;
        let admit = |(input, value): (&senrin_core::Input, Value)| {
            input.admit(value).map_err(|error| self.fail(error.within(format_args!("port `{}`", input.name))))
        };
        self.start().node.inputs.iter().zip(values).map(admit).collect()
    }

    /// A setting whose input has been removed has its usual value.
    fn setting(&self, name: &str, frame: f64) -> Result<Value, Halt> {
        if let Some(feed) = self.start().feed(name) {
            return Ok(self.read([(feed, frame)], &self.request)?.remove(0));
        }
        let usual = self
            .zone
            .kind
            .settings()
            .into_iter()
            .find(|setting| setting.0 == name)
            .and_then(|setting| setting.1.default);
        let any = senrin_core::Input::new(name, PortType::Any, "");
        usual.expect("a setting has a default").to_value(&any, "".as_ref()).map_err(|error| self.fail(error))
    }

    /// The limits hold whatever the graph's own input allows.
    fn whole_setting(&self, name: &str, frame: f64, [min, max]: [f64; 2]) -> Result<f64, Halt> {
        let number = senrin_core::Input::int(name, 0, "").range(min, max).admit(self.setting(name, frame)?);
        number
            .and_then(|number| number.get::<i32>())
            .map(f64::from)
            .map_err(|error| self.fail(error.within(format_args!("port `{name}`"))))
    }
}
