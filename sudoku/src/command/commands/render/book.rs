//! A PDF of many puzzles.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use arcwise_sudoku::draw::{Booklet, Length, Paper, Picture, Vocabulary};
use arcwise_sudoku::logic::LogicError;

use super::Render;
use super::study::{Facts, Study};
use crate::command::document::{self, Entry};
use crate::command::status::{Fatal, Status, say};

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "PDF")]
pub struct BookOptions {
    /// The size of the paper: a4, a5, letter, or a width and a height, as 6x9in or 148x210mm [default: a4]
    #[arg(long, value_name = "SIZE", value_parser = paper)]
    paper: Option<[Length; 2]>,

    /// The margin on each side, as 15mm or 0.5in [default: to suit the paper]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,

    /// Lay out facing pages, with this much more margin at the spine
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Length>,

    /// The puzzles on a page [default: as many as leave room to write, up to 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=48))]
    per_page: Option<u8>,

    /// Make the puzzles and the answers larger
    #[arg(long)]
    large_print: bool,

    /// Sort the puzzles into a section for each level, and by size within each
    #[arg(long)]
    sections: bool,

    /// Leave out the answers at the back
    #[arg(long)]
    no_answers: bool,

    /// Leave out the level over each puzzle
    #[arg(long)]
    no_levels: bool,
}

fn paper(text: &str) -> Result<[Length; 2], Fatal> {
    let text = text.to_lowercase().replace('×', "x");
    if let Ok(paper) = text.parse::<Paper>() {
        return Ok(paper.size());
    }
    let (width, height) =
        text.split_once('x').ok_or("expected a4, a5, letter, or a size such as 6x9in or 148x210mm")?;
    let unit = if width.contains(char::is_alphabetic) {
        ""
    } else {
        height.trim_start_matches(|symbol: char| !symbol.is_alphabetic())
    };
    Ok([format!("{width}{unit}").parse()?, height.parse()?])
}

pub(super) fn print(render: &Render) -> Result<Status, Fatal> {
    let BookOptions { paper, margin, gutter, per_page, large_print, sections, no_answers, no_levels } =
        render.book;
    let (vocabulary, font) = (render.vocabulary()?, render.font()?);
    let mut booklet = Booklet::new()
        .title(&render.title)
        .font(font)
        .vocabulary(vocabulary.clone())
        .large_print(large_print);
    booklet = paper.into_iter().fold(booklet, |booklet, [width, height]| booklet.page_size(width, height));
    booklet = margin.into_iter().fold(booklet, Booklet::margin);
    booklet = gutter.into_iter().fold(booklet, Booklet::facing_pages);
    booklet = per_page
        .and_then(|count| NonZeroUsize::new(count.into()))
        .into_iter()
        .fold(booklet, Booklet::per_page);

    let entries = render.read_many()?;
    warn_of_repeats(&entries);
    let study = Study {
        solves: render.solved || !no_answers,
        rates: sections || !no_levels,
        checks: true,
        timeout: render.timeout,
    };
    let (facts, status) = study.all(&entries, render.run.threads())?;
    let mut puzzles: Vec<_> = entries.iter().map(|entry| &entry.puzzle).zip(facts).collect();
    if sections {
        puzzles.sort_by_key(|(puzzle, facts)| {
            (facts.level.is_none(), facts.level, puzzle.values().len(), puzzle.has_variants())
        });
    }
    let mut section = None;
    for ((puzzle, facts), number) in puzzles.into_iter().zip(u64::from(render.first_number)..) {
        let (title, label) = (vocabulary.number(number), label(&facts, &vocabulary));
        if sections && section.replace(facts.level) != Some(facts.level) {
            booklet.begin_section(if facts.level.is_some() { label } else { "" });
        }
        let is_told = no_levels || sections && facts.level.is_some();
        booklet.add_puzzle(render.picture(puzzle, &facts).title(&title).label(if is_told {
            ""
        } else {
            label
        }));
        if let Some(solution) = facts.solution.filter(|_| !no_answers && !render.solved) {
            booklet.add_answer(Picture::solution(puzzle, &solution).title(title));
        }
    }
    document::write(render.output(), &booklet.pdf()?)?;
    Ok(status)
}

/// The level, or what is wrong with the puzzle.
fn label<'a>(facts: &Facts, vocabulary: &'a Vocabulary) -> &'a str {
    match facts.trouble {
        Some(LogicError::Impossible) => vocabulary.word("no-solution"),
        Some(LogicError::Multiple) => vocabulary.word("several-solutions"),
        _ => facts.level.map_or("", |level| vocabulary.word(level.name())),
    }
}

/// A classic puzzle repeats another even if it is turned or relabelled.
fn warn_of_repeats(entries: &[Entry]) {
    #[expect(
        clippy::mutable_key_type,
        reason = "a geometry caches its peers, which play no part in its hash"
    )]
    let mut seen = HashMap::new();
    for entry @ Entry { place, puzzle, .. } in entries {
        // A killer has no clues to be hashed by.
        let form = puzzle.canonical().unwrap_or_else(|_| puzzle.clone());
        let rules = form.has_variants().then(|| arcwise_sudoku::Format::Line.text(&form).ok());
        let first: &Entry = seen.entry((form, rules)).or_insert(entry);
        if !std::ptr::eq(first, entry) {
            let how = if first.puzzle == *puzzle { "" } else { ", but for a symmetry" };
            say(format_args!("{place}: warning: the same puzzle as {}{how}", first.place));
        }
    }
}
