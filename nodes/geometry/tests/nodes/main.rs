//! Runs the nodes through their ports, as a graph does.

#[macro_use]
#[path = "../../../../tests/common/node_tests.rs"]
mod common;

#[macro_use]
mod support;

mod best_view;
mod curves;
mod edit;
mod every_node;
mod expression;
mod fields;
mod flow;
mod lookups;
mod matching;
mod math;
mod meshes;
mod models;
mod polylines;
mod primitives;
mod scatter;
mod statistics;
mod subject;
mod volumes;
mod whole_fields;
mod wrangle;
