use std::collections::HashMap;

use super::Members;
use crate::constraints::all_different::Distinct;
use crate::constraints::regular::Accepted;
use crate::constraints::toolkit::{define_all, expressions, hull};
use crate::statement::{Claim, Compiler, Deferred, Equation, Values, Vars, claim};
use crate::{Constraint, LinearExpr, Model, ModelError};

/// The most sets of values that are worth following one by one.
const MAX_SETS: usize = 2048;

/// The variables differ and add up to a total, as in a Kakuro run or a killer cage.
///
/// It is domain consistent where the values span at most ten, and a run then takes a few word
/// operations per variable and value. So it is, at a step per set and value, where they span at most 64
/// and at most 2,048 sets of them can begin such a sum. Beyond that, it prunes as
/// [`AllDifferent`](super::super::AllDifferent) and a linear equation do apart.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::DistinctSum;
///
/// let mut model = Model::new();
/// let run = model.int_vars(3, 1..=9);
/// model.post(DistinctSum::new(run, 7));
/// // 1, 2 and 4, in any order.
/// assert_eq!(model.solver()?.count().exact(), Ok(6));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct DistinctSum {
    vars: Vec<LinearExpr>,
    total: i64,
}

impl DistinctSum {
    /// No two of `vars` are equal, and their sum is `total`.
    pub fn new(vars: impl IntoIterator<Item = impl Into<LinearExpr>>, total: i64) -> Self {
        Self { vars: expressions(vars), total }
    }
}

impl Constraint for DistinctSum {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let vars = define_all(model, self.vars);
        model.state(DistinctTotal { vars, total: self.total })
    }
}

claim! {
    DistinctTotal as "distinct_sum" { vars: Vars, total: i64 }
}

impl DistinctTotal {
    /// The automaton whose state is the set of values so far, unless it would be too large.
    fn combinations(&self, (low, high): (i64, i64)) -> Option<Accepted> {
        let (vars, total) = (&self.vars, self.total);
        let span = u32::try_from(high - low + 1).ok().filter(|&span| span <= 64)?;
        let goal = i128::from(total) - i128::from(low) * vars.len() as i128;
        let can_finish = |set: u64| {
            let missing = vars.len() - set.count_ones() as usize;
            let sum: u32 = (0..span).filter(|bit| set >> bit & 1 == 1).sum();
            let free = (0..span).filter(|bit| set >> bit & 1 == 0);
            let (least, most): (u32, u32) =
                (free.clone().take(missing).sum(), free.rev().take(missing).sum());
            (i128::from(sum + least)..=i128::from(sum + most)).contains(&goal)
        };
        let (mut sets, mut states) = (vec![0u64], HashMap::new());
        let (mut transitions, mut accepting) = (Vec::new(), Vec::new());
        let mut from = 0;
        while let Some(&set) = sets.get(from) {
            if set.count_ones() as usize == vars.len() {
                accepting.extend(can_finish(set).then_some(from));
            } else {
                for bit in (0..span).filter(|bit| set >> bit & 1 == 0 && can_finish(set | 1 << bit)) {
                    let to = *states.entry(set | 1 << bit).or_insert_with(|| {
                        sets.push(set | 1 << bit);
                        sets.len() - 1
                    });
                    transitions.push((from, low + i64::from(bit), to));
                }
            }
            if sets.len() > MAX_SETS {
                return None;
            }
            from += 1;
        }
        Some(Accepted::new(vars.clone(), 0, &transitions, &accepting))
    }
}

impl Claim for DistinctTotal {
    fn holds(&self, values: Values<'_>) -> bool {
        let sum: i128 = self.vars.iter().map(|&var| i128::from(values.of(var))).sum();
        sum == self.total.into() && Distinct::new(self.vars.clone()).holds(values)
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let equation = Equation::new(self.vars.iter().map(|&var| (1, var)), self.total.into(), compiler);
        let members = Members::new(&self.vars, compiler);
        if let (Some(members), Some(_)) = (members, &equation) {
            compiler.know_equation(equation);
            return compiler.gather(Deferred::Total(members, self.total));
        }
        if let Some(combinations) = self.combinations(hull(compiler.declared, &self.vars)) {
            compiler.know_equation(equation);
            compiler.know_distinct(&self.vars);
            return combinations.compile(compiler);
        }
        Distinct::new(self.vars.clone()).compile(compiler)?;
        LinearExpr::sum(&*self.vars).eq(self.total).claim(None)?.compile(compiler)
    }
}
