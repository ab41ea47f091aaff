//! A step of the plan, and the context that it is wanted in.

/// How deep zones may lie inside each other.
pub(super) const MOST_ZONE_DEPTH: usize = 6;

/// One run of a zone's body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Iteration {
    /// The frame that a simulation is stepping to. Other zones leave it 0.
    pub frame: i32,
    /// From 0. One past the end stands for the last.
    pub index: u32,
}

/// For each zone round a step, from the outermost in.
pub(super) type Iterations = [Iteration; MOST_ZONE_DEPTH];

/// Only the parts of the context that the step depends on enter its key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Request {
    pub step: usize,
    pub frame: f64,
    pub iterations: Iterations,
}

impl Request {
    /// Another step, in the same context.
    pub fn for_step(self, step: usize) -> Self {
        Self { step, ..self }
    }
}
