//! H.264, by piping the frames to ffmpeg. It works in a folder of its own, so it never sees the user's file name.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;

use senrin_core::{Result, bail};
use senrin_storage::litter::Litter;
use tempfile::TempDir;

use super::{Encoder, Shape};
use crate::Sound;

const MOVIE: &str = "movie.mp4";
/// Players need even sides and 4:2:0, and assume the colours of Rec. 709. Newer versions of ffmpeg take the tags only
/// from `setparams`, and older ones only from the options.
const COLORS: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p,\
    setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
const SOUND: &str = "-c:a aac -b:a 256k -ar 48000";
const BEST_ENCODER: &str = "libx264";
/// Cisco's, and those of macOS and Windows.
const OTHER_ENCODERS: [&str; 3] = ["libopenh264", "h264_videotoolbox", "h264_mf"];
/// For the encoders that have no setting for quality. It is generous, since sparks on black are hard to encode.
const BITS_A_PIXEL: f64 = 0.5;

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-loglevel", "error"]);
    command
}

/// One of ffmpeg's encoders for H.264.
#[derive(Clone, Copy)]
pub struct Codec(&'static str);

impl Codec {
    pub fn best() -> Result<Self> {
        let listing = match ffmpeg().arg("-encoders").output() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                bail!(
                    "MP4 needs ffmpeg, which is not on the PATH; install it, or write .gif, .apng or frames as ####.png"
                )
            }
            Err(error) => bail!("cannot start ffmpeg: {error}"),
            Ok(output) => String::from_utf8_lossy(&output.stdout).into_owned(),
        };
        let is_listed = |name: &&str| listing.lines().any(|line| line.split_whitespace().nth(1) == Some(name));
        if is_listed(&BEST_ENCODER) {
            return Ok(Self(BEST_ENCODER));
        }
        let Some(other) = OTHER_ENCODERS.into_iter().filter(is_listed).map(Self).find(|codec| codec.works()) else {
            bail!(
                "this ffmpeg cannot encode H.264; install one with libx264, or write .gif, .apng or frames as ####.png"
            )
        };
        Ok(other)
    }

    /// An encoder may be listed and still lack its library or its hardware.
    fn works(self) -> bool {
        let mut trial = ffmpeg();
        trial.args("-f lavfi -i color=size=256x256 -frames:v 1 -c:v".split(' ')).args([self.0, "-f", "null", "-"]);
        trial.output().is_ok_and(|output| output.status.success())
    }

    pub fn warning(self) -> Option<String> {
        (self.0 != BEST_ENCODER)
            .then(|| format!("this ffmpeg has no {BEST_ENCODER}, so {} is used, which keeps less detail", self.0))
    }

    fn quality(self, Shape { width, height, fps, .. }: Shape) -> [String; 2] {
        if self.0 == BEST_ENCODER {
            return ["-crf".into(), "16".into()];
        }
        let bits_a_second = (BITS_A_PIXEL * f64::from(width) * f64::from(height) * fps).clamp(1e6, 2e8);
        ["-b:v".into(), format!("{bits_a_second:.0}")]
    }
}

struct Mp4 {
    ffmpeg: Child,
    /// What ffmpeg says is kept in memory, since it may be that the disk is full.
    complaints: Option<JoinHandle<io::Result<Vec<u8>>>>,
    folder: Litter<TempDir>,
    file: File,
    frames: u32,
}

/// Writes the samples from second `start` to the end of the movie, and returns the options that read them.
fn sound_input(folder: &Path, shape: Shape, (sound, start): (&Sound, f64)) -> io::Result<Vec<OsString>> {
    let (path, rate) = (folder.join("sound.raw"), f64::from(sound.rate));
    let mut out = io::BufWriter::new(File::create(&path)?);
    // On whole samples, so that none is blended with the next.
    let first = ((start - sound.start) * rate).round();
    for index in 0..(f64::from(shape.frames) / shape.fps * rate).round() as u64 {
        out.write_all(sound.at(sound.start + (first + index as f64) / rate).map(f32::to_le_bytes).as_flattened())?;
    }
    out.flush()?;
    let options = ["-f", "f32le", "-ac", "2", "-ar", &sound.rate.to_string(), "-i"].map(OsString::from);
    Ok(options.into_iter().chain([path.into()]).collect())
}

/// `sound` comes with the second of the shot at which the movie begins.
pub fn start(file: File, shape: Shape, codec: Codec, sound: Option<(&Sound, f64)>) -> io::Result<Box<dyn Encoder>> {
    let folder = Litter::new(tempfile::tempdir()?);
    let sound = sound.map(|sound| sound_input(folder.path(), shape, sound)).transpose()?;
    let mut ffmpeg = ffmpeg()
        .args(sound.iter().flatten())
        .args("-f rawvideo -pixel_format rgb24".split(' '))
        .args(["-video_size", &format!("{}x{}", shape.width, shape.height), "-framerate", &shape.fps.to_string()])
        .args(["-i", "-", "-c:v", codec.0, "-movflags", "+faststart"])
        .args(codec.quality(shape))
        .args(sound.iter().flat_map(|_| SOUND.split(' ')))
        .args(COLORS.split_whitespace())
        .arg(folder.path().join(MOVIE))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()?;
    let mut errors = ffmpeg.stderr.take().expect("it is piped");
    let complaints = std::thread::Builder::new().spawn(move || {
        let mut said = Vec::new();
        errors.read_to_end(&mut said).map(|_| said)
    })?;
    Ok(Box::new(Mp4 { ffmpeg, complaints: Some(complaints), folder, file, frames: shape.frames }))
}

/// Reads a movie through without decoding it. `None` if ffmpeg finds any fault.
fn count_frames(movie: &Path) -> io::Result<Option<usize>> {
    let read = ffmpeg().arg("-i").arg(movie).args("-an -c copy -f framecrc -".split(' ')).output()?;
    let frames = String::from_utf8_lossy(&read.stdout).lines().filter(|line| !line.starts_with('#')).count();
    Ok((read.status.success() && read.stderr.is_empty()).then_some(frames))
}

impl Mp4 {
    /// Ends the input, and waits for ffmpeg. On a full disk it may complain, and still exit with 0.
    fn wait(&mut self) -> io::Result<String> {
        let status = self.ffmpeg.wait()?;
        let said = self.complaints.take().and_then(|reader| reader.join().ok()).transpose()?.unwrap_or_default();
        let said = String::from_utf8_lossy(&said).trim().to_owned();
        if status.success() { Ok(said) } else { Err(io::Error::other(format!("ffmpeg failed ({status}): {said}"))) }
    }
}

impl Encoder for Mp4 {
    fn push(&mut self, pixels: &[[u8; 3]]) -> io::Result<()> {
        let input = self.ffmpeg.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(pixels.as_flattened()).or_else(|error| self.wait().and(Err(error)))
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        let (said, movie) = (self.wait()?, self.folder.path().join(MOVIE));
        if count_frames(&movie)? != Some(self.frames as usize) {
            let place = std::env::temp_dir();
            let cause = format!("ffmpeg left a broken movie; is the disk of {} full? {said}", place.display());
            return Err(io::Error::other(cause.trim_end()));
        }
        io::copy(&mut File::open(movie)?, &mut self.file).map(drop)
    }
}

impl Drop for Mp4 {
    fn drop(&mut self) {
        let _ended_already = self.ffmpeg.kill().and_then(|()| self.ffmpeg.wait());
    }
}
