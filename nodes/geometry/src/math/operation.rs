//! What `math` and `vector_math` share: an `operation` port that picks a function, and its arguments.

use senrin_core::{Context, Field, Input, Result};

use super::functions::{FUNCTIONS, Function, Group};

pub struct Operations(Vec<(&'static str, &'static Function)>);

impl Operations {
    pub fn of(groups: &[Group]) -> Self {
        Self(FUNCTIONS.iter().filter(|f| groups.contains(&f.group)).map(|f| (f.name, f)).collect())
    }

    pub fn port(&self) -> Input {
        let help = "The function, named as in formulas. It takes `a`, `b` and `c` in order, and angles in radians.";
        Input::choice("operation", &self.0, help)
    }

    /// Hides `input` from the functions that take fewer than `arity` arguments.
    pub fn argument(&self, arity: usize, input: Input) -> Input {
        input.only_when("operation", self.0.iter().filter(|option| option.1.arity >= arity).map(|option| option.0))
    }

    pub fn apply(&self, ctx: &Context<'_>) -> Result<Field> {
        let function = ctx.choice("operation", &self.0)?;
        let arguments = ["a", "b", "c"][..function.arity].iter().map(|port| ctx.get(port));
        (function.build)(&arguments.collect::<Result<Vec<Field>>>()?)
    }
}
