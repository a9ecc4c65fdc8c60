use std::borrow::Cow;
use std::io::Read;

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use unicode_normalization::UnicodeNormalization;

pub(crate) type Utf8<R> = DecodeReaderBytes<R, Vec<u8>>;

/// The input without its byte-order mark, and as UTF-8 if that was of UTF-16.
pub(crate) fn utf8<R: Read>(input: R) -> Utf8<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

pub(crate) fn from_windows_1252(bytes: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode_without_bom_handling(bytes).0
}

/// With each letter and its accents as one character, where there is one.
pub(crate) fn composed(text: &str) -> String {
    text.nfc().collect()
}
