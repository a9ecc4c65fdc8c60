use super::consequences::{Cause, Consequences, Fact};
use super::graph::Graph;
use super::narration::{Case, claim, last_of, statement};
use crate::rules::{Premise, Proof, Words, conclusion, title};

/// The part of a forcing chain that leads from one supposition to its goals.
pub(super) struct Branch {
    /// The supposition first, and each fact after those that it rests on.
    facts: Vec<(Fact, Cause)>,
    goals: Vec<Fact>,
    asides: Vec<Aside>,
}

/// The deduction of another technique, which shows some facts of a branch.
pub(super) struct Aside {
    pub technique: &'static str,
    pub proof: Proof,
    pub parents: Vec<Fact>,
    pub shows: Vec<Fact>,
}

impl Branch {
    pub(super) fn new(consequences: &mut Consequences<'_>, goals: Vec<Fact>) -> Self {
        let needed: Vec<_> = goals.iter().flat_map(|&goal| consequences.grounds(goal).to_vec()).collect();
        let facts = consequences.facts().iter().filter(|fact| needed.contains(fact));
        Self::with_asides(facts.map(|&fact| (fact, consequences.cause(fact))).collect(), goals, Vec::new())
    }

    pub(super) fn with_asides(facts: Vec<(Fact, Cause)>, goals: Vec<Fact>, asides: Vec<Aside>) -> Self {
        Self { facts, goals, asides }
    }

    pub(super) fn prove(&self, graph: &Graph<'_>, proof: &mut Proof) {
        let state = |fact: Fact| statement(graph, fact.node(), fact.holds());
        for &(fact, cause) in &self.facts {
            Consequences::for_each_parent(graph, fact, cause, |parent| {
                proof.link(state(parent), state(fact))
            });
            if let Cause::Last(group) = cause {
                graph.prove(group.into(), proof);
            }
        }
        for Aside { proof: inner, parents, shows, .. } in &self.asides {
            // One arrow to each, from the latest cause, keeps a picture legible.
            let latest = self.facts.iter().rfind(|(fact, _)| parents.contains(fact));
            latest
                .iter()
                .for_each(|own| shows.iter().for_each(|&fact| proof.link(state(own.0), state(fact))));
            proof.nest(inner);
            for &premise in inner.premises() {
                match premise {
                    Premise::Cell { cell, digits } => {
                        proof.cell_holds(cell, digits | graph.board.candidates(cell))
                    }
                    Premise::House { house, digits, places } => {
                        for digit in digits {
                            proof.house_holds(house, digit.into(), places | graph.board.places(house, digit));
                        }
                    }
                }
            }
        }
    }

    /// It names the placements, the asides and the goals. What each placement rules out is plain to see.
    pub(super) fn describe(&self, graph: &Graph<'_>, words: &Words) -> Case {
        let say = |fact: Fact| claim(statement(graph, fact.node(), fact.holds()), words);
        let told = self.facts.iter().filter_map(|&(fact, cause)| match cause {
            Cause::Last(group) => Some(format!("{} {}", say(fact), last_of(graph, group.into(), words))),
            Cause::Clash(by) if self.goals.contains(&fact) => Some(format!("{} (as {})", say(fact), say(by))),
            _ => self
                .asides
                .iter()
                .find(|aside| aside.shows[0] == fact)
                .map(|aside| self.tell(aside, graph, words)),
        });
        Case {
            supposition: say(self.facts[0].0),
            inferences: told.collect(),
            is_plain: self.asides.is_empty(),
        }
    }

    fn tell(&self, aside: &Aside, graph: &Graph<'_>, words: &Words) -> String {
        let reasoning = format!("{}: {}", title(aside.technique), aside.proof.told(words));
        if aside.shows == [self.facts[0].0.opposite()] {
            return reasoning;
        }
        let shown = |holds| {
            aside.shows.iter().filter(move |fact| fact.holds() == holds).map(|fact| graph.nodes[fact.node()])
        };
        let mut struck: Vec<_> = shown(false).collect();
        struck.sort_unstable();
        format!("{reasoning}. So {}", conclusion(shown(true).next(), &struck, words))
    }
}
