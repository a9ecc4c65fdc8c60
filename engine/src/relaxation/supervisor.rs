//! The relaxation at each node of one learning search: solving it, cutting, and pruning by it.

use std::sync::Arc;

use super::branching::PseudoCosts;
use super::cuts::{clique_cuts, rounding_cuts, subtour_cuts};
use super::pool::Pool;
use super::program::{Column, Program};
use super::proof::Proof;
use super::simplex::Step;
use crate::domains::Domains;
use crate::propagation::{Halt, Network, Stopped};
use crate::variables::Atom;

/// The steps of the simplex at a node below the root. Its bound holds wherever it stops.
const STEPS_AT_A_NODE: u32 = 300;
const STEPS_AT_THE_ROOT: u32 = 200_000;
/// Rounds of cuts at the root end after this many that hardly moved the bound.
const IDLE_ROUNDS: u32 = 2;
/// Cliques are sparse, so rounding waits until a round finds fewer than this.
const FEW_CLIQUES: usize = 5;
/// The entries that the simplex reads in a unit of work.
const ENTRIES_A_UNIT: usize = 10;

/// How far the latest solve came.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reached {
    Optimum,
    Infeasibility,
    Cutoff,
    Limit,
}

#[derive(Clone)]
pub(crate) struct Relaxation {
    program: Arc<Program>,
    /// Absent until the root is reached.
    pool: Option<Pool>,
    /// Of each column, at the root and as the simplex has them.
    root: Vec<[i64; 2]>,
    bounds: Vec<[i64; 2]>,
    proof: Proof,
    pseudo_costs: PseudoCosts,
    /// The most that the cost could be, when last there was nothing more to do.
    settled: Option<i64>,
    steps: u32,
    cut_rounds: u32,
    idle_rounds: u32,
    bound_before_cuts: f64,
    /// While a whole solution is tried out: the level of the next decision, and the next column.
    following: Option<(u32, usize)>,
    /// Whether one has failed since the search was last at the root.
    has_misled: bool,
    /// The dead ends that it found below the root.
    pub refutations: u64,
    /// The best bound that it had at the root.
    pub root_bound: f64,
    /// The solution at the root, once there is one.
    pub root_solution: Option<Arc<[(Column, f32)]>>,
}

impl Relaxation {
    pub fn new(program: Arc<Program>, cut_rounds: u32) -> Self {
        Self {
            program,
            pool: None,
            root: Vec::new(),
            bounds: Vec::new(),
            proof: Proof::default(),
            pseudo_costs: PseudoCosts::default(),
            settled: None,
            steps: 0,
            cut_rounds,
            idle_rounds: 0,
            bound_before_cuts: f64::NEG_INFINITY,
            following: None,
            has_misled: false,
            refutations: 0,
            root_bound: f64::NEG_INFINITY,
            root_solution: None,
        }
    }

    /// Whether it narrowed the network, which was at a fixpoint. After a stop, it can go on.
    pub fn prune(&mut self, network: &mut Network, at_root: bool) -> Result<bool, Halt> {
        if let Some((level, _)) = self.following {
            if level == network.domains.level() && !at_root {
                return Ok(false);
            }
            (self.following, self.has_misled) = (None, true);
        }
        if at_root {
            self.take_root(network)?;
        }
        let Some(mut pool) = self.pool.take() else { return Ok(false) };
        let outcome = self.prune_with(&mut pool, network, at_root);
        let work = std::mem::take(&mut pool.simplex.work);
        self.pool = Some(pool);
        network.interrupt.charge(units(work));
        if outcome == Err(Halt::Conflict) {
            self.refutations += u64::from(!at_root);
            (self.settled, self.steps) = (None, 0);
        }
        outcome
    }

    /// Starts on a smaller program, if the root has fixed much.
    fn take_root(&mut self, network: &mut Network) -> Result<(), Stopped> {
        let bounds = |program: &Program| {
            program.columns.iter().map(|column| column.bounds(&network.domains)).collect()
        };
        (self.root, self.has_misled) = (bounds(&self.program), false);
        self.pseudo_costs.forget_choice();
        let (fixed, mut work) =
            (self.root.iter().filter(|[min, max]| min == max).count(), 4 * self.root.len());
        if 2 * fixed > self.root.len() + if self.pool.is_some() { 200 } else { 0 } {
            work += 10 * self.program.size();
            let cuts = self.pool.iter().flat_map(|pool| &pool.cuts);
            (self.program, self.pool) = (Arc::new(self.program.within(&self.root, cuts)), None);
            (self.root, self.pseudo_costs) = (bounds(&self.program), PseudoCosts::default());
        }
        if self.pool.is_none() {
            self.pool = Some(Pool::new(self.program.clone(), &self.root));
            (self.bounds, self.settled, self.idle_rounds) = (self.root.clone(), None, 0);
        }
        network.interrupt.tick(units(work))
    }

