//! Formats made of lines, which one input may mix: whole puzzles, rows of grids, and tables.

mod block;
mod labels;
mod line;
mod one_line;
mod row;
mod table;

use std::borrow::Cow;

use super::options::{InputFormat, ReadOptions};
use super::parser::{Parser, Step, Stepped};
use super::record::{Fault, Location, ReadError, Record, Records, place};
use super::source::Source;
use super::tokens::{Token, counted, is_separator};
use super::{cells, encoding, strings};
use crate::grid::Alphabet;
use block::Block;
use labels::Labels;
use line::Line;
use table::Table;

#[derive(Default)]
pub(super) struct Lines {
    block: Block,
    labels: Labels,
    table: Option<Table>,
    section: Section,
    /// The size of the last puzzle, if it stood on one line.
    line_size: Option<usize>,
    records: u64,
    /// A number that opened the input and should be its count of puzzles.
    declared: Option<(u64, Location)>,
}

/// SadMan's files follow `[Puzzle]` with sections that hold the player's progress.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    None,
    Puzzle,
    Progress,
}

impl Parser for Lines {
    fn step(
        &mut self,
        source: &mut Source,
        options: &ReadOptions,
        out: &mut Records,
        goal: usize,
    ) -> Stepped {
        let idle = self.block.is_empty() && self.table.is_none() && self.section != Section::Progress;
        let before = out.len();
        if idle && self.line_size == Some(9) && options.allows_classic() {
            one_line::read_classic_lines(source, out, goal);
        }
        let step = if out.len() < goal { self.next_line(source, options, out) } else { Ok(Step::Advanced) };
        self.records += (out.len() - before) as u64;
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
        self.records == 0 && self.block.is_empty()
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
            self.block.close(self.line_size, options, out);
            out.extend(self.table.take().and_then(Table::unclosed_quote).map(Err));
            return Ok(Step::Finished);
        };
        let text = encoding::decode(&pending[..length]);
        self.read_line(&undo_typography(&text), source.location().line, options, out)?;
        source.consume_line(length);
        Ok(Step::Advanced)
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
        let (text, heading) = match options.format {
            InputFormat::Auto | InputFormat::Grid => self.labels.strip(text, number, options),
            _ => (text.into(), None),
        };
        heading.into_iter().for_each(|line| self.block.forget_from(line));
        let text = &*text;
        let location = |offset| Location::line_start(number).after(&text.as_bytes()[..offset]);
        match line::classify(text, self.block.size(), options) {
            Line::Section(name) => {
                self.block.close(self.line_size, options, out);
                if name.eq_ignore_ascii_case("puzzle") {
                    self.section = Section::Puzzle;
                } else if self.section == Section::Puzzle && line::is_progress(name) {
                    self.section = Section::Progress;
                } else if !line::is_progress(name) {
                    self.section = Section::None;
                }
            }
            _ if self.section == Section::Progress => {}
            Line::Comment => {}
            Line::Gap => self.block.gap(options, out),
            Line::Prose => {
                self.block.close(self.line_size, options, out);
                if matches!(options.format, InputFormat::Auto | InputFormat::Csv) {
                    self.table = Table::from_header(text).or(self.table.take());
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
            Line::Puzzle(puzzle) => self.read_puzzle(puzzle, location, options, out),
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
