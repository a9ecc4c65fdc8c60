use super::Reifiable;
use super::guarded::declared_truth;
use super::toolkit::post_false;
use crate::{
    Atom, Conflict, Constraint, DeadEnd, Domains, Model, ModelError, Priority, Propagator, Setup, Status,
};

/// At least one of the atoms is true.
///
/// Domain consistent if they are about different variables, also when [reified](Reifiable).
/// Two literals are watched, so most runs take constant time.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Clause;
///
/// let mut model = Model::new();
/// let (x, y) = (model.int_var(1..=3), model.int_var(1..=3));
/// model.post(Clause::new([x.is(1), y.at_least(3)]));
/// assert_eq!(model.solver()?.count().exact(), Ok(5));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Clause(Vec<Atom>);

impl Clause {
    /// The disjunction of `atoms`. With none, it is false.
    pub fn new(atoms: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        Self(atoms.into_iter().map(Into::into).collect())
    }

    /// The different atoms that are still open, or `None` if one is true from the start.
    fn open_atoms(self, model: &Model) -> Result<Option<Vec<Atom>>, ModelError> {
        let (mut open, mut satisfied) = (Vec::with_capacity(self.0.len()), false);
        for atom in self.0 {
            match declared_truth(model, atom)? {
                Some(truth) => satisfied |= truth,
                None => open.push(atom),
            }
        }
        open.sort_unstable();
        open.dedup();
        Ok((!satisfied).then_some(open))
    }
}

impl Constraint for Clause {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let Some(atoms) = self.open_atoms(model)? else { return Ok(()) };
        match atoms[..] {
            [] => {
                post_false(model);
                Ok(())
            }
            [atom] => atom.post(model),
            [a, b] => AnyOf([a, b]).post(model),
            [a, b, c] => AnyOf([a, b, c]).post(model),
            _ => AnyOf(atoms).post(model),
        }
    }
}

impl Reifiable for Clause {
    fn post_if(mut self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        self.0.push(!condition);
        self.post(model)
    }

    fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        let is_open = declared_truth(model, condition)?.is_none();
        match self.open_atoms(model)? {
            None => (!condition).post(model),
            Some(atoms) if is_open && atoms.len() > 1 => NoneOf { condition, atoms }.post(model),
            Some(atoms) => atoms.into_iter().try_for_each(|atom| atom.post_negation_if(condition, model)),
        }
    }
}

/// A clause of two or more atoms. The first two are the watched ones.
#[derive(Clone)]
struct AnyOf<A>(A);

impl<A: AsMut<[Atom]> + Clone + Send + Sync + 'static> Propagator for AnyOf<A> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.0.as_mut().iter().for_each(|&atom| setup.watch_true(!atom));
        setup.priority(Priority::CONSTANT);
        setup.name("Clause");
        setup.stand_for_clause(self.0.as_mut());
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let atoms = self.0.as_mut();
        for watched in 0..2 {
            if domains.is_false(atoms[watched]) {
                if domains.is_true(atoms[1 - watched]) {
                    return Ok(Status::Entailed);
                }
                match (2..atoms.len()).find(|&other| !domains.is_false(atoms[other])) {
                    Some(other) => atoms.swap(watched, other),
                    None => return domains.enforce(atoms[1 - watched]).map(|_| Status::Entailed),
                }
            }
            if domains.is_true(atoms[watched]) {
                return Ok(Status::Entailed);
            }
        }
        Ok(Status::Fixpoint)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        self.0.as_mut().iter().for_each(|&atom| dead_end.blame(!atom));
    }
}

/// Where the condition holds, none of the atoms does.
#[derive(Clone)]
struct NoneOf {
    condition: Atom,
    atoms: Vec<Atom>,
}

impl Propagator for NoneOf {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.atoms.iter().chain([&self.condition]).for_each(|&atom| setup.watch_true(atom));
        setup.priority(Priority::CONSTANT);
        setup.name("Clause");
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if domains.is_true(self.condition) {
            for &atom in &self.atoms {
                domains.enforce(!atom)?;
            }
        } else if !domains.is_false(self.condition) {
            if !self.atoms.iter().any(|&atom| domains.is_true(atom)) {
                return Ok(Status::Fixpoint);
            }
            domains.enforce(!self.condition)?;
        }
        Ok(Status::Entailed)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        match self.atoms.iter().find(|&&atom| dead_end.is_true(atom)) {
            Some(&atom) => {
                dead_end.blame(self.condition);
                dead_end.blame(atom);
            }
            None => dead_end.blame_all(),
        }
    }
}
