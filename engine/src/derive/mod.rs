//! What sums and distinctness imply together. It runs once all else is compiled.
//!
//! Variables that differ and have just enough values to go round have a known sum. Adding and
//! subtracting such sums and the model's equations gives short new ones. Then the terms of every
//! equation are sorted into groups of variables that differ, which prunes far more than the terms alone.

mod differences;
mod implied;

use differences::Differences;

use crate::constraints::{Comparison, DistinctTotal, LinearRelation, Members};
use crate::error::ModelError;
use crate::statement::{Claim, Compiler, Deferred, Equation, Gathered};
use crate::variables::IntVar;

/// Posts the constraints that were kept back, and the equations that follow from them.
/// Returns how many variables both differ from others and are in an equation.
pub(crate) fn post(compiler: &mut Compiler<'_>) -> Result<usize, ModelError> {
    let Some(Gathered { deferred, equations }) = compiler.gathered.take() else { return Ok(0) };
    if deferred.is_empty() && equations.is_empty() {
        return Ok(0);
    }
    let (sets, domains) = compiler.take_distinct();
    let differences = Differences::new(sets, domains.vars.len());
    let mut summed: Vec<_> = equations.iter().flat_map(|own| &own.terms).map(|&(_, var)| var).collect();
    summed.retain(|&var| differences.knows(var));
    summed.sort_unstable_by_key(|var| var.index());
    summed.dedup();
    let implied = implied::equations(equations, &differences, domains);
    for (conditions, constraint) in deferred {
        compiler.under(&conditions, |compiler| match constraint {
            Deferred::Sum(equation) => post_equation(&equation, &differences, compiler),
            Deferred::Total(members, total) => {
                Members::post_sum(vec![(1, differences.watch(members, compiler.declared))], total, compiler)
            }
            Deferred::Sets(members, values) => {
                differences.watch(members, compiler.declared).post_sets(&values, compiler)
            }
        })?;
    }
    implied.iter().try_for_each(|equation| post_equation(equation, &differences, compiler))?;
    Ok(summed.len())
}

fn post_equation(
    equation: &Equation,
    differences: &Differences,
    compiler: &mut Compiler<'_>,
) -> Result<(), ModelError> {
    let Equation { terms, total } = equation.clone();
    // Elsewhere sums are seldom tight enough for holes to matter.
    if terms.iter().filter(|&&(_, var)| differences.knows(var)).count() < 2 {
        let (terms, relation, bound) = (terms[..].into(), LinearRelation::Equals, total.into());
        return Comparison { terms, relation, bound, domain_consistent: false, truth: None }
            .compile(compiler);
    }
    let (cliques, mut groups) = (differences.cliques(&terms), Vec::new());
    for (weight, vars) in &cliques {
        let alone = |&var: &IntVar| Members::new(&[var], compiler).expect("an equation's domains are narrow");
        match Members::new(vars, compiler) {
            Some(members) => groups.push((*weight, differences.watch(members, compiler.declared))),
            None if cliques.len() == 1 && *weight == 1 => {
                return DistinctTotal { vars: vars[..].into(), total }.compile(compiler);
            }
            None => groups.extend(vars.iter().map(|var| (*weight, alone(var)))),
        }
    }
    Members::post_sum(groups, total, compiler)
}
