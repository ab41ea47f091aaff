use std::collections::BTreeSet;

use glam::{Vec3, vec3};
use proptest::prelude::*;
use senrin_core::{Domain, Geometry};

use crate::support::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn shape_one_stays_a_scaled_copy(
        points in prop::collection::vec(vector(5.0), 1..20), center in vector(3.0), t in 0f32..2.0,
    ) {
        let mesh = Geometry::from_points(points.clone());
        let stars = call!("emit_stars", points = mesh, speed = 40, jitter = 0, shape = 1, center = center);
        let burst = call!("stars_at", stars = call!("flight", stars = stars, drag = 2), time = t);
        let reach = (1.0 - (-2.0 * t).exp()) / 2.0;
        let scale = 1.0 + 40.0 * reach / points.iter().map(|point| point.distance(center)).fold(0.0, f32::max);
        let middle = center - Vec3::Z * 9.81 * (t - reach) / 2.0;
        assert_points(burst.positions(), &Vec::from_iter(points.iter().map(|p| middle + (p - center) * scale)), 1e-4);
    }
}

#[test]
fn shape_zero_follows_the_normal_and_values_between_blend() {
    let points = Geometry::from_points(vec![Vec3::X, 2.0 * Vec3::Y]);
    let points = points.with_attribute("normal", Domain::Point, vec![7.0 * Vec3::Z, Vec3::NEG_X]);
    let launch =
        |shape: f32| on_points(&call!("emit_stars", points = points, speed = 8, jitter = 0, shape = shape), "velocity");
    assert_points(&launch(0.0), &[8.0 * Vec3::Z, -8.0 * Vec3::X], 1e-6);
    assert_points(&launch(0.25), &[vec3(1.0, 0.0, 6.0), vec3(-6.0, 2.0, 0.0)], 1e-6);
}

#[test]
fn jitter_is_uniform_between_its_bounds() {
    let points = Geometry::from_points(vec![Vec3::X; 4000]);
    let stars = call!("emit_stars", points = points, speed = 10, jitter = 0.2, life = 4, life_jitter = 0.5);
    let speeds = Vec::from_iter(on_points::<Vec3>(&stars, "velocity").iter().map(|velocity| velocity.x));
    let lives = on_points::<f32>(&stars, "life");
    let both_high = speeds.iter().zip(&lives).filter(|&(&speed, &life)| speed > 10.0 && life > 4.0).count();
    assert_near(both_high as f32 / 4000.0, 0.25, 0.03);
    for (mut values, low) in [(speeds, 8.0), (lives, 2.0)] {
        values.sort_by(f32::total_cmp);
        assert!(values[0] >= low && values[3999] <= low + 4.0);
        values.iter().enumerate().for_each(|(rank, &value)| assert_near(value, low + rank as f32 / 1000.0, 0.12));
    }
}

#[test]
fn jitter_goes_by_id_and_seed_not_by_order() {
    let launch = |ids: Vec<i32>, seed: i32| {
        let points = Geometry::from_points(vec![Vec3::X; ids.len()]).with_attribute("id", Domain::Point, ids);
        on_points::<Vec3>(&call!("emit_stars", points = points, seed = seed), "velocity")
    };
    assert_eq!(launch(vec![4, 9, 2], 0)[1], launch(vec![9], 0)[0]);
    assert_ne!(launch(vec![9], 1), launch(vec![9], 0));
}

#[test]
fn sparks_start_where_and_when_their_trail_passed_with_a_share_of_its_velocity() {
    let parents = call!("flight", stars = clocks(&[1.0, 5.0], 2.0), drag = 0, gravity = -2.0 * Vec3::Z);
    let trails = call!("trails", stars = parents, samples = 3, velocity = true);
    let sparks = call!("emit_stars", points = trails, speed = 0, inherit = 0.5, life = 1);
    let flown = [0.0, 1.0, 2.0, 0.0, 1.0, 2.0];
    assert_points(sparks.positions(), &flown.map(|t| vec3(t, 0.0, -t * t)), 1e-6);
    assert_points(&on_points(&sparks, "velocity"), &flown.map(|t| vec3(0.5, 0.0, -t)), 1e-6);
    assert_eq!(on_points::<f32>(&sparks, "birth"), [1.0, 2.0, 3.0, 5.0, 6.0, 7.0]);
    assert_eq!(on_points::<f32>(&sparks, "life"), [1.0; 6]);
    assert_eq!(BTreeSet::from_iter(on_points::<i32>(&sparks, "id")).len(), 6);
}

#[test]
fn a_star_launched_from_another_with_no_push_carries_on_its_flight() {
    let fly = |stars: Geometry| call!("flight", stars = stars, drag = 0.7, wind = Vec3::Y);
    let parent = fly(clocks(&[1.0], 4.0));
    let child = fly(call!("emit_stars", points = call!("stars_at", stars = parent, time = 2.5), speed = 0));
    let [parent, child] = [parent, child].map(|star| call!("stars_at", stars = star, time = 4));
    assert_points(child.positions(), parent.positions(), 1e-5);
}
