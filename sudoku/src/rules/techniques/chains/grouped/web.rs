//! The nodes of grouped chains, and the links between them.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::super::bit_matrix::{BitMatrix, bits};
use super::super::graph::{Choice, Graph, Links};
use super::super::narration::last_of;
use crate::grid::{Cell, Digit, DigitSet};
use crate::rules::{Board, Proof, Statement, Words};

/// The matrices grow with the square of this.
const MAX_NODES: usize = 4096;
/// In a house with more open cells than a classic one has, sets have no more cells than this.
const MOST_OPEN: usize = 9;
const MAX_CELLS_OF_MANY: usize = 3;

type Cells = SmallVec<[Cell; 8]>;

/// The claim that a digit is in one of some cells of a house.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub digit: Digit,
    pub cells: Cells,
}

/// Why one of two nodes is true.
#[derive(Clone)]
pub(super) enum Bond {
    /// Between them, they have all members of this group of the graph.
    Last(usize),
    /// These cells are an almost locked set, and can do without only one digit.
    Set(Cells),
}

/// Which bonds a web has. Cells with two candidates are in both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bonds {
    pub in_houses: bool,
    pub in_sets: bool,
}

pub(super) struct Web<'a> {
    pub graph: Graph<'a>,
    /// The graph's candidates come first, under the same numbers.
    pub nodes: Vec<Node>,
    numbers: HashMap<Node, usize>,
    /// Each bond with its nodes, the simplest first.
    bonds: Vec<(Bond, SmallVec<[usize; 9]>)>,
    /// For each node: those that are true if it is false, those that are false if it is true, and the
    /// candidates among the last.
    pub strong: BitMatrix,
    pub weak: BitMatrix,
    pub victims: BitMatrix,
}

impl<'a> Web<'a> {
    /// Unless it has too many nodes.
    pub fn new(board: &'a Board, bonds: Bonds) -> Option<Self> {
        let graph =
            Graph::new(board, Graph::candidates(board).filter(|own| own.len() < MAX_NODES)?, Links::Any);
        let nodes: Vec<_> =
            graph.nodes.iter().map(|&(cell, digit)| Node { digit, cells: [cell][..].into() }).collect();
        let (numbers, empty) = (nodes.iter().cloned().zip(0..).collect(), BitMatrix::new(0, 0));
        let mut web = Self {
            graph,
            nodes,
            numbers,
            bonds: Vec::new(),
            strong: empty.clone(),
            weak: empty.clone(),
            victims: empty,
        };
        for group in 0..web.graph.groups.len() {
            match web.graph.groups[group].choice {
                Choice::Place(..) if !bonds.in_houses => {}
                _ if web.graph.groups[group].size == 2 => {
                    web.bonds.push((Bond::Last(group), web.graph.members(group).collect()))
                }
                Choice::Place(house, digit) => web.add_splits(group, house, digit),
                Choice::Cell(_) => {}
            }
        }
        for house in (0..board.geometry().houses().len()).filter(|_| bonds.in_sets) {
            let open: Vec<_> =
                board.cells(house).iter().copied().filter(|&cell| board.is_open(cell)).collect();
            let most = if open.len() > MOST_OPEN { MAX_CELLS_OF_MANY } else { open.len().saturating_sub(1) };
            web.add_sets(&mut Cells::new(), DigitSet::EMPTY, &open, most);
        }
        web.bonds.sort_by_key(|(_, nodes)| nodes.len());
        (web.nodes.len() <= MAX_NODES).then(|| web.linked())
    }

