//! The examples and presets under `graphs/`.

use std::fs;
use std::path::{Path, PathBuf};

use senrin::node::{Domain, Family, Geometry, Image, PortType};
use senrin::{Document, Library};

use crate::support::*;

fn graphs_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = entries.flat_map(|path| if path.is_dir() { graphs_under(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).collect()
}

fn name_of(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

#[test]
fn each_graph_is_sound_canonical_and_embedded() {
    let (library, paths) = (Library::standard(), graphs_under(&in_repository("graphs")));
    assert_eq!(paths.len(), library.examples().count() + library.presets().count());
    for path in paths {
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let saved = sound(open(&path)).graph().to_string();
        if std::env::var_os("RESAVE").is_some() && text != saved {
            fs::write(&path, saved).unwrap();
            continue;
        }
        let difference = text.lines().zip(saved.lines()).find(|(file, saved)| file != saved);
        assert!(
            text == saved,
            "{} is not as Senrin would save it, which RESAVE=1 mends: {difference:?}",
            path.display()
        );
        let folder = if path.parent().unwrap().ends_with("presets") { "presets/" } else { "" };
        let embedded = library.graph(&format!("{folder}{}", name_of(&path))).unwrap().unwrap().to_string();
        // An embedded graph finds its files in the user's data folder.
        let names_no_file = |line: &&str| !line.contains("File(");
        assert!(embedded.lines().filter(names_no_file).eq(text.lines().filter(names_no_file)), "{}", path.display());
    }
}

#[test]
fn each_graph_gives_a_picture_of_something() {
    for path in graphs_under(&in_repository("graphs")) {
        let graph = open(&path);
        let is_for_small_scenes = ["night_view", "night_set"].contains(&name_of(&path));
        // As a node, so that a preset can be given geometry.
        let ports = graph.inputs().iter().filter_map(|input| match (&*input.name, input.port_type) {
            ("trails", _) => Some(r#""trails": Wire("shell.trails"),"#.to_owned()),
            ("shells", _) => Some(r#""shells": Wire("launch.shells"),"#.to_owned()),
            ("particles", _) => Some(r#""particles": Wire("water.particles"), "keyframe": 3,"#.to_owned()),
            (_, PortType::Tank) => Some(r#""tank": Wire("tank.tank"),"#.to_owned()),
            ("resolution", _) => Some(r#""resolution": 16,"#.to_owned()),
            ("position", _) if name_of(&path) == "tabletop" => Some(
                r#""scene": Wire("lump.scene"), "position": (0, -8, 1), "table_height": -1, "table_color": 0.02,"#
                    .to_owned(),
            ),
            ("points", PortType::Geometry) => Some(r#""points": Wire("water.particles"),"#.to_owned()),
            ("position", _) if is_for_small_scenes => {
                Some(r#""position": (0, -900, 40), "target": (0, 0, 95),"#.to_owned())
            }
            ("exposure", _) if is_for_small_scenes => Some(r#""exposure": 7,"#.to_owned()),
            ("ground_height", _) => Some(r#""ground_height": -1, "position": (0, -4, 0), "target": 0,"#.to_owned()),
            ("birds", _) => Some(r#""birds": 1000,"#.to_owned()),
            // Its stars are faint, and make a picture by their number.
            ("stars", _) if name_of(&path) == "morph" => None,
            ("geometry", _) => Some(r#""geometry": Wire("ball.geometry"),"#.to_owned()),
            (name @ ("width" | "height" | "stars"), PortType::Int) => Some(format!(r#""{name}": 96,"#)),
            _ => None,
        });
        let (ports, size): (String, _) = (ports.collect(), r#""width": 96, "height": 96"#);
        let first = &graph.outputs()[0];
        let picture = match (&*first.name, first.port_type) {
            (_, PortType::Image) => r#"kind: "exposure", ports: {"image": Wire("it.image")}"#.to_owned(),
            ("trails", _) => format!(r#"preset: "photograph", ports: {{"trails": Wire("it.trails"), {size}}}"#),
            ("particles", _) => format!(r#"preset: "studio", ports: {{"geometry": Wire("it.surface"), {size}}}"#),
            (_, PortType::Scene) => {
                r#"kind: "render", ports: {"scene": Wire("sun.scene"), "camera": Wire("view.camera"), "samples": 1}"#
                    .to_owned()
            }
            (_, PortType::Material) => format!(
                r#"preset: "studio", ports: {{"geometry": Wire("ball.geometry"), "material": Wire("it.material"), {size}}}"#
            ),
            _ => format!(r#"preset: "studio", ports: {{"geometry": Wire("it.geometry"), {size}}}"#),
        };
        let scene = if first.port_type == PortType::Scene { r#""scene": Wire("it.scene")"# } else { "" };
        let document = document(&format!(
            r#""shell": (preset: "peony"), "launch": (kind: "launch"), "ball": (kind: "sphere"),
            "lump": (kind: "object", ports: {{"geometry": Wire("ball.geometry")}}),
            "tank": (kind: "tank", ports: {{"resolution": 6}}), "water": (kind: "liquid", ports: {{"tank": Wire("tank.tank"), "geometry": Wire("ball.geometry")}}),
            "sun": (kind: "distant_light", ports: {{{scene}}}), "view": (kind: "camera", ports: {{"position": (0, -5, 0), {size}}}),
            "it": (graph: {path:?}, ports: {{{ports}}}), "picture": ({picture})"#
        ));
        let (recorder, frame) =
            (Recorder::default(), if ports.contains("Wire") { 125 } else { graph.graph().timeline().frame }.into());
        for output in graph.outputs() {
            recorder.evaluate(&document, &format!("it.{}", output.name), frame).unwrap();
        }
        let image: Image = recorder.get(&document, "picture.image", frame);
        let brightness: Vec<f32> = image.pixels().iter().map(|pixel| pixel.truncate().max_element()).collect();
        assert!(image.pixels().iter().all(|pixel| pixel.is_finite()), "{}", path.display());
        assert!(brightness.iter().any(|&value| value > 0.2), "{} is black", path.display());
        // A shot on a pale table has nothing black, but must still have some contrast.
        let dark = (brightness.iter().copied().fold(0.0, f32::max).min(1.0) - 0.25).max(0.1);
        assert!(brightness.iter().any(|&value| value < dark), "{} is washed out", path.display());
    }
}

#[test]
fn the_firework_from_scratch_uses_no_firework_node() {
    let (library, document) = (Library::standard(), open(in_repository("graphs/firework_from_scratch.ron")));
    let family: Vec<_> = library.node_types().filter(|node| node.family == Family::Firework).map(|n| n.name).collect();
    assert!(family.contains(&"flight"));
    assert_eq!(Recorder::default().evaluator.plan(&document).nodes().find(|(_, kind)| family.contains(kind)), None);
}

#[test]
fn the_firework_from_scratch_agrees_with_the_firework_nodes() {
    let folder = tempfile::tempdir().unwrap();
    let tetrahedron = "v 0 0 0\nv 3 0 0\nv 0 2 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    let tetrahedron = write(&folder, "tetrahedron.obj", tetrahedron);
    let [mut built_in, mut from_scratch] =
        ["firework", "firework_from_scratch"].map(|name| open(in_repository(&format!("graphs/{name}.ron"))));
    built_in.set("jitter", "0").unwrap();
    let recorder = Recorder::default();
    let trails = |document: &mut Document, mesh: &str, case: &str| {
        let usual = "stars=40 samples=9 seed=3 turn=10 tilt=5 outline=0.5 speed=80 life=2 gravity=0,0,-9.81";
        document.set("mesh", mesh).unwrap();
        for (name, value) in usual.split(' ').chain(case.split(' ')).filter_map(|pair| pair.split_once('=')) {
            document.set(name, value).unwrap();
        }
        recorder.get::<Geometry>(document, "trails", 1.0)
    };
    for mesh in ["", tetrahedron.to_str().unwrap()] {
        for case in [
            "drag=0 shape=1 wind=9,0,0 scatter=even",
            "drag=0.0001 shape=0 wind=0,0,0 scatter=random",
            "drag=0.06 shape=0.5 wind=-4,2,1 scatter=even",
            "drag=2.3 shape=1 wind=5,-3,0 scatter=random",
            "drag=40 shape=0.25 wind=0,12,0 scatter=even",
        ] {
            let (expected, found) = (trails(&mut built_in, mesh, case), trails(&mut from_scratch, mesh, case));
            assert_eq!((found.positions().len(), found.polylines()), (40 * 9, expected.polylines()));
            // A millimetre, in flights of up to 180 m.
            let gap = found.positions().iter().zip(expected.positions()).map(|(a, b)| a.distance(*b)).reduce(f32::max);
            assert!(gap < Some(1e-3), "{mesh} {case}: {gap:?} m apart");
            for name in ["t", "id"] {
                let [a, b] = [&found, &expected].map(|g| g.values_on::<f32>(name, Domain::Point).unwrap().unwrap());
                assert!(a.iter().zip(b.iter()).all(|(a, b)| (a - b).abs() < 1e-6), "{mesh} {case}: `{name}` differs");
            }
        }
    }
}

#[test]
fn a_change_after_the_render_does_not_trace_again() {
    let (mut document, recorder) = (open(in_repository("graphs/subsurface.ron")), Recorder::default());
    [("width", "40"), ("height", "30"), ("subsurface.cache_points", "2000")]
        .into_iter()
        .for_each(|(name, value)| document.set(name, value).unwrap());
    let before: Image = recorder.get(&document, "image", 1.0);
    assert!(recorder.computed().contains(&"render".to_owned()));
    document.set("glow", "2").unwrap();
    assert!(recorder.get::<Image>(&document, "image", 1.0) != before);
    assert_eq!(recorder.computed(), ["all_light", "backdrop", "bloom", "denoise", "tone"]);
}

#[test]
fn the_manuals_gallery_has_every_example() {
    let gallery = fs::read_to_string(in_repository("docs/gallery.md")).unwrap();
    let library = Library::standard();
    assert_eq!(library.examples().find(|name| !gallery.contains(&format!("images/gallery/{name}.jpg"))), None);
}

#[test]
fn the_manuals_whole_graphs_run() {
    for page in ["graph-files", "loops", "particles", "rendering", "cues"] {
        let text = fs::read_to_string(in_repository(&format!("docs/{page}.md"))).unwrap();
        let graph = senrin::Graph::parse(text.split("```ron").nth(1).unwrap().split("```").next().unwrap()).unwrap();
        let document = sound(Document::new(graph, Library::standard()));
        evaluate(&document, &document.outputs()[0].name, 5.0).unwrap();
    }
}

#[test]
fn each_view_takes_another_camera_in_place_of_its_own() {
    for preset in ["night_view", "night_set", "day_set", "night_scene"] {
        let document = document(&format!(
            r#""mine": (kind: "camera", ports: {{"position": (0, -9, 2), "width": 12, "height": 8}}),
            "view": (preset: "{preset}", ports: {{"camera": Wire("mine.camera")}})"#
        ));
        assert_eq!(get::<Image>(&document, "view.image", 1.0).pixels().len(), 12 * 8, "{preset}");
    }
}

#[test]
fn a_sequence_that_starts_late_or_is_misspelled_says_what_to_do() {
    let folder = crate::command_line::Folder::new();
    for frame in [1001, 1002] {
        write(folder.0.path(), &format!("a.{frame}.obj"), triangle(1));
    }
    let nodes = r#""read": (kind: "read_scene")"#;
    write(folder.0.path(), "g.ron", graph_text_giving("read.geometry", nodes));
    for (name, advice) in
        [("a.####.obj", "`start_frame` of -999"), ("a.$F4.obj", "as ####"), ("b.####.obj", "no file has")]
    {
        let done = folder.command(&format!("run g.ron --set read.file={name} -o out.ply")).output().unwrap();
        assert_says(String::from_utf8_lossy(&done.stderr), &[advice]);
    }
}
