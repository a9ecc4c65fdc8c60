//! What strategies see of a search.

use std::collections::HashSet;

use super::guide::Guide;
use super::hints::Hints;
use super::look_ahead::LookAhead;
use super::plan::{Learns, Plan};
use super::tree::{Phase, Tree};
use super::walker::Walker;
use crate::compile::Aim;
use crate::domains::Domains;
use crate::propagation::{Cancel, Halt, Inference, Misuse, Network, Stopped};
use crate::random::Random;
use crate::search::branching::Stages;
use crate::search::limits::Limits;
use crate::search::outcome::Statistics;
use crate::search::settings::Search;
use crate::variables::{Atom, IntVar};

/// The third answer, "not yet", is a [`Stopped`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Answer {
    /// The domains hold one.
    Solution,
    /// There is none, or no further one. [`Core::blame`] says why.
    Refuted,
}

/// One thread's search. It keeps its nogoods and activities from one [`start`](Self::start) to the next.
///
/// After [`Stopped::WorkLimit`] the same call goes on as if there had been no pause.
#[derive(Clone)]
pub(in crate::search) struct Core {
    pub(super) tree: Tree,
    walker: Walker,
    aim: Aim,
    /// What the root of each search holds, besides the model.
    pub facts: Vec<Atom>,
    /// What the root of this search holds too.
    pub(super) fixings: Vec<Atom>,
    /// The effort of guests, and of earlier starts that this search goes on from.
    pub(super) carried: Statistics,
    /// Whether the model survives its first propagation, once that is known.
    pub(super) consistent: Option<bool>,
    /// The assumptions of the latest question, and whether a pause left it open.
    assumptions: Vec<Atom>,
    is_open: bool,
    /// The network's count of work at the start, and that at which to pause.
    started_at: u64,
    pub(super) pause_at: u64,
}

impl Core {
    /// `projection` is what tells solutions apart.
    pub fn new(
        (mut network, possible): (Network, bool),
        search: &Search,
        aim: Aim,
        projection: Option<&[IntVar]>,
    ) -> Result<Self, Misuse> {
        let domains = &mut network.domains;
        let stages = Stages::new(search.branchers.clone(), projection, &aim, domains, search.inference)?;
        let look_ahead = LookAhead::new(search.inference, domains);
        Ok(Self {
            tree: Tree::new(network, look_ahead, stages, Plan::new(search)),
            walker: Walker::default(),
            aim,
            facts: Vec::new(),
            fixings: Vec::new(),
            carried: Statistics::default(),
            consistent: (!possible).then_some(false),
            assumptions: Vec::new(),
            is_open: false,
            started_at: 0,
            pause_at: u64::MAX,
        })
    }

    pub fn network(&self) -> &Network {
        &self.tree.network
    }

    #[inline]
    pub fn domains(&self) -> &Domains {
        &self.tree.network.domains
    }

    pub fn aim(&self) -> &Aim {
        &self.aim
    }

    pub fn guide(&mut self) -> &mut Guide {
        &mut self.tree.guide
    }

    /// The work since the start.
    #[inline]
    pub fn work(&self) -> u64 {
        self.tree.network.interrupt.work() - self.started_at + self.carried.work
    }

    pub fn statistics(&self) -> Statistics {
        let Tree { network, look_ahead, statistics, .. } = &self.tree;
        let (propagations, textbook) = (network.propagations, look_ahead.checks + network.domains.checks);
        let checks = if look_ahead.inference.cascades() { propagations } else { textbook };
        let mut total = Statistics { propagations, checks, ..*statistics };
        total += self.carried;
        Statistics { work: self.work(), ..total }
    }

    /// Applies the limits, but for that on solutions. They count from now.
    #[inline]
    pub fn set_limits(&mut self, limits: &Limits) {
        self.tree.network.interrupt.restart(limits.time, limits.cancel.clone());
        self.tree.node_limit = self.tree.statistics.nodes.saturating_add(limits.nodes.unwrap_or(u64::MAX));
        self.pause_after(limits.work.unwrap_or(u64::MAX));
    }

    /// Grants a budget of work, in place of what was left.
    #[inline]
    pub fn pause_after(&mut self, work: u64) {
        let interrupt = &mut self.tree.network.interrupt;
        self.pause_at = interrupt.work().saturating_add(work);
        interrupt.limit_work(Some(self.pause_at));
    }

