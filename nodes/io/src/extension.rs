use std::path::Path;

use senrin_core::{Result, bail};

/// The option that the extension of `path` names, in any case. It may have two parts. `verb` is "read" or "write".
pub fn choose<T: Copy>(path: &Path, options: &[(&str, T)], verb: &str) -> Result<T> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let before = Path::new(path.file_stem().unwrap_or_default()).extension().unwrap_or_default().to_string_lossy();
    let named = |extension: &str| options.iter().find(|option| option.0.eq_ignore_ascii_case(extension));
    if let Some(option) = named(&format!("{before}.{extension}")).or(named(&extension)) {
        return Ok(option.1);
    }
    let choices = options.iter().map(|option| format!(".{}", option.0)).collect::<Vec<_>>().join(", ");
    if extension.is_empty() {
        bail!("the name has no extension to tell its format; the choices are {choices}");
    }
    bail!("cannot {verb} .{extension} files; the choices are {choices}")
}
