//! What the names in a formula stand for.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use senrin_core::{Domain, Field, Geometry, Kind, PerElement, Result, Time, bail, did_you_mean, names};

use crate::kinds::{self, with_kind};
use crate::math::functions::FUNCTIONS;

const PREFIXES: [(&str, Kind); 5] =
    [("f", Kind::Float), ("i", Kind::Int), ("b", Kind::Bool), ("v", Kind::Vector), ("c", Kind::Color)];

/// A formula that has one of these depends on time.
pub const TIME_NAMES: [&str; 2] = ["time", "frame"];
const HOUDINI_NAMES: [(&str, &str); 4] = [("P", "@position"), ("N", "@normal"), ("Cd", "@color"), ("ptnum", "index")];

/// Each name keeps one field, so the geometry is read once however often a formula mentions it.
pub struct Scope {
    variables: BTreeMap<String, Field>,
    attributes: BTreeMap<String, Field>,
    /// What a `wrangle` has set so far, by the attribute's name.
    pub assigned: BTreeMap<String, Field>,
    /// The attributes that it sets somewhere, which start at their usual values if they are missing.
    pub to_be_assigned: Vec<String>,
    /// The attributes that the geometry has, with their types, where it is known.
    stored: BTreeMap<String, Kind>,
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
            assigned: BTreeMap::new(),
            to_be_assigned: Vec::new(),
            stored: BTreeMap::new(),
        }
    }

    pub fn on(self, geometry: &Geometry) -> Self {
        Self { stored: geometry.attributes().map(|(name, own)| (name.to_owned(), own.values.kind())).collect(), ..self }
    }

    /// `written` includes the `@` and any prefix. Without one, the type is the standard one, or else the widest given.
    pub fn assign(&mut self, written: &str, value: &Field) -> Result<()> {
        let (name, kind) = name_and_kind(written)?;
        let kind = if name == "position" { Some(Kind::Vector) } else { kind };
        let widest = self.stored.get(name).map_or(value.kind(), |stored| value.kind().max(*stored));
        let value = value.convert(kind.unwrap_or(widest))?;
        if ["position", "normal", "id"].contains(&name) {
            self.define(name, value.clone());
        }
        self.assigned.insert(name.to_owned(), value);
        Ok(())
    }

    pub fn define(&mut self, name: &str, field: Field) {
        self.variables.insert(name.into(), field);
    }

    pub fn variable_names(self) -> impl Iterator<Item = String> {
        self.variables.into_keys()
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
        let (name, kind) = name_and_kind(written)?;
        if let Some(value) = self.assigned.get(name) {
            return value.convert(kind.unwrap_or(value.kind()));
        }
        let kind = kind.unwrap_or(Kind::Float);
        // A particle has these only from its first step among colliders.
        let may_be_missing = [names::HITS, names::HIT_POSITION, names::HIT_TIME].contains(&name)
            || self.to_be_assigned.iter().any(|own| own == name);
        let read = || match may_be_missing {
            true => with_kind!(kind, T => {
                let usual = Geometry::default().values_or_usual::<T>(name, Domain::Point);
                Field::attribute_or(name, if let Ok(PerElement::Uniform(usual)) = usual { usual } else { T::default() })
            }),
            false => Field::attribute(name, kind),
        };
        Ok(self.attributes.entry(written.into()).or_insert_with(read).clone())
    }
}

/// The type is the prefix's, or that of a standard attribute.
fn name_and_kind(written: &str) -> Result<(&str, Option<Kind>)> {
    let (prefix, name) = written.split_once('@').expect("an attribute token has one");
    if name.is_empty() {
        bail!("`@` needs an attribute's name after it");
    }
    if let Some((_, ours)) = HOUDINI_NAMES.iter().find(|known| known.0 == name) {
        bail!("Houdini's `@{name}` is `{ours}` here");
    }
    match PREFIXES.iter().find(|known| known.0 == prefix) {
        Some(known) => Ok((name, Some(known.1))),
        None if prefix.is_empty() => Ok((name, kinds::of_known_attribute(name))),
        None => bail!("`{prefix}@` is not a type; the choices are `f@`, `i@`, `b@`, `v@` and `c@`"),
    }
}
