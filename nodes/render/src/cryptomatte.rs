//! The Cryptomatte convention (Friedman and Jones, 2015), by which compositors pick mattes by name from an EXR file.
//! Each layer holds two pairs of an id and the share of the pixel that it covers.

use std::collections::BTreeMap;

use senrin_core::Image;

/// The layers' names, for objects and for materials.
pub const KINDS: [&str; 2] = ["CryptoObject", "CryptoMaterial"];
/// The ids that one pixel can hold.
pub const RANKS: usize = 6;

/// The bits of a float that is neither subnormal, infinite nor NaN.
pub fn id(name: &str) -> u32 {
    let hash = murmur3::murmur3_32(&mut name.as_bytes(), 0).expect("reading bytes in memory cannot fail");
    if matches!((hash >> 23) & 255, 0 | 255) { hash ^ (1 << 23) } else { hash }
}

fn key(kind: &str, field: &str) -> String {
    format!("cryptomatte/{}/{field}", &format!("{:08x}", id(kind))[..7])
}

pub fn with_manifest(image: Image, kind: &str, ids: &BTreeMap<String, u32>) -> Image {
    let manifest = serde_json::Value::from_iter(ids.iter().map(|(name, id)| (name, format!("{id:08x}")))).to_string();
    let fields =
        [("name", kind), ("hash", "MurmurHash3_32"), ("conversion", "uint32_to_float32"), ("manifest", &manifest)];
    fields.into_iter().fold(image, |image, (field, text)| image.with_note(key(kind, field), text))
}

/// The names that a picture has mattes of. `None` if it has none of this kind.
pub fn names(image: &Image, kind: &str) -> Option<Vec<String>> {
    let (_, manifest) = image.notes().iter().find(|note| note.0 == key(kind, "manifest"))?;
    Some(serde_json::from_str::<BTreeMap<String, String>>(manifest).ok()?.into_keys().collect())
}
