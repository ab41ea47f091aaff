//! The filmed picture that a shot is laid over, which the quick view shows too.

use std::sync::Arc;

use eframe::egui::ColorImage;
use senrin_core::{Image, PortRole};

use super::picture::{PictureOptions, for_screen};
use super::scene::developing_chain;
use super::worker::Job;
use crate::Plan;
use crate::eval::{Feed, Step};

const OPTIONS: PictureOptions = PictureOptions { stops: 0.0, longest_side: 2048 };

#[derive(Clone)]
pub struct Plate {
    image: Image,
    pub for_screen: Arc<ColorImage>,
}

/// The picture from a file that a step lays its own over.
pub(super) fn under<'a>(plan: &Plan, step: &'a Step) -> Option<&'a Feed> {
    let is_plate = |step: &&Step| step.node.outputs.iter().any(|output| output.role == Some(PortRole::Plate));
    step.feed("background").filter(|feed| developing_chain(plan, feed).last().is_some_and(is_plate))
}

pub(super) fn behind(job: &Job<'_>, chain: &[&Step], last: Option<&Plate>) -> Option<Plate> {
    let feed = chain.iter().find_map(|step| under(job.plan, step))?;
    let image: Image =
        job.evaluate_one(feed.clone()).ok()?.get().ok().filter(|own: &Image| !own.pixels().is_empty())?;
    let same = last.filter(|last| std::ptr::eq(last.image.pixels(), image.pixels())).cloned();
    Some(same.unwrap_or_else(|| Plate { for_screen: Arc::new(for_screen(&image, OPTIONS)), image }))
}
