//! The graph's sound and beats, for the timeline.

use std::sync::Arc;

use senrin_core::{Domain, Geometry, PortRole, PortType, names};
use senrin_io::Sound;

use super::worker::Job;

#[derive(Default)]
pub struct Music {
    pub sound: Option<Arc<Sound>>,
    /// In order, in seconds of the shot.
    pub beats: Vec<f64>,
}

/// A node that fails shows why itself.
pub(super) fn build(job: &Job<'_>) -> Option<Arc<Music>> {
    let sounds = job.plan.outputs_where(|output| output.port_type == PortType::Sound);
    let beats = job.plan.outputs_where(|output| output.role == Some(PortRole::Beats));
    if sounds.is_empty() && beats.is_empty() {
        return None;
    }
    let sound = job.evaluate(sounds).iter().flatten().find_map(Sound::of);
    let times = |points: Geometry| points.values_on::<f32>(names::TIME, Domain::Point).ok().flatten();
    let own = job
        .evaluate(beats)
        .into_iter()
        .flatten()
        .filter_map(|value| times(value.get().ok()?))
        .max_by_key(|all| all.len());
    let beats = match (own, &sound) {
        (Some(times), _) => times.iter().map(|&time| time.into()).collect(),
        (None, sound) => sound.as_ref().map(|sound| sound.beats.clone()).unwrap_or_default(),
    };
    Some(Arc::new(Music { sound, beats }))
}
