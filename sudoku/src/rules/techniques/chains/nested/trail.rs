//! All that follows from one supposition, and afterwards what some of it rests on.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::super::branch::{Aside, Branch};
use super::super::consequences::{Cause, Consequences, Fact};
use super::super::graph::Graph;
use super::reasons::{self, Reason};
use crate::grid::{Cell, Digit};
use crate::rules::{Board, Findings, Technique, Words};

/// What all suppositions in one position share.
pub(super) struct Setting<'a> {
    pub graph: &'a Graph<'a>,
    further: &'a [Arc<dyn Technique>],
    /// The node of each cell and digit.
    nodes: Vec<Option<u16>>,
}

impl<'a> Setting<'a> {
    pub fn new(graph: &'a Graph<'a>, further: &'a [Arc<dyn Technique>]) -> Self {
        let geometry = graph.board.geometry();
        let mut nodes = vec![None; geometry.cells().len() * geometry.size()];
        for (node, &(cell, digit)) in (0..).zip(&graph.nodes) {
            nodes[cell.index() * geometry.size() + digit.index()] = Some(node);
        }
        Self { graph, further, nodes }
    }

    pub fn fact(&self, cell: Cell, digit: Digit, holds: bool) -> Option<Fact> {
        let node = self.nodes[cell.index() * self.graph.board.geometry().size() + digit.index()];
        node.map(|node| Fact::new(node.into(), holds))
    }

    fn apply(&self, facts: impl Iterator<Item = Fact>, board: &mut Board) {
        for fact in facts {
            let (cell, digit) = self.graph.nodes[fact.node()];
            if fact.holds() { board.place(cell, digit) } else { board.eliminate(cell, digit.into()) }
        }
    }
}

/// A place where singles ran out: how many facts were known, and which technique went on.
#[derive(Clone, Copy)]
struct Stall {
    known: usize,
    technique: usize,
}

pub(super) struct Trail {
    /// The supposition first, and each fact after those that it rests on.
    steps: Vec<(Fact, Cause)>,
    /// The place of each fact among the steps.
    places: Vec<Option<u16>>,
    stalls: Vec<Stall>,
    /// The fact whose opposite follows too.
    pub clash: Option<Fact>,
    /// Whether it reached its depth, so that more may follow.
    pub is_cut_short: bool,
}

/// A trail with the reasons for some of its facts, and for all that those rest on.
pub(super) struct Grounded<'a> {
    trail: &'a Trail,
    reasons: Vec<Reason>,
    reason_of: BTreeMap<Fact, usize>,
}

impl Trail {
    pub fn follow(
        supposition: Fact,
        depth: usize,
        setting: &Setting<'_>,
        consequences: &mut Consequences<'_>,
        found: &Findings<'_>,
    ) -> ControlFlow<(), Self> {
        let (mut board, mut stalls) = (setting.graph.board.clone(), Vec::<Stall>::new());
        let mut clash = consequences.follow(supposition);
        while clash.is_none() && stalls.len() < depth {
            found.check_time()?;
            let (applied, known) = (stalls.last().map_or(0, |stall| stall.known), consequences.facts().len());
            setting.apply(consequences.facts()[applied..].iter().copied(), &mut board);
            let mut findings = setting
                .further
                .iter()
                .map(|technique| reasons::news(&**technique, &board, setting, supposition, found));
            let Some((technique, news)) = findings.by_ref().enumerate().find(|(_, news)| !news.is_empty())
            else {
                break;
            };
            clash = consequences.go_on(&news, Cause::Further(stalls.len() as u16));
            stalls.push(Stall { known, technique });
        }
        found.check_time()?;
        let steps: Vec<_> =
            consequences.facts().iter().map(|&fact| (fact, consequences.cause(fact))).collect();
        let mut places = vec![None; 2 * setting.graph.nodes.len()];
        (0..).zip(&steps).for_each(|(place, (fact, _))| places[fact.index()] = Some(place));
        ControlFlow::Continue(Self { steps, places, is_cut_short: stalls.len() == depth, stalls, clash })
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.steps.iter().map(|&(fact, _)| fact)
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.places[fact.index()].is_some()
    }

