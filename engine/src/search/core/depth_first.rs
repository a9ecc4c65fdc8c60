//! Chronological backtracking: a decision, and when that is done with, its opposite.

use super::tree::{Phase, Step, Tree};
use crate::propagation::{Halt, Stopped};
use crate::search::branching::Node;
use crate::variables::Atom;

/// Takes the next decision, unless there is none, which makes this node a solution.
#[inline]
pub(super) fn descend(tree: &mut Tree) -> Result<(), Stopped> {
    let (atom, is_choice) = match tree.ahead.pop() {
        Some(step) => (step.atom, step.alternative.is_some()),
        None => {
            let assigned = &tree.look_ahead.assigned;
            let mut node = Node { network: &mut tree.network, assigned, random: &mut tree.random };
            let hinted = tree.hints.as_mut().and_then(|hints| hints.choose(&node, &tree.statistics));
            let Some(atom) = hinted.or_else(|| tree.stages.choose(&mut node, tree.projecting)) else {
                tree.count_solution();
                return Ok(());
            };
            // Assigning a variable its last value is no choice, so it is no node at any level.
            let is_choice = !tree.network.domains.is_fixed(atom.var());
            if is_choice {
                tree.count_guess()?;
            }
            (atom, is_choice)
        }
    };
    take(tree, atom, is_choice)
}

#[inline]
pub(super) fn backtrack(tree: &mut Tree) -> Result<(), Stopped> {
    tree.ahead.clear();
    while let Some(step) = tree.path.pop() {
        let Some(level) = step.alternative else { continue };
        if tree.statistics.failures >= tree.restart_at && level > tree.base && !tree.committed {
            return restart(tree);
        }
        tree.count_node()?;
        if let Some(gauge) = &mut tree.gauge {
            gauge.leave(tree.network.domains.level(), level);
        }
        tree.network.pop_to(level);
        return take(tree, !step.atom, false);
    }
    tree.phase = Phase::Exhausted;
    Ok(())
}

/// Goes on with the inference that a pause broke off.
pub(super) fn infer(tree: &mut Tree) -> Result<(), Stopped> {
    let outcome = tree.look_ahead.resume(&mut tree.network);
    arrive(tree, outcome)
}

/// Sets out to walk the path from the root, which is kept as it is for whatever comes after.
pub(super) fn retrace(tree: &mut Tree) {
    tree.network.pop_to(tree.root);
    tree.look_ahead.abandon();
    tree.network.domains.push_level();
    tree.gauge.iter_mut().for_each(|gauge| gauge.rewind());
    tree.ahead.clear();
    tree.ahead.extend(tree.path.drain(..).rev());
    (tree.base, tree.phase) = (tree.root + 1, Phase::Descend);
    tree.schedule_restart(false);
}

/// What was refuted before the first open decision stays refuted.
#[cold]
fn restart(tree: &mut Tree) -> Result<(), Stopped> {
    tree.count_restart(false);
    tree.path.truncate(tree.path.iter().take_while(|step| step.alternative.is_none()).count());
    tree.network.pop_to(tree.base);
    let outcome = tree.bound.map_or(Ok(()), |bound| enforce(tree, bound));
    arrive(tree, outcome)
}

#[inline]
fn take(tree: &mut Tree, atom: Atom, has_alternative: bool) -> Result<(), Stopped> {
    let domains = &mut tree.network.domains;
    tree.path.push(Step { atom, alternative: has_alternative.then_some(domains.level()) });
    if has_alternative {
        if let Some(gauge) = &mut tree.gauge {
            gauge.enter(domains, atom);
        }
        domains.push_level();
    }
    let outcome = enforce(tree, atom);
    arrive(tree, outcome)
}

#[inline]
fn enforce(tree: &mut Tree, atom: Atom) -> Result<(), Halt> {
    tree.network.domains.enforce(atom)?;
    if let Some(bound) = tree.bound {
        tree.network.domains.enforce(bound)?;
    }
    tree.look_ahead.after(&mut tree.network, atom)
}

#[inline]
fn arrive(tree: &mut Tree, outcome: Result<(), Halt>) -> Result<(), Stopped> {
    tree.phase = Phase::Infer;
    let survived = Halt::survived(outcome)?;
    tree.statistics.failures += u64::from(!survived);
    tree.phase = if survived { Phase::Descend } else { Phase::Backtrack };
    Ok(())
}
