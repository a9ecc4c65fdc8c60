//! Scales and their ticks.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Nanoseconds,
    Count,
}

/// A logarithmic scale over whole decades. Zero, if it occurs, has its own tick below 1.
pub(super) struct LogAxis {
    unit: Unit,
    /// The exponents of the ends, where -1 stands for zero.
    low: i32,
    high: i32,
}

impl LogAxis {
    pub fn covering(unit: Unit, values: impl Iterator<Item = f64>) -> Self {
        let exponents = values.map(exponent).map(|exponent| (exponent, exponent));
        let (low, high) = exponents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let low = low.floor() as i32;
        Self { unit, low, high: (high.ceil() as i32).max(low + 1) }
    }

    /// The place of `value`, from 0 at the bottom to 1 at the top.
    pub fn place(&self, value: f64) -> f64 {
        (exponent(value) - f64::from(self.low)) / f64::from(self.high - self.low)
    }

    /// The place and label of each decade.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        (self.low..=self.high).map(|power| match u32::try_from(power) {
            Ok(power) => (self.place(10f64.powi(power as i32)), self.label(power as usize)),
            Err(_) => (0.0, "0".into()),
        })
    }

    /// The places of 2 to 9 times each decade, unless they would crowd the axis.
    pub fn minor_ticks(&self) -> impl Iterator<Item = f64> {
        let decades = (self.low.max(0)..self.high).filter(|_| self.high - self.low <= 7);
        decades
            .flat_map(move |power| (2..10).map(move |times| self.place(f64::from(times) * 10f64.powi(power))))
    }

    fn label(&self, power: usize) -> String {
        let units: &[&str] = match self.unit {
            Unit::Nanoseconds => &[" ns", " µs", " ms", " s"],
            Unit::Count => &["", " k", " M", " G", " T"],
        };
        let unit = (power / 3).min(units.len() - 1);
        format!("1{}{}", "0".repeat(power - 3 * unit), units[unit])
    }
}

fn exponent(value: f64) -> f64 {
    if value < 1.0 { value - 1.0 } else { value.log10() }
}

/// The least of 1, 2, 5, 10, 20, … that covers `total` in `steps` steps.
pub(super) fn round_step(total: usize, steps: usize) -> usize {
    let power = 10usize.pow((total / steps).max(1).ilog10());
    [1, 2, 5].into_iter().map(|times| times * power).find(|&step| total <= steps * step).unwrap_or(10 * power)
}
