use glam::{Vec3, vec3};
use proptest::prelude::*;
use senrin_core::{Color, Column, Domain, Field, Geometry, Value};

use crate::support::*;

fn shares(a: &Geometry, b: &Geometry, name: &str) -> bool {
    let [a, b] = [a, b].map(|geometry| geometry.attribute(name).unwrap().values.values::<Vec3>().unwrap());
    std::sync::Arc::ptr_eq(&a, &b)
}

#[test]
fn transform_scales_then_turns_x_y_z_about_the_pivot() {
    let point = Geometry::from_points(vec![vec3(1.0, 1.0, 0.0)]);
    let turn = vec3(90.0, 90.0, 90.0);
    let moved: Geometry =
        call!("transform", geometry = point, scale = 2, rotate = turn, pivot = Vec3::X, translate = Vec3::Z);
    // From the pivot the point is at 2Y, which the turns take to 2Z, 2X and 2Y.
    assert_points(moved.positions(), &[vec3(1.0, 2.0, 1.0)]);
    let sphere: Geometry = call!("sphere");
    assert!(shares(&sphere, &call!("transform", geometry = sphere, translate = Vec3::X), "normal"));
}

#[test]
fn fit_works_at_any_size_and_ignores_strays() {
    for size in [1e-30f32, 1.0, 1e30] {
        let cuboid: Geometry = call!("box", size = size * vec3(2.0, 4.0, 4.0), center = 8.0 * size);
        let stray = Geometry::from_points(vec![Vec3::splat(-100.0 * size)]);
        let fitted: Geometry = call!("fit", geometry = Geometry::merge(&[cuboid, stray]).unwrap(), radius = 3);
        assert_points(&[fitted.positions()[0], fitted.positions()[7]], &[-vec3(1.0, 2.0, 2.0), vec3(1.0, 2.0, 2.0)]);
    }
    let single: Geometry = call!("fit", geometry = Geometry::from_points(vec![Vec3::splat(7.0)]));
    assert_eq!(single.positions(), [Vec3::ZERO]);
}

#[test]
fn a_reference_is_fitted_and_the_geometry_goes_with_it() {
    let first_pose = Geometry::from_points(along_x(&[10.0, 30.0]));
    let later = Geometry::from_points(along_x(&[20.0, 70.0]));
    let fitted: Geometry = call!("fit", geometry = later, reference = first_pose);
    assert_points(fitted.positions(), &along_x(&[0.0, 5.0]));
}

#[test]
fn bounds_and_count_measure_a_merge() {
    let cuboid: Geometry = call!("box", size = vec3(2.0, 4.0, 4.0), center = Vec3::X);
    let both: Geometry = call!("merge", b = cuboid, d = polyline(along_x(&[0.0, 1.0]), false));
    assert_eq!(outputs!("count", geometry = both).unwrap(), [10, 1, 12].map(Value::Int));
    let measures = outputs!("bounds", geometry = both).unwrap();
    let expected = [vec3(0.0, -2.0, -2.0), Vec3::splat(2.0), Vec3::X, vec3(2.0, 4.0, 4.0)];
    assert_eq!((&measures[..4], &measures[4]), (&expected.map(Value::Vector)[..], &Value::Float(3.0)));
}

#[test]
fn deleting_points_splits_polylines_and_opens_loops() {
    let pieces = |closed| {
        let line = polyline(along_x(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), closed);
        let line = line.with_attribute("id", Domain::Polyline, vec![9]);
        let cut: Geometry = call!("delete", geometry = line, selection = formula("index == 2 || index == 5"));
        assert!(attribute::<i32>(&cut, "id").iter().all(|&id| id == 9) && !cut.polylines()[0].closed);
        let xs = |line: &senrin_core::Polyline| line.points().map(|i| cut.positions()[i].x as i32).collect();
        cut.polylines().iter().map(xs).collect::<Vec<Vec<_>>>()
    };
    assert_eq!(pieces(false), [vec![0, 1], vec![3, 4], vec![6]]);
    assert_eq!(pieces(true), [vec![6, 0, 1], vec![3, 4]]);
}

#[test]
fn deleting_faces_or_polylines_takes_only_their_own_points() {
    let parts = [call!("box"), call!("line"), Geometry::from_points(vec![Vec3::ZERO])];
    let all = Geometry::merge(&parts).unwrap();
    let top = formula("normal.z > 0.5");
    let lid: Geometry = call!("delete", geometry = all, domain = "triangle", selection = top, invert = true);
    assert_eq!((lid.area(), lid.positions().len(), lid.polylines().len()), (1.0, 4 + 10 + 1, 1));
    let no_line: Geometry = call!("delete", geometry = all, domain = "polyline");
    assert_eq!((no_line.area(), no_line.positions().len(), no_line.polylines().len()), (6.0, 9, 0));
    let cloud: Geometry = call!("delete", geometry = all, domain = "triangle", keep_points = true);
    assert!(cloud.triangles().is_empty() && std::ptr::eq(cloud.positions(), all.positions()));
}

fn targets() -> Geometry {
    Geometry::from_points(along_x(&[10.0, 20.0]))
        .with_attribute("id", Domain::Point, vec![7, 8])
        .with_attribute("velocity", Domain::Point, vec![Vec3::Z, Vec3::X])
        .with_attribute("normal", Domain::Point, vec![Vec3::Y, Vec3::NEG_Z])
}

