//! Asks what to export.

mod finish;
mod job;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use eframe::egui::{self, Ui};
use finish::Finish;
use indexmap::IndexSet;
use job::{Job, Report};
use senrin_core::PortType;
use senrin_io::Format;

use super::session::Session;
use super::wording::name_of;
use super::{caches, theme, widgets};
use crate::editor::typing;
use crate::target;
use crate::{Evaluator, Timeline};

#[derive(Default)]
pub struct Export {
    is_asking: bool,
    /// Kept from one export to the next.
    choices: Option<Choices>,
    job: Option<Job>,
    /// The full name of the cache that the job is freezing, and its file.
    freezing: Option<(String, PathBuf)>,
    cache_folder: Option<PathBuf>,
}

struct Choices {
    output: String,
    file: String,
    is_range: bool,
    frames: (i32, i32),
    finish: Finish,
    was_exr: bool,
}

fn is_writable(port_type: PortType) -> bool {
    Format::NAMED.iter().any(|(_, format)| target::can_write(*format, port_type))
}

/// The graph's outputs, then the one on show.
fn outputs(session: &Session) -> Vec<(String, PortType)> {
    let (resolved, shown) = (session.document().snapshot(), session.shown_output());
    let shown = shown.filter(|_| session.viewed.is_some() || resolved.outputs.is_empty());
    let mut names =
        IndexSet::<String>::from_iter(resolved.outputs.iter().map(|output| output.name.clone()).chain(shown));
    names.extend(Vec::from_iter(names.iter().filter_map(|name| target::layers_beside(&resolved, name))));
    let typed =
        names.into_iter().filter_map(|name| Some((name.clone(), resolved.find_output(&name).ok()?.0.port_type)));
    typed.collect()
}

fn with_usual_extension(file: &Path, port_type: PortType) -> String {
    let (holds, extension) = match port_type {
        PortType::Geometry => (port_type, "ply"),
        PortType::Grid | PortType::Volume => (PortType::Volume, "vdb"),
        _ => (PortType::Image, "png"),
    };
    let fits = Format::of(file).is_ok_and(|format| format.holds() == holds);
    if fits { file.display().to_string() } else { with_format(file, extension) }
}

fn with_format(file: &Path, extension: &str) -> String {
    let has_two_parts = Format::of(file).is_ok_and(|format| matches!(format, Format::Flipbook | Format::Vat));
    if has_two_parts { file.with_extension("") } else { file.into() }.with_extension(extension).display().to_string()
}

impl Choices {
    /// A range gets a frame number even if the name has no place for one, unless one file holds it all.
    fn pattern(&self) -> String {
        let file = Path::new(self.file.trim());
        match file.extension().filter(|_| self.is_range && !target::holds_many(self.file.trim())) {
            Some(extension) => file.with_extension("####").with_added_extension(extension).display().to_string(),
            None => file.display().to_string(),
        }
    }

    fn frames(&self, now: i32) -> RangeInclusive<i32> {
        if self.is_range { self.frames.0..=self.frames.1 } else { now..=now }
    }

    /// When the file becomes an EXR, a finished picture gives way to its linear layers, and the reverse.
    fn follow_format(&mut self, session: &Session) {
        let is_exr = Format::of(Path::new(self.file.trim())).is_ok_and(|format| format == Format::Exr);
        let layers_of = |name: &str| target::layers_beside(&session.document().snapshot(), name);
        let fitting = match is_exr {
            _ if is_exr == std::mem::replace(&mut self.was_exr, is_exr) => None,
            true => layers_of(&self.output),
            false => outputs(session)
                .into_iter()
                .map(|own| own.0)
                .find(|name| layers_of(name).as_ref() == Some(&self.output)),
        };
        fitting.inspect(|output| self.output.clone_from(output));
    }

    /// Returns whether to browse for the file.
    fn rows(&mut self, ui: &mut Ui, session: &Session) -> bool {
        self.follow_format(session);
        let outputs = &outputs(session);
        self.output_row(ui, session, outputs);
        let current = Format::of(Path::new(self.file.trim())).ok();
        let given = outputs.iter().find(|(name, _)| *name == self.output).map_or(PortType::Geometry, |own| own.1);
        self.format_row(ui, current, given);
        // Half way through typing a name, it has no format.
        if current
            .map_or(matches!(given, PortType::Image | PortType::Material), |format| format.holds() == PortType::Image)
        {
            self.finish.size_row(ui, target::picture_size(session.document()));
            self.finish.quality_row(ui);
        } else {
            self.finish = Finish::default();
        }
        self.frames_row(ui, session);
        self.file_row(ui)
    }

