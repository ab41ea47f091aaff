//! What the timeline and the inspector show of the caches, and the controls for baking and freezing.

use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{self, Color32, Painter, Rangef, Rect, Ui};
use senrin_core::PortRole;

use super::engine::Engine;
use super::session::ports::{Port, bind, input_for};
use super::session::{Request, Session, describe};
use super::{theme, wording};
use crate::document::unused_name;
use crate::eval::{CacheReport, CacheState};

const MOST_LANES: usize = 3;

fn color(state: CacheState) -> Color32 {
    match state {
        CacheState::Empty => theme::FAINT,
        CacheState::Current => theme::BAKED,
        CacheState::Outdated => theme::WARNING,
        CacheState::Frozen => theme::FROZEN,
    }
}

fn in_use(reports: &[CacheReport]) -> impl DoubleEndedIterator<Item = &CacheReport> + Clone {
    reports.iter().filter(|report| report.is_in_use)
}

/// Whether showing the frame would need no simulation.
pub fn is_ready(reports: &[CacheReport], frame: i32) -> bool {
    in_use(reports)
        .all(|report| report.state == CacheState::Frozen || report.frames.last().is_some_and(|last| frame <= *last))
}

/// A lane for each cache behind the output on show, along the foot of the timeline. Returns what they say, in words.
pub fn lanes(painter: &Painter, ruler: Rect, reports: &[CacheReport], x_of: impl Fn(f32) -> f32) -> String {
    let shown = in_use(reports).rev().take(MOST_LANES);
    let (height, track) = (if shown.clone().count() > 1 { 3.0 } else { 5.0 }, ruler.shrink(4.0).x_range());
    for (report, lane) in shown.clone().zip(0u8..) {
        let bottom = ruler.bottom() - 1.0 - f32::from(lane) * (height + 1.0);
        let fill = |span: Rangef, color| {
            painter.rect_filled(Rect::from_x_y_ranges(span.intersection(track), bottom - height..=bottom), 1, color)
        };
        fill(
            track,
            if report.state == CacheState::Outdated { theme::WARNING.gamma_multiply(0.3) } else { theme::WIDGET },
        );
        for run in report.runs() {
            fill(Rangef::new(x_of(run[0] as f32 - 0.5), x_of(run[run.len() - 1] as f32 + 0.5)), color(report.state));
        }
    }
    Vec::from_iter(shown.map(|report| format!("{} is {report}", report.node))).join("\n")
}

/// For the timeline, from the right.
pub fn bake_controls(ui: &mut Ui, session: &mut Session, engine: &mut Engine) {
    let (first, last) = session.timeline().frames;
    match engine.bake_outcome() {
        Some(Ok(())) => session.inform(format!("Frames {first} to {last} are baked")),
        Some(Err(problem)) => session.complain(format!("The bake stopped. {}", describe(&problem))),
        None => {}
    }
    let starts = match &mut engine.bake {
        None if in_use(&engine.results.caches).all(|report| report.state == CacheState::Frozen) => false,
        None => ui.button("Bake").on_hover_text("Simulates the whole range in the background.").clicked(),
        Some(bake) => {
            let (cancels, is_paused) =
                (ui.button("Cancel bake").on_hover_text("The frames so far are kept.").clicked(), bake.is_paused());
            let toggles = ui.button(if is_paused { "Resume" } else { "Pause" }).clicked();
            let left =
                bake.seconds_a_frame().filter(|_| !is_paused).map(|pace| pace * (last - bake.frame()).max(0) as f32);
            let left = left.map(|seconds| {
                format!(", {:#} left", indicatif::HumanDuration(Duration::from_secs_f32(seconds.ceil())))
            });
            let text =
                egui::RichText::new(format!("{} of {last}{}", bake.frame().max(first), left.unwrap_or_default()))
                    .small();
            let done = (bake.frame() - first + 1) as f32 / (last - first + 1) as f32;
            ui.add(egui::ProgressBar::new(done).text(text).desired_width(140.0).corner_radius(4).fill(theme::SLIDER));
            match (is_paused, toggles) {
                (false, true) => bake.pause(),
                (false, false) => ui.ctx().request_repaint_after(Duration::from_millis(200)),
                (true, _) => {}
            }
            engine.bake.take_if(|_| cancels);
            toggles && is_paused
        }
    };
    if let Some(output) = session.shown_output().filter(|_| starts) {
        engine.start_bake(session.revision(), session.document().snapshot(), output);
    }
}

/// The port that names the file which a cache on the canvas plays.
fn file_port(session: &Session, node: &str) -> Option<String> {
    let inputs = session.scope().resolved().node(node)?.definition.as_ref()?.inputs();
    input_for(inputs, PortRole::FrozenFile)
}

/// For the inspector.
pub fn state_row(ui: &mut Ui, session: &mut Session, node: &str, reports: &[CacheReport]) {
    let full_name = session.scope().full_name(node);
    let Some(report) = reports.iter().find(|report| report.node == full_name) else { return };
    let port = file_port(session, node).filter(|_| session.scope().first_preset().is_none());
    ui.horizontal_wrapped(|ui| {
        match (&port, report.state) {
            (None, _) => {}
            (Some(port), CacheState::Frozen) => {
                if ui.button("Unfreeze").on_hover_text("Follows the graph again. The file is not removed.").clicked() {
                    let blank = session.setting(&Port::of(node, port), &std::path::Path::new("").into());
                    let is_linked = matches!(session.binding(node, port), Some(crate::Binding::Input(_)));
                    session.edit(blank.filter(|_| is_linked).or(Some(bind(node, port, None))));
                }
            }
            _ => {
                if ui
                    .button("Freeze")
                    .on_hover_text("Bakes the range into a file beside the graph, and plays that from then on.")
                    .clicked()
                {
                    session.requests.push(Request::Freeze(node.to_owned()));
                }
            }
        }
        ui.colored_label(color(report.state), wording::sentence(&report.to_string()));
    });
}

/// A name beside the graph that no file has. `None` until the graph is saved.
pub fn new_file(session: &Session, node: &str) -> Option<PathBuf> {
    let graph = session.path.as_ref()?;
    let file = |name: &str| graph.with_file_name(format!("{name}.simcache"));
    Some(file(&unused_name(&format!("{}_{node}", graph.file_stem()?.to_string_lossy()), |name| file(name).exists())))
}

/// Sets the file of the cache with this full name, once it is written.
pub fn play_file(session: &mut Session, full_name: &str, file: &std::path::Path) {
    match session.scope().local_name(full_name).and_then(|node| Some(Port::of(node, &file_port(session, node)?))) {
        Some(port) => drop(session.edit(session.setting(&port, &file.into()))),
        None => session.complain(format!("{} is written. Choose it as the file of `{full_name}`.", file.display())),
    }
}
