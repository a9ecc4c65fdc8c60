//! Follows the open brackets from line to line, and knows nothing else of the code around them.

use std::mem::take;

use super::lexer::{self, Lexeme, lexemes};
use super::lists::{self, FEWEST_CELLS, Item, has_blank, is_whole, row_in};
use super::pass::Pass;
use crate::formats::read::cells::{MAX_TOKENS, looks_like_puzzle};
use crate::formats::read::names::is_solution;
use crate::formats::read::options::{COMMON_SIZES, ReadOptions};
use crate::formats::read::record::{Records, place};
use crate::formats::read::source::MAX_DEPTH;
use crate::formats::read::strings;
use crate::formats::read::tokens::{Token, is_blank};
use crate::grid::Geometry;

/// What became of a line.
pub(in crate::formats::read::text) enum Claim {
    /// It holds no part of a grid in code.
    None,
    Taken,
    /// It holds one row, which no bracket joins to the others.
    Row(Vec<Item>),
}

#[derive(Default)]
pub(in crate::formats::read::text) struct Literals {
    open: Vec<Group>,
    /// The cells of a YAML list that has one on each line.
    dashed: Vec<Item>,
    /// Whether the last name that was given a value is that of a solution.
    is_answer: bool,
    /// Whether the last line ended with `=`.
    awaits_value: bool,
}

/// What stands within a bracket.
#[derive(Default)]
struct Group {
    bracket: char,
    line: u64,
    items: Vec<Item>,
    /// How many of the items are no cells.
    words: usize,
    rows: Vec<Vec<Item>>,
    /// Whether a value has come since the last comma.
    has_value: bool,
}

impl Group {
    fn is_data(&self) -> bool {
        4 * self.words <= self.items.len()
    }
}

impl Literals {
    pub(in crate::formats::read::text) fn is_idle(&self) -> bool {
        self.open.is_empty() && self.dashed.is_empty() && !self.awaits_value
    }

    /// Ends whatever is open.
    pub(in crate::formats::read::text) fn finish(&mut self, options: &ReadOptions, out: &mut Records) {
        let pass = &mut Pass::new(0, options, out);
        self.end_dashed(pass);
        while !self.open.is_empty() {
            self.close(pass);
        }
    }

    pub(in crate::formats::read::text) fn read_line(
        &mut self,
        line: &str,
        number: u64,
        options: &ReadOptions,
        out: &mut Records,
    ) -> Claim {
        let pass = &mut Pass::new(number, options, out);
        if let Some(claim) = self.dashed_item(line, pass) {
            return claim;
        }
        self.end_dashed(pass);
        self.awaits_value = line
            .trim_end()
            .strip_suffix('=')
            .is_some_and(|name| name.contains(char::is_alphabetic) && !name.contains('='));
        let has = |symbols: &[u8]| line.bytes().any(|byte| symbols.contains(&byte));
        if has(b"=:([{") {
            self.is_answer = is_solution(line) || self.is_answer && !has(b"=:");
        }
        if self.open.is_empty() && !has(b"([{}])\"'") {
            Claim::None
        } else {
            self.brackets(line, number, pass)
        }
    }

    fn brackets(&mut self, line: &str, number: u64, pass: &mut Pass<'_>) -> Claim {
        let (mut words, mut cells, mut outside, mut longest) = (0, 0, 0, 0);
        let mut has_bracket = !self.open.is_empty();
        for (offset, lexeme) in lexemes(line) {
            let is_inside = !self.open.is_empty();
            let (text, is_word) = match lexeme {
                Lexeme::Open(bracket) => {
                    self.open.drain(..usize::from(self.open.len() == MAX_DEPTH));
                    self.open.push(Group { bracket, line: number, ..Group::default() });
                    has_bracket = true;
                    continue;
                }
                Lexeme::Close => {
                    self.close(pass);
                    has_bracket = true;
                    continue;
                }
                // JavaScript leaves a hole between two commas.
                Lexeme::Comma if self.open.last_mut().is_some_and(|group| !take(&mut group.has_value)) => {
                    (".", false)
                }
                Lexeme::Comma => continue,
                Lexeme::Text(text) if self.string(line, Token { text, offset }, pass) => continue,
                // The rest is a note on a puzzle of plain cells.
                Lexeme::Word(text) if !is_inside && text.len() >= 16 && looks_like_puzzle(text) => {
                    return Claim::None;
                }
                Lexeme::Text(text) | Lexeme::Word(text) => (text, true),
                Lexeme::Cell(text) => (text, false),
            };
            (words, cells) = (words + usize::from(is_word), cells + usize::from(!is_word));
            outside += usize::from(!is_inside && !is_word);
            longest = longest.max(text.len());
            if let Some(group) = self.open.last_mut().filter(|group| group.items.len() < MAX_TOKENS) {
                group.items.push(pass.item(line, offset, text));
                group.words += usize::from(is_word);
                group.has_value = !matches!(lexeme, Lexeme::Comma);
            }
        }
        if let [row] = &pass.loose_rows[..]
            && COMMON_SIZES.contains(&row.len())
            && (words == 0 || row.len() >= 9)
            && outside <= 2
            && longest <= Geometry::MAX_SIZE
            && row[0].location.line == number
        {
            let counts = words > 0 && row.iter().zip(1..).all(|(item, count)| item.text.parse() == Ok(count));
            let is_skipped = counts && !line.contains(['"', '\'']) || self.is_answer && !has_blank(row);
            return if is_skipped { Claim::Taken } else { Claim::Row(pass.loose_rows.remove(0)) };
        }
        let has_grown = |group: &Group| {
            group.is_data() && group.items.last().is_some_and(|last| last.location.line == number)
        };
        if pass.has_progress || self.open.last().is_some_and(has_grown) {
            return Claim::Taken;
        } else if words > 0 {
            // Other code ends the lists before it, but may open the next.
            let is_fresh = |group: &&Group| group.line == number && group.words == 0;
            let fresh =
                self.open.split_off(self.open.len() - self.open.iter().rev().take_while(is_fresh).count());
            self.finish(pass.options, pass.out);
            self.open = fresh;
        }
        let only_closes =
            line.trim_start().starts_with([')', ']', '}']) && !line.contains(char::is_alphanumeric);
        let is_bare = has_bracket
            && words + cells == 0
            && pass.loose_rows.is_empty()
            && !line.contains(char::is_alphabetic);
        let is_comment = !self.open.is_empty() && lexemes(line).next().is_none();
        if only_closes || is_bare || is_comment { Claim::Taken } else { Claim::None }
    }

