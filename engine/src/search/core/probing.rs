//! Singleton arc consistency at one node.

use crate::domains::Domains;
use crate::propagation::{Halt, Network};
use crate::variables::IntVar;

/// Probing tries only the bounds of a variable with more values than this.
const PROBED_VALUES: u64 = 1 << 12;

/// A probe vouches for this many of the variables to come, so that a huge model is not quadratic.
const VOUCHED_VARIABLES: usize = 128;

/// If a probe survives and fixes some other variable, a probe of that value would survive too,
/// as it assumes less. Such values are passed over until the next removal.
#[derive(Clone, Debug)]
pub(super) struct Probing {
    open: Vec<Probed>,
    removals: u64,
    /// The variable whose turn it is, and how many before it had nothing removed.
    at: usize,
    quiet: usize,
    turn: Option<Turn>,
    /// The value that is being tried, in a level of its own.
    trial: Option<i64>,
}

/// What a variable has yet to try.
#[derive(Clone, Copy, Debug)]
enum Turn {
    /// The values from this one up. It began when there had been `removals`.
    Values { from: i64, removals: u64 },
    /// Shaving a huge domain value by value would not end, so its bounds start no further round.
    Bounds { tried: usize },
}

#[derive(Clone, Debug)]
struct Probed {
    var: IntVar,
    /// The values from `base` up that were seen to survive, when there had been `removals`.
    survivors: u64,
    base: i64,
    removals: u64,
}

impl Probed {
    fn bit(&self, value: i64) -> u64 {
        if value.abs_diff(self.base) < 64 { 1 << (value - self.base) } else { 0 }
    }

    fn survivors(&self, removals: u64) -> u64 {
        if self.removals == removals { self.survivors } else { 0 }
    }
}

impl Probing {
    pub fn new(domains: &Domains) -> Self {
        let open = domains.all_vars().filter(|&var| !domains.is_fixed(var));
        let probed = |var| Probed { var, survivors: 0, base: domains.min(var), removals: 0 };
        Self { open: open.map(probed).collect(), removals: 0, at: 0, quiet: 0, turn: None, trial: None }
    }

    /// Goes round the variables until a whole round removes nothing. It can go on after a pause.
    pub fn run(&mut self, network: &mut Network) -> Result<(), Halt> {
        loop {
            let survived = Halt::survived(network.propagate())?;
            if let Some(value) = self.trial.take() {
                if survived {
                    self.note_survivors(&network.domains, self.at);
                }
                network.pop_to(network.domains.level() - 1);
                if !survived {
                    self.removals += 1;
                    network.domains.remove(self.open[self.at].var, value)?;
                    continue;
                }
            } else if !survived {
                return Err(Halt::Conflict);
            }
            let Some(value) = self.next_trial(&network.domains) else { return Ok(()) };
            network.interrupt.tick(VOUCHED_VARIABLES as u32)?;
            network.domains.push_level();
            network.domains.fix(self.open[self.at].var, value)?;
            self.trial = Some(value);
        }
    }

    fn next_trial(&mut self, domains: &Domains) -> Option<i64> {
        while self.quiet < self.open.len() {
            let probed = &self.open[self.at];
            let var = probed.var;
            let turn = self.turn.get_or_insert_with(|| match domains.size(var) {
                ..=PROBED_VALUES => Turn::Values { from: IntVar::MIN, removals: self.removals },
                _ => Turn::Bounds { tried: 0 },
            });
            match turn {
                Turn::Bounds { tried: tried @ ..2 } => {
                    *tried += 1;
                    return Some(if *tried == 1 { domains.min(var) } else { domains.max(var) });
                }
                Turn::Bounds { .. } => self.quiet += 1,
                Turn::Values { from, removals } => {
                    while !domains.is_fixed(var)
                        && let Some(value) = domains.next_value(var, *from)
                    {
                        *from = value + 1;
                        if probed.survivors(self.removals) & probed.bit(value) == 0 {
                            return Some(value);
                        }
                    }
                    self.quiet = if *removals == self.removals { self.quiet + 1 } else { 0 };
                }
            }
            (self.at, self.turn) = ((self.at + 1) % self.open.len(), None);
        }
        None
    }

    fn note_survivors(&mut self, domains: &Domains, at: usize) {
        let (earlier, later) = self.open.split_at_mut(at + 1);
        for probed in later.iter_mut().chain(earlier).take(VOUCHED_VARIABLES) {
            if let Some(value) = domains.value(probed.var) {
                probed.survivors = probed.survivors(self.removals) | probed.bit(value);
                probed.removals = self.removals;
            }
        }
    }
}
