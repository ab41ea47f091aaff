//! Sound files, their beats and levels, and movies with sound.

use std::f32::consts::TAU;
use std::path::Path;
use std::process::Command;

use senrin::Document;
use senrin::node::Geometry;

use crate::cues::with_warnings;
use crate::support::*;

const RATE: u32 = 22_050;

/// In 16 bits, with one channel.
fn wav(seconds: f32, sample: impl Fn(f32) -> f32) -> Vec<u8> {
    let samples = (0..(seconds * RATE as f32) as u32).map(|i| (20_000.0 * sample(i as f32 / RATE as f32)) as i16);
    let data = Vec::from_iter(samples.flat_map(i16::to_le_bytes));
    let format = [16, 0x0001_0001, RATE, 2 * RATE, 0x0010_0002].map(u32::to_le_bytes);
    let [whole, length] = [36 + data.len() as u32, data.len() as u32].map(u32::to_le_bytes);
    [&b"RIFF"[..], &whole, b"WAVEfmt ", format.as_flattened(), b"data", &length, &data].concat()
}

fn click(since: f32) -> f32 {
    if since < 0.0 { 0.0 } else { (TAU * 900.0 * since).sin() * (-40.0 * since).exp() }
}

fn listening_to(file: &Path) -> Document {
    document(&format!(
        r#""music": (kind: "read_sound", ports: {{"file": File({file:?})}}),
        "beats": (kind: "beats", ports: {{"sound": Wire("music.sound")}}),
        "level": (kind: "sound_level", ports: {{"sound": Wire("music.sound"), "release": 0}})"#
    ))
}

fn beats(document: &Document) -> Vec<f32> {
    on_points(&get::<Geometry>(document, "beats.shots", 1.0), "t")
}

#[test]
fn the_beats_of_clicks_are_found_within_a_frame_at_any_tempo() {
    let folder = tempfile::tempdir().unwrap();
    for beats_a_minute in [72.0, 97.0, 120.0, 143.0] {
        let (period, first) = (60.0 / beats_a_minute, 1.3);
        let clicks = |time: f32| if time < first + 11.5 * period { click((time - first) % period) } else { 0.0 };
        let found = beats(&listening_to(&write(folder.path(), "a.WAV", wav(first + 14.0 * period, clicks))));
        assert_eq!(found.len(), 12, "{beats_a_minute}: {found:?}");
        assert!(
            found.iter().zip(0u8..).all(|(time, beat)| (time - first - period * f32::from(beat)).abs() < 1.0 / 24.0),
            "{found:?}"
        );
    }
    assert_eq!(beats(&listening_to(&write(folder.path(), "a.wav", wav(2.0, |_| 0.0)))), [0f32; 0]);
}

#[test]
fn the_jingle_has_its_beat_and_taps_take_its_place() {
    let mut document = listening_to(&in_repository("graphs/sounds/jingle.ogg"));
    let found = beats(&document);
    assert!(
        found.len() >= 23 && found.iter().zip(1..24u8).all(|(time, beat)| (time - 0.5 * f32::from(beat)).abs() < 0.03),
        "{found:?}"
    );
    document.set("beats.tapped", "3 1 2.5 4").unwrap();
    document.set("beats.every", "2").unwrap();
    assert_eq!(beats(&document), [1.0, 3.0]);
}

#[test]
fn each_band_follows_its_own_tones() {
    let folder = tempfile::tempdir().unwrap();
    let tones = |time: f32| {
        let (hertz, amplitude) = [(100.0, 1.0), (1000.0, 1.0), (7000.0, 1.0), (1000.0, 0.5)][time as usize];
        amplitude * (TAU * hertz * time.fract()).sin()
    };
    let mut document = listening_to(&write(folder.path(), "a.wav", wav(3.99, tones)));
    document.set("music.start", "10").unwrap();
    let expected = [[1.0, 1.0, 0.0, 0.0], [1.0, 0.0, 1.0, 0.0], [1.0, 0.0, 0.0, 1.0], [0.5, 0.0, 0.5, 0.0], [0.0; 4]];
    for (second, expected) in (10..).zip(expected) {
        let level = |band| get::<f32>(&document, &format!("level.{band}"), f64::from(24 * second + 13));
        let found = ["loudness", "bass", "middle", "treble"].map(level);
        assert!(
            found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.03),
            "{second}: {found:?}"
        );
    }
}

#[test]
fn a_damaged_sound_is_named_and_is_silent() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), wav(4.0, click));
    let ogg = std::fs::read(in_repository("graphs/sounds/jingle.ogg")).unwrap();
    let cases = [
        (&b"not a sound"[..], "no music"),
        (b"", "no music"),
        (&whole[..40_000], "cut short"),
        (&ogg[..300], "no music"),
    ];
    for (bytes, cause) in cases {
        let (level, warnings) =
            with_warnings(&listening_to(&write(folder.path(), "曲.ogg", bytes)), "level.loudness", 90.0);
        assert_eq!(level.get::<f32>().unwrap(), 0.0);
        assert_says(warnings, &["曲.ogg", cause]);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_movie_has_its_own_part_of_the_music_from_any_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |program: &str, words: String| {
        Command::new(program).args(words.split(' ')).current_dir(folder.path()).output().unwrap()
    };
    write(folder.path(), "a.wav", wav(3.0, |time| click(time - 1.4)));
    write(folder.path(), "show.ron", std::fs::read(in_repository("tests/graphs/cued.ron")).unwrap());
    for extension in ["wav", "flac", "mp3", "ogg"] {
        assert!(run("ffmpeg", format!("-i a.wav -ac 2 -ar 44100 b.{extension}")).status.success());
        let made = run(
            env!("CARGO_BIN_EXE_senrin"),
            format!("run show.ron --set music=b.{extension} --frames 25-48 --size 32x18 -o a.mp4"),
        );
        assert!(made.status.success(), "{made:?}");
        let heard = run("ffmpeg", "-i a.mp4 -ac 1 -ar 8000 -f f32le -".into()).stdout;
        let heard = Vec::from_iter(heard.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes).abs()));
        let onset = heard.iter().position(|sample| *sample > 0.2).unwrap() as f32 / 8000.0;
        assert!(
            (onset - 0.4).abs() < 0.005 && (heard.len() as f32 / 8000.0 - 1.0).abs() < 0.05,
            "{extension}: {onset}"
        );
    }
}
