//! The nodes behind the track, which are added to the graph when they are first needed.

use std::collections::HashMap;
use std::sync::Arc;

use senrin_core::{Color, Dispatch, Input, PortRole, PortType, Value};
use senrin_firework::cue_sheet::Sheet;

use crate::document::{Source, unused_name};
use crate::editor::session::ports::{Port, bind};
use crate::editor::session::{Listed, Session};
use crate::{Binding, Edit, GraphOutput, Literal, Node, NodeKind, Timeline};

const CUES: &str = "cues";
const SCENE: &str = "night_scene";
const SOUND: &str = "read_sound";
const BEATS: &str = "beats";
const SHELLS: &str = "shells";
/// Between the nodes that are added, on the canvas.
const SPACING: [f32; 2] = [230.0, 150.0];

pub fn is_shell(listed: &Listed) -> bool {
    listed.inputs.iter().any(|input| input.name == "shots")
        && listed.outputs.iter().any(|output| output.name == "trails")
}

fn node_of_kind(session: &Session, kind: &str) -> Option<String> {
    let is_it = |node: &&Node| matches!(&node.kind, NodeKind::Node(own) if own == kind) && !node.bypassed;
    session.graph().nodes().find(is_it).map(|node| node.name.clone())
}

pub fn is_of_show(node: &Node) -> bool {
    matches!(&node.kind, NodeKind::Node(kind) if [CUES, SOUND].contains(&kind.as_str()))
}

pub fn has_show(session: &Session) -> bool {
    session.graph().nodes().any(is_of_show)
}

pub fn cues_node(session: &Session) -> Option<String> {
    node_of_kind(session, CUES)
}

/// The first port on the canvas that has a role, with its text.
fn text_port(session: &Session, role: PortRole) -> Option<(Port, Arc<str>)> {
    session.snapshot().nodes.iter().filter(|node| !node.bypassed).find_map(|node| {
        let (input, source) =
            node.definition.as_ref()?.inputs().iter().zip(&node.sources).find(|own| own.0.role == Some(role))?;
        Some((Port::of(&node.name, &input.name), session.scope().value_of(source, input, session.frame)?.get().ok()?))
    })
}

pub fn sheet_text(session: &Session) -> Arc<str> {
    text_port(session, PortRole::CueSheet).map(|own| own.1).unwrap_or_default()
}

pub fn tapped(session: &Session) -> Arc<str> {
    text_port(session, PortRole::Beats).map(|own| own.1).unwrap_or_default()
}

/// The names of the nodes that are wired in as shells.
pub fn own_shells(session: &Session) -> Vec<String> {
    let resolved = session.snapshot();
    let sources = cues_node(session).and_then(|name| resolved.node(&name)).into_iter().flat_map(|node| {
        node.definition.iter().flat_map(|own| own.inputs()).zip(&node.sources).filter(|own| own.0.takes_many)
    });
    let name = |(_, source): (_, &Source)| {
        if let Source::Wire { node, .. } = source { Some(resolved.nodes[*node].name.clone()) } else { None }
    };
    sources.filter_map(name).collect()
}

/// With a name of its own, below every other node, and so many columns from their left.
fn placed(session: &Session, node: Node, column: f32) -> Node {
    let places = || session.graph().nodes().filter_map(|node| node.position);
    let left = places().map(|place| place[0]).reduce(f32::min).unwrap_or(0.0);
    let below = places().map(|place| place[1] + SPACING[1]).reduce(f32::max).unwrap_or(0.0);
    let name = unused_name(&node.name, |name| session.graph().node(name).is_some());
    Node { name, position: Some([left + column * SPACING[0], below]), ..node }
}

fn of_kind(name: &str, kind: &str) -> Node {
    Node::new(name, NodeKind::Node(kind.into()))
}

/// Makes the timeline at least this many seconds long.
pub fn reaching(session: &Session, seconds: f64) -> Option<Edit> {
    let timeline = session.timeline();
    let last = (seconds * timeline.fps).ceil().min(Timeline::FARTHEST_FRAME.into()) as i32;
    (last > timeline.frames.1).then_some(Edit::SetTimeline(Timeline { frames: (timeline.frames.0, last), ..timeline }))
}

