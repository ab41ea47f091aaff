//! `launch` and `burst`.

use glam::Vec3;
use proptest::prelude::*;
use senrin_core::{Color, Domain, Field, Geometry};

use crate::support::*;

/// Steps the equation of flight, which the nodes solve in closed form. Returns the highest point.
fn apex(mut velocity: f64, drag: f64) -> f64 {
    let (mut height, step) = (0.0, 1e-4);
    while velocity > 0.0 {
        velocity -= (9.81 + drag * velocity) * step;
        height += velocity * step;
    }
    height
}

#[test]
fn shell_numbers_give_the_published_heights_and_radii() {
    for (number, height, radius) in
        [(2.5, 80.0, 25.0), (3.0, 120.0, 30.0), (4.0, 160.0, 65.0), (5.0, 190.0, 85.0), (10.0, 330.0, 160.0)]
    {
        let launched = at!(1, "launch", number = number as f32, flaws = 0);
        let (speed, drag) =
            (on_points::<Vec3>(&launched[0], "velocity")[0].z, on_points::<f32>(&launched[0], "drag")[0]);
        assert_near(apex(speed.into(), drag.into()) as f32, height, 0.1);
        assert_points(launched[1].positions(), &[Vec3::Z * height], 0.01);

        let stars = call!("burst", parents = launched[1], jitter = 0, life_jitter = 0, gravity = Vec3::ZERO);
        let ends = call!("stars_at", stars = stars, clock = "age");
        assert_eq!(ends.positions().len(), 300);
        ends.positions().iter().for_each(|end| assert_near(end.distance(Vec3::Z * height), radius, 0.05));
    }
}

#[test]
fn only_the_shells_in_the_air_come_out_and_they_are_the_same_in_any_show() {
    let show = |rounds: i32| call!("shots", rounds = rounds, interval = 1);
    let [short, long] = [40, 4000].map(|rounds| at!(30.5, "launch", shots = show(rounds), flaws = 0));
    assert!(short == long);
    // Each climbs for 4.95 s, and is seen for two lives of 2.3 s.
    assert_eq!(on_points::<f32>(&long[0], "birth"), Vec::from_iter((21..=30).map(|second| second as f32)));
}

#[test]
fn each_shell_has_its_own_seed_colour_and_size() {
    let shots = at_origin(2).with_attribute("id", Domain::Point, vec![7, 7]);
    let shots = shots.with_attribute("size", Domain::Point, vec![3f32, 10.0]);
    let size = Field::attribute_or("size", 0f32);
    let bursts = at!(1, "launch", shots = shots, number = size, color = size, flaws = 0).remove(1);
    assert_points(bursts.positions(), &[Vec3::Z * 120.0, Vec3::Z * 330.0], 0.01);
    let stars = call!("burst", parents = bursts, count = 1, inherit = 0);
    assert_eq!(on_points::<Color>(&stars, "color"), [3.0, 10.0].map(|level| Color(Vec3::splat(level))));
    let ways = on_points::<Vec3>(&stars, "velocity");
    assert!(ways[0].angle_between(ways[1]) > 0.01);
}

#[test]
fn a_burst_is_an_even_sphere_or_cone() {
    let ways = |spread: i32| {
        let stars = call!("burst", count = 2000, spread = spread, tumble = 0, parents = at_origin(1));
        Vec::from_iter(on_points::<Vec3>(&stars, "velocity").iter().map(|velocity| velocity.normalize()))
    };
    // The centroid of a spherical cap is halfway from its rim's plane to its pole.
    for (spread, centroid) in [(180, 0.0), (90, 0.5), (60, 0.75)] {
        assert_points(&[ways(spread).iter().sum::<Vec3>() / 2000.0], &[Vec3::Z * centroid], 0.005);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_pattern_keeps_its_shape(pattern in proptest::collection::vec(vector(5.0), 2..9), drag in 0f32..5.0) {
        let farthest = pattern.iter().map(|point| point.length()).fold(0.0, f32::max);
        let stars = call!(
            "burst", parents = at_origin(1), pattern = Geometry::from_points(pattern.clone()), radius = 40, drag = drag,
            jitter = 0, life_jitter = 0, tumble = 0, spin = 0, gravity = Vec3::ZERO,
        );
        let expected = Vec::from_iter(pattern.iter().map(|point| *point * 40.0 / farthest));
        assert_points(call!("stars_at", stars = stars, clock = "age").positions(), &expected, 0.01);
    }
}

#[test]
fn too_many_stars_are_refused() {
    assert!(error!("burst", parents = at_origin(100_000), count = 10_000_000).contains("stars"));
}
