use std::fmt;

/// How much reasoning a search does between decisions. Each level works with any propagator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Inference {
    /// [`Mac`](Self::Mac) where the search follows [branchers](crate::Search::branch), and
    /// [`Learning`](Self::Learning) where it is the solver's own. Counting and listing go over
    /// to `Mac` once solutions prove plentiful.
    #[default]
    Auto,
    /// Checks a constraint only once the search has assigned all its variables.
    Backtrack,
    /// Runs the constraints of the variable just assigned, once each, with no cascade.
    ForwardChecking,
    /// Maintains arc consistency: propagates to a fixpoint at every node.
    Mac,
    /// On top of [`Mac`](Self::Mac), tries every value at every node, and removes those that
    /// fail by propagation alone (singleton arc consistency).
    Probing,
    /// On top of [`Mac`](Self::Mac), learns a nogood from each conflict and jumps back to its
    /// cause (lazy clause generation).
    Learning,
    /// [`Learning`](Self::Learning) and [`Mac`](Self::Mac) in turns, with or without branchers.
    /// Whichever gets further for its [work](crate::Statistics::work) has nearly all the time.
    /// This is the level of [`Search::new`](crate::Search::new).
    Adaptive,
}

impl Inference {
    /// Whether one propagator's changes wake others.
    pub fn cascades(self) -> bool {
        !matches!(self, Self::Backtrack | Self::ForwardChecking)
    }
}

impl fmt::Display for Inference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Adaptive => "adaptive",
            Self::Auto => "auto",
            Self::Learning => "learning",
            Self::Backtrack => "backtrack",
            Self::ForwardChecking => "forward-checking",
            Self::Mac => "mac",
            Self::Probing => "probing",
        })
    }
}
