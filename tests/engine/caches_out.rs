//! Volumes, textures and Alembic on their way out of a graph, by the command line and by the Rust API.

use std::f64::consts::PI;
use std::sync::Mutex;

use senrin::node::Geometry;
use senrin::node::glam::Vec3;
use senrin::{Evaluator, Event, Export, Watcher};

use crate::command_line::Folder;
use crate::support::*;

const BALL: &str = r#""ball": (kind: "sphere", ports: {"radius": 2, "subdivisions": 4}),
    "moved": (kind: "transform", ports: {"geometry": Wire("ball.geometry"), "translate": (1, 2, 3)}),
    "near": (kind: "mesh_distance", ports: {"geometry": Wire("moved.geometry"), "cell": 0.1}),"#;

#[test]
fn a_mesh_or_its_grid_becomes_a_level_set_and_a_mesh_again() {
    let folder = Folder::new();
    write(&folder.0, "in/ball.ron", graph_text(BALL));
    folder.run(0, "run in/ball.ron -o near.grid=grid.vdb -o moved.geometry=mesh.vdb");
    for (file, cell) in [("grid.vdb", 0.1), ("mesh.vdb", 1.0 / 32.0)] {
        let grid = &folder.json(&format!("inspect --json {file}"))["grids"][0];
        assert!(grid["kind"] == "level set" && (grid["cell"].as_f64().unwrap() - cell).abs() < 1e-6, "{grid}");
        let back = document(&format!(
            r#""file": (kind: "read_volume", ports: {{"file": File({:?})}}),
            "grid": (kind: "volume_distance", ports: {{"volume": Wire("file.volume")}}),
            "mesh": (kind: "grid_surface", ports: {{"grid": Wire("grid.grid")}}),"#,
            folder.0.path().join(file)
        ));
        let (mesh, centre): (Geometry, _) = (get(&back, "mesh.geometry", 1.0), Vec3::new(1.0, 2.0, 3.0));
        assert!(mesh.positions().iter().all(|point| (f64::from(point.distance(centre)) - 2.0).abs() < 0.5 * cell));
        assert!((mesh.signed_volume(centre) / (32.0 / 3.0 * PI) - 1.0).abs() < 0.02);
    }
}

#[test]
fn alembic_holds_only_what_changes_about_particles_at_each_frame() {
    let folder = Folder::new();
    let [few, many] = ["7-8", "7-18"].map(|frames| {
        folder.run(0, &format!("run dam_break --set resolution=20 --frames {frames} -o particles=a.abc"));
        folder.read("a.abc").len() as u64
    });
    // A position and a velocity are 24 bytes. Any other attribute would add 4 or more.
    let points = folder.json("inspect --json a.abc")["points"].as_u64().unwrap();
    assert_eq!((many - few) / 10 / points, 24);
}

#[test]
fn a_texture_comes_with_its_three_other_files_or_with_none() {
    let folder = Folder::new();
    assert_says(folder.run(1, "run in/g.ron --frames 1-4 -o line.geometry=a.vat.png").1, &["node `line`"]);
    assert!(folder.written().is_empty());
    assert_says(folder.run(2, "run in/g.ron --frames 1 -o a.vat.png -o a.vat.glb").1, &["two outputs"]);
    folder.run(0, "run in/g.ron -o it's\"é.VAT.png");
    assert_eq!(folder.written(), ["glb", "glsl", "json", "png"].map(|end| format!("it's\"é.VAT.{end}")));
    let description: serde_json::Value = serde_json::from_slice(&folder.read("it's\"é.VAT.json")).unwrap();
    assert!(description["texture"] == "it's\"é.VAT.png" && description["kind"] == "sparks");
    assert_eq!(["frames", "points", "corners"].map(|name| &description["vat"][name]), [3, 5, 10]);
}

#[test]
fn a_texture_of_a_mesh_warns_of_the_points_that_it_leaves_out() {
    let folder = Folder::new();
    let nodes = r#""box": (kind: "box"), "dots": (kind: "points"),
        "both": (kind: "merge", ports: {"a": Wire("box.geometry"), "b": Wire("dots.geometry")}),"#;
    write(&folder.0, "in/both.ron", graph_text_giving("both.geometry", nodes));
    assert_says(folder.run(0, "run in/both.ron --frames 1 -o a.vat.png").1, &["warning", "leaves out points"]);
}

