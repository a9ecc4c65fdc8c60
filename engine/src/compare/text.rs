//! Numbers for people, and users' text made safe for each format.

use std::fmt::{self, Write};
use std::time::Duration;

/// Text on one line, which cannot steer a terminal.
pub(super) struct Line<'a>(pub &'a str);

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| f.write_char(printable(c)))
    }
}

/// Text for an element or an attribute of HTML or SVG.
pub(super) struct Markup<'a>(pub &'a str);

impl fmt::Display for Markup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            c => f.write_char(printable(c)),
        })
    }
}

/// XML has no way to write most control characters, nor the last two of the first plane.
fn printable(c: char) -> char {
    if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c }
}

/// At most `limit` characters of `text`, which loses its middle if need be.
pub(super) fn shorten(text: &str, limit: usize) -> String {
    let length = text.chars().count();
    if length <= limit {
        return text.to_owned();
    }
    let head = limit / 2;
    text.chars().take(head).chain(['…']).chain(text.chars().skip(length + head + 1 - limit)).collect()
}

/// `1,234,567`.
pub(super) fn count(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", self::count(count / 1000), count % 1000),
    }
}

/// A time to three significant digits.
pub(super) fn time(time: Duration) -> String {
    let mut value = time.as_secs_f64() * 1e9;
    let mut unit = "ns";
    for larger in ["µs", "ms", "s"] {
        if value >= 999.5 {
            (value, unit) = (value / 1000.0, larger);
        }
    }
    let decimals = if unit == "ns" { 0 } else { usize::from(value < 99.95) + usize::from(value < 9.995) };
    format!("{value:.decimals$} {unit}")
}

/// A share, which is `0%` or `100%` only if it is exactly that.
pub(super) fn percent(part: usize, whole: usize) -> String {
    match part {
        0 => "0%".into(),
        _ if part == whole => "100%".into(),
        _ => format!("{:.1}%", (100.0 * part as f64 / whole as f64).clamp(0.1, 99.9)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_carries_into_the_next_unit() {
        let shown = [0, 999, 1_000, 9_996, 99_949, 999_600, 1_234_000_000, 4_000_000_000_000]
            .map(|nanos| time(Duration::from_nanos(nanos)));
        assert_eq!(shown, ["0 ns", "999 ns", "1.00 µs", "10.0 µs", "99.9 µs", "1.00 ms", "1.23 s", "4000 s"]);
    }

    #[test]
    fn a_rare_exception_is_not_rounded_away() {
        assert_eq!([1, 99_999].map(|part| percent(part, 100_000)), ["0.1%", "99.9%"]);
    }

    #[test]
    fn long_names_keep_both_ends() {
        assert_eq!(shorten("collection.txt:12", 9), "coll…t:12");
        assert_eq!(count(1_002_030), "1,002,030");
    }
}
