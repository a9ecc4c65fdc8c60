//! A PDF of many puzzles.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use arcwise_sudoku::draw::{Booklet, Picture, Vocabulary};
use arcwise_sudoku::logic::LogicError;

use super::options::{BookOptions, Render};
use super::study::{Facts, Study};
use crate::command::document::{self, Entry};
use crate::command::status::{Fatal, Status, say};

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
    booklet = gutter.into_iter().fold(booklet, Booklet::gutter);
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
