//! The fraction that a float stands for.

use num_rational::Ratio;

pub(super) type Fraction = Ratio<i128>;

/// How far MiniZinc's own arithmetic and printing may have moved a number.
const NOISE: f64 = 2e-15;
const SHORT_DIGITS: usize = 12;
const SMALL_DENOMINATOR: i128 = 1_000_000;

/// A short decimal if `value` is one up to rounding, so that `0.1 + 0.2` is 3/10. Otherwise a small
/// fraction such as 1/3, or else its digits as they stand. `None` if that takes over 128 bits.
pub(super) fn fraction(value: f64) -> Option<Fraction> {
    let is_near = |fraction: &Fraction| (approximate(*fraction) - value).abs() <= NOISE * value.abs();
    let short = decimal(&format!("{value:.*e}", SHORT_DIGITS - 1)).filter(is_near);
    short.or_else(|| convergents(value).find(is_near)).or_else(|| decimal(&format!("{value:e}")))
}

pub(super) fn approximate(fraction: Fraction) -> f64 {
    *fraction.numer() as f64 / *fraction.denom() as f64
}

/// The value of text such as `-1.25e-3`.
fn decimal(text: &str) -> Option<Fraction> {
    let (digits, exponent) = text.split_once('e')?;
    let (whole, decimals) =
        digits.split_once('.').map_or((digits, ""), |(whole, rest)| (whole, rest.trim_end_matches('0')));
    let exponent = exponent.parse::<i32>().ok()? - decimals.len() as i32;
    let (digits, power) =
        (format!("{whole}{decimals}").parse::<i128>().ok()?, 10_i128.checked_pow(exponent.unsigned_abs())?);
    Some(if exponent < 0 { Fraction::new(digits, power) } else { digits.checked_mul(power)?.into() })
}

/// The ever better fractions of the continued fraction of `value`, while their denominators are small.
fn convergents(value: f64) -> impl Iterator<Item = Fraction> {
    let (mut rest, mut last, mut before) = (value, (1, 0), (0, 1));
    std::iter::from_fn(move || {
        let whole = Some(rest.floor()).filter(|whole| whole.abs() < 1e15)?;
        let next = (whole as i128 * last.0 + before.0, whole as i128 * last.1 + before.1);
        (rest, before, last) = (1.0 / (rest - whole), last, next);
        (next.1 <= SMALL_DENOMINATOR).then(|| Fraction::new(next.0, next.1))
    })
}
