//! What is checked before XML is parsed.

/// How deeply its tags are nested. The parser recurses into them.
pub fn depth(xml: &str) -> usize {
    let open = |depth: &mut usize, tag: &str| {
        let is_whole = tag.starts_with(['?', '!']) || tag.split('>').next().is_some_and(|tag| tag.ends_with('/'));
        *depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { *depth + usize::from(!is_whole) };
        Some(*depth)
    };
    xml.split('<').scan(0, open).max().unwrap_or_default()
}
