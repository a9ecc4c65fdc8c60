//! Thermometers, arrows and the other lines.

use serde_json::Value;

use super::Constraint;
use super::places::Places;
use super::rules::{digit_groups, each};
use crate::formats::setting::*;
use crate::grid::{Cell, Geometry, HouseKind, Puzzle};
use crate::variants::*;

type Line = Vec<Cell>;

pub(super) fn add_lines(
    puzzle: Puzzle,
    Constraint { kind, json }: Constraint<'_>,
    places: Places<'_>,
) -> Added {
    let key = if kind == 300 { "thermometers" } else { "lines" };
    let lines: Vec<Line> =
        entries(&json[key]).iter().map(|line| places.cells(line)).collect::<Result<_, _>>()?;
    let size = puzzle.geometry().size() as u8;
    match kind {
        300 if json["slow"] == true => each_line(puzzle, lines, 2, SlowThermometer::new),
        300 => each_line(puzzle, lines, 2, Thermometer::new),
        400 => joined(lines).iter().map(|lines| Renban::new(once_each(lines))).try_fold(puzzle, add),
        401 => {
            let gap = optional(&json["minDifference"])?.unwrap_or(size.div_ceil(2));
            each_line(puzzle, lines, 2, |line| Whispers::new(line, gap))
        }
        402 => each_line(puzzle, lines, 2, Palindrome::new),
        403 => each_line(puzzle, lines, 3, BetweenLine::new),
        404 => joined(lines)
            .iter()
            .try_fold(puzzle, |puzzle, lines| region_sum(puzzle, lines, json["singleRegionTotals"] == true)),
        405 => {
            let steady = |three: &[Cell]| Sum::weighted([1, -2, 1].into_iter().zip(three.to_vec()), 0);
            lines.iter().flat_map(|line| line.windows(3)).map(steady).try_fold(puzzle, add)
        }
        406 => taking_turns(puzzle, lines, &digit_groups(json)?),
        407 => each_line(puzzle, lines, 2, |line| LockoutLine::new(line, size / 2)),
        408 => each(puzzle, json, "bulbsWithArrows", |puzzle, bulb| arrows(puzzle, bulb, places)),
        _ => each_line(puzzle, lines, 3, DoubleArrow::new),
    }
}

/// A line of fewer than `least` cells says nothing.
fn each_line<V: Variant + PartialEq>(
    puzzle: Puzzle,
    lines: Vec<Line>,
    least: usize,
    new: impl Fn(Line) -> V,
) -> Added {
    lines.into_iter().filter(|line| line.len() >= least).map(new).try_fold(puzzle, add)
}

/// The lines in groups that hang together by common cells.
fn joined(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let mut groups = Vec::<Vec<Line>>::new();
    for line in lines.into_iter().filter(|line| !line.is_empty()) {
        let touches = |group: &mut Vec<Line>| group.iter().flatten().any(|cell| line.contains(cell));
        let mut group: Vec<_> = groups.extract_if(.., touches).flatten().collect();
        group.push(line);
        groups.push(group);
    }
    groups
}

fn once_each(lines: &[Line]) -> Line {
    let mut seen = std::collections::HashSet::new();
    lines.iter().flatten().copied().filter(|&cell| seen.insert(cell)).collect()
}

fn region(geometry: &Geometry, cell: Cell) -> Option<usize> {
    geometry
        .sets()
        .position(|set| matches!(set.kind(), HouseKind::Box | HouseKind::Region) && set.contains(cell))
}

/// With `is_single`, all the stretches in one region count as one.
fn region_sum(puzzle: Puzzle, lines: &[Line], is_single: bool) -> Added {
    let region = |cell: &Cell| region(puzzle.geometry(), *cell);
    if let Some(cell) = lines.iter().flatten().find(|cell| region(cell).is_none()) {
        return Err(format!("the region sum line crosses {cell}, which is in no region"));
    }
    let mut cells = once_each(lines);
    cells.sort_by_key(region);
    let whole = [cells];
    let cut = if is_single { &whole } else { lines }
        .iter()
        .flat_map(|line| line.chunk_by(|a, b| region(a) == region(b)));
    let stretches: Vec<_> =
        joined(cut.map(<[_]>::to_vec).collect()).iter().map(|lines| once_each(lines)).collect();
    match lines {
        [line] if RegionSumLine::new(line.clone()).stretches(puzzle.geometry()) == stretches => {
            add(puzzle, RegionSumLine::new(line.clone()))
        }
        _ if stretches.len() > 1 => add(puzzle, EqualSums::new(stretches)),
        _ => Ok(puzzle),
    }
}

/// Each run of as many cells as there are groups has a digit of each.
fn taking_turns(puzzle: Puzzle, lines: Vec<Line>, groups: &[Vec<u8>]) -> Added {
    let is_classic = puzzle.geometry().numbers() == (1..=9);
    let are = |known: [[u8; 3]; 3]| {
        is_classic && groups.len() == 3 && known.iter().all(|own| groups.contains(&own.into()))
    };
    if are([[1, 2, 3], [4, 5, 6], [7, 8, 9]]) {
        return each_line(puzzle, lines, 2, EntropicLine::new);
    } else if are([[1, 4, 7], [2, 5, 8], [3, 6, 9]]) {
        return each_line(puzzle, lines, 2, |line| ModularLine::new(line, 3));
    }
    let group = |digit: i64| groups.iter().position(|group| group.contains(&(digit as u8)));
    let differ = |a, b| group(a).zip(group(b)).is_some_and(|(a, b)| a != b);
    let runs = lines.iter().flat_map(|line| line.windows(groups.len().min(line.len()).max(1)));
    runs.map(|run| Relation::among("different groups", run.to_vec(), differ)).try_fold(puzzle, add)
}

/// Each arrow starts in its bulb, which spells a number in reading order.
fn arrows(puzzle: Puzzle, bulb: &Value, places: Places<'_>) -> Added {
    let mut circle = places.cells(&bulb["bulbCells"])?;
    circle.sort_unstable();
    each(puzzle, bulb, "arrows", |puzzle, arrow| match &places.cells(arrow)?[..] {
        [_, shaft @ ..] if !shaft.is_empty() => add(puzzle, Arrow::new(circle.clone(), shaft.to_vec())),
        _ => Ok(puzzle),
    })
}
