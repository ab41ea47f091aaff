//! From a sound file to samples.

use std::fs::File;
use std::path::Path;

use senrin_core::{Error, Progress, Result, bail, memory};
use senrin_storage::file;
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

const LONGEST_HOURS: u64 = 3;
const RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;

#[derive(Default)]
pub struct Decoded {
    pub rate: u32,
    pub samples: Vec<[i16; 2]>,
    /// What is wrong with a file that was read in part.
    pub warning: Option<String>,
}

fn explain(fault: Fault) -> Error {
    match fault {
        Fault::Unsupported(_) => Error::new("it is damaged, or is not WAV, AIFF, FLAC, MP3 or Ogg Vorbis"),
        other => Error::new(format!("it is damaged: {other}")),
    }
}

pub fn decode(path: &Path, progress: Progress<'_>) -> Result<Decoded> {
    file::ensure_plain(path)?;
    let stream = MediaSourceStream::new(Box::new(File::open(path).map_err(file::explain)?), Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(explain)?;
    let Some(track) = reader.default_track(TrackType::Audio) else { bail!("it holds no sound") };
    let Some(settings) = track.codec_params.as_ref().and_then(|own| own.audio()) else { bail!("it holds no sound") };
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(settings, &Default::default()).map_err(explain)?;
    let (track, stated) = (track.id, track.num_frames);

    let (mut decoded, mut mixed, mut last_length) = (Decoded::default(), Vec::<i16>::new(), 0);
    while let Some(packet) = reader.next_packet().ok().flatten() {
        progress.check()?;
        if packet.track_id != track {
            continue;
        }
        match decoder.decode(&packet) {
            Ok(buffer) => {
                let channels = buffer.spec().channels().count().max(1);
                (decoded.rate, last_length) = (buffer.spec().rate(), buffer.frames());
                buffer.copy_to_vec_interleaved(&mut mixed);
                decoded.make_room(last_length)?;
                decoded.samples.extend(mixed.chunks_exact(channels).map(|all| [all[0], all[1.min(channels - 1)]]));
                decoded.warning =
                    decoded.warning.or((channels > 2).then(|| "only its first two channels are used".into()));
            }
            // Silence keeps what follows in step.
            Err(_) => {
                let seconds = decoded.samples.len() as f64 / f64::from(decoded.rate.max(1));
                decoded.warning.get_or_insert_with(|| format!("it is damaged at {seconds:.1} s, and is silent there"));
                decoded.make_room(last_length)?;
                decoded.samples.extend(std::iter::repeat_n([0; 2], last_length));
            }
        }
    }
    if decoded.samples.is_empty() || !RATES.contains(&decoded.rate) {
        bail!("it is damaged, or holds no sound");
    }
    let seconds = |count: u64| count as f64 / f64::from(decoded.rate);
    // A file that was streamed states the longest length that it can.
    let stated = stated.map(seconds).filter(|stated| *stated < 3600.0 * LONGEST_HOURS as f64);
    let found = seconds(decoded.samples.len() as u64);
    if let Some(stated) = stated.filter(|stated| *stated > 1.02 * found + 0.2) {
        decoded.warning = Some(format!("it is cut short, at {found:.1} s of {stated:.1} s"));
    }
    Ok(decoded)
}

impl Decoded {
    fn make_room(&mut self, more: usize) -> Result<()> {
        let needed = self.samples.len() + more;
        if needed as u64 > LONGEST_HOURS * 3600 * u64::from(self.rate.min(*RATES.end())) {
            bail!("it is longer than {LONGEST_HOURS} hours");
        }
        if needed > self.samples.capacity() {
            self.samples.reserve_exact(memory::ensure(needed as u64 * 3 / 2, 4, "samples")? - self.samples.len());
        }
        Ok(())
    }
}