    fn cause(&self, fact: Fact) -> Cause {
        self.places[fact.index()].map_or(Cause::Supposed, |place| self.steps[usize::from(place)].1)
    }

    /// Walks back from `goals`, and has each technique on the way prove what is needed of it.
    pub fn ground(
        &self,
        mut goals: BTreeSet<Fact>,
        setting: &Setting<'_>,
        words: Option<&Words>,
    ) -> Grounded<'_> {
        let mut grounded = Grounded { trail: self, reasons: Vec::new(), reason_of: BTreeMap::new() };
        for &(fact, cause) in self.steps.iter().rev() {
            if !goals.contains(&fact) {
                continue;
            }
            if let Cause::Further(number) = cause
                && !grounded.reason_of.contains_key(&fact)
            {
                let (Stall { known, technique }, mut board) =
                    (self.stalls[usize::from(number)], setting.graph.board.clone());
                setting.apply(self.facts().take(known), &mut board);
                let wanted = goals.iter().copied().filter(|&goal| self.cause(goal) == cause).collect();
                let (technique, supposition) = (&*setting.further[technique], self.steps[0].0);
                let (reasons, chosen) = reasons::of(wanted, technique, &board, setting, supposition, words);
                grounded
                    .reason_of
                    .extend(chosen.into_iter().map(|(fact, at)| (fact, grounded.reasons.len() + at)));
                grounded.reasons.extend(reasons);
            }
            grounded.for_each_parent(fact, setting.graph, |parent| goals.extend([parent]));
        }
        grounded
    }
}

impl Grounded<'_> {
    fn for_each_parent(&self, fact: Fact, graph: &Graph<'_>, visit: impl FnMut(Fact)) {
        match self.reason_of.get(&fact) {
            Some(&reason) => self.reasons[reason].parents.iter().copied().for_each(visit),
            None => Consequences::for_each_parent(graph, fact, self.trail.cause(fact), visit),
        }
    }

    /// Some facts and all that they rest on.
    fn grounds(&self, mut facts: Vec<Fact>, graph: &Graph<'_>) -> Vec<Fact> {
        let (mut is_met, mut next) = (vec![false; self.trail.places.len()], 0);
        facts.iter().for_each(|fact| is_met[fact.index()] = true);
        while let Some(&fact) = facts.get(next) {
            next += 1;
            self.for_each_parent(fact, graph, |parent| {
                facts.extend((!std::mem::replace(&mut is_met[parent.index()], true)).then_some(parent));
            });
        }
        facts
    }

    /// The statements that it takes to show `goal`, with those of each inner chain once.
    pub fn size(&self, goal: Fact, graph: &Graph<'_>) -> usize {
        let grounds = self.grounds(vec![goal], graph);
        let inner: BTreeSet<_> = grounds.iter().flat_map(|fact| self.reason_of.get(fact)).collect();
        grounds.len() + inner.into_iter().map(|&reason| self.reasons[reason].size).sum::<usize>()
    }

    pub fn branch(self, goals: Vec<Fact>, setting: &Setting<'_>) -> Branch {
        let grounds = self.grounds([&goals[..], &[self.trail.steps[0].0]].concat(), setting.graph);
        let facts: Vec<_> =
            self.trail.steps.iter().copied().filter(|(fact, _)| grounds.contains(fact)).collect();
        let aside = |(at, reason): (usize, Reason)| Aside {
            shows: facts
                .iter()
                .map(|own| own.0)
                .filter(|fact| self.reason_of.get(fact) == Some(&at))
                .collect(),
            parents: reason.parents,
            technique: reason.technique,
            proof: reason.proof,
        };
        let asides =
            self.reasons.into_iter().enumerate().map(aside).filter(|aside| !aside.shows.is_empty()).collect();
        Branch::with_asides(facts, goals, asides)
    }
}
