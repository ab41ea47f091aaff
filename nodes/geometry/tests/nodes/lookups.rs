//! Lookups, against trying every element.

use glam::{DMat3, DVec3, Vec3, Vec4, vec3};
use senrin_core::{Color, Domain, Field, Geometry, Image};

use crate::support::*;

/// Triangles of all sizes, some of them with no area.
fn soup(seed: i32) -> Geometry {
    let (centres, offsets) = (cloud(200, seed), cloud(600, seed + 100));
    let corner = |i: usize| centres.positions()[i / 3] + offsets.positions()[i] * [0.5, 0.1, 0.01, 0.0][i / 3 % 4];
    Geometry::from_points(Vec::from_iter((0..600).map(corner)))
        .with_triangles((0..200).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect())
}

/// u, v and t, where a + u (b - a) + v (c - a) = point + t direction, if that is in the triangle.
fn crossing(corners: [Vec3; 3], point: DVec3, direction: DVec3) -> Option<DVec3> {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    Some(DMat3::from_cols(b - a, c - a, -direction).inverse() * (point - a))
        .filter(|own| own.x >= 0.0 && own.y >= 0.0 && own.x + own.y <= 1.0)
}

fn to_segment(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    point
        .distance(from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(1e-30)).clamp(0.0, 1.0)))
}

fn to_triangle(point: Vec3, [a, b, c]: [Vec3; 3]) -> f32 {
    let over = (b - a)
        .cross(c - a)
        .as_dvec3()
        .try_normalize()
        .and_then(|normal| crossing([a, b, c], point.as_dvec3(), normal));
    [to_segment(point, a, b), to_segment(point, b, c), to_segment(point, c, a)]
        .into_iter()
        .fold(over.map_or(f32::MAX, |own| own.z.abs() as f32), f32::min)
}

#[test]
fn nearest_agrees_with_trying_every_triangle_segment_and_point() {
    for seed in 0..6 {
        let (mesh, points): (_, Geometry) =
            (soup(seed), call!("transform", geometry = cloud(300, seed + 50), scale = 1 + seed));
        let line = polyline(mesh.positions().to_vec(), true);
        let least = |distances: &mut dyn Iterator<Item = f32>| distances.fold(f32::MAX, f32::min);
        let corners = mesh.positions();
        type Distance<'a> = &'a dyn Fn(Vec3) -> f32;
        let cases: [(&Geometry, &str, Distance<'_>); 3] = [
            (&mesh, "auto", &|point| {
                least(&mut mesh.triangles().iter().map(|&own| to_triangle(point, mesh.corners(own))))
            }),
            (&line, "auto", &|point| {
                least(&mut (0..600).map(|i| to_segment(point, corners[i], corners[(i + 1) % 600])))
            }),
            (&mesh, "points", &|point| least(&mut corners.iter().map(|own| own.distance(point)))),
        ];
        for (target, elements, expected) in cases {
            let found =
                outputs!("nearest", target = *target, elements = elements, value = formula("2 * position")).unwrap();
            let (places, doubled) = (measured::<Vec3>(&found[0], &points), measured::<Vec3>(&found[3], &points));
            for (i, distance) in measured::<f32>(&found[1], &points).into_iter().enumerate() {
                assert_near(distance, expected(points.positions()[i]).into(), 1e-5);
                assert!(expected(places[i]) < 1e-5 && doubled[i].abs_diff_eq(2.0 * places[i], 1e-5));
            }
        }
    }
}

#[test]
fn raycast_agrees_with_trying_every_triangle() {
    for seed in 0..6 {
        let (mesh, points, direction) = (soup(seed), cloud(500, seed + 50), formula("3 * random_direction(id)"));
        let found = outputs!("raycast", target = mesh, direction = direction, max_distance = 1.5f32).unwrap();
        let (distances, faces) = (measured::<f32>(&found[1], &points), measured::<i32>(&found[4], &points));
        assert!(faces.iter().filter(|face| **face >= 0).count() > 50);
        for (i, direction) in on_points::<Vec3>(&direction, &points).into_iter().enumerate() {
            let hit = |(own, face): (&[u32; 3], i32)| {
                Some((
                    crossing(mesh.corners(*own), points.positions()[i].as_dvec3(), direction.normalize().as_dvec3())?.z,
                    face,
                ))
            };
            let first = mesh
                .triangles()
                .iter()
                .zip(0..)
                .filter_map(hit)
                .filter(|own| (0.0..1.5).contains(&own.0))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            assert_eq!(faces[i], first.map_or(-1, |own| own.1));
            assert_near(distances[i], first.map_or(1.5, |own| own.0), 1e-4);
        }
    }
}

#[test]
fn out_of_reach_nothing_is_found_and_an_empty_target_is_an_error() {
    let (sheet, points): (Geometry, _) =
        (call!("grid"), Geometry::from_points(vec![vec3(0.1, 0.2, 0.5), vec3(0.0, 0.0, 3.0)]));
    let found = outputs!("nearest", target = sheet, max_distance = 1).unwrap();
    assert_points(&measured(&found[0], &points), &[vec3(0.1, 0.2, 0.0), vec3(0.0, 0.0, 3.0)]);
    assert_eq!(
        (measured::<Vec3>(&found[2], &points), measured::<bool>(&found[5], &points)),
        (vec![Vec3::Z, Vec3::ZERO], vec![true, false])
    );
    for node in ["nearest", "raycast", "sample", "sample_curve"] {
        assert!(error!(node, target = Geometry::default()).contains("the target has no"));
    }
}

#[test]
fn neighbors_agree_with_trying_every_point() {
    let points = cloud(400, 1);
    let found = outputs!("neighbors", radius = 0.3f32, max_count = 5, value = Field::position()).unwrap();
    let (counts, to_center, means) = (
        measured::<i32>(&found[0], &points),
        measured::<Vec3>(&found[1], &points),
        measured::<Vec3>(&found[3], &points),
    );
    let (apart, nearest) = (measured::<Vec3>(&found[2], &points), measured::<i32>(&found[5], &points));
    for (i, &point) in points.positions().iter().enumerate() {
        let mut others = Vec::from_iter(
            points.positions().iter().copied().zip(0..).filter(|own| own.1 != i as i32 && own.0.distance(point) <= 0.3),
        );
        others.sort_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)));
        others.truncate(5);
        assert_eq!((counts[i], nearest[i]), (others.len() as i32, others.first().map_or(-1, |own| own.1)));
        let mean = others.iter().map(|own| own.0).sum::<Vec3>() / others.len().max(1) as f32;
        let push = others.iter().map(|own| (point - own.0).normalize() * (1.0 - own.0.distance(point) / 0.3)).sum();
        assert_points(
            &[means[i], to_center[i], apart[i]],
            &[mean, if others.is_empty() { Vec3::ZERO } else { mean - point }, push],
        );
    }
    let among_others = outputs!("neighbors", target = points, radius = 0.3f32).unwrap();
    assert_eq!(measured::<f32>(&among_others[4], &points), [0.0; 400]);
}

