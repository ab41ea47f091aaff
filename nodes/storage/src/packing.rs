//! A list of values as compressed bytes.

use bytemuck::Pod;
use rayon::prelude::*;
use senrin_core::memory;

/// A word's bytes are stored in planes, since the high ones of neighbours are alike.
const WORD: usize = 4;
/// Parts are cut into blocks that stay in the processor's cache, and are packed in parallel. It is a multiple of every
/// element's size.
const BLOCK: usize = 3 << 16;
/// What LZ4 can reach.
const BEST_RATIO: usize = 256;

/// Its length in bytes, then each block's stored length and bytes. Each word is stored as its difference from that of
/// the element before.
pub(crate) fn pack<T: bytemuck::NoUninit>(values: &[T], pieces: &mut Vec<Vec<u8>>) {
    let (bytes, back): (&[u8], _) = (bytemuck::cast_slice(values), size_of::<T>().div_ceil(WORD));
    pieces.push((bytes.len() as u64).to_le_bytes().into());
    pieces.par_extend(bytes.par_chunks(BLOCK).map(|block| {
        let (words, rest) = block.as_chunks::<WORD>();
        let mut changes = Vec::from_iter(words.iter().map(|word| u32::from_le_bytes(*word)));
        let before = words.iter().map(|word| u32::from_le_bytes(*word));
        changes.iter_mut().skip(back).zip(before).for_each(|(word, before)| *word = word.wrapping_sub(before));
        let mut planes = Vec::with_capacity(block.len());
        (0..WORD).for_each(|plane| planes.extend(changes.iter().map(|word| (word >> (8 * plane)) as u8)));
        planes.extend(rest);
        let compressed = lz4_flex::compress(&planes);
        [&(compressed.len() as u32).to_le_bytes()[..], &compressed].concat()
    }));
}

/// Takes the next part off `bytes`.
pub(crate) fn unpack<T: Pod + Send>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let length = usize::try_from(u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?)).ok()?;
    if length / BEST_RATIO > bytes.len() || !length.is_multiple_of(size_of::<T>()) {
        return None;
    }
    let mut next_block = || {
        let stored = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
        bytes.split_off(..stored as usize)
    };
    let blocks: Vec<&[u8]> = (0..length.div_ceil(BLOCK)).map(|_| next_block()).collect::<Option<_>>()?;
    let mut values = memory::zeroed::<T>(memory::ensure((length / size_of::<T>()) as u64, size_of::<T>(), "").ok()?);
    let back = size_of::<T>().div_ceil(WORD);
    bytemuck::cast_slice_mut::<T, u8>(&mut values).par_chunks_mut(BLOCK).zip(blocks).try_for_each(|(out, block)| {
        let planes = lz4_flex::decompress(block, out.len()).ok().filter(|planes| planes.len() == out.len())?;
        let (words, rest) = out.as_chunks_mut::<WORD>();
        let [a, b, c, d] = [0, 1, 2, 3].map(|plane| &planes[plane * words.len()..][..words.len()]);
        (0..words.len()).for_each(|i| words[i] = [a[i], b[i], c[i], d[i]]);
        for i in back..words.len() {
            words[i] = u32::from_le_bytes(words[i]).wrapping_add(u32::from_le_bytes(words[i - back])).to_le_bytes();
        }
        rest.copy_from_slice(&planes[WORD * words.len()..]);
        Some(())
    })?;
    Some(values)
}
