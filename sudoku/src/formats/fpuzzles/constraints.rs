//! What each key of f-puzzles JSON adds to a puzzle.

use super::entry::{Entry, is_empty, is_fog, items, number, shown};
use crate::formats::setting::{Added, add};
use crate::grid::{Cell, HouseKind, Puzzle};
use crate::variants::*;

/// How a key is read.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// It is `true`.
    Switch(fn(Puzzle) -> Added),
    /// It has a list of entries, of which these fields are read.
    List(&'static [&'static str], fn(Puzzle, Entry<'_>) -> Added),
}

const CELL: &[&str] = &["cell"];
const MARGIN: &[&str] = &["cell", "value"];
const AREA: &[&str] = &["cells", "value"];
const LINES: &[&str] = &["lines", "value"];

pub(super) fn kind(key: &str) -> Option<Kind> {
    use Kind::{List, Switch};
    Some(match key {
        "diagonal+" => Switch(|puzzle| add(puzzle, Diagonal::Rising)),
        "diagonal-" => Switch(|puzzle| add(puzzle, Diagonal::Falling)),
        "antiknight" => Switch(|puzzle| add(puzzle, AntiKnight)),
        "antiking" => Switch(|puzzle| add(puzzle, AntiKing)),
        "disjointgroups" => Switch(|puzzle| add(puzzle, DisjointGroups)),
        "nonconsecutive" => Switch(|puzzle| add(puzzle, NonConsecutive)),
        "negative" => List(&[], negative),
        "extraregion" => List(&["cells"], extra_region),
        "odd" => List(CELL, |puzzle, entry| add(puzzle, Parity::Odd(entry.cell()?))),
        "even" => List(CELL, |puzzle, entry| add(puzzle, Parity::Even(entry.cell()?))),
        "minimum" => List(CELL, |puzzle, entry| add(puzzle, Fortress::Minimum(entry.cell()?))),
        "maximum" => List(CELL, |puzzle, entry| add(puzzle, Fortress::Maximum(entry.cell()?))),
        "thermometer" => List(LINES, |puzzle, entry| plain_lines(puzzle, entry, Thermometer::new)),
        "palindrome" => List(LINES, |puzzle, entry| plain_lines(puzzle, entry, Palindrome::new)),
        "renban" => List(LINES, |puzzle, entry| plain_lines(puzzle, entry, Renban::new)),
        "betweenline" => List(LINES, |puzzle, entry| plain_lines(puzzle, entry, BetweenLine::new)),
        "slowthermometer" => List(LINES, |puzzle, entry| plain_lines(puzzle, entry, SlowThermometer)),
        "zipperline" => List(LINES, |puzzle, entry| plain_lines(puzzle, entry, Zipper)),
        "entropicline" => List(LINES, |puzzle, entry| plain_lines(puzzle, entry, EntropicLine)),
        "rowindexer" => List(&["cells"], |puzzle, entry| indexers(puzzle, entry, Indexer::Row)),
        "columnindexer" => List(&["cells"], |puzzle, entry| indexers(puzzle, entry, Indexer::Column)),
        "xsum" => List(MARGIN, |puzzle, entry| outside(puzzle, entry, XSum::new)),
        "skyscraper" => List(MARGIN, |puzzle, entry| outside(puzzle, entry, Skyscrapers::new)),
        "regionsumline" => List(LINES, region_sum),
        "whispers" => List(LINES, whispers),
        "arrow" => List(&["cells", "lines"], arrow),
        "killercage" => List(AREA, cage),
        "littlekillersum" => List(&["cell", "cells", "direction", "value"], little_killer),
        "sandwichsum" => List(MARGIN, sandwich),
        "difference" => List(AREA, |puzzle, entry| dot(puzzle, entry, Kropki::white, 1)),
        "ratio" => List(AREA, |puzzle, entry| dot(puzzle, entry, Kropki::black, 2)),
        "xv" => List(AREA, xv),
        "quadruple" => List(&["cells", "values"], quadruple),
        "clone" => List(&["cells", "cloneCells"], clones),
        _ => return None,
    })
}

fn lines<V: Variant + PartialEq>(puzzle: Puzzle, entry: Entry<'_>, new: impl Fn(Vec<Cell>) -> V) -> Added {
    entry.lines()?.into_iter().try_fold(puzzle, |puzzle, line| add(puzzle, new(line)))
}

fn plain_lines<V: Variant + PartialEq>(puzzle: Puzzle, entry: Entry<'_>, new: fn(Vec<Cell>) -> V) -> Added {
    match &entry.json["value"] {
        value if is_empty(value) => lines(puzzle, entry, new),
        value => Err(format!("the meaning of its value {} is not known", shown(value))),
    }
}

