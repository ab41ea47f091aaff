//! Finds the layers and textures that a USD file names, and hands each layer to the parser only once it is checked.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use openusd::ar::{Asset, ResolvedPath, Resolver};
use senrin_core::{Error, Reference, Result, bail, memory};
use senrin_storage::file;
use senrin_storage::references::locate;
use zip::ZipArchive;

use super::{binary_check, text_check};
use crate::read::{foreign, text};

const BINARY_MARK: &[u8] = b"PXR-USDC";

/// USD calls a file in a package `package.usdz[folder/file]`.
fn in_package(name: &str) -> Option<(&str, &str)> {
    let end = name.to_ascii_lowercase().rfind(".usdz[")? + ".usdz".len();
    Some((&name[..end], name[end + 1..].strip_suffix(']')?))
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    Path::new(name).extension().is_some_and(|own| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

fn open_package(path: &str) -> Result<ZipArchive<File>> {
    file::read_start(Path::new(path), 1)?;
    let opened = ZipArchive::new(File::open(path).map_err(file::explain)?);
    opened.map_err(|error| Error::new(format!("the package is damaged or cut off: {error}")))
}

/// Of a file that may be in a package.
pub fn bytes_of(name: &str) -> Result<Vec<u8>> {
    let Some((package, inner)) = in_package(name) else { return file::read(Path::new(name)) };
    let mut package = open_package(package)?;
    let Ok(entry) = package.by_name(inner) else { bail!("the package has no such file that can be read") };
    let (size, mut bytes) = (entry.size(), Vec::new());
    memory::ensure(size / 1000, 3000, "kilobytes of file")?;
    entry.take(size).read_to_end(&mut bytes).map_err(|error| Error::new(format!("the package is damaged: {error}")))?;
    Ok(bytes)
}

/// A package stands for the first file in it.
pub fn layer_named(name: &str) -> Result<String> {
    if !has_extension(name, &["usdz"]) {
        return Ok(name.to_owned());
    }
    let package = open_package(name)?;
    match package.file_names().find(|inner| has_extension(inner, &["usd", "usda", "usdc"])) {
        Some(first) => Ok(format!("{name}[{first}]")),
        None => bail!("the package has no USD file in it"),
    }
}

/// Text is given as plain UTF-8.
fn checked_layer(name: &str) -> Result<Vec<u8>> {
    let bytes = bytes_of(name)?;
    if bytes.starts_with(BINARY_MARK) {
        return binary_check::check(&bytes).map(|()| bytes);
    }
    let text = text::decode(&bytes);
    text_check::check(&text)?;
    Ok(with_plain_mark(&text).into_bytes())
}

/// The parser refuses spaces round the first line.
pub fn with_plain_mark(text: &str) -> String {
    let (mark, rest) = text.split_once('\n').unwrap_or((text, ""));
    format!("{}\n{rest}", mark.trim())
}

#[derive(Clone, Default)]
pub struct Files {
    /// Each layer that could not be had, and why.
    pub faults: Rc<RefCell<Vec<(String, Error)>>>,
    pub warnings: Rc<RefCell<Vec<String>>>,
}

impl Resolver for Files {
    fn create_identifier(&self, name: &str, anchor: Option<&ResolvedPath>) -> String {
        let Some(anchor) = anchor.map(|anchor| anchor.to_string_lossy()).filter(|_| !name.is_empty()) else {
            return name.to_owned();
        };
        if let Some((package, inner)) = in_package(&anchor) {
            let mut steps = Vec::new();
            for step in inner.split('/').chain([".."]).chain(name.split(['/', '\\'])) {
                match step {
                    "" | "." => {}
                    ".." => drop(steps.pop()),
                    _ => steps.push(step),
                }
            }
            return format!("{package}[{}]", steps.join("/"));
        }
        let (path, warning) = locate(file::folder_of(Path::new(&*anchor)), name);
        self.warnings.borrow_mut().extend(warning);
        // One layer must have one name, or a cycle of references would never be found.
        let folder = file::folder_of(&path).canonicalize().ok().zip(path.file_name());
        folder.map_or(path.clone(), |(folder, name)| folder.join(name)).to_string_lossy().into_owned()
    }

    fn resolve(&self, name: &str) -> Option<ResolvedPath> {
        let exists = Path::new(in_package(name).map_or(name, |own| own.0)).exists();
        let layer = exists.then(|| layer_named(name))?;
        layer.map_err(|error| self.faults.borrow_mut().push((name.to_owned(), error))).ok().map(ResolvedPath::new)
    }

    fn resolve_for_new_asset(&self, _: &str) -> Option<ResolvedPath> {
        None
    }

    fn open_asset(&self, path: &ResolvedPath) -> io::Result<Box<dyn Asset>> {
        let name = path.to_string_lossy();
        let bytes =
            checked_layer(&name).inspect_err(|error| self.faults.borrow_mut().push((name.to_string(), error.clone())));
        Ok(Box::new(Cursor::new(bytes.map_err(|error| io::Error::other(error.to_string()))?)))
    }
}

/// A package is taken to be whole.
pub fn references(path: &Path) -> Vec<Reference> {
    let list = || {
        let bytes = if has_extension(&path.to_string_lossy(), &["usdz"]) { Vec::new() } else { file::read(path)? };
        match bytes.starts_with(BINARY_MARK) {
            true => binary_check::assets(&bytes),
            false => text_check::check(&text::decode(&bytes)),
        }
    };
    let names = std::collections::BTreeSet::from_iter(foreign::guarded("USD", list).unwrap_or_default());
    let reference = |name: String| {
        let name = in_package(&name).map_or(name.as_str(), |own| own.0).to_owned();
        let is_layer = has_extension(&name, &["usd", "usda", "usdc"]);
        Reference { name, references: is_layer.then_some(references as _) }
    };
    names.into_iter().filter(|name| !name.is_empty()).map(reference).collect()
}
