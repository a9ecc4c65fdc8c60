//! The puzzles in one JSON value.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::read::cells::{from_cells, from_text};
use crate::formats::read::names::{is_solution, puzzle_index, puzzle_rank};
use crate::formats::read::record::{Fault, Parsed, Records, place};
use crate::formats::read::tokens::{Token, counted, is_blank, is_separator, quoted};
use crate::formats::read::{Location, ReadError, ReadOptions, variants};
use crate::grid::Geometry;

/// A record's results are held all at once, and an error is far larger than its cause.
const MAX_FAULTS: usize = 1000;

/// Appends the puzzles in `text`, or at least an error, and returns whether it is valid JSON.
pub(super) fn read(text: &str, start: Location, options: &ReadOptions, out: &mut Records) -> bool {
    let whole = Token::whole(text);
    match serde_json::from_str::<&RawValue>(text) {
        Ok(value) => {
            Collector { text, options, out, cursor: (0, start), start, faults: 0 }
                .puzzles(whole.part(value.get()));
            true
        }
        Err(error) => {
            let line_start: usize =
                text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let offset = (line_start + error.column().saturating_sub(1)).min(text.trim_end().len());
            let cause = error.to_string();
            let cause = if error.is_eof() {
                "it is cut off"
            } else {
                cause.split(" at line ").next().unwrap_or(&cause)
            };
            out.push(Err(ReadError::malformed(
                start.after(&text.as_bytes()[..offset]),
                format!("invalid JSON: {cause}"),
            )));
            false
        }
    }
}

/// Whether the first item of a list is a puzzle, and not a grid's cell or row.
pub(super) fn is_puzzle(item: &str) -> bool {
    let is_whole_grid = |cells: &[Token<'_>]| {
        let repeats = |(i, cell): (usize, &Token<'_>)| {
            !cell.text.chars().all(is_blank) && cells[..i].iter().any(|other| other.text == cell.text)
        };
        cells.len() > Geometry::MAX_SIZE
            || [16, 36].contains(&cells.len()) && cells.iter().enumerate().any(repeats)
    };
    match Node::of(Token::whole(item)) {
        Node::Object(members) => !members.iter().any(|(name, _)| name == "value"),
        node => node.row().is_none_or(|cells| is_whole_grid(&cells)),
    }
}

