//! Smoke, against formulas.

use std::f32::consts::PI;

use senrin::node::glam::{Vec3, Vec4};
use senrin::node::{Geometry, Image};
use senrin::{Binding, Document, Edit, Literal, Node, NodeKind};

use crate::support::*;

/// One puff at the origin, seen along Y at 4 pixels to the metre, and a star that stands still for a second.
fn puff(amount: f32, radius: f32, star: [f32; 3]) -> Document {
    let [x, y, z] = star;
    sound(document(&format!(
        r#""point": (kind: "points", ports: {{"count": 1, "position": (0, 0, 0)}}),
        "sized": (kind: "set_attribute", ports: {{"geometry": Wire("point.geometry"), "name": "radius", "value": {radius}}}),
        "puff": (kind: "set_attribute", ports: {{"geometry": Wire("sized.geometry"), "name": "smoke", "value": {amount}}}),
        "star": (kind: "points", ports: {{"count": 1, "position": ({x}, {y}, {z})}}),
        "camera": (kind: "camera", ports: {{"position": (0, -500, 0), "target": (0, 0, 0), "projection": "orthographic",
            "view_height": 64, "width": 256, "height": 256}}),
        "smoke": (kind: "render_smoke", ports: {{"smoke": Wire("puff.geometry"), "trails": Wire("star.geometry"),
            "camera": Wire("camera.camera"), "albedo": 1, "color": 1, "shutter_close": 1}}),
        "clear": (kind: "long_exposure", ports: {{"trails": Wire("star.geometry"), "camera": Wire("camera.camera")}}),
        "dimmed": (kind: "long_exposure", ports: {{"trails": Wire("star.geometry"), "camera": Wire("camera.camera"), "smoke": Wire("puff.geometry")}})"#
    )))
}

/// Over square metres.
fn total(document: &Document, output: &str) -> Vec4 {
    get::<Image>(document, output, 1.0).pixels().iter().sum::<Vec4>() / 16.0
}

#[test]
fn smoke_with_no_light_on_it_is_black_and_still_hides_what_is_behind() {
    let mut document = puff(200.0, 4.0, [20.0, 0.0, 0.0]);
    document.set("smoke.brightness", "0").unwrap();
    let image: Image = get(&document, "smoke.image", 1.0);
    assert!(image.pixels().iter().all(|pixel| pixel.truncate() == Vec3::ZERO));
    assert!(image.pixel(128, 128).w > 0.5);
}

#[test]
fn thin_smoke_scatters_a_stars_light_by_the_inverse_square() {
    for distance in [50.0, 100.0, 400.0] {
        let expected = 0.01 / (4.0 * PI * distance * distance);
        let found = total(&puff(0.01, 2.0, [distance, 0.0, 0.0]), "smoke.image").x;
        assert!((found / expected - 1.0).abs() < 0.01, "{found}, and not {expected}");
    }
}

#[test]
fn a_puff_of_any_size_stops_its_own_area_and_has_its_own_spread() {
    for radius in [0.5, 0.9, 1.7, 3.0, 5.0] {
        let image: Image = get(&puff(10.0, radius, [50.0, 0.0, 0.0]), "smoke.image", 1.0);
        let thickness = |i: usize| -(1.0 - image.pixels()[i].w).ln() / 16.0;
        let area: f32 = (0..256 * 256).map(thickness).sum();
        let variance =
            (0..256 * 256).map(|i| thickness(i) * (((i % 256) as f32 - 127.5) / 4.0).powi(2)).sum::<f32>() / area;
        assert!(
            (area / 10.0 - 1.0).abs() < 0.01 && (variance.sqrt() / radius - 1.0).abs() < 0.1,
            "{radius}: {area} {variance}"
        );
    }
}

