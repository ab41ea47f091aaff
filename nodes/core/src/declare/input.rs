use std::path::{Path, PathBuf};

use glam::Vec3;
use rayon::prelude::*;

use super::{PortRole, PortType};
use crate::{Color, Curve, Element, Field, FromValue, Ramp, Result, Value, bail, did_you_mean, vectorized};

/// When the evaluator computes what is wired to an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fetch {
    /// Before the node runs, at the node's own time.
    First,
    /// Only if the node asks, at any time that it likes.
    OnRequest,
    /// As `OnRequest`, but only at frames that do not follow the node's own. An animated source then
    /// does not make the node depend on time.
    AtFixedFrames,
}

/// A file that another file names.
#[derive(Clone, Debug)]
pub struct Reference {
    /// As it is written there.
    pub name: String,
    /// For a file that names others in turn, as a material library does.
    pub references: Option<ListReferences>,
}

pub type ListReferences = fn(&Path) -> Vec<Reference>;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    pub name: String,
    pub port_type: PortType,
    pub default: Value,
    pub help: String,
    pub unit: String,
    /// Hard limits. A single value outside them is an error, and a field is clamped to them.
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// The range that a slider covers.
    pub slider: Option<(f64, f64)>,
    /// The options of a choice.
    pub options: Vec<String>,
    pub takes_field: bool,
    /// A place in the scene, or a move, which the editor gives a handle.
    pub is_position: bool,
    pub fetch: Fetch,
    /// The input matters only while this other input has one of these values.
    pub only_when: Option<(String, Vec<Value>)>,
    /// Lists the other files that a file refers to, whose content belongs in the key too.
    pub companions: Option<fn(&Path) -> Vec<PathBuf>>,
    /// The same files by the names that the file has for them, which lets `pack` keep apart two that end alike.
    #[doc(hidden)]
    pub references: Option<ListReferences>,
    /// The file, or the numbered files that `####` stands for, are too large to hash. Their sizes and times are in the key.
    pub is_bulky: bool,
    /// The extensions of the files that a file port reads. Empty if they are not known.
    pub extensions: &'static [&'static str],
    /// For text in a language, such as a formula: finds the mistakes that no other input could excuse.
    pub syntax: Option<fn(&str) -> Result<()>>,
    #[doc(hidden)]
    pub role: Option<PortRole>,
    /// It takes any number of wires. A node has a copy of the port for each, named `NAME`, `NAME#2` and so on.
    #[doc(hidden)]
    pub takes_many: bool,
    /// Otherwise the node gets real copies in place of instances.
    #[doc(hidden)]
    pub takes_instances: bool,
    /// The node gets the points that instances stand on, without their shapes.
    #[doc(hidden)]
    pub drops_shapes: bool,
    /// It is there for saved graphs, and the editor shows it only where it is set.
    #[doc(hidden)]
    pub is_retired: bool,
}

impl Input {
    pub fn new(name: &str, port_type: PortType, help: &str) -> Self {
        Self {
            name: name.into(),
            port_type,
            default: port_type.blank(),
            help: help.into(),
            unit: String::new(),
            min: None,
            max: None,
            slider: None,
            options: Vec::new(),
            takes_field: matches!(port_type, PortType::Any),
            is_position: false,
            fetch: Fetch::First,
            only_when: None,
            companions: None,
            references: None,
            is_bulky: false,
            extensions: &[],
            syntax: None,
            role: None,
            takes_many: false,
            takes_instances: matches!(port_type, PortType::Any),
            drops_shapes: false,
            is_retired: false,
        }
    }

    fn of(name: &str, default: impl Into<Value>, help: &str) -> Self {
        let default = default.into();
        Self::new(name, default.port_type(), help).default(default)
    }

    pub fn bool(name: &str, default: bool, help: &str) -> Self {
        Self::of(name, default, help)
    }

    pub fn int(name: &str, default: i32, help: &str) -> Self {
        Self::of(name, default, help)
    }

    pub fn float(name: &str, default: f32, help: &str) -> Self {
        Self::of(name, default, help)
    }

