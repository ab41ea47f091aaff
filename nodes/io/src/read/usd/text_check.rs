//! One quick pass over a text layer, before the parser's, which recurses into every bracket.

use senrin_core::{Result, bail};

use super::values::check_path;
use crate::read::stage::DEEPEST;

/// Gives the files that it names.
pub fn check(text: &str) -> Result<Vec<String>> {
    if !text.trim_start().starts_with("#usda") {
        bail!("this is not a USD file: it starts with neither `#usda` nor `PXR-USDC`");
    }
    let (bytes, mut at, mut depth, mut assets) = (text.as_bytes(), 0, 0usize, Vec::new());
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'(' | b'[' | b'{' if depth > 2 * DEEPEST => bail!("its brackets are nested over {} deep", 2 * DEEPEST),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b'#' => at += memchr::memchr2(b'\n', b'\r', &bytes[at..]).unwrap_or(bytes.len() - at),
            b'<' => {
                let length = memchr::memchr(b'>', &bytes[at..]).unwrap_or(bytes.len() - at);
                check_path(&text[at + 1..at + length].into())?;
                at += length;
            }
            b'"' | b'\'' | b'@' => {
                let is_root_name = text[..at].trim_end().trim_end_matches('=').trim_end().ends_with("defaultPrim");
                let quote = &bytes[at..at + if bytes[at..].starts_with(&[byte; 3]) { 3 } else { 1 }];
                let start = at + quote.len();
                at = start;
                while at < bytes.len() && !bytes[at..].starts_with(quote) {
                    at += if bytes[at] == b'\\' && byte != b'@' { 2 } else { 1 };
                }
                text.get(start..at).filter(|_| is_root_name).map_or(Ok(()), |name| check_path(&name.into()))?;
                assets.extend(text.get(start..at).filter(|_| byte == b'@').map(str::to_owned));
                at += quote.len() - 1;
            }
            _ => {}
        }
        at += 1;
    }
    if depth > 0 {
        bail!("the file is cut off: a bracket is never closed");
    }
    Ok(assets)
}
