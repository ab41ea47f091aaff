//! Reads a formula by precedence climbing, building its field as it goes.

use std::collections::BTreeMap;

use senrin_core::{Field, Kind, Result, did_you_mean};

use super::operators::{self, Build, PREFIX_STRENGTH};
use super::scope::Scope;
use super::tokens::{self, Class, Token};
use crate::math::functions::FUNCTIONS;
use crate::math::separate_xyz::component;

/// Bounds the parser's recursion.
pub const DEEPEST_NESTING: usize = 64;

pub fn compile(formula: &str, scope: Scope) -> Result<Field> {
    let mut parser = Parser { tokens: tokens::split(formula)?, next: 0, depth: 0, scope };
    while parser.peek().class == Class::Name && parser.tokens[parser.next + 1].text == "=" {
        parser.definition()?;
    }
    let result = parser.expression(0)?;
    parser.accept(";");
    match parser.peek() {
        end if end.class == Class::End => Ok(result.field),
        extra if extra.text == "=" => {
            Err(extra.error("an `expression` only gives a value; a `wrangle` sets attributes, and `==` compares"))
        }
        extra => Err(extra.is_not("an operator or the end of the formula")),
    }
}

/// The last value of each attribute that a `wrangle` sets.
pub fn compile_assignments(formula: &str, mut scope: Scope) -> Result<BTreeMap<String, Field>> {
    let tokens = tokens::split(formula)?;
    let firsts = tokens.split(|token| token.text == ";").filter_map(|statement| statement.first());
    scope.to_be_assigned = firsts.filter_map(|first| Some(first.text.split_once('@')?.1.to_owned())).collect();
    let mut parser = Parser { tokens, next: 0, depth: 0, scope };
    loop {
        let first = parser.peek();
        match first.class {
            Class::End => return Ok(parser.scope.assigned),
            Class::Attribute => parser.assignment()?,
            Class::Name if ["position", "normal", "id"].contains(&first.text) => {
                return Err(first.error(format_args!("to set it, write `@{}`", first.text)));
            }
            Class::Name if parser.tokens[parser.next + 1].text == "=" => parser.definition()?,
            Class::Name if first.text == "if" => {
                return Err(first.error("there is no `if`; write `@name = condition ? this : that;`"));
            }
            _ => return Err(first.is_not("`@name = value;` or `name = value;`")),
        }
    }
}

impl Parser<'_> {
    fn definition(&mut self) -> Result<()> {
        let name = self.advance().text;
        self.advance();
        let definition = self.expression(0)?;
        self.expect(";")?;
        self.scope.define(name, definition.field);
        Ok(())
    }

    /// With `=`, `+=`, `-=`, `*=` or `/=`.
    fn assignment(&mut self) -> Result<()> {
        let target = self.advance();
        if self.peek().text == "." {
            return Err(target.error(format_args!("set the whole attribute, as in `{} += vec(0, 0, 1);`", target.text)));
        }
        let operator = ["+", "-", "*", "/"].contains(&self.peek().text).then(|| self.advance());
        self.expect("=")?;
        let mut value = self.expression(0)?;
        if let Some(operator) = operator {
            let old = self.scope.attribute(target.text).map_err(|error| target.error(error))?;
            let (.., build) = operators::infix(operator.text).expect("it is arithmetic");
            value = apply(operator, build, &[old.into(), value])?;
        }
        if self.peek().class != Class::End {
            self.expect(";")?;
        }
        self.scope.assign(target.text, &value.field).map_err(|error| target.error(error))
    }
}

struct Operand {
    field: Field,
    /// Set for a literal with no point. It is a number, except beside an integer: `id % 2` stays exact.
    whole: Option<i32>,
}

impl From<Field> for Operand {
    fn from(field: Field) -> Self {
        Self { field, whole: None }
    }
}

fn apply(at: Token<'_>, build: Build, operands: &[Operand]) -> Result<Operand> {
    let has_integer = operands.iter().any(|operand| operand.field.kind() == Kind::Int);
    let field_of = |operand: &Operand| match operand.whole {
        Some(whole) if has_integer => Field::constant(whole),
        _ => operand.field.clone(),
    };
    let built = build(&operands.iter().map(field_of).collect::<Vec<_>>());
    built.map(Operand::from).map_err(|error| at.error(error.within(format_args!("`{}`", at.text))))
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
    scope: Scope,
}

