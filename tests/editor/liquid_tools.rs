use eframe::egui::{Key, PointerButton, Pos2, vec2};
use senrin::node::glam::Vec3;
use senrin::node::{Camera, Domain, Geometry};
use senrin::{Document, Edit, Evaluator, Library};

use crate::artist::*;

fn with_tool(name: &str) -> Artist {
    let mut artist = Artist::with(POOL);
    artist.settle();
    artist.click(name);
    artist.settle();
    artist.click("Camera");
    artist.settle();
    artist
}

fn seen(artist: &Artist, world: Vec3) -> Pos2 {
    let panel = artist.rect("3D view");
    let camera = Camera::new(
        Vec3::new(2.0, -6.0, 3.5),
        Vec3::new(0.0, 6.8, -2.5),
        30f32.to_radians(),
        [panel.width() as usize, panel.height() as usize],
    );
    panel.min + eframe::egui::Vec2::from(camera.pixel_from_view(camera.view_from_world(world)).to_array())
}

/// From the graph's text, as the command line would have it.
fn surface(artist: &Artist) -> Geometry {
    let (document, evaluator) =
        (Document::new(senrin::Graph::parse(&artist.text()).unwrap(), Library::standard()), Evaluator::default());
    evaluator
        .evaluate_one(&evaluator.plan(&document), "mesh", artist.window.state().frame().into())
        .unwrap()
        .get()
        .unwrap()
}

fn gap(mesh: &Geometry, place: Vec3) -> f32 {
    let normals = mesh.normals_on(Domain::Point);
    let (point, normal) = mesh
        .positions()
        .iter()
        .zip(normals.iter())
        .min_by(|a, b| a.0.distance(place).total_cmp(&b.0.distance(place)))
        .unwrap();
    (place - point).dot(*normal).abs().max(place.distance(*point) - 0.05)
}

fn draw(artist: &mut Artist, line: &[Pos2]) {
    artist.point_at(line[0]);
    artist.button(line[0], PointerButton::Primary, true);
    line.iter().for_each(|at| artist.point_at(*at));
    artist.button(line[line.len() - 1], PointerButton::Primary, false);
    artist.settle();
}

#[test]
fn an_edit_takes_the_bodies_along_and_the_inspector_shows_what_a_bake_takes() {
    let mut artist = with_tool("Stroke");
    assert!(artist.port("edit.bodies").ends_with(r#".bodies")"#));
    artist.select("tank");
    artist.wait_until(|artist| artist.sees("Cell: 0."));
}

#[test]
fn the_surface_lies_on_a_drawn_stroke() {
    let mut artist = with_tool("Stroke");
    assert_eq!(
        [artist.port("edit.particles"), artist.port("mesh.particles")],
        [r#"Wire("cache.geometry")"#, r#"Wire("edit.particles")"#]
    );
    assert!(artist.sees("edit fades in from frame 1 to its keyframe, 6"));
    let before = artist.text();
    let sky = [0.0, 30.0, 60.0].map(|x| artist.rect("3D view").center_top() + vec2(x, 20.0));
    draw(&mut artist, &sky);
    assert!(artist.sees("The stroke misses the liquid") && artist.text() == before);

    let crest = Vec::from_iter(
        (0..=24)
            .map(|step| step as f32 / 24.0)
            .map(|v| Vec3::new(0.8 + 2.4 * v, 0.8, 1.0 + 0.5 * (std::f32::consts::PI * v).sin().powi(2))),
    );
    let line = Vec::from_iter(crest.iter().map(|place| seen(&artist, *place)));
    draw(&mut artist, &line);
    let mesh = surface(&artist);
    let gaps = Vec::from_iter(crest.iter().map(|place| gap(&mesh, *place)));
    assert!(gaps.iter().all(|gap| *gap < 0.05), "half a cell: {gaps:?}");
    artist.ctrl(Key::Z);
    assert_eq!(artist.text(), before);
}

#[test]
fn a_drag_a_patch_and_a_pin_act_together_and_each_is_one_step_of_undo() {
    let mut artist = with_tool("Drag");
    let before = artist.text();
    let places = [1.2, 2.8, 2.0].map(|x| Vec3::new(x, 0.8, 1.0));
    for (key, from) in [(None, places[0]), (Some(Key::Num3), places[1])] {
        key.into_iter().for_each(|key| artist.press(key));
        artist.drag(seen(&artist, from), seen(&artist, from + Vec3::Z * 0.3));
        artist.settle();
    }
    artist.click("Pin");
    artist.click_at(seen(&artist, Vec3::new(2.0, 0.3, 1.0)));
    assert_eq!(
        [artist.port("edit.controls"), artist.port("pin.controls"), artist.port("patch.controls")],
        ["pin", "patch", "drag"].map(|node| format!(r#"Wire("{node}.controls")"#))
    );
    let mesh = surface(&artist);
    assert!(gap(&mesh, places[0] + Vec3::Z * 0.3) < 0.05 && gap(&mesh, places[1] + Vec3::Z * 0.3) < 0.05);

    artist.press(Key::ArrowRight);
    assert!(artist.sees("This edit is made at frame 6"));
    artist.click("New edit here");
    assert_eq!([artist.port("edit_2.particles"), artist.port("edit_2.keyframe")], [r#"Wire("edit.particles")"#, "7"]);
    assert_eq!(artist.port("edit_2.window"), "1");
    (0..4).for_each(|_| artist.ctrl(Key::Z));
    assert_eq!(artist.text(), before);
}

#[test]
fn a_later_edit_takes_over_the_guided_liquid() {
    let mut artist = Artist::with(&POOL.replace(
        r#""view":"#,
        r#""edit": (preset: "liquid_edit", ports: {"particles": Wire("water.particles"), "tank": Wire("tank.tank"), "keyframe": 3, "controls": Wire("pin.controls")}),
        "pin": (kind: "pin_control", ports: {"position": (1, 1, 1)}),
        "fine": (kind: "liquid_surface", ports: {"particles": Wire("edit.guided"), "tank": Wire("edit.fine_tank")}), "view":"#,
    ).replace(r#""geometry": Wire("water.particles")"#, r#""geometry": Wire("edit.particles")"#));
    artist.click("Drag");
    artist.settle();
    artist.click("New edit here");
    assert_eq!(
        [artist.port("fine.particles"), artist.port("fine.tank"), artist.port("edit_2.window")],
        [r#"Wire("edit_2.guided")"#, r#"Wire("edit_2.fine_tank")"#, "3"]
    );
}

#[test]
fn an_embedded_edit_with_other_names_for_its_ports_still_takes_the_tools() {
    let mut document = Document::new(with_tool("Pin").graph().clone(), Library::standard());
    document.embed("edit").unwrap();
    let inputs = [("controls", "hands"), ("keyframe", "moment"), ("window", "lead")];
    let inputs = inputs.map(|(from, to)| Edit::RenameInput { from: from.into(), to: to.into() });
    let edits = inputs.into_iter().chain([Edit::RenameOutput { from: "surface".into(), to: "skin".into() }]);
    document.apply(edits.map(|edit| Edit::InGroup { group: "edit".into(), edit: edit.into() })).unwrap();

    let mut artist = Artist::with(&document.graph().to_string());
    for button in ["Pin", "Camera"] {
        artist.settle();
        artist.click(button);
    }
    artist.settle();
    artist.click_at(seen(&artist, Vec3::new(2.0, 0.8, 1.0)));
    artist.settle();
    assert_eq!(artist.port("edit.hands"), r#"Wire("pin.controls")"#);
}
