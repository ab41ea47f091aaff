use glam::{Vec3, Vec3Swizzles, vec3};
use senrin_core::{Domain, Geometry};

use crate::support::*;

const MODES: [&str; 2] = ["even", "random"];

macro_rules! scatter {
    ($($arguments:tt)*) => { outputs!("points_on_faces", $($arguments)*).unwrap()[0].get::<Geometry>().unwrap() };
}

fn share(points: &Geometry, counts: impl Fn(Vec3) -> bool) -> f64 {
    points.positions().iter().filter(|&&point| counts(point)).count() as f64 / points.positions().len() as f64
}

fn smallest_gap(points: &[Vec3]) -> f32 {
    (0..points.len()).flat_map(|i| (0..i).map(move |j| points[i].distance(points[j]))).fold(f32::MAX, f32::min)
}

/// From 0 to 1 in X and Y, in two triangles.
fn square() -> Geometry {
    call!("grid", size_x = 1, size_y = 1, columns = 1, rows = 1, center = vec3(0.5, 0.5, 0.0))
}

fn reversed(mesh: Geometry) -> Geometry {
    let triangles = mesh.triangles().iter().map(|&[a, b, c]| [a, c, b]).collect();
    mesh.with_triangles(triangles)
}

#[test]
fn the_count_is_exact_even_where_faces_overlap() {
    for mesh in [call!("sphere"), Geometry::merge(&vec![square(); 30]).unwrap()] {
        for (mode, count) in MODES.into_iter().flat_map(|mode| [0, 1, 2, 777].map(|count| (mode, count))) {
            let points = scatter!(geometry = mesh, mode = mode, count = count);
            assert_eq!(attribute::<i32>(&points, "id"), Vec::from_iter(0..count));
        }
    }
    assert!(error!("points_on_faces", geometry = square(), count = i32::MAX).contains("memory"));
}

#[test]
fn points_follow_area_whatever_the_tessellation() {
    let fine = call!("grid", size_x = 1, size_y = 1, columns = 30, rows = 30, center = vec3(-0.5, 0.5, 0.0));
    let coarse = call!("grid", size_x = 3, size_y = 1, columns = 1, rows = 1, center = vec3(1.5, 0.5, 0.0));
    let strip = Geometry::merge(&[fine, coarse]).unwrap();
    for mode in MODES {
        let points = scatter!(geometry = strip, mode = mode, count = 8000);
        for x in [-0.5, 0.0, 1.0, 2.5] {
            assert_near(share(&points, |p| p.x < x), f64::from(x + 1.0) / 4.0, 0.015);
            assert_near(share(&points, |p| p.x < x && p.y < 0.3), 0.3 * f64::from(x + 1.0) / 4.0, 0.015);
        }
    }
}

#[test]
fn a_density_of_x_puts_x_squared_of_the_points_below_x() {
    for ground in [square(), polyline(along_x(&[0.0, 1.0]), false)] {
        for mode in MODES {
            let points = scatter!(geometry = ground, mode = mode, count = 6000, density = formula("position.x"));
            [0.25, 0.5, 0.75]
                .into_iter()
                .for_each(|x| assert_near(share(&points, |p| p.x < x), f64::from(x * x), 0.02));
        }
    }
}

#[test]
fn raising_a_random_count_keeps_the_earlier_points_and_a_seed_moves_them() {
    let ball: Geometry = call!("sphere");
    for outline in [0.0, 0.3] {
        let [few, many, other] = [(50, 0), (200, 0), (50, 1)].map(|(count, seed)| {
            scatter!(geometry = ball, mode = "random", count = count, outline = outline, seed = seed)
        });
        assert_eq!(few.positions(), &many.positions()[..50]);
        assert!(other.positions().iter().all(|point| !few.positions().contains(point)));
    }
}

#[test]
fn even_points_keep_over_half_the_spacing_of_a_honeycomb() {
    for (mesh, area) in [(square(), 1.0), (call!("sphere", radius = 50), 1e4 * std::f32::consts::PI)] {
        for count in [20, 1000] {
            let honeycomb = (2.0 * area / (3f32.sqrt() * count as f32)).sqrt();
            let gap = smallest_gap(scatter!(geometry = mesh, count = count).positions());
            assert!(gap > 0.6 * honeycomb, "{gap} of {honeycomb}");
        }
    }
}

#[test]
fn point_attributes_are_interpolated_and_face_attributes_copied() {
    let linear = |points: &Geometry| Vec::from_iter(points.positions().iter().map(|p| 2.0 * p.yzx() + 1.0));
    let mesh = Geometry::merge(&[square(), call!("box", center = 5.0 * Vec3::X)]).unwrap();
    let mesh = mesh.clone().with_attribute("linear", Domain::Point, linear(&mesh));
    let mesh = mesh.with_attribute("face", Domain::Triangle, Vec::from_iter(0..14));
    let points = scatter!(geometry = mesh);
    assert_points(&attribute(&points, "linear"), &linear(&points));
    for (&point, face) in points.positions().iter().zip(attribute::<i32>(&points, "face")) {
        let [a, b, c] = mesh.corners(mesh.triangles()[face as usize]).map(|corner| corner - point);
        let parts = a.cross(b).length() + b.cross(c).length() + c.cross(a).length();
        assert_near(parts, (b - a).cross(c - a).length().into(), 1e-5);
    }
}

