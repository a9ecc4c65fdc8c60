mod intervals;
mod optional;
mod reservoir;
mod resources;

use arcwise::{Atom, IntVar};

fn atoms(flags: &[IntVar]) -> Vec<Atom> {
    flags.iter().map(|flag| flag.at_least(1)).collect()
}

/// The values whose flag is set.
fn present(values: &[i64], flags: &[i64]) -> Vec<i64> {
    values.iter().zip(flags).filter(|&(_, &flag)| flag == 1).map(|(&value, _)| value).collect()
}