    pub fn vector(name: &str, default: Vec3, help: &str) -> Self {
        Self::of(name, default, help)
    }

    pub fn position(name: &str, default: Vec3, help: &str) -> Self {
        Self { is_position: true, ..Self::of(name, default, help).unit("m") }
    }

    pub fn color(name: &str, default: Color, help: &str) -> Self {
        Self::of(name, default, help)
    }

    pub fn text(name: &str, default: &str, help: &str) -> Self {
        Self::of(name, default, help)
    }

    pub fn curve(name: &str, default: Curve, help: &str) -> Self {
        Self::of(name, default, help)
    }

    pub fn ramp(name: &str, default: Ramp, help: &str) -> Self {
        Self::of(name, default, help)
    }

    pub fn file(name: &str, extensions: &'static [&'static str], help: &str) -> Self {
        Self { extensions, ..Self::new(name, PortType::File, help) }
    }

    pub fn geometry(name: &str, help: &str) -> Self {
        Self::new(name, PortType::Geometry, help)
    }

    /// The first option is the default. [`crate::Context::choice`] takes the same table.
    pub fn choice<T>(name: &str, options: &[(&str, T)], help: &str) -> Self {
        let names = options.iter().map(|option| option.0.to_owned()).collect();
        Self { options: names, ..Self::new(name, PortType::Choice, help).default(options[0].0) }
    }

    /// A port that takes a field, and reads `default` until it is given something else.
    pub fn reading(name: &str, default: Field, help: &str) -> Self {
        Self::of(name, default, help).field()
    }

    /// The usual `seed` port.
    pub fn seed() -> Self {
        Self::int("seed", 0, "Each seed gives different random numbers.").slider(0.0, 100.0)
    }

    pub fn default(self, default: impl Into<Value>) -> Self {
        Self { default: default.into(), ..self }
    }

    pub fn unit(self, unit: &str) -> Self {
        Self { unit: unit.into(), ..self }
    }

    pub fn min(self, min: f64) -> Self {
        Self { min: Some(min), ..self }
    }

    /// Hard limits, which are the slider's range too unless it is given its own.
    pub fn range(self, min: f64, max: f64) -> Self {
        Self { min: Some(min), max: Some(max), slider: self.slider.or(Some((min, max))), ..self }
    }

    pub fn slider(self, from: f64, to: f64) -> Self {
        Self { slider: Some((from, to)), ..self }
    }

    /// Lets the port take a field as well as a single value.
    pub fn field(self) -> Self {
        Self { takes_field: true, ..self }
    }

    pub fn fetch(self, fetch: Fetch) -> Self {
        Self { fetch, ..self }
    }

    /// While `port` holds a constant that is none of `values`, this input reads as its default and
    /// stays out of the node's key.
    pub fn only_when<V: Into<Value>>(self, port: &str, values: impl IntoIterator<Item = V>) -> Self {
        Self { only_when: Some((port.into(), values.into_iter().map(Into::into).collect())), ..self }
    }

    pub fn companions(self, list: fn(&Path) -> Vec<PathBuf>) -> Self {
        Self { companions: Some(list), ..self }
    }

    #[doc(hidden)]
    pub fn references(self, list: ListReferences) -> Self {
        Self { references: Some(list), ..self }
    }

    #[doc(hidden)]
    pub fn role(self, role: PortRole) -> Self {
        Self { role: Some(role), ..self }
    }

    /// Read it with [`crate::Context::get_all`].
    #[doc(hidden)]
    pub fn many(self) -> Self {
        Self { takes_many: true, ..self }
    }

    #[doc(hidden)]
    pub fn instances(self) -> Self {
        Self { takes_instances: true, ..self }
    }

    #[doc(hidden)]
    pub fn instances_as_points(self) -> Self {
        Self { drops_shapes: true, ..self }
    }

    #[doc(hidden)]
    pub fn retired(self) -> Self {
        Self { is_retired: true, ..self }
    }

    /// The name of the port that takes a wire of [`Self::many`], counting from 1.
    #[doc(hidden)]
    pub fn name_of_wire(port: &str, number: u32) -> String {
        if number == 1 { port.to_owned() } else { format!("{port}#{number}") }
    }

    /// The reverse of [`Self::name_of_wire`].
    #[doc(hidden)]
    pub fn wire_of_name(name: &str) -> (&str, u32) {
        let numbered = name.rsplit_once('#').and_then(|(port, digits)| {
            let number = digits.parse::<u32>().ok().filter(|number| *number > 1 && number.to_string() == digits)?;
            Some((port, number))
        });
        numbered.unwrap_or((name, 1))
    }

    pub fn bulky(self) -> Self {
        Self { is_bulky: true, ..self }
    }

    pub fn syntax(self, check: fn(&str) -> Result<()>) -> Self {
        Self { syntax: Some(check), ..self }
    }

    /// Converts a value to this port's type, or says why the port cannot take it.
    #[doc(hidden)]
    pub fn admit(&self, value: Value) -> Result<Value> {
        if !self.port_type.accepts(value.port_type()) {
            bail!("expected {}, found {}", self.port_type, value.port_type());
        }
        let value = match (self.port_type.kind(), Field::from_value(&value)) {
            (Some(kind), Some(field)) => field.convert(kind)?.into(),
            _ => value,
        };
        match &value {
            Value::Field(_) if !self.takes_field => {
                bail!("expected one value, found a field that varies by element")
            }
            Value::Int(number) => self.check_limits(f64::from(*number))?,
            Value::Float(number) => self.check_f32(*number)?,
            Value::Vector(v) | Value::Color(Color(v)) => {
                v.to_array().into_iter().try_for_each(|c| self.check_f32(c))?
            }
            Value::Text(text) if self.port_type == PortType::Choice && !self.options.iter().any(|o| **o == **text) => {
                bail!("`{text}` is not an option{}", did_you_mean(text, &self.options));
            }
            _ => {}
        }
        Ok(value)
    }

    /// Refuses NaN, infinity, and numbers outside the hard limits.
    #[doc(hidden)]
    pub fn check_limits(&self, number: f64) -> Result<()> {
        check_between(number, self.min, self.max)
    }

    /// Rounds the limits as the number was, so that a limit of 0.1 admits 0.1.
    fn check_f32(&self, number: f32) -> Result<()> {
        check_between(number, self.min.map(|min| min as f32), self.max.map(|max| max as f32))
    }

    /// Whether all are inside the hard limits. With no early exit, the test of a run is vector instructions.
    pub(crate) fn holds_all<T: Element>(&self, values: &[T]) -> bool {
        let (min, max) = (self.min.unwrap_or(f64::MIN) as f32, self.max.unwrap_or(f64::MAX) as f32);
        let holds = |value: &T| {
            value.to_vector().to_array().iter().fold(true, |all, part| all & (min <= *part) & (*part <= max))
        };
        values.par_chunks(1 << 14).all(|run| {
            vectorized(
                #[inline(always)]
                || run.iter().fold(true, |all, value| all & holds(value)),
            )
        })
    }

    /// The nearest value inside the hard limits.
    pub(crate) fn clamp<T: Element>(&self, value: T) -> T {
        let (min, max) = (self.min.unwrap_or(f64::MIN) as f32, self.max.unwrap_or(f64::MAX) as f32);
        let clamped = value.to_vector().map(|c| c.clamp(min, max));
        if clamped == value.to_vector() { value } else { T::from_vector(clamped) }
    }
}

fn check_between<N: Copy + PartialOrd + Into<f64> + std::fmt::Display>(
    n: N,
    min: Option<N>,
    max: Option<N>,
) -> Result<()> {
    match (min, max) {
        _ if !n.into().is_finite() => bail!("{n} is not a finite number"),
        (Some(min), _) if n < min => bail!("{n} is below the minimum of {min}"),
        (_, Some(max)) if n > max => bail!("{n} is above the maximum of {max}"),
        _ => Ok(()),
    }
}