#[test]
fn faces_without_area_or_density_get_no_points() {
    let slivers = Geometry::from_points(along_x(&[5.0, 6.0, 7.0])).with_triangles(vec![[0, 1, 2], [1, 1, 1]]);
    let mesh = Geometry::merge(&[slivers.clone(), square(), slivers.clone()]).unwrap();
    for mode in MODES {
        assert_eq!(share(&scatter!(geometry = mesh, mode = mode), |p| p.x <= 1.0), 1.0);
        assert!(scatter!(geometry = slivers, mode = mode).is_empty());
        assert!(scatter!(geometry = mesh, mode = mode, density = 0).is_empty());
    }
}

#[test]
fn normals_point_out_of_a_closed_mesh_even_if_it_is_inside_out() {
    let ball = Geometry::without_attribute(call!("sphere", center = 9.0 * Vec3::X), "normal");
    for mesh in [ball.clone(), reversed(ball)] {
        for (normal, tolerance) in [("face", 0.1), ("smooth", 0.02)] {
            let points = scatter!(geometry = mesh, normal = normal);
            let mut pairs = points.positions().iter().zip(attribute::<Vec3>(&points, "normal"));
            assert!(pairs.all(|(point, normal)| normal.distance(point - 9.0 * Vec3::X) < tolerance), "{normal}");
        }
    }
    assert_points(&attribute(&scatter!(geometry = reversed(square()), count = 3), "normal"), &[Vec3::NEG_Z; 3]);
}

#[test]
fn a_cloud_gives_its_own_points_and_each_keeps_its_id_when_the_count_rises() {
    let cloud = Geometry::from_points(Vec::from_iter((0..100).map(|i| i as f32 * Vec3::X)));
    assert_eq!(scatter!(geometry = cloud, count = 500).positions(), cloud.positions());
    let [few, many] = [10, 30].map(|count| {
        let points = scatter!(geometry = cloud, mode = "random", count = count, density = formula("index >= 60"));
        assert!(smallest_gap(points.positions()) >= 1.0 && share(&points, |p| p.x >= 60.0) == 1.0);
        Vec::from_iter(points.positions().iter().copied().zip(attribute::<i32>(&points, "id")))
    });
    assert_eq!((few.len(), many.len()), (10, 30));
    assert!(few.iter().all(|point| many.contains(point)));
}

#[test]
fn polylines_get_points_in_proportion_to_length() {
    let triangle = polyline(vec![Vec3::ZERO, 3.0 * Vec3::X, vec3(3.0, 4.0, 0.0)], true);
    for mode in MODES {
        let points = scatter!(geometry = triangle, mode = mode, count = 4000);
        assert_near(share(&points, |p| p.y == 0.0), 3.0 / 12.0, 0.02);
        assert_near(share(&points, |p| p.x == 3.0), 4.0 / 12.0, 0.02);
        assert_near(share(&points, |p| (4.0 * p.x - 3.0 * p.y).abs() < 1e-5), 5.0 / 12.0, 0.02);
    }
}

#[test]
fn the_outline_share_goes_all_round_the_silhouette() {
    // Each mesh's silhouette is where its norm, taken across the view, is 1.
    let check = |mesh: Geometry, view: Vec3, norm: fn(Vec3) -> f32| {
        for mode in MODES {
            let points = scatter!(geometry = mesh, mode = mode, count = 1000, outline = 0.4, view = view);
            let marked = points.positions().iter().zip(attribute(&points, "outline")).filter(|pair| pair.1);
            let seen = Geometry::from_points(Vec::from_iter(marked.map(|pair| pair.0.reject_from(view))));
            assert_eq!((points.positions().len(), seen.positions().len()), (1000, 400));
            seen.positions().iter().for_each(|&point| assert_near(norm(point), 1.0, 0.01));
            let (a, b) = view.normalize().any_orthonormal_pair();
            [a + b, a - b].into_iter().for_each(|side| assert_near(share(&seen, |p| p.dot(side) > 0.0), 0.5, 0.08));
        }
    };
    check(call!("sphere", subdivisions = 4), vec3(1.0, 2.0, -1.0), Vec3::length);
    check(call!("box", size = vec3(2.0, 5.0, 2.0)), Vec3::Y, |p| p.abs().max_element());
}

#[test]
fn the_scatter_does_not_depend_on_the_thread_count() {
    let ring: Geometry = call!("torus");
    for mode in MODES {
        let build = || scatter!(geometry = ring, mode = mode, count = 12_000, outline = 0.1);
        let [one, five] = [1, 5].map(|threads| crate::support::on_threads(threads, build));
        assert!(one == five);
    }
}

#[test]
fn a_cloud_gives_the_same_points_in_any_order_with_their_own_ids() {
    let chosen = |ids: Vec<i32>| {
        let cloud = Geometry::from_points(Vec::from_iter(ids.iter().map(|&id| Vec3::X * id as f32)));
        let points = scatter!(geometry = cloud.with_attribute("id", Domain::Point, ids), count = 10);
        let mut ids = attribute::<i32>(&points, "id");
        assert!(ids.iter().zip(points.positions()).all(|(&id, point)| id as f32 == point.x));
        ids.sort_unstable();
        ids
    };
    assert_eq!(chosen((500..600).collect()), chosen((500..600).rev().collect()));
}
