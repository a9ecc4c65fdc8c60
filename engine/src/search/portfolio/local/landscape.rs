//! A full assignment, and what a change to one decision does to the statements.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::gauge::{Gauge, Part};
use crate::domains::Domains;
use crate::outline::{Outline, Recipe};
use crate::propagation::Lists;
use crate::statement::Values;

const NOWHERE: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Account {
    pub gauge: Gauge,
    violation: f32,
    pub weight: f32,
    /// Its place among the broken statements, and that of the variable that it defines in the flow's order.
    place: u32,
    step: u32,
    is_touched: bool,
}

#[derive(Clone)]
pub(super) struct Landscape {
    outline: Arc<Outline>,
    pub domains: Domains,
    pub values: Vec<i64>,
    /// Per statement.
    pub accounts: Vec<Account>,
    parts: Lists<(u32, Part)>,
    pub broken: Vec<u32>,
    /// What the move that is being tried has changed: values as they were, and statements.
    journal: Vec<(u32, i64)>,
    touched: Vec<u32>,
    due: BinaryHeap<Reverse<u32>>,
    pub work: u64,
}

impl Landscape {
    /// Starts as near to the values `wanted` as `domains` allow.
    pub fn new(outline: Arc<Outline>, domains: Domains, wanted: impl Fn(usize) -> i64) -> Self {
        let values: Vec<_> =
            (0..outline.root.vars.len()).map(|index| nearest(&domains, index, wanted(index))).collect();
        let (mut parts, mut accounts) = (Vec::new(), Vec::new());
        for (place, entry) in (0..).zip(outline.entries.iter()) {
            let first = parts.len();
            let part = |index: usize, part| parts.push((index as u32, (place, part)));
            let gauge = Gauge::new(&*entry.claim, Values(&|index| values[index]), part);
            let others =
                entry.conditions.iter().copied().chain(gauge.truth()).map(|atom| atom.index() as u32);
            let scope = if parts.len() == first { outline.web.scope(place) } else { &[] };
            parts.extend(others.chain(scope.iter().copied()).map(|index| (index, (place, Part::Other))));
            accounts.push(Account {
                gauge,
                violation: 0.0,
                weight: 1.0,
                place: NOWHERE,
                step: NOWHERE,
                is_touched: true,
            });
        }
        for (step, definer) in
            (0..).zip(outline.flow.order.iter().filter_map(|&index| outline.flow.definer(index)))
        {
            accounts[definer.entry as usize].step = step;
        }
        let mut landscape = Self {
            parts: Lists::collect(values.len(), parts.iter().copied()),
            touched: (0..accounts.len() as u32).collect(),
            due: (0..outline.flow.order.len() as u32).map(Reverse).collect(),
            work: 6 * outline.size(),
            broken: Vec::new(),
            journal: Vec::new(),
            outline,
            domains,
            values,
            accounts,
        };
        landscape.follow_definitions();
        landscape.keep();
        landscape
    }

    /// Part of a move, which is then [kept](Self::keep) or [undone](Self::undo).
    pub fn set(&mut self, index: u32, value: i64) {
        let before = std::mem::replace(&mut self.values[index as usize], value);
        self.journal.push((index, before));
        let parts = self.parts.get(index as usize);
        self.work += 2 + 3 * parts.len() as u64;
        for &(entry, part) in parts {
            let account = &mut self.accounts[entry as usize];
            account.gauge.shift(part, before, value);
            if !std::mem::replace(&mut account.is_touched, true) {
                self.touched.push(entry);
                self.due.extend((account.step != NOWHERE).then_some(Reverse(account.step)));
            }
        }
    }

    /// What the move so far adds to the weighted violation.
    pub fn assess(&mut self) -> f32 {
        self.follow_definitions();
        let asked =
            self.touched.iter().filter(|&&entry| matches!(self.accounts[entry as usize].gauge, Gauge::Whole));
        self.work += asked.map(|&entry| 4 + 4 * self.outline.web.scope(entry).len() as u64).sum::<u64>();
        let change = |&entry: &u32| {
            let account = &self.accounts[entry as usize];
            account.weight * (self.violation(entry) - account.violation)
        };
        self.touched.iter().map(change).sum()
    }

