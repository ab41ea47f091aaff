//! Stars and their trails. Flight is in closed form, so any moment can be evaluated alone.

mod age;
mod burn;
mod emit_stars;
mod flight;
mod motion;
mod star;
mod stars_at;
mod trails;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![emit_stars::node(), flight::node(), trails::node(), stars_at::node(), age::node(), burn::node()]
}
