//! Steps that follow from one part of a variant, such as a cage. The engine finds them by searching
//! that part alone, so a variant needs no code for hints.

mod argument;
mod study;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use argument::{Argument, Denial};
use study::{Marks, Study};

use crate::grid::{Cell, Digit, DigitSet, Puzzle};
use crate::rules::{Board, Difficulty, Findings, Proof, Rating, Technique, ones};
use crate::solver::Budget;
use crate::variants::for_each_part;

/// Ratings in tenths: after the hidden singles with one cell open, after the naked single with
/// more, and after the pairs if the part has to be worked out first.
const LAST_CELL: u8 = 16;
const COMBINATIONS: u8 = 24;
const IMPLIED: u8 = 35;
/// What it adds to reach a cell outside the part.
const OUTSIDE: u8 = 5;
pub(crate) const RATINGS: [u8; 6] =
    [LAST_CELL, COMBINATIONS, IMPLIED, LAST_CELL + OUTSIDE, COMBINATIONS + OUTSIDE, IMPLIED + OUTSIDE];

/// The parts of one kind of variant, as a technique.
#[derive(Clone)]
pub(super) struct Kind {
    name: &'static str,
    is_implied: bool,
    /// Whether each cell's loss is a step of its own, as suits a chain that needs only some of them.
    is_fine: bool,
    studies: Arc<Mutex<Vec<Study>>>,
}

/// The arguments in the order of their ratings. Parts with the same words that rest on the same
/// cell make one step, as a knight's moves do.
type Arguments = BTreeMap<(u8, Vec<Cell>, String, Option<Digit>, Option<Cell>), Argument>;

impl Kind {
    pub fn all(puzzle: &Puzzle, budget: &Budget) -> Vec<Self> {
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        for_each_part(puzzle, true, |name, part| {
            if !budget.is_spent() {
                kinds
                    .entry((part.is_implied, name))
                    .or_default()
                    .extend(Study::new(&part, puzzle.geometry()));
            }
        });
        let kind = |((is_implied, name), studies)| Self {
            name,
            is_implied,
            is_fine: false,
            studies: Arc::new(Mutex::new(studies)),
        };
        kinds.into_iter().map(kind).collect()
    }

    pub fn for_chains(&self) -> Self {
        Self { is_fine: true, ..self.clone() }
    }

    fn tenths(&self, open_cells: usize) -> u8 {
        match open_cells {
            _ if self.is_implied => IMPLIED,
            0 | 1 => LAST_CELL,
            _ => COMBINATIONS,
        }
    }

    fn gather(&self, id: usize, study: &mut Study, board: &Board, found: &Findings<'_>, all: &mut Arguments) {
        let tenths = self.tenths(study.cells.iter().filter(|&&cell| board.is_open(cell)).count());
        if !found.wants(Rating::from_tenths(tenths)) {
            return;
        }
        let marks: Marks = study.cells.iter().map(|&cell| board.candidates(cell)).collect();
        let (lesson, study) = (study.lesson(&marks), &*study);
        let mut add = |tenths, needed, lost: &[(Cell, DigitSet)], places, digits| {
            let cells = study.cells.iter().zip(&lesson.unfit);
            let grounds = cells
                .filter(|(_, unfit)| marks.len() > 2 || unfit.is_empty())
                .map(|(&cell, _)| cell)
                .collect();
            let apart = lost.first().filter(|_| self.is_fine).map(|own| own.0);
            let argument = all.entry((tenths, grounds, study.words.clone(), needed, apart)).or_default();
            argument.denials.push(Denial { study: id, places, digits });
            argument.lost.extend(lost);
            argument.needed = needed;
        };
        if lesson.unfit == marks {
            return add(0, None, &[], Vec::new(), DigitSet::EMPTY);
        }
        for (at, &unfit) in lesson.unfit.iter().enumerate().filter(|(_, unfit)| !unfit.is_empty()) {
            add(tenths, None, &[(study.cells[at], unfit)], vec![at], unfit);
        }
        for (&needed, (places, others)) in lesson.needed.iter().zip(&study.onlookers) {
            for digit in needed & board.union(others) {
                let lost: Vec<_> = others.iter().map(|&cell| (cell, digit.into())).collect();
                let rest = board.geometry().digits() - digit.into();
                add(tenths + OUTSIDE, Some(digit), &lost, ones(*places).collect(), rest);
            }
        }
    }
}

impl Technique for Kind {
    fn name(&self) -> &'static str {
        self.name
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated(self.tenths(1))
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let mut studies = self.studies.lock().unwrap_or_else(PoisonError::into_inner);
        let mut arguments = Arguments::new();
        for (id, study) in studies.iter_mut().enumerate() {
            if id % 32 == 0 || study.cells.len() > 4 {
                found.check_time()?;
            }
            self.gather(id, study, board, found, &mut arguments);
        }
        let studies = RefCell::new(&mut studies[..]);
        for ((tenths, ..), argument) in arguments {
            let prove = |proof: &mut Proof| argument.prove(&mut studies.borrow_mut(), board, proof);
            if argument.lost.is_empty() {
                found.rated(self.difficulty().rating()).contradiction(prove)?;
            } else {
                found.rated(Rating::from_tenths(tenths)).eliminate(argument.lost.iter().copied(), prove)?;
            }
        }
        ControlFlow::Continue(())
    }
}
