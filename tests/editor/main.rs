//! Works the editor with a pointer and keys, as an artist does. Only `pictures` needs a graphics driver.

mod artist;
mod baking;
mod canvas;
mod evaluation;
mod files;
mod journey;
mod liquid_tools;
mod panels;
mod parts;
mod pictures;
mod presets;
mod random_use;
#[path = "../common/soak.rs"]
mod soak;
mod undo;
mod zones;
