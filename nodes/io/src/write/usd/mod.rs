//! USD text. A file lists all the times of one attribute before the next, so each waits in a temporary file of its own.

mod clips;
mod prims;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

pub use clips::join_clips;
use prims::{COLOR, Declaration, EMISSION, Layout, Prim};
use senrin_core::{Camera, Geometry};

/// An attribute's value at a frame that has none of its prim.
fn nothing(declaration: &Declaration) -> &'static str {
    // An extent is always two corners. This pair, the wrong way round, is USD's own empty range.
    const EMPTY_EXTENT: &str =
        "[(3.4028235e38, 3.4028235e38, 3.4028235e38), (-3.4028235e38, -3.4028235e38, -3.4028235e38)]";
    if declaration.name == "extent" { EMPTY_EXTENT } else { "[]" }
}

/// One attribute. A value that holds is written at only the first and the last frame of its run.
struct Track {
    earlier: Option<File>,
    text: String,
    since: i32,
}

impl Track {
    fn write_run(&self, until: i32, out: &mut impl Write) -> io::Result<()> {
        let ends = [self.since].into_iter().chain((until > self.since).then_some(until));
        ends.filter(|_| until >= self.since).try_for_each(|frame| {
            write!(out, "            {frame}: ")?;
            out.write_all(self.text.as_bytes())?;
            out.write_all(b",\n")
        })
    }
}

pub struct Writer {
    /// For the temporary files.
    folder: PathBuf,
    frames: RangeInclusive<i32>,
    fps: f64,
    layout: Layout,
    tracks: BTreeMap<Declaration, Track>,
    last: Option<Geometry>,
}

fn header(frames: &RangeInclusive<i32>, fps: f64) -> String {
    format!(
        "(\n    defaultPrim = \"World\"\n    upAxis = \"Z\"\n    metersPerUnit = 1\n    startTimeCode = {}\n    endTimeCode = {}\n    \
         timeCodesPerSecond = {fps}\n    framesPerSecond = {fps}\n)\n",
        frames.start(),
        frames.end()
    )
}

/// A prim's type and name, and what never changes in it. `shapes` has the prototypes that are in the file, in order.
fn heading(prim: Prim, shapes: &[u32]) -> (String, String) {
    let flat = "uniform token subdivisionScheme = \"none\"";
    let (title, fixed) = match prim {
        Prim::Mesh => ("Mesh \"mesh\"", flat),
        Prim::Curves => ("BasisCurves \"curves\"", "uniform token type = \"linear\""),
        Prim::Points => ("Points \"points\"", "uniform token purpose = \"default\""),
        Prim::Camera => (
            "Camera \"camera\"",
            "uniform token[] xformOpOrder = [\"xformOp:transform\"]\n        float2 clippingRange = (0.1, 100000)",
        ),
        Prim::Shape(index) => return (format!("Mesh \"shape_{index}\""), flat.into()),
        Prim::Instances => {
            let paths = Vec::from_iter(shapes.iter().map(|index| format!("</World/instances/shape_{index}>")));
            return ("PointInstancer \"instances\"".into(), format!("rel prototypes = [{}]", paths.join(", ")));
        }
    };
    (title.into(), fixed.into())
}

impl Writer {
    pub fn new(folder: PathBuf, frames: RangeInclusive<i32>, fps: f64) -> Self {
        Self { folder, frames, fps, layout: Layout::default(), tracks: BTreeMap::new(), last: None }
    }

