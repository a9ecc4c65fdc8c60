//! Telling a propagator which of its variables changed.

use super::Domains;

/// A handle to the news about a list of variables, however long.
///
/// Made by [`Setup::watch_each`](crate::Setup::watch_each), and read with
/// [`Domains::take_changes`]. The default is a placeholder, as for a [`Trailed`](crate::Trailed) cell.
///
/// ```
/// use arcwise::{Changes, Conflict, Domains, Event, IntVar, Model, Propagator, Setup, Status};
///
/// /// No two neighbours are equal. A run takes time by the variables that were fixed.
/// #[derive(Clone)]
/// struct Varied(Vec<IntVar>, Changes);
///
/// impl Propagator for Varied {
///     fn attach(&mut self, setup: &mut Setup) {
///         self.1 = setup.watch_each(&self.0, Event::Fixed);
///     }
///
///     fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
///         let mut places = Vec::new();
///         domains.take_changes(self.1, &mut places);
///         for place in places {
///             let Some(value) = domains.value(self.0[place]) else { continue };
///             for &other in [place.wrapping_sub(1), place + 1].iter().filter_map(|&at| self.0.get(at)) {
///                 domains.remove(other, value)?;
///             }
///         }
///         Ok(Status::Unfinished)
///     }
/// }
///
/// let mut model = Model::new();
/// let vars = model.int_vars(4, 1..=3);
/// model.post(Varied(vars, Changes::default()));
/// assert_eq!(model.solver()?.count().exact(), Ok(24));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Changes(u32);

impl Default for Changes {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

#[derive(Clone, Debug)]
struct Inbox {
    places: Vec<u32>,
    /// Per place, whether it is among the `places`. They outlive backtracking, as they are only hints.
    listed: Box<[bool]>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Inboxes(Vec<Inbox>);

impl Inboxes {
    pub fn open(&mut self, len: usize) -> Changes {
        self.0.push(Inbox { places: Vec::new(), listed: vec![false; len].into() });
        Changes(self.0.len() as u32 - 1)
    }

    #[inline]
    pub fn tell(&mut self, changes: Changes, place: u32) {
        let inbox = &mut self.0[changes.0 as usize];
        if !std::mem::replace(&mut inbox.listed[place as usize], true) {
            inbox.places.push(place);
        }
    }
}

impl Domains {
    /// Fills `places` with the places in the watched list whose event fired since the last call,
    /// each once and in no set order.
    ///
    /// It may list more than that, and lists them all where all the [`flags`](Self::flags) are set.
    /// A run that ends in [`Status::Fixpoint`](crate::Status::Fixpoint) has to account for its own
    /// changes: it is not woken to hear of them, and backtracking may undo a later hearing.
    #[inline]
    pub fn take_changes(&mut self, changes: Changes, places: &mut Vec<usize>) {
        let Inbox { places: pending, listed } = &mut self.inboxes.0[changes.0 as usize];
        places.clear();
        places.extend(pending.drain(..).map(|place| place as usize));
        places.iter().for_each(|&place| listed[place] = false);
        if self.flags == u64::MAX {
            places.clear();
            places.extend(0..listed.len());
        }
    }
}
