use std::collections::HashMap;
use std::f64::consts::PI;

use glam::Vec3;
use senrin_core::{Domain, Geometry};

use crate::support::*;

#[test]
fn a_ball_of_particles_gives_a_closed_sphere_that_carries_their_velocity() {
    let lattice =
        (0..44 * 44 * 44).map(|i| (Vec3::new((i % 44) as f32, (i / 44 % 44) as f32, (i / 1936) as f32) - 21.5) * 0.05);
    let points = Vec::from_iter(lattice.filter(|point| point.length() < 1.0));
    let particles = Geometry::from_points(points.clone()).with_attribute(
        "velocity",
        Domain::Point,
        vec![Vec3::X * 3.0; points.len()],
    );
    for detail in [0.5, 1.0, 2.0] {
        let mesh: Geometry = call(
            "liquid_surface",
            &[("particles", particles.clone().into()), ("spacing", 0.05.into()), ("detail", detail.into())],
        )
        .unwrap();
        let mut edges: HashMap<[u32; 2], i32> = HashMap::new();
        mesh.triangles()
            .iter()
            .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
            .for_each(|edge| *edges.entry(edge).or_default() += 1);
        assert!(edges.iter().all(|(&[a, b], count)| *count == 1 && edges.get(&[b, a]) == Some(&1)));
        assert!((mesh.signed_volume(Vec3::ZERO) / (4.0 / 3.0 * PI) - 1.0).abs() < 0.04, "{detail}");
        let normals = mesh.normals_on(Domain::Point);
        assert!(
            mesh.positions()
                .iter()
                .zip(normals.iter())
                .all(|(point, normal)| (point.length() - 1.0).abs() < 0.03 && point.normalize().dot(*normal) > 0.98)
        );
        assert!(velocities(&mesh).iter().all(|velocity| velocity.abs_diff_eq(Vec3::X * 3.0, 1e-3)));
    }
}

#[test]
fn the_spacing_is_measured_when_it_is_not_given() {
    for spacing in [0.013, 40.0] {
        let particles = particles_where(Vec3::splat(30.0 * spacing), spacing, |_| true);
        let mesh: Geometry =
            call("liquid_surface", &[("particles", particles.into()), ("smoothing", 0.8.into())]).unwrap();
        assert!((mesh.signed_volume(Vec3::ZERO) / f64::from(30.0 * spacing).powi(3) - 1.0).abs() < 0.03);
    }
}

#[test]
fn no_particles_give_no_mesh_and_a_stray_one_gives_only_a_drop() {
    assert!(call::<Geometry>("liquid_surface", &[]).unwrap().is_empty());
    let far_apart = Geometry::from_points(vec![Vec3::ZERO, Vec3::splat(500.0)]);
    let drops: Geometry = call("liquid_surface", &[("particles", far_apart.into()), ("spacing", 0.02.into())]).unwrap();
    assert!(is_closed(&drops) && drops.islands(false).into_iter().max() == Some(1));
}

#[test]
fn a_sheet_and_a_thread_keep_their_surface_and_their_volume_across_chunks() {
    let sheet = particles_where(Vec3::new(150.0, 90.0, 2.0), 1.0, |_| true);
    let thread = particles_where(Vec3::new(200.0, 6.0, 6.0), 1.0, |point| (point.y - 3.0).hypot(point.z - 3.0) < 2.0);
    for particles in [sheet, thread] {
        let volume = particles.positions().len() as f64;
        let mesh: Geometry =
            call("liquid_surface", &[("particles", particles.into()), ("spacing", 1.0.into())]).unwrap();
        assert!(is_closed(&mesh) && mesh.islands(false).into_iter().max() == Some(0));
        // The mesh's cells are half as thick as they are.
        let share = mesh.signed_volume(Vec3::ZERO) / volume;
        assert!((share - 1.0).abs() < 0.2, "{share}");
    }
}
