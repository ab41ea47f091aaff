//! Where a glTF document and its data are: in a GLB, in other files, or inside URIs.

use std::borrow::Cow;
use std::path::Path;

use rayon::prelude::*;
use senrin_core::{Error, Progress, Reference, Result, bail, memory};
use senrin_storage::references::locate;
use serde_json::Value;

use super::schema::{Accessor, BufferView, Demands, Document, Node};
use super::{draco, item, meshopt};
use crate::read::text::{self, quoted};
use crate::read::{Reading, file, reference};

const MAGIC: &[u8] = b"glTF";
/// The file's header and that of its first chunk.
const JSON_START: usize = 20;
const UNDERSTOOD: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
];

fn word_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn chunk_at(bytes: &[u8], at: usize) -> Result<&[u8]> {
    let chunk = word_at(bytes, at).and_then(|len| bytes.get(at + 8..)?.get(..len));
    chunk.ok_or_else(|| Error::new("the file is cut off inside a chunk"))
}

/// The document, and whatever follows it in a GLB.
pub fn parse(bytes: &[u8]) -> Result<(Document, &[u8])> {
    let (json, rest) = match word_at(bytes, 4).filter(|_| bytes.starts_with(MAGIC)) {
        Some(2) => chunk_at(bytes, 12).map(|json| (json, &bytes[JSON_START + json.len()..]))?,
        Some(version) => bail!("this is GLB version {version}, and only 2 is read"),
        None => (bytes, &[][..]),
    };
    let json = text::decode(json);
    let json = json.trim_end_matches(text::is_padding);
    let explain = |error: serde_json::Error| {
        let problem = if error.is_eof() { "the file is cut off" } else { "this is not valid glTF" };
        Error::new(format!("{problem}: {error}"))
    };
    let Demands { asset } = serde_json::from_str(json).map_err(explain)?;
    if asset.version.split('.').next() != Some("2") {
        bail!("this is glTF version {}, and only 2 is read", quoted(&asset.version));
    }
    let document = serde_json::from_str(json).or_else(|error| with_whole_numbers(json).ok_or(error));
    Ok((document.map_err(explain)?, rest))
}

/// glTF allows `3.0` for an integer, and serde does not. This is only a second try, as it loses line numbers.
fn with_whole_numbers(json: &str) -> Option<Document> {
    fn convert(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(convert),
            Value::Object(members) => members.values_mut().for_each(convert),
            _ => {
                if let Some(whole) = value.as_f64().filter(|&number| number == f64::from(number as u32)) {
                    *value = Value::from(whole as u32);
                }
            }
        }
    }
    let mut tree = serde_json::from_str(json).ok()?;
    convert(&mut tree);
    serde_json::from_value(tree).ok()
}

pub fn references(path: &Path) -> Result<Vec<Reference>> {
    let start = file::read_start(path, JSON_START as u64)?;
    let json_end = word_at(&start, 12).filter(|_| start.starts_with(MAGIC)).map(|len| (JSON_START + len) as u64);
    let (document, _) = parse(&file::read_start(path, json_end.unwrap_or(u64::MAX))?)?;
    Ok(file_names(&document).map(reference).collect())
}

fn file_names(document: &Document) -> impl Iterator<Item = Cow<'_, str>> {
    let uris = document.buffers.iter().chain(&document.images).filter_map(|resource| resource.uri.as_deref());
    uris.filter_map(file_name)
}

/// The path that a URI spells, unless it holds data or points to a network.
fn file_name(uri: &str) -> Option<Cow<'_, str>> {
    let is_local = !uri.starts_with("data:") && !uri.contains("://") && !uri.starts_with("//");
    is_local.then(|| percent_encoding::percent_decode_str(uri).decode_utf8_lossy())
}

pub fn fetch(uri: &str, folder: &Path) -> Result<Vec<u8>> {
    if let Some(name) = file_name(uri) {
        let (path, _warned_of_on_loading) = locate(folder, &name);
        return file::read(&path).map_err(|error| error.within(path.display()));
    }
    let Ok(data) = data_url::DataUrl::process(uri) else { bail!("{} is neither a local file nor data", quoted(uri)) };
    Ok(data.decode_to_vec().map_err(|_| Error::new("its base64 data is damaged"))?.0)
}

