//! What the renderers and the denoiser take from the frames round their own.

use senrin::node::Image;
use senrin::node::glam::Vec2;
use senrin::{Document, Graph, Library};

use crate::support::*;

/// A metre is 10 pixels. `thing` is moved by `shift` and `turn`, and the camera by `pan`.
fn shot(thing: &str, settings: &str) -> Document {
    let text = format!(
        r#"(format: 2, nodes: {{
        "thing": {thing},
        "ball": (kind: "sphere", ports: {{"radius": 0.2}}),
        "dot": (kind: "points", ports: {{"count": 1, "position": (0, 0, 0)}}),
        {settings},
        "moved": (kind: "transform", ports: {{"geometry": Wire("thing.geometry"), "translate": Wire("shift.value"), "rotate": Wire("turn.value")}}),
        "eye": (kind: "expression", ports: {{"formula": "a + vec(0, -10, 0)", "a": Wire("pan.value")}}),
        "camera": (kind: "camera", ports: {{"position": Wire("eye.value"), "target": Wire("pan.value"),
            "projection": "orthographic", "view_height": 6.4, "width": 64, "height": 64}}),
        "glow": (kind: "emissive_material"),
        "object": (kind: "object", ports: {{"geometry": Wire("moved.geometry"), "material": Wire("glow.material"), "radius": 0.2}}),
        "render": (kind: "render", ports: {{"scene": Wire("object.scene"), "camera": Wire("camera.camera"), "samples": 256, "noise_threshold": 0}}),
        "exposure": (kind: "long_exposure", ports: {{"trails": Wire("moved.geometry"), "camera": Wire("camera.camera")}}),
        }})"#
    );
    sound(Document::new(Graph::parse(&text).unwrap(), Library::standard()))
}

