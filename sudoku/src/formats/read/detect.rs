//! Tells JSON and XML from text by how they open.

use super::InputFormat;

/// The most bytes of a line that [`structured`] looks at.
pub(super) const OPENING: usize = 256;

/// The format that opens with this line, unless it is plain text.
pub(super) fn structured(line: &[u8]) -> Option<InputFormat> {
    let line = line[..line.len().min(OPENING)].trim_ascii();
    let xml: [&[u8]; 4] = [b"<?xml", b"<opensudoku", b"<!DOCTYPE opensudoku", b"<!--"];
    if xml.iter().any(|opening| line.starts_with(opening)) {
        return Some(InputFormat::OpenSudoku);
    }
    let is_json = match line {
        [b'{', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]),
        [b'[', rest @ ..] => match rest.trim_ascii_start() {
            [] | [b'[' | b'{' | b'"' | b']', ..] => true,
            // A number, but not a title such as "[1] Easy".
            rest @ [b'0'..=b'9', ..] => {
                rest.iter().find(|byte| !b"0123456789. ".contains(byte)) == Some(&b',')
            }
            rest => rest.starts_with(b"null"),
        },
        _ => false,
    };
    is_json.then_some(InputFormat::Json)
}
