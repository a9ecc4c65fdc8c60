use std::hint::select_unpredictable;

use arcwise::{Atom, Brancher, Node, Setup, Trailed};

use super::Grid;
use super::cell_sets::all_cells;
use super::grid::{candidates, is_last};
use crate::rules::ones;

/// Guesses in the cell with two candidates that shares them with the most peers, so that both
/// branches remove much. Failing that, it takes the first cell with the fewest candidates.
#[derive(Clone, Debug)]
pub struct MostEffect {
    grid: Grid,
    /// The cells that were open at the last choice.
    open: Vec<Trailed<u64>>,
    /// The open cells with two candidates.
    pairs: Vec<u64>,
    candidates: Vec<u64>,
    /// Whether a cell with one candidate waits for the search to assign it.
    singles_wait: bool,
}

impl MostEffect {
    /// The brancher for the cells of `grid`.
    pub fn new(grid: &Grid) -> Self {
        let cells = grid.vars().len();
        Self {
            grid: grid.clone(),
            open: Vec::new(),
            pairs: vec![0; cells.div_ceil(64)],
            candidates: vec![0; cells],
            singles_wait: false,
        }
    }

    /// Reads the open cells, and returns how many there are and how many of them are pairs.
    #[inline]
    fn refresh(&mut self, node: &mut Node<'_>) -> (u64, u64) {
        let (mut open_count, mut pair_count) = (0, 0);
        let cells = self.grid.vars().chunks(64).zip(self.candidates.chunks_mut(64));
        for ((&open, pairs), (vars, known)) in self.open.iter().zip(&mut self.pairs).zip(cells) {
            let (known, mut rest, mut many, mut few) = (&mut known[..vars.len()], node.get(open), 0, 0);
            while rest != 0 {
                let (at, bit) = (rest.trailing_zeros() as usize, rest & rest.wrapping_neg());
                rest ^= bit;
                known[at] = candidates(node, vars[at]);
                let others = known[at] & known[at].wrapping_sub(1);
                many |= select_unpredictable(others == 0, 0, bit);
                few |= select_unpredictable(is_last(others), bit, 0);
            }
            node.set(open, many);
            *pairs = many & few;
            open_count += u64::from(many.count_ones());
            pair_count += u64::from(pairs.count_ones());
        }
        (open_count, pair_count)
    }

    /// The open peers of a cell that share a digit with it, with pairs counted twice.
    #[inline]
    fn effect(&self, node: &Node<'_>, index: usize) -> u64 {
        let (digits, mut effect) = (self.candidates[index], 0);
        for (word, ((&open, &pairs), &peers)) in
            self.open.iter().zip(&self.pairs).zip(self.grid.peers(index)).enumerate()
        {
            for bit in ones(node.get(open) & peers) {
                let shares = self.candidates[64 * word + bit] & digits != 0;
                effect += u64::from(shares) << (pairs >> bit & 1);
            }
        }
        effect
    }
}

impl Brancher for MostEffect {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.grid.vars().iter().for_each(|&var| setup.declare(var));
        self.open = all_cells(setup, self.grid.vars().len());
        self.singles_wait = !setup.inference().cascades();
    }

    fn choose(&mut self, node: &mut Node<'_>) -> Option<Atom> {
        if self.singles_wait
            && let Some(&var) = self.grid.vars().iter().find(|&&var| node.is_open(var) && node.is_fixed(var))
        {
            return Some(var.is(node.min(var)));
        }
        let (open_count, pair_count) = self.refresh(node);
        let open = || self.open.iter().map(|&open| node.get(open));
        let pairs = || self.pairs.iter().copied();
        let index = match pair_count {
            0 => members(open()).min_by_key(|&index| self.candidates[index].count_ones()),
            // Where pairs abound or little is open, any guess goes far, so comparing does not pay.
            count if 3 * count > open_count || 2 * open_count < self.candidates.len() as u64 => {
                members(pairs()).next()
            }
            _ => members(pairs()).max_by_key(|&index| self.effect(node, index)),
        }?;
        let var = self.grid.vars()[index];
        Some(var.is(node.min(var)))
    }
}

#[inline]
fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(word, bits)| ones(bits).map(move |bit| 64 * word + bit))
}
