use glam::{Vec3, vec3};
use senrin_core::{Color, Curve, Interpolation, Value};

#[track_caller]
fn assert_gives(outputs: senrin_core::Result<Vec<Value>>, expected: impl Into<Value>) {
    assert_eq!(outputs.unwrap()[0], expected.into());
}

#[test]
fn math_takes_its_arguments_in_order() {
    assert_gives(outputs!("math", operation = "subtract", a = 5.0, b = 3.0), 2.0);
    assert_gives(outputs!("math", operation = "divide", a = 1, b = 2), 0.5);
    assert_gives(outputs!("math", operation = "multiply_add", a = 2.0, b = 3.0, c = 4.0), 10.0);
    assert_gives(outputs!("math", operation = "multiply", a = Color::WHITE, b = 2), Color::new(2.0, 2.0, 2.0));
    assert_gives(outputs!("value", value = Vec3::X), Vec3::X);
}

#[test]
fn vector_math_gives_both_a_vector_and_a_number() {
    let both =
        |operation: &str| outputs!("vector_math", operation = operation, a = vec3(3.0, 0.0, 4.0), b = 2).unwrap();
    assert_eq!(both("multiply"), [vec3(6.0, 0.0, 8.0).into(), Value::Float(10.0)]);
    assert_eq!(both("dot"), [Vec3::splat(14.0).into(), Value::Float(14.0)]);
}

#[test]
fn vectors_combine_and_separate() {
    assert_gives(outputs!("combine_xyz", x = 1, y = 2, z = 3), vec3(1.0, 2.0, 3.0));
    assert_eq!(outputs!("separate_xyz", vector = vec3(1.0, 2.0, 3.0)).unwrap(), [1.0, 2.0, 3.0].map(Value::Float));
}

#[test]
fn map_range_clamps_eases_and_survives_an_empty_range() {
    assert_gives(outputs!("map_range", value = 3, from_min = 2, from_max = 6, to_min = 10, to_max = 2), 8.0);
    assert_gives(outputs!("map_range", value = 3, to_max = 2), 2.0);
    assert_gives(outputs!("map_range", value = 3, to_max = 2, clamp = false), 6.0);
    assert_gives(outputs!("map_range", value = 0.25, to_max = 32, interpolation = "smooth"), 5.0);
    assert_gives(outputs!("map_range", value = 3, from_max = 0, to_min = 7), 7.0);
}

#[test]
fn comparisons_and_gates_follow_their_truth_tables() {
    let table = |operation: &str| {
        [1, 2, 3].map(|a| call!("compare", operation = operation, a = a, b = 2.0)).map(|t: bool| t as u8)
    };
    let operations = ["less", "less_equal", "greater", "greater_equal", "equal", "not_equal"];
    assert_eq!(operations.map(table), [[1, 0, 0], [1, 1, 0], [0, 0, 1], [0, 1, 1], [0, 1, 0], [1, 0, 1]]);
    assert_gives(outputs!("compare", operation = "equal", a = Vec3::X, b = 0.5, tolerance = 0.5), true);
    assert!(error!("compare", a = Vec3::X).contains("length"));

    let gate = |operation: &str| {
        let is_true = |row: &u8| call!("logic", operation = operation, a = *row & 2 != 0, b = *row & 1 != 0);
        (0..4).filter(is_true).map(|row| 8 >> row).sum::<u8>()
    };
    let gates = ["and", "or", "not", "xor", "nand", "nor", "and_not"];
    assert_eq!(gates.map(gate), [0b0001, 0b0111, 0b1100, 0b0110, 0b1110, 0b1000, 0b0010]);
}

#[test]
fn mixes_ramps_and_curves_interpolate() {
    assert_gives(outputs!("mix", a = Color(Vec3::X), b = 1, factor = 0.25), Color::new(1.0, 0.25, 0.25));
    assert_gives(outputs!("mix", b = 4, factor = 2), 4.0);
    assert_gives(outputs!("mix", b = 4, factor = 2, clamp = false), 8.0);
    assert_gives(outputs!("color_ramp", factor = 0.25), Color::new(0.25, 0.25, 0.25));
    let falling = Curve::through(Interpolation::Linear, &[(0.0, 8.0), (2.0, 0.0)]);
    assert_gives(outputs!("curve", curve = falling), 6.0);
}
