//! Sends each line to the table, the code or the grid that it is part of, or reads it as a puzzle.

use std::borrow::Cow;

use super::block::Block;
use super::code::{Claim, Literals};
use super::labels::Labels;
use super::line::{self, Line};
use super::samurai::Samurai;
use super::sections::Sections;
use super::table::Table;
use super::wrapped::Wrapped;
use super::{one_line, row, step_marks};
use crate::formats::read::options::{InputFormat, ReadOptions};
use crate::formats::read::parser::{Parser, Step, Stepped};
use crate::formats::read::record::{Fault, Location, ReadError, Record, Records, place};
use crate::formats::read::source::Source;
use crate::formats::read::tokens::{Token, counted, is_separator};
use crate::formats::read::{cells, encoding, strings};
use crate::formats::terms::is_term;
use crate::grid::Alphabet;

/// A quote that stays open for more bytes of prose than this is no part of a header.
const LONGEST_HEADER: usize = 4 << 10;

#[derive(Default)]
pub(in crate::formats::read) struct Lines {
    block: Block,
    labels: Labels,
    literals: Literals,
    table: Option<Table>,
    wrapped: Option<Wrapped>,
    samurai: Option<Samurai>,
    /// Lines of prose within quotes, which may be the start of a table's header.
    quoted: String,
    /// The width of a grid that is too large, and its rows yet to come, which get no errors of their own.
    oversized: Option<(usize, usize)>,
    sections: Sections,
    /// The size of the last puzzle, if it stood on one line.
    line_size: Option<usize>,
    records: u64,
    /// A number that opened the input and should be its count of puzzles.
    declared: Option<(u64, Location)>,
}

impl Parser for Lines {
    fn step(
        &mut self,
        source: &mut Source,
        options: &ReadOptions,
        out: &mut Records,
        goal: usize,
    ) -> Stepped {
        let idle = self.block.is_empty()
            && self.literals.is_idle()
            && self.table.is_none()
            && self.wrapped.is_none()
            && self.samurai.is_none()
            && self.sections.is_idle()
            && !options.keeps_columns;
        let before = out.len();
        if idle && self.line_size == Some(9) && options.allows_classic() {
            one_line::read_classic_lines(source, out, goal);
        }
        let step = if out.len() < goal { self.next_line(source, options, out) } else { Ok(Step::Advanced) };
        self.records += (out.len() - before) as u64;
        self.sections.pass(out, before, !matches!(step, Ok(Step::Advanced | Step::Starved)), options);
        if let Ok(Step::Finished) = step
            && let Some((declared, location)) =
                self.declared.filter(|&(declared, _)| declared != self.records)
        {
            let found = counted(self.records as usize, "puzzle");
            let message = format!("{declared} is neither a puzzle nor the count of the {found} after it");
            out.push(Err(ReadError::malformed(location, message)));
        }
        step
    }

    fn is_undecided(&self) -> bool {
        self.records == 0
            && self.block.is_empty()
            && self.literals.is_idle()
            && self.wrapped.is_none()
            && self.samurai.is_none()
            && !self.table.as_ref().is_some_and(Table::is_in_row)
    }
}

impl Lines {
    fn next_line(&mut self, source: &mut Source, options: &ReadOptions, out: &mut Records) -> Stepped {
        let length = source.line_length();
        let pending = source.pending();
        let Some(length) = length else {
            if !source.has_ended() {
                return Ok(Step::Starved);
            }
            self.close_link(options, out)?;
            let end = source.location().line;
            out.extend(self.samurai.take().and_then(|mut samurai| samurai.read_line(None, end, options)));
            self.block.close(self.line_size, options, out);
            self.literals.finish(options, out);
            self.table.take().into_iter().for_each(|table| table.finish(options, out));
            return Ok(Step::Finished);
        };
        let text = encoding::decode(&pending[..length]);
        let text = undo_typography(&text);
        let is_piece = self.wrapped.as_mut().is_some_and(|link| link.takes(&text));
        if !is_piece || !self.wrapped.as_ref().is_some_and(Wrapped::is_open) {
            self.close_link(options, out)?;
        }
        if !is_piece {
            self.read_line(&text, source.location().line, options, out)?;
        }
        source.consume_line(length);
        Ok(Step::Advanced)
    }

