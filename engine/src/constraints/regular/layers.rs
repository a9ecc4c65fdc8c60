//! Domain consistency on the unrolled automaton, after Pesant (2004).

use std::sync::Arc;

use super::unroll::Graph;
use crate::constraints::toolkit::{LONG, TrailedBits, all_ones, flag, has, insert, ones};
use crate::{
    Changes, Conflict, DeadEnd, Domains, Event, IntVar, Priority, Propagator, Setup, Status, Trailed,
};

#[derive(Clone)]
pub(super) struct Layers {
    vars: Vec<IntVar>,
    graph: Arc<Graph>,
    /// The states that are on a path, before each variable and after the last.
    live: Vec<TrailedBits>,
    /// The size of each domain when its layer was last revised.
    sizes: Vec<Trailed<u64>>,
    /// The slots that a variable has, and those that an arc supports.
    values: [Vec<u64>; 2],
    /// The states that were live after a layer, and those that an arc reaches.
    targets: [Vec<u64>; 2],
    /// The layers that lost states on the way forward, in ascending order.
    thinned: Vec<usize>,
    /// Only for a long word: a short one has a flag for each variable.
    changes: Changes,
    places: Vec<usize>,
}

impl Layers {
    pub fn new(vars: Vec<IntVar>, graph: Graph) -> Self {
        let widest = graph.layers.iter().map(|layer| layer.states()).max().unwrap_or(1);
        Self {
            vars,
            live: Vec::new(),
            sizes: Vec::new(),
            values: [(); 2].map(|()| vec![0; graph.slots.words()]),
            targets: [(); 2].map(|()| vec![0; widest.div_ceil(64)]),
            thinned: Vec::new(),
            changes: Changes::default(),
            places: Vec::new(),
            graph: Arc::new(graph),
        }
    }

    /// Keeps the states and the values that a live arc of one layer has.
    /// Returns whether states were lost before it, and after it.
    #[inline]
    fn revise(&mut self, domains: &mut Domains, place: usize) -> Result<(bool, bool), Conflict> {
        let (var, layer, slots) = (self.vars[place], &self.graph.layers[place], &self.graph.slots);
        let (before, after) = (&self.live[place], &self.live[place + 1]);
        let [present, supported] = self.values.each_mut().map(|words| &mut words[..]);
        let [targets, reached] = self.targets.each_mut().map(|words| &mut words[..after.words()]);
        slots.read(domains, var, present);
        after.load(domains, targets);
        supported.iter_mut().chain(&mut *reached).for_each(|word| *word = 0);
        let (mut lost_before, mut any) = (false, 0);
        for at in 0..before.words() {
            let (sources, mut kept) = (before.word(domains, at), 0);
            for bit in ones(sources) {
                let mut used = 0;
                for arc in layer.arcs(64 * at + bit) {
                    // Which arcs are live is too random to branch on.
                    let target = arc.target as usize;
                    let values = arc.values
                        & present[arc.at as usize]
                        & u64::from(has(targets, target)).wrapping_neg();
                    supported[arc.at as usize] |= values;
                    reached[target / 64] |= u64::from(values != 0) << (target % 64);
                    used |= values;
                }
                kept |= u64::from(used != 0) << bit;
            }
            any |= kept;
            if kept != sources {
                before.set_word(domains, at, kept);
                lost_before = true;
            }
        }
        if any == 0 {
            return Err(Conflict);
        }
        slots.narrow(domains, var, present, supported)?;
        let size = supported.iter().map(|word| u64::from(word.count_ones())).sum();
        if domains.get(self.sizes[place]) != size {
            domains.set(self.sizes[place], size);
        }
        Ok((lost_before, after.store(domains, reached)))
    }

