use std::collections::VecDeque;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::bit_matrix::{BitMatrix, bits, common, intersects};
use super::graph::{Graph, Links};
use super::narration::{Case, claim, last_of, statement, tell};
use crate::grid::{Cell, Digit};
use crate::rules::{Board, Difficulty, Findings, Proof, Rating, Technique};

/// Strong and weak links in turn, from one candidate being false to another being true. One of the
/// two is true, so whatever clashes with both is false. If the ends see each other, the chain is a
/// loop, and the same holds at each of its weak links.
///
/// It reports, for each candidate that it can remove, a chain of the lowest rating.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    name: &'static str,
    links: Links,
    /// The base ratings of a loop and of an open chain.
    closed: Rating,
    open: Rating,
}

impl Chain {
    /// On one digit.
    pub const X: Self = Self::new("x-chain", Links::OneDigit, 65, 66);
    /// Through cells with two candidates.
    pub const XY: Self = Self::new("xy-chain", Links::Bivalue, 65, 70);
    /// The alternating inference chain, with links of any kind.
    pub const AIC: Self = Self::new("aic", Links::Any, 70, 70);

    const fn new(name: &'static str, links: Links, closed: u8, open: u8) -> Self {
        Self { name, links, closed: Rating::from_tenths(closed), open: Rating::from_tenths(open) }
    }
}

impl Technique for Chain {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("chains")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::Rated(self.closed)
    }

    /// Grows the chains from all starts together, by a strong link at a time.
    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let Some(nodes) = Graph::candidates(board) else { return ControlFlow::Continue(()) };
        let mut search = Search::new(board, nodes, self.links);
        let count = search.strong.len();
        // For each start, what is true if it is false: within the length so far, and only just.
        let mut reached = BitMatrix::new(count, count);
        for (start, partners) in search.strong.iter().enumerate() {
            partners.iter().for_each(|&(partner, _)| reached.flip(start, partner));
        }
        let (mut newest, mut next) = (reached.clone(), reached.clone());
        let onward = search.onward();
        for candidates in (4..).step_by(2) {
            // An open chain is counted with its victim, supposed true and then shown false.
            let (closed, open) = (self.closed.for_chain(candidates), self.open.for_chain(candidates + 2));
            if !found.wants(closed) {
                break;
            }
            found.check_time()?;
            let mut has_grown = false;
            for start in 0..count {
                next.row_mut(start).fill(0);
                bits(onward.row(start)).for_each(|later| next.add(start, newest.row(later)));
                for (new, old) in next.row_mut(start).iter_mut().zip(reached.row_mut(start)) {
                    *new &= !*old;
                    *old |= *new;
                    has_grown |= *new != 0;
                }
            }
            if !has_grown {
                break;
            }
            std::mem::swap(&mut newest, &mut next);
            search.report_loops(&newest, closed, found)?;
            if found.wants(open) {
                search.report_open(&newest, open, found)?;
            }
        }
        ControlFlow::Continue(())
    }
}

struct Search<'a> {
    graph: Graph<'a>,
    /// For each node, its partners in strong links, and their groups.
    strong: Vec<SmallVec<[(usize, usize); 4]>>,
    /// The lowest rating at which each node has been removed.
    removed_at: Vec<Rating>,
}

impl<'a> Search<'a> {
    fn new(board: &'a Board, nodes: Vec<(Cell, Digit)>, links: Links) -> Self {
        let graph = Graph::new(board, nodes, links);
        let mut strong = vec![SmallVec::<[(usize, usize); 4]>::new(); graph.nodes.len()];
        for (node, partners) in strong.iter_mut().enumerate() {
            for index in graph.groups_of(node) {
                let group = graph.groups[index];
                let partner = usize::from(group.mix) ^ node;
                if group.size == 2
                    && links.are_strong_in(group.choice)
                    && partners.iter().all(|old| old.0 != partner)
                {
                    partners.push((partner, index));
                }
            }
        }
        Self { removed_at: vec![Rating::MAX; strong.len()], graph, strong }
    }

    /// For each node, those with a strong link that are false, two links on, if it is false.
    fn onward(&self) -> BitMatrix {
        let count = self.strong.len();
        let (mut onward, mut linked) = (BitMatrix::new(count, count), BitMatrix::new(1, count));
        (0..count).filter(|&node| !self.strong[node].is_empty()).for_each(|node| linked.flip(0, node));
        for start in bits(linked.row(0)) {
            self.strong[start]
                .iter()
                .for_each(|&(partner, _)| onward.add(start, self.graph.weak.row(partner)));
            onward.row_mut(start).iter_mut().zip(linked.row(0)).for_each(|(word, linked)| *word &= linked);
        }
        onward
    }

    /// The nodes that clash with both `a` and `b`.
    fn victims(&self, a: usize, b: usize) -> impl Iterator<Item = usize> + Clone {
        common(self.graph.weak.row(a), self.graph.weak.row(b))
    }

    fn is_news(&self, a: usize, b: usize, rating: Rating) -> bool {
        intersects(self.graph.weak.row(a), self.graph.weak.row(b))
            && self.victims(a, b).any(|victim| rating < self.removed_at[victim])
    }