#[test]
fn it_dims_a_star_behind_it_by_beers_law_and_none_in_front() {
    // A sheet with a puff on each square metre, so that its optical thickness is each one's area.
    let left = |thickness: f32, y: f32| {
        let mut document = puff(thickness, 2.0, [0.0, y, 0.0]);
        let wire = |node: &str, port: &str, from: &str| Edit::Bind {
            node: node.into(),
            port: port.into(),
            binding: Some(Binding::wire(from, "value")),
        };
        let formula = Binding::Value(Literal::Text("vec(index % 60 - 29.5, 0, floor(index / 60) - 29.5)".into()));
        let sheet = Node::new("sheet", NodeKind::Node("expression".into())).with("formula", formula);
        document.apply([Edit::AddNodes(vec![sheet]), wire("point", "position", "sheet")]).unwrap();
        document.set("point.count", "3600").unwrap();
        let seen_through = 1.0 - get::<Image>(&document, "smoke.image", 1.0).pixel(128, 128).w;
        [total(&document, "dimmed.image").x / total(&document, "clear.image").x, seen_through]
    };
    for thickness in [0.05f32, 0.5, 2.0] {
        let found = left(thickness, 50.0);
        assert!(found.iter().all(|left| (-left.ln() / thickness - 1.0).abs() < 0.02), "{thickness}: {found:?}");
    }
    assert!((left(2.0, -50.0)[0] - 1.0).abs() < 1e-4);
}

#[test]
fn it_keeps_its_mass_as_it_drifts_with_the_wind_and_spreads_and_outlives_its_shell() {
    let mut document = sound(document(
        r#""launch": (kind: "launch", ports: {"lasts": 1.3}),
        "stars": (kind: "burst", ports: {"parents": Wire("launch.bursts"), "count": 50}),
        "shed": (kind: "shed_smoke", ports: {"stars": Wire("stars.stars"), "trail": 8, "at_end": 2, "share": 1, "life": 100}),
        "drift": (kind: "drift_smoke", ports: {"smoke": Wire("shed.smoke"), "wind": (5, 0, 0), "rise": 0, "diffusion": 0.5})"#,
    ));
    let at = |document: &Document, seconds: f64| get::<Geometry>(document, "drift.smoke", 1.0 + 24.0 * seconds);
    assert!(at(&document, 2.0).is_empty() && get::<Geometry>(&document, "stars.stars", 1.0 + 24.0 * 14.0).is_empty());
    for seconds in [14.0, 20.0, 30.0] {
        let mass: f32 = on_points::<f32>(&at(&document, seconds), "smoke").iter().sum();
        assert!((mass / (50.0 * (8.0 + 2.0)) - 1.0).abs() < 1e-4, "{mass} at {seconds} s");
    }
    document.set("drift.turbulence", "0").unwrap();
    let [early, late] = [14.0, 20.0].map(|seconds| at(&document, seconds));
    assert!(early.positions().iter().zip(late.positions()).all(|(a, b)| (b - a).abs_diff_eq(Vec3::X * 30.0, 1e-3)));
    let [early, late] = [early, late].map(|smoke| on_points::<f32>(&smoke, "radius"));
    assert!(early.iter().zip(late).all(|(a, b)| (b * b - a * a - 2.0 * 0.5 * 6.0).abs() < 1e-3));
}

#[test]
fn the_layers_add_up_and_have_no_sky_and_no_lamps() {
    let mut document = sound(open(in_repository("graphs/festival.ron")));
    [("width", "96"), ("height", "54")].into_iter().for_each(|(name, side)| document.set(name, side).unwrap());
    let image: Image = get(&document, "layers", 110.0);
    assert_eq!(
        Vec::from_iter(image.layers().iter().map(|layer| &*layer.name)),
        ["stars", "glow", "smoke", "reflection"]
    );
    for (i, pixel) in image.pixels().iter().enumerate() {
        let sum: Vec4 = image.layers().iter().map(|layer| layer.image.pixels()[i]).sum();
        assert!(sum.abs_diff_eq(*pixel, 1e-4 * (1.0 + pixel.max_element())), "{sum} {pixel}");
    }
    assert!(image.layers().iter().all(|layer| layer.image.pixels().iter().any(|pixel| pixel.max_element() > 0.01)));
    let before: Image = get(&document, "layers", -200.0);
    assert!(before.layers().len() == 4 && before.pixels().iter().all(|pixel| *pixel == Vec4::ZERO));
}
