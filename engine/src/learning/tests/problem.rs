//! Random clauses over any atoms, mixed with propagators, and their solutions by brute force.

use crate::domains::{Conflict, Domains, Shape};
use crate::propagation::{Event, NetworkBuilder, Propagator, Setup, Status};
use crate::random::Random;
use crate::variables::{Atom, IntSet, IntVar};

#[derive(Clone, Debug)]
pub(super) enum Rule {
    Clause(Vec<Atom>),
    NoneIf(Atom, Vec<Atom>),
    AtMost(AtMost),
}

/// `x ≤ y + slack`, with the default explanation.
#[derive(Clone, Debug)]
pub(super) struct AtMost(IntVar, IntVar, i64);

impl Propagator for AtMost {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.watch(self.0, Event::Min);
        setup.watch(self.1, Event::Max);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        domains.set_max(self.0, domains.max(self.1) + self.2)?;
        domains.set_min(self.1, domains.min(self.0) - self.2)?;
        Ok(Status::Fixpoint)
    }
}

impl Rule {
    pub fn holds(&self, values: &[i64]) -> bool {
        let holds = |atom: &Atom| atom.holds_for(values[atom.index()]);
        match self {
            Self::Clause(atoms) => atoms.iter().any(holds),
            Self::NoneIf(condition, atoms) => !holds(condition) || !atoms.iter().any(holds),
            Self::AtMost(AtMost(x, y, slack)) => values[x.index()] <= values[y.index()] + slack,
        }
    }
}

pub(super) struct Problem {
    /// Whether it has only Booleans and clauses.
    pub is_cnf: bool,
    pub vars: Vec<(IntVar, Vec<i64>)>,
    pub solutions: Vec<Vec<i64>>,
}

impl Problem {
    pub fn new(is_cnf: bool) -> Self {
        Self { is_cnf, vars: Vec::new(), solutions: vec![Vec::new()] }
    }

    /// Adds variables with up to `combinations` values together, and rules that leave few of them.
    pub fn grow(&mut self, builder: &mut NetworkBuilder, mut combinations: u64, random: &mut Random) {
        while combinations > 1 {
            let values = match if self.is_cnf { 0 } else { random.below(4) } {
                0 => vec![0, 1],
                1 => vec![0, 1, 2, 3],
                _ => Vec::from_iter((0..6).filter(|&value| value == 2 || !random.one_in(3))),
            };
            let shape = if self.is_cnf {
                Shape::Word
            } else {
                random.pick(&[Shape::Word, Shape::Word, Shape::Bitset, Shape::Gaps])
            };
            let var = builder.domains.declare(&IntSet::from(values.clone()), shape);
            let extended = |tuple: &Vec<i64>| {
                Vec::from_iter(values.iter().map(|&value| [&tuple[..], &[value]].concat()))
            };
            self.solutions = self.solutions.iter().flat_map(extended).collect();
            combinations /= values.len() as u64;
            self.vars.push((var, values));
        }
        let few = random.below(30) as usize;
        while self.solutions.len() > few {
            let rule = self.rule(random);
            self.solutions.retain(|tuple| rule.holds(tuple));
            match rule {
                Rule::Clause(atoms) => builder.clause(&atoms),
                Rule::NoneIf(condition, atoms) => builder.none_if(condition, &atoms),
                Rule::AtMost(propagator) => builder.attach(Box::new(propagator)).unwrap(),
            }
        }
    }

    fn rule(&self, random: &mut Random) -> Rule {
        let kind = if self.is_cnf { 2 } else { random.below(20) };
        let length = if random.one_in(100) { 1 } else { random.pick(&[2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 7]) };
        let atoms = Vec::from_iter((0..length).map(|_| self.atom(random)));
        match (kind, &atoms[..]) {
            (0, [x, y, ..]) if x.index() != y.index() => {
                Rule::AtMost(AtMost(x.var(), y.var(), 1 + random.below(3) as i64))
            }
            (1, [condition, a, b]) if ![a.index(), b.index()].contains(&condition.index()) => {
                Rule::NoneIf(*condition, vec![*a, *b])
            }
            _ => Rule::Clause(atoms),
        }
    }

    pub fn atom(&self, random: &mut Random) -> Atom {
        let (var, values) = &self.vars[random.below(self.vars.len() as u64) as usize];
        let value = random.pick(values);
        let atom = if random.one_in(2) && value > values[0] { var.at_least(value) } else { var.is(value) };
        if random.one_in(2) { atom } else { !atom }
    }
}
