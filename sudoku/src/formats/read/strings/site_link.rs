//! A puzzle site's address with the cells in its path or query. It is never opened.

use percent_encoding::percent_decode_str;

use crate::formats::read::cells::{from_string, looks_like_puzzle};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, ends_word, is_blank, is_cell};

/// Words by which an address shows that its page adds rules.
const VARIANTS: [&str; 7] = ["jigsaw", "killer", "diagonal", "sudokux.", "x-sudoku", "windoku", "hyper"];

pub(super) fn find(text: Token<'_>) -> Option<Token<'_>> {
    memchr::memchr(b'/', text.text.as_bytes())?;
    text.words(ends_word).find(|word| is_address(word.text) && cells(word.text).is_some())
}

fn is_address(word: &str) -> bool {
    let is_host = |host: &str| {
        host.rsplit_once('.').is_some_and(|(_, end)| {
            end.len() > 1 && end.chars().all(|symbol| symbol.is_ascii_lowercase() && symbol != 'x')
        })
    };
    word.contains("://") || word.split_once('/').is_some_and(|(host, _)| is_host(host))
}

/// The first piece that is a puzzle, or else one that is a solution.
fn cells(address: &str) -> Option<String> {
    let address = percent_decode_str(address).decode_utf8_lossy();
    let is_grid = |piece: &&str| {
        let is_big = [144, 256, 625].contains(&piece.len()) && piece.contains('.');
        piece.len() > 64
            && looks_like_puzzle(piece)
            && (is_big || 10 * piece.matches(is_cell).count() > 9 * piece.len())
    };
    let pieces = || address.split(['/', '?', '&', '=', '#', ':', ']']).map(without_ending).filter(is_grid);
    pieces().find(|piece| piece.contains(is_blank)).or_else(|| pieces().next()).map(str::to_owned)
}

/// Without a page's extension, or the mark that ends a sentence.
fn without_ending(piece: &str) -> &str {
    let endings = [".", "!", ".html", ".htm", ".php", ".png", ".svg", ".pdf", ".txt"];
    piece
        .split_at_checked(81)
        .filter(|(_, ending)| endings.contains(ending))
        .map_or(piece, |(cells, _)| cells)
}

pub(super) fn read(address: Token<'_>, options: &ReadOptions) -> Result<Parsed, Fault> {
    let cells = cells(address.text).expect("an address with cells was found");
    let start = address.text.find(&cells);
    let parsed = from_string(Token::whole(&cells), options).map_err(|fault| Fault {
        offset: address.offset + start.map_or(0, |start| start + fault.offset),
        ..fault
    })?;
    let words = address.text.to_ascii_lowercase();
    let variant = VARIANTS.iter().find(|&word| words.contains(word)).map(|word| word.trim_end_matches('.'));
    Ok(parsed.warning_of(variant.map(|word| format!("the link says '{word}', but only its clues are read"))))
}