/// A document with its buffers loaded.
pub struct Contents<'a> {
    pub document: Document,
    /// A buffer that cannot be had matters only if something is read from it.
    buffers: Vec<Result<Cow<'a, [u8]>>>,
}

impl<'a> Contents<'a> {
    pub fn load(bytes: &'a [u8], reading: &mut Reading<'_>) -> Result<Self> {
        let (mut document, rest) = parse(bytes)?;
        for name in document.extensions_required.iter().filter(|name| !UNDERSTOOD.contains(&name.as_str())) {
            reading.warn(format_args!("it asks for the extension {}, which is ignored", quoted(name)));
        }
        if document.nodes.is_empty() {
            document.scenes.clear();
            document.nodes.extend((0..document.meshes.len()).map(|mesh| Node { mesh: Some(mesh), ..Node::default() }));
        }
        let folder = reading.folder;
        file_names(&document).filter_map(|name| locate(folder, &name).1).for_each(|warning| reading.warn(warning));
        let (mut buffers, mut total) = (Vec::new(), 0);
        for buffer in &document.buffers {
            reading.progress.check()?;
            let bytes = match &buffer.uri {
                Some(uri) => fetch(uri, reading.folder).map(Cow::Owned),
                None if bytes.starts_with(MAGIC) => chunk_at(rest, 0).map(Cow::Borrowed),
                None => Err(Error::new("it has no `uri`")),
            };
            total += bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
            memory::ensure(total / 1000, 1000, "kilobytes of buffers")?;
            buffers.push(bytes);
        }
        let mut contents = Self { document, buffers };
        contents.unpack_views(reading.progress)?;
        draco::unpack(&mut contents, reading.progress)?;
        Ok(contents)
    }

    /// Gives each view that meshoptimizer has packed a buffer of its own.
    fn unpack_views(&mut self, progress: Progress<'_>) -> Result<()> {
        let views = self.document.buffer_views.iter_mut().enumerate();
        let packed = Vec::from_iter(views.filter_map(|(index, view)| Some((index, view.extensions.meshopt.take()?))));
        let kilobytes = packed.iter().map(|(_, own)| u64::from(own.count) * u64::from(own.byte_stride) / 1000).sum();
        memory::ensure(kilobytes, 1000, "kilobytes of compressed buffers")?;
        let unpacked = packed.par_iter().map(|(view, own)| {
            progress.check()?;
            meshopt::decode(own, self.bytes(*view, own.buffer, own.byte_offset, own.byte_length)?).map(Cow::Owned)
        });
        for ((view, _), bytes) in packed.iter().zip(unpacked.collect::<Vec<_>>()) {
            let view = &mut self.document.buffer_views[*view];
            (view.buffer, view.byte_offset) = (self.buffers.len(), 0);
            self.buffers.push(bytes);
        }
        progress.check()
    }

    /// Returns its index.
    pub fn add_accessor(&mut self, shape: String, component_type: u32, count: u32, bytes: Vec<u8>) -> usize {
        let Document { buffer_views, accessors, .. } = &mut self.document;
        let buffer_view = Some(buffer_views.len());
        buffer_views.push(BufferView { buffer: self.buffers.len(), byte_length: bytes.len(), ..BufferView::default() });
        self.buffers.push(Ok(bytes.into()));
        accessors.push(Accessor { buffer_view, component_type, count, shape, ..Accessor::default() });
        accessors.len() - 1
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let bytes = self.bytes(index, view.buffer, view.byte_offset, view.byte_length)?;
        Ok((bytes, view.byte_stride.filter(|&stride| stride > 0)))
    }

    fn bytes(&self, view: usize, buffer: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let place = || {
            if buffer < self.document.buffers.len() {
                format!("buffer {buffer}")
            } else {
                format!("buffer view {view}")
            }
        };
        let whole = item(&self.buffers, buffer, "buffer")?.as_ref().map_err(|error| error.clone().within(place()))?;
        match whole.get(offset..).and_then(|rest| rest.get(..length)) {
            Some(bytes) => Ok(bytes),
            None => bail!("{} is cut off: view {view} reaches past its {} bytes", place(), whole.len()),
        }
    }
}