#[test]
fn a_texture_of_trails_glides_and_one_that_will_step_says_so() {
    let folder = Folder::new();
    let errors = folder.run(0, "run peony --set stars=20 --frames 130-133 -o trails=a.vat.png").1;
    let description: serde_json::Value = serde_json::from_slice(&folder.read("a.vat.json")).unwrap();
    assert!(description["vat"]["topSpeed"].as_f64().unwrap() > 1.0 && !errors.contains("velocity"), "{errors}");

    let nodes = r#""box": (kind: "box"),
        "slid": (kind: "wrangle", ports: {"geometry": Wire("box.geometry"), "formula": "@position = @position * frame"}),"#;
    write(&folder.0, "in/slid.ron", graph_text_giving("slid.geometry", nodes));
    assert_says(folder.run(0, "run in/slid.ron --frames 1-2 -o b.vat.png").1, &["warning", "no `velocity`"]);
}

#[derive(Default)]
struct Frames(Mutex<Vec<usize>>);

impl Watcher for Frames {
    fn notice(&self, _: &str, event: Event<'_>) {
        if let Event::Written { done, .. } = event {
            self.0.lock().unwrap().push(done);
        }
    }
}

#[test]
fn the_rust_api_writes_what_the_command_line_does() {
    let (folder, frames) = (Folder::new(), Frames::default());
    folder.run(0, "run in/g.ron -o moved=by_command.abc");
    let document = open(folder.0.path().join("in/g.ron"));
    let export = |output, name| Export::new(output, folder.0.path().join(name).to_str().unwrap());
    export("moved", "by_api.abc").write(&document, &Evaluator::default(), &frames).unwrap();
    assert!(folder.read("by_api.abc") == folder.read("by_command.abc"));
    assert_eq!(*frames.0.lock().unwrap(), [1, 2, 3]);

    for (export, cause) in [
        (export("moved", "a.ply").frames(1..=2), "holds one frame"),
        (export("moved", "a.abc").size(8, 8), "`width` and `height`"),
        (export("line.geometry", "a.abc").frames(1..=4), "at frame 4"),
        (export("movd", "a.abc"), "did you mean `moved`"),
    ] {
        assert_says(export.write(&document, &Evaluator::default(), &()).unwrap_err(), &[cause]);
    }
    assert_eq!(folder.written(), ["by_api.abc", "by_command.abc"]);
}

#[test]
fn the_python_stubs_are_up_to_date() {
    let written = std::fs::read_to_string(in_repository("python/senrin/nodes.pyi")).unwrap().replace("\r\n", "\n");
    assert!(
        written == Folder::new().run(0, "nodes --python").0,
        "run: senrin nodes --python > python/senrin/nodes.pyi"
    );
}

#[test]
fn a_file_of_particles_warns_of_instances_and_a_name_of_another_programs_frame_mark() {
    let folder = Folder::new();
    let nodes = r#""box": (kind: "box"), "dots": (kind: "points"),
        "boxes": (kind: "instance", ports: {"points": Wire("dots.geometry"), "shapes": Wire("box.geometry")}),"#;
    write(&folder.0, "in/boxes.ron", graph_text_giving("boxes.geometry", nodes));
    assert_says(folder.run(0, "run in/boxes.ron -o a.bgeo").1, &["warning", "`remove_attribute`"]);
    assert_eq!(folder.run(0, "run in/boxes.ron -o a.ply").1, "");
    assert_says(folder.run(0, "run in/boxes.ron -o a.$F4.ply").1, &["warning", "`$F`", "####"]);
}

#[test]
fn a_simulation_left_at_frame_1_in_a_shot_at_1001_gets_a_warning() {
    let folder = Folder::new();
    let shot = |frames: &str, ports: &str| {
        let text = format!(
            r#"(format: 2, frames: {frames}, outputs: {{"g": (from: Wire("sim.g"))}}, nodes: {{
                "sim": (ports: {{{ports}}}, group: (zone: "simulation", inputs: {{"g": (type: "geometry")}},
                    outputs: {{"g": (from: Input("g"))}})),
                "set": (group: (nodes: {{"water": (kind: "liquid", ports: {{{ports}}})}})),
            }})"#
        );
        write(&folder.0, "in/shot.ron", text);
        folder.run(0, "run in/shot.ron -o a.ply").1
    };
    assert_says(shot("(1001, 1002)", ""), &["`sim`", "`set/water`", "1000 frames", "set `start_frame` to 1001"]);
    assert_eq!(shot("(1001, 1002)", r#""start_frame": 1"#), "");
    assert_eq!(shot("(100, 101)", ""), "");
    assert_says(folder.run(0, "describe simulation").0, &["from frame to frame", "start_frame = 1  [integer, "]);
}
