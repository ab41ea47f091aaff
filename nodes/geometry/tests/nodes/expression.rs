use glam::{Vec3, vec3};
use proptest::prelude::*;
use senrin_core::{Color, Domain, Geometry, Kind, Value};

use crate::support::*;

/// Each line is a formula, `=>`, and the one or three numbers that it gives.
const WORKED_EXAMPLES: &str = "
    1 + 2 * 3 - 4 / 8 => 6.5
    10 - 3 - 2 => 5
    2^3^2 => 512
    -2^2 + 2^-1 * 4 => -2
    -1 % 3 + 5.5 % -2 => 1.5
    1.5e2 + .5 + 1. + 1E-1 => 151.6
    1 < 2 == 2 >= 2 && !(1 != 1) || 0 => 1
    0 ? 1 : 0 ? 2 : 3 => 3
    1 > 0 ? 2 : vec(1, 2, 3) => 2 2 2
    x = 2; x = x * x; x + 1; // five => 5
    vec(1, 2, 3).y + rgb(4, 5, 6).b => 8
    1/0 + 1%0 + sqrt(-1) + log(-1) + log(0) + log2(0) + log10(-1) + (-8)^0.5 + 0^-1 + snap(1, 0) + pingpong(1, 0) => 0
    normalize(0) + project(1, 0) + angle(0, -1) + int(1) % 0 => 0 0 0
    (-2)^3 => -8
    vec(add(1, 2), negate(2), mod(7, 4)) => 3 -2 3
    vec(abs(-2), sign(-3), sign(0)) => 2 -1 0
    vec(sqrt(9), exp(1), expm1(1e-10) * 1e10) => 3 2.718282 1
    vec(log(2), log2(8), log10(100)) => 0.693147 3 2
    vec(floor(-1.5), ceil(-1.5), trunc(-1.5)) => -2 -1 -1
    vec(round(1.6), fract(-0.25), fract(-1e-20)) => 2 0.75 0
    vec(snap(7, 3), pingpong(5, 3), pingpong(-1, 3)) => 6 1 1
    min(vec(1, 5, 3), 4) + max(-1, 1) => 2 5 4
    clamp(vec(-1, 0.5, 9), 0, 1) => 0 0.5 1
    vec(mix(2, 4, 1.5), step(1, 1), smoothstep(2, 6, 3)) => 5 1 0.15625
    vec(sin(pi / 6), cos(tau / 6), tan(pi / 4)) => 0.5 0.5 1
    vec(asin(2), acos(0.5), atan(1)) / pi => 0.5 0.333333 0.25
    vec(sinh(1), cosh(1), tanh(1)) => 1.175201 1.543081 0.761594
    vec(degrees(atan2(1, -1)), radians(180), int(-0.5)) => 135 3.141593 -1
    vec(length(vec(2, 3, 6)), distance(vec(1, 1, 5), 1), dot(vec(1, 2, 3), 2)) => 7 4 12
    cross(vec(1, 0, 0), vec(0, 1, 0)) => 0 0 1
    normalize(vec(3e30, 0, 4e30)) => 0.6 0 0.8
    project(vec(1, 2, 3), vec(0, 5, 0)) => 0 2 0
    reflect(vec(1, 2, -3), vec(0, 0, 2)) => 1 2 3
    angle(vec(1, 0, 0), vec(1, 1, 0)) / pi => 0.25
    rotate(vec(1, 0, 1), vec(0, 0, 3), pi / 2) => 0 1 1
    hsv(1 / 12, 1, 2) => 2 1 0
    hsv(-1 / 3, 0.5, 1) => 0.5 0.5 1
    fit(vec(1, 3, 9), 2, 6, 10, 2) => 10 8 2
    length(random_direction(5)) => 1";

#[test]
fn worked_examples_give_their_answers() {
    for (text, answer) in WORKED_EXAMPLES.lines().filter_map(|line| line.split_once("=>")) {
        let numbers: Vec<f32> = answer.split_whitespace().map(|number| number.parse().unwrap()).collect();
        let expected = Vec3::from_array([0, 1, 2].map(|axis| numbers[axis % numbers.len()]));
        let found: Vec3 = formula(text).convert(Kind::Vector).unwrap().as_constant().unwrap().get().unwrap();
        assert!(found.abs_diff_eq(expected, 2e-5), "{text} gave {found}");
        assert_eq!(formula(text).kind().is_scalar(), numbers.len() == 1, "{text}");
    }
}

