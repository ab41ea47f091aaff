//! How a node that was saved by an older version keeps its look.

use crate::Value;

/// What changed in one version of a node: the values that make it behave as it did before.
///
/// Spell each value out. One that is read from today's declaration would change with it.
///
/// ```
/// # use senrin_core::{Family, Input, Migration, NodeType};
/// let node = NodeType::new("glitter", Family::Firework, "Adds glitter.", |_| Ok(Vec::new()))
///     .input(Input::float("size", 2.0, "Of each flake."))
///     .migration(Migration::new(2).old_value("size", 1.0));
/// assert_eq!(node.version, 2);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Migration {
    #[doc(hidden)]
    pub version: u32,
    #[doc(hidden)]
    pub format: Option<u32>,
    #[doc(hidden)]
    pub old_values: Vec<(String, Value)>,
}

impl Migration {
    /// For the nodes that were saved before `version`.
    pub fn new(version: u32) -> Self {
        Self { version, format: None, old_values: Vec::new() }
    }

    /// Such a node gets this value on a port that it left at its default. A new port takes the value that turns it off.
    pub fn old_value(mut self, port: &str, value: impl Into<Value>) -> Self {
        self.old_values.push((port.to_owned(), value.into()));
        self
    }

    /// For a built-in node: in files of this format and later, a node that states no version is of this one.
    #[doc(hidden)]
    pub fn in_format(self, format: u32) -> Self {
        Self { format: Some(format), ..self }
    }
}
