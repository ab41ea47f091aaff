//! Shells, stars and their trails. Flight is in closed form, so any moment can be evaluated alone.

#![doc(hidden)]

mod age;
mod burn;
mod burst;
mod direction;
mod emit_stars;
mod flight;
mod launch;
mod live_trails;
mod motion;
mod offspring;
mod ports;
mod shell_size;
mod shots;
mod sparks;
mod star;
mod stars_at;
mod trails;
mod twinkle;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    let of_stars = [emit_stars::node, flight::node, trails::node, stars_at::node, age::node, burn::node];
    let of_shows = [shots::node, launch::node, burst::node, sparks::node, live_trails::node, twinkle::node];
    of_stars.into_iter().chain(of_shows).map(|node| node()).collect()
}
