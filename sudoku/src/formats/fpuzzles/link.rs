//! Links of f-puzzles and SudokuPad that carry their puzzle. They are decoded, never opened.

use super::Reading;
use super::lz_string::{self, Failure};

/// The most characters that a link may unpack to.
const MAX_UNPACKED: usize = 4 << 20;
/// How every packed JSON object with a plain first key starts.
const OPENING: &str = "N4Ig";
const SITES: [&str; 3] = ["f-puzzles.com/", "sudokupad.app/", "crackingthecryptic.com/"];

fn payload(word: &str) -> Option<&str> {
    let after = |mark| word.split_once(mark).map(|(_, rest)| rest);
    let bare = || Some(word).filter(|word| word.starts_with(OPENING) && word.len() > 40);
    after("?load=").or_else(|| after("fpuzzles").filter(|rest| rest.starts_with("N4"))).or_else(bare)
}

/// A link of those sites without a puzzle in it counts only where it stands alone, as it may be a credit.
pub(crate) fn is_link(word: &str, is_alone: bool) -> bool {
    let names_a_puzzle = |site: &&str| word.split_once(site).is_some_and(|(_, rest)| !rest.is_empty());
    !word.contains(' ') && (payload(word).is_some() || is_alone && SITES.iter().any(names_a_puzzle))
}

/// The puzzle in a text that [`is_link`].
pub(crate) fn read(link: &str) -> Result<Reading, String> {
    super::read(&unpack(link)?)
}

/// The link that carries this JSON.
pub(crate) fn write(json: &str) -> String {
    format!("https://www.f-puzzles.com/?load={}", lz_string::pack(json))
}

/// The JSON in a link.
fn unpack(link: &str) -> Result<String, String> {
    let packed = payload(link).ok_or(
        "this link holds no f-puzzles data, and links are never opened: export the puzzle's full link",
    )?;
    lz_string::unpack(&without_percents(packed.as_bytes()), MAX_UNPACKED).map_err(|failure| match failure {
        Failure::CutOff => "the link is cut off".into(),
        Failure::Damaged => "the link is damaged".into(),
        Failure::TooLong => format!("the link unpacks to more than {MAX_UNPACKED} characters"),
    })
}

/// Undoes percent-encoding, even if it was applied twice. A space was once a `+`.
fn without_percents(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for &byte in text {
        plain.push(byte);
        if let [.., b'%', high, low] = plain[..]
            && let (Some(high), Some(low)) = (char::from(high).to_digit(16), char::from(low).to_digit(16))
        {
            let byte = (16 * high + low) as u8;
            plain.truncate(plain.len() - 3);
            plain.push(if byte == b' ' { b'+' } else { byte });
        }
    }
    plain
}
