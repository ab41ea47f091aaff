//! Random actions in every panel. `SOAK=FIRST..END` runs other seeds.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use egui_kittest::kittest::Queryable;
use senrin::Graph;
use senrin::node::random::Random;

use crate::artist::*;

const ACTIONS: usize = 50;
/// The commonest, which are the likeliest to be wired to each other. As often, any other node is added.
const KINDS: [&str; 10] =
    ["sphere", "transform", "math", "merge", "noise", "trails", "curve", "photo", "ramp", "peony"];
const CANVAS_KEYS: [Key; 12] =
    [Key::B, Key::Delete, Key::L, Key::N, Key::O, Key::V, Key::F2, Key::H, Key::F, Key::I, Key::U, Key::ArrowRight];
const VIEW_KEYS: [Key; 12] = [
    Key::C,
    Key::R,
    Key::S,
    Key::G,
    Key::Num0,
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::F,
];

const CUED: &str = r#"(format: 2, frames: (1, 241), outputs: {"shots": (from: Wire("cues.shots"))}, nodes: {
    "cues": (kind: "cues", ports: {"sheet": ["time,shell,x", "2,peony,0", "5,ring,40", "7,mine,-60"]}),
    "beats": (kind: "beats", ports: {"tapped": "1 2 3 4 5 6 7 8 9"})})"#;

struct Dice(Random);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        (self.0.unit() * count as f32) as usize
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Away from its edges by `margin` of its size.
    fn inside(&mut self, area: Rect, margin: f32) -> Pos2 {
        area.lerp_inside([(); 2].map(|()| margin + (1.0 - 2.0 * margin) * self.0.unit()))
    }
}

fn act(artist: &mut Artist, dice: &mut Dice) {
    let (canvas, timeline) = (artist.rect("Canvas"), artist.rect("Timeline"));
    let view = artist.window.query_by_label("3D view").map_or(canvas, |found| found.rect());
    let (spot, in_view) = (dice.inside(canvas, 0.02), dice.inside(view, 0.3));
    let mut any = |prefix: &str| {
        let places = artist.window.query_all_by_label_contains(prefix).map(|found| found.rect().center());
        let places: Vec<_> = places
            .filter(|&place| canvas.contains(place) || !["Node ", "Output ", "Input "].contains(&prefix))
            .collect();
        places.get(dice.below(places.len())).copied().unwrap_or(spot)
    };
    let (node, output, input, key) = (any("Node "), any("Output "), any("Input "), any("Key "));
    let (link, handle) = (any("Expose "), any(" along "));
    let in_inspector =
        dice.inside(Rect::from_min_size(canvas.left_bottom() + vec2(130.0, 70.0), vec2(200.0, 200.0)), 0.0);
    match dice.below(39) {
        0 | 1 => artist.add(dice.one_of(&KINDS), spot),
        2..=4 => artist.drag(output, dice.one_of(&[input, node])),
        5 => artist.drag(input, spot),
        6 => artist.drag(node, spot),
        7 => artist.drag(spot, node),
        8 => artist.click_at(node),
        9 => artist.drag(in_inspector, in_inspector - vec2(dice.below(30) as f32, 5.0)),
        10 => artist.click_at(key),
        11 => artist.send(dice.one_of(&[Event::Copy, Event::Cut, Event::Paste(artist.clipboard.clone())])),
        12 | 13 => artist.ctrl(dice.one_of(&[Key::D, Key::J, Key::Z, Key::Y, Key::G, Key::A])),
        14 => artist.click_with(PointerButton::Secondary, dice.one_of(&[spot, node, in_inspector, key])),
        15 => artist.chord(Modifiers::COMMAND | Modifiers::ALT, dice.one_of(&[Key::G, Key::Num0])),
        16 => artist.drag(dice.one_of(&[key, timeline.center()]), dice.inside(timeline, 0.0)),
        17..=19 => {
            artist.point_at(in_view);
            artist.press(dice.one_of(&VIEW_KEYS));
            artist.settle();
            artist.drag(in_view, dice.inside(view, 0.2));
        }
        20 => {
            artist.point_at(dice.one_of(&[spot, in_view]));
            artist.scroll(vec2(0.0, dice.one_of(&[-200.0, 200.0])));
        }
        21 => artist.double_click_at(output.lerp(input, 0.5)),
        22 => artist.click_at(dice.one_of(&[link, in_view])),
        23 | 24 => artist.drag(handle, dice.inside(view, 0.2)),
        25 => artist.chord(Modifiers::SHIFT, Key::V),
        26..=28 => {
            artist.press(Key::K);
            let grips =
                artist.window.query_all_by_label_contains(dice.one_of(&["Key of ", "Handle ", "selected keys"]));
            let grips =
                Vec::from_iter(grips.map(|found| found.rect().center()).chain([in_inspector + vec2(60.0, 0.0)]));
            artist.drag(dice.one_of(&grips), in_inspector + vec2(200.0, 0.0));
            artist.press(dice.one_of(&[Key::Delete, Key::F, Key::K]));
        }
        29 | 30 => {
            let kinds = Vec::from_iter(senrin::Library::standard().node_types().map(|node| node.name));
            artist.add(dice.one_of(&kinds), spot);
        }
        31 | 32 => {
            artist.click_at(node);
            artist.chord(Modifiers::ALT, dice.one_of(&[Key::R, Key::S, Key::E]));
        }
        33 => {
            artist.point_at(node);
            artist.press(Key::F1);
            artist.press(Key::Escape);
        }
        34 | 35 => {
            let lane = artist.window.query_by_label_contains("Cue track").map_or(timeline, |found| found.rect());
            artist.drag(dice.inside(lane, 0.02), dice.inside(lane, 0.02));
            artist.ctrl(dice.one_of(&[Key::A, Key::D]));
            artist.press(dice.one_of(&[Key::B, Key::Delete, Key::ArrowRight]));
        }
        _ => {
            artist.point_at(spot);
            artist.press(dice.one_of(&CANVAS_KEYS));
        }
    }
    // Whatever field or menu that opened gets some typing.
    artist.send(Event::Text(dice.one_of(&["7", "é"]).into()));
    artist.press(dice.one_of(&[Key::Enter, Key::Escape]));
    artist.press(Key::Escape);
}

