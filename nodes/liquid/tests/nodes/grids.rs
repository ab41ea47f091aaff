use std::f64::consts::PI;

use glam::{Vec3, vec3};
use senrin_core::{Domain, Field, Geometry, Value};

use crate::support::*;

fn of_mesh(mesh: Geometry) -> Value {
    call("mesh_distance", &[("geometry", mesh.into()), ("cell", 1.0.into())]).unwrap()
}

fn distances(grid: Value, reach: f32, points: &Geometry) -> Vec<f32> {
    let field: Field = call("sample_distance", &[("grid", grid), ("reach", reach.into())]).unwrap();
    field.evaluate(points, Domain::Point, Default::default()).unwrap().values().unwrap().to_vec()
}

#[test]
fn a_ball_of_faces_or_of_particles_has_the_distances_of_a_sphere() {
    let (centre, size) = (vec3(15.3, 14.9, 15.1), Vec3::splat(30.0));
    let particles = particles_where(size, 0.5, |point| point.distance(centre) < 10.0);
    let probes = particles_where(size, 1.7, |point| (point.distance(centre) - 10.0).abs() < 6.0);
    for (grid, slack) in [
        (of_mesh(ball(10.0, centre)), 0.15),
        (call("particle_distance", &[("particles", particles.into())]).unwrap(), 0.35),
    ] {
        for (distance, point) in distances(grid.clone(), 8.0, &probes).into_iter().zip(probes.positions()) {
            assert!((distance - (point.distance(centre) - 10.0)).abs() < slack, "{distance} at {point}");
        }
        let mesh = surface_of(grid);
        assert!(is_closed(&mesh) && (mesh.signed_volume(centre) / (4000.0 / 3.0 * PI) - 1.0).abs() < 0.04);
    }
}

#[test]
fn eroding_and_dilating_move_a_sphere_by_their_radius_between_cells() {
    for (name, radius, wanted) in
        [("erode", 2.3, 7.7), ("erode", 6.5, 3.5), ("dilate", 7.4, 17.4), ("opening", 3.0, 10.0)]
    {
        let mesh = surface_of(
            call(name, &[("grid", of_mesh(ball(10.0, Vec3::ZERO))), ("radius", Value::Float(radius))]).unwrap(),
        );
        assert!(is_closed(&mesh) && !mesh.is_empty());
        assert!(mesh.positions().iter().all(|point| (point.length() - wanted).abs() < 0.15), "{name} {radius}");
    }
}

#[test]
fn opening_drops_what_is_thin_and_rounds_a_box_as_the_formula_says() {
    let parts = [
        block(Vec3::splat(0.3), Vec3::splat(20.3)),
        ball(2.6, vec3(30.0, 5.0, 5.0)),
        block(vec3(40.0, 0.0, 0.0), vec3(45.0, 20.0, 20.0)),
    ];
    let mesh = surface_of(call("opening", &[("grid", of_mesh(Geometry::merge(&parts).unwrap()))]).unwrap());
    // Steiner's formula, for a cube of 14 grown by 3.
    let volume = 14f64.powi(3) + 6.0 * 196.0 * 3.0 + 3.0 * PI * 14.0 * 9.0 + 36.0 * PI;
    // The smaller cube's edges fall between the cells, and are shaved.
    assert!(mesh.bounds().unwrap().max.x < 20.5 && (0.95..1.0).contains(&(mesh.signed_volume(Vec3::ZERO) / volume)));
}

#[test]
fn in_a_tank_only_the_free_surface_counts_and_the_mesh_meets_the_walls() {
    let size = vec3(20.0, 15.5, 16.0);
    let tank = tank(size, 20, ball(4.0, vec3(10.0, 8.0, 3.0)));
    let pool = liquid_at(1.0, &tank, &block(Vec3::ZERO, size.with_z(9.0)), &[]);
    let inputs = [("particles", pool.into()), ("tank", tank)];
    let (grid, probes): (Value, _) =
        (call("particle_distance", &inputs).unwrap(), particles_where(size.with_z(12.0), 1.0, |point| point.z > 3.0));
    for grid in [grid.clone(), call("opening", &[("grid", grid)]).unwrap()] {
        assert!(
            distances(grid, 8.0, &probes)
                .iter()
                .zip(probes.positions())
                .all(|(distance, point)| (distance - (point.z - 9.0)).abs() < 0.25)
        );
    }
    let mesh: Geometry = call("liquid_surface", &inputs).unwrap();
    let bounds = mesh.bounds().unwrap();
    assert!(
        is_closed(&mesh) && bounds.min.abs_diff_eq(Vec3::ZERO, 0.01) && bounds.max.abs_diff_eq(size.with_z(9.0), 0.15),
        "{bounds:?}"
    );
}

#[test]
fn a_wide_blur_does_not_swell_a_block() {
    let block = particles_where(Vec3::splat(48.0), 1.0, |_| true);
    let ports = [("particles", block.into()), ("spacing", 1.0.into()), ("cell", 1.0.into()), ("smoothing", 7.0.into())];
    let face = Geometry::from_points(vec![vec3(24.0, 24.0, 48.0)]);
    let distance = distances(call("particle_distance", &ports).unwrap(), 3.0, &face)[0];
    assert!(distance.abs() < 0.2, "{distance}");
}

#[test]
fn two_balls_are_joined_cut_and_intersected_with_the_volumes_of_their_lens() {
    let (radius, apart) = (10.0, 12.0f64);
    let whole = 4.0 / 3.0 * PI * 1000.0;
    let lens = PI / 12.0 * (4.0 * radius + apart) * (2.0 * radius - apart).powi(2);
    for (operation, volume) in [("union", 2.0 * whole - lens), ("difference", whole - lens), ("intersection", lens)] {
        let [first, second] = [0.3, 12.3].map(|x| of_mesh(ball(10.0, vec3(x, 0.2, 0.1))));
        let ports = [("grid", first), ("others", second), ("operation", operation.into())];
        let mesh = surface_of(call("combine_grids", &ports).unwrap());
        // The share of a ball's volume that one grid alone may be off by.
        assert!(is_closed(&mesh) && (mesh.signed_volume(Vec3::ZERO) - volume).abs() < 0.04 * whole, "{operation}");
    }
}