#[test]
fn formulas_read_inputs_and_attributes_in_their_types() {
    let tinted: Value = call!("expression", formula = "a * f", a = Color::new(1.0, 2.0, 3.0), f = 2);
    assert_eq!(tinted, Color::new(2.0, 4.0, 6.0).into());
    let point = Geometry::from_points(vec![Vec3::X])
        .with_attribute("id", Domain::Point, vec![2_000_000_001])
        .with_attribute("velocity", Domain::Point, vec![Vec3::Y])
        .with_attribute("up", Domain::Point, vec![Vec3::Z])
        .with_attribute("age", Domain::Point, vec![2.5f32]);
    let sum = formula("@position + @velocity * @age + v@up * i@age");
    assert_eq!(on_points::<Vec3>(&sum, &point), [vec3(1.0, 2.5, 2.0)]);
    assert_eq!(on_points::<i32>(&formula("(id + 3 + -1) % 10"), &point), [3]);
    assert_eq!(on_points::<bool>(&formula("id == 2000000000"), &point), [false]);
    assert_eq!(
        ["@color", "1", "id", "1 < 2"].map(|text| formula(text).kind()),
        [Kind::Color, Kind::Float, Kind::Int, Kind::Bool]
    );
}

#[test]
fn errors_say_where_and_what() {
    for (text, message) in [
        ("1 + lenght(a)", "column 5: there is no function `lenght`; did you mean `length`?"),
        ("é = 1; postion", "column 8: `postion` is not defined; did you mean `position`?"),
        ("x = 1;\n  velocity", "line 2, column 3: `velocity` is not defined; the attribute is `@velocity`"),
        ("seconds", "are `time`"),
        ("", "column 1: expected a value, but the formula ends"),
        ("(1 + 2", "column 7: expected `)`"),
        ("1 2", "column 3: expected an operator"),
        ("x = 1 x", "column 7: expected `;`"),
        ("min(1)", "`min` takes 2 arguments, not 1"),
        ("min(1,)", "column 7: expected a value"),
        ("position.w", "column 10: expected `x`"),
        ("position < 1", "column 10: `<`: a vector is not less"),
        ("1 $ 2", "column 3: `$` has no meaning"),
        ("q@age", "`q@` is not a type"),
        ("1e99", "too large"),
    ] {
        let error = error!("expression", formula = text);
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn long_and_deep_formulas_stop_at_the_limits() {
    let nested = |depth| format!("{}1{}", "abs(".repeat(depth), ")".repeat(depth));
    assert_eq!(formula(&nested(64)).as_constant(), Some(Value::Float(1.0)));
    for deep in [nested(65), "(".repeat(9000), "-".repeat(9000), "1^".repeat(9000), "1?1:".repeat(4000)] {
        assert!(error!("expression", formula = deep.as_str()).contains("64 levels"));
    }
    let long = format!("index{}", "+1".repeat(9990));
    assert_eq!(on_points::<i32>(&formula(&long), &call!("points", count = 2)), [9990, 9991]);
    assert!(error!("expression", formula = "1".repeat(20_001).as_str()).contains("20000 characters"));
}

#[test]
fn the_manuals_example_is_a_vector_field() {
    let manual = include_str!("../../../../docs/expressions.md");
    let example = manual.split("\n\n").find(|paragraph| paragraph.starts_with("    ")).unwrap();
    assert_eq!((formula(example).kind(), formula(example).as_constant()), (Kind::Vector, None));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_gives_a_value_or_a_place(text in "([-+*/%^<=!?:;,.()@ 01eéxa]|sin\\(|id|&&){0,12}") {
        match outputs!("expression", formula = text.as_str()) {
            Ok(values) => assert!(values[0].port_type().is_numeric()),
            Err(error) => assert!(error.to_string().contains("column"), "{error}"),
        }
    }

    #[test]
    fn arithmetic_agrees_with_rust(a in -9f32..9.0, b in -9f32..9.0, c in 1f32..9.0) {
        let found: f32 = call!("expression", formula = "a - b / c * -a + (a < b ? b : c)", a = a, b = b, c = c);
        assert_eq!(found, a - b / c * -a + if a < b { b } else { c });
    }
}

#[test]
fn a_large_id_keeps_its_last_digits_through_a_remainder() {
    let ids = vec![2_000_000_001, 2_000_000_002, -2_000_000_001];
    let points = Geometry::from_points(vec![Vec3::ZERO; 3]).with_attribute("id", senrin_core::Domain::Point, ids);
    assert_eq!(on_points::<f32>(&call!("expression", formula = "id % a", a = 4f32), &points), [1.0, 2.0, 3.0]);
}
