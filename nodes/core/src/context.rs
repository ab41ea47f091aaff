//! A node's only link to the world: its inputs, the time, and a way to report and be cancelled.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{
    Domain, Element, Error, Field, FromValue, Geometry, Input, NodeType, PerElement, Result, Value, bail, memory,
};

/// A moment on the timeline. Frames may be fractional.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time {
    pub frame: f64,
    pub fps: f64,
}

impl Time {
    /// Frame 1 is time 0.
    pub fn seconds(self) -> f64 {
        (self.frame - 1.0) / self.fps
    }
}

impl Default for Time {
    fn default() -> Self {
        Self { frame: 1.0, fps: 24.0 }
    }
}

/// The evaluator's side of a [`Context`]. Nodes never use it.
#[doc(hidden)]
pub trait Host: Sync {
    fn time(&self) -> Time;
    fn input(&self, index: usize, frame: f64) -> Result<Value>;
    fn is_wired(&self, index: usize) -> bool;
    fn own_output(&self, index: usize, frame: f64) -> Result<Value>;
    fn is_cancelled(&self) -> bool;
    fn progress(&self, fraction: f32);
    fn preview(&self, outputs: &dyn Fn() -> Vec<Value>);
    fn warn(&self, message: String);
    /// Whether an input may differ from frame to frame.
    fn is_animated(&self, _index: usize) -> bool {
        false
    }
    /// What the node's [`crate::ZoneUse`] asks for. Empty outside such a group.
    fn zone_values(&self) -> Result<Vec<Value>> {
        Ok(Vec::new())
    }
}

/// Lets a long loop say how far it is, and tells it when to stop.
#[derive(Clone, Copy, Default)]
pub struct Progress<'a>(Option<&'a dyn Host>);

impl<'a> Progress<'a> {
    /// Fails once the result is no longer wanted.
    #[inline]
    pub fn check(self) -> Result<()> {
        match self.0 {
            Some(host) if host.is_cancelled() => bail!("cancelled"),
            _ => Ok(()),
        }
    }

    /// Reports that `done` of `total` are finished, then [checks](Self::check).
    pub fn report(self, done: usize, total: usize) -> Result<()> {
        if let Some(host) = self.0 {
            host.progress(done as f32 / total.max(1) as f32);
        }
        self.check()
    }

    /// For parallel loops: a function to call as each of `total` pieces is finished.
    pub fn counter(self, total: usize) -> impl Fn() -> Result<()> + Sync + 'a {
        let done = AtomicUsize::new(0);
        move || self.report(done.fetch_add(1, Ordering::Relaxed) + 1, total)
    }
}

/// What a node's `compute` function is given.
///
/// A request for something that is not computed yet returns an error, which the node passes on with
/// `?`. The evaluator then computes everything that was asked for and calls the node again. So a node
/// makes its requests before its heavy work, and several made before the first `?` run in parallel.
pub struct Context<'a> {
    node: &'a NodeType,
    host: &'a dyn Host,
}

impl<'a> Context<'a> {
    #[doc(hidden)]
    pub fn new(node: &'a NodeType, host: &'a dyn Host) -> Self {
        Self { node, host }
    }

    /// An input at the node's own time, converted to the port's type and inside its limits.
    /// A port that takes fields is read as a [`Field`], or with [`Self::per_element`].
    pub fn get<T: FromValue>(&self, port: &str) -> Result<T> {
        self.get_at(port, self.host.time().frame)
    }

    /// An input at another frame.
    pub fn get_at<T: FromValue>(&self, port: &str, frame: f64) -> Result<T> {
        self.read(self.input_index(port), frame)
    }

    fn read<T: FromValue>(&self, index: usize, frame: f64) -> Result<T> {
        let (input, value) = (&self.node.inputs[index], self.host.input(index, frame)?);
        let made_real = |value| match value {
            Value::Geometry(geometry) if input.drops_shapes => Ok(geometry.without_shapes().into()),
            Value::Geometry(geometry) if !input.takes_instances => geometry.realized(self.progress()).map(Value::from),
            other => Ok(other),
        };
        input
            .admit(value)
            .and_then(made_real)
            .and_then(|value| value.get())
            .map_err(|error| at_port(error, &input.name))
    }

    /// What is wired to a port that takes any number of wires, in order.
    #[doc(hidden)]
    pub fn get_all<T: FromValue>(&self, port: &str) -> Result<Vec<T>> {
        self.get_all_at(port, self.host.time().frame)
    }

    #[doc(hidden)]
    pub fn get_all_at<T: FromValue>(&self, port: &str, frame: f64) -> Result<Vec<T>> {
        // The last port is spare. Only a node that is called directly has its one wire there.
        let mut wires = Vec::from_iter(self.wires_of(port));
        wires.pop_if(|last| !self.host.is_wired(*last));
        // Every wire is asked for before the first that is missing returns.
        Vec::from_iter(wires.into_iter().map(|index| self.read(index, frame))).into_iter().collect()
    }

