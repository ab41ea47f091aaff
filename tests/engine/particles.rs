//! Particles in a simulation group, against the formulas of mechanics.

use senrin::Document;
use senrin::node::Geometry;
use senrin::node::glam::Vec3;

use crate::support::*;

const G: f32 = 9.81;

/// `count` points at `place` with `velocity`, both formulas, moved with these ports. `nodes` make `wall.geometry`.
fn thrown(count: usize, place: &str, velocity: &str, nodes: &str, ports: &str) -> Document {
    let inside = format!(
        r#""move": (kind: "move_particles", ports: {{"particles": Input("p"), "colliders": Input("wall"), {ports}}})"#
    );
    let outputs = "p: move.particles, impacts: move.impacts, deaths: move.deaths";
    let sim = zone(
        "simulation",
        "p: geometry, wall: geometry, force: vector",
        outputs,
        &inside,
        r#""p": Wire("thrown.geometry"), "wall": Wire("wall.geometry")"#,
    );
    document(&format!(
        r#""place": {}, "speed": {}, "points": (kind: "points", ports: {{"count": {count}, "position": Wire("place.value")}}),
        "thrown": (kind: "set_attribute", ports: {{"geometry": Wire("points.geometry"), "name": "velocity", "value": Wire("speed.value")}}),
        {nodes}, "sim": {sim}"#,
        formula(place, ""),
        formula(velocity, "")
    ))
}

const NO_WALL: &str = r#""wall": (kind: "merge")"#;
const FLOOR: &str = r#""wall": (kind: "grid", ports: {"size_x": 100, "size_y": 100, "columns": 30, "rows": 30})"#;

fn at(document: &Document, frame: f64) -> Vec<Vec3> {
    get::<Geometry>(document, "sim.p", frame).positions().to_vec()
}

