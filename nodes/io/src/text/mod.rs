mod outline;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use harfrust::{ShapeOptions, ShaperData, UnicodeBuffer};
use senrin_core::{Context, Error, Family, Geometry, Input, NodeType, Output, Result, Value, bail, memory};
use skrifa::{FontRef, GlyphId};

use senrin_storage::file;

const MOST_CHARACTERS: usize = 10_000;

pub fn node() -> NodeType {
    let help = "Letters as a flat mesh, with each line centred.";
    let font = "A TrueType or OpenType font. The built-in one has Latin, Greek and Cyrillic.";
    NodeType::new("text", Family::Primitive, help, compute)
        .input(Input::text("text", "Senrin", "What to write."))
        .input(Input::file("font", &["ttf", "otf", "ttc"], font))
        .input(
            Input::float("size", 1.0, "The font size, as the height of one em. Capital letters are a little shorter.")
                .unit("m")
                .range(0.0, 1e6)
                .slider(0.1, 10.0),
        )
        .input(
            Input::float("spacing", 0.0, "Extra space after each letter (tracking), as a multiple of `size`.")
                .range(-1.0, 10.0)
                .slider(0.0, 0.5),
        )
        .input(
            Input::float("line_height", 1.2, "The distance from one line to the next, as a multiple of `size`.")
                .range(0.0, 100.0)
                .slider(0.8, 2.0),
        )
        .output(Output::geometry("Triangles, upright and facing -Y. The first line stands on the origin."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (text, path): (Arc<str>, Arc<Path>) = (ctx.get("text")?, ctx.get("font")?);
    if text.chars().count() > MOST_CHARACTERS {
        bail!("the text may have at most {MOST_CHARACTERS} characters");
    }
    let letters = match path.as_os_str().is_empty() {
        true => set(ctx, &text, epaint_default_fonts::UBUNTU_LIGHT),
        false => file::read(&path).and_then(|font| set(ctx, &text, &font)).map_err(|e| e.within(path.display())),
    };
    Ok(vec![letters?.into()])
}

fn set(ctx: &Context<'_>, text: &str, font: &[u8]) -> Result<Geometry> {
    let font = FontRef::from_index(font, 0).map_err(|_| Error::new("this is not a TrueType or OpenType font"))?;
    let tables = ShaperData::new(&font);
    let shaper = tables.shaper(&font).build();
    let em = shaper.units_per_em().max(1) as f32;
    let (size, spacing, line_height): (f32, f32, f32) =
        (ctx.get("size")?, ctx.get("spacing")?, ctx.get("line_height")?);
    let (mut positions, mut triangles, mut missing) = (Vec::new(), Vec::new(), HashSet::new());
    for (row, line) in text.replace('\t', " ").lines().enumerate() {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(line);
        buffer.guess_segment_properties();
        let glyphs = shaper.shape(buffer, ShapeOptions::new());
        let advances = || glyphs.glyph_positions().iter().map(|place| place.x_advance as f32 / em + spacing);
        let mut pen = Vec2::new(-0.5 * (advances().sum::<f32>() - spacing), -(row as f32) * line_height);
        for ((glyph, place), advance) in glyphs.glyph_infos().iter().zip(glyphs.glyph_positions()).zip(advances()) {
            ctx.progress().check()?;
            if glyph.glyph_id == 0 {
                missing.extend(line.get(glyph.cluster as usize..).and_then(|rest| rest.chars().next()));
                continue;
            }
            let (points, faces) = outline::filled(&font, GlyphId::new(glyph.glyph_id), em)?;
            let origin = pen + Vec2::new(place.x_offset as f32, place.y_offset as f32) / em;
            let first = memory::ensure(positions.len() as u64, 64, "points of letters")? as u32;
            triangles.extend(faces.iter().map(|face| face.map(|corner| first + corner)));
            positions.extend(points.iter().map(|&point| (origin + point) * size).map(|p| Vec3::new(p.x, 0.0, p.y)));
            pen.x += advance;
        }
    }
    if !missing.is_empty() {
        bail!(
            "the font has no letter for {}; set `font` to one that has",
            String::from_iter(text.chars().filter(|letter| missing.remove(letter)).take(10))
        );
    }
    Ok(Geometry::from_points(positions).with_triangles(triangles))
}
