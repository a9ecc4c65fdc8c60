//! One neighbourhood: what it keeps, and how its search sets out.

use super::pick::{Picker, Selector};
use super::pool::{Pool, Role};
use super::routes::cut_routes;
use crate::domains::Domains;
use crate::outline::Outline;
use crate::random::Random;
use crate::search::core::{Agenda, Core, Manner};
use crate::search::portfolio::scene::{Incumbent, Scene};
use crate::statement::Values;
use crate::variables::{Atom, IntVar};

/// The dead ends for which a greedy start leads.
const PATIENCE: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Greedy,
    Shuffled,
    /// Stay near the solution that is varied.
    Near,
    /// Follow the user's branchers.
    Branchers,
}

pub(super) const STYLES: [Style; 4] = [Style::Greedy, Style::Shuffled, Style::Near, Style::Branchers];

#[derive(Default)]
pub(super) struct Attempt {
    pub kept: Vec<Atom>,
    /// Ends, each with a start that it comes before.
    pub order: Vec<(IntVar, IntVar)>,
    /// The variables to decide greedily.
    open: Vec<IntVar>,
    is_schedule: bool,
    /// Whether those are flags of arcs, the best of which to take.
    are_arcs: bool,
    pub work: usize,
}

impl Attempt {
    pub fn keeping(kept: Vec<Atom>, outline: &Outline) -> Self {
        let starts: Vec<_> = outline.schedule.tasks.iter().map(|task| task.start).collect();
        let decisions = outline.decisions.iter().map(|&index| outline.root.var(index as usize));
        let is_schedule = 2 * starts.len() >= outline.decisions.len() - 1.min(outline.decisions.len())
            && !starts.is_empty();
        Self {
            kept,
            open: if is_schedule { starts } else { decisions.collect() },
            is_schedule,
            ..Self::default()
        }
    }

    /// Frees the arcs out of `size` nodes.
    pub fn rerouting(size: usize, current: &Incumbent, outline: &Outline, random: &mut Random) -> Self {
        let ([kept, arcs], root) = (cut_routes(outline, current, size, random), &outline.root);
        let are_arcs = arcs.iter().all(|&arc| root.indicator(arc).is_some() || root.truth(arc).is_some());
        let mut open: Vec<_> = arcs
            .iter()
            .filter_map(|&arc| if are_arcs { root.indicator(arc) } else { Some(arc.var()) })
            .collect();
        open.dedup();
        let work = outline.road_maps.iter().flat_map(|map| &map.exits).map(Vec::len).sum::<usize>() / 2;
        Self { kept, open, are_arcs, work, ..Self::default() }
    }

    /// Frees `size` variables of `pool`, and those whose values are not in `allowed`.
    pub fn picked(
        (pool, selector, size): (&Pool, Selector, usize),
        current: &Incumbent,
        allowed: Option<&Domains>,
        scene: &Scene,
        random: &mut Random,
    ) -> Self {
        let (outline, var) = (scene.outline(), |index: u32| scene.outline().root.var(index as usize));
        let mut picker = Picker::new(outline, pool, current, random, size);
        if let Some(allowed) = allowed.filter(|_| pool.role != Role::Starts) {
            let displaced = pool
                .vars
                .iter()
                .filter(|&&index| !allowed.contains(var(index), current.values[index as usize]));
            displaced.for_each(|&index| picker.reach(index));
        }
        picker.pick(selector, scene.relaxed.solution.as_deref().unwrap_or(&[]));
        let Picker { reached, freed, work, .. } = picker;
        let keep = |index: u32| var(index).is(current.values[index as usize]);
        if pool.role != Role::Starts {
            let kept =
                pool.vars.iter().copied().filter(|&index| !reached[index as usize]).map(keep).collect();
            return Self { kept, open: freed.into_iter().map(var).collect(), work, ..Self::default() };
        }
        let tasks = &outline.schedule.tasks;
        let is_kept = |task: u32| !reached[tasks[task as usize].start.index()];
        // What comes before all that is free has no reason to move, once it is as early as it can be.
        let first_free =
            freed.iter().map(|&index| current.values[index as usize]).min().filter(|_| !random.one_in(8));
        let is_past = |start: IntVar| first_free.is_some_and(|first| current.value(start.plain()) < first);
        let mut attempt = Self { is_schedule: true, work: work + 20 * tasks.len(), ..Self::default() };
        for (place, task) in (0..).zip(tasks) {
            attempt.kept.extend(
                task.choices
                    .iter()
                    .filter(|&&index| is_kept(place) && !outline.root.is_fixed(var(index)))
                    .map(|&index| keep(index)),
            );
            if is_kept(place) && is_past(task.start) {
                attempt.kept.push(keep(task.start.index() as u32));
            } else {
                attempt.open.push(task.start);
            }
        }
        attempt.order = outline.schedule.order(Values(&|index| current.values[index]), is_kept);
        attempt.order.retain(|&(_, start)| !is_past(start));
        attempt
    }

