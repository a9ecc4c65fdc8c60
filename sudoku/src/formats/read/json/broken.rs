//! Where a record that is no valid JSON ends, so that the records after it are still read.

use crate::formats::read::record::{Location, ReadError};
use crate::formats::read::source::{MAX_DEPTH, too_deep};

pub(super) struct Extent {
    pub(super) length: usize,
    /// Whether its brackets and quotes pair up.
    pub(super) is_closed: bool,
}

/// The record that opens `text`, if all of it is there. `follows_line` if the one before took one line.
pub(super) fn extent(text: &[u8], start: Location, follows_line: bool) -> Result<Option<Extent>, ReadError> {
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    for (at, &byte) in text.iter().enumerate() {
        let ends = |length, is_closed| Ok(Some(Extent { length, is_closed }));
        let is_cut_off = || match text[..at].trim_ascii_end() {
            [b'{', .., b',' | b':'] if depth == 1 => follows_line,
            text => !matches!(text, [.., b'[' | b',' | b':']),
        };
        match byte {
            // No string spans lines: what follows a cut-off line is the next record.
            b'\n' | b'\r' if in_string => return ends(at, false),
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' if in_string && depth == 0 => return ends(at + 1, true),
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b',' | b']' | b'}' | b' ' | b'\t' | b'\n' | b'\r' if depth == 0 => return ends(at.max(1), true),
            // Nor does a line of JSON Lines continue where the next opens an object.
            b'{' if at > 0 && b"\n\r".contains(&text[at - 1]) && is_cut_off() => return ends(at, false),
            b'[' | b'{' if depth == MAX_DEPTH => return Err(too_deep(start.after(&text[..at]))),
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth == 1 => return ends(at + 1, true),
            b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    Ok(None)
}

/// What `serde_json` finds wrong with `text`, in its place.
pub(super) fn complaint(text: &str, start: Location, error: &serde_json::Error) -> ReadError {
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = (line_start + error.column().saturating_sub(1)).min(text.trim_end().len());
    let cause = error.to_string();
    let cause =
        if error.is_eof() { "it is cut off" } else { cause.split(" at line ").next().unwrap_or(&cause) };
    ReadError::malformed(start.after(&text.as_bytes()[..offset]), format!("invalid JSON: {cause}"))
}
