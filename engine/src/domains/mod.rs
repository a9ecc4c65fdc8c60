//! The domains of a model's variables, and the trail that restores them.

mod cells;
mod changes;
mod history;
mod holes;
mod narrow;
mod past;
mod read;
mod sets;
mod slices;
mod state;
mod trail;

use cells::Cells;
pub use cells::{Trailed, TrailedValue};
pub use changes::Changes;
pub(crate) use changes::Inboxes;
pub(crate) use history::{Cause, History, Position};
use holes::GapMap;
pub use narrow::Conflict;
use slices::Slices;
pub use slices::TrailedSlice;
pub(crate) use state::{Domain, Shape, State, range_mask};
use trail::{Mark, Saved};

use crate::variables::{IntSet, IntVar, Lineage};

/// The values that each variable can still take. Propagators read and narrow them here.
///
/// Every removal is exact, whatever the size of the domain, and is undone on backtracking.
/// The narrowing methods return whether they changed anything, or [`Conflict`] if no value
/// would be left.
///
/// # Panics
///
/// The methods may panic on a variable of another model. Variables that were declared in
/// [`Propagator::attach`](crate::Propagator::attach) have been checked.
#[derive(Clone, Debug)]
pub struct Domains {
    pub(crate) lineage: Lineage,
    pub(crate) vars: Vec<Domain>,
    cells: Cells,
    slices: Slices,
    gaps: Vec<GapMap>,
    /// The domains that changed since the last wake-ups, each with its state before.
    changes: Vec<(usize, State)>,
    /// Whether changes stay pending, for a network that is being added to.
    pub(crate) holds_changes: bool,
    trail: Vec<Saved>,
    gap_trail: Vec<(u32, i64)>,
    marks: Vec<Mark>,
    /// The flags that woke the running propagator.
    pub(crate) flags: u64,
    pub(crate) inboxes: Inboxes,
    /// The variables that the coming conflict weighs on, if not all those of its propagator.
    pub(crate) suspects: Vec<u32>,
    pub(crate) history: History,
    /// The assignments that propagators have tested against their constraints, one by one.
    pub(crate) checks: u64,
}

impl Domains {
    pub(crate) fn new() -> Self {
        Self {
            lineage: Lineage::new(),
            vars: Vec::new(),
            cells: Cells::default(),
            slices: Slices::default(),
            gaps: Vec::new(),
            changes: Vec::new(),
            holds_changes: false,
            trail: Vec::new(),
            gap_trail: Vec::new(),
            marks: Vec::new(),
            flags: u64::MAX,
            inboxes: Inboxes::default(),
            suspects: Vec::new(),
            history: History::default(),
            checks: 0,
        }
    }

    /// Adds a variable over `values`, which are within the limits, in `least_shape` or a wider one.
    pub(crate) fn declare(&mut self, values: &IntSet, least_shape: Shape) -> IntVar {
        let (min, max) = values.bounds().expect("the model refuses empty domains");
        let span = max.abs_diff(min) + 1;
        let shape = Shape::for_span(span).max(least_shape);
        let bits = match shape {
            Shape::Word => {
                values.ranges().fold(0, |bits, run| bits | range_mask(min, *run.start(), *run.end()))
            }
            _ => values.len(),
        };
        let index = self.vars.len();
        self.vars.push(Domain {
            state: State { bounds: [min, -max], bits },
            base: min,
            saved_at: 0,
            holes: None,
            span: span.try_into().unwrap_or(u16::MAX),
            shape,
            changed: false,
        });
        if shape != Shape::Word {
            values.gaps().for_each(|(first, last)| self.punch(index, first, last));
        }
        self.var(index)
    }

    #[inline]
    pub(crate) fn var(&self, index: usize) -> IntVar {
        IntVar::new(self.lineage.owner(index), index)
    }

    /// Whether `var` is a view of one of these variables.
    #[inline]
    pub(crate) fn has(&self, var: IntVar) -> bool {
        var.index() < self.vars.len() && var.model() == self.lineage.owner(var.index())
    }

    pub(crate) fn all_vars(&self) -> impl Iterator<Item = IntVar> + '_ {
        (0..self.vars.len()).map(|index| self.var(index))
    }

    pub(crate) fn trailed<T: TrailedValue>(&mut self, initial: T) -> Trailed<T> {
        Trailed::new(self.cells.allocate(1, initial.to_bits()))
    }

    /// Has the conflict that the running propagator is about to report weigh on `vars` alone.
    pub(crate) fn suspect(&mut self, vars: impl Iterator<Item = IntVar>) {
        self.suspects.extend(vars.map(|var| var.index() as u32));
    }

    /// Reads a backtrackable cell.
    #[inline]
    pub fn get<T: TrailedValue>(&self, cell: Trailed<T>) -> T {
        T::from_bits(self.cells.get(cell.cell))
    }

    /// Writes a backtrackable cell.
    #[inline]
    pub fn set<T: TrailedValue>(&mut self, cell: Trailed<T>, value: T) {
        self.cells.set(cell.cell, value.to_bits(), self.level());
    }

    /// The union of the flags of the [watches](crate::Setup::watch_flagged) that fired since
    /// this propagator last ran: a hint of where to look.
    ///
    /// It may have more bits set than that. All are set on the first run, and whenever the
    /// engine does not know.
    #[inline]
    pub fn flags(&self) -> u64 {
        self.flags
    }
}
