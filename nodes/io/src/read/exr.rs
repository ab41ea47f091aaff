//! The colour space of EXR pictures, and the pictures whose channels are not plainly `R`, `G` and `B`: grey ones, and those with layers, as Blender writes them.

use std::io::Cursor;

use exr::prelude::traits::{ReadChannels, ReadLayers};
use exr::prelude::{AnyChannel, AttributeValue, FlatSamples, MetaData};
use glam::Vec4;
use senrin_core::{Error, Image, Result, bail, memory};

use super::color_space::{ACES_AP0, ACES_AP1, ColorSpace, DISPLAY_P3, REC_709, REC_2020};

/// The attribute in which OpenEXR 3.4 and Blender 5 name a colour space.
pub const COLOR_ID: &str = "colorInteropID";
pub const OUR_COLOR_ID: &str = "lin_rec709_scene";
pub const MARK: &[u8] = &[0x76, 0x2f, 0x31, 0x01];

fn explain(error: exr::error::Error) -> Error {
    match error {
        exr::error::Error::NotSupported(what) => {
            Error::new(format!("this kind of EXR is not read ({what}); save it with ZIP compression"))
        }
        error if error.to_string().contains("compression") => {
            Error::new("its compression is not read; save it with ZIP")
        }
        error => Error::new(format!("the picture is damaged: {error}")),
    }
}

/// Ours, if it does not say.
pub fn color_space(bytes: &[u8]) -> Result<ColorSpace> {
    let headers = MetaData::read_from_buffered(bytes, false).map_err(explain)?.headers;
    let Some(header) = headers.first() else { return Ok(ColorSpace::LINEAR) };
    let mut attributes = header.own_attributes.other.iter().chain(&header.shared_attributes.other);
    let name = attributes.find_map(|(key, value)| match value {
        AttributeValue::Text(name) if *key == *COLOR_ID => Some(name.to_string()),
        _ => None,
    });
    let given = header.shared_attributes.chromaticities;
    let given = given.map(|own| [own.red, own.green, own.blue, own.white].map(|xy| [xy.0.into(), xy.1.into()]));
    // An id is a curve, primaries, and `scene` or `display`.
    let parts = Vec::from_iter(name.iter().flat_map(|name| name.split('_')));
    let curve = match parts.first() {
        Some(&"srgb") => Some(ColorSpace::SRGB),
        Some(&"lin") => Some(ColorSpace::LINEAR),
        _ => None,
    };
    let known =
        [("rec709", REC_709), ("ap0", ACES_AP0), ("ap1", ACES_AP1), ("p3d65", DISPLAY_P3), ("rec2020", REC_2020)];
    let primaries = known.into_iter().find(|own| parts.get(1) == Some(&own.0));
    match (curve.zip(primaries), name.as_deref(), given) {
        (Some((curve, (_, primaries))), ..) => curve.with_primaries(primaries),
        (_, Some("data"), _) | (_, None | Some("unknown"), None) => Ok(ColorSpace::LINEAR),
        (_, _, Some(given)) => ColorSpace::LINEAR.with_primaries(given),
        (_, Some(other), None) => bail!("its colour space, `{other}`, is not known"),
    }
}

/// Whether the `image` crate can read it.
pub fn is_plain(bytes: &[u8]) -> Result<bool> {
    let headers = MetaData::read_from_buffered(bytes, false).map_err(explain)?.headers;
    let has = |header: &exr::meta::header::Header, name: &str| header.channels.list.iter().any(|own| own.name == *name);
    let samples =
        headers.iter().map(|own| (own.layer_size.area() as u64).saturating_mul(own.channels.list.len() as u64));
    let is_plain = headers.iter().any(|header| ["R", "G", "B"].iter().all(|name| has(header, name)));
    if !is_plain {
        memory::ensure(samples.fold(0, u64::saturating_add), 20, "samples")?;
    }
    Ok(is_plain)
}

/// The layer that Blender calls `Combined`, or else the first with colours, or else the first channel as grey.
pub fn read(bytes: &[u8]) -> Result<Image> {
    let reader =
        exr::prelude::read().no_deep_data().largest_resolution_level().all_channels().all_layers().all_attributes();
    let picture = reader.from_buffered(Cursor::new(bytes)).map_err(explain)?;
    let all = picture.layer_data.iter().flat_map(|layer| layer.channel_data.list.iter().map(move |own| (layer, own)));
    let rank = |name: String| (!name.ends_with("Combined.R"), !name.ends_with(".R"), name == "A");
    let Some((layer, first)) = all.min_by_key(|own| rank(own.1.name.to_string())) else {
        bail!("the picture has no channels")
    };
    if layer.channel_data.list.iter().any(|own| own.sample_data.len() != layer.size.area()) || layer.size.area() == 0 {
        bail!("EXR with channels of several sizes is not read; save it as RGB");
    }
    let name = first.name.to_string();
    let stem = name.strip_suffix('R').filter(|stem| stem.ends_with('.'));
    let named = |name: String| layer.channel_data.list.iter().find(|own| own.name == *name);
    let [red, green, blue] =
        ["R", "G", "B"].map(|part| stem.and_then(|stem| named(format!("{stem}{part}"))).or(Some(first)));
    let channels: [Option<&AnyChannel<FlatSamples>>; 4] = [red, green, blue, named(format!("{}A", stem.unwrap_or("")))];
    Ok(Image::from_fn(layer.size.width(), layer.size.height(), |x, y| {
        let sample =
            |own: &AnyChannel<FlatSamples>| own.sample_data.value_by_flat_index(y * layer.size.width() + x).to_f32();
        super::picture::finite(Vec4::from(channels.map(|channel| channel.map_or(1.0, sample))))
    }))
}