    pub fn undo(&mut self) {
        while let Some((index, before)) = self.journal.pop() {
            let value = std::mem::replace(&mut self.values[index as usize], before);
            for &(entry, part) in self.parts.get(index as usize) {
                self.accounts[entry as usize].gauge.shift(part, value, before);
            }
        }
        self.touched.drain(..).for_each(|entry| self.accounts[entry as usize].is_touched = false);
    }

    pub fn keep(&mut self) {
        self.follow_definitions();
        self.journal.clear();
        while let Some(entry) = self.touched.pop() {
            let (violation, account) = (self.violation(entry), &mut self.accounts[entry as usize]);
            (account.violation, account.is_touched) = (violation, false);
            if violation > 0.0 && account.place == NOWHERE {
                account.place = self.broken.len() as u32;
                self.broken.push(entry);
            } else if violation == 0.0 && account.place != NOWHERE {
                let place = std::mem::replace(&mut account.place, NOWHERE);
                self.broken.swap_remove(place as usize);
                self.broken
                    .get(place as usize)
                    .into_iter()
                    .for_each(|&moved| self.accounts[moved as usize].place = place);
            }
        }
    }

    fn follow_definitions(&mut self) {
        while let Some(Reverse(step)) = self.due.pop() {
            let index = self.outline.flow.order[step as usize];
            let value = self.defined_value(index).map(|value| nearest(&self.domains, index as usize, value));
            if let Some(value) = value.filter(|&value| value != self.values[index as usize]) {
                self.set(index, value);
            }
        }
    }

    fn defined_value(&mut self, index: u32) -> Option<i64> {
        let (definer, root) = (self.outline.flow.definer(index)?, &self.outline.root);
        let (values, gauge) =
            (Values(&|index| self.values[index]), &self.accounts[definer.entry as usize].gauge);
        let claim = &self.outline.entries[definer.entry as usize].claim;
        self.work += 6 + if matches!(gauge, Gauge::Whole) {
            self.outline.web.scope(definer.entry).len() as u64
        } else {
            0
        };
        Some(match (definer.recipe, gauge) {
            (Recipe::Same(atom), _) => root.min(root.var(index as usize)) + i64::from(values.is(atom)),
            (Recipe::Balance(subject), &Gauge::Sum { excess, .. }) => subject.to_raw(
                i128::from(values.of(subject)).saturating_sub(excess).clamp(i64::MIN.into(), i64::MAX.into())
                    as i64,
            ),
            (Recipe::Guard(guard), _) => {
                root.indicator(guard)?.to_raw((self.distance(definer.entry) == 0.0).into())
            }
            (Recipe::Result(result), _) if gauge.truth().is_some() => {
                result.to_raw((gauge.distance()? == 0.0).into())
            }
            (Recipe::Result(result) | Recipe::Balance(result), _) => result.to_raw(claim.evaluate(values)?),
        })
    }

    #[inline]
    fn violation(&self, entry: u32) -> f32 {
        let mut conditions = self.outline.entries[entry as usize].conditions.iter();
        if conditions.all(|atom| atom.holds_for(self.values[atom.index()])) {
            self.distance(entry)
        } else {
            0.0
        }
    }

    #[inline]
    fn distance(&self, entry: u32) -> f32 {
        let (values, gauge) = (Values(&|index| self.values[index]), &self.accounts[entry as usize].gauge);
        match gauge.distance() {
            None => f32::from(!self.outline.entries[entry as usize].claim.holds(values)),
            Some(distance) if gauge.truth().is_none_or(|truth| values.is(truth)) => distance,
            Some(distance) => f32::from(distance == 0.0),
        }
    }
}

pub(super) fn nearest(domains: &Domains, index: usize, value: i64) -> i64 {
    let var = domains.var(index);
    domains.next_value(var, value).unwrap_or_else(|| domains.max(var))
}
