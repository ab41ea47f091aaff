use std::sync::Arc;

use glam::Vec4;
use rayon::prelude::*;

use crate::memory;

/// Linear RGBA pixels with premultiplied alpha, in rows from the top. Cloning shares them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Image {
    width: usize,
    height: usize,
    pixels: Arc<Vec<Vec4>>,
    layers: Vec<Layer>,
    notes: Vec<(String, Arc<str>)>,
}

/// A further picture that travels with an image, and goes into its EXR file.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub name: String,
    /// A letter for each component that counts, such as `RGB` or `Z`.
    pub channels: &'static str,
    pub image: Image,
}

impl Image {
    /// Panics unless there are `width * height` pixels.
    pub fn new(width: usize, height: usize, pixels: Vec<Vec4>) -> Self {
        assert_eq!(pixels.len(), width * height, "the pixels do not fill the image");
        Self { width, height, pixels: Arc::new(pixels), layers: Vec::new(), notes: Vec::new() }
    }

    /// The image whose pixel at column `x` and row `y` is `pixel(x, y)`, computed in parallel.
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Vec4 + Sync) -> Self {
        Self::new(width, height, memory::filled(width * height, |i| pixel(i % width, i / width)))
    }

    /// The image whose rows are written by `fill(y, row)`, in parallel. They start clear.
    #[doc(hidden)]
    pub fn from_rows(width: usize, height: usize, fill: impl Fn(usize, &mut [Vec4]) + Sync) -> Self {
        let mut pixels = memory::zeroed(width * height);
        pixels.par_chunks_mut(width.max(1)).enumerate().for_each(|(y, row)| fill(y, row));
        Self::new(width, height, pixels)
    }

    #[doc(hidden)]
    pub fn row(&self, y: usize) -> &[Vec4] {
        &self.pixels[y * self.width..][..self.width]
    }

    pub fn map(&self, change: impl Fn(Vec4) -> Vec4 + Sync) -> Self {
        Self::new(self.width, self.height, memory::filled(self.pixels.len(), |i| change(self.pixels[i])))
    }

    /// Adds a layer, or replaces the one of that name. Panics unless it is the image's size.
    pub fn with_layer(mut self, mut layer: Layer) -> Self {
        assert_eq!(layer.image.size(), self.size(), "layer `{}` is not the size of its image", layer.name);
        layer.image.layers.clear();
        self.layers.retain(|other| other.name != layer.name);
        self.layers.push(layer);
        self
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Adds text that describes its layers, and goes into the header of its EXR file.
    #[doc(hidden)]
    pub fn with_note(mut self, name: String, text: &str) -> Self {
        self.notes.push((name, text.into()));
        self
    }

    #[doc(hidden)]
    pub fn notes(&self) -> &[(String, Arc<str>)] {
        &self.notes
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.pixels()) * (1 + self.layers.len())
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn pixels(&self) -> &[Vec4] {
        &self.pixels
    }

    #[inline]
    pub fn pixel(&self, x: usize, y: usize) -> Vec4 {
        self.pixels[y * self.width + x]
    }
}
