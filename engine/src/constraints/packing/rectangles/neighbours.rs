//! Keeps rectangles apart by their bounds alone, where there are too many pairs for a clause each.

use std::sync::Arc;

use super::{Extent, Rectangle, sides};
use crate::constraints::toolkit::{Snapshot, blame_exceeds};
use crate::{Changes, Conflict, DeadEnd, Domains, Event, Propagator, Setup, Status};

/// The least end and the greatest start of a rectangle, on each axis.
type Core = [(i64, i64); 2];

fn core(domains: &Domains, rectangle: &Rectangle) -> Core {
    rectangle.extents.map(|extent| (least_end(domains, extent), domains.max(extent.start)))
}

fn least_end(snapshot: &impl Snapshot, extent: Extent) -> i64 {
    snapshot.min(extent.start) + snapshot.min(extent.size)
}

#[derive(Clone)]
pub(super) struct Neighbours {
    all: Arc<[Rectangle]>,
    /// The rectangle of each watched variable.
    owners: Arc<[usize]>,
    changes: Changes,
    changed: Vec<usize>,
    cores: Vec<Core>,
}

impl Neighbours {
    pub fn new(all: Vec<Rectangle>) -> Self {
        let (owners, changes, changed, cores) = Default::default();
        Self { all: all.into(), owners, changes, changed, cores }
    }

    /// Takes the one way that may be left for two rectangles not to overlap.
    fn separate(&self, domains: &mut Domains, first: usize, second: usize) -> Result<(), Conflict> {
        let (a, b) = (&self.all[first], &self.all[second]);
        let can_pass =
            |&(early, late): &(Extent, Extent)| least_end(domains, early) <= domains.max(late.start);
        let mut sides = sides(a, b).into_iter().filter(can_pass);
        let mut doubts = a.solid.iter().chain(&b.solid).filter(|&&atom| !domains.is_true(atom));
        let (side, doubt) = (sides.next(), doubts.next());
        if sides.next().is_some() || doubts.next().is_some() {
            return Ok(());
        }
        domains.note((first as u64) << 32 | second as u64);
        match (side, doubt) {
            (Some(_), Some(_)) => {}
            (None, None) => return Err(Conflict),
            (None, Some(&doubt)) => _ = domains.enforce(!doubt)?,
            (Some((early, late)), None) => {
                domains.set_min(late.start, least_end(domains, early))?;
                domains.set_max(early.start, domains.max(late.start) - domains.min(early.size))?;
                domains.set_max(early.size, domains.max(late.start) - domains.min(early.start))?;
            }
        }
        Ok(())
    }
}

impl Propagator for Neighbours {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Rectangles");
        let (mut vars, mut owners) = (Vec::new(), Vec::new());
        for (place, rectangle) in self.all.iter().enumerate() {
            vars.extend(rectangle.extents.iter().flat_map(|extent| [extent.start, extent.size]));
            vars.extend(rectangle.solid.iter().map(|atom| atom.var()));
            owners.resize(vars.len(), place);
        }
        (self.changes, self.owners) = (setup.watch_each(vars, Event::Domain), owners.into());
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        domains.take_changes(self.changes, &mut self.changed);
        self.changed.iter_mut().for_each(|place| *place = self.owners[*place]);
        self.changed.sort_unstable();
        self.changed.dedup();
        self.cores.clear();
        self.cores.extend(self.all.iter().map(|rectangle| core(domains, rectangle)));
        for &first in &self.changed {
            let a = self.cores[first];
            for (second, b) in self.cores.iter().enumerate() {
                let passes =
                    |axis: usize| u8::from(a[axis].0 <= b[axis].1) + u8::from(b[axis].0 <= a[axis].1);
                if passes(0) + passes(1) < 2 && first != second {
                    self.separate(domains, first, second)?;
                }
            }
        }
        Ok(Status::Unfinished)
    }

    /// The two rectangles in the note are solid, and can pass each other on no side.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let [a, b] = [dead_end.note() >> 32, dead_end.note()].map(|place| &self.all[place as u32 as usize]);
        a.solid.iter().chain(&b.solid).for_each(|&atom| dead_end.blame(atom));
        for (early, late) in sides(a, b) {
            if least_end(dead_end, early) <= dead_end.max(late.start) {
                return dead_end.blame_all();
            }
            dead_end.blame_min(early.size);
            blame_exceeds(dead_end, early.start, dead_end.min(early.size), late.start);
        }
    }
}
