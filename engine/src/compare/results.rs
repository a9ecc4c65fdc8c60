//! Everything that the reports are made from.

use std::fmt;

use super::run::{Answer, Run};
use super::summary::Summary;
use super::table::Table;
use super::text::Line;

#[derive(Clone, Debug)]
pub(super) struct Instance {
    pub name: String,
    /// One for each contender.
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug)]
pub(super) struct Results {
    pub title: String,
    pub notes: Vec<String>,
    pub appendices: Vec<Table>,
    pub noun: String,
    pub contenders: Vec<String>,
    pub instances: Vec<Instance>,
    /// Whether the runs tell of checks, propagations and objectives so far, as other solvers' may not.
    pub is_detailed: bool,
}

impl Results {
    pub fn new(contenders: Vec<String>) -> Self {
        Self {
            title: "Strategies compared".into(),
            notes: Vec::new(),
            appendices: Vec::new(),
            noun: "instance".into(),
            contenders,
            instances: Vec::new(),
            is_detailed: false,
        }
    }

    pub fn push(&mut self, name: String, runs: Vec<Run>) {
        self.is_detailed |= runs.iter().any(Run::is_detailed);
        self.instances.push(Instance { name, runs });
    }

    /// An instance, as a sentence names it.
    pub fn place(&self, index: usize) -> String {
        format!("{} {} ({})", self.noun, index + 1, self.instances[index].name)
    }

    pub fn runs_of(&self, contender: usize) -> impl Iterator<Item = &Run> {
        self.instances.iter().map(move |instance| &instance.runs[contender])
    }

    pub fn summaries(&self) -> Vec<Summary> {
        (0..self.contenders.len()).map(|contender| Summary::of(self.runs_of(contender))).collect()
    }

    pub fn disagreements(&self) -> Vec<Disagreement> {
        let count = self.contenders.len();
        let first_in = |(index, Instance { runs, .. }): (usize, &Instance)| {
            let mut pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
            let contenders = pairs.find(|&[a, b]| runs[a].contradicts(&runs[b]))?;
            Some(Disagreement {
                instance: index,
                contenders,
                place: self.place(index),
                claims: contenders.map(|at| (self.contenders[at].clone(), runs[at].answer)),
            })
        };
        self.instances.iter().enumerate().filter_map(first_in).collect()
    }
}

/// Two runs on one instance that cannot both be right. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    /// The index of the instance, from 0.
    pub instance: usize,
    /// The indices of the first two contenders that contradict each other there.
    pub contenders: [usize; 2],
    place: String,
    claims: [(String, Answer); 2],
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [(one, claim), (other, denial)] = &self.claims;
        let (place, one, other) = (Line(&self.place), Line(one), Line(other));
        if claim == denial {
            write!(f, "on {place}, {one} and {other} each found a different only solution")
        } else {
            write!(f, "on {place}, {one} found {claim} but {other} found {denial}")
        }
    }
}
