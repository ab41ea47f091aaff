//! Vertex-animation textures: every frame in one 8-bit picture, with a still mesh, a description and a shader beside it.
//! `shader.glsl` says how the picture is laid out.

mod frame;
mod still_mesh;
mod trail_ends;

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use frame::{Frame, Kind, Scale, TEXELS_FOR_A_POINT};
use senrin_core::{Geometry, Result, bail};
use senrin_storage::atomic::{self, Unfinished};

use super::{glb, parts};

/// The largest texture that graphics cards commonly take.
const MOST_PIXELS_A_SIDE: usize = 16_384;
const MOST_PIXELS_ON_PHONES: usize = 4096;
/// The mesh, the shader and the description. The last names the others, so it is put in place last.
pub const EXTENSIONS_BESIDE: [&str; 3] = ["glb", "glsl", "json"];

pub struct Writer {
    /// The frames wait here, since they are rounded to bounds that only the last one settles.
    waiting: BufWriter<File>,
    frames: usize,
    fps: f64,
    /// Set by the first frame that is not empty.
    kind: Option<Kind>,
    scale: Scale,
    most_corners: usize,
    most_points: usize,
    glows: bool,
    last: Option<Geometry>,
    moves: bool,
}

impl Writer {
    pub fn new(folder: &Path, frames: usize, fps: f64) -> io::Result<Self> {
        let (kind, scale, most_corners, most_points, glows, last, moves) = Default::default();
        let waiting = BufWriter::new(tempfile::tempfile_in(folder)?);
        Ok(Self { waiting, frames, fps, kind, scale, most_corners, most_points, glows, last, moves })
    }

    /// Takes the frames in order. Returns what the user should know.
    pub fn push(&mut self, geometry: &Geometry) -> Result<Option<&'static str>> {
        let has_triangles = !geometry.triangles().is_empty();
        if !geometry.is_empty() {
            self.kind.get_or_insert(if has_triangles { Kind::Mesh } else { Kind::Sparks });
        }
        let kind = self.kind.unwrap_or(Kind::Sparks);
        let frame = Frame::of(geometry, self.last.as_ref(), kind)?;
        self.most_corners = self.most_corners.max(frame.corners.len());
        self.most_points = self.most_points.max(frame.points.len());
        self.check_size(kind)?;
        self.scale.cover(&frame);
        self.glows |= frame.glows;
        self.moves |= self.last.replace(geometry.clone()).is_some_and(|last| last.positions() != geometry.positions());
        frame.save(&mut self.waiting).map_err(atomic::explain)?;
        Ok(match kind {
            Kind::Mesh if frame.points.len() < geometry.positions().len() => {
                Some("a vertex-animation texture of a mesh leaves out points and polylines; write those to another")
            }
            Kind::Sparks if has_triangles => {
                Some("a vertex-animation texture of sparks leaves out triangles; write those to another")
            }
            _ if self.moves && !frame.has_velocities && !geometry.is_empty() => {
                Some("the geometry has no `velocity`, so its texture will step from frame to frame; store one on it")
            }
            _ if self.texels() > MOST_PIXELS_ON_PHONES.pow(2) => Some(
                "the texture is over 4,096 pixels a side, which many phones cannot load; for those, use less detail or fewer frames",
            ),
            _ => None,
        })
    }

    fn texels(&self) -> usize {
        self.frames * (self.most_corners + TEXELS_FOR_A_POINT * self.most_points)
    }

    fn check_size(&self, kind: Kind) -> Result<()> {
        let (vertices, most) = (kind.vertices_for(self.most_corners), still_mesh::MOST_VERTICES);
        if vertices.max(self.most_points) > most {
            bail!("a frame needs {} vertices, and the most is {most}; use less detail", vertices.max(self.most_points));
        }
        if self.texels() > MOST_PIXELS_A_SIDE.pow(2) {
            let fitting = MOST_PIXELS_A_SIDE.pow(2) / (self.texels() / self.frames);
            bail!(
                "the texture would be over {MOST_PIXELS_A_SIDE} pixels a side; use less detail, or at most {fitting} frames"
            );
        }
        Ok(())
    }

    /// Writes the picture to `out`, and returns the files that go beside `path`, for the caller to commit after it.
    pub fn finish(mut self, path: &Path, out: impl Write) -> io::Result<Vec<Unfinished>> {
        // Trails have velocities, though they stay where they are.
        if !self.moves {
            self.scale.top_speed = 0.0;
        }
        let kind = self.kind.unwrap_or(Kind::Sparks);
        self.write_picture(kind, out)?;
        let files = EXTENSIONS_BESIDE.map(|extension| path.with_extension(extension));
        let mesh = still_mesh::of(kind.vertices_for(self.most_corners), self.scale.bounds());
        let beside = |path: &PathBuf, fill: &dyn Fn(&mut BufWriter<&File>) -> io::Result<()>| {
            let file = Unfinished::begin(path).map_err(|error| io::Error::other(error.within(path.display())))?;
            let mut out = BufWriter::new(file.as_file());
            fill(&mut out).and_then(|()| out.flush())?;
            drop(out);
            Ok::<_, io::Error>(file)
        };
        Ok(vec![
            beside(&files[0], &|out| glb::write(&mesh, None, out))?,
            beside(&files[1], &|out| out.write_all(include_bytes!("shader.glsl")))?,
            beside(&files[2], &|out| writeln!(out, "{:#}", self.description(kind, [path, &files[0], &files[1]])))?,
        ])
    }

    fn write_picture(&mut self, kind: Kind, out: impl Write) -> io::Result<()> {
        let width = ((self.texels() as f64).sqrt().ceil() as usize).next_power_of_two();
        let height = self.texels().div_ceil(width).max(1);
        // It has no alpha and no colour tags, so that no loader changes its numbers.
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        self.waiting.rewind()?;
        let mut waiting = BufReader::new(self.waiting.get_ref());
        for _ in 0..self.frames {
            let texels = Frame::load(&mut waiting)?.texels(kind, &self.scale, self.most_corners, self.most_points);
            stream.write_all(texels.as_flattened())?;
        }
        stream.write_all(&vec![0; 3 * (width * height - self.texels())])?;
        stream.finish()?;
        Ok(writer.finish()?)
    }

    fn description(&self, kind: Kind, files: [&Path; 3]) -> serde_json::Value {
        let [texture, mesh, shader] = files.map(|file| file.file_name().unwrap_or_default().to_string_lossy());
        let bounds = self.scale.bounds();
        serde_json::json!({
            "kind": if kind == Kind::Mesh { "mesh" } else { "sparks" },
            "texture": texture,
            "mesh": mesh,
            "shader": shader,
            "emission": if self.glows { parts::STRENGTH } else { 0.0 },
            "vat": {
                "frames": self.frames,
                "fps": self.fps,
                "corners": self.most_corners,
                "points": self.most_points,
                "low": bounds.min.to_array(),
                "high": bounds.max.to_array(),
                "topSpeed": self.scale.top_speed,
                "topRadius": self.scale.top_radius,
            },
        })
    }
}
