//! Ways to choose which variables of a pool are free.

use bitvec::vec::BitVec;

use super::pool::Pool;
use crate::outline::{Outline, Recipe};
use crate::random::Random;
use crate::relaxation::Column;
use crate::search::portfolio::scene::Incumbent;
use crate::variables::IntVar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Selector {
    Random,
    /// Runs of neighbours in the model's order.
    Run,
    /// Whole statements.
    Statement,
    /// A walk along shared statements.
    Graph,
    /// The same, from what makes the cost high.
    Costly,
    /// Whoever has a value, and then whoever has one that those would like.
    Value,
    /// Those with neighbouring values, as tasks at one time.
    Window,
    /// Those on which the relaxation disagrees.
    Disputed,
}

impl Selector {
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Run => "neighbouring variables",
            Self::Statement => "constraints",
            Self::Graph => "constraint graph",
            Self::Costly => "costly terms",
            Self::Value => "shared values",
            Self::Window => "window",
            Self::Disputed => "unlike the relaxation",
        }
    }
}

pub(super) struct Picker<'a> {
    outline: &'a Outline,
    pool: &'a Pool,
    current: &'a Incumbent,
    random: &'a mut Random,
    wanted: usize,
    /// The variables that were reached, and those of them that are in the pool.
    pub reached: BitVec,
    pub freed: Vec<u32>,
    frontier: Vec<u32>,
    pub work: usize,
}

impl<'a> Picker<'a> {
    pub fn new(
        outline: &'a Outline,
        pool: &'a Pool,
        current: &'a Incumbent,
        random: &'a mut Random,
        wanted: usize,
    ) -> Self {
        let (reached, wanted) = (BitVec::repeat(false, outline.root.vars.len()), wanted.min(pool.vars.len()));
        Self {
            outline,
            pool,
            current,
            random,
            wanted,
            reached,
            freed: Vec::new(),
            frontier: Vec::new(),
            work: 0,
        }
    }

    pub fn reach(&mut self, index: u32) {
        self.work += 2;
        if !self.reached.replace(index as usize, true) {
            self.frontier.push(index);
            self.freed.extend(self.pool.has(index).then_some(index));
        }
    }

    fn wants_more(&self) -> bool {
        self.freed.len() < self.wanted
    }

