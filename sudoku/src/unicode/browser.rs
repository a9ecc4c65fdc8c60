use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use web_sys::TextDecoder;
use web_sys::js_sys::JsString;

/// A page has its input in memory, so all of it is decoded at once.
pub(crate) struct Utf8<R> {
    input: Option<R>,
    text: Cursor<Vec<u8>>,
}

pub(crate) fn utf8<R: Read>(input: R) -> Utf8<R> {
    Utf8 { input: Some(input), text: Cursor::default() }
}

impl<R: Read> Read for Utf8<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(mut input) = self.input.take() {
            let mut bytes = Vec::new();
            input.read_to_end(&mut bytes)?;
            self.text = Cursor::new(match &bytes[..] {
                [0xFF, 0xFE, ..] => decoded("utf-16le", &bytes).into(),
                [0xFE, 0xFF, ..] => decoded("utf-16be", &bytes).into(),
                [0xEF, 0xBB, 0xBF, rest @ ..] => rest.into(),
                _ => bytes,
            });
        }
        self.text.read(buffer)
    }
}

fn decoded(encoding: &str, bytes: &[u8]) -> String {
    let text = TextDecoder::new_with_label(encoding).and_then(|decoder| decoder.decode_with_u8_array(bytes));
    text.expect("every browser has this encoding, and replaces what is malformed")
}

pub(crate) fn from_windows_1252(bytes: &[u8]) -> Cow<'_, str> {
    decoded("windows-1252", bytes).into()
}

pub(crate) fn composed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { JsString::from(text).normalize("NFC").into() }
}