    /// Revises forwards the changed layers among `suspects`, which ascend, and then backwards. That
    /// settles the graph, unless a variable in two places changed a layer on the way.
    fn sweep(&mut self, domains: &mut Domains, suspects: &[usize]) -> Result<bool, Conflict> {
        self.thinned.clear();
        let mut place = 0;
        for &suspect in suspects {
            let mut is_due =
                suspect >= place && domains.size(self.vars[suspect]) != domains.get(self.sizes[suspect]);
            place = place.max(suspect);
            while is_due && place < self.vars.len() {
                let (lost_before, lost_after) = self.revise(domains, place)?;
                if lost_before {
                    self.thinned.push(place);
                }
                (is_due, place) = (lost_after, place + 1);
            }
        }
        let (mut done_from, mut settled) = (self.vars.len(), true);
        while let Some(mut place) = self.thinned.pop() {
            let mut lost_targets = place <= done_from;
            while lost_targets && place > 0 {
                place -= 1;
                let (lost_before, lost_after) = self.revise(domains, place)?;
                (lost_targets, done_from) = (lost_before, place);
                if lost_after {
                    domains.set(self.sizes[place + 1], 0);
                    settled = false;
                }
            }
        }
        Ok(settled)
    }
}

impl Propagator for Layers {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Regular");
        setup.priority(Priority::QUADRATIC);
        for (place, (&var, layer)) in self.vars.iter().zip(&self.graph.layers).enumerate() {
            let values = self.graph.values(layer);
            setup.restrict(var, &values);
            if self.vars.len() <= LONG {
                setup.watch_flagged(var, Event::Domain, flag(place));
            }
            self.live.push(TrailedBits::full(setup, layer.states()));
            self.sizes.push(setup.trailed(values.len()));
        }
        self.live.push(TrailedBits::full(setup, 1));
        if self.vars.len() > LONG {
            self.changes = setup.watch_each(&self.vars, Event::Domain);
        }
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let (len, mut places) = (self.vars.len(), std::mem::take(&mut self.places));
        if len > LONG {
            domains.take_changes(self.changes, &mut places);
            places.sort_unstable();
        } else {
            places.clear();
            places.extend(ones(domains.flags()).take_while(|&place| place < len));
        }
        let settled = self.sweep(domains, &places);
        self.places = places;
        if !settled? {
            while !self.sweep(domains, &Vec::from_iter(0..len))? {}
        }
        Ok(Status::Fixpoint)
    }

    /// Walks forwards through every value, but blames those that would lead to a state from which
    /// the domains reach the end (Gange, Stuckey and Szymanek, 2011). No blamed value is spare.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let (Graph { slots, layers }, width) = (&*self.graph, self.targets[0].len());
        let [present, blamed] = &mut self.values;
        let mut finishing = vec![0; width * (layers.len() + 1)];
        finishing[width * layers.len()] = 1;
        for (place, layer) in layers.iter().enumerate().rev() {
            slots.read(dead_end, self.vars[place], present);
            let (here, next) = finishing[width * place..].split_at_mut(width);
            for state in 0..layer.states() {
                let mut arcs = layer.arcs(state).iter();
                if arcs
                    .any(|arc| arc.values & present[arc.at as usize] != 0 && has(next, arc.target as usize))
                {
                    insert(here, state);
                }
            }
        }
        let [reached, next] = &mut self.targets;
        reached.fill(0);
        reached[0] = 1;
        for (place, layer) in layers.iter().enumerate() {
            let arcs = || all_ones(reached).flat_map(|state| layer.arcs(state));
            blamed.fill(0);
            next.fill(0);
            arcs()
                .filter(|arc| has(&finishing[width * (place + 1)..], arc.target as usize))
                .for_each(|arc| blamed[arc.at as usize] |= arc.values);
            arcs()
                .filter(|arc| arc.values & !blamed[arc.at as usize] != 0)
                .for_each(|arc| insert(next, arc.target as usize));
            slots.blame_absent(dead_end, self.vars[place], blamed);
            std::mem::swap(reached, next);
        }
    }
}
