//! `trails` and `stars_at`: which stars are seen, and when.

use glam::Vec3;
use senrin_core::{Domain, Geometry};

use crate::support::*;

fn xs(points: &Geometry) -> Vec<f32> {
    points.positions().iter().map(|point| point.x).collect()
}

#[test]
fn a_trail_spans_its_stars_life_and_carries_its_attributes() {
    let stars = clocks(&[0.0, 3.0], 2.0).with_attribute("id", Domain::Point, vec![7, 4]);
    let trails = call!("trails", stars = stars, samples = 3);
    let lines = Vec::from_iter(trails.polylines().iter().map(|line| (line.points(), line.closed)));
    assert_eq!(lines, [(0..3, false), (3..6, false)]);
    assert_eq!(on_points::<f32>(&trails, "t"), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0]);
    assert_eq!(xs(&trails), [0.0, 1.0, 2.0, 0.0, 1.0, 2.0]);
    assert_eq!(on_points::<i32>(&trails, "id"), [7, 7, 7, 4, 4, 4]);
    assert!(trails.attribute("velocity").is_none());
}

#[test]
fn a_window_cuts_trails_and_leaves_out_stars_that_do_not_burn_in_it() {
    let stars = clocks(&[0.0, 0.5, 1.5, 2.5, 3.0], 2.0);
    let between = |start: i32, end: i32| {
        call!("trails", stars = stars, samples = 2, window = "between", start = start, end = end)
    };
    let trails = between(2, 3);
    assert_eq!(on_points::<i32>(&trails, "id"), [1, 1, 2, 2, 3, 3]);
    assert_eq!(on_points::<f32>(&trails, "t"), [2.0, 2.5, 2.0, 3.0, 2.5, 3.0]);
    assert_eq!(xs(&trails), [1.5, 2.0, 0.5, 1.5, 0.0, 0.5]);
    assert!([between(2, 2), between(3, 2), between(8, 9)].iter().all(Geometry::is_empty));
}

#[test]
fn stars_at_a_time_are_those_that_burn_then() {
    let points = call!("stars_at", stars = clocks(&[0.0, 1.0, 2.5, 3.0, 3.5], 2.0), time = 3);
    assert_eq!(on_points::<i32>(&points, "id"), [1, 2, 3]);
    assert_eq!(xs(&points), [2.0, 0.5, 0.0]);
    assert_eq!(on_points::<f32>(&points, "t"), [3.0; 3]);
    assert_eq!(on_points::<Vec3>(&points, "velocity"), [Vec3::X; 3]);
}

#[test]
fn every_star_has_each_age_from_zero_to_one_and_no_other() {
    let births = Vec::from_iter((0..100).map(|i| i as f32 * 0.37));
    for life in [2.0, 0.0] {
        let at = |age: f32| call!("stars_at", stars = clocks(&births, life), clock = "age", time = age);
        for age in [0.0, 1e-9, 0.3, 1.0] {
            assert_points(at(age).positions(), &[age * life * Vec3::X; 100], 1e-6);
            on_points(&at(age), "t")
                .into_iter()
                .zip(&births)
                .for_each(|(t, birth)| assert_near(t, birth + age * life, 1e-5));
        }
        assert!(at(-0.5).is_empty() && at(1.5).is_empty());
    }
}

#[test]
fn more_points_than_fit_in_memory_are_an_error() {
    assert!(error!("trails", stars = at_origin(1_000_000), samples = 1_000_000).contains("memory"));
}
