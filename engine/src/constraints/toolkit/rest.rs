use crate::{Domains, Setup, Trailed};

/// A pass over more variables than this is not made at every wake-up.
pub const MAX_EAGER: usize = 1024;
/// One wake-up passes for this many of them, so that each takes constant time on average.
const PER_REST: usize = 128;

/// Counts the wake-ups that a propagator has let pass. It suits work that only prunes sooner.
#[derive(Clone, Copy, Default)]
pub struct Rest(Trailed<usize>);

impl Rest {
    /// The first wake-up never passes.
    pub fn new(setup: &mut Setup<'_>) -> Self {
        Self(setup.trailed(usize::MAX))
    }

    /// Whether this wake-up is to pass, where a run would visit `len` variables.
    #[inline]
    pub fn goes_on(self, domains: &mut Domains, len: usize) -> bool {
        let goes_on = len > MAX_EAGER && domains.get(self.0) < len / PER_REST;
        if goes_on {
            domains.set(self.0, domains.get(self.0) + 1);
        }
        goes_on
    }

    /// Begins a run. True if wake-ups went unheard.
    #[inline]
    pub fn end(self, domains: &mut Domains) -> bool {
        let has_rested = domains.get(self.0) != 0;
        if has_rested {
            domains.set(self.0, 0);
        }
        has_rested
    }
}
