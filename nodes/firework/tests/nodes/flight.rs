use glam::{DVec3, Vec3, vec3};
use proptest::prelude::*;
use senrin_core::{Domain, Geometry};

use crate::support::*;

const START: Vec3 = vec3(3.0, -2.0, 10.0);

fn star(velocity: Vec3, life: f32) -> Geometry {
    let point = Geometry::from_points(vec![START]).with_attribute("velocity", Domain::Point, vec![velocity]);
    call!("emit_stars", points = point, speed = 0, life = life)
}

/// Position and velocity, as `stars_at` has them and as a trail's last point does.
#[track_caller]
fn assert_ends_at(star: &Geometry, expected: [DVec3; 2]) {
    let trail = call!("trails", stars = *star, samples = 500, velocity = true);
    for path in [call!("stars_at", stars = *star, clock = "age", time = 1), trail] {
        let found = [*path.positions().last().unwrap(), on_points(&path, "velocity").pop().unwrap()];
        assert_points(&found, &expected.map(|v| v.as_vec3()), 5e-4);
    }
}

fn runge_kutta(mut state: [DVec3; 2], seconds: f64, acceleration: impl Fn(DVec3) -> DVec3) -> [DVec3; 2] {
    let h = seconds / 1000.0;
    for _ in 0..1000 {
        let slope = |before: [DVec3; 2], step: f64| {
            let velocity = state[1] + before[1] * step;
            [velocity, acceleration(velocity)]
        };
        let a = slope(state, 0.0);
        let b = slope(a, h / 2.0);
        let c = slope(b, h / 2.0);
        let d = slope(c, h);
        state = [0, 1].map(|i| state[i] + (a[i] + 2.0 * (b[i] + c[i]) + d[i]) * (h / 6.0));
    }
    state
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn flight_agrees_with_numerical_integration(
        (velocity, gravity, wind) in (vector(100.0), vector(20.0), vector(20.0)),
        drag in prop_oneof![Just(0f32), (-12f32..-1.0).prop_map(|power| 10f32.powf(power)), 0.1f32..20.0],
        seconds in 0.01f32..6.0,
    ) {
        let star = call!("flight", stars = star(velocity, seconds), drag = drag, gravity = gravity, wind = wind);
        let acceleration = |v| gravity.as_dvec3() + f64::from(drag) * (wind.as_dvec3() - v);
        assert_ends_at(&star, runge_kutta([START.into(), velocity.into()], seconds.into(), acceleration));
    }

    #[test]
    fn flight_agrees_with_the_textbook(
        (velocity, gravity, wind) in (vector(100.0), vector(20.0), vector(20.0)),
        drag in 0.01f32..50.0,
        seconds in 0.01f32..6.0,
    ) {
        let star = call!("flight", stars = star(velocity, seconds), drag = drag, gravity = gravity, wind = wind);
        let (r, t) = (f64::from(drag), f64::from(seconds));
        let terminal = wind.as_dvec3() + gravity.as_dvec3() / r;
        let (excess, left) = (velocity.as_dvec3() - terminal, (-r * t).exp());
        assert_ends_at(&star, [START.as_dvec3() + terminal * t + excess * (1.0 - left) / r, terminal + excess * left]);
    }
}

#[test]
fn with_next_to_no_drag_it_is_a_parabola_that_wind_cannot_move() {
    let star = star(vec3(5.0, 0.0, 30.0), 2.0);
    let parabola = [START + vec3(10.0, 0.0, 60.0 - 2.0 * 9.81), vec3(5.0, 0.0, 30.0 - 2.0 * 9.81)].map(DVec3::from);
    assert_ends_at(&star, parabola);
    for drag in [0.0, 1e-44, 1e-20, 1e-7] {
        assert_ends_at(&call!("flight", stars = star, drag = drag, wind = 20.0 * Vec3::Y), parabola);
    }
}

#[test]
fn a_star_settles_to_the_wind_plus_gravity_over_drag() {
    for drag in [0.5, 3.0, 1e4] {
        let star = call!("flight", stars = star(Vec3::splat(80.0), 100.0), drag = drag, wind = 4.0 * Vec3::X);
        let late = call!("stars_at", stars = star, time = 60);
        assert_points(&on_points(&late, "velocity"), &[vec3(4.0, 0.0, -9.81 / drag)], 1e-5);
    }
}

#[test]
fn a_plain_point_falls_as_before_when_merged_with_a_star_that_has_a_flight() {
    let floating = call!("flight", stars = star(Vec3::ZERO, 5.0), gravity = Vec3::ZERO);
    let both = Geometry::merge(&[Geometry::from_points(vec![START]), floating]).unwrap();
    let later = call!("stars_at", stars = both, clock = "seconds", time = 1);
    assert_points(later.positions(), &[START - Vec3::Z * 9.81 / 2.0, START], 1e-5);
}
