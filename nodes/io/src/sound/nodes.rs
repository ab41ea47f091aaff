//! The nodes that read music, and that turn it into numbers and points.

use std::path::Path;
use std::sync::Arc;

use glam::{Vec3, Vec4};
use senrin_core::{
    Context, Domain, Family, Geometry, Input, NodeType, Opaque, Output, PortRole, PortType, Result, Value, bail, names,
};

use super::{Levels, SOUND_EXTENSIONS, STEPS_A_SECOND, Sound, beats, decode};
use crate::read::foreign;

const BANDS: [(&str, &str); 4] = [
    ("loudness", "The level of the whole sound, from 0 in silence to 1 at its loudest."),
    ("bass", "The level below 250 Hz, from 0 to 1."),
    ("middle", "The level between 250 and 4,000 Hz, from 0 to 1."),
    ("treble", "The level above 4,000 Hz, from 0 to 1."),
];

fn sound_port() -> Input {
    Input::new("sound", PortType::Sound, "From `read_sound`.")
}

pub fn read_sound() -> NodeType {
    let help = "Reads music from a WAV, FLAC, MP3 or Ogg file. Even with nothing wired to this node, the timeline \
                shows and plays the music, and an exported MP4 file includes it.";
    let start =
        Input::float("start", 0.0, "The time at which the sound starts to play. Below 0, its beginning is skipped.")
            .unit("s");
    NodeType::new("read_sound", Family::File, help, compute_read)
        .input(Input::file("file", SOUND_EXTENSIONS, "The sound file.").bulky())
        .input(start.range(-1e5, 1e5).slider(-10.0, 10.0))
        .input(
            Input::float("volume", 1.0, "The playback volume. 1 is as recorded, and 0 is silent.")
                .range(0.0, 100.0)
                .slider(0.0, 2.0),
        )
        .output(Output::new(
            "sound",
            PortType::Sound,
            "For `sound_level` and `beats`. A file that cannot be read is silent.",
        ))
}

fn compute_read(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (path, silence): (Arc<Path>, _) = (ctx.get("file")?, vec![PortType::Sound.blank()]);
    let (start, volume) = (f64::from(ctx.get::<f32>("start")?), ctx.get("volume")?);
    if path.as_os_str().is_empty() {
        return Ok(silence);
    }
    let decoded = foreign::guarded("sound", || decode::decode(&path, ctx.progress()));
    ctx.progress().check()?;
    let warn = |cause: String| ctx.warn(format!("{}: {cause}", path.display()));
    let Ok(decode::Decoded { rate, samples, warning }) =
        decoded.map_err(|error| warn(format!("there is no music, since {error}")))
    else {
        return Ok(silence);
    };
    warning.into_iter().for_each(warn);
    let levels = Levels::of(&samples, rate, ctx.progress())?;
    let beats = beats::beats(&levels.onsets).into_iter().map(|beat| start + beat).collect();
    let bytes = size_of_val(&samples[..]) + 20 * levels.bands.len();
    Ok(vec![Opaque::new(PortType::Sound, Sound { rate, samples, start, volume, levels, beats }, bytes).into()])
}

pub fn sound_level() -> NodeType {
    let help = "How loud the music is at this frame, overall and in three frequency bands. Wire a level to \
                any port to animate it.";
    let fall = Input::float(
        "release",
        0.15,
        "The release time: how long a level takes to fall to 37% after a peak. Raise it for smoother motion.",
    )
    .unit("s");
    let node = NodeType::new("sound_level", Family::Flow, help, compute_level)
        .input(sound_port())
        .input(fall.range(0.0, 10.0).slider(0.0, 1.0))
        .uses_time();
    BANDS.iter().fold(node, |node, (name, help)| node.output(Output::new(name, PortType::Float, help)))
}

fn compute_level(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (sound, fall, time) = (Sound::of(&ctx.get("sound")?), f64::from(ctx.get::<f32>("release")?), ctx.time());
    let (now, half_frame) = (time.seconds(), 0.5 / time.fps);
    let levels = sound.map_or(Vec4::ZERO, |sound| {
        let ago = (1..=(6.0 * fall * STEPS_A_SECOND) as u32).map(|step| f64::from(step) / STEPS_A_SECOND);
        let faded = |ago: f64| Vec4::from(sound.loudest([now - half_frame - ago; 2])) * (-ago / fall).exp() as f32;
        ago.map(faded).fold(sound.loudest([now - half_frame, now + half_frame]).into(), Vec4::max)
    });
    Ok(levels.to_array().map(Value::from).into())
}

pub fn beats() -> NodeType {
    let help = "Makes a point at the origin for each beat of the music, with its time in `t`. Wire them to a shell's \
                `shots` to make it burst on the beats. Cues on the timeline snap to them.";
    let tapped = "Your own beat times in seconds, separated by spaces, which replace the detected beats. Tapping on \
                  the timeline fills this in.";
    NodeType::new("beats", Family::Flow, help, compute_beats)
        .input(sound_port())
        .input(Input::text("tapped", "", tapped).role(PortRole::Beats))
        .input(
            Input::int("every", 1, "Keeps one beat in this many, such as 4 for each bar.")
                .range(1.0, 1e6)
                .slider(1.0, 8.0),
        )
        .input(Input::int("skip", 0, "The beats to leave out at the start.").range(0.0, 1e6).slider(0.0, 16.0))
        .output(Output::new("shots", PortType::Geometry, "The beats, in order.").role(PortRole::Beats))
}

fn compute_beats(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let mut times = Vec::new();
    for word in ctx.get::<Arc<str>>("tapped")?.split_whitespace() {
        match word.trim_end_matches(',').parse::<f32>() {
            Ok(seconds) if seconds.is_finite() => times.push(seconds),
            _ => bail!("port `tapped`: `{word}` is not a number of seconds"),
        }
    }
    times.sort_by(f32::total_cmp);
    if let Some(sound) = Sound::of(&ctx.get("sound")?).filter(|_| times.is_empty()) {
        times.extend(sound.beats.iter().map(|&beat| beat as f32));
    }
    let kept = Vec::from_iter(times.into_iter().skip(ctx.get("skip")?).step_by(ctx.get("every")?));
    let shots = Geometry::from_points(vec![Vec3::ZERO; kept.len()]);
    let shots = shots.with_attribute(names::AT_BURST, Domain::Point, vec![true; kept.len()]);
    Ok(vec![shots.with_attribute(names::TIME, Domain::Point, kept).into()])
}
