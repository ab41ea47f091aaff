//! The document, the evaluator and the command line, from outside. One binary, since linking is slow.

mod bad_input;
mod caching;
mod command_line;
mod destinations;
mod editing;
mod every_node;
mod extremes;
mod files;
mod format_1;
mod graph_nodes;
mod groups;
mod killed;
mod layers;
mod liquid_edit;
mod memory;
mod migrations;
mod movies;
mod packing;
mod pipeline;
mod presets;
mod random_graphs;
mod released_names;
mod scheduling;
mod shipped_graphs;
mod show;
mod sim_cache;
#[path = "../common/soak.rs"]
mod soak;
mod stale_inputs;
mod support;
mod time;
