use std::fs;
use std::path::Path;

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, ViewportCommand, ViewportEvent, ViewportId};
use senrin::Graph;
use senrin::editor::Startup;

use crate::artist::*;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const READER: &str = r#"(format: 1, nodes: {"mesh": (kind: "read_mesh", ports: {"file": File("shape.obj")}), "ball": (kind: "sphere")},
    outputs: {"mesh": (from: Wire("mesh.geometry"))})"#;

fn project(folder: &Path) -> Graph {
    fs::write(folder.join("shape.obj"), TRIANGLE).unwrap();
    fs::write(folder.join("shot.ron"), READER).unwrap();
    Graph::load(folder.join("shot.ron")).unwrap()
}

fn change(artist: &mut Artist) {
    artist.select("ball");
    artist.set("Radius", "7");
}

/// Returns whether the window stayed open.
fn try_to_close(artist: &mut Artist) -> bool {
    artist.window.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    artist.frames(1);
    let stays =
        artist.window.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose);
    artist.frames(3);
    stays
}

#[test]
fn work_that_a_crash_left_is_recovered_and_saves_to_its_own_file() {
    let (folder, recovery) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let window =
        |graph| Artist::start(builder(), Startup { recovery_folder: Some(recovery.path().into()), ..startup(graph) });
    let mut first = window(project(folder.path()));
    change(&mut first);
    first.settle();
    assert!(!window(Graph::default()).sees("Recover"), "work in a window that is open is not offered");
    let lost = first.text();
    drop(first);

    // A second crash, just after recovering, loses nothing either.
    for saves in [false, true] {
        let mut next = window(Graph::default());
        assert!(next.sees("changes to shot.ron"));
        next.click("Recover");
        assert_eq!(next.text(), lost);
        if saves {
            next.ctrl(Key::S);
        }
    }
    assert_eq!(fs::read_to_string(folder.path().join("shot.ron")).unwrap(), lost);
    assert_eq!(fs::read_dir(&recovery).unwrap().count(), 0);
}

#[test]
fn closing_with_unsaved_work_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = Artist::start(builder(), startup(project(folder.path())));
    assert!(!try_to_close(&mut artist));
    change(&mut artist);
    assert!(try_to_close(&mut artist) && artist.sees("Save changes to shot.ron?"));
    artist.click("Cancel");
    assert!(try_to_close(&mut artist));
    artist.click("Save");
    assert!(!try_to_close(&mut artist));
    assert!(fs::read_to_string(folder.path().join("shot.ron")).unwrap().contains("\"radius\": 7"));
}

#[test]
fn a_save_or_an_open_that_fails_keeps_the_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("plain"), "").unwrap();
    fs::write(folder.path().join("broken.RON"), "(format: 1, nodes: {").unwrap();
    let mut artist = Artist::with(SCATTER);
    change(&mut artist);
    artist.ctrl(Key::N);
    artist.click("Save");
    artist.enter(folder.path().join("plain/under.ron").to_str().unwrap());
    assert!(artist.sees("Not saved") && artist.port("ball.radius") == "7");
    artist.drop_file(&folder.path().join("broken.RON"));
    artist.click("Don't save");
    assert!(artist.sees("broken.RON") && artist.port("ball.radius") == "7" && try_to_close(&mut artist));
}

#[test]
fn a_file_that_something_else_wrote_is_not_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut artist) =
        (folder.path().join("shot.ron"), Artist::start(builder(), startup(project(folder.path()))));
    change(&mut artist);
    fs::write(&path, SCATTER).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    artist.ctrl(Key::S);
    assert!(artist.sees("has changed on disk") && fs::read_to_string(&path).unwrap() == SCATTER);
    artist.click("Replace");
    assert_eq!(fs::read_to_string(&path).unwrap(), artist.text());
}

#[test]
fn a_dropped_mesh_becomes_a_firework_that_is_saved_with_a_relative_path() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("三角.OBJ"), TRIANGLE).unwrap();
    let mut artist = Artist::with("(format: 1)");
    artist.drop_file(&folder.path().join("三角.OBJ"));
    artist.save_as(&folder.path().join("shots/a.ron"));
    let saved = fs::read_to_string(folder.path().join("shots/a.ron")).unwrap();
    assert!(saved.contains("File(\"../三角.OBJ\")") && saved.contains("emit_stars"), "{saved}");
}

#[test]
fn a_mesh_that_changes_on_disk_is_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = Artist::start(builder(), startup(project(folder.path())));
    artist.click("Attributes");
    artist.wait_until(|artist| artist.sees("3 points"));
    fs::remove_file(folder.path().join("shape.obj")).unwrap();
    artist.wait_until(|artist| artist.sees("shape.obj") && artist.sees("⚠"));
    fs::write(folder.path().join("shape.obj"), format!("{TRIANGLE}v 1 1 0\nf 2 4 3\n")).unwrap();
    artist.wait_until(|artist| artist.sees("4 points"));
    assert!(!artist.sees("⚠"));
}