#[test]
fn any_sequence_of_actions_all_undone_gives_the_starting_file() {
    for seed in crate::soak::seeds().unwrap_or(0..6) {
        println!("seed {seed}");
        let keyed =
            SCATTER.replace(r#""count": 40"#, r#""count": Keys([(1, 40, "smooth"), (20, 9, "smooth"), (40, 60)])"#);
        let graph = match seed % 3 {
            0 => keyed,
            1 => POOL.replace(r#""resolution": 40"#, r#""resolution": 12"#),
            _ => CUED.into(),
        };
        let (mut artist, mut dice) = (Artist::with(&graph), Dice(Random::new("artist", seed)));
        let start = artist.text();
        (0..ACTIONS).for_each(|_| act(&mut artist, &mut dice));
        let end = artist.text();
        assert!(end != start && Graph::parse(&end).unwrap().to_string() == end);
        (0..3 * ACTIONS).for_each(|_| artist.ctrl(Key::Z));
        assert_eq!(artist.text(), start);
    }
}

#[test]
fn any_sequence_of_actions_inside_a_preset_is_undone_and_leaves_its_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.ron"), SCATTER).unwrap();
    for seed in crate::soak::seeds().unwrap_or(0..2) {
        println!("seed {seed}");
        let mut artist =
            artist_in(folder.path(), r#"(format: 2, nodes: {"it": (preset: "mine"), "other": (preset: "mine")})"#);
        let (start, mut dice) = (artist.text(), Dice(Random::new("artist", seed)));
        artist.double_click_at(artist.node("it"));
        (0..ACTIONS).for_each(|_| act(&mut artist, &mut dice));
        let end = artist.text();
        assert!(end != start && Graph::parse(&end).unwrap().to_string() == end);
        (0..3 * ACTIONS).for_each(|_| artist.ctrl(Key::Z));
        assert_eq!(
            (artist.text(), std::fs::read_to_string(folder.path().join("mine.ron")).unwrap()),
            (start, SCATTER.into())
        );
    }
}

#[test]
fn a_window_of_any_size_draws() {
    for size in [[1.0, 1.0], [120.0, 400.0], [330.0, 200.0], [500.0, 300.0], [4000.0, 90.0]] {
        let mut artist = Artist::start(builder().with_size(size), startup(Graph::parse(POOL).unwrap()));
        artist.settle();
        artist.press(Key::ArrowRight);
        assert_eq!(artist.window.state().frame(), 7);
    }
}
