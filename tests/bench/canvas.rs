//! The CPU time of one frame with 500 nodes: the whole editor, against `egui_graph` drawing them all in full.
//!
//! A frame is the UI pass and its tessellation. The pointer moves in each, and the graphics card is left out.

use std::time::Instant;

use eframe::App;
use eframe::egui::{self, Event, Key, Pos2, Rect, Ui, pos2, vec2};
use senrin::editor::{Editor, Startup};
use senrin::{Graph, Library};

const NODES: usize = 500;
const COLUMNS: usize = 25;
const FRAMES: usize = 300;
const ON_CANVAS: Pos2 = pos2(1200.0, 300.0);

fn place(node: usize) -> Pos2 {
    pos2((node % COLUMNS) as f32 * 200.0, (node / COLUMNS) as f32 * 150.0)
}

/// Each node reads the one to its left, and the one above that.
fn wires(node: usize) -> impl Iterator<Item = (usize, usize)> {
    let sources = [1, COLUMNS + 1].into_iter().filter_map(move |back| node.checked_sub(back));
    sources.filter(move |_| !node.is_multiple_of(COLUMNS)).enumerate()
}

fn graph() -> Graph {
    let node = |node| {
        let ports: String =
            wires(node).map(|(port, from)| format!(r#""{}": Wire("node_{from}.value"),"#, ["a", "b"][port])).collect();
        format!(r#""node_{node}": (kind: "math", ports: {{{ports}}}),"#)
    };
    let nodes: String = (0..NODES).map(node).collect();
    let layout: String =
        (0..NODES).map(|node| format!(r#""node_{node}": ({}, {}),"#, place(node).x, place(node).y)).collect();
    let output = format!(r#""value": (from: Wire("node_{}.value"))"#, NODES - 1);
    Graph::parse(&format!("(format: 1, outputs: {{{output}}}, nodes: {{{nodes}}}, layout: {{{layout}}})"))
        .expect("a sound graph")
}

/// The median, in milliseconds, of the frames after `first_event`.
fn frame_time(ctx: &egui::Context, first_event: Event, mut draw: impl FnMut(&mut Ui)) -> f64 {
    let mut run = |event: Event| {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 1000.0)));
        let started = Instant::now();
        let mut output =
            ctx.run_ui(egui::RawInput { screen_rect, events: vec![event], ..Default::default() }, &mut draw);
        output.textures_delta.clear();
        std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
        started.elapsed().as_secs_f64() * 1000.0
    };
    run(Event::PointerMoved(ON_CANVAS));
    run(first_event);
    let mut times: Vec<f64> =
        (0..FRAMES).map(|frame| run(Event::PointerMoved(ON_CANVAS + vec2((frame % 50) as f32, 0.0)))).collect();
    times.sort_by(f64::total_cmp);
    times[FRAMES / 2]
}

fn bare_widget() -> f64 {
    let id = |node: usize| egui_graph::NodeId::from_u64(node as u64);
    let scene_rect = Rect::from_min_max(Pos2::ZERO, place(NODES - 1)).expand(300.0);
    let mut view = egui_graph::View { scene_rect, layout: (0..NODES).map(|node| (id(node), place(node))).collect() };
    frame_time(&egui::Context::default(), Event::Zoom(1.0), |ui| {
        egui_graph::Graph::new("bare").zoom_range(0.01..=2.0).show(&mut view, ui, |ui, show| {
            show.nodes(ui, |nodes, ui| {
                for node in 0..NODES {
                    // The words that one of the editor's cards shows.
                    let body = |ui: &mut Ui| {
                        [&*format!("node_{node}"), "value", "a", "b", "math"].map(|text| drop(ui.label(text)))
                    };
                    let widget = egui_graph::node::Node::from_id(id(node)).inputs(2).outputs(1);
                    widget.show(nodes, ui, |context| context.framed(|ui, _| ui.vertical(body)));
                }
            })
            .edges(ui, |edges, ui| {
                for (node, (port, from)) in (0..NODES).flat_map(|node| wires(node).map(move |wire| (node, wire))) {
                    egui_graph::edge::Edge::new((id(from), 0), (id(node), port), &mut false).show(edges, ui);
                }
            });
        });
    })
}

fn main() {
    let ctx = egui::Context::default();
    let startup = Startup {
        graph: Some(graph()),
        library: Library::standard(),
        recovery_folder: None,
        cache_folder: None,
        system_dialogs: false,
    };
    let mut editor = Editor::new(&eframe::CreationContext::_new_kittest(ctx.clone()), startup);
    let mut frame = eframe::Frame::_new_kittest();
    let bare = bare_widget();
    println!(
        "| view | time | share of the bare widget's |\n|---|---|---|\n| `egui_graph`, all 500 in full | {bare:.1} ms | |"
    );
    let frame_all =
        Event::Key { key: Key::Home, physical_key: None, pressed: true, repeat: false, modifiers: Default::default() };
    let views = [
        ("all 500 in view", frame_all),
        ("the most nodes that show their pins", Event::Zoom(2.8)),
        ("zoomed in", Event::Zoom(2.3)),
    ];
    for (name, event) in views {
        let time = frame_time(&ctx, event, |ui| editor.ui(ui, &mut frame));
        println!("| Senrin, {name} | {time:.1} ms | {:.0}% |", 100.0 * time / bare);
    }
}
