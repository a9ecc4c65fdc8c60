//! Branching on the variable whose values have shrunk the search most, after Refalo's impacts.
//!
//! Where sums meet distinct variables, the size of a domain says little: a cell of nine values
//! that settles five others beats one of two that settles none.

use super::brancher::Node;
use crate::domains::Domains;
use crate::variables::{Atom, IntVar};

/// A choice passes over all the variables, so there are no more than this.
pub(super) const MAX_VARS: usize = 1024;
/// What a value that was never tried is taken to leave of the search.
const UNTRIED: f32 = 0.3;
/// The cost of trying a value, even one that fails at once.
const TRY: f32 = 0.01;
/// The size of a tree is taken to grow as this power of the number of assignments.
const GROWTH: f32 = 0.1;

/// The mean share of the search that was left after assigning one value.
#[derive(Clone, Copy)]
struct Record {
    left: f32,
    tries: f32,
}

#[derive(Clone, Copy)]
struct Candidate {
    var: IntVar,
    /// Its least value, and the place of that value's record.
    base: i64,
    first: usize,
}

/// A decision whose outcome the next choice shows.
#[derive(Clone, Copy)]
struct Trial {
    atom: Atom,
    record: usize,
    level: u32,
    space: f32,
}

#[derive(Clone)]
pub(super) struct Impact {
    candidates: Vec<Candidate>,
    records: Vec<Record>,
    trial: Option<Trial>,
    logarithms: [f32; 65],
    /// Scratch space: each open candidate, the sum of its records, and its weighted degree.
    open: Vec<(usize, f32, u64)>,
}

impl Impact {
    /// Chooses among those of `vars` that span no more than 64 values.
    pub fn new(vars: &[IntVar], domains: &Domains) -> Self {
        let (mut candidates, mut first) = (Vec::new(), 0);
        for &var in vars {
            let (base, span) = (domains.min(var), domains.max(var) - domains.min(var));
            if span < 64 {
                candidates.push(Candidate { var, base, first });
                first += span as usize + 1;
            }
        }
        let records = vec![Record { left: UNTRIED, tries: 1.0 }; first];
        let logarithms = std::array::from_fn(|size| (size.max(1) as f32).ln());
        Self { candidates, records, trial: None, logarithms, open: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.records.fill(Record { left: UNTRIED, tries: 1.0 });
        self.trial = None;
    }

    pub fn choose(&mut self, node: &Node<'_>) -> Option<Atom> {
        let words = self.candidates.iter().map(|own| node.word(own.var, own.base));
        let space = words.map(|word| self.logarithms[word.count_ones() as usize]).sum();
        self.record_trial(node, space);
        self.open.clear();
        for (at, &Candidate { var, base, first }) in self.candidates.iter().enumerate() {
            let (mut word, mut left) = (node.word(var, base), 0.0);
            if word & word.wrapping_sub(1) != 0 {
                while word != 0 {
                    left += self.records[first + word.trailing_zeros() as usize].left + TRY;
                    word &= word - 1;
                }
                self.open.push((at, left, node.weighted_degree(var)));
            }
        }
        // A propagator on all the variables weighs them all alike.
        let lightest = self.open.iter().map(|&(.., weight)| weight).min()?;
        let scores =
            self.open.iter().map(|&(at, left, weight)| (at, left * left / (weight - lightest + 1) as f32));
        let (best, _) = scores.reduce(|best, next| if next.1 < best.1 { next } else { best })?;
        let Candidate { var, base, first } = self.candidates[best];
        let (atom, record) = (var.is(node.min(var)), first + (node.min(var) - base) as usize);
        self.trial = Some(Trial { atom, record, level: node.level(), space });
        Some(atom)
    }

    fn record_trial(&mut self, node: &Node<'_>, space: f32) {
        let Some(trial) = self.trial.take() else { return };
        let survived = node.level() > trial.level && node.is_true(trial.atom);
        let left = if survived { (GROWTH * (space - trial.space)).exp() } else { 0.0 };
        let record = &mut self.records[trial.record];
        record.tries += 1.0;
        record.left += (left - record.left) / record.tries;
    }
}
