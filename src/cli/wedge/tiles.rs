//! The pictures of a wedge's variants on disk, and the sheet that is made of them.

use std::ops::RangeInclusive;
use std::path::Path;

use senrin_core::{Image, Result};
use senrin_io::Animation;

use super::vary::Variant;
use crate::Library;
use crate::cli::contact::ContactSheet;
use crate::cli::{Failure, interrupt, say};
use crate::target::{self, file_at, is_animation};

/// The most characters of a label that go into a file's name.
const LONGEST_NAME: usize = 60;

pub struct Tiles<'a> {
    sheet: &'a str,
    pub frames: RangeInclusive<i32>,
    /// For each variant, with `####` for the frame.
    pub files: Vec<String>,
}

impl<'a> Tiles<'a> {
    /// They have their values in their names, so that one from another wedge is not taken for one of these.
    pub fn new(sheet: &'a str, variants: &[Variant], frames: RangeInclusive<i32>) -> Self {
        let first = file_at(sheet, *frames.start());
        let stem = Path::new(sheet).file_stem().unwrap_or_default().to_string_lossy().replace('#', "");
        let folder = first.with_file_name(format!("{}_tiles", stem.trim_end_matches(['.', '_', '-'])));
        let file = |(variant, number): (&Variant, usize)| {
            let words = variant.settings.iter().zip(&variant.label).map(|((name, _), line)| {
                format!("{name}-{}", line[name.len()..].trim_start_matches(" = ").split(' ').next().unwrap_or_default())
            });
            let is_plain = |letter: char| letter.is_alphanumeric() || ".-".contains(letter);
            let name = Vec::from_iter(words).join("_").replace(|letter| !is_plain(letter), "_");
            let name = String::from_iter(name.chars().take(LONGEST_NAME));
            folder.join(format!("{number:03}_{name}.####.png")).display().to_string()
        };
        Self { sheet, frames, files: variants.iter().zip(1..).map(file).collect() }
    }

    pub fn has(&self, number: usize) -> bool {
        self.frames.clone().all(|frame| file_at(&self.files[number], frame).is_file())
    }

    /// Whether there are several variants, and no frame tells any two apart.
    pub fn are_all_alike(&self) -> bool {
        let is_alike = |frame: i32| {
            let mut pictures = self.files.iter().map(|file| std::fs::read(file_at(file, frame)).ok());
            let first = pictures.next().flatten();
            first.is_some() && pictures.all(|picture| picture == first)
        };
        self.files.len() > 1 && self.frames.clone().all(is_alike)
    }

    pub fn write_sheet(
        &self,
        variants: &[Variant],
        failed: &[usize],
        columns: usize,
        longest_side: u32,
        fps: f64,
    ) -> Result<(), Failure> {
        let (library, mut labels) = (Library::standard(), Vec::from_iter(variants.iter().map(|own| own.label.clone())));
        let is_there = Vec::from_iter((0..variants.len()).map(|number| !failed.contains(&number) && self.has(number)));
        let Some(first) = is_there.iter().position(|is_there| *is_there) else {
            return Err(Failure::Problem(format!(
                "there are no pictures such as {}; render them first",
                self.files[0]
            )));
        };
        for number in (0..variants.len()).filter(|number| !is_there[*number]) {
            if !failed.contains(&number) {
                say("warning", format!("{} is missing", self.files[number]));
            }
            labels[number].push("(no picture)".into());
        }
        let own_size = self.read(first, *self.frames.start(), None, &library)?.size().map(|side| side as u32);
        let size = target::fitted(own_size, longest_side).map(|side| side as usize);
        let sheet = ContactSheet::new(&labels, size, columns)?;

        let begin = || Animation::create(self.sheet.as_ref(), self.frames.clone(), fps);
        let mut animation = is_animation(self.sheet).then(begin).transpose()?;
        for frame in self.frames.clone() {
            let read =
                |number: usize| is_there[number].then(|| self.read(number, frame, Some(size), &library)).transpose();
            let picture = sheet.picture(&(0..variants.len()).map(read).collect::<Result<Vec<_>>>()?).into();
            let written = match &mut animation {
                Some(animation) => animation.push(&picture),
                None => senrin_io::write(&file_at(self.sheet, frame), &picture, &interrupt::has_come),
            };
            if interrupt::has_come() {
                return Err(Failure::Interrupted);
            }
            written?;
        }
        animation.as_ref().and_then(Animation::warning).inspect(|warning| say("warning", warning));
        Ok(animation.map_or(Ok(()), Animation::finish)?)
    }

    fn read(&self, number: usize, frame: i32, size: Option<[usize; 2]>, library: &Library) -> Result<Image> {
        let node = |name: &str| library.node_type(name).expect("a built-in node");
        let picture: Image =
            node("read_image").call(&[("file", file_at(&self.files[number], frame).as_path().into())])?;
        let Some([width, height]) = size.filter(|size| *size != picture.size()) else { return Ok(picture) };
        let [width, height] = [width, height].map(|side| (side as i32).into());
        node("resize_image").call(&[
            ("image", picture.into()),
            ("width", width),
            ("height", height),
            ("fit", "inside".into()),
        ])
    }
}
