//! Finding the subject, its best side, and its main lines.

use glam::{DAffine3, Vec3, vec3};
use senrin_core::{Domain, Geometry};

use crate::models::named;
use crate::support::*;

fn block(from: [f32; 3], to: [f32; 3]) -> Geometry {
    let (from, to) = (Vec3::from(from), Vec3::from(to));
    call!("box", size = to - from, center = 0.5 * (from + to))
}

fn ball(center: [f32; 3], radius: f32) -> Geometry {
    call!("sphere", center = Vec3::from(center), radius = radius)
}

fn sheet(side: f32) -> Geometry {
    call!("grid", size_x = side, size_y = side)
}

fn merged(parts: &[Geometry]) -> Geometry {
    Geometry::merge(parts).unwrap()
}

fn table() -> Geometry {
    let legs =
        [[-0.5, -0.5], [0.4, -0.5], [-0.5, 0.4], [0.4, 0.4]].map(|[x, y]| block([x, y, 0.0], [x + 0.1, y + 0.1, 0.8]));
    merged(&[merged(&legs), block([-0.55, -0.55, 0.8], [0.55, 0.55, 0.88])])
}

fn chair() -> Geometry {
    merged(&[table(), block([-0.55, 0.45, 0.89], [0.55, 0.55, 1.9])])
}

fn bust() -> Geometry {
    merged(&[block([-0.3, -0.3, 0.0], [0.3, 0.3, 0.5]), ball([0.0, 0.0, 1.0], 0.5)])
}

#[test]
fn scenery_and_specks_are_set_aside() {
    let wall = block([-5.0, 4.0, 0.01], [5.0, 4.1, 6.0]);
    let tiles = Vec::from_iter(
        (0..100)
            .map(|i| ((i % 10 - 5) as f32, (i / 10 - 5) as f32))
            .map(|(x, y)| block([x, y, -0.1], [x + 0.9, y + 0.9, -0.01])),
    );
    let clutter = [
        sheet(500.0),
        block([-3.0, -3.0, -0.3], [3.0, 3.0, -0.01]),
        merged(&[sheet(10.0), wall]),
        merged(&[sheet(30.0), ball([0.0; 3], 40.0)]),
        named(merged(&tiles), "tiles"),
        ball([90.0, 0.0, 0.0], 0.01),
        merged(&[sheet(20.0), ball([0.0, 0.0, 9.0], 0.01)]),
    ];
    for (index, clutter) in clutter.into_iter().enumerate() {
        for subject in [bust(), chair()] {
            let found: Geometry = call!("find_subject", geometry = merged(&[clutter.clone(), subject.clone()]));
            assert!(found.positions() == subject.positions(), "clutter {index}");
        }
    }
}

#[test]
fn a_thing_with_large_flat_parts_stays_whole() {
    let coin = merged(&[block([-1.0, -1.0, 0.0], [1.0, 1.0, 0.1]), block([-0.4, -0.4, 0.1], [0.4, 0.4, 0.12])]);
    let glider = merged(&[block([-4.0, -0.5, 0.0], [4.0, 0.5, 0.05]), ball([0.0; 3], 0.4)]);
    let face = merged(&[ball([0.0; 3], 1.0), ball([0.3, -0.9, 0.2], 0.1)]);
    let cloud = cloud(500, 1);
    for (index, thing) in [table(), chair(), bust(), coin, glider, face, sheet(2.0), cloud].into_iter().enumerate() {
        let found: Geometry = call!("find_subject", geometry = thing.clone());
        assert!(found == thing, "thing {index}");
    }
}

#[test]
fn what_is_set_aside_can_be_taken_back() {
    let scene = merged(&[named(sheet(50.0), "ground"), bust()]);
    let aside: Geometry = outputs!("find_subject", geometry = scene.clone()).unwrap()[1].get().unwrap();
    assert_eq!(aside.area(), sheet(50.0).area());
    let kept: [Geometry; 2] = [
        call!("find_subject", geometry = scene.clone(), keep = "gr*"),
        call!("find_subject", geometry = scene.clone(), set_aside = false),
    ];
    assert!(kept.iter().all(|kept| *kept == scene));
}

#[test]
fn a_stray_point_of_a_scan_is_set_aside() {
    let found: Geometry =
        call!("find_subject", geometry = merged(&[cloud(500, 1), Geometry::from_points(vec![Vec3::splat(80.0)])]));
    assert_eq!(found, cloud(500, 1));
}

#[test]
fn a_model_on_its_face_or_its_back_is_stood_up() {
    for angle in [-1.0, 1.0] {
        let fallen = bust().transformed(DAffine3::from_rotation_x(angle * std::f64::consts::FRAC_PI_2)).unwrap();
        let found: Geometry = call!("find_subject", geometry = fallen);
        assert_points(found.positions(), bust().positions());
    }
}

#[test]
fn a_chair_is_seen_from_a_front_corner_and_a_drawing_square_on() {
    let way: Vec3 = call!("best_view", geometry = chair());
    assert!(way.x.abs() > 0.4 && way.y > 0.4, "{way}");
    let way: Vec3 = call!("best_view", geometry = block([0.0; 3], [3.0, 0.05, 1.0]));
    assert_points(&[way], &[Vec3::Y]);
}

#[test]
fn fine_creases_leave_the_silhouette_its_stars() {
    let ribbed = merged(&Vec::from_iter((0..40).map(|i| i as f32 / 40.0).map(|x| {
        let corners = [(x, 0.0), (x + 0.0125, 0.0125), (x + 0.025, 0.0)];
        let points = corners.iter().flat_map(|&(x, y)| [vec3(x, y, 0.0), vec3(x, y, 1.0)]);
        Geometry::from_points(Vec::from_iter(points)).with_triangles(vec![[0, 2, 1], [1, 2, 3], [2, 4, 3], [3, 4, 5]])
    })));
    let share_on_border = |simplify: f32| {
        let points: Geometry =
            call!("points_on_faces", geometry = ribbed.clone(), outline = 1.0, mode = "random", simplify = simplify);
        let is_on_border = |point: &&Vec3| (point.x - 0.5).abs().max((point.z - 0.5).abs()) > 0.495;
        points.positions().iter().filter(is_on_border).count() as f32 / points.len(Domain::Point) as f32
    };
    // The border is 4 long, and the creases 79.
    assert!(share_on_border(0.0) < 0.15 && share_on_border(1.0) > 0.5);
}
