//! Shows from cue sheets.

use std::path::Path;
use std::sync::Mutex;

use proptest::prelude::*;
use senrin::node::glam::Vec3;
use senrin::node::{Color, Geometry, Value};
use senrin::{Document, Evaluator, Event, Graph, Library, Watcher};
use senrin_firework::cue_sheet::{Row, Sheet};

use crate::support::*;

fn show(lines: &[&str], more: &str) -> Document {
    let text = format!(r#"(format: 2, nodes: {{"cues": (kind: "cues", ports: {{"sheet": {lines:?}, {more}}})}})"#);
    sound(Document::new(Graph::parse(&text).unwrap(), Library::standard()))
}

fn frame_at(seconds: f64) -> f64 {
    1.0 + 24.0 * seconds
}

#[derive(Default)]
struct Warnings(Mutex<Vec<String>>);

impl Watcher for Warnings {
    fn notice(&self, _: &str, event: Event<'_>) {
        if let Event::Warning(warning) = event {
            self.0.lock().unwrap().push(warning.to_owned());
        }
    }
}

pub fn with_warnings(document: &Document, output: &str, frame: f64) -> (Value, String) {
    let (evaluator, warnings) = (Evaluator::default(), Warnings::default());
    let value = evaluator.evaluate(&evaluator.plan(document), &[output], frame, &warnings).remove(0).unwrap();
    (value, warnings.0.into_inner().unwrap().join("\n"))
}

fn trails(document: &Document, seconds: f64) -> Geometry {
    get(document, "cues.trails", frame_at(seconds))
}

fn from_file(folder: &Path, bytes: impl AsRef<[u8]>) -> Document {
    show(&[], &format!(r#""file": File({:?})"#, write(folder, "花火.CSV", bytes)))
}

#[test]
fn every_shell_breaks_at_its_cue_at_any_size_and_what_starts_on_the_ground_is_fired_then() {
    let light =
        |trails: Geometry| if trails.is_empty() { 0.0 } else { on_points::<f32>(&trails, "brightness").iter().sum() };
    let aerial = "peony chrysanthemum pistil willow palm ring crossette strobe crackle senrin pattern kamuro brocade \
                  horsetail salute spider bees fish";
    for (shell, number) in aerial.split_whitespace().flat_map(|shell| [(shell, 3), (shell, 10)]) {
        let document = show(&["time,shell,number", &format!("9,{shell},{number}")], r#""flaws": 1"#);
        let [before, after] = [8.98, 9.02].map(|seconds| light(trails(&document, seconds)));
        assert!(after > 2.0 * before, "{shell} {number}: {before} to {after}");
    }
    for shell in ["comet", "mine", "fountain", "Roman candle", "fan_cake", "zigzag-cake"] {
        let document = show(&["time,shell", &format!("9,{shell}")], "");
        assert!(trails(&document, 8.98).is_empty() && light(trails(&document, 9.3)) > 0.0, "{shell}");
    }
}

#[test]
fn a_cue_sets_its_shells_place_size_and_colour() {
    let document = show(&["time,shell,x,y,number,colour", "9,peony,-120,30,10,green"], r#""flaws": 0"#);
    let late = trails(&document, 12.0);
    let bounds = late.bounds().unwrap();
    // A number 10 bursts at 330 m, and its stars reach 160 m as they go out.
    assert!((bounds.center().truncate() - Vec3::new(-120.0, 30.0, 0.0).truncate()).length() < 4.0, "{bounds:?}");
    assert!(
        (0.5 * bounds.size().x / 160.0 - 1.0).abs() < 0.05 && (310.0..330.0).contains(&bounds.center().z),
        "{bounds:?}"
    );
    assert!(on_points::<Color>(&late, "color").iter().all(|color| color.0.max_position() == 1));
}

#[test]
fn a_sheet_gives_the_same_show_however_it_was_saved_and_in_any_order() {
    let folder = tempfile::tempdir().unwrap();
    let clean = trails(&from_file(folder.path(), "time,shell,number,x\n66.5,peony,5,-40\n67.25,ring,4,60\n"), 68.0);
    assert!(!clean.is_empty());
    let wide = "\u{feff}time\tshell\tnumber\tx\r\n66.5\tpeony\t5\t-40\r\n67.25\tring\t4\t60\r\n";
    let others: [Vec<u8>; 4] = [
        "\u{feff}Time (s);Shell;Number;X\r\n66,5;Peony;5;-40\r\n67,25;RING;4;60\r\n;;;\r\n".into(),
        "Our show\r\rshell, x, time, number, notes\rring, 60, 1:07.25, 4,\"loud, late\"\r\rpeony , -40, 0:01:06.5, 5\r"
            .into(),
        "time,shell,number,x\n\"67,25\",ring,4,60\n66.5 s,peony,5,−40".into(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (index, bytes) in others.iter().enumerate() {
        assert!(trails(&from_file(folder.path(), bytes), 68.0) == clean, "spelling {index}");
    }
}

#[test]
fn a_bad_row_is_named_and_the_rest_still_plays() {
    let folder = tempfile::tempdir().unwrap();
    let text = "time,shell,x,color\r\n9,peony\r\n\r\nsoon,peony\r\n9,peonie\r\n9,wax\r\n9,ring,far\r\n9,ring,0,gren\r\n9,5,ring,0,red\r\n";
    let (value, warnings) = with_warnings(&from_file(folder.path(), text), "cues.trails", frame_at(10.0));
    assert!(value.get::<Geometry>().unwrap() == trails(&show(&["time,shell", "9,peony"], ""), 10.0));
    assert_says(
        &warnings,
        &["花火.CSV: row 4: `soon` is not a time", "row 5: unknown preset `peonie`; did you mean `peony`"],
    );
    assert_says(
        &warnings,
        &["row 6: `wax` has no input `shots`", "row 7: `x` must be", "row 8: `gren`", "row 9: it has more cells"],
    );
    for (bytes, cause) in [("9,peony\n", "no row names the columns"), ("PK\x03\x04", "save it as CSV")] {
        assert_says(with_warnings(&from_file(folder.path(), bytes), "cues.trails", 1.0).1, &["花火.CSV", cause]);
    }
}

#[test]
fn a_cue_names_a_wired_node_or_a_preset_beside_the_graph_and_a_pack_takes_that_along() {
    let folder = tempfile::tempdir().unwrap();
    let few = r#"(format: 2, variation: true, nodes: {"ring": (preset: "ring", ports: {"stars": 5})})"#;
    write(folder.path(), "presets/Few Stars.ron", few);
    let text = r#"(format: 2, nodes: {"Logo": (preset: "peony", ports: {"stars": 7}),
        "cues": (kind: "cues", ports: {"shells": Wire("Logo.trails"), "flaws": 0, "sheet": ["time,shell", "9,logo", "9,logo", "9,few stars"]})})"#;
    let document = sound(open(write(folder.path(), "show.ron", text)));
    assert_eq!(trails(&document, 10.5).polylines().len(), 2 * 7 + 5);
    assert_says(
        document.graph(),
        &["\"sheet\": [\n                    \"time,shell\",\n                    \"9,logo\",\n"],
    );

    let packed = document.pack(&folder.path().join("away/pack"), "show").unwrap();
    assert!(trails(&sound(open(packed)), 10.5) == trails(&document, 10.5));
}

#[test]
fn each_input_of_the_node_reaches_the_shells_through_a_warm_cache() {
    let (mut document, recorder) = (show(&["time,shell", "9,peony"], ""), Recorder::default());
    let result = |document: &Document| {
        ["cues.trails", "cues.smoke"].map(|output| recorder.get::<Geometry>(document, output, frame_at(9.1)))
    };
    let changes = [
        ("flaws", "1"),
        ("brightness", "2"),
        ("flash", "3"),
        ("smoke", "2"),
        ("wind", "5,0,0"),
        ("shutter", "0.5"),
        ("seed", "1"),
        ("sheet", "time,shell\n9,ring"),
    ];
    for (port, value) in changes {
        let before = result(&document);
        document.set(&format!("cues.{port}"), value).unwrap();
        assert!(result(&document) != before, "{port}");
    }
}

#[test]
fn a_preset_that_cues_itself_ends() {
    let folder = tempfile::tempdir().unwrap();
    let text = r#"(format: 2, inputs: {"shots": (type: "geometry")}, outputs: {"trails": (from: Wire("cues.trails"))},
        nodes: {"cues": (kind: "cues", ports: {"sheet": ["time,shell", "9,again"]})})"#;
    write(folder.path(), "presets/again.ron", text);
    let document = open(write(folder.path(), "show.ron", text));
    assert_says(with_warnings(&document, "cues.trails", 1.0).1, &["row 2", "cannot name others"]);
}

#[test]
fn cues_that_are_far_from_a_frame_change_nothing_in_it() {
    let rows = Vec::from_iter((0..5000).map(|cue| format!("{},peony,{}", 0.25 * f64::from(cue), cue % 7 * 50)));
    let of_rows =
        |rows: &[String]| show(&Vec::from_iter(["time,shell,x"].into_iter().chain(rows.iter().map(|row| &**row))), "");
    let (long, short) = (of_rows(&rows), of_rows(&rows[3880..4040]));
    for output in ["cues.trails", "cues.smoke"] {
        assert!(get::<Geometry>(&long, output, frame_at(1000.1)) == get(&short, output, frame_at(1000.1)), "{output}");
    }
}

#[test]
fn flaws_make_each_shot_different_and_without_them_a_burst_is_a_sphere() {
    let speeds = |flaws: f32| {
        let document = document(&format!(
            r#""two": (kind: "points", ports: {{"count": 2}}), "stars": (kind: "burst", ports: {{"parents": Wire("two.geometry"), "jitter": 0, "flaws": {flaws}}})"#
        ));
        let stars: Geometry = get(&document, "stars.stars", 1.0);
        let speeds = Vec::from_iter(on_points::<Vec3>(&stars, "velocity").iter().map(|own| own.length()));
        let mean = speeds.iter().sum::<f32>() / 600.0;
        let unlike = speeds[..300].iter().zip(&speeds[300..]).map(|(a, b)| (a - b).abs()).sum::<f32>() / 300.0;
        unlike / mean
    };
    let [perfect, usual, ragged] = [0.0, 0.5, 1.0].map(speeds);
    assert!(perfect < 1e-5 && usual > 0.02 && ragged > 1.5 * usual, "{perfect} {usual} {ragged}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_note_comes_back_from_csv_and_is_no_formula_there(note in "[=+@a-z,;\"é花-]([=+a-z,;\"' \n\t-]{0,8}[a-z])?") {
        let mut sheet = Sheet { rows: vec![Row::default()], ..Sheet::default() };
        [("time", "1"), ("shell", "peony"), ("x", "-5")].into_iter().for_each(|(column, text)| sheet.set(0, column, text));
        sheet.columns.push("note".into());
        sheet.set(0, "note", &note);
        let lines = sheet.lines();
        let written = lines[1].strip_prefix("1,peony,-5,").unwrap().trim_start_matches('"');
        prop_assert!(note.starts_with('"') || !written.starts_with(['=', '+', '-', '@']), "{written}");
        let back = Sheet::parse(&lines.join("\r\n")).unwrap();
        prop_assert_eq!(back.cell(&back.rows[0], "note"), note);
    }
}
