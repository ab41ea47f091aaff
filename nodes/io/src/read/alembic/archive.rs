//! Alembic's objects, and their properties sampled in time.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use senrin_core::{Result, bail};

use super::ogawa::{Child, Cursor, Ogawa, damaged};
use crate::read::scalar::Scalar;
use crate::read::stage::Track;

/// Before the values of each sample, and twice after the headers of objects.
const HASH_BYTES: usize = 16;
/// In place of an index into the table of metadata, it says that the text follows.
const INLINE: u64 = 255;
/// The types of value, in the order of their codes. Half floats and text are `None`.
const SCALARS: [Option<Scalar>; 14] = {
    use Scalar::*;
    [
        Some(U8),
        Some(U8),
        Some(I8),
        Some(U16),
        Some(I16),
        Some(U32),
        Some(I32),
        Some(U64),
        Some(I64),
        None,
        Some(F32),
        Some(F64),
        None,
        None,
    ]
};

pub struct Archive {
    ogawa: Arc<Ogawa>,
    samplings: Vec<Arc<Sampling>>,
    metadata: Vec<Metadata>,
    /// Groups may be listed many times over, so that a small file describes a vast hierarchy.
    bytes_allowed: AtomicU64,
}

/// A few times, which repeat.
struct Sampling {
    times: Vec<f64>,
    seconds_a_cycle: f64,
}

impl Sampling {
    fn time(&self, sample: usize) -> f64 {
        let (cycle, within) = (sample / self.times.len(), sample % self.times.len());
        self.times[within] + if cycle == 0 { 0.0 } else { cycle as f64 * self.seconds_a_cycle }
    }
}

/// Pairs such as `schema=AbcGeom_Xform_v3`, with semicolons between.
#[derive(Clone)]
pub struct Metadata(Arc<str>);

impl Metadata {
    pub fn get(&self, key: &str) -> &str {
        self.0.split(';').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('=')).unwrap_or_default()
    }
}

#[derive(Clone)]
pub struct Object {
    pub name: String,
    pub metadata: Metadata,
    group: Child,
}

#[derive(Clone)]
pub struct Property {
    pub name: String,
    pub metadata: Metadata,
    group: Child,
    /// `None` for a compound, which holds other properties.
    pub samples: Option<Samples>,
}

#[derive(Clone)]
pub struct Samples {
    pub scalar: Option<Scalar>,
    /// The numbers in each value.
    pub width: usize,
    is_array: bool,
    count: usize,
    /// The first and the last that differ from the one before. Only those, and the very first, are stored.
    changed: [usize; 2],
    sampling: Arc<Sampling>,
}

impl Samples {
    /// The seconds of the first and the last, if they are not all the same.
    pub fn span(&self) -> Option<[f64; 2]> {
        (self.changed[0] > 0 && self.count > 1).then(|| [0, self.count - 1].map(|sample| self.sampling.time(sample)))
    }
}

impl Archive {
    /// With its top object.
    pub fn open(path: &Path) -> Result<(Self, Object)> {
        let (ogawa, root) = Ogawa::open(path)?;
        let [_, _, top, _, samplings, table, ..] = root[..] else { return Err(damaged("its root is not whole")) };
        let (samplings, table) = (ogawa.data(samplings)?, ogawa.data(table)?);
        let (mut rest, mut metadata) = (Cursor(&table), vec![Metadata("".into())]);
        while !rest.0.is_empty() && metadata.len() < INLINE as usize {
            metadata.push(Metadata(rest.text(1)?.into()));
        }
        let top = Object { name: String::new(), metadata: metadata[0].clone(), group: top };
        let bytes_allowed = AtomicU64::new(ogawa.len().saturating_mul(100));
        Ok((Self { ogawa: Arc::new(ogawa), samplings: read_samplings(&samplings)?, metadata, bytes_allowed }, top))
    }

    fn group(&self, group: Child) -> Result<Vec<Child>> {
        let children = self.ogawa.group(group)?;
        self.spend(8 * children.len() + 8)?;
        Ok(children)
    }

    fn headers(&self, children: &[Child]) -> Result<Vec<u8>> {
        let bytes = self.ogawa.headers(children)?;
        self.spend(bytes.len())?;
        Ok(bytes)
    }

