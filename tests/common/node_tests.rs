//! What the tests of the families of nodes share. Each takes this file in by its path, and uses a part of it.
#![allow(dead_code)]

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed};
use senrin_core::glam::Vec3;

/// Ports and their values, as `NodeType::call` takes them: `ports!(radius = 2)`.
macro_rules! ports {
    ($($port:ident = $value:expr),*) => {
        &[$((stringify!($port), senrin_core::Value::from(Clone::clone(&$value)))),*]
    };
}

pub fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn vector(reach: f32) -> impl Strategy<Value = Vec3> {
    proptest::array::uniform3(-reach..reach).prop_map(Vec3::from)
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