/// A value, parsed one level deep so that its parts keep their offsets.
enum Node<'a> {
    Scalar(Token<'a>),
    Text(Token<'a>),
    List(Vec<Token<'a>>),
    Object(Vec<(String, Token<'a>)>),
}

impl<'a> Node<'a> {
    fn of(value: Token<'a>) -> Self {
        let mut parser = serde_json::Deserializer::from_str(value.text);
        match value.text.as_bytes() {
            [b'"', .., b'"'] => Self::Text(value.part(&value.text[1..value.text.len() - 1])),
            [b'[', ..] => {
                let items: Vec<&RawValue> = serde_json::from_str(value.text).unwrap_or_default();
                Self::List(items.into_iter().map(|item| value.part(item.get())).collect())
            }
            [b'{', ..] => Self::Object(parser.deserialize_map(Members(value)).unwrap_or_default()),
            b"null" => Self::Scalar(value.part(&value.text[..0])),
            _ => Self::Scalar(value.part(value.text.strip_suffix(".0").unwrap_or(value.text))),
        }
    }

    fn cell(value: Token<'a>) -> Option<Token<'a>> {
        match value.text.starts_with(['[', '{']) {
            true => None,
            false => match Self::of(value) {
                Self::Text(text) if text.text.len() > 9 => None,
                Self::Scalar(cell) | Self::Text(cell) => Some(cell.trim(char::is_whitespace)),
                _ => None,
            },
        }
    }

    /// The cells of a list of cells, or of a string.
    fn row(&self) -> Option<Vec<Token<'a>>> {
        match self {
            Self::Scalar(cell) => Some(vec![*cell]),
            Self::Text(text) => Some(text.words(is_separator).flat_map(Token::characters).collect()),
            // Nine strings of nine are a grid's rows.
            Self::List(items)
                if items.len() <= 9
                    && items.iter().any(|item| item.text.starts_with('"') && item.text.len() > 5) =>
            {
                None
            }
            Self::List(items) => items.iter().map(|&item| Self::cell(item)).collect(),
            Self::Object(_) => None,
        }
    }
}

/// Keeps an object's members in order, repeated names included.
struct Members<'a>(Token<'a>);

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Vec<(String, Token<'a>)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            members.push((name, self.0.part(value.get())));
        }
        Ok(members)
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

    fn puzzles(&mut self, value: Token<'_>) {
        let node = Node::of(value);
        match &node {
            Node::Scalar(_) if value.text.len() > Geometry::MAX_SIZE => {
                self.push(value, from_text(value, self.options))
            }
            Node::Scalar(_) => self.refuse(value, format!("expected a puzzle, found {}", quoted(value.text))),
            Node::Text(text) if text.text.contains('\\') => {
                let plain: String = serde_json::from_str(value.text).unwrap_or_default();
                let parsed = from_text(Token::whole(&plain), self.options);
                self.push(value, parsed.map_err(|fault| Fault { offset: value.offset, ..fault }));
            }
            Node::Text(text) => self.push(value, from_text(*text, self.options)),
            Node::List(items) => match node.row() {
                Some(cells) => self.push(value, from_cells(&cells, value.offset, self.options)),
                None => self.list(value, items),
            },
            Node::Object(members) if variants::is_fpuzzles(members) => {
                self.push(value, variants::from_json(value))
            }
            Node::Object(members) => {
                let before = self.out.len();
                self.members(members);
                if self.out.len() == before {
                    self.refuse(value, "an object without `puzzle`, `board` or `grid`".into());
                }
            }
        }
    }

    fn list(&mut self, list: Token<'_>, items: &[Token<'_>]) {
        let is_object = |cell: &Token<'_>| cell.text.starts_with('{');
        if matches!(Node::of(items[0]), Node::List(cells) if cells.len() == items.len() && cells.len() >= 4 && cells.iter().all(is_object))
        {
            return self.refuse(list, "a grid whose cells are objects: expected numbers or strings".into());
        }
        let is_square =
            |row: &Token<'_>| Node::of(*row).row().is_some_and(|cells| cells.len() == items.len());
        let is_small = |row: &Token<'_>| Node::of(*row).row().is_some_and(|cells| is_small_puzzle(&cells));
        let puzzles = || items.iter().filter(|item| is_puzzle(item.text)).count();
        let are_rows = items.len() <= Geometry::MAX_SIZE + 1
            && match items.iter().all(is_small) {
                true => puzzles() == 0 && items.iter().all(is_square),
                false => 2 * puzzles() < items.len(),
            };
        if are_rows {
            self.push(list, self.grid(list, items));
        } else {
            items.iter().for_each(|&item| self.puzzles(item));
        }
    }

    fn grid(&self, list: Token<'_>, items: &[Token<'_>]) -> Result<Parsed, Fault> {
        let no_row = |item: &Token<'_>| Fault::new(item.offset, "expected a row of cells");
        let rows: Vec<_> = items
            .iter()
            .map(|item| Node::of(*item).row().ok_or_else(|| no_row(item)))
            .collect::<Result<_, _>>()?;
        let size = rows.len();
        match rows.iter().position(|row| row.len() != size) {
            Some(_) if rows.iter().all(|row| row.len() == rows[0].len()) => {
                let (found, width) = (counted(size, "row"), rows[0].len());
                Err(Fault::new(list.offset, format!("{found} of {width} cells, expected {width} rows")))
            }
            Some(i) => {
                let found = counted(rows[i].len(), "cell");
                Err(Fault::new(items[i].offset, format!("{found} in row {}, expected {size}", i + 1)))
            }
            None => from_cells(&rows.concat(), list.offset, self.options),
        }
    }

    /// The member that is called the puzzle, or else puzzles under names of their own.
    fn members(&mut self, members: &[(String, Token<'_>)]) {
        if let Some(index) = puzzle_index(members.iter().map(|(name, _)| name.as_str())) {
            return self.puzzles(members[index].1);
        }
        for &(_, value) in members.iter().filter(|(name, _)| !is_solution(name)) {
            match Node::of(value) {
                Node::Object(inner) if variants::is_fpuzzles(&inner) => self.puzzles(value),
                Node::Object(inner) => self.members(&inner),
                _ if holds_cells(value) => self.puzzles(value),
                _ => {}
            }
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

fn holds_cells(value: Token<'_>) -> bool {
    match Node::of(value) {
        Node::Scalar(_) => false,
        Node::Text(text) => crate::formats::read::text::looks_like_puzzle(text.text),
        Node::List(items)
            if items
                .iter()
                .filter(|&&item| Node::cell(item).is_some_and(|cell| cell.width() <= 2))
                .count()
                >= 14 =>
        {
            true
        }
        Node::List(items) => items.iter().any(|&item| {
            holds_cells(item) || item.text.starts_with('[') && items.len() >= Geometry::MIN_SIZE
        }),
        Node::Object(members) => members
            .iter()
            .any(|(name, value)| puzzle_rank(name).is_some() || !is_solution(name) && holds_cells(*value)),
    }
}
