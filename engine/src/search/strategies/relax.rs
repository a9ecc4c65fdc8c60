//! The fewest wishes to give up, by core-guided search.
//!
//! Each core costs one wish, and is replaced by weaker wishes that together allow one of its members
//! to fail: MaxSAT resolution, as in Narodytska and Bacchus, "Maximum Satisfiability Using
//! Core-Guided MaxSAT Resolution" (2014). So the first solution gives up as few as any can.

use std::collections::HashSet;
use std::convert::Infallible;

use crate::compile::Aim;
use crate::domains::Shape;
use crate::propagation::{Inference, NetworkBuilder, Stopped};
use crate::search::core::{Answer, Core};
use crate::variables::Atom;

#[derive(Clone)]
pub(in crate::search) struct Relaxer {
    /// A copy of its own, since it gains variables and clauses.
    pub core: Core,
    musts: Vec<Atom>,
    wishes: Vec<Atom>,
    /// The cores whose weaker wishes are yet to be made. Cores that share nothing come first.
    cores: Vec<Vec<Atom>>,
}

impl Relaxer {
    /// No atom is both among `musts` and among `wishes`.
    pub fn new(core: Core, musts: Vec<Atom>, wishes: Vec<Atom>) -> Self {
        Self { core, musts, wishes, cores: Vec::new() }
    }

    /// Leaves in its core's domains a solution with the most wishes, unless the musts have none.
    pub fn run(&mut self) -> Result<Answer, Stopped> {
        loop {
            match self.core.solve(&[&self.musts[..], &self.wishes].concat())? {
                Answer::Solution if self.cores.is_empty() => return Ok(Answer::Solution),
                Answer::Solution => self.weaken(),
                Answer::Refuted => {
                    let blamed: HashSet<Atom> = self.core.blame().into_iter().collect();
                    let core: Vec<_> = self.wishes.extract_if(.., |wish| blamed.contains(wish)).collect();
                    if core.is_empty() {
                        return Ok(Answer::Refuted);
                    }
                    self.cores.push(core);
                }
            }
        }
    }

    /// Each member of a core but the first gets the wish that it holds, or else all before it do.
    fn weaken(&mut self) {
        let add = |builder: &mut NetworkBuilder| {
            for core in self.cores.drain(..) {
                let mut all_before = core[0];
                for &member in &core[1..] {
                    let [wish, all] =
                        [(); 2].map(|()| builder.domains.declare(&[0, 1].into(), Shape::Word).at_least(1));
                    builder.clause(&[!wish, member, all_before]);
                    builder.clause(&[!all, member]);
                    builder.clause(&[!all, all_before]);
                    self.wishes.push(wish);
                    all_before = all;
                }
            }
        };
        let Ok(()) = self.core.grow(|network| {
            network.grow(Inference::Learning, add);
            Ok::<_, Infallible>((true, Aim::default()))
        });
    }
}
