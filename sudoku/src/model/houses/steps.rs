//! The steps of a cascade, for a search that learns from each of them.

use arcwise::{Atom, Conflict, DeadEnd, Domains, IntVar};

use super::cascade::{Listener, Unmet};
use super::needs::{Candidate, Needs};
use crate::model::Grid;
use crate::model::grid::FIRST_DIGIT;

/// Why a step was taken. It is the note of the step's narrowing.
#[derive(Clone, Copy, Debug)]
enum Why {
    LastOf { need: usize },
    Struck { candidate: Candidate, by: usize },
    LockedOut { candidate: Candidate, need: usize },
}

impl Why {
    #[inline]
    fn to_note(self) -> u64 {
        let (kind, Candidate { cell, digit }, source) = match self {
            Self::LastOf { need } => (0, Candidate::default(), need),
            Self::Struck { candidate, by } => (1, candidate, by),
            Self::LockedOut { candidate, need } => (2, candidate, need),
        };
        (source as u64) << 32 | (cell as u64) << 16 | (digit as u64) << 8 | kind
    }

    #[inline]
    fn from_note(note: u64) -> Self {
        let candidate =
            Candidate { cell: usize::from((note >> 16) as u16), digit: usize::from((note >> 8) as u8) };
        let source = (note >> 32) as usize;
        match note as u8 {
            0 => Self::LastOf { need: source },
            1 => Self::Struck { candidate, by: source },
            _ => Self::LockedOut { candidate, need: source },
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Steps {
    steps: Vec<(Candidate, Why)>,
    /// Per need, whether the conflict rests on what it lost. Per cell, whether on its placement.
    drained: Vec<bool>,
    wanted: Vec<bool>,
}

impl Listener for Steps {
    #[inline]
    fn placed(&mut self, candidate: Candidate, need: usize) {
        self.steps.push((candidate, Why::LastOf { need }));
    }

    #[inline]
    fn struck(&mut self, candidate: Candidate, by: usize) {
        self.steps.push((candidate, Why::Struck { candidate, by }));
    }

    #[inline]
    fn locked_out(&mut self, candidate: Candidate, need: usize) {
        self.steps.push((candidate, Why::LockedOut { candidate, need }));
    }
}

impl Steps {
    /// Makes each step in the domains, and forgets it.
    pub fn replay(
        &mut self,
        outcome: Result<usize, Unmet>,
        needs: &Needs,
        vars: &[IntVar],
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let first = outcome.as_ref().err().map_or(0, |&Unmet(need)| self.gather_causes(need, needs));
        for (Candidate { cell, digit }, why) in self.steps.drain(..).skip(first) {
            let (var, value) = (vars[cell], FIRST_DIGIT + digit as i64);
            domains.note(why.to_note());
            match why {
                Why::LastOf { .. } => domains.fix(var, value)?,
                Why::Struck { by, .. } => by != cell && domains.remove(var, value)?,
                Why::LockedOut { .. } => domains.remove(var, value)?,
            };
        }
        outcome.map(drop).map_err(|Unmet(need)| {
            domains.note(Why::LastOf { need }.to_note());
            Conflict
        })
    }

    /// Moves the steps that led to an unmet need to the end, and returns where they begin.
    /// The others would only be undone.
    fn gather_causes(&mut self, unmet: usize, needs: &Needs) -> usize {
        for marks in [&mut self.drained, &mut self.wanted] {
            marks.clear();
            marks.resize(needs.len(), false);
        }
        self.drained[unmet] = true;
        let mut first = self.steps.len();
        for at in (0..self.steps.len()).rev() {
            let (candidate, why) = self.steps[at];
            match why {
                Why::LastOf { need } if self.wanted[candidate.cell] => {
                    self.drained[need] = true;
                }
                Why::Struck { by, .. } if self.drains(candidate, needs) => {
                    self.wanted[by] = true;
                }
                Why::LockedOut { need, .. } if self.drains(candidate, needs) => self.drained[need] = true,
                _ => continue,
            }
            first -= 1;
            self.steps[first] = (candidate, why);
        }
        first
    }

    #[inline]
    fn drains(&self, Candidate { cell, digit }: Candidate, needs: &Needs) -> bool {
        needs.fold_seats(cell, self.drained[cell], |any, seat| any | self.drained[seat.need(digit)])
    }
}

/// Blames what the noted step rests on, and the opposite of the step itself.
pub(super) fn explain(needs: &Needs, grid: &Grid, dead_end: &mut DeadEnd<'_>) {
    let (vars, geometry) = (grid.vars(), grid.geometry());
    let holds = |Candidate { cell, digit }| -> Atom { vars[cell].is(FIRST_DIGIT + digit as i64) };
    match Why::from_note(dead_end.note()) {
        Why::LastOf { need } => {
            needs.candidates(need).for_each(|candidate| dead_end.blame(!holds(candidate)))
        }
        Why::Struck { candidate, by } => {
            dead_end.blame(holds(Candidate { cell: by, ..candidate }));
            dead_end.blame(holds(candidate));
        }
        Why::LockedOut { candidate, need } => {
            let cells = geometry.cells();
            let unseen = |other: &Candidate| !geometry.sees(cells[other.cell], cells[candidate.cell]);
            needs.candidates(need).filter(unseen).for_each(|other| dead_end.blame(!holds(other)));
            dead_end.blame(holds(candidate));
        }
    }
}
