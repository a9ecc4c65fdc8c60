//! Marks on edges, and what is forbidden where there is none.

use std::collections::BTreeSet;

use super::Constraint;
use super::places::Places;
use super::rules::each;
use crate::formats::setting::*;
use crate::grid::{Cell, Puzzle};
use crate::prose::list;
use crate::variants::*;

pub(super) const NON_CONSECUTIVE: u32 = 15;
pub(super) const DIFFERENCE: u32 = 200;
pub(super) const RATIO: u32 = 201;
pub(super) const XV: u32 = 202;

/// The marks of a constraint, each with its number.
fn marks(constraint: Constraint<'_>, places: Places<'_>) -> Result<Vec<([Cell; 2], u8)>, String> {
    let clues = entries(&constraint.json["clues"]).iter();
    clues.map(|clue| Ok((places.edge(&clue["edge"])?, number(&clue["value"])?))).collect()
}

pub(super) fn add_clues(
    puzzle: Puzzle,
    Constraint { kind, json }: Constraint<'_>,
    places: Places<'_>,
) -> Added {
    each(puzzle, json, "clues", |puzzle, clue| {
        match (kind, places.edge(&clue["edge"])?, number(&clue["value"])?) {
            (DIFFERENCE, [a, b], difference) => add(puzzle, Kropki::white(a, b, difference)),
            (RATIO, [a, b], ratio) => add(puzzle, Kropki::black(a, b, ratio)),
            (_, [a, b], 5) => add(puzzle, Xv::V(a, b)),
            (_, [a, b], 10) => add(puzzle, Xv::X(a, b)),
            (_, pair, sum) => add(puzzle, Sum::new(pair, sum.into())),
        }
    })
}

/// Whether a mark of `other` with this `number` lifts what a constraint of this `kind` has `forbidden`.
fn lifts(other: Constraint<'_>, number: u8, kind: u32, forbidden: &[u8], highest: i64) -> bool {
    let is_on = |switch: &str| other.json[switch] != false;
    match (other.kind, kind) {
        (DIFFERENCE, NON_CONSECUTIVE | DIFFERENCE) => number == 1 && forbidden.contains(&1),
        (DIFFERENCE, RATIO) => is_on("overrideNegativeRatios"),
        (RATIO, NON_CONSECUTIVE | DIFFERENCE) => {
            let mut differences =
                (1..=highest as u8 / number.max(1)).map(|low| low * number.saturating_sub(1));
            is_on("overrideNegativeDifferences") && differences.any(|own| forbidden.contains(&own))
        }
        _ => false,
    }
}

pub(super) fn add_negatives(mut puzzle: Puzzle, constraints: &[Constraint<'_>], places: Places<'_>) -> Added {
    let marking = || constraints.iter().enumerate().filter(|(_, own)| (DIFFERENCE..=XV).contains(&own.kind));
    for (place, &Constraint { kind, json }) in constraints.iter().enumerate() {
        let mut forbidden: Vec<u8> = match kind {
            NON_CONSECUTIVE => vec![1],
            DIFFERENCE | RATIO | XV => {
                entries(&json["negative"]).iter().map(number).collect::<Result<_, _>>()?
            }
            _ => continue,
        };
        forbidden.sort_unstable();
        if forbidden.is_empty() {
            continue;
        }
        let (highest, mut spared) = (*puzzle.geometry().numbers().end(), BTreeSet::new());
        for (at, &other) in marking() {
            let spares =
                |&(_, number): &(_, u8)| at == place || lifts(other, number, kind, &forbidden, highest);
            spared.extend(marks(other, places)?.into_iter().filter(spares).map(|(pair, _)| pair));
        }
        puzzle = add_negative(puzzle, kind, &forbidden, &spared)?;
    }
    Ok(puzzle)
}

/// The built-in rules spare every dot, or every letter, and so serve only where this one does too.
fn add_negative(puzzle: Puzzle, kind: u32, forbidden: &[u8], spared: &BTreeSet<[Cell; 2]>) -> Added {
    let dots = || puzzle.variants_of::<Kropki>();
    let spares_dots = *spared == dots().map(|dot| dot.cells).collect();
    let letters = puzzle.variants_of::<Xv>().map(|&(Xv::X(a, b) | Xv::V(a, b))| [a, b]);
    let spares_letters = *spared == letters.collect();
    let has_usual_ratios = dots().all(|dot| dot.ratio().is_none_or(|ratio| ratio == 2));
    let (what, is): (_, fn(i64, i64, i64) -> bool) = match (kind, forbidden) {
        (NON_CONSECUTIVE | DIFFERENCE, [1]) if spares_dots => return add(puzzle, NonConsecutive),
        (RATIO, [2]) if spares_dots && has_usual_ratios => return add(puzzle, NegativeRatio),
        (XV, [5, 10]) if spares_letters => return add(puzzle, NegativeXv),
        (RATIO, _) => ("ratio", |a, b, ratio| a.max(b) == a.min(b) * ratio),
        (XV, _) => ("sum", |a, b, sum| a + b == sum),
        _ => ("difference", |a, b, difference| (a - b).abs() == difference),
    };
    let (label, spared) = (format!("no {what} of {}", list(forbidden, "or")), Vec::from_iter(spared.clone()));
    let holds = |a, b| !forbidden.iter().any(|&number| is(a, b, number.into()));
    let relation = Relation::elsewhere(&label, puzzle.geometry(), &spared, holds);
    add(puzzle, relation)
}
