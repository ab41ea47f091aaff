//! A node that hands its points to presets which its text names, as a cue sheet does.

use super::NodeType;
use crate::Value;

/// Gives an input of the node by its name, if that is a constant.
pub type Constants<'a> = &'a dyn Fn(&str) -> Option<Value>;

/// The evaluator plans such a node as its `stand_in`, and a copy of each preset that is named. A name may also be that of
/// a node which is wired to the port that takes many wires.
///
/// A preset gets its points on the input that is named like the stand-in's first output. It gets any other input of the
/// node whose name it shares, unless it sets that itself. The node's other outputs are the presets' of the same names, merged.
#[derive(Clone, Copy, Debug)]
pub struct Dispatch {
    /// Each as [`Self::key`] spells it.
    pub names: fn(Constants<'_>) -> Vec<String>,
    /// For this many names. Its inputs are some of the node's, and last a text with a line for each name: the name, a tab,
    /// and why it cannot be used, if so. Its outputs are all the points, and then each name's.
    pub stand_in: fn(usize) -> NodeType,
}

impl Dispatch {
    /// `Roman candle` names `roman_candle`.
    pub fn key(name: &str) -> String {
        name.trim().to_lowercase().replace(|letter: char| letter.is_whitespace() || letter == '-', "_")
    }
}
