use glam::{Vec3, vec3};
use senrin_core::{Field, Geometry, Value};

use crate::support::*;

#[test]
fn a_dam_break_runs_as_martin_and_moyce_measured() {
    let tank = tank(vec3(9.0, 0.25, 3.0), 144, Geometry::default());
    let front = |particles: Geometry| {
        let mut xs = Vec::from_iter(particles.positions().iter().map(|point| point.x));
        xs.sort_by(f32::total_cmp);
        xs[xs.len() * 999 / 1000]
    };
    let fronts = Vec::from_iter(frames(&tank, &block(Vec3::ZERO, vec3(1.0, 0.25, 2.0))).take(30).map(front));
    for (time, measured) in [
        (0.832, 1.217),
        (1.219, 1.474),
        (1.997, 2.292),
        (2.547, 2.995),
        (3.345, 4.134),
        (4.034, 4.944),
        (4.418, 5.881),
        (5.091, 6.980),
    ] {
        let frame = time / (2.0 * 9.81f32).sqrt() * 24.0;
        let lead = (fronts[frame as usize] * (1.0 - frame.fract()) + fronts[frame as usize + 1] * frame.fract())
            / measured
            - 1.0;
        // The measured gate took time to open, and ours is gone at once.
        assert!((-0.05..0.2).contains(&lead), "{lead} at {time}");
    }
}

#[test]
fn a_flood_thins_toward_its_front_with_no_ribs_as_in_ritters_solution() {
    // At this size, the front crosses nearly as many cells as a step allows.
    const CELL: f32 = 1.0 / 32.0;
    let tank = tank(vec3(4.5, 0.25, 1.5), 144, Geometry::default());
    let flood = frames(&tank, &block(Vec3::ZERO, vec3(0.5, 0.25, 1.0))).nth(15).unwrap();
    let mut depths = [0.0f32; 144];
    for place in flood.positions().iter().map(|place| *place / CELL) {
        depths[place.x as usize] = depths[place.x as usize].max(place.z);
    }
    for (index, depth) in depths.iter().enumerate().skip(32) {
        let least_behind = depths[32..=index].iter().copied().fold(f32::MAX, f32::min);
        assert!(depth - least_behind < 1.0, "a rib over a cell high at {index}: {depths:?}");
    }
}

#[test]
fn a_pool_stays_at_rest_round_an_obstacle_and_in_a_tank_of_part_cells() {
    let ball: Geometry = call("sphere", &[("radius", 0.3.into()), ("center", vec3(0.5, 0.4, 0.4).into())]).unwrap();
    for obstacles in [Geometry::default(), ball] {
        let size = vec3(1.0, 0.79, 0.85);
        let last = frames(&tank(size, 16, obstacles), &block(Vec3::ZERO, size.with_z(0.5))).nth(36).unwrap();
        let fastest = velocities(&last).iter().map(|velocity| velocity.length()).fold(0.0, f32::max);
        assert!(fastest < 0.15, "{fastest}");
    }
}

#[test]
fn sloshing_keeps_the_volume_and_the_particles_and_stays_out_of_solids() {
    let (size, wall) = (vec3(2.0, 0.5, 1.5), block(vec3(1.25, -1.0, -1.0), vec3(1.5, 1.0, 0.25)));
    let all =
        Vec::from_iter(frames(&tank(size, 24, wall), &block(Vec3::ZERO, vec3(1.0, 0.5, 1.0))).step_by(20).take(13));
    for particles in &all {
        assert_eq!((particles.positions().len(), particles.attribute("id")), (12 * 6 * 12 * 8, all[0].attribute("id")));
        let is_in_wall = |point: &Vec3| (1.27..1.48).contains(&point.x) && point.z < 0.23;
        assert!(
            particles
                .positions()
                .iter()
                .all(|point| point.min_element() > 0.0 && point.cmplt(size).all() && !is_in_wall(point))
        );
    }
    // The level is (1 + 1/16) / 2, and the wall displaces a sixteenth whose middle is at an eighth.
    let (level, found) = (17.0 / 32.0, mean(all[12].positions()).z);
    assert!((found / (level * level - 1.0 / 128.0) - 1.0).abs() < 0.05, "{found}");
}

