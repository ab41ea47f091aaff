//! Splits a formula into words, numbers and symbols.

use std::fmt;

use senrin_core::{Error, Result, bail};

pub const LONGEST_FORMULA: usize = 20_000;

/// Longer ones come first, so that `<=` is not read as `<`.
const SYMBOLS: &[&str] = &[
    "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%", "^", "<", ">", "!", "?", ":", "(", ")", ",", ".", "=",
    ";",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Number,
    Name,
    /// `@name`, or with a type before it, `v@name`.
    Attribute,
    Symbol,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    formula: &'a str,
    offset: usize,
}

impl Token<'_> {
    /// Puts the token's place in front of a message. Lines are counted only if there are several.
    pub fn error(&self, message: impl fmt::Display) -> Error {
        let before = &self.formula[..self.offset];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Error::new(match self.formula.contains('\n') {
            true => format!("line {}, column {column}: {message}", before.matches('\n').count() + 1),
            false => format!("column {column}: {message}"),
        })
    }

    pub fn is_not(&self, expected: &str) -> Error {
        match self.class {
            Class::End => self.error(format_args!("expected {expected}, but the formula ends")),
            _ => self.error(format_args!("expected {expected}, found `{}`", self.text)),
        }
    }
}

/// The last token is always [`Class::End`].
pub fn split(formula: &str) -> Result<Vec<Token<'_>>> {
    if formula.chars().count() > LONGEST_FORMULA {
        bail!("the formula is longer than the limit of {LONGEST_FORMULA} characters");
    }
    let mut tokens = Vec::new();
    let mut rest = formula;
    loop {
        rest = rest.trim_start();
        if rest.starts_with("//") {
            rest = rest.trim_start_matches(|c| c != '\n');
            continue;
        }
        let token = |class, len| Token { class, text: &rest[..len], formula, offset: formula.len() - rest.len() };
        let Some(first) = rest.chars().next() else {
            tokens.push(token(Class::End, 0));
            return Ok(tokens);
        };
        let Some((class, len)) = recognize(rest) else {
            let hint = if first == '{' { "; a vector is `vec(0, 0, 1)`" } else { "" };
            return Err(token(Class::Symbol, 0).error(format_args!("`{first}` has no meaning in a formula{hint}")));
        };
        tokens.push(token(class, len));
        rest = &rest[len..];
    }
}

/// The class and the length in bytes of the token that starts `text`.
fn recognize(text: &str) -> Option<(Class, usize)> {
    let word = |text: &str| text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    if text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit()) {
        return Some((Class::Number, number_length(text)));
    }
    match word(text) {
        len if text[len..].starts_with('@') => Some((Class::Attribute, len + 1 + word(&text[len + 1..]))),
        0 => SYMBOLS.iter().find(|&symbol| text.starts_with(symbol)).map(|symbol| (Class::Symbol, symbol.len())),
        len => Some((Class::Name, len)),
    }
}

fn number_length(text: &str) -> usize {
    let digits_from = |start: usize| start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits_from(0);
    if text[end..].starts_with('.') {
        end = digits_from(end + 1);
    }
    if text[end..].starts_with(['e', 'E']) {
        let exponent = end + 1 + usize::from(text[end + 1..].starts_with(['+', '-']));
        if digits_from(exponent) > exponent {
            end = digits_from(exponent);
        }
    }
    end
}
