//! Fits on a tank of 64 by 64 by 48 cells of a metre, 20 deep. With `--nocapture` they print the manual's figures.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Mat3, Vec3, vec3};
use senrin_core::{Domain, Geometry, Polyline, Result, Value};

use crate::support::*;

const SIZE: Vec3 = vec3(64.0, 64.0, 48.0);

struct Pool {
    particles: Geometry,
    grid: Value,
    unopened: Value,
    obstacle: Option<(Vec3, Vec3)>,
}

fn ripples(point: Vec3) -> f32 {
    20.0 + 1.5 * (TAU * point.x / 24.0).sin() * (TAU * point.y / 40.0).cos()
}

impl Pool {
    fn new(height: fn(Vec3) -> f32, obstacle: Option<(Vec3, Vec3)>, droplet: Option<Vec3>) -> Self {
        let is_free = |point: Vec3| obstacle.is_none_or(|(low, high)| point.clamp(low, high) != point);
        let is_liquid =
            |point: Vec3| point.z < height(point) || droplet.is_some_and(|centre| centre.distance(point) < 1.8);
        let particles = particles_where(SIZE.with_z(26.0), 0.5, |point| is_liquid(point) && is_free(point));
        let tank = tank(SIZE, 64, obstacle.map(|(low, high)| block(low, high)).unwrap_or_default());
        let unopened: Value =
            call("particle_distance", &[("particles", particles.clone().into()), ("tank", tank)]).unwrap();
        Self { particles, grid: call("opening", &[("grid", unopened.clone())]).unwrap(), unopened, obstacle }
    }

    fn fit(&self, controls: Value, more: &[(&str, Value)]) -> Result<Fit> {
        let inputs =
            [&[("controls", controls), ("grid", self.grid.clone()), ("fallback", self.unopened.clone())], more]
                .concat();
        let outputs = node("fit_deformation").call_at(&inputs, Default::default())?;
        Ok(Fit { deformation: outputs[0].clone(), targets: outputs[2].get()?, primitives: outputs[3].get()? })
    }

    /// Holds a fit to its limits of residual, and of change in local volume.
    fn check(&self, name: &str, controls: Value, [rms_limit, worst_limit]: [f32; 2], volume_limit: f32) -> Fit {
        let fit = self.fit(controls, &[]).unwrap();
        let misses = attribute::<f32>(&fit.targets, "residual");
        let rms = (misses.iter().map(|miss| miss * miss).sum::<f32>() / misses.len() as f32).sqrt();
        let worst = misses.into_iter().fold(0.0, f32::max);

        let some = Vec::from_iter(self.particles.positions().iter().copied().step_by(53));
        // A velocity is carried by the Jacobian.
        let carried = |axis| {
            Geometry::from_points(some.clone()).with_attribute("velocity", Domain::Point, vec![axis; some.len()])
        };
        let [x, y, z] = Vec3::AXES.map(|axis| velocities(&fit.deformed(carried(axis), 1.0)));
        let volume =
            (0..some.len()).map(|i| (Mat3::from_cols(x[i], y[i], z[i]).determinant() - 1.0).abs()).fold(0.0, f32::max);
        let moved = fit.deformed(Geometry::from_points(some.clone()), 1.0);
        let back = fit.deformed(moved.clone(), -1.0);
        let trip = some.iter().zip(back.positions()).map(|(from, back)| from.distance(*back)).fold(0.0, f32::max);
        println!("{name}: rms {rms:.3}, worst {worst:.3}, volume {:.4}%, round trip {trip:.5}", 100.0 * volume);
        // A point that was pushed out of a solid would not come back.
        assert!(
            rms < rms_limit && worst < worst_limit && volume < volume_limit && trip < 0.1 * volume_limit.max(0.01),
            "{name}"
        );

        let radii = attribute::<f32>(&fit.primitives, "radius");
        for (from, to) in some.iter().zip(moved.positions()) {
            assert!(
                *to == to.clamp(Vec3::ZERO, SIZE)
                    && self.obstacle.is_none_or(|(low, high)| to.clamp(low + 0.1, high - 0.1) != *to)
            );
            let is_reached =
                fit.primitives.positions().iter().zip(&radii).any(|(centre, radius)| centre.distance(*from) < *radius);
            assert!(is_reached || from == to);
        }
        fit
    }
}

struct Fit {
    deformation: Value,
    targets: Geometry,
    primitives: Geometry,
}

impl Fit {
    fn deformed(&self, geometry: Geometry, amount: f32) -> Geometry {
        call(
            "deform",
            &[("geometry", geometry.into()), ("deformation", self.deformation.clone()), ("amount", amount.into())],
        )
        .unwrap()
    }

    fn moves(&self, point: Vec3) -> Vec3 {
        self.deformed(Geometry::from_points(vec![point]), 1.0).positions()[0] - point
    }
}

