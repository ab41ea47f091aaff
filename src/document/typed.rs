//! Numbers and colours as people type them: `7mm`, `2*pi`, `#ff8800`.

use senrin_core::glam::Vec3;
use senrin_core::{Color, Error, Input, PortType, Result, Value, bail};

use super::{Library, Literal};

/// Each with the unit that its kind is measured in, and how many of those it is.
const UNITS: &[(&str, &str, f64)] = &[
    ("mm", "m", 0.001),
    ("cm", "m", 0.01),
    ("m", "m", 1.0),
    ("km", "m", 1000.0),
    ("in", "m", 0.0254),
    ("ft", "m", 0.3048),
    ("ms", "s", 0.001),
    ("s", "s", 1.0),
    ("min", "s", 60.0),
    ("m/s", "m/s", 1.0),
    ("km/h", "m/s", 1.0 / 3.6),
    ("mph", "m/s", 0.44704),
    ("°", "°", 1.0),
    ("deg", "°", 1.0),
    ("rad", "°", 180.0 / std::f64::consts::PI),
];
/// A formula has these, and here they would quietly be zero.
const UNKNOWN_HERE: [&str; 8] = ["a", "b", "c", "d", "e", "f", "time", "frame"];

/// Whether the port works its value out for itself when it is 0. Its help says so, with the words "0 takes".
pub fn is_automatic_at_zero(port: &Input) -> bool {
    matches!(port.port_type, PortType::Float | PortType::Int) && port.help.contains(". 0 takes ")
}

/// From sRGB, as other programs write it: `#ff8800` or `#f80`.
pub fn color(text: &str) -> Result<Color> {
    let digits = text.trim().strip_prefix('#').unwrap_or_default().chars().map(|digit| digit.to_digit(16));
    let bytes = match digits.collect::<Option<Vec<u32>>>().as_deref() {
        Some(&[red, green, blue]) => [red, green, blue].map(|digit| 17 * digit),
        Some(all @ [_, _, _, _, _, _]) => [0, 2, 4].map(|at| 16 * all[at] + all[at + 1]),
        _ => bail!("a colour has 3 or 6 hexadecimal digits, as #ff8800 has"),
    };
    let linear = Color::from_srgb(Vec3::from(bytes.map(|byte| byte as f32 / 255.0)));
    Ok(Color(linear.0.map(|part| (part * 1e5).round() / 1e5)))
}

/// One number, in the port's unit. The arithmetic is that of the `expression` node.
pub fn number(text: &str, port: &Input, library: &Library) -> Result<f64> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("auto") && is_automatic_at_zero(port) {
        return Ok(0.0);
    }
    if let Some(share) = text.strip_suffix('%').filter(|_| port.unit.is_empty()) {
        return Ok(rounded(arithmetic(share, library)? / 100.0));
    }
    arithmetic(&without_units(text, &port.unit)?, library)
}

/// A number, three with commas between, or a colour.
pub(super) fn literal(text: &str, port: &Input, library: &Library) -> Result<Literal> {
    if port.port_type == PortType::Color && text.trim().starts_with('#') {
        return Ok(Literal::from_value(&color(text)?.into()).expect("a colour can be written"));
    }
    let mut depth = 0;
    let parts = text.split(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    });
    let mut numbers = parts.map(|part| number(part, port, library).map(Literal::Number)).collect::<Result<Vec<_>>>()?;
    Ok(if numbers.len() == 1 { numbers.remove(0) } else { Literal::List(numbers) })
}

fn arithmetic(formula: &str, library: &Library) -> Result<f64> {
    if let Some(number) = formula.trim().parse().ok().filter(|number: &f64| number.is_finite()) {
        return Ok(number);
    }
    let mut words = formula.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    if let Some(word) = words.find(|word| UNKNOWN_HERE.contains(word)) {
        bail!("`{word}` has no value here");
    }
    let Some(node) = library.node_type("expression") else { bail!("this is not a number") };
    let result = node.call::<Value>(&[("formula", formula.into())]);
    let result = result.map_err(|error| Error::new(error.to_string().trim_start_matches("port `formula`: ")))?;
    match Literal::from_value(&result) {
        Some(Literal::Number(number)) if number.is_finite() => Ok(number),
        _ => bail!("this does not come to one number"),
    }
}

/// Without the last digits, which only converting put there.
fn rounded(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
}

/// Each number that has a unit is replaced by the same amount of `own`.
fn without_units(text: &str, own: &str) -> Result<String> {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next() {
        let is_in_name = plain.ends_with(|last: char| last.is_alphanumeric() || last == '_');
        let Some((number, after)) = leading_number(rest).filter(|_| !is_in_name) else {
            plain.push(letter);
            rest = &rest[letter.len_utf8()..];
            continue;
        };
        let after_spaces = after.trim_start();
        let is_next = |name: &&str| {
            !name.is_empty() && after_spaces.strip_prefix(name).is_some_and(|end| !end.starts_with(char::is_alphabetic))
        };
        // `1/s` is shown as `/s`.
        let names = UNITS.iter().map(|unit| unit.0).chain([own.trim_start_matches('1')]);
        let unit = names.filter(is_next).max_by_key(|name| name.len());
        plain += &unit.map_or(Ok(number), |unit| converted(number, unit, own))?.to_string();
        rest = unit.map_or(after, |unit| &after_spaces[unit.len()..]);
    }
    Ok(plain)
}

fn leading_number(text: &str) -> Option<(f64, &str)> {
    const LONGEST: usize = 40;
    text.chars().next().filter(|first| first.is_ascii_digit() || *first == '.')?;
    (1..=LONGEST).rev().find_map(|end| Some((text.get(..end)?.parse().ok()?, &text[end..])))
}

fn converted(number: f64, unit: &str, own: &str) -> Result<f64> {
    let find = |name: &str| UNITS.iter().find(|known| known.0 == name);
    match (find(unit), find(own)) {
        (None, _) => Ok(number),
        (Some(from), Some(to)) if from.1 == to.1 => Ok(rounded(number * from.2 / to.2)),
        _ if own.is_empty() => bail!("this number has no unit, so it cannot be in {unit}"),
        _ => bail!("{unit} cannot be turned into {own}"),
    }
}