    /// Begins a search that owes nothing to earlier ones. With `projecting`, the variables that tell
    /// solutions apart are heeded. It does no work yet.
    #[inline]
    pub fn start(&mut self, projecting: bool) {
        let tree = &mut self.tree;
        tree.network.pop_to(0);
        self.walker.reset(tree);
        tree.reset(projecting);
        self.fixings.clear();
        self.carried = Statistics::default();
        (self.is_open, self.started_at) = (false, tree.network.interrupt.work());
        if self.consistent.is_none() && tree.look_ahead.inference.cascades() {
            tree.network.wake_all();
        }
    }

    /// Begins a search that always learns, and so can say what a refutation took. Its root is the
    /// model itself, with no facts, so that it can [grow](Self::grow).
    pub fn start_lasting(&mut self) {
        let tree = &mut self.tree;
        tree.network.pop_to(0);
        if !tree.look_ahead.inference.cascades() {
            self.consistent = self.consistent.filter(|&consistent| !consistent);
        }
        tree.look_ahead = LookAhead::new(Inference::Learning, &mut tree.network.domains);
        tree.plan.learns = Learns::Always;
        self.facts.clear();
        self.start(false);
        self.tree.root = 0;
    }

    /// Makes the searches to come take the branchers as advice only.
    pub fn set_free(&mut self) {
        self.tree.plan = Plan::learning(0);
    }

    /// Asks whether there is a solution under `assumptions`. Nogoods from one question serve the next.
    pub fn solve(&mut self, assumptions: &[Atom]) -> Result<Answer, Stopped> {
        self.answer(assumptions, |_, _| false).map(|answer| answer.unwrap_or(Answer::Refuted))
    }

    /// Propagates `assumptions`, and decides nothing. False on a conflict.
    pub fn propagate(&mut self, assumptions: &[Atom]) -> Result<bool, Stopped> {
        Ok(self.answer(assumptions, Walker::has_assumed_all)? != Some(Answer::Refuted))
    }

    fn answer(
        &mut self,
        assumptions: &[Atom],
        suffices: impl Fn(&Walker, &Tree) -> bool,
    ) -> Result<Option<Answer>, Stopped> {
        if !self.is_open || self.assumptions != assumptions {
            self.ask(assumptions);
            self.tree.network.interrupt.poll()?;
        }
        let answer = self.run_until(suffices);
        self.is_open = answer == Err(Stopped::WorkLimit);
        answer
    }

    /// Turns to the subtree below `assumptions`, for [`run`](Self::run) to search.
    pub fn ask(&mut self, assumptions: &[Atom]) {
        assumptions.clone_into(&mut self.assumptions);
        self.is_open = false;
        self.walker.ask(&mut self.tree, assumptions);
    }

    /// Goes on to the next solution.
    #[inline]
    pub fn run(&mut self) -> Result<Answer, Stopped> {
        self.run_until(|_, _| false).map(|answer| answer.unwrap_or(Answer::Refuted))
    }

    /// Goes only as far as the root's fixpoint.
    pub fn settle_root(&mut self) -> Result<(), Stopped> {
        self.run_until(|_, tree| !matches!(tree.phase, Phase::Model | Phase::Root)).map(drop)
    }

    fn run_until(&mut self, suffices: impl Fn(&Walker, &Tree) -> bool) -> Result<Option<Answer>, Stopped> {
        loop {
            match self.tree.phase {
                Phase::Solved => return Ok(Some(Answer::Solution)),
                Phase::Exhausted | Phase::Refuted => return Ok(Some(Answer::Refuted)),
                _ if suffices(&self.walker, &self.tree) => return Ok(None),
                _ if self.tree.network.interrupt.work() >= self.pause_at => return Err(Stopped::WorkLimit),
                Phase::Model | Phase::Root => self.reach_root()?,
                _ => self.walker.step(&mut self.tree)?,
            }
        }
    }

    fn reach_root(&mut self) -> Result<(), Stopped> {
        if Halt::survived(self.infer_root())? {
            self.tree.note_floor();
            self.walker.begin(&mut self.tree);
        } else {
            self.tree.statistics.failures += 1;
            self.tree.phase = Phase::Refuted;
        }
        Ok(())
    }

