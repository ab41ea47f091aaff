//! Pictures side by side, each over its label.

use senrin_core::glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use senrin_core::{Geometry, Image, Result, memory};

use crate::Library;

/// As shares of a picture's width.
const LINE_HEIGHT: f32 = 0.075;
const MARGIN: f32 = 0.045;
const TYPE_SIZE: f32 = 0.062;
const PAPER: Vec4 = Vec4::new(0.0015, 0.002, 0.004, 1.0);
const INK: Vec4 = Vec4::new(0.75, 0.77, 0.82, 1.0);
/// Along each side of a pixel.
const SAMPLES: usize = 4;

pub struct ContactSheet {
    tile: [usize; 2],
    columns: usize,
    label_height: usize,
    /// For each picture, how much of each pixel under it the letters cover.
    labels: Vec<Vec<f32>>,
}

impl ContactSheet {
    /// Each label is some lines. `tile` is the size of a picture.
    pub fn new(labels: &[Vec<String>], tile: [usize; 2], columns: usize) -> Result<Self> {
        let lines = labels.iter().map(Vec::len).max().unwrap_or(0);
        let label_height = ((MARGIN + LINE_HEIGHT * lines as f32) * tile[0] as f32) as usize;
        let mut sheet = Self { tile, columns: columns.clamp(1, labels.len().max(1)), label_height, labels: Vec::new() };
        let [width, height] = sheet.size(labels.len());
        memory::ensure(width as u64 * height as u64, 48, "pixels")?;
        let library = Library::standard();
        sheet.labels = labels.iter().map(|lines| sheet.lettering(lines, &library)).collect();
        Ok(sheet)
    }

    fn size(&self, count: usize) -> [usize; 2] {
        [self.columns * self.tile[0], count.div_ceil(self.columns) * (self.tile[1] + self.label_height)]
    }

    /// Takes a picture of the tiles' size for each label. One that is missing leaves a blank.
    pub fn picture(&self, pictures: &[Option<Image>]) -> Image {
        let ([width, height], [tile_width, tile_height]) = (self.size(self.labels.len()), self.tile);
        let row_height = tile_height + self.label_height;
        Image::from_fn(width, height, |x, y| {
            let (tile, x, y) = (y / row_height * self.columns + x / tile_width, x % tile_width, y % row_height);
            match pictures.get(tile) {
                Some(Some(picture)) if y < tile_height => picture.pixel(x, y) + PAPER * (1.0 - picture.pixel(x, y).w),
                Some(_) if y >= tile_height => PAPER.lerp(INK, self.labels[tile][(y - tile_height) * tile_width + x]),
                _ => PAPER,
            }
        })
    }

    fn lettering(&self, lines: &[String], library: &Library) -> Vec<f32> {
        let (text, width) = (library.node_type("text").expect("a built-in node"), self.tile[0] as f32);
        let set = |line: &str| text.call::<Geometry>(&[("text", line.into()), ("size", (TYPE_SIZE * width).into())]);
        let mut cover = vec![0.0; self.tile[0] * self.label_height];
        for (line, number) in lines.iter().zip(1..) {
            let letters = set(line).unwrap_or_else(|_| {
                super::say("warning", format!("the font cannot write all of `{line}`"));
                let known = |letter: char| if set(&letter.to_string()).is_ok() { letter } else { '?' };
                set(&String::from_iter(line.chars().take(200).map(known))).unwrap_or_default()
            });
            // A long line is set smaller, so that it fits.
            let scale = letters.bounds().map_or(1.0, |bounds| ((1.0 - MARGIN) * width / bounds.size().x).min(1.0));
            let start = Vec2::new(0.5, LINE_HEIGHT * number as f32) * width;
            let place = |point: Vec3| start + point.xz() * Vec2::new(scale, -scale);
            letters.triangles().iter().for_each(|&own| self.fill(letters.corners(own).map(place), &mut cover));
        }
        cover
    }

    fn fill(&self, corners: [Vec2; 3], cover: &mut [f32]) {
        let [a, b, c] = corners.map(|corner| corner * SAMPLES as f32);
        let extent = Vec2::new(self.tile[0] as f32, self.label_height as f32) * SAMPLES as f32;
        let [low, high] = [a.min(b).min(c), a.max(b).max(c).ceil()].map(|corner| corner.min(extent).as_usizevec2());
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let sample = Vec2::new(x as f32, y as f32) + 0.5;
            if [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).perp_dot(sample - from) < 0.0) {
                cover[y / SAMPLES * self.tile[0] + x / SAMPLES] += 1.0 / (SAMPLES * SAMPLES) as f32;
            }
        }
    }
}
