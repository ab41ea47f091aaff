//! Shells, stars and their trails. Flight is in closed form, so any moment can be evaluated alone.

#![doc(hidden)]

mod age;
mod burn;
mod burst;
pub mod cue_sheet;
mod cues;
mod drift_smoke;
mod emit_stars;
mod flaws;
mod flight;
mod followed;
mod launch;
mod live_trails;
mod offspring;
mod palette;
mod ports;
mod salt;
mod shed_smoke;
mod shedding;
mod shell_size;
mod shots;
mod sparks;
mod star;
mod stars_at;
mod tracks;
mod trails;
mod twinkle;

pub use cues::CUE_EXTENSIONS;
pub use salt::SALTS;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    let of_stars = [emit_stars::node, flight::node, trails::node, stars_at::node, age::node, burn::node, palette::node];
    let of_shows = [shots::node, launch::node, burst::node, sparks::node, live_trails::node, twinkle::node];
    let of_footage = [cues::node, salt::node, shed_smoke::node, drift_smoke::node];
    of_stars.into_iter().chain(of_shows).chain(of_footage).map(|node| node()).collect()
}
