//! The `expression` node. Its language is described in `docs/expressions.md`.

mod operators;
mod parser;
mod scope;
mod tokens;
pub mod wrangle;

use std::sync::Arc;

use senrin_core::{Context, Family, Field, Input, Kind, NodeType, PortType, Result, Time, Value};

use crate::ports;

const VARIABLES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

pub fn node() -> NodeType {
    let help = "Computes a formula, such as `sin(position.x * a) * @radius`. It works on numbers, vectors and \
                colours.";
    let formula = "The formula. It can use `a` to `f`, `position`, `normal`, `index`, `id`, `time`, `frame`, and attributes as `@name`.";
    let node = NodeType::new("expression", Family::Math, help, compute)
        .input(Input::text("formula", "a", formula).syntax(|formula| check_with(formula, parser::compile)))
        .uses_time_if(reads_time)
        .output(ports::value(PortType::Numeric, "The result: a field if the formula reads one."));
    with_variables(node)
}

/// The names that any formula knows. A function's ends in `(`.
pub fn formula_words() -> Vec<String> {
    let functions = super::functions::FUNCTIONS.iter().map(|function| format!("{}(", function.name));
    scope::Scope::standard(Time::default()).variable_names().chain(functions).collect()
}

fn with_variables(node: NodeType) -> NodeType {
    let variable = |name| ports::numeric(name, 0.0, &format!("The value of `{name}` in the formula."));
    VARIABLES.map(variable).into_iter().fold(node, NodeType::input)
}

fn scope_of(ctx: &Context<'_>) -> Result<scope::Scope> {
    let mut scope = scope::Scope::standard(ctx.time());
    for name in VARIABLES {
        scope.define(name, ctx.get(name)?);
    }
    Ok(scope)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let field = parser::compile(&ctx.get::<Arc<str>>("formula")?, scope_of(ctx)?);
    Ok(vec![field.map_err(|error| error.within("port `formula`"))?.into()])
}

fn reads_time(formula: &str) -> bool {
    let is_time =
        |token: &tokens::Token<'_>| token.class == tokens::Class::Name && scope::TIME_NAMES.contains(&token.text);
    tokens::split(formula).is_ok_and(|tokens| tokens.iter().any(is_time))
}

/// The variables' types are not known yet, so a formula is wrong only if no choice of numbers and vectors suits it.
fn check_with<T>(formula: &str, parse: fn(&str, scope::Scope) -> Result<T>) -> Result<()> {
    let compile = |vectors: u32| {
        let mut scope = scope::Scope::standard(Time::default());
        for (bit, name) in VARIABLES.into_iter().enumerate() {
            scope
                .define(name, Field::attribute(name, if vectors >> bit & 1 == 1 { Kind::Vector } else { Kind::Float }));
        }
        parse(formula, scope).map(drop)
    };
    if (1..1 << VARIABLES.len()).any(|vectors| compile(vectors).is_ok()) { Ok(()) } else { compile(0) }
}

#[cfg(test)]
mod tests {
    use crate::math::functions::FUNCTIONS;

    #[test]
    fn the_manual_lists_every_function_and_limit() {
        let manual = include_str!("../../../../../docs/expressions.md");
        for function in FUNCTIONS {
            assert!(manual.contains(&format!("`{}(", function.name)), "`{}` is missing", function.name);
        }
        assert!(manual.contains(&format!("{} characters", super::tokens::LONGEST_FORMULA)));
        assert!(manual.contains(&format!("{} levels", super::parser::DEEPEST_NESTING)));
    }
}
