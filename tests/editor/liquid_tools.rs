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

fn crest() -> Vec<Vec3> {
    let place = |v: f32| Vec3::new(0.8 + 2.4 * v, 0.8, 1.0 + 0.5 * (std::f32::consts::PI * v).sin().powi(2));
    (0..=24).map(|step| place(step as f32 / 24.0)).collect()
}

fn top(mesh: &Geometry) -> f32 {
    mesh.bounds().unwrap().max.z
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
    assert!(artist.sees("to its keyframe, 6"));
    let before = artist.text();
    let sky = [0.0, 30.0, 60.0].map(|x| artist.rect("3D view").center_top() + vec2(x, 20.0));
    draw(&mut artist, &sky);
    assert!(artist.sees("The stroke misses the liquid") && artist.text() == before);

    let crest = crest();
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
    artist.wait_until(|artist| artist.sees("edit_2 fades in from frame 6 to its keyframe, 7"));
    (0..4).for_each(|_| artist.ctrl(Key::Z));
    assert_eq!(artist.text(), before);
}

#[test]
fn a_later_edit_takes_over_the_guided_liquid() {
    let mut artist = Artist::with(&POOL.replace(
        r#""view":"#,
        r#""edit": (preset: "liquid_edit", ports: {"particles": Wire("water.particles"), "tank": Wire("tank.tank"), "keyframe": 3, "guided": true, "controls": Wire("pin.controls")}),
        "pin": (kind: "pin_control", ports: {"position": (1, 1, 1)}),
        "fine": (kind: "liquid_surface", ports: {"particles": Wire("edit.guided"), "tank": Wire("edit.fine_tank")}), "view":"#,
    ).replace(r#""geometry": Wire("water.particles")"#, r#""geometry": Wire("edit.particles")"#));
    artist.click("Drag");
    artist.settle();
    artist.click("New edit here");
    assert_eq!(
        [artist.port("fine.particles"), artist.port("fine.tank"), artist.port("edit_2.guided")],
        [r#"Wire("edit_2.guided")"#, r#"Wire("edit_2.fine_tank")"#, "true"]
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

#[test]
fn a_stroke_is_followed_while_it_is_drawn_and_changed_by_its_handles_or_by_drawing_over_it() {
    let mut artist = with_tool("Stroke");
    let line = Vec::from_iter(crest().iter().map(|place| seen(&artist, *place)));
    artist.point_at(line[0]);
    artist.button(line[0], PointerButton::Primary, true);
    line[..13].iter().for_each(|at| artist.point_at(*at));
    assert!(top(&surface(&artist)) > 1.35, "half of it has raised the liquid");
    line[13..].iter().for_each(|at| artist.point_at(*at));
    artist.button(line[24], PointerButton::Primary, false);
    artist.settle();
    let drawn = artist.text();

    let handles = (1..).map(|number| format!("Handle {number} of stroke")).take_while(|name| artist.sees(name));
    let handles = Vec::from_iter(handles.map(|name| artist.rect(&name).center()));
    let highest = *handles.iter().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    let up = seen(&artist, Vec3::new(2.0, 0.8, 1.7)) - line[12];
    artist.drag(highest, highest + up);
    artist.settle();
    assert!((top(&surface(&artist)) - 1.7).abs() < 0.07);
    artist.ctrl(Key::Z);
    artist.settle();
    assert_eq!(artist.text(), drawn);

    let from = (5..9).find(|&step| handles.iter().all(|handle| handle.distance(line[step]) > 9.0)).unwrap();
    draw(&mut artist, &Vec::from_iter((0..=8).map(|step| line[from].lerp(line[24 - from], step as f32 / 8.0))));
    assert!((top(&surface(&artist)) - crest()[from].z).abs() < 0.07, "its top is cut off");
    assert!(artist.graph().node("stroke_2").is_none());
}

#[test]
fn a_drawn_outline_gathers_the_liquid() {
    let ring = |step: i32| {
        Vec3::new(2.0, 0.8, 1.7) + 0.4 * Vec3::new((step as f32 / 4.0).sin(), 0.0, -(step as f32 / 4.0).cos())
    };
    let mut artist = with_tool("Shape");
    (0..8).for_each(|_| artist.press(Key::ArrowRight));
    let line = Vec::from_iter((0..25).map(|step| seen(&artist, ring(step))));
    artist.settle();
    draw(&mut artist, &line);
    assert_eq!([artist.port("shape.closed"), artist.port("edit.keyframe")], ["true", "14"]);
    assert!((top(&surface(&artist)) - 2.1).abs() < 0.1);
}

#[test]
fn the_brush_erases_a_blob_that_the_tools_show() {
    let blob = r#""blob": (kind: "sphere", ports: {"radius": 0.15, "center": (2, 0.8, 2)}),
        "both": (kind: "merge", ports: {"parts": [Wire("pool.geometry"), Wire("blob.geometry")]}), "view":"#;
    let text = POOL.replace(r#""geometry": Wire("pool.geometry")"#, r#""geometry": Wire("both.geometry")"#);
    let mut artist = Artist::with(
        &text.replace(r#""view":"#, blob).replace(r#"("cache.geometry"),"#, r#"("cache.geometry"), "level": 0.42,"#),
    );
    for button in ["Erase", "Camera"] {
        artist.settle();
        artist.click(button);
    }
    artist.settle();
    assert!(artist.port("edit.level") == "0.42" && top(&surface(&artist)) > 1.8);
    artist.click_at(seen(&artist, Vec3::new(2.0, 0.8, 1.79)));
    artist.settle();
    assert!(top(&surface(&artist)) < 1.05);
}

#[test]
fn the_keyframe_and_the_window_are_dragged_on_the_timeline() {
    let mut artist = with_tool("Drag");
    let place = Vec3::new(2.0, 0.8, 1.0);
    artist.drag(seen(&artist, place), seen(&artist, place + Vec3::Z * 0.3));
    artist.wait_until(|artist| artist.sees("edit fades in from frame 1 to its keyframe, 6"));
    let key = artist.rect("edit fades in from frame 1 to its keyframe, 6").center();
    let start = artist.rect("Start of the window of edit").center();
    let frame = (key - start) / 5.0;
    artist.drag(start, start + 2.0 * frame);
    artist.drag(key, key + 4.0 * frame);
    assert_eq!([artist.port("edit.window"), artist.port("edit.keyframe")], ["3", "10"]);
    assert_eq!(artist.window.state().frame(), 10);
}
