//! Links of f-puzzles and SudokuPad that carry their puzzle.

use std::borrow::Cow;

use crate::formats::packed::lz_string::{self, Failure};
use crate::formats::packed::{MAX_UNPACKED, percent_decoded, symbols};
use crate::formats::setting::Reading;

/// Markdown shows a link twice, perhaps once cut short.
const MAX_COPIES: usize = 3;
/// Following a link over wrapped lines, or searching it for a lost slash, unpacks it again and again. So
/// there are limits on its length, on the tries, and on what each try unpacks to.
const MAX_MENDED: usize = 16 << 10;
const MAX_TRIES: usize = 256;
const MAX_TRIED: usize = 256 << 10;

/// How every packed JSON object starts, and how one with a plain first key does.
const OBJECT: &str = "N4";
const OPENING: &str = "N4Ig";
/// What comes before the packed text. Quoted-printable mail has `=3D` for `=`.
const MARKS: [&str; 6] = ["load=", "load=3D", "fpuz", "fpuzzles", "fpuz=", "fpuzzles="];
const SITES: [&str; 3] = ["f-puzzles.com/", "sudokupad.app/", "crackingthecryptic.com/"];

/// What a link has in the place of this JSON.
pub(crate) fn pack(json: &serde_json::Value) -> String {
    lz_str::compress_to_base64(json.to_string().as_str())
}

/// Whether a text opens with a link. One of those sites without a puzzle in it counts only where it stands
/// alone, as it may be a credit.
pub(crate) fn is_link(text: &str, is_alone: bool) -> bool {
    let word = text.split(' ').next().unwrap_or(text);
    let names_a_puzzle = |site: &&str| word.split_once(site).is_some_and(|(_, rest)| !rest.is_empty());
    word.contains(OBJECT) && packed_texts(&decoded(text)).next().is_some()
        || word.contains("f-puzzles.com/?load=")
        || is_alone && word == text && SITES.iter().any(names_a_puzzle)
}

/// The puzzle in a text that [`is_link`]. The text may run on past the link, and over several lines.
pub(crate) fn read(text: &str) -> Result<Reading, String> {
    super::read(&unpack(text, MAX_UNPACKED).map_err(|failure| {
        match failure {
            None if text.contains("?load=") => "the link is damaged".into(),
            None => {
                "this link holds no f-puzzles data, and links are never opened: export the puzzle's full link"
                    .into()
            }
            Some(failure) => failure.words(),
        }
    })?)
}

/// Whether a text opens with a link and ends before that does, so that it may go on in the next line.
pub(crate) fn is_cut_off(text: &str) -> bool {
    let is_small = || text.len() < MAX_MENDED && text.lines().count() < MAX_TRIES;
    if !is_link(text, true) || !is_small() || unpack(text, MAX_TRIED).is_ok() {
        return false;
    }
    // A line may end within the digits of a percent sign.
    let whole = decoded(text.trim_end().trim_end_matches(['%', '2', '3', '5']));
    let is_open = |packed| {
        let unpacked = |is_space_plus| lz_string::unpack(&symbols(packed, is_space_plus), MAX_TRIED);
        [true, false].into_iter().any(|is_space_plus| unpacked(is_space_plus) == Err(Failure::CutOff))
    };
    packed_texts(&whole).last().map_or(text.ends_with(['?', '=', 'N']), is_open)
}

/// Whether a line can be the next piece of the link that `before` opens, and is not a link of its own.
pub(crate) fn continues(before: &str, line: &str) -> bool {
    let is_symbol = |symbol: char| symbol.is_ascii_alphanumeric() || "+/%-".contains(symbol);
    let opens_another = || {
        let has_packed = |text| packed_texts(&decoded(text)).next().is_some();
        line.contains("://") || has_packed(line) && has_packed(before)
    };
    unquoted(line).starts_with(is_symbol) && !opens_another()
}

/// A line without the `>` of a reply, and without spaces round it.
fn unquoted(line: &str) -> &str {
    line.trim_start_matches(['>', ' ', '\t']).trim_end()
}

/// The text on one line, without percent-encoding.
fn decoded(text: &str) -> Cow<'_, str> {
    percent_decoded(match text.contains(['\n', '\r']) {
        // Quoted-printable mail ends a wrapped line with `=`, and so may the name of a parameter.
        true => text.split(['\n', '\r']).map(|line| soft_end(unquoted(line))).collect(),
        false => Cow::from(text),
    })
}

fn soft_end(line: &str) -> &str {
    if MARKS.iter().any(|mark| line.ends_with(mark)) { line } else { line.trim_end_matches('=') }
}

/// The rest of `text` from each place where a packed puzzle starts.
fn packed_texts(text: &str) -> impl Iterator<Item = &str> {
    let is_start = |&at: &usize| match at {
        0 => text.starts_with(OPENING) && text.len() > 40,
        _ => MARKS.iter().any(|mark| text[..at].ends_with(mark)),
    };
    text.match_indices(OBJECT).map(|(at, _)| at).filter(is_start).map(|at| &text[at..]).take(MAX_COPIES)
}

/// The JSON in a link. There is no [`Failure`] if it has no packed text.
fn unpack(text: &str, limit: usize) -> Result<String, Option<Failure>> {
    // Over several lines, a link that was mended might have ended in any of them.
    let may_mend = text.len() < MAX_MENDED && !text.contains('\n');
    match unpack_as_it_is(text, limit) {
        Err(Some(failure)) if failure != Failure::TooLong && may_mend => {
            packed_texts(&decoded(text)).next().and_then(with_lost_slash).ok_or(Some(failure))
        }
        unpacked => unpacked,
    }
}

fn unpack_as_it_is(text: &str, limit: usize) -> Result<String, Option<Failure>> {
    let mut first = None;
    for packed in packed_texts(&decoded(text)) {
        for is_space_plus in [true, false] {
            match json(&symbols(packed, is_space_plus), limit) {
                Ok(json) => return Ok(json),
                Err(Failure::TooLong) => return Err(Some(Failure::TooLong)),
                Err(failure) => first = first.or(Some(failure)),
            }
        }
    }
    Err(first)
}

/// Servers shorten `//` in a path to `/`, and SudokuPad opens such a link all the same.
fn with_lost_slash(packed: &str) -> Option<String> {
    let symbols = symbols(packed, true);
    let mut slashes = memchr::memchr_iter(b'/', &symbols).take(MAX_TRIES);
    slashes.find_map(|at| json(&[&symbols[..=at], &symbols[at..]].concat(), MAX_TRIED).ok())
}

/// A wrong symbol seldom leaves a text that ends in its mark, and then not one that is JSON.
fn json(symbols: &[u8], limit: usize) -> Result<String, Failure> {
    let text = lz_string::unpack(symbols, limit)?;
    let is_json = serde_json::from_str::<&serde_json::value::RawValue>(&text).is_ok();
    if is_json { Ok(text) } else { Err(Failure::Damaged) }
}
