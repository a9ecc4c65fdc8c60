//! Domain consistency, after Régin (1994).
//!
//! Only variables that could be in a Hall set become rows of the graph: one with as many values
//! as there are variables, or with an excepted value, just loses the values of those sets.

use std::array::from_fn;

use super::attach_late_stage;
use crate::constraints::toolkit::{Columns, Graph, Snapshot, TrailedBits, blame_within, ones};
use crate::statement::Compiler;
use crate::{Conflict, DeadEnd, Domains, Event, IntSet, IntVar, ModelError, Propagator, Setup, Status};

/// Posts the matching with the fewest words that hold its columns.
pub(super) fn post_matching(
    compiler: &mut Compiler<'_>,
    vars: Vec<IntVar>,
    except: IntSet,
    (min, max): (i64, i64),
) -> Result<(), ModelError> {
    let span = max.abs_diff(min) + 1;
    let numbering =
        |words: u64| if span <= 64 * words { Numbering::From(min) } else { Numbering::Ranks(Vec::new()) };
    match if span <= 256 { span } else { span.min((vars.len() as u64).pow(2)) } {
        ..=64 => compiler.post(Matching::<1>::new(vars, except, numbering(1))),
        65..=128 => compiler.post(Matching::<2>::new(vars, except, numbering(2))),
        129..=256 => compiler.post(Matching::<4>::new(vars, except, numbering(4))),
        257..=1024 => compiler.post(Matching::<16>::new(vars, except, numbering(16))),
        _ => compiler.post(Matching::<64>::new(vars, except, numbering(64))),
    }
}

/// Which column stands for which value.
#[derive(Clone)]
enum Numbering {
    From(i64),
    /// The values of the rows, collected anew for each run.
    Ranks(Vec<i64>),
}

impl Numbering {
    fn column(&self, value: i64) -> Option<usize> {
        match self {
            Self::From(base) => usize::try_from(value - base).ok(),
            Self::Ranks(values) => values.binary_search(&value).ok(),
        }
    }

    #[inline]
    fn remove<const WORDS: usize>(
        &self,
        domains: &mut Domains,
        var: IntVar,
        columns: &Columns<WORDS>,
    ) -> Result<(), Conflict> {
        for (at, &word) in columns.0.iter().enumerate().filter(|&(_, &word)| word != 0) {
            match self {
                Self::From(base) => domains.remove_word(var, base + 64 * at as i64, word).map(drop)?,
                Self::Ranks(values) => ones(word)
                    .map_while(|bit| values.get(64 * at + bit))
                    .try_for_each(|&value| domains.remove(var, value).map(drop))?,
            }
        }
        Ok(())
    }
}

/// Removes the values that are in no matching of the open variables with different values.
#[derive(Clone)]
struct Matching<const WORDS: usize> {
    vars: Vec<IntVar>,
    except: IntSet,
    numbering: Numbering,
    open: TrailedBits,
    /// Each variable's column in the last matching. What is pruned does not depend on it.
    hints: Vec<u16>,
    graph: Graph<WORDS>,
    /// The places of the variables that become rows, and of the other open ones.
    inside: Vec<usize>,
    outside: Vec<usize>,
}

impl<const WORDS: usize> Matching<WORDS> {
    fn new(vars: Vec<IntVar>, except: IntSet, numbering: Numbering) -> Self {
        let (hints, open) = (vec![0; vars.len()], TrailedBits::default());
        Self {
            vars,
            except,
            numbering,
            open,
            hints,
            graph: Graph::new(),
            inside: Vec::new(),
            outside: Vec::new(),
        }
    }

    /// Makes a row for each variable `inside`. False if they have too many values.
    #[inline]
    fn load(&mut self, snapshot: &impl Snapshot, hinted: bool) -> bool {
        if let Numbering::Ranks(values) = &mut self.numbering {
            values.clear();
            values.extend(self.inside.iter().flat_map(|&place| snapshot.members(self.vars[place])));
            values.sort_unstable();
            values.dedup();
            if values.len() > 64 * WORDS {
                return false;
            }
        }
        self.graph.clear();
        for &place in &self.inside {
            let (var, mut edges) = (self.vars[place], Columns::EMPTY);
            match &self.numbering {
                Numbering::From(base) => edges.0 = from_fn(|at| snapshot.word(var, base + 64 * at as i64)),
                ranks => snapshot
                    .members(var)
                    .flat_map(|value| ranks.column(value))
                    .for_each(|at| edges.insert(at)),
            }
            self.graph.push(place, edges, if hinted { self.hints[place].into() } else { usize::MAX });
        }
        true
    }

    /// Whether rows are so cheap that sifting them does not pay.
    fn takes_all(&self) -> bool {
        WORDS == 1 && matches!(self.numbering, Numbering::From(_)) && self.except.is_empty()
    }

    /// Moves the variables that can be in no Hall set `outside`.
    fn sift(&mut self, domains: &Domains) {
        let mut limit = self.inside.len() as u64 - 1;
        loop {
            let before = self.inside.len();
            self.outside.extend(self.inside.extract_if(.., |&mut place| {
                domains.size(self.vars[place]) > limit || domains.meets(self.vars[place], &self.except)
            }));
            limit = self.inside.len() as u64;
            if before - self.inside.len() <= before / 8 {
                return;
            }
        }
    }
}

impl<const WORDS: usize> Propagator for Matching<WORDS> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        attach_late_stage(setup, "AllDifferent (domain)");
        self.vars.iter().for_each(|&var| setup.watch(var, Event::Domain));
        self.open = TrailedBits::full(setup, self.vars.len());
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.inside.clear();
        self.outside.clear();
        // Value elimination has run, so the fixed variables have no part left to play.
        self.open.retain(domains, |domains, place| {
            let open = !domains.is_fixed(self.vars[place]);
            if open {
                self.inside.push(place);
            }
            open
        });
        if self.inside.len() <= 2 {
            return Ok(Status::Entailed);
        }
        if !self.takes_all() {
            self.sift(domains);
        }
        if self.inside.len() < 2 || !self.load(domains, true) {
            return Ok(Status::Fixpoint);
        }
        self.graph.complete().map_err(|_| Conflict)?;
        let (tight, dropped) = self.graph.prune();
        for row in &self.graph.rows {
            self.hints[row.place] = row.matched.unwrap_or(0);
            if dropped {
                self.numbering.remove(domains, self.vars[row.place], &tight.without(&row.edges))?;
            }
        }
        self.outside
            .iter()
            .try_for_each(|&place| self.numbering.remove(domains, self.vars[place], &tight))?;
        Ok(Status::Fixpoint)
    }

    /// Finds variables with too few values between them. The assumed one is matched last, so
    /// that they are the smallest Hall set with its value.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let (vars, all) = (&self.vars, matches!(self.numbering, Numbering::From(_)));
        self.inside.clear();
        self.inside.extend((0..vars.len()).filter(|&place| {
            !dead_end.meets(vars[place], &self.except)
                && (all || dead_end.members(vars[place]).nth(vars.len() - 1).is_none())
        }));
        if let Some(assumed) = dead_end.assumed() {
            self.inside.sort_by_key(|&place| vars[place].shares_variable(assumed.var()));
        }
        let Some(Err(columns)) = self.load(dead_end, false).then(|| self.graph.complete()) else {
            return dead_end.blame_all();
        };
        let allowed = |value| self.numbering.column(value).is_some_and(|column| columns.contains(column));
        for &row in &self.graph.visited {
            blame_within(dead_end, self.vars[self.graph.rows[row as usize].place], allowed);
        }
    }
}
