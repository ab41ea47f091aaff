//! These need a Vulkan driver, such as Mesa's: `cargo test --test editor -- --ignored`.

use eframe::egui::{Key, Modifiers, PointerButton, Rect, vec2};
use eframe::{egui_wgpu, wgpu};
use senrin::{Document, Edit, Graph, Library};

use crate::artist::*;

fn window(text: &str) -> Artist {
    window_on(Graph::parse(text).unwrap())
}

fn window_on(graph: Graph) -> Artist {
    let mut setup = egui_wgpu::WgpuSetupCreateNew::without_display_handle();
    setup.instance_descriptor.backends = wgpu::Backends::VULKAN;
    let mut artist = Artist::start(builder().wgpu_setup(setup.into()), startup(graph));
    artist.settle();
    artist
}

/// The mean colours of a grid of patches over `area`, from 0 to 255.
fn patches(artist: &mut Artist, area: Rect, across: usize) -> Vec<[f32; 3]> {
    artist.window.remove_cursor();
    artist.settle();
    let picture = artist.window.render().unwrap();
    let size = area.size() / across as f32;
    let patch = |index: usize| {
        let corner = area.min + size * vec2((index % across) as f32, (index / across) as f32);
        let pixels = (0..size.y as u32)
            .flat_map(|y| (0..size.x as u32).map(move |x| (corner.x as u32 + x, corner.y as u32 + y)));
        let pixels: Vec<_> = pixels.map(|(x, y)| picture.get_pixel(x, y).0).collect();
        [0, 1, 2].map(|channel| pixels.iter().map(|pixel| f32::from(pixel[channel])).sum::<f32>() / pixels.len() as f32)
    };
    (0..across * across).map(patch).collect()
}

#[test]
#[ignore = "needs a graphics driver"]
fn instances_look_like_real_copies_in_the_viewport() {
    let shown = |output: &str| {
        let mut artist = window(&format!(
            r#"(format: 2, outputs: {{"out": (from: Wire("{output}.geometry"))}}, nodes: {{"ring": (kind: "torus"), "ball": (kind: "sphere", ports: {{"radius": 4, "subdivisions": 0}}),
            "tint": (kind: "expression", ports: {{"formula": "random_vector(id)"}}), "turn": (kind: "expression", ports: {{"formula": "50 * position"}}),
            "points": (kind: "set_attribute", ports: {{"geometry": Wire("ball.geometry"), "name": "color", "value": Wire("tint.value")}}),
            "instances": (kind: "instance", ports: {{"points": Wire("points.geometry"), "shapes": Wire("ring.geometry"), "rotate": Wire("turn.value"), "scale": (1, -1, 2)}}),
            "real": (kind: "realize", ports: {{"geometry": Wire("instances.geometry")}})}})"#
        ));
        let area = artist.rect("3D view").shrink(40.0);
        patches(&mut artist, area, 12)
    };
    let (instances, real) = (shown("instances"), shown("real"));
    assert!(instances.iter().any(|patch| patch[0] > 80.0));
    assert!(instances.as_flattened().iter().zip(real.as_flattened()).all(|(a, b)| (a - b).abs() < 1.0));
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_quick_view_is_close_to_the_rendered_picture() {
    // They have a fixed exposure with a moving shutter, a metered one, and water.
    for text in [
        include_str!("../../graphs/firework_animated.ron"),
        include_str!("../../graphs/firework.ron"),
        include_str!("../../graphs/show.ron"),
    ] {
        let mut artist = window(text);
        artist.click("Rendered");
        artist.set("Width", "800");
        artist.set("Height", "600");
        let middle = Rect::from_center_size(artist.at("3D view"), vec2(720.0, 540.0));
        let live = patches(&mut artist, middle, 18);
        artist.press(Key::F12);
        let rendered = patches(&mut artist, middle, 18);
        let differences = live.as_flattened().iter().zip(rendered.as_flattened()).map(|(a, b)| (a - b).abs());
        let (worst, brightest) =
            (differences.fold(0.0, f32::max), rendered.as_flattened().iter().copied().fold(0.0, f32::max));
        assert!(worst < 16.0 && brightest > 100.0, "{worst} of {brightest}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn geometry_is_uploaded_only_when_it_changes() {
    let mut artist = window(include_str!("../../graphs/firework_animated.ron"));
    let uploads = |artist: &mut Artist| {
        artist.settle();
        artist.window.state().uploads()
    };
    artist.press(Key::ArrowRight);
    artist.set("Glow", "0.7");
    artist.set("Width", "500");
    artist.drag(artist.at("3D view"), artist.at("3D view") + vec2(30.0, 0.0));
    artist.drag(artist.node("age"), artist.node("age") + vec2(0.0, 30.0));
    artist.click_at(artist.canvas(0.5, 0.99));
    assert_eq!(uploads(&mut artist), 1);
    artist.set("Stars", "100");
    assert_eq!(uploads(&mut artist), 2);
}

#[test]
#[ignore = "needs a graphics driver"]
fn meshes_lines_and_points_are_drawn_and_take_an_attribute_as_colour() {
    for source in [r#"kind: "sphere""#, r#"kind: "line", ports: {"start": (0, 0, -1)}"#, r#"kind: "points""#] {
        let mut artist = window(&format!(
            r#"(format: 1, nodes: {{"source": ({source}), "rgb": (kind: "expression", ports: {{"formula": "rgb(1, 0, 0)"}}),
                "red": (kind: "set_attribute",
                ports: {{"geometry": Wire("source.geometry"), "name": "tint", "value": Wire("rgb.value")}})}})"#
        ));
        artist.click("Grid");
        let middle = Rect::from_center_size(artist.at("3D view"), vec2(3.0, 3.0));
        let [red, green, _] = patches(&mut artist, middle, 1)[0];
        assert!(red > 70.0 && (red - green).abs() < 10.0, "{source}: {red} {green}");
        artist.click_at(artist.field(eframe::egui::accesskit::Role::ComboBox, "Color"));
        artist.click("tint");
        let [red, green, _] = patches(&mut artist, middle, 1)[0];
        assert!(red > green + 50.0, "{source}: {red} {green}");
    }
}

