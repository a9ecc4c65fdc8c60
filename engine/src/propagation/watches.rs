//! Who is woken by which change.

use std::hint::select_unpredictable;

use super::lists::Lists;
use super::queue::Queue;
use super::setup::{Event, Trigger};
use crate::domains::{Changes, Domains, Inboxes, Shape, State};
use crate::variables::Relation;

/// Lists per variable: in the order of [`Event`], so that a change wakes one run of them,
/// and that of [`Event::Max`].
const EVENTS: usize = 5;
const RELATIONS: usize = 4;

#[derive(Clone, Copy, Debug)]
struct EventWatch {
    flags: u64,
    id: u32,
}

#[derive(Clone, Copy, Debug)]
struct AtomWatch {
    value: i64,
    id: u32,
}

#[derive(Clone, Copy, Debug)]
struct ListedWatch {
    id: u32,
    changes: Changes,
    place: u32,
    event: Event,
}

#[derive(Debug, Default)]
pub(super) struct WatchesBuilder {
    listed: Vec<(u32, ListedWatch)>,
    events: Vec<(u32, EventWatch)>,
    atoms: Vec<(u32, AtomWatch)>,
}

impl WatchesBuilder {
    pub fn add(&mut self, domains: &Domains, id: u32, trigger: Trigger, flags: u64) {
        let (index, event) = match trigger {
            Trigger::Event(index, event) => (index, event),
            Trigger::Listed(index, ..) if domains.vars[index].state.is_fixed() => return,
            Trigger::Listed(index, event, changes, place) => {
                return self.listed.push((index as u32, ListedWatch { id, changes, place, event }));
            }
            Trigger::Atom(atom) if domains.is_true(atom) || domains.is_false(atom) => return,
            Trigger::Atom(atom) if domains.size(atom.var()) == 2 => {
                let at_max = atom.holds_for(domains.max(atom.var()));
                (atom.index(), if at_max { Event::Min } else { Event::Max })
            }
            Trigger::Atom(atom) => {
                let list = atom.index() * RELATIONS + atom.relation() as usize;
                return self.atoms.push((list as u32, AtomWatch { value: atom.value, id }));
            }
        };
        if !domains.vars[index].state.is_fixed() {
            self.events.push(((index * EVENTS + event as usize) as u32, EventWatch { flags, id }));
        }
    }

    pub fn add_to(self, watches: &mut Watches, var_count: usize) {
        watches.events.extend(var_count * EVENTS, self.events.iter().copied());
        watches.listed.extend(var_count, self.listed.iter().copied());
        watches.atoms.extend(var_count * RELATIONS, self.atoms.iter().copied());
        if !self.atoms.is_empty() {
            watches.atoms.sort_by_key(|watch| watch.value);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Watches {
    events: Lists<EventWatch>,
    /// Each list is sorted by value.
    atoms: Lists<AtomWatch>,
    listed: Lists<ListedWatch>,
}

impl Watches {
    /// Queues the watchers of the pending changes.
    #[inline]
    pub fn wake(&self, domains: &mut Domains, queue: &mut Queue) {
        if !self.listed.is_empty() {
            let mut inboxes = std::mem::take(&mut domains.inboxes);
            self.wake_listed(domains, &mut inboxes, queue);
            domains.inboxes = inboxes;
        }
        for &(index, ref before) in domains.changes() {
            let now = &domains.vars[index].state;
            let starts = self.events.starts::<{ EVENTS + 1 }>(index * EVENTS);
            let first = select_unpredictable(now.is_fixed(), starts[0], starts[1]);
            let moved = |side: usize| usize::from(now.bounds[side] != before.bounds[side]);
            // Which lists a variable has is easy to predict, while which bound moved is not.
            let mut end = starts[Event::Bounds as usize];
            if end != starts[EVENTS] {
                end = starts[Event::Bounds as usize + (moved(0) | moved(1)) + moved(0)];
            }
            for watch in self.events.between(first, end) {
                queue.wake(watch.id, watch.flags);
            }
            if starts[Event::Max as usize] != starts[EVENTS] && moved(1) == 1 {
                for watch in self.events.between(starts[Event::Max as usize], starts[EVENTS]) {
                    queue.wake(watch.id, watch.flags);
                }
            }
            if !self.atoms.is_empty()
                && !self.atoms.span(index * RELATIONS, (index + 1) * RELATIONS).is_empty()
            {
                self.wake_atoms(domains, index, before, queue);
            }
        }
    }

    #[inline(never)]
    fn wake_listed(&self, domains: &Domains, inboxes: &mut Inboxes, queue: &mut Queue) {
        for &(index, ref before) in domains.changes() {
            let now = &domains.vars[index].state;
            let [min, max] = [0, 1].map(|side| now.bounds[side] != before.bounds[side]);
            // In the order of `Event`.
            let fired = [now.is_fixed(), true, min | max, min, max];
            for watch in self.listed.get(index).iter().filter(|watch| fired[watch.event as usize]) {
                inboxes.tell(watch.changes, watch.place);
                queue.wake(watch.id, 1 << 63);
            }
        }
    }

    #[inline(never)]
    fn wake_atoms(&self, domains: &Domains, index: usize, before: &State, queue: &mut Queue) {
        let domain = &domains.vars[index];
        let now = &domain.state;
        let between = |relation: Relation, min: i64, max: i64| {
            let list = if min > max { &[] } else { self.atoms.get(index * RELATIONS + relation as usize) };
            list[list.partition_point(|watch| watch.value < min)..]
                .iter()
                .take_while(move |watch| watch.value <= max)
        };
        let mut wake = |watch: &AtomWatch| queue.wake(watch.id, u64::MAX);
        for side in 0..2 {
            between(Relation::bound(side), before.bounds[side] + 1, now.bounds[side]).for_each(&mut wake);
        }
        if now.is_fixed() {
            between(Relation::Is, now.min(), now.min()).for_each(&mut wake);
        }
        if domain.shape == Shape::Word {
            let lost = State::of_word(domain.base, before.bits & !now.bits);
            between(Relation::IsNot, lost.min(), lost.max())
                .filter(|watch| !domain.word_lacks(&lost, watch.value))
                .for_each(wake);
        } else {
            between(Relation::IsNot, before.min(), now.min() - 1).for_each(&mut wake);
            between(Relation::IsNot, now.max() + 1, before.max()).for_each(&mut wake);
            if domain.holes.is_some() {
                between(Relation::IsNot, now.min(), now.max())
                    .filter(|watch| domains.is_hole(domain, watch.value))
                    .for_each(wake);
            }
        }
    }
}
