//! The values that a field starts from, handed out a batch at a time without being spread over the whole geometry.

use std::ops::Range;

use super::Absent;
use crate::{Column, Domain, Element, Geometry, Kind, Polyline, Result, bail, did_you_mean, each_column};

/// Few enough that a program's batches stay in the processor's cache.
pub(super) const BATCH: usize = 1024;

#[derive(Clone)]
pub(super) enum Batches<'a> {
    /// One value, repeated to the length of a batch.
    Repeated(Column),
    Whole(Column),
    /// A value for each polyline, read on the points.
    AlongPolylines(Column, &'a [Polyline]),
}

impl<'a> Batches<'a> {
    pub fn repeating(value: &Column, len: usize) -> Self {
        Self::Repeated(each_column!(value, value => vec![value[0]; BATCH.min(len)].into()))
    }

    pub fn of_attribute(
        geometry: &'a Geometry,
        name: &str,
        absent: &Absent,
        domain: Domain,
        kind: Kind,
    ) -> Result<Self> {
        Ok(match (geometry.attribute(name), absent) {
            (Some(own), _) if !own.values.kind().converts_to(kind) => {
                bail!(
                    "a {} cannot be used as one {kind}; in a formula, write `v@{name}` for the whole of it",
                    own.values.kind()
                )
            }
            (Some(own), _) if (own.domain, domain) == (Domain::Polyline, Domain::Point) => {
                Self::AlongPolylines(own.values.convert(kind)?, geometry.polylines())
            }
            (Some(own), _) => Self::Whole(geometry.move_between(&own.values, own.domain, domain).convert(kind)?),
            (None, Absent::Index) => Self::Whole(super::indices(geometry, domain)),
            (None, Absent::Value(value)) => Self::repeating(value, geometry.len(domain)),
            (None, Absent::Refused) => {
                bail!("the geometry does not have it{}", did_you_mean(name, geometry.attributes().map(|a| a.0)))
            }
        })
    }

    pub fn get(&self, elements: Range<usize>) -> Column {
        match self {
            Self::Repeated(batch) => batch.clone(),
            Self::Whole(whole) => each_column!(whole, values => values[elements].to_vec().into()),
            Self::AlongPolylines(whole, lines) => each_column!(whole, values => spread(values, lines, elements).into()),
        }
    }
}

fn spread<T: Element>(values: &[T], lines: &[Polyline], points: Range<usize>) -> Vec<T> {
    let mut batch = vec![T::zeroed(); points.len()];
    let first = lines.partition_point(|line| line.points().end <= points.start);
    for (line, &value) in
        lines[first..].iter().zip(&values[first..]).take_while(|(line, _)| line.points().start < points.end)
    {
        let (start, end) = (line.points().start.max(points.start), line.points().end.min(points.end));
        batch[start - points.start..end - points.start].fill(value);
    }
    batch
}
