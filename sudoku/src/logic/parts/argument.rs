//! Why a part rules something out: the few facts that it takes, and the arithmetic in words.

use std::collections::BTreeSet;

use super::study::{Marks, Study};
use crate::grid::{Cell, Digit, DigitSet};
use crate::prose::list;
use crate::rules::{Board, Proof, Words};

/// Finding the facts that can be spared takes a search for each, so larger parts keep them all.
const MAX_TRIMMED_CELLS: usize = 12;
/// A sum with more combinations than this does not list them.
const MAX_COMBINATIONS: usize = 6;

/// A study has no filling with its cells at `places` confined to `digits`.
pub(super) struct Denial {
    pub study: usize,
    pub places: Vec<usize>,
    pub digits: DigitSet,
}

/// Some denials of parts with the same words, and what the cells lose by them.
#[derive(Default)]
pub(super) struct Argument {
    pub denials: Vec<Denial>,
    pub lost: Vec<(Cell, DigitSet)>,
    /// The digit that the part needs, and so takes from other cells.
    pub needed: Option<Digit>,
}

type Facts = Vec<(Cell, DigitSet)>;

fn marks(study: &Study, facts: &Facts) -> Marks {
    study.cells.iter().flat_map(|cell| facts.iter().find(|(own, _)| own == cell)).map(|fact| fact.1).collect()
}

impl Argument {
    pub fn prove(&self, studies: &mut [Study], board: &Board, proof: &mut Proof) {
        let facts = self.facts(studies, board);
        for &(cell, digits) in facts.iter().filter(|(_, digits)| *digits != board.geometry().digits()) {
            proof.cell_holds(cell, digits);
        }
        let study = &mut studies[self.denials[0].study];
        // The picture shows all the cells of a part that is more than a pair.
        let is_shown = |(cell, _): &&(Cell, DigitSet)| facts.len() > 2 && study.cells.contains(cell);
        for &(cell, digits) in
            facts.iter().filter(is_shown).filter(|fact| fact.1 == board.geometry().digits())
        {
            proof.cell_holds(cell, digits);
        }
        proof.say(|words| self.reasoning(study, &facts, board, words));
    }

    /// The cells' candidates, widened as far as the denials still hold.
    fn facts(&self, studies: &mut [Study], board: &Board) -> Facts {
        let all = board.geometry().digits();
        let cells = self.denials.iter().flat_map(|denial| &studies[denial.study].cells);
        let mut facts: Facts = cells.map(|&cell| (cell, board.candidates(cell))).collect();
        // A placed digit is the plainest fact, so it is the last to go.
        facts.sort_unstable_by_key(|&(cell, digits)| (digits.len() == 1, cell));
        facts.dedup();
        let mut widen = |facts: &mut Facts, at: usize, digits: DigitSet| {
            let before = std::mem::replace(&mut facts[at].1, digits);
            let holds = |Denial { study, places, digits }: &Denial| {
                let marks = marks(&studies[*study], facts);
                studies[*study].rules_out(&marks, places, *digits)
            };
            if before != digits && !self.denials.iter().all(holds) {
                facts[at].1 = before;
            }
        };
        let trimmed =
            0..if facts.len() > MAX_TRIMMED_CELLS && self.denials.len() == 1 { 0 } else { facts.len() };
        for at in trimmed {
            widen(&mut facts, at, all);
            for digit in (all - facts[at].1)
                .iter()
                .filter(|_| board.candidates(facts[at].0).len() > 1)
                .collect::<DigitSet>()
            {
                let wider = facts[at].1 | digit.into();
                widen(&mut facts, at, wider);
            }
        }
        facts.sort_unstable_by_key(|&(cell, _)| cell);
        facts
    }

    fn reasoning(&self, study: &mut Study, facts: &Facts, board: &Board, words: &Words) -> String {
        let all = board.geometry().digits();
        let fact = |&(cell, has): &(Cell, DigitSet)| match all - has {
            lacks if has.len() > lacks.len() => format!("{cell} is not {}", words.any_digit(lacks)),
            _ => format!("{cell} is {}", words.any_digit(has)),
        };
        let told: Vec<_> = facts.iter().filter(|(_, digits)| *digits != all).map(fact).collect();
        let mut text = study.words.clone();
        if !told.is_empty() {
            text += &format!(". Here {}", told.join("; "));
        }
        if self.lost.is_empty() {
            return text + ", which cannot be";
        }
        let marks = marks(study, facts);
        text += &arithmetic(study, &marks, board, words).unwrap_or_default();
        if let Some(digit) = self.needed {
            let hosts = |denial: &Denial| -> Vec<Cell> {
                let cells = denial.places.iter().map(|&at| study.cells[at]);
                cells.filter(|&cell| board.candidates(cell).contains(digit)).collect()
            };
            let hosts: BTreeSet<_> = self.denials.iter().map(hosts).collect();
            let is_least = |own: &&Vec<Cell>| {
                hosts.iter().all(|other| other == *own || other.iter().any(|cell| !own.contains(cell)))
            };
            let hosts: Vec<_> =
                hosts.iter().filter(is_least).map(|cells| words.any_cell(cells.iter().copied())).collect();
            text += &format!(". That puts a {} in {}", words.digit(digit), hosts.join(", and one in "));
        }
        text
    }
}

/// What is left of a sum for its open cells, and the digits that make that.
fn arithmetic(study: &mut Study, marks: &[DigitSet], board: &Board, words: &Words) -> Option<String> {
    let number = |digit| board.geometry().number(digit);
    let left = study.total? - marks.iter().flat_map(|marks| marks.single()).map(number).sum::<i64>();
    let open: Vec<_> = (0..marks.len()).filter(|&at| marks[at].len() > 1).collect();
    let cells = words.cells(open.iter().map(|&at| study.cells[at]));
    let sum = match open.len() {
        0 => return None,
        1 if marks.len() == 1 => return None,
        1 => return Some(format!(". That leaves {left} for {cells}")),
        count if count == marks.len() => format!(". These {count} cells make {left}"),
        _ => format!(". That leaves {left} for {cells}"),
    };
    let numbers =
        |digits: &Vec<Digit>| digits.iter().map(|&digit| number(digit).to_string()).collect::<Vec<_>>();
    let combinations = Vec::from_iter(study.combinations(marks, &open, MAX_COMBINATIONS).unwrap_or_default());
    Some(match &combinations[..] {
        [] if open.len() == marks.len() => String::new(),
        [] => sum,
        [only] => format!("{sum}, so they are {}", list(numbers(only), "and")),
        several => {
            format!("{sum}, so they are {}", list(several.iter().map(|own| numbers(own).join("+")), "or"))
        }
    })
}