    fn prune_with(&mut self, pool: &mut Pool, network: &mut Network, at_root: bool) -> Result<bool, Halt> {
        let ceiling =
            self.program.objective.as_ref().map_or(0, |objective| network.domains.max(objective.cost));
        if self.follow_bounds(pool, &network.domains) {
            self.settled = None;
        }
        let mut cutoff = if self.program.objective.is_some() { ceiling as f64 + 1e-3 } else { f64::INFINITY };
        while self.settled != Some(ceiling) {
            let reached =
                self.solve(pool, network, cutoff, if at_root { STEPS_AT_THE_ROOT } else { STEPS_AT_A_NODE })?;
            let has_more = match reached {
                Reached::Optimum => self.tighten(pool, at_root),
                // The noise on the costs may have passed the cutoff where the proof does not.
                Reached::Cutoff => true,
                Reached::Infeasibility | Reached::Limit => false,
            };
            if has_more && !at_root && reached == Reached::Optimum {
                continue;
            }
            self.pseudo_costs.observe(if reached == Reached::Infeasibility {
                cutoff.min(pool.bound() + pool.cost_scale)
            } else {
                pool.bound()
            });
            if reached == Reached::Cutoff {
                cutoff = f64::INFINITY;
            } else if !has_more {
                self.conclude(pool, reached, at_root);
                self.settled = Some(ceiling);
            }
            let work = if reached == Reached::Infeasibility {
                self.proof.refute(pool)
            } else {
                self.proof.bound_cost(pool)
            };
            pool.simplex.work += 2 * work;
            if self.proof.apply(
                &self.program.columns,
                [&self.root, &self.bounds],
                at_root,
                &mut network.domains,
            )? {
                return Ok(true);
            } else if !has_more && reached == Reached::Optimum {
                pool.age();
            }
        }
        Ok(false)
    }

    fn conclude(&mut self, pool: &mut Pool, reached: Reached, at_root: bool) {
        self.steps = 0;
        if reached != Reached::Optimum {
            pool.read_solution();
        } else if at_root {
            let values = pool.values.iter().map(|&value| value as f32);
            self.root_solution = Some(self.program.columns.iter().copied().zip(values).collect());
        }
    }

    /// Gives the simplex the bounds of `domains`. False if its solution is as good as it was.
    fn follow_bounds(&mut self, pool: &mut Pool, domains: &Domains) -> bool {
        let mut matters = false;
        for (place, (column, known)) in self.program.columns.iter().zip(&mut self.bounds).enumerate() {
            let [min, max] = column.bounds(domains);
            if [min, max] != *known {
                let is_cut_off =
                    !(min as f64 - 1e-7..=max as f64 + 1e-7).contains(&pool.simplex.value(place));
                matters |= is_cut_off || min < known[0] || max > known[1];
                pool.simplex.set_bounds(place, min as f64, max as f64);
                *known = [min, max];
            }
        }
        pool.simplex.work += 4 * self.bounds.len();
        matters
    }

    fn solve(
        &mut self,
        pool: &mut Pool,
        network: &mut Network,
        cutoff: f64,
        most_steps: u32,
    ) -> Result<Reached, Stopped> {
        while self.steps < most_steps {
            network.interrupt.admit(4 + units(std::mem::take(&mut pool.simplex.work)))?;
            self.steps += 1;
            match pool.simplex.step() {
                Step::Infeasible => return Ok(Reached::Infeasibility),
                _ if pool.bound() > cutoff => return Ok(Reached::Cutoff),
                Step::Optimal => return Ok(Reached::Optimum),
                Step::Taken => {}
            }
        }
        Ok(Reached::Limit)
    }

    /// Adds rows that the solution breaks. False if it found none.
    fn tighten(&mut self, pool: &mut Pool, at_root: bool) -> bool {
        pool.read_solution();
        if at_root {
            self.root_bound = self.root_bound.max(pool.bound());
        }
        if pool.admit_broken() {
            return true;
        }
        let mut cuts = subtour_cuts(pool, &self.root);
        if cuts.is_empty() && at_root && self.cut_rounds > 0 && self.idle_rounds < IDLE_ROUNDS {
            let gain = pool.bound() - std::mem::replace(&mut self.bound_before_cuts, pool.bound());
            self.idle_rounds += u32::from(gain < 1e-3 * pool.cost_scale);
            self.cut_rounds -= 1;
            cuts = clique_cuts(pool, &self.root);
            if cuts.len() < FEW_CLIQUES {
                cuts.extend(rounding_cuts(pool, &self.root));
            }
        }
        pool.admit_cuts(cuts)
    }

    /// A decision that splits a fractional column, or else one towards the solution.
    pub fn choose(&mut self, network: &mut Network) -> Option<Atom> {
        let (pool, columns, domains) = (self.pool.as_ref()?, &self.program.columns, &network.domains);
        if self.following.is_none() {
            network.interrupt.charge(units(2 * columns.len()));
            if let Some((place, up)) = self.pseudo_costs.choose(&pool.values, &self.bounds, pool.bound()) {
                let at_least = columns[place].at_least(pool.values[place].ceil() as i64);
                return Some(if up { at_least } else { !at_least })
                    .filter(|&atom| domains.truth(atom).is_none());
            } else if self.has_misled {
                return None;
            }
        }
        let step = |place: usize| {
            let (column, [min, max]) = (columns[place], columns[place].bounds(domains));
            let value = (pool.values[place].round() as i64).clamp(min, max);
            match column {
                Column::Atom(_) if value == 0 => None,
                _ if value > min => Some(column.at_least(value)),
                _ => (value < max).then(|| column.at_most(value)),
            }
        };
        let first = self.following.map_or(0, |(_, place)| place);
        let next = (first..columns.len()).find_map(|place| Some((place, step(place)?)));
        self.following = Some((domains.level() + 1, next.map_or(columns.len(), |(place, _)| place)));
        next.map(|(_, atom)| atom)
    }
}

fn units(entries: usize) -> u32 {
    (entries / ENTRIES_A_UNIT).try_into().unwrap_or(u32::MAX)
}
