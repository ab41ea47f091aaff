//! Shells, stars and their trails. Flight is in closed form, so any moment can be evaluated alone.

#![doc(hidden)]

mod age;
mod burn;
mod burst;
mod emit_stars;
mod flight;
mod followed;
mod launch;
mod live_trails;
mod offspring;
mod palette;
mod ports;
mod shedding;
mod shell_size;
mod shots;
mod sparks;
mod star;
mod stars_at;
mod tracks;
mod trails;
mod twinkle;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    let of_stars = [emit_stars::node, flight::node, trails::node, stars_at::node, age::node, burn::node, palette::node];
    let of_shows = [shots::node, launch::node, burst::node, sparks::node, live_trails::node, twinkle::node];
    of_stars.into_iter().chain(of_shows).map(|node| node()).collect()
}