    fn spend(&self, bytes: usize) -> Result<()> {
        let spent =
            self.bytes_allowed.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(bytes as u64));
        spent
            .map(drop)
            .map_err(|_| senrin_core::Error::new("its objects refer to each other over 100 times each, or in a cycle"))
    }

    fn metadata(&self, index: u64, rest: &mut Cursor<'_>, size: usize) -> Result<Metadata> {
        match index {
            INLINE => Ok(Metadata(rest.text(size)?.into())),
            _ => self.metadata.get(index as usize).cloned().ok_or_else(|| damaged("some metadata is missing")),
        }
    }

    pub fn children(&self, object: &Object) -> Result<Vec<Object>> {
        let groups = self.group(object.group)?;
        let headers = self.headers(&groups)?;
        let (mut rest, mut children) = (Cursor(&headers[..headers.len().saturating_sub(2 * HASH_BYTES)]), Vec::new());
        while !rest.0.is_empty() {
            let (name, index) = (rest.text(4)?, rest.whole(1)?);
            let group = *groups.get(children.len() + 1).ok_or_else(|| damaged("an object is missing"))?;
            children.push(Object { name, metadata: self.metadata(index, &mut rest, 4)?, group });
        }
        Ok(children)
    }

    pub fn properties_of(&self, object: &Object) -> Result<Vec<Property>> {
        let groups = self.group(object.group)?;
        if groups.len() < 2 { Ok(Vec::new()) } else { self.compound(groups[0]) }
    }

    /// None, unless it is a compound.
    pub fn members(&self, property: Option<&Property>) -> Result<Vec<Property>> {
        property.filter(|own| own.samples.is_none()).map_or(Ok(Vec::new()), |own| self.compound(own.group))
    }

    fn compound(&self, group: Child) -> Result<Vec<Property>> {
        let groups = self.group(group)?;
        let headers = self.headers(&groups)?;
        let (mut rest, mut properties) = (Cursor(&headers), Vec::new());
        while !rest.0.is_empty() {
            let flags = rest.whole(4)?;
            let size = 1 << (flags >> 2 & 3).min(2);
            let samples = (flags & 3 != 0).then(|| self.samples(flags, size, &mut rest)).transpose()?;
            let (name, metadata) = (rest.text(size)?, self.metadata(flags >> 20 & 255, &mut rest, size)?);
            let group = *groups.get(properties.len()).ok_or_else(|| damaged("a property is missing"))?;
            properties.push(Property { name, metadata, group, samples });
        }
        Ok(properties)
    }

    fn samples(&self, flags: u64, size: usize, rest: &mut Cursor<'_>) -> Result<Samples> {
        const HAS_SAMPLING: u64 = 0x100;
        const HAS_CHANGED_RANGE: u64 = 0x200;
        const IS_CONSTANT: u64 = 0x800;
        let mut number = || rest.whole(size).map(|number| number as usize);
        let count = number()?;
        let changed = match () {
            _ if flags & HAS_CHANGED_RANGE != 0 => [number()?, number()?],
            _ if flags & IS_CONSTANT != 0 || count < 2 => [0, 0],
            _ => [1, count - 1],
        };
        let sampling = self.samplings.get(if flags & HAS_SAMPLING != 0 { number()? } else { 0 });
        Ok(Samples {
            scalar: *SCALARS.get((flags >> 4 & 15) as usize).ok_or_else(|| damaged("a property has no known type"))?,
            width: (flags >> 12 & 255) as usize,
            is_array: flags & 3 != 1,
            count,
            changed,
            sampling: sampling.ok_or_else(|| damaged("a time sampling is missing"))?.clone(),
        })
    }

    /// `None` if it has no samples. `decode` gets the bytes of one.
    pub fn track<T: Send + Sync + 'static>(
        &self,
        property: &Property,
        decode: impl Fn(&[u8]) -> Result<Vec<T>> + Send + Sync + 'static,
    ) -> Result<Option<Track<T>>> {
        let Some(samples) = property.samples.as_ref().filter(|samples| samples.count > 0) else { return Ok(None) };
        // An array's values are followed by its dimensions.
        let stored = Vec::from_iter(self.group(property.group)?.into_iter().step_by(1 + usize::from(samples.is_array)));
        let [first, last] = samples.changed;
        let numbers = if first == 0 { 0..1 } else { first - 1..last.max(first - 1) + 1 };
        if numbers.len() > stored.len() {
            return Err(damaged("a sample is missing"));
        }
        let times = Vec::from_iter(numbers.map(|number| samples.sampling.time(number)));
        if !times.is_sorted() || samples.span().iter().flatten().chain(&times).any(|time| !time.is_finite()) {
            bail!("the times of {} are not in order", crate::read::text::quoted(&property.name));
        }
        let ogawa = self.ogawa.clone();
        let read = move |number: usize| {
            decode(ogawa.data(stored[number])?.get(HASH_BYTES..).unwrap_or_default()).map(Arc::new)
        };
        Ok(Some(Track::new(times, read)))
    }
}

fn read_samplings(bytes: &[u8]) -> Result<Vec<Arc<Sampling>>> {
    let (mut rest, mut samplings) = (Cursor(bytes), Vec::new());
    while !rest.0.is_empty() {
        let (_most_samples, seconds_a_cycle, count) = (rest.whole(4)?, rest.real()?, rest.whole(4)?);
        let times = (0..count.max(1)).map(|_| rest.real()).collect::<Result<_>>()?;
        samplings.push(Arc::new(Sampling { times, seconds_a_cycle }));
    }
    Ok(samplings)
}
