//! Handing out the turns, and passing on what each one finds.

use std::sync::{Arc, OnceLock};

use super::bandit::Bandit;
use super::descent::Descent;
use super::scene::{Incumbent, Mix, Relaxed, Scene, Survey};
use super::seat::Seat;
use crate::outline::Outline;
use crate::propagation::{Lemma, Stopped};
use crate::random::Random;
use crate::search::core::{Answer, Core};
use crate::search::progress::{Credit, Proved, Tactic};
use crate::variables::{Atom, IntVar};

/// The work of a turn is this part of all so far, within these limits.
const TURNS_SO_FAR: u64 = 32;
const TURN: [u64; 2] = [1 << 15, 1 << 17];
/// The work that the tree does alone: so much to optimise or to satisfy, and more for each statement.
const SOLO_TO_OPTIMISE: u64 = 1 << 17;
const SOLO_TO_SATISFY: u64 = 1 << 23;
const SOLO_A_STATEMENT: u64 = 16;
const FEW_FAILURES: u64 = 20;
/// The work of outlining one term of the model.
const OUTLINE_WORK: u64 = 8;
const GREED: f64 = 4.0;
/// What a gain in the bound is worth, beside one in the cost.
const BOUND_WORTH: f64 = 0.5;

/// Why a portfolio returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Event {
    /// There is a new best solution.
    Solution,
    /// More is proved.
    Bound,
    /// There is no better solution.
    End,
}

/// What there is once the tree is no longer alone.
#[derive(Clone)]
struct Company {
    scene: Scene,
    seats: Vec<Seat>,
    /// The tree is the last arm.
    bandit: Bandit,
    tree_weight: f64,
}

#[derive(Clone)]
pub(in crate::search) struct Portfolio {
    mix: Arc<Mix>,
    costs: Arc<[IntVar]>,
    var_count: usize,
    pub best: Option<Arc<Incumbent>>,
    pub proved: Proved,
    /// Who made the latest event.
    pub credit: Credit,
    is_closed: bool,
    descent: Descent,
    /// The tree's work at which it stops being alone, once it has reached its root.
    solo_until: Option<u64>,
    company: Option<Box<Company>>,
    survey: Arc<OnceLock<Arc<Survey>>>,
    /// Its number and the lemmas for the others, if it is one thread of several.
    crewmate: Option<(usize, Vec<Lemma>)>,
}

impl Portfolio {
    /// For a `core` that has just started. Without `costs`, it looks for one solution.
    pub fn new(mix: Arc<Mix>, costs: Arc<[IntVar]>, core: &Core) -> Self {
        Self {
            mix,
            costs,
            var_count: core.domains().vars.len(),
            best: None,
            proved: Proved::NOTHING,
            credit: Credit::TREE,
            is_closed: false,
            descent: Descent::default(),
            solo_until: None,
            company: None,
            survey: Arc::default(),
            crewmate: None,
        }
    }

    fn solo(&self) -> u64 {
        let least = if self.costs.is_empty() { SOLO_TO_SATISFY } else { SOLO_TO_OPTIMISE };
        if self.mix.tactics.is_some() { 0 } else { least + SOLO_A_STATEMENT * self.mix.entries.len() as u64 }
    }

    fn is_going_well(&self, core: &Core) -> bool {
        self.costs.is_empty() && self.mix.tactics.is_none() && core.failures() < FEW_FAILURES
    }

    fn cost(&self) -> Option<IntVar> {
        self.costs.get(self.proved.rank).copied()
    }

    fn best_cost(&self) -> Option<i64> {
        self.best.as_ref()?.costs.get(self.proved.rank).copied()
    }

    pub fn next(&mut self, core: &mut Core) -> Result<Event, Stopped> {
        loop {
            if self.is_closed || self.best_cost().is_some_and(|best| best <= self.proved.floor) {
                if self.best.is_none() || self.proved.rank + 1 >= self.costs.len() {
                    return Ok(Event::End);
                }
                self.turn_to(self.proved.rank + 1, core);
                return Ok(Event::Bound);
            } else if core.is_spent() {
                return Err(Stopped::WorkLimit);
            }
            let event = match self.company.take() {
                Some(mut company) => {
                    let event = self.take_turn(&mut company, core);
                    self.company = Some(company);
                    event
                }
                None => match self.solo_until {
                    None => self.set_out(core),
                    Some(end) if core.work() < end => self.go_alone(end, core),
                    // A big model that goes down without dead ends needs no help.
                    Some(end) if self.is_going_well(core) => {
                        self.solo_until = Some(end + self.solo());
                        Ok(None)
                    }
                    Some(_) => self.invite(core),
                },
            };
            if let Some(event) = event? {
                return Ok(event);
            }
        }
    }

    /// Starts on a later cost, with those before it held at their least.
    fn turn_to(&mut self, rank: usize, core: &mut Core) {
        (self.proved, self.is_closed, self.descent) =
            (Proved { rank, ..Proved::NOTHING }, false, Descent::default());
        (self.company, self.survey) = (None, Arc::default());
        self.crewmate.iter_mut().for_each(|(_, outbox)| outbox.clear());
        core.start_under(&self.held());
        core.watch(self.costs[rank]);
        self.solo_until = None;
    }

