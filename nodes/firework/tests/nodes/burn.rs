//! `age`, and the looks that `burn` draws from it.

use glam::Vec3;
use senrin_core::Interpolation::Linear;
use senrin_core::{Color, Curve, Domain, Field, Geometry, Progress, Ramp, Time};

use crate::support::*;

fn age_and_seconds(points: &Geometry) -> Vec<Vec<f32>> {
    let read = |field: Field| field.evaluate(points, Domain::Point, Progress::default()).unwrap().values().unwrap();
    node("age").call_at(&[], Time::default()).unwrap().iter().map(|out| read(out.get().unwrap()).to_vec()).collect()
}

#[test]
fn age_counts_from_each_stars_birth_whatever_the_window() {
    let trails = call!("trails", stars = clocks(&[1.0, 3.0], 4.0), samples = 2, window = "between", start = 2, end = 6);
    assert_eq!(age_and_seconds(&trails), [[0.25, 1.0, 0.0, 0.75], [1.0, 4.0, 0.0, 3.0]]);
}

#[test]
fn a_star_with_no_life_is_already_at_its_end() {
    assert_eq!(age_and_seconds(&call!("stars_at", stars = clocks(&[1.0], 0.0), time = 1)), [[1.0], [0.0]]);
}

#[test]
fn burn_reads_its_ramp_and_curves_at_each_points_age() {
    let line = |from: f32, to: f32| Curve::through(Linear, &[(0.0, from), (1.0, to)]);
    let star = clocks(&[5.0], 4.0).with_attribute("color", Domain::Point, vec![Color(Vec3::Z)]);
    let burnt = call!(
        "burn",
        trails = call!("trails", stars = star, samples = 3),
        ramp = Ramp::through(Linear, &[(0.0, Vec3::X), (1.0, Vec3::Y)]),
        color_by_age = line(0.0, 1.0),
        brightness = 4,
        brightness_by_age = line(2.0, -1.0),
        radius = 2,
        radius_by_age = line(1.0, 3.0),
    );
    let colors = Vec::from_iter(on_points::<Color>(&burnt, "color").iter().map(|color| color.0));
    assert_points(&colors, &[Vec3::X, Vec3::new(0.25, 0.25, 0.5), Vec3::Z], 1e-6);
    assert_eq!(on_points::<f32>(&burnt, "brightness"), [8.0, 2.0, 0.0]);
    assert_eq!(on_points::<f32>(&burnt, "radius"), [2.0, 4.0, 6.0]);
}