    fn wires_of(&self, port: &str) -> impl Iterator<Item = usize> {
        let is_own = move |index: &usize| Input::wire_of_name(&self.node.inputs[*index].name).0 == port;
        (self.input_index(port)..self.node.inputs.len()).take_while(is_own)
    }

    /// Whether what a port reads may differ from frame to frame.
    #[doc(hidden)]
    pub fn is_animated(&self, port: &str) -> bool {
        self.wires_of(port).any(|index| self.host.is_animated(index))
    }

    /// The iteration of the group round the node, from 0, and how many there are. `None` outside any.
    #[doc(hidden)]
    pub fn iteration(&self) -> Result<Option<(i32, i32)>> {
        match &self.host.zone_values()?[..] {
            [iteration, count] => Ok(Some((iteration.get()?, count.get()?))),
            _ => Ok(None),
        }
    }

    /// The frames that one step of the simulation round the node takes. `None` outside any.
    #[doc(hidden)]
    pub fn step_frames(&self) -> Result<Option<f64>> {
        self.host.zone_values()?.first().map(|substeps| Ok(1.0 / f64::from(substeps.get::<i32>()?))).transpose()
    }

    /// A geometry or an image input, if a node gives it. That tells an empty one from none at all.
    pub fn if_wired<T: FromValue>(&self, port: &str) -> Result<Option<T>> {
        self.host.is_wired(self.input_index(port)).then(|| self.get(port)).transpose()
    }

    /// The node's own output at an earlier frame, which a simulation steps from. Between frames it may read the next too.
    pub fn earlier<T: FromValue>(&self, output: &str, frame: f64) -> Result<T> {
        let now = self.time().frame;
        assert!(frame < now || (frame > now && frame == now.ceil()), "`{}` may only read its own past", self.node.name);
        self.host.own_output(self.output_index(output), frame)?.get()
    }

    /// The entry of `options` that a choice port names.
    pub fn choice<T: Clone>(&self, port: &str, options: &[(&str, T)]) -> Result<T> {
        let chosen: Arc<str> = self.get(port)?;
        Ok(options.iter().find(|option| *option.0 == *chosen).expect("the port was declared with these").1.clone())
    }

    /// A field port's value for each element of `domain`: finite, and clamped to the port's limits.
    pub fn per_element<T: Element>(&self, port: &str, geometry: &Geometry, domain: Domain) -> Result<PerElement<T>> {
        self.measure(port, &self.get(port)?, geometry, domain)
    }

    /// [`Self::per_element`], for a field that the port gave at another frame or on another wire.
    #[doc(hidden)]
    pub fn measure<T: Element>(
        &self,
        port: &str,
        field: &Field,
        geometry: &Geometry,
        domain: Domain,
    ) -> Result<PerElement<T>> {
        let input = &self.node.inputs[self.input_index(port)];
        let measure = || {
            if let Some(constant) = field.constant_column() {
                return Ok(PerElement::Uniform(constant.values()?[0]));
            }
            let column = field.evaluate(geometry, domain, self.progress())?;
            if let Some(index) = column.first_not_finite() {
                bail!("the field is NaN or infinite at {domain} {index}");
            }
            let values = column.values::<T>()?;
            if (input.min, input.max) == (None, None) || input.holds_all(&values) {
                return Ok(PerElement::Varying(values));
            }
            Ok(PerElement::Varying(Arc::new(memory::filled(values.len(), |i| input.clamp(values[i])))))
        };
        measure().map_err(|error| at_port(error, port))
    }

    /// Panics unless the node is declared with [`NodeType::uses_time`], since its key would be wrong.
    pub fn time(&self) -> Time {
        let is_declared = self.node.uses_time || self.node.uses_time_if.is_some() || self.node.reads_nearby_frames;
        assert!(is_declared, "`{}` reads the time without declaring it", self.node.name);
        self.host.time()
    }

    pub fn progress(&self) -> Progress<'a> {
        Progress(Some(self.host))
    }

    /// Shows unfinished results, one for each output, to whoever is watching. They are made only if someone is, and never cached.
    pub fn preview(&self, outputs: impl Fn() -> Vec<Value>) {
        self.host.preview(&outputs);
    }

    /// Tells the artist something that does not stop the result.
    pub fn warn(&self, message: impl Into<String>) {
        self.host.warn(message.into());
    }

    fn input_index(&self, port: &str) -> usize {
        let index = self.node.inputs.iter().position(|input| input.name == port);
        index.unwrap_or_else(|| panic!("`{}` declares no input `{port}`", self.node.name))
    }

    fn output_index(&self, port: &str) -> usize {
        let index = self.node.outputs.iter().position(|output| output.name == port);
        index.unwrap_or_else(|| panic!("`{}` declares no output `{port}`", self.node.name))
    }
}

fn at_port(error: Error, port: &str) -> Error {
    error.within(format_args!("port `{port}`"))
}
