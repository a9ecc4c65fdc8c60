//! An estimate of the share of the search space that a walk has dealt with, after Knuth's estimate
//! of the size of a tree. It means the same with learning and without.

use crate::domains::Domains;
use crate::variables::{Atom, Relation};

#[derive(Clone, Copy, Debug)]
struct Level {
    /// The share of its parent that its decision took.
    taken: f64,
    /// The share of the whole that is still open in it.
    open: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Gauge {
    levels: Vec<Level>,
    pub covered: f64,
}

impl Gauge {
    /// Notes that `atom` is about to open a level.
    pub fn enter(&mut self, domains: &Domains, atom: Atom) {
        let (level, taken) = (domains.level() as usize, share(domains, atom));
        self.levels.resize(level + 1, Level { taken: 1.0, open: 1.0 });
        self.levels.push(Level { taken, open: self.levels[level].open * taken });
    }

    /// Notes that the level `from` is done with, whatever was decided between it and `to`.
    pub fn leave(&mut self, from: u32, to: u32) {
        let (from, to) = (from as usize, to as usize);
        let Some(&[.., parent, left]) = self.levels.get(..=from).filter(|_| to < from) else { return };
        let open = &mut self.levels[to].open;
        self.covered += *open * if parent.open > 0.0 { left.open / parent.open } else { left.taken };
        *open *= 1.0 - left.taken;
    }

    /// Forgets the levels, for a walk that starts again from the root.
    pub fn rewind(&mut self) {
        self.levels.clear();
    }
}

/// The share of its variable's values for which `atom` holds. A bound takes no account of holes.
fn share(domains: &Domains, atom: Atom) -> f64 {
    let (var, size) = (atom.var(), domains.size(atom.var()) as f64);
    let (min, max) = (domains.min(var), domains.max(var));
    match atom.relation() {
        _ if domains.is_true(atom) => 1.0,
        _ if domains.is_false(atom) => 0.0,
        Relation::Is => 1.0 / size,
        Relation::IsNot => 1.0 - 1.0 / size,
        Relation::Lower => (max - atom.value + 1) as f64 / (max - min + 1) as f64,
        Relation::Upper => (-atom.value - min + 1) as f64 / (max - min + 1) as f64,
    }
}
