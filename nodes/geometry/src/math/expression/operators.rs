//! What the symbols in a formula do, and how tightly they bind.

use senrin_core::{Field, Result};

use crate::kinds::with_kind;
use crate::math::compare::Comparison;
use crate::math::{functions, lift};

pub type Build = fn(&[Field]) -> Result<Field>;

/// Tighter than `*` and looser than `^`, so that `-2^2` is -4.
pub const PREFIX_STRENGTH: u8 = 7;

/// How tightly an operator holds what is on its left and on its right, and what it builds from them.
pub fn infix(symbol: &str) -> Option<(u8, u8, Build)> {
    let (strength, build): (u8, Build) = match symbol {
        "||" => (1, |x| Field::map2(&x[0], &x[1], |a: bool, b: bool| a || b)),
        "&&" => (2, |x| Field::map2(&x[0], &x[1], |a: bool, b: bool| a && b)),
        "==" => (3, |x| Comparison::Equal.exactly(x)),
        "!=" => (3, |x| Comparison::NotEqual.exactly(x)),
        "<" => (4, |x| Comparison::Less.exactly(x)),
        "<=" => (4, |x| Comparison::LessOrEqual.exactly(x)),
        ">" => (4, |x| Comparison::Greater.exactly(x)),
        ">=" => (4, |x| Comparison::GreaterOrEqual.exactly(x)),
        "+" => (5, functions::add),
        "-" => (5, functions::subtract),
        "*" => (6, functions::multiply),
        "/" => (6, functions::divide),
        "%" => (6, functions::modulo),
        "^" => return Some((PREFIX_STRENGTH + 1, PREFIX_STRENGTH, functions::pow)),
        _ => return None,
    };
    Some((strength, strength + 1, build))
}

pub fn prefix(symbol: &str) -> Option<Build> {
    Some(match symbol {
        "-" => functions::negate,
        "+" => |x| Ok(x[0].clone()),
        "!" => |x| Field::map(&x[0], |a: bool| !a),
        _ => return None,
    })
}

/// `x[0] ? x[1] : x[2]`
pub fn choose(x: &[Field]) -> Result<Field> {
    with_kind!(lift::widest(&x[1..]), T => {
        Field::map3(&x[0], &x[1], &x[2], |condition: bool, yes: T, no: T| if condition { yes } else { no })
    })
}
