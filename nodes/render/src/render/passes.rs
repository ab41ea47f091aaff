//! The pictures that are read from a film.

use glam::{Vec3A, Vec4};
use senrin_core::{Image, Layer, Value};

use super::film::{self, Film};
use super::mattes::Labels;
use crate::trace::Seen;

/// A pixel's means.
pub type Reading = fn(&Pixel) -> Vec4;

/// Each pass with its channels in an EXR file.
pub const PASSES: &[(&str, &str, &str, Reading)] = &[
    ("diffuse", "RGB", "The diffuse light, plus the sky and emissive objects where the camera sees them.", |p| {
        p.light(p.seen.diffuse)
    }),
    ("specular", "RGB", "Highlights, reflections, metal, and what is seen in glass.", |p| p.light(p.seen.specular)),
    ("subsurface", "RGB", "The light from subsurface scattering.", |p| p.light(p.seen.subsurface)),
    ("shadow", "Y", "The shadows on the `ground`, as the fraction of its light that the objects block.", |p| {
        Vec3A::splat(p.shadow()).extend(1.0)
    }),
    ("alpha", "A", "The share of each pixel that objects cover.", |p| Vec4::splat(p.cover())),
    ("depth", "Z", "The Z depth: the distance along the view in metres, and 0 where there is no object.", |p| {
        p.of_objects(Vec3A::splat(p.seen.depth))
    }),
    ("normal", "XYZ", "The surface normals, in world space.", |p| p.of_objects(p.seen.normal)),
    ("albedo", "RGB", "The objects' colours with no lighting.", |p| (p.seen.albedo * p.per_sample).extend(p.cover())),
    ("motion", "XY", "Motion vectors, in pixels per frame, to the right and up.", |p| {
        (p.sums.travel * p.per_sample / p.shutter_frames.max(f32::MIN_POSITIVE)).extend(0.0).extend(1.0)
    }),
    ("noise", "RGB", "The estimated noise of each pixel, as a standard deviation. `denoise` uses it.", |p| {
        p.sums.variance().map(f32::sqrt).extend(1.0)
    }),
];

/// The picture, then each pass. `is_opaque` says that the sky is in it.
pub fn outputs(film: &Film, labels: &Labels, is_opaque: bool) -> Vec<Value> {
    let [width, height] = film.settings.camera.size();
    let read = |reading: Reading| {
        Image::from_fn(width, height, |x, y| {
            let (sums, shutter_frames) = (&film.pixels[y * width + x], film.settings.shutter.frames);
            reading(&Pixel { sums, seen: &sums.seen, per_sample: 1.0 / sums.samples as f32, shutter_frames, is_opaque })
        })
    };
    let layers =
        PASSES.iter().map(|&(name, channels, _, reading)| Layer { name: name.into(), channels, image: read(reading) });
    let image = layers.fold(read(|p| p.light(p.seen.light())), Image::with_layer);
    let passes = Vec::from_iter(image.layers().iter().map(|layer| layer.image.clone()));
    let image = if film.settings.has_mattes { labels.added_to(image, film) } else { image };
    std::iter::once(image).chain(passes).map(Value::from).collect()
}

pub struct Pixel<'a> {
    sums: &'a film::Pixel,
    seen: &'a Seen,
    shutter_frames: f32,
    per_sample: f32,
    is_opaque: bool,
}

impl Pixel<'_> {
    fn cover(&self) -> f32 {
        self.seen.cover * self.per_sample
    }

    fn shadow(&self) -> f32 {
        let [lit, open] = self.seen.ground_light;
        if open > 0.0 { (1.0 - lit / open).max(0.0) * self.seen.ground_cover * self.per_sample } else { 0.0 }
    }

    /// Every pass of light has the picture's alpha, so that any of them can stand for it.
    fn light(&self, sum: Vec3A) -> Vec4 {
        (sum * self.per_sample).extend(if self.is_opaque { 1.0 } else { (self.cover() + self.shadow()).min(1.0) })
    }

    fn of_objects(&self, sum: Vec3A) -> Vec4 {
        (sum / self.seen.cover.max(f32::MIN_POSITIVE)).extend(self.cover())
    }
}
