//! Runs one node with no graph around it, as a family's tests do.

use std::sync::Mutex;

use crate::{Context, FromValue, Host, NodeType, Result, Time, Value, bail, did_you_mean, memory};

struct Direct<'a> {
    node: &'a NodeType,
    inputs: &'a [(&'a str, Value)],
    time: Time,
    is_cancelled: &'a (dyn Fn() -> bool + Sync),
    /// The outputs at the frame last asked for, so that reading two of them steps a simulation once.
    past: Mutex<Option<(f64, Vec<Value>)>>,
}

impl NodeType {
    /// The first output at frame 1, with defaults for the inputs that are not given.
    pub fn call<T: FromValue>(&self, inputs: &[(&str, Value)]) -> Result<T> {
        self.call_at(inputs, Time::default())?[0].get()
    }

    /// Every output at `time`. Nothing is cached.
    pub fn call_at(&self, inputs: &[(&str, Value)], time: Time) -> Result<Vec<Value>> {
        self.call_until(inputs, time, &|| false)
    }

    #[doc(hidden)]
    pub fn call_until(
        &self,
        inputs: &[(&str, Value)],
        time: Time,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Value>> {
        let declared = || self.inputs.iter().map(|input| input.name.as_str());
        if let Some((name, _)) = inputs.iter().find(|given| !declared().any(|name| name == given.0)) {
            bail!("`{}` has no input `{name}`{}", self.name, did_you_mean(name, declared()));
        }
        let host = Direct { node: self, inputs, time, is_cancelled, past: Mutex::default() };
        memory::guarded(|| (self.compute)(&Context::new(self, &host)))
    }
}

impl Host for Direct<'_> {
    fn time(&self) -> Time {
        self.time
    }

    fn input(&self, index: usize, _: f64) -> Result<Value> {
        let input = &self.node.inputs[index];
        Ok(self.inputs.iter().find(|given| given.0 == input.name).map_or(&input.default, |given| &given.1).clone())
    }

    fn is_wired(&self, index: usize) -> bool {
        self.inputs.iter().any(|given| given.0 == self.node.inputs[index].name)
    }

    fn own_output(&self, index: usize, frame: f64) -> Result<Value> {
        let past = || self.past.lock().expect("nothing panics under it");
        let known = past().take().filter(|(at, _)| *at == frame).map(|(_, outputs)| Ok(outputs));
        let outputs = known.unwrap_or_else(|| self.node.call_at(self.inputs, Time { frame, ..self.time }))?;
        Ok(past().insert((frame, outputs)).1[index].clone())
    }

    fn is_cancelled(&self) -> bool {
        (self.is_cancelled)()
    }

    fn progress(&self, _: f32) {}

    fn preview(&self, _: &dyn Fn() -> Vec<Value>) {}

    fn warn(&self, _: String) {}
}
