use senrin_core::glam::{DAffine3, DVec3, Vec3};
use senrin_core::{Color, Column, Domain, Field, Geometry, Kind, Polyline, Progress, Value, memory, names};

fn tetrahedron() -> Geometry {
    Geometry::from_points(vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]).with_triangles(vec![
        [0, 2, 1],
        [0, 1, 3],
        [0, 3, 2],
        [1, 2, 3],
    ])
}

fn row(count: usize) -> Geometry {
    Geometry::from_points(memory::filled(count, |i| Vec3::X * i as f32))
}

fn on_points(field: &Field, geometry: &Geometry) -> senrin_core::Result<Column> {
    field.evaluate(geometry, Domain::Point, Progress::default())
}

#[test]
fn a_tetrahedron_has_its_area_volume_and_corner_normal() {
    let mesh = tetrahedron();
    assert!((mesh.area() - (1.5 + 3f64.sqrt() / 2.0)).abs() < 1e-12);
    assert!((mesh.signed_volume(Vec3::splat(7.0)) - 1.0 / 6.0).abs() < 1e-12);
    assert!(mesh.normals_on(Domain::Point)[0].abs_diff_eq(-Vec3::ONE.normalize(), 1e-6));
}

#[test]
fn a_stretched_mirror_image_keeps_its_outside_and_true_normals() {
    let normals = Column::Vector(tetrahedron().normals_on(Domain::Triangle));
    let mesh = tetrahedron().with_attribute(names::NORMAL, Domain::Triangle, normals);
    let mirrored = mesh.transformed(DAffine3::from_scale(DVec3::new(-2.0, 1.0, 3.0))).unwrap();
    assert!((mirrored.signed_volume(Vec3::ZERO) - 1.0).abs() < 1e-12);
    let slanted = Vec3::new(-0.5, 1.0, 1.0 / 3.0).normalize();
    assert!(mirrored.normals_on(Domain::Triangle)[3].abs_diff_eq(slanted, 1e-6));
}

#[test]
fn attributes_move_between_domains() {
    let line = |start| Polyline { start, len: 2, closed: false };
    let lines = row(5).with_polylines(vec![line(0), line(3)]).with_attribute("n", Domain::Polyline, vec![7, 9]);
    assert_eq!(lines.attribute_on("n", Domain::Point).unwrap(), vec![7, 7, 0, 9, 9].into());
    assert_eq!(lines.positions_on(Domain::Polyline), vec![Vec3::X * 0.5, Vec3::X * 3.5].into());
    let mesh = tetrahedron().with_attribute("w", Domain::Triangle, vec![3f32, 6.0, 9.0, 100.0]);
    assert!((mesh.values_on::<f32>("w", Domain::Point).unwrap().unwrap()[0] - 6.0).abs() < 1e-5);
}

#[test]
fn merging_widens_types_and_fills_gaps() {
    let red = Color::new(1.0, 0.0, 0.0);
    let first =
        row(1).with_attribute("w", Domain::Point, vec![2]).with_attribute(names::COLOR, Domain::Point, vec![red]);
    let second = tetrahedron().with_attribute("w", Domain::Point, vec![0.5f32; 4]);
    let merged = Geometry::merge(&[first, Geometry::default(), second]).unwrap();
    assert_eq!(merged.triangles()[0], [1, 3, 2]);
    assert_eq!(merged.attribute("w").unwrap().values, vec![2f32, 0.5, 0.5, 0.5, 0.5].into());
    assert_eq!(merged.values_on::<Color>(names::COLOR, Domain::Point).unwrap().unwrap()[..2], [red, Color::WHITE]);
}

#[test]
fn a_field_follows_its_formula_across_batches() {
    let scaled = Field::map2(&Field::position(), &Field::constant(2), |p: Vec3, k: f32| p.x * k).unwrap();
    let sum = Field::map3(&scaled, &scaled, &Field::id(), |a: f32, b: f32, id: f32| a + b + id).unwrap();
    assert_eq!(on_points(&sum, &row(2500)).unwrap(), memory::filled(2500, |i| 5.0 * i as f32).into());
}

#[test]
fn constants_fold() {
    let sum = Field::map2(&Field::constant(1), &Field::constant(0.5), |a: f32, b: f32| a + b).unwrap();
    assert_eq!(Value::from(sum), Value::Float(1.5));
}

#[test]
fn a_very_deep_shared_field_evaluates_and_drops() {
    let deep = (0..100_000).fold(Field::index(), |f, _| Field::map2(&f, &f, |a: i32, b: i32| a.max(b) + 1).unwrap());
    assert_eq!(on_points(&deep, &row(2)).unwrap(), vec![100_000, 100_001].into());
}

#[test]
fn a_missing_attribute_is_named_unless_nothing_reads_it() {
    let field = Field::attribute("wieght", Kind::Float);
    let error = on_points(&field, &row(1).with_attribute("weight", Domain::Point, vec![1f32])).unwrap_err();
    assert_eq!(error.to_string(), "attribute `wieght`: the geometry does not have it; did you mean `weight`?");
    assert!(on_points(&field, &Geometry::default()).unwrap().is_empty());
}

#[test]
fn an_edits_offsets_turn_and_grow_with_the_points() {
    let moved = Geometry::from_points(vec![Vec3::X]).with_attribute(names::OFFSET, Domain::Point, vec![Vec3::X]);
    let turn = DAffine3::from_rotation_z(std::f64::consts::FRAC_PI_2) * DAffine3::from_scale(DVec3::splat(2.0));
    let offsets = moved.transformed(turn).unwrap().values_on::<Vec3>(names::OFFSET, Domain::Point).unwrap().unwrap();
    assert!(offsets[0].abs_diff_eq(2.0 * Vec3::Y, 1e-6));
}

#[test]
fn a_repeated_id_unpairs_only_its_own_points() {
    let at = |x: f32, ids: Vec<i32>| {
        Geometry::from_points(vec![Vec3::X * x; 3]).with_attribute(names::ID, Domain::Point, ids)
    };
    let between = at(0.0, vec![1, 2, 2]).between(&at(4.0, vec![2, 2, 1]), 0.25, 1.0).unwrap();
    assert_eq!(between.positions(), [Vec3::X, Vec3::ZERO, Vec3::ZERO]);
}

#[test]
fn the_mean_of_a_long_polyline_does_not_drift() {
    let line = Polyline { start: 0, len: 1_000_000, closed: false };
    let long = Geometry::from_points(vec![Vec3::splat(100.0); 1_000_000]).with_polylines(vec![line]);
    assert!(long.positions_on(Domain::Polyline).values::<Vec3>().unwrap()[0].abs_diff_eq(Vec3::splat(100.0), 1e-4));
}

#[test]
fn stars_without_a_gain_stay_lit_when_merged_with_some_that_have_one() {
    let plain = Geometry::from_points(vec![Vec3::X]);
    let dimmed = plain.clone().with_attribute(names::GAIN, Domain::Point, vec![0.5f32]);
    let gains = Geometry::merge(&[plain, dimmed]).unwrap().values_on::<f32>(names::GAIN, Domain::Point).unwrap();
    assert_eq!(*gains.unwrap(), [1.0, 0.5]);
}
