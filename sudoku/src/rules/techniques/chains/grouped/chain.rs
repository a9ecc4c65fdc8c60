use std::ops::ControlFlow;

use super::super::bit_matrix::{BitMatrix, bits, common, intersects};
use super::super::narration::{Case, tell};
use super::web::{Bonds, Web};
use crate::rules::{Board, Difficulty, Findings, Proof, Rating, Technique};

const IN_HOUSES: Bonds = Bonds { in_houses: true, in_sets: false };
const IN_SETS: Bonds = Bonds { in_houses: false, in_sets: true };
const ANY: Bonds = Bonds { in_houses: true, in_sets: true };
const LOOP: &str =
    "That closes a loop, so each of its links holds in just one way, and its sets keep their other digits";

/// An alternating [`Chain`](crate::rules::Chain) whose links may join groups of cells: the places of a digit
/// where two houses cross, or in an almost locked set (ALS). That is some cells of a house with one digit
/// more than cells, so that if it loses one digit, it holds all the others.
///
/// It reports, for each candidate that it can remove, a chain with the fewest links.
#[derive(Clone, Copy, Debug)]
pub struct GroupedChain {
    name: &'static str,
    bonds: Bonds,
    /// The fewest and the most strong links, and the rating of the fewest.
    lengths: (usize, usize),
    tenths: u8,
}

impl GroupedChain {
    /// Two sets, joined by one digit or by two.
    pub const ALS_XZ: Self = Self { name: "als-xz", bonds: IN_SETS, lengths: (2, 2), tenths: 71 };
    /// Three sets.
    pub const ALS_XY_WING: Self = Self { name: "als-xy-wing", bonds: IN_SETS, lengths: (3, 3), tenths: 74 };
    /// Four sets or more.
    pub const ALS_CHAIN: Self = Self { name: "als-chain", bonds: IN_SETS, lengths: (4, 16), tenths: 77 };
    /// The links of a plain chain, and groups where two houses cross.
    pub const AIC: Self = Self { name: "grouped-aic", bonds: IN_HOUSES, lengths: (2, 32), tenths: 72 };
    /// Those and sets.
    pub const ALS_AIC: Self = Self { name: "als-aic", bonds: ANY, lengths: (2, 16), tenths: 76 };
}

impl Technique for GroupedChain {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some(if self.bonds.in_houses { "grouped-chains" } else { "almost-locked-sets" })
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::estimated(self.tenths)
    }

    /// Grows the chains from all starts together, by a strong link at a time.
    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let Some(web) = Web::new(board, self.bonds) else { return ControlFlow::Continue(()) };
        let (count, (fewest, most)) = (web.nodes.len(), self.lengths);
        let mut onward = BitMatrix::new(count, count);
        (0..count).for_each(|node| {
            bits(web.weak.row(node)).for_each(|next| onward.add(node, web.strong.row(next)))
        });
        let (layers, removed) = (vec![web.strong.clone()], BitMatrix::new(1, web.graph.nodes.len()));
        let (mut search, mut reached) =
            (Search { web: &web, onward, layers, removed }, BitMatrix::new(count, count));
        for length in 2..=most {
            let rating = Rating::from_tenths(self.tenths).plus(length.saturating_sub(fewest));
            if !found.wants(rating) || !search.grow((length >= fewest).then_some(&mut reached), found)? {
                break;
            } else if length >= fewest {
                search.report(true, found.rated(rating))?;
                search.report(false, found)?;
            }
        }
        ControlFlow::Continue(())
    }
}

struct Search<'a> {
    web: &'a Web<'a>,
    /// For each node, those that are true two links on, if it is true.
    onward: BitMatrix,
    /// For each number of strong links and each start, what is true if the start is false.
    layers: Vec<BitMatrix>,
    removed: BitMatrix,
}

