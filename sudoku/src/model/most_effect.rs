use std::hint::select_unpredictable;

use arcwise::{Atom, Brancher, Node, Setup, Trailed};

use super::Grid;
use super::cell_sets::all_cells;
use super::grid::{candidates, is_last};
use crate::rules::ones;

/// Guesses in the cell with two candidates that shares them with the most peers, so that both
/// branches remove much. Failing that, or where little is open, it takes the first cell with
/// the fewest candidates.
#[derive(Clone, Debug)]
pub struct MostEffect {
    grid: Grid,
    /// The cells that were open when they were last read.
    open: Vec<Trailed<u64>>,
    /// Whether they are less than three in five, so that the first pair will do.
    is_late: Trailed<bool>,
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
            is_late: Trailed::default(),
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

    /// The first cell with the fewest candidates. It reads no further than the first pair.
    #[inline]
    fn smallest(&self, node: &mut Node<'_>) -> Option<usize> {
        let vars = self.grid.vars();
        for (word, (&open, vars)) in self.open.iter().zip(vars.chunks(64)).enumerate() {
            let mut cells = node.get(open);
            let pair = ones(cells).find(|&bit| {
                let digits = candidates(node, vars[bit]);
                let others = digits & digits.wrapping_sub(1);
                cells ^= u64::from(others == 0) << bit;
                others.is_power_of_two()
            });
            node.set(open, cells);
            if let Some(bit) = pair {
                return Some(64 * word + bit);
            }
        }
        members(self.open.iter().map(|&open| node.get(open)))
            .min_by_key(|&index| candidates(node, vars[index]).count_ones())
    }

    #[inline]
    fn most_effective(&mut self, node: &mut Node<'_>) -> Option<usize> {
        let (open_count, pair_count) = self.refresh(node);
        let is_late = 5 * open_count < 3 * self.candidates.len() as u64;
        node.set(self.is_late, is_late);
        let mut pairs = members(self.pairs.iter().copied());
        match pair_count {
            0 => self.smallest(node),
            // Where pairs abound or little is open, any guess goes far, so comparing does not pay.
            _ if 3 * pair_count > open_count || is_late => pairs.next(),
            _ => pairs.max_by_key(|&index| self.effect(node, index)),
        }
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
        self.is_late = setup.trailed(false);
        self.singles_wait = !setup.inference().cascades();
    }

    fn choose(&mut self, node: &mut Node<'_>) -> Option<Atom> {
        if self.singles_wait
            && let Some(&var) = self.grid.vars().iter().find(|&&var| node.is_open(var) && node.is_fixed(var))
        {
            return Some(var.is(node.min(var)));
        }
        let index = if node.get(self.is_late) { self.smallest(node) } else { self.most_effective(node) }?;
        let var = self.grid.vars()[index];
        Some(var.is(node.min(var)))
    }
}

#[inline]
fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(word, bits)| ones(bits).map(move |bit| 64 * word + bit))
}
