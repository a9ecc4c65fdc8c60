//! Rating a puzzle.
//!
//! Taking one step at a time would break ties by position, and the rating could change when the
//! grid is turned. So each round applies all that one technique finds at the lowest rating. Since
//! only the hardest step counts, whatever is no harder than one already taken is as good as the lowest.

use std::fmt;
use std::ops::ControlFlow;

use super::Level;
use super::repertoire::Repertoire;
use crate::grid::{Cell, Digit, DigitSet};
use crate::rules::{Board, Difficulty, Findings, Proof, Rating, Sink};
use crate::solver::{Budget, SolveError};

/// The base of dynamic chains, and that of the next kind, which have other techniques nested in them.
/// Those may pass over a position, so that their failure proves nothing.
const DYNAMIC: Rating = Rating::from_tenths(85);
const BEYOND: Rating = Rating::from_tenths(90);

/// How hard a puzzle is. It displays as its rating: `7.1`, or `9.0+` for a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grade {
    rating: Rating,
    technique: Option<&'static str>,
}

impl Grade {
    /// The rating of the hardest step that the puzzle needs, or a lower bound on it.
    pub fn rating(self) -> Rating {
        self.rating
    }

    /// Whether the techniques ran out, or the ceiling was passed, before the grid was full.
    pub fn is_lower_bound(self) -> bool {
        self.technique.is_none()
    }

    /// The level of the rating.
    pub fn level(self) -> Level {
        Level::of(self.rating)
    }

    /// The technique of the hardest step, unless the rating is a lower bound.
    pub fn technique(self) -> Option<&'static str> {
        self.technique
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.rating, if self.is_lower_bound() { "+" } else { "" }))
    }
}

/// Rates a board that has one solution and an open cell, with steps up to `ceiling`.
pub(super) fn grade(
    mut board: Board,
    repertoire: &Repertoire,
    ceiling: Rating,
    budget: &Budget,
) -> Result<Grade, SolveError> {
    let rated = repertoire.iter().filter_map(|technique| match technique.difficulty() {
        Difficulty::Rated(least) => Some((technique, least)),
        Difficulty::Estimated(_) => None,
    });
    let rated: Vec<_> = rated.collect();
    let mut grade = Grade { rating: Rating::MIN, technique: None };
    let mut round = Round::new(budget);
    while !board.is_full() {
        round.start(grade.rating, ceiling);
        for &(technique, least) in &rated {
            if technique.is_last_resort() && round.best.is_some() || !round.hand_to(technique.name(), least) {
                break;
            }
            let _ = technique.find(&board, &mut Findings::new(&board, &mut round));
        }
        if budget.is_spent() {
            return Err(budget.reason());
        }
        let Some(best) = round.best else {
            let hardest = rated.last().map_or(Rating::MIN, |&(_, least)| least);
            let tried = if hardest >= DYNAMIC { BEYOND } else { hardest };
            return Ok(Grade { rating: grade.rating.max(tried.min(ceiling.plus(1))), technique: None });
        };
        if best.rating > grade.rating || grade.technique.is_none() {
            grade = best;
        }
        round.placements.drain(..).for_each(|(cell, digit)| board.place(cell, digit));
        round.eliminations.drain(..).for_each(|(cell, digits)| board.eliminate(cell, digits));
    }
    Ok(grade)
}

/// Gathers the effects of the easiest steps, without their proofs.
struct Round<'a> {
    budget: &'a Budget,
    /// Steps up to this rating count as equal.
    floor: Rating,
    /// The hardest step that is still wanted.
    ceiling: Rating,
    /// What is being reported now.
    current: Grade,
    best: Option<Grade>,
    placements: Vec<(Cell, Digit)>,
    eliminations: Vec<(Cell, DigitSet)>,
}

impl<'a> Round<'a> {
    fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            floor: Rating::MIN,
            ceiling: Rating::MAX,
            current: Grade { rating: Rating::MIN, technique: None },
            best: None,
            placements: Vec::new(),
            eliminations: Vec::new(),
        }
    }

    fn start(&mut self, floor: Rating, ceiling: Rating) {
        (self.floor, self.ceiling, self.best) = (floor, ceiling, None);
    }

    /// Prepares for another technique, which must do better than those before it, if it can.
    fn hand_to(&mut self, technique: &'static str, least: Rating) -> bool {
        self.current = Grade { rating: least.max(self.floor), technique: Some(technique) };
        if let Some(best) = self.best {
            if best.rating <= self.current.rating {
                return false;
            }
            self.ceiling = Rating::from_tenths(best.rating.tenths() - 1);
        }
        self.wants(least)
    }

    /// Whether the step that is being reported is among the easiest so far.
    fn admits(&mut self) -> bool {
        let is_wanted = self.wants(self.current.rating);
        if is_wanted && self.best != Some(self.current) {
            (self.best, self.ceiling) = (Some(self.current), self.current.rating);
            self.placements.clear();
            self.eliminations.clear();
        }
        is_wanted
    }
}

impl Sink for Round<'_> {
    fn place(&mut self, cell: Cell, digit: Digit, _: &dyn Fn(&mut Proof)) -> ControlFlow<()> {
        if self.admits() {
            self.placements.push((cell, digit));
        }
        ControlFlow::Continue(())
    }

    fn eliminate(
        &mut self,
        targets: &mut dyn Iterator<Item = (Cell, DigitSet)>,
        _: &dyn Fn(&mut Proof),
    ) -> ControlFlow<()> {
        if self.admits() {
            self.eliminations.extend(targets);
        }
        ControlFlow::Continue(())
    }

    fn contradiction(&mut self, _: &dyn Fn(&mut Proof)) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn rate(&mut self, rating: Rating) {
        self.current.rating = rating.max(self.floor);
    }

    fn wants(&self, rating: Rating) -> bool {
        rating <= self.ceiling
    }

    fn is_out_of_time(&self) -> bool {
        self.budget.is_spent()
    }
}
