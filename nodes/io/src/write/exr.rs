use std::io::{self, Seek, Write};

use exr::meta::attribute::Chromaticities;
use exr::prelude::{
    self as openexr, AnyChannel, AnyChannels, AttributeValue, Blocks, Compression, Encoding, FlatSamples, LineOrder,
    Text, Vec2, WritableImage,
};
use senrin_core::Image;

use crate::read::color_space::REC_709;
use crate::read::exr::{COLOR_ID, OUR_COLOR_ID};

/// OpenEXR is linear and premultiplied too, so the pixels go in unchanged. A layer's channels are `name.R` and so on.
pub fn write(image: &Image, out: impl Write + Seek) -> io::Result<()> {
    let layers = image.layers().iter().map(|layer| (format!("{}.", layer.name), layer.channels, &layer.image));
    let channels =
        std::iter::once((String::new(), "RGBA", image)).chain(layers).flat_map(|(prefix, letters, image)| {
            letters.chars().enumerate().map(move |(component, letter)| {
                let samples = FlatSamples::F32(image.pixels().iter().map(|pixel| pixel[component]).collect());
                AnyChannel::new(format!("{prefix}{letter}").as_str(), samples)
            })
        });
    let encoding =
        Encoding { compression: Compression::ZIP16, blocks: Blocks::ScanLines, line_order: LineOrder::Increasing };
    let mut file = openexr::Image::from_encoded_channels(
        (image.width(), image.height()),
        encoding,
        AnyChannels::sort(channels.collect()),
    );
    let [red, green, blue, white] = REC_709.map(|[x, y]| Vec2(x as f32, y as f32));
    file.attributes.chromaticities = Some(Chromaticities { red, green, blue, white });
    let notes = image.notes().iter().map(|(name, text)| (name.as_str(), &**text));
    for (name, text) in notes.chain([(COLOR_ID, OUR_COLOR_ID)]) {
        let [name, text] = [name, text].map(|own| Text::from_slice_unchecked(own.as_bytes()));
        file.layer_data.attributes.other.insert(name, AttributeValue::Text(text));
    }
    file.write().non_parallel().to_buffered(out).map_err(io::Error::other)
}
