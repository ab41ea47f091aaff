//! A rendered output, made ready for the screen.

use std::sync::Arc;

use eframe::egui::{Color32, ColorImage};
use senrin_core::{Image, PortType, Value, memory};

use super::scene::developing_chain;
use super::worker::Job;
use crate::document::Resolved;
use crate::{Plan, Problem};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureOptions {
    pub stops: f32,
    /// The largest texture that the graphics card takes.
    pub longest_side: usize,
}

pub struct Picture {
    pub output: String,
    /// The full name of the node that the picture starts from, such as its renderer.
    pub source: Option<String>,
    pub image: Image,
    pub for_screen: Arc<ColorImage>,
    options: PictureOptions,
}

/// Of the output on show if that is an image, and else of the graph's first image.
pub(super) fn build(
    job: &Job<'_>,
    graph: &Resolved,
    shown: Option<&str>,
    options: PictureOptions,
    last: Option<Arc<Picture>>,
) -> Result<Option<Arc<Picture>>, Problem> {
    let mut names = shown.into_iter().chain(graph.outputs.iter().map(|output| output.name.as_str()));
    let is_image = |name: &&str| graph.find_output(name).is_ok_and(|(output, _)| output.port_type == PortType::Image);
    let Some(output) = names.find(is_image) else { return Ok(None) };
    let Value::Image(image) = job.previewing(output, options).evaluate_one(job.plan.feed(output))? else {
        return Ok(None);
    };
    Ok(Picture::of(job.plan, output, image, options, last))
}

impl Picture {
    /// `None` for an image with no pixels.
    pub(super) fn of(
        plan: &Plan,
        output: &str,
        image: Image,
        options: PictureOptions,
        last: Option<Arc<Self>>,
    ) -> Option<Arc<Self>> {
        image.pixels().first()?;
        let same = last.filter(|last| std::ptr::eq(last.image.pixels(), image.pixels()) && last.options == options);
        let for_screen = same.map_or_else(|| Arc::new(for_screen(&image, options)), |same| same.for_screen.clone());
        let source = developing_chain(plan, &plan.feed(output)).last().map(|step| step.name.clone());
        Some(Arc::new(Self { output: output.to_owned(), source, image, for_screen, options }))
    }
}

/// Over a dark checker if it has objects on a clear background. Light alone, which covers nothing, is shown over black.
pub fn for_screen(image: &Image, options: PictureOptions) -> ColorImage {
    let stride = image.width().max(image.height()).div_ceil(options.longest_side);
    let [width, height] = [image.width(), image.height()].map(|side| side.div_ceil(stride));
    let gain = options.stops.exp2();
    let (has_cover, square) = (image.pixels().iter().any(|pixel| pixel.w > 0.0), (width.max(height) / 48).max(1));
    let checker = |i: usize| if has_cover { [0.03, 0.045][(i % width / square + i / width / square) % 2] } else { 0.0 };
    let pixels = memory::filled(width * height, |i| {
        let light = image.pixel(i % width * stride, i / width * stride);
        let light = light * gain + checker(i) * (1.0 - light.w).max(0.0);
        let [red, green, blue] = light.truncate().to_array().map(eframe::egui::ecolor::gamma_u8_from_linear_f32);
        Color32::from_rgb(red, green, blue)
    });
    ColorImage::new([width, height], pixels)
}
