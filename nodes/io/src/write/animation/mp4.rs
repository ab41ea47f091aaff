//! H.264, by piping the frames to ffmpeg. It works in a folder of its own, so it never sees the user's file name.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Child, Command, Stdio};

use senrin_core::{Result, bail};
use tempfile::TempDir;

use super::{Encoder, Shape};

const PROGRAM: &str = "ffmpeg";
const MOVIE: &str = "movie.mp4";
const LOG: &str = "errors.txt";
/// Players need even sides and 4:2:0, and assume the colours of Rec. 709.
const ENCODING: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -c:v libx264 -crf 16 \
    -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart";

pub fn check() -> Result<()> {
    match Command::new(PROGRAM).arg("-version").output() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("MP4 needs ffmpeg, which is not on the PATH; install it, or write .gif, .apng or frames as ####.png")
        }
        Err(error) => bail!("cannot start ffmpeg: {error}"),
        Ok(_) => Ok(()),
    }
}

struct Mp4 {
    ffmpeg: Child,
    folder: TempDir,
    file: File,
}

pub fn start(file: File, shape: Shape) -> io::Result<Box<dyn Encoder>> {
    let folder = tempfile::tempdir()?;
    let ffmpeg = Command::new(PROGRAM)
        .args("-loglevel error -f rawvideo -pixel_format rgb24".split(' '))
        .args(["-video_size", &format!("{}x{}", shape.width, shape.height), "-framerate", &shape.fps.to_string()])
        .args(["-i", "-"])
        .args(ENCODING.split_whitespace())
        .arg(folder.path().join(MOVIE))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(File::create(folder.path().join(LOG))?)
        .spawn()?;
    Ok(Box::new(Mp4 { ffmpeg, folder, file }))
}

impl Mp4 {
    /// Ends the input, and waits for ffmpeg's verdict.
    fn wait(&mut self) -> io::Result<()> {
        let status = self.ffmpeg.wait()?;
        if status.success() {
            return Ok(());
        }
        let said = fs::read(self.folder.path().join(LOG))?;
        Err(io::Error::other(format!("ffmpeg failed ({status}): {}", String::from_utf8_lossy(&said).trim())))
    }
}

impl Encoder for Mp4 {
    fn push(&mut self, pixels: &[[u8; 3]]) -> io::Result<()> {
        let input = self.ffmpeg.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(pixels.as_flattened()).or_else(|error| self.wait().and(Err(error)))
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.wait()?;
        io::copy(&mut File::open(self.folder.path().join(MOVIE))?, &mut self.file).map(drop)
    }
}

impl Drop for Mp4 {
    fn drop(&mut self) {
        let _ended_already = self.ffmpeg.kill().and_then(|()| self.ffmpeg.wait());
    }
}
