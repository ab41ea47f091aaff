//! A window with no screen, and hands to work it with. Things are found by the names that a screen reader says.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::accesskit::Role;
use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder};
use senrin::editor::{Editor, Startup};
use senrin::{Binding, Document, Evaluator, Graph, Library};

/// A sphere with a scatter on it, and a loose transform below them.
pub const SCATTER: &str = r#"(format: 1,
    outputs: {"points": (from: Wire("dots.geometry"))},
    nodes: {
        "ball": (kind: "sphere"),
        "dots": (kind: "points_on_faces", ports: {"geometry": Wire("ball.geometry"), "count": 40}),
        "move": (kind: "transform"),
    },
    layout: {"ball": (0, 0), "dots": (480, 0), "move": (240, 160)},
)"#;

/// A pool that is seen through its camera, so that a place in the world is a known place on the screen.
pub const POOL: &str = r#"(format: 1, frames: (1, 20), frame: 6, outputs: {"mesh": (from: Wire("mesh.geometry"))}, nodes: {
    "tank": (kind: "tank", ports: {"size": (4, 1.6, 2.4), "resolution": 40}), "pool": (kind: "box", ports: {"size": (9, 9, 2)}),
    "water": (kind: "liquid", ports: {"tank": Wire("tank.tank"), "geometry": Wire("pool.geometry")}),
    "cache": (kind: "sim_cache", ports: {"geometry": Wire("water.particles")}),
    "mesh": (kind: "liquid_surface", ports: {"particles": Wire("cache.geometry"), "tank": Wire("tank.tank")}),
    "view": (kind: "camera", ports: {"position": (2, -6, 3.5), "target": (2, 0.8, 1), "field_of_view": 30, "width": 100, "height": 400}),
})"#;

pub struct Artist {
    pub window: Harness<'static, Editor>,
    /// What the window last put on the clipboard.
    pub clipboard: String,
}

pub fn startup(graph: Graph) -> Startup {
    Startup {
        graph: Some(graph),
        library: Library::standard(),
        recovery_folder: None,
        cache_folder: None,
        system_dialogs: false,
    }
}

pub fn builder() -> HarnessBuilder<Editor> {
    Harness::builder().with_size([1600.0, 1000.0]).with_step_dt(1.0 / 60.0)
}

pub fn evaluate<T: senrin::node::FromValue>(artist: &Artist, output: &str, frame: f64) -> T {
    let (document, evaluator) = (Document::new(artist.graph().clone(), Library::standard()), Evaluator::default());
    evaluator.evaluate_one(&evaluator.plan(&document), output, frame).unwrap().get().unwrap()
}

/// With the user's presets in `folder`.
pub fn artist_in(folder: &Path, text: &str) -> Artist {
    let library = Library::standard().with_user_folder(folder);
    Artist::start(builder(), Startup { library, ..startup(Graph::parse(text).unwrap()) })
}

