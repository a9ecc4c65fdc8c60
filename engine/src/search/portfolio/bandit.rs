//! Sharing out work among alternatives, by what each has lately gained for it.

/// What was gained fades over this much work, or over this part of all the work so far.
const LEAST_MEMORY: f64 = (1 << 21) as f64;
const MEMORY_PART: f64 = 0.12;

#[derive(Clone, Debug, Default)]
struct Arm {
    /// The work that it is owed.
    credit: f64,
    gain: f64,
    work: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Bandit {
    arms: Vec<Arm>,
    /// How many times its plain share the arm that pays best gets on top.
    greed: f64,
    /// How many gains there have lately been.
    wins: f64,
    pub spent: f64,
}

impl Bandit {
    pub fn new(arms: usize, greed: f64) -> Self {
        Self { arms: vec![Arm::default(); arms], greed, wins: 0.0, spent: 0.0 }
    }

    /// The arm that is owed most among those that are `ready`, and the first of equals.
    pub fn choose(&self, ready: impl Fn(usize) -> bool) -> usize {
        let arms = (0..self.arms.len()).filter(|&arm| ready(arm));
        arms.reduce(|best, arm| if self.arms[arm].credit > self.arms[best].credit { arm } else { best })
            .unwrap_or(0)
    }

    /// Each arm's plain share is its `keenness`.
    pub fn record(&mut self, arm: usize, work: u64, gain: f64, keenness: impl Fn(usize) -> f64) {
        let (work, memory) = (work.max(1) as f64, LEAST_MEMORY.max(MEMORY_PART * self.spent));
        let fade = memory / (memory + work);
        self.arms.iter_mut().for_each(|arm| (arm.gain, arm.work) = (fade * arm.gain, fade * arm.work));
        (self.spent, self.wins) = (self.spent + work, fade * self.wins + f64::from(gain > 0.0));
        let chosen = &mut self.arms[arm];
        (chosen.credit, chosen.gain, chosen.work) =
            (chosen.credit - work, chosen.gain + gain, chosen.work + work);
        let rate = |arm: &Arm| arm.gain / (arm.work + 0.01 * memory);
        let best = self.arms.iter().map(rate).fold(f64::MIN_POSITIVE, f64::max);
        let greed = self.greed * (2.0 * self.wins).min(1.0);
        let share = |(place, arm)| keenness(place) * (1.0 + greed * (rate(arm) / best));
        let shares: Vec<_> = self.arms.iter().enumerate().map(share).collect();
        let total = shares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        self.arms.iter_mut().zip(shares).for_each(|(arm, share)| arm.credit += work * share / total);
    }
}
