//! What `tests/interop` leaves to Senrin alone: jobs that cannot be made, and paths.

use crate::command_line::Folder;
use crate::support::*;

#[test]
fn a_job_is_checked_before_it_is_printed() {
    let folder = Folder::new();
    assert_says(folder.run(2, "job firework --format slurm").1, &["-o"]);
    assert_says(folder.run(1, "job firework --format slurm -o a.##.png --set star=3").1, &["`stars`"]);
    assert_says(folder.run(2, "job firework --format openjd -o a.##.png --frames 1-5000 --chunk 2").1, &["--chunk 5"]);
}

#[test]
fn only_simulations_are_baked_and_only_sequences_are_split() {
    let folder = Folder::new();
    let steps =
        |arguments: &str| folder.json(&format!("job --format openjd {arguments}"))["steps"].as_array().unwrap().clone();
    let tasks = |step: &serde_json::Value| step["parameterSpace"]["taskParameterDefinitions"][0]["range"].to_string();
    let plain = steps("firework -o a.##.png --frames -3-12");
    assert_eq!((plain.len(), tasks(&plain[0])), (1, r#"["-3-6","7-12"]"#.into()));
    assert_eq!(steps("dam_break -o a.##.png")[1]["dependencies"][0]["dependsOn"], "Bake");
    assert_eq!(tasks(&steps("dam_break -o a.gif")[0]), r#"["1-72"]"#);
}

#[test]
fn a_job_has_the_folder_of_each_file_as_a_path_to_remap() {
    let folder = Folder::new();
    write(&folder.0, "in/t.obj", triangle(1));
    let job = folder.json("job firework --format openjd --set mesh=in/t.obj -o out/##/a.png");
    let paths = job["parameterDefinitions"].as_array().unwrap().iter().filter(|own| own["type"] == "PATH");
    let paths = Vec::from_iter(paths.map(|own| {
        [&own["default"], &own["dataFlow"]].map(|text| text.as_str().unwrap().replace('\\', "/")).join(" ")
    }));
    assert_eq!(paths, ["./senrin_cache INOUT", "./in IN", "./out OUT"]);
}

#[test]
fn an_output_inside_a_preset_is_written_and_completions_know_the_flags() {
    let folder = Folder::new();
    write(&folder.0, "g.ron", graph_text(r#""it": (group: (nodes: {"ball": (kind: "sphere")}))"#));
    folder.run(0, "run g.ron -o it/ball.geometry=a.stl");
    assert!(folder.json("inspect a.stl --json")["area"].as_f64().unwrap() > 12.0);
    assert_says(folder.run(0, "completions bash").0, &["--skip-existing", "openjd slurm"]);
}

#[test]
fn a_failing_output_leaves_the_others_to_finish_and_an_empty_frame_is_not_skipped() {
    let folder = Folder::new();
    write(&folder.0, "a.02.ply", "");
    let outputs = "-o trails=a.usda -o trails=a.##.stl -o trails=a.##.ply";
    assert_says(
        folder.run(1, &format!("run firework --set stars=3 --frames 1-3 --skip-existing {outputs}")).1,
        &["only triangles"],
    );
    assert!(folder.read("a.usda").starts_with(b"#usda") && folder.read("a.02.ply") == folder.read("a.03.ply"));
}

#[test]
fn a_bake_that_cannot_fit_says_so() {
    let folder = Folder::new();
    let bake = |frames: &str, gigabytes: &str| {
        let mut command =
            folder.command(&format!("cache bake dam_break --set resolution=20 --cache c --frames {frames}"));
        let ran = command.env("SENRIN_CACHE_GB", gigabytes).output().unwrap();
        (ran.status.success(), String::from_utf8_lossy(&ran.stderr).into_owned())
    };
    let (succeeded, said) = bake("1-48", "0.0002");
    assert!(!succeeded);
    assert_says(said, &["the cache is full", "SENRIN_CACHE_GB"]);

    assert_says(bake("1-47", "1GB").1, &["`1GB`, not a number"]);
    assert!(!bake("1-48", "0.0002").0, "its one new frame pushed out the old ones");
}

#[test]
fn size_applies_when_nothing_is_written() {
    assert_says(Folder::new().run(2, "run peony --size 8x8").1, &["--size needs a graph with"]);
}

#[test]
fn values_are_set_as_a_graph_file_has_them_in_a_run_and_in_a_job() {
    let folder = Folder::new();
    folder.run(0, r#"run in/g.ron --set mesh=File("t.obj") -o mesh=a.ply"#);
    assert_eq!(folder.json("inspect a.ply --json")["area"], 2.0);
    for setting in [r#"mesh=File("t.obj")"#, r#"mesh.file=Keys([(1,File("t.obj"))])"#] {
        let job = folder.json(&format!("job in/g.ron --format openjd --set {setting} -o a.##.ply"));
        assert!(job["parameterDefinitions"].as_array().unwrap().iter().any(|own| own["default"] == setting));
    }
    let truths = document(r#""a": (kind: "logic", ports: {"a": True, "b": TRUE})"#);
    assert!(get::<bool>(&truths, "a.value", 1.0));
}
