//! One attempt after another.

use std::sync::Arc;

use super::arm::{Arm, Kind};
use super::attempt::{Attempt, STYLES, Style};
use super::walk::Walk;
use crate::domains::Domains;
use crate::propagation::Stopped;
use crate::random::Random;
use crate::search::core::{Answer, Core};
use crate::search::portfolio::bandit::Bandit;
use crate::search::portfolio::descent::Descent;
use crate::search::portfolio::scene::{Incumbent, Scene};
use crate::variables::IntVar;

/// The work of an attempt: this much, and so much for each term of the model.
const BUDGET: u64 = 1 << 16;
const BUDGET_A_TERM: u64 = 6;
/// An attempt that has had fewer dead ends may take this many times as long.
const LEAST_FAILURES: u64 = 30;
const LONGEST: u64 = 200;
const RELAXED_BUDGETS: u64 = 8;
const LOOK_INTERVAL: u64 = 1 << 14;
const GREED: f64 = 10.0;

/// The attempt that the core is on.
#[derive(Clone)]
struct Running {
    arm: usize,
    style: usize,
    descent: Descent,
    /// The core's work when it began, and when it had its latest solution.
    began: u64,
    renewed: u64,
    budget: u64,
    least_failures: u64,
    /// The most that a solution may cost, if nothing else is asked of it.
    whole_up_to: Option<i64>,
    found: Option<Arc<Incumbent>>,
}

#[derive(Clone)]
pub(in crate::search::portfolio) struct Neighbourhoods {
    cost: IntVar,
    arms: Vec<Arm>,
    arm_bandit: Bandit,
    style_bandit: Bandit,
    walk: Option<Walk>,
    /// For a cost that is no sum: the domains that are left when it is at most this.
    allowed: Option<(i64, Domains)>,
    running: Option<Running>,
    /// Whether the core's network has an order that the model lacks.
    is_ordered: bool,
    random: Random,
}

impl Neighbourhoods {
    pub fn new(scene: &Scene, seed: u64) -> Option<Self> {
        let (cost, arms) = (scene.outline().cost?, Arm::all(scene));
        Some(Self {
            cost,
            arm_bandit: Bandit::new(arms.len(), GREED),
            style_bandit: Bandit::new(STYLES.len(), GREED / 2.0),
            arms,
            walk: None,
            allowed: None,
            running: None,
            is_ordered: false,
            random: Random::new(seed),
        })
    }