#[test]
fn free_flight_follows_the_closed_form_with_any_substeps() {
    let mut document = thrown(1, "vec(0, 0, 0)", "vec(3, 0, 8)", NO_WALL, r#""drag": 1.5, "wind": (0, 2, 0)"#);
    let (reach, pull) = ((1.0 - (-3f32).exp()) / 1.5, Vec3::new(0.0, 3.0, -G));
    for substeps in ["1", "5"] {
        document.set("sim.substeps", substeps).unwrap();
        assert!(
            at(&document, 49.0)[0].abs_diff_eq(Vec3::new(3.0, 0.0, 8.0) * reach + pull * (2.0 - reach) / 1.5, 1e-4)
        );
    }
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed_and_is_reported() {
    let document = thrown(1, "vec(0.1, 0.2, 2)", "vec(1, 0, 0)", FLOOR, r#""drag": 0, "friction": 0, "bounce": 0.6"#);
    let (speed, seconds) = ((2.0 * G * 2.0).sqrt(), (2.0 * 2.0 / G).sqrt());
    let impacts: Geometry = get(&document, "sim.impacts", f64::from(1.0 + 24.0 * seconds).ceil());
    assert!((on_points::<f32>(&impacts, "impact_speed")[0] - speed).abs() < 1e-3);
    // The path within a step is taken as straight, which is out by at most g dt² / 8 in height.
    assert!((on_points::<f32>(&impacts, "t")[0] - seconds).abs() < G / 24.0 / 24.0 / 8.0 / speed * 1.1);
    assert_eq!(on_points::<Vec3>(&impacts, "normal"), [Vec3::Z]);
    let later: Geometry = get(&document, "sim.p", 24.0);
    let energy = on_points::<Vec3>(&later, "velocity")[0].z.powi(2) / (2.0 * G) + later.positions()[0].z;
    assert!((energy - 0.36 * 2.0).abs() < 1e-3 && on_points::<i32>(&later, "hits") == [1]);
}

#[test]
fn on_a_slope_it_slides_or_holds_by_coulombs_law() {
    let slope = r#""sheet": (kind: "grid", ports: {"size_x": 100, "size_y": 100}),
        "wall": (kind: "transform", ports: {"geometry": Wire("sheet.geometry"), "rotate": (0, 30, 0)})"#;
    let (sine, cosine) = 30f32.to_radians().sin_cos();
    for friction in [0.0, 0.3, 0.7] {
        let document = thrown(
            1,
            "vec(0, 0.3, 0.0003)",
            "vec(0, 0, 0)",
            slope,
            &format!(r#""drag": 0, "bounce": 0, "friction": {friction}"#),
        );
        let expected = 0.5 * G * (sine - friction * cosine).max(0.0) * 4.0;
        let slid = at(&document, 49.0)[0].dot(Vec3::new(cosine, 0.0, -sine));
        assert!((slid - expected).abs() < 0.01 * expected + 0.01, "{friction}: {slid}, not {expected}");
    }
}

#[test]
fn a_particle_with_a_radius_comes_to_rest_that_high() {
    let document = thrown(1, "vec(0.1, 0.2, 1)", "vec(0, 0, 0)", FLOOR, r#""radius": 0.25"#);
    assert!((at(&document, 72.0)[0].z - 0.25).abs() < 1e-3);
}

#[test]
fn a_bat_that_moves_sends_a_particle_off_at_one_plus_bounce_times_its_speed() {
    let bat = r#""wall": (kind: "grid", ports: {"center": Keys([(1, (0, 0, -10)), (25, (0, 0, 90))])})"#;
    let document = thrown(1, "vec(0.13, 0.2, 0)", "vec(0, 0, 0)", bat, r#""drag": 0, "gravity": 0, "bounce": 0.5"#);
    assert!(on_points::<Vec3>(&get(&document, "sim.p", 8.0), "velocity")[0].abs_diff_eq(150.0 * Vec3::Z, 1e-2));
}

#[test]
fn nothing_escapes_a_closed_mesh_at_any_speed_whether_it_is_still_shaken_or_spun() {
    let shapes = [r#"(kind: "box", ports: {"size": 2})"#, r#"(kind: "sphere", ports: {"subdivisions": 2})"#];
    let motions = [
        ("vec(0, 0, 0)", "vec(20, 30, 0)"),
        ("vec(sin(9 * time), 0, 0.5 * sin(23 * time))", "vec(0, 0, 0)"),
        ("vec(0, 0, 0)", "vec(200 * time, 90 * time, 0)"),
    ];
    for (shape, (shift, turn)) in shapes.into_iter().flat_map(|shape| motions.map(|motion| (shape, motion))) {
        let nodes = format!(
            r#""shape": {shape}, "shift": {}, "turn": {},
            "wall": (kind: "transform", ports: {{"geometry": Wire("shape.geometry"), "translate": Wire("shift.value"), "rotate": Wire("turn.value")}})"#,
            formula(shift, ""),
            formula(turn, "")
        );
        let ports = r#""drag": 0, "friction": 0.05, "bounce": 0.5"#;
        let document = thrown(
            1500,
            "0.5 * random_direction(id)",
            "random_direction(id, 1) * 10 ^ (4 * random(id) - 1)",
            &nodes,
            ports,
        );
        let wall: Geometry = get(&document, "wall.geometry", 60.0);
        let height = |point: Vec3, face: [u32; 3]| {
            wall.area_vector(face).normalize().dot((point - wall.corners(face)[0]).as_dvec3())
        };
        let escaped = at(&document, 60.0)
            .into_iter()
            .filter(|&point| wall.triangles().iter().any(|&face| height(point, face) > 1e-6))
            .count();
        assert_eq!(escaped, 0, "{shape} {shift} {turn}");
    }
}

/// An emitter with these ports, and a mover with no forces. `nodes` make `source.geometry`.
fn emitting(nodes: &str, ports: &str) -> Document {
    let inside = format!(
        r#""emit": (kind: "emit_particles", ports: {{"particles": Input("p"), "source": Input("source"), "life_jitter": 0, {ports}}}),
        "move": (kind: "move_particles", ports: {{"particles": Wire("emit.particles"), "gravity": 0, "drag": 0}}),
        "again": (kind: "emit_particles", ports: {{"source": Wire("move.deaths"), "mode": "each_point", "count": 3}})"#
    );
    let outputs = "p: move.particles, children: again.particles";
    document(&format!(
        r#"{nodes}, "sim": {}"#,
        zone("simulation", "p: geometry, source: geometry", outputs, &inside, r#""source": Wire("source.geometry")"#)
    ))
}

#[test]
fn a_moving_emitter_leaves_an_even_trail_and_passes_on_its_velocity() {
    let source = r#""source": (kind: "points", ports: {"position": Keys([(1, (0, 0, 0)), (25, (48, 0, 0))])})"#;
    let particles: Geometry = get(&emitting(source, r#""rate": 100, "speed": 0, "inherit": 0.25"#), "sim.p", 25.0);
    let (births, mut ids) = (on_points::<f32>(&particles, "birth"), on_points::<i32>(&particles, "id"));
    ids.dedup();
    assert_eq!((births.len(), ids.len()), (100, 100));
    assert!(births.windows(2).all(|pair| (0.0..0.025).contains(&(pair[1] - pair[0]))));
    assert!(
        particles
            .positions()
            .iter()
            .zip(births)
            .all(|(point, birth)| (point.x - 48.0 * birth - 12.0 * (1.0 - birth)).abs() < 1e-3)
    );
}

#[test]
fn particles_take_the_velocity_that_a_mesh_had_at_their_birth() {
    let source = r#""box": (kind: "box"),
        "source": (kind: "wrangle", ports: {"geometry": Wire("box.geometry"), "formula": "@velocity = vec(10 * time, 0, 0)"})"#;
    let particles: Geometry = get(&emitting(source, r#""rate": 200, "speed": 0"#), "sim.p", 7.0);
    let (births, velocities) = (on_points::<f32>(&particles, "birth"), on_points::<Vec3>(&particles, "velocity"));
    assert_eq!(births.len(), 50);
    assert!(births.iter().zip(velocities).all(|(birth, velocity)| (velocity.x - 10.0 * birth).abs() < 1e-4));
}

#[test]
fn particles_come_from_faces_or_a_volume_and_their_deaths_emit_more() {
    for (from, mean_cube) in [("faces", 1.0), ("volume", 0.5)] {
        let document = emitting(
            r#""source": (kind: "sphere", ports: {"subdivisions": 4})"#,
            &format!(r#""rate": 4800, "speed": 0, "life": 0.5, "from": {from:?}"#),
        );
        let points = at(&document, 30.0);
        let mean = points.iter().map(|point| point.length().powi(3)).sum::<f32>() / points.len() as f32;
        // The cube of the radius is uniform in a ball. Four standard errors are 0.024.
        assert!(points.len().abs_diff(2400) <= 1 && (mean - mean_cube).abs() < 0.024, "{from}: {mean}");
        assert!(get::<Geometry>(&document, "sim.children", 30.0).positions().len().abs_diff(600) <= 3);
    }
}

#[test]
fn forces_pull_the_way_that_they_say() {
    let nodes = format!(
        r#"{NO_WALL}, "ring": (kind: "circle", ports: {{"radius": 5, "count": 200}}), "pull": (kind: "attract_force", ports: {{"center": (1, 2, 3)}}),
        "whirl": (kind: "vortex_force"), "path": (kind: "curve_force", ports: {{"target": Wire("ring.geometry"), "speed": 2}})"#
    );
    let state = |force: &str, drag: f32| {
        let mut document = thrown(
            1,
            "vec(4, 0, 1)",
            "vec(0, 0, 0)",
            &nodes,
            &format!(r#""gravity": 0, "drag": {drag}, "forces": Input("force")"#),
        );
        document.set("sim.force", &format!(r#"Wire("{force}.force")"#)).unwrap();
        let particles: Geometry = get(&document, "sim.p", 240.0);
        (particles.positions()[0], on_points::<Vec3>(&particles, "velocity")[0])
    };
    assert!(state("pull", 3.0).0.abs_diff_eq(Vec3::new(1.0, 2.0, 3.0), 1e-3));
    let (place, velocity) = state("whirl", 3.0);
    assert!(place.cross(velocity).z > 0.0 && place.z == 1.0);
    // To turn at v² / r, it must lag outside by that over grip times pull.
    let (place, velocity) = state("path", 0.0);
    assert!(
        (place.length() - 5.1).abs() < 0.05 && (velocity.length() - 2.0).abs() < 0.1 && place.cross(velocity).z > 0.0,
        "{place} {velocity}"
    );
}

#[test]
fn a_force_that_overflows_names_the_node_and_the_frame() {
    let nodes = format!(r#"{NO_WALL}, "bad": {}"#, formula("vec(exp(20 * frame) + position.x, 0, 0)", ""));
    let mut document = thrown(2, "vec(0, 0, 0)", "vec(0, 0, 0)", &nodes, r#""forces": Input("force")"#);
    document.set("sim.force", r#"Wire("bad.value")"#).unwrap();
    assert_says(
        evaluate(&document, "sim.p", 20.0).unwrap_err(),
        &["`sim/move`", "`forces`", "NaN or infinite", "frame 5"],
    );
}

#[test]
fn a_streak_of_a_particle_is_that_of_a_star_and_bends_where_it_bounced() {
    let mut document = thrown(
        1,
        "vec(0, 0, 2)",
        "vec(3, 0, 0)",
        &format!(
            r#"{FLOOR}, "of_particle": (kind: "live_trails", ports: {{"stars": Wire("sim.p")}}),
        "of_star": (kind: "live_trails", ports: {{"stars": Wire("thrown.geometry")}})"#
        ),
        r#""drag": 0"#,
    );
    ["of_particle", "of_star"].into_iter().for_each(|node| document.set(&format!("{node}.shutter"), "0.2").unwrap());
    let [particle, star] =
        ["of_particle.trails", "of_star.trails"].map(|output| get::<Geometry>(&document, output, 12.0));
    assert_eq!(particle.positions().len(), star.positions().len());
    assert!(particle.positions().iter().zip(star.positions()).all(|(a, b)| a.abs_diff_eq(*b, G / 24.0 / 24.0 / 8.0)));
    let lowest = get::<Geometry>(&document, "of_particle.trails", 18.0).bounds().unwrap().min.z;
    assert!((0.0..1e-3).contains(&lowest));
}

#[test]
fn particles_that_are_shifted_in_time_burn_as_they_did() {
    let burnt = |name: &str, particles: &str| {
        format!(
            r#""{name}_lines": (kind: "live_trails", ports: {{"stars": Wire("{particles}")}}),
            "{name}": (kind: "burn", ports: {{"trails": Wire("{name}_lines.trails")}})"#
        )
    };
    let shift = r#""shift": (kind: "time_shift", ports: {"value": Wire("sim.p"), "offset": 12})"#;
    let nodes =
        format!(r#""source": (kind: "sphere"), {shift}, {}, {}"#, burnt("own", "sim.p"), burnt("early", "shift.value"));
    let document = emitting(&nodes, r#""life": 1"#);
    let (own, early) =
        (get::<Geometry>(&document, "own.trails", 20.0), get::<Geometry>(&document, "early.trails", 8.0));
    assert!(!own.is_empty() && own.polylines().len() == early.polylines().len());
    let light = |trails: &Geometry| -> f32 {
        trails.values_on::<f32>("brightness", senrin::node::Domain::Point).unwrap().unwrap().iter().sum()
    };
    assert!((light(&early) / light(&own) - 1.0).abs() < 0.01);
}

/// Plates 1 m wide and 4 cm thick, at any angle, that fall on to the floor.
fn plates(ports: &str) -> Document {
    let inside = format!(
        r#""move": (kind: "move_particles", ports: {{"particles": Input("p"), "colliders": Input("wall"), {ports}}}),
        "emit": (kind: "emit_particles", ports: {{"particles": Input("dust"), "source": Wire("move.impacts"), "mode": "each_point", "life": 99}})"#
    );
    let (inputs, outputs) = ("p: geometry, dust: geometry, wall: geometry", "p: move.particles, dust: emit.particles");
    let sim =
        zone("simulation", inputs, outputs, &inside, r#""p": Wire("plates.geometry"), "wall": Wire("wall.geometry")"#);
    document(&format!(
        r#""points": (kind: "points", ports: {{"count": 30}}), "plate": (kind: "box", ports: {{"size": (1, 0.7, 0.04)}}),
        "thrown": (kind: "wrangle", ports: {{"geometry": Wire("points.geometry"),
            "formula": "@position = vec(id - 15, 0.3, 2); @rotation = 3 * random_direction(id); @velocity = random_direction(id, 1);"}}),
        "plates": (kind: "instance", ports: {{"points": Wire("thrown.geometry"), "shapes": Wire("plate.geometry")}}),
        {FLOOR}, "sim": {sim}, "real": (kind: "realize", ports: {{"geometry": Wire("sim.p")}})"#
    ))
}

#[test]
fn solid_plates_come_to_lie_flat_on_the_floor() {
    let real: Geometry = get(&plates(""), "real.geometry", 120.0);
    let bounds = real.bounds().unwrap();
    // To a tenth of their thickness.
    assert!(bounds.min.z.abs() < 0.004 && (bounds.max.z - 0.04).abs() < 0.004, "{bounds:?}");
}

#[test]
fn an_instance_that_strikes_is_one_impact_and_one_that_is_not_selected_waits() {
    let dust: Geometry = get(&plates(r#""die_on_impact": true"#), "sim.dust", 40.0);
    assert!(dust.positions().len() == 30 * 5 && !dust.has_instances());
    let waiting = plates(r#""selection": false"#);
    assert_eq!(
        get::<Geometry>(&waiting, "real.geometry", 20.0).positions(),
        get::<Geometry>(&waiting, "real.geometry", 1.0).positions()
    );
}
