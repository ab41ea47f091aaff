//! The graph's real picture, which the viewport shows when nothing moves.

use std::sync::Arc;

use senrin_core::{Camera, Image, Value};

use super::picture::{Picture, PictureOptions};
use super::worker::Job;
use super::{Scene, Wanted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShotOptions {
    /// The viewport's own. `None` looks through the graph's.
    pub camera: Option<Camera>,
    pub longest_side: usize,
}

impl ShotOptions {
    pub(super) fn for_picture(self) -> PictureOptions {
        PictureOptions { stops: 0.0, longest_side: self.longest_side }
    }
}

pub struct Shot {
    pub picture: Arc<Picture>,
    options: ShotOptions,
    /// The revision and the frame.
    moment: (u64, i32),
}

impl Shot {
    pub fn answers(&self, revision: u64, frame: i32, output: &str, options: ShotOptions) -> bool {
        (self.moment, &*self.picture.output, self.options) == ((revision, frame), output, options)
    }

    pub(super) fn of(job: &Job<'_>, image: Image, last: Option<&Self>) -> Option<Arc<Self>> {
        let Wanted { revision, frame, output, shot, .. } = job.wanted;
        let (options, last) = ((*shot)?, last.map(|last| last.picture.clone()));
        let picture = Picture::of(job.plan, output.as_deref()?, image, options.for_picture(), last)?;
        Some(Arc::new(Self { picture, options, moment: (*revision, *frame) }))
    }
}

/// `None` leaves the quick view on show.
pub(super) fn build(
    job: &Job<'_>,
    options: ShotOptions,
    scene: &Scene,
    last: Option<&Arc<Shot>>,
) -> Result<Option<Arc<Shot>>, crate::Problem> {
    if last.is_some_and(|last| {
        last.options.camera.is_some() && last.answers(job.wanted.revision, job.wanted.frame, &scene.output, options)
    }) {
        return Ok(last.cloned());
    }
    // Rays from a view that is only passed through would take too long.
    if options.camera.is_some() && scene.is_traced {
        return Ok(None);
    }
    let feed = job.plan.feed(&scene.output);
    // With another camera too, this computes all that does not depend on it.
    let through_camera = job.previewing_shot(&scene.output).evaluate_one(feed.clone())?;
    let seen = match (options.camera, &scene.camera_node) {
        (None, _) => Some(through_camera),
        (Some(camera), Some((node, _))) => job.as_if(&feed, node, &[camera.into()]),
        (Some(_), None) => None,
    };
    Ok(if let Some(Value::Image(image)) = seen { Shot::of(job, image, last.map(Arc::as_ref)) } else { None })
}
