//! The propagators that wait to run: one first-in, first-out list per priority.

const LEVELS: usize = 64;

/// When a propagator runs: only after every waiting propagator of an earlier priority.
///
/// Cheap ones should go first. The constants are named for the cost of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Priority(u8);

impl Priority {
    /// A run takes constant time. Level 0, and the default for up to three variables.
    pub const CONSTANT: Self = Self(0);
    /// A run is a pass over the variables. Level 8, and the default for more than three.
    pub const LINEAR: Self = Self(8);
    /// A run sorts the variables or visits their pairs. Level 32.
    pub const QUADRATIC: Self = Self(32);
    /// A run costs more than that. Level 48.
    pub const CUBIC: Self = Self(48);

    /// The priority at `level`, from 0 (first) to 63 (last). Higher levels count as 63.
    pub const fn new(level: u8) -> Self {
        Self(if (level as usize) < LEVELS { level } else { LEVELS as u8 - 1 })
    }
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// The flags that woke the propagator. While they are not 0, no wake-up queues it:
    /// that covers waiting, running and entailed propagators alike.
    flags: u64,
    next: u32,
    priority: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Queue {
    slots: Vec<Slot>,
    heads: [u32; LEVELS],
    tails: [u32; LEVELS],
    /// A bit per priority that has a propagator waiting.
    occupied: u64,
}

impl Queue {
    pub fn new() -> Self {
        Self { slots: Vec::new(), heads: [0; LEVELS], tails: [0; LEVELS], occupied: 0 }
    }

    /// Makes room for the next propagator.
    pub fn add(&mut self, Priority(priority): Priority) {
        self.slots.push(Slot { flags: 0, next: 0, priority });
    }

    pub fn priority(&self, id: u32) -> Priority {
        Priority(self.slots[id as usize].priority)
    }

    #[inline]
    pub fn wake(&mut self, id: u32, flags: u64) {
        let slot = &mut self.slots[id as usize];
        let idle = slot.flags == 0;
        slot.flags |= flags;
        if idle {
            let level = usize::from(slot.priority) % LEVELS;
            if self.occupied >> level & 1 == 0 {
                self.occupied |= 1 << level;
                self.heads[level] = id;
            } else {
                self.slots[self.tails[level] as usize].next = id;
            }
            self.tails[level] = id;
        }
    }

    /// The next propagator and its flags. It stays deaf until [`release`](Self::release).
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, u64)> {
        if self.occupied == 0 {
            return None;
        }
        let level = self.occupied.trailing_zeros() as usize;
        let id = self.heads[level];
        let slot = self.slots[id as usize];
        self.heads[level] = slot.next;
        self.occupied ^= u64::from(id == self.tails[level]) << level;
        Some((id, slot.flags))
    }

    /// Undoes the last [`pop`](Self::pop).
    #[cold]
    pub fn put_back(&mut self, id: u32) {
        let level = usize::from(self.slots[id as usize].priority);
        if self.occupied >> level & 1 == 0 {
            self.tails[level] = id;
        }
        self.slots[id as usize].next = std::mem::replace(&mut self.heads[level], id);
        self.occupied |= 1 << level;
    }

    #[inline]
    pub fn release(&mut self, id: u32) {
        self.slots[id as usize].flags = 0;
    }

    /// Makes an idle propagator deaf without queueing it. False if it was not idle.
    #[inline]
    pub fn claim(&mut self, id: u32) -> bool {
        std::mem::replace(&mut self.slots[id as usize].flags, u64::MAX) == 0
    }

    #[inline]
    pub fn clear(&mut self) {
        while let Some((id, _)) = self.pop() {
            self.release(id);
        }
    }
}
