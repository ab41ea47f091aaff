//! Smooths the noise of a render: first over the frames round it, and then over the picture.

mod filter;
mod neighbours;
mod patches;

use filter::Filter;
use glam::{Vec3A, Vec4};
use patches::Noisy;
use senrin_core::{Context, Family, Image, Input, Migration, NodeType, Output, PortType, Result, Value, memory};

/// Keeps a black texel from dividing by zero.
const DARKEST_ALBEDO: f32 = 0.04;
const BRIGHTEST: f32 = 1e15;

pub fn node() -> NodeType {
    let help = "Removes the noise from a render, using its passes to keep edges sharp. In an animation it also uses \
                the neighbouring frames, to prevent flicker.";
    let strength = Input::float(
        "strength",
        1.0,
        "How strongly to denoise. Higher values smooth away larger differences, and 0 changes nothing.",
    );
    let own_passes = "Reads any pass that is not wired from the layers of `image`, and keeps those layers in the \
                      output. The `image` of a `render` has them all.";
    let frames = "How many frames before and after are used to prevent flicker, which needs the `motion` pass. This \
                  costs no extra renders in a sequence, but a single frame must render its neighbours too.";
    let pass = |name: &str| Input::new(name, PortType::Image, &format!("The render's `{name}`."));
    NodeType::new("denoise", Family::Image, help, compute)
        .reads_nearby_frames()
        .migration(Migration::new(2).old_value("own_passes", false).old_value("frames", 0).in_format(2))
        .input(super::input("The picture, or any pass of light."))
        .input(pass("normal"))
        .input(pass("albedo"))
        .input(pass("motion"))
        .input(pass("noise"))
        .input(Input::bool("own_passes", true, own_passes))
        .input(strength.range(0.0, 100.0).slider(0.0, 3.0))
        .input(Input::int("frames", 1, frames).range(0.0, 4.0))
        .output(Output::image("The smoothed picture."))
}

/// One frame's picture, and those of its passes that there are.
struct Passes {
    image: Image,
    normal: Option<Image>,
    albedo: Option<Image>,
    motion: Option<Image>,
    noise: Option<Image>,
}

impl Passes {
    fn read(ctx: &Context<'_>, frame: f64) -> Result<Self> {
        let [image, normal, albedo, motion, noise] =
            ["image", "normal", "albedo", "motion", "noise"].map(|port| ctx.get_at::<Image>(port, frame));
        let (image, has_own): (Image, bool) = (image?, ctx.get("own_passes")?);
        let pass = |name: &str, wired: Result<Image>| {
            let own =
                || image.layers().iter().find(|layer| has_own && layer.name == name).map(|layer| layer.image.clone());
            Ok::<_, senrin_core::Error>(super::of_same_size(wired?, name, &image)?.or_else(own))
        };
        let (normal, albedo) = (pass("normal", normal)?, pass("albedo", albedo)?);
        let (motion, noise) = (pass("motion", motion)?, pass("noise", noise)?);
        // One sample has no scatter to measure.
        let noise = noise.filter(|noise| noise.pixels().iter().any(|pixel| pixel.truncate() != glam::Vec3::ZERO));
        Ok(Self { image, normal, albedo, motion, noise })
    }
}

/// A frame with its texture taken out, which is put back afterwards.
struct Frame {
    filter: Filter,
    /// Each pixel's light, and the variance of that.
    state: Vec<(Vec4, f32)>,
    /// The variance of each channel, where the render measured it.
    measured: Option<Vec<Vec4>>,
}

