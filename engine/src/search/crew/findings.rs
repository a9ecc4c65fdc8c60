//! What the threads of an optimisation have found and proved between them.

use std::sync::Arc;

use crate::propagation::Lemma;
use crate::search::core::Core;
use crate::search::portfolio::{Incumbent, Portfolio, Relaxed};
use crate::search::progress::Proved;

/// The lemmas that may wait for one thread. Any more are lost.
const MOST_WAITING: usize = 1 << 16;

pub(super) struct Findings {
    pub best: Option<Arc<Incumbent>>,
    proved: Proved,
    /// Per thread, what others have learnt about the cost that is being proved.
    mail: Vec<(Vec<Lemma>, Option<Relaxed>)>,
}

impl Findings {
    pub fn new(threads: usize) -> Self {
        Self { best: None, proved: Proved::NOTHING, mail: vec![Default::default(); threads] }
    }

    /// Exchanges all news with one thread, whose own solutions are known already.
    pub fn exchange(&mut self, member: usize, portfolio: &mut Portfolio, core: &mut Core) {
        let (lemmas, relaxed) = portfolio.take_news();
        if portfolio.proved.rank > self.proved.rank {
            self.mail.fill(Default::default());
        }
        self.proved = self.proved.max(portfolio.proved);
        if portfolio.proved.rank == self.proved.rank {
            for (_, (waiting, shown)) in
                self.mail.iter_mut().enumerate().filter(|&(other, _)| other != member)
            {
                waiting.extend(lemmas.iter().take(MOST_WAITING.saturating_sub(waiting.len())).cloned());
                *shown = relaxed.clone().or(shown.take());
            }
        }
        portfolio.catch_up(self.best.clone(), self.proved, core);
        let (lemmas, relaxed) = std::mem::take(&mut self.mail[member]);
        portfolio.hear(&lemmas, relaxed, core);
    }
}
