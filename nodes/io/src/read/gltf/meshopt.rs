//! Buffer views that meshoptimizer has packed, by the EXT or the KHR extension.

use meshoptimizer_rs::{Limits, Workspace, codec};
use senrin_core::{Error, Result, bail};

use super::schema::Meshopt;

/// The caller has checked that there is room for `count` times the stride.
pub fn decode(packed: &Meshopt, bytes: &[u8]) -> Result<Vec<u8>> {
    let (count, stride) = (packed.count as usize, packed.byte_stride as usize);
    let workspace = &mut Workspace::new(Limits { max_bytes: usize::MAX, max_work: u64::MAX });
    let damaged = |error| Error::new(format!("its meshopt data is damaged: {error}"));
    let mut data = match packed.mode.as_str() {
        "ATTRIBUTES" => codec::decode_vertex_buffer(count, stride, bytes, workspace),
        "TRIANGLES" => codec::decode_index_buffer(count, stride, bytes, workspace),
        "INDICES" => codec::decode_index_sequence(count, stride, bytes, workspace),
        _ => bail!("its meshopt mode is not known"),
    }
    .map_err(damaged)?;
    match packed.filter.as_deref() {
        None | Some("NONE") => Ok(()),
        Some("OCTAHEDRAL") => codec::decode_filter_oct(&mut data, count, stride, workspace),
        Some("QUATERNION") => codec::decode_filter_quat(&mut data, count, stride, workspace),
        Some("EXPONENTIAL") => codec::decode_filter_exp(&mut data, count, stride, workspace),
        Some("COLOR") => codec::decode_filter_color(&mut data, count, stride, workspace),
        Some(_) => bail!("its meshopt filter is not known"),
    }
    .map_err(damaged)?;
    Ok(data)
}
