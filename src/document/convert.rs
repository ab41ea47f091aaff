//! Between literals and the typed values of ports.

use std::path::Path;

use senrin_core::glam::Vec3;
use senrin_core::{
    Color, Error, Input, Interpolation, Knot, PortType, Result, Spline, Stop, Value, bail, did_you_mean,
};

use super::Literal;

impl Literal {
    /// The value that this gives `port`. Paths are taken from `folder`.
    pub(crate) fn to_value(&self, port: &Input, folder: &Path) -> Result<Value> {
        use PortType::{Any, Numeric};
        let value = match (port.port_type, self) {
            (PortType::Bool | Numeric | Any, Self::Bool(value)) => (*value).into(),
            (PortType::Int, Self::Number(number)) => {
                port.check_limits(*number)?;
                if f64::from(*number as i32) != *number {
                    bail!("{self} is not a whole number between {} and {}", i32::MIN, i32::MAX);
                }
                (*number as i32).into()
            }
            (PortType::Float | PortType::Vector | PortType::Color | Numeric | Any, Self::Number(_)) => {
                self.number()?.into()
            }
            (PortType::Vector | Numeric | Any, Self::List(items)) if items.len() == 3 => self.vector()?.into(),
            (PortType::Color, Self::List(items)) if items.len() == 3 => Color(self.vector()?).into(),
            (PortType::Text | PortType::Choice | Any, Self::Text(text)) => text.as_str().into(),
            (PortType::Text, Self::List(items)) if let Some(lines) = Self::lines_in(items) => lines.as_str().into(),
            (PortType::File, Self::File(path)) if path.as_os_str().is_empty() => path.as_path().into(),
            (PortType::File, Self::File(path)) => super::paths::joined(folder, path).as_path().into(),
            (PortType::Curve, Self::List(stops)) => spline(stops, Self::number)?.into(),
            (PortType::Ramp, Self::List(stops)) => spline(stops, Self::vector)?.into(),
            (numeric, Self::List(items)) if numeric.is_numeric() && matches!(items[..], [Self::List(_), ..]) => {
                bail!("expected {}; keyframes are written Keys({})", example(numeric), self.abridged())
            }
            _ => bail!("expected {}, found {}", example(port.port_type), self.abridged()),
        };
        port.admit(value)
    }

    /// Text may be written as a list of its lines.
    fn lines_in(items: &[Self]) -> Option<String> {
        let lines = items.iter().map(|item| if let Self::Text(line) = item { Some(line.as_str()) } else { None });
        Some(lines.collect::<Option<Vec<_>>>()?.join("\n"))
    }

    /// `None` for values that only travel on wires.
    pub fn from_value(value: &Value) -> Option<Self> {
        fn stops<T: Knot>(spline: &Spline<T>, literal: fn(T) -> Literal) -> Literal {
            let stop = |s: &Stop<T>| Literal::stop(Literal::from_f32(s.at), literal(s.value), s.interpolation);
            Literal::List(spline.stops().iter().map(stop).collect())
        }
        let vector = |vector: Vec3| Self::List(vector.to_array().map(Self::from_f32).into());
        Some(match value {
            Value::Bool(value) => Self::Bool(*value),
            Value::Int(number) => Self::Number(f64::from(*number)),
            Value::Float(number) => Self::from_f32(*number),
            Value::Vector(components) | Value::Color(Color(components)) => vector(*components),
            Value::Text(text) => Self::Text(text.to_string()),
            Value::File(path) => Self::File(path.to_path_buf()),
            Value::Curve(curve) => stops(curve, Self::from_f32),
            Value::Ramp(ramp) => stops(ramp, vector),
            _ => return None,
        })
    }

    /// Reads what is typed on a command line: `3`, `true`, `even`, `0,0,-9.81`, a path from the
    /// current folder, or RON.
    pub(super) fn from_typed(text: &str, port_type: PortType) -> Result<Self> {
        let number = |part: &str| part.trim().parse().ok().map(Self::Number);
        Ok(match port_type {
            PortType::Text | PortType::Choice => Self::Text(text.to_owned()),
            PortType::File if text.is_empty() => Self::File(text.into()),
            PortType::File if let Some(file @ Self::File(_)) = super::read_value::literal_from_text(text) => file,
            PortType::File => Self::File(std::path::absolute(text).map_err(|error| Error::new(error.to_string()))?),
            _ => match text.split(',').map(number).collect::<Option<Vec<Self>>>() {
                Some(mut numbers) if numbers.len() == 1 => numbers.remove(0),
                Some(numbers) => Self::List(numbers),
                None => super::read_value::literal_from_text(text).unwrap_or_else(|| Self::Text(text.to_owned())),
            },
        })
    }

    /// Splits `(at, value)` or `(at, value, "interpolation")`.
    pub(super) fn as_stop(&self) -> Result<(f64, &Self, Interpolation)> {
        let items = if let Self::List(items) = self { &items[..] } else { &[] };
        match items {
            [Self::Number(at), value] => Ok((*at, value, Interpolation::Linear)),
            [Self::Number(at), value, Self::Text(name)] => {
                let Some(how) = Interpolation::ALL.iter().copied().find(|how| how.name() == name) else {
                    let hint = did_you_mean(name, Interpolation::ALL.iter().map(|how| how.name()));
                    bail!("`{name}` is not an interpolation{hint}");
                };
                Ok((*at, value, how))
            }
            _ => bail!("expected (at, value) or (at, value, \"smooth\"), found {}", self.abridged()),
        }
    }

    pub(super) fn number(&self) -> Result<f32> {
        match *self {
            Self::Number(number) if (number as f32).is_finite() => Ok(number as f32),
            Self::Number(number) if number.is_finite() => bail!("{self} is too large"),
            Self::Number(_) => bail!("{self} is not a finite number"),
            _ => bail!("expected a number, found {}", self.abridged()),
        }
    }

    fn vector(&self) -> Result<Vec3> {
        match self {
            Self::List(items) if items.len() == 3 => {
                Ok(Vec3::new(items[0].number()?, items[1].number()?, items[2].number()?))
            }
            _ => bail!("expected three numbers, found {}", self.abridged()),
        }
    }

    fn abridged(&self) -> String {
        let text = self.to_string();
        text.char_indices().nth(60).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
    }
}

fn spline<T: Knot>(stops: &[Literal], value_of: fn(&Literal) -> Result<T>) -> Result<Spline<T>> {
    let stop = |literal: &Literal| {
        let (at, value, interpolation) = literal.as_stop()?;
        Ok(Stop { at: Literal::Number(at).number()?, value: value_of(value)?, interpolation })
    };
    Spline::new(stops.iter().map(stop).collect::<Result<_>>()?)
}

fn example(port_type: PortType) -> String {
    match port_type {
        PortType::Bool => "true or false",
        PortType::Int => "a whole number",
        PortType::Float => "a number",
        PortType::Vector => "three numbers, such as (0, 0, 1)",
        PortType::Color => "red, green and blue, such as (1, 0.5, 0.1)",
        PortType::Numeric | PortType::Any => "a number, or three numbers",
        PortType::Text | PortType::Choice => "text in quotes",
        PortType::File => "a path, written File(\"name.obj\")",
        PortType::Curve => "stops, such as [(0, 0), (1, 1)]",
        PortType::Ramp => "stops, such as [(0, (1, 0, 0)), (1, (0, 0, 1))]",
        _ => return format!("{port_type} from a wire, written Wire(\"node.output\")"),
    }
    .to_owned()
}