fn view(artist: &mut Artist) -> Vec<[f32; 3]> {
    let middle = Rect::from_center_size(artist.at("3D view"), vec2(540.0, 360.0));
    patches(artist, middle, 18)
}

fn farthest(a: &[[f32; 3]], b: &[[f32; 3]]) -> f32 {
    a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

fn light(patches: &[[f32; 3]]) -> f32 {
    patches.as_flattened().iter().sum()
}

#[test]
#[ignore = "needs a graphics driver"]
fn at_rest_the_viewport_is_the_picture_of_every_example() {
    let library = Library::standard();
    for name in library.examples() {
        let mut document = Document::new(library.graph(name).unwrap().unwrap(), library.clone());
        // No size makes the panels' scaling alike but their own, and the rest only makes it quick.
        for (input, value) in [("width", "798"), ("height", "450"), ("samples", "2"), ("resolution", "12")] {
            let _not_every_example_has_it = document.set(input, value);
        }
        let picture = document.outputs().iter().find(|output| output.port_type == senrin::node::PortType::Image);
        document.apply([Edit::PutOutputFirst(picture.expect(name).name.clone())]).unwrap();
        let mut artist = window_on(document.graph().clone());
        artist.click("Viewport");
        let (middle, at_rest) = (Rect::from_center_size(artist.at("3D view"), vec2(540.0, 360.0)), view(&mut artist));
        assert!(artist.sees("The real picture"), "{name}");
        artist.press(Key::F12);
        let difference = farthest(&at_rest, &patches(&mut artist, middle, 18));
        assert!(difference < 1.0 && light(&at_rest) > 0.0, "{name}: {difference}");
    }
}

const GRADED: &str = r#"(format: 2, frames: (1, 200), frame: 154, outputs: {"image": (from: Wire("dim.image"))}, nodes: {
    "shell": (preset: "peony"), "photo": (preset: "photograph", ports: {"trails": Wire("shell.trails"), "width": 400, "height": 300}),
    "dim": (kind: "grade", ports: {"image": Wire("photo.image"), "gain": 0.1})})"#;

#[test]
#[ignore = "needs a graphics driver"]
fn the_quick_view_says_what_it_skips_and_a_free_view_at_rest_skips_nothing() {
    let mut artist = window(GRADED);
    let from = artist.at("3D view");
    artist.hold(PointerButton::Primary, from, from + vec2(40.0, 0.0));
    let moving = view(&mut artist);
    assert!(artist.sees("Quick view, without dim"));
    artist.button(from + vec2(40.0, 0.0), PointerButton::Primary, false);
    assert!(light(&view(&mut artist)) < 0.6 * light(&moving) && artist.sees("The real picture"));
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_exposure_holds_so_that_a_dimmer_shell_shows_and_a_snapshot_keeps_the_old() {
    let mut artist = window(r#"(format: 2, frames: (1, 200), frame: 154, nodes: {"shell": (preset: "peony")})"#);
    let bright = view(&mut artist);
    artist.click("Snapshot");
    artist.drag_by("Wipe", vec2(-900.0, 0.0));
    artist.select("shell");
    artist.set("Brightness", "0.03");
    assert!(light(&view(&mut artist)) < 0.6 * light(&bright));
    artist.drag_by("Wipe", vec2(900.0, 0.0));
    assert!(farthest(&view(&mut artist), &bright) < 1.0);
    artist.click("Snapshot");
    artist.click("Meter");
    assert!(farthest(&view(&mut artist), &bright) < 2.0);
}

#[test]
#[ignore = "needs a graphics driver"]
fn what_is_inside_glass_or_a_ghost_shows_through() {
    let mut artist = window(
        r#"(format: 2, outputs: {"scene": (from: Wire("outer.scene"))}, nodes: {"core": (kind: "sphere", ports: {"radius": 0.5}), "shell": (kind: "sphere"),
            "red": (kind: "plain_material", ports: {"color": (1, 0, 0)}), "glass": (kind: "glass_material"), "cage": (kind: "box", ports: {"size": 2}),
            "inner": (kind: "object", ports: {"geometry": Wire("core.geometry"), "material": Wire("red.material")}),
            "outer": (kind: "object", ports: {"scene": Wire("inner.scene"), "geometry": Wire("shell.geometry"), "material": Wire("glass.material")})})"#,
    );
    let middle = Rect::from_center_size(artist.at("3D view"), vec2(8.0, 8.0));
    let [red, green, blue] = patches(&mut artist, middle, 1)[0];
    assert!(red > green + 50.0, "{red} {green}");
    artist.select("cage");
    artist.chord(Modifiers::SHIFT, Key::V);
    artist.click_at(artist.canvas(0.02, 0.98));
    let [red, green, bluer] = patches(&mut artist, middle, 1)[0];
    assert!(red > green + 30.0 && bluer > blue + 10.0, "{red} {green} {bluer}");
}