/// A `cues` node in a night scene, which becomes what the graph shows.
fn new_show(session: &Session, cues: Node) -> Vec<Edit> {
    let scene = placed(session, Node::new("scene", NodeKind::Preset(SCENE.into())), 2.0);
    let scene = ["trails", "smoke"].iter().fold(scene, |scene, port| scene.with(port, Binding::wire(&cues.name, port)));
    let name = unused_name("image", |name| session.graph().output(name).is_some());
    let output = GraphOutput::new(Binding::wire(&scene.name, "image"));
    vec![Edit::AddNodes(vec![cues, scene]), Edit::SetOutput { name: name.clone(), output }, Edit::PutOutputFirst(name)]
}

/// Gives the graph these lines as its sheet, and wires in `shell` as one of its own.
pub fn writing(session: &Session, lines: Vec<String>, shell: Option<Node>) -> Vec<Edit> {
    let lines = Binding::Value(Literal::List(lines.into_iter().map(Literal::Text).collect()));
    let (cues, mut edits) = match (text_port(session, PortRole::CueSheet), cues_node(session)) {
        (Some((port, _)), cues) => (cues, Vec::from_iter(session.holding(&port, lines))),
        (None, _) => {
            let cues = placed(session, of_kind(CUES, CUES).with("sheet", lines), 1.0);
            (Some(cues.name.clone()), new_show(session, cues))
        }
    };
    if let Some((shell, cues)) = shell.zip(cues) {
        let mut ports = (1..).map(|number| Input::name_of_wire(SHELLS, number));
        let free = ports.find(|port| session.binding(&cues, port).is_none()).unwrap_or_default();
        let wire = bind(&cues, &free, Some(Binding::wire(&shell.name, "trails")));
        edits.extend([Edit::AddNodes(vec![shell]), wire]);
    }
    edits
}

/// Keeps the cues of a shell's node when that gets a new name.
pub fn following_rename(session: &Session, from: &str, to: &str) -> Vec<Edit> {
    let is_shell = own_shells(session).iter().any(|name| name == from);
    let Some(mut sheet) = Sheet::parse(&sheet_text(session)).ok().filter(|_| is_shell) else { return Vec::new() };
    for row in 0..sheet.rows.len() {
        if Dispatch::key(sheet.cell(&sheet.rows[row], "shell")) == Dispatch::key(from) {
            sheet.set(row, "shell", to);
        }
    }
    writing(session, sheet.lines(), None)
}

/// Each shell that a cue may name, as it would spell it, with the colour that it has unless the cue gives one.
pub fn known_shells(session: &mut Session) -> HashMap<String, Option<Color>> {
    let color = |listed: &Listed| listed.inputs.iter().find(|input| input.name == "color")?.default.get().ok();
    let presets = session.presets();
    let listed = presets.iter().filter(|own| is_shell(own)).map(|own| (Dispatch::key(&own.preset.name), color(own)));
    listed.chain(own_shells(session).iter().map(|name| (Dispatch::key(name), None))).collect()
}

/// A `pattern` shell in the shape of a model or a picture, named after its file.
pub fn shell_of(session: &Session, path: &std::path::Path, is_model: bool) -> Node {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name =
        String::from_iter(stem.chars().map(|letter| if letter.is_alphanumeric() { letter } else { '_' }).take(60));
    let file = Binding::Value(Literal::File(session.graph().relative(path)));
    let node = Node::new(&name.to_lowercase(), NodeKind::Preset("pattern".into()));
    let node = node.with(if is_model { "mesh" } else { "image" }, file);
    placed(
        session,
        node.with("stars", Binding::Value(Literal::Number(800.0))).with("number", Binding::Value(Literal::Number(6.0))),
        0.0,
    )
}

pub fn choosing_music(session: &Session, path: &std::path::Path) -> Vec<Edit> {
    match node_of_kind(session, SOUND) {
        Some(node) => Vec::from_iter(session.setting(&Port::of(&node, "file"), &path.into())),
        None => {
            let file = Binding::Value(Literal::File(session.graph().relative(path)));
            vec![Edit::AddNodes(vec![placed(session, of_kind("music", SOUND).with("file", file), 0.0)])]
        }
    }
}

pub fn tapping(session: &Session, times: &str) -> Vec<Edit> {
    if let Some((port, _)) = text_port(session, PortRole::Beats) {
        return Vec::from_iter(session.setting(&port, &Value::from(times)));
    }
    let mut node = of_kind(BEATS, BEATS).with("tapped", Binding::Value(Literal::Text(times.into())));
    if let Some(sound) = node_of_kind(session, SOUND) {
        node = node.with("sound", Binding::wire(&sound, &PortType::Sound.to_string()));
    }
    vec![Edit::AddNodes(vec![placed(session, node, 1.0)])]
}
