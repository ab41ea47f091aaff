//! Shapes made from numbers alone.

pub mod circle;
mod cuboid;
mod cylinder;
mod grid;
pub mod lattice;
mod line;
mod points;
mod sphere;
mod torus;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    [sphere::node, cuboid::node, grid::node, torus::node, cylinder::node, line::node, circle::node, points::node]
        .map(|node| node())
        .into()
}
