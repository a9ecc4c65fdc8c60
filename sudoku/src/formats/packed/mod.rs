//! The JSON that setters' programs pack into a link. Links are decoded, never opened.
//!
//! Packed text marks its own end, so whatever follows it in a chat or a mail does no harm.

pub(super) mod lz_string;

use std::borrow::Cow;

use lz_string::Failure;
use percent_encoding::percent_decode_str;

/// The most characters that a link may unpack to.
pub(super) const MAX_UNPACKED: usize = 4 << 20;
/// Each site that passes a link on may percent-encode it once more.
const MAX_ENCODINGS: usize = 4;

pub(super) fn percent_decoded(mut text: Cow<'_, str>) -> Cow<'_, str> {
    for _ in 0..MAX_ENCODINGS {
        let Cow::Owned(plainer) = percent_decode_str(&text).decode_utf8_lossy() else { break };
        text = plainer.into();
    }
    text
}

/// The symbols of base 64 at the start of `text`. A space was once a `+`, or else a line's end.
pub(super) fn symbols(text: &str, is_space_plus: bool) -> Vec<u8> {
    // Markdown's escapes, and the invisible marks at which a page may break a long word.
    let is_inserted = |symbol: char| matches!(symbol, '\\' | '\u{AD}' | '\u{200B}' | '\u{2060}');
    let kept = text.chars().filter(|&symbol| !is_inserted(symbol) && (is_space_plus || symbol != ' '));
    let bytes = kept.map_while(|symbol| if symbol == ' ' { Some(b'+') } else { u8::try_from(symbol).ok() });
    bytes.take_while(|&byte| lz_string::value_of(byte).is_some()).collect()
}

/// The text that is packed at the start of `text`.
pub(super) fn unpack(text: &str) -> Result<String, String> {
    lz_string::unpack(&symbols(&percent_decoded(text.into()), true), MAX_UNPACKED).map_err(Failure::words)
}

impl Failure {
    pub(super) fn words(self) -> String {
        match self {
            Self::CutOff => "the link is cut off".into(),
            Self::Damaged => "the link is damaged".into(),
            Self::TooLong => format!("the link unpacks to more than {MAX_UNPACKED} characters"),
        }
    }
}