fn extra_region(puzzle: Puzzle, entry: Entry<'_>) -> Added {
    add(puzzle, ExtraRegion::new(entry.cells("cells")?))
}

fn clones(puzzle: Puzzle, entry: Entry<'_>) -> Added {
    add(puzzle, Clones::new(entry.cells("cells")?, entry.cells("cloneCells")?))
}

/// Programs do not agree on what a cell outside the regions adds to.
fn region_sum(puzzle: Puzzle, entry: Entry<'_>) -> Added {
    let geometry = entry.geometry;
    let is_outside = |&cell: &Cell| {
        let mut houses = geometry.houses_of(cell).iter().map(|&house| geometry.houses()[house].kind());
        entry.has_null_region && !houses.any(|kind| kind == HouseKind::Region)
    };
    match entry.lines()?.into_iter().flatten().find(is_outside) {
        Some(cell) => Err(format!("it crosses {cell}, which is in no whole region")),
        None => plain_lines(puzzle, entry, RegionSumLine::new),
    }
}

fn whispers(puzzle: Puzzle, entry: Entry<'_>) -> Added {
    let gap = entry.value()?.unwrap_or(entry.geometry.size().div_ceil(2) as u8);
    lines(puzzle, entry, |line| Whispers::new(line, gap))
}

/// Each line starts in the circle. A pill spells its number in the order of its cells.
fn arrow(puzzle: Puzzle, entry: Entry<'_>) -> Added {
    let circle = entry.cells("cells")?;
    let shaft =
        |line: Vec<Cell>| line.into_iter().skip_while(|cell| circle.contains(cell)).collect::<Vec<_>>();
    let mut shafts = entry.lines()?.into_iter().map(shaft).filter(|shaft| !shaft.is_empty());
    shafts.try_fold(puzzle, |puzzle, shaft| add(puzzle, Arrow { circle: circle.clone(), shaft }))
}

fn cage(puzzle: Puzzle, entry: Entry<'_>) -> Added {
    match (entry.cells("cells")?, entry.value()?) {
        (cells, None | Some(0)) => add(puzzle, Cage::without_total(cells)),
        (cells, Some(total)) => add(puzzle, Cage::new(cells, total)),
    }
}

fn little_killer(puzzle: Puzzle, entry: Entry<'_>) -> Added {
    let Some(total) = entry.value()? else { return Ok(puzzle) };
    let cells = if is_empty(&entry.json["cells"]) { entry.diagonal()? } else { entry.cells("cells")? };
    add(puzzle, LittleKiller::new(cells, total))
}

fn sandwich(puzzle: Puzzle, entry: Entry<'_>) -> Added {
    let Some(total) = entry.value()? else { return Ok(puzzle) };
    let (is_row, line, _) = entry.side()?.split();
    add(puzzle, Sandwich { is_row, line, total })
}

fn outside<V: Variant + PartialEq>(puzzle: Puzzle, entry: Entry<'_>, new: fn(Margin, u32) -> V) -> Added {
    let Some(number) = entry.value()? else { return Ok(puzzle) };
    add(puzzle, new(entry.side()?, number))
}

fn indexers(puzzle: Puzzle, entry: Entry<'_>, new: fn(Cell) -> Indexer) -> Added {
    entry.cells("cells")?.into_iter().map(new).try_fold(puzzle, add)
}

fn dot(puzzle: Puzzle, entry: Entry<'_>, new: fn(Cell, Cell, u8) -> Kropki, usual: u8) -> Added {
    let [a, b] = entry.pair()?;
    add(puzzle, new(a, b, entry.value()?.unwrap_or(usual)))
}

fn xv(puzzle: Puzzle, entry: Entry<'_>) -> Added {
    let ([a, b], letter) = (entry.pair()?, &entry.json["value"]);
    match letter.as_str() {
        Some("X" | "x") => add(puzzle, Xv::X(a, b)),
        Some("V" | "v") => add(puzzle, Xv::V(a, b)),
        _ if is_empty(letter) => Ok(puzzle),
        _ => Err(format!("its value is {}, expected X or V", shown(letter))),
    }
}

fn quadruple(puzzle: Puzzle, entry: Entry<'_>) -> Added {
    let digits: Vec<u8> =
        items(&entry.json["values"], "digits")?.iter().map(number).collect::<Result<_, _>>()?;
    add(puzzle, Quadruple::new(entry.cells("cells")?, digits))
}

fn negative(puzzle: Puzzle, entry: Entry<'_>) -> Added {
    match entry.json.as_str() {
        Some("ratio") => add(puzzle, NegativeRatio),
        Some("xv") => add(puzzle, NegativeXv),
        _ if is_fog(entry.json) => Ok(puzzle),
        _ => Err(format!("unknown constraint {}", shown(entry.json))),
    }
}
