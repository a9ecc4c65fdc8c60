//! The puzzles in one JSON value.

use super::programs;
use super::tree::{Kind, Value};
use crate::formats::read::cells::{from_cells, is_oversized_row, looks_like_puzzle, repeats_a_clue};
use crate::formats::read::fields::{from_fields, unread_rules};
use crate::formats::read::names::{is_solution, puzzle_index, puzzle_rank};
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Field, Location, Parsed, Records, place};
use crate::formats::read::strings;
use crate::formats::read::tokens::{Token, counted, is_blank, quoted};
use crate::grid::Geometry;

/// A record's results are held all at once, and an error is far larger than its cause.
const MAX_FAULTS: usize = 1000;

/// Appends the puzzles in a record, or at least an error.
pub(super) fn read(record: &Value<'_>, start: Location, options: &ReadOptions, out: &mut Records) {
    Collector { text: record.token.text, options, out, cursor: (0, start), start, faults: 0 }.puzzles(record);
}

/// Whether the first item of a list is a puzzle, and not a grid's cell or row.
pub(super) fn opens_puzzles(item: &str) -> bool {
    is_puzzle(&Value::parse(item).unwrap_or_else(|_| Value::uncut(Token::whole(item))))
}

fn is_puzzle(item: &Value<'_>) -> bool {
    let is_whole_grid = |cells: &[Token<'_>]| {
        cells.len() > Geometry::MAX_SIZE && !is_oversized_row(cells)
            || [16, 36].contains(&cells.len()) && repeats_a_clue(cells)
    };
    match item.kind() {
        Kind::Object => item.member("value").is_none(),
        _ => item.row().is_none_or(|cells| is_whole_grid(&cells)),
    }
}

struct Collector<'a> {
    text: &'a str,
    start: Location,
    options: &'a ReadOptions,
    out: &'a mut Records,
    /// The last offset that was placed, from which the next is counted.
    cursor: (usize, Location),
    faults: usize,
}

