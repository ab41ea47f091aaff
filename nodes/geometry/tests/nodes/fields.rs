use glam::Vec3;
use senrin_core::{Domain, Field, Geometry, Kind, Progress};

use crate::support::*;

fn cloud() -> Geometry {
    call!("points", count = 40_000, position = formula("vec(index % 200, floor(index / 200), 0)"))
}

fn mean(values: impl IntoIterator<Item = f32>) -> f64 {
    let values: Vec<f64> = values.into_iter().map(f64::from).collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn sources_read_the_geometry() {
    let sphere: Geometry = call!("sphere", subdivisions = 0);
    assert_points(&on_points(&call!("position"), &sphere), sphere.positions());
    assert_points(&on_points(&call!("normal"), &sphere), sphere.positions());
    let named = sphere.with_attribute("id", Domain::Point, vec![5; 12]);
    assert_eq!(on_points::<i32>(&call!("index"), &named), Vec::from_iter(0..12));
    assert_eq!(on_points::<i32>(&call!("id"), &named), [5; 12]);
}

#[test]
fn get_attribute_knows_types_and_can_fall_back() {
    let point = Geometry::from_points(vec![Vec3::ZERO]).with_attribute("heat", Domain::Point, vec![2.5f32]);
    assert_eq!(Field::kind(&call!("get_attribute", name = "velocity")), Kind::Vector);
    assert_eq!(on_points::<f32>(&call!("get_attribute", name = "heat", type = "integer"), &point), [2.0]);
    assert_eq!(on_points::<f32>(&call!("get_attribute", name = "age", optional = true, fallback = 3), &point), [3.0]);
    let misspelt: Field = call!("get_attribute", name = "haet");
    assert!(misspelt.evaluate(&point, Domain::Point, Progress::default()).unwrap_err().to_string().contains("`heat`"));
}

#[test]
fn polyline_fraction_counts_or_measures() {
    let fractions = |xs: &[f32], closed, mode: &str| {
        on_points::<f32>(&call!("polyline_fraction", mode = mode), &polyline(along_x(xs), closed))
    };
    assert_eq!(fractions(&[0.0, 1.0, 4.0], false, "index"), [0.0, 0.5, 1.0]);
    assert_eq!(fractions(&[0.0, 1.0, 4.0], false, "length"), [0.0, 0.25, 1.0]);
    assert_eq!(fractions(&[0.0, 1.0, 4.0], true, "length"), [0.0, 0.125, 0.5]);
    assert_eq!(fractions(&[2.0, 2.0, 2.0], false, "length"), [0.0, 0.5, 1.0]);
    assert_eq!(fractions(&[2.0], false, "index"), [0.0]);
}

#[test]
fn random_values_have_their_distributions() {
    let cloud = cloud();
    let numbers = on_points::<f32>(&call!("random", min = 2, max = 8), &cloud);
    assert!(numbers.iter().all(|number| (2.0..=8.0).contains(number)));
    assert_near(mean(numbers.iter().map(|number| (number - 5.0).powi(2))), 3.0, 0.05);
    let dice = on_points::<i32>(&call!("random", type = "integer", min = 1, max = 6), &cloud);
    (1..=6).for_each(|face| assert_near(mean(dice.iter().map(|&die| f32::from(die == face))), 1.0 / 6.0, 0.01));
    assert_near(mean(on_points(&call!("random", type = "chance", probability = 0.2), &cloud)), 0.2, 0.01);
    let vectors = on_points::<Vec3>(&call!("random", type = "vector", max = glam::vec3(2.0, 4.0, 0.0)), &cloud);
    assert_near(mean(vectors.iter().map(|v| v.x * v.y + v.z)), 2.0, 0.03);
    let directions = on_points::<Vec3>(&call!("random", type = "direction"), &cloud);
    for axis in 0..3 {
        assert_near(mean(directions.iter().map(|d| d[axis])), 0.0, 0.01);
        assert_near(mean(directions.iter().map(|d| d[axis].powi(4))), 0.2, 0.01);
    }
}

#[test]
fn random_follows_the_id_and_the_seed() {
    let points = Geometry::from_points(vec![Vec3::ZERO; 3]).with_attribute("id", Domain::Point, vec![4, 9, 4]);
    let (four, nine): (f32, f32) = (call!("random", id = 4, seed = 2), call!("random", id = 9, seed = 2));
    assert_eq!(on_points::<f32>(&call!("random", seed = 2), &points), [four, nine, four]);
    assert_eq!(on_points::<f32>(&formula("random(id, 2)"), &points), [four, nine, four]);
    assert!(four != nine && four != f32::clone(&call!("random", id = 4, seed = 3)));
}

#[test]
fn noise_is_centred_smooth_and_alive_on_whole_coordinates() {
    let cloud = cloud();
    let here = on_points::<f32>(&call!("noise"), &cloud);
    assert!(here.iter().all(|value| (0.0..=1.0).contains(value)));
    assert_near(mean(here.clone()), 0.5, 0.01);
    assert!(mean(here.iter().map(|value| (value - 0.5).abs())) > 0.03);
    let change = |field: Field| mean(on_points::<f32>(&field, &cloud).iter().zip(&here).map(|(a, b)| (a - b).abs()));
    assert!((1e-5..2e-3).contains(&change(call!("noise", position = formula("position + 0.001")))));
    assert!((1e-5..2e-3).contains(&change(call!("noise", phase = 0.001))));
    assert!(change(call!("noise", seed = 1)) > 0.03);
    let vectors = on_points::<Vec3>(&outputs!("noise", octaves = 1).unwrap()[1].get().unwrap(), &cloud);
    assert_near(mean(vectors.iter().map(|v| v.x * v.y + v.y * v.z)), 0.0, 0.005);
    assert_eq!(vectors, on_points::<Vec3>(&formula("noise_vector(position)"), &cloud));
}
