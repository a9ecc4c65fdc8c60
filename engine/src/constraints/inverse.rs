use super::toolkit::{TrailedBits, define_all, expressions, flag, ones, same_length};
use crate::statement::{Claim, Compiler, Values, Vars, claim};
use crate::{
    Conflict, Constraint, DeadEnd, Domains, Event, IntVar, LinearExpr, Model, ModelError, Propagator, Setup,
    Status,
};

/// Two arrays are inverse permutations of `0..n`: `forward[i] = j` just when `backward[j] = i`.
///
/// Each of those equivalences is domain consistent, at a constant cost per lost value. An
/// [`AllDifferent`](super::AllDifferent) on either array makes the whole domain consistent.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Inverse;
///
/// let mut model = Model::new();
/// let (seat_of, guest_at) = (model.int_vars(3, 0..3), model.int_vars(3, 0..3));
/// model.post(guest_at[0].is(2));
/// model.post(Inverse::new(seat_of, guest_at));
/// assert_eq!(model.solver()?.count().exact(), Ok(2));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Inverse {
    forward: Vec<LinearExpr>,
    backward: Vec<LinearExpr>,
}

impl Inverse {
    /// `backward` undoes `forward`. They have the same length, and count from 0.
    pub fn new(
        forward: impl IntoIterator<Item = impl Into<LinearExpr>>,
        backward: impl IntoIterator<Item = impl Into<LinearExpr>>,
    ) -> Self {
        Self { forward: expressions(forward), backward: expressions(backward) }
    }
}

impl Constraint for Inverse {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [forward, backward] = [self.forward, self.backward].map(|array| define_all(model, array));
        model.state(Inversion { forward, backward })
    }
}

claim! {
    Inversion as "inverse" { forward: Vars, backward: Vars }
}

impl Claim for Inversion {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        same_length(("forward variables", self.forward.len()), ("backward ones", self.backward.len()))
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let back = |there: i64| Some(values.of(*self.backward.get(usize::try_from(there).ok()?)?));
        (0..).zip(values.all(&self.forward)).all(|(here, there)| back(there) == Some(here))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let vars = [&self.forward[..], &self.backward[..]].concat();
        compiler.post(Channel { vars, seen: Vec::new(), open: TrailedBits::default() })
    }
}

#[derive(Clone)]
struct Channel {
    /// One array and then the other.
    vars: Vec<IntVar>,
    /// Per variable, the values whose loss the other array has not been told of.
    seen: Vec<TrailedBits>,
    open: TrailedBits,
}

/// Marks the note of a variable that was fixed to a value, rather than one that lost it.
const FIXED: u64 = 1 << 63;

impl Channel {
    /// For the variable at `place`, where the other array starts and what it is called there.
    #[inline]
    fn partners(&self, place: usize) -> (usize, i64) {
        let half = self.vars.len() / 2;
        if place < half { (half, place as i64) } else { (0, (place - half) as i64) }
    }

    /// Tells the other array what a variable lost. Returns the flags of the variables that changed.
    #[inline]
    fn tell(&self, domains: &mut Domains, place: usize) -> Result<u64, Conflict> {
        let (var, seen, (others, name)) = (self.vars[place], &self.seen[place], self.partners(place));
        let note = |value: usize| (place as u64) << 32 | value as u64;
        let mut changed = 0;
        if let Some(value) = domains.value(var).map(|value| value as usize) {
            self.open.remove(domains, place);
            domains.note(note(value) | FIXED);
            changed |= flag(others + value) * u64::from(domains.fix(self.vars[others + value], name)?);
        }
        for at in 0..seen.words() {
            let before = seen.word(domains, at);
            let lost = before & !domains.word(var, 64 * at as i64);
            if lost != 0 {
                seen.set_word(domains, at, before & !lost);
            }
            for value in ones(lost).map(|bit| 64 * at + bit) {
                domains.note(note(value));
                changed |= flag(others + value) * u64::from(domains.remove(self.vars[others + value], name)?);
            }
        }
        Ok(changed)
    }
}

impl Propagator for Channel {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Inverse");
        let half = self.vars.len() / 2;
        for (place, &var) in self.vars.iter().enumerate() {
            setup.restrict(var, &(0..half as i64).into());
            setup.watch_flagged(var, Event::Domain, flag(place));
            self.seen.push(TrailedBits::full(setup, half));
        }
        self.open = TrailedBits::full(setup, self.vars.len());
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let mut pending = domains.flags();
        while pending != 0 {
            self.open.try_each(domains, std::mem::take(&mut pending), |domains, place| {
                self.tell(domains, place).map(|changed| pending |= changed)
            })?;
        }
        Ok(Status::Fixpoint)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let note = dead_end.note();
        let (place, value) = (((note & !FIXED) >> 32) as usize, note as u32);
        let (others, name) = self.partners(place);
        let (here, there) = (self.vars[place].is(value.into()), self.vars[others + value as usize].is(name));
        let atoms = if note & FIXED != 0 { [here, !there] } else { [!here, there] };
        atoms.into_iter().for_each(|atom| dead_end.blame(atom));
    }
}
