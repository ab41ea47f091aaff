//! Welding, smoothing, subdividing, extruding, shattering and filling meshes.

use glam::{Vec3, vec3};
use senrin_core::{Geometry, Pieces, Split};

use crate::support::*;

/// With points of its own for each triangle, as an STL file has.
fn unwelded(mesh: &Geometry) -> Geometry {
    let corners = Vec::from_iter(mesh.triangles().iter().flat_map(|&own| mesh.corners(own)));
    Geometry::from_points(corners)
        .with_triangles((0..mesh.triangles().len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect())
}

fn volume(mesh: &Geometry) -> f64 {
    mesh.signed_volume(vec3(0.1, 0.2, 0.3))
}

#[test]
fn welding_closes_a_mesh_whose_corners_are_a_little_apart() {
    let shaken: Geometry =
        call!("set_position", geometry = unwelded(&call!("torus")), offset = formula("1e-3 * random_direction(index)"));
    let welded: Geometry = call!("weld", geometry = shaken, distance = 2.1e-3f32);
    assert_eq!((euler_characteristic(&welded), welded.positions().len()), (0, 48 * 16));
    let line: Geometry = call!("weld", geometry = polyline(along_x(&[0.0, 0.0, 1.0, 0.0]), false));
    assert_points(line.positions(), &along_x(&[0.0, 1.0, 0.0]));
}

#[test]
fn smoothing_removes_bumps_without_shrinking_or_tearing() {
    let ball: Geometry = call!("sphere", subdivisions = 4);
    let rough: Geometry =
        call!("set_position", geometry = ball, offset = formula("0.04 * (random(index) - 0.5) * position"));
    let smooth: Geometry = call!("smooth", geometry = unwelded(&rough));
    let roughness = |mesh: &Geometry| {
        mesh.positions().iter().map(|point| (point.length() - 1.0).abs()).sum::<f32>() / mesh.positions().len() as f32
    };
    assert!(roughness(&smooth) < 0.5 * roughness(&rough));
    assert_near(volume(&smooth) / volume(&ball), 1.0, 0.01);
    assert_eq!(euler_characteristic(&call!("weld", geometry = smooth, distance = 0)), 2);
}

#[test]
fn a_cube_is_subdivided_as_catmull_and_clark_say() {
    let cube: Geometry = call!("box", size = 2);
    let once: Geometry = call!("subdivide", geometry = cube, levels = 1);
    // Corners go to (F + 2 R) / 3, and edges to the mean of their ends and their faces.
    for (place, count) in [(Vec3::splat(5.0 / 9.0), 8), (vec3(0.0, 0.75, 0.75), 12), (Vec3::Z, 6)] {
        assert_eq!(
            once.positions().iter().filter(|point| (point.length() - place.length()).abs() < 1e-6).count(),
            count
        );
    }
    let (twice, at_once): (Geometry, Geometry) =
        (call!("subdivide", geometry = once, levels = 1), call!("subdivide", geometry = cube));
    assert_eq!((euler_characteristic(&at_once), at_once.triangles().len()), (2, 2 * 6 * 16));
    assert_points(twice.positions(), at_once.positions());
}

#[test]
fn triangles_are_subdivided_by_loops_scheme_across_seams() {
    let corners = vec![vec3(1.0, 1.0, 1.0), vec3(1.0, -1.0, -1.0), vec3(-1.0, 1.0, -1.0), vec3(-1.0, -1.0, 1.0)];
    let tetrahedron = Geometry::from_points(corners).with_triangles(vec![[0, 1, 2], [1, 3, 2], [2, 3, 0], [3, 1, 0]]);
    let finer: Geometry = call!(
        "weld",
        geometry = outputs!("subdivide", geometry = unwelded(&tetrahedron), levels = 1).unwrap()[0],
        distance = 0
    );
    // A corner goes to 7/16 of itself and 3/16 of each other. An edge goes to 3/8 of its ends and 1/8 of the other two.
    assert!(finer.positions().contains(&Vec3::splat(0.25)) && finer.positions().contains(&(0.5 * Vec3::X)));
    assert_eq!((euler_characteristic(&finer), finer.positions().len()), (2, 10));
}

#[test]
fn a_subdivided_sheet_keeps_its_outline_and_its_uvs() {
    let finer: Geometry = call!("subdivide", geometry = outputs!("grid", columns = 2, rows = 2).unwrap()[0]);
    assert_near(finer.area(), 4.0, 1e-5);
    assert_points(
        &Vec::from_iter(attribute::<Vec3>(&finer, "uv").iter().map(|uv| 2.0 * *uv - vec3(1.0, 1.0, 0.0))),
        finer.positions(),
    );
}

#[test]
fn extruding_adds_the_volume_that_the_faces_sweep() {
    let (cube, sheet): (Geometry, Geometry) = (call!("box"), call!("grid"));
    let cases: [(Geometry, f64); 5] = [
        (call!("extrude", geometry = cube, selection = formula("normal.z > 0.5"), distance = 2), 3.0),
        (call!("extrude", geometry = cube, distance = 0.5f32), 8.0),
        (call!("extrude", geometry = cube, distance = 0.5f32, individual = true), 4.0),
        (
            call!("extrude", geometry = cube, distance = 1, individual = true, scale = 0.5f32),
            1.0 + 6.0 * (1.0 + 0.5 + 0.25) / 3.0,
        ),
        (call!("extrude", geometry = sheet, distance = 0.5f32, keep_back = true), 2.0),
    ];
    for (mesh, expected) in cases {
        assert_near(volume(&mesh), expected, 1e-5);
        assert_eq!(euler_characteristic(&mesh), 2);
    }
}

#[test]
fn shards_are_closed_lie_in_their_cells_and_add_up_to_the_whole() {
    let ring: Geometry = call!("torus", tube_radius = 0.4f32, segments = 24, sides = 12);
    let inside_out = ring.clone().with_triangles(ring.triangles().iter().map(|&[a, b, c]| [a, c, b]).collect());
    for (mesh, seed) in [ring.clone(), unwelded(&ring), inside_out, call!("box", size = 2)].into_iter().zip(0..) {
        let seeds = cloud(25, seed);
        let broken: Geometry = call!("shatter", geometry = mesh, points = seeds);
        assert_near(volume(&broken) / volume(&mesh), 1.0, 1e-4);
        let pieces = Pieces::new(&broken, Split::Attribute("piece")).unwrap();
        assert!(pieces.count() > 15);
        for piece in (0..pieces.count()).map(|index| pieces.get(index)) {
            assert!(piece.triangles().iter().map(|&own| piece.area_vector(own)).sum::<glam::DVec3>().length() < 1e-4);
            assert!(volume(&piece) * volume(&mesh) > 0.0);
            let is_nearest = |seed: &Vec3, point: &Vec3| {
                seeds.positions().iter().all(|other| other.distance(*point) > seed.distance(*point) - 1e-4)
            };
            assert!(seeds.positions().iter().any(|seed| piece.positions().iter().all(|point| is_nearest(seed, point))));
        }
        let packed: Geometry = call!("instance_pieces", geometry = broken);
        assert_eq!(packed.positions().len(), pieces.count());
        assert_near(volume(&call!("realize", geometry = packed)) / volume(&mesh), 1.0, 1e-4);
    }
}

#[test]
fn a_volume_is_filled_evenly_though_its_parts_overlap_or_lie_far_apart() {
    let cube = |center: Vec3, size: Vec3| -> Geometry { call!("box", center = center, size = size) };
    let parts = [
        cube(Vec3::ZERO, Vec3::ONE),
        cube(0.5 * Vec3::Z, Vec3::splat(1.0).with_x(0.998)),
        cube(900.0 * Vec3::X, vec3(3.0, 5.0, 0.1)),
    ];
    let points: Geometry = call!("points_in_volume", geometry = Geometry::merge(&parts).unwrap(), count = 6000);
    let share = |test: fn(&Vec3) -> bool| points.positions().iter().filter(|point| test(point)).count() as f64 / 6000.0;
    // Four standard errors are at most 0.026.
    assert_near(share(|point| point.x > 100.0), 0.5, 0.026);
    assert_near(share(|point| point.x < 100.0 && (0.0..0.5).contains(&point.z)), 0.5 / 3.0, 0.026);
    assert!(error!("points_in_volume", geometry = outputs!("grid").unwrap()[0]).contains("encloses no space"));
}

#[test]
fn welding_two_colours_together_keeps_each_on_its_own_face() {
    let half = |corner: f32, color: Vec3| {
        Geometry::from_points(vec![Vec3::ZERO, Vec3::X, corner * Vec3::Y])
            .with_triangles(vec![[0, 1, 2]])
            .with_attribute("color", senrin_core::Domain::Point, vec![senrin_core::Color(color); 3])
    };
    let welded: Geometry =
        call!("weld", geometry = Geometry::merge(&[half(1.0, Vec3::X), half(-1.0, Vec3::Z)]).unwrap());
    assert_eq!(welded.positions().len(), 4);
    assert_eq!(attribute::<senrin_core::Color>(&welded, "color"), [Vec3::X, Vec3::Z].map(senrin_core::Color));
}

#[test]
fn a_fitted_shape_can_stand_on_the_floor() {
    let ball: Geometry = call!("sphere", center = Vec3::splat(7.0));
    let standing: Geometry = call!("fit", geometry = ball, radius = 2, stand = true);
    assert!(standing.bounds().unwrap().min.abs_diff_eq(Vec3::new(-2.0, -2.0, 0.0), 1e-4));
}
