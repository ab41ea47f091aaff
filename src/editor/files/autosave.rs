//! A copy of unsaved work, kept on disk for as long as it is unsaved.
//!
//! Each window has a folder of its own, and holds a lock in it. The system lets go of the lock when the
//! process ends, however it ends, so a copy in an unlocked folder was left by a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use crate::Graph;
use crate::document::Resolved;
use crate::editor::session::Session;

const GRAPH: &str = "graph.ron";
/// Holds the path of the file that the work belongs to.
const ORIGINAL: &str = "original.txt";
const LOCK: &str = "lock";
/// So that a drag does not write on every frame.
const PAUSE: Duration = Duration::from_millis(300);

enum Message {
    Keep(Box<Graph>, Option<PathBuf>),
    Remove,
    /// To be discarded once the work is safe under this window's name.
    Adopt(Orphan),
}

pub struct Autosave {
    writer: Option<(Sender<Message>, JoinHandle<()>)>,
    unwritten: Arc<AtomicUsize>,
    failures: Receiver<String>,
    kept: Option<Weak<Resolved>>,
    is_given_up: bool,
}

impl Autosave {
    pub fn new(root: Option<PathBuf>) -> Self {
        let ((sender, messages), (failure, failures)) = (mpsc::channel(), mpsc::channel());
        let unwritten = Arc::new(AtomicUsize::new(0));
        let count = unwritten.clone();
        let writer = root.map(|root| (sender, std::thread::spawn(move || serve(&root, &messages, &count, &failure))));
        Self { writer, unwritten, failures, kept: None, is_given_up: false }
    }

    /// Call on every frame.
    pub fn follow(&mut self, session: &mut Session) {
        let snapshot = Arc::downgrade(&session.document().snapshot());
        if !session.is_unsaved() || self.is_given_up {
            self.kept.take().inspect(|_| self.send(Message::Remove));
        } else if !self.kept.as_ref().is_some_and(|kept| kept.ptr_eq(&snapshot)) {
            self.kept = Some(snapshot);
            self.send(Message::Keep(
                Box::new(session.document().graph().at_frame(session.frame)),
                session.path.clone(),
            ));
        }
        if let Ok(failure) = self.failures.try_recv() {
            session.complain(format!("Autosave is not working, so save often: {failure}"));
        }
    }

    pub fn give_up(&mut self) {
        self.is_given_up = true;
        self.send(Message::Remove);
    }

    pub fn adopt(&self, orphan: Orphan) {
        self.send(Message::Adopt(orphan));
    }

    pub fn is_behind(&self) -> bool {
        self.unwritten.load(Ordering::Relaxed) > 0
    }

    fn send(&self, message: Message) {
        if let Some((sender, _)) = &self.writer {
            self.unwritten.fetch_add(1, Ordering::Relaxed);
            let _gone_only_after_a_panic = sender.send(message);
        }
    }
}

/// Finishes writing, even when a panic is what ends the window.
impl Drop for Autosave {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            let _nothing_more_to_do = thread.join();
        }
    }
}

fn serve(root: &Path, messages: &Receiver<Message>, unwritten: &AtomicUsize, failure: &Sender<String>) {
    let moment = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let folder = root.join(format!("{moment}-{}", std::process::id()));
    let (mut lock, mut adopted, mut has_failed) = (None, None, false);
    while let Ok(first) = messages.recv() {
        let (mut latest, mut count) = (None, 0);
        for message in std::iter::once(first).chain(messages.try_iter()) {
            count += 1;
            match message {
                Message::Adopt(orphan) => (adopted, latest) = (Some(orphan), None),
                other => latest = Some(other),
            }
        }
        match latest {
            Some(Message::Keep(graph, original)) => match keep(&folder, &mut lock, &graph, original.as_deref()) {
                Ok(()) => adopted.take().into_iter().for_each(Orphan::discard),
                Err(error) if !std::mem::replace(&mut has_failed, true) => drop(failure.send(error.to_string())),
                Err(_) => {}
            },
            Some(Message::Remove) => {
                lock = None;
                adopted.take().into_iter().for_each(Orphan::discard);
                let _may_never_have_been_made = fs::remove_dir_all(&folder);
            }
            _ => {}
        }
        unwritten.fetch_sub(count, Ordering::Relaxed);
        std::thread::sleep(PAUSE);
    }
}

fn keep(
    folder: &Path,
    lock: &mut Option<File>,
    graph: &Graph,
    original: Option<&Path>,
) -> Result<(), Box<dyn std::error::Error>> {
    if lock.is_none() {
        fs::create_dir_all(folder)?;
        lock.insert(File::create(folder.join(LOCK))?).lock()?;
    }
    let original = original.and_then(Path::to_str).unwrap_or_default();
    senrin_storage::write_atomically(&folder.join(ORIGINAL), |file| file.write_all(original.as_bytes()))?;
    // With absolute paths, since this folder is gone once the work is recovered.
    Ok(graph.with_absolute_paths().save(folder.join(GRAPH))?)
}

/// Work that a crash left behind. Holding it keeps other windows from offering it too.
pub struct Orphan {
    pub graph: PathBuf,
    pub original: Option<PathBuf>,
    pub age: Duration,
    lock: File,
}

impl Orphan {
    /// The newest last.
    pub fn find_all(root: &Path) -> Vec<Self> {
        let folders = fs::read_dir(root).into_iter().flatten().flatten();
        let mut orphans: Vec<Self> = folders.filter_map(|folder| Self::claim(&folder.path())).collect();
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.age));
        orphans
    }

    fn claim(folder: &Path) -> Option<Self> {
        let graph = folder.join(GRAPH);
        let age = super::changed_at(&graph)?.elapsed().unwrap_or_default();
        let lock = File::options().write(true).open(folder.join(LOCK)).ok()?;
        lock.try_lock().ok()?;
        let original = fs::read_to_string(folder.join(ORIGINAL)).ok().filter(|path| !path.is_empty());
        Some(Self { graph, original: original.map(PathBuf::from), age, lock })
    }

    pub fn discard(self) {
        drop(self.lock);
        let _offered_again_if_it_stays = self.graph.parent().map(fs::remove_dir_all);
    }
}
