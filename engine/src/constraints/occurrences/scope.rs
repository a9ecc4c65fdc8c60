use crate::{Atom, DeadEnd, IntVar};

/// The constraint's arguments, as variables.
#[derive(Clone)]
pub(super) struct Scope {
    pub vars: Vec<IntVar>,
    pub value: IntVar,
    pub count: IntVar,
}

impl Scope {
    /// If more variables have `value` than the count allows, blames that.
    pub fn blame_too_many(&self, dead_end: &mut DeadEnd<'_>, value: i64) -> bool {
        let max = dead_end.max(self.count);
        let too_many = self.how_many(dead_end, |var| var.is(value)) > max;
        if too_many {
            dead_end.blame(self.count.at_most(max));
            self.blame_some(dead_end, max + 1, |var| var.is(value));
        }
        too_many
    }

    /// Blames that more variables lack `value` than the count allows.
    pub fn blame_too_few(&self, dead_end: &mut DeadEnd<'_>, value: i64) {
        let min = dead_end.min(self.count);
        dead_end.blame(self.count.at_least(min));
        self.blame_some(dead_end, self.vars.len() as i64 - min + 1, |var| var.is_not(value));
    }

    /// Blames that the count allows none of the numbers of times that `value` can still occur.
    pub fn blame_miscount(&self, dead_end: &mut DeadEnd<'_>, value: i64) {
        let lacking = self.how_many(dead_end, |var| var.is_not(value));
        let most = self.vars.len() as i64 - lacking;
        if most < dead_end.min(self.count) {
            self.blame_too_few(dead_end, value);
        } else if !self.blame_too_many(dead_end, value) {
            // They fall in a gap of the count's domain.
            let least = self.how_many(dead_end, |var| var.is(value));
            (least..=most).for_each(|times| dead_end.blame(self.count.is_not(times)));
            self.blame_some(dead_end, least, |var| var.is(value));
            self.blame_some(dead_end, lacking, |var| var.is_not(value));
        }
    }

    fn how_many(&self, dead_end: &DeadEnd<'_>, atom: impl Fn(IntVar) -> Atom) -> i64 {
        self.vars.iter().filter(|&&var| dead_end.is_true(atom(var))).count() as i64
    }

    /// Blames `atom` of the first `needed` variables of which it is true.
    fn blame_some(&self, dead_end: &mut DeadEnd<'_>, mut needed: i64, atom: impl Fn(IntVar) -> Atom) {
        for atom in self.vars.iter().copied().map(atom) {
            if needed > 0 && dead_end.is_true(atom) {
                dead_end.blame(atom);
                needed -= 1;
            }
        }
    }
}
