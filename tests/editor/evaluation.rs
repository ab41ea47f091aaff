use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use eframe::egui::accesskit::Role;
use eframe::egui::{Key, PointerButton, ViewportId, vec2};
use senrin::editor::Startup;
use senrin::node::glam::Vec3;
use senrin::node::{Context, Family, Geometry, Input, NodeType, Output, Result, Value};
use senrin::{Graph, Library};

use crate::artist::*;

/// A window on one node, whose table shows as many points as its `count`.
fn window(compute: fn(&Context<'_>) -> Result<Vec<Value>>) -> Artist {
    let node = NodeType::new("odd", Family::Primitive, "", compute).input(Input::int("count", 1, "").range(1.0, 200.0));
    let library = Library::standard().with(node.output(Output::geometry("")));
    let graph = Graph::parse(r#"(format: 1, nodes: {"odd": (kind: "odd")})"#).unwrap();
    let mut artist = Artist::start(builder(), Startup { library, ..startup(graph) });
    artist.click("Attributes");
    artist.select("odd");
    artist.settle();
    artist
}

fn points(ctx: &Context<'_>) -> Result<Vec<Value>> {
    Ok(vec![Geometry::from_points(vec![Vec3::ZERO; ctx.get("count")?]).into()])
}

#[test]
fn endless_work_leaves_the_last_result_on_show_and_is_cancelled_by_the_next_change() {
    let mut artist = window(|ctx| {
        while ctx.get::<i32>("count")? == 2 {
            ctx.progress().check()?;
            std::thread::sleep(Duration::from_millis(1));
        }
        points(ctx)
    });
    artist.set("Count", "2");
    artist.wait_until(|artist| artist.sees("Computing odd"));
    assert!(artist.sees("1 point"));
    artist.set("Count", "3");
    artist.settle();
    assert!(artist.sees("3 points"));
}

#[test]
fn slow_work_keeps_giving_results_while_a_slider_moves() {
    static FINISHED: AtomicUsize = AtomicUsize::new(0);
    let mut artist = window(|ctx| {
        for _ in 0..60 {
            ctx.progress().check()?;
            std::thread::sleep(Duration::from_millis(1));
        }
        FINISHED.fetch_add(1, Ordering::Relaxed);
        points(ctx)
    });
    let from = artist.field(Role::SpinButton, "Count");
    artist.hold(PointerButton::Primary, from, from + vec2(10.0, 0.0));
    for step in (0..100_000).take_while(|_| FINISHED.load(Ordering::Relaxed) < 4) {
        artist.point_at(from + vec2(10.0 + (step % 150) as f32, 0.0));
    }
    assert!(FINISHED.load(Ordering::Relaxed) >= 4);
}

#[test]
fn a_panic_in_a_node_becomes_its_error() {
    let mut artist = window(|ctx| if ctx.get::<i32>("count")? == 2 { panic!("two is right out") } else { points(ctx) });
    artist.set("Count", "2");
    artist.settle();
    assert!(artist.sees("two is right out"));
    artist.ctrl(Key::Z);
    artist.settle();
    assert!(!artist.sees("two is right out"));
}

#[test]
fn an_idle_window_asks_for_no_more_frames() {
    let mut artist = Artist::with(SCATTER);
    artist.select("dots");
    artist.set("Count", "9");
    artist.settle();
    artist.frames(120);
    assert_eq!(artist.window.output().viewport_output[&ViewportId::ROOT].repaint_delay, Duration::MAX);
}

#[test]
fn a_render_shows_developed_previews_and_restarts_on_a_change() {
    // It would take hours to finish.
    let mut artist = Artist::with(
        r#"(format: 1, inputs: {"width": (type: "integer", default: 400)},
        outputs: {"image": (from: Wire("sky.image"))},
        nodes: {
            "ball": (kind: "sphere"),
            "object": (kind: "object", ports: {"geometry": Wire("ball.geometry")}),
            "light": (kind: "environment_light", ports: {"scene": Wire("object.scene")}),
            "camera": (kind: "camera", ports: {"position": (0, -5, 0), "width": Input("width"), "height": 300}),
            "render": (kind: "render", ports: {"scene": Wire("light.scene"), "camera": Wire("camera.camera"), "samples": 65536}),
            "sky": (kind: "sky", ports: {"image": Wire("render.image")}),
        })"#,
    );
    artist.wait_until(|artist| artist.sees("400 × 300"));
    assert!(artist.window.state().is_busy());
    artist.set("Width", "320");
    artist.wait_until(|artist| artist.sees("320 × 300"));
    artist.click("Viewport");
    artist.settle();
}