#[test]
fn sample_reads_by_index_or_by_id() {
    let target = Geometry::from_points(along_x(&[10.0, 20.0, 30.0])).with_attribute("id", Domain::Point, vec![7, 2, 7]);
    let (points, value) = (cloud(4, 0), formula("position.x"));
    for (outside, expected) in
        [("zero", [0.0, 20.0, 0.0, 0.0]), ("clamp", [10.0, 20.0, 30.0, 30.0]), ("wrap", [30.0, 20.0, 10.0, 30.0])]
    {
        let field =
            call!("sample", target = target, value = value, index = formula("2 * index - 1"), outside = outside);
        assert_eq!(on_points::<f32>(&field, &points), expected);
    }
    let found = outputs!("sample", target = target, value = value, by = "id", id = formula("5 * index - 3")).unwrap();
    assert_eq!(
        (measured::<f32>(&found[0], &points), measured::<bool>(&found[1], &points)),
        (vec![0.0, 20.0, 10.0, 0.0], vec![false, true, true, false])
    );
}

#[test]
fn sample_curve_goes_round_a_circle_by_length() {
    let ring: Geometry = call!("circle", radius = 2, count = 2000);
    for turns in [0.1f32, 0.9999, 1.3, -0.25] {
        let found = outputs!("sample_curve", target = ring, along = turns).unwrap();
        let (sine, cosine) = (std::f32::consts::TAU * turns).sin_cos();
        assert_points(
            &[found[0].get().unwrap(), found[1].get().unwrap()],
            &[2.0 * vec3(cosine, sine, 0.0), vec3(-sine, cosine, 0.0)],
        );
        assert_near(found[3].get::<f32>().unwrap(), 4.0 * std::f64::consts::PI, 1e-4);
    }
    let uneven = polyline(along_x(&[0.0, 0.1, 0.1, 5.0]), false);
    let at = |along: f32| -> Vec3 { call!("sample_curve", target = uneven, along = along, measure = "distance") };
    assert_points(&[-1.0, 2.0, 9.0].map(at), &along_x(&[0.0, 2.0, 5.0]));
}

#[test]
fn sample_image_has_its_origin_at_the_bottom_left() {
    let image = Image::new(
        2,
        2,
        vec![Vec4::new(1.0, 0.0, 0.0, 1.0), Vec4::new(0.0, 0.5, 0.0, 0.5), Vec4::new(0.0, 0.0, 1.0, 1.0), Vec4::ZERO],
    );
    let at = |u: f32, v: f32, outside: &str| -> Color {
        call!("sample_image", image = image, uv = vec3(u, v, 0.0), outside = outside)
    };
    let colors = [
        at(0.25, 0.25, "repeat"),
        at(1.75, 0.75, "repeat"),
        at(0.25, 0.5, "repeat"),
        at(-3.0, 9.0, "extend"),
        at(-3.0, 9.0, "clear"),
    ];
    assert_eq!(colors.map(|color| color.0), [Vec3::Z, Vec3::Y, vec3(0.5, 0.0, 0.5), Vec3::X, Vec3::ZERO]);
}