static FLAT: LazyLock<Pool> = LazyLock::new(|| Pool::new(|_| 20.0, None, Some(vec3(50.0, 50.0, 24.0))));
static WAVY: LazyLock<Pool> = LazyLock::new(|| Pool::new(ripples, None, None));

fn drag(from: Vec3, by: Vec3) -> Value {
    call("drag_control", &[("from", from.into()), ("to", (from + by).into())]).unwrap()
}

fn wave(height: f32, curl: f32) -> Vec<Vec3> {
    let rise = |v: f32| height * (PI * v).sin().powi(2);
    (0..=60)
        .map(|step| step as f32 / 60.0)
        .map(|v| vec3(20.0 + 24.0 * v + curl * rise(v).powi(2) / height, 32.0, 20.0 + rise(v)))
        .collect()
}

fn sketch(points: Vec<Vec3>) -> Value {
    let line = Polyline { start: 0, len: points.len() as u32, closed: false };
    call(
        "curve_control",
        &[("curve", Geometry::from_points(points).with_polylines(vec![line]).into()), ("width", 8.0.into())],
    )
    .unwrap()
}

/// Seen along Y, from above.
fn stroke(points: &[Vec3]) -> Value {
    let eye = vec3(32.0, -100.0, 50.0);
    let slopes = Vec::from_iter(
        points.iter().map(|point| (point - eye) / (point.y - eye.y)).map(|ray| format!("{},{}", ray.x, ray.z)),
    );
    call(
        "stroke_control",
        &[
            ("points", slopes.join(" ").as_str().into()),
            ("eye", eye.into()),
            ("upright", true.into()),
            ("width", 8.0.into()),
        ],
    )
    .unwrap()
}

#[test]
fn a_drag_reaches_its_target_in_the_open_at_a_wall_and_in_a_corner() {
    for (place, from) in
        [("centre", vec3(32.0, 32.0, 20.0)), ("wall", vec3(1.5, 32.0, 20.0)), ("corner", vec3(1.5, 1.5, 20.0))]
    {
        for height in [6.0, 12.0] {
            let fit =
                FLAT.check(&format!("drag {height} at the {place}"), drag(from, Vec3::Z * height), [0.1; 2], 1e-3);
            assert!(fit.moves(from).distance(Vec3::Z * height) < 0.4);
        }
    }
}

#[test]
fn sketches_bring_the_surface_to_their_line() {
    for (name, height, curl, limits) in
        [("crest", 6.0, 0.0, [0.15, 0.5]), ("dip", -5.0, 0.0, [0.15, 0.5]), ("overhang", 8.0, 1.6, [0.25, 1.0])]
    {
        let fit = WAVY.check(name, sketch(wave(height, curl)), limits, 1e-3);
        let undone = fit.deformed(Geometry::from_points(wave(height, curl)), -1.0);
        assert!(undone.positions().iter().all(|point| (point.z - ripples(*point)).abs() < limits[1]), "{name}");
    }
}

#[test]
fn a_stroke_takes_its_depth_from_its_ends() {
    let fit = FLAT.check("stroke", stroke(&wave(6.0, 0.0)), [0.15, 0.5], 1e-3);
    let bounds = fit.targets.bounds().unwrap();
    assert!(
        bounds.min.distance(vec3(20.0, 28.0, 20.0)) < 0.6 && bounds.max.distance(vec3(44.0, 36.0, 26.0)) < 0.6,
        "{bounds:?}"
    );
}

#[test]
fn a_patch_lifts_a_flat_square() {
    let patch = call("patch_control", &[("position", vec3(32.0, 32.0, 26.0).into()), ("size", 8.0.into())]).unwrap();
    let fit = FLAT.check("patch", patch, [0.25, 1.0], 1e-3);
    assert!(fit.moves(vec3(35.0, 29.0, 20.0)).distance(Vec3::Z * 6.0) < 1.0);
}

#[test]
fn a_drag_beside_an_obstacle_goes_round_it() {
    let pool = Pool::new(|_| 20.0, Some((vec3(33.5, 24.0, -2.0), vec3(44.0, 40.0, 34.0))), None);
    pool.check("drag by a box", drag(vec3(32.0, 32.0, 20.0), Vec3::Z * 6.0), [0.1; 2], 0.01);
}

#[test]
fn a_drag_into_a_solid_slides_along_it() {
    let pool = Pool::new(|_| 20.0, Some((vec3(36.0, 10.0, -2.0), vec3(44.0, 54.0, 34.0))), None);
    // It stops a cell short, and keeps the part of its move that runs along the solid.
    for (from, by, end) in [
        (vec3(32.0, 32.0, 20.0), vec3(8.0, 4.0, 3.0), vec3(35.0, 36.0, 23.0)),
        (vec3(12.0, 4.0, 20.0), vec3(6.0, -30.0, 2.0), vec3(18.0, 1.0, 22.0)),
    ] {
        let moved = pool.fit(drag(from, by), &[]).unwrap().moves(from);
        assert!((from + moved).distance(end) < 0.5, "{moved}");
    }
}