#[test]
fn a_drop_falls_as_a_stone_does_and_a_force_adds_to_gravity() {
    let (tank, drop) =
        (tank(Vec3::splat(4.0), 32, Geometry::default()), block(vec3(1.0, 1.0, 3.0), vec3(1.5, 1.5, 3.5)));
    let wind = Field::map(&Field::position(), |place: Vec3| Vec3::X * f32::from(place.z > 0.0)).unwrap();
    let tank =
        with(with(tank, "liquid_force", &[("force", wind.into())]), "liquid_force", &[("force", Vec3::X.into())]);
    let fallen = liquid_at(13.0, &tank, &drop, &[("velocity", Vec3::Y.into())]);
    assert!(mean(&velocities(&fallen)).abs_diff_eq(vec3(1.0, 1.0, -4.905), 0.02), "{}", mean(&velocities(&fallen)));
    assert!(mean(fallen.positions()).abs_diff_eq(vec3(1.5, 1.75, 3.25 - 1.226), 0.01), "{}", mean(fallen.positions()));
}

#[test]
fn threads_and_starting_again_from_a_frame_change_nothing() {
    let (tank, column) = (tank(vec3(2.0, 1.0, 1.5), 32, Geometry::default()), block(Vec3::ZERO, vec3(0.75, 1.0, 1.0)));
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    assert!(
        on(1).install(|| liquid_at(6.0, &tank, &column, &[]))
            == on(5).install(|| frames(&tank, &column).nth(5).unwrap())
    );
}

#[test]
fn open_and_inside_out_meshes_are_filled_and_a_sheet_holds_liquid() {
    let (size, whole) = (Vec3::ONE, block(Vec3::splat(0.25), Vec3::splat(0.75)));
    let open = whole.clone().with_triangles(whole.triangles()[2..].to_vec());
    let turned = whole.clone().with_triangles(whole.triangles().iter().map(|&[a, b, c]| [a, c, b]).collect());
    for mesh in [&whole, &open, &turned] {
        assert_eq!(liquid_at(1.0, &tank(size, 16, Geometry::default()), mesh, &[]).positions().len(), 16 * 16 * 16);
    }
    let shelf: Geometry = call("grid", &[("center", vec3(0.5, 0.5, 0.15).into())]).unwrap();
    let last = frames(&tank(size, 16, shelf), &whole).nth(20).unwrap();
    assert!(last.positions().iter().all(|point| point.z > 0.15));
}

#[test]
fn liquid_in_a_solid_or_filling_its_tank_does_not_explode() {
    let (size, empty) = (Vec3::ONE, tank(Vec3::ONE, 12, Geometry::default()));
    let pool = liquid_at(1.0, &empty, &block(Vec3::ZERO, size.with_z(0.5)), &[]);
    let with_rock = tank(size, 12, block(vec3(0.3, 0.3, 0.1), vec3(0.7, 0.7, 0.4)));
    for (tank, liquid) in [(&with_rock, pool), (&empty, block(Vec3::ZERO, size))] {
        let fastest = frames(tank, &liquid)
            .take(12)
            .flat_map(|particles| velocities(&particles))
            .map(Vec3::length)
            .fold(0.0, f32::max);
        assert!(fastest < 3.0, "{fastest}");
    }
}

#[test]
fn a_resolution_that_cannot_fit_is_refused_with_the_estimate() {
    let inputs =
        [("tank", tank(Vec3::ONE, 8192, Geometry::default())), ("geometry", block(Vec3::ZERO, Vec3::ONE).into())];
    assert!(call::<Value>("liquid", &inputs).unwrap_err().to_string().contains("GB of memory"));
    assert!(call::<Value>("liquid", &[]).unwrap_err().to_string().contains("add a `tank` node"));
}
