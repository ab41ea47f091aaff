//! Arithmetic on single values and on fields alike.

mod color_ramp;
mod combine_xyz;
mod compare;
mod curve;
mod elementary;
mod expression;
mod functions;
mod lift;
mod logic;
mod map_range;
mod mix;
mod number_math;
mod operation;
mod separate_xyz;
mod value;
mod vector_math;

pub use expression::formula_words;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![
        value::node(),
        number_math::node(),
        vector_math::node(),
        combine_xyz::node(),
        separate_xyz::node(),
        map_range::node(),
        compare::node(),
        logic::node(),
        mix::node(),
        color_ramp::node(),
        curve::node(),
        expression::node(),
        expression::wrangle::node(),
    ]
}
