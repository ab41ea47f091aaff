use glam::{DVec3, Vec3, vec3};
use proptest::prelude::*;
use senrin_core::{Domain, Field, Geometry, Opaque};
use senrin_space::voxels::Voxels;

use crate::support::*;

/// The whole amount, its middle, and its variance along each axis.
fn moments(volume: &Opaque) -> (f64, DVec3, DVec3) {
    let voxels = Voxels::of(volume);
    let room = f64::from(voxels.cell()).powi(3);
    let parts = voxels
        .active()
        .map(|(own, _, value)| (voxels.world_from_voxel.transform_point3(own.as_dvec3()), f64::from(value) * room));
    let parts = Vec::from_iter(parts);
    let total: f64 = parts.iter().map(|part| part.1).sum();
    let middle = parts.iter().map(|(place, amount)| place * amount).sum::<DVec3>() / total;
    (total, middle, parts.iter().map(|(place, amount)| (place - middle).powf(2.0) * amount).sum::<DVec3>() / total)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20, ..seeded() })]

    #[test]
    fn a_puff_keeps_its_amount_its_place_and_its_size(place in prop::array::uniform3(-9f32..9.0), radius in 0.5f32..4.0) {
        let (puff, cell) = (Geometry::from_points(vec![place.into()]), 0.5f32);
        let (total, middle, variance) = moments(&call!("fog_volume", geometry = puff, cell = cell, radius = radius, amount = 3f32));
        prop_assert!((total - 3.0).abs() < 1e-4, "{total}");
        prop_assert!(middle.distance(Vec3::from(place).as_dvec3()) < 0.01 * f64::from(radius), "{middle}");
        // The voxels of its level are no wider than 1.2 radii, and each adds a twelfth of its side squared (Sheppard).
        let ratio = variance / f64::from(radius).powi(2);
        prop_assert!(ratio.min_element() > 0.99 && ratio.max_element() < 1.0 + 1.44 / 12.0, "{ratio}");
    }
}

#[test]
fn a_trail_is_an_even_line_of_fog() {
    let trail = polyline(vec![Vec3::ZERO, vec3(20.0, 0.0, 0.0)], false).with_attribute(
        "smoke",
        Domain::Point,
        vec![40f32, 0.0],
    );
    let volume: Opaque = call!("fog_volume", geometry = trail, cell = 0.25f32, radius = 1f32);
    let density: Field = call!("sample_volume", volume = volume.clone());
    let along = on_points::<f32>(&density, &Geometry::from_points(along_x(&[6.0, 6.4, 9.1, 13.7])));
    // 2 to the metre, times the peak of a triweight bell of 3 radii along each of the two axes across it.
    let peak = 2.0 * (35.0 / 32.0 / 3.0f32).powi(2);
    assert!(along.iter().all(|own| (own / peak - 1.0).abs() < 0.1), "{along:?} against {peak}");

    let puffs: Geometry = call!("volume_points", volume = volume);
    let sum: f32 = puffs.values_on::<f32>("smoke", Domain::Point).unwrap().unwrap().iter().sum();
    assert!((sum - 40.0).abs() < 0.01, "{sum}");
}

#[test]
fn the_gradient_points_to_the_middle_of_a_puff() {
    let volume: Opaque =
        call!("fog_volume", geometry = Geometry::from_points(vec![Vec3::ZERO]), cell = 0.1f32, radius = 1f32);
    let gradient: Field = outputs!("sample_volume", volume = volume).unwrap()[1].get().unwrap();
    let found = on_points::<Vec3>(&gradient, &Geometry::from_points(vec![Vec3::Y, 9.0 * Vec3::Y]));
    assert!(found[0].normalize().abs_diff_eq(-Vec3::Y, 1e-4) && found[1] == Vec3::ZERO);
}

#[test]
fn fog_is_the_same_on_any_number_of_threads_and_is_refused_if_too_fine() {
    let points: Geometry = call!("points", count = 300, position = formula("9 * random_vector(id)"));
    let build =
        || Voxels::of(&call!("fog_volume", geometry = points.clone(), cell = 0.3f32, radius = formula("random(id)")));
    assert!(on_threads(1, build) == on_threads(3, build));
    assert!(error!("fog_volume", geometry = points, cell = 1e-4f32, radius = 5f32).contains("make `cell` larger"));
}
