use glam::{Vec3, vec3};
use senrin_core::{Color, Geometry};

use crate::support::*;

fn row() -> Geometry {
    Geometry::from_points(along_x(&[1.0, 2.0, 3.0]))
}

#[test]
fn each_statement_sees_what_those_before_it_set() {
    let code = "k = 2 * a; @heat = k * position.x; @position += vec(0, 0, @heat); @heat -= position.z / 2; @color = @heat; i@n = 2.9";
    let changed: Geometry = call!("wrangle", geometry = row(), formula = code, a = 5);
    assert_eq!(changed.positions(), [vec3(1.0, 0.0, 10.0), vec3(2.0, 0.0, 20.0), vec3(3.0, 0.0, 30.0)]);
    assert_eq!(attribute::<f32>(&changed, "heat"), [5.0, 10.0, 15.0]);
    assert_eq!(attribute::<Color>(&changed, "color")[1], Color(Vec3::splat(10.0)));
    assert_eq!(attribute::<i32>(&changed, "n").len(), 3);
}

#[test]
fn what_it_sets_may_be_missing_at_first_and_only_the_selection_changes() {
    let code = "@count += 1; @color *= 0.5; @position *= 2;";
    let once: Geometry = call!("wrangle", geometry = row(), formula = code);
    let twice: Geometry = call!("wrangle", geometry = once, formula = code, selection = formula("index == 1"));
    assert_eq!(attribute::<f32>(&twice, "count"), [1.0, 2.0, 1.0]);
    assert_eq!(attribute::<Color>(&twice, "color")[..2], [Color(Vec3::splat(0.5)), Color(Vec3::splat(0.25))]);
    assert_eq!(twice.positions(), along_x(&[2.0, 8.0, 6.0]));
}

#[test]
fn mistakes_are_named() {
    for (code, cause) in [
        ("position = 0;", "write `@position`"),
        ("@P += 1;", "`@position`"),
        ("@position.z += 1;", "the whole attribute"),
        ("@a = {0, 0, 1};", "`vec(0, 0, 1)`"),
        ("if (id > 3) @a = 1;", "condition ?"),
        ("@a = @typo;", "typo"),
        ("@a = 1 @b = 2", "column 8"),
        ("1 + 1", "`@name = value;`"),
        ("@radius = position;", "vector"),
        ("@a = exp(1000 * position.x);", "`@a`"),
        ("@a", "the formula ends"),
    ] {
        let message = error!("wrangle", geometry = row(), formula = code);
        assert!(message.contains(cause), "{code}: {message}");
    }
    assert!(error!("expression", formula = "@a = 1").contains("wrangle"));
}
