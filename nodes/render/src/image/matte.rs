use std::sync::Arc;

use glam::Vec4;
use rustc_hash::FxHashSet;
use senrin_core::{Context, Family, Image, Input, NodeType, Output, Result, Value, bail, matching_names};

use crate::cryptomatte::{self, KINDS};

const OF: &[(&str, usize)] = &[("object", 0), ("material", 1)];

pub fn node() -> NodeType {
    let help = "Makes a mask of chosen objects or materials in a render. Its edges are as soft as the picture's.";
    let names = "The names to include, with commas between: `*` matches any text, and empty means all. A model's \
                 parts count as objects.";
    NodeType::new("matte", Family::Image, help, compute)
        .input(super::input("The `image` of a `render` that has `mattes` on."))
        .input(Input::choice("of", OF, "Whether the names are of objects or of materials."))
        .input(Input::text("names", "", names))
        .output(Output::image("White on a clear background. `image_multiply` cuts a picture out with it."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, patterns, of): (Image, Arc<str>, _) = (ctx.get("image")?, ctx.get("names")?, ctx.choice("of", OF)?);
    let Some(all) = cryptomatte::names(&image, KINDS[of]) else {
        if !image.pixels().is_empty() {
            ctx.warn("the picture has no mattes; turn on the render's `mattes`, and wire its `image` straight here");
        }
        return Ok(vec![image.map(|_| Vec4::ZERO).into()]);
    };
    let is_chosen = match matching_names(&patterns, &Vec::from_iter(all.iter().map(String::as_str)), OF[of].0) {
        Ok(is_chosen) => is_chosen,
        Err(error) if all.len() <= 12 && !all.is_empty() => bail!("{error} (there are: {})", all.join(", ")),
        Err(error) => return Err(error),
    };
    let ids = FxHashSet::from_iter(all.iter().zip(is_chosen).filter(|own| own.1).map(|own| cryptomatte::id(own.0)));
    let layers = Vec::from_iter(image.layers().iter().filter(|layer| layer.name.starts_with(KINDS[of])));
    let covered = |x, y| {
        let pairs = layers.iter().map(|layer| layer.image.pixel(x, y)).flat_map(|own| [(own.x, own.y), (own.z, own.w)]);
        Vec4::splat(pairs.filter(|pair| ids.contains(&pair.0.to_bits())).fold(0.0, |sum, pair| sum + pair.1))
    };
    Ok(vec![Image::from_fn(image.width(), image.height(), covered).into()])
}