    /// Takes the frames in order.
    pub fn push(&mut self, frame: i32, geometry: &Geometry, camera: Option<Camera>) -> io::Result<()> {
        let mut samples = BTreeMap::from_iter(camera.iter().flat_map(prims::of_camera));
        if !self.last.replace(geometry.clone()).is_some_and(|last| last.shares_everything_with(geometry)) {
            samples.extend(
                self.tracks
                    .keys()
                    .filter(|known| !known.prim.holds())
                    .map(|known| (known.clone(), nothing(known).into())),
            );
            samples.extend(self.layout.samples(geometry).map_err(io::Error::other)?);
        }
        for (declaration, text) in samples {
            let before =
                if declaration.prim.holds() || frame == *self.frames.start() { &text } else { nothing(&declaration) };
            let track = self.tracks.entry(declaration).or_insert_with(|| Track {
                earlier: None,
                text: before.into(),
                since: *self.frames.start(),
            });
            if track.text != text {
                let mut earlier = track.earlier.take().map_or_else(|| tempfile::tempfile_in(&self.folder), Ok)?;
                track.write_run(frame - 1, &mut earlier)?;
                *track = Track { earlier: Some(earlier), text, since: frame };
            }
        }
        Ok(())
    }

    /// A clip gives every value a time, as a stage reads nothing else from one.
    pub fn finish(mut self, is_clip: bool, out: &mut impl Write) -> io::Result<()> {
        let names = self.tracks.keys().map(|own| format!("{} {};", own.prim.number(), own.name));
        writeln!(
            out,
            "#usda 1.0\n{}{}",
            clips::LAYOUT_LINE,
            &blake3::hash(String::from_iter(names).as_bytes()).to_hex()[..16]
        )?;
        writeln!(out, "{}\ndef Xform \"World\"\n{{", header(&self.frames, self.fps))?;
        let mut by_prim = BTreeMap::<Prim, Vec<(Declaration, Track)>>::new();
        std::mem::take(&mut self.tracks).into_iter().for_each(|own| by_prim.entry(own.0.prim).or_default().push(own));
        let shapes = Vec::from_iter(
            by_prim.keys().filter_map(|prim| if let Prim::Shape(index) = prim { Some(*index) } else { None }),
        );
        let (last, mut materials) = (by_prim.keys().last().copied(), Vec::new());
        for (prim, tracks) in &mut by_prim {
            let has = |(name, _): &(&str, &str)| tracks.iter().any(|own| own.0.name == *name);
            let material = [(EMISSION, "stars"), (COLOR, "paint")].into_iter().find(has).map(|(_, material)| material);
            materials.extend(material);
            let (title, fixed) = heading(*prim, &shapes);
            writeln!(
                out,
                "    def {title}{}\n    {{\n        {fixed}",
                material.map_or("", |_| " (prepend apiSchemas = [\"MaterialBindingAPI\"])")
            )?;
            material.map(|material| writeln!(out, "        rel material:binding = </World/{material}>")).transpose()?;
            for (Declaration { name, type_name, interpolation, .. }, track) in tracks {
                let metadata = interpolation.map(|own| format!(" (interpolation = \"{own}\")")).unwrap_or_default();
                if track.earlier.is_none() && !is_clip {
                    writeln!(out, "        {type_name} {name} = {}{metadata}", track.text)?;
                    continue;
                }
                writeln!(out, "        {type_name} {name}{metadata}\n        {type_name} {name}.timeSamples = {{")?;
                if let Some(earlier) = &mut track.earlier {
                    earlier.rewind()?;
                    io::copy(earlier, out)?;
                }
                track.write_run(*self.frames.end(), out)?;
                writeln!(out, "        }}")?;
            }
            // The shapes come last, and lie inside the instancer, so that they are drawn only as its copies.
            let depth =
                usize::from(*prim != Prim::Instances) + usize::from(Some(*prim) == last && *prim >= Prim::Instances);
            (0..depth).try_for_each(|_| writeln!(out, "    }}"))?;
        }
        for (material, primvar, input, other) in [
            ("stars", "emission", "emissiveColor", "color3f inputs:diffuseColor = (0, 0, 0)"),
            ("paint", "displayColor", "diffuseColor", "float inputs:roughness = 0.5"),
        ] {
            if materials.contains(&material) {
                write!(
                    out,
                    include_str!("material.usda"),
                    name = material,
                    primvar = primvar,
                    input = input,
                    other = other
                )?;
            }
        }
        writeln!(out, "}}")
    }
}