    fn held(&self) -> Vec<Atom> {
        let settled =
            self.best.iter().flat_map(|best| self.costs.iter().zip(&best.costs)).take(self.proved.rank);
        settled.map(|(cost, &least)| cost.at_most(least)).collect()
    }

    /// Only a solver's first search propagates the model, so work is counted from the root.
    fn set_out(&mut self, core: &mut Core) -> Result<Option<Event>, Stopped> {
        core.settle_root()?;
        self.solo_until = Some(core.work() + self.solo());
        self.take_in(Err(Stopped::WorkLimit), core, core.floor(), Credit::TREE)
    }

    fn go_alone(&mut self, end: u64, core: &mut Core) -> Result<Option<Event>, Stopped> {
        let (cost, work) = (self.cost(), end - core.work());
        let answer = core.within(work, |core| self.descent.advance(core, cost, self.best.as_ref()));
        // A pause must not show more of the bound than an unbroken run would.
        let is_paused = answer == Err(Stopped::WorkLimit) && core.work() < end;
        self.take_in(answer, core, if is_paused { i64::MIN } else { core.floor() }, Credit::TREE)
    }

    /// Reads the model, and sets out the seats.
    fn invite(&mut self, core: &mut Core) -> Result<Option<Event>, Stopped> {
        let (mut blank, held, cost) = (core.fork(), self.held(), self.cost());
        blank.start_under(&held);
        if !core.host(&mut blank, u64::MAX, |blank| blank.propagate(&[]))? {
            self.is_closed = true;
            return Ok(None);
        }
        let outline = || Outline::new(self.mix.entries.clone(), blank.domains().clone(), cost);
        let survey = self.survey.get_or_init(|| Arc::new(Survey::new(outline()))).clone();
        core.host(&mut blank, 0, |blank| blank.charge(OUTLINE_WORK * survey.outline.size()));
        blank.start(false);
        let (tree_weight, seats) = self.seats();
        let (mix, blank, relaxed) = (self.mix.clone(), Arc::new(blank), Relaxed::default());
        let scene = Scene { mix, survey, blank, held, best: None, floor: i64::MIN, relaxed };
        self.company = Some(Box::new(Company {
            scene,
            bandit: Bandit::new(seats.len() + 1, GREED),
            seats,
            tree_weight,
        }));
        Ok(None)
    }

    /// The weight of the tree, and the other seats. Of several threads, the first proves and the second improves.
    fn seats(&self) -> (f64, Vec<Seat>) {
        use Tactic::{Cores, LocalSearch, Neighbourhoods, Relaxation};
        let (tree, weights) = match self.crewmate.as_ref().map(|(number, _)| number) {
            None => (1.0, [1.0, 1.0, 1.0, 1.0]),
            Some(0) => (1.0, [0.0, 1.0, 1.0, 0.0]),
            Some(1) if self.costs.is_empty() => (1.0, [0.0, 0.0, 0.0, 2.0]),
            Some(1) => (0.15, [1.0, 0.0, 0.0, 1.0]),
            Some(number) => ([1.0, 0.1][number % 2], [0.5, 0.0, 0.0, f64::from(number % 4 == 3)]),
        };
        let is_wanted = |tactic| self.mix.tactics.as_ref().is_none_or(|wanted| wanted.contains(&tactic));
        let all = [Neighbourhoods, Relaxation, Cores, LocalSearch].into_iter().zip(weights);
        let seats = all.filter(|&(tactic, weight)| weight > 0.0 && is_wanted(tactic));
        let tree = if is_wanted(Tactic::Tree) { tree } else { 0.01 };
        (tree, seats.map(|(tactic, weight)| Seat::new(tactic, weight)).collect())
    }

    fn take_turn(&mut self, company: &mut Company, core: &mut Core) -> Result<Option<Event>, Stopped> {
        let Company { scene, seats, bandit, tree_weight } = company;
        (scene.best, scene.floor) = (self.best.clone(), self.proved.floor);
        let arm = bandit.choose(|arm| seats.get(arm).is_none_or(Seat::is_ready));
        let (work_before, cost, seed) = (core.work(), self.cost(), self.seed());
        let turn = (bandit.spent as u64 / TURNS_SO_FAR).clamp(TURN[0], TURN[1]);
        let (event, lemmas) = if let Some(seat) = seats.get_mut(arm) {
            let answer = seat.take_turn(core, scene, turn, seed);
            let Some((player, guest)) = &mut seat.occupant else { return Ok(None) };
            player.relaxed(guest, scene).into_iter().for_each(|relaxed| scene.relaxed = relaxed);
            let credit = Credit { tactic: seat.tactic, detail: player.detail() };
            let event = self.take_in(answer, guest, player.floor(guest), credit)?;
            if event == Some(Event::Solution) {
                core.count_solution();
            }
            (event, if player.is_complete() { guest.take_lemmas() } else { Vec::new() })
        } else {
            let answer = core.for_a_turn(turn, |core| self.descent.advance(core, cost, self.best.as_ref()));
            (self.take_in(answer, core, core.floor(), Credit::TREE)?, core.take_lemmas())
        };
        let (work, gain) = (core.work() - work_before, self.gain_since(scene));
        seats.get_mut(arm).into_iter().for_each(|seat| seat.record(work, gain));
        bandit.record(arm, work, gain.sqrt(), |arm| {
            seats.get(arm).map_or(*tree_weight, |seat| seat.keenness(scene))
        });
        // A lower bound on the cost would only blur the cores. It travels as the floor.
        let is_shared = |atom: &Atom| {
            atom.index() < self.var_count && cost.is_none_or(|cost| !cost.shares_variable(atom.var()))
        };
        let lemmas: Vec<_> = lemmas.into_iter().filter(|lemma| lemma.iter().all(is_shared)).collect();
        company.spread(&lemmas, Some(arm), core);
        self.crewmate.iter_mut().for_each(|(_, outbox)| outbox.extend(lemmas.iter().cloned()));
        Ok(event)
    }

