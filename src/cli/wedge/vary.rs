//! What `--vary` asks for, and every combination of those values.

use std::path::Path;

use senrin_core::{Input, PortType};

use crate::Document;
use crate::cli::Failure;

const USUAL_STEPS: usize = 5;
/// On a farm, each is a task.
const MOST_VARIANTS: usize = crate::cli::job::MOST_TASKS;

/// A setting, and the values that it takes in turn, as `--set` reads them.
pub struct Axis {
    pub name: String,
    pub values: Vec<String>,
    unit: String,
    is_file: bool,
}

/// One value of each axis.
pub struct Variant {
    pub settings: Vec<(String, String)>,
    /// A line for each setting.
    pub label: Vec<String>,
}

impl Axis {
    /// `NAME`, or `NAME=VALUES`.
    pub fn parse(request: &str, document: &Document) -> Result<Self, Failure> {
        let (name, text) = request.split_once('=').unwrap_or((request, ""));
        let refusal = |cause: &dyn std::fmt::Display| format!("--vary {request}: {cause}");
        let port = document.setting(name.trim()).map_err(|problem| Failure::Problem(refusal(&problem)))?;
        let mut values = values_of(text.trim(), port).map_err(|cause| Failure::Usage(refusal(&cause)))?;
        let is_file = port.port_type == PortType::File;
        // A farm's tasks start in another folder.
        for value in values.iter_mut().filter(|value| document.sets_a_path(name.trim(), value)) {
            *value = std::path::absolute(&value).map_or(value.clone(), |path| path.display().to_string());
        }
        Ok(Self { name: name.trim().into(), values, unit: port.unit.clone(), is_file })
    }

    /// As `parse` reads it back.
    pub fn spelled(&self) -> String {
        format!("{}={};", self.name, self.values.join(";"))
    }

    fn label(&self, value: &str) -> String {
        let shown =
            Path::new(value).file_name().filter(|_| self.is_file).map_or(value.into(), |name| name.to_string_lossy());
        let has_no_unit = value.ends_with(|letter: char| letter.is_ascii_digit()) && !self.unit.is_empty();
        format!("{} = {shown}{}", self.name, if has_no_unit { format!(" {}", self.unit) } else { String::new() })
    }
}

fn values_of(text: &str, port: &Input) -> Result<Vec<String>, String> {
    let has_commas = matches!(port.port_type, PortType::Vector | PortType::Color | PortType::Curve | PortType::Ramp);
    let listed = |text: &str, mark: char| text.split_terminator(mark).map(|value| value.trim().to_owned()).collect();
    match text.split_once("..") {
        _ if text.is_empty() => usual_values(port),
        _ if text.contains(';') => Ok(listed(text, ';')),
        Some((from, rest)) if port.port_type.is_numeric() => {
            let (to, steps) =
                rest.split_once(':').map_or((rest, Ok(USUAL_STEPS)), |(to, steps)| (to, steps.trim().parse()));
            let steps = steps.ok().filter(|steps| (2..=MOST_VARIANTS).contains(steps));
            let steps = steps.ok_or(format!("after the colon comes the number of steps, from 2 to {MOST_VARIANTS}"))?;
            range(&numbers(from)?, &numbers(to)?, steps, port)
        }
        _ if matches!(port.port_type, PortType::Vector | PortType::Color) && text.split(',').count() > 3 => {
            Err("put ; between vectors or colours, and quote the whole, as in \"NAME=0,0,1;0,0,2\"".into())
        }
        _ => Ok(listed(text, if has_commas { ';' } else { ',' })),
    }
}

fn usual_values(port: &Input) -> Result<Vec<String>, String> {
    match (port.port_type, port.slider) {
        (PortType::Bool, _) => Ok(vec!["false".into(), "true".into()]),
        (PortType::Choice, _) => Ok(port.options.clone()),
        (PortType::Int | PortType::Float, Some((from, to))) => range(&[from], &[to], USUAL_STEPS, port),
        _ => Err("it has no usual range, so give its values, as in NAME=1,2,5 or NAME=0..1:5".into()),
    }
}

