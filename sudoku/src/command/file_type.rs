//! The format that the name of an output file asks for.

use std::path::Path;

use crate::command::status::Fatal;

/// A file with such a name would be broken if it held anything else.
const TYPES: [&str; 9] = ["csv", "json", "svg", "html", "pdf", "png", "jpg", "xlsx", "xml"];

/// The extension in lower case, in its usual spelling.
pub fn of(path: Option<&Path>) -> Option<String> {
    let extension = path?.extension()?.to_string_lossy().to_lowercase();
    Some(match &*extension {
        "jsonl" | "ndjson" => "json".into(),
        "htm" => "html".into(),
        "jpeg" => "jpg".into(),
        _ => extension,
    })
}

/// The `chosen` format, or else the one of those `offered` that the file is named for, if any.
pub fn format<T: Copy>(
    chosen: Option<T>,
    path: Option<&Path>,
    offered: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<Option<T>, Fatal> {
    let Some(wanted) = typed(path).filter(|_| chosen.is_none()) else { return Ok(chosen) };
    let offered: Vec<_> = offered.into_iter().filter(|(name, _)| TYPES.contains(name)).collect();
    let found = offered.iter().find(|(name, _)| *name == wanted).map(|&(_, format)| Some(format));
    found.ok_or_else(|| {
        let names: Vec<_> = offered.iter().map(|(name, _)| format!(".{name}")).collect();
        format!("this command cannot write a .{wanted} file: name a .txt, {}", names.join(" or ")).into()
    })
}

/// The type that the name promises, unless plain text would do.
pub fn typed(path: Option<&Path>) -> Option<String> {
    of(path).filter(|extension| TYPES.contains(&&**extension))
}
