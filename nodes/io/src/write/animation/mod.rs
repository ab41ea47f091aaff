//! Many frames in one file. Each is encoded as it comes, so memory does not grow with the length.

mod apng;
mod gif;
mod mp4;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use senrin_core::{Image, Result, Value, bail};

use super::{Format, atomic, png};

/// What an encoder is told before its first frame.
#[derive(Clone, Copy)]
struct Shape {
    width: u32,
    height: u32,
    frames: u32,
    fps: f64,
}

trait Encoder: Send {
    /// sRGB, in rows from the top.
    fn push(&mut self, pixels: &[[u8; 3]]) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<()>;
}

type Start = fn(File, Shape) -> io::Result<Box<dyn Encoder>>;

/// A GIF, APNG or MP4 file being written. Until it is finished, whatever is at its path is left as it was.
pub struct Animation {
    path: PathBuf,
    start: Start,
    /// Started by the first frame, which gives the size.
    encoder: Option<Box<dyn Encoder>>,
    file: AtomicWriteFile,
    shape: Shape,
    pushed: u32,
}

impl Animation {
    /// Fails now, before any frame is computed, if the file cannot be made.
    pub fn create(path: &Path, frames: u32, fps: f64) -> Result<Self> {
        let format = Format::of(path)?;
        let begin = || {
            let start: Start = match format {
                Format::Gif => gif::check(fps).map(|()| gif::start)?,
                Format::Apng => apng::start,
                Format::Mp4 => mp4::check().map(|()| mp4::start)?,
                _ => bail!("this kind of file holds one frame"),
            };
            let shape = Shape { width: 0, height: 0, frames, fps };
            Ok(Self { path: path.to_owned(), start, encoder: None, file: atomic::begin(path)?, shape, pushed: 0 })
        };
        begin().map_err(|error| error.within(path.display()))
    }

    pub fn push(&mut self, frame: &Value) -> Result<()> {
        frame.get().and_then(|image| self.encode(&image)).map_err(|error| error.within(self.path.display()))
    }

    pub fn finish(self) -> Result<()> {
        let Some(encoder) = self.encoder.filter(|_| self.pushed == self.shape.frames) else {
            bail!("{}: it was given {} of its {} frames", self.path.display(), self.pushed, self.shape.frames);
        };
        let finished = encoder.finish().and_then(|()| atomic::commit(self.file));
        finished.map_err(|error| atomic::explain(error).within(self.path.display()))
    }

    fn encode(&mut self, image: &Image) -> Result<()> {
        super::check_image(image)?;
        let (width, height) = (image.width() as u32, image.height() as u32);
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            none => {
                self.shape = Shape { width, height, ..self.shape };
                let started = self.file.as_file().try_clone().and_then(|file| (self.start)(file, self.shape));
                none.insert(started.map_err(atomic::explain)?)
            }
        };
        let Shape { width: first_width, height: first_height, .. } = self.shape;
        if (width, height) != (first_width, first_height) {
            bail!("this frame is {width} by {height} pixels, and the first was {first_width} by {first_height}");
        }
        encoder.push(&png::opaque(image)).map_err(atomic::explain)?;
        self.pushed += 1;
        Ok(())
    }
}
