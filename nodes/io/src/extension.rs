use std::path::Path;

use senrin_core::{Result, bail};

/// The option that the extension of `path` names, in any case. `verb` is "read" or "write".
pub fn choose<T: Copy>(path: &Path, options: &[(&str, T)], verb: &str) -> Result<T> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    if let Some(option) = options.iter().find(|option| option.0.eq_ignore_ascii_case(&extension)) {
        return Ok(option.1);
    }
    let choices = options.iter().map(|option| format!(".{}", option.0)).collect::<Vec<_>>().join(", ");
    if extension.is_empty() {
        bail!("the name has no extension to tell its format; the choices are {choices}");
    }
    bail!("cannot {verb} .{extension} files; the choices are {choices}")
}