    fn report_open(&mut self, ends: &BitMatrix, rating: Rating, found: &mut Findings<'_>) -> ControlFlow<()> {
        for start in 0..self.strong.len() {
            for end in bits(ends.row(start)).take_while(|&end| end <= start) {
                if !self.is_news(start, end, rating) {
                    continue;
                }
                let victims: SmallVec<[usize; 16]> = self.victims(start, end).collect();
                let prove = |proof: &mut Proof| self.prove(&self.shortest(start, end), false, proof);
                if start == end {
                    let (cell, digit) = self.graph.nodes[start];
                    found.rated(rating).place(cell, digit, prove)?;
                } else {
                    found
                        .rated(rating)
                        .eliminate(victims.iter().map(|&victim| self.graph.target(victim)), prove)?;
                }
                self.note(&victims, rating);
            }
        }
        ControlFlow::Continue(())
    }

    /// As the scale has it, a loop removes only at its weak links between cells.
    fn report_loops(
        &mut self,
        ends: &BitMatrix,
        rating: Rating,
        found: &mut Findings<'_>,
    ) -> ControlFlow<()> {
        for start in 0..self.strong.len() {
            let on_one_digit =
                |search: &Self, a: usize, b: usize| search.graph.nodes[a].1 == search.graph.nodes[b].1;
            for end in bits(ends.row(start)).take_while(|&end| end < start) {
                if !self.graph.weak.contains(start, end)
                    || !on_one_digit(self, start, end)
                    || !self.is_news(start, end, rating)
                {
                    continue;
                }
                let chain = self.shortest(start, end);
                let joints = chain.windows(2).map(|pair| (pair[0].to, pair[1].from)).chain([(end, start)]);
                let joints = joints.filter(|&(a, b)| a != b && on_one_digit(self, a, b));
                let victims: Vec<_> = joints.flat_map(|(a, b)| self.victims(a, b)).collect();
                let targets = victims.iter().map(|&victim| self.graph.target(victim));
                found.rated(rating).eliminate(targets, |proof| self.prove(&chain, true, proof))?;
                self.note(&victims, rating);
            }
        }
        ControlFlow::Continue(())
    }

    fn note(&mut self, victims: &[usize], rating: Rating) {
        victims.iter().for_each(|&victim| self.removed_at[victim] = self.removed_at[victim].min(rating));
    }

    /// The strong links of a shortest chain from `start` being false to `end` being true.
    fn shortest(&self, start: usize, end: usize) -> Vec<StrongLink> {
        // The link that makes each node true, and the node that makes each false.
        let (mut made_true, mut made_false) = (vec![None; self.strong.len()], vec![None; self.strong.len()]);
        let mut queue = VecDeque::from([start]);
        while let Some(from) = queue.pop_front().filter(|_| made_true[end].is_none()) {
            for &(to, group) in &self.strong[from] {
                if made_true[to].is_some() {
                    continue;
                }
                made_true[to] = Some(StrongLink { from, to, group });
                for next in bits(self.graph.weak.row(to)) {
                    if next != start && made_false[next].is_none() {
                        made_false[next] = Some(to);
                        queue.push_back(next);
                    }
                }
            }
        }
        let mut chain: Vec<_> =
            std::iter::successors(made_true[end], |link| made_true[made_false[link.from]?]).collect();
        chain.reverse();
        chain
    }

    fn prove(&self, chain: &[StrongLink], is_loop: bool, proof: &mut Proof) {
        let (on, off) =
            (|node| statement(&self.graph, node, true), |node| statement(&self.graph, node, false));
        let (Some(first), Some(last)) = (chain.first(), chain.last()) else { return };
        for (index, link) in chain.iter().enumerate() {
            self.graph.prove(link.group, proof);
            proof.link(off(link.from), on(link.to));
            if let Some(next) = chain.get(index + 1).or(is_loop.then_some(first)) {
                proof.link(on(link.to), off(next.from));
            }
        }
        proof.say(|words| {
            let inference = |link: &StrongLink| {
                let (from, to) = (claim(off(link.from), words), claim(on(link.to), words));
                let last = format!("{to} {}", last_of(&self.graph, link.group, words));
                if link.from == first.from { last } else { format!("{from}, so {last}") }
            };
            let (supposition, inferences) =
                (claim(off(first.from), words), chain.iter().map(inference).collect());
            let (start, end) = (claim(on(first.from), words), claim(on(last.to), words));
            let lesson = match (is_loop, first.from == last.to) {
                (true, _) => "That closes a loop, so wherever it passes a digit between two cells that \
                              see each other, one of the two holds that digit"
                    .to_owned(),
                (false, true) => "That contradicts the start".to_owned(),
                (false, false) => format!("Either {start} or {end}"),
            };
            tell(None, &[Case { supposition, inferences, is_plain: true }], Some(&lesson))
        });
    }
}

/// If `from` is false, `to` is true, as the last of `group`.
#[derive(Clone, Copy)]
struct StrongLink {
    from: usize,
    to: usize,
    group: usize,
}
