//! Of some flags that exclude each other in pairs, at most one is set.

use crate::propagation::Lists;
use crate::relaxation::pool::Pool;
use crate::relaxation::program::Row;
use crate::relaxation::sum::Sum;

/// The longest row whose pairs are listed, and the most pairs in all.
const LONGEST_ROW: usize = 32;
const MOST_PAIRS: usize = 1 << 20;
const LEAST_VIOLATION: f64 = 0.05;
const MOST_CUTS: usize = 200;

/// A column of 0 or 1 is twice its number, and its opposite is one more.
type Flag = u32;

/// Per flag, those that a row forbids beside it, in ascending order.
fn rivals(pool: &Pool, root: &[[i64; 2]]) -> Lists<Flag> {
    let mut pairs = Vec::new();
    let is_on_flags = |row: &&Row| {
        row.terms.len() <= LONGEST_ROW && row.terms.iter().all(|term| root[term.0 as usize] == [0, 1])
    };
    for row in pool.program.rows.iter().filter(is_on_flags) {
        for (sign, limit) in [(1, row.range[1]), (-1, -row.range[0])] {
            let room = limit - row.terms.iter().map(|term| (sign * term.1).min(0)).sum::<i64>();
            let flags = || {
                row.terms
                    .iter()
                    .map(|&(column, weight)| (2 * column + u32::from(sign * weight < 0), weight.abs()))
            };
            for (flag, weight) in flags().filter(|&(_, weight)| (weight + row.scale as i64) > room) {
                pairs.extend(
                    flags()
                        .filter(|other| other.0 != flag && weight + other.1 > room)
                        .map(|other| (flag, other.0)),
                );
            }
        }
        if pairs.len() > MOST_PAIRS {
            break;
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    Lists::collect(2 * root.len(), pairs.iter().copied())
}

/// Grows a clique from each fractional flag, by the rivals with the highest values first.
pub(in crate::relaxation) fn clique_cuts(pool: &mut Pool, root: &[[i64; 2]]) -> Vec<Row> {
    let rivals = rivals(pool, root);
    let value = |flag: Flag| (pool.values[flag as usize / 2] - f64::from(flag % 2)).abs();
    let (mut cuts, mut is_used, mut work) =
        (Vec::new(), vec![false; 2 * root.len()], 30 * rivals.items().len());
    for seed in (0..2 * root.len() as Flag).filter(|&flag| (0.1..0.9).contains(&value(flag))) {
        let mut candidates = if is_used[seed as usize] || cuts.len() == MOST_CUTS {
            continue;
        } else {
            rivals.get(seed as usize).to_vec()
        };
        candidates.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
        let mut clique = vec![seed];
        while let Some(flag) = candidates.pop() {
            work += 20 * candidates.len();
            candidates.retain(|other| rivals.get(flag as usize).binary_search(other).is_ok());
            clique.push(flag);
        }
        if clique.iter().map(|&flag| value(flag)).sum::<f64>() > 1.0 + LEAST_VIOLATION {
            let terms = clique.iter().map(|&flag| (flag / 2, 1 - 2 * i128::from(flag % 2))).collect();
            let opposites = clique.iter().filter(|&flag| flag % 2 == 1).count() as i64;
            cuts.extend(Row::at_most_zero(Sum { terms, ..Sum::constant(opposites - 1) }, root));
            clique.iter().for_each(|&flag| is_used[flag as usize] = true);
        }
    }
    pool.simplex.work += work + pool.program.size();
    cuts
}
