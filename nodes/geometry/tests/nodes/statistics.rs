use senrin_core::{Geometry, Result, Value};

use crate::support::*;

fn figures(outputs: Result<Vec<Value>>) -> Vec<f32> {
    outputs.unwrap().iter().map(|figure| figure.get().unwrap()).collect()
}

#[test]
fn gives_the_min_max_mean_and_sum_of_the_selection() {
    let (points, x) = (Geometry::from_points(along_x(&[4.0, -3.0, 9.0, 2.0])), formula("position.x"));
    let of = |selection| figures(outputs!("statistics", geometry = points, value = x, selection = formula(selection)));
    assert_eq!(of("index >= 0"), [-3.0, 9.0, 3.0, 12.0]);
    assert_eq!(of("index < 2"), [-3.0, 4.0, 0.5, 1.0]);
    assert_eq!(of("index > 9"), [0.0; 4]);
}

#[test]
fn measures_on_the_chosen_domain() {
    let cube: Geometry = call!("box");
    let on = |domain| figures(outputs!("statistics", geometry = cube, value = 1, domain = domain))[3];
    assert_eq!(senrin_core::Domain::OPTIONS.iter().map(|option| on(option.0)).sum::<f32>(), 8.0 + 12.0);
}

#[test]
fn a_sum_keeps_small_terms_and_refuses_to_overflow() {
    let points = Geometry::from_points(along_x(&[1e9, 1.0, -1e9]));
    assert_eq!(figures(outputs!("statistics", geometry = points, value = formula("position.x")))[3], 1.0);
    assert!(error!("statistics", geometry = points, value = f32::MAX).contains("too large"));
}
