//! The frames of a movie, through ffmpeg.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use senrin_core::{Error, Result, bail, memory};
use senrin_storage::{Stamp, file};

pub const EXTENSIONS: &[&str] = &["mp4", "mov", "m4v", "mkv", "webm", "avi", "mxf"];
/// Containers that name no other file, so that a playlist in disguise opens nothing.
const CONTAINERS: &str = "mov,matroska,avi,mxf";
const FRAMES_OUT: &str =
    "-an -vsync passthrough -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgb48be -c:v ppm -f image2pipe -";
/// Reading on through this many frames is quicker than starting again.
const MOST_SKIPPED: u64 = 24;
const MOST_OPEN: usize = 4;

/// A frame as ffmpeg decodes it: red, green and blue in 16 bits, with the high byte first.
#[derive(Clone)]
pub struct Frame {
    pub size: [usize; 2],
    pub bytes: std::sync::Arc<[u8]>,
}

/// An ffmpeg that is part of the way through a movie.
struct Player {
    stamp: Stamp,
    fps: f64,
    ffmpeg: Child,
    output: BufReader<ChildStdout>,
    /// The number of the frame that comes next, from 0, and the one before it.
    next: u64,
    last: Option<Frame>,
}

/// Kept so that the next frame needs no seek. A frame is the same whichever player gives it.
static PLAYERS: Mutex<VecDeque<Player>> = Mutex::new(VecDeque::new());

/// The frame that is showing at `number / fps` seconds. `None` past the end.
pub fn frame(path: &Path, number: u64, fps: f64) -> Result<Option<Frame>> {
    file::ensure_plain(path)?;
    let players = || PLAYERS.lock().unwrap_or_else(PoisonError::into_inner);
    let is_near = |own: &Player| {
        let is_same = own.stamp.path == path && own.fps == fps && !own.stamp.is_outdated();
        is_same && (own.next..=own.next + MOST_SKIPPED).contains(&(number + 1))
    };
    let kept = {
        let mut all = players();
        all.iter().position(is_near).and_then(|index| all.remove(index))
    };
    let mut player = kept.map_or_else(|| Player::start(path, number, fps), Ok)?;
    while player.next <= number {
        let Some(frame) = player.read()? else { return player.ended() };
        (player.next, player.last) = (player.next + 1, Some(frame));
    }
    let (frame, mut all) = (player.last.clone(), players());
    all.push_front(player);
    all.truncate(MOST_OPEN);
    Ok(frame)
}

impl Player {
    fn start(path: &Path, number: u64, fps: f64) -> Result<Self> {
        // Frames are put on the shot's clock before any is dropped, so seeking changes none.
        let seek = (number as f64 / fps - 1.0).max(0.0);
        let filters = format!("fps={fps},select=gte(pts\\,{number})");
        let mut source = std::ffi::OsString::from("file:");
        source.push(path);
        let started = Command::new("ffmpeg")
            .args(["-hide_banner", "-nostdin", "-loglevel", "quiet", "-protocol_whitelist", "file"])
            .args(["-format_whitelist", CONTAINERS, "-copyts", "-start_at_zero", "-noaccurate_seek"])
            .args(["-ss", &seek.to_string(), "-i"])
            .arg(source)
            .args(["-vf", &filters])
            .args(FRAMES_OUT.split(' '))
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut ffmpeg = started.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                Error::new("a movie needs ffmpeg, which is not on the PATH; install it, or use numbered pictures")
            }
            _ => Error::new(format!("cannot start ffmpeg: {error}")),
        })?;
        let output = BufReader::new(ffmpeg.stdout.take().expect("it is piped"));
        Ok(Self { stamp: Stamp::of(path.to_owned()), fps, ffmpeg, output, next: number, last: None })
    }

    /// Each frame comes as a PPM picture, whose header is three lines.
    fn read(&mut self) -> Result<Option<Frame>> {
        let mut header = String::new();
        (0..3).try_for_each(|_| self.output.read_line(&mut header).map(drop)).map_err(file::explain)?;
        let numbers = Vec::from_iter(header.split_whitespace().filter_map(|word| word.parse::<u32>().ok()));
        let [width, height, 65535] = numbers[..] else { return Ok(None) };
        let mut bytes = vec![0; 6 * memory::ensure(u64::from(width) * u64::from(height), 32, "pixels")?];
        let is_whole = self.output.read_exact(&mut bytes).is_ok();
        Ok(is_whole.then(|| Frame { size: [width as usize, height as usize], bytes: bytes.into() }))
    }

    fn ended(mut self) -> Result<Option<Frame>> {
        if !self.ffmpeg.wait().is_ok_and(|status| status.success()) {
            bail!("ffmpeg cannot read it; it is damaged, or is no movie");
        }
        Ok(None)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ended_already = self.ffmpeg.kill().and_then(|()| self.ffmpeg.wait());
    }
}
