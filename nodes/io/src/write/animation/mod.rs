//! Many frames in one file. Each is encoded as it comes, so only a flipbook's memory grows with the length.

mod apng;
mod flipbook;
mod gif;
mod mp4;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use senrin_core::{Camera, Geometry, Image, Result, Value, bail, memory};
use senrin_storage::atomic::{self, Unfinished};
use senrin_storage::frozen;

use super::{Format, alembic, png, usd, vat};
use crate::Sound;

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

type Start = Box<dyn Fn(File, Shape) -> io::Result<Box<dyn Encoder>> + Send + Sync>;

enum Sink {
    /// The encoder is started by the first frame, which gives the size.
    Pictures(Start, Option<Box<dyn Encoder>>),
    Sheet(Option<flipbook::Sheet>),
    Geometry(frozen::Writer),
    /// With its first frame.
    Usd(Box<usd::Writer>, i32),
    Alembic(Box<alembic::Writer>),
    Vat(Box<vat::Writer>),
}

impl Sink {
    /// For a format that needs no encoder of pictures.
    fn of(format: Format, file: &Unfinished, frames: RangeInclusive<i32>, fps: f64) -> io::Result<Self> {
        let first = *frames.start();
        Ok(match format {
            Format::Flipbook => Self::Sheet(None),
            Format::Usda => Self::Usd(usd::Writer::new(file.folder().into(), frames, fps).into(), first),
            Format::Alembic => Self::Alembic(alembic::Writer::new(file.as_file().try_clone()?, first, fps)?.into()),
            Format::Vat => Self::Vat(vat::Writer::new(file.folder(), frames.count(), fps)?.into()),
            _ => Self::Geometry(frozen::Writer::new(file.as_file().try_clone()?, frames, fps)?),
        })
    }
}

/// A file of many frames that is being written. Until it is finished, whatever is at its path is left as it was.
pub struct Animation {
    path: PathBuf,
    sink: Sink,
    format: Format,
    warning: Option<String>,
    file: Unfinished,
    shape: Shape,
    pushed: u32,
}

impl Animation {
    /// Fails now, before any frame is computed, if the file cannot be made.
    pub fn create(path: &Path, frames: RangeInclusive<i32>, fps: f64) -> Result<Self> {
        Self::with_sound(path, frames, fps, None)
    }

    /// The same, with the part of a sound that those frames cover, if the format holds sound.
    pub fn with_sound(path: &Path, frames: RangeInclusive<i32>, fps: f64, sound: Option<Arc<Sound>>) -> Result<Self> {
        let format = Format::of(path)?;
        let begin = || {
            let mut warning = None;
            let start: Option<Start> = match format {
                Format::Gif => gif::check(fps).map(|()| Some(Box::new(gif::start) as Start))?,
                Format::Apng => Some(Box::new(apng::start)),
                Format::Mp4 => {
                    let codec = mp4::Codec::best()?;
                    warning = codec.warning();
                    let start = (f64::from(*frames.start()) - 1.0) / fps;
                    Some(Box::new(move |file, shape| {
                        mp4::start(file, shape, codec, sound.as_deref().map(|own| (own, start)))
                    }))
                }
                Format::Simcache | Format::Flipbook | Format::Usda | Format::Alembic | Format::Vat => None,
                _ => bail!("this kind of file holds one frame"),
            };
            let (file, shape) =
                (Unfinished::begin(path)?, Shape { width: 0, height: 0, frames: frames.clone().count() as u32, fps });
            let sink =
                start.map_or_else(|| Sink::of(format, &file, frames, fps), |start| Ok(Sink::Pictures(start, None)));
            let sink = sink.map_err(atomic::explain)?;
            Ok(Self { path: path.to_owned(), sink, format, warning, file, shape, pushed: 0 })
        };
        begin().map_err(|error| error.within(path.display()))
    }

