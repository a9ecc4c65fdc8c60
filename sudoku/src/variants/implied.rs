//! Innies and outies. Every house has the same total, so the sums that nearly tile some houses give
//! the total of the cells that they leave out, or of those that stick out.

use std::collections::{BTreeSet, HashSet};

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
    let mut known: HashSet<BTreeSet<Cell>> =
        sums.iter().map(|(cells, _)| cells.iter().copied().collect()).collect();
    for houses in areas(geometry) {
        let area: BTreeSet<Cell> = houses.iter().flat_map(|house| house.cells()).copied().collect();
        let whole = (houses.len() * (1..=geometry.size()).sum::<usize>()) as i64;
        let (mut innies, mut outies) = (area.clone(), BTreeSet::new());
        let (mut within, mut touching) = (0i64, 0i64);
        for (cells, total) in sums.iter().filter(|(cells, _)| cells.iter().any(|cell| area.contains(cell))) {
            touching = touching.saturating_add(*total);
            outies.extend(cells.iter().filter(|cell| !area.contains(cell)));
            if cells.iter().all(|cell| area.contains(cell)) {
                within = within.saturating_add(*total);
                innies.retain(|cell| !cells.contains(cell));
            }
        }
        let names = list(&houses, "and");
        let mut state = |cells: BTreeSet<Cell>, total: i64, most: usize, reason: String| {
            let listed: Vec<Cell> = cells.iter().copied().collect();
            if (1..=most).contains(&cells.len()) && known.insert(cells) {
                let rest = list(&listed, "and");
                let words = format!(
                    "The digits of {names} add up to {whole}, and {reason}, which leaves {total} for {rest}"
                );
                parts.sum(&listed, total, words);
            }
        };
        let most = if houses.len() == 1 { geometry.size() - 1 } else { MAX_CELLS };
        if within > 0 {
            state(innies, whole - within, most, format!("the sums inside to {within}"));
        }
        if area.iter().all(|cell| covered.contains(cell)) {
            state(
                outies,
                touching.saturating_sub(whole),
                MAX_CELLS,
                format!("the sums that cover them to {touching}"),
            );
        }
    }
}

/// Houses that do not overlap: each alone, each run of rows or columns, and each two boxes or regions.
fn areas(geometry: &Geometry) -> Vec<Vec<&House>> {
    let of = |kind| geometry.houses().iter().filter(|house| house.kind() == kind).collect::<Vec<_>>();
    let mut areas: Vec<_> = geometry.houses().iter().map(|house| vec![house]).collect();
    for lines in [of(HouseKind::Row), of(HouseKind::Column)] {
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