impl Search<'_> {
    /// Adds a layer, without what was `reached` before. False if it is empty.
    fn grow(&mut self, mut reached: Option<&mut BitMatrix>, found: &Findings<'_>) -> ControlFlow<(), bool> {
        let (count, last) = (self.web.nodes.len(), &self.layers[self.layers.len() - 1]);
        let (mut next, mut has_grown) = (BitMatrix::new(count, count), false);
        for start in 0..count {
            found.check_time()?;
            bits(last.row(start)).for_each(|node| next.add(start, self.onward.row(node)));
            if let Some(reached) = &mut reached {
                next.row_mut(start).iter_mut().zip(reached.row(start)).for_each(|(new, old)| *new &= !old);
                reached.add(start, next.row(start));
            }
            has_grown |= next.row(start).iter().any(|&word| word != 0);
        }
        self.layers.push(next);
        ControlFlow::Continue(has_grown)
    }

    /// The strong links, each from its false node to its true one. Small nodes come first, and so are preferred.
    fn chain(&self, start: usize, mut end: usize) -> Vec<(usize, usize)> {
        let mut chain = Vec::new();
        for layer in self.layers.iter().rev().skip(1) {
            let leads_on = |&node: &usize| self.onward.contains(node, end);
            let before = bits(layer.row(start)).find(leads_on).expect("each layer grew from the last");
            let from = common(self.web.weak.row(before), self.web.strong.row(end)).next();
            chain.push((from.expect("two links lead there"), end));
            end = before;
        }
        chain.push((start, end));
        chain.reverse();
        chain
    }

    fn report(&mut self, loops: bool, found: &mut Findings<'_>) -> ControlFlow<()> {
        let web = self.web;
        // Nodes with few cells come early, so both ends are among the first that will do.
        for end in 0..web.nodes.len() {
            found.check_time()?;
            for start in bits(self.layers[self.layers.len() - 1].row(end)).take_while(|&start| start <= end) {
                if loops != web.weak.contains(start, end)
                    || !loops && !intersects(web.victims.row(start), web.victims.row(end))
                {
                    continue;
                }
                let between = |a: usize, b: usize| common(web.victims.row(a), web.victims.row(b));
                let is_news = |victim: usize| !self.removed.contains(0, victim);
                if !loops && !between(start, end).any(is_news) {
                    continue;
                }
                let (chain, mut victims) = (self.chain(end, start), Vec::from_iter(between(start, end)));
                if loops {
                    victims.extend(chain.windows(2).flat_map(|pair| between(pair[0].1, pair[1].0)));
                    for &(from, to) in &chain {
                        let locked = web.bond(from, to).1.iter().filter(|&&node| node != from && node != to);
                        victims.extend(locked.flat_map(|&node| bits(web.victims.row(node))));
                    }
                }
                if victims.iter().copied().any(is_news) {
                    let targets = victims.iter().map(|&victim| web.graph.target(victim));
                    found.eliminate(targets, |proof| prove(web, &chain, loops, proof))?;
                    victims.iter().for_each(|&victim| self.removed.set(0, victim));
                }
            }
        }
        ControlFlow::Continue(())
    }
}

fn prove(web: &Web<'_>, chain: &[(usize, usize)], is_loop: bool, proof: &mut Proof) {
    let (start, end) = (chain[0].0, chain[chain.len() - 1].1);
    for (at, &(from, to)) in chain.iter().enumerate() {
        web.prove(from, to, proof);
        if let Some(next) = chain.get(at + 1).map(|link| link.0).or(is_loop.then_some(start)) {
            proof.link(web.statement(to, true), web.statement(next, false));
        }
    }
    proof.say(|words| {
        let inference = |(at, &(from, to)): (usize, &(usize, usize))| match at {
            0 => web.inference(from, to, words),
            _ => format!("{}, so {}", web.claim(from, false, words), web.inference(from, to, words)),
        };
        let inferences = chain.iter().enumerate().map(inference).collect();
        let lesson = match (is_loop, start == end) {
            (true, _) => LOOP.to_owned(),
            (false, true) => {
                format!("That contradicts the start, and shows that {}", web.claim(end, true, words))
            }
            (false, false) => {
                format!("Either {}, or {}", web.claim(start, true, words), web.claim(end, true, words))
            }
        };
        tell(
            None,
            &[Case { supposition: web.claim(start, false, words), inferences, is_plain: false }],
            Some(&lesson),
        )
    });
}
