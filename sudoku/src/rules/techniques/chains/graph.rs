use smallvec::SmallVec;

use super::bit_matrix::{BitMatrix, bits};
use crate::grid::{Cell, Digit, DigitSet};
use crate::rules::{Board, Proof};

/// The matrices grow with the square of this. Only large and nearly empty grids have more.
const MAX_CANDIDATES: usize = 8192;

/// Candidates of which exactly one is true.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Cell(Cell),
    Place(usize, Digit),
}

/// Which kinds of [`Choice`] make links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Links {
    /// Only houses, so that a chain keeps to one digit.
    OneDigit,
    /// Strong links in cells, and weak ones in houses.
    Bivalue,
    Any,
}

impl Links {
    pub(super) fn are_strong_in(self, choice: Choice) -> bool {
        self != if matches!(choice, Choice::Cell(_)) { Self::OneDigit } else { Self::Bivalue }
    }

    fn are_weak_in(self, choice: Choice) -> bool {
        self == Self::Any || matches!(choice, Choice::Place(..))
    }
}

/// A [`Choice`] as it stands in the graph.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) choice: Choice,
    pub(super) size: u16,
    /// The exclusive or of its members, which gives the last one once the others are taken out.
    pub(super) mix: u16,
}

/// The candidates of the open cells as numbered nodes, and the groups that they form.
pub(super) struct Graph<'a> {
    pub(super) board: &'a Board,
    pub(super) nodes: Vec<(Cell, Digit)>,
    pub(super) groups: Vec<Group>,
    /// For each node, its cell's group first.
    pub(super) groups_of: Vec<SmallVec<[u16; 4]>>,
    /// For each group, its nodes.
    pub(super) members: BitMatrix,
    /// For each node, those that are false if it is true.
    pub(super) weak: BitMatrix,
}

impl<'a> Graph<'a> {
    /// The candidates in reading order, unless there are too many.
    pub(super) fn candidates(board: &Board) -> Option<Vec<(Cell, Digit)>> {
        let mut nodes = Vec::with_capacity(256);
        for &cell in board.geometry().cells().iter().filter(|&&cell| board.is_open(cell)) {
            nodes.extend(board.candidates(cell).iter().map(|digit| (cell, digit)));
        }
        (nodes.len() <= MAX_CANDIDATES).then_some(nodes)
    }

    pub(super) fn new(board: &'a Board, nodes: Vec<(Cell, Digit)>, links: Links) -> Self {
        let geometry = board.geometry();
        let (size, cells, houses) = (geometry.size(), geometry.cells().len(), geometry.houses().len());
        // In a search, a placed digit may linger among its peers' candidates. They are no group.
        let placed_in =
            |house| board.cells(house).iter().fold(DigitSet::EMPTY, |all, &cell| all | board.placed(cell));
        let placed: Vec<_> = (0..houses).map(placed_in).collect();
        let mut numbers = vec![u16::MAX; cells + houses * size];
        let mut groups = Vec::with_capacity(numbers.len());
        let mut groups_of = vec![SmallVec::<[u16; 4]>::new(); nodes.len()];
        let mut members = BitMatrix::new(numbers.len(), nodes.len());
        for (node, &(cell, digit)) in nodes.iter().enumerate() {
            let mut join = |key: usize, choice| {
                if numbers[key] == u16::MAX {
                    numbers[key] = groups.len() as u16;
                    groups.push(Group { choice, size: 0, mix: 0 });
                }
                let group: &mut Group = &mut groups[usize::from(numbers[key])];
                (group.size, group.mix) = (group.size + 1, group.mix ^ node as u16);
                members.flip(numbers[key].into(), node);
                groups_of[node].push(numbers[key]);
            };
            join(cell.index(), Choice::Cell(cell));
            for &house in geometry.houses_of(cell).iter().filter(|&&house| !placed[house].contains(digit)) {
                join(cells + house * size + digit.index(), Choice::Place(house, digit));
            }
        }
        let mut weak = BitMatrix::new(nodes.len(), nodes.len());
        for (node, own) in groups_of.iter().enumerate() {
            for &group in own.iter().filter(|&&group| links.are_weak_in(groups[usize::from(group)].choice)) {
                weak.add(node, members.row(group.into()));
            }
            weak.row_mut(node)[node / 64] &= !(1 << (node % 64));
        }
        for set in geometry.short_sets() {
            let inside: Vec<_> = (0..nodes.len()).filter(|&node| set.contains(nodes[node].0)).collect();
            for (a, b) in inside.iter().flat_map(|&a| inside.iter().map(move |&b| (a, b))) {
                if a != b && nodes[a].1 == nodes[b].1 {
                    weak.set(a, b);
                }
            }
        }
        Self { board, nodes, groups, groups_of, members, weak }
    }

    #[inline]
    pub(super) fn groups_of(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.groups_of[node].iter().map(|&group| usize::from(group))
    }

    #[inline]
    pub(super) fn members(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        bits(self.members.row(group))
    }

    /// A node as a target of [`Findings::eliminate`](crate::rules::Findings::eliminate).
    pub(super) fn target(&self, node: usize) -> (Cell, DigitSet) {
        (self.nodes[node].0, self.nodes[node].1.into())
    }

    /// States that a group has no further members.
    pub(super) fn prove(&self, group: usize, proof: &mut Proof) {
        match self.groups[group].choice {
            Choice::Cell(cell) => proof.cell_holds(cell, self.board.candidates(cell)),
            Choice::Place(house, digit) => {
                proof.house_holds(house, digit.into(), self.board.places(house, digit))
            }
        }
    }
}
