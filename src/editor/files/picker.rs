//! Asks for a file: with the system's dialog, or with a typed path where there is none.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use eframe::egui::{self, Key, Ui};

use super::{has_extension, name_of};
use crate::editor::session::ports::Port;
use crate::editor::session::{Session, ShowFile};
use crate::editor::{theme, widgets};

pub const GRAPHS: &[&str] = &["ron"];
static EXPORTS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let mut extensions = Vec::from_iter(senrin_io::Format::NAMED.iter().map(|named| named.0));
    extensions.sort_by_key(|extension| *extension != "png");
    extensions
});
static SHAPES: LazyLock<Vec<&str>> = LazyLock::new(|| [senrin_io::MESH_EXTENSIONS, super::PICTURES].concat());
/// A system with no dialog answers as if it was cancelled, and faster than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);

pub enum Purpose {
    Open,
    Mesh,
    SaveAs,
    /// With the extensions that it reads, and whether it plays numbered files.
    Port(Port, &'static [&'static str], bool),
    /// With the file that is named so far.
    Export(PathBuf),
    Image,
    /// The new folder.
    Pack,
    /// For these nodes.
    Preset(Vec<String>),
    Show(ShowFile),
}

impl Purpose {
    /// The title, the button, and the extensions, of which the first is added to a name that has none.
    fn words(&self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Open => ("Open a graph", "Open", GRAPHS),
            Self::Mesh => ("Choose a mesh", "Choose", senrin_io::MESH_EXTENSIONS),
            Self::Port(_, extensions, _) if *extensions == senrin_io::MESH_EXTENSIONS => Self::Mesh.words(),
            Self::Port(_, extensions, _) => ("Choose a file", "Choose", extensions),
            Self::SaveAs => ("Save the graph", "Save", GRAPHS),
            Self::Export(_) => ("Export to", "Choose", &EXPORTS),
            Self::Image => ("Save the picture", "Save", &["png", "jpg", "jpeg", "exr"]),
            Self::Pack => ("Pack into a new folder", "Pack", &[]),
            Self::Preset(_) => ("Choose the preset's file", "Choose", GRAPHS),
            Self::Show(ShowFile::Music) => ("Choose the music", "Choose", senrin_io::SOUND_EXTENSIONS),
            Self::Show(ShowFile::Shape) => ("Choose a logo or a model", "Choose", &SHAPES),
            Self::Show(ShowFile::CuesIn) => ("Add cues from", "Add", senrin_firework::CUE_EXTENSIONS),
            Self::Show(ShowFile::CuesOut) => ("Save the cues", "Save", &["csv"]),
        }
    }

    fn writes(&self) -> bool {
        matches!(self, Self::SaveAs | Self::Export(_) | Self::Image | Self::Pack | Self::Show(ShowFile::CuesOut))
    }
}

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

pub struct Picker {
    pub purpose: Purpose,
    system: Option<Receiver<(Option<PathBuf>, Duration)>>,
    folder: PathBuf,
    /// A name in the folder, or a whole path.
    typed: String,
    /// The folder's entries, with whether each is a folder.
    listing: Option<Vec<(bool, String)>>,
    wants_cursor: bool,
}

impl Picker {
    pub fn new(ctx: &egui::Context, purpose: Purpose, folder: &Path, session: &Session, use_system: bool) -> Self {
        let own = folder.join(session.name());
        let file = match &purpose {
            Purpose::SaveAs => Some(own.with_extension("ron")),
            Purpose::Image => Some(own.with_extension("png")),
            Purpose::Show(ShowFile::CuesOut) => Some(own.with_extension("csv")),
            Purpose::Pack => Some(folder.join(format!("{}_packed", session.stem()))),
            Purpose::Export(file) => std::path::absolute(file).ok(),
            _ => None,
        };
        let folder = file.as_deref().and_then(Path::parent).unwrap_or(folder).to_owned();
        let typed = file.map(|file| name_of(Some(&file))).unwrap_or_default();
        let system = use_system.then(|| ask_system(ctx, &purpose, &folder, &typed));
        Self { purpose, system, folder, typed, listing: None, wants_cursor: true }
    }

    pub fn show(&mut self, ctx: &egui::Context) -> Option<Answer> {
        let (title, verb, _) = self.purpose.words();
        if let Some(system) = &self.system {
            match system.try_recv() {
                Ok((Some(path), _)) if self.completed(path.clone()) == path => return Some(Answer::Chosen(path)),
                // The system did not ask about replacing the file that has the extension.
                Ok((Some(path), _)) if self.completed(path.clone()).exists() => self.typed = path.display().to_string(),
                Ok((Some(path), _)) => return Some(Answer::Chosen(self.completed(path))),
                Ok((None, waited)) if waited > QUICKEST_CANCEL => return Some(Answer::Cancelled),
                Ok((None, _)) | Err(mpsc::TryRecvError::Disconnected) => {}
                Err(mpsc::TryRecvError::Empty) => {
                    let mut types = false;
                    widgets::dialog(ctx, title, 320.0, |ui| types = ui.button("Type a path instead").clicked());
                    if !types {
                        return None;
                    }
                }
            }
            self.system = None;
        }
        let mut answer = None;
        let is_dismissed = widgets::dialog(ctx, title, 560.0, |ui| answer = self.typed_dialog(ui, verb));
        if is_dismissed { Some(Answer::Cancelled) } else { answer }
    }