#[test]
fn a_range_is_exported_in_the_background_and_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = Artist::with(&SCATTER.replace("format: 1,", "format: 1, frames: (1, 900000),"));
    artist.save_as(&folder.path().join("shot.ron"));
    artist.ctrl(Key::E);
    artist.click("Range");
    artist.click("Start");
    artist.wait_until(|_| folder.path().join("shot.0003.ply").exists());
    artist.click("Cancel export");
    artist.settle();
    assert!(artist.sees("Export cancelled"));
    let mut names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert!(names.all(|name| name.starts_with("shot.") && (name.ends_with(".ply") || name.ends_with(".ron"))));
}

#[test]
fn a_format_is_chosen_from_a_list() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = Artist::with(&SCATTER.replace("format: 1,", "format: 1, frames: (1, 2),"));
    artist.save_as(&folder.path().join("shot.ron"));
    artist.ctrl(Key::E);
    for choice in [
        ".flipbook.png: a sheet of frames with alpha, for games",
        ".vat.png: a moving mesh or sparks as a texture, for games",
        ".usda: an animated scene, as USD text",
    ] {
        artist.click_at(artist.field(Role::ComboBox, "Format"));
        artist.click(choice);
    }
    artist.click("Start");
    artist.settle();
    assert!(fs::read_to_string(folder.path().join("shot.usda")).unwrap().contains("endTimeCode = 2"));
}

#[test]
fn geometry_is_exported_as_alembic_and_as_a_volume() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = Artist::with(&SCATTER.replace("format: 1,", "format: 1, frames: (1, 2),"));
    artist.save_as(&folder.path().join("shot.ron"));
    for choice in [".abc: an animated cache, for Blender, Houdini or Maya", ".vdb: a volume of smoke or distances"] {
        artist.ctrl(Key::E);
        artist.click_at(artist.field(Role::ComboBox, "Format"));
        artist.click(choice);
        artist.click("Start");
        artist.settle();
    }
    assert!(!senrin_io::read_geometry(&folder.path().join("shot.abc")).unwrap().geometry.is_empty());
    assert_eq!(senrin_io::grids_of(&folder.path().join("shot.0002.vdb")).unwrap()[0].name, "density");
}

#[test]
fn save_takes_in_a_number_that_is_still_being_typed() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = Artist::start(builder(), startup(project(folder.path())));
    artist.select("ball");
    artist.click_at(artist.field(Role::SpinButton, "Radius"));
    artist.send(Event::Text("9".into()));
    artist.ctrl(Key::S);
    assert!(fs::read_to_string(folder.path().join("shot.ron")).unwrap().contains("\"radius\": 9"));
}

#[test]
fn saving_over_a_file_with_comments_keeps_a_copy_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let (path, commented) = (folder.path().join("shot.ron"), format!("// Two days of thought.\n{SCATTER}"));
    fs::write(&path, &commented).unwrap();
    let mut artist = Artist::start(builder(), startup(Graph::load(&path).unwrap()));
    (0..2).for_each(|_| artist.ctrl(Key::S));
    assert_eq!(fs::read_to_string(folder.path().join("shot.ron.bak")).unwrap(), commented);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn the_output_of_a_graph_saved_early_follows_its_chain() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut artist) = (folder.path().join("early.ron"), Artist::with("(format: 1)"));
    artist.add("sphere", artist.canvas(0.1, 0.1));
    artist.save_as(&path);
    let reopened = Artist::start(builder(), startup(Graph::load(&path).unwrap()));
    for (mut artist, name) in [(artist, "same.ron"), (reopened, "next.ron")] {
        artist.drag(artist.at("Output sphere.geometry"), artist.canvas(0.7, 0.7));
        artist.enter("scatter");
        artist.save_as(&folder.path().join(name));
        assert!(
            fs::read_to_string(folder.path().join(name)).unwrap().contains("from: Wire(\"points_on_faces.geometry\")")
        );
    }
}

#[test]
fn recovered_work_does_not_replace_a_later_save_unasked() {
    let (folder, recovery) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let window =
        |graph| Artist::start(builder(), Startup { recovery_folder: Some(recovery.path().into()), ..startup(graph) });
    let mut first = window(project(folder.path()));
    change(&mut first);
    first.settle();
    drop(first);
    let later = std::time::SystemTime::now() + std::time::Duration::from_secs(60);
    fs::File::options().write(true).open(folder.path().join("shot.ron")).unwrap().set_modified(later).unwrap();

    let mut next = window(Graph::default());
    next.click("Recover");
    next.ctrl(Key::S);
    assert!(next.sees("has changed on disk"));
}

