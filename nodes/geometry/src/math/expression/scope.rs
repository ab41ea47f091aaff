//! What the names in a formula stand for.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use senrin_core::{Field, Kind, Result, Time, bail, did_you_mean};

use crate::kinds;
use crate::math::functions::FUNCTIONS;

const PREFIXES: [(&str, Kind); 5] =
    [("f", Kind::Float), ("i", Kind::Int), ("b", Kind::Bool), ("v", Kind::Vector), ("c", Kind::Color)];

/// A formula that has one of these depends on time.
pub const TIME_NAMES: [&str; 2] = ["time", "frame"];
const HOUDINI_NAMES: [(&str, &str); 4] = [("P", "position"), ("N", "normal"), ("Cd", "@color"), ("ptnum", "index")];

/// Each name keeps one field, so the geometry is read once however often a formula mentions it.
pub struct Scope {
    variables: BTreeMap<String, Field>,
    attributes: BTreeMap<String, Field>,
}

impl Scope {
    pub fn standard(time: Time) -> Self {
        let always_there = [("position", Field::position()), ("normal", Field::normal()), ("id", Field::id())];
        let others = [
            ("index", Field::index()),
            (TIME_NAMES[0], Field::constant(time.seconds() as f32)),
            (TIME_NAMES[1], Field::constant(time.frame as f32)),
            ("pi", Field::constant(PI)),
            ("tau", Field::constant(TAU)),
            ("true", Field::constant(true)),
            ("false", Field::constant(false)),
        ];
        Self {
            attributes: always_there.iter().map(|(name, field)| (format!("@{name}"), field.clone())).collect(),
            variables: always_there.into_iter().chain(others).map(|(name, field)| (name.into(), field)).collect(),
        }
    }

    pub fn define(&mut self, name: &str, field: Field) {
        self.variables.insert(name.into(), field);
    }

    pub fn variable(&self, name: &str) -> Result<Field> {
        if let Some(field) = self.variables.get(name) {
            return Ok(field.clone());
        }
        let hint = match name {
            "seconds" | "t" => "; the seconds since frame 1 are `time`".into(),
            _ if kinds::of_known_attribute(name).is_some() => format!("; the attribute is `@{name}`"),
            _ if FUNCTIONS.iter().any(|function| function.name == name) => format!("; the function is `{name}(...)`"),
            _ => did_you_mean(name, self.variables.keys()),
        };
        bail!("`{name}` is not defined{hint}")
    }

    /// `written` includes the `@` and any prefix.
    pub fn attribute(&mut self, written: &str) -> Result<Field> {
        let (prefix, name) = written.split_once('@').expect("an attribute token has one");
        if name.is_empty() {
            bail!("`@` needs an attribute's name after it");
        }
        if let Some((_, ours)) = HOUDINI_NAMES.iter().find(|known| known.0 == name) {
            bail!("Houdini's `@{name}` is `{ours}` here");
        }
        let kind = match PREFIXES.iter().find(|known| known.0 == prefix) {
            Some(known) => known.1,
            None if prefix.is_empty() => kinds::of_known_attribute(name).unwrap_or(Kind::Float),
            None => bail!("`{prefix}@` is not a type; the choices are `f@`, `i@`, `b@`, `v@` and `c@`"),
        };
        Ok(self.attributes.entry(written.into()).or_insert_with(|| Field::attribute(name, kind)).clone())
    }
}
