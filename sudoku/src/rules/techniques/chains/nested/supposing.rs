//! Following every supposition with the help of further techniques, and reporting the shortest arguments.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::super::argument::{Argument, Best, report};
use super::super::canonical;
use super::super::consequences::{Consequences, Fact};
use super::super::graph::{Graph, Links};
use super::trail::{Setting, Trail};
use crate::rules::{Board, Difficulty, Findings, Proof, Rating, Technique};

/// The work grows with the third power of this, or a higher one.
const MAX_CANDIDATES: usize = 729;

pub(crate) struct Supposing {
    name: &'static str,
    base: Rating,
    /// The first of these that finds anything has all its findings taken.
    further: Vec<Arc<dyn Technique>>,
    is_last_resort: bool,
    /// Whether candidates are supposed false too, which doubles the work for a few shorter arguments.
    denies: bool,
    /// How often a supposition may turn to them. A larger number is tried only if the last showed nothing.
    depths: &'static [usize],
}

impl Supposing {
    /// Chains that have nothing but singles and the `parts` of a variant.
    pub(crate) fn variant_chain(parts: Vec<Arc<dyn Technique>>) -> Self {
        let base = Rating::from_tenths(70);
        Self {
            name: "variant-chain",
            base,
            further: parts,
            is_last_resort: false,
            denies: false,
            depths: &[4, 12, usize::MAX],
        }
    }

    pub(super) fn last_resort(
        name: &'static str,
        base: Rating,
        further: Vec<Arc<dyn Technique>>,
        denies: bool,
    ) -> Self {
        Self { name, base, further, is_last_resort: true, denies, depths: &[usize::MAX] }
    }

    /// Each way to show a fact, with the suppositions that it takes.
    fn arguments(&self, graph: &Graph<'_>, trails: &BTreeMap<Fact, Trail>) -> Vec<(Fact, Argument)> {
        let refuted = trails.iter().filter(|(_, trail)| trail.clash.is_some());
        let mut arguments: Vec<_> =
            refuted.map(|(fact, _)| (fact.opposite(), Argument::Contradiction)).collect();
        let either_way = (0..graph.nodes.len()).filter(|_| self.denies).map(Argument::EitherWay);
        let groups = (0..graph.groups.len()).filter(|&group| graph.groups[group].size > 1);
        for argument in either_way.chain(groups.map(Argument::Cases)) {
            let cases = argument.suppositions(graph, Fact::from_index(0));
            let shared = trails[&cases[0]]
                .facts()
                .filter(|&fact| cases[1..].iter().all(|case| trails[case].has(fact)));
            arguments.extend(shared.map(|fact| (fact, argument)));
        }
        arguments
    }
}

impl Technique for Supposing {
    fn name(&self) -> &'static str {
        self.name
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::Rated(self.base)
    }

    fn is_last_resort(&self) -> bool {
        self.is_last_resort
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let graph = canonical::graph(board, Links::Any).filter(|graph| graph.nodes.len() <= MAX_CANDIDATES);
        let Some(graph) = graph else { return ControlFlow::Continue(()) };
        let (setting, mut consequences) =
            (Setting::new(&graph, &self.further), Consequences::unmeasured(&graph));
        let suppositions =
            (0..2 * graph.nodes.len()).map(Fact::from_index).filter(|fact| self.denies || fact.holds());
        let (mut trails, mut arguments) = (BTreeMap::<Fact, Trail>::new(), Vec::new());
        for &depth in self.depths {
            for supposition in suppositions.clone() {
                if trails.get(&supposition).is_none_or(|trail| trail.is_cut_short) {
                    trails.insert(
                        supposition,
                        Trail::follow(supposition, depth, &setting, &mut consequences, found)?,
                    );
                }
            }
            arguments = self.arguments(&graph, &trails);
            if !arguments.is_empty() {
                break;
            }
        }
        // Finding the reasons takes as long as finding the facts, so it is done only for those that count.
        let mut goals = BTreeMap::<Fact, BTreeSet<Fact>>::new();
        for &(fact, argument) in &arguments {
            for case in argument.suppositions(&graph, fact) {
                goals.entry(case).or_default().extend(argument.goals(fact, trails[&case].clash));
            }
        }
        let mut grounded = BTreeMap::new();
        for (case, goals) in goals {
            found.check_time()?;
            grounded.insert(case, trails[&case].ground(goals, &setting, None));
        }
        let mut best = Best::new(&graph);
        for (fact, argument) in arguments {
            let size = |case: Fact| -> usize {
                argument
                    .goals(fact, trails[&case].clash)
                    .into_iter()
                    .map(|goal| grounded[&case].size(goal, &graph))
                    .sum()
            };
            best.offer(fact, argument.suppositions(&graph, fact).into_iter().map(size).sum(), argument);
        }
        report(best, self.base, &graph, found, |fact, argument, proof: &mut Proof| {
            let words = proof.words().cloned();
            let branch = |case: Fact| {
                let goals = argument.goals(fact, trails[&case].clash);
                trails[&case]
                    .ground(goals.iter().copied().collect(), &setting, words.as_ref())
                    .branch(goals, &setting)
            };
            argument.prove(
                &graph,
                &Vec::from_iter(argument.suppositions(&graph, fact).into_iter().map(branch)),
                proof,
            );
        })
    }
}
