//! Instances, against the real copies that `copy_to_points` makes.

use senrin::Document;
use senrin::node::{Geometry, Image};

use crate::command_line::Folder;
use crate::support::*;

/// `a` is instances and `b` is real copies. Each `chain` is made once for each, with its letter for `X`.
fn both(chain: &str) -> Document {
    let ports = r#""points": Wire("points.geometry"), "rotate": Wire("turn.value"), "scale": Wire("size.value")"#;
    document(&format!(
        r#""shape": (kind: "torus", ports: {{"segments": 12, "sides": 6, "tube_radius": 0.4}}), "place": {}, "turn": {}, "size": {}, "tint": {},
        "cloud": (kind: "points", ports: {{"count": 9, "position": Wire("place.value")}}),
        "points": (kind: "set_attribute", ports: {{"geometry": Wire("cloud.geometry"), "name": "color", "value": Wire("tint.value")}}),
        "a": (kind: "instance", ports: {{"shapes": Wire("shape.geometry"), {ports}}}),
        "b": (kind: "copy_to_points", ports: {{"geometry": Wire("shape.geometry"), {ports}}}), {} {}"#,
        formula("3.2 * vec(id % 3 - 1, 0, floor(id / 3) - 1)", ""),
        formula("360 * random_vector(id)", ""),
        formula("(0.7 + 0.4 * random_vector(id, 1)) * vec(id % 2 ? -1 : 1, 1, 1)", ""),
        formula("0.2 + 0.7 * random_vector(id, 2)", ""),
        chain.replace('X', "a"),
        chain.replace('X', "b")
    ))
}

#[test]
fn they_stay_instances_through_edits_and_are_the_same_as_copies_once_real() {
    for (scale, stays) in [("-2", true), ("(1, 2, 3)", false)] {
        let document = both(&format!(
            r#""X_moved": (kind: "transform", ports: {{"geometry": Wire("X.geometry"), "rotate": (10, 20, 30), "translate": 1, "scale": {scale}}}),
            "X_all": (kind: "merge", ports: {{"parts": [Wire("shape.geometry"), Wire("X_moved.geometry"), Wire("X.geometry")]}}),
            "X_box": (kind: "bounds", ports: {{"geometry": Wire("X_all.geometry")}}), "X_real": (kind: "realize", ports: {{"geometry": Wire("X_all.geometry")}}),"#
        ));
        assert_eq!(get::<Geometry>(&document, "a_moved.geometry", 1.0).has_instances(), stays);
        let [a, b] = ["a_real.geometry", "b_real.geometry"].map(|output| get::<Geometry>(&document, output, 1.0));
        assert_eq!((a.triangles(), a.attribute("color")), (b.triangles(), b.attribute("color")));
        let vectors = |own: &Geometry| [own.positions().to_vec(), on_points(own, "normal")].concat();
        assert!(vectors(&a).iter().zip(vectors(&b)).all(|(a, b)| a.abs_diff_eq(b, 1e-4)));
        let [a, b] = ["a_box.radius", "b_box.radius"].map(|output| get::<f32>(&document, output, 1.0));
        assert!((a - b).abs() < 1e-4);
    }
}

#[test]
fn deleting_points_deletes_whole_instances() {
    let document = both(&format!(
        r#""X_left": {}, "X_cut": (kind: "delete", ports: {{"geometry": Wire("X.geometry"), "selection": Wire("X_left.value")}}),
        "X_count": (kind: "count", ports: {{"geometry": Wire("X_cut.geometry")}}),"#,
        formula("position.x < -1.6", "")
    ));
    assert_eq!(
        ["a_count.triangles", "b_count.triangles"].map(|output| get::<i32>(&document, output, 1.0)),
        [6 * 144; 2]
    );
}

