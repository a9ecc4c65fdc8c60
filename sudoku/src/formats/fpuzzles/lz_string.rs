//! LZ-String in base 64, in which f-puzzles packs a puzzle into a link.
//!
//! It is LZW on UTF-16 units. The codes 0 and 1 bring a new unit of 8 or 16 bits, 2 is the end, and
//! each later one names a phrase. A code is just wide enough for the next phrase's number.

use std::collections::HashMap;
use std::ops::Range;

const SYMBOLS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const END: usize = 2;

/// Why a text could not be unpacked.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Failure {
    CutOff,
    Damaged,
    TooLong,
}

/// The bits of one symbol. Links also use `-` for `/`.
pub(super) fn value_of(symbol: u8) -> Option<usize> {
    SYMBOLS.iter().position(|&known| known == if symbol == b'-' { b'/' } else { symbol })
}

/// Unpacks at most `limit` units.
pub(super) fn unpack(packed: &[u8], limit: usize) -> Result<String, Failure> {
    let values = packed.iter().map_while(|&symbol| value_of(symbol));
    let mut bits = values.flat_map(|value| (0..6).rev().map(move |bit| value >> bit & 1));
    let mut read = |width: u32| {
        (0..width).map(|at| Some(bits.next()? << at)).sum::<Option<usize>>().ok_or(Failure::CutOff)
    };
    // A phrase is kept as its place in the text, so memory grows with the text alone.
    let (mut text, mut phrases) = (Vec::<u16>::new(), vec![0..0; END + 1]);
    let mut previous: Option<Range<usize>> = None;
    loop {
        let (start, code) = (text.len(), read(phrases.len().ilog2() + 1)?);
        match (code, &previous) {
            (END, _) => return String::from_utf16(&text).map_err(|_| Failure::Damaged),
            (0 | 1, _) => {
                text.push(read(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            _ if code < phrases.len() => text.extend_from_within(phrases[code].clone()),
            (_, Some(previous)) if code == phrases.len() => {
                text.extend_from_within(previous.clone());
                text.push(text[start]);
            }
            _ => return Err(Failure::Damaged),
        }
        if text.len() > limit {
            return Err(Failure::TooLong);
        }
        phrases.extend(previous.replace(start..text.len()).map(|previous| previous.start..start + 1));
    }
}

pub(super) fn pack(text: &str) -> String {
    let units: Vec<u16> = text.encode_utf16().collect();
    let (mut codes, mut bits) = (HashMap::<&[u16], usize>::new(), Vec::new());
    let mut write = |value: usize, width: u32| bits.extend((0..width).map(|at| value >> at & 1));
    // The reader learns each phrase one code later than it is made here.
    let (mut start, mut known, mut next) = (0, END + 1, END + 1);
    let mut unfinished: Option<&[u16]> = None;
    while start < units.len() {
        let is_new = !codes.contains_key(&units[start..=start]);
        if is_new {
            codes.insert(&units[start..=start], next);
            next += 1;
        }
        if let Some(phrase) = unfinished {
            codes.insert(phrase, next);
            next += 1;
        }
        let length = (1..=units.len() - start)
            .take_while(|length| codes.contains_key(&units[start..start + length]))
            .count();
        if is_new {
            let is_wide = usize::from(units[start] > 0xff);
            write(is_wide, known.ilog2() + 1);
            write(units[start].into(), 8 << is_wide);
        } else {
            write(codes[&units[start..start + length]], known.ilog2() + 1);
        }
        unfinished = units.get(start..=start + length);
        (start, known) = (start + length, next);
    }
    write(END, known.ilog2() + 1);
    bits.resize(bits.len().next_multiple_of(24), 0);
    bits.chunks(6).map(|six| char::from(SYMBOLS[six.iter().fold(0, |value, bit| value << 1 | bit)])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The packed texts come from the Python package `lzstring`.
    #[test]
    fn agrees_with_another_implementation() {
        for (text, packed) in
            [("aaaaaaab", "IY3BGQ=="), ("R1C1 R1C2 R1C3 → R1C1 R1C2", "EoRgwiAEpgTN4DMlBJhAi7ZA")]
        {
            assert_eq!(unpack(packed.as_bytes(), 100).as_deref(), Ok(text));
            assert_eq!(pack(text).trim_end_matches('A'), packed.trim_end_matches(['A', '=']));
        }
    }

    #[test]
    fn refuses_what_is_cut_off_or_unpacks_too_far() {
        let packed = pack(&"a".repeat(10_000));
        assert_eq!(unpack(packed.as_bytes(), 9_999), Err(Failure::TooLong));
        assert_eq!(unpack(&packed.as_bytes()[..20], 9_999), Err(Failure::CutOff));
    }
}