impl Frame {
    fn of(passes: &Passes, strength: f32) -> Self {
        let (image, count) = (&passes.image, passes.image.pixels().len());
        let guide =
            |pass: &Option<Image>, i: usize| pass.as_ref().map(|pass| pass.pixels()[i].clamp(Vec4::NEG_ONE, Vec4::ONE));
        let colors = memory::filled(count, |i| {
            let color =
                guide(&passes.albedo, i).map_or(Vec3A::ONE, |albedo| Vec3A::from_vec4(albedo) + (1.0 - albedo.w));
            color.max(Vec3A::splat(DARKEST_ALBEDO))
        });
        let guides = memory::filled(count, |i| guide(&passes.normal, i).unwrap_or(Vec4::ZERO));
        let filter = Filter { size: image.size().map(|side| side as isize), guides, colors, strength };
        let plain = |image: &Image, i: usize| {
            image.pixels()[i].clamp(Vec4::splat(-BRIGHTEST), Vec4::splat(BRIGHTEST)) / filter.colors[i].extend(1.0)
        };
        let light = memory::filled(count, |i| plain(image, i));
        let Some(noise) = &passes.noise else {
            let state = filter.with_variance(&memory::filled(count, |i| filter.without_firefly(&light, i)));
            return Self { filter, state, measured: None };
        };
        // The pass has nothing for alpha, which holds the shadows on a clear ground.
        let alpha = filter.with_variance(&memory::filled(count, |i| light[i] * Vec4::W));
        let own = memory::filled(count, |i| plain(noise, i).map(|deviation| deviation * deviation).with_w(alpha[i].1));
        let measured = memory::filled(count, |i| filter.steadied(&own, i));
        // Where a pixel is as noisy as it is bright, one rare path has brought its light.
        let is_one_path = |i: usize| own[i].truncate().element_sum() > 0.5 * light[i].truncate().length_squared();
        let tamed = |i: usize| if is_one_path(i) { filter.without_firefly(&light, i) } else { light[i] };
        let state = memory::filled(count, |i| (tamed(i), measured[i].element_sum()));
        Self { filter, state, measured: Some(measured) }
    }
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (now, strength, frames): (f64, f32, i32) = (ctx.time().frame, ctx.get("strength")?, ctx.get("frames")?);
    let passes = Passes::read(ctx, now)?;
    if strength == 0.0 || passes.image.pixels().is_empty() {
        return Ok(vec![passes.image.into()]);
    }
    let motion = passes.motion.as_ref().filter(|_| ctx.is_animated("image"));
    if frames > 0 && motion.is_none() && ctx.is_animated("image") {
        ctx.warn("without the render's `motion` pass, it may flicker; wire that in, or set `frames` to 0");
    }
    let steps = (-frames..=frames).filter(|step| *step != 0 && motion.is_some());
    let others =
        Vec::from_iter(steps.map(|step| Passes::read(ctx, now + f64::from(step)).map(|passes| (step, passes))));
    let others: Vec<(i32, Passes)> = others.into_iter().collect::<Result<_>>()?;
    let count =
        memory::ensure(passes.image.pixels().len() as u64, if others.is_empty() { 240 } else { 440 }, "pixels")?;

    let frame = Frame::of(&passes, strength);
    let mut state = match motion.filter(|_| !others.is_empty()) {
        Some(motion) => neighbours::blended(&frame, motion, &others, ctx.progress())?,
        None => frame.state.clone(),
    };
    let light = if let Some(measured) = &frame.measured {
        let noisy = memory::filled(count, |i| {
            let left_by_blending = state[i].1 / frame.state[i].1.max(1e-20);
            // Half of what blending gains goes to detail, and half to smoothness.
            Noisy { light: state[i].0, variance: measured[i] * left_by_blending.min(1.0).sqrt() }
        });
        patches::smoothed(&frame.filter, &noisy, ctx.progress())?
    } else {
        for step in [1, 2, 4, 8] {
            ctx.progress().check()?;
            state = memory::filled(count, |i| frame.filter.smoothed(&state, i, step));
        }
        memory::filled(count, |i| state[i].0)
    };
    let pixels = memory::filled(count, |i| light[i] * frame.filter.colors[i].extend(1.0));
    let smoothed = Image::new(passes.image.width(), passes.image.height(), pixels);
    Ok(vec![if ctx.get("own_passes")? { with_layers_of(smoothed, &passes.image) } else { smoothed }.into()])
}

fn with_layers_of(image: Image, other: &Image) -> Image {
    let image = other.layers().iter().cloned().fold(image, Image::with_layer);
    other.notes().iter().fold(image, |image, (name, text)| image.with_note(name.clone(), text))
}
