//! Jigsaw strings: the clues, white space or a comma, and a region's label for each cell.

use std::collections::BTreeSet;

use crate::formats::read::cells::{self, looks_like_puzzle};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, ends_word, is_space};
use crate::grid::{BoxShape, Geometry};
use crate::variants::Jigsaw;

/// A quick test of what follows 81 clues. A solution fails it, as its neighbours all differ.
#[inline]
pub(in crate::formats::read) fn may_be_labels(tail: &[u8]) -> bool {
    tail.len() > 81
        && tail[1..].trim_ascii_start().first_chunk::<10>().is_some_and(|labels| {
            labels[0] == labels[9] || labels[..9].windows(2).any(|pair| pair[0] == pair[1])
        })
}

pub(super) fn find(text: Token<'_>) -> Option<Token<'_>> {
    split(text).map(|_| text).or_else(|| {
        let mut words = text.words(ends_word);
        let clues = words.find(|word| word.text.len() >= 16 && looks_like_puzzle(word.text))?;
        Some(text.span(clues, words.next()?)).filter(|&span| split(span).is_some())
    })
}

pub(super) fn read(text: Token<'_>, options: &ReadOptions) -> Result<Parsed, Fault> {
    let (clues, labels) = split(text).expect("a jigsaw was found");
    from_parts(clues, labels, options)
}

/// The clues and the labels, if the second word looks like a map of regions.
fn split(text: Token<'_>) -> Option<(Token<'_>, Token<'_>)> {
    let mut words = text.words(|symbol| is_space(symbol) || ",;".contains(symbol));
    let (clues, labels) = (words.next()?, words.next()?);
    (words.next().is_none() && is_map(clues, labels.text)).then_some((clues, labels))
}

/// Whether `labels` has one for each of the clues, and most have their like beside or below them.
pub(in crate::formats::read) fn is_map(clues: Token<'_>, labels: &str) -> bool {
    let (bytes, size) = (labels.as_bytes(), labels.len().isqrt());
    let has_twin = |&at: &usize| [1, size].iter().any(|step| bytes.get(at + step) == Some(&bytes[at]));
    size * size == bytes.len()
        && (Geometry::MIN_SIZE..=Geometry::MAX_SIZE).contains(&size)
        && bytes.iter().all(u8::is_ascii_alphanumeric)
        && 2 * (0..bytes.len()).filter(has_twin).count() > bytes.len()
        && clues.width() == bytes.len()
        && bytes.iter().collect::<BTreeSet<_>>().len() == size
}

pub(in crate::formats::read) fn from_parts(
    clues: Token<'_>,
    labels: Token<'_>,
    options: &ReadOptions,
) -> Result<Parsed, Fault> {
    let (size, regions) = (labels.text.len().isqrt(), Jigsaw::new(labels.text.bytes()));
    let fault = |cause: &dyn ToString| Fault::new(labels.offset, cause.to_string());
    let rows = BoxShape::new(1, size).map_err(|error| fault(&error))?;
    if !regions.is_connected(&Geometry::with_boxes(rows)) {
        let warning = format!(
            "the text beside the puzzle is taken for a note, as it does not form {size} connected regions of {size}"
        );
        return Ok(cells::from_string(clues, options)?.warning_of(warning));
    }
    let parsed = cells::from_string(clues, &options.clone().box_shape(rows))?;
    Ok(Parsed { puzzle: parsed.puzzle.with_variant(regions).map_err(|error| fault(&error))?, ..parsed })
}