#[test]
fn browsing_for_an_export_keeps_its_format_and_starts_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = Artist::start(builder(), startup(project(folder.path())));
    artist.ctrl(Key::E);
    artist.click("Browse");
    artist.enter(folder.path().join("dots.glb").to_str().unwrap());
    artist.settle();
    let files = || fs::read_dir(&folder).unwrap().count();
    let before = files();
    artist.click("Start");
    artist.settle();
    assert!(folder.path().join("dots.glb").exists() && files() == before + 1);
}

#[test]
fn an_export_spares_the_graphs_own_files_and_passes_on_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let mesh = format!("mtllib gone.mtl\n{TRIANGLE}");
    fs::write(folder.path().join("shot.obj"), &mesh).unwrap();
    fs::write(folder.path().join("shot.ron"), READER.replace("shape.obj", "shot.obj")).unwrap();
    let mut artist = Artist::start(builder(), startup(Graph::load(folder.path().join("shot.ron")).unwrap()));
    artist.ctrl(Key::E);
    artist.click("Start");
    artist.wait_until(|artist| artist.sees("with a warning"));

    artist.ctrl(Key::E);
    artist.click_at(artist.field(Role::ComboBox, "Format"));
    artist.click(".obj: a plain mesh or lines");
    artist.click("Replace");
    artist.wait_until(|artist| artist.sees("the graph reads this file"));
    assert_eq!(fs::read_to_string(folder.path().join("shot.obj")).unwrap(), mesh);
}

#[test]
fn a_picture_of_nothing_is_exported_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let mut artist = Artist::with(r#"(format: 1, nodes: {"none": (kind: "points", ports: {"count": 0})})"#);
    artist.save_as(&folder.path().join("shot.ron"));
    artist.ctrl(Key::E);
    artist.click_at(artist.field(Role::ComboBox, "Format"));
    artist.click(".png: a picture");
    artist.click("Start");
    artist.wait_until(|artist| artist.sees("warning"));
    assert!(folder.path().join("shot.png").exists());
}

#[test]
fn choosing_a_numbered_mesh_takes_its_sequence_unless_it_holds_every_frame() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["cloth.1.obj", "cloth.2.obj", "take_1.usda", "take_2.usda"] {
        fs::write(folder.path().join(name), TRIANGLE).unwrap();
    }
    for (kind, chosen, expected) in [
        ("read_scene", "cloth.2.obj", "cloth.####.obj"),
        ("read_scene", "take_2.usda", "take_2.usda"),
        ("read_mesh", "cloth.2.obj", "cloth.2.obj"),
    ] {
        let mut artist = Artist::with(&format!(r#"(format: 2, nodes: {{"model": (kind: "{kind}")}})"#));
        artist.ctrl(Key::A);
        artist.click("🗁  Choose…");
        artist.enter(folder.path().join(chosen).to_str().unwrap());
        artist.settle();
        assert!(artist.port("model.file").contains(expected), "{}", artist.port("model.file"));
    }
}

#[test]
fn an_export_has_its_own_size_and_quality() {
    let folder = tempfile::tempdir().unwrap();
    let shot = |samples: u32| {
        format!(
            r#"(format: 2, outputs: {{"cell": (from: Wire("tank.cell")), "look": (from: Wire("studio.image"))}}, nodes: {{"ball": (kind: "sphere"), "tank": (kind: "tank"),
                "studio": (preset: "studio", ports: {{"geometry": Wire("ball.geometry"), "samples": {samples}}})}})"#
        )
    };
    let exported = |samples: u32, quality: &str| {
        let (mut artist, file) = (Artist::with(&shot(samples)), folder.path().join(format!("{samples} {quality}.png")));
        artist.ctrl(Key::E);
        ["Other", quality].into_iter().for_each(|choice| artist.click(choice));
        ["Pixels across", "Pixels down"].into_iter().for_each(|side| artist.set(side, "2*12"));
        artist.click_at(artist.field(Role::TextInput, "File"));
        artist.ctrl(Key::A);
        artist.send(eframe::egui::Event::Text(file.display().to_string()));
        artist.click("Start");
        artist.wait_until(|artist| artist.sees("Wrote "));
        std::fs::read(file).unwrap()
    };
    let usual = exported(8, "As it is set");
    assert_eq!(usual[16..24], [0, 0, 0, 24, 0, 0, 0, 24], "a PNG's width and height");
    assert!(exported(2, "Fine") == usual && exported(8, "Draft") != usual);
}
