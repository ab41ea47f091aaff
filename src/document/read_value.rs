//! RON text to one value or binding, and lists of those that keep their places in the text.

use std::fmt;
use std::marker::PhantomData;
use std::path::PathBuf;

use ron::value::RawValue;
use senrin_core::{Error, Result, bail, did_you_mean};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Binding, Key, Literal, MOST_GROUP_DEPTH};

const MOST_NESTING: usize = 32 + 8 * MOST_GROUP_DEPTH;

#[derive(Deserialize)]
enum Tagged<'a> {
    Wire(String),
    Input(String),
    File(PathBuf),
    Keys(#[serde(borrow)] &'a RawValue),
}

/// A map in the order written. Its keys are slices of the text, which gives their lines, and a
/// repeated key is kept so that it can be reported.
pub(super) struct Entries<'a, V>(pub Vec<(&'a RawValue, V)>);

impl<V> Default for Entries<'_, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de: 'a, 'a, V: Deserialize<'de>> Deserialize<'de> for Entries<'a, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder<'a, V>(PhantomData<Entries<'a, V>>);
        impl<'de: 'a, 'a, V: Deserialize<'de>> Visitor<'de> for InOrder<'a, V> {
            type Value = Entries<'a, V>;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a map")
            }
            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
            }
        }
        deserializer.deserialize_map(InOrder(PhantomData))
    }
}

/// The items between round or square brackets.
struct Items<'a>(Vec<&'a RawValue>);

impl<'de> Deserialize<'de> for Items<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Items<'de>;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("values in brackets")
            }
            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Items)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

pub(super) fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MOST_NESTING)
}

pub(super) fn parse<'a, T: Deserialize<'a>>(raw: &'a RawValue) -> Result<T> {
    options().from_str(raw.get_ron()).map_err(|error| Error::new(error.code.to_string()))
}

fn first_word(raw: &RawValue) -> &str {
    raw.trim().get_ron().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("")
}

/// A port's one binding, or its list of wires.
pub(super) fn bindings(raw: &RawValue) -> Result<Vec<Binding>> {
    let items = raw.trim().get_ron().starts_with('[').then(|| parse::<Items<'_>>(raw).ok()).flatten();
    match items.filter(|items| items.0.iter().any(|item| matches!(first_word(item), "Wire" | "Input"))) {
        Some(wires) => wires.0.into_iter().map(binding).collect(),
        None => Ok(vec![binding(raw)?]),
    }
}

pub(super) fn binding(raw: &RawValue) -> Result<Binding> {
    if !matches!(first_word(raw), "Wire" | "Input" | "Keys") {
        return literal(raw).map(Binding::Value);
    }
    Ok(match parse(raw)? {
        Tagged::Wire(source) => match source.split_once('.') {
            Some((node, output)) => Binding::wire(node, output),
            None => bail!("a wire names a node and its output, such as Wire(\"{source}.geometry\")"),
        },
        Tagged::Input(name) => Binding::Input(name),
        Tagged::File(path) => Binding::Value(Literal::File(path)),
        Tagged::Keys(list) => {
            let key = |raw| Key::read(literal(raw)?);
            Binding::Keys(parse::<Items<'_>>(list)?.0.into_iter().map(key).collect::<Result<_>>()?)
        }
    })
}

pub(super) fn literal(raw: &RawValue) -> Result<Literal> {
    let (text, word) = (raw.trim().get_ron(), first_word(raw));
    Ok(match word {
        _ if text.starts_with(['(', '[']) => {
            Literal::List(parse::<Items<'_>>(raw)?.0.into_iter().map(literal).collect::<Result<_>>()?)
        }
        _ if text.starts_with('"') || word == "r" => Literal::Text(parse(raw)?),
        // Python and spreadsheets write these with capitals.
        _ if let Ok(truth) = text.to_ascii_lowercase().parse() => Literal::Bool(truth),
        "File" => match parse(raw)? {
            Tagged::File(path) => Literal::File(path),
            _ => bail!("expected File(\"path\")"),
        },
        "Wire" | "Input" | "Keys" => bail!("`{word}` cannot be used here, only a plain value"),
        _ if word == "NaN" || word == "inf" || !word.starts_with(char::is_alphabetic) => Literal::Number(parse(raw)?),
        _ if text == word => bail!("text needs quotes around it: \"{word}\""),
        _ => bail!("unknown word `{word}`{}", did_you_mean(word, ["Wire", "Input", "Keys", "File"])),
    })
}

pub(super) fn literal_from_text(text: &str) -> Option<Literal> {
    literal(options().from_str(text).ok()?).ok()
}

pub(super) fn binding_from_text(text: &str) -> Result<Binding> {
    binding(options().from_str(text).map_err(|error| Error::new(error.code.to_string()))?)
}
