//! Bytes become text.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::unicode::{Utf8, from_windows_1252, utf8};

/// What an input is instead of text.
#[derive(Debug, thiserror::Error)]
#[error("this is {0}")]
pub(super) struct NotText(&'static str);

/// An input without its byte-order mark, and as UTF-8 if it was UTF-16.
pub(super) struct Decoded<R> {
    text: Utf8<Marked<R>>,
    bytes_read: Arc<AtomicU64>,
}

impl<R: Read> Decoded<R> {
    pub(super) fn new(input: R) -> Self {
        let bytes_read = Arc::default();
        let marked = Marked { input, head: None, bytes_read: Arc::clone(&bytes_read) };
        Self { text: utf8(marked), bytes_read }
    }

    pub(super) fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(buffer)
    }
}

/// An input whose UTF-16 has a byte-order mark, as the decoder knows it by nothing else.
struct Marked<R> {
    input: R,
    head: Option<Cursor<Vec<u8>>>,
    bytes_read: Arc<AtomicU64>,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let head = match &mut self.head {
            Some(head) => head,
            None => {
                let mut head = Vec::new();
                let length = self.input.by_ref().take(4).read_to_end(&mut head)?;
                self.bytes_read.store(length as u64, Ordering::Relaxed);
                let mark = missing_mark(&head).map_err(|what| io::Error::other(NotText(what)))?;
                self.head.insert(Cursor::new([mark, &head].concat()))
            }
        };
        match head.read(buffer)? {
            0 => self.input.read(buffer).inspect(|&length| {
                self.bytes_read.fetch_add(length as u64, Ordering::Relaxed);
            }),
            length => Ok(length),
        }
    }
}

/// The byte-order mark that an input with these first bytes lacks, or what it is instead of text.
fn missing_mark(head: &[u8]) -> Result<&'static [u8], &'static str> {
    match head {
        [0xFF, 0xFE, 0, 0] | [0, 0, 0xFE, 0xFF] => Err("UTF-32 text: save it as UTF-8"),
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD] | [0xFD, b'7', b'z', b'X'] => {
            Err("a compressed file: unpack it first")
        }
        [b'P', b'K', 3, 4] | [0xD0, 0xCF, 0x11, 0xE0] => {
            Err("an archive or a workbook: unpack it, or save it as CSV")
        }
        [0x89, b'P', b'N', b'G'] | [0xFF, 0xD8, 0xFF, ..] | b"%PDF" => Err("a picture or a PDF, not text"),
        [0, 0, ..] | [0x7F, b'E', b'L', b'F'] => Err("a binary file, not text"),
        [_, 0, _, 0] => Ok(&[0xFF, 0xFE]),
        [0, _, 0, _] => Ok(&[0xFE, 0xFF]),
        _ => Ok(&[]),
    }
}

/// A record as UTF-8 if it is that, and else as Windows writes Latin-1.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| from_windows_1252(bytes), Cow::Borrowed)
}