    pub fn detail(&self) -> &'static str {
        self.running.as_ref().map_or("", |running| self.arms[running.arm].name())
    }

    pub fn advance(&mut self, core: &mut Core, scene: &Scene) -> Result<Answer, Stopped> {
        loop {
            let Some(running) = &mut self.running else {
                self.running = Some(self.begin(core, scene)?);
                continue;
            };
            let was_exhausted =
                match core.within(LOOK_INTERVAL, |core| running.descent.run(core, Some(self.cost))) {
                    Ok(Answer::Solution) => {
                        let found = Incumbent::new(core.domains(), scene.outline().root.vars.len(), &[]);
                        core.charge(found.values.len() as u64);
                        // Only the first solution buys more time, or a cost that falls by ones would never stop.
                        if running.found.replace(Arc::new(found)).is_none() {
                            running.renewed = core.work();
                        }
                        if scene.best_cost().is_none_or(|best| core.domains().min(self.cost) < best) {
                            return Ok(Answer::Solution);
                        }
                        continue;
                    }
                    Ok(Answer::Refuted) => true,
                    Err(Stopped::WorkLimit) if running.is_over(core) => false,
                    Err(Stopped::WorkLimit) if !core.is_spent() => continue,
                    Err(stopped) => return Err(stopped),
                };
            let ceiling = scene.best_cost().map_or(IntVar::MAX, |best| best - 1);
            if was_exhausted && running.whole_up_to.is_some_and(|most| most >= ceiling) {
                return Ok(Answer::Refuted);
            }
            self.conclude(was_exhausted, core, scene);
            core.spend(100)?;
        }
    }

    fn begin(&mut self, core: &mut Core, scene: &Scene) -> Result<Running, Stopped> {
        let (outline, began) = (scene.outline(), core.work());
        if let Some(best) = &scene.best {
            self.walk.get_or_insert_with(|| Walk::new(self.cost, best.clone())).heed(best);
        }
        let arm = self.arm_bandit.choose(|arm| self.arms[arm].keenness(scene) > 0.02);
        let is_greedy = matches!(self.arms[arm].kind, Kind::Afresh) && !self.random.one_in(4);
        let style =
            if is_greedy { 0 } else { self.style_bandit.choose(|style| style_keenness(style, scene) > 0.0) };
        let ceiling = self.walk.as_mut().map_or(IntVar::MAX, |walk| walk.ceiling(&mut self.random));
        let current = self.walk.as_ref().map(|walk| walk.current.clone());
        let wanders = current.as_ref().is_some_and(|current| ceiling >= current.value(self.cost));
        if !wanders && current.is_some() && outline.addends.terms.len() == 1 {
            self.find_allowed(ceiling, core, scene)?;
        }
        let mut attempt = match (&self.arms[arm].kind, &current) {
            (Kind::Picked(pool, selector), Some(current)) => {
                let allowed =
                    self.allowed.as_ref().filter(|allowed| allowed.0 == ceiling).map(|allowed| &allowed.1);
                Attempt::picked(
                    (pool, *selector, self.arms[arm].size()),
                    current,
                    allowed,
                    scene,
                    &mut self.random,
                )
            }
            (Kind::Routes(_), Some(current)) => {
                Attempt::rerouting(self.arms[arm].size(), current, outline, &mut self.random)
            }
            (&Kind::Users(place), Some(current)) => {
                let mapping = &scene.mix.mapping;
                let kept =
                    scene.mix.neighbourhoods[place](&mapping.solution_of(&current.values), &mut self.random);
                let known =
                    |atom| mapping.atom(atom).expect("a neighbourhood kept a variable of another model");
                Attempt::keeping(kept.into_iter().map(known).collect(), outline)
            }
            _ => Attempt::keeping(Vec::new(), outline),
        };
        if let Some(current) = current.as_ref().filter(|_| wanders) {
            attempt.force_change(current, outline, &mut self.random);
        }
        let whole_up_to = (attempt.kept.is_empty() && attempt.order.is_empty()).then_some(ceiling);
        self.hold_order(&attempt.order, core, scene);
        attempt.kept.extend(scene.held.iter().copied().chain([self.cost.at_most(ceiling)]));
        core.start_under(&attempt.kept);
        core.charge(attempt.work as u64);
        attempt.steer(STYLES[style], current.as_deref(), scene, core, &mut self.random);
        let mut budget = BUDGET + BUDGET_A_TERM * outline.size();
        if self.arms[arm].is_relaxed {
            core.relax(scene.survey.program().clone(), 1);
            budget *= RELAXED_BUDGETS;
        }
        // Larger neighbourhoods get their turn once the small ones are used up.
        let doublings = self.walk.as_ref().map_or(0, |walk| (walk.outings + 1).trailing_zeros().min(4));
        Ok(Running {
            arm,
            style,
            descent: Descent::default(),
            began,
            renewed: core.work(),
            budget: budget << doublings,
            least_failures: LEAST_FAILURES << doublings,
            whole_up_to,
            found: None,
        })
    }

    fn hold_order(&mut self, order: &[(IntVar, IntVar)], core: &mut Core, scene: &Scene) {
        if std::mem::replace(&mut self.is_ordered, !order.is_empty()) || self.is_ordered {
            core.rebuild(&scene.blank, order);
            core.charge(3 * scene.outline().size() + 20 * order.len() as u64);
        }
    }

    fn find_allowed(&mut self, ceiling: i64, core: &mut Core, scene: &Scene) -> Result<(), Stopped> {
        if self.allowed.as_ref().is_none_or(|allowed| allowed.0 != ceiling)
            && scene.outline().schedule.tasks.is_empty()
        {
            self.hold_order(&[], core, scene);
            core.start_under(&[&scene.held[..], &[self.cost.at_most(ceiling)]].concat());
            match core.for_a_turn(BUDGET + LONGEST * scene.outline().size(), |core| core.propagate(&[])) {
                Ok(_) | Err(Stopped::WorkLimit) => self.allowed = Some((ceiling, core.domains().clone())),
                Err(stopped) => return Err(stopped),
            }
        }
        Ok(())
    }

    fn conclude(&mut self, was_exhausted: bool, core: &Core, scene: &Scene) {
        let Some(Running { arm, style, began, found, .. }) = self.running.take() else { return };
        let worth = found.zip(self.walk.as_mut()).map_or(0.0, |(found, walk)| walk.step_to(found));
        self.arms[arm].adapt(was_exhausted);
        self.arm_bandit.record(arm, core.work() - began, worth, |arm| self.arms[arm].keenness(scene));
        if !self.arms[arm].is_relaxed && !matches!(self.arms[arm].kind, Kind::Afresh) {
            self.style_bandit.record(style, core.work() - began, worth, |style| style_keenness(style, scene));
        }
    }
}

impl Running {
    fn is_over(&self, core: &Core) -> bool {
        let (work, has_tried) =
            (core.work() - self.renewed, core.failures() >= self.least_failures || self.found.is_some());
        work >= if has_tried { self.budget } else { LONGEST * self.budget }
    }
}

fn style_keenness(style: usize, scene: &Scene) -> f64 {
    f64::from(STYLES[style] != Style::Branchers || !scene.mix.branched.is_empty())
}