fn numbers(text: &str) -> Result<Vec<f64>, String> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
    text.split(',')
        .map(number)
        .collect::<Option<_>>()
        .ok_or(format!("`{text}` is not a plain number; a range is FROM..TO:STEPS"))
}

/// Evenly spaced, with both ends, and rounded to a thousandth of a step so that the labels are short.
fn range(from: &[f64], to: &[f64], steps: usize, port: &Input) -> Result<Vec<String>, String> {
    if from.len() != to.len() {
        return Err("both ends of a range need as many numbers".into());
    }
    let between = |from: f64, to: f64, step: usize| {
        let stride = (to - from) / (steps - 1) as f64;
        let digits =
            if port.port_type == PortType::Int { 0.0 } else { (2.0 - stride.abs().log10().floor()).clamp(0.0, 30.0) };
        let rounded = format!("{:.*}", digits as usize, from + stride * step as f64).parse().unwrap_or(from);
        (if step == 0 {
            from
        } else if step + 1 == steps {
            to
        } else {
            rounded
        } + 0.0)
            .to_string()
    };
    let value = |step| Vec::from_iter(from.iter().zip(to).map(|(from, to)| between(*from, *to, step))).join(",");
    let mut values = Vec::from_iter((0..steps).map(value));
    values.dedup();
    Ok(values)
}

/// The last axis changes fastest.
pub fn variants(axes: &[Axis]) -> Result<Vec<Variant>, Failure> {
    if let Some((_, twice)) =
        axes.iter().enumerate().find(|(at, own)| axes[..*at].iter().any(|other| other.name == own.name))
    {
        return Err(Failure::Usage(format!("`{}` is varied twice; list all its values in one --vary", twice.name)));
    }
    let count = axes.iter().fold(1usize, |count, axis| count.saturating_mul(axis.values.len()));
    if count > MOST_VARIANTS {
        return Err(Failure::Usage(format!("that makes {count} variants, and the most is {MOST_VARIANTS}")));
    }
    let variant = |number: usize| {
        let mut stride = count;
        let chosen = Vec::from_iter(axes.iter().map(|axis| {
            stride /= axis.values.len();
            (axis, &axis.values[number / stride % axis.values.len()])
        }));
        Variant {
            settings: chosen.iter().map(|(axis, value)| (axis.name.clone(), (*value).clone())).collect(),
            label: chosen.iter().map(|(axis, value)| axis.label(value)).collect(),
        }
    };
    Ok((0..count).map(variant).collect())
}

#[cfg(test)]
mod tests {
    use senrin_core::glam::Vec3;

    use super::*;

    #[test]
    fn lists_and_ranges() {
        let (count, number, place) =
            (Input::int("", 0, ""), Input::float("", 0.0, "").slider(0.0, 2.0), Input::vector("", Vec3::ZERO, ""));
        for (text, port, wanted) in [
            ("1, 2,5", &count, "1|2|5"),
            ("1..3", &count, "1|2|3"),
            ("0..1:4", &number, "0|0.333|0.667|1"),
            ("0.3..-0.3:3", &number, "0.3|0|-0.3"),
            ("", &number, "0|0.5|1|1.5|2"),
            ("0,0,0..4,0,2:3", &place, "0,0,0|2,0,1|4,0,2"),
            ("1,2,3;4,5,6", &place, "1,2,3|4,5,6"),
            ("1,2,3", &place, "1,2,3"),
            ("../a.obj,b.obj", &Input::file("", &[], ""), "../a.obj|b.obj"),
        ] {
            assert_eq!(values_of(text, port).unwrap().join("|"), wanted);
        }
        assert!(
            ["1..", "1..2:1", "1..2:x", "1..inf", "1,2..3", ""].iter().all(|text| values_of(text, &count).is_err())
        );
    }
}
