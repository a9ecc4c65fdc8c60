use crate::domains::{Domains, Shape};
use crate::random::Random;
use crate::{Atom, IntSet, IntVar, Model};

/// One round's model, with the variables that the constraint gets.
pub(super) struct Instance {
    pub model: Model,
    pub vars: Vec<IntVar>,
    /// Per variable, the first place with a view of the same one.
    first_use: Vec<usize>,
}

impl Instance {
    /// Plain variables over the whole domains, unless `varied`.
    pub fn new(domains: &[IntSet], varied: bool, random: &mut Random) -> Self {
        let mut model = Model::new();
        let (disguised, repeating) = (varied && random.one_in(2), varied && random.one_in(4));
        let mut vars: Vec<IntVar> = Vec::new();
        for domain in domains {
            let repeat = (repeating && !vars.is_empty() && random.one_in(2)).then(|| random.pick(&vars));
            let repeat = repeat.map(|var| random.pick(&[var, var, var + 1, var - 1, -var]));
            let fits = |&var: &IntVar| {
                model.bounds(var).is_ok() && model.domains.values(var).all(|value| domain.contains(value))
            };
            vars.push(repeat.filter(fits).unwrap_or_else(|| {
                let values = if varied { random_part(domain, random) } else { domain.iter().collect() };
                declare(&mut model, &values, disguised, random)
            }));
        }
        let first_use = |var: &IntVar| vars.iter().take_while(|other| !other.shares_variable(*var)).count();
        Self { model, first_use: vars.iter().map(first_use).collect(), vars }
    }

    pub fn has_repeats(&self) -> bool {
        self.first_use.iter().enumerate().any(|(place, &first)| place != first)
    }

    /// Whether the variables can take the values of `tuple` together.
    pub fn allows(&self, domains: &Domains, tuple: &[i64]) -> bool {
        let raw = |place: usize| self.vars[place].to_raw(tuple[place]);
        (0..tuple.len()).all(|place| {
            domains.contains(self.vars[place], tuple[place]) && raw(place) == raw(self.first_use[place])
        })
    }

    /// Whether `atom` holds in `tuple`, unless it is about a further variable.
    pub fn holds(&self, atom: Atom, tuple: &[i64]) -> Option<bool> {
        let place = self.vars.iter().position(|var| var.shares_variable(atom.var()))?;
        Some(atom.holds_for(self.vars[place].to_raw(tuple[place])))
    }

    pub fn describe(&self, domains: &Domains) -> String {
        let describe = |&var: &IntVar| format!("{var:?} ∈ {:?}", domains.values(var).collect::<Vec<_>>());
        self.vars.iter().map(describe).collect::<Vec<_>>().join(", ")
    }
}

fn random_part(domain: &IntSet, random: &mut Random) -> Vec<i64> {
    let all: Vec<i64> = domain.iter().collect();
    let odds = random.pick(&[2, 4, 8, u64::MAX]);
    let part: Vec<i64> = all.iter().copied().filter(|_| !random.one_in(odds)).collect();
    if part.is_empty() { vec![random.pick(&all)] } else { part }
}

/// A variable that shows `values`; if `disguised`, through a random view and representation.
fn declare(model: &mut Model, values: &[i64], disguised: bool, random: &mut Random) -> IntVar {
    if !disguised || values.iter().any(|value| value.unsigned_abs() > IntVar::MAX as u64 / 2) {
        return model.int_var(values);
    }
    let (offset, negated) = (random.pick(&[0, 3, -70, 1 << 40]), random.one_in(2));
    let raw = values.iter().map(|value| if negated { offset - value } else { value - offset });
    let var = model.domains.declare(&raw.collect(), random.pick(&[Shape::Word, Shape::Bitset, Shape::Gaps]));
    if negated { offset - var } else { var + offset }
}
