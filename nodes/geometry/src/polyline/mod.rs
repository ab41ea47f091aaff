//! Nodes that work along polylines.

mod frames;
mod join_points;
pub mod length;
mod resample;
pub mod ruler;
mod spline;
mod sweep;
mod trim;
mod tubes;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![
        spline::node(),
        join_points::node(),
        resample::node(),
        trim::node(),
        tubes::node(),
        sweep::node(),
        sweep::revolve(),
    ]
}

/// Consecutive pieces of the given lengths, so that each polyline can fill its own in parallel.
fn pieces<T>(mut whole: &mut [T], lengths: impl Iterator<Item = usize>) -> Vec<&mut [T]> {
    lengths.map(|len| whole.split_off_mut(..len).expect("the lengths add up to the whole")).collect()
}

/// Polylines of these lengths, one after another from point 0, each closed or not.
pub fn end_to_end(lines: impl IntoIterator<Item = (usize, bool)>) -> Vec<senrin_core::Polyline> {
    let mut next = 0;
    let line = |(len, closed): (usize, bool)| {
        next += len as u32;
        senrin_core::Polyline { start: next - len as u32, len: len as u32, closed }
    };
    lines.into_iter().map(line).collect()
}