    /// What the user should know about how it is written, so far.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    pub fn push(&mut self, frame: &Value) -> Result<()> {
        self.push_through(frame, None)
    }

    /// With a camera, for the formats that hold one.
    pub fn push_through(&mut self, frame: &Value, camera: Option<Camera>) -> Result<()> {
        let encoded =
            super::make_room(self.format, frame).and_then(|()| memory::guarded(|| self.encode(frame, camera)));
        encoded.map(|()| self.pushed += 1).map_err(|error| error.within(self.path.display()))
    }

    pub fn finish(self) -> Result<()> {
        let is_whole = self.pushed == self.shape.frames;
        let mut out = BufWriter::new(self.file.as_file());
        let (mut description, mut beside) = (None, Vec::new());
        let finished = match self.sink {
            Sink::Sheet(Some(sheet)) if is_whole => {
                description = Some(sheet.description(&self.path.file_name().unwrap_or_default().to_string_lossy()));
                sheet.write(&mut out)
            }
            Sink::Usd(writer, _) if is_whole => writer.finish(false, &mut out),
            Sink::Alembic(writer) if is_whole => writer.finish(),
            Sink::Vat(writer) if is_whole => writer.finish(&self.path, &mut out).map(|files| beside = files),
            Sink::Pictures(_, Some(encoder)) if is_whole => encoder.finish(),
            Sink::Geometry(writer) if is_whole => writer.finish(),
            _ => bail!("{}: it was given {} of its {} frames", self.path.display(), self.pushed, self.shape.frames),
        };
        let finished = finished.and_then(|()| out.flush());
        drop(out);
        finished
            .and_then(|()| self.file.commit())
            .and_then(|()| beside.into_iter().try_for_each(Unfinished::commit))
            .map_err(|error| atomic::explain(error).within(self.path.display()))?;
        // After the sheet, which is far likelier to fill the disk.
        description.map_or(Ok(()), |text| {
            atomic::write_atomically(&self.path.with_extension("json"), |out| writeln!(out, "{text:#}"))
        })
    }

    fn encode(&mut self, frame: &Value, camera: Option<Camera>) -> Result<()> {
        let mut image = || {
            let image: Image = frame.get()?;
            super::check_image(&image)?;
            let (width, height) = (image.width() as u32, image.height() as u32);
            if self.pushed == 0 {
                self.shape = Shape { width, height, ..self.shape };
            }
            let Shape { width: first_width, height: first_height, .. } = self.shape;
            if (width, height) != (first_width, first_height) {
                bail!("this frame is {width} by {height} pixels, and the first was {first_width} by {first_height}");
            }
            Ok((image, self.shape))
        };
        let geometry = || {
            let geometry: Geometry = super::real_copies(self.format, frame)?.as_ref().unwrap_or(frame).get()?;
            super::check_geometry(&geometry).map(|()| geometry)
        };
        let mut warn = |warning: Option<&str>| self.warning = warning.map(String::from).or(self.warning.take());
        match &mut self.sink {
            Sink::Alembic(writer) => {
                let warnings = writer.push(&geometry()?, camera).map_err(atomic::explain)?;
                warn((!warnings.is_empty()).then_some(&warnings.join(". ")));
                Ok(())
            }
            Sink::Vat(writer) => writer.push(&geometry()?).map(&mut warn),
            Sink::Geometry(writer) => writer.push(frame.get()?).map_err(atomic::explain),
            Sink::Usd(writer, first) => {
                writer.push(*first + self.pushed as i32, &geometry()?, camera).map_err(atomic::explain)
            }
            Sink::Sheet(sheet) => {
                let (image, shape) = image()?;
                let begun = sheet.take().map_or_else(|| flipbook::Sheet::new(shape), Ok)?;
                sheet.insert(begun).place(self.pushed as usize, &image);
                Ok(())
            }
            Sink::Pictures(start, encoder) => {
                let (image, shape) = image()?;
                let begun = encoder.take().map_or_else(|| start(self.file.as_file().try_clone()?, shape), Ok);
                encoder.insert(begun.map_err(atomic::explain)?).push(&png::opaque(&image)).map_err(atomic::explain)
            }
        }
    }
}