impl Collector<'_> {
    fn push(&mut self, value: Token<'_>, mut parsed: Result<Parsed, Fault>) {
        if self.faults == MAX_FAULTS {
            return;
        }
        if let Err(fault) = &mut parsed {
            self.faults += 1;
            if self.faults == MAX_FAULTS {
                fault.message += &format!("; after {MAX_FAULTS} errors, the rest of this record is not read");
            }
        }
        self.out.push(place(parsed, value.offset, |offset| {
            let (from, location) = if offset < self.cursor.0 { (0, self.start) } else { self.cursor };
            self.cursor = (offset, location.after(&self.text.as_bytes()[from..offset]));
            self.cursor.1
        }));
    }

    fn refuse(&mut self, value: Token<'_>, message: String) {
        self.push(value, Err(Fault::new(value.offset, message)));
    }

    fn puzzles(&mut self, value: &Value<'_>) {
        let token = value.token;
        match value.kind() {
            Kind::Scalar(_) if token.text.len() > Geometry::MAX_SIZE => {
                self.push(token, strings::read(token, self.options))
            }
            Kind::Scalar(_) => self.refuse(token, format!("expected a puzzle, found {}", quoted(token.text))),
            Kind::Text(text) if text.text.contains('\\') => {
                let parsed = strings::read(Token::whole(&value.unescaped()), self.options);
                self.push(token, parsed.map_err(|fault| Fault { offset: token.offset, ..fault }));
            }
            Kind::Text(text) => self.push(token, strings::read(text, self.options)),
            Kind::List(items) => match value.row() {
                Some(cells) => self.push(token, from_cells(&cells, token.offset, self.options)),
                None => self.list(token, items),
            },
            Kind::Object => {
                if let Some(program) = programs::that_wrote(value) {
                    return self.push(token, (program.read)(value));
                }
                let before = self.out.len();
                self.members(value);
                if self.out.len() == before {
                    self.refuse(token, "an object without `puzzle`, `board` or `grid`".into());
                }
            }
        }
    }

    fn list(&mut self, list: Token<'_>, items: &[Value<'_>]) {
        if let Kind::List(cells) = items[0].kind()
            && cells.len() == items.len()
            && cells.len() >= Geometry::MIN_SIZE
            && cells.iter().all(|cell| matches!(cell.kind(), Kind::Object))
        {
            return self.refuse(list, "a grid whose cells are objects: expected numbers or strings".into());
        }
        let is_square = |row: &Value<'_>| row.row().is_some_and(|cells| cells.len() == items.len());
        let is_small = |row: &Value<'_>| row.row().is_some_and(|cells| is_small_puzzle(&cells));
        let puzzles = || items.iter().filter(|item| is_puzzle(item)).count();
        let are_rows = items.len() <= Geometry::MAX_SIZE + 1
            && match items.iter().all(is_small) {
                true => puzzles() == 0 && items.iter().all(is_square),
                false => 2 * puzzles() < items.len(),
            };
        if are_rows || items.iter().all(is_square) && puzzles() == 0 {
            self.push(list, self.grid(list, items));
        } else {
            items.iter().for_each(|item| self.puzzles(item));
        }
    }

    fn grid(&self, list: Token<'_>, items: &[Value<'_>]) -> Result<Parsed, Fault> {
        let no_row = |item: &Value<'_>| Fault::new(item.token.offset, "expected a row of cells");
        let rows: Vec<_> =
            items.iter().map(|item| item.row().ok_or_else(|| no_row(item))).collect::<Result<_, _>>()?;
        let size = rows.len();
        match rows.iter().position(|row| row.len() != size) {
            Some(_) if rows.iter().all(|row| row.len() == rows[0].len()) => {
                let (found, width) = (counted(size, "row"), rows[0].len());
                Err(Fault::new(list.offset, format!("{found} of {width} cells, expected {width} rows")))
            }
            Some(i) => {
                let found = counted(rows[i].len(), "cell");
                Err(Fault::new(items[i].token.offset, format!("{found} in row {}, expected {size}", i + 1)))
            }
            None => from_cells(&rows.concat(), list.offset, self.options),
        }
    }

    /// The member that is called the puzzle, or else puzzles under names of their own.
    fn members(&mut self, object: &Value<'_>) {
        if let Some(index) = puzzle_index(object.members().map(|(name, _)| name))
            && let Some((_, puzzle)) = object.members().nth(index)
        {
            return self.member(puzzle, object);
        }
        for (_, value) in object.members().filter(|(name, _)| !is_solution(name)) {
            match value.kind() {
                Kind::Object if programs::that_wrote(value).is_some() => self.puzzles(value),
                Kind::Object => self.members(value),
                _ if holds_cells(value) => self.puzzles(value),
                _ => {}
            }
        }
    }

    /// Reads `puzzle` with what the other members of `object` add to it.
    fn member(&mut self, puzzle: &Value<'_>, object: &Value<'_>) {
        let (members, before) = (Vec::from_iter(object.members()), self.out.len());
        let mut fields = members.iter().map(|(name, value)| (&**name, value.token.text.trim_matches('"')));
        match puzzle.kind() {
            Kind::Text(text) if !text.text.contains('\\') => {
                self.push(puzzle.token, from_fields(text, fields, self.options))
            }
            _ => {
                self.puzzles(puzzle);
                if let Some(warning) = fields.find_map(|(name, text)| unread_rules(name, text)) {
                    let records = self.out[before..].iter_mut().flatten();
                    records.for_each(|record| record.warning = Some(warning.clone()));
                }
            }
        }
        if let ([Ok(record)], true) = (&mut self.out[before..], self.options.keeps_columns) {
            let others = members.iter().filter(|(_, value)| !std::ptr::eq(*value, puzzle));
            record.keep(others.map(|(name, value)| match value.kind() {
                Kind::Text(_) => Field::new(name.clone(), value.unescaped()),
                _ => Field {
                    is_json: true,
                    ..Field::new(name.clone(), value.token.text.replace(['\n', '\r'], " "))
                },
            }));
        }
    }
}

fn is_small_puzzle(cells: &[Token<'_>]) -> bool {
    let fits = |cell: &Token<'_>| {
        cell.text.chars().all(is_blank)
            || cell.text.parse().is_ok_and(|digit: usize| digit * digit <= cells.len())
    };
    [16, 36].contains(&cells.len()) && cells.iter().all(fits)
}

fn holds_cells(value: &Value<'_>) -> bool {
    let is_cell = |item: &&Value<'_>| item.cell().is_some_and(|cell| cell.width() <= 2);
    match value.kind() {
        Kind::Scalar(_) => false,
        Kind::Text(text) => looks_like_puzzle(text.text),
        Kind::List(items) if items.iter().filter(is_cell).take(14).count() == 14 => true,
        Kind::List(items) => items.iter().any(|item| {
            matches!(item.kind(), Kind::List(_)) && items.len() >= Geometry::MIN_SIZE || holds_cells(item)
        }),
        Kind::Object => value
            .members()
            .any(|(name, value)| puzzle_rank(&name).is_some() || !is_solution(&name) && holds_cells(value)),
    }
}
