//! UTF-8, UTF-16 and Latin-1, told apart by the content.

use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    /// UTF-8, or Latin-1 in any record that is not valid UTF-8.
    Bytes,
    Utf16 {
        big_endian: bool,
    },
}

/// The bytes that [`sniff`] needs, unless the input is shorter.
pub(super) const SNIFF_LENGTH: usize = 4;

/// The encoding and the length of its byte-order mark, or what the input is instead of text.
pub(super) fn sniff(head: &[u8]) -> Result<(Encoding, usize), &'static str> {
    Ok(match head {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Err("UTF-32 text: save it as UTF-8"),
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] | [0xFD, b'7', b'z', b'X', ..] => {
            return Err("a compressed file: unpack it first");
        }
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            return Err("an archive or a workbook: unpack it, or save it as CSV");
        }
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] | [b'%', b'P', b'D', b'F', ..] => {
            return Err("a picture or a PDF, not text");
        }
        [0, 0, ..] | [0x7F, b'E', b'L', b'F', ..] => return Err("a binary file, not text"),
        [0xEF, 0xBB, 0xBF, ..] => (Encoding::Bytes, 3),
        [0xFF, 0xFE, ..] => (Encoding::Utf16 { big_endian: false }, 2),
        [0xFE, 0xFF, ..] => (Encoding::Utf16 { big_endian: true }, 2),
        [_, 0, _, 0, ..] => (Encoding::Utf16 { big_endian: false }, 0),
        [0, _, 0, _, ..] => (Encoding::Utf16 { big_endian: true }, 0),
        _ => (Encoding::Bytes, 0),
    })
}

/// Converts the whole characters at the front of `raw` to UTF-8, and takes them out of it.
pub(super) fn drain_utf16(raw: &mut Vec<u8>, big_endian: bool) -> String {
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let mut units: Vec<u16> = raw.as_chunks().0.iter().copied().map(unit).collect();
    units.pop_if(|last| (0xD800..0xDC00).contains(last));
    raw.drain(..2 * units.len());
    String::from_utf16_lossy(&units)
}

/// `bytes` as UTF-8 if they are that, and else as Latin-1.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
}
