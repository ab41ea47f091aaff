//! Nodes that move, measure, combine and label geometry.

mod bounds;
mod copy_to_points;
mod count;
mod delete;
mod fit;
mod instance;
mod match_points;
mod merge;
mod morph;
mod pick_parts;
mod remove_attribute;
mod set_attribute;
mod set_position;
mod sort;
mod statistics;
mod transform;

pub use set_attribute::overwritten;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![
        transform::node(),
        fit::node(),
        bounds::node(),
        count::node(),
        statistics::node(),
        merge::node(),
        delete::node(),
        pick_parts::node(),
        copy_to_points::node(),
        instance::node(),
        instance::of_pieces(),
        instance::realize(),
        sort::node(),
        match_points::node(),
        morph::node(),
        set_position::node(),
        set_attribute::node(),
        remove_attribute::node(),
    ]
}
