//! Fails when the items that are left cannot fit in the room that is left.
//!
//! Each argument gives the loose items a worth, and bounds the worth that a bin can still take.

use std::sync::Arc;

use super::Item;
use crate::statement::Vars;
use crate::{Atom, Conflict, Domains, Event, Priority, Propagator, Setup, Status};

/// After this many runs that find nothing, one more wake-up passes between two runs.
const RUNS_PER_PAUSE: u32 = 16;
const MAX_PAUSE: u32 = 64;

/// A way to show that the loose items do not fit.
#[derive(Clone, Copy)]
enum Argument {
    /// The loose items from this place on, in ascending order, outnumber the places for them.
    Count { from: usize },
    /// Items below `least` are worth nothing, those that leave less than `least` of the widest
    /// room are worth all of it, and the others their size.
    Weight { least: i64 },
}

#[derive(Clone)]
pub(super) struct Room {
    /// The largest first.
    items: Arc<[Item]>,
    loads: Vars,
    /// What each bin can still take.
    rooms: Vec<i64>,
    sorted_rooms: Vec<i64>,
    /// The sizes of the items with no bin yet, ascending, and the sum of those before each place.
    loose: Vec<i64>,
    before: Vec<i64>,
    runs_in_vain: u32,
    pause: u32,
}

impl Room {
    pub fn new(items: Arc<[Item]>, loads: Vars) -> Self {
        let (rooms, sorted_rooms, loose, before) = Default::default();
        Self { items, loads, rooms, sorted_rooms, loose, before, runs_in_vain: 0, pause: 0 }
    }

    fn survey(&mut self, domains: &Domains) {
        self.rooms.clear();
        self.rooms.extend(self.loads.iter().map(|&load| domains.max(load).max(0)));
        self.loose.clear();
        self.before.clear();
        self.before.push(0);
        for item in self.items.iter().rev().filter(|item| item.size > 0) {
            match self.bin_of(domains, item) {
                Some(bin) => self.rooms[bin] = (self.rooms[bin] - item.size).max(0),
                None => {
                    self.before.push(self.before[self.loose.len()] + item.size);
                    self.loose.push(item.size);
                }
            }
        }
        self.sorted_rooms.clone_from(&self.rooms);
        self.sorted_rooms.sort_unstable();
    }

    fn bin_of(&self, domains: &Domains, item: &Item) -> Option<usize> {
        usize::try_from(domains.value(item.bin)?).ok().filter(|&bin| bin < self.loads.len())
    }

    fn widest(&self) -> i64 {
        self.sorted_rooms[self.sorted_rooms.len() - 1]
    }

    /// Whether the bins have too few places for the loose items `from` one on.
    fn are_too_many(&self, from: usize) -> bool {
        // The bins with room for `count` of the smallest each have a `count`th place.
        let mut missing = self.loose.len() - from;
        let mut rooms = &self.sorted_rooms[..];
        for &sum in &self.before[from + 1..] {
            rooms = &rooms[rooms.partition_point(|&room| room < sum - self.before[from])..];
            missing = missing.saturating_sub(rooms.len());
            if missing == 0 || rooms.is_empty() {
                break;
            }
        }
        missing > 0
    }

    fn argument(&self) -> Option<Argument> {
        let (loose, rooms, widest) = (&self.loose, &self.sorted_rooms, self.widest());
        let firsts = || (0..loose.len()).filter(|&from| from == 0 || loose[from - 1] < loose[from]);
        if let Some(from) = firsts().rev().find(|&from| self.are_too_many(from)) {
            return Some(Argument::Count { from });
        }
        // As `least` rises, the items and rooms that are worth their size shrink from both ends.
        let mut middle_rooms: i128 = rooms.iter().copied().map(i128::from).sum();
        let (mut low, mut high, mut big) = (0, rooms.len(), loose.len());
        for from in firsts().take_while(|&from| 2 * loose[from] <= widest) {
            let least = loose[from];
            while rooms[low] < least {
                (middle_rooms, low) = (middle_rooms - i128::from(rooms[low]), low + 1);
            }
            while high > low && rooms[high - 1] > widest - least {
                (middle_rooms, high) = (middle_rooms - i128::from(rooms[high - 1]), high - 1);
            }
            while loose[big - 1] > widest - least {
                big -= 1;
            }
            let spare_bins = (rooms.len() - high) as i128 - (loose.len() - big) as i128;
            if i128::from(self.before[big] - self.before[from])
                > middle_rooms + spare_bins * i128::from(widest)
            {
                return Some(Argument::Weight { least });
            }
        }
        None
    }

    /// The most room for which `argument` gives a bin no more than it does for `room`, if there is a most.
    fn loosened(&self, argument: Argument, room: i64) -> Option<i64> {
        match argument {
            Argument::Count { from } => {
                let mut sums = self.before[from..].iter().map(|sum| sum - self.before[from]);
                sums.find(|&sum| sum > room).map(|sum| sum - 1)
            }
            Argument::Weight { least } if room > self.widest() - least => Some(self.widest()),
            Argument::Weight { least } => Some(room.max(least - 1)),
        }
    }

    /// For each bin, its largest items and the capacity that leave it no more than the loosened room.
    fn state_reason(&self, argument: Argument, domains: &Domains, reason: &mut Vec<Atom>) {
        let mut limits: Vec<_> = self.rooms.iter().map(|&room| self.loosened(argument, room)).collect();
        for item in self.items.iter() {
            if let Some(bin) = self.bin_of(domains, item)
                && let Some(limit) =
                    limits[bin].as_mut().filter(|limit| **limit < domains.max(self.loads[bin]))
            {
                *limit += item.size;
                reason.push(item.bin.is(bin as i64));
            }
        }
        reason.extend(self.loads.iter().zip(limits).filter_map(|(load, limit)| Some(load.at_most(limit?))));
    }
}

impl Propagator for Room {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("BinPacking (bound)");
        setup.priority(Priority::QUADRATIC);
        self.items.iter().for_each(|item| setup.watch(item.bin, Event::Fixed));
        self.loads.iter().for_each(|&load| setup.watch(load, Event::Max));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if self.pause > 0 && domains.level() > 0 {
            self.pause -= 1;
            return Ok(Status::Fixpoint);
        }
        self.survey(domains);
        if let Some(argument) = self.argument() {
            self.runs_in_vain = 0;
            domains.because(|domains, reason| self.state_reason(argument, domains, reason));
            return Err(Conflict);
        }
        self.runs_in_vain = self.runs_in_vain.saturating_add(1);
        self.pause = (self.runs_in_vain / RUNS_PER_PAUSE).min(MAX_PAUSE);
        Ok(Status::Fixpoint)
    }
}
