//! The program, run in a folder of its own.

use std::fs;
use std::process::Command;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use crate::support::*;

/// At frame 4 its line has too few points.
const GRAPH: &str = r#"(format: 1, frames: (1, 3), frame: 2,
    inputs: {"mesh": (type: "file"), "count": (type: "integer", default: 5, min: 1, unit: "dots", help: "How many.")},
    outputs: {"moved": (from: Wire("move.geometry")), "mesh": (from: Wire("mesh.geometry"))},
    nodes: {
        "clock": (kind: "time"),
        "dots": (kind: "points", ports: {"count": Input("count")}),
        "move": (kind: "transform", ports: {"geometry": Wire("dots.geometry"), "translate": Wire("clock.seconds")}),
        "mesh": (kind: "read_mesh", ports: {"file": Input("mesh")}),
        "left": (kind: "math", ports: {"operation": "subtract", "a": 4, "b": Wire("clock.frame")}),
        "line": (kind: "line", ports: {"count": Wire("left.value")}),
    },
)"#;

/// Holds `in/g.ron` and `in/t.obj`.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        write(&folder, "in/g.ron", GRAPH);
        write(&folder, "in/t.obj", triangle(2));
        Self(folder)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_senrin"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        // The presets of whoever runs the tests stay out of them.
        command
            .env_remove("SENRIN_PATH")
            .env("HOME", self.0.path())
            .env_remove("XDG_CACHE_HOME")
            .env_remove("SENRIN_CACHE")
            .env("XDG_DATA_HOME", self.0.path().join("in/data"));
        command
    }

    /// Standard output and standard error.
    #[track_caller]
    pub fn run(&self, status: i32, arguments: &str) -> (String, String) {
        let done = self.command(arguments).output().unwrap();
        let [out, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(done.status.code(), Some(status), "senrin {arguments}\n{errors}");
        (out, errors)
    }

    pub fn json(&self, arguments: &str) -> Json {
        serde_json::from_str(&self.run(0, arguments).0).unwrap()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The names beside `in`, hidden ones too.
    pub fn written(&self) -> Vec<String> {
        let names = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<String> = names.filter(|name| name != "in").collect();
        names.sort();
        names
    }
}

#[test]
fn run_writes_the_first_output_at_the_current_frame() {
    let folder = Folder::new();
    assert_eq!(folder.run(0, "run in/g.ron -o a.ply --fps 4 --cache in/cache"), Default::default());
    let found = folder.json("inspect a.ply --json");
    assert_eq!((&found["points"], &found["bbox_max"]), (&json!(5), &json!([0.25, 0.25, 0.25])));
    assert_eq!(folder.written(), ["a.ply"]);
}

#[test]
fn set_reaches_inputs_and_ports_with_paths_from_the_current_folder() {
    let folder = Folder::new();
    let settings = "--set count=3 --set move.translate=1,2,-9.5 --set mesh=in/t.obj";
    folder.run(0, &format!("run in/g.ron {settings} -o moved=a.ply -o mesh=b.ply"));
    let found = folder.json("inspect a.ply --json");
    assert_eq!((&found["points"], &found["bbox_min"]), (&json!(3), &json!([1.0, 2.0, -9.5])));
    assert_eq!(folder.json("inspect b.ply --json")["bbox_max"], json!([2.0, 0.0, 2.0]));
}

#[test]
fn hashes_make_a_sequence_and_json_counts_the_work() {
    let folder = Folder::new();
    let report = folder.json("run in/g.ron -o a.####.ply --json");
    let row = |name| report["nodes"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap();
    let counts = ["dots", "move", "line"].map(|name| json!([row(name)["computed"], row(name)["cached"]]));
    assert_eq!(counts, [json!([1, 2]), json!([3, 0]), json!([0, 0])]);
    assert!(row("move")["kind"] == "transform" && row("move")["seconds"].is_f64());
    folder.run(0, "run in/g.ron -o b##.ply --frames 9-10");
    assert_eq!(folder.written(), ["a.0001.ply", "a.0002.ply", "a.0003.ply", "b09.ply", "b10.ply"]);
}

#[test]
fn a_built_in_graph_runs_anywhere_and_gives_the_same_bytes_on_any_threads() {
    let folder = Folder::new();
    for n in [1, 3] {
        let outputs = format!("-o {n}.png -o light={n}.exr -o tubes={n}.ply");
        folder.run(0, &format!("run firework --set stars=50 --set width=64 --set height=48 --threads {n} {outputs}"));
    }
    assert_eq!(folder.read("1.png")[12..24], *b"IHDR\0\0\0\x40\0\0\0\x30");
    for extension in ["png", "exr", "ply"] {
        assert!(folder.read(&format!("1.{extension}")) == folder.read(&format!("3.{extension}")), "{extension}");
    }
}

#[test]
fn geometry_written_to_a_picture_is_drawn() {
    let folder = Folder::new();
    folder.run(0, "run in/g.ron -o line.geometry=a.png");
    assert!(folder.read("a.png").starts_with(b"\x89PNG"));
}

#[test]
fn check_reports_every_problem_in_every_graph() {
    let folder = Folder::new();
    assert_says(folder.run(0, "check in/g.ron firework").0, &["in/g.ron: no problems", "firework: no problems"]);
    write(&folder.0, "bad.ron", GRAPH.replace("\"time\"", "\"tiem\"").replace("\"a\": 4", "\"z\": 4"));
    let errors = folder.run(1, "check bad.ron absent.ron in/g.ron").1;
    assert_says(&errors, &["bad.ron:5: node `clock`", "bad.ron:9: node `left`: port `z`", "absent.ron"]);
    assert_eq!(errors.lines().count(), 3);
}

#[test]
fn describe_nodes_and_inspect_print_what_there_is() {
    let folder = Folder::new();
    assert_says(folder.run(0, "describe in/g.ron").0, &["count = 5 dots", "at least 1", "How many.", "moved"]);
    assert_says(folder.run(0, "describe line").0, &["end = (0, 0, 1) m", "One open polyline."]);
    assert_says(folder.run(0, "nodes").0, &["  sphere ", "  photograph ", "  firework "]);
    assert_says(folder.run(0, "inspect in/t.obj").0, &["triangles      1", "area           2"]);
    let found = folder.json("inspect in/t.obj --json");
    let facts = ["points", "triangles", "area", "signed_volume", "bbox_max", "attributes"].map(|name| &found[name]);
    assert_eq!(json!(facts), json!([3, 1, 2.0, 0.0, [2.0, 2.0, 0.0], []]));
}

#[test]
fn the_node_reference_is_up_to_date() {
    let written = fs::read_to_string(in_repository("docs/nodes.md")).unwrap().replace("\r\n", "\n");
    assert!(written == Folder::new().run(0, "nodes --markdown").0, "run: senrin nodes --markdown > docs/nodes.md");
}

#[test]
fn problems_exit_1_and_wrong_usage_exits_2() {
    let folder = Folder::new();
    for (status, arguments, cause) in [
        (1, "run absent.ron -o a.ply", "absent.ron: cannot read"),
        (1, "run firewrok -o a.png", "did you mean `firework`"),
        (1, "run in/g.ron -o movd=a.ply", "did you mean `moved`"),
        (1, "run in/g.ron -o a.doc", "a.doc"),
        (1, "run firework -o a.ply", "try -o stars=a.ply"),
        (1, "run in/g.ron -o a.ply --set cuont=3", "did you mean `count`"),
        (1, "run in/g.ron -o a.ply --set count=0", "below the minimum of 1"),
        (1, "run in/g.ron -o a.ply --set move.translate=nan", "NaN"),
        (1, "run in/g.ron -o a.ply --set mesh=absent.obj", "absent.obj"),
        (1, "run in/g.ron -o mesh=in/t.obj --set mesh=in/t.obj", "the graph reads this file"),
        (1, "describe spehre", "did you mean `sphere`"),
        (1, "inspect absent.obj", "absent.obj"),
        (2, "run", "GRAPH"),
        (2, "run in/g.ron --colour", "--colour"),
        (2, "run in/g.ron --set count", "NAME=VALUE"),
        (2, "run in/g.ron --frames 5-1", "backwards"),
        (2, "run in/g.ron --frames 1-2 -o a.ply", "####"),
        (2, "run in/g.ron --fps 0", "fps"),
        (2, "run in/g.ron --threads 0", "--threads"),
        (2, "run in/g.ron -o a.ply -o mesh=a.ply", "two outputs"),
    ] {
        let (out, errors) = folder.run(status, arguments);
        assert_says(errors, &[cause]);
        assert_eq!((out, folder.written()), Default::default(), "{arguments}");
    }
}

#[test]
fn a_failed_output_keeps_the_old_file_and_spares_the_others() {
    let folder = Folder::new();
    write(&folder.0, "old.ply", "precious");
    let errors = folder.run(1, "run in/g.ron --frames 4 -o line.geometry=old.ply -o moved=new.ply").1;
    assert_says(errors, &["g.ron:10: node `line`: port `count`", "below the minimum"]);
    assert_eq!(folder.read("old.ply"), b"precious");
    assert_eq!(folder.written(), ["new.ply", "old.ply"]);
}

#[test]
fn a_sequence_stops_at_the_frame_that_fails() {
    let folder = Folder::new();
    assert_says(folder.run(1, "run in/g.ron --frames 2-6 -o line.geometry=##.ply").1, &["`line`", "at frame 4"]);
    assert_eq!(folder.written(), ["02.ply", "03.ply"]);
}

#[test]
fn a_problem_is_said_once_and_is_only_a_warning_in_an_unused_branch() {
    let folder = Folder::new();
    write(&folder.0, "in/g.ron", GRAPH.replace("\"a\": 4", "\"z\": 4"));
    for (status, output, label) in [(0, "moved", "warning: "), (1, "line.geometry", "error: ")] {
        let errors = folder.run(status, &format!("run in/g.ron -o {output}=##.ply")).1;
        assert_says(&errors, &[label, "port `z`"]);
        assert_eq!(errors.lines().count(), 1, "{errors}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_130_and_leaves_only_whole_files() {
    let folder = Folder::new();
    let mut command = folder.command("run in/g.ron --set count=200000 --frames 1-2000 -o ####.ply");
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    while !folder.0.path().join("0001.ply").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    // The shell's own `kill`, since some systems have no other.
    let sent = Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!((sent.success(), done.status.code()), (true, Some(130)));
    assert_says(String::from_utf8_lossy(&done.stderr), &["interrupted"]);
    for (frame, name) in (1..).zip(folder.written()) {
        assert_eq!(name, format!("{frame:04}.ply"));
        assert_eq!(folder.read(&name).len(), folder.read("0001.ply").len());
    }
}

#[test]
fn set_takes_keyframes_for_a_port_or_for_the_ports_that_read_an_input() {
    let folder = Folder::new();
    for name in ["count", "dots.count"] {
        folder.run(0, &format!("run in/g.ron --set {name}=Keys([(1,10),(3,30)]) -o a.ply"));
        assert_eq!(folder.json("inspect a.ply --json")["points"], 20);
    }
}

#[test]
fn check_finds_a_broken_formula_but_passes_one_that_suits_some_wires() {
    let folder = Folder::new();
    let with = |formula: &str| graph_text(&format!(r#""f": (kind: "expression", ports: {{"formula": "{formula}"}})"#));
    write(&folder.0, "in/broken.ron", with("sin(a"));
    write(&folder.0, "in/mixed.ron", with("cross(a, vec(b, 0, 0)).x"));
    assert_says(folder.run(1, "check in/broken.ron").1, &["node `f`", "`formula`", "column 6"]);
    folder.run(0, "check in/mixed.ron");
}

#[test]
fn an_empty_picture_comes_with_its_reason() {
    let folder = Folder::new();
    let run =
        |setting| folder.run(0, &format!("run firework --set width=32 --set height=32 --set {setting} -o a.png")).1;
    assert_says(run("stars=0"), &["warning", "no trails"]);
    assert_says(run("shutter_open=3"), &["warning", "after the last trail ends"]);
}

#[test]
fn presets_of_the_user_and_on_the_path_are_listed_and_run_by_name() {
    let folder = Folder::new();
    write(&folder.0, "in/studio/千輪.ron", GRAPH);
    write(&folder.0, "in/presets/beside.ron", GRAPH);
    let on_path = |arguments| folder.command(arguments).env("SENRIN_PATH", "in/absent:in/studio").output().unwrap();
    assert_says(String::from_utf8(on_path("nodes in/g.ron").stdout).unwrap(), &["千輪", "beside", "willow"]);
    assert!(on_path("run 千輪 -o a.ply").status.success());
    folder.run(1, "run 千輪 -o b.ply");
    if cfg!(target_os = "linux") {
        write(&folder.0, "in/data/senrin/presets/千輪.ron", GRAPH);
        folder.run(0, "run 千輪 -o b.ply");
        assert_eq!(folder.read("a.ply"), folder.read("b.ply"));
    }
}

#[test]
fn a_preset_of_the_user_does_not_change_a_built_in_graph() {
    let folder = Folder::new();
    for name in ["rising_tail", "figurine"] {
        write(&folder.0, &format!("in/studio/{name}.ron"), GRAPH);
    }
    let checked = folder.command("check peony subsurface").env("SENRIN_PATH", "in/studio").output().unwrap();
    assert!(checked.status.success(), "{checked:?}");
}

#[test]
fn size_goes_to_the_one_node_that_has_a_size_in_pixels() {
    let folder = Folder::new();
    let nodes =
        r#""shell": (preset: "peony"), "photo": (preset: "photograph", ports: {"trails": Wire("shell.trails")})"#;
    write(&folder.0, "shot.ron", graph_text(nodes));
    folder.run(0, "run shot.ron --size 24x10 -o photo.image=a.png");
    // A PNG's width and height follow its signature and the head of its first chunk.
    assert_eq!(folder.read("a.png")[16..24], [0, 0, 0, 24, 0, 0, 0, 10]);
}

#[test]
fn a_setting_that_misses_says_where_it_looked() {
    let folder = Folder::new();
    assert_says(folder.run(1, "run in/g.ron --set dots.cont=1").1, &["`dots` has no port `cont`", "`count`"]);
    assert_says(folder.run(1, "run peony --set rise/trails.samples=9").1, &["inside a group"]);
}

#[test]
fn a_packed_show_runs_from_another_folder_with_the_originals_gone() {
    let folder = Folder::new();
    write(&folder.0, "in/models/m.obj", format!("mtllib ../paint/m.mtl\nusemtl green\n{}", triangle(2)));
    write(&folder.0, "in/paint/m.mtl", "newmtl green\nKd 0 1 0\n");
    let logo = r#"(format: 1, outputs: {"trails": (from: Wire("it.trails"))},
        nodes: {"it": (preset: "pattern", ports: {"mesh": File("../models/m.obj")})})"#;
    write(&folder.0, "in/presets/logo.ron", logo);
    let show = r#"(format: 1, frame: 150, outputs: {"image": (from: Wire("night.image"))}, nodes: {
        "logo": (preset: "logo"),
        "night": (preset: "night_scene", ports: {"trails": Wire("logo.trails"), "width": 160, "height": 90}),
    })"#;
    write(&folder.0, "in/show.ron", show);
    folder.run(0, "run in/show.ron -o before.png");
    folder.run(0, "pack in/show.ron pack");
    assert_says(folder.run(1, "pack in/show.ron pack").1, &["exists already"]);
    fs::remove_dir_all(folder.0.path().join("in")).unwrap();
    fs::rename(folder.0.path().join("pack"), folder.0.path().join("moved")).unwrap();
    assert_eq!(folder.run(0, "run moved/show.ron -o after.png").1, "");
    assert!(folder.read("before.png") == folder.read("after.png"));
}

#[test]
fn a_pack_that_lacks_a_file_leaves_nothing() {
    let folder = Folder::new();
    assert_says(folder.run(1, "pack in/g.ron pack --set mesh=in/absent.obj").1, &["absent.obj"]);
    assert_eq!(folder.written(), [""; 0]);
}

#[test]
fn an_animation_takes_the_whole_range_and_mp4_says_when_ffmpeg_is_missing() {
    let folder = Folder::new();
    folder.run(0, "run firework_animated --size 32x24 --set stars=20 --frames 3-7 -o a.apng");
    let file = folder.read("a.apng");
    let control = file.windows(4).position(|name| name == b"acTL").unwrap();
    assert_eq!(file[control + 4..][..4], 5u32.to_be_bytes());

    let done = folder.command("run show -o a.mp4").env("PATH", "").output().unwrap();
    assert_says(String::from_utf8(done.stderr).unwrap(), &["a.mp4", "needs ffmpeg", ".gif"]);
    assert_eq!((done.status.code(), folder.written()), (Some(1), vec!["a.apng".to_owned()]));
}

#[test]
fn a_sheet_has_a_labelled_picture_for_each_shell() {
    let folder = Folder::new();
    write(&folder.0, "senrin", "the program, which is no graph");
    assert_eq!(folder.run(0, "sheet --tile 50 -o a.png").1, "");
    // Twenty-four shells make five rows of five, each 56 pixels high.
    assert_eq!(folder.read("a.png")[16..24], [250u32, 280].map(u32::to_be_bytes).concat());
    assert_says(folder.run(1, "sheet night_scene -o b.png").1, &["neither a material nor geometry"]);
}

#[test]
fn a_mesh_or_a_material_written_to_a_picture_is_lit_and_framed() {
    let folder = Folder::new();
    folder.run(0, "run in/g.ron --set mesh=in/t.obj -o mesh=a.exr --size 40x30");
    folder.run(0, "run jade -o b.exr --size 40x30");
    let look = |file: &str| {
        let reading =
            format!(r#""it": (kind: "read_image", ports: {{"file": File({:?})}})"#, folder.0.path().join(file));
        let image: senrin::node::Image = get(&document(&reading), "it.image", 1.0);
        assert_eq!(image.size(), [40, 30]);
        (
            image.pixel(0, 0),
            image.pixels().iter().copied().max_by(|a, b| (a.y - 0.8 * a.x).total_cmp(&(b.y - 0.8 * b.x))).unwrap(),
        )
    };
    let ((corner, clay), (_, jade)) = (look("a.exr"), look("b.exr"));
    assert!(corner.y < 0.1 && clay.y > 0.15 && jade.y > 1.5 * jade.x, "{corner} {clay} {jade}");
    assert_says(folder.run(2, "run in/g.ron -o a.ply --size 4x4").1, &["`width` and `height`"]);
}

#[test]
fn a_wrangle_warns_of_an_attribute_that_only_houdini_acts_on() {
    let folder = Folder::new();
    let nodes = r#""box": (kind: "box"), "kick": (kind: "wrangle", ports: {"geometry": Wire("box.geometry")}),"#;
    write(&folder.0, "kick.ron", graph_text_giving("kick.geometry", nodes));
    let errors = |formula: &str| folder.run(0, &format!("run kick.ron --set kick.formula={formula} -o a.ply")).1;
    assert_says(errors("@v=vec(0,0,6);"), &["warning", "`@velocity`"]);
    assert!(!errors("@v=0.5;").contains("warning"));
}
