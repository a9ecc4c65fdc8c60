//! Unpacks LZ-String in base 64, in which a puzzle is packed into a link. The crate `lz-str`, which
//! packs for us, cannot stop at a limit, and 300 kB of input can unpack to gigabytes.
//!
//! It is LZW on UTF-16 units. The codes 0 and 1 bring a new unit of 8 or 16 bits, 2 is the end, and
//! each later one names a phrase. A code is just wide enough for the next phrase's number.

use std::ops::Range;

const END: usize = 2;

/// Why a text could not be unpacked.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::formats) enum Failure {
    CutOff,
    Damaged,
    TooLong,
}

/// The bits of one symbol. Links also use `-` for `/`.
pub(in crate::formats) fn value_of(symbol: u8) -> Option<usize> {
    let value = match symbol {
        b'A'..=b'Z' => symbol - b'A',
        b'a'..=b'z' => symbol - b'a' + 26,
        b'0'..=b'9' => symbol - b'0' + 52,
        b'+' => 62,
        b'/' | b'-' => 63,
        _ => return None,
    };
    Some(value.into())
}

/// Unpacks at most `limit` units.
pub(in crate::formats) fn unpack(packed: &[u8], limit: usize) -> Result<String, Failure> {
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
        }
    }

    #[test]
    fn refuses_what_is_cut_off_or_unpacks_too_far() {
        let packed = lz_str::compress_to_base64("a".repeat(10_000).as_str());
        assert_eq!(unpack(packed.as_bytes(), 9_999), Err(Failure::TooLong));
        assert_eq!(unpack(&packed.as_bytes()[..20], 9_999), Err(Failure::CutOff));
    }
}
