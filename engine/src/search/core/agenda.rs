//! Building a solution greedily, by what the outline says that values cost.

use std::fmt;
use std::sync::Arc;

use crate::outline::Outline;
use crate::search::branching::Node;
use crate::variables::{Atom, IntVar};

/// The open variables whose regrets are compared.
const WINDOW: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Manner {
    /// The variable whose second value costs most beyond its first, and that first value.
    Regret,
    /// The next variable, and its cheapest value or else its least.
    InOrder,
    /// The next variable, and its greatest value.
    Taking,
    /// The next variable, and any value.
    AtRandom,
    /// The start that can be earliest, at that time.
    Earliest,
}

#[derive(Clone)]
pub(in crate::search) struct Agenda {
    outline: Arc<Outline>,
    vars: Vec<IntVar>,
    manner: Manner,
    /// It goes before the choices of learning for this many dead ends, and then after them.
    pub(super) patience: u64,
    /// The first variable that may be open, as of this many dead ends, solutions and restarts.
    next: usize,
    jumps: u64,
}

impl Agenda {
    pub fn new(outline: Arc<Outline>, vars: Vec<IntVar>, manner: Manner, patience: u64) -> Self {
        Self { outline, vars, manner, patience, next: 0, jumps: 0 }
    }

    pub(super) fn choose(&mut self, node: &mut Node<'_>, jumps: u64) -> Option<Atom> {
        if std::mem::replace(&mut self.jumps, jumps) != jumps {
            self.next = 0;
        }
        self.next += self.vars[self.next..].iter().take_while(|&&var| node.is_fixed(var)).count();
        let (&first, tastes, mut work) = (self.vars.get(self.next)?, &self.outline.tastes, 0);
        let open = self.vars[self.next..].iter().copied().filter(|&var| !node.is_fixed(var));
        let (var, value) = match self.manner {
            Manner::Regret => {
                let offers = open.take(WINDOW).map(|var| (var, tastes.cheapest(var, node)));
                let offers = offers
                    .inspect(|&(var, _)| work += if tastes.is_tabled(var) { node.size(var) } else { 1 });
                let (var, (value, _)) =
                    offers.reduce(|best, other| if other.1.1 > best.1.1 { other } else { best })?;
                (var, value)
            }
            Manner::InOrder if self.outline.schedule.task_starting_at(first).is_some() => {
                (first, node.min(first))
            }
            Manner::InOrder => (first, tastes.cheapest(first, node).0),
            Manner::Taking => (first, node.max(first)),
            Manner::AtRandom => {
                let step = node.random_below((node.max(first) - node.min(first)) as u64 + 1);
                (first, node.next_value(first, node.min(first) + step as i64)?)
            }
            Manner::Earliest => {
                work = (self.vars.len() - self.next) as u64;
                open.map(|var| (var, node.min(var))).min_by_key(|&(_, start)| start)?
            }
        };
        node.network.interrupt.charge(work as u32 / 2);
        Some(self.choice_before(var, node).unwrap_or_else(|| assign(var, value, node)))
    }

    /// A task's mode is settled before its start.
    fn choice_before(&self, start: IntVar, node: &mut Node<'_>) -> Option<Atom> {
        let (task, mut work) = (self.outline.schedule.task_starting_at(start)?, 0);
        let modes = self.outline.schedule.open_modes(task, node, &mut work);
        node.network.interrupt.charge(work as u32);
        // The one that ends first, give or take a half.
        let first_start = node.min(start);
        let mut blurred = |end: i64| (end as f64 - first_start as f64) * (100 + node.random_below(50)) as f64;
        if let Some((atom, _)) =
            modes.into_iter().map(|(atom, end)| (atom, blurred(end))).min_by(|a, b| a.1.total_cmp(&b.1))
        {
            return Some(atom);
        }
        let choices = task.choices.iter();
        let open: Vec<_> =
            choices.map(|&index| node.var(index as usize)).filter(|&var| !node.is_fixed(var)).collect();
        let var = (!open.is_empty()).then(|| node.random.pick(&open))?;
        let is_flag = (node.min(var), node.max(var)) == (0, 1);
        Some(assign(var, if is_flag { 1 } else { node.min(var) }, node))
    }
}

/// A bound where one will do, as its opposite says more.
fn assign(var: IntVar, value: i64, node: &Node<'_>) -> Atom {
    match node.size(var) {
        ..=64 => var.is(value),
        _ if value == node.min(var) => var.at_most(value),
        _ if value == node.max(var) => var.at_least(value),
        _ => var.is(value),
    }
}

impl fmt::Debug for Agenda {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.manner.fmt(f)
    }
}
