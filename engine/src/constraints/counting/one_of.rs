use crate::constraints::AnyOf;
use crate::statement::{Atoms, Claim, Compiler, Shared, Values, claim};
use crate::{
    Atom, Conflict, Constraint, DeadEnd, Domains, Model, ModelError, Priority, Propagator, Setup, Status,
};

/// Up to this many atoms, a clause for each pair is quicker than a propagator.
const MAX_PAIRED: usize = 6;

/// No two of the atoms are true.
///
/// Domain consistent if they are about different variables. It sleeps until one is true.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::AtMostOne;
///
/// let mut model = Model::new();
/// let dice = model.int_vars(2, 1..=6);
/// model.post(AtMostOne::new(dice.iter().map(|die| die.is(6))));
/// assert_eq!(model.solver()?.count().exact(), Ok(35));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct AtMostOne(Atoms);

impl AtMostOne {
    /// At most one of `atoms` is true. One that is listed twice counts twice.
    pub fn new(atoms: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        Self(atoms.into_iter().map(Into::into).collect())
    }
}

impl Constraint for AtMostOne {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.state(OneOf { atoms: self.0, exactly: false })
    }
}

/// One of the atoms is true, and the others are false: [`AtMostOne`] with a [`Clause`](crate::constraints::Clause).
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::ExactlyOne;
///
/// let mut model = Model::new();
/// let shifts = model.bool_vars(3);
/// model.post(ExactlyOne::new(&shifts));
/// assert_eq!(model.solver()?.count().exact(), Ok(3));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct ExactlyOne(Atoms);

impl ExactlyOne {
    /// Exactly one of `atoms` is true. One that is listed twice counts twice.
    pub fn new(atoms: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        Self(atoms.into_iter().map(Into::into).collect())
    }
}

impl Constraint for ExactlyOne {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.state(OneOf { atoms: self.0, exactly: true })
    }
}

claim! {
    /// At most one of the atoms is true, or `exactly` one.
    OneOf as "one_of" { atoms: Atoms, exactly: bool }
}

impl OneOf {
    fn possible_atoms(&self, declared: &Domains) -> Atoms {
        self.atoms.iter().copied().filter(|&atom| !declared.is_false(atom)).collect()
    }
}

impl Claim for OneOf {
    fn holds(&self, values: Values<'_>) -> bool {
        (usize::from(self.exactly)..=1).contains(&self.atoms.iter().filter(|&&atom| values.is(atom)).count())
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let atoms = self.possible_atoms(compiler.declared);
        if self.exactly {
            compiler.clause(atoms.iter().copied())?;
        }
        if atoms.len() > MAX_PAIRED {
            return compiler.post(Exclusion(atoms.into_vec()));
        }
        (1..atoms.len()).try_for_each(|place| compiler.none_if(atoms[place], &atoms[..place]))
    }

    fn simplify(&self, declared: &Domains) -> Option<Vec<Shared>> {
        let fact = |atom| AnyOf::shared([atom]);
        let mut atoms = self.possible_atoms(declared);
        if let Some(place) = atoms.iter().position(|&atom| declared.is_true(atom)) {
            atoms.remove(place);
            return Some(atoms.into_iter().map(|atom| fact(!atom)).collect());
        }
        match atoms[..] {
            [] | [_] if !self.exactly => Some(Vec::new()),
            [atom] => Some(vec![fact(atom)]),
            _ => None,
        }
    }
}

/// Makes the other atoms false, once one is true.
#[derive(Clone)]
struct Exclusion(Vec<Atom>);

impl Propagator for Exclusion {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("AtMostOne");
        setup.priority(Priority::CONSTANT);
        self.0.iter().for_each(|&atom| setup.watch_true(atom));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let Some(place) = self.0.iter().position(|&atom| domains.is_true(atom)) else {
            return Ok(Status::Fixpoint);
        };
        domains.because(|_, reason| reason.push(self.0[place]));
        self.0[..place]
            .iter()
            .chain(&self.0[place + 1..])
            .try_for_each(|&atom| domains.enforce(!atom).map(drop))?;
        Ok(Status::Entailed)
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        self.0.iter().filter(|&&atom| domains.is_true(atom)).nth(1).map(|_| false)
    }

    /// Only a verdict is left to explain.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let mut chosen = self.0.iter().filter(|&&atom| dead_end.is_true(atom));
        match (chosen.next(), chosen.next()) {
            (Some(first), Some(second)) => [first, second].into_iter().for_each(|&atom| dead_end.blame(atom)),
            _ => dead_end.blame_all(),
        }
    }
}
