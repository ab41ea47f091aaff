//! Works the editor with a pointer and keys, as an artist does. Only `pictures` needs a graphics driver.

mod animation;
mod artist;
mod baking;
mod canvas;
mod cues;
mod evaluation;
mod files;
mod help;
mod journey;
mod large_graphs;
mod liquid_tools;
mod panels;
mod parts;
mod pictures;
mod preset_library;
mod presets;
mod random_use;
#[path = "../common/soak.rs"]
mod soak;
mod typing;
mod undo;
mod viewport;
mod zones;