/// One of `shift`, `turn` and `pan` goes from minus this at frame 1 to plus this at frame 3.
fn keyed(which: &str, [x, y]: [f32; 2]) -> String {
    let node = |name: &str| match name == which {
        true => format!(r#""{name}": {}"#, formula(&format!("vec({x}, {y}, 0) * (frame - 2)"), "")),
        false => format!(r#""{name}": {}"#, formula("vec(0, 0, 0)", "")),
    };
    ["shift", "turn", "pan"].map(node).join(",")
}

const MESH: &str = r#"(kind: "sphere", ports: {"radius": 0.2})"#;
const POINT: &str = r#"(kind: "points", ports: {"count": 1, "position": (0, 0, 0)})"#;
const INSTANCE: &str =
    r#"(kind: "instance", ports: {"shapes": Wire("ball.geometry"), "points": Wire("dot.geometry")})"#;

/// The mean of a function of the place in the picture, from its middle, weighted by the light.
fn mean_of(image: &Image, function: impl Fn(Vec2) -> Vec2) -> Vec2 {
    let place = |i: usize| Vec2::new((i % 64) as f32, (i / 64) as f32) - 31.5;
    let total: f32 = image.pixels().iter().map(|pixel| pixel.x).sum();
    image.pixels().iter().enumerate().map(|(i, pixel)| function(place(i)) * pixel.x).sum::<Vec2>() / total
}

#[test]
fn whatever_moves_between_frames_is_drawn_out_by_the_shutter() {
    let cases = [(MESH, "render"), (POINT, "render"), (INSTANCE, "render"), (POINT, "exposure")];
    for ((thing, node), (which, sign)) in
        cases.into_iter().flat_map(|case| [(case, ("shift", 1.0)), (case, ("pan", -1.0))])
    {
        let (mut document, output) = (shot(thing, &keyed(which, [4.0, 0.0])), format!("{node}.image"));
        let sharp: Image = get(&document, &output, 2.0);
        document.set(&format!("{node}.shutter"), "0.5").unwrap();
        let [before, after] =
            [&sharp, &get(&document, &output, 2.0)].map(|image| mean_of(image, |place| place * place));
        // A streak of 20 pixels adds 20² / 12.
        assert!(
            (after - before).abs_diff_eq(Vec2::new(400.0 / 12.0, 0.0), 1.0),
            "{thing} {which} {node}: {before} to {after}"
        );
        if node == "render" {
            let motion = get::<Image>(&document, "render.motion", 2.0).pixel(32, 32).x;
            let still = sharp.layers().iter().find(|layer| layer.name == "motion").unwrap().image.pixel(32, 32).x;
            assert!((still - sign * 40.0).abs() < 0.01 && motion * sign > 0.0, "{thing} {which}: {still}");
        }
    }
}

#[test]
fn a_spin_keeps_to_its_circle_with_enough_steps() {
    let mut document =
        shot(r#"(kind: "sphere", ports: {"radius": 0.1, "center": (2.5, 0, 0)})"#, &keyed("turn", [0.0, 360.0]));
    document.set("render.shutter", "1").unwrap();
    document.set("render.shutter_steps", "32").unwrap();
    let radius = mean_of(&get(&document, "render.image", 2.0), |place| Vec2::splat(place.length())).x;
    assert!((radius - 25.0).abs() < 0.2, "{radius}");
}

#[test]
fn a_scene_that_stands_still_is_rendered_once_for_all_frames() {
    let (mut document, recorder) = (shot(MESH, &keyed("", [0.0; 2])), Recorder::default());
    document.set("render.shutter", "0.5").unwrap();
    (1..4).for_each(|frame| drop(recorder.get::<Image>(&document, "render.image", frame.into())));
    assert_eq!(recorder.computed().iter().filter(|name| *name == "render").count(), 1);
}

#[test]
fn a_denoised_pan_flickers_less_and_renders_each_frame_once() {
    // The camera moves 3 pixels in a frame, so frames that are shifted back should be the same.
    let text = r#"(format: 2, nodes: {
        "eye": (kind: "expression", ports: {"formula": "vec(0.1875 * frame, 0, 5)"}),
        "aim": (kind: "expression", ports: {"formula": "vec(0.1875 * frame, 0, 0)"}),
        "camera": (kind: "camera", ports: {"position": Wire("eye.value"), "target": Wire("aim.value"),
            "projection": "orthographic", "view_height": 4, "width": 64, "height": 64}),
        "ring": (kind: "torus", ports: {"center": (0.5, 0, 0.5)}),
        "floor": (kind: "grid", ports: {"size_x": 20, "size_y": 20}),
        "first": (kind: "object", ports: {"geometry": Wire("ring.geometry")}),
        "second": (kind: "object", ports: {"scene": Wire("first.scene"), "geometry": Wire("floor.geometry")}),
        "sky": (kind: "environment_light", ports: {"scene": Wire("second.scene")}),
        "render": (kind: "render", ports: {"scene": Wire("sky.scene"), "camera": Wire("camera.camera"), "samples": 8}),
        "denoise": (kind: "denoise", ports: {"image": Wire("render.image")}),
    })"#;
    let mut document = sound(Document::new(Graph::parse(text).unwrap(), Library::standard()));
    let mut flicker = |frames: usize| {
        document.set("denoise.frames", &frames.to_string()).unwrap();
        let recorder = Recorder::default();
        let pictures = [2.0, 3.0, 4.0].map(|frame| recorder.get::<Image>(&document, "denoise.image", frame));
        assert_eq!(recorder.computed().iter().filter(|name| *name == "render").count(), 3 + 2 * frames);
        let change = |pair: &[Image], i: usize| {
            (pair[0].pixel(i % 48 + 11, i / 48).x - pair[1].pixel(i % 48 + 8, i / 48).x).powi(2)
        };
        pictures.windows(2).flat_map(|pair| (0..48 * 64).map(move |i| change(pair, i))).sum::<f32>().sqrt()
    };
    // Means of three frames that share two differ by a third as much as single frames do, if nothing is rejected.
    let (alone, together) = (flicker(0), flicker(1));
    assert!(together < 0.6 * alone, "{together} against {alone}");
}