    /// Takes a string if it is a row, or one of a list's puzzles.
    fn string(&mut self, line: &str, text: Token<'_>, pass: &mut Pass<'_>) -> bool {
        let in_list = self.open.last().is_some_and(|group| group.bracket != '(');
        if let Some(cells) =
            row_in(text).filter(|cells| !self.open.is_empty() || ![16, 36].contains(&cells.len()))
        {
            let row = pass.row(line, &cells);
            self.add_list(row, pass);
        } else if in_list
            && text.text.len() > 64
            && text.text.contains(is_blank)
            && looks_like_puzzle(text.text)
        {
            let record =
                place(strings::read(text, pass.options), text.offset, |offset| pass.locate(line, offset));
            pass.out.push(record);
            pass.has_progress = true;
        } else {
            return false;
        }
        self.open.last_mut().into_iter().for_each(|group| group.has_value = true);
        true
    }

    fn close(&mut self, pass: &mut Pass<'_>) {
        let Some(mut group) = self.open.pop() else { return };
        self.open.last_mut().into_iter().for_each(|parent| parent.has_value = true);
        match (group.rows.len(), group.items.len()) {
            (4.., _) => self.emit(&group.rows, pass),
            (2.., _) if group.rows[0].len() >= 9 => self.emit(&group.rows, pass),
            (1, _) => self.add_list(group.rows.remove(0), pass),
            // `Some(5)`.
            (0, 1) if group.bracket == '(' && group.is_data() => {
                self.open.last_mut().into_iter().for_each(|parent| parent.items.append(&mut group.items));
            }
            (0, 4..) if group.is_data() => self.add_list(group.items, pass),
            _ => {}
        }
    }

    fn add_list(&mut self, items: Vec<Item>, pass: &mut Pass<'_>) {
        let spans_lines = items[0].location.line != items[items.len() - 1].location.line;
        if is_whole(&items, pass.options)
            || self.open.is_empty() && spans_lines && items.len() >= FEWEST_CELLS
        {
            return self.emit(&[items], pass);
        }
        pass.has_progress |= !self.open.is_empty();
        let rows = self.open.last_mut().map_or(&mut pass.loose_rows, |parent| &mut parent.rows);
        rows.extend((rows.len() < 4 * Geometry::MAX_SIZE).then_some(items));
    }

    /// A full grid under a solution's name is no second puzzle.
    fn emit(&self, rows: &[Vec<Item>], pass: &mut Pass<'_>) {
        pass.has_progress = true;
        if !self.is_answer || rows.iter().any(|row| has_blank(row)) {
            pass.out.push(lists::read(rows, pass.options));
        }
    }

    /// An item of a YAML list: `- 5`, `- - 5` where a row starts too, or `- 53..7....`.
    fn dashed_item(&mut self, line: &str, pass: &mut Pass<'_>) -> Option<Claim> {
        if line.trim() == "-" && !self.dashed.is_empty() {
            return Some(Claim::Taken);
        }
        let dashed = Some(line.trim()).filter(|line| line.starts_with("- ") && self.open.is_empty())?;
        let value = Token::whole(line).part(dashed.trim_start_matches("- "));
        let depth = (dashed.len() - value.text.len()) / 2;
        if depth > 3 || value.text.contains(' ') {
            return None;
        } else if let Some(cell) = lexer::cell(value.text.trim_matches(['"', '\''])) {
            if depth == 3 || self.dashed.len() == MAX_TOKENS {
                self.end_dashed(pass);
            }
            self.dashed.push(pass.item(line, value.offset, cell));
            return Some(Claim::Taken);
        }
        let is_plain = depth == 1 && !value.text.contains(['[', '"', '\'']);
        let cells = row_in(value).filter(|cells| is_plain && [9, 12, 25].contains(&cells.len()))?;
        let row = pass.row(line, &cells);
        Some(if self.is_answer && !has_blank(&row) { Claim::Taken } else { Claim::Row(row) })
    }

    fn end_dashed(&mut self, pass: &mut Pass<'_>) {
        let items = take(&mut self.dashed);
        if items.len() >= FEWEST_CELLS {
            self.emit(&[items], pass);
        }
    }
}
