use std::cmp::Ordering;

use super::toolkit::{LONG, blame_exceeds, define_all, expressions, fixed_difference};
use crate::statement::{Claim, Compiler, Values, Vars, claim};
use crate::{
    Changes, Conflict, Constraint, DeadEnd, Domains, Event, IntVar, LinearExpr, Model, ModelError,
    Propagator, Setup, Status, Trailed,
};

/// One array comes before another, as words do in a dictionary. The lengths may differ: an
/// array comes after its own prefixes.
///
/// Domain consistent, in O(n) a run at worst.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Lex;
///
/// let mut model = Model::new();
/// let rows = model.bool_grid(2, 2);
/// model.post(Lex::less(&rows[0], &rows[1]));
/// assert_eq!(model.solver()?.count().exact(), Ok(6));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Lex {
    xs: Vec<LinearExpr>,
    ys: Vec<LinearExpr>,
    strict: bool,
}

impl Lex {
    /// `xs` comes before `ys`.
    pub fn less(
        xs: impl IntoIterator<Item = impl Into<LinearExpr>>,
        ys: impl IntoIterator<Item = impl Into<LinearExpr>>,
    ) -> Self {
        Self { xs: expressions(xs), ys: expressions(ys), strict: true }
    }

    /// `xs` comes before `ys`, or equals it.
    pub fn less_or_equal(
        xs: impl IntoIterator<Item = impl Into<LinearExpr>>,
        ys: impl IntoIterator<Item = impl Into<LinearExpr>>,
    ) -> Self {
        Self { strict: false, ..Self::less(xs, ys) }
    }
}

impl Constraint for Lex {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [xs, ys] = [self.xs, self.ys].map(|array| define_all(model, array));
        model.state(Precedes { xs, ys, strict: self.strict })
    }
}

claim! {
    Precedes as "lex" { xs: Vars, ys: Vars, strict: bool }
}

impl Claim for Precedes {
    fn holds(&self, values: Values<'_>) -> bool {
        let order = values.all(&self.xs).cmp(&values.all(&self.ys));
        order.is_lt() || order.is_eq() && !self.strict
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let Self { xs, ys, strict } = self;
        let (mut pairs, mut strict) =
            (Vec::new(), if xs.len() == ys.len() { *strict } else { xs.len() > ys.len() });
        for (&x, &y) in xs.iter().zip(&**ys) {
            match fixed_difference(compiler.declared, x, y) {
                None => pairs.push((x, y)),
                Some(0) => {}
                Some(difference) => {
                    strict = difference > 0;
                    break;
                }
            }
        }
        match (pairs.is_empty(), strict) {
            (false, _) => compiler.post(LexOrder { pairs, strict, ..LexOrder::default() }),
            (true, true) => compiler.refute(),
            (true, false) => Ok(()),
        }
    }
}

#[derive(Clone, Default)]
struct LexOrder {
    pairs: Vec<(IntVar, IntVar)>,
    /// Whether all the pairs being equal breaks the constraint.
    strict: bool,
    /// The pairs before this one are fixed and equal.
    first: Trailed<usize>,
    /// Only in long arrays: the pairs after the first and before this one can at best be equal.
    untied: Trailed<usize>,
    changes: [Changes; 2],
    places: Vec<usize>,
}

impl LexOrder {
    /// Whether the pairs from `first` on would break the constraint, were they to decide it.
    fn doomed(&self, domains: &mut Domains, first: usize) -> bool {
        let (len, is_long) = (self.pairs.len(), self.pairs.len() > LONG);
        let from = if is_long { first.max(domains.get(self.untied)) } else { first };
        let untied = (from..len).find(|&place| self.order(domains, place).is_ne());
        if is_long {
            domains.set(self.untied, untied.unwrap_or(len));
        }
        untied.map_or(self.strict, |place| self.order(domains, place).is_gt())
    }

    /// The best order that a pair can still have.
    #[inline]
    fn order(&self, domains: &Domains, place: usize) -> Ordering {
        domains.min(self.pairs[place].0).cmp(&domains.max(self.pairs[place].1))
    }

    /// Moves `untied` back to the first tie that has been lost.
    fn hear(&mut self, domains: &mut Domains) {
        for changes in self.changes {
            domains.take_changes(changes, &mut self.places);
            for &place in &self.places {
                if place < domains.get(self.untied) && self.order(domains, place).is_gt() {
                    domains.set(self.untied, place);
                }
            }
        }
    }
}

impl Propagator for LexOrder {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Lex");
        if self.pairs.len() > LONG {
            self.untied = setup.trailed(0);
            self.changes = [
                setup.watch_each(self.pairs.iter().map(|pair| pair.0), Event::Min),
                setup.watch_each(self.pairs.iter().map(|pair| pair.1), Event::Max),
            ];
        } else {
            for &(x, y) in &self.pairs {
                setup.watch(x, Event::Min);
                setup.watch(y, Event::Max);
            }
        }
        self.first = setup.trailed(0);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if self.pairs.len() > LONG {
            self.hear(domains);
        }
        let start = domains.get(self.first);
        for (place, &(x, y)) in self.pairs.iter().enumerate().skip(start) {
            let tied = domains.min(x) == domains.max(y);
            let gap = i64::from(!tied && self.doomed(domains, place + 1));
            domains.set_max(x, domains.max(y) - gap)?;
            domains.set_min(y, domains.min(x) + gap)?;
            if domains.max(x) < domains.min(y) {
                return Ok(Status::Entailed);
            } else if !tied {
                if place != start {
                    domains.set(self.first, place);
                }
                return Ok(Status::Fixpoint);
            }
        }
        if self.strict { Err(Conflict) } else { Ok(Status::Entailed) }
    }

    /// No pair can be in ascending order, up to one that is in descending order or to the end.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        for &(x, y) in &self.pairs {
            match dead_end.min(x).cmp(&dead_end.max(y)) {
                Ordering::Less => return dead_end.blame_all(),
                Ordering::Equal => blame_exceeds(dead_end, x, 1, y),
                Ordering::Greater => return blame_exceeds(dead_end, x, 0, y),
            }
        }
    }
}
