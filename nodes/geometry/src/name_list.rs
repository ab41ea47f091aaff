//! Lists of attribute names as artists type them, such as `id color temp_*`.

use senrin_core::{Context, Geometry, did_you_mean};

pub struct NameList<'a>(pub &'a str);

impl NameList<'_> {
    pub fn contains(&self, name: &str) -> bool {
        self.0.split_whitespace().any(|pattern| matches(pattern, name))
    }

    /// Points out likely misspellings. `optional` lists the names that are often absent for good reason.
    pub fn warn_of_missing(&self, ctx: &Context<'_>, geometry: &Geometry, optional: &NameList<'_>) {
        let present = || geometry.attributes().map(|attribute| attribute.0);
        for name in self.0.split_whitespace().filter(|name| !name.ends_with('*') && !optional.contains(name)) {
            if !geometry.is_empty() && geometry.attribute(name).is_none() {
                ctx.warn(format!("the geometry has no attribute `{name}`{}", did_you_mean(name, present())));
            }
        }
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}