    fn output_row(&mut self, ui: &mut Ui, session: &Session, outputs: &[(String, PortType)]) {
        ui.weak("Output");
        egui::ComboBox::from_id_salt("output").selected_text(&self.output).width(180.0).show_ui(ui, |ui| {
            for (name, port_type) in outputs {
                let row = ui.add_enabled(is_writable(*port_type), egui::Button::selectable(self.output == *name, name));
                if row.on_disabled_hover_text(format!("No file holds {port_type}.")).clicked() {
                    self.output.clone_from(name);
                    self.file = with_usual_extension(Path::new(&self.file), *port_type);
                    if outputs
                        .iter()
                        .any(|own| target::layers_beside(&session.document().snapshot(), &own.0).as_ref() == Some(name))
                    {
                        self.file = with_format(Path::new(&self.file), "exr");
                    }
                }
            }
        });
        ui.end_row();
    }

    fn format_row(&mut self, ui: &mut Ui, current: Option<Format>, given: PortType) {
        let label = ui.weak("Format");
        let title = |(extension, format): &(&str, Format)| format!(".{extension}: {}", format.purpose());
        let mut formats = Format::NAMED.to_vec();
        formats.dedup_by_key(|(_, format)| *format);
        let chosen = formats.iter().find(|(_, format)| Some(*format) == current).map(title);
        let menu =
            egui::ComboBox::from_id_salt("format").selected_text(chosen.unwrap_or_default()).width(410.0).height(480.0);
        let menu = menu.show_ui(ui, |ui| {
            // Close rows, so that every format shows with no scrolling.
            let spacing = ui.spacing_mut();
            (spacing.item_spacing.y, spacing.button_padding.y, spacing.interact_size.y) = (0.0, 2.0, 21.0);
            for named in formats.iter().filter(|(_, format)| target::can_write(*format, given)) {
                if ui.selectable_label(Some(named.1) == current, title(named)).clicked() {
                    self.file = with_format(Path::new(self.file.trim()), named.0);
                    self.is_range |= named.1.is_animation();
                }
            }
        });
        menu.response.labelled_by(label.id);
        ui.end_row();
    }

    fn frames_row(&mut self, ui: &mut Ui, session: &Session) {
        ui.weak("Frames");
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.is_range, false, format!("Frame {}", session.frame));
            ui.add_space(8.0);
            ui.radio_value(&mut self.is_range, true, "Range");
            let (first, last) = self.frames;
            ui.add_enabled(
                self.is_range,
                typing::number(ui.ctx(), &mut self.frames.0).range(-Timeline::FARTHEST_FRAME..=last),
            );
            ui.weak("to");
            ui.add_enabled(
                self.is_range,
                typing::number(ui.ctx(), &mut self.frames.1).range(first..=Timeline::FARTHEST_FRAME),
            );
        });
        ui.end_row();
    }

    /// Returns whether to browse for the file.
    fn file_row(&mut self, ui: &mut Ui) -> bool {
        let label = ui.weak("File");
        let browses = ui.horizontal(|ui| {
            let field = ui
                .add(egui::TextEdit::singleline(&mut self.file).id(egui::Id::new("export file")).desired_width(410.0))
                .labelled_by(label.id);
            self.is_range |= field.changed() && target::is_animation(self.file.trim());
            widgets::icon_button(ui, "🗁", theme::TEXT, "Browse").clicked()
        });
        browses.inner
    }
}

