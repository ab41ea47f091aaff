//! Plays the music in step with the timeline.

mod device;

use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use senrin_io::Sound;

use super::session::Session;
use crate::eval::lock;

/// In seconds: how far the music may stray from the clock before it jumps, and how much of it a scrub plays.
const MOST_DRIFT: f64 = 0.08;
const GRAIN: f64 = 0.09;
/// A jump is faded in, and a stop faded out, over this many seconds, or they would click.
const FADE: f64 = 0.004;

/// What is being played.
#[derive(Default)]
struct Needle {
    sound: Option<Arc<Sound>>,
    /// Seconds of the shot.
    from: f64,
    now: f64,
    until: f64,
    /// Why there is no device, until that has been said.
    failure: Option<String>,
}

impl Needle {
    fn fill(&mut self, samples: &mut [f32]) {
        for pair in samples.as_chunks_mut().0 {
            let gain = ((self.now - self.from).min(self.until - self.now) / FADE).clamp(0.0, 1.0) as f32;
            *pair = self.sound.as_ref().map_or([0.0; 2], |sound| sound.at(self.now).map(|side| side * gain));
            self.now += 1.0 / f64::from(device::RATE);
        }
    }

    fn play_on(&mut self, seconds: f64, end: f64) {
        let due = seconds + device::LATENCY;
        if (self.now - due).abs() > MOST_DRIFT || self.now > self.until {
            (self.from, self.now) = (due, due);
        }
        self.until = end;
    }
}

#[derive(Default)]
pub struct Speaker {
    needle: Arc<Mutex<Needle>>,
    has_opened: bool,
    /// The frame, and whether it was playing.
    last: Option<(i32, bool)>,
    pub is_muted: bool,
}

impl Speaker {
    /// `clock` is the second of the shot, while it plays.
    pub fn follow(&mut self, session: &mut Session, sound: Option<&Arc<Sound>>, clock: Option<f64>) {
        let (last, timeline) = (self.last.replace((session.frame, clock.is_some())), session.timeline());
        let (sound, mut needle) = (sound.filter(|_| !self.is_muted), lock(&self.needle));
        if let Some(cause) = needle.failure.take() {
            session.warn(format!(
                "The editor is silent, since there is no sound device: {cause}. Movies still get the music."
            ));
        }
        let has_music = std::mem::replace(&mut needle.sound, sound.cloned()).is_some() && sound.is_some();
        match (clock, last) {
            (Some(seconds), _) if has_music => needle.play_on(seconds, f64::from(timeline.frames.1) / timeline.fps),
            (None, Some((_, true))) => needle.until = needle.now + FADE,
            (None, Some((frame, false))) if has_music && frame != session.frame => {
                let seconds = f64::from(session.frame - 1) / timeline.fps;
                (needle.from, needle.now, needle.until) = (seconds, seconds, seconds + GRAIN);
            }
            _ => {}
        }
        if sound.is_some() && !std::mem::replace(&mut self.has_opened, true) {
            let needle = Arc::downgrade(&self.needle);
            // A sound server that hangs must not take the window with it.
            std::thread::spawn(move || keep_device(needle));
        }
    }
}

/// For as long as there is a speaker.
fn keep_device(needle: Weak<Mutex<Needle>>) {
    let source = needle.clone();
    match device::open(move |samples| _ = source.upgrade().map(|needle| lock(&needle).fill(samples))) {
        Ok(_device) => {
            while needle.strong_count() > 0 {
                std::thread::sleep(Duration::from_secs(1));
            }
        }
        Err(cause) => _ = needle.upgrade().map(|needle| lock(&needle).failure = Some(cause)),
    }
}
