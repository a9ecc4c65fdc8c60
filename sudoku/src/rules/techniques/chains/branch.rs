use super::consequences::{Cause, Consequences, Fact};
use super::graph::Graph;
use super::narration::{claim, last_of, statement};
use crate::rules::{Proof, Words};

/// The part of a forcing chain that leads from one supposition to its goals.
pub(super) struct Branch {
    /// The supposition first, and each fact after those that it rests on.
    facts: Vec<(Fact, Cause)>,
    goals: Vec<Fact>,
}

impl Branch {
    pub(super) fn new(consequences: &mut Consequences<'_>, goals: Vec<Fact>) -> Self {
        let needed: Vec<_> = goals.iter().flat_map(|&goal| consequences.grounds(goal).to_vec()).collect();
        let facts = consequences.facts().iter().filter(|fact| needed.contains(fact));
        Self { facts: facts.map(|&fact| (fact, consequences.cause(fact))).collect(), goals }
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
    }

    /// It names the placements and the goals. What each placement rules out is plain to see.
    pub(super) fn describe(&self, graph: &Graph<'_>, words: &Words) -> String {
        let say = |fact: Fact| claim(statement(graph, fact.node(), fact.holds()), words);
        let told = self.facts.iter().filter_map(|&(fact, cause)| match cause {
            Cause::Last(group) => Some(format!("{} {}", say(fact), last_of(graph, group.into(), words))),
            Cause::Clash(by) if self.goals.contains(&fact) => Some(format!("{} (as {})", say(fact), say(by))),
            _ => None,
        });
        let (supposition, told) = (say(self.facts[0].0), told.collect::<Vec<_>>());
        if told.is_empty() {
            format!("One case is that {supposition}")
        } else {
            format!("If {supposition}, then {}", told.join(", then "))
        }
    }
}
