//! `sparks`, `live_trails` and `twinkle`.

use std::collections::HashMap;

use glam::Vec3;
use senrin_core::{Domain, Field, Geometry};

use crate::support::*;

#[test]
fn sparks_leave_their_star_where_it_is_at_the_rate_asked_for() {
    let sparks =
        at!(6, "sparks", parents = clocks(&[1.0], 10.0), rate = 500, life = 2, life_jitter = 0, shutter = 0).remove(0);
    assert!(sparks.positions().len().abs_diff(1000) <= 1);
    for (position, birth) in sparks.positions().iter().zip(on_points::<f32>(&sparks, "birth")) {
        assert!((4.0..=6.0).contains(&birth));
        assert_points(&[*position], &[Vec3::X * (birth - 1.0)], 1e-4);
    }
}

#[test]
fn a_spark_is_the_same_at_every_frame_that_has_it() {
    let by_id = |seconds: f32| {
        let sparks = at!(seconds, "sparks", parents = clocks(&[0.0, 0.5], 10.0), life = 2).remove(0);
        HashMap::<i32, Vec3>::from_iter(on_points(&sparks, "id").into_iter().zip(on_points(&sparks, "velocity")))
    };
    let (earlier, later) = (by_id(3.0), by_id(3.3));
    let shared = Vec::from_iter(earlier.iter().filter_map(|(id, velocity)| Some((velocity, later.get(id)?))));
    assert!(shared.len() > 100 && shared.iter().all(|(before, after)| before == after));
}

#[test]
fn a_live_trail_covers_the_shutter_and_fades_along_its_tail() {
    let stars = clocks(&[0.0, -20.0, 7.0], 10.0);
    let trails = at!(5, "live_trails", stars = stars, shutter = 1, tail = 2, tail_gain = 0.8, detail = 1).remove(0);
    assert_points(trails.positions(), &[2.0, 3.0, 4.0, 5.0].map(|x| Vec3::X * x), 1e-5);
    assert_eq!(on_points::<f32>(&trails, "gain"), [0.0, 0.2, 1.0, 1.0]);
}

#[test]
fn each_style_of_twinkle_keeps_the_mean_and_stars_are_out_of_step() {
    let levels = |style: &str, id: i32| {
        let times = at_origin(20_000).with_attribute(
            "t",
            Domain::Point,
            Vec::from_iter((0..20_000).map(|i| i as f32 * 0.0317)),
        );
        let trail: Geometry = times.with_attribute("id", Domain::Point, vec![id; 20_000]);
        let field: Field = node("twinkle").call(&[("style", style.into()), ("mean", 3.into())]).unwrap();
        field.evaluate(&trail, Domain::Point, Default::default()).unwrap().values::<f32>().unwrap().to_vec()
    };
    for style in ["flicker", "glitter", "strobe"] {
        assert_near(levels(style, 1).iter().sum::<f32>() / 20_000.0, 3.0, 0.2);
    }
    // Two stars that are each lit a fifth of the time are lit together for a twenty-fifth.
    let together = levels("strobe", 1).iter().zip(levels("strobe", 2)).filter(|(a, b)| **a > 0.0 && *b > 0.0).count();
    assert_near(together as f32 / 20_000.0, 0.04, 0.01);
}
