use std::io::{self, Seek, Write};

use exr::prelude::{
    self as openexr, AnyChannel, AnyChannels, Blocks, Compression, Encoding, FlatSamples, LineOrder, WritableImage,
};
use senrin_core::Image;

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
    let file = openexr::Image::from_encoded_channels(
        (image.width(), image.height()),
        encoding,
        AnyChannels::sort(channels.collect()),
    );
    file.write().non_parallel().to_buffered(out).map_err(io::Error::other)
}
