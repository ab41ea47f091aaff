//! Noises, rotations, and the fields whose elements depend on each other.

use glam::{Quat, Vec3, vec3};
use senrin_core::{Domain, Field, Geometry, Time};

use crate::support::*;

#[test]
fn curl_noise_has_no_divergence() {
    let (points, step) = (cloud(500, 0), 0.01);
    let slope = |axis: usize| {
        let at = |by: f32| {
            let moved: Geometry = call!("transform", geometry = points, translate = by * Vec3::AXES[axis]);
            on_points::<Vec3>(&call!("curl_noise", octaves = 1), &moved)
        };
        Vec::from_iter(at(step).into_iter().zip(at(-step)).map(|(ahead, behind)| (ahead - behind)[axis] / (2.0 * step)))
    };
    let [x, y, z] = [0, 1, 2].map(slope);
    let (divergence, size) = (0..500)
        .fold((0.0, 0.0), |sum, i| (sum.0 + (x[i] + y[i] + z[i]).abs(), sum.1 + x[i].abs() + y[i].abs() + z[i].abs()));
    // Differences over a tenth of a cell are right to a few percent. Plain vector noise would give about 0.6.
    assert!(divergence < 0.05 * size, "{divergence} of {size}");
}

#[test]
fn cell_noise_gives_each_point_the_nearest_centre() {
    let (points, found) = (cloud(1000, 0), outputs!("cell_noise", scale = 2, jitter = 0.7f32).unwrap());
    let (distances, centres) = (measured::<f32>(&found[1], &points), measured::<Vec3>(&found[3], &points));
    for (i, point) in points.positions().iter().enumerate() {
        assert_near(
            distances[i],
            centres.iter().map(|centre| 2.0 * f64::from(centre.distance(*point))).fold(f64::MAX, f64::min),
            1e-5,
        );
    }
}

#[test]
fn a_blur_along_a_line_is_binomial_and_may_be_chained_deeply() {
    let line = polyline(along_x(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), false);
    let blurred = call!("blur_attribute", value = formula("16 * (index == 3)"), iterations = 2);
    assert_eq!(on_points::<f32>(&blurred, &line), [0.0, 1.0, 4.0, 6.0, 4.0, 1.0, 0.0]);
    let both = |field: Field, _| {
        call!("mix", a = field, b = outputs!("blur_attribute", value = field, iterations = 1).unwrap()[0])
    };
    assert!(
        on_points::<f32>(&(0..300).fold(formula("position.x"), both), &line)
            .iter()
            .all(|value| (value - 3.0).abs() < 0.01)
    );
}

#[test]
fn running_sums_are_kept_by_group() {
    let sums = outputs!("running_sum", value = Field::index(), group = formula("index % 2")).unwrap();
    assert_eq!(
        [0, 1, 2].map(|output| measured::<i32>(&sums[output], &cloud(5, 0))),
        [[0, 1, 2, 4, 6], [0, 0, 0, 1, 2], [6, 4, 6, 4, 6]]
    );
}

#[test]
fn islands_join_across_seams_unless_told_not_to() {
    let places = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, Vec3::X, Vec3::ONE, 3.0 * Vec3::Y];
    let mesh = Geometry::from_points(places).with_triangles(vec![[0, 1, 2], [4, 5, 6]]);
    assert_eq!(on_points::<i32>(&call!("island"), &mesh), [0, 0, 0, 1, 0, 0, 0]);
    let apart = outputs!("island", across_seams = false).unwrap();
    assert_eq!(
        (measured::<i32>(&apart[0], &mesh), measured::<Vec3>(&apart[1], &mesh)[0]),
        (vec![0, 0, 0, 1, 2, 2, 2], vec3(0.5, 0.5, 0.0))
    );
}

#[test]
fn an_aligned_rotation_points_its_axis_and_stays_upright() {
    let points = cloud(200, 0);
    let rotation: Field = call!("align_rotation", direction = Field::position(), axis = "x", up = Vec3::Z);
    let turned = on_points::<Vec3>(&call!("expression", formula = "turn(vec(1, 0, 0), a)", a = rotation), &points);
    for (i, rotation) in on_points(&rotation, &points).into_iter().map(Quat::from_scaled_axis).enumerate() {
        assert_points(&[rotation * Vec3::X, turned[i]], &[points.positions()[i].normalize(); 2]);
        assert!((rotation * Vec3::Y).z.abs() < 1e-5 && (rotation * Vec3::Z).z > 0.0);
    }
}

#[test]
fn a_formula_reads_the_time() {
    let value =
        node("expression").call_at(ports!(formula = "100 * frame + time"), Time { frame: 13.0, fps: 24.0 }).unwrap();
    assert_eq!(value, [1300.5f32.into()]);
}

#[test]
fn what_polylines_hold_gives_the_same_as_it_would_on_their_points() {
    let rings: Geometry =
        call!("copy_to_points", geometry = polyline(along_x(&[0.0, 1.0, 2.0]), false), points = cloud(700, 0));
    let rings = rings.with_attribute("id", Domain::Polyline, Vec::from_iter(0..700));
    for text in ["random(id) * 2", "s = sin(id * 2); s + position.x * s + index"] {
        assert_eq!(on_points::<f32>(&formula(text), &rings), on_points::<f32>(&formula(text), &rings.as_points()));
    }
}
