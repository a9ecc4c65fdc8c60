//! Products and powers whose result stops at the ends of the engine's range.

use arcwise::{Conflict, Domains, Event, IntVar, Propagator, Setup, Status};

fn capped(value: i128) -> i64 {
    value.clamp(IntVar::MIN.into(), IntVar::MAX.into()) as i64
}

fn bounds(domains: &Domains, var: IntVar) -> [i128; 2] {
    [domains.min(var).into(), domains.max(var).into()]
}

/// Holds `var` between the least and the greatest of `values`, capped.
fn enclose(domains: &mut Domains, var: IntVar, values: impl Iterator<Item = i128>) -> Result<(), Conflict> {
    let (min, max) =
        values.fold((i128::MAX, i128::MIN), |(min, max), value| (min.min(value), max.max(value)));
    domains.set_min(var, capped(min))?;
    domains.set_max(var, capped(max))?;
    Ok(())
}

/// The two factors, and their capped product.
#[derive(Clone)]
pub(super) struct CappedProduct(pub [IntVar; 3]);

impl Propagator for CappedProduct {
    fn attach(&mut self, setup: &mut Setup) {
        self.0.iter().for_each(|&var| setup.watch(var, Event::Bounds));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let [x, y, z] = self.0;
        let ([a, b], [c, d]) = (bounds(domains, x), bounds(domains, y));
        enclose(domains, z, [a * c, a * d, b * c, b * d].into_iter())?;
        if x == y {
            domains.set_min(z, 0)?;
            if domains.max(z) < IntVar::MAX {
                let root = i128::from(domains.max(z).isqrt());
                enclose(domains, x, [-root, root].into_iter())?;
            }
        }
        divide(domains, z, x, y)?;
        divide(domains, z, y, x)?;
        Ok(Status::Unfinished)
    }
}

/// Narrows `factor` to what gives `product` with some value of `other`.
fn divide(domains: &mut Domains, product: IntVar, other: IntVar, factor: IntVar) -> Result<(), Conflict> {
    // A bound at the cap is none, and this is beyond any product.
    const FAR: i128 = 1 << 126;
    let ([min, max], [first, last]) = (bounds(domains, product), bounds(domains, other));
    if (min..=max).contains(&0) && (first..=last).contains(&0) {
        return Ok(());
    }
    let (min, max) = (
        if min == IntVar::MIN.into() { -FAR } else { min },
        if max == IntVar::MAX.into() { FAR } else { max },
    );
    let positive = (last > 0).then(|| (min, max, first.max(1), last));
    let negative = (first < 0).then(|| (-max, -min, (-last).max(1), -first));
    let quotients = positive.into_iter().chain(negative).map(|(min, max, small, large)| {
        [
            -(-min).div_euclid(if min > 0 { large } else { small }),
            max.div_euclid(if max < 0 { large } else { small }),
        ]
    });
    enclose(domains, factor, quotients.filter(|[least, most]| least <= most).flatten())
}

/// The base, the exponent, and the capped power. A negative exponent gives `1 div base^-exponent`.
#[derive(Clone)]
pub(super) struct CappedPower(pub [IntVar; 3]);

impl Propagator for CappedPower {
    fn attach(&mut self, setup: &mut Setup) {
        self.0.iter().for_each(|&var| setup.watch(var, Event::Bounds));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        // The extremes lie at the ends, next to them for the other parity, or around zero.
        let [bases, exponents] = [self.0[0], self.0[1]].map(|var| {
            let [min, max] = bounds(domains, var);
            [min, min + 1, -2, -1, 0, 1, max - 1, max].map(|value| value.clamp(min, max))
        });
        let powers = bases.into_iter().flat_map(|base| exponents.map(|exponent| power(base, exponent)));
        enclose(domains, self.0[2], powers.flatten())?;
        Ok(Status::Unfinished)
    }
}

fn power(base: i128, exponent: i128) -> Option<i128> {
    // Past 64, only the exponent's parity tells in a capped result.
    let times = exponent.abs().min(64 + exponent.abs() % 2);
    let power = base.saturating_pow(times as u32);
    if exponent < 0 { 1_i128.checked_div(power) } else { Some(power) }
}