#[test]
fn copies_of_polylines_hold_their_targets_attributes_once_each() {
    let line: Geometry = call!("line", count = 2);
    let copies: Geometry = call!("copy_to_points", geometry = line, points = targets(), scale = 2, align = true);
    assert_points(copies.positions(), &[10.0 * Vec3::X, vec3(10.0, 2.0, 0.0), 20.0 * Vec3::X, vec3(20.0, 0.0, -2.0)]);
    assert_eq!(copies.attribute("id").unwrap().domain, Domain::Polyline);
    assert_eq!(attribute::<i32>(&copies, "id"), [7, 8]);
    assert_eq!(attribute::<Vec3>(&copies, "velocity"), [Vec3::Z, Vec3::X]);
    let second: Geometry = call!("copy_to_points", geometry = line, points = targets(), selection = formula("id == 8"));
    assert_eq!((attribute(&second, "id"), second.positions()[0].x), (vec![8], 20.0));
}

#[test]
fn copies_of_a_mesh_match_transforms_even_when_mirrored() {
    let (sphere, scale, rotate): (Geometry, _, _) = (call!("sphere"), vec3(-1.0, 2.0, 3.0), vec3(10.0, 20.0, 30.0));
    let copies: Geometry =
        call!("copy_to_points", geometry = sphere, points = targets(), scale = scale, rotate = rotate);
    let moved = |at: &Vec3| call!("transform", geometry = sphere, scale = scale, rotate = rotate, translate = *at);
    let expected = Geometry::merge(&targets().positions().iter().map(moved).collect::<Vec<_>>()).unwrap();
    assert_points(copies.positions(), expected.positions());
    assert_points(&attribute(&copies, "normal"), &attribute(&expected, "normal"));
    assert_near(copies.signed_volume(Vec3::ZERO), 12.0 * sphere.signed_volume(Vec3::ZERO), 1e-3);
    assert_eq!(attribute::<i32>(&copies, "id"), [[7; 642], [8; 642]].concat());
}

#[test]
fn too_many_copies_are_refused() {
    let many: Geometry = call!("points", count = 1_000_000);
    assert!(error!("copy_to_points", geometry = many, points = many).contains("1000000000000 points"));
}

#[test]
fn set_position_moves_the_selection_and_keeps_normals_true() {
    let moved: Geometry = call!("set_position", geometry = targets(), offset = Vec3::X, selection = formula("id > 7"));
    assert_eq!(moved.positions(), along_x(&[10.0, 21.0]));
    assert_eq!(attribute::<Vec3>(&moved, "normal"), [Vec3::Y, Vec3::NEG_Z]);
    let sphere: Geometry = call!("sphere", subdivisions = 4);
    assert!(shares(&sphere, &call!("set_position", geometry = sphere, offset = Vec3::X), "normal"));
    let egg: Geometry = call!("set_position", geometry = sphere, position = formula("position * vec(1, 1, 2)"));
    let agreement = on_points::<f32>(&formula("dot(v@normal, normalize(position / vec(1, 1, 4)))"), &egg);
    assert!(agreement.iter().all(|&cosine| cosine > 0.999));
    assert!(error!("set_position", geometry = sphere, position = f32::MAX, offset = f32::MAX).contains("infinity"));
}

#[test]
fn set_attribute_keeps_what_is_not_selected_and_types_standard_names() {
    let first = formula("index == 0");
    let set = |name: &str, value: Value| -> Column {
        let result: Geometry =
            call!("set_attribute", geometry = targets(), name = name, value = value, selection = first);
        result.attribute(name).unwrap().values.clone()
    };
    assert_eq!(set("id", 2.0.into()), vec![2, 8].into());
    assert_eq!(set("radius", 2.into()), vec![2f32, 0.0].into());
    assert_eq!(set("color", Vec3::X.into()), vec![Color(Vec3::X), Color::WHITE].into());
    assert_eq!(set("chosen", true.into()), vec![true, false].into());
    let cuboid: Geometry = call!("box");
    let faces: Geometry = call!("set_attribute", geometry = cuboid, value = Field::index(), domain = "triangle");
    assert_eq!(attribute::<i32>(&faces, "value"), Vec::from_iter(0..12));
    assert!(error!("set_attribute", name = "position").contains("set_position"));
    assert!(error!("set_attribute", name = "two words").contains("no spaces"));
}

#[test]
fn remove_attribute_takes_lists_and_wildcards() {
    let left: Geometry = call!("remove_attribute", geometry = targets(), name = "vel* id norm");
    assert_eq!(left.attributes().map(|attribute| attribute.0).collect::<Vec<_>>(), ["normal"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn deleting_points_leaves_exactly_the_elements_that_avoid_them(gone in prop::collection::vec(any::<bool>(), 27)) {
        let whole = Geometry::merge(&[call!("circle", count = 9, fill = true), call!("box"), call!("line")]).unwrap();
        let whole = whole.with_attribute("id", Domain::Point, Vec::from_iter(0..27));
        let whole = whole.with_attribute("gone", Domain::Point, gone.clone());
        let cut: Geometry = call!("delete", geometry = whole, selection = formula("b@gone"));
        let elements = |geometry: &Geometry| {
            let ids = attribute::<i32>(geometry, "id");
            let points = (0..ids.len() as u32).map(|point| vec![point]);
            let segments = geometry.polylines().iter().flat_map(|line| line.segments()).map(Vec::from);
            let all = points.chain(segments).chain(geometry.triangles().iter().map(Vec::from));
            let mut named: Vec<Vec<i32>> = all.map(|corners| corners.iter().map(|&i| ids[i as usize]).collect()).collect();
            named.sort();
            named
        };
        let mut expected = elements(&whole);
        expected.retain(|ids| ids.iter().all(|&id| !gone[id as usize]));
        assert_eq!(elements(&cut), expected);
    }
}