    #[inline]
    fn infer_root(&mut self) -> Result<(), Halt> {
        let Tree { network, look_ahead, phase, root, .. } = &mut self.tree;
        if *phase == Phase::Model {
            network.interrupt.poll()?;
            if self.consistent.is_none() {
                let cascades = look_ahead.inference.cascades();
                self.consistent = Some(!cascades || Halt::survived(network.propagate())?);
            }
            if self.consistent == Some(false) {
                return Err(Halt::Conflict);
            }
            network.start_afresh();
            if *root > 0 {
                network.domains.push_level();
            }
            for &fact in self.facts.iter().chain(&self.fixings) {
                network.domains.enforce(fact)?;
            }
            *phase = Phase::Root;
        }
        look_ahead.at_root(network)
    }

    /// After [`Answer::Refuted`] with no solution: the assumptions that it took, each once and in
    /// their order.
    pub fn blame(&mut self) -> Vec<Atom> {
        if self.tree.phase == Phase::Refuted {
            return Vec::new();
        }
        let blamed = self.walker.assumptions_to_blame(&mut self.tree);
        let mut blamed: HashSet<Atom> =
            blamed.as_ref().unwrap_or(&self.assumptions).iter().copied().collect();
        self.assumptions.iter().copied().filter(|atom| blamed.remove(atom)).collect()
    }

    /// Leaves the solution that the domains hold, if they do, and all that count as the same.
    #[inline]
    pub fn pass_solution(&mut self) {
        if self.tree.phase == Phase::Solved {
            self.walker.pass_solution(&mut self.tree);
        }
    }

    /// Requires a bound until the next start. All must be on one side of one view, and must rule
    /// out the solution that the domains hold.
    pub fn tighten(&mut self, bound: Atom) {
        if self.tree.bound.is_none_or(|known| !known.entails(bound)) || self.tree.phase == Phase::Solved {
            self.tree.bound = self.tree.bound.filter(|known| known.entails(bound)).or(Some(bound));
            self.walker.heed_bound(&mut self.tree);
        }
    }

    /// Leans towards the solution that the domains hold, in search of a smaller `cost`.
    pub fn follow_solution(&mut self, cost: IntVar) {
        self.tree.guide.improve_on(&self.tree.network.domains, cost);
    }

    /// Has `vars` decided first, in their order and with values drawn from `random`, until the next restart.
    pub fn open_with(&mut self, vars: Vec<IntVar>, random: Random) {
        self.ask(&[]);
        self.tree.stages.open_with(vars, &mut self.tree.network.domains);
        self.tree.random = random;
        self.tree.schedule_restart(true);
    }

    /// Has the model's hint tried first, until the next restart. It suits no search that lists.
    #[inline]
    pub fn follow_hints(&mut self) {
        let tree = &mut self.tree;
        tree.hints = Hints::new(&self.aim.hints, &tree.statistics);
        if let Some(hints) = &tree.hints {
            tree.restart_at = hints.until;
            tree.guide.take_hints(&self.aim.hints);
        }
    }

    /// Drops all advice on decisions, and the question that is open.
    pub fn clear_advice(&mut self) {
        self.tree.stages.end_opening();
        (self.tree.guide, self.tree.hints, self.is_open) = (Guide::default(), None, false);
    }

    /// Lets `add` give the network of a [lasting](Self::start_lasting) search more variables and
    /// constraints. It returns whether the network may still have a solution, and the new aim.
    pub fn grow<E>(&mut self, add: impl FnOnce(&mut Network) -> Result<(bool, Aim), E>) -> Result<(), E> {
        self.ask(&[]);
        let tree = &mut self.tree;
        let (possible, aim) = add(&mut tree.network)?;
        tree.stages.grow(&aim, &mut tree.network.domains);
        self.aim = aim;
        if !possible {
            (self.consistent, tree.phase) = (Some(false), Phase::Refuted);
        }
        Ok(())
    }

    /// Gives away the largest subtree that is still to be searched, as the assumptions that lead to it.
    pub fn split(&mut self) -> Option<Vec<Atom>> {
        self.walker.split(&mut self.tree)
    }

    /// Whether threads may run different searches, as they may not at a level without learning.
    pub fn allows_portfolio(&self) -> bool {
        self.tree.plan.allows_portfolio()
    }

    /// Makes this copy of a search that has just started one thread of a portfolio.
    pub fn vary(&mut self, member: usize) {
        self.tree.plan = self.tree.plan.for_member(member);
        self.tree.random = Random::new(self.tree.plan.seed);
    }

    /// Also stops on `token`, until the limits are set again.
    pub fn heed(&mut self, token: Cancel) {
        self.tree.network.interrupt.tokens.push(token);
    }
}
