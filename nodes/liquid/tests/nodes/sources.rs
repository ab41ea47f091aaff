use std::collections::HashSet;

use glam::{Vec3, vec3};
use senrin_core::{Domain, Geometry};

use crate::support::*;

#[test]
fn an_inflow_pours_its_speed_times_its_area_from_a_volume_or_a_sheet() {
    let spout = block(vec3(0.25, 0.25, 1.5), vec3(0.75, 0.75, 1.75));
    let top = spout
        .triangles()
        .iter()
        .copied()
        .filter(|&triangle| spout.corners(triangle).iter().all(|corner| corner.z == 1.75));
    for mesh in [spout.clone(), spout.clone().with_triangles(top.collect())] {
        let tank = with(
            tank(vec3(1.0, 1.0, 2.0), 32, Geometry::default()),
            "inflow",
            &[("geometry", mesh.into()), ("velocity", vec3(0.0, 0.0, -1.3).into())],
        );
        let [early, late] =
            [4.0, 16.0].map(|frame| liquid_at(frame, &tank, &Geometry::default(), &[]).positions().len() as f32);
        let poured = (late - early) / 32f32.powi(3);
        assert!((poured / (1.3 * 0.5 * 0.25) - 1.0).abs() < 0.01, "{poured}");
    }
}

#[test]
fn ids_stay_with_their_particles_and_are_never_used_again() {
    let empty = tank(vec3(0.5, 0.5, 1.0), 16, Geometry::default());
    let pouring =
        with(empty.clone(), "inflow", &[("geometry", block(vec3(0.1, 0.1, 0.8), vec3(0.4, 0.4, 0.95)).into())]);
    let tank = with(pouring, "drain", &[("geometry", block(Vec3::NEG_ONE, vec3(1.0, 1.0, 0.2)).into())]);
    let drop = liquid_at(1.0, &empty, &block(vec3(0.0, 0.0, 0.4), vec3(0.25, 0.25, 0.65)), &[]);
    let marks = Vec::from_iter(attribute::<i32>(&drop, "id").into_iter().map(|id| id + 1));
    let (drop, first_count) =
        (drop.clone().with_attribute("mark", Domain::Point, marks), drop.positions().len() as i32);
    let (mut gone, mut last) = (HashSet::<i32>::new(), Vec::new());
    for frame in 1..=14 {
        let particles = liquid_at(frame.into(), &tank, &drop, &[]);
        let ids = attribute::<i32>(&particles, "id");
        assert!(ids.is_sorted_by(|a, b| a < b) && ids.iter().all(|id| !gone.contains(id)));
        assert!(
            ids.iter()
                .zip(attribute::<i32>(&particles, "mark"))
                .all(|(&id, mark)| mark == if id < first_count { id + 1 } else { 0 })
        );
        assert!(particles.positions().iter().all(|point| point.z > 0.19));
        gone.extend(last.iter().filter(|id| ids.binary_search(id).is_err()));
        last = ids;
    }
    assert!(last[0] > first_count && gone.len() > first_count as usize);
}

#[test]
fn between_frames_particles_are_half_way() {
    let (tank, column) = (tank(Vec3::ONE, 8, Geometry::default()), block(Vec3::ZERO, Vec3::splat(0.5)));
    let [before, middle, after] = [3.0, 3.5, 4.0].map(|frame| mean(liquid_at(frame, &tank, &column, &[]).positions()));
    assert!(middle.abs_diff_eq(before.midpoint(after), 1e-6) && before.distance(after) > 0.01);
}
