//! What a format's reader has besides the bytes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;
use senrin_core::{Progress, Result, Texels};
use senrin_storage::file;
use senrin_storage::references::locate;

use super::texture::Content;

pub struct Reading<'a> {
    pub path: &'a Path,
    pub folder: &'a Path,
    pub progress: Progress<'a>,
    warnings: Vec<String>,
    pub pictures: FxHashMap<(PathBuf, Content), Option<Arc<Texels>>>,
    /// In all the textures so far, since they are in memory together.
    pub texels: u64,
    /// To be taken from each position before it is rounded to 32 bits.
    pub origin: DVec3,
    pub wants_motion: bool,
    pub wants_curves: bool,
}

impl<'a> Reading<'a> {
    pub fn of(path: &'a Path, progress: Progress<'a>) -> Self {
        Self {
            path,
            folder: file::folder_of(path),
            progress,
            warnings: Vec::new(),
            pictures: FxHashMap::default(),
            texels: 0,
            origin: DVec3::ZERO,
            wants_motion: false,
            wants_curves: false,
        }
    }

    /// The warnings, which each name the file.
    pub fn finish(self) -> Vec<String> {
        self.warnings.iter().map(|warning| format!("{}: {warning}", self.path.display())).collect()
    }

    pub fn warn(&mut self, message: impl ToString) {
        const MOST_WARNINGS: usize = 20;
        let message = message.to_string();
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&message) {
            self.warnings.push(message);
        }
    }

    /// The file that another, which lies in `folder`, names.
    pub fn locate(&mut self, folder: &Path, name: &str) -> PathBuf {
        let (path, warning) = locate(folder, name);
        warning.inspect(|warning| self.warn(warning));
        path
    }

    /// Call it at every step of a long loop; it reports and checks for cancellation now and then.
    #[inline]
    pub fn tick(&self, step: usize, done: usize, total: usize) -> Result<()> {
        if step.is_multiple_of(1 << 14) { self.progress.report(done, total) } else { Ok(()) }
    }
}
