//! Opening, saving and leaving a graph, without ever losing work.

mod autosave;
mod packing;
mod picker;
mod prompts;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use autosave::{Autosave, Orphan};
use eframe::egui::{self, ViewportCommand};
use packing::Packing;
pub use picker::Purpose;
use picker::{Answer, Picker};
use senrin_core::{PortType, Value};
use senrin_storage::sequence;

use super::backup::keep_comments;
use super::session::ports::Port;
use super::session::{Session, ShowFile};
use super::wording::name_of;
use crate::{Binding, Document, Graph, GraphOutput, Library, Problem};

const FIRST_EXAMPLE: &str = "firework_animated";
/// The graph input that a dropped mesh goes to.
const MESH: &str = "mesh";
const MOST_RECENT: usize = 10;

/// What takes the place of the open graph.
pub enum Destination {
    Blank,
    File(PathBuf),
    /// An example or a preset.
    BuiltIn(String),
    FireworkOf(PathBuf),
    Recovered(Orphan),
    Exit,
}

/// What the rest of the window must act on.
pub enum Picked {
    Session(Box<Session>),
    ExportFile(PathBuf),
    ImageFile(PathBuf),
    ShowFile(ShowFile, PathBuf),
}

pub struct Files {
    pub recent: Vec<PathBuf>,
    system_dialogs: bool,
    picker: Option<Picker>,
    packing: Option<Packing>,
    /// Waits until the open graph's changes are saved or given up.
    destination: Option<Destination>,
    may_close: bool,
    /// The graph's file, and its time of change when it was opened or saved.
    known_file: Option<(PathBuf, Option<SystemTime>)>,
    is_asking_to_overwrite: bool,
    autosave: Autosave,
    orphans: Vec<Orphan>,
}

pub fn first_session(library: Library) -> Session {
    let mut session = example(FIRST_EXAMPLE, library).expect("a built-in example");
    session.is_playing = true;
    session
}

fn example(name: &str, library: Library) -> Result<Session, Problem> {
    Ok(Session::new(library.graph(name).unwrap_or_else(|| Graph::load(name))?, library, super::canvas::placing))
}

