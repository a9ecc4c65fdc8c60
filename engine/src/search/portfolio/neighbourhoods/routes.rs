//! Freeing stretches of the routes that pass near one node, and keeping every other arc.

use crate::outline::{Outline, RoadMap};
use crate::random::Random;
use crate::search::portfolio::scene::Incumbent;
use crate::variables::Atom;

/// The arcs of `current` that are kept, and the possible ones that take their place.
pub(super) fn cut_routes(
    outline: &Outline,
    current: &Incumbent,
    size: usize,
    random: &mut Random,
) -> [Vec<Atom>; 2] {
    let (mut kept, mut open) = (Vec::new(), Vec::new());
    let is_used = |atom: Atom| atom.holds_for(current.values[atom.index()]);
    let chosen = random.below(outline.road_maps.len() as u64) as usize;
    for (place, map) in outline.road_maps.iter().enumerate() {
        let arcs = || {
            map.exits
                .iter()
                .enumerate()
                .flat_map(|(tail, exits)| exits.iter().map(move |&(head, used)| (tail, head, used)))
        };
        let used: Vec<_> = arcs().filter(|arc| is_used(arc.2)).collect();
        let is_free = if place == chosen || random.one_in(2) {
            stretches(map, &used, outline, size, random)
        } else {
            vec![false; map.exits.len()]
        };
        // An arc is free with its tail. The depot has many, so those go with their heads.
        let is_cut = |tail, head: usize| if Some(tail) == map.depot { is_free[head] } else { is_free[tail] };
        kept.extend(used.iter().filter(|arc| !is_cut(arc.0, arc.1)).map(|arc| arc.2));
        open.extend(arcs().filter(|arc| is_free[arc.0]).map(|arc| arc.2));
    }
    [kept, open]
}

fn stretches(
    map: &RoadMap,
    used: &[(usize, usize, Atom)],
    outline: &Outline,
    size: usize,
    random: &mut Random,
) -> Vec<bool> {
    let (nodes, mut below) = (map.exits.len(), |bound: usize| random.below(bound as u64) as usize);
    let (mut before, mut after) = (Vec::from_iter(0..nodes), Vec::from_iter(0..nodes));
    used.iter().for_each(|&(tail, head, _)| (after[tail], before[head]) = (head, tail));
    let centre = below(nodes);
    let priced = map.exits[centre]
        .iter()
        .map(|&(head, arc)| (outline.tastes.price_of(arc, &outline.root), below(nodes), head));
    let mut near: Vec<_> = priced.collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let (mut is_free, mut left, longest) = (vec![false; nodes], size, [2, 3, 5, 8, size][below(5)]);
    for node in [centre].into_iter().chain(near.into_iter().map(|near| near.2)).chain(0..nodes) {
        let length = 2 + below(longest);
        let first = (0..1 + below(length - 1))
            .fold(node, |node, _| if Some(node) == map.depot { node } else { before[node] });
        let first = if Some(first) == map.depot { node } else { first };
        for node in std::iter::successors(Some(first), |&node| Some(after[node])).take(length) {
            if left == 0 {
                return is_free;
            } else if Some(node) == map.depot {
                break;
            }
            left -= usize::from(!std::mem::replace(&mut is_free[node], true));
        }
    }
    is_free
}
