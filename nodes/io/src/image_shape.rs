use glam::{Vec3, Vec4, Vec4Swizzles};
use rustc_hash::FxHashMap;
use senrin_core::{
    Color, Context, Domain, Family, Geometry, Image, Input, NodeType, Output, PortType, Result, Value, memory, names,
};

pub fn node() -> NodeType {
    let help = "Cuts the figure out of a picture, as a flat mesh in the picture's colours. The background is the \
                transparent area or, if there is none, the colour of the picture's border.";
    let cells = Input::int(
        "cells",
        200,
        "The mesh's resolution: the number of squares along the picture's longer side, up to one for each pixel.",
    );
    NodeType::new("image_shape", Family::Primitive, help, compute)
        .input(Input::new("image", PortType::Image, "A logo, a drawing, or anything on a plain background."))
        .input(cells.range(1.0, 4096.0).slider(16.0, 512.0))
        .input(
            Input::float(
                "threshold",
                0.25,
                "How much a pixel must differ from the background to be part of the figure. Lower it \
                 to keep fainter parts.",
            )
            .range(0.0, 1.0),
        )
        .output(Output::geometry("Squares with `color`, upright and facing -Y. The longer side of the picture is 2 m."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, threshold): (Image, f32) = (ctx.get("image")?, ctx.get("threshold")?);
    if image.pixels().is_empty() {
        return Ok(vec![Geometry::default().into()]);
    }
    let cells = reduced(&image, ctx.get("cells")?)?;
    let background = background(&cells);
    let is_figure = |pixel: Vec4| match background {
        Some(color) => (Color(pixel.xyz()).to_srgb() - color).abs().max_element() * pixel.w >= threshold,
        None => pixel.w >= threshold,
    };

    let (width, height) = (cells.width() as f32, cells.height() as f32);
    let (mut positions, mut point_at) = (Vec::new(), FxHashMap::default());
    let (mut triangles, mut colors) = (Vec::new(), Vec::new());
    for (index, &pixel) in cells.pixels().iter().enumerate().filter(|(_, pixel)| is_figure(**pixel)) {
        ctx.progress().check()?;
        let (x, y) = (index % cells.width(), index / cells.width());
        let [a, b, c, d] = [(x, y + 1), (x + 1, y + 1), (x + 1, y), (x, y)].map(|(x, y)| {
            *point_at.entry((x, y)).or_insert_with(|| {
                positions.push(Vec3::new(2.0 * x as f32 - width, 0.0, height - 2.0 * y as f32) / width.max(height));
                positions.len() as u32 - 1
            })
        });
        triangles.extend([[a, b, c], [a, c, d]]);
        colors.extend([Color(pixel.xyz() / pixel.w.max(1e-6)); 2]);
    }
    if triangles.is_empty() {
        ctx.warn("nothing in the picture differs from its background by `threshold`");
    }
    let shape = Geometry::from_points(positions).with_triangles(triangles);
    Ok(vec![shape.with_attribute(names::COLOR, Domain::Triangle, colors).into()])
}

/// Each pixel is the mean of those that it covers.
fn reduced(image: &Image, most: usize) -> Result<Image> {
    let longer = image.width().max(image.height());
    let [width, height] = [image.width(), image.height()].map(|side| (side * most.min(longer) / longer).max(1));
    memory::ensure((width * height) as u64, 128, "cells")?;
    Ok(Image::from_fn(width, height, |x, y| {
        let columns = x * image.width() / width..(x + 1) * image.width() / width;
        let rows = y * image.height() / height..(y + 1) * image.height() / height;
        let count = (columns.len() * rows.len()) as f32;
        rows.flat_map(|y| columns.clone().map(move |x| image.pixel(x, y))).sum::<Vec4>() / count
    }))
}

/// The median colour of the border, in sRGB. `None` if part of the picture is clear.
fn background(image: &Image) -> Option<Vec3> {
    if image.pixels().iter().any(|pixel| pixel.w < 0.1) {
        return None;
    }
    let (right, bottom) = (image.width() - 1, image.height() - 1);
    let rows = (0..=right).flat_map(|x| [(x, 0), (x, bottom)]);
    let columns = (0..=bottom).flat_map(|y| [(0, y), (right, y)]);
    let mut border: Vec<Vec3> = rows.chain(columns).map(|(x, y)| Color(image.pixel(x, y).xyz()).to_srgb()).collect();
    border.sort_by(|a, b| a.element_sum().total_cmp(&b.element_sum()));
    Some(border[border.len() / 2])
}