    /// Reads a wrapped link. If its lines do not make one, those after the first may be anything.
    fn close_link(&mut self, options: &ReadOptions, out: &mut Records) -> Result<(), ReadError> {
        if let Some(link) = self.wrapped.take() {
            self.read_puzzle(Token::whole(&link.text), |offset| link.location(offset), options, out);
            if out.last().is_some_and(Result::is_err) {
                for (text, number) in link.later_lines() {
                    self.read_line(text, number, options, out)?;
                    self.close_link(options, out)?;
                }
            }
        }
        Ok(())
    }

    fn read_line(
        &mut self,
        text: &str,
        number: u64,
        options: &ReadOptions,
        out: &mut Records,
    ) -> Result<(), ReadError> {
        if let Some(table) = &mut self.table
            && table.claims(text, options)
        {
            self.block.close(self.line_size, options, out);
            return table.read_line(text, number, options, out);
        }
        let may_be_grid = matches!(options.format, InputFormat::Auto | InputFormat::Grid);
        if may_be_grid && self.read_samurai(text, number, options, out) {
            return Ok(());
        }
        if may_be_grid && !self.sections.is_progress() && self.read_code(text, number, options, out) {
            return Ok(());
        }
        let (text, heading) =
            if may_be_grid { self.labels.strip(text, number, options) } else { (text.into(), None) };
        let text = step_marks::erased(&text).map_or(text, Cow::Owned);
        heading.into_iter().for_each(|line| self.block.forget_from(line));
        let text = &*text;
        let location = |offset| Location::line_start(number).after(&text.as_bytes()[..offset]);
        match line::classify(text, self.block.size(), options) {
            Line::Section(name) => {
                self.block.close(self.line_size, options, out);
                self.sections.open(name);
            }
            Line::Comment => {}
            _ if self.sections.is_progress() => self.sections.take(text),
            Line::Gap => self.block.gap(text, options, out),
            Line::Prose => {
                self.block.close(self.line_size, options, out);
                if matches!(options.format, InputFormat::Auto | InputFormat::Csv) {
                    self.table = self.header(text).or(self.table.take());
                }
            }
            Line::Placeholder(word) => {
                self.block.close(self.line_size, options, out);
                let message = format!("`{}` in the place of a puzzle", word.text);
                out.push(Err(ReadError::malformed(location(word.offset), message)));
            }
            _ if options.format == InputFormat::Csv => {
                let table = self.table.get_or_insert_with(|| Table::without_header(text));
                return table.read_line(text, number, options, out);
            }
            Line::Puzzle(puzzle) if options.box_shape.is_none() && self.continues_oversized(puzzle) => {}
            Line::Puzzle(puzzle) => match Wrapped::open(puzzle.text, options, || location(puzzle.offset)) {
                None => {
                    self.read_puzzle(puzzle, location, options, out);
                    if let Some(Ok(record)) = out.last_mut().filter(|_| options.keeps_columns) {
                        record.keep(one_line::fields(text, puzzle));
                    }
                }
                link => self.wrapped = link,
            },
            Line::Row(cells) => {
                let row = row::Row::new(&cells, text, number);
                if self.is_whole_puzzle(&row, options) {
                    self.read_puzzle(Token::whole(text).trim(is_separator), location, options, out);
                } else if self.block.push(row, self.line_size, options, out) {
                    self.line_size = None;
                }
            }
        }
        Ok(())
    }

    /// Returns whether the line was part of a drawn samurai.
    fn read_samurai(&mut self, text: &str, number: u64, options: &ReadOptions, out: &mut Records) -> bool {
        if self.samurai.is_none() && self.block.size().is_none() && options.allows(9) && Samurai::opens(text)
        {
            self.block.close(self.line_size, options, out);
            self.samurai = Some(Samurai::default());
        }
        let Some(samurai) = &mut self.samurai else { return false };
        let Some(record) = samurai.read_line(Some(text), number, options) else { return true };
        (self.samurai, self.line_size) = (None, None);
        out.push(record);
        Samurai::is_row(text)
    }