    /// Rules out one of the values that the free variables have, so that a solution is another one.
    pub fn force_change(&mut self, current: &Incumbent, outline: &Outline, random: &mut Random) {
        if !self.is_schedule && !self.open.is_empty() {
            // Among flags, taking away one that is paid for changes more than adding one.
            let is_dear = |var: IntVar| current.value(var) != outline.tastes.cheapest(var, &outline.root).0;
            let drawn = [(); 24].map(|()| random.pick(&self.open));
            let var = drawn.into_iter().find(|&var| is_dear(var)).unwrap_or(drawn[0]);
            self.kept.push(var.is_not(current.value(var)));
        }
    }

    /// Advises `core`, which has just started.
    pub fn steer(
        mut self,
        style: Style,
        current: Option<&Incumbent>,
        scene: &Scene,
        core: &mut Core,
        random: &mut Random,
    ) {
        let outline = scene.outline();
        core.set_style(random.below(u64::MAX), style == Style::Branchers);
        (1..self.open.len()).for_each(|last| self.open.swap(last, random.below(last as u64 + 1) as usize));
        if let Some((current, cost)) = current.zip(outline.cost).filter(|_| style == Style::Near) {
            core.guide().lean_on(&current.values, cost);
        }
        let manner = match style {
            _ if self.is_schedule => self.rank_tasks(style, current, outline, random),
            Style::Greedy | Style::Shuffled if self.are_arcs => {
                let noise = if style == Style::Greedy { 10 } else { 100 };
                let price = |&arc: &IntVar| {
                    (outline.tastes.slope(arc, &outline.root) * (100 + random.below(noise)) as f32) as i64
                };
                self.open.sort_by_cached_key(price);
                Manner::Taking
            }
            Style::Greedy => {
                self.open.retain(|&var| outline.tastes.matters(var));
                Manner::Regret
            }
            Style::Shuffled if random.one_in(4) => Manner::AtRandom,
            Style::Shuffled => Manner::InOrder,
            Style::Near | Style::Branchers => return,
        };
        let patience = if matches!(style, Style::Greedy | Style::Shuffled) { PATIENCE } else { 0 };
        core.guide().agenda = Some(Agenda::new(outline.clone(), self.open, manner, patience));
    }

    fn rank_tasks(
        &mut self,
        style: Style,
        current: Option<&Incumbent>,
        outline: &Outline,
        random: &mut Random,
    ) -> Manner {
        let Outline { root, tastes, schedule, .. } = outline;
        match (style, current) {
            (Style::Shuffled, _) => {}
            (Style::Greedy, _) if current.is_none() || random.one_in(2) => {
                // Smith's rule where delay has a price of its own. Then the least slack, or the bulkiest.
                let (weighs_delay, bulk) = (outline.addends.terms.len() > 1, random.below(3));
                let urgency = |&start: &IntVar| {
                    let Some(task) = schedule.task_starting_at(start) else { return (0, 0) };
                    let (duration, demand) =
                        (root.min(task.duration).max(1), task.demand.map_or(1, |demand| root.min(demand)));
                    let price = if weighs_delay { tastes.slope(start, root) / duration as f32 } else { 0.0 };
                    let size = [0, demand, demand.saturating_mul(duration)][bulk as usize];
                    (-(price * 1e9) as i64, if size > 1 { -size } else { root.max(start) })
                };
                self.open.sort_by_cached_key(urgency);
            }
            (_, current) => self.open.sort_by_key(|&start| current.map(|current| current.value(start))),
        }
        Manner::Earliest
    }
}
