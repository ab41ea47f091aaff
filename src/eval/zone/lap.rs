//! From one iteration to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use senrin_core::{Geometry, Pieces, Value, bail};

use super::{Driver, Halt, Next};
use crate::Problem;
use crate::document::ZoneKind;
use crate::document::zone::FIELD_IN_A_SIMULATION;
use crate::eval::cache::Computed;
use crate::eval::request::{Iteration, Request};

/// A zone that is part of the way through its iterations.
pub(in crate::eval) struct Lap {
    /// The zone's start, in the context of this iteration.
    pub start: Request,
    iteration: Iteration,
    count: u32,
    /// A value for each input of the start.
    state: Vec<Value>,
    /// As the last iteration left them.
    outputs: Vec<Value>,
    pieces: Option<Pieces>,
    /// For each output of a for-each group, the geometry that each piece gave.
    parts: Vec<Vec<Geometry>>,
    /// The first of each step, with the iteration that gave it.
    warnings: BTreeMap<usize, (String, Iteration)>,
}

impl Lap {
    /// `frame` is the one that a simulation steps to.
    pub(super) fn new(driver: &Driver<'_>, state: Vec<Value>, count: u32, frame: i32, pieces: Option<Pieces>) -> Self {
        let declared = driver.end().node.outputs.iter().zip(&driver.zone.feedback);
        let outputs = Vec::from_iter(
            declared.map(|(output, fed)| fed.map_or_else(|| output.port_type.blank(), |input| state[input].clone())),
        );
        let (start, parts) = (Request { step: driver.zone.start, ..driver.request }, vec![Vec::new(); outputs.len()]);
        Self {
            start,
            iteration: Iteration { frame, index: 0 },
            count,
            state,
            outputs,
            pieces,
            parts,
            warnings: BTreeMap::new(),
        }
    }

    pub(super) fn share_done(&self) -> f32 {
        self.iteration.index as f32 / self.count as f32
    }

    pub(super) fn state_for_body(&self) -> Computed {
        let counts = [self.iteration.index, self.count.max(1)].map(|number| Value::Int(number as i32));
        Computed { outputs: self.state.iter().cloned().chain(counts).collect(), ..Computed::default() }
    }

    pub fn note(&mut self, warnings: Vec<(usize, String)>) {
        for (step, warning) in warnings {
            self.warnings.entry(step).or_insert((warning, self.iteration));
        }
    }
}

impl Driver<'_> {
    pub(super) fn first(&self, lap: Lap) -> Result<Next, Halt> {
        if lap.count == 0 { self.finish(lap) } else { self.enter(lap) }
    }

    fn enter(&self, mut lap: Lap) -> Result<Next, Halt> {
        let Iteration { frame, index } = lap.iteration;
        if let (Some(pieces), Some(input)) = (&lap.pieces, self.zone.divided) {
            lap.state[input] = pieces.get(index as usize).into();
        }
        if self.wanted_iteration().is_some_and(|wanted| index == wanted.min(lap.count - 1)) {
            return self.finish(lap);
        }
        lap.start.iterations[self.zone.depth] = lap.iteration;
        if self.zone.kind == ZoneKind::Simulation {
            lap.start.frame = f64::from(frame - 1) + f64::from(index + 1) / f64::from(lap.count);
        }
        Ok(Next::Iterate(lap.into()))
    }

    /// Takes the outputs of the iteration that has run.
    pub(super) fn go_on(&self, mut lap: Lap) -> Result<Next, Halt> {
        let taken = self.take_outputs(&mut lap);
        let stops = taken.map_err(|halt| match halt {
            Halt::Failed(problem) => {
                let cause =
                    format!("{} ({} of `{}`)", problem.cause, self.name_of(lap.iteration, lap.count), self.end().name);
                Halt::Failed(Arc::new(Problem { cause, ..Problem::clone(&problem) }))
            }
            needs => needs,
        })?;
        if stops || lap.iteration.index + 1 == lap.count {
            return self.finish(lap);
        }
        for (value, input) in lap.outputs.iter().zip(&self.zone.feedback) {
            input.iter().for_each(|&input| lap.state[input] = value.clone());
        }
        lap.iteration.index += 1;
        self.enter(lap)
    }

    /// Returns whether the body asks to stop.
    fn take_outputs(&self, lap: &mut Lap) -> Result<bool, Halt> {
        let given = self.read(self.body_outputs().iter().map(|feed| (feed, lap.start.frame)), &lap.start)?;
        let mut stops = false;
        for (output, value) in given.into_iter().enumerate() {
            let name = &self.end().node.outputs[output].name;
            let value = self
                .admitted(output, value)
                .map_err(|error| self.fail(error.within(format_args!("output `{name}`"))))?;
            stops |= self.zone.stop == Some(output) && value == Value::Bool(true);
            if let (Some(_), Value::Geometry(part), None) = (&lap.pieces, &value, self.zone.feedback[output]) {
                lap.parts[output].push(part.clone());
            }
            lap.outputs[output] = value;
        }
        Ok(stops)
    }

    fn admitted(&self, output: usize, value: Value) -> senrin_core::Result<Value> {
        match (&value, self.zone.feedback[output]) {
            (Value::Field(_), _) if self.zone.kind == ZoneKind::Simulation => bail!("{FIELD_IN_A_SIMULATION}"),
            _ if self.zone.stop == Some(output) => senrin_core::Input::bool("", false, "").admit(value),
            (_, Some(input)) => self.start().node.inputs[input].admit(value),
            (_, None) => Ok(value),
        }
    }

    fn finish(&self, mut lap: Lap) -> Result<Next, Halt> {
        if self.wanted_iteration().is_some() {
            return Ok(Next::Finish(lap.state_for_body()));
        }
        for (output, parts) in lap.outputs.iter_mut().zip(&lap.parts).filter(|(_, parts)| !parts.is_empty()) {
            *output = Geometry::merge(parts).map_err(|error| self.fail(error))?.into();
        }
        let warning = |(step, (text, iteration)): (&usize, &(String, Iteration))| {
            let inner = self.plan.steps[*step].name.trim_start_matches(&format!("{}/", self.end().name));
            // A simulation warns at each frame, and its warnings must read alike to be shown once.
            let when = if self.zone.kind == ZoneKind::Simulation {
                String::new()
            } else {
                format!(" ({})", self.name_of(*iteration, lap.count))
            };
            format!("`{inner}`: {text}{when}")
        };
        let warnings = self.zone.warnings.iter().cloned().chain(lap.warnings.iter().map(warning)).collect();
        Ok(Next::Finish(Computed { outputs: lap.outputs, warnings, ..Computed::default() }))
    }

    fn name_of(&self, Iteration { frame, index }: Iteration, count: u32) -> String {
        match self.zone.kind {
            ZoneKind::Repeat => format!("in iteration {index}"),
            ZoneKind::ForEach => format!("in piece {index}"),
            ZoneKind::Simulation if count == 1 => format!("at frame {frame}"),
            ZoneKind::Simulation => format!("at frame {frame}, substep {index}"),
        }
    }
}
