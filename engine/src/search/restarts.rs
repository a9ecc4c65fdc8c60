/// When a search abandons its decisions and starts again from the root, in failures per run.
///
/// Restarts help where choices are random or learn from failure, as dom/wdeg does. Listing
/// solutions stops restarting at the first one, so that none comes twice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Restarts {
    /// Never.
    Never,
    /// Every run gets this many failures. Such a search may never end.
    Constant(u64),
    /// The runs get this many failures times 1, 2, 3, …
    Linear(u64),
    /// The runs get this many failures times 1, 1, 2, 1, 1, 2, 4, …
    Luby(u64),
    /// The first run gets `first` failures, and each later one `factor` times as many.
    Geometric {
        /// The failures of the first run.
        first: u64,
        /// The growth from one run to the next.
        factor: f64,
    },
}

impl Restarts {
    /// The failures allowed in the run after `restarts` restarts.
    pub(crate) fn allowance(self, restarts: u64) -> u64 {
        let failures = match self {
            Self::Never => u64::MAX,
            Self::Constant(scale) => scale,
            Self::Linear(scale) => scale.saturating_mul(restarts + 1),
            Self::Luby(scale) => scale.saturating_mul(luby(restarts + 1)),
            Self::Geometric { first, factor } => {
                (first as f64 * factor.max(1.0).powf(restarts as f64)) as u64
            }
        };
        failures.max(1)
    }
}

/// The term of the Luby sequence at `place`, from 1.
fn luby(mut place: u64) -> u64 {
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn luby_matches_the_published_sequence() {
        let terms: Vec<_> = (1..=15).map(super::luby).collect();
        assert_eq!(terms, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