    fn node(&mut self, digit: Digit, cells: impl Iterator<Item = Cell>) -> usize {
        let node = Node {
            digit,
            cells: cells.filter(|&cell| self.graph.board.candidates(cell).contains(digit)).collect(),
        };
        *self.numbers.entry(node.clone()).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    /// The ways to cut a digit's places in two, of which each is one cell or lies in another house too.
    fn add_splits(&mut self, group: usize, house: usize, digit: Digit) {
        let (board, geometry) = (self.graph.board, self.graph.board.geometry());
        let places: Cells = board.cells_with(house, digit).collect();
        let others = |cell: Cell| geometry.houses_of(cell).iter().filter(move |&&other| other != house);
        let is_node = |cells: &Cells| {
            cells.len() == 1
                || others(cells[0])
                    .any(|&other| cells.iter().all(|&cell| geometry.houses()[other].contains(cell)))
        };
        for &other in places.iter().flat_map(|&cell| others(cell)) {
            let (inside, outside): (Cells, Cells) =
                places.iter().copied().partition(|&cell| geometry.houses()[other].contains(cell));
            if !outside.is_empty() && is_node(&outside) {
                let nodes = [inside, outside].map(|cells| self.node(digit, cells.into_iter()));
                self.bonds.push((Bond::Last(group), nodes[..].into()));
            }
        }
    }

    /// The almost locked sets of up to `most` cells that are `chosen` and some of `rest`.
    fn add_sets(&mut self, chosen: &mut Cells, digits: DigitSet, rest: &[Cell], most: usize) {
        if chosen.len() > 1 && digits.len() == chosen.len() + 1 {
            let nodes = digits.iter().map(|digit| self.node(digit, chosen.iter().copied())).collect();
            self.bonds.push((Bond::Set(chosen.clone()), nodes));
        }
        for (at, &cell) in rest.iter().enumerate() {
            let more = digits | self.graph.board.candidates(cell);
            if chosen.len() < most && more.len() <= most + 1 && self.nodes.len() <= MAX_NODES {
                chosen.push(cell);
                self.add_sets(chosen, more, &rest[at + 1..], most);
                chosen.pop();
            }
        }
    }

    fn linked(mut self) -> Self {
        let (count, candidates) = (self.nodes.len(), self.graph.nodes.len());
        (self.strong, self.weak) = (BitMatrix::new(count, count), BitMatrix::new(count, count));
        self.victims = BitMatrix::new(count, candidates);
        for (_, nodes) in &self.bonds {
            for (&a, &b) in
                nodes.iter().flat_map(|a| nodes.iter().map(move |b| (a, b))).filter(|(a, b)| a != b)
            {
                self.strong.set(a, b);
            }
        }
        let member = |digit, cell: Cell| self.numbers[&Node { digit, cells: [cell][..].into() }];
        let members: Vec<SmallVec<[usize; 8]>> = self
            .nodes
            .iter()
            .map(|node| node.cells.iter().map(|&cell| member(node.digit, cell)).collect())
            .collect();
        // For each candidate, the nodes that it clashes with.
        let mut clashing = BitMatrix::new(candidates, count);
        for (node, members) in members.iter().enumerate() {
            self.victims.add(node, self.graph.weak.row(members[0]));
            members[1..].iter().for_each(|&member| self.victims.keep(node, self.graph.weak.row(member)));
            bits(self.victims.row(node)).for_each(|victim| clashing.set(victim, node));
        }
        for (node, members) in members.iter().enumerate() {
            self.weak.add(node, clashing.row(members[0]));
            members[1..].iter().for_each(|&member| self.weak.keep(node, clashing.row(member)));
        }
        self
    }

    /// The simplest bond between two nodes that have a strong link, with all its nodes.
    pub fn bond(&self, a: usize, b: usize) -> &(Bond, SmallVec<[usize; 9]>) {
        let joins = |(_, nodes): &&(Bond, SmallVec<[usize; 9]>)| nodes.contains(&a) && nodes.contains(&b);
        self.bonds.iter().find(joins).expect("a strong link has a bond")
    }

    /// States the strong link from `from` being false to `to` being true.
    pub fn prove(&self, from: usize, to: usize, proof: &mut Proof) {
        match &self.bond(from, to).0 {
            Bond::Last(group) => self.graph.prove(*group, proof),
            Bond::Set(cells) => {
                cells.iter().for_each(|&cell| proof.cell_holds(cell, self.graph.board.candidates(cell)))
            }
        }
        proof.link(self.statement(from, false), self.statement(to, true));
    }

    /// An arrow ends at the first cell of a group.
    pub fn statement(&self, node: usize, holds: bool) -> Statement {
        Statement { cell: self.nodes[node].cells[0], digit: self.nodes[node].digit, holds }
    }

    /// `r1c1 or r1c2 is 5`, or `r1c1 and r1c2 are not 5`.
    pub fn claim(&self, node: usize, holds: bool, words: &Words) -> String {
        let (cells, digit) = (&self.nodes[node].cells, words.digit(self.nodes[node].digit));
        match (holds, cells.len()) {
            (true, _) => format!("{} is {digit}", words.any_cell(cells.iter().copied())),
            (false, 1) => format!("{} is not {digit}", cells[0]),
            (false, _) => format!("{} are not {digit}", words.cells(cells.iter().copied())),
        }
    }

    /// That `to` is true, and why, if `from` is false.
    pub fn inference(&self, from: usize, to: usize, words: &Words) -> String {
        let why = match &self.bond(from, to).0 {
            Bond::Last(group) => last_of(&self.graph, *group, words),
            Bond::Set(cells) => {
                let left = self.graph.board.union(cells) - self.nodes[from].digit.into();
                format!("({} then share {})", words.cells(cells.iter().copied()), words.digits(left))
            }
        };
        format!("{} {why}", self.claim(to, true, words))
    }
}
