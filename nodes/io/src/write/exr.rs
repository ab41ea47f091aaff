use std::io::{self, Seek, Write};

use exr::prelude::{self as openexr, Blocks, Compression, Encoding, LineOrder, SpecificChannels, Vec2, WritableImage};
use senrin_core::Image;

/// OpenEXR is linear and premultiplied too, so the pixels go in unchanged.
pub fn write(image: &Image, out: impl Write + Seek) -> io::Result<()> {
    let channels = SpecificChannels::rgba(|Vec2(x, y)| <(f32, f32, f32, f32)>::from(image.pixel(x, y)));
    let encoding =
        Encoding { compression: Compression::ZIP16, blocks: Blocks::ScanLines, line_order: LineOrder::Increasing };
    let file = openexr::Image::from_encoded_channels((image.width(), image.height()), encoding, channels);
    file.write().non_parallel().to_buffered(out).map_err(io::Error::other)
}
