use std::f64::consts::PI;

use glam::{Vec3, vec3};
use proptest::prelude::*;
use senrin_core::Geometry;

use crate::support::*;

#[test]
fn a_sphere_runs_from_the_icosahedron_to_the_ball() {
    let coarse: Geometry = call!("sphere", subdivisions = 0);
    assert_near(coarse.signed_volume(Vec3::ZERO), 2.536_150_7, 1e-5);
    let usual: Geometry = call!("sphere");
    assert_eq!((usual.triangles().len(), euler_characteristic(&usual)), (1280, 2));
    let fine: Geometry = call!("sphere", subdivisions = 5, radius = 2, center = Vec3::X);
    assert_near(fine.area(), 16.0 * PI, 0.03);
    assert_near(fine.signed_volume(Vec3::ZERO), 32.0 / 3.0 * PI, 0.03);
    assert_points(&attribute(&fine, "normal"), &on_points(&formula("(position - vec(1, 0, 0)) / 2"), &fine));
}

#[test]
fn a_box_has_the_size_asked_for() {
    let cuboid: Geometry = call!("box", size = vec3(1.0, 2.0, 3.0), center = Vec3::Z);
    assert_eq!((cuboid.area(), euler_characteristic(&cuboid)), (22.0, 2));
    assert_near(cuboid.signed_volume(Vec3::ZERO), 6.0, 1e-9);
    assert_eq!(cuboid.bounds().unwrap().center(), Vec3::Z);
}

#[test]
fn a_grid_faces_up() {
    let grid: Geometry = call!("grid", size_x = 4, size_y = 3, columns = 5, rows = 2);
    assert_eq!((grid.positions().len(), grid.triangles().len()), (18, 20));
    assert_near(grid.triangles().iter().map(|&face| grid.area_vector(face).z).sum::<f64>(), 12.0, 1e-5);
    assert_eq!((grid.positions()[17], attribute::<Vec3>(&grid, "uv")[17]), (vec3(2.0, 1.5, 0.0), vec3(1.0, 1.0, 0.0)));
}

#[test]
fn a_torus_follows_pappus() {
    let torus: Geometry = call!("torus", radius = 2, tube_radius = 0.5, segments = 128, sides = 96);
    assert_eq!(euler_characteristic(&torus), 0);
    assert_near(torus.area(), 4.0 * PI * PI, 0.03);
    assert_near(torus.signed_volume(Vec3::ZERO), PI * PI, 0.02);
    let measured = on_points::<Vec3>(&formula("normal"), &torus.clone().without_attribute("normal"));
    assert!(attribute::<Vec3>(&torus, "normal").iter().zip(measured).all(|(a, b)| a.dot(b) > 0.999));
}

#[test]
fn a_cylinder_without_caps_is_only_its_wall() {
    assert_near(Geometry::area(&call!("cylinder", sides = 6, caps = false)), 12.0, 1e-5);
}

#[test]
fn lines_circles_and_points_are_where_they_say() {
    let line: Geometry = call!("line", start = Vec3::X, end = 4.0 * Vec3::X, count = 4);
    assert_eq!(line, polyline(along_x(&[1.0, 2.0, 3.0, 4.0]), false));
    let square: Geometry = call!("circle", count = 4, fill = true);
    assert_points(square.positions(), &[Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y]);
    assert!(square.polylines()[0].closed);
    assert_near(square.triangles().iter().map(|&face| square.area_vector(face).z).sum::<f64>(), 2.0, 1e-6);
    let points: Geometry = call!("points", count = 3, position = formula("vec(index^2, 0, 0)"));
    assert_eq!(points, Geometry::from_points(along_x(&[0.0, 1.0, 4.0])));
}

#[test]
fn counts_that_cannot_fit_are_refused() {
    assert!(error!("grid", columns = i32::MAX, rows = i32::MAX).contains("memory"));
    assert!(error!("torus", segments = i32::MAX, sides = i32::MAX).contains("memory"));
    assert!(error!("cylinder", rows = i32::MAX, sides = i32::MAX).contains("memory"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_cylinder_has_the_volume_of_a_frustum(bottom in 0..3, top in 0..3, sides in 3..12, rows in 1..4) {
        prop_assume!(bottom + top > 0);
        let mesh: Geometry = call!("cylinder", radius = bottom, top_radius = top, height = 3, sides = sides, rows = rows);
        assert_eq!(euler_characteristic(&mesh), 2);
        assert!(mesh.triangles().iter().all(|&face| mesh.area_vector(face).length() > 1e-3));
        let expected = polygon_area(sides) * f64::from(bottom * bottom + bottom * top + top * top);
        assert_near(mesh.signed_volume(Vec3::ONE), expected, 1e-4);
    }
}