/// Counts the points of the output on show.
#[track_caller]
pub fn assert_shows(artist: &mut Artist, points: &str) {
    artist.click("Attributes");
    artist.wait_until(|artist| artist.sees(points));
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Artist {
    pub fn with(text: &str) -> Self {
        Self::start(builder(), startup(Graph::parse(text).unwrap()))
    }

    pub fn start(builder: HarnessBuilder<Editor>, startup: Startup) -> Self {
        let window = builder.build_eframe(|creation| Editor::new(creation, startup));
        let mut artist = Self { window, clipboard: String::new() };
        artist.frames(3);
        artist
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.window.step();
            for command in &self.window.output().platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.clipboard.clone_from(text);
                }
            }
        }
    }

    pub fn send(&mut self, event: Event) {
        self.window.event(event);
        self.frames(3);
    }

    /// The limit only stops a hang.
    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.frames(1);
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never happened in {:#?}", self.window.root());
            std::thread::sleep(Duration::from_millis(3));
            self.frames(1);
        }
        self.frames(2);
    }

    #[track_caller]
    pub fn settle(&mut self) {
        self.wait_until(|artist| !artist.window.state().is_busy());
    }

    pub fn graph(&self) -> &Graph {
        self.window.state().graph()
    }

    pub fn text(&self) -> String {
        self.graph().to_string()
    }

    /// What `node.port` holds, as the file spells it.
    pub fn port(&self, name: &str) -> String {
        let (node, port) = name.split_once('.').unwrap();
        self.graph().node(node).unwrap().binding(port).map_or("default".into(), Binding::to_string)
    }

    pub fn sees(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        self.window.get_all_by_label(label).last().unwrap().rect()
    }

    #[track_caller]
    pub fn at(&self, label: &str) -> Pos2 {
        self.rect(label).center()
    }

    /// A place on a node's header.
    #[track_caller]
    pub fn node(&self, name: &str) -> Pos2 {
        self.rect(&format!("Node {name}")).lerp_inside([0.4, 0.12])
    }

    /// A place on the canvas, as shares of its width and height.
    pub fn canvas(&self, across: f32, down: f32) -> Pos2 {
        self.rect("Canvas").lerp_inside([across, down])
    }

    pub fn point_at(&mut self, place: Pos2) {
        self.send(Event::PointerMoved(place));
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.send(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }

    pub fn click_with(&mut self, button: PointerButton, place: Pos2) {
        self.point_at(place);
        // Long enough after the last click not to make a double one.
        self.frames(20);
        self.button(place, button, true);
        self.button(place, button, false);
    }

    pub fn click_at(&mut self, place: Pos2) {
        self.click_with(PointerButton::Primary, place);
    }

    pub fn double_click_at(&mut self, place: Pos2) {
        self.click_at(place);
        self.button(place, PointerButton::Primary, true);
        self.button(place, PointerButton::Primary, false);
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.at(label));
    }

    /// An entry of a menu or a list, whose name may go on with its keys.
    #[track_caller]
    pub fn choose(&mut self, entry: &str) {
        let place = self.window.get_all_by_label_contains(entry).last().unwrap().rect().center();
        self.click_at(place);
    }

    #[track_caller]
    pub fn select(&mut self, node: &str) {
        self.click_at(self.node(node));
    }

    /// Leaves the button down.
    pub fn hold(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.point_at(from);
        self.button(from, button, true);
        (1..=4).for_each(|step| self.point_at(from.lerp(to, step as f32 / 4.0)));
    }

    pub fn drag_with(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.hold(button, from, to);
        self.button(to, button, false);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(PointerButton::Primary, from, to);
    }

    #[track_caller]
    pub fn wire(&mut self, output: &str, input: &str) {
        self.drag(self.at(&format!("Output {output}")), self.at(&format!("Input {input}")));
    }

    pub fn scroll(&mut self, delta: Vec2) {
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        self.send(Event::MouseWheel { unit, delta, phase, modifiers: Modifiers::NONE });
        self.frames(30);
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.frames(4);
    }

    pub fn press(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.chord(Modifiers::COMMAND, key);
    }

    pub fn enter(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
        self.press(Key::Enter);
    }

    pub fn add(&mut self, query: &str, place: Pos2) {
        self.point_at(place);
        self.press(Key::Tab);
        self.enter(query);
    }

    #[track_caller]
    pub fn field(&self, role: Role, label: &str) -> Pos2 {
        self.window.get_all_by_role_and_label(role, label).next().unwrap().rect().center()
    }

    /// Types into a number of the inspector.
    #[track_caller]
    pub fn set(&mut self, label: &str, number: &str) {
        self.click_at(self.field(Role::SpinButton, label));
        self.enter(number);
    }

    #[track_caller]
    pub fn slide(&mut self, label: &str, points: f32) {
        let from = self.field(Role::SpinButton, label);
        self.drag(from, from + vec2(points, 0.0));
    }

    /// Works with a key such as Shift held down.
    pub fn holding(&mut self, modifiers: Modifiers, work: impl FnOnce(&mut Self)) {
        self.send(Event::ModifiersChanged(modifiers));
        work(self);
        self.send(Event::ModifiersChanged(Modifiers::NONE));
    }

    /// Checks that `work` changes the graph, in one step that can be undone and redone.
    #[track_caller]
    pub fn in_one_step(&mut self, work: impl FnOnce(&mut Self)) {
        let before = self.text();
        work(self);
        let after = self.text();
        assert_ne!(before, after);
        self.ctrl(Key::Z);
        assert_eq!(self.text(), before);
        self.ctrl(Key::Y);
        assert_eq!(self.text(), after);
    }

    #[track_caller]
    pub fn drag_by(&mut self, label: &str, by: Vec2) {
        self.drag(self.at(label), self.at(label) + by);
    }

    /// Types over a text field.
    #[track_caller]
    pub fn retype(&mut self, label: &str, text: &str) {
        self.click_at(self.field(Role::TextInput, label));
        self.ctrl(Key::A);
        self.send(Event::Text(text.into()));
    }

    pub fn save_as(&mut self, path: &Path) {
        self.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        self.enter(path.to_str().unwrap());
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.window.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.into())));
        self.frames(4);
    }
}
