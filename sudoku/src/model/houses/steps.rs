//! The steps of a cascade, for a search that learns from each of them.

use arcwise::{Atom, Conflict, DeadEnd, Domains, IntVar};

use super::cascade::{Listener, Unmet};
use super::needs::{Candidate, Needs};
use crate::model::grid::FIRST_DIGIT;

/// Why a step was taken. It is the note of the step's narrowing.
#[derive(Clone, Copy, Debug)]
enum Why {
    LastOf { need: usize },
    Struck { candidate: Candidate, by: usize },
}

impl Why {
    #[inline]
    fn to_note(self) -> u64 {
        match self {
            Self::LastOf { need } => need as u64,
            Self::Struck { candidate: Candidate { cell, digit }, by } => {
                1 << 63 | (by as u64) << 32 | (cell as u64) << 16 | digit as u64
            }
        }
    }

    #[inline]
    fn from_note(note: u64) -> Self {
        let field = |shift: u32| usize::from((note >> shift) as u16);
        match note >> 63 {
            0 => Self::LastOf { need: note as usize },
            _ => Self::Struck { candidate: Candidate { cell: field(16), digit: field(0) }, by: field(32) },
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
pub(super) fn explain(needs: &Needs, vars: &[IntVar], dead_end: &mut DeadEnd<'_>) {
    let holds = |Candidate { cell, digit }| -> Atom { vars[cell].is(FIRST_DIGIT + digit as i64) };
    match Why::from_note(dead_end.note()) {
        Why::LastOf { need } => {
            needs.candidates(need).for_each(|candidate| dead_end.blame(!holds(candidate)))
        }
        Why::Struck { candidate, by } => {
            dead_end.blame(holds(Candidate { cell: by, ..candidate }));
            dead_end.blame(holds(candidate));
        }
    }
}