#[test]
fn each_control_has_its_own_reach() {
    let [near, far] = [vec3(16.0, 32.0, 20.0), vec3(46.0, 32.0, 20.0)];
    let inputs = [("controls", drag(far, Vec3::Z * 3.0)), ("from", near.into()), ("to", (near + Vec3::Z * 3.0).into())];
    let both = call("drag_control", &[&inputs[..], &[("reach", 4.0.into())]].concat()).unwrap();
    let fit = FLAT.fit(both, &[]).unwrap();
    assert!(fit.moves(near).z > 2.8 && fit.moves(near + Vec3::Y * 4.5) == Vec3::ZERO);
    assert!(fit.moves(far).z > 2.8 && fit.moves(far + Vec3::Y * 4.5).length() > 0.1);
}

#[test]
fn a_pin_holds_and_w_r_makes_a_drag_fall_short_by_its_formula() {
    let (from, beside) = (vec3(32.0, 32.0, 20.0), vec3(36.0, 32.0, 20.0));
    let pinned = call("pin_control", &[("controls", drag(from, Vec3::Z * 6.0)), ("position", beside.into())]).unwrap();
    let (free, held) =
        (FLAT.fit(drag(from, Vec3::Z * 6.0), &[("move_cost", 0.1.into())]).unwrap(), FLAT.fit(pinned, &[]).unwrap());
    assert!(free.moves(beside).length() > 1.0 && held.moves(beside).length() < 0.1 && held.moves(from).z > 5.8);
    let reached = free.deformed(free.targets.clone(), -1.0).positions()[0];
    assert!((reached.z - 20.0 - 6.0 * 0.1 / 1.1).abs() < 0.1, "{reached}");
}

#[test]
fn a_droplet_is_spray_and_is_held_only_with_thin_liquid() {
    let classified: Geometry =
        call("classify_particles", &[("particles", FLAT.particles.clone().into()), ("grid", FLAT.grid.clone())])
            .unwrap();
    for (point, class) in classified.positions().iter().zip(attribute::<i32>(&classified, "class")) {
        let expected = match point.z {
            z if z > 21.0 => 3,
            _ if point.min(SIZE - point).min_element() < 1.0 => 1,
            z if (z - 19.0).abs() < 0.2 => continue,
            z => 2 * i32::from(z > 19.0),
        };
        assert_eq!(class, expected, "{point}");
    }
    for (thin_liquid, height) in [(false, 20.0), (true, 24.0)] {
        let fit = FLAT.fit(drag(vec3(50.0, 50.0, 24.0), Vec3::Z), &[("thin_liquid", thin_liquid.into())]).unwrap();
        assert!((attribute::<Vec3>(&fit.targets, "source")[0].z - height).abs() < 0.2);
    }
}

#[test]
fn a_stroke_in_the_sky_says_that_it_misses() {
    let error = FLAT.fit(stroke(&[vec3(20.0, 32.0, 47.0), vec3(40.0, 32.0, 47.0)]), &[]).err().unwrap();
    assert!(error.to_string().contains("the stroke misses the liquid"), "{error}");
}

#[test]
fn either_falloff_sculpts_a_mesh_and_keeps_its_volume() {
    let mesh = ball(1.0, Vec3::ZERO);
    let grid: Value = call("mesh_distance", &[("geometry", mesh.clone().into()), ("cell", 0.08.into())]).unwrap();
    for falloff in ["compact", "exponential"] {
        let inputs = [("controls", drag(Vec3::Z, Vec3::Z * 0.5)), ("grid", grid.clone()), ("falloff", falloff.into())];
        let pulled: Geometry = call(
            "deform",
            &[("geometry", mesh.clone().into()), ("deformation", call("fit_deformation", &inputs).unwrap())],
        )
        .unwrap();
        assert!((pulled.bounds().unwrap().max.z - 1.5).abs() < 0.03, "{falloff}");
        assert!((pulled.signed_volume(Vec3::ZERO) / mesh.signed_volume(Vec3::ZERO) - 1.0).abs() < 0.003, "{falloff}");
    }
}

#[test]
fn a_drag_is_not_outvoted_by_a_sketch_beside_it() {
    let from = vec3(32.0, 42.0, 20.0);
    let inputs = [("controls", sketch(wave(6.0, 0.0))), ("from", from.into()), ("to", (from + Vec3::Z * 4.0).into())];
    let fit = FLAT.check("sketch and drag", call("drag_control", &inputs).unwrap(), [0.15, 0.5], 1e-3);
    assert!(fit.moves(from).distance(Vec3::Z * 4.0) < 0.2);
}