    pub fn pick(&mut self, selector: Selector, relaxed: &[(Column, f32)]) {
        let patience = self.work + 200 * self.wanted + 4 * self.pool.vars.len();
        while self.wants_more() && self.work < patience {
            self.work += 4;
            match selector {
                Selector::Random => break,
                Selector::Run => self.add_run(),
                Selector::Statement => self.add_statement(),
                Selector::Graph => self.add_neighbours(),
                Selector::Costly => self.add_costly(),
                Selector::Value => self.add_values(),
                Selector::Window => self.add_window(),
                Selector::Disputed => self.add_disputed(relaxed),
            }
        }
        let mut rest: Vec<_> =
            self.pool.vars.iter().copied().filter(|&index| !self.reached[index as usize]).collect();
        while self.wants_more() {
            let index = rest.swap_remove(self.below(rest.len()));
            self.reach(index);
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.below(bound as u64) as usize
    }

    fn var(&self, index: u32) -> IntVar {
        self.outline.root.var(index as usize)
    }

    /// One that is free already, or any.
    fn seed(&mut self) -> u32 {
        self.random.pick(if self.freed.is_empty() { &self.pool.vars } else { &self.freed })
    }

    fn take(&mut self, indexes: impl IntoIterator<Item = u32>) {
        for index in indexes {
            if !self.wants_more() {
                break;
            }
            self.reach(index);
        }
    }

    fn add_run(&mut self) {
        let (vars, parts) = (&self.pool.vars, 1 + self.below(4));
        let first = self.below(vars.len());
        self.take(vars.iter().copied().cycle().skip(first).take(self.wanted.div_ceil(parts)));
    }

    /// Follows definitions down to a variable of the pool.
    fn descend(&mut self, mut index: u32, mut choose: impl FnMut(&mut Self, u32, &[u32]) -> u32) {
        for _ in 0..20 {
            self.reach(index);
            let Some(definer) = self.outline.flow.definer(index).filter(|_| !self.pool.has(index)) else {
                break;
            };
            index = choose(self, index, self.outline.web.scope(definer.entry));
        }
    }

    fn add_statement(&mut self) {
        let (web, mut index) = (&self.outline.web, self.random.pick(&self.pool.vars));
        // A statement on what a variable defines is as good as one on the variable.
        for _ in 0..4 {
            let Some(entry) = (!web.users(index).is_empty()).then(|| self.random.pick(web.users(index)))
            else {
                return;
            };
            let scope = web.scope(entry);
            if scope.len() <= 3 {
                index = self.random.pick(scope);
                continue;
            }
            let first = self.below(scope.len());
            for &member in scope.iter().cycle().skip(first).take(scope.len()) {
                if self.wants_more() {
                    self.descend(member, |this, _, inputs| this.random.pick(inputs));
                }
            }
            return;
        }
    }

    fn add_neighbours(&mut self) {
        let web = &self.outline.web;
        if self.frontier.is_empty() || self.random.one_in(20 * self.wanted as u64) {
            let index = self.random.pick(&self.pool.vars);
            return self.reach(index);
        }
        let index = self.random.pick(&self.frontier);
        if !web.users(index).is_empty() {
            let scope = web.scope(self.random.pick(web.users(index)));
            // A long statement says little about which variables belong together.
            if self.below(scope.len()) < 8 {
                let other = self.random.pick(scope);
                self.descend(other, |this, _, inputs| this.random.pick(inputs));
            }
        }
    }

    fn add_costly(&mut self) {
        let Some(cost) =
            self.outline.cost.filter(|_| self.frontier.is_empty() || self.random.one_in(self.wanted as u64))
        else {
            return self.add_neighbours();
        };
        self.descend(cost.index() as u32, |this, own, inputs| {
            let Self { outline, current, .. } = *this;
            let is_sum =
                outline.flow.definer(own).is_some_and(|definer| matches!(definer.recipe, Recipe::Balance(_)));
            let excess = |&index: &u32| {
                let (var, tastes) = (outline.root.var(index as usize), &outline.tastes);
                let least =
                    if is_sum { tastes.price(var, tastes.cheapest(var, &outline.root).0) } else { 0.0 };
                if index == own { f32::MIN } else { tastes.price(var, current.value(var)) - least }
            };
            let drawn: Vec<_> = (0..8).map(|_| this.random.pick(inputs)).collect();
            this.work += 16;
            drawn.into_iter().max_by(|a, b| excess(a).total_cmp(&excess(b))).unwrap_or(own)
        });
    }

    fn by_value(&mut self) -> Vec<(i64, u64, u32)> {
        let keyed = |&index: &u32| (self.current.values[index as usize], self.random.below(1 << 32), index);
        let mut holders: Vec<_> = self.pool.vars.iter().map(keyed).collect();
        holders.sort_unstable();
        self.work += 4 * holders.len();
        holders
    }

    fn add_values(&mut self) {
        let (holders, seed) = (self.by_value(), self.seed());
        let (mut value, Outline { root, tastes, .. }) = (self.current.values[seed as usize], self.outline);
        let most = self.wanted.div_ceil(2 + self.below(3));
        for _ in 0..8 * self.wanted {
            let same = holders[holders.partition_point(|holder| holder.0 < value)..].iter();
            self.take(same.take_while(|holder| holder.0 == value).take(most).map(|holder| holder.2));
            if !self.wants_more() {
                break;
            }
            let seed = self.seed();
            let var = self.var(seed);
            let draws = if tastes.is_tabled(var) { 1 + root.size(var) / 3 } else { 1 };
            let drawn = (0..draws).map(|_| holders[self.random.below(holders.len() as u64) as usize].0);
            let possible = drawn.filter(|&value| root.contains(var, value));
            value = possible
                .min_by(|&a, &b| tastes.price(var, a).total_cmp(&tastes.price(var, b)))
                .unwrap_or(value);
            self.work += draws as usize;
        }
    }

    fn add_window(&mut self) {
        let holders = self.by_value();
        let length = if self.random.one_in(4) { self.wanted.div_ceil(2) } else { self.wanted };
        let first = self.below(holders.len()).saturating_sub(length / 2).min(holders.len() - length);
        self.take(holders[first..first + length].iter().map(|holder| holder.2));
    }

    fn add_disputed(&mut self, relaxed: &[(Column, f32)]) {
        let mut disputed = Vec::new();
        for &(column, value) in relaxed {
            let distance = (column.at(self.current.value(column.var())) as f32 - value).abs().min(1.0);
            if distance > 0.01 {
                disputed
                    .push((self.random.below((1000.0 * distance) as u64 + 300), column.var().index() as u32));
            }
        }
        disputed.sort_unstable();
        self.work += 2 * relaxed.len();
        while let Some((_, index)) = disputed.pop().filter(|_| self.wants_more()) {
            self.descend(index, |this, _, inputs| this.random.pick(inputs));
        }
        (0..20 * self.wanted).for_each(|_| {
            if self.wants_more() {
                self.add_neighbours();
            }
        });
    }
}