    fn seed(&self) -> u64 {
        Random::mix(self.mix.seed) ^ self.crewmate.as_ref().map_or(0, |&(number, _)| number as u64)
    }

    /// The part of the gap that has closed since `scene` was set.
    fn gain_since(&self, scene: &Scene) -> f64 {
        let Some((cost, best)) = self.cost().zip(self.best_cost()) else { return 0.0 };
        let Some(before) = scene.best_cost() else { return 0.1 };
        let floor = scene.floor.max(scene.outline().root.min(cost)) as f64;
        let closed = (before - best) as f64 + BOUND_WORTH * (self.proved.floor as f64 - floor).max(0.0);
        (closed / (before as f64 - floor).max(1.0)).min(1.0)
    }

    fn take_in(
        &mut self,
        answer: Result<Answer, Stopped>,
        core: &Core,
        floor: i64,
        credit: Credit,
    ) -> Result<Option<Event>, Stopped> {
        let mut event = None;
        match answer {
            Ok(Answer::Solution) => {
                let costs = self.costs.iter().map(|&cost| core.domains().min(cost));
                if self.best.as_ref().is_none_or(|best| costs.lt(best.costs.iter().copied())) {
                    self.best = Some(Arc::new(Incumbent::new(core.domains(), self.var_count, &self.costs)));
                    (event, self.is_closed) = (Some(Event::Solution), self.costs.is_empty());
                }
            }
            Ok(Answer::Refuted) => (self.is_closed, self.credit) = (true, credit),
            Err(Stopped::WorkLimit) => {}
            Err(stopped) => return Err(stopped),
        }
        let floor = self.best_cost().map_or(floor, |best| floor.min(best));
        if floor > self.proved.floor && !self.is_closed {
            (self.proved.floor, event) = (floor, event.or(Some(Event::Bound)));
        }
        if event.is_some() {
            self.credit = credit;
        }
        Ok(event)
    }

    /// Makes this copy one thread of several.
    pub fn join_crew(&mut self, number: usize) {
        self.crewmate = Some((number, Vec::new()));
    }

    /// What it has for the other threads. It holds only once they know of its best solution.
    pub fn take_news(&mut self) -> (Vec<Lemma>, Option<Relaxed>) {
        let lemmas = self.crewmate.as_mut().map(|(_, outbox)| std::mem::take(outbox));
        let relaxes = |company: &&Company| company.seats.iter().any(|seat| seat.tactic == Tactic::Relaxation);
        (
            lemmas.unwrap_or_default(),
            self.company.as_deref().filter(relaxes).map(|company| company.scene.relaxed.clone()),
        )
    }

    /// Takes over the best that the crew has found and proved.
    pub fn catch_up(&mut self, best: Option<Arc<Incumbent>>, proved: Proved, core: &mut Core) {
        if let Some(best) = best.filter(|best| self.best.as_ref().is_none_or(|own| best.costs < own.costs)) {
            self.best = Some(best);
        }
        if proved.rank > self.proved.rank {
            self.turn_to(proved.rank, core);
        }
        self.proved = self.proved.max(proved);
    }

    /// Takes what other threads have learnt about the same cost.
    pub fn hear(&mut self, lemmas: &[Lemma], relaxed: Option<Relaxed>, core: &mut Core) {
        if let Some(company) = &mut self.company {
            company.spread(lemmas, None, core);
            relaxed.into_iter().for_each(|relaxed| company.scene.relaxed = relaxed);
        }
    }
}

impl Company {
    /// Gives `lemmas` to every complete search but their `author`.
    fn spread(&mut self, lemmas: &[Lemma], author: Option<usize>, tree: &mut Core) {
        let guests = self
            .seats
            .iter_mut()
            .map(|seat| seat.occupant.as_mut().filter(|(player, _)| player.is_complete()));
        for (arm, core) in guests.map(|guest| guest.map(|(_, core)| core)).chain([Some(tree)]).enumerate() {
            core.filter(|_| Some(arm) != author)
                .into_iter()
                .for_each(|core| core.accept_lemmas(lemmas.iter().cloned()));
        }
    }
}
