//! The music that goes into a movie.

use std::sync::{Arc, Mutex};

use senrin_core::PortType;
use senrin_io::Sound;

use crate::eval::lock;
use crate::{Evaluator, Event, Plan, Watcher};

#[derive(Default)]
struct Warnings(Mutex<Vec<String>>);

impl Watcher for Warnings {
    fn notice(&self, node: &str, event: Event<'_>) {
        if let Event::Warning(warning) = event {
            lock(&self.0).push(format!("node `{node}`: {warning}"));
        }
    }
}

/// The graph's first sound, and what the user should know about it.
pub fn soundtrack(evaluator: &Evaluator, plan: &Plan, frame: i32) -> Result<(Option<Arc<Sound>>, Vec<String>), String> {
    let (feeds, warnings) = (plan.outputs_where(|output| output.port_type == PortType::Sound), Warnings::default());
    let values = evaluator.evaluate_feeds(plan, feeds, frame.into(), &warnings);
    let values = values.into_iter().collect::<Result<Vec<_>, _>>().map_err(|problem| problem.to_string())?;
    let (sounds, mut warnings) =
        (Vec::from_iter(values.iter().filter_map(Sound::of)), std::mem::take(&mut *lock(&warnings.0)));
    if sounds.iter().any(|sound| !Arc::ptr_eq(sound, &sounds[0])) {
        warnings.push("the graph reads several sounds, and the movie has only the first; bypass the others".into());
    }
    Ok((sounds.into_iter().next(), warnings))
}
