//! Innies and outies. Every house has the same total, so the sums that nearly tile some houses give
//! the total of the cells that they leave out, or of those that stick out.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Arguments;

use super::Parts;
use crate::grid::{Cell, Geometry, House, HouseKind};
use crate::prose::list;

pub(super) const NAME: &str = "innies-and-outies";

/// A longer sum says little, unless its cells share a house.
const MAX_CELLS: usize = 6;

pub(super) fn post(mut sums: Vec<(Vec<Cell>, i64)>, parts: &mut Parts<'_>) {
    let geometry = parts.geometry();
    // Totals can be added only where no cell counts twice.
    let mut covered = HashSet::new();
    sums.retain(|(cells, _)| {
        let own: HashSet<Cell> = cells.iter().copied().collect();
        let is_apart = own.len() == cells.len() && own.is_disjoint(&covered);
        covered.extend(own.into_iter().filter(|_| is_apart));
        is_apart
    });
    let mut sum_of = vec![None; geometry.cells().len()];
    for (number, (cells, _)) in sums.iter().enumerate() {
        cells.iter().for_each(|cell| sum_of[cell.index()] = Some(number));
    }
    let mut known: HashSet<BTreeSet<Cell>> =
        sums.iter().map(|(cells, _)| cells.iter().copied().collect()).collect();
    for houses in areas(geometry) {
        let area: Vec<Cell> = houses.iter().flat_map(|house| house.cells()).copied().collect();
        let (mut is_inside, mut shares) = (vec![false; sum_of.len()], vec![0; sums.len()]);
        for cell in &area {
            is_inside[cell.index()] = true;
            sum_of[cell.index()].into_iter().for_each(|number| shares[number] += 1);
        }
        let is_within = |number: usize| shares[number] == sums[number].0.len();
        let (mut within, mut touching, mut outies) = (0i64, 0i64, Vec::new());
        for (number, (cells, total)) in sums.iter().enumerate().filter(|&(number, _)| shares[number] > 0) {
            touching = touching.saturating_add(*total);
            if is_within(number) {
                within = within.saturating_add(*total);
            } else {
                outies.extend(cells.iter().filter(|cell| !is_inside[cell.index()]));
            }
        }
        let whole = houses.len() as i64 * geometry.numbers().sum::<i64>();
        let mut state = |mut cells: Vec<Cell>, total: i64, most: usize, reason: Arguments<'_>| {
            if (1..=most).contains(&cells.len()) && known.insert(cells.iter().copied().collect()) {
                cells.sort_unstable();
                let (names, rest) = (list(&houses, "and"), list(&cells, "and"));
                let words = format!(
                    "The digits of {names} add up to {whole}, and {reason}, which leaves {total} for {rest}"
                );
                parts.sum(&cells, total, words);
            }
        };
        let most = if houses.len() == 1 { geometry.size() - 1 } else { MAX_CELLS };
        if within > 0 {
            let innies = area.iter().copied().filter(|cell| !sum_of[cell.index()].is_some_and(is_within));
            state(innies.collect(), whole - within, most, format_args!("the sums inside to {within}"));
        }
        if area.iter().all(|cell| sum_of[cell.index()].is_some()) {
            let total = touching.saturating_sub(whole);
            state(outies, total, MAX_CELLS, format_args!("the sums that cover them to {touching}"));
        }
    }
}

/// Houses that do not overlap: each alone, each run of rows or columns, and each two boxes or regions.
fn areas(geometry: &Geometry) -> Vec<Vec<&House>> {
    let of = |kind| geometry.houses().iter().filter(|house| house.kind() == kind).collect::<Vec<_>>();
    let mut areas: Vec<_> = geometry.houses().iter().map(|house| vec![house]).collect();
    let (rows, columns) = (of(HouseKind::Row), of(HouseKind::Column));
    // The lines of one grid of a samurai overlap those of the next.
    for lines in rows.chunks(geometry.size()).chain(columns.chunks(geometry.size())) {
        areas.extend((2..lines.len()).flat_map(|length| lines.windows(length).map(<[_]>::to_vec)));
    }
    for blocks in [of(HouseKind::Box), of(HouseKind::Region)] {
        for (i, &second) in blocks.iter().enumerate() {
            let apart =
                blocks[..i].iter().filter(|first| !first.cells().iter().any(|&cell| second.contains(cell)));
            areas.extend(apart.map(|&first| vec![first, second]));
        }
    }
    areas
}
