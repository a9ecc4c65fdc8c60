use crate::{Conflict, DeadEnd, Domains, Event, IntVar, Propagator, Setup, Status};

/// `x ≠ y`. Domain consistent, in constant time.
///
/// [`IntVar::ne`] posts this. It is a plain [`Propagator`], for a global constraint to be
/// [replaced with](Setup::replace_with).
#[derive(Clone, Debug)]
pub struct NotEqual(IntVar, IntVar);

impl NotEqual {
    /// `x` and `y` take different values.
    pub fn new(x: IntVar, y: IntVar) -> Self {
        Self(x, y)
    }
}

impl Propagator for NotEqual {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.watch(self.0, Event::Fixed);
        setup.watch(self.1, Event::Fixed);
        setup.implies_distinct(&[self.0, self.1]);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if self.0 == self.1 {
            return Err(Conflict);
        }
        for (a, b) in [(self.0, self.1), (self.1, self.0)] {
            if let Some(value) = domains.value(a) {
                domains.remove(b, value)?;
                return Ok(Status::Entailed);
            }
        }
        Ok(Status::Fixpoint)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        match (dead_end.value(self.0), dead_end.value(self.1)) {
            (Some(x), Some(y)) if x == y => {
                dead_end.blame(self.0.is(x));
                dead_end.blame(self.1.is(y));
            }
            _ => dead_end.blame_all(),
        }
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        let (value, other) = [(self.0, self.1), (self.1, self.0)]
            .into_iter()
            .find_map(|(a, b)| Some((domains.value(a)?, b)))?;
        if domains.contains(other, value) { domains.is_fixed(other).then_some(false) } else { Some(true) }
    }
}
