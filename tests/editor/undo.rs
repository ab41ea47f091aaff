use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use senrin::Graph;
use senrin::node::random::Random;

use crate::artist::*;

#[test]
fn each_drag_is_one_step() {
    let mut artist = Artist::with(SCATTER);
    artist.select("dots");
    let mut states = vec![artist.text()];
    for points in [30.0, 50.0] {
        artist.slide("Count", points);
        states.push(artist.text());
    }
    assert!(states[0] != states[1] && states[1] != states[2]);
    for expected in [1, 0] {
        artist.ctrl(Key::Z);
        assert_eq!(artist.text(), states[expected]);
    }
    artist.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(artist.text(), states[1]);
}

fn act_at_random(artist: &mut Artist, random: &mut Random) {
    let mut pick = |count: usize| (random.unit() * count as f32) as usize;
    let spot = artist.canvas(0.02 + pick(96) as f32 / 100.0, 0.02 + pick(96) as f32 / 100.0);
    let canvas = artist.rect("Canvas");
    let mut any = |prefix: &str| {
        let places = artist.window.query_all_by_label_contains(prefix).map(|found| found.rect().center());
        let places: Vec<_> = places.filter(|&place| canvas.contains(place) || prefix == "Key ").collect();
        places.get(pick(places.len())).copied().unwrap_or(spot)
    };
    let (node, output, input, key) = (any("Node "), any("Output "), any("Input "), any("Key "));
    let in_inspector = canvas.left_bottom() + vec2(130.0 + pick(200) as f32, 70.0 + pick(200) as f32);
    match pick(16) {
        0 | 1 => {
            artist.add(["sphere", "transform", "math", "merge", "noise", "trails", "curve", "photo"][pick(8)], spot)
        }
        2..=4 => artist.drag(output, [input, node][pick(2)]),
        5 => artist.drag(input, spot),
        6 => artist.drag(node, spot),
        7 => artist.drag(spot, node),
        8 => artist.click_at(node),
        9 => artist.drag(in_inspector, in_inspector - vec2(pick(30) as f32, 5.0)),
        10 => artist.click_at(key),
        11 => artist.send([Event::Copy, Event::Cut, Event::Paste(artist.clipboard.clone())][pick(3)].clone()),
        12 => artist.ctrl([Key::D, Key::J, Key::Z, Key::Y][pick(4)]),
        13 => artist.click_with(PointerButton::Secondary, spot),
        _ => artist
            .press([Key::B, Key::Delete, Key::L, Key::N, Key::O, Key::V, Key::F2, Key::H, Key::ArrowRight][pick(9)]),
    }
    // Whatever field or menu that opened gets some typing.
    artist.send(Event::Text(["7", "é"][pick(2)].into()));
    artist.press([Key::Enter, Key::Escape][pick(2)]);
    artist.press(Key::Escape);
}

#[test]
fn any_sequence_of_edits_all_undone_gives_the_starting_file() {
    const ACTIONS: usize = 40;
    // `SOAK=FIRST..END` runs other seeds.
    let ends = std::env::var("SOAK")
        .unwrap_or("0..4".into())
        .split("..")
        .map(|end| end.parse().unwrap())
        .collect::<Vec<i32>>();
    for seed in ends[0]..ends[1] {
        let (mut artist, mut random) = (Artist::with(SCATTER), Random::new("artist", seed));
        let start = artist.text();
        (0..ACTIONS).for_each(|_| act_at_random(&mut artist, &mut random));
        let end = artist.text();
        assert!(end != start && Graph::parse(&end).unwrap().to_string() == end, "seed {seed}");
        (0..2 * ACTIONS).for_each(|_| artist.ctrl(Key::Z));
        assert_eq!(artist.text(), start, "seed {seed}");
    }
}
