use std::sync::LazyLock;

use glam::{Vec3, Vec3A, Vec4};
use ocio::{BuiltinTransform, Config, CpuProcessor, GroupTransform, Transform, TransformDirection};
use rayon::prelude::*;
use senrin_core::{Color, Context, Family, Image, Input, Lookup, NodeType, Output, Result, Value};

const MIDDLE_GREY: f32 = 0.18;

#[derive(Clone, Copy)]
enum View {
    Film,
    Aces,
    Standard,
}

const VIEWS: &[(&str, View)] = &[("film", View::Film), ("aces_2", View::Aces), ("standard", View::Standard)];

pub fn node() -> NodeType {
    let help = "Applies a view transform, which maps HDR light to the range of a screen. The editor and the exported \
                file both show its result.";
    let view = "`film` burns bright cores to white, and dim light keeps its hue. `aces_2` is the ACES 2.0 output \
                transform for an sRGB screen, as other programs have it. `standard` only clips at white.";
    let contrast = "For `film`: above 1, it darkens what is below middle grey and brightens what is above.";
    let whiten =
        Input::float("whiten", 0.15, "For `film`: how soon a bright colour burns out to white.").range(0.0, 1.0);
    NodeType::new("tone_map", Family::Image, help, compute)
        .input(super::input("Linear light."))
        .input(Input::choice("view", VIEWS, view))
        .input(Input::float("contrast", 1.1, contrast).range(0.25, 4.0).slider(0.7, 1.6).only_when("view", ["film"]))
        .input(whiten.only_when("view", ["film"]))
        .output(Output::image("Linear colour from 0 to 1."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, contrast, whiten): (Image, f32, f32) = (ctx.get("image")?, ctx.get("contrast")?, ctx.get("whiten")?);
    let toned = match ctx.choice("view", VIEWS)? {
        View::Film => on_film(&image, contrast, whiten),
        View::Aces => through_aces(&image),
        View::Standard => image.map(|pixel| pixel.truncate().max(Vec3::ZERO).min(Vec3::ONE).extend(pixel.w)),
    };
    Ok(vec![toned.into()])
}

/// From linear Rec. 709 to an sRGB screen of 100 nits, encoded for it.
static ACES: LazyLock<CpuProcessor> = LazyLock::new(|| {
    let steps = [
        ("UTILITY - ACES-AP1_to_LINEAR-REC709_BFD", TransformDirection::Inverse),
        ("ACEScg_to_ACES2065-1", TransformDirection::Forward),
        ("ACES-OUTPUT - ACES2065-1_to_CIE-XYZ-D65 - SDR-100nit-REC709_2.0", TransformDirection::Forward),
        ("DISPLAY - CIE-XYZ-D65_to_sRGB", TransformDirection::Forward),
    ];
    let transforms =
        steps.map(|(style, direction)| Transform::Builtin(BuiltinTransform { direction, style: style.into() }));
    let all = Transform::Group(GroupTransform { transforms: transforms.into(), ..GroupTransform::default() });
    let processor = Config::create_raw().get_processor_for_transform(&all, TransformDirection::Forward);
    processor.expect("these transforms are built in").default_cpu_processor()
});

fn through_aces(image: &Image) -> Image {
    let (processor, bounded) = (&*ACES, |pixel: &Vec4| pixel.max(Vec4::splat(-1e6)).min(Vec4::splat(1e6)).to_array());
    let shown = image.pixels().par_chunks(1024).flat_map_iter(|run| {
        let mut encoded = Vec::from_iter(run.iter().map(bounded));
        processor.apply_pixels(&mut encoded);
        let decoded = |(encoded, pixel): ([f32; 4], &Vec4)| {
            Color::from_srgb(Vec3::from_slice(&encoded).max(Vec3::ZERO).min(Vec3::ONE)).0.extend(pixel.w)
        };
        encoded.into_iter().zip(run).map(decoded)
    });
    Image::new(image.width(), image.height(), shown.collect())
}

/// The share of a layer of film that some light darkens.
static RESPONSE: LazyLock<Lookup> = LazyLock::new(|| Lookup::of(|light| -(-light).exp_m1()));

fn on_film(image: &Image, contrast: f32, whiten: f32) -> Image {
    let graded = |peak: f32| MIDDLE_GREY * (peak.min(1e6) / MIDDLE_GREY).powf(contrast);
    // Light past what one layer of film can record spills into the others.
    let spill = Lookup::of(|peak| whiten * graded(peak) * (graded(peak) / (graded(peak) + 2.0)).powi(2));
    let (graded, response) = (Lookup::of(graded), &*RESPONSE);
    image.map(|pixel| {
        let light = Vec3A::from_vec4(pixel).max(Vec3A::ZERO).min(Vec3A::splat(1e6));
        let peak = light.max_element();
        if peak < 1e-12 {
            return Vec4::W * pixel.w;
        }
        let shares = light / peak;
        let exposed = shares * graded.at(peak) + spill.at(peak) * (1.0 - shares);
        Vec3A::select(exposed.cmpgt(Vec3A::ZERO), exposed.map(|layer| response.at(layer)), Vec3A::ZERO).extend(pixel.w)
    })
}
