//! Cores that work on one problem together: copies of the caller's, which spend its limits and tell
//! each other what they learn.

use crate::compile::compile_sums;
use std::convert::Infallible;
use std::sync::Arc;

use super::look_ahead::LookAhead;
use super::plan::{Obedience, Plan};
use super::question::Core;
use crate::constraints::Precedences;
use crate::propagation::{Inference, Lemma, Stopped};
use crate::random::Random;
use crate::relaxation::{Program, Relaxation};
use crate::search::outcome::Statistics;
use crate::statement::Precedence;
use crate::variables::{Atom, IntVar};

/// The lemmas that may wait for a core to come to its root. Any more are lost.
const MOST_WAITING: usize = 1 << 17;

impl Core {
    /// A core for the same problem, which always learns and has learnt nothing.
    pub fn fork(&self) -> Self {
        let mut fork = self.clone();
        fork.tree.plan = Plan::learning(self.tree.plan.seed);
        fork.start(false);
        fork.tree.look_ahead = LookAhead::new(Inference::Learning, &mut fork.tree.network.domains);
        fork
    }

    /// Begins a new search whose root holds `fixings` too. The statistics and limits run on.
    pub fn start_under(&mut self, fixings: &[Atom]) {
        let (carried, nodes) = (self.statistics(), self.tree.statistics.nodes);
        self.start(false);
        self.fixings.extend(fixings);
        (self.carried, self.tree.node_limit) = (carried, self.tree.node_limit.saturating_sub(nodes));
        self.charge((self.domains().vars.len() + 2 * fixings.len()) as u64);
    }

    /// Begins a search like that of [`start_lasting`](Self::start_lasting), but with the facts and the
    /// `fixings` made part of the model.
    pub fn start_lasting_under(&mut self, fixings: &[Atom]) {
        self.start_under(fixings);
        self.tree.root = 0;
    }

    /// Takes the network of `blank`, with each pair of `order` held in that order, for the next start.
    pub fn rebuild(&mut self, blank: &Self, order: &[(IntVar, IntVar)]) {
        let (mut network, own) = (blank.tree.network.clone(), &mut self.tree.network);
        network.pop_to(0);
        if !order.is_empty() {
            let edge = |&(before, after)| Precedence {
                before,
                after,
                conditions: Default::default(),
                is_implied: false,
            };
            let graph = Box::new(Precedences::new(order.iter().map(edge).collect()));
            // Without the graph the search is only wider.
            network.grow(Inference::Learning, |builder| builder.attach_for_many(graph, Vec::new())).ok();
        }
        (network.interrupt, network.propagations) = (own.interrupt.clone(), own.propagations);
        (*own, self.consistent) = (network, blank.consistent);
    }

    /// Gives a lasting search a variable for each list of views, which is at least their sum and at
    /// least the number beside them.
    pub fn add_sums(&mut self, sums: &[(&[IntVar], i64)]) -> Vec<IntVar> {
        let (aim, mut totals) = (self.aim().clone(), Vec::new());
        let Ok(()) = self.grow(|network| {
            let possible = network.grow(Inference::Learning, |builder| {
                totals = compile_sums(sums, builder);
                !builder.refuted
            });
            Ok::<_, Infallible>((possible, aim))
        });
        totals
    }

    /// Seeds this search, and says whether every other run follows the user's branchers.
    pub fn set_style(&mut self, seed: u64, obeys: bool) {
        self.tree.random = Random::new(seed);
        self.tree.plan.obedience = if obeys { Obedience::EveryOtherRun } else { Obedience::Never };
    }

    /// Whether the branchers' order is binding, or learning is not this core's to choose.
    pub fn is_told_how_to_search(&self) -> bool {
        !self.tree.plan.is_free()
    }

    /// Has `program` prune and steer until the next start.
    pub fn relax(&mut self, program: Arc<Program>, cut_rounds: u32) {
        self.tree.relaxation = Some(Box::new(Relaxation::new(program, cut_rounds)));
    }

    pub fn relaxation(&self) -> Option<&Relaxation> {
        self.tree.relaxation.as_deref()
    }

    /// Has the root's least value of `cost` noted until the next start.
    pub fn watch(&mut self, cost: IntVar) {
        self.tree.watched = Some(cost);
    }

    /// No solution within the bounds that were required costs less.
    pub fn floor(&self) -> i64 {
        self.tree.floor
    }

    /// The dead ends since the latest start.
    pub fn failures(&self) -> u64 {
        self.tree.statistics.failures
    }

    /// What it has learnt that is short, since this was last called. The first call starts the record.
    pub fn take_lemmas(&mut self) -> Vec<Lemma> {
        self.tree.network.lemmas.replace(Vec::new()).unwrap_or_default()
    }

    /// They hold for the rest of this search, from when it is next at its root.
    pub fn accept_lemmas(&mut self, lemmas: impl IntoIterator<Item = Lemma>) {
        let inbox = &mut self.tree.inbox;
        inbox.extend(lemmas.into_iter().take(MOST_WAITING.saturating_sub(inbox.len())));
    }

    /// Accounts for work that was done on its behalf.
    pub fn charge(&mut self, work: u64) {
        self.tree.network.interrupt.charge(work.try_into().unwrap_or(u32::MAX));
    }

    /// The same, and says whether to stop or pause.
    pub fn spend(&mut self, work: u64) -> Result<(), Stopped> {
        self.charge(work);
        self.tree.count_node()?;
        if self.is_spent() { Err(Stopped::WorkLimit) } else { Ok(()) }
    }

    /// Whether the budget of work is used up.
    pub fn is_spent(&self) -> bool {
        self.tree.network.interrupt.work() >= self.pause_at
    }

    /// Calls `run` with a budget of `work`, or what is left of the present one if that is less.
    pub fn within<T>(&mut self, work: u64, run: impl FnOnce(&mut Self) -> T) -> T {
        self.for_a_turn(work.min(self.pause_at.saturating_sub(self.tree.network.interrupt.work())), run)
    }

    /// Calls `run` with a budget of `work`, even if the present one ends sooner.
    pub fn for_a_turn<T>(&mut self, work: u64, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.pause_at;
        self.pause_after(work);
        let outcome = run(self);
        self.pause_at = outer;
        self.tree.network.interrupt.limit_work(Some(outer));
        outcome
    }

    /// Gives `guest` such a turn under this core's limits, and counts its effort as this core's.
    pub fn host<T>(&mut self, guest: &mut Self, work: u64, run: impl FnOnce(&mut Self) -> T) -> T {
        let (before, tree) = (guest.statistics(), &mut self.tree);
        guest.tree.network.interrupt.stop_like(&tree.network.interrupt);
        let nodes_left = tree.node_limit.saturating_sub(tree.statistics.nodes);
        guest.tree.node_limit = guest.tree.statistics.nodes.saturating_add(nodes_left);
        let outcome = guest.for_a_turn(work, run);
        let spent = Statistics { solutions: 0, ..guest.statistics().since(before) };
        self.carried += spent;
        tree.node_limit = tree.node_limit.saturating_sub(spent.nodes);
        self.pause_at = self.pause_at.saturating_sub(spent.work);
        tree.network.interrupt.limit_work(Some(self.pause_at));
        outcome
    }

    /// Counts a guest's solution.
    pub fn count_solution(&mut self) {
        self.carried.solutions += 1;
    }
}
