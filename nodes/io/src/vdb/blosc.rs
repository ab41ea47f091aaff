//! Blosc 1 with LZ4, which is how Houdini and Blender pack their grids.

use senrin_core::{Result, bail};

use super::values::{Bytes, damaged};

const IS_SHUFFLED: u8 = 0x01;
const IS_PLAIN: u8 = 0x02;
const IS_BIT_SHUFFLED: u8 = 0x04;
const IS_UNSPLIT: u8 = 0x10;
const LZ4: u8 = 1;
/// OpenVDB pads fewer bytes than this before it packs them, and Blosc splits no block of fewer values.
const LEAST: usize = 128;

/// At least `wanted` bytes.
pub fn unpacked(packed: &[u8], wanted: usize) -> Result<Vec<u8>> {
    let mut rest = Bytes(packed);
    let [_version, _codec_version, flags, width] = rest.array()?;
    let (len, block_len, _packed_len) = (rest.u32()? as usize, rest.u32()? as usize, rest.u32()?);
    if !(wanted..=wanted + LEAST).contains(&len) || block_len == 0 || width == 0 {
        return Err(damaged("some values have the wrong length"));
    }
    if flags & IS_PLAIN != 0 {
        return rest.take(len).map(Vec::from);
    }
    if flags >> 5 != LZ4 || flags & IS_BIT_SHUFFLED != 0 {
        bail!("its values are packed with a kind of Blosc that OpenVDB does not write; save it with Zip compression");
    }
    let (width, mut plain) = (usize::from(width), vec![0; len]);
    for block in plain.chunks_mut(block_len) {
        let mut streams = Bytes(packed.get(rest.u32()? as usize..).unwrap_or_default());
        let is_split = flags & IS_UNSPLIT == 0 && block.len() == block_len && width <= 16 && block_len / width >= LEAST;
        for part in block.chunks_mut(if is_split { block_len / width } else { block_len }) {
            let stream = streams.counted()?;
            if stream.len() == part.len() {
                part.copy_from_slice(stream);
            } else if lz4_flex::block::decompress_into(stream, part).ok() != Some(part.len()) {
                return Err(damaged("some values cannot be unpacked"));
            }
        }
        if flags & IS_SHUFFLED != 0 {
            unshuffle(block, width);
        }
    }
    Ok(plain)
}

/// The first byte of every value was put first, then every second byte, and so on.
fn unshuffle(block: &mut [u8], width: usize) {
    let (shuffled, count) = (block.to_vec(), block.len() / width);
    for (number, value) in block.chunks_exact_mut(width).enumerate() {
        value.iter_mut().enumerate().for_each(|(place, byte)| *byte = shuffled[place * count + number]);
    }
}