impl<'a> Parser<'a> {
    /// Reads on while operators bind at least as tightly as `weakest`. Only 0 takes in `? :`.
    fn expression(&mut self, weakest: u8) -> Result<Operand> {
        if self.depth > DEEPEST_NESTING {
            return Err(self.peek().error(format_args!("the formula nests more than {DEEPEST_NESTING} levels deep")));
        }
        self.depth += 1;
        let mut left = self.operand()?;
        while let Some((_, right, build)) = operators::infix(self.peek().text).filter(|infix| infix.0 >= weakest) {
            left = apply(self.advance(), build, &[left, self.expression(right)?])?;
        }
        if weakest == 0 && self.peek().text == "?" {
            let (question, yes) = (self.advance(), self.expression(0)?);
            self.expect(":")?;
            left = apply(question, operators::choose, &[left, yes, self.expression(0)?])?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Operand> {
        let token = self.advance();
        if let Some(build) = operators::prefix(token.text) {
            let inner = self.expression(PREFIX_STRENGTH)?;
            let whole = inner.whole.filter(|_| token.text == "-").map(|whole| -whole);
            return Ok(Operand { whole, ..apply(token, build, &[inner])? });
        }
        let mut operand = match token.class {
            Class::Number => literal(token)?,
            Class::Name if self.accept("(") => self.call(token)?,
            Class::Name => self.scope.variable(token.text).map_err(|error| token.error(error))?.into(),
            Class::Attribute => self.scope.attribute(token.text).map_err(|error| token.error(error))?.into(),
            Class::Symbol if token.text == "(" => {
                let inner = self.expression(0)?;
                self.expect(")")?;
                inner
            }
            _ => return Err(token.is_not("a value")),
        };
        while self.accept(".") {
            operand = member(&operand.field, self.advance())?.into();
        }
        Ok(operand)
    }

    /// Starts after the opening bracket.
    fn call(&mut self, name: Token<'a>) -> Result<Operand> {
        let Some(function) = FUNCTIONS.iter().find(|function| function.name == name.text) else {
            let hint = did_you_mean(name.text, FUNCTIONS.iter().map(|function| function.name));
            return Err(name.error(format_args!("there is no function `{}`{hint}", name.text)));
        };
        let mut arguments = Vec::new();
        while !self.accept(")") {
            if !arguments.is_empty() && !self.accept(",") {
                return Err(self.peek().is_not("`,` or `)`"));
            }
            arguments.push(self.expression(0)?);
        }
        let (fewest, most, given) = (function.arity - function.optional, function.arity, arguments.len());
        if !(fewest..=most).contains(&given) {
            let wanted = match most {
                1 => "1 argument".into(),
                _ if fewest == most => format!("{most} arguments"),
                _ => format!("{fewest} to {most} arguments"),
            };
            return Err(name.error(format_args!("`{}` takes {wanted}, not {given}", name.text)));
        }
        arguments.resize_with(most, || Field::constant(0f32).into());
        apply(name, function.build, &arguments)
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.next]
    }

    /// Stays on the last token once it is reached.
    fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token.class != Class::End);
        token
    }

    fn accept(&mut self, symbol: &str) -> bool {
        let is_next = self.peek().text == symbol;
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.accept(symbol) { Ok(()) } else { Err(self.peek().is_not(&format!("`{symbol}`"))) }
    }
}

fn literal(token: Token<'_>) -> Result<Operand> {
    match token.text.parse::<f32>() {
        Ok(number) if number.is_finite() => {
            Ok(Operand { field: Field::constant(number), whole: token.text.parse().ok() })
        }
        _ => Err(token.error("the number is too large")),
    }
}

fn member(of: &Field, name: Token<'_>) -> Result<Field> {
    let Some(axis) = ["x", "y", "z", "r", "g", "b"].iter().position(|&known| known == name.text) else {
        return Err(name.is_not("`x`, `y`, `z`, `r`, `g` or `b`"));
    };
    // A number counts as all three, as it does on a wire, so `a.x` works before anything is wired to `a`.
    component(of, axis % 3)
}
