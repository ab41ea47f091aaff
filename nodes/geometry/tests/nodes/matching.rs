//! Pairing points for a morph.

use glam::Vec3;
use senrin_core::{Color, Domain, Geometry};

use crate::support::*;

fn cost(from: &Geometry, to: &Geometry) -> f32 {
    from.positions().iter().zip(to.positions()).map(|(a, b)| a.distance_squared(*b)).sum()
}

/// Growing and moving is the gradient of a convex function, so by Brenier's theorem no pairing is shorter.
#[test]
fn a_shuffled_larger_copy_is_paired_point_for_point() {
    let points = cloud(3000, 0);
    let copy: Geometry = call!("transform", geometry = points, scale = 2, translate = Vec3::X);
    let shuffled: Geometry = call!("sort", geometry = copy, key = formula("random(index)"));
    assert_points(
        outputs!("match_points", points = points, target = shuffled).unwrap()[0].get::<Geometry>().unwrap().positions(),
        copy.positions(),
    );
}

#[test]
fn paths_between_two_clouds_are_a_few_spacings_long_and_each_target_is_used_alike() {
    let points = cloud(4000, 0);
    for (targets, uses) in [(4000, 1), (1000, 4)] {
        let partners: Geometry = call!("match_points", points = points, target = cloud(targets, 1));
        let spacing = (8.0 / targets as f32).cbrt();
        assert!((cost(&points, &partners) / 4000.0).sqrt() < 1.5 * spacing);
        let mut firsts = partners.first_coincident();
        firsts.sort_unstable();
        assert!(firsts.chunk_by(|a, b| a == b).all(|same| same.len() == uses));
    }
    assert!(error!("match_points", points = points, target = Geometry::default()).contains("the target is empty"));
}

#[test]
fn a_morph_blends_places_and_shared_attributes() {
    let painted = |xs: &[f32], grey: f32| {
        Geometry::from_points(along_x(xs)).with_attribute(
            "color",
            Domain::Point,
            vec![Color(Vec3::splat(grey)); xs.len()],
        )
    };
    let (from, to) = (painted(&[0.0; 3], 0.0), painted(&[8.0; 3], 1.0));
    let morphed: Geometry = call!("morph", geometry = from, targets = to, progress = formula("index * index / 4"));
    assert_points(morphed.positions(), &along_x(&[0.0, 8.0 * (3.0 / 16.0 - 2.0 / 64.0), 8.0]));
    assert_eq!(attribute::<Color>(&morphed, "color")[2], Color::WHITE);
    assert!(error!("morph", geometry = from, targets = cloud(2, 0)).contains("`match_points`"));
}
