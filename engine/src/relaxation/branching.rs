//! Which fractional column to split: the one that has moved the bound most, both ways.

/// A value this near a whole number counts as one.
pub(super) const WHOLE: f64 = 1e-5;

#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, sample: f64) {
        (self.total, self.count) = (self.total + sample, self.count + 1.0);
    }

    /// With `prior` as half a sample.
    fn with(self, prior: f64) -> f64 {
        (self.total + prior / 2.0) / (self.count + 0.5)
    }
}

#[derive(Clone, Copy)]
struct Trial {
    column: usize,
    up: bool,
    distance: f64,
    bound: f64,
}

/// Per column and direction, what the bound has gained for each unit that the column was moved.
#[derive(Clone, Default)]
pub(super) struct PseudoCosts {
    gains: Vec<[Mean; 2]>,
    overall: Mean,
    trial: Option<Trial>,
}

impl PseudoCosts {
    /// The column, and whether to try it upwards first. `None` if all `values` are whole.
    pub fn choose(&mut self, values: &[f64], bounds: &[[i64; 2]], bound: f64) -> Option<(usize, bool)> {
        self.gains.resize(values.len(), Default::default());
        let (prior, mut best, mut most) = (self.overall.with(1.0), None, (false, 0.0));
        for (column, (&value, &[min, max])) in values.iter().zip(bounds).enumerate() {
            if value < min as f64 + WHOLE || value > max as f64 - WHOLE {
                continue;
            }
            let (part, [down, up]) = (value - value.floor(), self.gains[column]);
            let score = (down.with(prior) * part).max(1e-6 * prior)
                * (up.with(prior) * (1.0 - part)).max(1e-6 * prior);
            // Splitting a wide variable seldom settles anything.
            if (WHOLE..1.0 - WHOLE).contains(&part) && (max - min == 1, score) > most {
                (best, most) = (Some((column, part)), (max - min == 1, score));
            }
        }
        let (column, part) = best?;
        let up = part >= 0.3;
        self.trial = Some(Trial { column, up, distance: if up { 1.0 - part } else { part }, bound });
        Some((column, up))
    }

    /// Takes note of the bound that the latest choice led to.
    pub fn observe(&mut self, bound: f64) {
        if let Some(Trial { column, up, distance, bound: before }) = self.trial.take() {
            let gain = (bound - before).max(0.0) / distance.max(0.05);
            self.gains[column][usize::from(up)].add(gain);
            self.overall.add(gain);
        }
    }

    pub fn forget_choice(&mut self) {
        self.trial = None;
    }
}