    fn completed(&self, path: PathBuf) -> PathBuf {
        let extensions = self.purpose.words().2;
        let is_bare =
            self.purpose.writes() && !extensions.is_empty() && !path.is_dir() && !has_extension(&path, extensions);
        if is_bare { path.with_added_extension(extensions[0]) } else { path }
    }

    fn typed_dialog(&mut self, ui: &mut Ui, verb: &str) -> Option<Answer> {
        ui.add(egui::Label::new(egui::RichText::new(self.folder.display().to_string()).weak()).truncate());
        let mut is_entered = self.list(ui);
        ui.horizontal(|ui| {
            let label = ui.weak("Name or path");
            let mut field = egui::TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY).show(ui);
            let response = field.response.response.clone().labelled_by(label.id);
            // A dialog is laid out unseen for one frame, when nothing in it can take the keyboard.
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_cursor) {
                widgets::select_all(&mut field, ui);
            }
            is_entered |= response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        });

        let path = self.completed(self.folder.join(self.typed.trim().trim_matches('"')));
        let replaces = self.purpose.writes() && path.is_file();
        let is_usable = !path.is_dir() && (self.purpose.writes() || path.is_file());
        let mut answer = None;
        widgets::button_row(ui, |ui| {
            let button =
                ui.add_enabled_ui(is_usable, |ui| widgets::main_button(ui, if replaces { "Replace" } else { verb }));
            // Enter alone never replaces a file.
            if button.inner.clicked() || (is_entered && is_usable && !replaces) {
                answer = Some(Answer::Chosen(path.clone()));
            } else if is_entered && path.is_dir() {
                self.typed.clear();
                self.enter(&path);
            }
            self.wants_cursor |= is_entered;
            if ui.button("Cancel").clicked() {
                answer = Some(Answer::Cancelled);
            }
            if replaces {
                ui.colored_label(theme::WARNING, format!("{} exists already.", name_of(Some(&path))));
            } else if !(is_usable || path.is_dir()) {
                ui.weak("There is no such file.");
            }
        });
        answer
    }

    fn enter(&mut self, folder: &Path) {
        (self.folder, self.listing) = (folder.canonicalize().unwrap_or_else(|_| folder.into()), None);
    }

    /// The folders and the fitting files. Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let entries = self.listing.get_or_insert_with(|| entries(&self.folder, self.purpose.words().2));
        let (mut is_chosen, mut opened) = (false, None);
        egui::Frame::new().fill(theme::WELL).corner_radius(4).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(280.0).max_height(280.0);
            area.id_salt(&self.folder).show_rows(ui, theme::ROW_HEIGHT, entries.len(), |ui, rows| {
                for (is_folder, entry) in &entries[rows] {
                    let text = format!("{}  {entry}", if *is_folder { "🗀" } else { "🗋" });
                    let button = egui::Button::selectable(*entry == self.typed, text).right_text("");
                    let row = ui.add_sized([ui.available_width(), theme::ROW_HEIGHT], button);
                    match is_folder {
                        // The second click of a double-click would land in the folder that the first opened.
                        true if row.clicked() && !row.double_clicked() => opened = Some(self.folder.join(entry)),
                        false if row.double_clicked() => is_chosen = *entry == self.typed,
                        false if row.clicked() => self.typed.clone_from(entry),
                        _ => {}
                    }
                    self.wants_cursor |= row.clicked();
                }
            });
        });
        opened.inspect(|folder| self.enter(folder));
        is_chosen
    }
}

fn entries(folder: &Path, extensions: &[&str]) -> Vec<(bool, String)> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let listed = paths
        .map(|path| (path.is_dir(), path))
        .filter(|(is_folder, path)| *is_folder || extensions.is_empty() || has_extension(path, extensions));
    let named = listed.map(|(is_folder, path)| (is_folder, name_of(Some(&path))));
    let mut entries: Vec<_> = named.filter(|(_, name)| !name.starts_with('.')).collect();
    entries.sort_by_cached_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
    entries.splice(0..0, folder.parent().map(|_| (true, "..".to_owned())));
    entries
}

fn ask_system(
    ctx: &egui::Context,
    purpose: &Purpose,
    folder: &Path,
    name: &str,
) -> Receiver<(Option<PathBuf>, Duration)> {
    let (title, _, extensions) = purpose.words();
    // Some systems match a filter's case exactly.
    let either_case: Vec<String> = extensions.iter().flat_map(|e| [e.to_string(), e.to_uppercase()]).collect();
    let mut dialog = rfd::AsyncFileDialog::new().set_title(title);
    if !extensions.is_empty() {
        dialog = dialog.add_filter(extensions.join(", "), &either_case);
    }
    let (sender, receiver) = mpsc::channel();
    let (ctx, started) = (ctx.clone(), Instant::now());
    let choice: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match purpose.writes() {
        true => Box::pin(dialog.set_directory(folder).set_file_name(name).save_file()),
        false => Box::pin(dialog.set_directory(folder).pick_file()),
    };
    std::thread::spawn(move || {
        let path = pollster::block_on(choice).map(|file: rfd::FileHandle| file.path().to_owned());
        let _no_longer_wanted = sender.send((path, started.elapsed()));
        ctx.request_repaint();
    });
    receiver
}