impl Export {
    pub fn new(cache_folder: Option<PathBuf>) -> Self {
        Self { cache_folder, ..Self::default() }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn forget_choices(&mut self) {
        (self.choices, self.is_asking, self.freezing) = (None, false, None);
    }

    pub fn file(&self) -> PathBuf {
        self.choices.as_ref().map(|choices| choices.file.clone().into()).unwrap_or_default()
    }

    pub fn set_file(&mut self, path: &Path) {
        if let Some(choices) = &mut self.choices {
            choices.file = path.display().to_string();
            choices.is_range |= target::is_animation(&choices.file);
        }
    }

    pub fn ask(&mut self, session: &mut Session) {
        let mut outputs = outputs(session);
        outputs.retain(|(_, port_type)| is_writable(*port_type));
        let Some((output, port_type)) = outputs.first().cloned() else {
            return session.complain("There is nothing to export. Add a node that makes geometry or a picture.");
        };
        self.choices.take_if(|choices| outputs.iter().all(|(name, _)| *name != choices.output));
        let beside =
            session.path.clone().unwrap_or_else(|| std::env::current_dir().unwrap_or_default().join(session.name()));
        let (file, frames) = (with_usual_extension(&beside, port_type), session.timeline().frames);
        let is_sound =
            |node: &crate::document::ResolvedNode| node.outputs.iter().any(|own| own.port_type == PortType::Sound);
        let is_range = port_type == PortType::Image && session.document().snapshot().nodes.iter().any(is_sound);
        let file = if is_range { with_format(Path::new(&file), "mp4") } else { file };
        self.choices.get_or_insert(Choices {
            output,
            file,
            is_range,
            frames,
            finish: Finish::default(),
            was_exr: false,
        });
        (self.is_asking, session.is_playing) = (true, false);
    }

    pub fn write_frame(&mut self, ctx: &egui::Context, session: &mut Session, output: &str, file: &Path) {
        self.start(ctx, session, output, &file.display().to_string(), session.frame..=session.frame, Finish::default());
    }

    pub fn freeze(&mut self, ctx: &egui::Context, session: &mut Session, node: &str) {
        let Some(file) = caches::new_file(session, node) else {
            return session.complain("Save the graph first: a frozen cache is a file beside it.");
        };
        let (name, (first, last), was_free) =
            (session.scope().full_name(node), session.timeline().frames, !self.is_running());
        let Some(output) = session.snapshot().node(node).and_then(|own| Some(own.outputs.first()?.name.clone())) else {
            return;
        };
        self.start(
            ctx,
            session,
            &format!("{name}.{output}"),
            &file.display().to_string(),
            first..=last,
            Finish::default(),
        );
        if was_free && self.is_running() {
            self.freezing = Some((name, file));
        }
    }

    fn start(
        &mut self,
        ctx: &egui::Context,
        session: &mut Session,
        output: &str,
        file: &str,
        frames: RangeInclusive<i32>,
        finish: Finish,
    ) {
        if self.is_running() {
            return session.complain("Another export is still running.");
        }
        let mut document = session.document().copy();
        let target = match finish.target(output, file, frames, &mut document) {
            Ok(target) => target,
            Err(problem) => return session.complain(problem),
        };
        let evaluator = Evaluator::default().with_disk_cache(self.cache_folder.clone());
        (self.job, self.is_asking) = (Some(Job::start(evaluator, document, target)), false);
        ctx.request_repaint();
    }

    /// Shows the dialog, and reports a finished job. Returns whether to browse for the file.
    pub fn show(&mut self, ctx: &egui::Context, session: &mut Session) -> bool {
        match self.job.take_if(|job| job.is_finished()).map(Job::report) {
            Some(Ok(Report { text, warnings })) => {
                match &warnings[..] {
                    [] => session.inform(text),
                    [only] => session.warn(format!("{text}, with a warning: {only}")),
                    [first, ..] => {
                        session.warn(format!("{text}, with {} warnings. The first: {first}", warnings.len()))
                    }
                }
                self.freezing
                    .take()
                    .filter(|(_, file)| file.exists())
                    .inspect(|(node, file)| caches::play_file(session, node, file));
            }
            Some(Err(problem)) => {
                self.freezing = None;
                session.complain(format!("The export stopped: {problem}"));
            }
            None => {}
        }
        let Some(choices) = self.choices.as_mut().filter(|_| self.is_asking) else { return false };
        let (mut browses, mut starts, mut cancels) = (false, false, false);
        cancels |= widgets::dialog(ctx, "Export", 520.0, |ui| {
            let grid = egui::Grid::new("choices").spacing([14.0, 8.0]);
            browses = grid.show(ui, |ui| choices.rows(ui, session)).inner;
            let (pattern, frames) = (choices.pattern(), choices.frames(session.frame));
            let files = frames.clone().map(|frame| target::file_at(&pattern, frame));
            let [first, last] = [frames.start(), frames.end()].map(|&f| name_of(Some(&target::file_at(&pattern, f))));
            let names = if first == last { first } else { format!("{first} to {last}") };
            match Format::of(Path::new(&pattern)) {
                Ok(Format::Mp4) => ui.weak(format!("Writes {names}, with the graph's music if it has any.")),
                Ok(Format::Vat) => {
                    ui.weak(format!("Writes {names}, with a mesh, a shader and a description beside it."))
                }
                _ => ui.weak(format!("Writes {names}. A run of # in the name becomes the frame number.")),
            };
            let existing = files.take(1000).flat_map(target::with_those_beside).find(|file| file.exists());
            widgets::button_row(ui, |ui| {
                starts = widgets::main_button(ui, if existing.is_some() { "Replace" } else { "Start" }).clicked();
                // Enter alone never replaces a file.
                starts |= existing.is_none() && widgets::is_entered(ui);
                cancels = ui.button("Cancel").clicked();
                existing
                    .map(|file| ui.colored_label(theme::WARNING, format!("{} exists already.", name_of(Some(&file)))));
            });
        });
        self.is_asking = !cancels;
        if starts {
            let (output, file, frames) = (choices.output.clone(), choices.pattern(), choices.frames(session.frame));
            let finish = choices.finish;
            self.start(ctx, session, &output, &file, frames, finish);
        }
        browses
    }

    /// For the status bar, from the right.
    pub fn progress(&self, ui: &mut Ui) {
        self.job.as_ref().inspect(|job| job.show(ui));
    }
}
