//! The filmed picture that a shot is laid over, which the quick view shows too.

use std::sync::Arc;

use eframe::egui::ColorImage;
use senrin_core::{Image, PortRole, PortType};

use super::picture::{PictureOptions, for_screen};
use super::scene::developing_chain;
use super::worker::Job;
use crate::eval::Step;

const OPTIONS: PictureOptions = PictureOptions { stops: 0.0, longest_side: 2048 };

#[derive(Clone)]
pub struct Plate {
    image: Image,
    pub for_screen: Arc<ColorImage>,
}

/// The last picture from a file that joins the chain as a background.
pub(super) fn behind(job: &Job<'_>, chain: &[&Step], last: Option<&Plate>) -> Option<Plate> {
    let is_plate = |step: &&Step| step.node.outputs.iter().any(|output| output.role == Some(PortRole::Plate));
    let joining = chain.iter().flat_map(|step| step.feeds_of(PortType::Image).skip(1));
    let feed = joining.into_iter().find(|feed| developing_chain(job.plan, feed).last().is_some_and(is_plate))?;
    let image: Image =
        job.evaluate_one(feed.clone()).ok()?.get().ok().filter(|own: &Image| !own.pixels().is_empty())?;
    let same = last.filter(|last| std::ptr::eq(last.image.pixels(), image.pixels())).cloned();
    Some(same.unwrap_or_else(|| Plate { for_screen: Arc::new(for_screen(&image, OPTIONS)), image }))
}