fn changed_at(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// Numbered files of these kinds are versions, as `splash_v002.abc` is, and not frames.
const HOLD_EVERY_FRAME: &[&str] = &["gltf", "glb", "fbx", "usd", "usda", "usdc", "usdz", "abc", "simcache"];

const PICTURES: &[&str] = &["png", "jpg", "jpeg", "webp", "tga", "bmp", "tif", "tiff", "exr", "hdr"];
/// Fewer numbered pictures than this are a set of textures, and no plate.
const FEWEST_IN_A_PLATE: usize = 12;

fn holds_frames(pattern: &Path) -> bool {
    let is_whole = [HOLD_EVERY_FRAME, senrin_io::MOVIE_EXTENSIONS, senrin_io::SOUND_EXTENSIONS].concat();
    let is_set = has_extension(pattern, PICTURES) && sequence::files_of(pattern).len() < FEWEST_IN_A_PLATE;
    !has_extension(pattern, &is_whole) && !is_set
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

fn as_saved(session: &Session) -> Graph {
    let mut graph = session.document().graph().at_frame(session.frame);
    if let Some((node, output)) = session.stand_in_output() {
        graph.outputs.insert(output.clone(), GraphOutput::new(Binding::wire(&node, &output)));
    }
    graph
}

fn takes_mesh(document: &Document) -> bool {
    document.inputs().iter().any(|input| input.name == MESH && input.port_type == PortType::File)
}

impl Files {
    pub fn new(recovery_folder: Option<PathBuf>, system_dialogs: bool) -> Self {
        Self {
            recent: Vec::new(),
            system_dialogs,
            picker: None,
            packing: None,
            destination: None,
            may_close: false,
            known_file: None,
            is_asking_to_overwrite: false,
            orphans: recovery_folder.as_deref().map(Orphan::find_all).unwrap_or_default(),
            autosave: Autosave::new(recovery_folder),
        }
    }

    pub fn go(&mut self, destination: Destination) {
        self.destination = Some(destination);
    }

    /// Whether another graph is waiting to be opened.
    pub fn is_leaving(&self) -> bool {
        self.destination.is_some()
    }

    pub fn may_close(&self) -> bool {
        self.may_close
    }

    pub fn is_picking(&self) -> bool {
        self.picker.is_some()
    }

    pub fn is_writing(&self) -> bool {
        self.autosave.is_behind() || self.packing.is_some()
    }

    pub fn pick(&mut self, ctx: &egui::Context, purpose: Purpose, session: &Session) {
        let named = match &purpose {
            Purpose::Mesh => session.file_on(&Port::OfGraph(MESH.into())),
            Purpose::Port(port, ..) => session.file_on(port),
            _ => None,
        };
        let near = named.as_ref().or(session.path.as_ref()).or(self.recent.first());
        let folder = near.and_then(|file| std::path::absolute(file).ok()?.parent()?.canonicalize().ok());
        let folder = folder.or_else(|| std::env::current_dir().ok());
        self.picker = Some(Picker::new(ctx, purpose, &folder.unwrap_or_default(), session, self.system_dialogs));
    }

    pub fn save(&mut self, ctx: &egui::Context, session: &mut Session) {
        match &self.known_file {
            None => self.pick(ctx, Purpose::SaveAs, session),
            Some((path, known)) if changed_at(path).is_some_and(|now| Some(now) != *known) => {
                self.is_asking_to_overwrite = true;
            }
            Some((path, _)) => self.write(path.clone(), session),
        }
    }

    /// A graph is opened. A mesh goes into the open graph if that has an input for one, and else into a new firework.
    pub fn take_dropped(&mut self, path: PathBuf, session: &mut Session) {
        if has_extension(&path, picker::GRAPHS) {
            self.go(Destination::File(path));
        } else if !has_extension(&path, senrin_io::MESH_EXTENSIONS) {
            session.complain(format!(
                "{} is neither a graph nor a model that can be read: {}",
                name_of(Some(&path)),
                senrin_io::MESH_EXTENSIONS.join(", ")
            ));
        } else if takes_mesh(session.document()) {
            session.leave_to(0);
            session.edit(session.setting(&Port::OfGraph(MESH.into()), &path.as_path().into()));
        } else {
            self.go(Destination::FireworkOf(path));
        }
    }

    /// Shows whichever question is open.
    pub fn show(&mut self, ctx: &egui::Context, session: &mut Session, is_exporting: bool) -> Option<Picked> {
        if self.known_file.as_ref().map(|known| &known.0) != session.path.as_ref() {
            self.remember(session.path.clone());
        }
        self.autosave.follow(session);
        self.packing.take_if(|packing| !packing.show(ctx, session));
        let stops_export = is_exporting && matches!(self.destination, Some(Destination::Exit));
        if self.picker.is_some() {
            self.follow_picker(ctx, session)
        } else if self.is_asking_to_overwrite {
            self.ask_to_overwrite(ctx, session);
            None
        } else if self.destination.is_none() {
            self.offer_recovery(ctx);
            None
        } else if !(session.is_unsaved() || stops_export) || self.may_leave(ctx, session, stops_export) {
            let arrived = self.arrive(ctx, session.document().library().clone());
            arrived.map_err(|problem| session.complain(problem)).ok()?.map(|next| Picked::Session(Box::new(next)))
        } else {
            None
        }
    }

    fn remember(&mut self, path: Option<PathBuf>) {
        self.recent.retain(|other| Some(other) != path.as_ref());
        self.recent.splice(0..0, path.clone());
        self.recent.truncate(MOST_RECENT);
        self.known_file = path.map(|path| (path.clone(), changed_at(&path)));
    }

    fn write(&mut self, path: PathBuf, session: &mut Session) {
        let presets = session.changed_presets();
        let presets_saved = session.save_presets();
        let (graph, stand_in) = (as_saved(session), session.stand_in_output());
        match keep_comments(&path, &graph).and_then(|copy| graph.save(&path).map(|()| copy)) {
            Ok(copy) => {
                let writes = stand_in.as_ref().map(|(node, _)| format!(", with `{node}` as its output"));
                let presets = (!presets.is_empty()).then(|| format!(" and {}", presets.join(", ")));
                session.mark_saved(path.clone(), stand_in);
                let aside = copy.map(|copy| {
                    format!(". Saving drops comments, so the old file is kept as {}", name_of(Some(&copy)))
                });
                session.inform(format!(
                    "Saved {}{}",
                    session.name(),
                    String::from_iter(presets.into_iter().chain(writes).chain(aside))
                ));
                if let Err(problem) = presets_saved {
                    session
                        .warn(format!("Saved {}. It keeps your changes to a preset, since: {problem}", session.name()));
                }
                self.remember(Some(path));
            }
            Err(problem) => {
                session.complain(format!("Not saved: {problem}"));
                self.destination = None;
            }
        }
    }

    fn follow_picker(&mut self, ctx: &egui::Context, session: &mut Session) -> Option<Picked> {
        let answer = self.picker.as_mut()?.show(ctx)?;
        ctx.request_repaint();
        let purpose = self.picker.take()?.purpose;
        let Answer::Chosen(path) = answer else {
            self.destination = None;
            return None;
        };
        match purpose {
            Purpose::Open => self.go(Destination::File(path)),
            Purpose::Mesh => self.take_dropped(path, session),
            Purpose::SaveAs => self.write(path, session),
            Purpose::Port(port, _, plays_sequences) => {
                let sequence = sequence::sequence_of(&path).filter(|pattern| plays_sequences && holds_frames(pattern));
                session.edit(session.setting(&port, &Value::from(sequence.unwrap_or(path).as_path())));
            }
            Purpose::Pack => {
                let document = Document::new(as_saved(session), session.document().library().clone());
                self.packing = Some(Packing::start(document, path, session.stem()));
            }
            Purpose::Preset(nodes) => super::presets::relink(session, &nodes, &path),
            Purpose::Export(_) => return Some(Picked::ExportFile(path)),
            Purpose::Show(kind) => return Some(Picked::ShowFile(kind, path)),
            Purpose::Image => return Some(Picked::ImageFile(path)),
        }
        None
    }

    fn arrive(&mut self, ctx: &egui::Context, library: Library) -> Result<Option<Session>, Problem> {
        ctx.request_repaint();
        let mut is_overtaken = false;
        let session = match self.destination.take() {
            None => return Ok(None),
            Some(Destination::Blank) => Session::new(Graph::default(), library, super::canvas::placing),
            Some(Destination::File(path)) => Session::new(Graph::load(path)?, library, super::canvas::placing),
            Some(Destination::BuiltIn(name)) => example(&name, library)?,
            Some(Destination::FireworkOf(mesh)) => {
                let mut session = first_session(library);
                self.take_dropped(mesh, &mut session);
                session
            }
            Some(Destination::Recovered(orphan)) => {
                let graph = Graph::load(&orphan.graph)?.belonging_to(orphan.original.as_deref());
                let mut session = Session::new(graph, library, super::canvas::placing);
                session.mark_recovered(orphan.original.clone());
                is_overtaken = orphan.original.as_deref().and_then(changed_at) > changed_at(&orphan.graph);
                self.autosave.adopt(orphan);
                session
            }
            Some(Destination::Exit) => {
                self.may_close = true;
                self.autosave.give_up();
                ctx.send_viewport_cmd(ViewportCommand::Close);
                return Ok(None);
            }
        };
        self.remember(session.path.clone());
        // The file was saved after the work that was recovered, so saving over it must ask.
        if let Some((_, changed)) = self.known_file.as_mut().filter(|_| is_overtaken) {
            *changed = None;
        }
        Ok(Some(session))
    }
}
