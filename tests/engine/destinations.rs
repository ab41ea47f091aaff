//! Nothing is computed for a file that would be lost, would replace an input, or cannot be written.

use std::fs;

use crate::command_line::Folder;
use crate::support::*;

#[test]
fn outputs_that_land_on_one_file_are_refused_however_they_are_spelled() {
    let folder = Folder::new();
    let absolute = folder.0.path().join("a.ply").display().to_string();
    let mut pairs = vec![
        ("a.ply", "./a.ply"),
        ("a.ply", &absolute),
        ("a.ply", "new/../a.ply"),
        ("a.####.ply", "a.0002.ply"),
        ("a.##.usda", "a.clips.usda"),
        ("a.ply", "a.ply/b.ply"),
        ("a.flipbook.png", "a.flipbook.json/b.ply"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", folder.0.path().join("in/up")).unwrap();
        pairs.push(("a.ply", "in/up/a.ply"));
    }
    for (first, second) in pairs {
        for command in ["run", "job --format slurm"] {
            assert_says(folder.run(2, &format!("{command} in/g.ron -o {first} -o {second}")).1, &["would be"]);
        }
    }
    assert_says(folder.run(2, "run in/g.ron --frames 99-100 -o a.##.ply -o a.###.ply").1, &["a.100.ply"]);
    assert_eq!(folder.written(), [""; 0]);
}

#[test]
fn no_file_that_the_graph_names_is_written_over() {
    let folder = Folder::new();
    write(&folder.0, "skin.png", "a picture");
    write(&folder.0, "m.mtl", "newmtl a\nmap_Kd skin.png");
    write(&folder.0, "m.obj", format!("mtllib m.mtl\n{}", triangle(1)));
    write(&folder.0, "p.02.ply", "particles");
    let nodes = r#""ball": (kind: "sphere"), "off": (kind: "read_mesh", bypassed: true, ports: {"file": File("m.obj")}),
        "read": (kind: "read_particles", ports: {"file": File("p.##.ply")})"#;
    write(&folder.0, "g.ron", graph_text_giving("ball.geometry", nodes));
    for arguments in [
        "run g.ron -o m.obj",
        "run g.ron -o skin.png",
        "run g.ron --frames 1-3 -o p.##.ply",
        "job g.ron --format openjd -o skin.png",
        "sheet g.ron -o skin.png",
    ] {
        assert_says(folder.run(1, arguments).1, &["the graph reads this file"]);
    }
    assert_eq!(folder.written(), ["g.ron", "m.mtl", "m.obj", "p.02.ply", "skin.png"]);
}

#[test]
fn a_path_that_cannot_be_written_is_found_before_anything_is_computed() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("a.03.ply")).unwrap();
    let long_name = format!("{}.ply", "a".repeat(300));
    for (file, cause) in [
        ("in/t.obj/a.ply", "t.obj is a file"),
        ("a.##.ply", "a.03.ply: this is a folder"),
        (&long_name, "cannot write"),
    ] {
        assert_says(folder.run(1, &format!("run in/g.ron -o first.ply -o {file}")).1, &[cause]);
    }
    assert_says(folder.run(1, "sheet peony -o in/t.obj/a.png").1, &["t.obj is a file"]);
    assert_says(folder.run(0, "job in/g.ron --format slurm -o in/t.obj/a.ply").1, &["warning: on this machine"]);
    assert_eq!(folder.written(), ["a.03.ply"]);
}

#[test]
fn a_run_that_fails_makes_no_folders_and_the_longest_name_can_be_written() {
    let folder = Folder::new();
    folder.run(1, "run in/g.ron --frames 1-4 -o line.geometry=new/deep/a.usda");
    assert_eq!(folder.written(), [""; 0]);
    folder.run(0, &format!("run in/g.ron -o {}.ply", "a".repeat(251)));
}

#[test]
fn clearing_the_cache_takes_only_its_own_frames() {
    let folder = Folder::new();
    folder.run(0, "cache bake dam_break --set resolution=8 --frames 1-2 --cache c");
    let own = fs::read_dir(folder.0.path().join("c")).unwrap().next().unwrap().unwrap().path();
    let other = folder.0.path().join("c").join("a".repeat(64));
    let files = [
        (&other, "1.frame"),
        (&other, "my.origin"),
        (&own, "shot.frames.json"),
        (&own, "001.frame"),
        (&own, ".frame.txt"),
    ];
    let files = files.map(|(folder, name)| write(folder, name, "mine"));
    for file in &files {
        fs::File::options().write(true).open(file).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    folder.run(0, "cache clear --cache c");
    assert!(files.iter().all(|file| file.exists()) && !own.join("1.frame").exists());
}

/// Sends the signals as soon as the command has made a file in `out`, and returns its exit status.
#[cfg(unix)]
fn interrupted(folder: &Folder, arguments: &str, signals: usize) -> Option<i32> {
    let out = folder.0.path().join("out");
    fs::create_dir_all(&out).unwrap();
    let mut process = folder.command(arguments).env("TMPDIR", &out).spawn().unwrap();
    // The check of the destination makes one for a moment too, so it must be seen twice.
    let mut sightings = 0;
    while sightings < 2 && process.try_wait().unwrap().is_none() {
        sightings = if fs::read_dir(&out).unwrap().next().is_some() { sightings + 1 } else { 0 };
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let kills = format!("kill -TERM {0}; kill -INT {0}", process.id());
    let kills = Vec::from_iter(kills.split(';').take(signals)).join(";");
    std::process::Command::new("sh").args(["-c", &kills]).status().unwrap();
    process.wait().unwrap().code()
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_nothing_behind() {
    let folder = Folder::new();
    (0..20_000).for_each(|frame| drop(write(&folder.0, &format!("many/{frame}.xyz"), "1 0 0")));
    write(&folder.0, "g.ron", graph_text(r#""read": (kind: "read_particles", ports: {"file": File("many/##.xyz")})"#));
    for arguments in ["pack g.ron out/pack", "run firework_animated --frames 1-100000 --size 64x48 -o out/a.gif"] {
        for signals in [1, 2] {
            assert_eq!(interrupted(&folder, arguments, signals), Some(130), "{arguments}");
            assert_eq!(fs::read_dir(folder.0.path().join("out")).unwrap().count(), 0, "{arguments}");
        }
    }
}
