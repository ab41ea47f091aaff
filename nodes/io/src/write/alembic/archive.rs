//! Alembic's objects and properties, and the headers that describe them.

use std::io;

use super::ogawa::{Child, Hash, Ogawa, hash_of};

/// In place of an index into the table of metadata, it says that the text follows.
const INLINE: u8 = 255;

/// The type of a number, with Alembic's code for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Pod {
    Bool = 0,
    U8 = 1,
    I8 = 2,
    U32 = 5,
    I32 = 6,
    U64 = 7,
    F32 = 10,
    F64 = 11,
}

#[derive(Clone)]
pub struct Declaration {
    pub name: String,
    pub pod: Pod,
    /// The numbers in each value.
    pub extent: u8,
    pub is_array: bool,
    /// Pairs such as `geoScope=vtx`, with semicolons between. No user's text goes here, since it cannot be escaped.
    pub metadata: String,
}

impl Declaration {
    pub fn scalar(name: &str, pod: Pod, extent: u8, metadata: &str) -> Self {
        Self { name: name.into(), pod, extent, is_array: false, metadata: metadata.into() }
    }

    pub fn array(name: &str, pod: Pod, extent: u8, metadata: &str) -> Self {
        Self { is_array: true, ..Self::scalar(name, pod, extent, metadata) }
    }
}

/// A property with its sample at each frame so far.
pub struct Track {
    pub declaration: Declaration,
    samples: Vec<(Child, Hash)>,
    /// The bytes of every sample, while they all have the same number.
    common_len: Option<usize>,
}

impl Track {
    pub fn new(declaration: Declaration) -> Self {
        Self { declaration, samples: Vec::new(), common_len: None }
    }

    /// Gives it these values at each frame that it lacks, until it has `count`.
    pub fn fill(&mut self, count: usize, values: &[u8], ogawa: &mut Ogawa) -> io::Result<()> {
        if self.samples.len() < count {
            let is_alike = self.samples.is_empty() || self.common_len == Some(values.len());
            self.common_len = is_alike.then_some(values.len());
            self.samples.resize(count, ogawa.sample(values)?);
        }
        Ok(())
    }

    /// Repeats its last sample until it has `count`.
    pub fn hold(&mut self, count: usize) {
        self.samples.last().copied().inspect(|last| self.samples.resize(count, *last));
    }

    pub fn is_constant(&self) -> bool {
        self.samples.iter().all(|sample| *sample == self.samples[0])
    }

    pub fn write(&self, ogawa: &mut Ogawa) -> io::Result<Written> {
        const NUMBERS_ARE_U32: u32 = 2 << 2;
        const HAS_SAMPLING: u32 = 0x100;
        const IS_HOMOGENEOUS: u32 = 0x400;
        const IS_CONSTANT: u32 = 0x800;
        const OUR_SAMPLING: u32 = 1;
        let Declaration { name, pod, extent, is_array, metadata } = &self.declaration;
        let stored = if self.is_constant() { &self.samples[..1] } else { &self.samples[..] };
        // An array's values are followed by its dimensions, which a plain list leaves empty.
        let children = stored.iter().flat_map(|sample| [Some(sample.0), is_array.then_some(Child::NO_DATA)]);
        let flags = if *is_array { 2 } else { 1 }
            | NUMBERS_ARE_U32
            | (*pod as u32) << 4
            | HAS_SAMPLING
            | if self.common_len.is_some() { IS_HOMOGENEOUS } else { 0 }
            | if self.is_constant() { IS_CONSTANT } else { 0 }
            | u32::from(*extent) << 12
            | u32::from(INLINE) << 20;
        let numbers = [flags, self.samples.len() as u32, OUR_SAMPLING].map(u32::to_le_bytes).concat();
        let header = [numbers, counted(name), counted(metadata)].concat();
        let hash = hash_of(&Vec::from_iter(header.iter().copied().chain(self.samples.iter().flat_map(|own| own.1))));
        Ok(Written { group: ogawa.group(&Vec::from_iter(children.flatten()))?, header, hash })
    }
}

/// A property or an object that is in the file, with what its parent must say of it.
pub struct Written {
    group: Child,
    header: Vec<u8>,
    hash: Hash,
}

fn counted(text: &str) -> Vec<u8> {
    [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat()
}

fn headers_of(all: &[Written]) -> Vec<u8> {
    all.iter().flat_map(|own| &own.header).copied().collect()
}

/// Programs take two things with the same hash for instances of each other.
fn hash_of_all(all: &[Written]) -> Hash {
    hash_of(&Vec::from_iter(all.iter().flat_map(|own| own.hash)))
}

fn group_of_properties(properties: &[Written], ogawa: &mut Ogawa) -> io::Result<Child> {
    let headers = (!properties.is_empty()).then(|| ogawa.data(&headers_of(properties))).transpose()?;
    ogawa.group(&Vec::from_iter(properties.iter().map(|own| own.group).chain(headers)))
}

pub fn compound(name: &str, metadata: &str, members: &[Written], ogawa: &mut Ogawa) -> io::Result<Written> {
    let flags = 2 << 2 | u32::from(INLINE) << 20;
    let header = [flags.to_le_bytes().into(), counted(name), counted(metadata)].concat();
    Ok(Written { group: group_of_properties(members, ogawa)?, header, hash: hash_of_all(members) })
}

pub fn object(
    name: &str,
    metadata: &str,
    properties: &[Written],
    children: &[Written],
    ogawa: &mut Ogawa,
) -> io::Result<Written> {
    let hashes = [hash_of_all(properties), hash_of_all(children)].concat();
    let mut parts = vec![group_of_properties(properties, ogawa)?];
    parts.extend(children.iter().map(|child| child.group));
    parts.push(ogawa.data(&[headers_of(children), hashes.clone()].concat())?);
    let header = [counted(name), vec![INLINE], counted(metadata)].concat();
    Ok(Written { group: ogawa.group(&parts)?, header, hash: hash_of(&hashes) })
}

/// The file's frame N is at N / `fps` seconds, as Blender, Houdini and Maya have it.
pub fn finish(objects: &[Written], first_frame: i32, count: usize, fps: f64, mut ogawa: Ogawa) -> io::Result<()> {
    const FILE_VERSION: i32 = 0;
    /// Alembic 1.8.0.
    const LIBRARY_VERSION: i32 = 10_800;
    let sampling = |samples: usize, step: f64, start: f64| {
        [&(samples as u32).to_le_bytes()[..], &step.to_le_bytes(), &1u32.to_le_bytes(), &start.to_le_bytes()].concat()
    };
    let root = [
        ogawa.data(&FILE_VERSION.to_le_bytes())?,
        ogawa.data(&LIBRARY_VERSION.to_le_bytes())?,
        object("", "", &[], objects, &mut ogawa)?.group,
        ogawa.data(format!("FramesPerTimeUnit={fps};_ai_Application=Senrin").as_bytes())?,
        // The first sampling is always the identity.
        ogawa.data(&[sampling(1, 1.0, 0.0), sampling(count, 1.0 / fps, f64::from(first_frame) / fps)].concat())?,
        Child::NO_DATA,
    ];
    ogawa.finish(&root)
}