    /// Returns whether the line was part of a grid in source code.
    fn read_code(&mut self, text: &str, number: u64, options: &ReadOptions, out: &mut Records) -> bool {
        let mut found = Records::new();
        let claim = self.literals.read_line(text, number, options, &mut found);
        if !found.is_empty() {
            self.block.close(self.line_size, options, out);
            out.append(&mut found);
        }
        if let Claim::Row(items) = &claim {
            let cells: Vec<_> = items.iter().map(|item| item.token()).collect();
            self.block.push(row::Row::new(&cells, text, number), None, options, out);
        }
        !matches!(claim, Claim::None)
    }

    /// The table whose header ends with this line of prose. A quoted name may take several.
    fn header(&mut self, text: &str) -> Option<Table> {
        let is_odd = |text: &str| !text.matches('"').count().is_multiple_of(2);
        if self.quoted.is_empty() && !is_odd(text) || self.quoted.len() > LONGEST_HEADER {
            self.quoted.clear();
            return Table::from_header(text);
        }
        self.quoted += text;
        if is_odd(&self.quoted) {
            self.quoted.push(' ');
            return Table::from_header(text);
        }
        Table::from_header(&std::mem::take(&mut self.quoted)).or_else(|| Table::from_header(text))
    }

    fn continues_oversized(&mut self, line: Token<'_>) -> bool {
        let words: Vec<_> = line.words(is_separator).take(cells::MAX_TOKENS).collect();
        let rest = self.oversized.take().filter(|&(width, rows)| width == words.len() && rows > 0);
        let start = || cells::is_oversized_row(&words).then_some((words.len(), words.len()));
        self.oversized = rest.or_else(start).map(|(width, rows)| (width, rows - 1));
        rest.is_some()
    }

    /// Sixteen cells are a row of a 16×16 grid or all of a 4×4 one, and so with 36.
    fn is_whole_puzzle(&self, row: &row::Row, options: &ReadOptions) -> bool {
        let symbols = options.alphabet.as_ref().and_then(Alphabet::symbols);
        let is_too_wide = symbols.is_some_and(|symbols| symbols.len() < row.width());
        match options.format {
            InputFormat::Line | InputFormat::Candidates => row.filler.is_none(),
            InputFormat::Grid => false,
            _ if row.filler.is_some() => false,
            _ if self.line_size.is_some_and(|size| row.is_run && row.width().abs_diff(size * size) <= 2) => {
                true
            }
            _ if options.box_shape.is_some() || is_too_wide => options.size_of(row.width()).is_some(),
            _ => row.may_be_puzzle() && row.repeats_a_digit() && !self.block.is_big_grid(row.width()),
        }
    }

    fn read_puzzle(
        &mut self,
        text: Token<'_>,
        location: impl Fn(usize) -> Location,
        options: &ReadOptions,
        out: &mut Records,
    ) {
        if self.records == 0 && self.declared.is_none() {
            self.declared = self.block.take_number();
        }
        let mut parsed = strings::read(text, options);
        let size = parsed.as_ref().ok().map(|parsed| parsed.puzzle.geometry().size());
        // The lines before show the size, though a damaged one may have another grid's length.
        if let Some(expected) = self.line_size.filter(|&expected| Some(expected) != size)
            && ![81, expected * expected].contains(&text.width())
            && text.width() < 2 * expected * expected
            && !text.text.contains(is_separator)
            && !is_term(text.text)
            && !parsed.as_ref().is_ok_and(|parsed| parsed.puzzle.clash().is_none())
        {
            parsed = Err(Fault::new(text.offset, cells::wrong_count(text.width(), expected)));
        }
        let record = place(parsed, text.offset, location);
        if let Ok(Record { puzzle, .. }) = &record {
            self.line_size = Some(puzzle.geometry().size());
        }
        self.block.close(self.line_size, options, out);
        out.push(record);
    }
}

/// Turns back what word processors make of dots, and East Asian keyboards of digits.
fn undo_typography(text: &str) -> Cow<'_, str> {
    let narrow = |symbol: char| match symbol {
        '！'..='～' => char::from((u32::from(symbol) - 0xFEE0) as u8),
        _ => symbol,
    };
    if text.is_ascii() { text.into() } else { text.replace('…', "...").chars().map(narrow).collect() }
}
