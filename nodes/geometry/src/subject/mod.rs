//! The thing in a model that a person would name, and the side to see it from.

mod best_view;
mod find_subject;
mod piece;
mod scenery;
mod strays;
mod telling;
mod upright;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![find_subject::node(), best_view::node()]
}