#[test]
fn they_render_as_copies_do_in_every_material() {
    let subsurface =
        |model: &str| format!(r#"(kind: "subsurface_material", ports: {{"model": {model:?}, "scale": 200}})"#);
    let plain = ["plain", "glass", "emissive"].map(|name| format!(r#"(kind: "{name}_material")"#));
    for material in plain.into_iter().chain(["gather", "dipole", "random_walk"].map(subsurface)) {
        let document = both(&format!(
            r#""X_look": {material}, "X_object": (kind: "object", ports: {{"geometry": Wire("X.geometry"), "material": Wire("X_look.material")}}),
            "X_wall": (kind: "box", ports: {{"size": (30, 1, 30), "center": (0, 3, 0)}}),
            "X_set": (kind: "object", ports: {{"scene": Wire("X_object.scene"), "geometry": Wire("X_wall.geometry")}}),
            "X_sun": (kind: "distant_light", ports: {{"scene": Wire("X_set.scene")}}),
            "X_view": (kind: "camera", ports: {{"position": (0, -20, 0), "width": 48, "height": 48}}),
            "X_render": (kind: "render", ports: {{"scene": Wire("X_sun.scene"), "camera": Wire("X_view.camera"), "samples": 48}}),"#
        ));
        let [a, b] = ["a_render.image", "b_render.image"].map(|output| get::<Image>(&document, output, 1.0));
        // Each ninth of the picture has 12,000 samples, so its noise is about 1%.
        for patch in 0..9 {
            let light = |own: &Image| {
                (0..256)
                    .map(|i| own.pixel(patch % 3 * 16 + i % 16, patch / 3 * 16 + i / 16))
                    .sum::<senrin::node::glam::Vec4>()
            };
            assert!(
                (light(&a) / light(&b) - 1.0).abs().max_element() < 0.05,
                "{material} {patch}: {} {}",
                light(&a),
                light(&b)
            );
        }
    }
}

#[test]
fn many_objects_render_as_one_merged_object_does() {
    let ball = format!(
        r#""i": (kind: "iteration"), "at": {}, "ball": (kind: "box", ports: {{"center": Wire("at.value")}})"#,
        formula("8 * random_vector(a) - 4", r#""a": Wire("i.index")"#)
    );
    let inside = format!(
        r#"{ball}, "object": (kind: "object", ports: {{"scene": Input("scene"), "geometry": Wire("ball.geometry")}}),
        "all": (kind: "merge", ports: {{"parts": [Input("all"), Wire("ball.geometry")]}})"#
    );
    let pile = zone(
        "repeat",
        "scene: scene, all: geometry",
        "scene: object.scene, all: all.geometry",
        &inside,
        r#""scene": Wire("sun.scene"), "iterations": 40"#,
    );
    let document = document(&format!(
        r#""sun": (kind: "distant_light"), "pile": {pile}, "one": (kind: "object", ports: {{"scene": Wire("sun.scene"), "geometry": Wire("pile.all")}}),
        "view": (kind: "camera", ports: {{"position": (3, -20, 5), "width": 40, "height": 40}}),
        "a": (kind: "render", ports: {{"scene": Wire("pile.scene"), "camera": Wire("view.camera"), "samples": 4}}),
        "b": (kind: "render", ports: {{"scene": Wire("one.scene"), "camera": Wire("view.camera"), "samples": 4}})"#
    ));
    let [a, b] = ["a.image", "b.image"].map(|output| get::<Image>(&document, output, 1.0));
    assert!(
        a.pixels().iter().any(|pixel| pixel.x > 0.1)
            && a.pixels().iter().zip(b.pixels()).all(|(a, b)| a.abs_diff_eq(*b, 1e-3))
    );
}

#[test]
fn a_million_are_rendered_in_500_mb() {
    let arguments = "run speed_instances.ron --size 32x24 -o a.png";
    let folder = Folder::new();
    write(folder.0.path(), "speed_instances.ron", include_str!("../graphs/speed_instances.ron"));
    let done = folder.command(arguments).env("SENRIN_MEMORY_GB", "0.5").output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
}

#[test]
fn a_frozen_cache_of_format_2_keeps_them() {
    let mut document = both(r#""X_cache": (kind: "sim_cache"),"#);
    document.set("a_cache.frozen", in_repository("tests/fixtures/format_2.simcache").to_str().unwrap()).unwrap();
    let frozen: Geometry = get(&document, "a_cache.geometry", 1.0);
    assert!(frozen.has_instances() && frozen.positions().len() == 2);
    let real = frozen.realized(Default::default()).unwrap();
    assert_eq!((real.triangles().len(), real.area()), (24, 2.0 * 6.0 * 4.0));
}

#[test]
fn a_shape_keeps_its_colour_through_a_merge_and_its_point_tints_it() {
    let painted = |name: &str, geometry: &str, color: &str| {
        format!(
            r#""{name}": (kind: "set_attribute", ports: {{"geometry": Wire("{geometry}.geometry"), "name": "color", "value": {color}}})"#
        )
    };
    let document = document(&format!(
        r#""box": (kind: "box"), "point": (kind: "points"), {}, {},
        "plain": (kind: "instance", ports: {{"points": Wire("point.geometry"), "shapes": Wire("orange.geometry")}}),
        "all": (kind: "merge", ports: {{"parts": [Wire("plain.geometry"), Wire("dim.geometry")]}}),
        "real": (kind: "realize", ports: {{"geometry": Wire("all.geometry")}})"#,
        painted("orange", "box", "(1, 0.5, 0)"),
        painted("dim", "plain", "0.5")
    ));
    let mut colors = on_points::<senrin::node::Color>(&get(&document, "real.geometry", 1.0), "color");
    colors.dedup();
    assert_eq!(Vec::from_iter(colors.iter().map(|color| color.0.to_array())), [[1.0, 0.5, 0.0], [0.5, 0.25, 0.0]]);
}
